//! A commander's ship with round numbers, and a way to give it orders.

pub use crate::range::*;

pub const SYSTEMS: [&str; 15] = [
    "long_range_scanner",
    "sector_scanner",
    "viewscreen",
    "life_support",
    "navigation",
    "engines",
    "lasers",
    "torpedo_hold",
    "launchers",
    "shields",
    "computer",
    "warp_drive",
    "target_scanner",
    "tractor_beam",
    "cloak",
];

/// A system's health while it is working, damaged and offline.
pub const STATES: [f64; 3] = [1.0, 0.475, 0.0];

const CREW: &str = "crew = [{ name = 'Ada', post = 'helm' }, { name = 'Bo', post = 'engineering' }, \
    { name = 'Cy', post = 'science' }, { name = 'Di', post = 'doctor' }]\nreliefs = ['Eve']";

const SECTORS: &str = "sector = [{ name = 'home' }, { name = 'near', sky = 'ember' }, { name = 'far' }]\n\
    point = [{ name = 'home', position = [0, 0, 0] }, { name = 'near', position = [0, 0, 2e6] }, \
    { name = 'far', position = [0, 0, -5e6] }]";

/// The player's `flag` among other ships, in the first of three sectors. Left alone, it all but never mends.
/// `keys` are more of its `[systems]`.
pub fn bridge(keys: &str, others: &[String], script: &str) -> Sim {
    let mending = if keys.contains("repair_seconds") { "" } else { "repair_seconds = 1e5" };
    let flagship = format!(
        "devices = ['cloak']\n[hull]\nrecharge_seconds = 10\n\
         [weapons]\ncapacity = 100\nrecharge_seconds = 4\nguns = [{{ munition = 'ray' }}]\nracks = ['fish', 'whale']\n\
         [systems]\nlist = {SYSTEMS:?}\nhold = 2\n{CREW}\n{mending}\n{keys}"
    );
    let guided = "per_rack = 2\nlock = { ticks = 100, range = 50000 }";
    range_with(SECTORS, &[&[ship("flag", "flagship", [0.0; 3], "player = true")], others].concat(), script)
        .variant("flagship", &flagship)
        .variant("box", "class = 'cargo'")
        .munition("ray", "speed = 2000\nfire_rate = 1\nenergy = 100\ndamage = { shield = 10 }")
        .munition("fish", guided)
        .munition("whale", guided)
        .watch(&["flag"])
}

/// The Meridian under a player's command, near a station, and with one other sector to warp to.
pub fn meridian() -> Sim {
    Sim::mission(
        "sector = [{ name = 'halcyon' }, { name = 'ember', sky = 'ember' }]\n\
         point = [{ name = 'halcyon', position = [0, 0, 0] }, { name = 'ember', position = [1.6e6, 0, 9e5] }]\n\
         ship = [{ name = 'meridian', type = 'meridian_command', group = 'fleet', player = true, throttle = 0.2 },\n\
         { name = 'base', type = 'station', title = 'Tollgate', position = [-52000, 6000, 115000] }]",
    )
}

/// Inputs that open the console and enter each order, twenty ticks apart from a tick.
pub fn orders(from: u32, lines: &[&str]) -> String {
    let mut inputs = String::new();
    for (line, tick) in lines.iter().zip((from..).step_by(20)) {
        inputs += &format!("{tick} console\n");
        inputs += &format!("{} console_text \"{line}\\n\"\n", tick + 2);
        inputs += &format!("{} console_close\n", tick + 6);
    }
    inputs
}

/// What has been said in answer, whether or not anybody asked.
pub fn answers(run: &Run) -> Vec<&str> {
    run.texts("answered", "text").into_iter().map(|(_, text)| text).collect()
}

#[track_caller]
pub fn assert_answered(run: &Run, text: &str) {
    assert!(answers(run).contains(&text), "{text:?} is not in {:?}", answers(run));
}
