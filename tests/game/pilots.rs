//! Each of Sortie's pilots flies in a way of its own, and the veteran in the original's.

use crate::range::*;

/// A hostile `foe` of some type fights a `mark`, which cannot be hurt and starts 60,000 ahead of it.
fn against(kind: &str, foe_keys: &str, mark_keys: &str, others: &[String], script: &str) -> Sim {
    let ships = [
        ship("foe", kind, [0.0; 3], &format!("order = 'fight', side = 'hostile', {foe_keys}")),
        ship("mark", "dummy", [0.0, 0.0, 60_000.0], &format!("invulnerable = true, {mark_keys}")),
    ];
    range(&[&ships, others].concat(), script).watch(&["foe", "mark"])
}

/// As `against`, with a mark that flies straight on at half throttle, which is 150.
fn chase(kind: &str, ticks: u32) -> Run {
    against(kind, "skill = 1", "throttle = 0.5", &[], "").run_to(ticks)
}

/// A measure of the foe and the mark, on each step between two ticks.
fn each<T>(run: &Run, ticks: std::ops::Range<u32>, measure: impl Fn(&State, &State) -> T) -> Vec<T> {
    ticks.step_by(4).map(|tick| measure(run.ship("foe").at(tick), run.ship("mark").at(tick))).collect()
}

fn gap(one: &State, other: &State) -> f64 {
    distance(one.position, other.position)
}

/// The cosine of the angle between one ship's nose and another ship.
fn facing(one: &State, other: &State) -> f64 {
    one.sees(other.position)[2] / gap(one, other)
}

fn share(all: &[bool]) -> f64 {
    all.iter().filter(|&&is_so| is_so).count() as f64 / all.len() as f64
}

#[test]
fn a_shrike_burns_to_close_sits_on_the_tail_and_holds_its_fire_until_it_is_near() {
    let run = chase("shrike", 4000);
    assert!(run.ship("foe").at(500).fuel < run.ship("foe").at(0).fuel);
    let on_tail = each(&run, 2000..4000, |foe, mark| gap(foe, mark) < 10_000.0 && facing(mark, foe) < -0.8);
    assert!(share(&on_tail) > 0.9, "{}", share(&on_tail));
    let first_shot = run.ship("foe").all("fired").find(|shot| shot["munition"] == "laser").unwrap();
    let tick = first_shot["tick"].as_u64().unwrap() as u32;
    assert!(gap(run.ship("foe").at(tick), run.ship("mark").at(tick)) < 16_000.0);
}

#[test]
fn a_wasp_dives_through_and_is_far_off_before_it_turns_back() {
    let run = chase("wasp", 6000);
    let mut sides = each(&run, 0..6000, gap);
    sides.retain(|gap| !(8000.0..22_000.0).contains(gap));
    let crossings = sides.windows(2).filter(|pair| (pair[0] < 8000.0) != (pair[1] < 8000.0)).count();
    assert!(crossings >= 6, "{crossings}");
    assert!(share(&each(&run, 0..6000, |foe, _| length(foe.velocity) > 340.0)) > 0.9);
}

/// How far from its target a ship turns in the 300 ticks after some shots hit it, as the least of `facing`.
fn facing_under_fire(kind: &str) -> f64 {
    let script = "wait(100) for _ = 1, 5 do fire('mark', 'test', 'foe') wait(8) end";
    let sim = against(kind, "skill = 1", "heading = 180", &[], script);
    let run = sim.munition("test", "speed = 4000\ndamage = { shield = 1, hull = 1 }").run_to(500);
    let hit = run.ship("foe").ticks_of("hit")[0];
    each(&run, hit..hit + 300, facing).into_iter().fold(1.0, f64::min)
}

#[test]
fn a_brute_comes_straight_on_through_fire_that_makes_a_shrike_break() {
    assert!(facing_under_fire("brute") > 0.95);
    assert!(facing_under_fire("shrike") < 0.5);
}

#[test]
fn a_vulture_passes_a_fighter_by_for_a_capital_ship_and_keeps_its_tail_gun_on_a_pursuer() {
    let carrier = ship("carrier", "freighter", [0.0, 0.0, 120_000.0], "");
    let run = against("vulture", "skill = 1", "throttle = 0", &[carrier], "").run_to(3000);
    assert_eq!(run.ship("foe").at(100).target.as_deref(), Some("carrier"));
    assert!(run.ship("foe").at(3000).racks.iter().sum::<u32>() < run.ship("foe").at(0).racks.iter().sum());

    let run = against(
        "vulture",
        "skill = 1",
        "order = 'fight', skill = 2",
        &[],
        "wait(50) move_by('mark', 0, -1500, -70000)",
    )
    .run_to(1500);
    assert!(share(&each(&run, 100..1500, |foe, mark| facing(foe, mark) < -0.5)) > 0.7);
    assert!(run.ship("foe").all("fired").any(|shot| shot["munition"] == "tail_gun"));
}

