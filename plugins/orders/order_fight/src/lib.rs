//! The order to fight. It picks targets, and leaves the flying to a named pilot, which the autopilot
//! asks too. The rules: `docs/orders.md`.

mod autopilot;
mod chaser;
mod crew;
mod crowds;
mod errands;
mod order;
mod parts;
mod pilots;
mod targets;
mod veteran;
mod wings;

use autopilot::Autopilot;
use chaser::Chaser;
use crew::Crews;
use order::FightOrder;
use pilots::{PersonSkill, Pilots};
use sortie_sdk::{
    abi::game::{pilot::PilotRef, shipyard::FIT_STATS},
    check,
    export::Provide,
    prelude::*,
    state::provide_state,
};
use std::rc::Rc;
use targets::Role;
use veteran::{ActionSphere, Manoeuvres, Veteran};
use wings::Wings;

sortie_sdk::plugin! {
    id: "order_fight",
    description: "Flies ships in a fight, and is the autopilot.",
    needs: ["orders", "collisions"],
    seats: true,
    settings: [Settings::KEYS, crew::Record::KEYS, crew::TypeKeys::KEYS, veteran::MissionKeys::KEYS],
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// The pilot of a ship whose type and mission name none. The "veteran" is the original's.
        #[switch(improvement, original = veteran::NAME.into(), improved = pilots::DUELLIST.into(), formerly = veteran::NAME.into())]
        pilot: String,
        /// The manoeuvres that the veteran flies against a small ship.
        #[switch(improvement, original = Manoeuvres::Original, improved = Manoeuvres::Brisk, formerly = Manoeuvres::Brisk)]
        manoeuvres: Manoeuvres,
        /// How well the autopilot flies.
        #[setting(default = PersonSkill::Regular, flag = "autopilot-skill", placeholder = "LEVEL", hidden, formerly = PersonSkill::Regular)]
        autopilot_skill: PersonSkill,
        /// Whether the autopilot flies as a person of that skill would. Otherwise it flies as the ship's pilot does.
        #[setting(default = true, formerly = false, hidden)]
        autopilot_is_person: bool,
        /// The chaser thinks once in this many steps.
        #[setting(default = 1, range = 1..=2)]
        chaser_steps: u32,
    }
}

/// The autopilot presses its keys before any other system reads them.
const AUTOPILOT_RANK: i32 = -100;

fn start(host: &Host) -> Result {
    let settings: Settings = host.settings()?;
    let wings = Rc::new(Wings::new(host)?);
    let crews = Rc::new(Crews::new(host, settings.pilot, wings.clone())?);
    let sphere = Rc::new(ActionSphere::new(host)?);
    let pilots = Pilots::new(host, wings, sphere.clone())?;

    pilots.provide(host)?;
    host.provide(veteran::NAME, PilotRef::of(Veteran::new(host, sphere.clone(), settings.manoeuvres)?))?;
    host.provide("chaser", PilotRef::of(Chaser::new(host, settings.chaser_steps)?))?;
    host.provide("fight", OrderRef::of(FightOrder::new(host, crews.clone(), Role::Fighter)?))?;
    host.provide("torpedo_run", OrderRef::of(FightOrder::new(host, crews.clone(), Role::TorpedoRun)?))?;
    host.provide_ranked("crew", FIT_STATS + 2, FitterRef::of(crews.clone()))?;
    let skill = settings.autopilot_is_person.then_some(settings.autopilot_skill);
    let autopilot = Autopilot::new(host, crews.clone(), pilots, skill)?;
    host.provide_ranked("autopilot", AUTOPILOT_RANK, SystemRef::of(autopilot))?;

    veteran::set_action_centre(sphere.clone()).provide(host)?;
    errands::provide_commands(host)?;
    crew::set_pilot(crews.clone()).provide(host)?;
    let provided = host.lookup::<PilotRef>();
    check::provide_listed_names(
        host,
        crew::PILOTS,
        move |view, name| crews.find_pilot(view, name).map(drop),
        move |view| Ok(provided.names(view).into_iter().map(String::from).collect()),
    )?;
    provide_state(host, "sortie.order_fight", move |state| sphere.write_state(state))
}
