//! Marks on what the player must answer at once: beams that are charging at them, and the enemy's torpedoes.

use super::{draw_arrow, draw_diamond};
use crate::{
    colours::{TORPEDO, ThemeColours},
    context::{Drawing, ORIGIN, Relation},
    lettering::draw_label,
};
use sortie_sdk::{
    abi::game::munition::Beam,
    class,
    munition::beam_ends,
    paint::{Align, Colour, Sheet, WHITE, on_circle},
    prelude::*,
};
use std::f32::consts::{FRAC_PI_2, TAU};

/// Torpedoes are marked within this distance. Only the nearest has its distance written, or an arrow to it.
const TORPEDO_RANGE: f64 = 200_000.0;
const MOST_TORPEDOES: usize = 8;
/// How far from the middle the arrows to a torpedo and to a beam are.
const TORPEDO_POINTER_RADIUS: f32 = 64.0;
const BEAM_POINTER_RADIUS: f32 = 92.0;
/// The ring round a beam's emitter closes from the first radius to the second as it charges.
const BEAM_RING_RADII: [f32; 2] = [44.0, 16.0];
/// How far from the middle the name of an attacker who is out of sight is.
const ATTACKER_LABEL_RADII: [f32; 2] = [215.0, 165.0];
/// The mark on an attacker stops growing with the ship at this size.
const LARGEST_ATTACKER_MARK: f32 = 40.0;

/// Names the ship that is hitting the player: on the ship, or toward it while it is out of sight.
pub fn draw_attacker(drawing: &Drawing, attacker: Object, colour: Colour) -> Result {
    let position = drawing.position(attacker);
    let label = tr!("{ship} is hitting you", ship = drawing.context.title(drawing.view, attacker));
    if let Some(sheet) = drawing.sheet_at(position) {
        let ship_radius = drawing.game.ships.read(drawing.view, attacker).radius;
        let radius = 1.5 * drawing.box_half_size(position, ship_radius).min(LARGEST_ATTACKER_MARK);
        draw_diamond(&sheet, radius, colour)?;
        return draw_label(&sheet, &label, [0.0, -radius - 14.0], Align::Centre, 11.0, colour);
    }
    let [x, y] = on_circle(ORIGIN, 1.0, drawing.direction_to(position));
    let [across, down] = ATTACKER_LABEL_RADII;
    draw_label(&drawing.sheet, &label, [x * across, y * down], Align::Centre, 12.0, colour)
}

/// The enemy's beams that are charging at the player's ship, or burning at it.
pub fn beams_at_player(drawing: &Drawing) -> Vec<Beam> {
    let beams = drawing.game.beams(drawing.view).into_iter();
    beams.filter(|beam| beam.target == drawing.seat.ship).collect()
}

/// The enemy's torpedoes that are in range, nearest first.
pub fn torpedoes(drawing: &Drawing) -> Vec<Object> {
    let Drawing { game, view, .. } = *drawing;
    let distance = |torpedo: Object| drawing.distance_to(view.position(torpedo));
    let mut found = Vec::new();
    for (object, ship) in game.ships.iter(view) {
        let is_torpedo = ship.class == class::TORPEDO && ship.is_valid_target();
        if is_torpedo && drawing.relation_to(object) == Relation::Enemy && distance(object) < TORPEDO_RANGE {
            found.push(object);
        }
    }
    found.sort_by(|&one, &other| distance(one).total_cmp(&distance(other)));
    found.truncate(MOST_TORPEDOES);
    found
}

pub fn draw_beams(drawing: &Drawing) -> Result {
    let colour = drawing.theme.enemy();
    for beam in beams_at_player(drawing) {
        let [emitter, _] = beam_ends(drawing.view, &beam, drawing.when());
        let charge_time = f64::from(beam.lit_on.saturating_sub(beam.began_on).max(1));
        let charge = ((drawing.frame.time - f64::from(beam.began_on)) / charge_time).clamp(0.0, 1.0) as f32;
        if let Some(sheet) = drawing.sheet_at(emitter) {
            let [wide, tight] = BEAM_RING_RADII;
            sheet.arc(ORIGIN, wide + (tight - wide) * charge, [0.0, TAU], 2.0, colour)?;
            continue;
        }
        // Three arrows, which turn white one by one as it charges.
        let direction = drawing.direction_to(emitter);
        for step in [0.0, 1.0, 2.0] {
            let tip = on_circle(ORIGIN, BEAM_POINTER_RADIUS + 9.0 * step, direction);
            let is_lit = 3.0 * charge >= step + 1.0;
            draw_arrow(&drawing.sheet, tip, direction, 15.0, if is_lit { WHITE } else { colour })?;
        }
    }
    Ok(())
}

fn draw_triangle(sheet: &Sheet, radius: f32) -> Result {
    let corners = [0.0, 1.0, 2.0, 3.0].map(|third| on_circle(ORIGIN, radius, third * TAU / 3.0 - FRAC_PI_2));
    sheet.path(&corners, 1.6, TORPEDO)
}

pub fn draw_torpedoes(drawing: &Drawing) -> Result {
    let target = drawing.target().map(|aim| aim.target);
    for (index, torpedo) in torpedoes(drawing).into_iter().enumerate() {
        if target == Some(torpedo) {
            continue;
        }
        let position = drawing.position(torpedo);
        let is_nearest = index == 0;
        if let Some(sheet) = drawing.sheet_at(position) {
            let radius = 1.3 * drawing.box_half_size(position, drawing.game.ships.read(drawing.view, torpedo).radius);
            draw_triangle(&sheet, radius)?;
            if is_nearest {
                let label = tr!("Torpedo {distance}", distance = drawing.range_text(position)?);
                draw_label(&sheet, &label, [0.0, radius / 2.0 + 14.0], Align::Centre, 11.0, TORPEDO)?;
            }
        } else if is_nearest {
            let direction = drawing.direction_to(position);
            draw_arrow(&drawing.sheet, on_circle(ORIGIN, TORPEDO_POINTER_RADIUS, direction), direction, 11.0, TORPEDO)?;
        }
    }
    Ok(())
}
