//! The siege cannon, and the lurch.

use crate::range::*;

const AHEAD: [f64; 3] = [0.0, 0.0, 100_000.0];

/// A hostile `gun` at the origin with these keys in its `[cannon]`, which is told to shoot the group `prey`.
fn siege(keys: &str, ships: &[String], script: &str) -> Sim {
    let mut all = vec![ship("gun", "gun", [0.0; 3], "side = 'hostile'")];
    all.extend_from_slice(ships);
    let kind = format!(
        "component = [{{ part = 'hull', role = 'hull', armour = 900 }}, {{ part = 'barrel', armour = 50 }}]\n\
         [cannon]\npart = 'barrel'\nmunition = 'siege_beam'\n{keys}"
    );
    let barrel = Block("barrel", [0.0; 3], [-100.0; 3], [100.0, 100.0, 1000.0]);
    let sim = range(&all, &format!("order('gun', 'siege', 'prey')\n{script}"));
    with_type(sim, "gun", &kind, &[hull(), barrel], Vec::new())
}

fn prey(name: &str, kind: &str, at: [f64; 3]) -> String {
    ship(name, kind, at, "group = 'prey'")
}

fn words<'a>(run: &'a Run, event: &'a str, field: &str) -> Vec<&'a str> {
    run.texts(event, field).into_iter().map(|(_, text)| text).collect()
}

#[test]
fn it_charges_for_950_ticks_fires_for_100_and_kills_the_nearest_that_is_neither_cloaked_nor_invulnerable() {
    let ships = [
        prey("far", "marauder", [30_000.0, 0.0, 150_000.0]),
        prey("near", "dummy", AHEAD),
        prey("cloaked", "fulmar", [9000.0, 0.0, 50_000.0]),
        ship("tough", "dummy", [0.0, 0.0, 40_000.0], "group = 'prey', invulnerable = true"),
    ];
    let script = "clear_orders('gun') set_device('cloaked', 'cloak', true) wait(300) order('gun', 'siege', 'prey')";
    let run = siege("", &ships, script).run_to(2700);
    assert_eq!(words(&run, "cannon_locked", "target"), ["near", "far"]);
    let locked = ticks(&run, "cannon_locked");
    assert_eq!(ticks(&run, "cannon_fired"), [locked[0] + 1050, locked[1] + 1050]);
    assert_eq!(words(&run, "destroyed", "ship"), ["near", "far"]);
    assert_eq!(words(&run, "destroyed", "by"), ["gun", "gun"]);
}

#[test]
fn the_lock_breaks_as_the_original_does_unless_it_is_held() {
    let player = [ship("craft", "fulmar", AHEAD, "group = 'prey', player = true")];
    // 50,000 to the side is 26.6 degrees off line, and 44,000 is 23.7.
    for (change, cause) in [
        ("set_device('craft', 'cloak', true)", Some("cloak")),
        ("move_by('craft', 0, 0, 90100)", Some("far")),
        ("move_by('craft', 0, 0, 89900)", None),
        ("move_by('craft', 50000, 0, 0)", Some("angle")),
        ("move_by('craft', 44000, 0, 0)", None),
        ("move_by('craft', 0, 0, -92100)", Some("near")),
        ("move_by('craft', 0, 0, -91900)", None),
    ] {
        let run = siege("", &player, &format!("wait(100) {change}")).run_to(600);
        assert_eq!(words(&run, "cannon_lock_broken", "cause").first().copied(), cause, "{change}");
    }
    let held = siege("", &player, "hold_lock('gun', true) wait(100) move_by('craft', 0, 0, 90100)").run_to(1200);
    assert_eq!(words(&held, "destroyed", "ship"), ["craft"]);
    let unmanned = siege("", &[prey("craft", "dummy", [0.0, 0.0, 5000.0])], "").run_to(1200);
    assert_eq!(words(&unmanned, "destroyed", "ship"), ["craft"]);
}

#[test]
fn cover_breaks_the_lock_takes_the_shot_or_is_ignored() {
    let ships = [prey("craft", "dummy", AHEAD), ship("rock", "wall", [30_000.0, 0.0, 60_000.0], "")];
    let hidden = |keys: &str| siege(keys, &ships, "wait(200) move_by('rock', -30000, 0, 0)").run_to(1300);

    let run = hidden("patience = 100");
    assert_eq!(words(&run, "cannon_lock_broken", "cause"), ["cover"]);
    assert!((300..=308).contains(&ticks(&run, "cannon_lock_broken")[0]));
    assert_eq!(ticks(&run, "cannon_locked").len(), 1);

    let run = hidden("cover = 'takes_shot'");
    assert_eq!(words(&run, "cannon_fired", "struck"), ["rock"]);
    assert_eq!(ticks(&run, "destroyed").len(), 0);
    assert_eq!(words(&hidden("cover = 'ignored'"), "destroyed", "ship"), ["craft"]);
}

