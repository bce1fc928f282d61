//! A pilot and their campaign, as the screens between missions see them.

pub mod chart;
pub mod file;
pub mod movies;
pub mod speech;

use crate::{app::App, records::field, words::is_same_name};
use file::{Awards, CampaignFile, DatabaseEntry, Ending, Medal, Unlock};
use sortie_sdk::{
    abi::game::campaign::{Career, StoryRef},
    prelude::*,
};
use std::rc::Rc;

/// A mission that a pilot has won.
#[derive(Clone, Copy)]
pub struct Win {
    /// An index of the campaign's missions.
    pub stage: usize,
    pub best_score: u32,
}

pub struct Pilot {
    pub career: Career,
    /// It has only the entries whose conditions hold.
    pub file: CampaignFile,
    pub awards: Awards,
    /// How many entries the database has, with those whose conditions do not hold.
    pub database_size: usize,
    conditions: Conditions,
}

/// Says which entries of a file hold for a pilot.
struct Conditions {
    story: Option<StoryRef>,
    pilot: u32,
    debrief: Fields,
}

impl Conditions {
    fn filter(&self, node: Node) -> Result<Node> {
        match &self.story {
            Some(story) => story.filter(self.pilot, &self.debrief, &node),
            None => Ok(node),
        }
    }
}

/// Whether a list of names in a record has this one.
pub fn lists(record: &Fields, key: &str, name: &str) -> bool {
    record.get(key).items().iter().filter_map(Value::text).any(|listed| is_same_name(listed, name))
}

/// A wingman's kills in a career's `extras`, or in a debrief.
pub fn tally(record: &Fields, wingman: &str) -> u32 {
    let tallies: Fields = field(record, "tallies");
    let own = tallies.0.iter().find(|tally| is_same_name(&tally.key, wingman));
    own.and_then(|tally| tally.value.number()).unwrap_or_default() as u32
}

impl Pilot {
    pub fn load(app: &App, view: &View, number: u32) -> Result<Rc<Self>> {
        Self::after(app, view, number, &Fields::default())
    }

    /// Its conditions go by how things stand after a flight, whether or not that has been saved.
    pub fn after(app: &App, view: &View, number: u32, debrief: &Fields) -> Result<Rc<Self>> {
        let campaigns = app.campaigns(view)?;
        let Some(career) = campaigns.careers()?.into_iter().find(|career| career.number == number) else {
            return Err(Error::new(tr!("There is no such pilot.")));
        };
        Self::of_career(app, view, career, debrief)
    }

    /// The leader of a party, from the story that they have shared. Its conditions go by `debrief`, which is that
    /// story, or what has come of the party's flight.
    pub fn of_party(app: &App, view: &View, story: &Fields, debrief: &Fields) -> Result<Rc<Self>> {
        Self::of_career(app, view, app.party(view)?.leader(story)?, debrief)
    }

    fn of_career(app: &App, view: &View, career: Career, debrief: &Fields) -> Result<Rc<Self>> {
        let whole = app.campaigns(view)?.file(career.campaign.as_rstr())?;
        // An older plugin that keeps pilots of its own gives no extras, and the story knows nothing of them.
        let story = app.story(view).filter(|_| !career.extras.0.is_empty());
        let conditions = Conditions { story, pilot: career.number, debrief: debrief.clone() };
        Ok(Rc::new(Self {
            awards: Awards::read(&whole)?,
            database_size: whole.get("database").map_or(0, |entries| entries.children.len()),
            file: CampaignFile::read(&conditions.filter(whole)?)?,
            career,
            conditions,
        }))
    }

    /// Leaves out each entry of a file whose condition does not hold.
    pub fn filter(&self, node: Node) -> Result<Node> {
        self.conditions.filter(node)
    }

    /// The index of their next mission, unless they have finished.
    pub fn next_stage(&self) -> Option<usize> {
        Some(self.career.stage as usize).filter(|&stage| stage < self.file.mission.len())
    }

    pub fn wins(&self) -> Vec<Win> {
        let count = self.file.mission.len();
        let Some(won) = field::<Option<Vec<Fields>>>(&self.career.extras, "won") else {
            // An older plugin keeps only a count.
            return (0..count.min(self.career.stage as usize)).map(|stage| Win { stage, best_score: 0 }).collect();
        };
        let wins = won.iter().map(|win| Win { stage: field(win, "stage"), best_score: field(win, "best") });
        wins.filter(|win| win.stage < count).collect()
    }

    pub fn ending(&self) -> Option<&Ending> {
        let name = self.career.extras.get("ending").text()?;
        self.file.ending.iter().find(|ending| is_same_name(&ending.name, name))
    }

    /// The index of the rank that a career's `extras`, or a debrief, names.
    pub fn rank_in(&self, record: &Fields) -> Option<usize> {
        let name = record.get("rank").text()?;
        self.awards.rank.iter().position(|rank| is_same_name(&rank.name, name))
    }

    pub fn medals_in(&self, record: &Fields) -> Vec<&Medal> {
        self.awards.medal.iter().filter(|medal| lists(record, "medals", &medal.name)).collect()
    }

    pub fn unlocks_in(&self, record: &Fields) -> Vec<&Unlock> {
        self.awards.unlock.iter().filter(|unlock| lists(record, "unlocks", &unlock.name)).collect()
    }

    pub fn has_lost(&self, ship: &str) -> bool {
        self.career.lost.iter().any(|lost| is_same_name(lost, ship))
    }

    /// The entries of the database that they can read.
    pub fn known_ships(&self) -> Vec<&DatabaseEntry> {
        let is_known = |entry: &&DatabaseEntry| entry.r#if.is_some() || lists(&self.career.extras, "met", &entry.ship);
        self.file.database.iter().filter(is_known).collect()
    }

    /// The mission that runs behind their screens. One that does not exist is done without.
    pub fn backdrop(&self, app: &App) -> Option<String> {
        self.file
            .backdrop
            .clone()
            .filter(|name| sortie_sdk::check::file_name(&app.host.files, "missions", name).is_ok())
    }

    /// The name of the room, if the campaign has one.
    pub fn room(&self) -> Option<&str> {
        let has_contents = !self.file.news.is_empty() || !self.file.talk.is_empty() || self.database_size > 0;
        self.file.room.as_deref().or(has_contents.then_some(tr!("Ready room")))
    }
}

/// How many missions a pilot has won.
pub fn count_wins(career: &Career) -> u32 {
    field::<Option<u32>>(&career.extras, "wins").unwrap_or(career.stage)
}
