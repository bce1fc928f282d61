//! Ships that follow curves, and ships that ride others.

use crate::range::*;

const LINE: &str = "curve = [{ name = 'line', points = [[0, 0, 0], [0, 0, 10000], [0, 0, 40000]] }]";

fn points_passed(run: &Run) -> Vec<(u64, u64)> {
    let passed = run.all("passed_point");
    passed.map(|event| (event["tick"].as_u64().unwrap(), event["point"].as_u64().unwrap())).collect()
}

#[test]
fn a_ship_is_carried_along_at_an_even_speed_and_then_takes_up_its_order() {
    let ships = [gunner("follow = { curve = 'line', ticks = 402 }, order = 'fight'")];
    let run = range_with(LINE, &ships, "").watch(&["gunner"]).run_to(420);
    let gunner = run.ship("gunner");
    assert_near(gunner.at(200).position, [0.0, 0.0, 40_000.0 * 200.0 / 402.0], 1.0);
    assert!(gunner.at(200).collides && gunner.at(200).targetable);
    assert_eq!(points_passed(&run), [(0, 1), (104, 2), (404, 3)]);
    assert_eq!(gunner.ticks_of("arrived"), [404]);
    assert_eq!(gunner.at(410).order.as_deref(), Some("fight"));
    assert_eq!(gunner.at(410).motion.as_deref(), Some("normal"));
}

#[test]
fn going_back_it_flies_to_the_far_end_first_and_goes_at_its_cruising_speed() {
    let run = range_with(LINE, &[gunner("")], "follow_curve_back('gunner', 'line')").watch(&["gunner"]).run_to(1500);
    let [(joined, 3), (_, 2), (ended, 1)] = points_passed(&run)[..] else { panic!("{:?}", points_passed(&run)) };
    // It cruises at 75 a tick.
    assert!(joined >= 480 && (ended - joined).abs_diff(40_000 / 75) <= 4, "{joined} {ended}");
    let at_end = run.ship("gunner").at(ended as u32);
    assert_near(at_end.position, [0.0; 3], 1.0);
    assert_near(at_end.forward, [0.0, 0.0, -1.0], 0.01);
}

/// Half way through a Hermite leg, a ship is at its middle plus an eighth of the difference of its tangents.
#[test]
fn a_curve_takes_the_originals_tangents_and_its_carriers_offset() {
    let curve = "curve = [{ name = 'arc', points = [[0, 0, 0], [0, 0, 40000]], leaving = [[80000, 0, 0]], \
                 arriving = [[0, 16000, 0]], even = false, turns = false }]";
    let ships = [gunner(""), ship("base", "dummy", [0.0, 0.0, -3000.0], "heading = 90, throttle = 1")];
    let script = "follow_curve('gunner', 'arc', 800, 'base')";
    let run = range_with(curve, &ships, script).watch(&["gunner", "base"]).run_to(404);
    let [x, y, z] = run.ship("base").at(400).position;
    assert!(x > 25_000.0);
    assert_near(run.ship("gunner").at(400).position, [x + 10_000.0, y - 2000.0, z + 20_000.0], 1.0);
}

#[test]
fn a_closed_curve_goes_round_for_ever_and_ships_on_it_keep_apart() {
    let ring = "curve = [{ name = 'ring', closed = true, points = [[0, 0, 0], [20000, 0, 20000], [40000, 0, 0], \
                [20000, 0, -20000]] }]";
    let ships =
        [gunner("count = 3, spacing = [2500, 0, 0], follow = { curve = 'ring', ticks = 1000, backwards = true }")];
    let run = range_with(ring, &ships, "").watch(&["gunner"]).run_to(2400);
    let leaders: Vec<_> = run.ship("gunner2").all("passed_point").map(|event| event["point"].clone()).collect();
    assert_eq!(leaders, [1, 4, 3, 2, 1, 4, 3, 2, 1, 4]);
    let at = |name| run.ship(name).at(2400);
    assert!(distance(at("gunner1").position, at("gunner3").position) > 4900.0);
    assert_eq!(run.all("collided").count(), 0);
    // It banks, so that its belly is toward the outside of the ring.
    let belly = at("gunner2").sees([20_000.0, 0.0, 0.0])[1];
    assert!(belly < -10_000.0, "{belly}");
}

