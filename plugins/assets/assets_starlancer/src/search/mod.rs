//! Looks for an installed copy in the usual places: on Windows, and in Wine's prefixes. It only reads.

#[cfg(windows)]
mod registry;
mod wine;

use crate::install::is_install;
use sortie_sdk::disk::find_ignoring_case;
use std::path::{Path, PathBuf};

/// The installer's key, under `HKEY_LOCAL_MACHINE\Software`. Which of its values is the folder is unknown.
const KEY: &str = r"Microsoft\Microsoft Games\Starlancer\1.0";
/// Where the game may be on a Windows drive.
const ON_A_DRIVE: [&str; 4] = [
    "Program Files (x86)/Microsoft Games/Starlancer",
    "Program Files/Microsoft Games/Starlancer",
    "Games/Starlancer",
    "Starlancer",
];
/// Where it may be in the player's own folder.
const AT_HOME: [&str; 2] = ["Games/Starlancer", "Starlancer"];

fn existing_in(root: &Path, paths: &[&str]) -> Vec<PathBuf> {
    paths.iter().filter_map(|path| find_ignoring_case(root, path).ok()?).collect()
}

#[cfg(windows)]
fn places_of_the_system() -> Vec<PathBuf> {
    let mut places = registry::values(KEY);
    let drive = std::env::var("SystemDrive").unwrap_or("C:".into());
    places.extend(existing_in(Path::new(&format!("{drive}\\")), &ON_A_DRIVE));
    places
}

#[cfg(not(windows))]
fn places_of_the_system() -> Vec<PathBuf> {
    Vec::new()
}

/// The folder of each copy that is found, likeliest first.
pub fn installs() -> Vec<PathBuf> {
    let home = std::env::home_dir();
    let mut places = places_of_the_system();
    for prefix in wine::prefixes(home.as_deref()) {
        places.extend(wine::values(&prefix, KEY));
        places.extend(existing_in(&prefix.join(wine::DRIVE), &ON_A_DRIVE));
    }
    if let Some(home) = &home {
        places.extend(existing_in(home, &AT_HOME));
    }

    let mut found: Vec<PathBuf> = Vec::new();
    for place in places {
        let is_known = found.iter().any(|known| known.canonicalize().ok() == place.canonicalize().ok());
        if is_install(&place) && !is_known {
            found.push(place);
        }
    }
    found
}
