//! The original's rules for what power is worth, how fast ships go, and what fuel they use: `docs/combat.md`.
//!
//! Each rule asks the rules in force for the figures that it builds on, so a mod that replaces the power curve changes
//! cruising speeds too.

use sortie_sdk::{
    abi::game::{devices::ENGINES, hull::AFT},
    abi_stable::std_types::RSliceMut,
    performance::{PERFORMANCE, Performance, PerformanceRef},
    prelude::*,
};

sortie_sdk::plugin! {
    id: "performance",
    description: "The rules for what power is worth, how fast ships go, and what fuel they use.",
    essential: true,
    seats: true,
    start: |host| host.provide(PERFORMANCE, PerformanceRef::of(Original { game: Combat::new(host)? })),
}

/// The fuel that a step of afterburner or of reverse thrust takes.
const FUEL_A_STEP: u32 = 4;
/// The share of its speed that a ship keeps with no armour left aft.
const SPEED_WITHOUT_ARMOUR: f64 = 0.25;

struct Original {
    game: Combat,
}

/// The original's 0.5 + 1.75s − 0.75s² for a share s of the power. It is written about s = 1/3, so that an even share
/// gives exactly 1. `extra` is how far the share is above a third.
fn power_curve(extra: f64) -> f64 {
    1.0 + 1.25 * extra - 0.75 * extra * extra
}

impl Original {
    fn top_speed(&self, view: &View, ship: Object) -> f64 {
        self.game.handling.get(view, ship).map_or(0.0, |handling| handling.max_speed)
    }

    fn cruise_with(&self, view: &View, ship: Object, engine_power: f64) -> f64 {
        let engines_left = 1.0 - self.game.hulls.get(view, ship).map_or(0.0, |hull| f64::from(hull.engines_lost));
        let is_invulnerable = self.game.is(view, ship, ShipFlags::INVULNERABLE);
        let armour_aft = if is_invulnerable { 1.0 } else { self.game.armour_shares(view, ship)[AFT] };
        let armour_factor = SPEED_WITHOUT_ARMOUR + (1.0 - SPEED_WITHOUT_ARMOUR) * armour_aft;
        self.top_speed(view, ship) * engine_power * engines_left * armour_factor
    }
}

impl Performance for Original {
    fn power(&self, view: &View, ships: RSlice<'_, Object>, system: u32, mut factors: RSliceMut<'_, f64>) -> Result {
        let system = system as usize;
        for (&ship, factor) in ships.iter().zip(factors.iter_mut()) {
            let share = self.game.devices.get(view, ship).and_then(|devices| devices.power.get(system));
            let extra = share.copied().map_or(0.0, f64::from);
            *factor = power_curve(extra) * self.game.fitness(view, ship, system);
        }
        Ok(())
    }

    fn cruise(&self, view: &View, ships: RSlice<'_, Object>, mut speeds: RSliceMut<'_, f64>) -> Result {
        // The list holds each ship's engine power until its speed takes that place.
        self.game.performance.fill_power(view, &ships, ENGINES, &mut speeds);
        for (&ship, speed) in ships.iter().zip(speeds.iter_mut()) {
            *speed = self.cruise_with(view, ship, *speed);
        }
        Ok(())
    }

    /// A burn takes no notice of power or armour.
    fn full_speed(&self, view: &View, ships: RSlice<'_, Object>, mut speeds: RSliceMut<'_, f64>) -> Result {
        self.game.performance.fill_cruise(view, &ships, &mut speeds);
        for (&ship, speed) in ships.iter().zip(speeds.iter_mut()) {
            if self.game.burn(view, ship) != Burn::NONE {
                *speed = self.top_speed(view, ship) * self.game.fitness(view, ship, ENGINES);
            }
        }
        Ok(())
    }

    fn fuel_a_step(&self, _: &View, _: RSlice<'_, Object>, mut amounts: RSliceMut<'_, u32>) -> Result {
        amounts.fill(FUEL_A_STEP);
        Ok(())
    }
}
