//! The line that stands for the whole flight, with its marks.

use crate::{
    findings::{Findings, Mark, MarkKind},
    style::{ACCENT, AMBER, BAD, DIM, GOOD, Page, clock, colour_of_side},
};
use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    paint::{Colour, Point, WHITE, faded},
    prelude::*,
};

/// To go to a mark is to go to this many ticks before it, to see it happen.
const LEAD: u32 = 3 * TICKS_PER_SECOND;
/// A mark that the watcher has gone to this recently is not the one before.
const JUST_NOW: u32 = TICKS_PER_SECOND;
/// The pointer is on a mark within this many units.
const MARK_REACH: f32 = 4.0;
/// Half the line's thickness, and how far above and below its middle the pointer is on it.
const HALF_THICKNESS: f32 = 2.5;
const REACH_ABOVE: f32 = 20.0;
const REACH_BELOW: f32 = 10.0;
/// How far above the line its tip is, which clears the rest of the bar.
const TIP_RISE: f32 = 50.0;

fn lead_in(mark: &Mark) -> u32 {
    mark.tick.saturating_sub(LEAD)
}

/// The tick that shows the next mark.
pub fn next_mark(marks: &[Mark], now: u32) -> Option<u32> {
    marks.iter().filter(|mark| mark.is_notable()).map(lead_in).find(|&tick| tick > now)
}

/// The tick that shows the mark before, or else the start.
pub fn previous_mark(marks: &[Mark], now: u32) -> u32 {
    marks.iter().filter(|mark| mark.is_notable()).map(lead_in).rfind(|&tick| tick + JUST_NOW < now).unwrap_or(0)
}

pub struct Timeline<'a> {
    pub page: &'a Page,
    pub findings: &'a Findings,
    pub left: f32,
    pub right: f32,
    /// Where the middle of the line is.
    pub y: f32,
    pub last_tick: u32,
}

impl Timeline<'_> {
    pub fn area(&self) -> [f32; 4] {
        [self.left - MARK_REACH, self.y - REACH_ABOVE, self.right + MARK_REACH, self.y + REACH_BELOW]
    }

    fn x_of(&self, tick: u32) -> f32 {
        self.left + (self.right - self.left) * (tick as f32 / self.last_tick.max(1) as f32).min(1.0)
    }

    fn tick_at(&self, x: f32) -> u32 {
        (((x - self.left) / (self.right - self.left)).clamp(0.0, 1.0) * self.last_tick as f32) as u32
    }

    /// The marks stand above the line, so the line itself can be clicked anywhere.
    fn mark_at(&self, [x, y]: Point) -> Option<&Mark> {
        let distance = |mark: &Mark| (self.x_of(mark.tick) - x).abs();
        let near = self.findings.marks.iter().filter(|mark| y < self.y - HALF_THICKNESS && distance(mark) < MARK_REACH);
        near.min_by(|one, other| {
            other.is_notable().cmp(&one.is_notable()).then(distance(one).total_cmp(&distance(other)))
        })
    }

    /// The tick that a click at a point goes to.
    pub fn destination_at(&self, point: Point) -> u32 {
        self.mark_at(point).map_or_else(|| self.tick_at(point[0]), lead_in)
    }

    /// Colours the line from one tick to another, `half` above and below its middle.
    pub fn band(&self, from: u32, to: u32, half: f32, colour: Colour) -> Result {
        self.page.sheet.rectangle([self.x_of(from), self.y - half, self.x_of(to), self.y + half], colour)
    }

    /// A bar across the line.
    pub fn cursor(&self, tick: u32, colour: Colour) -> Result {
        let x = self.x_of(tick);
        self.page.sheet.rectangle([x - 1.2, self.y - 8.0, x + 1.2, self.y + 8.0], colour)
    }

    pub fn draw(&self, game: &Game, view: &View) -> Result {
        self.band(0, self.last_tick, HALF_THICKNESS, faded(DIM, 0.35))?;
        self.band(0, view.tick(), HALF_THICKNESS, ACCENT)?;
        for is_notable in [false, true] {
            for mark in self.findings.marks.iter().filter(|mark| mark.is_notable() == is_notable) {
                self.draw_mark(game, view, mark)?;
            }
        }
        self.cursor(view.tick(), WHITE)
    }

    pub fn draw_lulls(&self) -> Result {
        for lull in &self.findings.lulls {
            let area = [self.x_of(lull.from), self.y + 4.0, self.x_of(lull.to), self.y + 7.0];
            self.page.sheet.rectangle(area, AMBER)?;
        }
        Ok(())
    }

    /// A loss is a short stroke, a player's kill or death a long one, and an objective a flag.
    fn draw_mark(&self, game: &Game, view: &View, mark: &Mark) -> Result {
        let (height, colour) = match mark.kind {
            MarkKind::Loss => (4.0, faded(colour_of_side(game, view, mark.side), 0.7)),
            MarkKind::Kill => (10.0, colour_of_side(game, view, mark.side)),
            MarkKind::Death => (14.0, WHITE),
            MarkKind::Met => (15.0, GOOD),
            MarkKind::Failed => (15.0, BAD),
        };
        let x = self.x_of(mark.tick);
        let foot = self.y - HALF_THICKNESS - 1.0;
        let half_width = if mark.is_notable() { 0.9 } else { 0.6 };
        let sheet = self.page.sheet;
        sheet.rectangle([x - half_width, foot - height, x + half_width, foot], colour)?;
        if matches!(mark.kind, MarkKind::Met | MarkKind::Failed) {
            sheet.rectangle([x, foot - height, x + 7.0, foot - height + 5.0], colour)?;
        }
        Ok(())
    }

    /// Says what is under the pointer.
    pub fn draw_tip(&self, point: Point) -> Result {
        let tick = self.tick_at(point[0]);
        let text = match self.mark_at(point) {
            Some(mark) => tr!("{time}  {event}", time = clock(mark.tick), event = mark.text),
            None => clock(tick),
        };
        self.cursor(tick, faded(WHITE, 0.5))?;
        self.page.label(&text, [point[0], self.y - TIP_RISE], 13.0, WHITE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_go_from_mark_to_mark_and_pass_over_other_ships_losses() {
        let kinds = [(1000, MarkKind::Kill), (2000, MarkKind::Loss), (3000, MarkKind::Met)];
        let marks = kinds.map(|(tick, kind)| Mark { tick, kind, side: Side::HOSTILE, text: String::new() });
        assert_eq!([0, 700, 2700].map(|now| next_mark(&marks, now)), [Some(700), Some(2700), None]);
        assert_eq!([750, 2750, 2900].map(|now| previous_mark(&marks, now)), [0, 700, 2700]);
    }
}
