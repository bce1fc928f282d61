//! The news that a pilot can read, with the latest first.

use crate::{
    campaign::{Pilot, file::News, movies},
    page::{AMBER, Page, TEXT},
    screens::Screen,
};
use sortie_sdk::prelude::*;
use std::rc::Rc;

const PICTURE_HEIGHT: f32 = 240.0;

pub fn show(page: &mut Page, story: &News, with_picture: bool) {
    page.panel(|page| {
        if with_picture && let Some(picture) = &story.picture {
            page.banner(picture, PICTURE_HEIGHT);
        }
        page.heading(&story.title);
        page.paragraph(&story.text, TEXT);
    });
}

pub struct NewsScreen {
    pilot: Rc<Pilot>,
    /// The index of the story whose row was current last.
    shown: usize,
}

impl NewsScreen {
    pub fn new(pilot: Rc<Pilot>) -> Self {
        Self { pilot, shown: 0 }
    }
}

impl Screen for NewsScreen {
    fn title(&self) -> String {
        tr!("News").into()
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        for (index, story) in self.pilot.file.news.iter().enumerate().rev() {
            if let Some(movie) = &story.movie {
                if page.entry(&story.title, tr!("Watch"), AMBER) {
                    movies::show(page.app, movie, None)?;
                }
            } else {
                page.button(&story.title);
            }
            if page.is_current() {
                self.shown = index;
            }
        }
        if page.button(tr!("Back")) {
            page.app.back();
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        if let Some(story) = self.pilot.file.news.get(self.shown) {
            page.scrolling(|page| show(page, story, true));
        }
        Ok(())
    }
}
