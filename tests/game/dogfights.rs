//! Pilots fight, the autopilot wins, and a battle is the same on any number of threads.

use crate::range::*;

fn seeded(sim: Sim, seed: u32) -> Sim {
    sim.flight_flags(&format!("--seed {seed}"))
}

#[test]
fn over_20_seeds_the_autopilot_mostly_wins_the_skirmish_and_lands() {
    let runs: Vec<Run> = (1..=20)
        .map(|seed| seeded(Sim::shipped("skirmish"), seed).flight_flags("--autopilot").run_to(60_000))
        .collect();
    let won: Vec<&Run> = runs.iter().filter(|run| run.last["outcome"] == "success").collect();
    assert!(won.len() > 10, "{} won", won.len());
    assert!(
        runs.iter().all(|run| run.last["outcome"] != "running" && run.output.stderr.is_empty()),
        "{} won",
        won.len()
    );
    for run in won {
        assert_eq!(run.ship("alpha1").ticks_of("landed").len(), 1);
        assert!(run.all("destroyed").any(|kill| kill["by"] == "alpha1"));
    }
}

#[test]
fn over_20_seeds_an_idle_player_is_shot_down() {
    for seed in 1..=20 {
        let run = seeded(Sim::shipped("skirmish"), seed).run_to(60_000);
        assert_eq!(run.ship("alpha1").ticks_of("destroyed").len(), 1, "seed {seed}");
        // The killer may be gone by the time that the ship explodes.
        let shots = run.ship("alpha1").all("hit").filter(|hit| hit["cause"] != "collision");
        let killer = shots.filter_map(|hit| hit["by"].as_str()).last();
        assert_eq!(run.last["outcome"], "failure", "seed {seed}");
        assert!(
            killer.is_some_and(|name| ["red", "black", "knife", "pack"].iter().any(|wave| name.starts_with(wave))),
            "seed {seed}: {killer:?}"
        );
    }
}

#[test]
fn the_autopilot_has_only_the_players_actions_to_work_with() {
    let fired = |sim: Sim| sim.flight_flags("--autopilot").run_to(5000).ship("alpha1").ticks_of("fired").len();
    assert_ne!(fired(Sim::shipped("skirmish")), 0);
    assert_eq!(
        fired(Sim::shipped("skirmish").set("targeting.enabled=false")),
        0,
        "with no key to pick a target, it has none"
    );
}

#[test]
fn a_mirrored_six_on_six_ends_within_five_minutes_and_neither_side_wins_over_three_in_four() {
    let mission = "linger = 0\nship = [\n\
        { name = 'blue', type = 'petrel', count = 6, position = [-7500, 0, -40000], order = 'fight' },\n\
        { name = 'red', type = 'petrel', count = 6, position = [7500, 0, 40000], spacing = [-3000, 0, 0], heading = 180, order = 'fight', side = 'hostile' },\n]\n\
        objective = [{ name = 'win', text = '', done = { when = 'destroyed', who = 'red' }, failed = { when = 'destroyed', who = 'blue' } }]";
    let outcome = |seed: u32| {
        finish(seeded(Sim::mission(mission), seed).flight("sim", "--ticks 30000")).exits(0).json()["outcome"].clone()
    };
    let outcomes: Vec<Json> = (1..=40).map(outcome).collect();
    let count = |word: &str| outcomes.iter().filter(|outcome| *outcome == word).count();
    assert_eq!(count("running"), 0, "{outcomes:?}");
    assert!((10..=30).contains(&count("success")), "{outcomes:?}");
}

