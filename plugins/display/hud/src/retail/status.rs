//! How the player's ship and their target stand: a schematic in rings of armour and shields, or a big ship's bars.

use super::{brush::Brush, range_text, type_keys, windows};
use crate::{
    context::{Drawing, Relation},
    target_panel,
};
use sortie_sdk::{
    abi::game::hull::{AFT, FORE, LEFT, RIGHT},
    paint::{Align, Point},
    prelude::*,
    words::spoken,
};

/// An arc has a sprite for each of this many levels, the fullest first.
const LEVELS: f32 = 5.0;
const DARK_BAR: u32 = 0xDB;
const HULL_BAR: u32 = 0xDC;
const PART_BAR: u32 = 0xDE;

/// One quadrant of a ring.
struct Arc {
    quadrant: usize,
    /// The number after that of its emptiest sprite.
    end: u32,
    at: Point,
}

const fn arc(quadrant: usize, end: u32, x: f32, y: f32) -> Arc {
    Arc { quadrant, end, at: [x, y] }
}

const SHIELDS: [Arc; 4] = [
    arc(LEFT, 0xAD, -45.0, -20.0),
    arc(RIGHT, 0xA3, 31.0, -20.0),
    arc(FORE, 0x9E, -23.0, -31.0),
    arc(AFT, 0xA8, -34.0, 25.0),
];
const ARMOUR: [Arc; 4] = [
    arc(LEFT, 0x99, -39.0, -18.0),
    arc(RIGHT, 0x8F, 27.0, -18.0),
    arc(FORE, 0x8A, -21.0, -28.0),
    arc(AFT, 0x94, -29.0, 22.0),
];
/// What has been shifted to the fore shield and to the aft.
const RESERVES: [Arc; 2] = [arc(0, 0xB2, -26.0, -36.0), arc(1, 0xB7, -38.0, 29.0)];

/// `full` is what a quadrant starts with, which is one less than six times the unit that its levels are counted in.
fn draw_ring(brush: Brush, arcs: &[Arc], amounts: &[f32], full: f32) -> Result {
    for arc in arcs {
        let level = ((6.0 * amounts[arc.quadrant] / (full + 1.0)).trunc() - 1.0).min(LEVELS);
        if level >= 1.0 {
            brush.shape(arc.end - level as u32, arc.at)?;
        }
    }
    Ok(())
}

fn draw_schematic(drawing: &Drawing, brush: Brush, ship: Object, at: Point) -> Result {
    brush.art.schematic(drawing, ship).map_or(Ok(()), |schematic| brush.sprite(&schematic, 0, at))
}

/// Lights each quadrant of a schematic whose armour has just been hit.
fn draw_hits(drawing: &Drawing, brush: Brush, ship: Object, at: Point) -> Result {
    let Some(schematic) = brush.art.schematic(drawing, ship) else { return Ok(()) };
    for (number, quadrant) in (1..).zip([LEFT, RIGHT, FORE, AFT]) {
        if drawing.context.retail.cues().is_flashing(ship, quadrant) {
            brush.sprite(&schematic, number, at)?;
        }
    }
    Ok(())
}

fn draw_rings(brush: Brush, hull: &Hull) -> Result {
    draw_ring(brush, &SHIELDS, &hull.shields, hull.full_shield)?;
    draw_ring(brush, &RESERVES, &hull.reserves, hull.full_shield)?;
    draw_ring(brush, &ARMOUR, &hull.armour, hull.full_armour)
}

pub fn draw_own_ship(drawing: &Drawing, brush: Brush) -> Result {
    let ship = drawing.seat.ship;
    let brush = brush.placed(0.3, 1.0).moved([2.0, -44.0]);
    draw_schematic(drawing, brush, ship, [-34.0, -27.0])?;
    draw_hits(drawing, brush, ship, [-34.0, -27.0])?;
    draw_rings(brush, &drawing.game.hulls.read(drawing.view, ship))
}

fn speed_text(drawing: &Drawing, ship: Object) -> String {
    format!("{:.0} kps", drawing.view.velocity(ship).norm())
}

