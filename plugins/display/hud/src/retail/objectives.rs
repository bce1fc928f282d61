//! The window of the objectives, which shows one at a time.

use super::{RetailDisplay, brush::Brush, cues::OBJECTIVES_STAY, windows::OBJECTIVES};
use crate::context::Drawing;
use sortie_sdk::{
    abi::game::objective::{Objective, Progress},
    paint::Align,
    prelude::*,
};

const WIDTH: f32 = 140.0;
const LINE_HEIGHT: f32 = 14.0;
const MOST_LINES: u8 = 6;

impl RetailDisplay {
    fn open_objectives(&self, view: &View) -> Vec<Objective> {
        let source = self.objectives.get(view, const { Name::new("objectives") });
        let all = source.and_then(|source| source.list().ok()).unwrap_or_default();
        all.into_iter().filter(|objective| objective.progress == Progress::OPEN).collect()
    }

    /// The player's key opens it, and so does the script. A new objective does too, unless the script has closed it.
    pub(super) fn are_objectives_open(&self, view: &View) -> bool {
        let cues = self.cues();
        let is_new = |objective: &Objective| view.tick() < objective.since + OBJECTIVES_STAY.0;
        cues.held.contains(&OBJECTIVES.number)
            || view.tick() < cues.objectives.open_until
            || (!cues.closed.contains(&OBJECTIVES.number) && self.open_objectives(view).iter().any(is_new))
    }
}

/// The index of the one that the script has named, or else of the first of the newest.
fn current(objectives: &[Objective], named: Option<&str>) -> usize {
    let newest = objectives.iter().map(|objective| objective.since).max();
    let by_name = objectives.iter().position(|objective| Some(&*objective.name) == named);
    by_name.or_else(|| objectives.iter().position(|objective| Some(objective.since) == newest)).unwrap_or(0)
}

pub fn draw(drawing: &Drawing, brush: Brush) -> Result {
    let retail = &drawing.context.retail;
    if !retail.are_objectives_open(drawing.view) {
        return Ok(());
    }
    let window = OBJECTIVES.framed(brush)?;
    window.text(tr!("Objectives"), [-3.0, -78.0], Align::Right)?;
    let objectives = retail.open_objectives(drawing.view);
    if objectives.is_empty() {
        return window.text(tr!("None"), [-3.0, -66.0], Align::Right);
    }
    let pages = &retail.cues().objectives;
    let current = current(&objectives, pages.current.as_deref());
    let shown = (current + pages.turned) % objectives.len();
    let heading = if shown == current { tr!("Current objective") } else { tr!("Objective") };
    window.text(heading, [-3.0, -66.0], Align::Right)?;
    for (row, line) in (0..MOST_LINES).zip(window.wrap(&objectives[shown].text, WIDTH)?) {
        window.text(&line, [-WIDTH, -48.0 + LINE_HEIGHT * f32::from(row)], Align::Left)?;
    }
    Ok(())
}
