//! The manual's tutorial and recipes, whose files and commands are taken from the pages, and the example campaign.

mod example;
mod recipes;
mod tutorial;

use crate::support::*;
use std::fs;

/// A fenced block of a page.
struct Listing {
    /// The heading that it is under.
    heading: String,
    language: String,
    text: String,
}

fn listings_of(page: &str) -> Vec<Listing> {
    let page = fs::read_to_string(root().join("docs").join(page)).unwrap();
    let pieces: Vec<&str> = page.split("```").collect();
    let mut heading = "";
    let mut listings = Vec::new();
    for pair in pieces.chunks_exact(2) {
        heading = pair[0].lines().filter_map(|line| line.strip_prefix("## ")).next_back().unwrap_or(heading);
        let (language, text) = pair[1].split_once('\n').unwrap();
        listings.push(Listing { heading: heading.into(), language: language.into(), text: text.into() });
    }
    listings
}

impl Listing {
    /// Does what its first line says, in the mod's folder `m`. That is a path, and perhaps where in that file it goes.
    fn save(&self, sim: Sim) -> Sim {
        let (comment, text) = self.text.split_once('\n').unwrap();
        let instruction = comment.trim_start_matches(['#', '-', ' ']);
        let Some((path, place)) = instruction.split_once(", ") else {
            return sim.file(&format!("m/{instruction}"), text);
        };
        let path = format!("m/{path}");
        let old = fs::read_to_string(sim.path(&path)).unwrap();
        let Some(line) = place.strip_prefix("below: ") else {
            assert_eq!(place, "at its end");
            return sim.file(&path, old + text);
        };
        let line = format!("{line}\n");
        assert_eq!(old.matches(&line).count(), 1, "{instruction}");
        sim.file(&path, old.replace(&line, &format!("{line}{text}")))
    }
}

/// Each line that `sortie campaign` has printed.
fn lines_of(output: &Output) -> Vec<Json> {
    output.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The mission and outcome of each flight of a campaign, and then its ending.
fn story_of(output: &Output) -> Vec<String> {
    let text = |value: &Json| value.as_str().unwrap().to_owned();
    let mut story = Vec::new();
    for line in lines_of(output) {
        story.push(match line.get("ending") {
            Some(ending) => text(ending),
            None => format!("{} {}", text(&line["mission"]), text(&line["outcome"])),
        });
    }
    story
}
