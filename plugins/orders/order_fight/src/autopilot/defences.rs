//! What an ace does with power and devices when their shields are failing.

use super::Autopilot;
use sortie_sdk::{abi::game::devices::SHIELDS, prelude::*};

/// The ace looks at the shields this often.
const GLANCE_INTERVAL: Ticks = Ticks(40);
/// With the weakest shield below the first of these shares they take the power, and above the second they give it back.
const WORN: f32 = 0.6;
const RESTORED: f32 = 0.9;
/// They are given this much more than their usual third of it.
const EXTRA_POWER: f32 = 0.3;
/// Spectral shields go on below this share.
const NEARLY_DOWN: f32 = 0.2;

impl Autopilot {
    pub(super) fn work_defences(&self, world: &mut World, seat: usize, ship: Object) {
        let hull = self.game.hulls.read(world, ship);
        if !world.tick().is_multiple_of(GLANCE_INTERVAL.0) || hull.full_shield <= 0.0 {
            return;
        }
        let weakest = hull.shields.into_iter().fold(hull.full_shield, f32::min) / hull.full_shield;
        let devices = self.game.devices.read(world, ship);
        if weakest < WORN && devices.power[SHIELDS] < EXTRA_POWER {
            self.keys.power_shields.press(world, seat);
        } else if weakest > RESTORED && devices.power[SHIELDS] > 0.0 {
            self.keys.power_even.press(world, seat);
        }
        for (device, key, on_below, off_above) in [
            (Device::ECM, self.keys.ecm, RESTORED, RESTORED),
            (Device::SPECTRAL, self.keys.spectral, NEARLY_DOWN, WORN),
        ] {
            let is_due = if devices.wanted.has(device) { weakest > off_above } else { weakest < on_below };
            if is_due && devices.fitted.has(device) {
                key.press(world, seat);
            }
        }
    }
}
