//! The launch gallery, which shows each mission named `launch-…` for as long as its launch takes.

use super::Screen;
use crate::{
    app::{App, Titled},
    options::{self, WithOption},
    page::{DIM, Page},
};
use sortie_sdk::{events::requests::Fly, prelude::*, words::spoken};

const PREFIX: &str = "launch-";
const SHOWING_TIME: Ticks = Ticks(1900);
/// The values of the setting `behaviour`.
const IMPROVED: &str = "improved";
const ORIGINAL: &str = "original";

#[derive(Default)]
pub struct Gallery {
    is_original: bool,
    missions: Vec<Titled>,
}

impl Gallery {
    fn show(&self, app: &App, mission: &str) -> Result {
        let mut settings = Fields::default();
        if self.is_original {
            settings.set("behaviour", ORIGINAL);
        }
        let carried = Fields::default().with("settings", settings).into();
        let behaviour = if self.is_original { ORIGINAL } else { IMPROVED };
        let request = Fly { mission: mission.to_owned().into(), text: None, carried, unrecorded: true }
            .with_option(options::AUTOPILOT, true)
            .with_option(options::UNTIL, Some(SHOWING_TIME.0))
            .with_option(options::RETURNS_TO, Some("gallery".into()))
            .with_option(options::SUBJECT, Some(behaviour.into()));
        app.request(request)
    }
}

impl Screen for Gallery {
    fn title(&self) -> String {
        "Launch gallery".into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        self.is_original = app.host.get(options::SUBJECT).as_deref() == Some(ORIGINAL);
        let mut names = app.names_in("missions")?;
        names.retain(|name| name.starts_with(PREFIX));
        self.missions = app.titled("mission", &names);
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        if page.choice("Behaviour", &mut usize::from(self.is_original), &["Improved", "Original"]) {
            self.is_original = !self.is_original;
        }
        let help = "Improved is your own settings. Original is the timing and the look of the game that these launches \
            come from.";
        page.help("Behaviour", &[help]);
        for mission in &self.missions {
            let style = spoken(&mission.name[PREFIX.len()..].replace('-', " "));
            if page.entry(&mission.title, &style, DIM) {
                self.show(page.app, &mission.name)?;
            }
        }
        Ok(())
    }
}
