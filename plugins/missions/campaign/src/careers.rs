//! What the menus ask of the campaign: the list of pilots, what one carries into a mission, and the saving of a win.

use crate::{
    Campaign,
    file::{Rules, Step},
    flight::Flight,
    json::{fields_from_json, to_json},
    parts,
    pilot::{Pilot, text_list},
    record::Record,
    saves::{Opened, Save},
};
use sortie_sdk::{
    abi::game::campaign::{Campaigns, Career},
    prelude::*,
    words::verbatim,
};
use std::{cmp::Reverse, collections::HashMap, rc::Rc};

/// The `number` of a pilot who has no save yet.
const NEW_PILOT: u32 = 0;

struct ListedCareer {
    career: Career,
    /// The pilot with the highest flew last.
    turn: u32,
}

impl Campaign {
    /// A campaign's file, without the parts that are files of their own.
    pub fn main_file(&self, name: &str) -> Result<Node> {
        self.game.host.files.document(format!("campaigns/{name}.toml").as_str().into(), "campaign".into())
    }

    pub fn rules(&self, name: &str) -> Result<Rc<Rules>> {
        Ok(Rc::new(Rules::read(&self.main_file(name)?)?))
    }

    pub fn pilot_of(&self, save: Save) -> Result<Pilot> {
        Ok(Pilot::new(self.rules(&save.campaign)?, save))
    }

    pub fn pilot(&self, number: u32) -> Result<Pilot> {
        self.pilot_of(self.saves.read(number)?.save)
    }

    /// Saves a pilot back at the first part of their mission, if this flight is a defeat in a later one.
    pub fn save_setback(&self, number: u32, pilot: &Pilot, flight: &Flight) -> Result {
        match pilot.starting_over(flight) {
            Some(pilot) => self.saves.write(number, pilot.to_save()),
            None => Ok(()),
        }
    }

    /// Does that for the local pilot. Any other defeat writes nothing, so a save that cannot be read is no fault here.
    fn start_over(&self, view: &View) -> Result {
        let seat = view.local_seat();
        let member = self.party.as_ref().and_then(|party| self.find_member(party, seat).ok()?);
        let Some(number) = member.map(|(number, _)| number).or(self.carried.pilot) else { return Ok(()) };
        let Some(pilot) = self.pilot(number).ok().filter(|pilot| pilot.next_part().is_some()) else { return Ok(()) };
        self.save_setback(number, &pilot, &self.flight(view, &pilot, seat, false)?)
    }
}

/// The save of a pilot who has flown nothing.
pub fn new_save() -> Save {
    Save { sortie_record: Some(Record::default()), ..Save::default() }
}

/// What a pilot has done and earned.
pub fn standing(pilot: &Pilot) -> Fields {
    let Pilot { rules, save, record } = pilot;
    let mut won = Vec::new();
    for (index, id) in rules.ids.iter().enumerate() {
        if let Some(result) = pilot.result(id).filter(|result| result.is_won) {
            won.push(Value::from(Fields::default().with("stage", index as u32).with("best", result.best)));
        }
    }
    let mut tallies = Fields::default();
    for wingman in &rules.file.wingman {
        tallies.set(wingman.name.value.clone(), pilot.total_kills_of(&wingman.name.value));
    }
    let mut standing = Fields::default()
        .with("wins", save.stage)
        .with("total_score", pilot.total_score())
        .with("medals", text_list(&record.medals))
        .with("unlocks", text_list(&record.unlocks))
        .with("met", text_list(&record.met))
        .with("tallies", tallies)
        .with("won", won);
    if let Some(rank) = pilot.rank() {
        standing.set("rank", rules.file.rank[rank].name.value.clone());
    }
    if let Some(badge) = &record.badge {
        standing.set("badge", badge.clone());
    }
    if let Step::Ending(index) = pilot.step() {
        standing.set("ending", rules.file.ending[index].name.value.clone());
    }
    standing
}