#[test]
fn riders_keep_their_places_on_a_turning_ship_until_it_is_lost() {
    let ships = [
        ship("top", "dummy", [0.0, -4000.0, 0.0], "order = 'ride', target = 'turned'"),
        ship("turned", "dummy", [900.0, 0.0, 0.0], "heading = 90, order = 'ride', target = 'gunner'"),
        ship("facing", "dummy", [-3000.0, 0.0, 500.0], "heading = 90, order = 'attach', target = 'gunner'"),
        ship("touching", "dummy", [-3000.0, 0.0, 0.0], "order = 'ride', target = 'gunner'"),
        gunner("throttle = 1, steering = [0.2, 0.3, 0.1]"),
    ];
    let run = range(&ships, "wait(300) destroy('gunner')").watch(&["top", "turned", "facing", "gunner"]).run_to(310);
    for tick in [101, 202, 299] {
        let carrier = run.ship("gunner").at(tick);
        let at = |name| run.ship(name).at(tick);
        assert_near(carrier.sees(at("top").position), [0.0, -4000.0, 0.0], 1e-3);
        assert_near(carrier.sees(at("facing").position), [-3000.0, 0.0, 500.0], 1e-3);
        assert_near(carrier.sees_direction(at("turned").forward), [1.0, 0.0, 0.0], 1e-6);
        assert_near(carrier.sees_direction(at("facing").forward), [0.0, 0.0, 1.0], 1e-6);
    }
    assert!(ticks(&run, "collided").iter().all(|&tick| tick >= 300));
    assert_eq!(run.ship("facing").at(305).order, None);
    assert_eq!(run.ship("top").at(305).order.as_deref(), Some("ride"));
}

#[test]
fn ships_that_ride_each_other_are_told_so() {
    let ships = [
        gunner("order = 'ride', target = 'other'"),
        ship("other", "dummy", [5000.0, 0.0, 0.0], "order = 'ride', target = 'gunner'"),
    ];
    range(&ships, "").run_to(10).assert_warned("rides itself");
}

#[test]
fn the_check_finds_bad_curves() {
    let mistakes = [
        (LINE, "follow = { curve = 'lien' }", "", "did you mean \"line\""),
        (LINE, "", "follow_curve('gunner', 'lien')", "did you mean \"line\""),
        ("curve = [{ name = 'a', points = [[0, 0, 0]] }]", "", "", "from 2 to 1000 points"),
        ("curve = [{ name = 'a', on = 'guner', points = [[0, 0, 0], [1, 0, 0]] }]", "", "", "did you mean \"gunner\""),
        (
            "curve = [{ name = 'a', points = [[0, 0, 0], [1, 0, 0]], leaving = [[0, 0, 0], [0, 0, 0]] }]",
            "",
            "",
            "one for each leg",
        ),
    ];
    for (curves, keys, script, message) in mistakes {
        range_with(curves, &[gunner(keys)], script).check_strictly("mission.toml").exits(1).says(&[message]);
    }
}

#[test]
fn the_demonstrations_play_through() {
    let run = Sim::shipped("demo-curve").run_to(6000);
    assert_eq!(run.last["outcome"], "success");
    assert_eq!(run.all("collided").count(), 0);

    let run = Sim::shipped("demo-ride").watch(&["red1"]).run_to(1100);
    assert_eq!(run.ship("red1").at(990).order.as_deref(), Some("attach"));
    assert_eq!(run.ship("red1").at(1010).order.as_deref(), Some("fight"));
    assert_eq!(run.all("collided").count(), 0);
}
