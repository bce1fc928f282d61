//! The menus. They are a stack of screens over whichever mission is running: `docs/menus.md`.

mod app;
mod backdrop;
mod campaign;
mod catalogue;
mod check;
mod egui_bridge;
mod flight_log;
mod front;
mod navigation;
mod options;
mod page;
mod pictures;
mod records;
mod report;
mod scores;
mod screens;
mod skipping;
mod stack;
mod words;

use check::StoryKind;
use flight_log::FlightLog;
use sortie_sdk::{abi::host::shell::FrontRef, check::InspectorRef, prelude::*};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "menus",
    description: "The menus: campaign, instant action, workshop, settings, pause and debriefing.",
    needs: ["missions"],
    presentation: true,
    settings: [Settings::KEYS, catalogue::KEYS, campaign::file::KEYS],
    actions: [action(skipping::SKIP, "Skip a launch, jump or landing", &["Space", "pad/a"])],
    options: options::declarations(),
    start: start,
}

sortie_sdk::settings! {
    struct Settings {
        /// A screen to open at once, for whoever is making it.
        screen: Option<String>,
        /// The file in campaigns/ that a new pilot is offered first.
        #[setting(default = "halcyon".into(), hidden)]
        campaign: String,
    }
}

fn start(host: &Host) -> Result {
    host.provide("menus", InspectorRef::of(check::MenuFiles { host: *host }))?;
    let stories = [("campaigns", StoryKind::Campaign), ("briefings", StoryKind::Briefing), ("rooms", StoryKind::Room)];
    for (folder, kind) in stories {
        host.provide(&format!("{folder}/menus"), InspectorRef::of(check::StoryFiles { host: *host, kind }))?;
    }
    host.provide("missions/menus", InspectorRef::of(check::MissionFiles))?;
    if !host.is_drawn() {
        return Ok(());
    }
    let flight_log = Rc::new(FlightLog::new(host)?);
    host.provide("logbook", ObserverRef::of(flight_log.clone()))?;
    host.provide("menus", FrontRef::of(front::Menus::new(host, flight_log)?))
}
