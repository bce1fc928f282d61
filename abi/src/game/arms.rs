//! The column `aim`, which says what a pilot asks of the weapons, and `arms`, which says how they stand.

use super::munition::Nature;
use crate::{
    data::{Name, Object},
    space::Vec3,
};

/// The most missile racks that a ship can have.
pub const MOST_RACKS: usize = 20;

crate::flags! {
    /// What a pilot is pulling.
    Triggers {
        /// The guns fire for as long as it is set.
        GUNS = 1,
        /// One missile goes from the chosen rack, and it is cleared.
        MISSILE = 2,
        /// One countermeasure goes, and it is cleared.
        COUNTERMEASURE = 4,
    }
}

crate::flags! {
    /// How a ship's guns are set.
    Gunnery {
        /// Every group fires, and not only the chosen one.
        ALL = 1,
        /// The guns of a group take turns.
        ALTERNATE = 2,
        /// It can aim its guns by itself.
        BLIND_FITTED = 4,
        /// That is switched on.
        BLIND = 8,
        /// It has the target's lead point, and is aiming at it.
        TRACKING = 16,
    }
}

crate::plain! {
    /// What a ship's pilot is aiming at and pulling. A change of order lets the triggers go.
    pub struct Aim {
        /// The target, or none.
        pub target: Object,
        /// One more than the index of the part that is aimed at. Zero is the whole ship.
        pub part: u32,
        /// What is being pulled.
        pub triggers: Triggers,
        /// A ship that the pilot has been told to leave alone.
        pub shunned: Object,
        /// The tick on which that ends.
        pub shunned_until: u32,
        /// Spare. Leave it zero.
        pub reserved: u32,
    }

    /// The column `sortie.broadside`: how a capital ship best fights another, with the turrets that it has left.
    pub struct Broadside {
        /// The direction, in its own frame, in which most of them bear. It is zero if it has none.
        pub bearing: Vec3,
        /// The distance, from middle to middle, within which they all reach.
        pub range: f64,
        /// How many working turrets it has that fire at capital ships.
        pub turrets: u32,
        /// How many of those are beams. If there are any, `bearing` and `range` are for them alone.
        pub beams: u32,
    }

    /// A rack of missiles.
    pub struct Rack {
        /// What it holds. The list ends at the first that has none.
        pub munition: Name,
        /// How many are left.
        pub count: u32,
        /// How many it holds.
        pub full: u32,
        /// What sort of weapon that is.
        pub nature: Nature,
        /// Spare. Leave it zero.
        pub reserved: u32,
    }

    /// How a ship's weapons stand.
    pub struct Arms {
        /// The munition of the chosen group of guns, or none.
        pub gun: Name,
        /// The speed of the shot that its aim is led for, in units a step.
        pub shot_speed: f64,
        /// How far away it is worth firing.
        pub reach: f64,
        /// The guns' energy.
        pub charge: f32,
        /// The most that can be.
        pub capacity: f32,
        /// How far a gun that is held and let go has charged, from 0 to 1.
        pub held: f32,
        /// How far the chosen missile has locked on, from 0 to 1.
        pub lock: f32,
        /// What is left for the guns that spend rounds.
        pub rounds: u32,
        /// What they started with.
        pub full_rounds: u32,
        /// How many countermeasures are left.
        pub countermeasures: u32,
        /// How many it started with.
        pub full_countermeasures: u32,
        /// What its pilot adds to a countermeasure's chance, in percent.
        pub luck: u32,
        /// The chosen group of guns.
        pub group: u32,
        /// How the guns are set.
        pub gunnery: Gunnery,
        /// The chosen rack.
        pub rack: u32,
        /// One more than the last tick on which a missile was homing on it.
        pub chased_on: u32,
        /// One more than the last tick on which an enemy had a lock on it.
        pub locked_on: u32,
        /// Its racks.
        pub racks: [Rack; MOST_RACKS],
    }
}
