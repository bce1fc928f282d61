//! The room in which a pilot waits between missions.

mod database;
mod news;
mod talk;

pub use database::Database;

use super::{Screen, briefing::Briefing, record::ServiceRecord};
use crate::{
    campaign::{Pilot, speech::Speech},
    page::Page,
};
use news::NewsScreen;
use sortie_sdk::prelude::*;
use std::rc::Rc;
use talk::Conversation;

/// How many of the latest stories are beside the rows.
const STORIES_SHOWN: usize = 2;

pub struct Room {
    pilot: Rc<Pilot>,
}

impl Room {
    pub fn new(pilot: Rc<Pilot>) -> Self {
        Self { pilot }
    }
}

impl Screen for Room {
    fn title(&self) -> String {
        self.pilot.room().unwrap_or(tr!("Ready room")).into()
    }

    fn music(&self) -> Option<&str> {
        Some("menu")
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let app = page.app;
        let pilot = &self.pilot;
        if page.button(tr!("Briefing")) {
            app.back();
            app.open(Briefing::new(pilot.clone()));
        }
        if !pilot.file.news.is_empty() && page.button(tr!("News")) {
            app.open(NewsScreen::new(pilot.clone()));
        }
        if pilot.database_size > 0 && page.button(tr!("Ship database")) {
            app.open(Database::new(app, page.view, pilot)?);
        }
        if page.button(tr!("Service record")) {
            app.open(ServiceRecord::new(app, pilot.clone()));
        }
        if !pilot.file.talk.is_empty() {
            page.ui.add_space(12.0);
            page.heading(tr!("In the room"));
        }
        for talk in &pilot.file.talk {
            if page.button(&talk.title) {
                app.open(Conversation::new(self.title(), Speech::named(app, pilot, Some(&talk.say))?));
            }
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        page.scrolling(|page| {
            for (index, story) in self.pilot.file.news.iter().rev().take(STORIES_SHOWN).enumerate() {
                news::show(page, story, index == 0);
            }
        });
        Ok(())
    }
}
