//! Docking at one of several ports, undocking, and limpets.

use crate::range::*;

fn tick_of(run: &Run, ship: &str, event: &str) -> u32 {
    let ticks = run.ship(ship).ticks_of(event);
    *ticks.first().unwrap_or_else(|| panic!("{ship} has no {event}\n{}", run.output.stderr))
}

#[test]
fn ships_line_up_with_their_own_ports_and_a_third_waits_until_one_undocks() {
    let run = Sim::shipped("demo-docking").watch(&["dray", "boat1", "boat2", "boat3"]).run_to(6000);
    let dray = run.ship("dray");
    for (boat, side) in [("boat1", -1.0), ("boat2", 1.0), ("boat3", -1.0)] {
        let tick = tick_of(&run, boat, "docked") + 8;
        let docked = run.ship(boat).at(tick);
        assert_near(dray.at(tick).sees(docked.position), [3250.0 * side, 250.0, -5850.0], 1.0);
        assert_near(dray.at(tick).sees_direction(docked.forward), [-side, 0.0, 0.0], 1e-6);
        assert!(docked.targetable && docked.collides);
    }
    let undocked = tick_of(&run, "boat1", "undocked");
    assert!(tick_of(&run, "boat3", "docked") >= undocked + 1000);
    assert_near(dray.at(undocked).sees(run.ship("boat1").at(undocked).position), [-13_250.0, 250.0, -5850.0], 30.0);
    assert_eq!(run.ship("boat1").at(undocked + 10).order.as_deref(), Some("flee"));
    assert_eq!(run.ship("boat2").at(6000).order.as_deref(), Some("dock"));
}

fn port(keys: &str, visitor: &str, script: &str) -> Run {
    let ships = [ship("base", "base", [0.0, 0.0, 30_000.0], "heading = 50"), ship("boat", visitor, [0.0; 3], "")];
    let kind = format!("component = [{{ part = 'hull', role = 'hull', armour = 900 }}]\n[port]\n{keys}");
    let sim = with_type(range(&ships, script), "base", &kind, &[hull()], vec![marker("@port.0", [0.0, 0.0, -2000.0])]);
    sim.watch(&["base", "boat"]).run_to(5000)
}

#[test]
fn a_ship_undocks_after_its_stay_or_when_its_host_is_destroyed() {
    let run = port("stay = 700", "dummy", "order('boat', 'dock', 'base')");
    let docked = tick_of(&run, "boat", "docked");
    assert_near(run.ship("base").at(docked).sees(run.ship("boat").at(docked).position), [0.0, 0.0, -2000.0], 1.0);
    assert_eq!(tick_of(&run, "boat", "undocked"), docked + 700 + 300);

    let run = port("", "dummy", "order('boat', 'dock', 'base') wait_for_event('docked') wait(100) destroy('base')");
    assert!(tick_of(&run, "boat", "undocked") <= tick_of(&run, "base", "destroyed") + 4);
    assert_eq!(run.ship("boat").at(5000).order, None);
    port("", "dummy", "dock_at('boat', 'base', 1)").assert_warned("which has no port 1");
}

#[test]
fn a_limpet_slides_in_over_1000_ticks_leaves_its_pod_waits_1200_and_takes_it_back() {
    let run = Sim::shipped("demo-limpet").watch(&["alcyone", "tick"]).run_to(9000);
    let planted = tick_of(&run, "tick", "limpet_planted");
    let car = run.ship("tick");
    assert_eq!(car.at(planted - 1001).motion.as_deref(), Some("normal"));
    assert_eq!(car.at(planted - 1000).motion, None);
    assert!(car.at(planted - 500).targetable && car.at(planted - 500).collides);
    assert_eq!(car.ticks_of("docked"), [planted + 1200]);

    let on_hull = |name: &str, tick: u32| run.ship("alcyone").at(tick).sees(run.ship(name).at(tick).position);
    // The liner's flank is 3,200 from its middle at the most, and the car's nose is 740 from its own.
    assert!((2500.0..4000.0).contains(&on_hull("tick", planted + 20)[0]));
    let undocked = tick_of(&run, "tick", "undocked");
    assert_near(on_hull("tick", undocked - 1100), on_hull("tick", planted + 100), 5.0);
    assert_eq!(ticks(&run, "collided").len(), 0);
}

#[test]
fn a_limpet_holds_on_where_ships_stay_and_leaves_no_pod() {
    let run = port("stay = 1200", "limpet", "order('boat', 'dock', 'base')");
    assert_eq!(tick_of(&run, "boat", "undocked"), tick_of(&run, "boat", "docked") + 1200 + 800);
    assert_eq!(ticks(&run, "limpet_planted").len(), 0);
}

#[test]
fn a_hull_that_blows_up_takes_the_pod_with_it_and_the_car_unless_that_has_backed_away() {
    for (delay, lost) in [(100, vec!["base", "boat", "boat_pod"]), (900, vec!["base", "boat_pod"])] {
        let script =
            format!("order('boat', 'dock', 'base') wait_for_event('limpet_planted') wait({delay}) destroy('base')");
        let run = port("", "limpet", &script);
        let mut destroyed: Vec<&str> = run.texts("destroyed", "ship").into_iter().map(|(_, ship)| ship).collect();
        destroyed.sort_unstable();
        assert_eq!(destroyed, lost);
    }
}

#[test]
fn a_limpets_pod_rides_on_a_hull_that_moves_and_turns() {
    let ships = [
        ship("big", "liner", [0.0; 3], "throttle = 0.5, steering = [0, 0.3, 0]"),
        ship("car", "limpet", [25_000.0, 0.0, 9000.0], ""),
    ];
    let script = "order('car', 'dock', 'big') wait_for_event('limpet_planted')\n\
                  for _ = 1, 2 do wait(1000) log(`{math.round(distance('big', 'car_pod') / 20)}`) end";
    let run = range(&ships, script).run_to(6000);
    let logged = run.logged();
    assert_eq!(logged[0], logged[1]);
}
