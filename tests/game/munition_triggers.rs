//! Each trigger of a munition's blocks fires on the tick that it should, and the queue keeps its order.

use crate::range::*;

const BURST: &str = "action = 'explode', radius = 1";

/// The ticks on which a round bursts, that has this trigger and these other reactions.
fn bursts(others: &[String], trigger: &str, more: &str) -> Vec<u64> {
    ticks(&fired(others, &block(&format!("{more}{{ {trigger}, {BURST} }}"))).run_to(200), "burst")
}

#[test]
fn time_fires_on_its_tick_between_two_steps() {
    let run = fired(&[], &block(&format!("{{ trigger = 'time', after = 37, {BURST} }}"))).run_to(100);
    assert_eq!(ticks(&run, "burst"), [37]);
    assert_near(vector(&run.all("burst").next().unwrap()["at"]), [0.0, 0.0, 3700.0], 1e-6);
    assert_eq!(rounds(&run, 36, "position").len(), 1);
    assert_eq!(rounds(&run, 37, "position").len(), 0);
}

#[test]
fn distance_counts_the_way_flown_as_the_speed_changes() {
    let trigger = "trigger = 'distance', beyond = 2550";
    assert_eq!(bursts(&[], trigger, ""), [26]);
    // 1000 in ten ticks, and the other 1550 at 200 a tick.
    assert_eq!(bursts(&[], trigger, "{ trigger = 'time', after = 10, action = 'set_speed', speed = 800 },"), [18]);
    // Steps of 400, 800 and 1600 make 2800, and 2550 is passed in the last tick of the third.
    assert_eq!(bursts(&[], trigger, "{ trigger = 'time', action = 'accelerate', factor = 2, limit = 1e6 },"), [12]);
}

#[test]
fn impact_fires_as_the_round_reaches_the_sphere() {
    assert_eq!(bursts(&[enemy("mark", 10_050.0)], "trigger = 'impact'", ""), [94]);
}

#[test]
fn proximity_fires_near_an_enemys_hull_and_not_a_friends() {
    assert_eq!(bursts(&[enemy("mark", 10_050.0)], "trigger = 'proximity', within = 2000", ""), [74]);
    assert_eq!(
        bursts(&[ship("friend", "dummy", [1000.0, 0.0, 10_000.0], "")], "trigger = 'proximity', within = 2000", ""),
        [0; 0]
    );
    // It is inside the range for a tenth of a tick, 4.2 ticks out.
    let passed = [ship("mark", "dummy", [2000.0, 0.0, 150_000.0], "side = 'hostile'")];
    let fast = "{ trigger = 'time', action = 'set_speed', speed = 140000 },";
    assert_eq!(bursts(&passed, "trigger = 'proximity', within = 2000", fast), [5]);
}

#[test]
fn speed_fires_at_the_step_that_crosses_its_limit() {
    let growing = |factor: f64| {
        format!(
            "{{ trigger = 'time', action = 'accelerate', factor = {factor}, limit = {} }},",
            if factor > 1.0 { 1e6 } else { 0.0 }
        )
    };
    // 400 × 0.9^7 is 191, and 400 × 1.05^9 is 621.
    assert_eq!(bursts(&[], "trigger = 'speed', below = 200", &growing(0.9)), [28]);
    assert_eq!(bursts(&[], "trigger = 'speed', above = 600", &growing(1.05)), [36]);
    assert_eq!(bursts(&[], "trigger = 'speed', below = 200", ""), [0; 0]);
}

const SPINNING: &str =
    "{ trigger = 'time', action = 'spin', by = [0, 10, 0] }, { trigger = 'time', action = 'set_speed', speed = 0 },";

#[test]
fn rotation_fires_once_the_round_has_turned_so_far() {
    assert_eq!(bursts(&[], "trigger = 'rotation', degrees = 45", SPINNING), [20]);
    assert_eq!(bursts(&[], "trigger = 'rotation', degrees = 400", SPINNING), [160]);
}

#[test]
fn aligned_fires_as_the_nose_comes_round_to_the_target() {
    assert_eq!(
        bursts(&[ship("mark", "dummy", [50_000.0, 0.0, 0.0], "")], "trigger = 'aligned', degrees = 5", SPINNING),
        [36]
    );
    assert_eq!(bursts(&[], "trigger = 'aligned', degrees = 5", SPINNING), [0; 0]);
}

#[test]
fn altitude_fires_as_the_round_climbs_through_it() {
    assert_eq!(
        bursts(&[], "trigger = 'altitude', above = 495", "{ trigger = 'time', action = 'push', by = [0, -40, 0] },"),
        [50]
    );
    assert_eq!(
        bursts(&[], "trigger = 'altitude', below = -205", "{ trigger = 'time', action = 'push', by = [0, 40, 0] },"),
        [21]
    );
}

#[test]
fn altitude_and_speed_wait_until_they_are_armed() {
    for (keys, tick) in [("", 0), (", armed_after = 30", 30)] {
        assert_eq!(bursts(&[], &format!("trigger = 'altitude', below = 100{keys}"), ""), [tick]);
        assert_eq!(bursts(&[], &format!("trigger = 'speed', above = 1{keys}"), ""), [tick]);
    }
}

