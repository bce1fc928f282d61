//! Finds and reads the files that `require` names. They come from the file tree, so recordings know of each.

use crate::{explain::raise, script::Script, values};
use mlua::{Function, Lua, Value as Luau};
use sortie_sdk::{abi::host::files::Source, prelude::*};

const ENDING: &str = ".luau";
/// The most files that one script may be made of.
pub const MOST_FILES: usize = 1000;
/// The work of reading a file, and of compiling each byte of it.
const WORK_A_FILE: u64 = 500_000;
const WORK_A_BYTE: u64 = 100;

/// One of the files that a script is made of.
#[derive(Clone)]
pub struct File {
    /// Its path in the file tree.
    pub path: String,
    pub source: Source,
}

impl File {
    pub fn read(files: &sortie_sdk::abi::host::files::FilesRef, path: &str) -> Result<Self> {
        Ok(Self { path: path.into(), source: files.text(path.into())? })
    }
}

/// The path of the module that a file names. Two ways to write one path give the same text.
pub fn path_of(name: &str, from: &str) -> Result<String> {
    let name = name.replace('\\', "/");
    let is_relative = name.starts_with("./") || name.starts_with("../");
    let from = from.replace('\\', "/");
    let folder = if is_relative { from.rsplit_once('/').map_or("", |(folder, _)| folder) } else { "" };
    let leads_out = || {
        Error::new(format_args!("require({name:?}) leads out of the game's files"))
            .help("write a path from this file, as \"./helpers\", or from the top of the mod, as \"scripts/helpers\".")
    };
    if name.starts_with('/') || name.contains(':') {
        return Err(leads_out());
    }
    let mut steps = Vec::new();
    for step in folder.split('/').chain(name.split('/')) {
        match step {
            "" | "." => {}
            ".." => {
                steps.pop().ok_or_else(leads_out)?;
            }
            _ => steps.push(step),
        }
    }
    let path = steps.join("/").to_lowercase();
    Ok(if path.ends_with(ENDING) { path } else { path + ENDING })
}

/// The path that `require` is to read, for the file that has called it.
pub fn find(lua: &Lua, name: Luau) -> mlua::Result<String> {
    let Some(name) = values::as_text(&name) else {
        return Err(raise(&Error::new("require needs a path").help("call it as require(\"./helpers\").")));
    };
    let script = Script::of(lua)?;
    script.sandbox.budget.charge(WORK_A_BYTE * name.len() as u64);
    path_of(&name, &script.running_path()).map_err(|error| raise(&error))
}

/// Reads and compiles a module.
pub fn load(lua: &Lua, path: String) -> mlua::Result<Function> {
    let script = Script::of(lua)?;
    script.sandbox.budget.charge(WORK_A_FILE);
    let file = File::read(&script.files, &path).map_err(|error| raise(&error))?;
    script.sandbox.budget.charge(WORK_A_BYTE * file.source.text.len() as u64);
    script.compile(file)
}

#[cfg(test)]
mod tests {
    use super::path_of;

    #[test]
    fn a_path_starts_at_the_file_or_at_the_top() {
        assert_eq!(path_of("./Wing", "missions/a/b.luau").unwrap(), "missions/a/wing.luau");
        assert_eq!(path_of("../wing.luau", "missions/a/b.luau").unwrap(), "missions/wing.luau");
        assert_eq!(path_of("scripts\\wing", "missions/a/b.luau").unwrap(), "scripts/wing.luau");
    }

    #[test]
    fn no_path_of_up_to_six_steps_is_given_back_with_a_way_out_in_it() {
        const STEPS: [&str; 5] = ["..", ".", "", "a", "c:"];
        for number in 0..STEPS.len().pow(6) {
            let steps: Vec<&str> = (0..6).map(|place| STEPS[number / STEPS.len().pow(place) % STEPS.len()]).collect();
            if let Ok(path) = path_of(&steps.join("/"), "missions/b.luau") {
                assert!(!path.starts_with('/') && !path.contains(':') && !path.contains(".."), "{path}");
                assert_eq!(path_of(&format!("a/../{path}"), "").unwrap(), path);
            }
        }
        assert!(path_of("../../wing", "missions/b.luau").is_err());
    }
}