#[test]
fn a_harrier_sends_missiles_from_far_off_and_runs_from_a_ship_that_comes_near() {
    let run = against("harrier", "skill = 1", "throttle = 0", &[], "").run_to(3000);
    assert!(each(&run, 0..3000, gap).iter().all(|&gap| gap > 35_000.0));
    assert!(run.ship("foe").all("fired").filter(|shot| shot["munition"] == "harpoon").count() >= 2);

    let run = against("harrier", "skill = 1", "throttle = 0", &[], "move_by('mark', 0, 0, -40000)").run_to(400);
    assert!(facing(run.ship("foe").at(350), run.ship("mark").at(350)) < -0.7);
}

#[test]
fn a_shepherd_stays_by_a_friend_and_only_fights_when_it_is_alone() {
    let friend = ship("friend", "brute", [9000.0, 0.0, 0.0], "order = 'fight', side = 'hostile', racks = []");
    let run = against("shepherd", "skill = 1", "throttle = 0.4", &[friend], "").watch(&["friend"]).run_to(5000);
    let near: Vec<bool> =
        (0..5000).map(|tick| gap(run.ship("foe").at(tick), run.ship("friend").at(tick)) < 14_000.0).collect();
    assert!(share(&near) > 0.8, "{}", share(&near));
    assert!(share(&each(&run, 0..5000, |foe, mark| gap(foe, mark) > 9000.0)) > 0.8);
    assert!(against("shepherd", "skill = 1", "throttle = 0", &[], "").run_to(2000).ship("mark").all("hit").count() > 0);
}

#[test]
fn a_wraith_comes_cloaked_fires_from_behind_and_hides_again() {
    let run = against("wraith", "skill = 1", "throttle = 0.5, heading = 180", &[], "").run_to(4000);
    let shot = run.ship("foe").ticks_of("fired")[0];
    assert_eq!(run.ship("foe").at(300).cloak, 1.0);
    assert!(facing(run.ship("mark").at(shot), run.ship("foe").at(shot)) < -0.5);
    assert!(each(&run, shot..shot + 1600, |foe, _| foe.cloak).contains(&1.0));
}

#[test]
fn a_jackal_circles_its_target_with_its_turrets_firing() {
    let run = against("jackal", "skill = 1", "throttle = 0", &[], "").run_to(5000);
    let abeam = each(&run, 2500..5000, |foe, mark| facing(foe, mark).abs() < 0.5 && gap(foe, mark) < 15_000.0);
    assert!(share(&abeam) > 0.9, "{}", share(&abeam));
    assert!(run.ship("mark").ticks_of("hit").iter().any(|&tick| tick > 4000));
}

/// The targets of some hostile ships on tick 300, when each starts nearest to another of eight marks.
fn targets_of(kind: &str, count: usize) -> Vec<String> {
    let ships = [
        ship(
            "foe",
            kind,
            [0.0; 3],
            &format!("count = {count}, spacing = [4000, 0, 0], order = 'fight', side = 'hostile'"),
        ),
        ship("mark", "dummy", [0.0, 0.0, 60_000.0], "count = 8, spacing = [4000, 0, 0], invulnerable = true"),
    ];
    let names: Vec<String> = (1..=count).map(|number| format!("foe{number}")).collect();
    let run = range(&ships, "").watch(&names.iter().map(String::as_str).collect::<Vec<_>>()).run_to(300);
    names.iter().map(|name| run.ship(name).at(300).target.clone().unwrap()).collect()
}

#[test]
fn gnats_all_go_for_one_ship_and_shrikes_go_in_pairs() {
    let swarm = targets_of("gnat", 8);
    assert!(swarm.iter().all(|target| *target == swarm[0]), "{swarm:?}");
    let pairs = targets_of("shrike", 8);
    assert!(pairs.chunks(2).all(|pair| pair[0] == pair[1]) && pairs[0] != pairs[7], "{pairs:?}");
}

