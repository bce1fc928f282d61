//! The autopilot flies as well as it is told to, and always gets on with the mission.

use crate::range::*;

/// How many of a stream of raiders a lone player destroys, before being shot down or in two minutes.
fn kills(skill: &str, seed: u32) -> usize {
    let ships = [
        ship("me", "petrel", [0.0; 3], "player = true"),
        ship("red", "shrike", [0.0, 0.0, 50_000.0], "count = 3, side = 'hostile', order = 'fight', respawn = 100"),
    ];
    let run = range(&ships, "").flight_flags(&format!("--autopilot {skill} --seed {seed}")).run_to(12_000);
    run.all("destroyed").filter(|kill| kill["by"] == "me").count()
}

#[test]
fn the_ace_does_better_than_the_regular_and_the_regular_than_the_novice() {
    let total = |skill: &str| {
        (1..=quick_or_full(4, 20)).map(|seed| kills(&format!("--autopilot-skill {skill}"), seed)).sum::<usize>()
    };
    let [novice, regular, ace] = ["novice", "regular", "ace"].map(total);
    assert!(0 < novice && 10 * regular > 11 * novice && 10 * ace > 11 * regular, "{novice}, {regular} and {ace}");
}

#[test]
fn the_skill_is_regular_unless_given_and_a_recording_keeps_it() {
    let flown = |flags: &str| Sim::shipped("skirmish").flight_flags(&format!("--autopilot {flags}"));
    let hash = |flags: &str| flown(flags).run_to(3000).hash().to_owned();
    assert_eq!(hash(""), hash("--autopilot-skill regular"));
    assert_ne!(hash(""), hash("--autopilot-skill novice"));

    let sim = flown("--autopilot-skill novice --record novice.replay");
    sim.run_to(3000);
    sim.run("replay novice.replay --verify").exits(0);
    flown("--autopilot-skill perfect").try_to(1).exits(2).says(&["novice", "regular", "ace"]);
}

/// The longest stretch of ticks in which the player neither fired nor got anywhere, with an enemy as their target.
fn longest_circling(run: &Run, player: &str) -> u32 {
    /// A ship that is still within this distance of where it was has got nowhere.
    const NOWHERE: f64 = 100_000.0;
    let ship = run.ship(player);
    let shots = ship.ticks_of("fired");
    let last = ["destroyed", "landed", "ejected"].into_iter().flat_map(|end| ship.ticks_of(end)).min();
    let mut since = 0;
    let mut longest = 0;
    for tick in (100..last.unwrap_or(run.last["ticks"].as_u64().unwrap() as u32)).step_by(100) {
        let state = ship.at(tick);
        let has_fired = shots.iter().any(|shot| (tick - 100..tick).contains(shot));
        let is_fighting = state.target.is_some() && state.throttle > 0.3 && state.order.as_deref() == Some("player");
        if has_fired || !is_fighting || distance(state.position, ship.at(since).position) > NOWHERE {
            since = tick;
        }
        longest = longest.max(tick - since);
    }
    longest
}

#[test]
fn it_never_circles_a_target_for_a_minute_without_a_shot() {
    let missions = ["skirmish", "training", "convoy", "relay", "torpedo-run", "evacuation", "rookery", "surface"];
    for &mission in quick_or_full(&["rookery"][..], &missions) {
        for seed in quick_or_full(4..=4, 1..=6) {
            let sim =
                Sim::shipped(mission).set("damage.difficulty=easy").flight_flags(&format!("--autopilot --seed {seed}"));
            let player = sim.run_to(0).texts("seated", "ship")[0].1.to_owned();
            let longest = longest_circling(&sim.watch(&[&player]).run_to(72_000), &player);
            assert!(longest < 6000, "{mission}, seed {seed}: {longest} ticks");
        }
    }
}

#[test]
fn only_the_ace_gives_worn_shields_more_power() {
    let shields_after_four_seconds = |skill: &str| {
        let script = "wait(10) set_shields('me', 0) wait(400) log(shields_of('me'))";
        let sim = range(&[ship("me", "petrel", [0.0; 3], "player = true")], script);
        let run = sim.flight_flags(&format!("--autopilot --autopilot-skill {skill}")).run_to(420);
        run.logged()[0].parse::<f64>().unwrap()
    };
    // Two thirds of the power recharge them a third as fast again.
    let gain = shields_after_four_seconds("ace") / shields_after_four_seconds("regular");
    assert!((1.2..1.4).contains(&gain), "{gain}");
}
