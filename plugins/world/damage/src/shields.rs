//! Shields fill up again, and the player can shift them fore and aft.

use crate::Harm;
use sortie_sdk::{
    abi::game::{
        devices::SHIELDS,
        hull::{AFT, FORE},
    },
    prelude::*,
};

/// An update shifts this share of the ship's shield power.
const SHIFT: f32 = 0.25;
/// A shield that is shifted to holds this many times the shield power, and its reserve as much again.
const SHIFTED_FULL: f32 = 5.0;

/// Moves shield toward the fore (0) or the aft (1). The other end gives up its reserve first.
fn shift(hull: &mut Hull, power: f32, toward: usize) {
    let ([to, from], full) = ([toward, 1 - toward].map(|end| [FORE, AFT][end]), SHIFTED_FULL * power);
    let held = hull.shields[to] + hull.reserves[toward];
    let moved = (SHIFT * power).min(hull.shields[from] + hull.reserves[1 - toward]).min(2.0 * full - held);
    if moved > 0.0 {
        let from_reserve = moved.min(hull.reserves[1 - toward]);
        hull.reserves[1 - toward] -= from_reserve;
        hull.shields[from] -= moved - from_reserve;
        (hull.shields[to], hull.reserves[toward]) = ((held + moved).min(full), (held + moved - full).max(0.0));
    }
}

impl Harm {
    pub fn tend_shields(&self, world: &mut World) {
        for (seat, ship) in self.game.players(world) {
            let power = self.grit.read(world, ship).shield_power;
            // The original reads the controls once a frame, and once more on each step.
            let updates = if world.is_step() { 2 } else { 1 };
            if let Some(toward) = (0..2).find(|&end| world.is_held(seat, self.actions[end])) {
                self.game.hulls.change(world, ship, |hull| (0..updates).for_each(|_| shift(hull, power, toward)));
            }
        }
        if !world.is_step() {
            return;
        }
        for ship in self.game.hulls.matching(world, |hull| hull.shields.iter().any(|&left| left < hull.full_shield)) {
            if self.game.components_of(world, ship).is_empty() && !self.game.is(world, ship, ShipFlags::EXPLODING) {
                let health = self.game.armour_shares(world, ship).iter().sum::<f64>() / 4.0;
                let share =
                    self.grit.read(world, ship).recharge * (self.game.power(world, ship, SHIELDS) * health) as f32;
                self.game.hulls.change(world, ship, |hull| {
                    hull.shields = hull.shields.map(|left| (left + share * hull.full_shield).min(hull.full_shield));
                });
            }
        }
    }
}
