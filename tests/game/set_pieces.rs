//! Jumps, landings, docking and picking up pods.

use crate::range::*;

const FAR_POINT: &str = "[[point]]\nname = 'there'\nposition = [0, 0, 2e6]";

#[test]
fn a_jump_charges_runs_and_fades_and_then_comes_in_beside_its_target() {
    let ships = [
        gunner("group = 'pair'"),
        ship("second", "dummy", [3000.0, 0.0, 0.0], "group = 'pair'"),
        ship("wall", "wall", [0.0, 0.0, 90_000.0], ""),
    ];
    let run = range_with(FAR_POINT, &ships, "wait(1) order('pair', 'jump_out', 'there')").watch(&["pair"]).run_to(1000);
    let gunner = run.ship("gunner");
    let z = |tick: u32| run.ship("gunner").at(tick).position[2];
    assert_eq!(["jumped_out", "jumped_in", "arrived"].map(|event| gunner.ticks_of(event)), [[168], [519], [872]]);
    // 500,000 × (ticks / 250)², through whatever is in the way.
    assert_near([z(268) - z(168), z(440) - z(168)], [80_000.0, 500_000.0], 1.0);
    assert_eq!(ticks(&run, "collided").len(), 0);
    assert!(!gunner.at(300).targetable);
    assert!(gunner.at(873).targetable);
    assert_near(gunner.at(530).position, [3000.0, 0.0, 1_975_000.0], 0.01);
    assert_near(run.ship("second").at(530).position, [-3000.0, 0.0, 1_975_000.0], 0.01);
    // 600 × (1 − 0.003 × 101), and never below cruising speed.
    assert_near([640, 860].map(|tick| gunner.at(tick).velocity[2]), [418.2, 300.0], 0.01);
}

#[test]
fn a_jump_to_nowhere_leaves_the_mission_and_a_capital_ship_comes_from_further_back() {
    let ships = [gunner("order = 'jump_out'"), ship("big", "anvil", [50_000.0, 0.0, 0.0], "jump_in = true")];
    let run = range(&ships, "wait_until_gone('gunner') log('gone')").watch(&["big"]).run_to(600);
    assert_eq!(ticks(&run, "left"), [517]);
    assert_eq!(run.texts("log", "text"), [(518, "gone")]);
    assert_eq!(run.last["ships"], 1);
    assert_near([run.ship("big").at(10).position[2], run.ship("big").at(20).velocity[2]], [-100_000.0, 2400.0], 0.01);
}

#[test]
fn the_players_key_takes_the_wing_once_a_jump_is_offered() {
    let ships = [gunner("player = true, group = 'wing'"), ship("mate", "dummy", [3000.0, 0.0, 0.0], "group = 'wing'")];
    let jumped = |inputs: &str| {
        ticks(&range_with(FAR_POINT, &ships, "wait(100) offer_jump('there')").inputs(inputs).run_to(9000), "jumped_out")
    };
    assert_eq!(jumped("50 jump\n150 jump"), [317, 317]);
    assert_eq!(jumped(""), [8568, 8568]);
}

fn landing(carrier: &str, script: &str) -> Sim {
    let ships = [
        ship("home", carrier, [0.0; 3], "throttle = 1, steering = [0, 0.3, 0]"),
        ship("craft", "petrel", [60_000.0, 0.0, 0.0], "player = true"),
    ];
    range(&ships, script)
        .inputs("100 request_landing\n400 request_landing\n600 request_landing")
        .watch(&["home", "craft"])
}

#[test]
fn landing_needs_clearance_cuts_away_after_700_ticks_and_ends_the_mission() {
    let run = landing("meridian", "allow_landing(false, 'home') wait(200) allow_landing(true)").run_to(3000);
    let requests: Vec<_> =
        run.all("landing_requested").map(|request| (request["tick"].clone(), request["cleared"].clone())).collect();
    assert_eq!(requests, [(100.into(), false.into()), (600.into(), true.into())]);
    assert_eq!(run.texts("view", "name"), [(1300, "landing")]);
    assert_eq!(ticks(&run, "landed"), [2052]);
    assert_eq!(run.last["outcome"], "success");
}