#[test]
fn the_detonate_key_signals_the_players_rounds_and_nobody_elses() {
    let ships = [gunner("player = true"), ship("other", "dummy", [9000.0, 0.0, 0.0], "")];
    let sim = range(&ships, "fire({'gunner', 'other'}, 'test') wait(80) detonate('other')");
    let run =
        sim.munition("test", &block(&format!("{{ trigger = 'signal', {BURST} }}"))).inputs("50 detonate").run_to(100);
    assert_eq!(run.texts("burst", "by"), [(50, "gunner"), (80, "other")]);
}

/// Three blocks in a row, with these reactions.
fn row([first, second, third]: [&str; 3]) -> String {
    format!(
        "[[block]]\nname = 'a'\non = [{first}]\n\
         [[block]]\nname = 'b'\nwelds = ['a']\nkick = [40, 0, 0]\non = [{second}]\n\
         [[block]]\nname = 'c'\nwelds = ['b']\nkick = [80, 0, 0]\non = [{third}]\n"
    )
}

#[test]
fn an_impulse_reaches_only_the_blocks_that_are_welded_to_its_sender() {
    let pulse = "{ trigger = 'time', after = 10, action = 'impulse' }";
    let right = "{ trigger = 'impulse', action = 'push', by = [7, 0, 0] }";
    let down = "{ trigger = 'impulse', action = 'push', by = [0, 9, 0] }";
    let velocity = |reactions| rounds(&fired(&[], &row(reactions)).run_to(20), 10, "velocity");
    assert_eq!(velocity([pulse, right, down]), [[7.0, 0.0, 400.0]]);
    assert_eq!(velocity([right, pulse, down]), [[7.0, 9.0, 400.0]]);
}

#[test]
fn an_impact_destroys_the_foremost_block_alone() {
    let charge = format!("{{ trigger = 'destroyed', {BURST} }}");
    let probe = "{ trigger = 'destroyed', action = 'impulse' }";
    let wired = format!("{{ trigger = 'impulse', {BURST} }}");
    let bursts = |reactions| ticks(&fired(&[enemy("mark", 10_050.0)], &row(reactions)).run_to(120), "burst");
    assert_eq!(bursts([&charge, "", ""]), [94]);
    assert_eq!(bursts(["", &charge, ""]), [0; 0]);
    assert_eq!(bursts([probe, &wired, ""]), [94]);
}

#[test]
fn a_destroyed_blocks_other_reactions_are_no_longer_valid() {
    let first =
        format!("{{ trigger = 'time', after = 10, action = 'destroy' }}, {{ trigger = 'time', after = 20, {BURST} }}");
    let run = fired(&[], &row([&first, "", ""])).run_to(40);
    assert_eq!(run.all("burst").count(), 0);
    assert_eq!(rounds(&run, 40, "position").len(), 1);
}

#[test]
fn unwelding_splits_the_round_and_shares_out_its_impact() {
    let cut = "{ trigger = 'distance', beyond = 1000, action = 'unweld' }";
    let run = fired(&[], &row(["", cut, ""])).run_to(20);
    assert_eq!(rounds(&run, 9, "position").len(), 1);
    assert_eq!(rounds(&run, 20, "position"), [[0.0, 0.0, 2000.0], [100.0, 0.0, 2000.0], [200.0, 0.0, 2000.0]]);

    // Cut at the nose, the other two stay together and veer off.
    let run =
        fired(&[enemy("mark", 20_000.0)], &format!("damage = {{ shield = 30 }}\n{}", row([cut, "", ""]))).run_to(300);
    assert_eq!(rounds(&run, 20, "position").len(), 2);
    assert_eq!(run.all("hit").map(|hit| hit["shield"].as_f64().unwrap().round()).collect::<Vec<_>>(), [10.0]);
}

#[test]
fn a_plugin_adds_triggers_and_actions() {
    let reactions = "{ trigger = 'clock', tick = 33, action = 'note', text = 'now', delay = 4 }";
    let run = fired(&[], &block(reactions)).plugin(&library("fixture_armourer")).run_to(50);
    assert_eq!(run.texts("log", "text"), [(37, "now")]);
    assert_eq!(run.output.stderr, "");
}

#[test]
fn any_reactions_are_worked_through_by_tick_and_then_in_the_files_order() {
    for seed in 1..=12 {
        let mut all = draws(seed);
        let mut expected = Vec::new();
        let mut reactions = String::new();
        for number in 0..=all.next().unwrap() % 200 {
            let [at, delay, way] = [60, 9, 3].map(|bound| all.next().unwrap() % bound);
            let trigger = match way {
                0 => format!("'time', after = {at}"),
                1 => format!("'distance', beyond = {}", (100 * at).saturating_sub(50)),
                _ => format!("'clock', tick = {at}"),
            };
            reactions += &format!("{{ trigger = {trigger}, delay = {delay}, action = 'note', text = '{number}' }},\n");
            expected.push((at + delay, number));
        }
        expected.sort_unstable();
        let run = fired(&[], &block(&reactions)).plugin(&library("fixture_armourer")).run_to(80);
        let seen: Vec<(u32, u32)> =
            run.texts("log", "text").into_iter().map(|(tick, text)| (tick, text.parse().unwrap())).collect();
        assert_eq!(seen, expected, "seed {seed}");
    }
}
