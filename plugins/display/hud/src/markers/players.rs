//! A name or a tag over each other player's ship, which tells it from one that the computer flies.

use super::contacts::contact_range;
use crate::{
    chat::draw_bad_connection,
    colours::backing,
    context::{Drawing, Relation},
};
use sortie_sdk::{
    paint::{Align, Sheet},
    prelude::*,
};

/// A tag is this far above the ship's box, clear of the chevron.
const GAP: f32 = 7.0;
const HEIGHT: f32 = 13.0;
const TEXT_SIZE: f32 = 10.5;

pub fn draw(drawing: &Drawing) -> Result {
    let Drawing { context, game, view, seat, theme, .. } = *drawing;
    let mut drawn: Vec<[f32; 4]> = Vec::new();
    for (other_seat, ship) in game.players(view) {
        if ship == seat.ship || !is_tagged(drawing, ship) {
            continue;
        }
        let position = drawing.position(ship);
        let Some(sheet) = drawing.sheet_at(position) else { continue };
        let Some(tag) = context.player_tag(view, ship)? else { continue };
        let mut tag = context.player_name(view, ship).unwrap_or(tag);
        if !game.occupants.read(view, other_seat).is_here() {
            tag = tr!("{name} (away)", name = tag);
        }
        let above_box = -drawing.box_half_size(position, game.ships.read(view, ship).radius) - GAP;
        let half_width = sheet.measure(&tag, TEXT_SIZE)? / 2.0 + 3.0;
        let area = [-half_width, -HEIGHT, half_width, 0.0];
        let sheet = raised_clear(sheet.moved([0.0, above_box]), area, &drawn);
        drawn.push(sheet.area(area));
        sheet.rectangle(area, backing(0.7))?;
        sheet.text(&tag, [0.0, -3.0], Align::Centre, TEXT_SIZE, drawing.colour_of(ship))?;
        if context.bad_connections.get() >> other_seat & 1 == 1 {
            draw_bad_connection(&sheet.moved([half_width + 2.0, -2.0]), theme)?;
        }
    }
    Ok(())
}

/// A friend is tagged at any distance. Any other player is only tagged where the sensors would mark them.
fn is_tagged(drawing: &Drawing, ship: Object) -> bool {
    let Drawing { game, view, .. } = *drawing;
    if !game.is_intact(view, ship) || game.is(view, ship, ShipFlags::VANISHED) {
        return false;
    }
    let is_contact =
        game.is_valid_target(view, ship) && drawing.distance_to(view.position(ship)) < contact_range(drawing);
    is_contact || drawing.relation_to(ship) == Relation::Friend
}

/// Moves a sheet up until an area of it covers none of the areas that are `taken`, which are in pixels.
fn raised_clear(mut sheet: Sheet, area: [f32; 4], taken: &[[f32; 4]]) -> Sheet {
    while taken.iter().any(|&other| overlap(sheet.area(area), other)) {
        sheet = sheet.moved([0.0, -2.0]);
    }
    sheet
}

fn overlap(one: [f32; 4], other: [f32; 4]) -> bool {
    let [left, top, right, bottom] = one;
    let [other_left, other_top, other_right, other_bottom] = other;
    left < other_right && other_left < right && top < other_bottom && other_top < bottom
}