fn type_title(drawing: &Drawing, ship: Object) -> Result<String> {
    let Drawing { game, view, .. } = *drawing;
    let title = type_keys::<target_panel::TypeKeys>(drawing, ship)?.title;
    Ok(title.unwrap_or_else(|| spoken(view.text_of(game.ships.read(view, ship).kind))))
}

/// The target faces the player, so its left is on the right.
fn draw_small_target(drawing: &Drawing, window: Brush, ship: Object) -> Result {
    let status = window.moved([-4.0, -44.0]);
    let facing = status.mirrored(drawing.relation_to(ship) != Relation::Enemy);
    draw_schematic(drawing, facing, ship, [-28.0, -26.0])?;
    draw_hits(drawing, facing, ship, [-30.0, -27.0])?;
    let mut hull = drawing.game.hulls.read(drawing.view, ship);
    hull.shields.swap(LEFT, RIGHT);
    hull.armour.swap(LEFT, RIGHT);
    draw_rings(status, &hull)?;
    let range = range_text(drawing, drawing.position(ship));
    let lines =
        [type_title(drawing, ship)?, drawing.context.title(drawing.view, ship), range, speed_text(drawing, ship)];
    for (row, line) in (0_u8..).zip(lines) {
        window.text(&line, [55.0, -67.0 + 12.0 * f32::from(row)], Align::Left)?;
    }
    Ok(())
}

/// A bar of so many rows, which is darkened from the top by what is lost.
fn draw_bar(bar: Brush, shape: u32, rows: f32, share: f32) -> Result {
    bar.shape(shape, [0.0; 2])?;
    bar.clipped([-1.0, 0.0, 4.0, (rows * (1.0 - share.clamp(0.0, 1.0))).round()]).shape(DARK_BAR, [0.0; 2])
}

/// The icon of a class of part, as the retail models number them.
fn icon_of(class: u32) -> Option<u32> {
    Some(match class {
        3 | 9 => 0x18C,
        5 => 0x18A,
        6 => 0x192,
        7 => 0x189,
        8 => 0x18B,
        10..=14 => 0x18D + class - 10,
        15..=22 => 0x193 + class - 15,
        _ => return None,
    })
}

fn draw_subtarget(drawing: &Drawing, window: Brush, aim: &Aim) -> Result {
    let Drawing { game, view, .. } = *drawing;
    let component = game.components_of(view, aim.target).iter().find(|component| component.part + 1 == aim.part);
    let (Some(component), Some(model)) = (component, view.model(aim.target)) else { return Ok(()) };
    let part = &model.parts[component.part as usize];
    if let Some(icon) = part.extras.get("class").number().and_then(|class| icon_of(class as u32)) {
        window.shape(icon, [-186.0, -52.0])?;
    }
    window.text(&spoken(part.name.split(" #").next().unwrap_or_default()), [-120.0, -51.0], Align::Left)?;
    draw_bar(window.moved([-198.0, -50.0]), PART_BAR, 38.0, component.armour / component.full_armour)
}

fn draw_large_target(drawing: &Drawing, window: Brush, aim: &Aim) -> Result {
    let ship = aim.target;
    draw_schematic(drawing, window, ship, [-208.0, -128.0])?;
    window.text(&type_title(drawing, ship)?, [-2.0, -157.0], Align::Right)?;
    draw_subtarget(drawing, window, aim)?;
    draw_bar(window.moved([-6.0, -126.0]), HULL_BAR, 98.0, drawing.game.health(drawing.view, ship) as f32)?;
    window.text(&range_text(drawing, drawing.position(ship)), [-3.0, -29.0], Align::Right)?;
    window.text(&speed_text(drawing, ship), [-3.0, -17.0], Align::Right)
}

pub fn draw_target(drawing: &Drawing, brush: Brush) -> Result {
    let Some(aim) = drawing.target() else { return Ok(()) };
    let is_large = drawing.game.is(drawing.view, aim.target, ShipFlags::CAPITAL);
    let form = if is_large { windows::LARGE_TARGET } else { windows::SMALL_TARGET };
    match form.open(drawing, brush)? {
        Some(window) if is_large => draw_large_target(drawing, window, &aim),
        Some(window) => draw_small_target(drawing, window, aim.target),
        None => Ok(()),
    }
}
