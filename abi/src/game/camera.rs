//! Camera views.

use super::seat::Seat;
use crate::{
    data::{Event, Name, Object},
    host::world::View,
    picture::painter::Frame,
    space::{Pose, Quat, Vec3},
};
use abi_stable::std_types::{ROption, RSlice};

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

crate::flags! {
    /// How a free camera moves with its anchor.
    RigFlags {
        /// It turns with its anchor too, so its focus and rotation are in the anchor's own frame.
        TURNS = 1,
        /// It is inside its anchor, which is then not drawn.
        INSIDE = 2,
    }
}

crate::plain! {
    /// A camera that looks at a point from a distance, so that it can be orbited as well as flown.
    pub struct Rig {
        /// The point that it looks at. With an anchor, it is measured from the anchor's middle.
        pub focus: Vec3,
        /// Which way it looks.
        pub rotation: Quat,
        /// How far it is from its focus.
        pub distance: f64,
        /// What it moves with, or none.
        pub anchor: Object,
        /// Multiplies the usual magnification: below 1 is wider. Zero is the usual one.
        pub zoom: f32,
        /// How it moves with its anchor.
        pub flags: RigFlags,
        /// Spare. Leave it zero.
        pub reserved: [u32; 4],
    }
}

crate::interface! {
    /// The camera that tools take from the game. It is provided as `free_camera`, and comes before every other view.
    FreeCamera, FreeCameraRef, free_camera_table = "free_camera" {
        /// Frees the camera if it is not free, and puts it somewhere.
        fn set_rig(rig: &Rig) -> ();
        /// Where it is, while it is free.
        fn rig() -> ROption<Rig>;
        /// Gives it back to the game.
        fn release() -> ();
        /// Moves it as the mouse, keys and gamepad ask. A front calls it once a frame, with the inputs that it can spare.
        fn steer(frame: &Frame, inputs: RSlice<'_, Event>) -> ();
    }
}
