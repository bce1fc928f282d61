//! Guns, their charge and groups, blind fire, racks and locks.

use crate::range::*;

/// Two light guns on the wings, and a heavy one in the nose.
const GUNS: &str = "guns = [{ munition = 'light', at = [-500, 0, 0] }, { munition = 'heavy' }, { munition = 'light', at = [500, 0, 0] }]";

/// A player whose ship has this `[weapons]` table. Its munitions are `light`, `heavy` and the missile `bird`.
fn armed(weapons: &str, others: &[String], script: &str, inputs: &str) -> Sim {
    let ships = [&[ship("gunner", "armed", [0.0; 3], "player = true")], others].concat();
    range(&ships, script)
        .variant("armed", &format!("[weapons]\n{weapons}"))
        .munition("light", "speed = 2000\nlife = 400\nfire_rate = 5\nenergy = 10")
        .munition("heavy", "speed = 1000\nfire_rate = 2.5\nenergy = 30")
        .munition(
            "bird",
            &format!(
                "per_rack = 2\nlock = {{ ticks = 60, range = 50000 }}\n{}",
                block("{ trigger = 'time', action = 'home' }")
            ),
        )
        .inputs(inputs)
        .watch(&["gunner", "@rounds"])
}

/// The tick of each shot, and where across the ship it left from.
fn shots(sim: Sim, until: u32) -> Vec<(u64, f64)> {
    sim.run_to(until).all("fired").map(|shot| (shot["tick"].as_u64().unwrap(), vector(&shot["at"])[0])).collect()
}

#[test]
fn guns_pair_with_their_mirror_images_and_fire_all_together_by_group_or_in_turn() {
    let fired =
        |keys: &str| shots(armed(&format!("capacity = 1000\n{GUNS}"), &[], "", &format!("{keys}\n4 fire_guns 1")), 30);
    assert_eq!(fired(""), [(4, -500.0), (4, 0.0), (4, 500.0), (24, -500.0), (24, 500.0)]);
    assert_eq!(fired("1 next_guns"), [(4, -500.0), (4, 500.0), (24, -500.0), (24, 500.0)]);
    assert_eq!(fired("1 next_guns\n2 next_guns"), [(4, 0.0)]);
    assert_eq!(fired("1 next_guns\n2 alternate_guns"), [(4, -500.0), (16, 500.0), (28, -500.0)]);
}

#[test]
fn no_gun_fires_unless_the_charge_covers_all_that_are_ready() {
    // It gains 1 a step. After the first 50 it has 10, and the light pair needs 20.
    let run = armed(&format!("capacity = 60\nrecharge_seconds = 2.4\n{GUNS}"), &[], "", "0 fire_guns 1").run_to(170);
    assert_near([0, 20, 36].map(|tick| run.ship("gunner").at(tick).charge), [10.0, 15.0, 19.0], 0.001);
    // By then the heavy gun is ready too, so they wait for 50.
    assert_eq!(ticks(&run, "fired"), [0, 0, 0, 160, 160, 160]);
}

#[test]
fn a_gun_with_no_energy_cost_spends_rounds_and_a_hurt_ships_guns_misfire() {
    let fired = |rounds: u32, script: &str| {
        let sim = armed(&format!("rounds = {rounds}\nguns = [{{ munition = 'shell' }}]"), &[], script, "4 fire_guns 1");
        ticks(&sim.munition("shell", "fire_rate = 25\nlife = 1").run_to(4000), "fired").len()
    };
    assert_eq!(fired(7, ""), 7);
    assert_eq!(fired(5000, ""), 1000);
    // With no fore armour left the condition is a half, so six shots in ten fire.
    assert!((550..650).contains(&fired(5000, "hurt('gunner', 294)")));
}

