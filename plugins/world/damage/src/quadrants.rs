//! What a blow takes off a small ship's shields and armour.

use crate::blows::Cost;
use sortie_sdk::{
    abi::game::hull::{AFT, FORE},
    combat::quadrant,
    prelude::*,
};

/// One of the two ends of a ship that have a reserve of shield. Its value is its index in [`Hull::reserves`].
#[derive(Clone, Copy)]
pub enum End {
    Fore = 0,
    Aft = 1,
}

impl End {
    fn of_quadrant(quadrant: usize) -> Option<Self> {
        match quadrant {
            FORE => Some(Self::Fore),
            AFT => Some(Self::Aft),
            _ => None,
        }
    }

    pub fn quadrant(self) -> usize {
        match self {
            Self::Fore => FORE,
            Self::Aft => AFT,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Fore => Self::Aft,
            Self::Aft => Self::Fore,
        }
    }
}

/// Empties every shield and reserve.
pub fn drain(hull: &mut Hull) -> Cost {
    let shield = hull.shields.iter().chain(&hull.reserves).sum();
    hull.shields.fill(0.0);
    hull.reserves.fill(0.0);
    Cost { shield, ..Cost::default() }
}

/// Takes a blow off the quadrant where it lands: first its reserve, then its shield, then its armour.
///
/// The difficulty's `factor` applies once to shields and twice to armour, and what gets past a shield is worked out
/// without it. `spares_shield` is the original's fault, by which a missile only reaches the player's shield as it
/// empties the fore reserve.
pub fn hit(hull: &mut Hull, blow: &Blow, factor: f32, spares_shield: bool) -> Cost {
    let quadrant = quadrant(&blow.at.na());
    let mut from_reserve = 0.0;
    let mut share_left = 1.0;
    if blow.shield > 0.0
        && let Some(end) = End::of_quadrant(quadrant)
    {
        let reserve = &mut hull.reserves[end as usize];
        from_reserve = reserve.min(blow.shield * factor);
        *reserve -= from_reserve;
        share_left -= from_reserve / (blow.shield * factor);
    }

    let old_shield = hull.shields[quadrant];
    let has_drawn_on_fore_reserve = quadrant == FORE && from_reserve > 0.0;
    if spares_shield && old_shield > 0.0 && !has_drawn_on_fore_reserve {
        return Cost { shield: from_reserve, ..Cost::default() };
    }
    let strength = blow.shield * share_left;
    let share_through = if old_shield <= 0.0 {
        share_left
    } else if strength > old_shield {
        (strength - old_shield) / blow.shield
    } else {
        0.0
    };
    let new_shield = (old_shield - strength * factor).max(0.0);
    let from_armour = blow.hull * share_through * factor * factor;
    hull.shields[quadrant] = new_shield;
    hull.armour[quadrant] -= from_armour;
    Cost { shield: from_reserve + old_shield - new_shield, armour: from_armour, is_fatal: hull.armour[quadrant] < 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hull() -> Hull {
        Hull { shields: [60.0; 4], armour: [60.0; 4], ..Hull::default() }
    }

    fn from_astern(shield: f32, hull: f32) -> Blow {
        Blow { at: (-Vector::z()).abi(), shield, hull, ..Blow::default() }
    }

    #[test]
    fn what_a_shield_cannot_stop_reaches_the_armour_in_proportion() {
        let mut hull = hull();
        let cost = hit(&mut hull, &from_astern(80.0, 40.0), 1.0, false);
        assert_eq!(cost, Cost { shield: 60.0, armour: 10.0, is_fatal: false });
        assert_eq!(hull.shields, [60.0, 60.0, 0.0, 60.0]);
    }

    #[test]
    fn a_reserve_is_spent_before_its_own_shield_and_no_other() {
        let mut hull = Hull { reserves: [20.0, 20.0], ..hull() };
        hit(&mut hull, &from_astern(80.0, 40.0), 1.0, false);
        assert_eq!(hull.reserves, [20.0, 0.0]);
        assert_eq!(hull.armour[AFT], 60.0);
    }

    #[test]
    fn a_ship_is_lost_when_its_armour_is_below_zero_and_not_at_it() {
        let is_fatal = |amount: f32| {
            let mut bare = Hull { shields: [0.0; 4], ..hull() };
            hit(&mut bare, &from_astern(0.0, amount), 1.0, false).is_fatal
        };
        assert!(!is_fatal(60.0));
        assert!(is_fatal(60.5));
    }
}
