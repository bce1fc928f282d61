//! What `sortie check` finds in `menus/` and `hud/`, and the menus with a great many saves.

use crate::{limits::capped, support::*};

#[test]
fn the_games_own_menus_and_layout_name_only_what_exists() {
    for path in ["data/menus/game.toml", "data/menus/workshop.toml", "data/hud/layout.toml"] {
        assert_eq!(Sim::shipped("").check(root().join(path).to_str().unwrap()).exits(0).stderr, "");
    }
}

#[test]
fn each_wrong_name_in_a_mods_menus_and_layout_is_told_with_its_line() {
    let mistakes = [
        ("ships = ['petrol']", "petrel"),
        ("carriers = ['meridan']", "meridian"),
        ("racks = ['seker']", "seeker"),
        ("missions = ['surfase']", "surface"),
        ("enemy = [{ title = 'A', fighter = 'shrik', carrier = 'anvill' }]", "shrike"),
        ("common = ['Volume: sound.mastr', 'sound.music']", "sound.master"),
        ("trigger = [{ name = 'proximty', title = 'A', help = 'B' }]", "proximity"),
        ("action = [{ name = 'explod', title = 'A', help = 'B', dials = [", "explode"),
        ("    { key = 'munition', title = 'C', words = ['flack'] },", "flak"),
    ];
    let lines: Vec<&str> = mistakes.iter().map(|&(line, _)| line).collect();
    let sim = Sim::shipped("")
        .file("mine/mod.toml", "")
        .file("mine/data/menus/mine.toml", lines.join("\n") + "\n{ key = 'radius', title = 'D', range = [1, 2] }] }]")
        .file("mine/data/hud/mine.toml", "element = [{ name = 'rader' }]");
    let mut output = sim.check("mine").exits(1);
    for (index, (_, meant)) in mistakes.iter().enumerate() {
        output = output.says(&[&format!("menus/mine.toml:{}:", index + 1), &format!("did you mean {meant:?}")]);
    }
    output.says(&["\"anvil\"", "has no label", "nothing to choose from", "hud/mine.toml:1:", "\"radar\""]);
}

#[test]
fn eight_thousand_pilots_are_listed_within_seconds() {
    let save = r#"{ "sortie_save": 1, "name": "P", "campaign": "halcyon", "stage": 1 }"#;
    let mut sim = Sim::mission("title = 'Empty'");
    for number in 1..=8000 {
        sim = sim.file(&format!("home/saves/pilot-{number}.json"), save);
    }
    let shot = sim.flight("shot", "--tick 3 --size 160x90 --profile low --out a.png --set menus.screen=pilots");
    capped(&shot, 15).exits(0);
}
