//! The column `devices`: how a ship's power is shared out, and its ECM, cloak and spectral shields.

/// The index in [`Devices::power`] of the engines' share.
pub const ENGINES: usize = 0;
/// The index of the guns' share.
pub const GUNS: usize = 1;
/// The index of the shields' share.
pub const SHIELDS: usize = 2;

crate::flags! {
    /// Things that can be switched on.
    Device {
        /// Spoils turrets' aim.
        ECM = 1,
        /// Hides the ship.
        CLOAK = 2,
        /// Stops every shot.
        SPECTRAL = 4,
    }
}

crate::plain! {
    /// One ship's devices.
    pub struct Devices {
        /// How far each share of the power is above a third.
        pub power: [f32; 3],
        /// The devices that it has.
        pub fitted: Device,
        /// Those that its pilot has switched on.
        pub wanted: Device,
        /// Those that are working. The cloak is, from when it starts to close until it has opened.
        pub working: Device,
        /// How far the cloak has closed, from 0 to 1.
        pub cloak: f32,
        /// The share of its charge that each device has left, in the order of their flags.
        pub charges: [f32; 3],
    }
}
