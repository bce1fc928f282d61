//! Warp tunnels, and travel at warp.

use crate::bridge::*;

/// A point that faces +X.
const POINT: &str = "point = [{ name = 'there', position = [0, 0, 2e6], heading = 90 }]";

fn wing(count: u32, keys: &str) -> String {
    ship("wing", "petrel", [0.0; 3], &format!("count = {count}, spacing = [4000, 0, 0]{keys}"))
}

#[test]
fn ships_come_out_of_a_warp_as_their_target_faces_spread_along_its_x_from_20000_back() {
    let names = ["wing1", "wing2", "wing3", "wing4"];
    let run = range_with(POINT, &[wing(4, "")], "order('wing', 'warp_in', 'there')").watch(&names).run_to(400);
    for (name, right) in names.into_iter().zip([0.0, -3000.0, 3000.0, -6000.0]) {
        let ship = run.ship(name);
        let [arrived] = ship.ticks_of("jumped_in")[..] else { panic!("{name} did not arrive once") };
        assert_near(ship.at(0).position, [-20_000.0, 0.0, 2e6 - right], 1.0);
        assert_near(ship.at(arrived).position, [0.0, 0.0, 2e6 - right], 100.0);
        assert_near(ship.at(arrived).forward, [1.0, 0.0, 0.0], 1e-6);
        assert!(!ship.at(arrived - 1).targetable && ship.at(arrived).targetable && ship.at(arrived).collides);
    }
}

#[test]
fn a_ship_turns_to_within_a_twentieth_of_a_radian_and_stands_still_as_it_projects_its_tunnel() {
    let ships = [ship("one", "petrel", [0.0; 3], "heading = 120, throttle = 1")];
    let run = range_with(POINT, &ships, "order('one', 'warp_out', 'there')").watch(&["one"]).run_to(2000);
    let one = run.ship("one");
    let stopped = (0..2000).find(|&tick| !one.at(tick).collides).unwrap();
    assert!(stopped > 50 && one.at(stopped).forward[2] > 0.05_f64.cos() - 1e-4);
    assert_eq!(one.at(stopped).position, one.at(stopped + 190).position);
    let arrived = one.ticks_of("jumped_in")[0];
    assert!(distance(one.at(arrived).position, [0.0, 0.0, 2e6]) < 100.0);
}

#[test]
fn a_ship_that_warps_to_itself_just_leaves() {
    let run = range_with(POINT, &[wing(2, "")], "order('wing1', 'warp_out', 'wing1')\norder('wing2', 'warp_out')")
        .run_to(700);
    assert_eq!(run.all("left").count(), 2);
    assert_eq!(run.all("jumped_in").count(), 0);
}

#[test]
fn a_warp_has_a_ride_of_two_seconds_that_the_original_lacks() {
    let arrival = |setting: &str| {
        let sim = range_with(POINT, &[gunner("player = true")], "order('gunner', 'warp_out', 'there')");
        ticks(&sim.set(setting).run_to(1000), "jumped_in")[0]
    };
    let longer = arrival("order_tunnel.warp_ride=true") - arrival("order_tunnel.warp_ride=false");
    assert!((199..=200).contains(&longer), "{longer}");
}

/// A flagship with a capacitor of some size that does not recharge, and which logs its energy at a tick.
fn travelling(capacitor: u32, others: &[String], script: &str) -> Sim {
    bridge(&format!("capacitor = {capacitor}\nrecharge = 3"), others, script)
}

