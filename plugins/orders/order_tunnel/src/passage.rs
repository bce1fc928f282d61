//! What every way through a tunnel does to a ship.

use crate::{ride, tunnels::Tunnels};
use sortie_sdk::{
    abi::space::TICKS_PER_STEP,
    math::{nose, seen_from},
    order::Flying,
    prelude::*,
};

/// The column of how much of each end of an object is not drawn, as lengths along its own Z.
pub const CUT_OFF_COLUMN: &str = "sortie.cut_off";

/// The places in a row of that column.
pub struct CutOff;

impl CutOff {
    pub const TAIL: usize = 0;
    pub const NOSE: usize = 1;
    pub const ENDS: usize = 2;
}

/// A ship's engines are shown at this throttle in a tunnel.
pub const TUNNEL_THROTTLE: f32 = 2.0;
/// Ships that travel together are at least this far apart.
pub const SPACING: f64 = 3000.0;

/// How big a ship is.
pub struct Hull {
    /// How far it reaches ahead of its middle.
    pub nose: f64,
    /// How far it reaches behind its middle.
    pub tail: f64,
    pub half_size: Vector,
}

impl Hull {
    pub fn of(view: &View, ship: Object) -> Self {
        let bounds = view.model(ship).map(|model| model.bounds.na()).unwrap_or_default();
        Self { nose: bounds.max.z, tail: -bounds.min.z, half_size: bounds.size() / 2.0 }
    }

    pub fn length(&self) -> f64 {
        self.nose + self.tail
    }
}

/// How many places to the right of the middle a ship of some number is: 0, -1, 1, -2, 2 and so on.
pub fn place_in_line(number: u32) -> f64 {
    let places = f64::from(number.div_ceil(2));
    if number.is_multiple_of(2) { places } else { -places }
}

/// The share of a stage of this length that will have passed by the next step.
pub fn share_by_next_step(flying: &Flying, length: Ticks) -> f64 {
    f64::from(flying.age() + TICKS_PER_STEP) / f64::from(length.0)
}

/// Takes the ship out of its pilot's hands and out of the fight.
pub fn take_over(flying: &mut Flying) {
    flying.carry(true);
    flying.ship().zero_controls().set_targetable(false).set_flag(ShipFlags::JUMPING, true);
}

/// Puts the ship somewhere, at rest and unseen.
pub fn hide_at(flying: &mut Flying, place: &Place) {
    take_over(flying);
    flying.world.put(flying.ship, place);
    flying.ship().set_velocity(Vector::zeros()).set_flag(ShipFlags::VANISHED, true);
}

/// Gives the ship back to its pilot, however its passage ends.
pub fn give_back(flying: &mut Flying) {
    ride::turn_back(flying);
    flying.carry(false);
    flying.ship().set_flag(ShipFlags::JUMPING, false).set_flag(ShipFlags::VANISHED, false).set_targetable(true);
    flying.cut_to(None);
    // An order's ending is given none of the plugin's state, so it finds the column for itself.
    if let Ok(cuts) = flying.combat.host.column::<[f32; CutOff::ENDS]>(CUT_OFF_COLUMN) {
        cuts.change(flying.world, flying.ship, |cut| *cut = Default::default());
    }
}

impl Tunnels {
    /// Hides what of a ship is beyond a tunnel's throat, whose +Z points out of the tunnel.
    pub fn cut_at(&self, flying: &mut Flying, throat: &Place) {
        let ship = flying.world.place(flying.ship);
        let hull = Hull::of(flying.world, flying.ship);
        let outward = nose(&ship).dot(&nose(throat));
        // How far ahead of its middle the ship's axis meets the throat.
        let meets = -seen_from(throat, ship.translation.vector).z / outward;
        let (end, hidden) =
            if outward > 0.0 { (CutOff::TAIL, hull.tail + meets) } else { (CutOff::NOSE, hull.nose - meets) };
        let mut cut = [0.0; CutOff::ENDS];
        cut[end] = hidden.max(0.0).min(hull.length()) as f32;
        self.cuts.change(flying.world, flying.ship, |row| *row = cut);

        // Its flames would give away a tail that has not come through.
        let throttle = if cut[CutOff::TAIL] > 0.0 { 0.0 } else { TUNNEL_THROTTLE };
        flying.ship().set_flag(ShipFlags::VANISHED, hidden >= hull.length()).set_throttle(throttle);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ships_line_up_in_the_middle_and_then_left_and_right_in_turn() {
        assert_eq!([0, 1, 2, 3, 4].map(place_in_line), [0.0, -1.0, 1.0, -2.0, 2.0]);
    }
}
