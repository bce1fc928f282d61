//! The music. Each file of `xtask/content/scores/` is a piece, in the notation that the `README.md` there explains.
//! FluidSynth plays it on the sampled instruments of MuseScore General.

mod harmony;
mod midi;
mod notation;
mod orchestra;
mod part;
mod recording;

use anyhow::{Context, Result};
use notation::Piece;
use std::path::Path;

/// The file of tunes that every piece may quote.
const THEMES: &str = "themes.score";

/// Reads every piece, and checks its bars, its instruments' ranges and its harmony.
pub fn pieces() -> Result<Vec<Piece>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("scores");
    let themes = std::fs::read_to_string(folder.join(THEMES)).with_context(|| format!("cannot read {THEMES}"))?;
    let mut paths = Vec::new();
    for entry in std::fs::read_dir(&folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|ending| ending == "score") && !path.ends_with(THEMES) {
            paths.push(path);
        }
    }
    paths.sort();

    let mut pieces = Vec::new();
    let mut problems = Vec::new();
    for path in paths {
        let text = std::fs::read_to_string(&path)?;
        pieces.extend(notation::read(&themes, &text, &path.display().to_string(), &mut problems));
    }
    anyhow::ensure!(problems.is_empty(), "{}", problems.join("\n"));
    Ok(pieces)
}

pub use recording::record;
