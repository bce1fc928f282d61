//! Triggers, objectives, and ships that come later.

use crate::range::*;

fn cast() -> [String; 3] {
    [
        gunner("throttle = 1"),
        ship("red", "dummy", [50_000.0, 0.0, 0.0], "count = 2, side = 'hostile'"),
        ship("late", "dummy", [-50_000.0, 0.0, 0.0], "reserve = true, jump_in = true"),
    ]
}

const GOAL: &str = "[[point]]\nname = 'goal'\nposition = [0, 0, 10000]\n";
const EVENTS: &str =
    "wait(100) destroy('red1') wait(100) fire('red2', 'blast') wait(100) create('late') wait(100) destroy('red2')";
const BLAST: &str =
    "[[block]]\nname = 'a'\non = [{ trigger = 'time', action = 'explode', radius = 1e6, damage = { shield = 1 } }]";

#[test]
fn each_kind_of_trigger_fires_once_on_its_tick_and_runs_its_commands() {
    let triggers = [
        ("when = 'timer', ticks = 25, name = 'first'", 25),
        ("when = 'timer', ticks = 30, after = 'first'", 55),
        ("when = 'near', who = 'gunner', to = 'goal', within = 4000", 80),
        ("when = 'destroyed', who = 'red', count = 1", 101),
        ("when = 'attacked', who = 'gunner'", 201),
        ("when = 'destroyed', who = 'red'", 401),
        ("when = 'arrived', who = 'late'", 654),
    ];
    let list: String =
        triggers.iter().map(|(keys, tick)| format!("{{ {keys}, do = [['wait', 2], ['log', '{tick}']] }},\n")).collect();
    let run = range_with(&format!("trigger = [{list}]\n{GOAL}"), &cast(), EVENTS).munition("blast", BLAST).run_to(1000);
    assert_eq!(ticks(&run, "trigger"), triggers.map(|(_, tick)| tick));
    assert_eq!(run.logged().len(), triggers.len());
    for (tick, text) in run.texts("log", "text") {
        assert_eq!(text.parse(), Ok(tick - 2));
    }
}

#[test]
fn scripts_wait_for_the_same_things() {
    let waits = [
        "wait_until_near('gunner', 'goal', 4000)",
        "wait_until_attacked('gunner')",
        "wait_until_destroyed('red')",
        "wait_until_arrived('late')",
    ];
    let threads: String = waits
        .iter()
        .map(|wait| format!("spawn(function() {wait} log(distance('gunner', 'red2') < math.huge) end)\n"))
        .collect();
    let run = range_with(GOAL, &cast(), &format!("{threads}{EVENTS}")).munition("blast", BLAST).run_to(1000);
    let seen = run.texts("log", "text");
    assert_eq!([seen[0], seen[1], seen[3]], [(80, "true"), (201, "true"), (654, "false")]);
    assert!((400..=401).contains(&seen[2].0));
}

fn judged(objectives: &str, script: &str) -> Run {
    range_with(&format!("linger = 50\nobjective = [{objectives}]"), &cast(), script)
        .munition("blast", BLAST)
        .run_to(1000)
}

/// Checks the outcome, the last tick, and each change of an objective.
#[track_caller]
fn assert_ends(run: &Run, outcome: &str, tick: u32, changes: &[&str]) {
    let change = |event: &Json| format!("{} {}", event["name"].as_str().unwrap(), event["state"].as_str().unwrap());
    assert_eq!(run.last["outcome"], outcome);
    assert_eq!(run.last["ticks"], tick);
    assert_eq!(run.all("objective").map(change).collect::<Vec<_>>(), changes);
}

const KILL: &str = "{ name = 'kill', text = '', done = { when = 'destroyed', who = 'red' } },";

