//! What a pilot is told before a mission, and the choices that they make for it.

mod map;
mod stages;
mod symbols;

pub use stages::Stages;

use super::{
    Screen, career,
    confirm::Confirm,
    difficulty::Difficulty,
    loadout::{Loadout, LoadoutScreen},
    record::ServiceRecord,
    resume,
    room::Room,
};
use crate::{
    app::{App, Titled},
    campaign::{
        Pilot,
        file::{CampaignMission, Occasion, Unlock},
        movies,
    },
    page::Page,
    records::{KeptFlight, field},
    words::is_same_name,
};
use sortie_sdk::{abi::game::campaign::Career, events::requests::Fly, prelude::*};
use std::rc::Rc;

/// A mission that the pilot may fly.
pub struct Offer {
    /// An index of the campaign's missions.
    pub stage: usize,
    mission: Titled,
    /// There is one if they have won it already.
    best_score: Option<u32>,
}

impl AsRef<str> for Offer {
    fn as_ref(&self) -> &str {
        &self.mission.title
    }
}

/// The mission that is being briefed.
struct Chosen {
    /// An index of the offers.
    offer: usize,
    stages: Stages,
    loadout: Loadout,
}

pub struct Briefing {
    pilot: Rc<Pilot>,
    /// The missions that they have won, and then their next.
    offers: Vec<Offer>,
    chosen: Option<Chosen>,
    /// The flight that this pilot has left, and can go back to.
    suspended: Option<KeptFlight>,
}

/// The missions that a pilot has won, and then their next.
pub fn offers(app: &App, pilot: &Pilot) -> Vec<Offer> {
    let offer = |stage: usize, best_score: Option<u32>| {
        let mission = &pilot.file.mission[stage];
        Offer { stage, mission: Titled { title: mission.title(app), name: mission.name.clone() }, best_score }
    };
    let won = pilot.wins().into_iter().filter(|win| Some(win.stage) != pilot.next_stage());
    let mut offers: Vec<Offer> = won.map(|win| offer(win.stage, Some(win.best_score))).collect();
    offers.extend(pilot.next_stage().map(|stage| offer(stage, None)));
    offers
}

/// What a mission offers, with what has been unlocked.
pub fn loadout(mission: &CampaignMission, unlocks: &[&Unlock]) -> Loadout {
    let add = |names: &mut Vec<String>, more: &[String]| {
        for name in more {
            if !names.iter().any(|other| is_same_name(other, name)) {
                names.push(name.clone());
            }
        }
    };
    let CampaignMission { mut ships, mut racks, mut guns, .. } = mission.clone();
    if mission.unlocks && !ships.is_empty() {
        for unlock in unlocks {
            add(&mut ships, &unlock.ships.iter().map(|ship| mission.swapped(ship)).collect::<Vec<_>>());
            add(&mut racks, &unlock.racks);
            add(&mut guns, &unlock.guns);
        }
    }
    Loadout::new(ships, racks).with_guns(guns).with_rations(mission.rations.clone())
}

/// What a mission offers a pilot, with the choice that it opens on.
pub fn first_loadout(app: &App, view: &View, pilot: &Pilot, stage: usize) -> Result<Loadout> {
    let mission = &pilot.file.mission[stage];
    let loadout = loadout(mission, &pilot.unlocks_in(&pilot.career.extras));
    if !pilot.file.keeps_loadout {
        return Ok(loadout);
    }
    let has_choice = |flight: &KeptFlight| flight.pilot == Some(pilot.career.number) && !flight.ship_keys.0.is_empty();
    if let Some(KeptFlight { mut ship_keys, .. }) = KeptFlight::all(app)?.into_iter().find(has_choice) {
        ship_keys.set("type", mission.swapped(&field::<String>(&ship_keys, "type")));
        loadout.adopt(app, view, &ship_keys)?;
    }
    Ok(loadout)
}

/// The request that has a pilot fly a mission alone.
pub fn flight_request(app: &App, view: &View, pilot: &Pilot, stage: usize, loadout: &Loadout) -> Result<Fly> {
    let carried = app.campaigns(view)?.carried(pilot.career.number, stage as u32)?;
    let carried = carried.with("player", loadout.ship_keys()).into();
    Ok(Fly { mission: pilot.file.mission[stage].name.clone().into(), carried, ..Fly::default() })
}

fn launch_after_movies(app: &App, mission: &CampaignMission, request: Fly) -> Result {
    mission.show_movies(app, Occasion::Launch)?;
    if !movies::is_coming(app) {
        return app.request(request);
    }
    app.request_after_movies.replace(Some(request.into()));
    Ok(())
}

impl Briefing {
    /// The briefing for a pilot's next mission.
    pub fn new(pilot: Rc<Pilot>) -> Self {
        Self { pilot, offers: Vec::new(), chosen: None, suspended: None }
    }

