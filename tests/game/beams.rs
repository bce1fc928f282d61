//! Beams charge, burn into the first thing in their way, and can be dodged.

use crate::range::*;

/// It charges for a second, and then deals 50 a second for two.
const BEAM: &str = "life = 200\nfire_rate = 0.01\ndamage = { shield = 50, hull = 50 }\n";
const TABLE: &str = "[beam]\nrange = 30000\ncharge = 100\nwidth = 100\n";

/// A fort whose one turret stands at the origin, above its hull. The type `giant` is 20,000 long, in heavy armour.
fn fort(munition: &str, turret_keys: &str, others: &[String], script: &str) -> Sim {
    let parts =
        [Block("hull", [0.0, 1500.0, 0.0], [-500.0; 3], [500.0; 3]), Block("beam0", [0.0; 3], [-1.0; 3], [1.0; 3])];
    let keys = format!(
        "component = [{{ part = 'beam0', role = 'beam', armour = 10 }}]\n\
         [weapons]\nturrets = [{{ part = 'beam0', munition = '{munition}'{turret_keys} }}]"
    );
    let sim = range(&[&[ship("fort", "fort", [0.0; 3], "")], others].concat(), script);
    let long = Block("hull", [0.0; 3], [-10_000.0, -500.0, -500.0], [10_000.0, 500.0, 500.0]);
    let sim = with_type(sim, "giant", "component = [{ part = 'hull', role = 'hull', armour = 9000 }]", &[long], vec![]);
    with_type(sim, "fort", &keys, &parts, Vec::new())
}

fn giant() -> String {
    ship("mark", "giant", [0.0, 0.0, 20_000.0], "side = 'hostile'")
}

/// What a ship's shields and armour have lost in all.
pub fn taken(run: &Run, name: &str) -> f64 {
    run.ship(name).all("hit").map(|hit| hit["shield"].as_f64().unwrap() + hit["armour"].as_f64().unwrap()).sum()
}

#[test]
fn a_beam_charges_and_then_hits_five_times_a_second_for_its_life() {
    let sim = fort("test", "", &[enemy("mark", 20_000.0)], "");
    let run = sim.data("munitions/test.toml", format!("{BEAM}{TABLE}")).run_to(500);
    assert_eq!(ticks(&run, "fired"), [0]);
    assert_eq!(run.texts("beam_charging", "target"), [(0, "mark")]);
    assert_eq!(ticks(&run, "beam_lit"), [100]);
    assert_eq!(ticks(&run, "beam_ended"), [300]);
    assert_eq!(run.texts("hit", "cause"), (100..300).step_by(20).map(|tick| (tick, "beam")).collect::<Vec<_>>());
    assert_near([taken(&run, "mark")], [100.0], 0.01);
}

#[test]
fn a_fixed_beam_is_stopped_by_the_first_thing_that_it_meets_and_by_its_range() {
    let hurt = |ships: &[String]| {
        let run = fired(ships, &format!("{BEAM}{TABLE}")).run_to(400);
        [taken(&run, "near") > 0.0, taken(&run, "far") > 0.0]
    };
    assert_eq!(hurt(&[enemy("near", 9000.0), enemy("far", 20_000.0)]), [true, false]);
    assert_eq!(hurt(&[ship("wall", "wall", [0.0, 0.0, 9000.0], ""), enemy("far", 20_000.0)]), [false, false]);
    assert_eq!(hurt(&[enemy("far", 30_000.0)]), [false, true]);
    assert_eq!(hurt(&[enemy("far", 31_000.0)]), [false, false]);
}

#[test]
fn only_a_heavy_beam_cuts_heavy_armour() {
    let dealt = |keys: &str| {
        taken(&fort("test", "", &[giant()], "").munition("test", &format!("{BEAM}{keys}{TABLE}")).run_to(400), "mark")
    };
    assert_eq!(dealt(""), 0.0);
    assert_near([dealt("torpedo = true\n")], [100.0], 0.01);
}

#[test]
fn a_beam_holds_one_spot_of_a_hull_unless_it_sweeps() {
    let scar_length = |keys: &str| {
        let run = fort("test", "", &[giant()], "").munition("test", &format!("{BEAM}{TABLE}{keys}")).run_to(400);
        let spots: Vec<[f64; 3]> = run.all("hit").map(|hit| vector(&hit["at"])).collect();
        assert_eq!(spots.len(), 10);
        distance(spots[0], spots[9])
    };
    assert!(scar_length("") < 10.0);
    assert!(scar_length("sweeps = true") > 3000.0);
}

#[test]
fn a_beam_goes_out_when_its_emitter_is_shot_off() {
    let sim = fort("test", "", &[enemy("mark", 20_000.0)], "wait(150) hurt('fort', 99, 'beam0')");
    let run = sim.munition("test", &format!("{BEAM}{TABLE}")).run_to(500);
    assert_eq!(run.ship("mark").ticks_of("hit"), [100, 120, 140]);
    assert_eq!(ticks(&run, "beam_ended"), [152]);
}

#[test]
fn a_fighter_that_breaks_as_a_hunter_beam_charges_takes_far_less_than_one_that_flies_straight() {
    let keys = "side = 'hostile', player = true, heading = 90, throttle = 1";
    let sim = || fort("hunter_beam", "", &[ship("mark", "petrel", [-35_000.0, -6000.0, 15_000.0], keys)], "");
    let straight = sim().run_to(700);
    // A person takes about half a second to answer.
    let breaks_on = ticks(&straight, "beam_charging")[0] + 50;
    let breaking = sim().inputs(&format!("{breaks_on} pitch_up 1")).run_to(700);
    assert_eq!(ticks(&breaking, "beam_lit").len(), 1);
    assert!(taken(&straight, "mark") > 40.0);
    assert!(taken(&breaking, "mark") < taken(&straight, "mark") / 4.0);
}

#[test]
fn a_turret_fires_only_at_the_sorts_that_it_is_meant_for_and_at_the_most_urgent_first() {
    let chosen = |targets: &str| {
        let ships = [giant(), ship("gnat", "dummy", [9000.0, -2000.0, 0.0], "side = 'hostile'")];
        let sim = fort("test", &format!(", targets = {targets}"), &ships, "");
        let run = sim.munition("test", &format!("{BEAM}{TABLE}")).run_to(300);
        run.texts("beam_charging", "target").first().map(|&(_, target)| target.to_owned())
    };
    assert_eq!(chosen("['capital', 'small']").as_deref(), Some("mark"));
    assert_eq!(chosen("['torpedo', 'small', 'capital']").as_deref(), Some("gnat"));
    assert_eq!(chosen("['torpedo']"), None);
}

#[test]
fn a_munition_whose_keys_do_not_go_together_is_refused() {
    let checked = |text: String| Sim::mission("").file("ray.toml", text).check("ray.toml");
    checked(format!("{BEAM}{TABLE}")).exits(0);
    checked("life = 9\nfire_rate = 1\nenergy = 1".into()).exits(1);
    checked(format!("{BEAM}[beam]\nwidth = 9")).exits(1).says(&["ray.toml:4", "range is missing"]);
    checked(format!("{BEAM}flies_as = 'torpedo'\n{TABLE}")).exits(1).says(&["ray.toml:4", "cannot be a ship"]);
    checked(format!("{BEAM}{TABLE}{}", block(""))).exits(1).says(&["ray.toml:8", "only a round has blocks"]);
}