#[test]
fn a_better_pilot_beats_a_worse_one_more_often_than_not() {
    let mut ships = Vec::new();
    for lane in 0..40 {
        let x = f64::from(lane) * 1e7;
        ships.push(ship(
            &format!("ace{lane}"),
            "shrike",
            [x, 0.0, 0.0],
            &format!("order = 'fight', skill = 2, target = 'novice{lane}'"),
        ));
        ships.push(ship(
            &format!("novice{lane}"),
            "shrike",
            [x, 0.0, 60_000.0],
            &format!("order = 'fight', skill = 0, target = 'ace{lane}', side = 'hostile', heading = 180"),
        ));
    }
    let run = range(&ships, "").run_to(20_000);
    let lost = |who: &str| run.texts("destroyed", "ship").iter().filter(|(_, name)| name.starts_with(who)).count();
    assert!(lost("novice") > 2 * lost("ace"), "{} to {}", lost("novice"), lost("ace"));
    assert!(lost("novice") > 20, "{} to {}", lost("novice"), lost("ace"));
}

#[test]
fn each_level_of_veteran_fires_its_own_bursts() {
    for (skill, burst, pause) in [(0, 10, 40), (1, 30, 50), (2, 100, 100)] {
        let ships = [
            ship(
                "gunner",
                "post",
                [0.0; 3],
                &format!("order = 'fight', target = 'mark', pilot = 'veteran', skill = {skill}"),
            ),
            enemy("mark", 15_000.0),
        ];
        let sim = range(&ships, "").variant(
            "post",
            "[flight]\nmax_speed = 0\nmax_rates = [0, 0, 0]\n[weapons]\nrounds = 999\nguns = [{ munition = 'test' }]",
        );
        // The pilot decides on steps, so each time is rounded up to one.
        let cycle = u64::div_ceil(burst + pause, 4) * 4;
        let expected: Vec<u64> = (0..=400).step_by(4).filter(|tick| tick % cycle < burst).collect();
        assert_eq!(ticks(&sim.munition("test", "fire_rate = 25").run_to(400), "fired"), expected);
    }
}

#[test]
fn a_friend_holds_fire_with_the_player_in_the_way() {
    let fired = |x: f64| {
        let ships = [
            ship("gunner", "post", [0.0; 3], "order = 'fight'"),
            enemy("mark", 12_000.0),
            ship("me", "dummy", [x, 0.0, 7000.0], "player = true"),
        ];
        let sim = range(&ships, "").variant(
            "post",
            "[flight]\nmax_speed = 0\nmax_rates = [0, 0, 0]\n[weapons]\nguns = [{ munition = 'laser' }]",
        );
        ticks(&sim.run_to(200), "fired").len()
    };
    assert_eq!(fired(1000.0), 0);
    assert!(fired(5000.0) > 0);
}

#[test]
fn fighters_strip_a_capital_ship_in_runs_and_bombers_sink_it() {
    let raid = |kind: &str| {
        let ships = [
            ship("raider", kind, [0.0, -9000.0, 0.0], "count = 3, order = 'fight', skill = 2, invulnerable = true"),
            ship("fort", "bastion", [0.0, 0.0, 120_000.0], "side = 'hostile'"),
        ];
        // The original's runs turn away early, and so need guns that reach further than the free ones.
        let laser = "speed = 1700\nlife = 350\nfire_rate = 8\nenergy = 1.2\ndamage = { shield = 6, hull = 4.5 }";
        range(&ships, "").munition("laser", laser).watch(&["raider1"]).run_to(20_000)
    };
    let run = raid("petrel");
    let away: Vec<bool> = (3000..20_000)
        .map(|tick| distance(run.ship("raider1").at(tick).position, [0.0, 0.0, 120_000.0]) > 42_000.0)
        .collect();
    assert!(away.windows(2).filter(|pair| pair[0] != pair[1]).count() >= 6, "it goes in and out again and again");
    assert!(ticks(&run, "component_lost").len() >= 4);
    assert!(run.ship("fort").ticks_of("destroyed").is_empty());
    assert!(
        run.all("collided").filter(|hit| hit["with"] == "fort").all(|hit| hit["speed"].as_f64() < Some(100.0)),
        "at worst it grazes the hull"
    );
    assert_eq!(raid("heron").ship("fort").ticks_of("destroyed").len(), 1);
}

