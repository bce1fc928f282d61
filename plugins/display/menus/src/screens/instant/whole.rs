//! The missions that instant action offers whole.

use crate::{
    app::{App, Titled},
    page::{DIM, Page},
    screens::{Screen, difficulty::Difficulty},
};
use sortie_sdk::{events::requests::Fly, prelude::*};

pub struct WholeMissions {
    difficulty: Difficulty,
    missions: Vec<Titled>,
    /// What each is about.
    stories: Vec<String>,
}

impl WholeMissions {
    pub fn new(difficulty: Difficulty) -> Self {
        Self { difficulty, missions: Vec::new(), stories: Vec::new() }
    }
}

impl Screen for WholeMissions {
    fn title(&self) -> String {
        tr!("Ready-made fights").into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        let names = &app.catalogue()?.missions;
        self.missions = app.titled("mission", names);
        self.stories = self.missions.iter().map(|mission| app.opening_comment("missions", &mission.name)).collect();
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        for (mission, story) in self.missions.iter().zip(&self.stories) {
            if page.entry(&mission.title, "", DIM) {
                let carried = Fields::default().with("settings", self.difficulty.to_settings()).into();
                page.app.request(Fly { mission: mission.name.clone().into(), carried, ..Fly::default() })?;
            }
            page.help(&mission.title, &[story]);
        }
        self.difficulty.row(page);
        Ok(())
    }
}
