//! Follows `docs/first-campaign.md` from the top down.

use super::{listings_of, story_of};
use crate::support::*;
use std::fs;

/// Runs one of the page's commands in the mod's folder. What would open a window is simulated instead.
fn run(sim: &Sim, line: &str) -> Option<Output> {
    let line = line.strip_prefix("sortie ").unwrap();
    let line = match line.strip_prefix("play ") {
        Some(rest) => format!("sim {} --autopilot --strict", rest.replace(" --dev", "")),
        // The first needs a speech engine, and the second is the main menu.
        None if line.starts_with("mod voices") || line == "--mod ." => return None,
        None => line.into(),
    };
    let mut game = sim.command(line.split(' '));
    game.arg("--home").arg(sim.path("home")).current_dir(sim.path("m"));
    let output = finish(game).exits(0);
    assert!(!output.stderr.contains("warning"), "{line}: {}", output.stderr);
    Some(output)
}

#[test]
fn the_tutorial_leads_from_an_empty_folder_to_an_installed_campaign_with_two_endings() {
    let mut sim = Sim::shipped("");
    let mut stories = Vec::new();
    for listing in listings_of("first-campaign.md") {
        if listing.language != "sh" {
            sim = listing.save(sim);
            continue;
        }
        for line in listing.text.lines() {
            let Some(output) = run(&sim, line) else { continue };
            match line.split(' ').nth(1) {
                Some("play" | "sim") => assert_eq!(output.json()["outcome"], "success", "{line}"),
                Some("campaign") => stories.push(story_of(&output)),
                _ => {}
            }
        }
    }
    assert_eq!(stories[0], ["drifter_patrol success", "drifter_strike success", "cleared"]);
    assert_eq!(stories[1], ["drifter_patrol success", "none_the_wiser"]);
    let installed = sim.run("campaign drifter --lose drifter_patrol").exits(0);
    assert_eq!(story_of(&installed), ["drifter_patrol failure", "none_the_wiser"]);

    // The mistake of step 3.
    let mission = sim.path("m/data/missions/drifter_patrol.toml");
    fs::write(&mission, fs::read_to_string(&mission).unwrap().replace("\"shrike\"", "\"shirke\"")).unwrap();
    sim.check("m").exits(1).says(&["drifter_patrol.toml:", "did you mean \"shrike\"?"]);
}