pub fn career_of(number: u32, opened: Opened, rules: &Result<Rc<Rules>>) -> Career {
    let Opened { save, mut notices } = opened;
    let mut career = Career {
        number,
        name: save.name.as_str().into(),
        campaign: save.campaign.as_str().into(),
        settings: fields_from_json(&save.settings),
        stage: save.stage,
        kills: save.kills,
        lost: save.lost.iter().map(|name| name.as_str().into()).collect(),
        is_refused: rules.is_err(),
        ..Career::default()
    };
    match rules {
        Ok(rules) => {
            let pilot = Pilot::new(rules.clone(), save);
            if let Some(mission) = pilot.missing_next() {
                notices.push(tr!(
                    "Its next mission, {mission}, is no longer in the campaign.",
                    mission = verbatim(mission)
                ));
            }
            career.stage = match pilot.step() {
                Step::Mission(index) => index as u32,
                Step::Ending(_) | Step::Over => rules.ids.len() as u32,
            };
            career.extras = standing(&pilot);
        }
        Err(problem) => {
            let campaign = verbatim(&save.campaign);
            notices.push(tr!(
                "Its campaign, {campaign}, cannot be read: {problem}.",
                campaign = campaign,
                problem = problem
            ));
        }
    }
    let together = |first: String, second: String| tr!("{first} {second}", first = first, second = second);
    career.notice = notices.into_iter().reduce(together).unwrap_or_default().into();
    career
}

fn unreadable_career(number: u32, problem: Error) -> Career {
    let name = format!("pilot-{number}").into();
    Career { number, name, notice: problem.message, is_refused: true, ..Career::default() }
}

impl Campaigns for Campaign {
    fn careers(&self) -> Result<RVec<Career>> {
        let loaded_mods = self.saves.loaded_mods()?;
        // Many pilots may be flying one campaign.
        let mut all_rules = HashMap::new();
        let mut listed = Vec::new();
        for number in self.saves.numbers()? {
            listed.push(match self.saves.read(number) {
                Ok(mut opened) => {
                    opened.note_missing_mods(&loaded_mods);
                    let rules =
                        all_rules.entry(opened.save.campaign.clone()).or_insert_with_key(|name| self.rules(name));
                    ListedCareer { turn: opened.save.turn, career: career_of(number, opened, rules) }
                }
                Err(problem) => ListedCareer { turn: 0, career: unreadable_career(number, problem) },
            });
        }
        listed.sort_by_key(|listed| Reverse(listed.turn));
        Ok(listed.into_iter().map(|listed| listed.career).collect())
    }

    fn enlist(&self, career: &Career) -> Result<u32> {
        let is_new = career.number == NEW_PILOT;
        let number = if is_new { self.saves.next_number()? } else { career.number };
        let mut save = if is_new { new_save() } else { self.saves.read(number)?.save };
        save.name = career.name.to_string();
        save.campaign = career.campaign.to_string();
        for setting in &career.settings.0 {
            save.settings.insert(setting.key.to_string(), to_json(&setting.value));
        }
        let mut pilot = self.pilot_of(save)?;
        if is_new && let Value::Table(start) = career.extras.get("start") {
            pilot.save.kills = career.kills;
            pilot.give_head_start(start)?;
        }
        self.saves.write(number, pilot.to_save())?;
        Ok(number)
    }

    fn file(&self, campaign: RStr<'_>) -> Result<Node> {
        parts::join(&self.game.host, self.main_file(&campaign)?)
    }

    fn carried(&self, number: u32, stage: u32) -> Result<Fields> {
        Ok(self.pilot(number)?.carried(stage as usize)?.with("pilot", number))
    }

    fn conclude(&self, view: &View) -> Result {
        if view.outcome() != Outcome::SUCCESS {
            return self.start_over(view);
        }
        if let Some(party) = &self.party {
            let Some(share) = self.share_of(view, party, view.local_seat(), true)? else { return Ok(()) };
            return self.saves.write(share.number, share.aftermath.pilot.to_save());
        }
        let Some(number) = self.carried.pilot else { return Ok(()) };
        let pilot = self.pilot(number)?;
        let flight = self.flight(view, &pilot, view.local_seat(), true)?;
        let mut pilot = pilot.before_retaking(&flight);
        if pilot.is_next(&flight) {
            pilot = pilot.after(&flight, &self.facts.borrow()).pilot;
        } else if !pilot.keep_score(&flight) {
            return Ok(());
        }
        self.saves.write(number, pilot.to_save())
    }
}
