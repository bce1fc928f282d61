//! The credits of a campaign's ending, whose pages turn by themselves.

use super::Screen;
use crate::{
    campaign::file::Credit,
    page::{Page, TEXT},
};
use sortie_sdk::prelude::*;

/// How many names a page has room for. A heading takes the room of two.
const LINES_A_PAGE: usize = 20;
const LINES_A_HEADING: usize = 2;
const PAGE_TIME: Ticks = Ticks(750);

pub struct CreditsRoll {
    pages: Vec<Vec<Credit>>,
    current: usize,
    /// The tick on which that page was turned to.
    turned_at: u32,
}

impl CreditsRoll {
    pub fn new(view: &View, credits: &[Credit]) -> Self {
        let mut pages: Vec<Vec<Credit>> = Vec::new();
        let mut lines_left = 0;
        for credit in credits {
            let lines = LINES_A_HEADING + credit.names.len();
            match pages.last_mut().filter(|_| lines <= lines_left) {
                Some(page) => page.push(credit.clone()),
                None => {
                    pages.push(vec![credit.clone()]);
                    lines_left = LINES_A_PAGE;
                }
            }
            lines_left = lines_left.saturating_sub(lines);
        }
        Self { pages, current: 0, turned_at: view.tick() }
    }
}

impl Screen for CreditsRoll {
    fn title(&self) -> String {
        tr!("Credits").into()
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        if page.button(tr!("Back")) {
            page.app.back();
        }
        let count = self.pages.len();
        let labels: Vec<String> =
            (1..=count).map(|number| tr!("{number} of {count}", number = number, count = count)).collect();
        let tick = page.view.tick();
        if page.choice(tr!("Page"), &mut self.current, &labels) {
            self.turned_at = tick;
        } else if tick >= self.turned_at + PAGE_TIME.0 && self.current + 1 < count {
            self.current += 1;
            self.turned_at = tick;
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        page.scrolling(|page| {
            page.panel(|page| {
                for credit in self.pages.get(self.current).into_iter().flatten() {
                    page.heading(&credit.title);
                    page.paragraph(&credit.names.join("\n"), TEXT);
                }
            });
        });
        Ok(())
    }
}