#[test]
fn its_timings_and_damage_are_keys_and_it_must_turn_before_it_locks() {
    let keys = "charge = 200\nfire = 20\nrest = 300\nturn_rate = 13\ndamage = 10";
    let run = siege(keys, &[prey("craft", "dummy", [50_000.0, 0.0, 0.0])], "").watch(&["craft"]).run_to(1200);
    // It turns 65 of the 90 degrees in five seconds, and looks every 20 ticks.
    let locked = ticks(&run, "cannon_locked");
    assert!((500..=540).contains(&locked[0]), "{locked:?}");
    assert_eq!(ticks(&run, "cannon_fired"), [locked[0] + 220]);
    assert_eq!(locked[1], locked[0] + 520);
    assert_near([run.ship("craft").at(1200).shields.iter().sum()], [4.0 * 59.0 - 10.0], 0.1);
}

#[test]
fn shooting_the_cannon_off_stops_it_for_good() {
    let run = siege("", &[prey("craft", "dummy", AHEAD)], "wait(900) hurt('gun', 60, 'barrel')");
    let run = run.watch(&["gun"]).run_to(2500);
    assert_eq!(words(&run, "cannon_lock_broken", "cause"), ["silenced"]);
    assert_eq!(ticks(&run, "cannon_fired").len(), 0);
    assert_eq!(run.ship("gun").at(1000).order, None);
}

#[test]
fn one_shot_ends_its_order_and_only_the_player_who_is_locked_on_to_hears_the_alarm() {
    let players = [("safe", -50_000.0), ("craft", 90_000.0)]
        .map(|(name, z)| ship(name, "dummy", [0.0, 0.0, z], "player = true, group = 'prey'"));
    let sim = siege("", &players, "clear_orders('gun') order('gun', 'siege_shot', 'craft')");
    let run = sim.seats(2).watch(&["gun"]).run_to(1200);
    let alarms = |seat| run.for_seat(seat, "sound").filter(|sound| sound["name"] == "siege_alarm").count();
    assert_eq!(alarms(0), 0);
    assert!(alarms(1) >= 10);
    assert_eq!(run.ship("gun").at(1200).order, None);
    assert_eq!(words(&run, "seat_lost", "ship"), ["craft"]);
}

#[test]
fn the_autopilot_wins_the_demonstration_from_cover_to_cover_and_a_straight_run_does_not() {
    let run = Sim::shipped("demo-siege-cannon").flight_flags("--autopilot").run_to(20_000);
    assert_eq!(run.last["outcome"], "success");
    assert!(words(&run, "cannon_lock_broken", "cause").contains(&"cover"));

    let ships = [
        ship("gun", "siege_gun", [0.0, 0.0, 180_000.0], "side = 'hostile', heading = 180, order = 'siege'"),
        gunner("player = true"),
    ];
    let in_the_open = range(&ships, "").flight_flags("--autopilot").run_to(1300);
    assert_eq!(words(&in_the_open, "destroyed", "ship"), ["gunner"]);
}

#[test]
fn a_cannon_with_no_such_part_or_an_order_with_no_cannon_is_explained() {
    let sim = range(&[ship("gun", "odd", [0.0; 3], "")], "");
    let sim = sim.data("ships/odd.toml", "base = 'siege_gun'\n[cannon]\npart = 'canon'");
    sim.try_to(1).exits(1).says(&["no part \"canon\"", "odd.toml:3"]);
    range(&[gunner("order = 'siege'")], "").run_to(10).assert_warned("has no siege cannon");
}

#[test]
fn a_lurch_heels_for_200_ticks_rights_itself_for_300_and_goes_back_to_its_order() {
    for (order, side) in [("lurch_right", 1.0), ("lurch_left", -1.0)] {
        let ships = [ship("big", "marauder", [0.0; 3], "order = 'stop'")];
        let run = range(&ships, &format!("wait(100) order('big', '{order}')")).watch(&["big"]).run_to(700);
        assert_eq!(ticks(&run, "lurched"), [600]);
        // Fifty steps that ease toward 0.01 and 0.006 radians come to 0.41 of roll and 0.25 of yaw.
        let heeled = run.ship("big").at(300);
        assert_near([heeled.down[0], heeled.forward[0]], [-0.39 * side, 0.24 * side], 0.03);
        assert!(run.ship("big").at(700).down[0].abs() < 0.15);
        assert_eq!(run.ship("big").at(700).motion.as_deref(), Some("normal"));
    }
}
