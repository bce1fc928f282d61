//! A mod's own screen, which the main menu lists.

use crate::{
    data::{Fields, Text, Value},
    host::world::View,
    picture::painter::Frame,
};
use abi_stable::std_types::{RStr, RString, RVec};

crate::codes! {
    /// What sort of row a widget is.
    WidgetKind {
        /// Words.
        TEXT = 0,
        /// The title of the rows below.
        HEADING = 1,
        /// It is pressed.
        BUTTON = 2,
        /// Its value is true or false.
        TOGGLE = 3,
        /// Its value is a number from `min` to `max`.
        SLIDER = 4,
        /// Its value is one of its `choices`.
        CHOICE = 5,
        /// Its value is typed.
        FIELD = 6,
    }
}

crate::record! {
    /// One row of a screen.
    pub struct Widget {
        /// Its sort.
        pub kind: WidgetKind,
        /// What the screen knows it by.
        pub id: Text,
        /// What it says.
        pub text: Text,
        /// What is written beside the rows while it is the current one.
        pub help: Text,
        /// Its value.
        pub value: Value,
        /// A slider's least value.
        pub min: f64,
        /// Its greatest.
        pub max: f64,
        /// A choice's words.
        pub choices: RVec<Text>,
        /// Additions of later releases.
        pub extras: Fields,
    }
}

crate::interface! {
    /// A screen, provided under its name. `menus` calls it on each frame that it is open.
    Screen, ScreenRef, screen_table = "screen" {
        /// Its title. While that is empty, the main menu leaves it out.
        fn title() -> RString;
        /// Its rows, which `menus` draws.
        fn widgets() -> RVec<Widget> = RVec::new();
        /// The player has pressed a widget, or given it a value.
        fn change(id: RStr<'_>, value: &Value) -> () = ();
        /// Draws on the canvas, in the area beside the rows: left, top, right and bottom.
        fn draw(view: &View, frame: &Frame, area: &[f32; 4]) -> () = ();
    }
}
