//! The question before something that cannot be undone. Its first row is the safe answer.

use super::Screen;
use crate::{
    app::App,
    page::{Page, TEXT},
};
use sortie_sdk::prelude::*;

type Deed = Box<dyn Fn(&App) -> Result>;

pub struct Confirm {
    title: String,
    /// What would be lost.
    story: String,
    /// The label of the row that goes ahead.
    yes: String,
    deed: Deed,
}

impl Confirm {
    pub fn new(title: &str, story: &str, yes: &str, deed: impl Fn(&App) -> Result + 'static) -> Self {
        Self { title: title.into(), story: story.into(), yes: yes.into(), deed: Box::new(deed) }
    }
}

impl Screen for Confirm {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        page.paragraph(&self.story, TEXT);
        if page.button(tr!("Cancel")) {
            page.app.back();
        }
        if page.button(&self.yes) {
            (self.deed)(page.app)?;
            page.app.back();
        }
        Ok(())
    }
}
