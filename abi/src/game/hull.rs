//! What a ship can take: the columns `hull` and `components`, and the way to hurt one.

use crate::{
    data::{Name, Object},
    host::world::World,
    space::Vec3,
};
use abi_stable::std_types::RSlice;

/// The quadrants, as indices of [`Hull::shields`] and [`Hull::armour`].
pub const FORE: usize = 0;
/// See [`FORE`].
pub const RIGHT: usize = 1;
/// See [`FORE`].
pub const AFT: usize = 2;
/// See [`FORE`].
pub const LEFT: usize = 3;

/// The most components that a ship can have.
pub const MOST_COMPONENTS: usize = 64;

crate::flags! {
    /// What a component does.
    Role {
        /// The ship is lost with it.
        HULL = 1,
        /// The ship is slower without it.
        ENGINE = 2,
        /// It is a gun.
        TURRET = 4,
        /// While it lasts, light hits on the ship are quartered.
        GENERATOR = 8,
        /// However heavy its armour, it does not take a torpedo to hurt it.
        EXPOSED = 16,
        /// It is a turret that fires a beam. Other ships' turrets leave it to fighters.
        BEAM = 32,
        /// It is a turret that fires flak.
        FLAK = 64,
        /// A ship that has lost all of these launches no more.
        HANGAR = 128,
    }
}

crate::codes! {
    /// What sort of thing a blow comes from.
    Cause {
        /// A gun's shot.
        SHOT = 0,
        /// A missile, or a blast.
        MISSILE = 1,
        /// A torpedo.
        TORPEDO = 2,
        /// Another ship.
        COLLISION = 3,
        /// A wave that empties the shields.
        DRAIN = 4,
        /// A wave that leaves a small ship without power.
        DISRUPTION = 5,
        /// A beam.
        BEAM = 6,
        /// A beam that cuts the heaviest armour, whatever shields it.
        HEAVY_BEAM = 7,
    }
}

crate::plain! {
    /// A ship's shields and armour. One that nothing can hurt has no `full_armour`.
    pub struct Hull {
        /// What is left in each quadrant.
        pub shields: [f32; 4],
        /// Likewise. Below 0 the ship is lost.
        pub armour: [f32; 4],
        /// Shield that has been shifted fore and aft, and is spent first.
        pub reserves: [f32; 2],
        /// What each quadrant starts with.
        pub full_shield: f32,
        /// Likewise.
        pub full_armour: f32,
        /// The share of its engines that it has lost.
        pub engines_lost: f32,
        /// Its mass, which only matters beside another's.
        pub mass: f32,
        /// The last ship to hurt it.
        pub attacker: Object,
        /// The tick on which it did.
        pub attacked_on: u32,
        /// How many ships of other sides it has destroyed.
        pub kills: u32,
    }

    /// A piece of a capital ship that can be shot off.
    pub struct Component {
        /// The index of its part in the model.
        pub part: u32,
        /// What it does.
        pub role: Role,
        /// What it has left. Below 0 it is gone.
        pub armour: f32,
        /// What it starts with. The list ends at the first that has none.
        pub full_armour: f32,
    }

    /// One hit, before shields, difficulty and the rest have had their say.
    pub struct Blow {
        /// What is hit.
        pub victim: Object,
        /// Who gets the credit, or none.
        pub by: Object,
        /// The munition's name, or none.
        pub munition: Name,
        /// Where it lands, in the victim's frame.
        pub at: Vec3,
        /// The index of the part that it lands on.
        pub part: u32,
        /// What it comes from.
        pub cause: Cause,
        /// What it takes off a shield.
        pub shield: f32,
        /// What it takes off bare armour.
        pub hull: f32,
        /// What it takes off a component.
        pub component: f32,
        /// Spare. Leave it zero.
        pub reserved: u32,
    }
}

/// A row of the column `components`.
pub type Components = [Component; MOST_COMPONENTS];

crate::interface! {
    /// Pays for hits, provided as `damage`.
    Damage, DamageRef, damage_table = "damage" {
        /// Queues blows, which land in order in the next damage phase.
        fn strike(world: &mut World, blows: RSlice<'_, Blow>) -> ();
    }
}
