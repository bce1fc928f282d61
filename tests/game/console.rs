//! The commander's console, and the hangar that it runs.

use crate::{bridge::*, session::Session};

fn ordered(run: &Run) -> Vec<&str> {
    run.texts("ordered", "text").into_iter().map(|(_, text)| text).collect()
}

fn after(inputs: &str) -> Run {
    bridge("", &[], "set_system('flag', 'long_range_scanner', 0.5)").inputs(inputs).run_to(200)
}

#[test]
fn an_order_survives_case_punctuation_small_words_short_forms_and_slips() {
    for line in [
        "repair long_range_scanner bo",
        "REPAIR the Long Range Scanner, Bo!",
        "rep long bo",
        "repiar long range scaner bo please",
    ] {
        let run = after(&orders(10, &[line]));
        assert_eq!(ordered(&run), ["repair long range scanner bo"], "{line}");
        assert_answered(&run, "Bo is working on the long range scanner.");
    }
}

#[test]
fn nonsense_and_half_an_order_are_refused_with_the_reason() {
    for (line, reason) in [
        ("xyzzy", "\"xyzzy\" means nothing here."),
        ("speed", "The order is not whole."),
        ("speed s", "\"s\" could be \"slow\" or \"stop\"."),
    ] {
        let run = after(&orders(10, &[line]));
        assert!(ordered(&run).is_empty());
        assert_eq!(answers(&run).last(), Some(&reason));
    }
}

#[test]
fn whoever_is_down_does_not_respond_and_another_can_stand_in() {
    let sim = bridge("", &[], "set_crew_down('flag', 'Ada', true)");
    let run = sim.inputs(&orders(10, &["speed full", "ada speed full", "Cy, speed half"])).run_to(70);
    assert_eq!(answers(&run)[1..], ["Ada does not respond.", "Ada does not respond.", "Half ahead."]);
    assert_eq!(run.texts("answered", "by").last().unwrap().1, "Cy");
    assert_near([45, 70].map(|tick| run.ship("flag").at(tick).throttle), [0.0, 0.5], 0.0);
}

#[test]
fn tab_completes_and_the_arrows_bring_back_earlier_orders() {
    let again = "50 console\n52 console_older\n54 console_older\n56 console_text \"\\n\"";
    let run = after(&(orders(10, &["spe\\th\\t", "speed stop"]) + again));
    assert_eq!(ordered(&run), ["speed half", "speed stop", "speed half"]);
}

#[test]
fn an_order_can_be_picked_with_three_buttons() {
    // The orders are listed by name: `cargo` is the first, and `map` is eight further down.
    let mut presses = vec!["console", "console_choose", "console_close", "console"];
    presses.extend(["console_next"; 8]);
    presses.push("console_choose");
    let inputs: String = (1..).zip(presses).map(|(count, key)| format!("{} {key}\n", 2 * count)).collect();
    assert_eq!(ordered(&after(&inputs)), ["cargo", "map"]);
}

#[test]
fn the_computer_reports_damage_and_cargo_and_each_page_is_drawn() {
    let run = after(&orders(10, &["damage", "cargo"]));
    assert_answered(&run, "Hull 100%. Damaged: 1. Offline: 0. Crew down: 0.");
    assert_answered(&run, "Torpedoes in the hold: 2. Upgrades: 0.");
    let pages = ["", "help", "log", "map", "damage", "cargo", "library flagship"].map(|page| {
        let typed = if page.is_empty() { String::new() } else { format!("4 console_text \"{page}\\n\"") };
        frame(&bridge("", &[], "").inputs(&format!("2 console\n{typed}")), 10)
    });
    for (index, page) in pages.iter().enumerate() {
        assert!(pages[..index].iter().all(|other| changed(page, other, WHOLE) > 200), "page {index}");
    }
}

#[test]
fn fighters_launch_by_the_ships_style_attack_and_come_back_to_the_hangar() {
    let mission = "ship = [{ name = 'flag', type = 'meridian_command', group = 'fleet', player = true },\n\
        { name = 'mark', type = 'satellite', side = 'hostile', position = [0, 30000, 70000] }]";
    let inputs = [
        orders(10, &["recall", "launch pair", "launch one"]),
        orders(1500, &["target mark", "attack"]),
        orders(5000, &["recall"]),
        orders(14_000, &["launch wing"]),
    ];
    let run = Sim::mission(mission).inputs(&inputs.concat()).run_to(14_100);
    assert_eq!(
        answers(&run),
        [
            "No fighter is free.",
            "Launching 2. That leaves 10 aboard.",
            "The deck is not clear yet.",
            "Tracking Mark.",
            "2 going for Mark.",
            "2 coming home.",
            "Launching 4. That leaves 8 aboard.",
        ]
    );
    assert!(run.all("launch_step").all(|step| step["style"] == "reliant"));
    assert_eq!(run.all("launched").count(), 2);
    assert_eq!(run.ship("mark").all("destroyed").count(), 1);
}

