//! A pilot in their campaign: where they are, what holds for them, and what a flight changes.

use crate::{
    condition::{Condition, Term, Word},
    file::{Award, Routes, Rules, Step, key},
    flight::{DIFFICULTY_SETTING, Flight, USUAL_DIFFICULTY},
    json::fields_from_json,
    record::{Circumstances, MissionResult, Part, Record},
    saves::Save,
};
use serde_json::{Map, Value as Json};
use sortie_sdk::{prelude::*, words};
use std::{collections::BTreeSet, rc::Rc};

#[derive(Clone)]
pub struct Pilot {
    pub rules: Rc<Rules>,
    /// Its `sortie_record` has been taken out, and is `record`.
    pub save: Save,
    pub record: Record,
}

impl Pilot {
    /// Brings a save of any format up to date with its campaign.
    pub fn new(rules: Rc<Rules>, mut save: Save) -> Self {
        let record = save.sortie_record.take();
        let is_format_1 = record.is_none();
        let mut pilot = Self { rules, save, record: record.unwrap_or_default() };
        if is_format_1 {
            pilot.migrate();
        }
        pilot.give_awards();
        pilot
    }

    pub fn to_save(&self) -> Save {
        Save { sortie_record: Some(self.record.clone()), ..self.save.clone() }
    }

    /// Makes a record from a count of wins.
    fn migrate(&mut self) {
        let order = self.rules.former_order();
        let wins = self.save.stage as usize;
        for id in order.iter().take(wins) {
            self.record.missions.insert(key(id), MissionResult { is_won: true, ..MissionResult::default() });
            self.record.last = Some(Flight { mission: key(id), is_won: true, has_survived: true, ..Flight::default() });
        }
        self.record.next = order.get(wins).map(|&id| id.to_owned());
        for (name, text) in &self.rules.file.former.facts.0 {
            self.save.facts.entry(name).or_insert_with(|| text.as_str().into());
        }
    }

    /// Where they are. If the campaign has changed under them, they go on from their last flight.
    pub fn step(&self) -> Step {
        if let Some(index) = self.next_part() {
            return Step::Mission(index);
        }
        if let Some(step) = self.record.next.as_deref().and_then(|next| self.rules.find(next)) {
            return step;
        }
        if let Some(last) = &self.record.last
            && let Some(index) = self.rules.find_mission(&last.mission)
        {
            return self.route(index, last.is_won).unwrap_or(Step::Mission(index));
        }
        let unflown = self.rules.ids.iter().position(|id| !self.record.missions.contains_key(&key(id)));
        unflown.map_or(Step::Over, Step::Mission)
    }

    /// The name of their next mission, if the campaign no longer has it.
    pub fn missing_next(&self) -> Option<&str> {
        self.record.next.as_deref().filter(|next| self.rules.find(next).is_none())
    }

