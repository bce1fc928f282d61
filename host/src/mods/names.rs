//! The one rule of which names a mod's files may have. Packing and installing both keep it.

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

/// Whether Windows keeps a name for a device, so that no file or folder can have it there, with any ending.
pub fn is_device_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    match stem.strip_prefix("com").or(stem.strip_prefix("lpt")) {
        Some(number) => matches!(number.as_bytes(), [b'1'..=b'9']),
        None => matches!(&*stem, "con" | "prn" | "aux" | "nul"),
    }
}
