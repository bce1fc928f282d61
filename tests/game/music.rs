//! Scores, heard through test tones, and the game's own music.

use crate::{range::*, recording::*};
use std::{f64::consts::TAU, ops::Range};

/// Each loop and cue, with the pitch of its tone. The cues last for a second.
const TONES: [(&str, f64); 10] = [
    ("still", 400.0),
    ("uneasy", 600.0),
    ("battle", 900.0),
    ("dire", 1300.0),
    ("duel", 1700.0),
    ("hail", 2100.0),
    ("threat", 2500.0),
    ("challenge", 2900.0),
    ("triumph", 3300.0),
    ("lament", 3700.0),
];
/// Its bars last for 200 ticks, then 150, and then 100.
const PIECES: &str = "piece = [
    { tempo = 120, calm = 'still', tension = 'uneasy' },
    { tempo = 120, beats = 3, fight = 'battle', desperate = 'dire' },
    { tempo = 240, ace = 'duel' },
]";
const CUES: &str = "friends = 'hail'\nenemies = 'threat'\nace = 'challenge'\nvictory = 'triumph'\nloss = 'lament'";

fn scored(score: &str, others: &[String], script: &str) -> Sim {
    let ships = [&[gunner("player = true")], others].concat();
    let mut sim = range_with("music = ['test']", &ships, script).data("scores/test.toml", score);
    for (name, pitch) in TONES {
        sim = sim.data(&format!("music/{name}.wav"), wav(1.0, |time| 0.3 * (time * pitch * TAU).sin()));
    }
    plain(sim).set("sound.music=127").set("sound.effects=0").set("sound.speech=0")
}

fn in_reserve(name: &str, distance: f64, keys: &str) -> String {
    ship(name, "dummy", [0.0, 0.0, distance], &format!("reserve = true, {keys}"))
}

/// The names of the tones that are heard, with spaces between.
fn heard(sound: &Recording, ticks: Range<usize>) -> String {
    let tones = TONES.iter().filter(|(_, pitch)| sound.amplitude_at(*pitch, ticks.clone()) > 0.02);
    tones.map(|(name, _)| *name).collect::<Vec<_>>().join(" ")
}

#[test]
fn layers_and_pieces_follow_the_fight_and_change_on_the_bar() {
    let ships = [
        in_reserve("far", 200_000.0, "side = 'hostile'"),
        in_reserve("near", 50_000.0, "side = 'hostile'"),
        in_reserve("pack", 60_000.0, "side = 'hostile', count = 3"),
    ];
    let script = "wait(50) create('far') wait(200) create('near') wait(320) create('pack') \
        wait(230) remove('far') remove('near') remove('pack')";
    let sound = Recording::of(scored(PIECES, &ships, script), 1900);
    assert_eq!([heard(&sound, 190..200), heard(&sound, 200..210)], ["still", "still uneasy"]);
    assert_eq!([heard(&sound, 390..400), heard(&sound, 400..410)], ["still uneasy", "still uneasy battle"]);
    assert_eq!([heard(&sound, 690..700), heard(&sound, 700..710)], ["battle", "battle dire"]);
    // It calms down 8 seconds after the enemies go, on the bar at 1600 or the next.
    assert_eq!([heard(&sound, 1580..1590), heard(&sound, 1880..1890)], ["battle dire", "still"]);
}

#[test]
fn arrivals_an_ace_a_victory_and_a_loss_each_have_their_cue() {
    let ships = [
        in_reserve("friend", 30_000.0, "side = 'friendly', jump_in = true"),
        in_reserve("scout", 200_000.0, "side = 'hostile'"),
        in_reserve("rival", 50_000.0, "side = 'hostile', ace = true"),
    ];
    let script = "wait(600) create('friend') wait(600) create('scout') wait(300) create('rival') \
        wait(400) remove('scout') destroy('rival') wait(1100) destroy('gunner')";
    let sound = Recording::of(scored(&format!("{CUES}\n{PIECES}"), &ships, script), 3040);
    let mut sequence: Vec<String> = (0..304).map(|tenth| heard(&sound, 10 * tenth..10 * tenth + 10)).collect();
    sequence.retain(|tones| !tones.is_empty() && (!tones.contains(' ') || tones == "still uneasy"));
    sequence.dedup();
    let expected =
        ["still", "hail", "still", "threat", "still uneasy", "challenge", "duel", "triumph", "still", "lament"];
    let mut rest = sequence.iter();
    assert!(expected.iter().all(|wanted| rest.any(|tones| tones == wanted)), "{sequence:?}");
}

#[test]
fn a_script_changes_the_music_and_naming_what_plays_does_not_restart_it() {
    let score = format!("opening = 'hail'\n{PIECES}");
    let script = "wait(200) play_music('test') wait(100) play_music('duel') wait(100) play_music('test')";
    let sound = Recording::of(scored(&score, &[], script), 480);
    let moments = [50, 250, 380, 460].map(|tick| heard(&sound, tick..tick + 10));
    assert_eq!(moments, ["hail", "still", "duel", "hail"]);
}

#[test]
fn a_score_with_a_layer_that_is_never_heard_is_silent_with_a_warning() {
    let score = "piece = [{ tempo = 99, calm = 'still', fight = 'dire' }, { tempo = 99, tension = 'uneasy' }]";
    let sim = scored(score, &[], "");
    let run = finish(sim.flight("sim", "--ticks 20 --wav sound.wav"));
    run.exits(0).says(&["\"dire\" is never heard", "test.toml:1:"]);
}

fn toml_files(folder: &str) -> Vec<toml::Table> {
    let entries = std::fs::read_dir(root().join(folder)).unwrap();
    entries.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap().parse().unwrap()).collect()
}

/// The length of one of the game's pieces, from the rate in its first page and the position in its last (RFC 3533).
fn seconds_of(name: &str) -> f64 {
    let bytes = std::fs::read(root().join(format!("data/music/{name}.ogg"))).unwrap();
    let rate = u32::from_le_bytes(bytes[40..44].try_into().unwrap());
    let last_page = bytes.windows(5).rposition(|start| start == b"OggS\0").unwrap();
    u64::from_le_bytes(bytes[last_page + 6..][..8].try_into().unwrap()) as f64 / f64::from(rate)
}

#[test]
fn the_games_scores_have_twenty_minutes_of_pieces_whose_layers_are_the_same_whole_number_of_bars() {
    let number = |value: &toml::Value| value.as_float().or(value.as_integer().map(|whole| whole as f64)).unwrap();
    let mut lengths = std::collections::HashMap::new();
    for score in toml_files("data/scores") {
        for piece in score["piece"].as_array().unwrap() {
            let bar = 60.0 * piece.get("beats").map_or(4.0, number) / number(&piece["tempo"]);
            let moods = ["calm", "tension", "fight", "desperate", "ace"];
            let layers: Vec<&str> = moods.iter().filter_map(|mood| piece.get(mood)?.as_str()).collect();
            let seconds = seconds_of(layers[0]);
            assert!((seconds - (seconds / bar).round() * bar).abs() < 1e-4, "{layers:?}");
            assert!(layers.iter().all(|layer| seconds_of(layer) == seconds), "{layers:?}");
            lengths.insert(layers[0].to_owned(), seconds);
        }
    }
    assert!(lengths.values().sum::<f64>() + seconds_of("menu") >= 20.0 * 60.0, "{lengths:?}");
}
