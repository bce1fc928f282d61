//! Shields, armour, components, difficulty, and what comes of a kill.

use crate::range::*;

/// A mark at the origin is shot from a bearing with a round of so much shield and hull damage.
fn shot_from(bearing: f64, keys: &str, [shield, hull]: [f64; 2], shots: u32) -> Sim {
    let from = [-bearing.to_radians().sin() * 5000.0, 0.0, -bearing.to_radians().cos() * 5000.0];
    let ships = [
        ship("gunner", "dummy", from, &format!("heading = {bearing}, side = 'neutral'")),
        ship("mark", "dummy", [0.0; 3], keys),
    ];
    let sim = range(&ships, &format!("for _ = 1, {shots} do fire('gunner', 'test') wait(10) end"));
    sim.munition("test", &format!("damage = {{ shield = {shield}, hull = {hull} }}")).watch(&["mark"])
}

/// The mark's aft shield and aft armour once the shots have landed.
fn left(sim: Sim) -> [f64; 2] {
    let run = sim.run_to(100);
    [run.ship("mark").at(100).shields[2], run.ship("mark").at(100).armour[2]]
}

#[test]
fn a_hit_falls_on_the_quadrant_that_it_comes_from() {
    for (bearing, quadrant) in [(180.0, 0), (140.0, 0), (270.0, 1), (0.0, 2), (90.0, 3), (130.0, 3)] {
        let mut shields = [59.0; 4];
        shields[quadrant] = 39.0;
        assert_near(shot_from(bearing, "", [20.0, 5.0], 1).run_to(60).ship("mark").at(60).shields, shields, 0.01);
    }
}

#[test]
fn what_gets_past_a_shield_reaches_the_armour_in_proportion_and_then_hull_damage_applies() {
    // The second shot has 21 to spare, of which a quarter counts. The third does 10.
    assert_near(left(shot_from(0.0, "", [40.0, 10.0], 2)), [0.0, 53.75], 0.01);
    assert_near(left(shot_from(0.0, "", [40.0, 10.0], 3)), [0.0, 43.75], 0.01);
}

#[test]
fn difficulty_counts_once_on_shields_and_twice_on_armour_with_the_excess_unscaled() {
    let at =
        |level: &str, keys: &str| left(shot_from(0.0, keys, [79.0, 79.0], 1).flags(&format!("--difficulty {level}")));
    for (level, on_hostiles, on_player) in [("easy", 1.5, 0.375), ("medium", 1.0, 0.5), ("hard", 0.75, 0.75)] {
        let expected = |factor: f64| [f64::max(59.0 - 79.0 * factor, 0.0), 59.0 - 20.0 * factor * factor];
        assert_near(at(level, "side = 'hostile'"), expected(on_hostiles), 0.01);
        assert_near(at(level, "player = true"), expected(on_player), 0.01);
        assert_near(at(level, ""), expected(1.0), 0.01);
    }
}

#[test]
fn shields_come_back_by_power_and_armour_and_a_hurt_tail_slows_the_ship() {
    let gained = |hull: f64| {
        let sim = range(
            &[ship("gunner", "dummy", [0.0, 0.0, -2000.0], ""), ship("mark", "quick", [0.0; 3], "throttle = 0.1")],
            "fire('gunner', 'test')",
        );
        let sim = sim
            .variant("quick", "[hull]\nrecharge_seconds = 10")
            .munition("test", &format!("damage = {{ shield = 118, hull = {hull} }}"));
        let run = sim.watch(&["mark"]).run_to(200);
        [
            run.ship("mark").at(200).shields[2] - run.ship("mark").at(100).shields[2],
            run.ship("mark").at(200).velocity[2],
        ]
    };
    assert_near(gained(0.0), [5.9, 30.0], 0.001);
    // Half of one quadrant's armour is an eighth of the whole, and leaves 0.25 + 0.75 × 0.5 of the speed.
    assert_near(gained(59.0), [5.9 * 0.875, 30.0 * 0.625], 0.001);
}

#[test]
fn the_player_shifts_shields_into_a_reserve_that_is_spent_first() {
    let run = shot_from(0.0, "player = true", [30.0, 0.0], 1).inputs("1 shields_aft 1\n9 shields_aft 0").run_to(60);
    // Eight ticks are ten updates of 2.5. The aft shield keeps 50 of its 84.
    let [shifted, hit] = [20, 60].map(|tick| run.ship("mark").at(tick));
    assert_near([shifted.shields[0], shifted.shields[2], shifted.reserves[1]], [34.0, 50.0, 34.0], 0.01);
    assert_near([hit.shields[2], hit.reserves[1]], [50.0, 19.0], 0.01);
}

#[test]
fn the_original_spares_the_players_shields_from_missiles() {
    let shield = |setting: &str| {
        let sim = shot_from(0.0, "player = true", [0.0; 2], 1)
            .munition("test", "per_rack = 1\ndamage = { shield = 40, hull = 40 }");
        [left(sim.set(setting))[0]]
    };
    assert_near(shield("damage.missile_hits_player=true"), [39.0], 0.01);
    assert_near(shield("damage.missile_hits_player=false"), [59.0], 0.01);
}

