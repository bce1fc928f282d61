//! The ways between a pilot's screens, and the scene that is behind them.

use super::{
    briefing::Briefing,
    credits::Credits,
    ending::EndingScreen,
    record::ServiceRecord,
    room::{Database, Room},
};
use crate::{
    app::App,
    campaign::Pilot,
    options::{self, WithOption},
};
use sortie_sdk::{
    events::requests::{Fly, Home},
    prelude::*,
};
use std::rc::Rc;

/// The screens that are about one pilot.
pub const SCREENS: [&str; 5] = ["briefing", "room", "record", "database", "ending"];

/// The request for a screen of the menus, in front of a campaign's backdrop or else the usual one.
pub fn menus_at(screen: &str, backdrop: Option<String>) -> Event {
    let request = match &backdrop {
        Some(mission) => {
            Fly { mission: mission.clone().into(), unrecorded: true, ..Fly::default() }.with_option(options::HOME, true)
        }
        None => Home {}.into(),
    };
    request.with_option(options::SCREEN, Some(screen.into())).with_option(options::BACKDROP, backdrop)
}

/// Opens one of [`SCREENS`], and first changes the backdrop if the pilot's campaign has another.
pub fn open(app: &App, view: &View, number: u32, screen: &str) -> Result {
    let pilot = Pilot::load(app, view, number)?;
    // A backdrop that cannot be loaded leads back to the main menu with a problem, and is then done without.
    let can_change_backdrop = app.is_at_main_menu() && app.host.get(options::PROBLEM).is_none();
    let backdrop = pilot.backdrop(app);
    if can_change_backdrop && backdrop != app.host.get(options::BACKDROP) {
        return app.request(menus_at(screen, backdrop).with_option(options::PILOT, Some(number)));
    }
    match screen {
        "room" => app.open(Room::new(pilot)),
        "record" => app.open(ServiceRecord::new(app, pilot)),
        "database" => app.open(Database::new(app, view, &pilot)?),
        "ending" => open_ending(app, pilot)?,
        _ => app.open(Briefing::new(pilot)),
    }
    Ok(())
}

/// Opens what follows a debriefing.
pub fn open_next(app: &App, view: &View, number: u32) -> Result {
    let pilot = Pilot::load(app, view, number)?;
    let screen = match pilot.next_stage() {
        None => "ending",
        Some(_) if pilot.room().is_some() => "room",
        Some(_) => "briefing",
    };
    open(app, view, number, screen)
}

pub fn open_ending(app: &App, pilot: Rc<Pilot>) -> Result {
    match pilot.ending().cloned() {
        Some(ending) => app.open(EndingScreen::new(app, pilot, ending)?),
        None => app.open(Credits::default()),
    }
    Ok(())
}