    /// Where a mission leads, as things stand. A defeat may lead nowhere.
    fn route(&self, index: usize, is_won: bool) -> Option<Step> {
        let first_that_holds = |routes: &Routes| {
            let mut open = routes.0.iter().filter(|route| self.allows(route.r#if.as_ref()));
            open.find_map(|route| self.rules.find(&route.to.value))
        };
        let mission = &self.rules.file.mission[index];
        if is_won {
            Some(first_that_holds(&mission.next).unwrap_or(self.rules.step_at(index + 1)))
        } else {
            first_that_holds(&mission.on_defeat)
        }
    }

    /// Refuses a mission with a route to nothing, which would otherwise be passed over.
    pub fn check_routes(&self, index: usize) -> Result {
        let mission = &self.rules.file.mission[index];
        for route in mission.next.0.iter().chain(&mission.on_defeat.0) {
            find_step(&self.rules, &route.to)?;
        }
        Ok(())
    }

    pub fn is_next(&self, flight: &Flight) -> bool {
        self.rules.find(&flight.mission) == Some(self.step())
    }

    /// The pilot as they would be if a flight counted, and whether it leads on. `facts` are those that it ended with.
    pub fn after(&self, flight: &Flight, facts: &Map<String, Json>) -> Aftermath {
        let mut pilot = self.clone();
        let counts = self.is_next(flight) || self.has_lost_a_part(flight);
        let index = self.rules.find_mission(&flight.mission).filter(|_| counts);
        pilot.record.before_last = None;
        if flight.is_won && index.is_some_and(|index| self.rules.is_continued(index)) {
            pilot.record.parts.push(Part { flight: flight.clone(), facts: facts.clone() });
            return Aftermath { pilot, leads_on: true };
        }
        if index.is_some() {
            pilot = pilot.with_parts_counted();
            pilot.add_to_record(flight);
        }
        pilot.save.facts.extend(facts.clone());
        pilot.record.last = Some(flight.clone());
        let Some(index) = index else { return Aftermath { pilot, leads_on: false } };

        // A route may ask about an award, and an award about what comes next.
        pilot.give_awards();
        let Some(step) = pilot.route(index, flight.is_won) else { return Aftermath { pilot, leads_on: false } };
        pilot.record.next = self.rules.name_of(step).map(String::from);
        pilot.give_awards();
        if flight.is_won && self.rules.file.retakes {
            pilot.record.before_last = Some(self.snapshot());
        }
        Aftermath { pilot, leads_on: true }
    }

    /// The pilot after a party's flight of a mission that is not their next. A win gives them its kills, its medals and
    /// its score. Their own story stays as it is. `before` is what the party flew into it with.
    pub fn after_helping(&self, flight: &Flight, before: Circumstances, remembered: Map<String, Json>) -> Pilot {
        let mut pilot = self.clone();
        if !flight.is_won {
            return pilot;
        }
        let mut in_partys_story = self.clone();
        in_partys_story.save.lost = before.lost;
        in_partys_story.save.facts = before.facts;
        in_partys_story.record.missions.remove(&flight.mission);
        // What the party has done before this flight is no reason for a medal.
        let earned_before = in_partys_story.earned(&self.rules.file.medal);
        in_partys_story.add_to_record(flight);
        in_partys_story.save.facts.extend(remembered);
        in_partys_story.record.last = Some(flight.clone());
        for medal in in_partys_story.earned(&self.rules.file.medal) {
            if !earned_before.contains(&medal) {
                pilot.record.medals.insert(medal);
            }
        }
        pilot.save.kills = in_partys_story.save.kills;
        // Going back would take these kills and medals away.
        pilot.record.before_last = None;
        pilot.keep_score(flight);
        pilot.give_awards();
        pilot
    }

    pub fn add_to_record(&mut self, flight: &Flight) {
        let before = Circumstances { lost: self.save.lost.clone(), facts: self.save.facts.clone() };
        let best = self.best(&flight.mission).max(flight.score);
        let result = MissionResult { is_won: flight.is_won, done: flight.done.clone(), best, before: Some(before) };
        self.record.missions.insert(flight.mission.clone(), result);
        self.record.met.extend(flight.met.iter().cloned());
        for (name, kills) in &flight.tallies {
            let tally = self.record.tallies.entry(name.clone()).or_default();
            *tally = tally.saturating_add(*kills);
        }
        for name in &self.rules.file.carries {
            if flight.destroyed.contains(&key(&name.value)) {
                self.save.lost.insert(name.value.clone());
            }
        }
        let is_whole = self.rules.find_mission(&flight.mission).is_none_or(|index| !self.rules.is_continued(index));
        self.save.stage = self.save.stage.saturating_add((flight.is_won && is_whole).into());
        self.save.kills = self.save.kills.saturating_add(flight.kills);
    }

    /// Keeps the score of a mission that has been flown again. Returns whether it is the best yet.
    pub fn keep_score(&mut self, flight: &Flight) -> bool {
        match self.record.missions.get_mut(&flight.mission) {
            Some(result) if result.is_won && flight.score > result.best => {
                result.best = flight.score;
                true
            }
            _ => false,
        }
    }

    pub fn best(&self, mission: &str) -> u32 {
        self.result(mission).map_or(0, |result| result.best)
    }

    pub fn total_score(&self) -> u32 {
        self.record.missions.values().fold(0, |sum, result| sum.saturating_add(result.best))
    }

    pub fn total_kills_of(&self, wingman: &str) -> u32 {
        let name = key(wingman);
        let listed = self.rules.file.wingman.iter().find(|listed| key(&listed.name.value) == name);
        let earned = self.record.tallies.get(&name).copied().unwrap_or(0);
        earned.saturating_add(listed.map_or(0, |listed| listed.kills))
    }

    pub fn result(&self, mission: &str) -> Option<&MissionResult> {
        self.record.missions.get(&key(mission))
    }

    /// The index of the highest rank that they have been given.
    pub fn rank(&self) -> Option<usize> {
        self.rules.file.rank.iter().rposition(|rank| self.record.ranks.contains(&key(&rank.name.value)))
    }

    pub fn difficulty(&self) -> &str {
        self.save.settings.get(DIFFICULTY_SETTING).and_then(Json::as_str).unwrap_or(USUAL_DIFFICULTY)
    }

    pub fn give_awards(&mut self) {
        let rules = self.rules.clone();
        let medals = self.earned(&rules.file.medal);
        self.record.medals.extend(medals.difference(&self.record.missed_medals).cloned());
        let ranks = self.earned(&rules.file.rank);
        self.record.ranks.extend(ranks);
        let unlocks = self.earned(&rules.file.unlock);
        self.record.unlocks.extend(unlocks);
    }

    fn earned(&self, awards: &[Award]) -> BTreeSet<String> {
        awards.iter().filter(|award| self.allows(award.r#if.as_ref())).map(|award| key(&award.name.value)).collect()
    }

    /// Whether a condition holds, or there is none.
    pub fn allows(&self, condition: Option<&Condition>) -> bool {
        condition.is_none_or(|condition| condition.holds(&|word| self.meaning(word)))
    }

    fn meaning(&self, word: &Word) -> Term {
        let record = &self.record;
        let last = record.last.as_ref();
        let of_last = |is_so: &dyn Fn(&Flight) -> bool| Term::Truth(last.is_some_and(is_so));
        let of_mission =
            |id: &str, is_so: &dyn Fn(&MissionResult) -> bool| Term::Truth(self.result(id).is_some_and(is_so));
        let count = |count: u32| Term::Number(count.into());
        match word {
            Word::Won(None) => of_last(&|flight| flight.is_won),
            Word::Failed(None) => of_last(&|flight| !flight.is_won),
            Word::Survived => of_last(&|flight| flight.has_survived),
            Word::After(id) => of_last(&|flight| flight.mission == key(id)),
            Word::Destroyed(ship) => of_last(&|flight| flight.destroyed.contains(&key(ship))),
            Word::Done { mission: None, objective } => of_last(&|flight| flight.done.contains(&key(objective))),
            Word::Done { mission: Some(id), objective } => {
                of_mission(id, &|result| result.done.contains(&key(objective)))
            }
            Word::Won(Some(id)) => of_mission(id, &|result| result.is_won),
            Word::Failed(Some(id)) => of_mission(id, &|result| !result.is_won),
            Word::Flown(id) => of_mission(id, &|_| true),
            Word::Next(name) => Term::Truth(self.is_bound_for(name)),
            Word::Lost(ship) => Term::Truth(self.save.lost.iter().any(|lost| key(lost) == key(ship))),
            Word::Fact(name) => Term::Text(self.fact(name).into()),
            Word::Kills(None) => count(last.map_or(0, |flight| flight.kills)),
            Word::Kills(Some(name)) => {
                count(last.and_then(|flight| flight.tallies.get(&key(name))).map_or(0, |&kills| kills))
            }
            Word::TotalKills(None) => count(self.save.kills),
            Word::TotalKills(Some(name)) => count(self.total_kills_of(name)),
            Word::Score => count(last.map_or(0, |flight| flight.score)),
            Word::Seconds => count(last.map_or(0, |flight| flight.seconds)),
            Word::TotalScore => count(self.total_score()),
            Word::Wins => count(self.save.stage),
            Word::Rank(name) => {
                let wanted = self.rules.file.rank.iter().position(|rank| key(&rank.name.value) == key(name));
                Term::Truth(wanted.is_some() && self.rank() >= wanted)
            }
            Word::Medal(name) => Term::Truth(record.medals.contains(&key(name))),
            Word::Unlock(name) => Term::Truth(record.unlocks.contains(&key(name))),
            Word::Met(kind) => Term::Truth(record.met.contains(&key(kind))),
            Word::Difficulty => Term::Text(self.difficulty().into()),
        }
    }

    /// It does not ask [`step`](Self::step), which may be what is asking.
    fn is_bound_for(&self, name: &str) -> bool {
        match &self.record.next {
            Some(next) => key(next) == key(name),
            None => self.record.last.is_none() && self.rules.find(name) == Some(Step::Mission(0)),
        }
    }

    fn fact(&self, name: &str) -> &str {
        let default = || self.rules.file.facts.0.get(name).map(String::as_str);
        self.save.facts.get(name).and_then(Json::as_str).or_else(default).unwrap_or_default()
    }

    /// What they carry into a mission. One that they fly again is as they found it the first time.
    pub fn carried(&self, index: usize) -> Result<Fields> {
        let Some(id) = self.rules.ids.get(index) else { return Err(Error::new("the campaign has no such mission")) };
        self.check_routes(index)?;
        let first_time = self.result(id).and_then(|result| result.before.clone());
        let Circumstances { lost, mut facts } = match first_time {
            Some(before) if self.step() != Step::Mission(index) => before,
            _ => {
                let Save { lost, facts, .. } = self.with_parts_counted().save;
                Circumstances { lost, facts }
            }
        };
        for (name, text) in &self.rules.file.facts.0 {
            facts.entry(name).or_insert_with(|| text.as_str().into());
        }
        let mut ships = Fields::default();
        for name in &lost {
            ships.set(name.clone(), Fields::default().with("reserve", true));
        }
        Ok(Fields::default()
            .with("stage", index as u32)
            .with("mission", id.clone())
            .with("settings", fields_from_json(&self.save.settings))
            .with("facts", fields_from_json(&facts))
            .with("lost", text_list(&lost))
            .with("ships", ships)
            .with("scripts", text_list(&self.rules.file.scripts)))
    }
}

/// What follows from a flight.
pub struct Aftermath {
    pub pilot: Pilot,
    /// Whether it was of their next mission, and takes them to another step.
    pub leads_on: bool,
}

pub fn text_list<'a>(texts: impl IntoIterator<Item = &'a String>) -> Value {
    Value::List(texts.into_iter().cloned().map(Value::from).collect())
}

pub fn find_step(rules: &Rules, name: &Located<String>) -> Result<Step> {
    rules.find(&name.value).ok_or_else(|| {
        let message = format!("this campaign has no mission or ending called {:?}", name.value);
        words::unknown(message, &name.value, &rules.step_names()).at(name.span)
    })
}
