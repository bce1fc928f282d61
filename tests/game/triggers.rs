//! Triggers and objectives on events, with `all`, `any` and `not`, and triggers that repeat.

use crate::range::*;

fn with_plot(plot: &str, script: &str) -> Sim {
    let ships = [
        gunner("player = true"),
        ship("red", "dummy", [50_000.0, 0.0, 0.0], "count = 4, side = 'neutral'"),
        ship("blue", "dummy", [-50_000.0, 0.0, 0.0], "count = 2, reserve = true"),
    ];
    range_with(plot, &ships, script)
}

/// An event is heard at the end of its tick, so a trigger on it fires on the next.
fn firings(keys: &str, script: &str) -> Vec<u64> {
    ticks(&with_plot(&format!("trigger = [{{ {keys} }}]"), script).run_to(600), "trigger")
}

const STORY: &str = "wait(100) destroy('red1') wait(100) create('blue1') wait(100) destroy('blue1') \
                     wait(100) destroy({ 'red2', 'red3' })";

#[test]
fn a_trigger_waits_for_any_event_with_the_right_fields() {
    let cases: [(&str, &[u64]); 7] = [
        ("when = 'created'", &[201]),
        ("when = 'created', who = 'blue2'", &[]),
        ("when = 'exploded', who = 'blue'", &[301]),
        ("when = 'exploded', where = { ship = ['blue2', 'red3'] }", &[401]),
        ("when = 'destroyed', who = 'red', where = {}, count = 2", &[401]),
        ("when = 'destroyed', where = { by = 'players' }", &[]),
        ("when = 'seated', where = { ship = 'players', seat = { max = 0 } }", &[1]),
    ];
    for (keys, expected) in cases {
        assert_eq!(firings(keys, STORY), expected, "{keys}");
    }
}

#[test]
fn only_events_since_it_opened_count() {
    let plot = "trigger = [{ name = 'a', when = 'timer', ticks = 150 }, { after = 'a', when = 'exploded' },
        { when = 'trigger', where = { name = 'A' } }]";
    assert_eq!(ticks(&with_plot(plot, STORY).run_to(600), "trigger"), [150, 151, 301]);
}

/// A condition made by chance, and the first tick from which it holds, as plain logic gives it.
fn random_condition(chance: &mut impl FnMut() -> f64, depth: u32) -> (String, Vec<bool>) {
    const LEAVES: [(&str, usize); 4] = [
        ("when = 'timer', ticks = 250", 250),
        ("when = 'destroyed', who = 'red1'", 101),
        ("when = 'created'", 201),
        ("when = 'exploded', who = 'red', count = 3", 401),
    ];
    let mut pick = |count: usize| ((chance() + 1.0) * 1000.0) as usize % count;
    let kind = if depth == 0 { 0 } else { pick(4) };
    if kind == 0 {
        let (keys, from) = LEAVES[pick(LEAVES.len())];
        return (keys.into(), (0..500).map(|tick| tick >= from).collect());
    }
    let (one, first) = random_condition(chance, depth - 1);
    let (other, second) = random_condition(chance, depth - 1);
    let pairs = first.iter().zip(&second);
    match kind {
        1 => (format!("not = {{ {one} }}"), first.iter().map(|holds| !holds).collect()),
        2 => (format!("all = [{{ {one} }}, {{ {other} }}]"), pairs.map(|(a, b)| a & b).collect()),
        _ => (format!("any = [{{ {one} }}, {{ {other} }}]"), pairs.map(|(a, b)| a | b).collect()),
    }
}

#[test]
fn any_mix_of_and_or_and_not_fires_on_the_first_tick_on_which_it_is_true() {
    let mut chance = chances(19);
    let conditions: Vec<_> = (0..200).map(|_| random_condition(&mut chance, 3)).collect();
    let list: String =
        conditions.iter().enumerate().map(|(index, (keys, _))| format!("{{ name = '{index}', {keys} }},\n")).collect();
    let run = with_plot(&format!("trigger = [{list}]"), STORY).run_to(499);
    let fired = run.texts("trigger", "name");
    for (index, (keys, truth)) in conditions.iter().enumerate() {
        let tick = fired.iter().find(|(_, name)| *name == index.to_string()).map(|&(tick, _)| tick as usize);
        assert_eq!(tick, truth.iter().position(|&holds| holds), "{keys}");
    }
}