#[test]
fn a_wreck_spins_bursts_or_stops_dead_about_equally_often() {
    let run = range(&[ship("mark", "dummy", [0.0; 3], "count = 150, throttle = 0.5")], "hurt('mark', 500)")
        .watch(&["mark"])
        .run_to(460);
    let throes = ticks(&run, "exploded");
    let counts = [0..1, 60..61, 200..400].map(|span| throes.iter().filter(|&tick| span.contains(tick)).count());
    assert_eq!(counts.iter().sum::<usize>(), 150);
    assert!(counts.iter().all(|count| (30..=70).contains(count)), "{counts:?}");
    for (tick, name) in run.texts("exploded", "ship").into_iter().filter(|&(tick, _)| tick > 0) {
        assert_eq!(run.ship(name).at(50).velocity[2], if tick == 60 { 0.0 } else { 150.0 });
    }
    assert_eq!(run.last["ships"], 0);
}

/// A fort with a hull, two engines and a generator in a row, and a gunner who faces one of them.
fn siege(hull: &str, at: f64, script: &str) -> Sim {
    let parts = [("hull", 0.0), ("engine0", 5000.0), ("engine1", 10_000.0), ("generator0", 15_000.0)];
    let keys = format!(
        "component = [{{ part = 'hull', role = 'hull', {hull} }}, {{ part = 'engine*', role = 'engine', armour = 100 }},\n\
         {{ part = 'generator0', role = 'generator', armour = 50 }}]\n[flight]\nmax_speed = 40\ninertia = 0"
    );
    let sim = range(
        &[
            ship("gunner", "dummy", [at, 0.0, -3000.0], ""),
            ship("fort", "fort", [0.0; 3], "side = 'hostile', throttle = 1"),
        ],
        script,
    );
    with_type(
        sim,
        "fort",
        &keys,
        &parts.map(|(name, x)| Block(name, [x, 0.0, 0.0], [-500.0; 3], [500.0; 3])),
        Vec::new(),
    )
    .watch(&["fort"])
}

#[test]
fn a_generator_quarters_light_hits_and_a_lost_engine_slows_the_ship() {
    let script = "fire('gunner', 'test') wait(50) hurt('fort', 1000, 'generator0') fire('gunner', 'test') wait(50) log(has_component('fort', 'engine0'))";
    let run = siege("armour = 1000", 5000.0, script).munition("test", "damage = { component = 90 }").run_to(120);
    assert_eq!(run.all("hit").map(|hit| hit["armour"].as_f64().unwrap()).collect::<Vec<_>>(), [22.5, 1000.0, 90.0]);
    assert_eq!(
        run.texts("component_lost", "name").into_iter().map(|(_, name)| name).collect::<Vec<_>>(),
        ["generator0", "engine0"]
    );
    assert_near([40, 120].map(|tick| run.ship("fort").at(tick).velocity[2]), [40.0, 20.0], 1e-6);
    assert_eq!(run.logged(), ["false"]);
}

#[test]
fn heavy_armour_takes_a_torpedo_or_if_exposed_a_hit_of_500_and_its_loss_kills_the_ship() {
    let taken = |hull: &str, keys: &str| {
        let run = siege(hull, 0.0, "hurt('fort', 1000, 'generator0') fire('gunner', 'test')")
            .munition("test", keys)
            .run_to(60);
        (run.all("hit").last().unwrap()["armour"].as_f64().unwrap(), run.texts("destroyed", "by").len())
    };
    assert_eq!(taken("armour = 2499", "damage = { component = 499 }"), (499.0, 0));
    assert_eq!(taken("armour = 2500", "damage = { component = 2000 }"), (0.0, 0));
    assert_eq!(taken("armour = 2500, exposed = true", "damage = { component = 499 }"), (0.0, 0));
    assert_eq!(taken("armour = 2500, exposed = true", "damage = { component = 500 }"), (500.0, 0));
    assert_eq!(taken("armour = 2500", "torpedo = true\ndamage = { component = 5001 }"), (5001.0, 1));
}

#[test]
fn a_fighter_turns_on_one_that_does_4_2_times_its_armour_class_within_500_ticks() {
    let order_after = |script: &str| {
        let ships = [gunner(""), ship("mark", "dummy", [0.0, 0.0, 3000.0], "side = 'hostile', order = 'stop'")];
        let run = range(&ships, script).munition("test", "damage = { shield = 21.5 }").watch(&["mark"]).run_to(700);
        run.ship("mark").at(700).order.clone().unwrap()
    };
    assert_eq!(order_after("fire('gunner', 'test') wait(400) fire('gunner', 'test')"), "fight");
    assert_eq!(order_after("fire('gunner', 'test') wait(500) fire('gunner', 'test')"), "stop");
}

