//! The column `ship`: what makes an object a ship.

use crate::data::{Name, Object};

crate::codes! {
    /// Whose side a ship is on.
    Side {
        /// The player's.
        FRIENDLY = 0,
        /// The enemy's.
        HOSTILE = 1,
        /// Nobody's.
        NEUTRAL = 2,
    }
}

crate::flags! {
    /// A ship's state.
    ShipFlags {
        /// Its type can be targeted.
        TARGETABLE_TYPE = 1,
        /// It can be targeted now.
        TARGETABLE = 2,
        /// It has been destroyed, and is about to be removed.
        EXPLODING = 4,
        /// It collides with nothing.
        INTANGIBLE = 8,
        /// It leaves a trail of smoke.
        TRAILING = 16,
        /// It is solid face by face, and steers without rolling.
        CAPITAL = 32,
        /// Its cloak is on.
        CLOAKED = 64,
        /// It is out of action, and nothing aims at it.
        DISABLED = 128,
        /// Its pilot has left it, or it is the pod that they left in.
        EJECTED = 256,
        /// It is jumping, and cannot fire.
        JUMPING = 512,
        /// Nothing hurts it.
        INVULNERABLE = 1024,
        /// It has blown apart or jumped away, and is not drawn.
        VANISHED = 2048,
        /// Its pilot takes no orders from the player.
        BUSY = 4096,
        /// Nobody is aboard.
        INERT = 8192,
        /// It is part of the landscape: nothing hurts it, and no round rips through it.
        SCENERY = 16384,
        /// Its weapons are safe.
        HOLDING_FIRE = 32768,
        /// It has no power for now, so it drifts and cannot fire.
        ADRIFT = 65536,
        /// It is lost, and its pilot is about to get out.
        BAILING = 131072,
        /// Its pilot cannot eject.
        LOCKED_IN = 262144,
        /// Its pilot steers round nothing.
        HEEDLESS = 524288,
        /// It stands where it is, and a collision moves only the other ship.
        ANCHORED = 1048576,
    }
}

crate::plain! {
    /// A ship. An object that is not one has no `kind`.
    pub struct Ship {
        /// Its type's name.
        pub kind: Name,
        /// Its type's class, such as `fighter` or `capital`.
        pub class: Name,
        /// Its flight group, or none.
        pub group: Name,
        /// Objects that it never collides with. A launch uses the first slot.
        pub passes_through: [Object; 4],
        /// The distance from its middle to its farthest point.
        pub radius: f64,
        /// Its side.
        pub side: Side,
        /// Its state.
        pub flags: ShipFlags,
        /// The state of its own random generator.
        pub random: u32,
        /// Its place in the mission's list of ships.
        pub number: u32,
    }
}

impl Side {
    /// The side that this one fights. Neutrals have none.
    pub fn enemy(self) -> Option<Self> {
        match self {
            Self::FRIENDLY => Some(Self::HOSTILE),
            Self::HOSTILE => Some(Self::FRIENDLY),
            _ => None,
        }
    }
}

impl Ship {
    /// Whether it can be locked on to and fought.
    #[inline]
    pub fn is_valid_target(&self) -> bool {
        const SPOILERS: u32 =
            ShipFlags::CLOAKED.0 | ShipFlags::EXPLODING.0 | ShipFlags::DISABLED.0 | ShipFlags::EJECTED.0;
        self.flags.has(ShipFlags::TARGETABLE) && !self.flags.has(ShipFlags(SPOILERS))
    }
}
