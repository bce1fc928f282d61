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
fn guns_jam_for_five_seconds_and_the_script_hears_of_it() {
    let run = firing("");
    let (_, silence) = first_jam(&run);
    // Guns fire on every fourth tick.
    assert!((500..=504).contains(&silence), "{silence}");
    assert!(run.logged()[0].starts_with("jammed at 0.99") || run.logged()[0] == "jammed at 1");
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
