//! Places and directions. +X is right, +Y is down and +Z is the nose; a fighter is about 1,000
//! units long. The SDK converts these to nalgebra's types.

crate::plain! {
    /// A position or direction.
    #[allow(missing_docs)]
    pub struct Vec3 {
        pub x: f64,
        pub y: f64,
        pub z: f64,
    }

    /// A unit quaternion. All zeros reads as no rotation, so that a zeroed row is valid.
    #[allow(missing_docs)]
    pub struct Quat {
        pub x: f64,
        pub y: f64,
        pub z: f64,
        pub w: f64,
    }

    /// A position and an orientation.
    #[allow(missing_docs)]
    pub struct Pose {
        pub position: Vec3,
        pub rotation: Quat,
    }

    /// A box along the axes of some frame.
    #[allow(missing_docs)]
    pub struct Bounds {
        pub min: Vec3,
        pub max: Vec3,
    }
}

/// Ticks in a second of game time.
pub const TICKS_PER_SECOND: u32 = 100;

/// Motion and animation advance on each tick that is a multiple of this: a step.
pub const TICKS_PER_STEP: u32 = 4;
