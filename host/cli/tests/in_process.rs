//! The game run as a library, more than once in one process.

use sortie_testkit::Sim;
use std::{ffi::OsString, fs, process::ExitCode};

/// Simulates a launch in this process, and returns its recording.
fn record(sim: &Sim, file: &str) -> String {
    let mut arguments: Vec<OsString> = ["sortie", "sim", "launch-bay", "--ticks", "1200"].map(Into::into).into();
    arguments.extend(["--home".into(), sim.path("home").into()]);
    arguments.extend(["--record".into(), sim.path(file).into()]);
    assert_eq!(sortie_cli::run(arguments), ExitCode::SUCCESS);
    fs::read_to_string(sim.path(file)).unwrap()
}

#[test]
fn a_mission_run_twice_in_one_process_records_the_same_hashes() {
    let sim = Sim::shipped("launch-bay");
    let first = record(&sim, "first");
    let second = record(&sim, "second");
    assert_eq!(first, second);

    let in_a_process_of_its_own = sim.run_to(1200);
    assert!(first.lines().last().unwrap().contains(in_a_process_of_its_own.hash()));
}
