//! The menu over a mission that stands still.

use super::{Screen, controls::ControlsScreen, settings::SettingsScreen};
use crate::{
    options,
    page::{DIM, GOOD, Page, WARNING},
    report::KnownObjective,
};
use sortie_sdk::{
    abi::game::objective::Progress,
    events::requests::{Again, Quit},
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
            app.request(Again { name: name.clone().into() })?;
        }
        if page.button("Settings") {
            app.open(SettingsScreen::default());
        }
        if page.button("Controls") {
            app.open(ControlsScreen::default());
        }
        if page.button("Main menu") {
            app.return_to_menus()?;
        }
        if page.button("Quit") {
            app.request(Quit {})?;
        }
        if kept_as.is_some() {
            page.blank_line();
            page.paragraph("If you leave, the main menu can resume this flight.", DIM);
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
