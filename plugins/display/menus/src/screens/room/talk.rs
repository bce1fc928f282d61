//! A conversation in the room: what has been said so far, and the face of whoever is speaking.

use crate::{campaign::speech::Speech, page::Page, screens::Screen};
use egui::{Rect, Vec2};
use sortie_sdk::prelude::*;

const PORTRAIT_SIZE: f32 = 256.0;

pub struct Conversation {
    /// The room's name.
    title: String,
    speech: Speech,
}

impl Conversation {
    pub fn new(title: String, speech: Speech) -> Self {
        Self { title, speech }
    }
}

impl Screen for Conversation {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        if !self.speech.has_more() {
            if page.button(tr!("Back")) {
                page.app.back();
            }
        } else if page.button(tr!("Go on")) {
            self.speech.skip_line();
        }
        self.speech.show_so_far(page);
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        let Some(line) = self.speech.current() else { return Ok(()) };
        page.panel(|page| {
            page.ui.add_space(18.0);
            let strip = page.strip(PORTRAIT_SIZE);
            let saying = self.speech.saying(&line.speaker, page.frame.time);
            page.portrait(
                line.speaker.portrait.as_ref(),
                saying,
                Rect::from_min_size(strip.min, Vec2::splat(PORTRAIT_SIZE)),
            );
            page.heading(&line.speaker.name);
        });
        Ok(())
    }
}
