//! What the display calls things, and how a lesson is written on it.

use crate::{
    display::{difference, extent, picture},
    range::*,
};
use std::fs;

fn fighter(keys: &str, script: &str) -> Sim {
    range(&[ship("gunner", "petrel", [0.0; 3], &format!("player = true{keys}"))], script).flags("--profile low")
}

#[test]
fn the_weapons_panel_calls_a_munition_by_its_title_as_the_menus_do() {
    let armed = |name: &str, keys: &str| {
        let sim = fighter(&format!(", racks = ['{name}']"), "").munition(name, &format!("per_rack = 2\n{keys}"));
        picture(&sim, 4, "400x300")
    };
    let titled = armed("fish", "title = 'Whale'");
    assert!(difference(&titled, &armed("whale", "")).is_none());
    assert!(difference(&titled, &armed("fish", "")).is_some());
}

#[test]
fn what_training_has_the_player_shoot_is_called_what_its_lessons_call_it() {
    let mission: toml::Table = fs::read_to_string(root().join("data/missions/training.toml")).unwrap().parse().unwrap();
    let title_of = |name: &str| {
        let ships = mission["ship"].as_array().unwrap();
        ships.iter().find(|ship| ship["name"].as_str() == Some(name)).unwrap()["title"].as_str().unwrap()
    };
    assert_eq!(
        ["near_satellite", "satellite", "drone"].map(title_of),
        ["Old satellite", "Old satellite", "Target drone"]
    );
}

#[test]
fn a_lesson_is_one_line_and_the_only_hint() {
    let script = fs::read_to_string(root().join("data/missions/training.luau")).unwrap();
    let prompts = script.split('"').skip(1).step_by(2).filter(|text| text.contains('['));
    let mut prompts: Vec<&str> = prompts.collect();
    prompts.sort_by_key(|prompt| std::cmp::Reverse(prompt.len()));
    prompts.truncate(quick_or_full(2, prompts.len()));
    for prompt in prompts {
        let taught = || fighter("", &format!("show_message({prompt:?})"));
        // A line's backing is 19 units high, and a unit is 0.6 of a pixel here.
        let lesson = extent("messages", 4, "640x360", taught).unwrap();
        assert!(lesson.bottom - lesson.top < 14.0, "{prompt}");
        assert!(extent("controls", 4, "640x360", taught).is_none());
    }
    assert!(extent("controls", 4, "640x360", || fighter("", "")).is_some());
}
