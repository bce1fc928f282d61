use sortie_testkit::Sim;

#[test]
fn the_picture_changes_unless_the_strength_is_zero() {
    let with = |setting: &str| Sim::shipped("my_render_pass").this_mod().set(setting).picture(50);
    let plain = with("my_render_pass.enabled=false");
    assert!(with("my_render_pass.strength=1") != plain);
    assert!(with("my_render_pass.strength=0") == plain);
}

#[test]
fn every_file_passes_the_check_with_no_warning() {
    Sim::shipped("").this_mod().check_strictly(env!("CARGO_MANIFEST_DIR")).exits(0);
}
