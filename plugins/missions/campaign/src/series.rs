//! A campaign as `sortie campaign` flies it, with no menus.

use crate::{
    Campaign,
    careers::{new_save, standing},
    check::warn_of_unread_facts,
    file::Step,
    json::{from_json, pack, to_json, unpack},
    party::CarriedParty,
    pilot::{Pilot, text_list},
    saves::Save,
    story::report,
};
use serde::{Deserialize, Serialize};
use sortie_sdk::{
    abi::{
        game::{
            campaign::Party,
            objective::{ObjectivesRef, Progress},
        },
        host::tools::{Leg, Series},
    },
    check,
    events::FieldValue,
    prelude::*,
    words,
};

/// The most pilots who fly a campaign together.
const MOST_PILOTS: usize = 4;

/// What is handed from each flight to the next.
#[derive(Serialize, Deserialize)]
struct State {
    /// The number of the save that is written, if one is.
    number: Option<u32>,
    save: Save,
    /// If it is flown by a party, the number of each seat's save.
    party: Vec<u32>,
}

impl Campaign {
    /// The number of the pilot with this name in this campaign, if there is one.
    fn find_by_name(&self, campaign: &str, name: &str) -> Result<Option<u32>> {
        let is_theirs = |save: &Save| save.name == name && Name::new(&save.campaign) == Name::new(campaign);
        let numbers = self.saves.numbers()?;
        Ok(numbers.into_iter().find(|&number| self.saves.read(number).is_ok_and(|opened| is_theirs(&opened.save))))
    }

    /// The pilot with this name in this campaign, or else a new one.
    fn find_or_enlist(&self, campaign: &str, name: Option<&str>) -> Result<State> {
        let mut save = new_save();
        save.campaign = campaign.into();
        let party = Vec::new();
        let Some(name) = name else { return Ok(State { number: None, save, party }) };
        if let Some(number) = self.find_by_name(campaign, name)? {
            return Ok(State { number: Some(number), save: self.saves.read(number)?.save, party });
        }
        save.name = name.into();
        Ok(State { number: Some(self.saves.next_number()?), save, party })
    }

    /// Saves a leader, and finds their guests. One who has no save joins the story where it stands.
    fn gather(&self, number: u32, leader: &Pilot, guests: &[String]) -> Result<Vec<u32>> {
        if guests.len() >= MOST_PILOTS {
            return Err(Error::new(format_args!("a party has up to {MOST_PILOTS} pilots")).help("name fewer guests."));
        }
        self.saves.write(number, leader.to_save())?;
        let mut party = vec![number];
        for name in guests {
            let guest = match self.find_by_name(&leader.save.campaign, name)? {
                Some(guest) => guest,
                None => Party::enlist(self, name.as_str().into(), &self.share(number)?)?,
            };
            if party.contains(&guest) {
                return Err(Error::new(format_args!("{name:?} cannot have two seats")).help("name each pilot once."));
            }
            party.push(guest);
        }
        Ok(party)
    }

    /// Where a party goes next, which is where its leader does.
    fn party_leg(&self, party: Vec<u32>) -> Result<Leg> {
        let badges = party.iter().map(|&number| self.badge(number)).collect::<Result<RVec<RString>>>()?;
        let leader = self.pilot(party[0])?;
        let mut leg = self.leg(None, &leader, party.len())?;
        if let Step::Mission(index) = leader.step() {
            leg.carried = Party::carried(self, &self.share(party[0])?, index as u32, badges.as_rslice())?;
            if let Some(kind) = self.first_ship(&leader, index)? {
                let ship = Value::from(Fields::default().with("type", kind));
                leg.carried.set("players", vec![ship; party.len()]);
            }
        }
        leg.state = pack(&State { number: None, save: leader.to_save(), party })?;
        Ok(leg)
    }

    /// Saves each pilot of a party, if the flight leads its leader on.
    fn conclude_party(&self, view: &View, leg: &Leg, party: &CarriedParty, is_won: bool) -> Result<Leg> {
        let State { party: numbers, .. } = unpack(&leg.state)?;
        let mut shares = Vec::new();
        for seat in 0..numbers.len() {
            let share = self.share_of(view, party, seat, is_won)?;
            shares.push(share.ok_or_else(|| Error::new(format_args!("the save of seat {seat} is gone")))?);
        }
        let has_moved_on = shares[0].aftermath.leads_on;
        let mut reports = Vec::new();
        for share in &shares {
            reports.push(report(&share.before, &share.flight, &share.aftermath));
            if has_moved_on && (is_won || share.aftermath.leads_on) {
                self.saves.write(share.number, share.aftermath.pilot.to_save())?;
            } else {
                self.save_setback(share.number, &share.before, &share.flight)?;
            }
        }
        let report = reports.remove(0).with("guests", reports.into_value());
        let next = if has_moved_on { self.party_leg(numbers)? } else { leg.clone() };
        Ok(Leg { has_moved_on, report, ..next })
    }

