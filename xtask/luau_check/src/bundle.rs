//! The checker reads one file at a time. So that a script can use the types that its modules export, this puts those
//! modules in front of it, and gives their types names of their own.
//!
//! It reads statements at the top level that start their lines, and paths that start with a dot.

use std::{
    fs::read_to_string,
    io,
    path::{Path, PathBuf},
};

#[derive(Default)]
pub struct Bundle {
    /// The modules that are in it.
    modules: Vec<PathBuf>,
    /// Their text, which goes in front of the script's.
    pub preamble: String,
}

/// The variable and the path in a line such as `local pilots = require("./pilots")`.
fn requirement(line: &str) -> Option<(&str, &str)> {
    let (variable, path) = line.strip_prefix("local ")?.strip_suffix("\")")?.split_once(" = require(\"")?;
    path.starts_with('.').then_some((variable, path))
}

/// The name in a line such as `export type Pilot = {`.
fn type_declared_by(line: &str) -> Option<&str> {
    line.strip_prefix("export ").unwrap_or(line).strip_prefix("type ")?.split(' ').next()
}

/// Whether a module exports a type, or gives a name to one of another module's.
fn shares_types(source: &str) -> bool {
    source.lines().any(|line| line.starts_with("export type ") || (line.starts_with("type ") && line.contains('.')))
}

/// Replaces a name wherever it is whole, and is no field of something else.
fn rename(text: &str, name: &str, new_name: &str) -> String {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut renamed = String::new();
    let mut copied = 0;
    for (start, _) in text.match_indices(name) {
        let end = start + name.len();
        let follows_another = text[..start].ends_with(|letter| is_in_name(letter) || letter == '.');
        if !follows_another && !text[end..].starts_with(is_in_name) {
            renamed += &text[copied..start];
            renamed += new_name;
            copied = end;
        }
    }
    renamed + &text[copied..]
}

impl Bundle {
    /// Adds the modules that a file requires, and gives its text as it reads after them. Its lines keep their numbers.
    pub fn link(&mut self, path: &Path) -> io::Result<String> {
        let source = read_to_string(path)?;
        let mut linked = source.clone();
        for (variable, required) in source.lines().filter_map(requirement) {
            let module = path.with_file_name(format!("{required}.luau")).canonicalize()?;
            let module_source = read_to_string(&module)?;
            if !shares_types(&module_source) {
                continue;
            }
            let prefix = self.add(&module)?;
            linked = linked.replace(&format!("require(\"{required}\")"), &prefix);
            for name in module_source.lines().filter_map(type_declared_by) {
                linked = rename(&linked, &format!("{variable}.{name}"), &format!("{prefix}_{name}"));
            }
        }
        Ok(linked)
    }

    /// Gives the name of the variable that holds the module, which its types' names start with.
    fn add(&mut self, module: &Path) -> io::Result<String> {
        if let Some(index) = self.modules.iter().position(|known| known == module) {
            return Ok(format!("module{index}"));
        }
        let prefix = format!("module{}", self.modules.len());
        self.modules.push(module.into());
        let linked = self.link(module)?;
        let mut text = linked.replace("\nreturn ", &format!("\nlocal {prefix} = "));
        for name in linked.lines().filter_map(type_declared_by) {
            text = rename(&text, name, &format!("{prefix}_{name}"));
        }
        self.preamble += &text;
        Ok(prefix)
    }
}
