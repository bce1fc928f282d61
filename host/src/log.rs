//! The log file, which takes the details that a player's message leaves out.

use sortie_files::{MEGABYTE, output, report};
use sortie_sdk::prelude::RStr;
use std::{fs, path::Path, sync::Mutex};

/// A log of more bytes than this is set aside at the next start, as `sortie.old.log`.
const LONGEST_LOG: u64 = MEGABYTE;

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
    match level {
        ERROR => tracing::error!("{source}: {text}"),
        WARNING => tracing::warn!("{source}: {text}"),
        INFO => tracing::info!("{source}: {text}"),
        _ => tracing::debug!("{source}: {text}"),
    }
}