#[test]
fn warp_one_is_2000_a_step_each_three_more_double_it_and_a_million_takes_30_energy_for_each_factor() {
    for (factor, speed) in [(1, 2000.0), (4, 4000.0), (7, 8000.0)] {
        let script = format!(
            "order('flag', 'warp_travel', 'near', {factor})\nwait_for_event('arrived')\nlog(`{{1000 - energy('flag')}}`)"
        );
        let run = travelling(1000, &[], &script).run_to(4400);
        let flag = run.ship("flag");
        assert_near([flag.speed_at(400)], [speed], 1.0);
        let arrived = flag.ticks_of("arrived")[0];
        assert!(distance(flag.at(arrived).position, [0.0, 0.0, 2e6]) < 500.0);
        // Its engines draw up to 3 a second besides.
        let spent: f64 = run.logged()[0].parse().unwrap();
        let fare = 60.0 * f64::from(factor);
        assert_near([spent], [fare + 3.0 * f64::from(arrived) / 100.0], 3.0);
    }
}

#[test]
fn the_console_turns_the_ship_and_flies_it_through_the_space_between_to_the_sector_and_its_sky() {
    let sim = travelling(5000, &[], "").inputs(&orders(10, &["warp 9 to far"]));
    let run = sim.run_to(4000);
    assert_answered(&run, "Warp 9 for Far. It will take 1350 energy.");
    let flag = run.ship("flag");
    let engaged = flag.ticks_of("warp_engaged")[0];
    assert!(engaged > 60 && flag.at(engaged).forward[2] < -0.99 && flag.at(engaged - 1).collides);
    assert!((0..4000).all(|tick| distance(flag.at(tick).position, flag.at(tick + 1).position) < 3200.0));
    let [(entered, "far")] = run.texts("sector", "name")[..] else { panic!("it did not enter the sector once") };
    assert_near([flag.at(entered).position[2]], [-2.5e6], 13_000.0);
    assert_eq!(flag.at(4000).order.as_deref(), Some("player"));
}

#[test]
fn a_ship_drops_out_of_warp_when_it_is_told_to_or_its_capacitor_or_its_drive_fails() {
    let go = "order('flag', 'warp_travel', 'near', 5)\nwait(400)\n";
    for (sim, reason) in [
        (travelling(60, &[], go), "capacitor"),
        (travelling(900, &[], &format!("{go}set_system('flag', 'warp_drive', 0)")), "drive"),
        (travelling(900, &[], &format!("{go}drop_out_of_warp('flag')")), "ordered"),
        (travelling(900, &[], go).inputs(&orders(400, &["warp stop"])), "ordered"),
        (travelling(900, &[], go).inputs("400 jump"), "ordered"),
    ] {
        let run = sim.run_to(700);
        assert_eq!(run.texts("warp_dropped", "reason")[0].1, reason);
        let end = run.ship("flag").at(700);
        assert!((300_000.0..600_000.0).contains(&end.position[2]), "{reason}: {:?}", end.position);
        assert!(end.collides && end.targetable && length(end.velocity) < 400.0);
        assert_eq!(run.all("arrived").count(), 0);
    }
}

#[test]
fn a_players_wing_keeps_station_at_warp_and_a_ship_stops_short_of_another() {
    let ships = [
        ship("lead", "petrel", [0.0; 3], "player = true, group = 'wing'"),
        ship("second", "petrel", [5000.0, 0.0, 0.0], "group = 'wing'"),
        ship("base", "station", [0.0, 0.0, 1e6], ""),
    ];
    let run = range(&ships, "order('lead', 'warp_travel', 'base', 6)").watch(&["lead", "second"]).run_to(1100);
    let arrived = run.ship("lead").ticks_of("arrived")[0];
    let [lead, second] = ["lead", "second"].map(|name| run.ship(name).at(arrived + 8));
    assert!((30_000.0..45_000.0).contains(&distance(lead.position, [0.0, 0.0, 1e6])));
    assert_near([distance(lead.position, second.position)], [5000.0], 1000.0);
    assert!(second.order.is_none() && second.collides);
}

#[test]
fn a_recording_from_before_factors_has_a_console_that_knows_none() {
    let sim = travelling(5000, &[], "").set("ship_systems.warp_factors=false");
    assert_eq!(sim.inputs(&orders(10, &["warp 5 near"])).run_to(300).all("warp_engaged").count(), 0);
}
