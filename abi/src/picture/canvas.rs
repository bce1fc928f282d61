//! Flat drawing over the picture, in pixels from the top left.

use crate::data::Name;
use abi_stable::std_types::{ROption, RSlice, RStr, RString, RVec};

crate::plain! {
    /// A corner of a flat triangle.
    pub struct Corner {
        /// Where it is.
        pub position: [f32; 2],
        /// Its place in the texture.
        pub uv: [f32; 2],
        /// Its colour and opacity.
        pub colour: [f32; 4],
    }

    /// How a line of text is set.
    pub struct Lettering {
        /// The interned path of a font, or none for the game's own.
        pub font: Name,
        /// The left end of the baseline.
        pub position: [f32; 2],
        /// Its colour and opacity.
        pub colour: [f32; 4],
        /// The font's size in pixels.
        pub size: f32,
        /// Extra pixels between letters.
        pub spacing: f32,
    }
}

crate::interface! {
    /// The host's canvas, which is emptied before each frame. Painters call it.
    Canvas, CanvasRef, canvas_table = "canvas" {
        /// Draws triangles, three corners each, inside `clip`: left, top, right and bottom.
        /// The texture is an interned path, or none for plain colour.
        fn triangles(texture: Name, clip: &[f32; 4], corners: RSlice<'_, Corner>) -> ();
        /// Draws one line of text, in the player's language.
        fn text(text: RStr<'_>, lettering: &Lettering) -> ();
        /// The width that a line of text would take.
        fn measure(text: RStr<'_>, lettering: &Lettering) -> f32;
        /// A text in the player's language, or as it is if their table lacks it.
        fn translate(text: RStr<'_>) -> RString;
        /// Makes or replaces a texture: rows of red, green, blue and opacity, from the top. Its colours, and those of
        /// the corners that are drawn with it, are already multiplied by their opacity.
        fn set_texture(name: Name, width: u32, pixels: RSlice<'_, [u8; 4]>) -> ();
        /// What the player's keyboard calls the key that bindings call this, if it has another name for it.
        fn key_name(key: RStr<'_>) -> ROption<RString> = ROption::RNone;
        /// As `text`, inside `clip`, and on a baseline that drops by `slope` pixels for each one to the right.
        fn text_within(text: RStr<'_>, lettering: &Lettering, clip: &[f32; 4], slope: f32) -> () = ();
        /// Translates a text, and breaks it into lines that fit a width, by its script's rules and at each newline.
        fn wrap(text: RStr<'_>, lettering: &Lettering, width: f32) -> RVec<RString> = RVec::new();
        /// The player's language, as its file in `text/` is named. English is `en`.
        fn language() -> RString = "en".into();
        /// Whether the player's language is written from right to left.
        fn is_right_to_left() -> bool = false;
    }
}
