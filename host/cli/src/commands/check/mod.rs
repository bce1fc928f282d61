//! `check`: has each file read as the game would read it, and tells all that is wrong.

mod advice;
mod checker;
mod file_kind;
mod flights;
mod folder;
mod hidden;
mod names;
mod reader;
mod shaders;
mod unread;
mod volumes;

pub use folder::stale_libraries;
pub use volumes::volumes;

use super::party::{check_server_file, server_file::is_server_file};
use checker::Checker;
use file_kind::{folder_for, kind_of};
use reader::{Reader, Subject, ending_of};
use sortie_files::{
    OUTSIDE, PATCH, Tree, file_name, folder_of,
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
    startup::Purpose,
};
use sortie_render::{Fonts, Resources};
use sortie_sdk::{events::jobs::Check, prelude::*};
use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    rc::Rc,
};

const LIBRARY_ENDINGS: [&str; 3] = ["so", "dll", "dylib"];
/// A file's mod is looked for this many folders up.
const DEEPEST_IN_MOD: usize = 4;

/// Checks a file, a mod's folder or zip, or a `data/` folder.
pub fn path(context: &Context, path: &Path) -> Result {
    let with_slashes = path.to_string_lossy().replace('\\', "/");
    let path = if path.exists() { path } else { Path::new(&with_slashes) };
    let real = path.canonicalize().map_err(cannot("read", path))?;
    let name = file_name(path);
    let is_mods_data = file_name(&real).eq_ignore_ascii_case("data") && within(folder_of(&real), "mod.toml").is_file();
    let kind = if let Some(root) = own_data_at(context, &real) {
        check_own_data(context, &root, path)?;
        "folder of data".into()
    } else if name.eq_ignore_ascii_case("mod.toml") {
        check_mod(context, folder_of(path))?;
        "mod".into()
    } else if path.is_dir() && is_mods_data {
        check_mod(context, folder_of(&real))?;
        "folder of data".into()
    } else if path.is_dir() || archive::is_zip(path) {
        check_mod(context, path)?;
        "mod".into()
    } else if LIBRARY_ENDINGS.contains(&&*ending_of(&name)) {
        check_library(context, path)?;
        "plugin".into()
    } else if ending_of(&name) == "toml" && is_server_file(path) {
        check_server_file(context, path)?;
        "server's file".into()
    } else {
        check_data_file(context, path)?
    };
    report::print(printable(&format!("{} is a usable {kind}", path.display())));
    Ok(())
}

/// For `--strict`: fails if any warning has been told.
pub fn refuse_warnings() -> Result {
    let error = match report::warnings_told() {
        0 => return Ok(()),
        1 => Error::new("there was a warning, and --strict allows none"),
        count => Error::new(format_args!("there were {count} warnings, and --strict allows none")),
    };
    Err(error)
}

/// Tells all that is wrong with a mod, and fails if any of it is an error.
pub fn check_mod(context: &Context, source: &Path) -> Result {
    examine_mod(context, source)?.tell(source)
}

/// Finds all that is wrong with a mod.
pub fn examine_mod(context: &Context, source: &Path) -> Result<Findings> {
    let mut startup = context.setup.startup.clone();
    startup.purpose = Purpose::Command;
    startup.mods.push(source.into());
    let context = context.with(&startup);
    let checker = Checker::new(&context, None);
    for found in context.setup.mods.iter().filter(|found| found.source == source) {
        folder::check_mod(&checker, found)?;
    }
    Findings::of(&checker)
}

/// Finds all that is wrong with one file of the tree, which has unsaved texts laid over it.
pub fn examine_unsaved(context: &Context, job: &Check) -> Result<Findings> {
    let mut unsaved = Tree::default();
    context.shell.lay_over(&mut unsaved, &job.files, job.folder.as_deref())?;
    let mut checker = Checker::new(context, unsaved.outside);
    checker.unsaved = unsaved.embedded;
    let subject = Subject::in_tree(&checker, &Tree::tidy(&job.path)?);
    if !checker.check_file(&subject)? && Reader::of(checker.idle()?, &subject).is_none() {
        let error = Error::new(format_args!("nothing reads a file such as {}", job.path));
        return Err(error.help("give its path in the tree, such as missions/patrol.toml."));
    }
    Findings::of(&checker)
}

/// The game's `data/`, or the player's, if that is what is at a path.
fn own_data_at(context: &Context, real: &Path) -> Option<PathBuf> {
    let folders = [context.setup.data(), within(&context.setup.home, "data")];
    folders.into_iter().find(|folder| folder.canonicalize().is_ok_and(|folder| folder == real))
}

