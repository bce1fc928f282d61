//! Shields fill up again, and a player can shift them fore and aft.

use crate::{DamageSystem, quadrants::End};
use sortie_sdk::{abi::game::devices::SHIELDS, prelude::*};

/// One update of the controls shifts this share of the ship's shield power.
const SHIFT_SHARE: f32 = 0.25;
/// A shield that is shifted to holds this many times the shield power, and its reserve as much again.
const SHIFTED_CAPACITY: f32 = 5.0;

/// Moves one update's shield toward an end. The other end gives up its reserve first.
fn shift(hull: &mut Hull, shield_power: f32, to: End) {
    let from = to.opposite();
    let capacity = SHIFTED_CAPACITY * shield_power;
    let held = hull.shields[to.quadrant()] + hull.reserves[to as usize];
    let available = hull.shields[from.quadrant()] + hull.reserves[from as usize];
    let room = 2.0 * capacity - held;
    let moved = (SHIFT_SHARE * shield_power).min(available).min(room);
    if moved > 0.0 {
        let from_reserve = moved.min(hull.reserves[from as usize]);
        hull.reserves[from as usize] -= from_reserve;
        hull.shields[from.quadrant()] -= moved - from_reserve;
        hull.shields[to.quadrant()] = (held + moved).min(capacity);
        hull.reserves[to as usize] = (held + moved - capacity).max(0.0);
    }
}

impl DamageSystem {
    /// Shifts the shields of each player who is holding a key for that.
    pub fn shift_shields(&self, world: &mut World) {
        // The original reads the controls once a frame, and once more on each step.
        let updates = if world.is_step() { 2 } else { 1 };
        for (seat, ship) in self.game.players(world) {
            let toward = if world.is_held(seat, self.shields_fore_key) {
                End::Fore
            } else if world.is_held(seat, self.shields_aft_key) {
                End::Aft
            } else {
                continue;
            };
            let shield_power = self.states.read(world, ship).shield_power;
            let Some(hull) = self.game.hulls.get_mut(world, ship) else { continue };
            for _ in 0..updates {
                shift(hull, shield_power, toward);
            }
        }
    }

    /// Gives each small ship a step's shield, by its power and by the armour that it has left.
    pub fn recharge_shields(&self, world: &mut World) {
        let game = &self.game;
        let mut ships = game.hulls.matching(world, |hull| hull.shields.iter().any(|&left| left < hull.full_shield));
        ships.retain(|&ship| game.components_of(world, ship).is_empty() && !game.is(world, ship, ShipFlags::EXPLODING));
        let powers = game.performance.power(world, &ships, SHIELDS);
        for (ship, power) in ships.into_iter().zip(powers) {
            let armour_shares = game.armour_shares(world, ship);
            let mean_armour_share = armour_shares.iter().sum::<f64>() / armour_shares.len() as f64;
            let share_gained = self.states.read(world, ship).recharge * (power * mean_armour_share) as f32;
            let Some(hull) = game.hulls.get_mut(world, ship) else { continue };
            for shield in &mut hull.shields {
                *shield = (*shield + share_gained * hull.full_shield).min(hull.full_shield);
            }
        }
    }
}