#[test]
fn friendly_fire_earns_a_warning_for_800_and_a_kill_sends_the_player_home() {
    let ships = [
        gunner("player = true"),
        ship("friend", "tough", [0.0, 0.0, 3000.0], ""),
        ship("home", "meridian", [0.0, 0.0, -90_000.0], ""),
    ];
    let script = "allow_landing(false, 'home') for _ = 1, 13 do fire('gunner', 'test') wait(400) end";
    let sim = range(&ships, script)
        .variant("tough", "[hull]\nshield_power = 0\narmour_class = 600")
        .munition("test", "damage = { hull = 300 }");
    let run = sim.watch(&["gunner"]).run_to(8000);
    // The third hit passes 800. So do later ones, but the next warning waits 3000 ticks. The twelfth kills.
    assert_eq!(ticks(&run, "friendly_fire"), [823, 4023]);
    assert_eq!(ticks(&run, "recalled"), [4423]);
    assert_eq!([5400, 5440].map(|tick| run.ship("gunner").at(tick).order.clone().unwrap()), ["recall", "land"]);
    assert_eq!(run.all("landed").count(), 1);
    assert_eq!(run.last["outcome"], "failure");
}

#[test]
fn a_player_who_is_sent_home_to_a_base_with_no_berth_still_loses() {
    let ships = [
        gunner("player = true"),
        ship("friend", "dummy", [0.0, 0.0, 3000.0], ""),
        ship("home", "outpost", [0.0, 0.0, -90_000.0], ""),
    ];
    let sim = range(&ships, "allow_landing(false, 'home') fire('gunner', 'test')");
    let run = sim.munition("test", "damage = { shield = 9000, hull = 9000 }").run_to(3000);
    assert_eq!(run.all("recalled").count(), 1);
    assert_eq!(run.last["outcome"], "failure");
    assert_eq!(run.output.stderr, "");
}

#[test]
fn a_player_who_kills_a_friend_and_has_no_home_loses_on_that_tick() {
    let ships = [gunner("player = true"), ship("friend", "dummy", [0.0, 0.0, 3000.0], "")];
    let sim = range(&ships, "fire('gunner', 'test')").munition("test", "damage = { shield = 9000, hull = 9000 }");
    let run = sim.run_to(100);
    assert_eq!(run.last["ticks"], 23);
    assert_eq!(run.last["outcome"], "failure");
}

/// A player who takes a blow of this much at tick 0, in a mission with these keys.
fn downed(amount: u32, keys: &str) -> Sim {
    range_with(keys, &[gunner("player = true")], &format!("hurt('gunner', {amount})"))
}

#[test]
fn a_destroyed_player_drifts_for_400_to_599_ticks_unless_the_blow_was_over_1000() {
    let run = downed(1000, "").run_to(1000);
    assert_eq!(ticks(&run, "doomed"), [0]);
    assert!((400..600).contains(&ticks(&run, "destroyed")[0]));
    assert_eq!(run.last["outcome"], "failure");
    // Past the shield, a quarter of it reaches the player's armour.
    assert_eq!(ticks(&downed(4100, "").run_to(1000), "destroyed"), [0]);
}

#[test]
fn a_player_who_ejects_leaves_at_50_and_meets_their_fate_700_ticks_later() {
    let ejected = |keys: &str| downed(1000, keys).inputs("100 eject");
    let run = ejected("").run_to(1000);
    assert_eq!(run.texts("ejected", "pod"), [(100, "gunner.pod")]);
    assert_eq!(ticks(&run, "exploded"), [300]);
    assert_eq!(run.texts("fate", "fate"), [(800, "rescued")]);
    assert_eq!(run.last["ticks"], 800);
    assert_eq!(run.last["outcome"], "failure");
    assert_eq!(ejected("rescue_odds = [0, 1, 0]").run_to(1000).texts("fate", "fate"), [(800, "captured")]);

    let with_no_odds = |setting: &str| ejected("rescue_odds = [0, 0, 0]").set(setting).run_to(1000);
    assert_eq!(with_no_odds("damage.zero_rescue_odds=true").texts("fate", "fate"), [(800, "rescued")]);
    let fatal = with_no_odds("damage.zero_rescue_odds=false");
    assert_eq!(fatal.all("fate").count(), 0);
    fatal.output.says(&["rescue_odds are all zero"]);
}

#[test]
fn about_two_wingmen_in_five_eject_after_spinning_for_200_ticks() {
    let ships = [
        gunner("player = true, group = 'wing'"),
        ship("mate", "dummy", [9000.0, 0.0, 0.0], "count = 200, group = 'wing'"),
    ];
    let ejections = ticks(&range(&ships, "hurt('mate', 500)").run_to(300), "ejected");
    assert!((62..=98).contains(&ejections.len()), "{ejections:?}");
    assert!(ejections.iter().all(|&tick| tick == 200), "{ejections:?}");
}

#[test]
fn the_state_hash_has_the_rescue_odds_that_a_script_has_set() {
    let hash = |script: &str| state_part(&range(&[gunner("")], script), 1, "state sortie.damage");
    assert_ne!(hash("set_rescue_odds(1, 2, 3)"), hash("set_rescue_odds(1, 2, 4)"));
    assert_eq!(hash("set_rescue_odds(1, 2, 3)"), hash("wait(1) set_rescue_odds(1, 2, 3)"));
}
