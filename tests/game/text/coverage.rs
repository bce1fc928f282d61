//! The game in a made-up language, which is all that `text extract` lists, in Cyrillic letters.
//! Any Latin word that is drawn is then one that no translator could have translated.

use super::*;
use crate::session::Session;
use std::sync::LazyLock;

/// A text with each Latin letter changed, but for those of its blanks and of what is in square brackets.
fn made_up(english: &str) -> String {
    let mut is_inside = false;
    let mut text = String::new();
    for letter in english.chars() {
        is_inside = matches!(letter, '{' | '[') || (is_inside && !matches!(letter, '}' | ']'));
        if letter.is_ascii_alphabetic() && !is_inside {
            text.extend(char::from_u32(u32::from('а') + u32::from(letter.to_ascii_lowercase()) - u32::from('a')));
        } else {
            text.push(letter);
        }
    }
    text
}

static LANGUAGE: LazyLock<String> = LazyLock::new(|| {
    let mut file: toml::Table = Sim::shipped("").run("text extract xx").exits(0).stdout.parse().unwrap();
    file.retain(|key, _| !["format", "language_name", "decimal_sign"].contains(&key));
    for (english, translation) in &mut file {
        *translation = made_up(english).into();
    }
    file.insert("language_name".into(), made_up("Made up").into());
    file.to_string()
});

fn in_made_up_language(sim: Sim) -> Sim {
    sim.data("text/xx.toml", &*LANGUAGE).set("language=xx").set("render.log_text=true")
}

/// Whether a word is English. A key's cap, a path and the name of a key of config are not.
fn is_english(word: &str) -> bool {
    let is_path = word.trim_end_matches('.').contains(['/', '.', '_']);
    !is_path && word.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
}

/// `untranslated` says which texts are meant to stay as they are.
#[track_caller]
fn assert_all_translated(sim: &Sim, least: usize, untranslated: impl Fn(&str) -> bool) {
    let mut texts = logged_texts(sim);
    assert!(texts.len() >= least, "only {} texts were drawn", texts.len());
    texts.retain(|text| text.split(' ').any(is_english) && !untranslated(text));
    assert!(texts.is_empty(), "these cannot be translated: {texts:#?}");
}

fn film(sim: &Sim, first_tick: u32, frames: u32, every: u32) {
    let flags =
        format!("--tick {first_tick} --frames {frames} --every {every} --size 160x120 --profile low --out a.png");
    finish(sim.flight("shot", &flags)).exits(0);
}

#[test]
fn a_fight_and_its_pages_are_all_translated() {
    let inputs =
        "2100 target_nearest\n2250 show_controls\n2400 show_controls\n2500 comms\n2700 show_log\n2900 view_external";
    let more =
        ["training", "surface", "rookery", "demo-siege-cannon", "demo-limpet", "demo-docking", "demo-warp-travel"];
    for mission in [&["convoy", "beam-duel", "demo-scan"][..], quick_or_full(&[], &more[..])].concat() {
        let sim = in_made_up_language(Sim::shipped(mission)).inputs(inputs);
        film(&sim, 50, 21, 150);
        assert_all_translated(&sim, 30, |_| false);
    }
}

#[test]
fn the_crews_answers_and_pages_are_all_translated() {
    let lines = [
        "damage",
        "map",
        "cargo",
        "help",
        "library meridian command",
        "scan",
        "speed half",
        "launch wing",
        "hail repairs",
    ];
    let mut inputs = String::from("90 console\n");
    for (tick, line) in (100..).step_by(100).zip(lines) {
        inputs += &format!("{tick} console_text \"{line}\\n\"\n");
    }
    let sim = in_made_up_language(crate::bridge::meridian()).set("console.stays_open=true").inputs(&inputs);
    film(&sim, 150, 9, 100);
    // What is typed at the console is English, and in lower case.
    let is_typed = |text: &str| text.chars().all(|letter| letter.is_ascii() && !letter.is_ascii_uppercase());
    assert_all_translated(&sim, 80, is_typed);
}

/// Opens the current row's screen, goes down its rows so that each shows its help, and comes back.
fn visit(session: &mut Session, title: &str, parent: &str) {
    session.keys("Return", &format!("showing {title}"));
    session.keys(&format!("{}Escape", "Down ".repeat(quick_or_full(8, 150))), &format!("showing {parent}"));
    session.xdotool("key Down");
}

#[test]
fn the_menus_are_all_translated() {
    let mut session = Session::menu(in_made_up_language(Sim::shipped("")));
    for title in ["New pilot", "Instant action", "Multiplayer", "Workshop", "Gallery", "Replays"] {
        visit(&mut session, title, "Sortie");
    }
    session.keys("Return", "showing Settings");
    session.xdotool("key Down Down");
    visit(&mut session, "Controls", "Settings");
    session.xdotool("key Down");
    for title in ["Picture", "Sound", "Instruments", "Flying", "Comfort"] {
        visit(&mut session, title, "Settings");
    }
    session.keys("Escape Down", "showing Sortie");
    visit(&mut session, "Mods", "Sortie");

    // A new pilot's briefing and ship.
    session.keys("Down Down Down Return", "showing New pilot");
    session.keys("Up Return", "showing ");
    session.keys("Down Return", "showing ");
    session.keys("Escape", "showing ");

    // The names of the game, of its plugins and of the test's mod, and its flags, are the same in every language.
    let mut plugins = plugins();
    plugins.push("test".into());
    let is_own_name = |text: &str| {
        text == "SORTIE"
            || text.contains("(--set")
            || plugins.iter().any(|id| text.to_lowercase().split(' ').next() == Some(id))
    };
    assert_all_translated(&session.sim, 200, is_own_name);
}