#[test]
fn blind_fire_aims_at_the_lead_point_and_slows_the_guns() {
    let flown = |inputs: &str, setting: &str| {
        let mark = [ship("mark", "dummy", [1000.0, 0.0, 20_000.0], "side = 'hostile', heading = 90, throttle = 0.5")];
        armed("blind_fire = true\nguns = [{ munition = 'light' }]", &mark, "", inputs).set(setting).run_to(60)
    };
    let run = flown("0 fire_guns 1", "weapons.lead_by_gun=true");
    // The shot takes 10.01 steps, in which the mark goes 1502.
    let [x, _, z] = rounds(&run, 0, "velocity")[0];
    assert_near([x / z], [2501.9 / 20_000.0], 1e-5);
    assert_eq!(ticks(&run, "fired"), [0, 28, 56]);
    assert_eq!(run.all("impact").count(), 1);
    let run = flown("0 blind_fire\n0 fire_guns 1", "weapons.lead_by_gun=true");
    assert_eq!(ticks(&run, "fired"), [0, 20, 40, 60]);
    assert_eq!(rounds(&run, 0, "velocity"), [[0.0, 0.0, 2000.0]]);
}

#[test]
fn the_original_leads_every_gun_as_the_laser() {
    // The pilot cannot turn, and fires as the lead point comes within 1050 of the nose.
    let opens_fire = |setting: &str| {
        let ships = [
            ship("gunner", "post", [0.0; 3], "order = 'fight', target = 'mark', skill = 2, pilot = 'veteran'"),
            ship("mark", "dummy", [-6000.0, 0.0, 20_000.0], "side = 'hostile', heading = 90, throttle = 0.3"),
        ];
        let sim = range(&ships, "").variant(
            "post",
            "[flight]\nmax_speed = 0\nmax_rates = [0, 0, 0]\n[weapons]\nrounds = 9\nguns = [{ munition = 'slow' }]",
        );
        ticks(&sim.munition("slow", "speed = 700").munition("laser", "speed = 2000").set(setting).run_to(300), "fired")
            [0]
    };
    // At 90 a step it is led by 2610 for the one and 905 for the other, so it has 26 or 45 steps to go.
    assert_near(
        [opens_fire("weapons.lead_by_gun=true") as f64, opens_fire("weapons.lead_by_gun=false") as f64],
        [104.0, 180.0],
        4.0,
    );
}

#[test]
fn a_charged_gun_fires_on_release_through_everything_ahead_scaled_by_its_charge() {
    let released = |tick: u32, setting: &str| {
        let marks = [
            enemy("one", 10_000.0),
            ship("two", "dummy", [0.0, 0.0, 39_000.0], "side = 'hostile', heading = 180"),
            enemy("beyond", 42_000.0),
        ];
        let sim = armed("guns = [{ munition = 'beam' }]", &marks, "", &format!("1 fire_guns 1\n{tick} fire_guns 0"));
        let sim =
            sim.munition("beam", "speed = 40000\nlife = 4\ncharged = true\nrips = true\ndamage = { shield = 40 }");
        sim.set(setting).watch(&["one", "two", "beyond"]).run_to(300)
    };
    assert_eq!(ticks(&released(150, "munitions.nova_quadrant=true"), "fired").len(), 0);
    // Sixty steps of five updates come to 0.75.
    let run = released(241, "munitions.nova_quadrant=true");
    assert_near(
        [run.ship("one").at(300).shields[2], run.ship("two").at(300).shields[0], run.ship("beyond").at(300).shields[2]],
        [29.0, 29.0, 59.0],
        0.01,
    );
    // The original takes a point of the ship's own frame for one of the world's.
    let mark = [ship("one", "dummy", [0.0, 0.0, 10_000.0], "side = 'hostile'")];
    let astern = |setting: &str| {
        let sim = range(
            &[ship("gunner", "dummy", [0.0, 0.0, 20_000.0], "heading = 180"), mark[0].clone()],
            "fire('gunner', 'beam')",
        );
        sim.munition("beam", "charged = true\ndamage = { shield = 40 }")
            .set(setting)
            .watch(&["one"])
            .run_to(120)
            .ship("one")
            .at(120)
            .shields
    };
    assert_near(astern("munitions.nova_quadrant=true"), [19.0, 59.0, 59.0, 59.0], 0.01);
    assert_near(astern("munitions.nova_quadrant=false"), [59.0, 59.0, 19.0, 59.0], 0.01);
}

