//! Recordings: a header with all that a mission starts from, then its actions and state hashes.
//! The format is in `docs/replays.md`.

mod differences;
mod format;
mod recorder;
mod recording;
mod verifier;

pub use differences::{Differences, differing_files};
pub use format::Header;
pub use recorder::Recorder;
pub use recording::Recording;
pub use verifier::Verifier;

use sortie_sdk::abi::space::TICKS_PER_SECOND;

/// The longest recording: a day of game time.
pub const LAST_TICK: u32 = 24 * 3600 * TICKS_PER_SECOND;
