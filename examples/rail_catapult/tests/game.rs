use sortie_testkit::Sim;

/// The ship's speed on each step of its way along the rail.
fn speeds(flags: &str) -> Vec<f64> {
    let run = Sim::shipped("launch-rail").this_mod().flags(flags).watch(&["you"]).run_to(1500);
    let you = run.ship("you");
    let [(2, _), (3, fired), (4, free)] = you.launch_steps()[..] else { panic!("{:?}", you.launch_steps()) };
    assert_eq!((you.ticks_of("launched"), run.all("collided").count()), (vec![free], 0));
    (fired + 4..free).step_by(4).map(|tick| you.speed_at(tick)).collect()
}

#[test]
fn the_rail_builds_up_speed_unless_it_is_the_original() {
    let gradual = speeds("");
    let instant = speeds("--original");
    assert!(gradual.is_sorted() && gradual[0] < 100.0 && gradual[gradual.len() - 1] > 800.0, "{gradual:?}");
    assert!(instant.iter().all(|&speed| speed > 800.0), "{instant:?}");
}

#[test]
fn every_file_passes_the_check_with_no_warning() {
    Sim::shipped("").this_mod().check_strictly(env!("CARGO_MANIFEST_DIR")).exits(0);
}
