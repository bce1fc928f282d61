//! The most urgent thing that the player should know, and arrows to any missiles that are after them.

use crate::{
    colours::{SHIELD, TORPEDO, ThemeColours},
    context::{Drawing, ORIGIN},
    markers::threats,
};
use sortie_sdk::{
    paint::{Align, Colour, faded, on_circle},
    prelude::*,
};

/// Missiles that are after the player are pointed to within this distance.
const MISSILE_RANGE: f64 = 100_000.0;
/// A missile's pointer is a triangle between these distances from the middle, and this many radians to each side.
const POINTER_BASE: f32 = 72.0;
const POINTER_TIP: f32 = 86.0;
const POINTER_HALF_ANGLE: f32 = 0.09;
const FAST_FLASH: Ticks = Ticks(50);
const SLOW_FLASH: Ticks = Ticks(100);
const TEXT_SIZE: f32 = 14.0;

struct Warning {
    /// `[action]` stands for a key.
    text: &'static str,
    colour: Colour,
    /// It is bright for the first half of each of these.
    flash_period: Ticks,
}

/// Whether the enemy has torpedoes in flight, and the player is after none of them.
fn has_torpedo_to_target(drawing: &Drawing) -> bool {
    let torpedoes = threats::torpedoes(drawing);
    !torpedoes.is_empty() && drawing.target().is_none_or(|aim| !torpedoes.contains(&aim.target))
}

fn most_urgent(drawing: &Drawing) -> Option<Warning> {
    let Drawing { game, view, seat, theme, .. } = *drawing;
    let is_piloted = game.order_has(view, seat.ship, OrderProperties::PILOTED);
    let can_dodge = !game.is(view, seat.ship, ShipFlags::CAPITAL);
    if seat.flags.has(SeatFlags::DOOMED) {
        Some(Warning { text: tr!("Eject: [eject]"), colour: theme.enemy(), flash_period: FAST_FLASH })
    } else if can_dodge && threats::beams_at_player(drawing).iter().any(|beam| !beam.is_slow()) {
        Some(Warning { text: tr!("Beam! Turn away"), colour: theme.enemy(), flash_period: FAST_FLASH })
    } else if game.is_chased(view, seat.ship) {
        Some(Warning { text: tr!("Missile! Decoy: [countermeasure]"), colour: theme.enemy(), flash_period: FAST_FLASH })
    } else if game.is_locked_on(view, seat.ship) {
        Some(Warning { text: tr!("Enemy lock"), colour: theme.colour, flash_period: SLOW_FLASH })
    } else if has_torpedo_to_target(drawing) {
        Some(Warning { text: tr!("Torpedo! Target it: [target_torpedo]"), colour: TORPEDO, flash_period: SLOW_FLASH })
    } else if is_piloted && view.is_alive(seat.jump) {
        Some(Warning { text: tr!("Jump ready: [jump]"), colour: SHIELD, flash_period: SLOW_FLASH })
    } else if is_piloted && seat.flags.has(SeatFlags::CLEARED_TO_LAND) {
        Some(Warning { text: tr!("Ask to land: [request_landing]"), colour: theme.friend(), flash_period: SLOW_FLASH })
    } else {
        None
    }
}

pub fn draw(drawing: &Drawing) -> Result {
    if let Some(warning) = most_urgent(drawing) {
        draw_warning(drawing, &warning)?;
    }
    if drawing.game.is_chased(drawing.view, drawing.seat.ship) {
        draw_missile_pointers(drawing)?;
    }
    Ok(())
}

fn draw_warning(drawing: &Drawing, warning: &Warning) -> Result {
    let Drawing { context, view, .. } = *drawing;
    let sheet = drawing.sheet.without_outlines();
    let text = context.with_keys(warning.text)?.to_uppercase();
    let Ticks(period) = warning.flash_period;
    let is_bright = view.tick() % period < period / 2;
    let colour = if is_bright { warning.colour } else { faded(warning.colour, 0.7) };
    let half_width = sheet.measure(&text, TEXT_SIZE)? / 2.0 + 12.0;
    sheet.panel([-half_width, -17.0, half_width, 7.0], warning.colour)?;
    sheet.text(&text, [0.0, 0.0], Align::Centre, TEXT_SIZE, colour)
}

/// These go round the middle of the frame, wherever the layout puts the warning.
fn draw_missile_pointers(drawing: &Drawing) -> Result {
    let Drawing { game, view, frame, seat, theme, sheet, .. } = *drawing;
    let sheet = sheet.at([frame.width / 2.0, frame.height / 2.0]);
    let missiles = game.munitions(view)?.rounds(view, view.position(seat.ship).abi(), MISSILE_RANGE, true)?;
    for missile in missiles.iter().filter(|missile| missile.tracer == seat.ship) {
        let direction = drawing.direction_to(missile.position.na());
        let left = on_circle(ORIGIN, POINTER_BASE, direction - POINTER_HALF_ANGLE);
        let tip = on_circle(ORIGIN, POINTER_TIP, direction);
        let right = on_circle(ORIGIN, POINTER_BASE, direction + POINTER_HALF_ANGLE);
        sheet.path(&[left, tip, right, left], 1.8, theme.enemy())?;
    }
    Ok(())
}
