//! A Luau file that defines one thing, which is named for it, by returning a table of functions.

use super::table::KnownTable;
use crate::{
    modules::File,
    script::{Access, Script},
    scripts::Scripts,
};
use mlua::Value as Luau;
use sortie_sdk::{
    abi::host::files::FilesRef,
    check::{Inspector, InspectorRef},
    prelude::*,
};
use std::{cell::OnceCell, rc::Rc};

/// The name of the thing that a path defines, if it is that of a Luau file directly in the folder.
fn name_in<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    let name = path.strip_prefix(folder)?.strip_prefix('/')?.strip_suffix(".luau")?;
    if name.contains('/') { None } else { Some(name) }
}

/// One such file, and what comes of running it. It is not read until it is first needed.
pub struct Definition<T> {
    pub name: String,
    pub path: String,
    host: Host,
    /// None if it has failed.
    loaded: OnceCell<Option<T>>,
}

impl<T> Definition<T> {
    /// One for each Luau file in a folder.
    pub fn all_in(host: &Host, files: FilesRef, folder: &str) -> Result<Vec<Self>> {
        let mut definitions = Vec::new();
        for path in files.list(folder.into())? {
            if let Some(name) = name_in(folder, &path) {
                definitions.push(Self {
                    name: name.into(),
                    path: path.to_string(),
                    host: *host,
                    loaded: OnceCell::new(),
                });
            }
        }
        Ok(definitions)
    }

    /// Loads it the first time. `load` gives none for a failure that has been told of.
    pub fn get(&self, load: impl FnOnce(&str) -> Result<Option<T>>) -> Option<&T> {
        self.loaded.get_or_init(|| self.or_warn(load(&self.path))?).as_ref()
    }

    pub fn loaded(&self) -> Option<&T> {
        self.loaded.get()?.as_ref()
    }

    pub fn or_warn<U>(&self, result: Result<U>) -> Option<U> {
        result.map_err(|error| self.host.warn(in_file(&self.path, error))).ok()
    }
}

/// Names the file in an error that points at no line.
fn in_file(path: &str, error: Error) -> Error {
    if error.span.is_known() { error } else { Error { message: format!("{path}: {error}").into(), ..error } }
}

/// What messages call the table that a file returns.
const RETURNED: &str = "the table that the file returns";

/// Runs a file, and gives the table that it returns. With a view, its top may read the world. It gives none after an
/// error in the script, which has been told of.
pub fn run(script: &Script, view: Option<&View>, path: &str, keys: &[&str]) -> Result<Option<KnownTable>> {
    let body = script.load(File::read(&script.files, path)?)?;
    let call = || script.call::<Luau>(&body, ());
    let returned = match view {
        Some(view) => script.enter(Access::Read(view), call),
        None => script.enter_without_world(call),
    };
    let Some(returned) = returned.flatten() else { return Ok(None) };
    if !returned.is_table() {
        let help = format!("end it with `return {{ {} = … }}`. A module for `require` goes in scripts/.", keys[0]);
        return Err(Error::new("the file does not return a table").help(help));
    }
    script.keep(returned.clone()).map_err(Error::new)?;
    KnownTable::new(&returned, RETURNED, keys).map(Some)
}

/// Has `sortie check` load each Luau file of a folder.
pub fn provide_check(
    host: &Host,
    scripts: &Rc<Scripts>,
    folder: &'static str,
    check: fn(&Scripts, &View, &str) -> Result,
) -> Result {
    host.provide(&format!("{folder}/luau"), InspectorRef::of(FolderCheck { scripts: scripts.clone(), folder, check }))
}

struct FolderCheck {
    scripts: Rc<Scripts>,
    folder: &'static str,
    check: fn(&Scripts, &View, &str) -> Result,
}

impl Inspector for FolderCheck {
    fn inspect(&self, view: &View, path: RStr<'_>) -> Result<bool> {
        // A file that is named on the command line is not under its folder's name in the tree.
        let is_nested = path.starts_with(self.folder) && name_in(self.folder, &path).is_none();
        if is_nested || !path.ends_with(".luau") {
            return Ok(false);
        }
        (self.check)(&self.scripts, view, &path).map_err(|error| in_file(&path, error))?;
        Ok(true)
    }
}
