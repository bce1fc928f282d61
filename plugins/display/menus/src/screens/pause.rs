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

const DIVERGED: &str =
    tr!("The game has changed since this flight was recorded, so it is not quite as you left it. You \
    can restart the mission.");

pub struct PauseMenu;

/// Lists objectives under a heading, each with how it stands.
pub fn list_objectives(page: &mut Page, objectives: &[KnownObjective]) {
    page.heading(tr!("Objectives"));
    for objective in objectives {
        let text = if objective.is_bonus {
            tr!("Bonus: {objective}", objective = objective.text)
        } else {
            objective.text.clone()
        };
        match objective.progress {
            Progress::DONE => page.figure(&text, tr!("Done"), GOOD),
            Progress::FAILED => page.figure(&text, tr!("Failed"), WARNING),
            _ => page.figure(&text, tr!("Open"), DIM),
        }
    }
}

/// The label of the row that leaves the mission, which says where it leads.
fn way_back(app: &App) -> &'static str {
    match app.host.get(options::RETURNS_TO).as_deref() {
        None => tr!("Main menu"),
        Some("workshop") => tr!("Back to the workshop"),
        Some("gallery") => tr!("Back to the gallery"),
        Some("replays") => tr!("Back to the replays"),
        Some(_) => tr!("Back to the menus"),
    }
}

/// How long the flight can be resumed for, if the player leaves it.
fn leaving_note(app: &App) -> &'static str {
    let carried = Fields::from_value(&app.host.get(options::CARRIED));
    match field::<Option<u32>>(&carried, "pilot") {
        Some(_) if !app.host.get(options::PRACTICE) => {
            tr!("If you leave, this flight waits for you, whatever else you fly.")
        }
        _ => tr!("If you leave, the main menu can resume this flight until you start another."),
    }
}

impl Screen for PauseMenu {
    fn title(&self) -> String {
        tr!("Paused").into()
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let app = page.app;
        let kept_as = app.host.get(options::FLIGHT);
        if app.host.get(options::DEPARTED) {
            page.paragraph(DIVERGED, WARNING);
        }
        if page.button(tr!("Resume")) {
            app.back();
        }
        if let Some(name) = &kept_as
            && page.button(tr!("Restart"))
        {
            let again = Again { name: name.clone().into() };
            let story = tr!("The mission starts again from its beginning, and you cannot come back to this flight.");
            app.open(Confirm::new(tr!("Restart?"), story, tr!("Restart"), move |app| app.request(again.clone())));
        }
        if page.button(tr!("Settings")) {
            app.open(SettingsScreen::default());
        }
        if page.button(tr!("Controls")) {
            app.open(ControlsScreen::default());
        }
        if page.button(way_back(app)) {
            app.return_to_menus()?;
        }
        if page.button(tr!("Quit")) {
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
