//! The last screen of a campaign.

use super::{Screen, credits::Credits, record::ServiceRecord};
use crate::{
    app::App,
    campaign::{Pilot, file::Ending, speech::Speech},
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
            app.open(Credits::default());
        }
        if page.button(tr!("Service record")) {
            app.open(ServiceRecord::new(app, self.pilot.clone()));
        }
        if page.button(tr!("Back")) {
            app.back();
        }
        self.speech.show(page);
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