#[test]
fn a_pilot_outside_the_action_sphere_turns_back() {
    let reach = |keys: &str| {
        let ships = [
            ship("hunter", "shrike", [0.0; 3], "order = 'fight', side = 'hostile'"),
            ship("prey", "dummy", [0.0, 0.0, 60_000.0], "throttle = 1, invulnerable = true"),
        ];
        let run = range_with(&format!("{keys}\n[[point]]\nname = 'middle'\nposition = [0, 0, 0]"), &ships, "")
            .watch(&["hunter"])
            .run_to(9000);
        length(run.ship("hunter").at(9000).position)
    };
    assert!(reach("action_centre = 'middle'") < 300_000.0);
    assert!(reach("") > 500_000.0);
}

#[test]
fn the_state_hash_covers_the_action_sphere() {
    let hash = |radius: u32| {
        let ships = [gunner("order = 'fight', target = 'mark'"), enemy("mark", 15_000.0)];
        let keys = format!("action_centre = 'mark'\naction_radius = {radius}");
        range_with(&keys, &ships, "").run_to(10).hash().to_owned()
    };
    assert_ne!(hash(500_000), hash(600_000));
}

fn chased(at: [f64; 3], script: &str) -> Run {
    let ships = [
        ship("chaser", "armed", [0.0; 3], "order = 'fight', target = 'mark', pilot = 'chaser'"),
        ship("mark", "dummy", at, "side = 'hostile', invulnerable = true"),
    ];
    range(&ships, script)
        .variant("armed", "[weapons]\nracks = ['fish']")
        .munition("fish", "per_rack = 9\nvelocity = 'stable'")
        .watch(&["chaser"])
        .run_to(3000)
}

#[test]
fn the_chaser_aims_thrusts_within_its_arc_falls_off_and_fires_when_it_faces_the_target() {
    let run = chased([0.0, -9000.0, -60_000.0], "");
    let state = |tick: u32| run.ship("chaser").at(tick);
    let toward = |tick: u32| run.ship("chaser").at(tick).sees([0.0, -9000.0, -60_000.0]);
    for tick in (0..3000).step_by(4) {
        let is_in_arc = toward(tick)[2] / length(toward(tick)) >= 0.5;
        let gap = length(toward(tick)) - 700.0;
        assert!(gap <= 12_000.0 || state(tick).throttle == f64::from(u8::from(is_in_arc)), "tick {tick}");
    }
    let slowing = (0..3000).step_by(4).find(|&tick| length(toward(tick)) - 700.0 <= 12_000.0).unwrap();
    assert_near(
        [4, 8].map(|later| state(slowing + later).throttle / state(slowing + later - 4).throttle),
        [0.9; 2],
        1e-3,
    );
    let fired = run.ship("chaser").ticks_of("fired");
    assert!((19_500.0..=20_700.0).contains(&length(toward(fired[0]))));
    assert_eq!(fired[1], fired[0] + 500);
}

#[test]
fn the_chaser_goes_back_to_where_it_started_when_its_target_is_too_far() {
    let run = chased([0.0, 0.0, 100_000.0], "wait(600) move_by('mark', 0, 0, 1e6)");
    assert!(length(run.ship("chaser").at(600).position) > 40_000.0);
    assert!(length(run.ship("chaser").at(3000).position) < 12_000.0);
}

#[test]
fn a_battle_has_the_same_hash_on_one_thread_and_on_many() {
    let hash = |threads: &str| {
        finish(Sim::shipped("battle").env("RAYON_NUM_THREADS", threads).flight("sim", "--ticks 700")).exits(0).json()["state_hash"].clone()
    };
    assert_eq!(hash("1"), hash("5"));
}

#[test]
fn the_battle_benchmark_keeps_its_numbers_up_and_reports_them() {
    let figures = Sim::shipped("").run("bench battle --scale 0.05 --json").exits(0).json();
    let figure = |name: &str| figures["battle"][name].as_f64().unwrap();
    assert!(figure("mean_ships") > 95.0, "{figures}");
    assert!(figure("mean_shots") > 700.0, "{figures}");
    assert!(figure("kills_a_second") > 0.0, "{figures}");
    assert!(figure("hits_a_second") > figure("fired_a_second") / 20.0);
}
