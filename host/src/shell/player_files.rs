//! Text files that plugins keep in the player's folder, such as saves. A path cannot lead out of that folder.

use sortie_files::{Tree, entries, find_ignoring_case, output, read_text, report::cannot};
use sortie_sdk::prelude::*;
use std::path::{Path, PathBuf};

/// Where a path is on disk, in whatever letter case it has there. It need not exist.
pub fn real_path(home: &Path, path: &str) -> Result<PathBuf> {
    let path = Tree::tidy(path)?;
    if cfg!(windows)
        && let Err(cause) = sortie_files::portable::check_for_windows(&path)
    {
        return Err(Error::new(format_args!("{path:?} {cause}")).help("choose another name."));
    }
    let mut real = home.to_owned();
    for name in path.split('/') {
        real = find_ignoring_case(&real, name)?.unwrap_or_else(|| real.join(name));
    }
    Ok(real)
}

/// A file's text, if there is such a file.
pub fn load(real: &Path) -> Result<Option<String>> {
    if !real.exists() {
        return Ok(None);
    }
    Ok(Some(read_text(real)?))
}

/// Gives a file a name that no other has.
pub fn rename(from: &Path, to: &Path) -> Result {
    if to.exists() {
        return Err(cannot("write", to)("it is already there"));
    }
    output::rename(from, to).map_err(cannot("write", to))
}

/// The names of what a folder holds.
pub fn list(folder: &Path) -> Vec<String> {
    entries(folder).iter().filter_map(|path| path.file_name()?.to_str()).map(String::from).collect()
}
