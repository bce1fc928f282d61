//! A campaign that several pilots fly together. The story is their leader's, and each has a save of their own.

use crate::{
    Campaign,
    careers::{career_of, new_save},
    flight::{DIFFICULTIES, DIFFICULTY_SETTING, Flight},
    json::{pack, unpack},
    pilot::{Aftermath, Pilot, text_list},
    record::{Circumstances, Record},
    saves::{Opened, Save},
};
use serde_json::{Map, Value as Json};
use sortie_sdk::{
    abi::game::campaign::{Career, Party},
    events::FieldValue,
    prelude::*,
};
use std::hash::{BuildHasher, RandomState};

/// The key of a shared story that holds its leader's save.
pub const STORY: &str = "story";

/// What a party's flight carries, beside what any flight of the campaign does.
pub struct CarriedParty {
    /// No other flight has it.
    pub id: String,
    pub story: Fields,
    /// For each seat, the badge of its pilot, or nothing.
    badges: Vec<String>,
}

impl CarriedParty {
    pub fn read(carried: &Value) -> Option<Self> {
        let table = Option::<Fields>::from_value(Fields::from_value(carried).get("party"))?;
        Some(Self {
            id: String::from_value(table.get("id")),
            badges: Vec::from_value(table.get("badges")),
            story: Fields::default().with(STORY, table.get(STORY).clone()),
        })
    }
}

/// What a party's flight means to one of its pilots.
pub struct Share {
    /// The number of their save.
    pub number: u32,
    pub before: Pilot,
    pub flight: Flight,
    pub aftermath: Aftermath,
}

/// A text that no other call gives, on any machine.
fn unique_text() -> String {
    format!("{:016x}", RandomState::new().hash_one(std::time::SystemTime::now()))
}

/// What others need of a pilot to be briefed with them.
pub fn story_of(pilot: &Pilot) -> Result<Fields> {
    let mut save = pilot.to_save();
    save.mods.clear();
    save.rest.clear();
    if let Some(record) = &mut save.sortie_record {
        record.before_last = None;
    }
    Ok(Fields::default().with(STORY, pack(&save)?))
}

impl Campaign {
    pub fn leader_of(&self, story: &Fields) -> Result<Pilot> {
        self.pilot_of(unpack(story.get(STORY))?)
    }

    /// The number and the save of the pilot in a seat, if that save is on this machine.
    pub fn find_member(&self, party: &CarriedParty, seat: usize) -> Result<Option<(u32, Save)>> {
        let Some(badge) = party.badges.get(seat) else { return Ok(None) };
        for number in self.saves.numbers()? {
            if let Ok(Opened { save, .. }) = self.saves.read(number)
                && save.sortie_record.as_ref().is_some_and(|record| record.badge.as_ref() == Some(badge))
            {
                return Ok(Some((number, save)));
            }
        }
        Ok(None)
    }

    /// What this flight means to the pilot in a seat, if their save is on this machine and of the same campaign.
    pub fn share_of(&self, view: &View, party: &CarriedParty, seat: usize, is_won: bool) -> Result<Option<Share>> {
        let Some((number, save)) = self.find_member(party, seat)? else { return Ok(None) };
        if Name::new(&save.campaign) != Name::new(&self.leader_of(&party.story)?.save.campaign) {
            return Ok(None);
        }
        let before = self.pilot_of(save)?;
        let flight = self.flight(view, &before, seat, is_won)?;
        let aftermath = self.aftermath_for(&before, &flight, party);
        Ok(Some(Share { number, before, flight, aftermath }))
    }

    fn aftermath_for(&self, pilot: &Pilot, flight: &Flight, party: &CarriedParty) -> Aftermath {
        let has_counted_already = pilot.record.last_party.as_ref() == Some(&party.id);
        let mut aftermath = if has_counted_already {
            Aftermath { pilot: pilot.clone(), leads_on: false }
        } else if pilot.is_next(flight) {
            // The leader's earlier facts stay the leader's.
            pilot.after(flight, &self.remembered())
        } else {
            let lost = self.carried.lost.iter().cloned().collect();
            let before = Circumstances { lost, facts: self.carried.facts.clone() };
            Aftermath { pilot: pilot.after_helping(flight, before, self.remembered()), leads_on: false }
        };
        aftermath.pilot.record.last_party = Some(party.id.clone());
        aftermath
    }

    /// The facts that scripts have set in this flight.
    pub fn remembered(&self) -> Map<String, Json> {
        let mut facts = self.facts.borrow().clone();
        let names = self.remembered_names.borrow();
        facts.retain(|name, _| names.contains(name));
        facts
    }
}

impl Party for Campaign {
    fn share(&self, number: u32) -> Result<Fields> {
        story_of(&self.pilot(number)?)
    }

    fn leader(&self, story: &Fields) -> Result<Career> {
        let save: Save = unpack(story.get(STORY))?;
        let rules = self.rules(&save.campaign)?;
        Ok(career_of(0, Opened { save, notices: Vec::new() }, &Ok(rules)))
    }

    fn enlist(&self, name: RStr<'_>, story: &Fields) -> Result<u32> {
        let leader = self.leader_of(story)?;
        // Of the settings that another machine has sent, only this one is fit to keep.
        let mut settings = Map::new();
        if DIFFICULTIES.contains(&leader.difficulty()) {
            settings.insert(DIFFICULTY_SETTING.into(), leader.difficulty().into());
        }
        let Pilot { save, record, .. } = leader;
        let Record { next, mut missions, last, met, tallies, mut parts, .. } = record;
        for result in missions.values_mut() {
            result.best = 0;
        }
        for part in &mut parts {
            part.flight.kills = 0;
            part.flight.score = 0;
        }
        let record = Record { next, missions, last, met, tallies, parts, ..Record::default() };
        let mut pilot = self.pilot_of(Save {
            name: name.to_string(),
            campaign: save.campaign,
            stage: save.stage,
            lost: save.lost,
            facts: save.facts,
            settings,
            sortie_record: Some(record),
            ..new_save()
        })?;
        pilot.record.missed_medals = std::mem::take(&mut pilot.record.medals);

        let number = self.saves.next_number()?;
        self.saves.write(number, pilot.to_save())?;
        Ok(number)
    }

    fn badge(&self, number: u32) -> Result<RString> {
        let mut pilot = self.pilot(number)?;
        if let Some(badge) = pilot.record.badge {
            return Ok(badge.into());
        }
        let badge = unique_text();
        pilot.record.badge = Some(badge.clone());
        self.saves.write(number, pilot.to_save())?;
        Ok(badge.into())
    }

    fn carried(&self, story: &Fields, stage: u32, badges: RSlice<'_, RString>) -> Result<Fields> {
        let mut leader = self.leader_of(story)?;
        // Each seat has its own.
        for key in self.saves.shell.keys()? {
            if key.setting.is_personal() {
                leader.save.settings.remove(&*key.path);
            }
        }
        let badges: Vec<String> = badges.iter().map(RString::to_string).collect();
        let party = story.clone().with("id", unique_text()).with("badges", text_list(&badges));
        Ok(leader.carried(stage as usize)?.with("party", party))
    }
}