fn check_own_data(context: &Context, root: &Path, given: &Path) -> Result {
    let checker = Checker::new(context, None);
    folder::check_files(&checker, root)?;
    verdict(&checker, given)
}

fn check_library(context: &Context, path: &Path) -> Result {
    let mut startup = context.setup.startup.clone();
    startup.plugin = Some(path.into());
    let context = context.with(&startup);
    TrustRecord::of(&context.setup.home, path).approve_as_named();
    let checker = Checker::new(&context, None);
    checker.check_libraries(&[path])?;
    verdict(&checker, path)
}

/// Checks one file, and returns what kind it is.
fn check_data_file(context: &Context, path: &Path) -> Result<String> {
    let mut startup = context.setup.startup.clone();
    if let Some(folder) = usable_mod_around(context, path) {
        startup.mods.push(folder);
    }
    let context = context.with(&startup);
    let checker = Checker::new(&context, Some(folder_of(path).into()));
    let name = file_name(path);
    let folder = file_name(&folder_of(path).canonicalize().unwrap_or_default()).to_lowercase();
    let ending = ending_of(&name);

    // A patch is checked as part of the file that it lies over.
    let patched = name.to_lowercase().strip_suffix(PATCH).map(|stem| format!("{folder}/{stem}.toml"));
    let in_tree = patched.clone().unwrap_or_else(|| format!("{OUTSIDE}{name}"));
    let by_ending = Subject { path: in_tree, folder, kind: ending.clone() };
    let has_reader = Reader::of(checker.idle()?, &by_ending).is_some();
    let kind = if has_reader || (ending != "toml" && is_inspected(&checker, &by_ending)?) {
        if has_reader {
            checker.check_file(&by_ending)?;
        }
        format!("{ending} file")
    } else {
        let kind = kind_of(&checker, path, &by_ending.folder)?;
        let folder = folder_for(&checker, &kind);
        checker.check_file(&Subject { path: by_ending.path, folder, kind: kind.clone() })?;
        kind
    };
    verdict(&checker, path)?;
    Ok(if patched.is_some() { "patch".into() } else { kind })
}

/// Offers a file to the inspectors of its own folder, and then to each other's, until one takes it.
fn is_inspected(checker: &Checker, subject: &Subject) -> Result<bool> {
    for folder in std::iter::once(subject.folder.clone()).chain(checker.inspected_folders()?) {
        if checker.check_file(&Subject { path: subject.path.clone(), folder, kind: subject.kind.clone() })? {
            return Ok(true);
        }
    }
    Ok(false)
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

/// Warns of the first text of each file that has a letter which the game's font lacks.
fn warn_of_missing_letters(checker: &Checker) {
    let Ok(idle) = checker.idle() else { return };
    let resources: Rc<dyn Resources> = idle.content.clone();
    // A player's system may have none of this one's fonts.
    let mut fonts = Fonts::new(&resources, None);
    let mut sources_told = HashSet::new();
    for text in checker.problems.texts() {
        if !text.value.is_ascii()
            && let Err(problem) = fonts.check_letters(&text.value, Name::NONE)
            && sources_told.insert(text.span.source)
        {
            checker.problems.add_warning(problem.at(text.span));
        }
    }
}

/// Tells all that has been found, and fails if any of it is an error.
fn verdict(checker: &Checker, path: &Path) -> Result {
    Findings::of(checker)?.tell(path)
}

/// All that is wrong with what has been checked.
pub struct Findings {
    pub errors: Vec<Error>,
    pub warnings: Vec<Error>,
}

impl Findings {
    fn of(checker: &Checker) -> Result<Self> {
        warn_of_missing_letters(checker);
        advice::give(checker)?;
        Ok(Self { errors: checker.problems.errors(), warnings: checker.problems.warnings() })
    }

    fn tell(&self, path: &Path) -> Result {
        for warning in &self.warnings {
            report::warning(warning);
        }
        for error in &self.errors {
            report::error(error);
        }
        let path = path.display();
        match self.errors.len() {
            0 => Ok(()),
            1 => Err(Error::new(format_args!("{path} has a problem"))),
            MOST_PROBLEMS => Err(Error::new(format_args!("{path} has {MOST_PROBLEMS} problems or more"))),
            count => Err(Error::new(format_args!("{path} has {count} problems"))),
        }
    }
}
