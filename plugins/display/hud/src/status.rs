//! How the player's ship and wing stand.

use crate::{
    colours::{SHIELD, ThemeColours, backing},
    context::{Drawing, ORIGIN, Relation},
    hologram::Hologram,
    lettering::fitted_size,
};
use sortie_sdk::{
    abi::game::{
        devices::{ENGINES, GUNS, SHIELDS},
        hull::{AFT, FORE, LEFT, RIGHT},
        seat::Presence,
    },
    paint::{Align, Colour, Sheet, WHITE, faded},
    prelude::*,
};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// Radians to each side of its middle that a quadrant's arc reaches while it is full.
const QUADRANT_HALF_ANGLE: f32 = 0.7;
/// The opacity of the empty part of an arc.
const EMPTY_OPACITY: f32 = 0.16;
const POWER_HALF_WIDTH: f32 = 24.0;
const POWER_ROW_HEIGHT: f32 = 24.0;
/// No more wingmen than this are listed.
const MOST_WINGMEN: usize = 7;
const WING_WIDTH: f32 = 140.0;
/// What the panel grows by in a game of several, for the players' tags.
const TAG_WIDTH: f32 = 20.0;
const WING_ROW_HEIGHT: f32 = 14.0;

/// Four arcs of shield outside four of armour, with the nose at the top. Each shrinks as it is spent.
pub fn draw_quadrants(drawing: &Drawing, sheet: &Sheet, ship: Object, radius: f32) -> Result {
    let Drawing { game, view, theme, .. } = *drawing;
    let hull = game.hulls.read(view, ship);
    let armour_shares = game.armour_shares(view, ship);
    let [fore_reserve, aft_reserve] = hull.reserves;
    for (quadrant, angle) in [(FORE, -FRAC_PI_2), (RIGHT, 0.0), (AFT, FRAC_PI_2), (LEFT, PI)] {
        let draw_arc = |radius: f32, share: f32, width: f32, colour: Colour| {
            if share > 0.0 {
                let half_angle = QUADRANT_HALF_ANGLE * share.min(1.0);
                sheet.arc(ORIGIN, radius, [angle - half_angle, angle + half_angle], width, colour)?;
            }
            Result::Ok(())
        };
        let armour = armour_shares[quadrant] as f32;
        draw_arc(radius - 6.0, 1.0, 3.0, faded(theme.colour, EMPTY_OPACITY))?;
        draw_arc(radius - 6.0, armour, 3.0, theme.armour(armour, theme.colour))?;
        if hull.full_shield > 0.0 {
            let reserve = match quadrant {
                FORE => fore_reserve,
                AFT => aft_reserve,
                _ => 0.0,
            };
            draw_arc(radius, 1.0, 3.0, faded(SHIELD, EMPTY_OPACITY))?;
            draw_arc(radius, hull.shields[quadrant] / hull.full_shield, 3.0, SHIELD)?;
            draw_arc(radius + 4.5, reserve / hull.full_shield, 1.5, WHITE)?;
        }
    }
    Ok(())
}

fn has_hull(drawing: &Drawing) -> bool {
    drawing.game.hulls.read(drawing.view, drawing.seat.ship).full_armour != 0.0
}

/// The player's ship from above, inside its armour and shields. In a game of several, their own tag is beside it.
pub fn draw_own_ship(drawing: &Drawing) -> Result {
    let Drawing { context, game, view, seat, theme, .. } = *drawing;
    if !has_hull(drawing) {
        return Ok(());
    }
    let sheet = drawing.sheet.without_outlines();
    let health = game.health(view, seat.ship) as f32;
    let colour = theme.armour(health, theme.colour);
    if !drawing.is_on_screen() {
        // A ring that is twice as wide as its radius is a disc.
        sheet.arc(ORIGIN, 22.0, [0.0, TAU], 43.0, backing(0.85))?;
    }
    if let Some(model) = view.model(seat.ship) {
        let rotation = about_x(std::f64::consts::FRAC_PI_2);
        let from_above = Hologram { model, highlighted_part: None, rotation, radius: 27.0, colour, scatter: 0.0 };
        context.holograms.draw(&sheet, &from_above)?;
    }
    draw_quadrants(drawing, &sheet, seat.ship, 39.0)?;
    if view.seat_count() > 1
        && let Some(tag) = context.player_tag(view, seat.ship)?
    {
        drawing.sheet.heading(&tag, [-38.0, -36.0], Align::Centre, theme.friend())?;
    }
    let label = tr!("Hull {percent}%", percent = (health * 100.0).ceil());
    drawing.sheet.text(&label, [0.0, 57.0], Align::Centre, 12.0, colour)
}

