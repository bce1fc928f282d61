//! Campaigns: what a pilot carries into a mission, and what is saved after it. The rules: `docs/campaigns.md`.

mod careers;
mod check;
mod commands;
mod json;
mod saves;

use saves::Saves;
use serde_json::{Map, Value as Json};
use sortie_sdk::{
    abi::game::campaign::CampaignsRef,
    events::{Destroyed, Ejected},
    host::HOST,
    options,
    prelude::*,
    state::provide_state,
};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    rc::Rc,
};

sortie_sdk::plugin! {
    id: "campaign",
    description: "Keeps pilots and their saves, and carries what happened from one mission to the next.",
    needs: ["missions"],
    seats: true,
    settings: [CampaignFile::KEYS, MissionRecord::KEYS],
    start: start,
}

sortie_sdk::settings! {
    struct CampaignFile in "campaign" {
        /// Its name for players.
        title: String,
        /// The names of the ships that, once destroyed, are left out of every later mission.
        carries: Vec<Located<String>>,
        /// Its missions, in order.
        mission: Vec<MissionRecord>,
    }

    struct MissionRecord in "campaign.mission" {
        /// A file in missions/.
        #[setting(names = "missions")]
        name: String,
    }
}

/// The seat of the pilot whose campaign it is. Any others are guests.
const PILOTS_SEAT: usize = 0;

/// What a flight brings with it from its campaign. One outside a campaign brings nothing.
struct Carried {
    /// The number of the pilot's save.
    pilot: Option<u32>,
    /// Which of the campaign's missions this is, from 0.
    stage: Option<u32>,
    /// The ships that were destroyed in earlier missions.
    lost: Vec<String>,
}

impl Carried {
    fn read(table: &Json) -> Self {
        let number = |key: &str| table[key].as_u64().map(|number| number as u32);
        let lost = table["lost"].as_array().into_iter().flatten().filter_map(Json::as_str);
        Self { pilot: number("pilot"), stage: number("stage"), lost: lost.map(String::from).collect() }
    }
}

/// The saves, and what this flight will add to one of them if it is won.
struct Campaign {
    game: Combat,
    saves: Saves,
    carried: Carried,
    /// What scripts have remembered, in this mission and before it.
    facts: RefCell<Map<String, Json>>,
    /// The ships that have been destroyed in this mission with their pilots aboard.
    casualties: RefCell<BTreeSet<Name>>,
    /// The pilot's kills in this mission.
    kills: Cell<u32>,
}

fn start(host: &Host) -> Result {
    let carried = json::to_json(&host.get(options::CARRIED));
    let campaign = Rc::new(Campaign {
        game: Combat::new(host)?,
        saves: Saves { shell: host.need(HOST)? },
        carried: Carried::read(&carried),
        facts: RefCell::new(carried["facts"].as_object().cloned().unwrap_or_default()),
        casualties: RefCell::default(),
        kills: Cell::new(0),
    });
    host.provide("campaigns", CampaignsRef::of(campaign.clone()))?;
    host.provide("campaign", ObserverRef::of(campaign.clone()))?;
    check::provide(host)?;
    commands::provide(host, &campaign)?;

    // The casualties and kills are only observed, and nothing in the simulation reads them.
    provide_state(host, "sortie.campaign", move |state| {
        state.list(campaign.facts.borrow().iter(), |state, (name, fact)| {
            state.text(name).value(&json::from_json(fact));
        });
    })
}

impl Observer for Campaign {
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        if self.carried.pilot.is_none() {
            return Ok(());
        }
        let mut casualties = self.casualties.borrow_mut();
        for event in events.iter() {
            if let Some(destroyed) = Destroyed::from_event(event) {
                casualties.insert(Name::new(&view.name_of(destroyed.ship)));
            } else if let Some(ejected) = Ejected::from_event(event) {
                casualties.remove(&Name::new(&view.name_of(ejected.ship)));
            }
        }
        // The count goes with the ship, so the highest is kept.
        let ship = self.game.seats.all(view)[PILOTS_SEAT].ship;
        self.kills.set(self.kills.get().max(self.game.hulls.read(view, ship).kills));
        Ok(())
    }
}
