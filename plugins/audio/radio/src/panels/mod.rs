//! The radio's two windows, as the local seat sees them. Nothing here changes any state.
//!
//! Lengths are in the layout's units, from a window's top left corner.

mod bare_film;
pub mod film;
mod menu;
mod speaker;

pub use bare_film::BareFilm;
pub use menu::MenuPanel;
pub use speaker::SpeakerPanel;

const TEXT_SIZE: f32 = 12.5;
/// The space to the left of a window's text.
const MARGIN: f32 = 12.0;
const HEADING_BASELINE: f32 = 17.0;
