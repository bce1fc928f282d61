//! Checks what a mod hides: that each pattern fits a file, and that nothing which is left needs one that has gone.

use super::{checker::Checker, reader::Subject};
use sortie_config::Config;
use sortie_host::mods::{Mod, layout};
use sortie_sdk::{prelude::*, words};
use std::collections::BTreeSet;

/// The key of config that names the mission behind the menus.
const BACKDROP_KEY: &str = "menu_mission";

pub fn check(checker: &Checker, found: &Mod, config: &Config) -> Result {
    if found.manifest.hides.is_empty() {
        return Ok(());
    }
    let below = paths_below(checker, found)?;
    for pattern in found.manifest.hides.iter() {
        if !below.iter().any(|path| pattern.fits(path)) {
            checker.problems.add_warning(idle_pattern(&pattern.written, &below));
        }
    }
    let tree = &checker.idle()?.content.tree;
    if let Some(backdrop) = config.get(BACKDROP_KEY).as_str()
        && let Err(hidden) = tree.refuse_hidden("missions", backdrop)
    {
        let error = Error::new(format_args!("the menus have no backdrop: {hidden}"));
        checker
            .problems
            .add_error(error.help(format_args!("name another as {BACKDROP_KEY} in the mod's config.toml.")));
    }
    // Only TOML files, and the scripts that they lead to, name others.
    for path in below.iter().filter(|path| path.ends_with(".toml")) {
        if !found.manifest.hides.iter().any(|pattern| pattern.fits(path)) && tree.exists(path)? {
            checker.check_file(&Subject::in_tree(checker, path))?;
        }
    }
    Ok(())
}

/// The paths of the game's files, and of those of the mods that load before this one.
fn paths_below(checker: &Checker, found: &Mod) -> Result<BTreeSet<String>> {
    let setup = &checker.context.setup;
    let mut changes = layout::tree_changes(&setup.data())?;
    for earlier in setup.loaded_mods().take_while(|other| other.source != found.source) {
        changes.extend(layout::tree_changes(&earlier.folder)?);
    }
    Ok(changes.into_iter().map(|change| change.path).collect())
}

fn idle_pattern(pattern: &Located<String>, below: &BTreeSet<String>) -> Error {
    let folders = below.iter().filter_map(|path| path.split('/').next());
    let wanted = pattern.value.trim_start_matches("data/");
    let help = match words::nearest(wanted, below.iter().map(String::as_str).chain(folders)) {
        Some(near) => words::did_you_mean(near),
        None => "write a path within data/, with its ending. To hide another mod's files, put it in `needs`.".into(),
    };
    Error::new(format_args!("{:?} hides no file", pattern.value)).help(help).at(pattern.span)
}
