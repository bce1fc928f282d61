use sortie_testkit::Sim;

#[test]
fn the_instrument_is_drawn() {
    let sim = || Sim::shipped("my_hud").this_mod();
    assert!(sim().picture(50) == sim().picture(50));
    assert!(sim().picture(50) != sim().set("my_hud.enabled=false").picture(50));
}

#[test]
fn every_file_passes_the_check_with_no_warning() {
    Sim::shipped("").this_mod().check_strictly(env!("CARGO_MANIFEST_DIR")).exits(0);
}
