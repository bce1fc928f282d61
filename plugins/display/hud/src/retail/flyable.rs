//! The sprites of the twelve ships that the player can fly.

use super::schematic_name;
use crate::context::Drawing;
use sortie_sdk::prelude::*;

pub struct Flyable {
    schematic: &'static str,
    pub wing_icon: u32,
    /// The sprites after this one light each group of guns on it, if it has more than one.
    pub wire_frame: u32,
    pub gun_groups: u32,
}

const fn ship(schematic: &'static str, wing_icon: u32, wire_frame: u32, gun_groups: u32) -> Flyable {
    Flyable { schematic, wing_icon, wire_frame, gun_groups }
}

const SHIPS: [Flyable; 12] = [
    ship("sl_predscem", 0xFC, 0x116, 1),
    ship("sl_nagiscem", 0xFA, 0x10E, 1),
    ship("sl_grenscem", 0x101, 0x108, 2),
    ship("sl_crusscem", 0xFF, 0x107, 1),
    ship("sl_coyoscem", 0x102, 0x106, 1),
    ship("sl_mirascem", 0xFB, 0x10B, 2),
    ship("sl_tempscem", 0x100, 0x11B, 2),
    ship("sl_patrscem", 0x103, 0x10F, 2),
    ship("sl_wolvscem", 0xFE, 0x11E, 3),
    ship("sl_reapscem", 0x105, 0x117, 2),
    ship("sl_shroscem", 0xFD, 0x11A, 1),
    ship("sl_phxscem", 0x104, 0x112, 3),
];

/// A ship is known by its schematic, which its twin shares.
pub fn find(drawing: &Drawing, ship: Object) -> Option<&'static Flyable> {
    let schematic = schematic_name(drawing, ship)?;
    SHIPS.iter().find(|flyable| flyable.schematic == schematic)
}