#[test]
fn a_pair_leaves_its_orders_for_the_player_who_hits_one_of_them_but_the_originals_pilots_do_not() {
    let targets = |setting: &str| {
        let ships = [
            ship("me", "dummy", [0.0; 3], "player = true"),
            ship("foe", "shrike", [0.0, 0.0, 5000.0], "count = 2, order = 'fight', target = 'tug', side = 'hostile'"),
            ship("tug", "dummy", [0.0, 0.0, 200_000.0], ""),
        ];
        let sim =
            range(&ships, "fire('me', 'test')").munition("test", "speed = 4000\ndamage = { shield = 1, hull = 1 }");
        let run = sim.set(setting).watch(&["foe1", "foe2"]).run_to(100);
        ["foe1", "foe2"].map(|foe| run.ship(foe).at(100).target.clone().unwrap())
    };
    assert_eq!(targets("order_fight.pilot=duellist"), ["me", "me"]);
    assert_eq!(targets("order_fight.pilot=veteran"), ["tug", "tug"]);
}

#[test]
fn a_hurt_pilot_runs_on_afterburner_and_comes_back() {
    // The shot takes all 59 of the shield, and 41 of the 59 armour.
    let sim = against("runner", "skill = 2", "heading = 180", &[], "wait(50) fire('mark', 'test', 'foe')");
    let sim = sim.variant("runner", "[flight]\nafterburner_seconds = 60");
    let run = sim.munition("test", "speed = 20000\ndamage = { shield = 100, hull = 100 }").run_to(1500);
    let facing_at = |tick: u32| facing(run.ship("foe").at(tick), run.ship("mark").at(tick));
    assert!(facing_at(400) < -0.5 && facing_at(1100) > 0.5, "{} and {}", facing_at(400), facing_at(1100));
    assert!(run.ship("foe").at(420).fuel < run.ship("foe").at(200).fuel);
}

#[test]
fn a_pilot_answers_a_missile_with_decoys() {
    let run =
        against("shrike", "skill = 2, racks = []", "heading = 180", &[], "fire('mark', 'seeker', 'foe')").run_to(400);
    assert!(run.ship("foe").all("fired").any(|shot| shot["munition"] == "countermeasure"));
}

#[test]
fn a_pilot_who_dodges_is_seldom_hit_by_a_beam_that_hunts_fighters() {
    let hit_share = |pilot: &str| {
        let keys = format!("order = 'fight', side = 'hostile', pilot = '{pilot}', skill = 2, invulnerable = true");
        let ships = [
            ship("foe", "shrike", [0.0, 0.0, -60_000.0], &keys),
            ship("hull", "sovereign", [0.0; 3], "invulnerable = true"),
        ];
        let run = range(&ships, "").run_to(15_000);
        let burnt: Vec<u64> = run
            .ship("foe")
            .all("hit")
            .filter(|hit| hit["cause"] == "beam")
            .map(|hit| hit["tick"].as_u64().unwrap())
            .collect();
        let lit = ticks(&run, "beam_lit");
        assert!(lit.len() >= 5, "{lit:?}");
        share(&lit.iter().map(|&lit| burnt.iter().any(|tick| (lit..lit + 80).contains(tick))).collect::<Vec<_>>())
    };
    let [dodging, stolid] = ["duellist", "brawler"].map(hit_share);
    assert!(dodging < 0.25 && dodging < stolid / 2.0, "{dodging} and {stolid}");
}

#[test]
fn an_ace_beats_the_best_plain_pilot_in_the_same_ship_two_times_in_three() {
    let mut ships = Vec::new();
    for lane in 0..40 {
        let x = f64::from(lane) * 1e6;
        let ace = format!("order = 'fight', ace = true, target = 'plain{lane}'");
        let plain =
            format!("order = 'fight', skill = 2, target = 'ace{lane}', side = 'hostile', heading = {}", lane * 9);
        ships.push(ship(&format!("ace{lane}"), "shrike", [x, 0.0, 0.0], &ace));
        ships.push(ship(&format!("plain{lane}"), "shrike", [x, 0.0, 60_000.0], &plain));
    }
    let run = range(&ships, "").run_to(9000);
    let lost = |who: &str| run.texts("destroyed", "ship").iter().filter(|(_, name)| name.starts_with(who)).count();
    assert!(lost("plain") >= 20 && lost("plain") >= 2 * lost("ace"), "{} to {}", lost("plain"), lost("ace"));
}

