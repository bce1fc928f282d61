use sortie_testkit::Sim;

#[test]
fn the_raiders_come_after_the_launch_and_the_autopilot_beats_them() {
    let run = Sim::shipped("my_mission").this_mod().flight_flags("--autopilot").run_to(30_000);
    assert!(run.ship("raider1").ticks_of("created")[0] > run.ship("you").ticks_of("launched")[0]);
    assert_eq!(run.last["outcome"], "success");
}

#[test]
fn every_file_passes_the_check_with_no_warning() {
    Sim::shipped("").this_mod().check_strictly(env!("CARGO_MANIFEST_DIR")).exits(0);
}
