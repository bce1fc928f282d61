//! Campaigns: what a pilot carries into a mission, and what is saved after it. The rules: `docs/campaigns.md`.

mod careers;
mod check;
mod commands;
mod condition;
mod file;
mod flight;
mod going_back;
mod head_start;
mod json;
mod parts;
mod party;
mod pilot;
mod record;
mod saves;
mod series;
mod story;

use flight::{DIFFICULTY_SETTING, Ended, Flight, Observations, USUAL_DIFFICULTY};
use party::CarriedParty;
use pilot::Pilot;
use saves::Saves;
use serde_json::{Map, Value as Json};
use sortie_sdk::{
    abi::{
        game::campaign::{CampaignsRef, PartyRef, StoryRef},
        host::tools::SeriesRef,
    },
    host::HOST,
    options,
    prelude::*,
    state::provide_state,
};
use std::{cell::RefCell, collections::BTreeSet, rc::Rc};

sortie_sdk::plugin! {
    id: "campaign",
    description: "Keeps pilots and their saves, and carries what happened from one mission to the next.",
    needs: ["missions"],
    seats: true,
    settings: [file::KEYS],
    start: start,
}

/// What a flight brings with it from its campaign. One outside a campaign brings nothing.
struct Carried {
    /// The number of the pilot's save. A party's flight has none.
    pilot: Option<u32>,
    /// Which of the campaign's missions this is, from 0.
    stage: Option<u32>,
    /// That mission's id. A flight that Sortie 0.1.0 began has none.
    mission: Option<String>,
    difficulty: String,
    /// The ships that were destroyed in earlier missions.
    lost: Vec<String>,
    /// What scripts remembered in those.
    facts: Map<String, Json>,
}

impl Carried {
    fn read(table: &Json) -> Self {
        let number = |key: &str| table[key].as_u64().map(|number| number as u32);
        let lost = table["lost"].as_array().into_iter().flatten().filter_map(Json::as_str);
        Self {
            pilot: number("pilot"),
            stage: number("stage"),
            mission: table["mission"].as_str().map(String::from),
            difficulty: table["settings"][DIFFICULTY_SETTING].as_str().unwrap_or(USUAL_DIFFICULTY).into(),
            lost: lost.map(String::from).collect(),
            facts: table["facts"].as_object().cloned().unwrap_or_default(),
        }
    }
}

/// The saves, and what this flight will add to one of them if it counts.
struct Campaign {
    game: Combat,
    saves: Saves,
    carried: Carried,
    party: Option<CarriedParty>,
    /// What scripts have remembered, in this mission and before it.
    facts: RefCell<Map<String, Json>>,
    /// The names of those that they have remembered in this one.
    remembered_names: RefCell<BTreeSet<String>>,
    observations: RefCell<Observations>,
}

fn start(host: &Host) -> Result {
    let mut carried = Carried::read(&json::to_json(&host.get(options::CARRIED)));
    // What a party's flight carries is another machine's word, which must not name a save on this one.
    if host.get(options::NETWORKED) {
        carried.pilot = None;
    }
    let campaign = Rc::new(Campaign {
        game: Combat::new(host)?,
        saves: Saves { shell: host.need(HOST)? },
        facts: RefCell::new(carried.facts.clone()),
        carried,
        party: CarriedParty::read(&host.get(options::CARRIED)),
        remembered_names: RefCell::default(),
        observations: RefCell::default(),
    });
    host.provide("campaigns", CampaignsRef::of(campaign.clone()))?;
    host.provide("story", StoryRef::of(campaign.clone()))?;
    host.provide("party", PartyRef::of(campaign.clone()))?;
    host.provide("campaign", SeriesRef::of(campaign.clone()))?;
    host.provide("campaign", ObserverRef::of(campaign.clone()))?;
    check::provide(host)?;
    commands::provide(host, &campaign)?;

    provide_state(host, "sortie.campaign", move |state| {
        state.list(campaign.facts.borrow().iter(), |state, (name, fact)| {
            state.text(name).value(&json::from_json(fact));
        });
    })
}

impl Campaign {
    /// A seat's kills, if a script has put them in a fact in this flight.
    fn told_kills(&self, fact: &str, seat: usize) -> Option<u32> {
        self.remembered().get(fact)?.as_str()?.split(',').nth(seat)?.trim().parse().ok()
    }

    /// How this flight has gone for the pilot in a seat.
    fn flight(&self, view: &View, pilot: &Pilot, seat: usize, is_won: bool) -> Result<Flight> {
        let rules = &pilot.rules;
        let by_stage = || rules.former_order().get(self.carried.stage? as usize).copied();
        let id = self.carried.mission.as_deref().or_else(by_stage);
        let Some(mission) = id.and_then(|id| rules.find_mission(id)) else {
            return Err(Error::new("this mission is no longer in the campaign"));
        };
        let kills = rules.file.kills.as_ref().and_then(|fact| self.told_kills(fact, seat));
        let ended = Ended { mission, seat, is_won, difficulty: &self.carried.difficulty, kills };
        self.observations.borrow_mut().flight(&self.game, view, rules, &ended)
    }
}

impl Observer for Campaign {
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        if self.carried.stage.is_some() {
            self.observations.borrow_mut().observe(&self.game, view, &events);
        }
        Ok(())
    }
}
