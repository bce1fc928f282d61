//! Checks a whole folder: a mod, or a `data/` of the game's or the player's.

use super::{advice, checker::Checker, hidden, reader::Subject, unread};
use sortie_files::{read_toml, stamp, within};
use sortie_host::mods::{Mod, State, layout};
use sortie_sdk::prelude::*;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Checks a mod's manifest, its config, its libraries and then each of its files.
pub fn check_mod(checker: &Checker, found: &Mod) -> Result {
    let problems = &checker.problems;
    let setup = &checker.context.setup;
    if let Ok(mut manifest) = read_toml(&within(&found.folder, "mod.toml")) {
        problems.examine(&setup.schema.data_keys, "mod", &mut manifest);
    }
    if let Some(warning) = &found.manifest.odd_id {
        problems.add_warning(warning.clone());
    }
    if let State::Broken(error) = &found.state {
        problems.add_error(error.clone());
        return Ok(());
    }
    let (config, warnings) = setup.notices.capture(|| checker.context.config());
    for warning in warnings.into_iter().chain(stale_libraries(&found.folder)) {
        problems.add_warning(warning);
    }
    let config = match config {
        Ok(config) => config,
        Err(error) => {
            problems.add_error(error);
            return Ok(());
        }
    };
    let libraries: Vec<&Path> = found.libraries.iter().map(|record| &*record.library).collect();
    checker.check_libraries(&libraries)?;
    check_files(checker, &found.folder)?;
    advice::on_keys(checker, &config);
    advice::on_translations(checker, found)?;
    hidden::check(checker, found, &config)
}

/// Checks each file that a folder lays over the tree, and warns of those that nothing reads.
pub fn check_files(checker: &Checker, folder: &Path) -> Result {
    let mut untaken = Vec::new();
    for change in layout::tree_changes(folder)? {
        let subject = Subject::in_tree(checker, &change.path);
        if !unread::is_for_people(&subject.path) && !checker.check_file(&subject)? {
            untaken.push(subject);
        }
    }
    unread::warn_of(checker, folder, &untaken)
}

/// A warning for each of a mod's libraries that was built before its source was last saved.
pub fn stale_libraries(folder: &Path) -> Vec<Error> {
    let saved = |path: &Path| stamp(path).map(|stamp| stamp.modified);
    let mut sources: Vec<PathBuf> =
        WalkDir::new(folder.join("src")).into_iter().flatten().map(|entry| entry.into_path()).collect();
    sources.push(folder.join("build.rs"));
    sources.retain(|path| path.extension().is_some_and(|ending| ending == "rs") && path.is_file());
    let Some(newest) = sources.into_iter().max_by_key(|path| saved(path)) else { return Vec::new() };

    let mut warnings = Vec::new();
    for library in layout::libraries(folder, true) {
        if saved(&library.path) < saved(&newest) {
            let message = format!("{} is older than its source, {}", library.path.display(), newest.display());
            warnings.push(Error::new(message).help("build it again, with `cargo build --release`."));
        }
    }
    warnings
}
