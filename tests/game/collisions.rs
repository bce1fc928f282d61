//! Ships bounce off each other and off a capital ship's faces, unless they pass through.

use crate::range::*;

fn head_on(other: &str, script: &str) -> Run {
    let ships = [gunner("throttle = 1"), ship("other", other, [0.0, 0.0, 7100.0], "heading = 180, throttle = 0.5")];
    range(&ships, script).variant("heavy", "[hull]\nmass = 30").watch(&["gunner", "other"]).run_to(52)
}

#[test]
fn two_spheres_bounce_elastically_and_each_takes_the_impulse_over_ten_lighter_masses() {
    // The gap of 5700 closes at 450 a step, so they touch two thirds through the step that starts at tick 48.
    let run = head_on("dummy", "");
    assert_eq!(ticks(&run, "collided")[0], 48);
    assert_near(["gunner", "other"].map(|ship| run.ship(ship).at(48).velocity[2]), [-150.0, 300.0], 1e-6);
    assert_near(
        ["gunner", "other"].map(|ship| run.ship(ship).at(52).position[2]),
        [4500.0 - 770.0, 4500.0 + 770.0],
        0.01,
    );
    assert_near(run.ship("other").at(48).shields, [14.0, 59.0, 59.0, 59.0], 0.01);

    // The impulse is 2 × 450 × 7.5, which is 67.5 of damage.
    let run = head_on("heavy", "");
    assert_near(["gunner", "other"].map(|ship| run.ship(ship).at(48).velocity[2]), [-375.0, 75.0], 1e-6);
    assert_near([run.ship("gunner").at(48).armour[0]], [50.5], 0.01);
}

#[test]
fn a_ship_meets_a_capital_ships_faces_and_flies_through_the_gap_between_them() {
    let flown = |x: f64| {
        let arm = |name, x: f64| Block(name, [x, 0.0, 0.0], [-1000.0; 3], [1000.0; 3]);
        let arms = [arm("port", -3000.0), arm("starboard", 3000.0)];
        let sim = range(
            &[ship("gunner", "dummy", [x, 0.0, 0.0], "throttle = 0.5"), ship("gate", "gate", [0.0, 0.0, 6110.0], "")],
            "",
        );
        with_type(sim, "gate", "class = 'capital'", &arms, Vec::new()).watch(&["gunner", "gate"]).run_to(130)
    };
    assert_eq!(ticks(&flown(0.0), "collided").len(), 0);
    let run = flown(3000.0);
    // It touches the face at 5110 with its middle at 4410, in the step from 4350.
    assert_eq!(ticks(&run, "collided")[0], 116);
    assert_near([run.ship("gunner").at(116).velocity[2], run.ship("gunner").at(116).shields[0]], [-150.0, 29.0], 0.1);
    assert!((0..=130).all(|tick| run.ship("gunner").at(tick).position[2] <= 4411.0));
    assert_eq!(run.ship("gate").at(130).position, [0.0, 0.0, 6110.0]);
}

#[test]
fn a_shot_hits_the_part_that_is_in_its_way_and_passes_between_a_carriers_prongs() {
    let from_above = |x: f64, z: f64| {
        let ships = [ship("gunner", "dummy", [x, -20_000.0, z], ""), ship("carrier", "meridian", [0.0; 3], "")];
        let down = format!(
            "speed = 0\ndamage = {{ hull = 2000 }}\n{}",
            block("{ trigger = 'time', action = 'push', by = [0, 4000, 0] }")
        );
        range(&ships, "fire('gunner', 'test')").munition("test", &down).run_to(60)
    };
    assert_eq!(from_above(0.0, 25_000.0).all("impact").count(), 0);
    assert_eq!(from_above(2900.0, 25_000.0).all("impact").count(), 1);
    assert_eq!(from_above(0.0, 12_500.0).texts("component_lost", "name")[0].1, "turret0");
}

#[test]
fn a_ship_that_passes_through_its_carrier_never_hits_it_and_capital_ships_ignore_each_other() {
    let turned_back = |launch: &str| {
        let ships = [ship("home", "bastion", [0.0; 3], ""), ship("craft", "dummy", [5200.0, 0.0, 9000.0], launch)];
        ticks(&range(&ships, "wait(500) order('craft', 'back')").run_to(2000), "collided").len()
    };
    assert_eq!(turned_back("launch = { from = 'home', gate = 0, start = 0 }"), 0);
    assert_ne!(turned_back("heading = 0"), 0);
    let crossing = [
        ship("one", "anvil", [0.0; 3], "throttle = 1"),
        ship("two", "anvil", [0.0, 0.0, 20_000.0], "heading = 180, throttle = 1"),
    ];
    assert_eq!(ticks(&range(&crossing, "").run_to(1000), "collided").len(), 0);
}

#[test]
fn a_torpedo_that_is_a_ship_deals_5001_for_whoever_launched_it() {
    let torpedo = ship(
        "fish",
        "torpedo",
        [0.0; 3],
        "order = 'ram', target = 'mark', launch = { from = 'bomber', gate = 0, start = 0 }",
    );
    let run = range(
        &[ship("bomber", "heron", [0.0; 3], ""), torpedo, ship("mark", "liner", [9000.0, 0.0, 70_000.0], "")],
        "",
    )
    .run_to(2500);
    let hit = run.ship("mark").all("hit").next().unwrap();
    assert_eq!(hit["by"], "bomber");
    assert_eq!(hit["armour"], 5001.0);
    assert_eq!(hit["cause"], "torpedo");
    assert_eq!(run.ship("fish").ticks_of("destroyed"), run.ship("mark").ticks_of("destroyed"));
}

#[test]
fn no_ship_gets_through_a_wall_at_any_speed_or_angle() {
    const LANES: u32 = 24;
    let lane_x = |lane: u32| f64::from(lane) * 100_000.0;
    let mut chance = chances(3);
    let mut ships = Vec::new();
    let mut speeds = Vec::new();
    for lane in 0..LANES {
        let name = format!("craft{lane}");
        let keys = format!("throttle = 1, invulnerable = true, heading = {}", 3.0 * chance());
        ships.push(ship(&name, &name, [lane_x(lane), 0.0, 0.0], &keys));
        ships.push(ship(&format!("wall{lane}"), "wall", [lane_x(lane), 0.0, 5000.0], ""));
        speeds.push(10_f64.powf(3.2 + 1.2 * chance()));
    }
    let mut sim = range(&ships, "");
    for (lane, speed) in speeds.iter().enumerate() {
        let name = format!("craft{lane}");
        sim = sim.variant(&name, &format!("[flight]\nmax_speed = {speed}")).watch(&[&name]);
    }
    let run = sim.run_to(400);
    for lane in 0..LANES {
        let name = format!("craft{lane}");
        for tick in 0..=400 {
            let [x, _, z] = run.ship(&name).at(tick).position;
            let has_slid_off = (x - lane_x(lane)).abs() > 9000.0;
            assert!(has_slid_off || z < 4300.0, "{name} is through at tick {tick}");
        }
        assert_ne!(run.ship(&name).ticks_of("collided").len(), 0, "{name}");
    }
}
