//! Pilots get where they are sent, round whatever is in the way, and never circle for ever.

use crate::range::*;

fn points(all: &[(String, [f64; 3])], group: &str) -> String {
    all.iter().map(|(name, at)| format!("[[point]]\nname = '{name}'\nposition = {at:?}\n{group}\n")).collect()
}

const NEWTONIAN: &str = "base = 'petrel'\n[flight]\nmotion = 'newtonian'";

#[test]
fn any_ship_reaches_any_point_by_either_guidance() {
    let pilots = [
        ("petrel", "direct"),
        ("petrel", "roll_and_pitch"),
        ("heron", "roll_and_pitch"),
        ("drifter", "direct"),
        ("anvil", "direct"),
        ("courier", "direct"),
    ];
    let mut chance = chances(5);
    let mut ships = Vec::new();
    let mut goals = Vec::new();
    for (lane, (kind, guidance)) in (0..120).zip(pilots.iter().cycle()) {
        // Many are inside the circle that the ship turns in at full speed.
        let x = f64::from(lane) * 1e6;
        let reach = 10_f64.powf(4.1 + 0.6 * chance());
        let keys = format!(
            "throttle = 1, heading = {}, order = 'fly', target = 'goal{lane}', guidance = '{guidance}'",
            180.0 * chance()
        );
        ships.push(ship(&format!("{kind} {guidance} {lane}"), kind, [x, 0.0, 0.0], &keys));
        goals.push((format!("goal{lane}"), [x + reach * chance(), reach * chance(), reach * chance()]));
    }
    let run = range_with(&points(&goals, ""), &ships, "").data("ships/drifter.toml", NEWTONIAN).run_to(30_000);
    let arrived = run.texts("arrived", "ship");
    let late = |(tick, name): &&(u32, &str)| *tick > 5000 && !name.starts_with("anvil") && !name.starts_with("courier");
    assert_eq!(arrived.iter().filter(late).collect::<Vec<_>>(), [&(0, ""); 0]);
    assert_eq!(
        ships
            .iter()
            .filter(|ship| !arrived.iter().any(|(_, name)| ship.contains(&format!("'{name}'"))))
            .collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn roll_and_pitch_guidance_rolls_left_first_never_yaws_and_holds_each_manoeuvre() {
    let goal = points(&[("goal".into(), [30_000.0, -20_000.0, 30_000.0])], "");
    let sim = range_with(&goal, &[ship("craft", "petrel", [0.0; 3], "order = 'fly', target = 'goal'")], "");
    let run = sim
        .set("order_navigate.guidance=roll_and_pitch")
        .set("order_navigate.hold_off=6")
        .watch(&["craft"])
        .run_to(600);
    let stick = |tick: u32| run.ship("craft").at(tick).steering;
    assert!(stick(0)[2] < 0.0, "left was a mistake");
    assert!(stick(24)[2] > 0.0, "left was a mistake");
    assert!((0..600).all(|tick| stick(tick) == stick(tick / 24 * 24)
        && stick(tick)[1] == 0.0
        && stick(tick)[0] * stick(tick)[2] == 0.0));
    assert!((0..600).any(|tick| stick(tick)[0] > 0.0));
}

#[test]
fn a_fighter_yaws_at_a_point_within_18_degrees_and_otherwise_rolls_it_overhead() {
    let stick = |at: [f64; 3]| {
        let sim = range_with(&points(&[("goal".into(), at)], ""), &[gunner("order = 'fly', target = 'goal'")], "");
        sim.watch(&["gunner"]).run_to(0).ship("gunner").at(0).steering
    };
    assert_near(stick([5000.0, 0.0, 1e5]), [0.0, 11.46 * 0.05_f64.atan(), 0.0], 1e-5);
    assert_near(stick([40_000.0, 0.0, 1e5]), [0.0, 0.0, 1.0], 1e-5);
    assert_near(stick([2000.0, -40_000.0, 1e5]), [1.0, 0.0, 11.46 * 0.05_f64.atan()], 1e-5);
}

#[test]
fn a_route_is_flown_once_and_a_patrol_over_and_over() {
    let route = points(
        &[("a".into(), [0.0, 0.0, 30_000.0]), ("b".into(), [30_000.0, 0.0, 30_000.0]), ("c".into(), [0.0; 3])],
        "group = 'route'",
    );
    let flown =
        |order: &str| range_with(&route, &[gunner(&format!("order = '{order}', target = 'route'"))], "").run_to(4500);
    let once = flown("fly");
    let patrol = flown("patrol");
    let passed = |run: &Run| run.texts("waypoint", "at").into_iter().map(|(_, name)| name).collect::<String>();
    assert_eq!(passed(&once), "ab");
    assert_eq!(ticks(&once, "arrived").len(), 1);
    assert!(passed(&patrol).starts_with("abcab"));
    assert!(ticks(&patrol, "arrived").is_empty());
}

#[test]
fn pilots_go_round_any_hull_that_is_in_the_way() {
    let mut chance = chances(8);
    let mut ships = Vec::new();
    let mut goals = Vec::new();
    for (lane, hull) in (0..40).zip(["meridian", "sovereign", "bastion", "rookery", "anvil"].iter().cycle()) {
        let x = f64::from(lane) * 1e6;
        let way = [chance(), 0.4 * chance(), chance()];
        let [from, to] = [1.0, -1.0].map(|side| {
            [0, 1, 2].map(|axis| way[axis] / length(way) * 75_000.0 * side + if axis == 0 { x } else { 0.0 })
        });
        ships.push(ship(&format!("hull{lane}"), hull, [x, 0.0, 0.0], "throttle = 0.3"));
        ships.push(ship(&format!("craft{lane}"), "petrel", from, &format!("order = 'fly', target = 'goal{lane}'")));
        goals.push((format!("goal{lane}"), to));
    }
    let run = range_with(&points(&goals, ""), &ships, "").run_to(8000);
    assert_eq!(ticks(&run, "arrived").len(), 40);
    assert_eq!(run.texts("collided", "ship"), []);
}

#[test]
fn two_that_meet_dead_on_pass_each_other() {
    let ships = [
        ship("one", "petrel", [0.0; 3], "order = 'cruise'"),
        ship("two", "petrel", [0.0, 0.0, 40_000.0], "order = 'cruise', heading = 180"),
    ];
    let run = range(&ships, "").watch(&["one", "two"]).run_to(900);
    let nearest = (0..900)
        .map(|tick| distance(run.ship("one").at(tick).position, run.ship("two").at(tick).position))
        .fold(f64::MAX, f64::min);
    assert!((2000.0..9000.0).contains(&nearest), "{nearest}");
}

#[test]
fn an_escort_breaks_off_for_an_enemy_near_its_ward_and_comes_back() {
    let ships = [
        ship("ward", "liner", [0.0; 3], "throttle = 1"),
        ship("guard", "petrel", [30_000.0, 0.0, 0.0], "order = 'escort', target = 'ward'"),
        ship("raider", "dummy", [40_000.0, 0.0, 130_000.0], "side = 'hostile'"),
    ];
    let run = range(&ships, "").watch(&["guard", "ward"]).run_to(14_000);
    assert_eq!(run.ship("guard").at(2000).order.as_deref(), Some("escort"));
    assert_eq!(run.texts("destroyed", "by")[0].1, "guard");
    assert!(distance(run.ship("guard").at(14_000).position, run.ship("ward").at(14_000).position) < 25_000.0);
    assert_eq!(ticks(&run, "collided").len(), 0);
}

#[test]
fn the_simple_orders_fly_as_they_say() {
    let flown = |order: &str| {
        let ships = [
            gunner(&format!("throttle = 1, order = '{order}', target = 'other'")),
            ship("other", "dummy", [0.0, 0.0, 50_000.0], "throttle = 0.2"),
        ];
        range(&ships, "").watch(&["gunner"]).run_to(600)
    };
    let velocity = |order: &str| flown(order).ship("gunner").at(600).velocity;
    assert_near(velocity("stop"), [0.0; 3], 1e-6);
    assert_near(velocity("match_speed"), [0.0, 0.0, 60.0], 1e-3);
    assert_near([velocity("flee")[2], velocity("back")[2], length(velocity("wander"))], [-150.0, -150.0, 150.0], 8.0);
    assert!(distance(flown("spin").ship("gunner").at(100).down, [0.0, 1.0, 0.0]) > 0.05);
    let circled = flown("circle");
    assert_eq!([496, 504].map(|tick| circled.ship("gunner").at(tick).order.is_some()), [true, false]);
}

#[test]
fn a_newtonian_ship_keeps_its_velocity_as_it_turns_and_is_bound_at_run_time() {
    let ships = [ship("craft", "drifter", [0.0; 3], "player = true, throttle = 1")];
    let sim = range(&ships, "wait(300) set_motion('craft', 'normal')").data("ships/drifter.toml", NEWTONIAN);
    let run = sim.inputs("38 throttle_zero\n40 yaw 1").watch(&["craft"]).run_to(900);
    // Ten steps of 300 × 0.1 / 2.
    assert_near(run.ship("craft").at(296).velocity, [0.0, 0.0, 150.0], 1e-6);
    assert!(run.ship("craft").at(296).forward[2] < 0.9);
    assert!(length(run.ship("craft").at(900).velocity) < 1.0);
    range(&ships, "")
        .data("ships/drifter.toml", NEWTONIAN.replace("newtonian", "newtonain"))
        .run_to(1)
        .assert_warned("the motion \"newtonain\"");
}
