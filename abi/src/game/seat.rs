//! The columns `seat` and `sortie.standing`: what belongs to one player.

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

crate::plain! {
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