#[test]
fn a_missile_needs_a_lock_of_at_least_100_ticks_on_an_enemy_in_range_and_in_the_cone() {
    let launched = |at: [f64; 3], side: &str, inputs: &str| {
        let marks = [ship("mark", "dummy", at, &format!("side = '{side}'")), enemy("second", 30_000.0)];
        let sim =
            armed("racks = ['bird']", &marks, "set_target('gunner', 'mark')", inputs).set("targeting.smart=false");
        ticks(&sim.run_to(200), "fired")
    };
    let tries = "96 launch_missile\n100 launch_missile\n110 launch_missile\n120 launch_missile";
    assert_eq!(launched([0.0, 0.0, 49_000.0], "hostile", tries), [100, 112]);
    assert_eq!(launched([20_000.0, 0.0, 20_000.0], "hostile", tries).len(), 2);
    assert_eq!(launched([21_000.0, 0.0, 20_000.0], "hostile", tries).len(), 0);
    assert_eq!(launched([0.0, 0.0, 51_000.0], "hostile", tries).len(), 0);
    assert_eq!(launched([0.0, 0.0, 9000.0], "neutral", tries).len(), 0);
    assert_eq!(launched([0.0, 0.0, 9000.0], "hostile", &format!("50 target_next\n{tries}\n152 launch_missile")), [152]);
}

#[test]
fn the_original_loses_the_racks_after_an_empty_one_and_a_fuel_pod_adds_5000() {
    let loaded = |setting: &str| {
        let run = armed("racks = ['bird', 'fuel_pod', '', 'dumbfire']", &[], "", "").set(setting).run_to(0);
        (run.ship("gunner").at(0).racks.clone(), run.ship("gunner").at(0).fuel)
    };
    assert_eq!(loaded("weapons.empty_rack=true"), (vec![2, 20], 5000));
    assert_eq!(loaded("weapons.empty_rack=false"), (vec![2], 5000));
}

#[test]
fn the_player_picks_a_rack_and_their_rockets_fly_straight() {
    let mark = [ship("mark", "dummy", [9000.0, 0.0, 30_000.0], "side = 'hostile'")];
    let run = armed(
        "racks = ['bird', 'dumbfire']\ncountermeasures = 1",
        &mark,
        "",
        "1 next_missile\n8 launch_missile\n12 countermeasure\n16 countermeasure",
    )
    .run_to(200);
    assert_eq!(run.texts("fired", "munition"), [(8, "dumbfire"), (12, "countermeasure")]);
    assert_eq!(rounds(&run, 200, "forward")[0], [0.0, 0.0, 1.0]);
    assert_eq!(run.ship("gunner").at(200).racks, [2, 19]);
}

#[test]
fn a_ship_that_is_jumping_or_holding_fire_does_not_fire() {
    let fired = |script: &str| ticks(&armed(GUNS, &[], script, "8 fire_guns 1").run_to(100), "fired").len();
    assert_ne!(fired(""), 0);
    assert_eq!(fired("order('gunner', 'jump_out')"), 0);
    assert_eq!(fired("hold_fire('gunner', true)"), 0);
}

#[test]
fn a_mod_that_halves_what_power_is_worth_halves_the_recharging_of_guns_and_shields() {
    let gained = |sim: Sim| {
        let weapons = format!("[weapons]\nrecharge_seconds = 4\n{GUNS}\n[hull]\nrecharge_seconds = 10");
        let run = sim.variant("armed", &weapons).run_to(44);
        let [before, after] = [4, 44].map(|tick| run.ship("gunner").at(tick));
        [after.charge - before.charge, after.shields[0] - before.shields[0]]
    };
    let drained = || armed("", &[], "hurt('gunner', 50)", "0 fire_guns 1\n1 fire_guns 0");
    // Ten steps bring back a tenth of the guns' 100, and a twenty-fifth of the shield's 59.
    assert_near(gained(drained()), [10.0, 2.36], 0.001);
    assert_near(gained(drained().plugin(&library("fixture_slower"))), [5.0, 1.18], 0.001);
}