    fn choose(&mut self, app: &App, view: &View, offer: usize) -> Result {
        let stage = self.offers[offer].stage;
        let stages = Stages::new(app, view, &self.pilot, &self.pilot.file.mission[stage])?;
        let loadout = first_loadout(app, view, &self.pilot, stage)?;
        self.chosen = Some(Chosen { offer, stages, loadout });
        Ok(())
    }

    fn launch(&self, app: &App, view: &View, chosen: &Chosen) -> Result {
        let stage = self.offers[chosen.offer].stage;
        let request = flight_request(app, view, &self.pilot, stage, &chosen.loadout)?;
        let mission = self.pilot.file.mission[stage].clone();
        let launch = move |app: &App| launch_after_movies(app, &mission, request.clone());
        if self.suspended.is_none() {
            return launch(app);
        }
        let story =
            tr!("This pilot has left a flight before its end. After a new launch, it can no longer be resumed.");
        app.open(Confirm::new(tr!("Launch afresh?"), story, tr!("Launch"), launch));
        Ok(())
    }

    fn difficulty_row(&self, page: &mut Page) -> Result {
        let mut difficulty = Difficulty::from_settings(&self.pilot.career.settings);
        if difficulty.row(page) {
            let changed = Career { settings: difficulty.to_settings(), ..self.pilot.career.clone() };
            page.app.campaigns(page.view)?.enlist(&changed)?;
            page.app.refresh();
        }
        Ok(())
    }

    fn mission_rows(&mut self, page: &mut Page) -> Result {
        let Some(chosen) = &self.chosen else { return Ok(()) };
        if page.button(tr!("Launch")) {
            self.launch(page.app, page.view, chosen)?;
        }
        if chosen.loadout.ship().is_some() && page.button(tr!("Ship and weapons")) {
            page.app.open(LoadoutScreen::new(chosen.loadout.clone()));
        }
        let mission = &self.pilot.file.mission[self.offers[chosen.offer].stage];
        if mission.has_movies(Occasion::Briefing) && page.button(tr!("Watch the briefing")) {
            mission.show_movies(page.app, Occasion::Briefing)?;
        }
        self.difficulty_row(page)?;
        let mut offer = chosen.offer;
        if self.offers.len() > 1 {
            if page.choice(tr!("Mission"), &mut offer, &self.offers) {
                self.choose(page.app, page.view, offer)?;
            }
            let help = if self.pilot.file.retakes {
                tr!(
                    "A new win in your last mission takes the place of the old. Any earlier one is only flown for its score."
                )
            } else {
                tr!("You can fly any mission that you have won again, for a better score. That changes nothing else.")
            };
            let best = self.offers[offer].best_score.filter(|&best| best > 0);
            let best = best.map(|best| tr!("Your best score in this one is {score}.", score = best));
            page.help(tr!("Mission"), &[help, &best.unwrap_or_default()]);
        }
        Ok(())
    }
}

impl Screen for Briefing {
    fn music(&self) -> Option<&str> {
        Some("briefing")
    }

    fn title(&self) -> String {
        match &self.chosen {
            Some(chosen) => self.offers[chosen.offer].mission.title.clone(),
            None => tr!("Briefing").into(),
        }
    }

    fn load(&mut self, app: &App, view: &View) -> Result {
        let number = self.pilot.career.number;
        self.pilot = Pilot::load(app, view, number)?;
        self.suspended = KeptFlight::suspended_by(app, number)?;
        app.show_notice(self.pilot.career.notice.as_str());
        if self.pilot.file.mission.is_empty() {
            return Err(Error::new(tr!("This campaign has no missions.")));
        }
        if self.chosen.is_none() {
            self.offers = offers(app, &self.pilot);
            if let Some(last) = self.offers.len().checked_sub(1) {
                self.choose(app, view, last)?;
            }
            if let Some(stage) = self.pilot.next_stage() {
                self.pilot.file.mission[stage].show_first_movies(app)?;
            }
        }
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let app = page.app;
        if let Some(flight) = &self.suspended {
            resume::row(page, tr!("Resume flight"), flight, None)?;
        }
        self.mission_rows(page)?;
        if let Some(chosen) = &mut self.chosen {
            chosen.stages.row(page);
        }
        if let Some(room) = self.pilot.room() {
            if page.button(room) {
                app.back();
                app.open(Room::new(self.pilot.clone()));
            }
        } else if page.button(tr!("Service record")) {
            app.open(ServiceRecord::new(app, self.pilot.clone()));
        }
        if self.pilot.ending().is_some() && page.button(tr!("The end")) {
            career::open_ending(app, self.pilot.clone())?;
        }
        if let Some(chosen) = &mut self.chosen {
            chosen.stages.speak(page);
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        let Some(chosen) = &self.chosen else { return Ok(()) };
        chosen.stages.show(page, &tr!("Mission {number}", number = chosen.offer + 1))
    }
}
