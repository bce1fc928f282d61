//! The menu over a mission that stands still.

use super::{Screen, confirm::Confirm, controls::ControlsScreen, settings::SettingsScreen};
use crate::{
    app::App,
    options,
    page::{DIM, GOOD, Page, WARNING},
    records::field,
    report::KnownObjective,
};
use sortie_sdk::{
    abi::game::objective::Progress,
    events::{
        FieldValue,
        requests::{Again, Quit},
    },
    prelude::*,
};

const DIVERGED: &str = "The game has changed since this flight was recorded, so it is not quite as you left it. You \
    can restart the mission.";

pub struct PauseMenu;

/// Lists objectives under a heading, each with how it stands.
pub fn list_objectives(page: &mut Page, objectives: &[KnownObjective]) {
    page.heading("Objectives");
    for objective in objectives {
        let pattern = if objective.is_bonus { "Bonus: {}" } else { "{}" };
        let text = page.fill(pattern, &[&objective.text]);
        match objective.progress {
            Progress::DONE => page.figure(&text, "Done", GOOD),
            Progress::FAILED => page.figure(&text, "Failed", WARNING),
            _ => page.figure(&text, "Open", DIM),
        }
    }
}

/// The label of the row that leaves the mission, which says where it leads.
fn way_back(app: &App) -> &'static str {
    match app.host.get(options::RETURNS_TO).as_deref() {
        None => "Main menu",
        Some("workshop") => "Back to the workshop",
        Some("gallery") => "Back to the gallery",
        Some("replays") => "Back to the replays",
        Some(_) => "Back to the menus",
    }
}

/// How long the flight can be resumed for, if the player leaves it.
fn leaving_note(app: &App) -> &'static str {
    let carried = Fields::from_value(&app.host.get(options::CARRIED));
    match field::<Option<u32>>(&carried, "pilot") {
        Some(_) => "If you leave, this flight waits for you, whatever else you fly.",
        None => "If you leave, the main menu can resume this flight until you start another.",
    }
}

impl Screen for PauseMenu {
    fn title(&self) -> String {
        "Paused".into()
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let app = page.app;
        let kept_as = app.host.get(options::FLIGHT);
        if app.host.get(options::DEPARTED) {
            page.paragraph(DIVERGED, WARNING);
        }
        if page.button("Resume") {
            app.back();
        }
        if let Some(name) = &kept_as
            && page.button("Restart")
        {
            let again = Again { name: name.clone().into() };
            let story = "The mission starts again from its beginning, and you cannot come back to this flight.";
            app.open(Confirm::new("Restart?", story, "Restart", move |app| app.request(again.clone())));
        }
        if page.button("Settings") {
            app.open(SettingsScreen::default());
        }
        if page.button("Controls") {
            app.open(ControlsScreen::default());
        }
        if page.button(way_back(app)) {
            app.return_to_menus()?;
        }
        if page.button("Quit") {
            app.request(Quit {})?;
        }
        if kept_as.is_some() {
            page.blank_line();
            page.paragraph(leaving_note(app), DIM);
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        let objectives = KnownObjective::all(&page.app.host)?;
        if !objectives.is_empty() {
            page.panel(|page| list_objectives(page, &objectives));
        }
        Ok(())
    }
}
