//! The last screen of a campaign.

use super::{Screen, credits::Credits, credits_roll::CreditsRoll, record::ServiceRecord};
use crate::{
    app::App,
    campaign::{Pilot, file::Ending, movies, speech::Speech},
    page::{Page, TEXT},
};
use sortie_sdk::prelude::*;
use std::rc::Rc;

const PICTURE_HEIGHT: f32 = 270.0;

pub struct EndingScreen {
    pilot: Rc<Pilot>,
    ending: Ending,
    speech: Speech,
}

impl EndingScreen {
    pub fn new(app: &App, pilot: Rc<Pilot>, ending: Ending) -> Result<Self> {
        Ok(Self { speech: Speech::named(app, &pilot, ending.say.as_deref())?, pilot, ending })
    }

    /// They are only shown once.
    fn show_movies(&mut self, app: &App) -> Result {
        for movie in std::mem::take(&mut self.ending.movie) {
            movies::show(app, &movie.name, movie.sound.as_deref())?;
        }
        Ok(())
    }
}

impl Screen for EndingScreen {
    fn title(&self) -> String {
        self.ending.title.clone()
    }

    fn music(&self) -> Option<&str> {
        self.ending.music.as_deref()
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let app = page.app;
        if page.button(tr!("Credits")) {
            self.show_movies(app)?;
            if self.ending.credits.is_empty() {
                app.open(Credits::default());
            } else {
                app.open(CreditsRoll::new(page.view, &self.ending.credits));
            }
        }
        if page.button(tr!("Service record")) {
            app.open(ServiceRecord::new(app, self.pilot.clone()));
        }
        if page.button(tr!("Back")) {
            app.back();
        }
        self.speech.show(page);
        if self.speech.is_over(page.view) {
            self.show_movies(app)?;
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        let ending = &self.ending;
        page.scrolling(|page| {
            page.panel(|page| {
                if let Some(picture) = &ending.picture {
                    page.banner(picture, PICTURE_HEIGHT);
                }
                page.heading(tr!("The end"));
                for text in ending.text.iter().chain(ending.epilogue.iter().map(|paragraph| &paragraph.text)) {
                    page.paragraph(text, TEXT);
                }
            });
        });
        Ok(())
    }
}
