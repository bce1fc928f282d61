use sortie_testkit::Sim;

#[test]
fn the_ship_is_thrown_at_the_throttle_that_is_set_and_then_handed_over() {
    let sim = Sim::shipped("my_launch_style").this_mod().set("my_launch_style.throttle=3").watch(&["you"]);
    // A minute, which leaves room for the steps to be made much longer.
    let run = sim.run_to(6000);
    let you = run.ship("you");
    let [(2, _), (3, thrown), (4, free)] = you.launch_steps()[..] else { panic!("{:?}", you.launch_steps()) };
    assert_eq!(you.at(thrown).throttle, 3.0);
    assert_eq!(you.ticks_of("launched"), [free]);
}

#[test]
fn every_file_passes_the_check_with_no_warning() {
    Sim::shipped("").this_mod().check_strictly(env!("CARGO_MANIFEST_DIR")).exits(0);
}
