//! Camera views.

use super::seat::Seat;
use crate::{data::Name, host::world::View, picture::painter::Frame, space::Pose};

/// The view from the pilot's seat.
pub const COCKPIT: Name = Name::new("cockpit");

/// The name of the view that stands for whichever one is being shown.
pub const CURRENT: Name = Name::new("current");

crate::flags! {
    /// How a view is shown.
    ShotFlags {
        /// Bars grow at the top and bottom.
        BARS = 1,
        /// The camera is inside the player's ship.
        INSIDE = 2,
        /// The cockpit is drawn.
        COCKPIT = 4,
        /// The instruments are drawn.
        INSTRUMENTS = 8,
        /// The pilot is looking round, so the ship's nose is not in the middle of the picture.
        HEAD_TURNED = 16,
    }
}

crate::plain! {
    /// Where a view puts the camera.
    pub struct Shot {
        /// The camera's pose.
        pub pose: Pose,
        /// Multiplies the usual magnification: below 1 is wider. Zero is the usual one.
        pub zoom: f32,
        /// How it is shown.
        pub flags: ShotFlags,
    }

    /// The cockpit that is drawn round the pilot.
    pub struct DrawnCockpit {
        /// The name of its model, or none while no cockpit is drawn.
        pub model: Name,
        /// Its pose in the world, with its sway.
        pub pose: Pose,
    }
}

crate::interface! {
    /// A view, provided under its name.
    CameraView, CameraViewRef, camera_view_table = "camera_view" {
        /// `camera` calls it for each frame in which the seat uses this view.
        fn shot(view: &View, frame: &Frame, seat: &Seat) -> Shot;
    }
}

crate::interface! {
    /// Tells the display where the cockpit is, so that it can draw on its screens. It is provided as `cockpit`.
    Cockpit, CockpitRef, cockpit_table = "cockpit" {
        /// The cockpit of this frame. Painters call it once the camera is set.
        fn drawn() -> DrawnCockpit;
    }
}
