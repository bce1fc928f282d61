//! The one rule of which names a mod's files may have. Packing and installing both keep it.

use sortie_files::portable;
use std::collections::HashSet;

/// The most folders that a file of a mod may be in.
const MOST_FOLDERS: usize = 32;

/// The paths of a mod's files so far, in lower case.
#[derive(Default)]
pub struct FileNames {
    files: HashSet<String>,
    folders: HashSet<String>,
}

impl FileNames {
    /// Takes a file's path within the mod, with `/` between its names. The error completes a sentence about it.
    pub fn add(&mut self, path: &str) -> Result<(), String> {
        check_stays_inside(path)?;
        if path.contains('\\') {
            return Err("has a backslash, which Windows takes for the end of a folder's name".into());
        }
        if path.matches('/').count() > MOST_FOLDERS {
            return Err(format!("is in too many folders, as the limit is {MOST_FOLDERS}"));
        }
        // Elsewhere such a mod works, and its author is warned when they pack it.
        if cfg!(windows) {
            portable::check_for_windows(path)?;
        }
        let path = path.to_lowercase();
        let mut is_twin = self.folders.contains(&path);
        for (folder_end, _) in path.match_indices('/') {
            is_twin |= self.files.contains(&path[..folder_end]);
            self.folders.insert(path[..folder_end].into());
        }
        if is_twin || !self.files.insert(path) {
            return Err("is there twice, as letter case makes no difference".into());
        }
        Ok(())
    }
}

/// Refuses a path that could leave its folder on some system. The error completes a sentence about it.
pub fn check_stays_inside(path: &str) -> Result<(), String> {
    if path.contains(':') {
        return Err("leads outside the mod's folder on Windows, which takes a colon for a drive".into());
    }
    // Windows drops the dots and spaces that end a name.
    if path.contains('\0') || path.split('/').any(|name| name.trim_end_matches([' ', '.']).is_empty()) {
        return Err("leads outside the mod's folder".into());
    }
    Ok(())
}
