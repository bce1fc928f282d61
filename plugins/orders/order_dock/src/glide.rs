//! The last of the way in, along which a ship is carried in the other ship's frame. Nothing can snag it there.

use sortie_sdk::{abi::space::TICKS_PER_STEP, math::between, order::Flying, prelude::*};

/// A gliding ship's engines are shown at this throttle.
const THROTTLE: f32 = 0.2;
/// It turns this many times faster than it moves, so that it is lined up early.
const TURNING_PACE: f64 = 3.0;
/// The slot of `passes_through` that holds the other ship, for one that is exposed.
const PASS_THROUGH_SLOT: usize = 1;

/// A glide, in the other ship's frame. It starts from wherever the ship was taken hold of.
pub struct Glide {
    /// The point that its curve bends toward.
    pub corner: Vector,
    pub end: Place,
    pub length: Ticks,
}

/// Takes hold of the ship where it is, and enters a stage. The order's memory holds its place in the other's frame.
pub fn begin(flying: &mut Flying, other: Object, stage: u32) {
    flying.memory.pose = flying.world.place(other).inv_mul(&flying.world.place(flying.ship)).abi();
    flying.carry(true);
    flying.ship().zero_controls().set_throttle(THROTTLE).set_targetable(false);
    flying.enter(stage);
}

/// Lets a ship that has been taken hold of be targeted and hit. It still passes through the other.
pub fn expose(flying: &mut Flying, other: Object) {
    flying.ship().set_targetable(true).set_flag(ShipFlags::INTANGIBLE, false);
    pass_through(flying.combat, flying.world, flying.ship, other);
}

pub fn pass_through(game: &Game, world: &mut World, ship: Object, other: Object) {
    game.ships.change(world, ship, |ship| ship.passes_through[PASS_THROUGH_SLOT] = other);
}

/// Sends the ship to a place in the other's frame, for the next step.
pub fn hold(flying: &mut Flying, other: Object, at: &Place) {
    flying.send_to(&(flying.world.place_ahead(other) * at));
}

/// Gives the ship back to its pilot.
pub fn restore(flying: &mut Flying) {
    if let Some(ship) = flying.combat.ships.get_mut(flying.world, flying.ship)
        && ship.passes_through[PASS_THROUGH_SLOT] == flying.task.target
    {
        ship.passes_through[PASS_THROUGH_SLOT] = Object::NONE;
    }
    flying.carry(false);
    flying.ship().set_targetable(true);
    flying.cut_to(None);
}

impl Glide {
    /// Where the ship is some ticks after it was at `start`. It slows all the way, and then stays at the end.
    fn place_after(&self, start: &Place, ticks: u32) -> Place {
        let time = (f64::from(ticks) / f64::from(self.length.0)).min(1.0);
        let covered = 1.0 - (1.0 - time) * (1.0 - time);
        let left = 1.0 - covered;

        // A cubic Bézier curve with both of its middle points at the corner.
        let start_weight = left * left * left;
        let end_weight = covered * covered * covered;
        let position = start.translation.vector * start_weight
            + self.corner * (1.0 - start_weight - end_weight)
            + self.end.translation.vector * end_weight;
        place(position, between(start, &self.end, (TURNING_PACE * time).min(1.0)).rotation)
    }

    /// Carries the ship on by a step.
    pub fn advance(&self, flying: &mut Flying, other: Object) {
        let next = self.place_after(&flying.memory.pose.na(), flying.age() + TICKS_PER_STEP);
        hold(flying, other, &next);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glide_bends_toward_its_corner_and_stays_at_its_end() {
        let end = place(Vector::new(0.0, 64.0, 64.0), about_y(1.0));
        let glide = Glide { corner: Vector::new(0.0, 0.0, 64.0), end, length: Ticks(100) };
        let after = |ticks: u32| glide.place_after(&Place::identity(), ticks);

        assert_eq!(after(0).translation.vector, Vector::zeros());
        // In half the time it covers three quarters of the curve, where the weights are 1, 36 and 27 in 64.
        assert_eq!(after(50).translation.vector, Vector::new(0.0, 27.0, 63.0));
        assert!((after(50).rotation.coords - end.rotation.coords).norm() < 1e-12);
        assert_eq!(after(500).translation.vector, end.translation.vector);
    }
}
