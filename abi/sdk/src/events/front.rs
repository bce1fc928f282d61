//! What the player has done since the last frame, as the host tells the `Front`.

use sortie_abi::data::Text;

crate::events! {
    pub(super) const INPUTS;

    /// A key, button or hat has been pressed, or the wheel turned.
    pub struct Press = "press" in Front {
        /// The control, as bindings write it.
        control: Text,
        /// For a key, the modifier that is held with it. It may be empty.
        modifier: Option<Text>,
        /// For a key, what is printed on it.
        key: Option<Text>,
        /// For a key, whether it is repeating because it is held.
        repeat: Option<bool>,
    }

    /// A key or button has been let go.
    pub struct Release = "release" in Front {
        /// The control, as bindings write it.
        control: Text,
        /// For a key, the modifier that is held with it. It may be empty.
        modifier: Option<Text>,
        /// For a key, what is printed on it.
        key: Option<Text>,
        /// For a key, whether it is repeating because it is held.
        repeat: Option<bool>,
    }

    /// An axis has moved.
    pub struct Moved = "moved" in Front {
        /// The axis, as bindings write it.
        control: Text,
        /// Where it is, from -1 to 1.
        value: f64,
    }

    /// The mouse has moved.
    pub struct Pointer = "pointer" in Front {
        /// Pixels from the left.
        x: f64,
        /// Pixels from the top.
        y: f64,
    }

    /// Text has been typed.
    pub struct Typed = "typed" in Front {
        /// The text.
        text: Text,
    }

    /// The player wants the game paused.
    pub struct Pause = "pause" in Front {
        /// True if the reason is that the window has lost the focus.
        unfocused: Option<bool>,
    }
}