#[test]
fn a_trigger_repeats_for_each_event_at_each_interval_and_each_time_that_a_state_begins() {
    assert_eq!(firings("when = 'exploded', repeat = true", STORY), [101, 301, 401, 402]);
    assert_eq!(firings("when = 'exploded', times = 2", STORY), [101, 301]);
    assert_eq!(firings("when = 'exploded', repeat = true, do = [['wait', 250]]", STORY), [101, 401]);
    assert_eq!(firings("when = 'timer', ticks = 150, repeat = true", ""), [150, 300, 450, 600]);
    assert_eq!(
        firings("name = 'a', when = 'timer', ticks = 150, repeat = true", "wait(320) fail_objective('a')"),
        [150, 300]
    );

    let to_and_fro =
        "for _ = 1, 2 do wait(100) move_by('gunner', 45000, 0, 0) wait(100) move_by('gunner', -45000, 0, 0) end";
    assert_eq!(firings("when = 'near', who = 'gunner', to = 'red1', repeat = true", to_and_fro), [101, 301]);
}

#[test]
fn an_objective_is_done_or_failed_by_events() {
    let plot = "objective = [
        { name = 'a', text = 'A', bonus = true, done = { when = 'created' }, failed = { when = 'exploded', who = 'blue' } },
        { name = 'b', text = 'B', bonus = true, done = { when = 'created' }, failed = { any = [{ when = 'exploded' }] } }]";
    assert_eq!(with_plot(plot, STORY).run_to(600).texts("objective", "state"), [(101, "failed"), (201, "done")]);
}

#[test]
fn a_script_adds_an_objective_that_decides_the_mission() {
    let script = "add_objective('new', 'One') wait(50) set_objective_text('new', 'Two') complete_objective('new')";
    let run = with_plot("linger = 10", script).run_to(600);
    assert_eq!(run.texts("objective", "text"), [(0, "One"), (50, "Two")]);
    assert_eq!(run.last["outcome"], "success");
}

#[test]
fn a_misspelt_condition_is_told_once() {
    let sim = with_plot("[[trigger]]\nwhen = 'destryed'\nwho = 'red'\ncount = 2", "");
    let output = sim.check("mission.toml").exits(1).says(&["did you mean \"destroyed\""]);
    assert_eq!(output.stderr.matches("-->").count(), 1, "{}", output.stderr);
}

#[test]
fn the_check_finds_each_misspelling() {
    let mistakes = [
        ("when = 'dokced'", "did you mean \"docked\""),
        ("when = 'hit', where = { shild = 3 }", "did you mean \"shield\""),
        ("when = 'hit', where = { by = 'guner' }", "did you mean \"gunner\""),
        ("when = 'hit', where = { shield = 'much' }", "write a number"),
        ("when = 'hit', where = { shield = { least = 1 } }", "min = 1"),
        ("when = 'checkpoint', who = 'gunner'", "has no field \"ship\""),
        ("when = 'message'", "cannot hear it"),
        ("when = 'timer', where = {}", "takes no `where`"),
        ("any = [{ when = 'timer', tiks = 3 }]", "did you mean \"ticks\""),
        ("not = { when = 'gone', who = 'rde' }", "did you mean \"red\""),
        ("who = 'red', any = [{ when = 'timer' }]", "means nothing without `when`"),
        ("name = 'first', when = 'trigger', where = { name = 'frist' }", "did you mean \"first\""),
        ("when = 'passed_point', where = { curve = 'nowhere' }", "no curve is named"),
        ("when = 'cutscene_ended', where = { cutscene = 'nothing' }", "no cutscene is named"),
    ];
    for (keys, message) in mistakes {
        let sim = with_plot(&format!("trigger = [{{ {keys} }}]"), "");
        sim.check_strictly("mission.toml").exits(1).says(&[message, "mission.toml:"]);
    }
}