#[test]
fn fighters_that_are_launching_hold_up_a_warp_and_take_no_orders() {
    let inputs = orders(10, &["launch wing", "recall", "warp ember"]) + &orders(1900, &["warp ember"]);
    let run = meridian().inputs(&inputs).run_to(3500);
    assert_eq!(
        answers(&run)[1..4],
        ["No fighter is free.", "Fighters are still launching or landing.", "Warping to Ember."]
    );
    assert_eq!(run.all("jumped_in").count(), 5);
    assert_eq!(run.output.stderr, "");
}

#[test]
fn a_line_of_any_bytes_and_any_length_does_no_harm() {
    let mut chance = draws(5);
    let pieces = ["\\t", "\\b", "é", "字", " ", "warp ", "repair ", "bo ", "\\\"", "{}", "%s", "\\u0000", "İ", "s"];
    let mut lines: Vec<String> = Vec::new();
    for number in 0..60 {
        let length = number * number / 8;
        lines.push(chance.by_ref().take(length).map(|draw| pieces[draw as usize % pieces.len()]).collect());
    }
    let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
    let run = bridge("", &[], "").inputs(&orders(10, &lines)).run_to(1300);
    assert_eq!(run.output.stderr, "");
    assert!(answers(&run).len() > 20);
}

#[test]
fn an_order_typed_in_the_window_flies_no_keys_and_is_in_the_replay() {
    let mut session = Session::start(bridge("", &[], ""), "--set window.width=440 --set window.height=288");
    session.focus();
    session.act("key slash");
    session.xdotool("type --delay 40 speed");
    session.act("key --delay 40 space h a l x BackSpace f Return");
    session.act("key Escape");
    session.xdotool("key ctrl+q");
    let run = session.finish();
    assert_eq!(ordered(&run), ["speed half"]);
    assert_eq!(run.all("fired").count(), 0);
}

/// Opens the console once, and types each line into it.
fn typed_in_turn(sim: Sim, lines: &[&str]) -> Run {
    let mut inputs = "10 console\n".to_owned();
    for (line, tick) in lines.iter().zip((20..).step_by(10)) {
        inputs += &format!("{tick} console_text \"{line}\\n\"\n");
    }
    sim.inputs(&inputs).run_to(100)
}

#[test]
fn a_refused_line_is_cleared_so_that_the_next_order_is_understood() {
    for refused in ["speed xyzzy", "speed", "Ada, xyzzy"] {
        assert_eq!(ordered(&typed_in_turn(bridge("", &[], ""), &[refused, "map"])), ["map"], "{refused}");
    }
    let formerly = bridge("", &[], "").set("console.clears_refused_line=false").set("console.plain_words=false");
    assert!(ordered(&typed_in_turn(formerly, &["speed xyzzy", "map"])).is_empty());
}

#[test]
fn a_refused_line_can_be_brought_back_and_put_right() {
    let inputs = "2 console\n4 console_text \"speed\\n\"\n6 console_older\n8 console_text \" half\\n\"";
    assert_eq!(ordered(&after(inputs)), ["speed half"]);
}

#[test]
fn the_console_stays_open_after_any_order_until_an_empty_line() {
    let lines = ["map", "speed half", "speed stop", "", "speed full"];
    assert_eq!(ordered(&typed_in_turn(bridge("", &[], ""), &lines)), lines[..3]);
    let closing = bridge("", &[], "").set("console.stays_open=false");
    assert_eq!(ordered(&typed_in_turn(closing, &lines)), lines[..2]);
}

#[test]
fn inputs_that_open_the_console_before_each_order_still_give_them_all() {
    let inputs = "2 console\n4 console_text \"speed half\\n\"\n6 console\n8 console_text \"speed stop\\n\"";
    assert_eq!(ordered(&after(inputs)), ["speed half", "speed stop"]);
}
