//! One mod takes over the whole game, with the files that `docs/mods.md` gives for that.

use crate::{session::Session, support::*};
use std::fs;

const RAID: &str = "title = 'Raid'\nship = [{ name = 'you', type = 'petrel', player = true }]\n\
    objective = [{ name = 'wait', text = 'Wait', done = { when = 'timer', ticks = 10 } }]";

/// The mod of the section "Total conversions", installed, with the three files that it leaves to the reader.
fn converted() -> Sim {
    let page = fs::read_to_string(root().join("docs/mods.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("Total conversions")).unwrap();
    let mut sim = Sim::shipped("")
        .file(
            "home/mods/ironwake/data/campaigns/ironwake.toml",
            "title = 'Iron'\nmission = [{ name = 'ironwake_raid' }]",
        )
        .file("home/mods/ironwake/data/missions/ironwake_raid.toml", RAID)
        .file("home/mods/ironwake/data/missions/ironwake_title.toml", "ship = [{ name = 'a', type = 'anvil' }]");
    for block in section.split("```toml\n# ").skip(1) {
        let (path, text) = block.split("```").next().unwrap().split_once('\n').unwrap();
        sim = sim.file(&format!("home/mods/ironwake/{path}"), text);
    }
    sim
}

#[test]
fn a_total_conversion_passes_the_check_and_leaves_only_its_own_story() {
    let sim = converted();
    sim.check_strictly("home/mods/ironwake").exits(0);
    sim.run("campaign ironwake --strict").exits(0);
    sim.run("campaign halcyon --win all").exits(1);
    sim.run("sim training").exits(1).says(&["hidden by the mod \"ironwake\""]);

    let sim = sim.file("home/config.toml", "[mod_sets]\nplain = []");
    sim.run("campaign halcyon --win all --mod-set plain").exits(0);
}

#[test]
fn the_game_opens_with_its_title_and_backdrop_and_a_new_pilot_flies_its_campaign() {
    // The game's own backdrop is hidden, so it could not start with that.
    let mut session = Session::with(converted(), |sim| {
        sim.command("--set window.width=440 --set window.height=288 --set window.frame_cap=30".split(' '))
    });
    session.hears("first frame after");
    session.xdotool("mousemove 1279 719 search --sync --name ^Ironwake$ windowfocus --sync");
    session.keys("Return", "showing New pilot");
    session.xdotool("key Up Return");
    session.until(|session| session.read("home/saves/pilot-1.json").contains("ironwake"));
    assert!(!session.log().contains("hidden by"), "{}", session.log());
}

#[test]
fn every_screen_opens_with_no_warning() {
    let sim = converted();
    sim.run("campaign ironwake --missions 0 --pilot Ada").exits(0);
    for screen in ["main", "instant", "gallery", "briefing"] {
        let arguments = format!("shot ironwake_title --tick 5 --size 320x180 --out a.png --set menus.screen={screen}");
        let said = sim.run(&arguments).exits(0).stderr + &fs::read_to_string(sim.path("home/logs/sortie.log")).unwrap();
        assert!(!said.contains("hidden by") && !said.contains("there is no"), "{screen}: {said}");
    }
}