#[test]
fn wingmen_leave_a_ship_to_the_player_if_the_mission_says_so() {
    let targets = |keys: &str| {
        let ships = [
            ship("me", "dummy", [0.0; 3], "player = true"),
            ship("escort", "petrel", [3000.0, 0.0, 0.0], "order = 'escort', target = 'me'"),
            ship("free", "tern", [-3000.0, 0.0, 0.0], "order = 'fight'"),
            ship("ace", "dummy", [0.0, 0.0, 25_000.0], &format!("side = 'hostile', ace = true, {keys}")),
            enemy("other", 55_000.0),
        ];
        let run = range(&ships, "").watch(&["escort", "free"]).run_to(100);
        ["escort", "free"].map(|name| run.ship(name).at(100).target.clone().unwrap_or_default())
    };
    assert_eq!(targets("leave_to_players = false"), ["ace", "ace"]);
    assert_eq!(targets("leave_to_players = true"), ["other", "other"]);
}

#[test]
fn the_originals_dodges_hold_the_stick_for_200_ticks_or_more_at_full_throttle() {
    let longest_roll = |setting: &str| {
        let sim =
            against("shrike", "pilot = 'veteran', invulnerable = true", "order = 'fight', pilot = 'chaser'", &[], "");
        let run = sim.set(setting).run_to(20_000);
        let sticks = each(&run, 0..20_000, |foe, _| (foe.steering, foe.throttle));
        // The third dodge: full roll and half to full pitch, each times the pilot's limit of 0.8.
        let is_barrel_roll = |([pitch, yaw, roll], throttle): ([f64; 3], f64)| {
            (0.4..0.799).contains(&pitch.abs()) && yaw == 0.0 && (roll.abs() - 0.8).abs() < 1e-6 && throttle == 1.0
        };
        let held = sticks.chunk_by(|one, next| one == next).filter(|held| is_barrel_roll(held[0]));
        held.map(|held| 4 * held.len()).max().unwrap_or(0)
    };
    assert!((200..=404).contains(&longest_roll("order_fight.manoeuvres=original")));
    assert!(longest_roll("order_fight.manoeuvres=brisk") < 50);
}

#[test]
fn the_originals_run_at_a_capital_ship_starts_50_000_out_and_leaves_on_the_afterburner() {
    let fly = |setting: &str| {
        let ships = [
            ship(
                "foe",
                "shrike",
                [0.0; 3],
                "order = 'fight', side = 'hostile', pilot = 'veteran', invulnerable = true",
            ),
            ship("mark", "marauder", [0.0, 30_000.0, 0.0], "invulnerable = true"),
        ];
        range(&ships, "").watch(&["foe", "mark"]).set(setting).run_to(12_000)
    };
    let [original, brisk] = ["order_fight.manoeuvres=original", "order_fight.manoeuvres=brisk"].map(fly);
    let gaps = each(&original, 0..12_000, gap);
    let first_pass = gaps.iter().position(|&gap| gap < 25_000.0).unwrap();
    assert!(gaps[..first_pass].iter().any(|&gap| gap > 45_000.0), "it lines up first, though it began near");
    assert!(gaps[first_pass..].iter().any(|&gap| gap > 45_000.0), "and goes out again");
    assert!(original.ship("foe").ticks_of("collided").is_empty());
    let burnt = |run: &Run| run.ship("foe").at(0).fuel - run.ship("foe").at(11_999).fuel;
    assert!(burnt(&original) > 0);

    assert!(each(&brisk, 0..600, gap).iter().any(|&gap| gap < 25_000.0), "a brisk one goes straight in");
    assert_eq!(burnt(&brisk), 0);
}

#[test]
fn the_originals_pursuer_breaks_100_steps_before_it_would_meet_its_target() {
    // A still target is met in as many steps as the gap is speeds.
    let steps_left_at_break = |setting: &str| {
        let run = against("shrike", "pilot = 'veteran', skill = 2", "", &[], "").set(setting).run_to(3000);
        let is_breaking = |tick: &u32| {
            let foe = run.ship("foe").at(*tick);
            foe.steering[0].abs() == 1.0 && foe.throttle == 0.5
        };
        let step_before = (0..3000).step_by(4).find(is_breaking).unwrap() - 4;
        gap(run.ship("foe").at(step_before), run.ship("mark").at(step_before)) / run.ship("foe").speed_at(step_before)
    };
    let original = steps_left_at_break("order_fight.manoeuvres=original");
    assert!((98.0..=102.0).contains(&original), "{original}");
    assert!(steps_left_at_break("order_fight.manoeuvres=brisk") < 30.0);
}