    /// The type that the briefing offers first for a mission, if it offers any.
    fn first_ship(&self, pilot: &Pilot, index: usize) -> Result<Option<Value>> {
        let file = self.main_file(&pilot.save.campaign)?;
        let ships = file.get("mission").and_then(|missions| missions.children.get(index)?.get("ships"));
        Ok(ships.and_then(|ships| ships.children.first()).map(|ship| ship.value.clone()))
    }

    /// Saves the pilot if they have a number, and says where they go next.
    fn leg(&self, number: Option<u32>, pilot: &Pilot, seats: usize) -> Result<Leg> {
        let save = pilot.to_save();
        let mut summary = standing(pilot).with("kills", save.kills).with("lost", text_list(&save.lost));
        summary.0.retain(|field| !matches!(&*field.key, "won" | "met" | "badge"));
        summary.set("facts", from_json(&save.facts.clone().into()));
        let mut leg = Leg { summary, ..Leg::default() };
        if let Step::Mission(index) = pilot.step() {
            leg.id = pilot.rules.ids[index].as_str().into();
            let mission = &pilot.rules.file.mission[index];
            leg.mission =
                mission.with_several.as_ref().filter(|_| seats > 1).unwrap_or(&mission.name.value).as_str().into();
            leg.carried = pilot.carried(index)?;
            if let Some(kind) = self.first_ship(pilot, index)? {
                leg.carried.set("player", Fields::default().with("type", kind));
            }
            leg.summary.set("next", leg.id.clone());
        }
        if let Some(number) = number {
            self.saves.write(number, save.clone())?;
        }
        leg.state = pack(&State { number, save, party: Vec::new() })?;
        Ok(leg)
    }
}

/// What a mission that has not ended is waiting for, as a sentence.
fn hindrance(game: &Combat, view: &View) -> Result<String> {
    let file = game.shipyard(view)?.mission()?;
    let mut ships = file.get("ship").into_iter().flat_map(|ships| &ships.children);
    if !ships.any(|ship| ship.get("player").is_some_and(|player| player.value.is_true())) {
        return Ok("None of its ships has `player = true`.".into());
    }
    let mut objectives = game.host.need::<ObjectivesRef>("objectives")?.list()?;
    objectives.retain(|objective| !objective.bonus);
    let mut lists = Vec::new();
    for (progress, word) in [(Progress::OPEN, "open"), (Progress::HIDDEN, "hidden")] {
        let such = objectives.iter().filter(|objective| objective.progress == progress);
        let names: Vec<String> = such.map(|objective| format!("{:?}", &*objective.name)).collect();
        if !names.is_empty() {
            lists.push(format!("Objectives still {word}: {}.", names.join(", ")));
        }
    }
    if objectives.is_empty() {
        lists.push("It has no objective that it must be won by.".into());
    }
    Ok(lists.join(" "))
}

impl Series for Campaign {
    fn begin(&self, wishes: &Fields) -> Result<Leg> {
        let campaign = wishes.get("name").text().unwrap_or_default();
        check::file_name(&self.game.host.files, "campaigns", campaign)?;
        let State { number, mut save, .. } = self.find_or_enlist(campaign, wishes.get("pilot").text())?;
        let facts = Fields::from_value(wishes.get("facts"));
        if !facts.0.is_empty() {
            warn_of_unread_facts(&self.game.host, self.main_file(campaign)?, &facts)?;
        }
        for fact in facts.0 {
            save.facts.insert(fact.key.to_string(), to_json(&fact.value));
        }
        let pilot = self.pilot_of(save)?;
        for id in Vec::<String>::from_value(wishes.get("ids")) {
            if pilot.rules.find_mission(&id).is_none() {
                return Err(words::unknown(format_args!("this campaign has no mission {id:?}"), &id, &pilot.rules.ids));
            }
        }
        let guests = Vec::<String>::from_value(wishes.get("guests"));
        match number {
            Some(number) if !guests.is_empty() => self.party_leg(self.gather(number, &pilot, &guests)?),
            _ => self.leg(number, &pilot, usize::from_value(wishes.get("seats"))),
        }
    }

    fn conclude(&self, view: &View, leg: &Leg, outcome: Outcome) -> Result<Leg> {
        if outcome == Outcome::RUNNING {
            let report = Fields::default().with("waiting_for", hindrance(&self.game, view)?);
            return Ok(Leg { has_moved_on: false, report, ..leg.clone() });
        }
        if let Some(party) = &self.party {
            return self.conclude_party(view, leg, party, outcome == Outcome::SUCCESS);
        }
        let State { number, save, .. } = unpack(&leg.state)?;
        let pilot = self.pilot_of(save)?;
        let flight = self.flight(view, &pilot, view.local_seat(), outcome == Outcome::SUCCESS)?;
        let aftermath = pilot.after(&flight, &self.facts.borrow());
        if let Some(number) = number.filter(|_| !aftermath.leads_on) {
            self.save_setback(number, &pilot, &flight)?;
        }
        let next =
            if aftermath.leads_on { self.leg(number, &aftermath.pilot, view.seat_count())? } else { leg.clone() };
        Ok(Leg { has_moved_on: aftermath.leads_on, report: report(&pilot, &flight, &aftermath), ..next })
    }
}
