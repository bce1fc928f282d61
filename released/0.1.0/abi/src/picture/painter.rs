//! What the host calls for each frame that it draws.

use crate::host::world::View;

crate::plain! {
    /// The frame being drawn.
    pub struct Frame {
        /// The game time that it shows, in ticks. It lies between the last tick and the one before.
        pub time: f64,
        /// How far it is from the tick before toward the last tick, from 0 to 1.
        pub blend: f64,
        /// Its width in pixels.
        pub width: f32,
        /// Its height in pixels.
        pub height: f32,
        /// Spare. Leave it zero.
        pub reserved: [u32; 4],
    }
}

/// The rank of a painter that sets the camera.
pub const CAMERA: i32 = -1000;
/// The rank of a painter that fills the scene.
pub const SCENE: i32 = 0;
/// The rank of a painter that draws on the canvas.
pub const DISPLAY: i32 = 1000;

crate::interface! {
    /// Presentation that fills the scene or draws on the canvas.
    Painter, PainterRef, painter_table = "painter" {
        /// The host calls each painter by rank, once a frame. An error switches its plugin off.
        fn paint(view: &View, frame: &Frame) -> ();
    }
}
