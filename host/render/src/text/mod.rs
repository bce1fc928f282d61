//! Text: its translation, the fonts that it is set in, its shaping, and the atlas of its letters.

mod atlas;
mod fonts;
mod language;
mod shaping;
mod table;

pub use atlas::Atlas;
pub use fonts::{FONT_ENDINGS, Fonts, check_font};
pub use language::{Translations, plural_forms};
pub use shaping::Shaper;
pub use table::{Translation, TranslationTable, Wording};