#[test]
fn the_original_lands_six_degrees_nose_down_and_leaves_the_door_open() {
    let landed = |setting: &str| {
        let run = landing("meridian", "allow_landing(true, 'home')").set(setting).run_to(3000);
        let nose = run.ship("home").at(1500).sees_direction(run.ship("craft").at(1500).forward);
        (nose[1].asin().to_degrees().round(), run.texts("sound", "name").iter().any(|(_, name)| *name == "door_close"))
    };
    assert_eq!(landed("order_dock.level_landing=true"), (0.0, true));
    assert_eq!(landed("order_dock.level_landing=false"), (6.0, false));
}

#[test]
fn pilots_land_on_any_moving_carrier_from_anywhere_without_touching_it() {
    let mut chance = chances(2);
    let mut ships = Vec::new();
    for (lane, carrier) in (0..30).zip(["meridian", "sovereign", "harbour"].iter().cycle()) {
        let x = f64::from(lane) * 1e6;
        let way = [chance(), chance(), chance()];
        let from = [0, 1, 2].map(|axis| way[axis] / length(way) * 70_000.0 + if axis == 0 { x } else { 0.0 });
        ships.push(ship(&format!("home{lane}"), carrier, [x, 0.0, 0.0], "throttle = 1, steering = [0, 0.2, 0]"));
        ships.push(ship(&format!("craft{lane}"), "petrel", from, &format!("order = 'land', target = 'home{lane}'")));
    }
    let run = range(&ships, "").run_to(9000);
    assert_eq!(ticks(&run, "landed").len(), 30);
    assert_eq!(run.texts("collided", "ship"), []);
    assert_eq!(run.last["ships"], 30);
}

#[test]
fn a_supply_ship_restores_missiles_and_fuel_in_500_ticks_but_no_armour() {
    let ships = [
        ship("tug", "courier", [9000.0, 0.0, 40_000.0], "throttle = 0.3"),
        ship("craft", "petrel", [0.0; 3], "player = true"),
    ];
    let sim = range(&ships, "hurt('craft', 200) wait(100) order('craft', 'dock', 'tug')");
    let run = sim
        .inputs("1 next_missile\n8 launch_missile\n8 afterburner 1\n90 afterburner 0")
        .watch(&["craft", "tug"])
        .run_to(4000);
    let docked = ticks(&run, "docked")[0] as u32;
    let craft = run.ship("craft");
    assert_eq!(ticks(&run, "supplied"), [u64::from(docked) + 500]);
    assert_near(run.ship("tug").at(docked + 100).sees(craft.at(docked + 100).position), [0.0, 2600.0, -1500.0], 1.0);
    let [before, after] = [docked, 4000].map(|tick| craft.at(tick));
    assert_eq!(&before.racks[..], &[4, 4, 19][..]);
    assert_eq!(&after.racks[..], &[4, 4, 20][..]);
    assert_eq!(after.fuel, 9000);
    assert!(before.fuel < 9000);
    assert!(after.armour[0] < 89.0);
    assert_eq!(after.order.as_deref(), Some("player"));
    assert_eq!(ticks(&run, "collided").len(), 0);
}

#[test]
fn a_landing_or_dock_with_nowhere_to_go_ends_the_order_or_in_the_original_the_mission() {
    for (order, lacking) in [("land", "berth"), ("dock", "port")] {
        let sent = |setting: &str| {
            range(&[gunner(&format!("order = '{order}', target = 'other'")), enemy("other", 9000.0)], "")
                .set(setting)
                .watch(&["gunner"])
                .run_to(10)
        };
        let run = sent("order_dock.missing_berth=true");
        run.assert_warned(&format!("which has no {lacking}"));
        assert_eq!(run.ship("gunner").at(10).order, None);
        assert_eq!(run.last["outcome"], "running");
        assert_eq!(sent("order_dock.missing_berth=false").last["outcome"], "failure");
    }
}

#[test]
fn in_the_original_two_ships_take_one_pod() {
    let tug = |name: &str, x: f64| ship(name, "dummy", [x, 0.0, 0.0], "order = 'scoop'");
    let ships = [tug("one", -9000.0), tug("two", 9000.0), ship("pod", "escape_pod", [0.0, 0.0, 20_000.0], "")];
    let takers = |setting: &str| {
        let run = range(&ships, "").set(setting).run_to(2000);
        assert_eq!(run.last["ships"], 2);
        ticks(&run, "scooped").len()
    };
    assert_eq!([takers("order_dock.scoop_claim=true"), takers("order_dock.scoop_claim=false")], [1, 2]);
}
