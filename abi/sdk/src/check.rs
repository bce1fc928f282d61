//! What `sortie check` looks for in a plugin's files.
//!
//! | To check | Write |
//! |---|---|
//! | That a key names something that exists | `#[setting(names = "sounds")]` on the key |
//! | That a command's argument does | [`Command::naming`](crate::command::Command::naming) |
//! | What is in the files of a folder | An [`Inspector`] |
//! | Names that are not those of files | A [`NameChecker`], [`provide_names`] or [`provide_listed_names`] |
//!
//! Only `sortie check` calls these, so they cannot change a flight.
//!
//! ```
//! use sortie_sdk::{check::{Inspector, InspectorRef}, prelude::*};
//!
//! struct Poems {
//!     host: Host,
//! }
//!
//! impl Inspector for Poems {
//!     fn inspect(&self, _: &View, path: RStr<'_>) -> Result<bool> {
//!         if !path.ends_with(".txt") {
//!             return Ok(false);
//!         }
//!         self.host.files.text(path)?;
//!         Ok(true)
//!     }
//! }
//!
//! fn start(host: &Host) -> Result {
//!     host.provide("poems", InspectorRef::of(Poems { host: *host }))
//! }
//! ```

use crate::{prelude::*, words};
pub use sortie_abi::host::tools::{Inspector, InspectorRef, NameChecker, NameCheckerRef};
use sortie_abi::{abi_stable::std_types::ROption, host::files::FilesRef};

/// The key, in the `extras` of a setting or of a command's parameter, that holds the kind of thing that it names.
pub const NAMES: &str = "names";
/// The kind of name that is a file's whole path in the tree, such as `textures/flare.png`.
pub const PATHS: &str = "paths";

/// Gives an error if nothing of a kind has this name. Empty text passes. The caller says where the name is written.
pub fn name(host: &Host, view: &View, kind: &str, name: &str) -> Result {
    if name.is_empty() {
        return Ok(());
    }
    match host.find::<NameCheckerRef>(kind)? {
        Some(checker) => checker.check_name(view, name.into()),
        None => file_name(&host.files, kind, name),
    }
}

/// Provides a function as the [`NameChecker`] of a kind.
pub fn provide_names(host: &Host, kind: &str, check: impl Fn(&View, &str) -> Result + 'static) -> Result {
    struct Function<F>(F);

    impl<F: Fn(&View, &str) -> Result + 'static> NameChecker for Function<F> {
        fn check_name(&self, view: &View, name: RStr<'_>) -> Result {
            (self.0)(view, &name)
        }
    }

    host.provide(kind, NameCheckerRef::of(Function(check)))
}

/// As [`provide_names`], with a second function that lists the names, for editors.
pub fn provide_listed_names(
    host: &Host,
    kind: &str,
    check: impl Fn(&View, &str) -> Result + 'static,
    list: impl Fn(&View) -> Result<Vec<String>> + 'static,
) -> Result {
    struct Functions<C, L> {
        check: C,
        list: L,
    }

    impl<C, L> NameChecker for Functions<C, L>
    where
        C: Fn(&View, &str) -> Result + 'static,
        L: Fn(&View) -> Result<Vec<String>> + 'static,
    {
        fn check_name(&self, view: &View, name: RStr<'_>) -> Result {
            (self.check)(view, &name)
        }

        fn names(&self, view: &View) -> Result<ROption<RVec<RString>>> {
            Ok(ROption::RSome((self.list)(view)?.into_iter().map(Into::into).collect()))
        }
    }

    host.provide(kind, NameCheckerRef::of(Functions { check, list }))
}

/// The names of a kind, sorted, for an editor's list. Those that a mission gives, such as its ships', are not among them.
pub fn names(host: &Host, view: &View, kind: &str) -> Result<Vec<String>> {
    let listed = match host.find::<NameCheckerRef>(kind)? {
        Some(checker) => checker.names(view)?.into_option(),
        None => None,
    };
    let mut names: Vec<String> = match listed {
        Some(listed) => listed.into_iter().map(String::from).collect(),
        None => {
            let paths = host.files.list(kind.into())?;
            paths.iter().filter_map(|path| without_ending(path).get(kind.len() + 1..)).map(String::from).collect()
        }
    };
    names.sort();
    names.dedup();
    Ok(names)
}

/// Gives an error unless a folder has a file of this name, with any ending. For [`PATHS`], the name is a whole path.
///
/// With no such folder it passes, as the kind may be one whose plugin is not running.
pub fn file_name(files: &FilesRef, folder: &str, name: &str) -> Result {
    if folder == PATHS {
        return file_path(files, name);
    }
    let path = format!("{folder}/{name}").to_lowercase().replace('\\', "/");
    if files.exists(format!("{path}.toml").as_str().into())? {
        return Ok(());
    }
    let (own_folder, _) = path.rsplit_once('/').unwrap_or_default();
    let paths = files.list(own_folder.into())?;
    if paths.iter().any(|other| without_ending(other) == path) {
        return Ok(());
    }
    if files.list(folder.into())?.is_empty() {
        return Ok(());
    }
    let mut names: Vec<&str> = paths.iter().filter_map(|path| without_ending(path).get(folder.len() + 1..)).collect();
    names.dedup();
    Err(words::unknown(format_args!("there is no {name:?} in {folder}/"), name, &names))
}

fn file_path(files: &FilesRef, path: &str) -> Result {
    if files.exists(path.into())? {
        return Ok(());
    }
    let (folder, _) = path.rsplit_once(['/', '\\']).unwrap_or_default();
    Err(words::unknown(format_args!("there is no file {path:?}"), path, &files.list(folder.into())?))
}

fn without_ending(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}
