use sortie_testkit::Sim;

#[test]
fn it_reaches_its_top_speed() {
    let run = Sim::shipped("my_ship").this_mod().watch(&["you"]).run_to(1000);
    assert!((run.ship("you").speed_at(1000) - 420.0).abs() < 1.0);
}

#[test]
fn every_file_passes_the_check_with_no_warning() {
    Sim::shipped("").this_mod().check_strictly(env!("CARGO_MANIFEST_DIR")).exits(0);
}
