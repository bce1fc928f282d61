//! `check`: has each file read as the game would read it, and tells all that is wrong.

mod checker;
mod file_kind;
mod volumes;

pub use volumes::volumes;

use checker::{Checker, ending_of};
use file_kind::kind_of;
use sortie_files::{
    OUTSIDE, PATCH, file_name, folder_of,
    report::{self, cannot, printable},
    within,
};
use sortie_host::{
    mods::{
        Mod, archive,
        trust::{Trust, TrustRecord},
    },
    problems::MOST_PROBLEMS,
    session::Context,
};
use sortie_sdk::prelude::*;
use std::path::{Path, PathBuf};

const LIBRARY_ENDINGS: [&str; 3] = ["so", "dll", "dylib"];
/// A file's mod is looked for this many folders up.
const DEEPEST_IN_MOD: usize = 4;

/// Checks a file, or a mod's folder or zip.
pub fn path(context: &Context, path: &Path) -> Result {
    let with_slashes = path.to_string_lossy().replace('\\', "/");
    let path = if path.exists() { path } else { Path::new(&with_slashes) };
    path.metadata().map_err(cannot("read", path))?;
    let name = file_name(path);
    if path.is_dir() || archive::is_zip(path) {
        check_mod(context, path)
    } else if name.eq_ignore_ascii_case("mod.toml") {
        check_mod(context, folder_of(path))
    } else if LIBRARY_ENDINGS.contains(&&*ending_of(&name)) {
        check_library(context, path)
    } else {
        check_data_file(context, path)
    }
}

fn check_mod(context: &Context, source: &Path) -> Result {
    let mut startup = context.setup.startup.clone();
    startup.mods.push(source.into());
    let context = context.with(&startup);
    let checker = Checker::new(&context, None);
    for found in context.setup.mods.iter().filter(|found| found.source == source) {
        checker.check_mod(found)?;
    }
    verdict(&checker, source, "mod")
}

fn check_library(context: &Context, path: &Path) -> Result {
    let mut startup = context.setup.startup.clone();
    startup.plugin = Some(path.into());
    let context = context.with(&startup);
    TrustRecord::of(&context.setup.home, path).approve_as_named();
    let checker = Checker::new(&context, None);
    checker.check_libraries(&[path])?;
    verdict(&checker, path, "plugin")
}

fn check_data_file(context: &Context, path: &Path) -> Result {
    let mut startup = context.setup.startup.clone();
    if let Some(folder) = usable_mod_around(context, path) {
        startup.mods.push(folder);
    }
    let context = context.with(&startup);
    let checker = Checker::new(&context, Some(folder_of(path).into()));
    let name = file_name(path);

    if let Some(stem) = name.to_lowercase().strip_suffix(PATCH) {
        // A patch is checked as part of the file that it lies over.
        let folder = file_name(&folder_of(path).canonicalize().unwrap_or_default());
        checker.check_file(&format!("{folder}/{stem}.toml"), &kind_of(&checker, path)?)?;
        return verdict(&checker, path, "patch");
    }
    let in_tree = format!("{OUTSIDE}{name}");
    let ending = ending_of(&name);
    if !context.setup.schema.data_keys.has_scope(&ending) && checker.can_check(&ending)? {
        checker.check_file(&in_tree, &ending)?;
        return verdict(&checker, path, &format!("{ending} file"));
    }
    let kind = kind_of(&checker, path)?;
    checker.check_file(&in_tree, &kind)?;
    verdict(&checker, path, &kind)
}

/// The folder of the mod that a file is in, if that can be loaded without running anything new.
fn usable_mod_around(context: &Context, file: &Path) -> Option<PathBuf> {
    let real = file.canonicalize().ok()?;
    let mut folders = real.ancestors().skip(1).take(DEEPEST_IN_MOD);
    let folder = folders.find(|folder| within(folder, "mod.toml").is_file())?;
    let found = Mod::read(&context.setup.home, folder, false);
    if found.is_loaded() && found.libraries.iter().all(|record| record.trust() == Trust::Approved) {
        return Some(folder.into());
    }
    let is_given =
        context.setup.startup.mods.iter().any(|given| given.canonicalize().is_ok_and(|given| given == folder));
    if !is_given {
        report::tell(format_args!("note: it is checked without its mod. To load that, add --mod {}", folder.display()));
    }
    None
}

/// Tells all that has been found, and fails if any of it is an error.
fn verdict(checker: &Checker, path: &Path, kind: &str) -> Result {
    for warning in checker.problems.warnings() {
        report::warning(&warning);
    }
    let errors = checker.problems.errors();
    for error in &errors {
        report::error(error);
    }
    let path = path.display();
    match errors.len() {
        0 => {
            report::print(printable(&format!("{path} is a usable {kind}")));
            Ok(())
        }
        1 => Err(Error::new(format_args!("{path} has a problem"))),
        MOST_PROBLEMS => Err(Error::new(format_args!("{path} has {MOST_PROBLEMS} problems or more"))),
        count => Err(Error::new(format_args!("{path} has {count} problems"))),
    }
}
