//! The columns `seat`, `sortie.standing` and `sortie.occupant`: what belongs to one player.

use super::ship::Side;
use crate::{
    data::{Name, Object},
    host::world::Outcome,
    space::Pose,
};

crate::flags! {
    /// What a seat's player is being shown.
    SeatFlags {
        /// The mission's date is being typed out.
        DATE = 1,
        /// The ship's engine can be heard.
        ENGINE = 2,
        /// The hangar's beacons are thrown back off its walls onto what stands in it.
        BEACON_BOUNCE = 4,
        /// The hangar's beacons reach twice as far.
        BEACON_REACH = 8,
        /// The player may land.
        CLEARED_TO_LAND = 16,
        /// The player has destroyed a friend, and cannot win.
        RECALLED = 32,
        /// The throttle follows the target's speed.
        MATCHING_SPEED = 64,
        /// Targets are picked by distance, and a lost one is replaced.
        SMART_TARGETING = 128,
        /// The ship is lost, and there is still time to eject.
        DOOMED = 256,
    }
}

crate::codes! {
    /// Whether a seat's player is still in the mission.
    Presence {
        /// They are.
        FLYING = 0,
        /// They were killed, ejected or recalled.
        LOST = 1,
        /// They have landed or jumped away.
        LEFT = 2,
    }
}

crate::codes! {
    /// Whether anybody is in a seat.
    Attendance {
        /// A player is.
        HERE = 0,
        /// Nobody has taken it yet.
        EMPTY = 1,
        /// Its player has dropped out of the game, and may come back.
        AWAY = 2,
    }
}

crate::codes! {
    /// Who flies the ship of a player who is here.
    Piloting {
        /// The autopilot if the game was started with it, and otherwise the player.
        USUAL = 0,
        /// The player.
        BY_HAND = 1,
        /// The autopilot, as the player has asked.
        AUTOPILOT = 2,
        /// The autopilot, until the player touches the controls again.
        IDLE = 3,
    }
}

crate::plain! {
    /// Who is in a seat. All zeros is a player with no name, who has been there from the start.
    pub struct Occupant {
        /// Their name in UTF-8, followed by zeros: see [`Occupant::name`].
        pub name: [[u8; 32]; 2],
        /// The type of ship that they have asked for, or none.
        pub kind: Name,
        /// The team that they have asked for, from 1. Zero is none.
        pub team: u32,
        /// Whether they are here.
        pub attendance: Attendance,
        /// The tick on which that last changed.
        pub since: u32,
        /// Who flies their ship while they are.
        pub piloting: Piloting,
        /// Spare. Leave it zero.
        pub reserved: [u32; 2],
    }

    /// How one seat stands in the mission. It outlasts the seat's ship.
    pub struct Standing {
        /// The side that the player was seated on. Whoever seats them writes it.
        pub side: Side,
        /// Whether they are still in the mission. The rules write it.
        pub presence: Presence,
        /// How the mission has ended for their side, once the rules have judged it.
        pub outcome: Outcome,
        /// Spare. Leave it zero.
        pub reserved: u32,
    }

    /// One player's place in the game.
    pub struct Seat {
        /// The player's ship.
        pub ship: Object,
        /// The carrier that it calls home.
        pub home: Object,
        /// The hangar that stands round the ship during its launch.
        pub hangar: Object,
        /// An object that a cutaway leaves out of the picture.
        pub unseen: Object,
        /// What the player's next objective is about: a ship or a point, or none.
        pub goal: Object,
        /// Where the player may jump to, or none. Their own ship leaves that to the mission's script.
        pub jump: Object,
        /// The view that the camera is locked in. None leaves the choice to the player.
        pub view: Name,
        /// The ship's pose when that view began.
        pub anchor: Pose,
        /// The tick on which that view began.
        pub view_since: u32,
        /// The tick on which the date began.
        pub date_since: u32,
        /// The camera shake as last set. It fades by 0.02 a tick.
        pub shake: f32,
        /// The tick on which it was set.
        pub shake_since: u32,
        /// What the player is being shown.
        pub flags: SeatFlags,
        /// Spare. Leave it zero.
        pub reserved: u32,
    }
}

impl Occupant {
    /// The player's name, which may be empty. It is their own text, and is never translated.
    pub fn name(&self) -> &str {
        str::from_utf8(self.name.as_flattened()).unwrap_or_default().trim_end_matches('\0')
    }

    /// Keeps as much of a name as there is room for.
    pub fn set_name(&mut self, name: &str) {
        let bytes = self.name.as_flattened_mut();
        let mut length = name.len().min(bytes.len());
        while !name.is_char_boundary(length) {
            length -= 1;
        }
        bytes.fill(0);
        bytes[..length].copy_from_slice(&name.as_bytes()[..length]);
    }

    /// Whether a player is in the seat.
    pub fn is_here(&self) -> bool {
        self.attendance == Attendance::HERE
    }

    /// Whether the autopilot flies the seat's ship only because no player is attending to it.
    pub fn has_stand_in(&self) -> bool {
        !self.is_here() || self.piloting == Piloting::IDLE
    }
}
