//! Works out what kind of data a TOML file holds, which nothing in it says.

use super::checker::Checker;
use sortie_files::{entries, file_name, read_toml};
use sortie_sdk::{prelude::*, words};
use std::path::Path;

/// How well a file fits one kind. The fields count in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// The file's folder is named for the kind.
    is_in_its_folder: bool,
    /// How many of the file's keys the kind has.
    known_keys: usize,
    /// A plugin checks files of the kind.
    has_checker: bool,
}

/// The kind that a file's `folder` is named for, or else the one that has most of its keys.
pub fn kind_of(checker: &Checker, path: &Path, folder: &str) -> Result<String> {
    let data_keys = &checker.context.setup.schema.data_keys;
    let document = read_toml(path)?;
    let folders_kind = data_keys.kind_in(folder);
    let mut fits = Vec::new();
    for kind in data_keys.kinds() {
        let is_known =
            |entry: &&Node| data_keys.declarations(kind).any(|key| Name::new(&key.key) == Name::new(&entry.key));
        let fit = Fit {
            is_in_its_folder: folders_kind == Some(kind),
            known_keys: document.children.iter().filter(is_known).count(),
            has_checker: checker.has_plugin_checker(kind)?,
        };
        fits.push((fit, kind));
    }
    if let Some(&(best, kind)) = fits.iter().max() {
        let is_a_tie = fits.iter().filter(|(fit, _)| *fit == best).count() > 1;
        if !is_a_tie && (best.is_in_its_folder || best.known_keys > 0) {
            return Ok(kind.into());
        }
    }
    let folders: Vec<String> =
        fits.iter().filter(|(fit, _)| fit.has_checker).map(|(_, kind)| format!("{kind}s")).collect();
    let error = Error::new(format_args!("the keys of {} do not say what kind of file it is", path.display()));
    Err(error.help(format_args!("put it in a folder named {}.", words::one_of(folders.iter().map(String::as_str)))))
}

/// The folder of the tree that holds a kind of TOML file.
pub fn folder_for(checker: &Checker, kind: &str) -> String {
    let setup = &checker.context.setup;
    let mut folders = entries(&setup.data()).into_iter().map(|folder| file_name(&folder));
    folders.find(|folder| setup.schema.data_keys.kind_in(folder) == Some(kind)).unwrap_or_else(|| format!("{kind}s"))
}
