//! Counts the enemy's torpedoes down to their impact, and says which friend one has hit.
//! Its origin is that of the warnings.

use crate::{
    colours::{TORPEDO, ThemeColours, backing},
    context::{Context, Drawing},
    lettering::draw_label,
    markers::threats,
};
use sortie_sdk::{
    events::Hit,
    math::seen_from,
    paint::{Align, WHITE, faded},
    prelude::*,
    units::STEPS_A_SECOND,
};
use std::{cell::Cell, rc::Rc};

const BANNER_LIFE: Ticks = Ticks(300);
const BANNER_FADE: Ticks = Ticks(40);
const BANNER_TEXT_SIZE: f32 = 20.0;
/// The count is in the colour of danger from this many seconds before the impact.
const LAST_SECONDS: f64 = 5.0;

/// A torpedo's hit on a friend.
#[derive(Clone, Copy)]
struct Strike {
    ship: Object,
    tick: u32,
}

pub struct TorpedoAlert {
    context: Rc<Context>,
    last_strike: Cell<Option<Strike>>,
}

impl TorpedoAlert {
    pub fn new(context: Rc<Context>) -> Self {
        Self { context, last_strike: Cell::default() }
    }

    pub fn draw(&self, drawing: &Drawing) -> Result {
        if !self.context.settings.sparse_marks {
            return Ok(());
        }
        if let Some(strike) = self.last_strike.get() {
            draw_banner(drawing, strike)?;
        }
        draw_count(drawing)
    }
}

/// How long a torpedo will take to reach the box round its target, if it is closing on one.
fn seconds_to_impact(drawing: &Drawing, torpedo: Object) -> Option<f64> {
    let Drawing { game, view, .. } = *drawing;
    let target = game.tasks.read(view, torpedo).target;
    let speed = view.velocity(torpedo).norm() * STEPS_A_SECOND;
    if speed <= 0.0 || !game.is_intact(view, target) || !game.are_enemies(view, torpedo, target) {
        return None;
    }
    let bounds = view.model(target)?.bounds;
    let seen = seen_from(&drawing.place(target), drawing.position(torpedo));
    let nearest = seen.sup(&bounds.min.na()).inf(&bounds.max.na());
    Some((seen - nearest).norm() / speed)
}

fn draw_count(drawing: &Drawing) -> Result {
    let Drawing { theme, sheet, .. } = *drawing;
    let torpedoes = threats::torpedoes(drawing);
    let soonest = torpedoes.iter().filter_map(|&torpedo| seconds_to_impact(drawing, torpedo)).reduce(f64::min);
    let Some(seconds) = soonest else { return Ok(()) };
    let text = tr_plural!(
        "{count} torpedo: impact in {seconds} s",
        "{count} torpedoes: impact in {seconds} s",
        count = torpedoes.len(),
        seconds = seconds.ceil().max(1.0)
    );
    let colour = if seconds <= LAST_SECONDS { theme.enemy() } else { TORPEDO };
    draw_label(&sheet, &text, [0.0, 22.0], Align::Centre, 14.0, colour)
}

fn draw_banner(drawing: &Drawing, strike: Strike) -> Result {
    let Drawing { context, game, view, frame, theme, sheet, .. } = *drawing;
    let ticks_left = f64::from(strike.tick + BANNER_LIFE.0) - frame.time;
    let opacity = (ticks_left / f64::from(BANNER_FADE.0)).clamp(0.0, 1.0) as f32;
    if opacity <= 0.0 || !game.is_intact(view, strike.ship) {
        return Ok(());
    }
    let hull = (game.health(view, strike.ship) * 100.0).ceil();
    let text = tr!("{ship} hit: hull {percent}%", ship = context.title(view, strike.ship), percent = hull);
    let text = sheet.pen.translate(&text)?.to_uppercase();
    let half_width = sheet.measure(&text, BANNER_TEXT_SIZE)? / 2.0 + 16.0;
    let area = [-half_width, -52.0, half_width, -21.0];
    sheet.rectangle(area, backing(0.85 * opacity))?;
    sheet.rectangle(area, faded(theme.enemy(), 0.6 * opacity))?;
    sheet.text(&text, [0.0, -29.0], Align::Centre, BANNER_TEXT_SIZE, faded(WHITE, opacity))
}

impl Observer for TorpedoAlert {
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        let game = &self.context.game;
        for hit in Hit::all(&events) {
            if &*hit.cause != "torpedo" || !game.is(view, hit.ship, ShipFlags::CAPITAL) {
                continue;
            }
            if game.stance(view, view.local_seat(), game.ships.read(view, hit.ship).side) == Side::FRIENDLY {
                self.last_strike.set(Some(Strike { ship: hit.ship, tick: view.tick() }));
            }
        }
        Ok(())
    }
}
