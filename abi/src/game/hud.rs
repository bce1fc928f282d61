//! Elements of the display.

use super::seat::Seat;
use crate::{host::world::View, picture::painter::Frame};
use abi_stable::std_types::ROption;

crate::plain! {
    /// How the display is drawn.
    pub struct Theme {
        /// Pixels for each unit of a layout made for 800 by 600.
        pub scale: f32,
        /// 1 if the view shows instruments.
        pub instruments: u32,
        /// The colour of text and lines.
        pub colour: [f32; 4],
        /// The colour of the player's side, of the enemy, and of anyone else.
        pub sides: [[f32; 4]; 3],
        /// Where the layout puts the element, in pixels. It is the middle of the frame unless the layout says.
        pub origin: [f32; 2],
        /// The first is for the methods below. Leave the rest zero.
        pub reserved: [u32; 4],
    }
}

impl Theme {
    const TRUE_SCALE: usize = 0;

    /// Says whether distances are shown at the scale of the models. The original shows each unit as a metre.
    pub fn with_true_scale(mut self, is_true_scale: bool) -> Self {
        self.reserved[Self::TRUE_SCALE] = is_true_scale.into();
        self
    }

    /// Whether distances are shown at the scale of the models.
    pub fn is_true_scale(&self) -> bool {
        self.reserved[Self::TRUE_SCALE] != 0
    }
}

crate::interface! {
    /// One element of the display, provided under its name.
    HudElement, HudElementRef, hud_element_table = "hud_element" {
        /// `hud` calls each element by rank, once a frame. It draws on the canvas.
        fn draw(view: &View, frame: &Frame, seat: &Seat, theme: &Theme) -> ();
    }
}

crate::interface! {
    /// What a player who is out of the mission is looking at, provided as `spectating`.
    Spectating, SpectatingRef, spectating_table = "spectating" {
        /// The seat whose ship the camera follows, if the local player is watching one.
        fn watched_seat() -> ROption<u32>;
    }
}