#[test]
fn the_mission_is_won_with_its_last_primary_objective_and_lost_with_the_first_to_fail() {
    let keep = "{ name = 'keep', text = '', failed = { when = 'destroyed', who = 'gunner' } },";
    let bonus = "{ name = 'extra', text = '', bonus = true, failed = { when = 'attacked', who = 'gunner' } },";
    let all = [KILL, keep, bonus].concat();
    assert_ends(&judged(&all, EVENTS), "success", 451, &["extra failed", "kill done", "keep done"]);
    assert_ends(&judged(&all, "wait(10) destroy('gunner')"), "failure", 61, &["keep failed"]);
    assert_ends(&judged(keep, EVENTS), "running", 1000, &[]);

    let then = format!("{KILL}{{ name = 'then', text = '', after = 'kill' }}");
    let script = "destroy('red') wait_for('kill') wait(9) log(progress('then')) complete_objective('then')";
    assert_ends(&judged(&then, script), "success", 61, &["kill done", "then open", "then done"]);
}

#[test]
fn of_two_endings_on_one_tick_the_objectives_come_before_the_script() {
    let ending_after = |ticks: u32| judged(KILL, &format!("destroy('red') wait({ticks}) end_mission('failure')"));
    assert_ends(&ending_after(50), "failure", 50, &["kill done"]);
    assert_ends(&ending_after(51), "success", 51, &["kill done"]);
}

#[test]
fn copies_are_spaced_or_scattered_and_one_that_respawns_comes_back_whole() {
    let ships = [
        ship("row", "dummy", [0.0; 3], "count = 3, spacing = [0, 5000, 0], respawn = 20"),
        ship("cloud", "dummy", [1e6, 0.0, 0.0], "count = 30, scatter = [9e4, 0, 9e4]"),
    ];
    let run = range(&ships, "hurt('row2', 70) wait(10) destroy('row2')").watch(&["row", "cloud"]).run_to(90);
    assert_eq!(run.texts("created", "ship"), [(80, "row2")]);
    assert_eq!(run.ship("row2").at(90).position, [0.0, 5000.0, 0.0]);
    assert_eq!(run.ship("row2").at(90).armour, [59.0; 4]);
    let across: Vec<f64> = (1..=30).map(|copy| run.ship(&format!("cloud{copy}")).at(0).position[0] - 1e6).collect();
    assert!(across.iter().all(|x| x.abs() <= 9e4));
    assert!(across.iter().any(|&x| x < -4e4));
    assert!(across.iter().any(|&x| x > 4e4));
}

#[test]
fn a_reserve_that_is_made_after_its_launchs_start_goes_at_once() {
    let ships = [
        ship("home", "bastion", [0.0; 3], ""),
        ship("craft", "shrike", [0.0; 3], "reserve = true, launch = { from = 'home', gate = 0, start = 0 }"),
    ];
    assert_eq!(ticks(&range(&ships, "wait(300) create('craft')").run_to(400), "launch_started"), [301]);
}

#[test]
fn a_faulty_trigger_stops_the_mission_from_loading_with_its_line() {
    let refused = |keys: &str, pieces: &[&str]| {
        range_with(&format!("[[trigger]]\n{keys}"), &[gunner("")], "").try_to(1).exits(1).says(pieces);
    };
    refused("when = 'timer'\ndo = [['creat', 'gunner']]", &["mission.toml:7:", "did you mean \"create\""]);
    refused("when = 'timer'\ndo = [['wait', 'long']]", &["mission.toml:7:", "wait cannot take this as its ticks"]);
    refused("when = 'timer'\ndo = ['create', 'gunner']", &["mission.toml:7:", "a step is a list"]);
    refused("when = 'destroyed'\nwho = 'guner'", &["mission.toml:7:", "did you mean \"gunner\""]);
    refused("when = 'near'\nwho = 'gunner'", &["mission.toml:5:", "needs the key `to`"]);
    refused("when = 'timer'\nafter = 'nothing'", &["mission.toml:7:", "no objective or trigger is named"]);
}
