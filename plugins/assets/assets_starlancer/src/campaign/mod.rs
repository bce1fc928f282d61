//! Describes the retail campaign as a file of `campaigns/`, like any other. The manual: `docs/starlancer-campaign.md`.

mod awards;
pub mod import;
mod loadout;
mod movies;
pub mod order;
mod texts;

use crate::{NOTICE, catalogue::PREFIX, formats::strings, install::Install};
use order::{Mission, Order, Part};
use serde_json::{Map, Value as Json, json};
use sortie_sdk::prelude::*;
use std::collections::BTreeMap;

/// Its file, with no ending.
pub const NAME: &str = "starlancer";
pub const TITLE: &str = "StarLancer";
pub const TERMINAL_STRINGS: &str = "itaclang.dll";

/// The variables that are 1 in a new campaign, and that outlast an attempt.
const SET_AT_FIRST: [usize; 19] = [5, 6, 7, 8, 13, 16, 17, 18, 19, 20, 21, 22, 23, 29, 30, 31, 32, 35, 36];
/// The pilots of the wing's second, third and fourth ships. The story chooses the other two.
const FIRST_WING: [i16; 3] = [85, 108, 86];
/// The pilots who take the places of those who die, in turn.
const SPARE_PILOTS: [i16; 65] = [
    119, 87, 88, 89, 90, 91, 92, 93, 94, 96, 97, 98, 99, 100, 102, 103, 104, 105, 138, 107, 185, 109, 110, 139, 111,
    112, 113, 114, 115, 116, 117, 118, 140, 141, 142, 143, 144, 145, 146, 144, 147, 148, 149, 150, 151, 152, 153, 154,
    155, 156, 157, 158, 159, 160, 161, 162, 163, 164, 165, 166, 167, 168, 169, 170, 171,
];

const VICTORY: &str = "victory";
const TRANSFER: &str = "transfer";
/// The id of the string of mission 1's date. The others follow it.
const FIRST_DATE: usize = 978;
const CREDITS_MUSIC: &str = "new_sim07";

// Conditions on how the last flight ended.
const IS_RESCUED: &str = "fact.sl_ending == 'rescued'";
const IS_BACK: &str = "(fact.sl_ending == 'landed' or fact.sl_ending == 'over' or fact.sl_ending == 'rescued')";
const IS_TOTAL_FAILURE: &str = "fact.sl_rating < 0";
const IS_LAST_RESCUE: &str = "(fact.sl_ending == 'rescued' and fact.sl_rescues >= 3)";

fn is_career_over() -> String {
    format!("({IS_LAST_RESCUE} or {IS_BACK} and {IS_TOTAL_FAILURE})")
}

/// The fact that holds one of the scripts' variables.
fn variable(number: usize) -> String {
    format!("sl_v{number}")
}

fn with_commas(pilots: &[i16]) -> String {
    pilots.iter().map(i16::to_string).collect::<Vec<_>>().join(",")
}

/// What the campaign's file is made from. Whatever the install lacks is left out of it.
struct Sources<'a> {
    install: &'a Install,
    order: Order,
    /// The path of each movie, by the name of its file.
    movies: BTreeMap<String, String>,
    /// The texts of the terminal at which the original's pilot reads debriefings and news.
    terminal_strings: Vec<String>,
}

/// The texts of debriefings and news.
pub fn terminal_strings(install: &Install) -> Result<Vec<String>> {
    strings::read(&install.file(TERMINAL_STRINGS)?.bytes())
}

/// The campaign's file, as a table in which a key with no value is null.
pub fn file(install: &Install) -> Json {
    let terminal_strings = terminal_strings(install).unwrap_or_default();
    let sources = Sources { install, order: Order::of(install), movies: install.movies(), terminal_strings };
    let mut missions: Vec<Json> = sources.order.missions.iter().map(|mission| sources.mission(mission)).collect();
    if let Some(last) = missions.last_mut() {
        last["next"] = json!(VICTORY);
    }
    json!({
        "title": TITLE,
        "facts": first_facts(),
        "kills": "sl_kills",
        "retakes": true,
        "keeps_loadout": true,
        "mission": missions,
        "ending": sources.endings(),
        "rank": sources.ranks(),
        "medal": sources.medals(),
        "unlock": sources.unlocks(),
        "news": sources.news(),
    })
}

fn first_facts() -> Map<String, Json> {
    let mut facts = Map::new();
    for (name, text) in
        [("campaign", "true"), ("ending", ""), ("rating", "0"), ("objectives_met", ""), ("rescues", "0")]
    {
        facts.insert(format!("{PREFIX}{name}"), text.into());
    }
    facts.insert("sl_wing".into(), with_commas(&FIRST_WING).into());
    facts.insert("sl_spares".into(), with_commas(&SPARE_PILOTS).into());
    for number in SET_AT_FIRST {
        facts.insert(variable(number), "1".into());
    }
    facts
}

impl Sources<'_> {
    /// One of the game's own texts.
    fn string(&self, id: usize) -> Option<String> {
        self.install.strings().ok()?.get(id).cloned()
    }

    /// What says a line of speech.
    fn line(&self, name: &str) -> Option<String> {
        if self.install.has_speech(name) { Some(format!("{PREFIX}line_{name}")) } else { None }
    }

    fn mission(&self, mission: &Mission) -> Json {
        let mut table = json!({
            "name": mission.name,
            "title": mission.title(),
            "with_several": mission.with_several,
            "continues": mission.part == Part::Second,
            "on_defeat": [{ "if": is_career_over(), "to": TRANSFER }],
            "stage": [self.briefing(mission)],
            "movie": self.mission_movies(mission),
            "debriefing": self.debriefing(mission),
        });
        self.add_loadout(&mut table, mission);
        table
    }

    /// All that the original tells the pilot is in the briefing's movie.
    fn briefing(&self, mission: &Mission) -> Json {
        let carrier = if mission.is_from_reliant() { loadout::RELIANT } else { loadout::YAMATO };
        let is_first = mission.part != Part::Second;
        json!({
            "title": self.string(FIRST_DATE + mission.number - 1).unwrap_or(mission.title()),
            "ship": self.ship(carrier),
            "say": self.line(&format!("enrbr_tag{:02}", mission.number)).filter(|_| is_first),
            "text": NOTICE,
        })
    }

    fn endings(&self) -> Json {
        let has_music = self.install.loose("music", ".wav").contains(&format!("{CREDITS_MUSIC}.wav"));
        json!([
            {
                "name": VICTORY,
                "title": tr!("Victory"),
                "text": tr!("You have flown the last mission of the campaign."),
                "say": self.line("enddebriefing"),
                "music": Some(CREDITS_MUSIC).filter(|_| has_music),
                "movie": self.ending_movies(),
                "credits": self.credits(),
            },
            {
                "name": TRANSFER,
                "title": tr!("Transferred"),
                "text": tr!("You have been taken off the squadron, and your career is over."),
            },
        ])
    }
}
