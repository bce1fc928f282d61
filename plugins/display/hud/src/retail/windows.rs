//! The windows at the sides: the weapons, the shares of power, and the wing. Here they are always open.

use super::{brush::Brush, schematic_name};
use crate::{context::Drawing, status::listed_ships};
use sortie_sdk::{
    abi::game::devices::{ENGINES, GUNS, SHIELDS},
    paint::{Align, Point},
    prelude::*,
};

const ROW_HEIGHT: f32 = 12.0;
/// The icon of each ship that the player can fly, by the name of its schematic.
const WING_ICONS: [(&str, u32); 12] = [
    ("sl_predscem", 0xFC),
    ("sl_nagiscem", 0xFA),
    ("sl_grenscem", 0x101),
    ("sl_crusscem", 0xFF),
    ("sl_coyoscem", 0x102),
    ("sl_mirascem", 0xFB),
    ("sl_tempscem", 0x100),
    ("sl_patrscem", 0x103),
    ("sl_wolvscem", 0xFE),
    ("sl_reapscem", 0x105),
    ("sl_shroscem", 0xFD),
    ("sl_phxscem", 0x104),
];
const WING_PLACES: [Point; 6] =
    [[-135.0, -54.0], [-88.0, -54.0], [-41.0, -54.0], [-135.0, -8.0], [-88.0, -8.0], [-41.0, -8.0]];
const WING_BAR_ROWS: f32 = 38.0;

/// The guns and the missiles, a row each. Those that are not chosen are dim.
pub fn draw_weapons(drawing: &Drawing, brush: Brush) -> Result {
    let Some(arms) = drawing.arms() else { return Ok(()) };
    let window = brush.placed(0.0, 1.0);
    for (place, row) in (1_u8..).zip(drawing.context.retail.weapons.rows(drawing, arms).iter().rev()) {
        let line = window.moved([1.0, -ROW_HEIGHT * f32::from(place)]).dimmed(if row.is_chosen { 1.0 } else { 0.6 });
        line.text(&row.name, [0.0; 2], Align::Left)?;
        if let Some(count) = row.count {
            line.text(&count.to_string(), [140.0, 0.0], Align::Right)?;
        }
    }
    Ok(())
}

pub fn draw_power(drawing: &Drawing, brush: Brush) -> Result {
    let window = brush.placed(0.0, 0.5);
    let above_a_third = drawing.game.devices.read(drawing.view, drawing.seat.ship).power;
    let [guns, engines, shields] = [GUNS, ENGINES, SHIELDS].map(|system| above_a_third[system] + 1.0 / 3.0);
    window.text(tr!("Power"), [2.0, -77.0], Align::Left)?;
    for (share, at) in [(shields, [86.0, -43.0]), (guns, [18.0, 30.0]), (engines, [86.0, 30.0])] {
        window.text(&format!("{:.0}%", 100.0 * share), at, Align::Left)?;
    }
    let arc = |empty: u32, full: u32, at: Point, filled: [f32; 4]| {
        window.shape(empty, at)?;
        window.clipped(filled).shape(full, at)
    };
    arc(0x84, 0x81, [34.0, -13.0], [33.0, 34.0 - 48.0 * guns, 65.0, 35.0])?;
    arc(0x85, 0x82, [70.0, -13.0], [69.0, -14.0, 101.0, -13.0 + 48.0 * engines])?;
    arc(0x83, 0x80, [41.0, -32.0], [94.0 - 54.0 * shields, -33.0, 95.0, -16.0])?;
    window.shape(0xBE, [53.0, -67.0])?;
    window.shape(0xBD, [103.0, 1.0])?;
    window.shape(0xC1, [2.0, 4.0])
}

pub fn draw_wing(drawing: &Drawing, brush: Brush) -> Result {
    let Drawing { game, view, seat, .. } = *drawing;
    let mut ships = listed_ships(drawing);
    if ships.is_empty() {
        return Ok(());
    }
    ships.insert(0, seat.ship);
    let window = brush.placed(1.0, 0.5);
    window.text(tr!("Wing"), [-3.0, -78.0], Align::Right)?;
    for (index, (ship, at)) in ships.into_iter().zip(WING_PLACES).enumerate() {
        let slot = window.moved(at);
        let lost = (WING_BAR_ROWS * (1.0 - game.health(view, ship) as f32)).round();
        slot.clipped([-1.0, 1.0 + lost, 3.0, 1.0 + WING_BAR_ROWS]).shape(0xF3, [-1.0, 1.0])?;
        slot.clipped([-1.0, 1.0, 3.0, 1.0 + lost]).shape(0xF2, [-1.0, 1.0])?;
        let schematic = schematic_name(drawing, ship).unwrap_or_default();
        if let Some((_, icon)) = WING_ICONS.into_iter().find(|&(name, _)| name == schematic) {
            slot.shape(icon, [6.0, 1.0])?;
        }
        slot.text(&(index + 1).to_string(), [6.0, -2.0], Align::Left)?;
    }
    Ok(())
}
