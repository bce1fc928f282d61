//! The log file, which takes the details that a player's message leaves out.

use sortie_files::{MEGABYTE, output, report};
use sortie_sdk::prelude::RStr;
use std::{
    fs,
    path::Path,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

/// A log of more bytes than this is set aside at the next start, as `sortie.old.log`.
const LONGEST_LOG: u64 = MEGABYTE;
/// The most bytes of plugins' lines that one run of the game logs.
const MOST_FROM_PLUGINS: u64 = 4 * MEGABYTE;
/// Their errors may go on for this many more, so that a flood does not hide the failure that follows it.
const MORE_FOR_ERRORS: u64 = MEGABYTE;
/// The most bytes that the time, the level and the punctuation add to a line.
const LINE_HEADING: u64 = 40;

/// The levels of a plugin's lines, as the ABI numbers them. Any higher one is for debugging.
const ERROR: u32 = 1;
const WARNING: u32 = 2;
const INFO: u32 = 3;

/// Starts logging. The game plays on without a log that cannot be opened.
pub fn open(path: &Path) {
    if fs::metadata(path).is_ok_and(|file| file.len() > LONGEST_LOG) {
        let _ = fs::rename(path, path.with_extension("old.log"));
    }
    let _ = output::make_folder_of(path);
    let Ok(file) = fs::File::options().create(true).append(true).open(path) else { return };
    let subscriber = tracing_subscriber::fmt()
        .with_writer(Mutex::new(file))
        .with_target(false)
        .with_max_level(tracing::Level::DEBUG)
        .finish();
    // It is already set if this process has run a command before.
    let _ = tracing::subscriber::set_global_default(subscriber);
}

/// Takes a line from a plugin.
pub extern "C" fn from_plugin(level: u32, source: RStr<'_>, text: RStr<'_>) {
    let lines: Vec<String> = text.lines().map(report::printable).collect();
    let text = lines.join("\n    ");
    if !has_room_for(level, (source.len() + text.len()) as u64 + LINE_HEADING) {
        return;
    }
    match level {
        ERROR => tracing::error!("{source}: {text}"),
        WARNING => tracing::warn!("{source}: {text}"),
        INFO => tracing::info!("{source}: {text}"),
        _ => tracing::debug!("{source}: {text}"),
    }
}

/// Counts a plugin's line against the limit, and says once in the log when that has been reached.
fn has_room_for(level: u32, bytes: u64) -> bool {
    static ALL_BYTES: AtomicU64 = AtomicU64::new(0);
    static LATE_ERROR_BYTES: AtomicU64 = AtomicU64::new(0);
    let before = ALL_BYTES.fetch_add(bytes, Relaxed);
    if before + bytes <= MOST_FROM_PLUGINS {
        return true;
    }
    if before <= MOST_FROM_PLUGINS {
        let megabytes = MOST_FROM_PLUGINS / MEGABYTE;
        tracing::warn!("plugins and scripts have logged {megabytes} MB, so the rest is left out, but for errors");
    }
    level == ERROR && LATE_ERROR_BYTES.fetch_add(bytes, Relaxed) + bytes <= MORE_FOR_ERRORS
}
