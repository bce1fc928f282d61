//! What the menus ask of a campaign's conditions and rewards.

use crate::{
    Campaign,
    condition::{Condition, IF},
    flight::Flight,
    json::{pack, unpack},
    party::{CarriedParty, STORY},
    pilot::{Aftermath, Pilot, text_list},
    saves::Save,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};
use sortie_sdk::{abi::game::campaign::Story, prelude::*};

/// The key of a debrief that holds a [`Memo`].
const MEMO: &str = "memo";

/// What the menus hand back of a flight, in the mission that runs behind its debriefing.
#[derive(Serialize, Deserialize)]
struct Memo {
    pilot: u32,
    flight: Flight,
    /// The facts as the flight left them.
    facts: Map<String, Json>,
    /// The save as it would be if the flight counted.
    after: Save,
}

/// What a pilot is told of a flight.
pub fn report(before: &Pilot, flight: &Flight, aftermath: &Aftermath) -> Fields {
    let mut tallies = Fields::default();
    for (name, &kills) in &flight.tallies {
        tallies.set(name.clone(), kills);
    }
    let earlier_parts = before.record.parts.iter().filter(|_| before.is_next(flight));
    let kills = earlier_parts.fold(flight.kills, |sum, part| sum.saturating_add(part.flight.kills));
    let mut report = Fields::default()
        .with("kills", kills)
        .with("score", flight.score)
        .with("best", before.best(&flight.mission))
        .with("tallies", tallies)
        .with("leads_on", aftermath.leads_on);
    if aftermath.pilot.record.parts.len() > before.record.parts.len() {
        report.set("goes_on", true);
    } else if before.starting_over(flight).is_some() {
        report.set("starts_over", true);
    }
    if aftermath.leads_on || flight.is_won {
        let after = &aftermath.pilot;
        report.set("medals", text_list(after.record.medals.difference(&before.record.medals)));
        report.set("unlocks", text_list(after.record.unlocks.difference(&before.record.unlocks)));
        if let Some(rank) = after.rank().filter(|&rank| Some(rank) != before.rank()) {
            report.set("rank", after.rules.file.rank[rank].name.value.clone());
        }
    }
    report
}

/// Takes each entry whose `if` does not hold out of the lists of a node.
fn filter(pilot: &Pilot, node: &mut Node) -> Result {
    let is_list = node.is_list();
    for mut child in std::mem::take(&mut node.children) {
        let condition = child.get(IF).filter(|_| is_list).map(Condition::read).transpose()?;
        if pilot.allows(condition.as_ref()) {
            filter(pilot, &mut child)?;
            node.children.push(child);
        }
    }
    Ok(())
}

impl Campaign {
    /// What is said of a party's flight goes by its leader's story. What is earned is the local pilot's own.
    fn debrief_party(&self, view: &View, party: &CarriedParty) -> Result<Fields> {
        let is_won = view.outcome() == Outcome::SUCCESS;
        let leader = self.leader_of(&party.story)?;
        let flight = self.flight(view, &leader, view.local_seat(), is_won)?;
        let stage = leader.rules.find_mission(&flight.mission).unwrap_or_default() as u32;
        let after = leader.after(&flight, &self.facts.borrow()).pilot.to_save();
        let mut memo = Memo { pilot: 0, flight, facts: self.remembered(), after };
        let mut debrief = Fields::default();
        if let Some(share) = self.share_of(view, party, view.local_seat(), is_won)? {
            memo.pilot = share.number;
            debrief = report(&share.before, &share.flight, &share.aftermath).with("pilot", share.number);
        }
        Ok(debrief.with("stage", stage).with(MEMO, pack(&memo)?))
    }
}

impl Story for Campaign {
    fn debrief(&self, view: &View) -> Result<Fields> {
        if let Some(party) = &self.party {
            return self.debrief_party(view, party);
        }
        let Some(number) = self.carried.pilot else { return Ok(Fields::default()) };
        let pilot = self.pilot(number)?;
        let flight = self.flight(view, &pilot, view.local_seat(), view.outcome() == Outcome::SUCCESS)?;
        let pilot = pilot.before_retaking(&flight);
        let facts = self.facts.borrow().clone();
        let aftermath = pilot.after(&flight, &facts);
        let report = report(&pilot, &flight, &aftermath);
        let stage = pilot.rules.find_mission(&flight.mission).unwrap_or_default() as u32;
        let memo = Memo { pilot: number, flight, facts, after: aftermath.pilot.to_save() };
        Ok(report.with("stage", stage).with(MEMO, pack(&memo)?))
    }

    fn accept_defeat(&self, debrief: &Fields) -> Result {
        let memo: Memo = unpack(debrief.get(MEMO))?;
        let aftermath = self.pilot(memo.pilot)?.after(&memo.flight, &memo.facts);
        if !aftermath.leads_on {
            return Err(Error::new(tr!("The campaign cannot go on from this flight.")));
        }
        self.saves.write(memo.pilot, aftermath.pilot.to_save())
    }

    fn filter(&self, number: u32, debrief: &Fields, node: &Node) -> Result<Node> {
        let pilot = match debrief.get(MEMO) {
            Value::None if *debrief.get(STORY) != Value::None => self.leader_of(debrief)?,
            Value::None => self.pilot(number)?,
            memo => self.pilot_of(unpack::<Memo>(memo)?.after)?,
        };
        let mut filtered = node.clone();
        filter(&pilot, &mut filtered)?;
        Ok(filtered)
    }
}
