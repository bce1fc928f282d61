//! The Luau prompt of `--dev`.

use super::*;
use crate::session::Session;

fn typing(lines: &[&str]) -> Sim {
    let typed = |(index, line): (usize, &&str)| format!("{} luau_prompt {}\n", 10 * index, Json::from(*line));
    Sim::mission(PAIR).inputs(&lines.iter().enumerate().map(typed).collect::<String>())
}

#[test]
fn a_line_gives_its_values_or_its_error_and_the_recording_holds_it() {
    let lines = [
        ("n = 4", 0, "done"),
        ("n + 0.5, 'a', nil, print", 10, "4.5, \"a\", nil, a function"),
        ("{ at = position_of('other'), list = { true } }", 20, "{ at = vec(6000, 0, 20000), list = { true } }"),
        ("wait(5) move_by('you', 100, 0, 0) return now()", 35, "35"),
        ("hurt('othr', 1)", 40, "no ship or group is named \"othr\"\nhelp: did you mean \"other\"?"),
        ("positon_of('you')", 50, "there is no command or function positon_of\nhelp: did you mean position_of?"),
    ];
    let (_, run) = recorded(typing(&lines.map(|(line, ..)| line)), 60);
    assert_eq!(run.texts("prompt_answer", "text"), lines.map(|(_, tick, answer)| (tick, answer)));
    assert_eq!(run.all("prompt_answer").filter(|answer| answer["failed"] == true).count(), 2);
}

#[test]
fn the_prompt_goes_on_after_bad_luau_and_after_a_line_that_never_ends() {
    let run = typing(&["if then", "while true do end", "1 + 1"]).run_to(30);
    run.assert_warned("over its budget");
    let answers = run.texts("prompt_answer", "text");
    assert!(answers[0].1.starts_with("this is not valid Luau"));
    assert_eq!(answers.last(), Some(&(20, "2")));
}

#[test]
fn lines_that_are_typed_in_the_window_run_while_the_mission_is_held_and_do_not_fly_the_ship() {
    let mut session = Session::start(Sim::mission(PAIR).watch(&["you"]), "--dev --size 320x200");
    session.focus();
    session.keys("apostrophe shift+F10", "the Luau prompt is open");
    session.xdotool("type log('wd'..now()//1e6)");
    session.keys("Return", "wd0");
    session.keys("Up Left BackSpace BackSpace BackSpace 0 period 5 Return", "wd");
    session.xdotool("key Escape apostrophe");
    session.act("key x");
    session.xdotool("key ctrl+q");
    let run = session.finish();
    let [(first_tick, _), (second_tick, second)] = run.texts("log", "text")[..] else { panic!("{:?}", run.logged()) };
    assert_eq!((second_tick, second), (first_tick + 1, &*format!("wd{}", 2 * second_tick)));
    assert_eq!(run.ship("you").at(second_tick + 8).throttle, 0.0);
}
