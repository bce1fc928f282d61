use sortie_testkit::{Run, Sim};

/// The trigger is held from the start.
fn firing(more_inputs: &str) -> Run {
    Sim::shipped("gun_heat").this_mod().inputs(&format!("0 fire_guns 1\n{more_inputs}")).run_to(1500)
}

/// The tick of the first jam, and how long it is until the next shot.
fn first_jam(run: &Run) -> (u32, u32) {
    let you = run.ship("you");
    let jam = you.ticks_of("overheated")[0];
    (jam, you.ticks_of("fired").into_iter().find(|&tick| tick > jam).unwrap() - jam)
}

#[test]
fn guns_jam_for_five_seconds() {
    let (_, silence) = first_jam(&firing(""));
    // Guns fire on every fourth tick.
    assert!((500..=504).contains(&silence), "{silence}");
}

#[test]
fn a_script_hears_of_a_jam_and_reads_the_heat() {
    let script = "wait_for_event('overheated') wait(250) log(string.format('%.1f', gun_heat('you')))";
    let sim = Sim::scripted("ship = [{ name = 'you', type = 'petrel', player = true }]", script);
    assert_eq!(sim.this_mod().inputs("0 fire_guns 1").run_to(1500).logged(), ["0.5"]);
}

#[test]
fn coolant_clears_a_jam_at_once() {
    let (jam, _) = first_jam(&firing(""));
    let (_, silence) = first_jam(&firing(&format!("{} dump_coolant 1", jam + 100)));
    assert!((100..=104).contains(&silence), "{silence}");
}

#[test]
fn every_file_passes_the_check_with_no_warning() {
    Sim::shipped("").this_mod().check_strictly(env!("CARGO_MANIFEST_DIR")).exits(0);
}
