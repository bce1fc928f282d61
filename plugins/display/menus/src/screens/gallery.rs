//! The gallery. It shows each mission named `launch-…` for as long as its launch takes, and offers each named `demo-…`.

use super::Screen;
use crate::{
    app::{App, Titled},
    options::{self, WithOption},
    page::{DIM, Page},
};
use sortie_sdk::{events::requests::Fly, prelude::*, words::spoken};

const PREFIX: &str = "launch-";
const DEMO_PREFIX: &str = "demo-";
const SHOWING_TIME: Ticks = Ticks(1900);
/// The values of the setting `behaviour`.
const IMPROVED: &str = "improved";
const ORIGINAL: &str = "original";

/// Whether a mission is one of the gallery's.
pub fn shows(mission: &str) -> bool {
    mission.starts_with(PREFIX) || mission.starts_with(DEMO_PREFIX)
}

#[derive(Default)]
pub struct Gallery {
    is_original: bool,
    launches: Vec<Titled>,
    demos: Vec<Demo>,
    /// Whether the player flies a demonstration. If not, the computer does.
    is_flown_by_player: bool,
}

struct Demo {
    mission: Titled,
    /// What its file says of it.
    about: String,
}

impl Gallery {
    /// The request that flies a mission, and comes back here.
    fn request_for(&self, mission: &str) -> Event {
        let mut settings = Fields::default();
        if self.is_original {
            settings.set("behaviour", ORIGINAL);
        }
        let carried = Fields::default().with("settings", settings).into();
        let behaviour = if self.is_original { ORIGINAL } else { IMPROVED };
        Fly { mission: mission.to_owned().into(), text: None, carried, unrecorded: true }
            .with_option(options::RETURNS_TO, Some("gallery".into()))
            .with_option(options::SUBJECT, Some(behaviour.into()))
    }

    fn demo_rows(&mut self, page: &mut Page) -> Result {
        page.heading(tr!("Demonstrations"));
        if page.choice(tr!("Flown by"), &mut usize::from(self.is_flown_by_player), &[tr!("The computer"), tr!("You")]) {
            self.is_flown_by_player = !self.is_flown_by_player;
        }
        for Demo { mission, about } in &self.demos {
            if page.button(&mission.title) {
                page.app.request(
                    self.request_for(&mission.name).with_option(options::AUTOPILOT, !self.is_flown_by_player),
                )?;
            }
            page.help(&mission.title, &[about]);
        }
        Ok(())
    }
}

impl Screen for Gallery {
    fn title(&self) -> String {
        tr!("Gallery").into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        self.is_original = app.host.get(options::SUBJECT).as_deref() == Some(ORIGINAL);
        let names = app.names_in("missions")?;
        let named = |prefix: &str| {
            let chosen: Vec<String> = names.iter().filter(|name| name.starts_with(prefix)).cloned().collect();
            app.titled("mission", &chosen)
        };
        self.launches = named(PREFIX);
        let with_comment = |mission: Titled| Demo { about: app.opening_comment("missions", &mission.name), mission };
        self.demos = named(DEMO_PREFIX).into_iter().map(with_comment).collect();
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        if page.choice(tr!("Behaviour"), &mut usize::from(self.is_original), &[tr!("Improved"), tr!("Original")]) {
            self.is_original = !self.is_original;
        }
        let help =
            tr!("Improved is your own settings. Original is the timing and the look of the game that these launches \
            come from.");
        page.help(tr!("Behaviour"), &[help]);
        if !self.launches.is_empty() {
            page.heading(tr!("Launches"));
        }
        for mission in &self.launches {
            let style = spoken(&mission.name[PREFIX.len()..].replace('-', " "));
            if page.entry(&mission.title, &style, DIM) {
                let request = self.request_for(&mission.name).with_option(options::AUTOPILOT, true);
                page.app.request(request.with_option(options::UNTIL, Some(SHOWING_TIME.0)))?;
            }
        }
        if !self.demos.is_empty() {
            self.demo_rows(page)?;
        }
        Ok(())
    }
}
