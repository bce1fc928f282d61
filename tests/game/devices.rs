//! Power, matching speed, the cloak, spectral shields, and picking targets.

use crate::range::*;

const KIT: &str = "devices = ['ecm', 'cloak', 'spectral']\n[weapons]\nguns = [{ munition = 'laser' }]";

fn fitted(others: &[String], script: &str, inputs: &str) -> Sim {
    let ships = [&[ship("gunner", "kitted", [0.0; 3], "player = true, throttle = 1")], others].concat();
    range(&ships, script).variant("kitted", KIT).inputs(inputs).watch(&["gunner"])
}

#[test]
fn a_share_of_power_gives_the_originals_factor() {
    let speed = |inputs: &str| [fitted(&[], "", inputs).run_to(20).ship("gunner").at(20).velocity[2]];
    let presses = |action: &str, count: u32| (1..=count).map(|tick| format!("{tick} {action}\n")).collect::<String>();
    // Half is 0.5 + 0.875 − 0.1875, all is 1.5 and none is 0.5.
    assert_near(speed(&presses("power_engines", 1)), [300.0 * 1.1875], 0.001);
    assert_near(speed(&presses("power_engines", 6)), [450.0], 0.001);
    assert_near(speed(&presses("power_guns", 4)), [150.0], 0.001);
    assert_near(speed(&(presses("power_shields", 4) + "9 power_even")), [300.0], 1e-9);
}

#[test]
fn matching_speed_sets_the_throttle_to_the_targets_within_330000_until_a_key_takes_over() {
    let throttles = |z: f64| {
        let mark = [ship("mark", "dummy", [5000.0, 0.0, z], "side = 'hostile', throttle = 0.4")];
        let run = fitted(&mark, "", "1 target_nearest\n5 match_speed\n50 throttle_zero").run_to(90);
        [40, 90].map(|tick| run.ship("gunner").at(tick).throttle)
    };
    assert_near(throttles(320_000.0), [0.4, 0.0], 1e-6);
    assert_near(throttles(340_000.0), [1.0, 0.0], 1e-6);
}

#[test]
fn the_cloak_takes_250_ticks_each_way_uninterrupted_and_firing_uncloaks_instead() {
    let run = fitted(&[], "", "1 cloak\n100 cloak").run_to(600);
    assert_near([125, 250, 375, 500].map(|tick| run.ship("gunner").at(tick).cloak), [0.5, 1.0, 0.5, 0.0], 1e-6);
    let run = fitted(&[], "", "1 cloak\n400 fire_guns 1").run_to(700);
    assert_eq!(ticks(&run, "device"), [1, 650]);
    assert_eq!(ticks(&run, "fired")[0], 652);
}

#[test]
fn the_players_devices_run_out_and_regain_one_a_tick() {
    let lasting = |inputs: &str| ticks(&fitted(&[], "", inputs).run_to(10_400), "device");
    assert_eq!(lasting("1 ecm"), [1, 2001]);
    assert_eq!(lasting("1 cloak"), [1, 10_250]);
    assert_eq!(lasting("1 spectral\n1601 spectral"), [1, 1001, 1601, 1701]);
}

#[test]
fn spectral_shields_stop_shots_and_not_missiles() {
    let shield = |keys: &str, inputs: &str| {
        let sim =
            fitted(&[ship("other", "dummy", [0.0, 0.0, 9000.0], "heading = 180")], "fire('other', 'test')", inputs);
        [sim.munition("test", &format!("damage = {{ shield = 20 }}\n{keys}")).run_to(60).ship("gunner").at(60).shields
            [0]]
    };
    assert_near(shield("", ""), [49.0], 0.01);
    assert_near(shield("", "1 spectral"), [59.0], 0.01);
    assert_near(shield("per_rack = 1", "1 spectral"), [49.0], 0.01);
}

fn targets(setting: &str, script: &str, inputs: &str) -> Vec<String> {
    let hostile = |name: &str, kind: &str, x: f64, z: f64| ship(name, kind, [x, 0.0, z], "side = 'hostile'");
    let ships = [
        gunner("player = true"),
        hostile("far", "dummy", 0.0, 90_000.0),
        hostile("near", "dummy", -9000.0, 0.0),
        hostile("fish", "torpedo", 40_000.0, 0.0),
        ship("friend", "dummy", [0.0, 8000.0, 0.0], ""),
    ];
    let run = range(&ships, script).munition("test", "damage = { shield = 1 }\nspeed = 0\n[[block]]\nname = 'a'\non = [{ trigger = 'time', action = 'explode', radius = 1e6, damage = { shield = 1 } }]").set(setting).inputs(inputs).run_to(100);
    run.texts("targeted", "target").into_iter().map(|(_, name)| name.into()).collect()
}

#[test]
fn each_key_picks_its_target() {
    let keys = "1 target_reticle\n2 target_nearest\n3 target_torpedo\n4 target_nearest_friend\n50 target_attacker";
    assert_eq!(targets("targeting.smart=false", "fire('far', 'test')", keys), ["far", "near", "fish", "friend", "far"]);
}

#[test]
fn smart_targeting_goes_by_distance_and_replaces_a_lost_target() {
    let keys = "1 target_next\n2 target_next\n3 target_next\n4 target_previous";
    let script = "wait(50) destroy({'near', 'far'})";
    assert_eq!(targets("targeting.smart=false", script, keys), ["far", "near", "fish", "near", ""]);
    assert_eq!(targets("targeting.smart=true", script, keys), ["near", "fish", "far", "near", "far", "fish"]);
}
