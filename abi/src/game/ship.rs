//! The column `ship`: what makes an object a ship.

use crate::data::{Name, Object};

crate::codes! {
    /// Whose side a ship is on. Beside these there are eight [teams](Side::team).
    Side {
        /// The player's, in a game of one seat.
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
        /// It is the burnt-out hull of a capital ship, and is scenery too.
        WRECK = 2097152,
        /// A mission has cloaked it, and it can fire all the same.
        VEILED = 268435456,
        /// Nothing hurts it, as its player is watching a cutscene or has only just stopped.
        SHELTERED = 536870912,
        /// A cutscene keeps it where it is, and it cannot fire.
        HELD = 1073741824,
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
    /// How many teams there are.
    pub const TEAMS: u32 = 8;
    const FIRST_TEAM: u32 = 3;

    /// The team with this number, from 1 to [`Side::TEAMS`]. Any other number is neutral.
    pub const fn team(number: u32) -> Self {
        if number >= 1 && number <= Self::TEAMS { Self(Self::FIRST_TEAM + number - 1) } else { Self::NEUTRAL }
    }

    /// Its number, if it is a team.
    pub fn team_number(self) -> Option<u32> {
        let index = self.0.checked_sub(Self::FIRST_TEAM)?;
        if index < Self::TEAMS { Some(index + 1) } else { None }
    }

    /// Every side that takes part in fights: friendly, hostile, and each team.
    pub fn combatants() -> impl Iterator<Item = Self> {
        [Self::FRIENDLY, Self::HOSTILE].into_iter().chain((1..=Self::TEAMS).map(Self::team))
    }

    /// Whether it takes part in fights.
    #[inline]
    pub fn is_combatant(self) -> bool {
        self != Self::NEUTRAL && self.0 < Self::FIRST_TEAM + Self::TEAMS
    }

    /// Whether the two fight each other. Each side but neutral fights all the others but neutral.
    #[inline]
    pub fn fights(self, other: Self) -> bool {
        self != other && self.is_combatant() && other.is_combatant()
    }

    /// What this side is to a viewer: friendly, hostile or neutral. A neutral viewer sees as a friendly one does.
    pub fn as_seen_by(self, viewer: Self) -> Self {
        let viewer = if viewer.is_combatant() { viewer } else { Self::FRIENDLY };
        if self == viewer {
            Self::FRIENDLY
        } else if self.fights(viewer) {
            Self::HOSTILE
        } else {
            Self::NEUTRAL
        }
    }

    /// The other of friendly and hostile. It knows nothing of teams, so prefer [`Side::fights`].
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
