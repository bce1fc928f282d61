use sortie_testkit::Sim;

#[test]
fn the_shadow_ends_up_close_behind_the_player() {
    let run = Sim::shipped("my_order").this_mod().watch(&["you", "shadow"]).run_to(4000);
    let [across, down, ahead] = run.ship("you").at(4000).sees(run.ship("shadow").at(4000).position);
    assert!((-12_000.0..-2000.0).contains(&ahead) && across.abs() + down.abs() < 2000.0, "{across} {down} {ahead}");
}

#[test]
fn every_file_passes_the_check_with_no_warning() {
    Sim::shipped("").this_mod().check_strictly(env!("CARGO_MANIFEST_DIR")).exits(0);
}