/// The shares of power, as three bars.
pub fn draw_power(drawing: &Drawing) -> Result {
    let Drawing { game, view, seat, theme, .. } = *drawing;
    if !has_hull(drawing) {
        return Ok(());
    }
    let sheet = drawing.sheet.without_outlines();
    let above_a_third = game.devices.read(view, seat.ship).power;
    if !drawing.is_on_screen() {
        sheet.panel([-POWER_HALF_WIDTH - 7.0, -48.0, POWER_HALF_WIDTH + 7.0, 46.0], theme.colour)?;
    }
    let mut baseline = -33.0;
    sheet.heading(tr!("Power"), [-POWER_HALF_WIDTH, baseline], Align::Left, theme.colour)?;
    baseline -= 7.0;
    for (system, word) in [(ENGINES, tr!("Engines")), (GUNS, tr!("Guns")), (SHIELDS, tr!("Shields"))] {
        baseline += POWER_ROW_HEIGHT;
        let size = fitted_size(&sheet, word, 11.5, 2.0 * POWER_HALF_WIDTH)?;
        sheet.text(word, [-POWER_HALF_WIDTH, baseline], Align::Left, size, WHITE)?;
        let bar = [-POWER_HALF_WIDTH, baseline + 4.0, POWER_HALF_WIDTH, baseline + 8.0];
        sheet.bar(bar, above_a_third[system] + 1.0 / 3.0, theme.colour)?;
    }
    Ok(())
}

/// The other players of the same side who are still in the mission, and then the wingmen that the computer flies.
pub fn listed_ships(drawing: &Drawing) -> Vec<Object> {
    let Drawing { game, view, seat, .. } = *drawing;
    let mut ships = Vec::new();
    for (other_seat, ship) in game.players(view) {
        let is_flying = game.standings.read(view, other_seat).presence == Presence::FLYING
            && game.is_intact(view, ship)
            && !game.is(view, ship, ShipFlags::EJECTED);
        if is_flying && ship != seat.ship && drawing.relation_to(ship) == Relation::Friend {
            ships.push(ship);
        }
    }
    let wing = game.wing_of(view, seat.ship);
    ships.extend(wing.into_iter().filter(|&ship| game.seat_of(view, ship).is_none()));
    ships.truncate(MOST_WINGMEN);
    ships
}

/// The armour of each ship that flies with the player. The panel's origin is its lower right corner.
pub fn draw_wing(drawing: &Drawing) -> Result {
    let Drawing { context, game, view, theme, .. } = *drawing;
    let sheet = drawing.sheet.without_outlines();
    let ships = listed_ships(drawing);
    if ships.is_empty() {
        return Ok(());
    }
    let top = -8.0 - WING_ROW_HEIGHT * ships.len() as f32;
    let width = if view.seat_count() > 1 { WING_WIDTH + TAG_WIDTH } else { WING_WIDTH };
    sheet.panel([-width, top, 0.0, 0.0], theme.colour)?;

    let speaker = context.speaker(view);
    let mut baseline = top + 1.5;
    for ship in ships {
        baseline += WING_ROW_HEIGHT;
        if let Some(tag) = context.player_tag(view, ship)? {
            sheet.text(&tag, [8.0 - width, baseline], Align::Left, 11.0, theme.friend())?;
        }
        let name_colour = if speaker == Some(ship) { theme.colour } else { WHITE };
        let name = context.title(view, ship);
        sheet.fitted_text(&name, [8.0 - WING_WIDTH, baseline], Align::Left, 11.0, WING_WIDTH - 72.0, name_colour)?;
        let health = game.health(view, ship) as f32;
        sheet.bar([-62.0, baseline - 6.0, -8.0, baseline - 2.0], health, theme.armour(health, theme.friend()))?;
    }
    Ok(())
}
