//! The log file, which takes the details that a player's message leaves out.

use sortie_files::report;
use sortie_sdk::prelude::RStr;
use std::{fs, path::Path, sync::Mutex};

/// A log longer than this is set aside at the next start, as `sortie.old.log`.
const LONGEST: u64 = 1 << 20;

/// Starts logging. The game plays on without a log that cannot be opened.
pub fn open(path: &Path) {
    if fs::metadata(path).is_ok_and(|file| file.len() > LONGEST) {
        let _ = fs::rename(path, path.with_extension("old.log"));
    }
    let _ = path.parent().map(fs::create_dir_all);
    if let Ok(file) = fs::File::options().create(true).append(true).open(path) {
        let log = tracing_subscriber::fmt().with_writer(Mutex::new(file)).with_target(false);
        // It is already set if this process has run a command before.
        let _ = tracing::subscriber::set_global_default(log.with_max_level(tracing::Level::DEBUG).finish());
    }
}

/// Takes a line from a plugin.
pub extern "C" fn from_plugin(level: u32, source: RStr<'_>, text: RStr<'_>) {
    let lines: Vec<String> = text.lines().map(report::printable).collect();
    let text = lines.join("\n    ");
    match level {
        1 => tracing::error!("{source}: {text}"),
        2 => tracing::warn!("{source}: {text}"),
        3 => tracing::info!("{source}: {text}"),
        _ => tracing::debug!("{source}: {text}"),
    }
}
