//! A script with all the modules that it requires by name, as `sortie check` reads them.

use super::{
    outline::{Outline, Word},
    text_of,
};
use crate::{
    explain::Explainer,
    modules::{File, MOST_FILES, path_of},
    sandbox::Sandbox,
};
use sortie_sdk::{
    abi::{data::Span, host::files::FilesRef},
    command::OBJECTS,
    prelude::*,
};
use std::collections::{BTreeSet, HashSet};

/// Each command that makes something with a name, and the kind of that name.
const MAKERS: [(&str, &str); 2] = [("spawn_ship", OBJECTS), ("add_objective", "objectives")];
/// Longer chains of modules are not followed.
const DEEPEST: usize = 100;

/// One file.
pub struct Unit {
    pub file: File,
    pub outline: Outline,
}

impl Unit {
    pub fn span(&self, word: &Word) -> Span {
        Span { source: self.file.source.id, start: word.place.start as u32, end: word.place.end as u32 }
    }

    /// The strings that are given straight to a global function.
    fn strings_given(&self, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = &Word> {
        let calls = self.outline.calls.iter().filter(move |call| is_wanted(&call.name.text));
        calls.flat_map(|call| &call.arguments).flat_map(|argument| &argument.strings)
    }
}

#[derive(Default)]
pub struct Program {
    pub units: Vec<Unit>,
    /// The globals that any of its files sets.
    pub assigned: BTreeSet<String>,
    /// The kinds of thing that it makes as it runs.
    kinds_made: Vec<&'static str>,
    /// The stem of each string that might become the name of such a thing.
    stems: HashSet<Name>,
}

/// A name without the number that `count`, or a script, may have put after it.
fn stem(name: &str) -> Name {
    Name::new(name.trim_end_matches(|letter: char| letter.is_ascii_digit() || "_- ".contains(letter)))
}

impl Program {
    /// Adds to `problems` each module that is missing, does not compile, or leads back to itself.
    pub fn read(files: &FilesRef, sandbox: &Sandbox, first: &File, problems: &mut Vec<Error>) -> Self {
        let mut reader = Reader { files, sandbox, problems, units: Vec::new(), open: Vec::new(), seen: HashSet::new() };
        if sandbox.compile(&first.source.text).is_ok() {
            reader.add(File { path: path_of(&first.path, "").unwrap_or_default(), source: first.source.clone() });
        }
        let mut program = Self { units: reader.units, ..Self::default() };
        program.assigned = program.units.iter().flat_map(|unit| unit.outline.assigned.iter().cloned()).collect();
        program.find_what_it_makes(sandbox);
        program
    }

    /// Whether the script might give this name to something that it makes.
    pub fn may_make(&self, kind: &str, name: &str) -> bool {
        self.kinds_made.contains(&kind) && self.stems.contains(&stem(name))
    }

    /// A name can reach a maker through any variable. So each string counts, but those that only other commands get.
    fn find_what_it_makes(&mut self, sandbox: &Sandbox) {
        let is_maker = |name: &str| MAKERS.iter().any(|(maker, _)| *maker == name);
        let is_other_command = |name: &str| !is_maker(name) && sandbox.library.contains_key(name).unwrap_or(false);
        for unit in &self.units {
            for (maker, kind) in MAKERS {
                if unit.outline.calls.iter().any(|call| call.name.text == maker) {
                    self.kinds_made.push(kind);
                }
            }
            let used: HashSet<usize> = unit.strings_given(is_other_command).map(|word| word.place.start).collect();
            for string in unit.outline.strings.iter().filter(|word| !used.contains(&word.place.start)) {
                let text = string.text.trim_matches(|letter| "\"'`{[]".contains(letter));
                self.stems.insert(stem(text.split('%').next().unwrap_or(text)));
            }
        }
    }
}

struct Reader<'a> {
    files: &'a FilesRef,
    sandbox: &'a Sandbox,
    problems: &'a mut Vec<Error>,
    units: Vec<Unit>,
    /// The paths of the files that are waiting for this one, the outermost first.
    open: Vec<String>,
    seen: HashSet<String>,
}

impl Reader<'_> {
    /// The file must compile.
    fn add(&mut self, file: File) {
        let Some(outline) = Outline::of(&file.source.text) else { return };
        let unit = Unit { file, outline };
        self.seen.insert(unit.file.path.clone());
        self.open.push(unit.file.path.clone());
        let has_own_require = unit.outline.assigned.contains("require");
        for word in unit.strings_given(|name| name == "require" && !has_own_require) {
            if let Some(name) = text_of(&self.sandbox.lua, word)
                && let Err(problem) = self.require(&name, &unit.file.path)
            {
                self.problems.push(problem.at(unit.span(word)));
            }
        }
        self.open.pop();
        self.units.push(unit);
    }

    fn require(&mut self, name: &str, from: &str) -> Result {
        let path = path_of(name, from)?;
        if let Some(start) = self.open.iter().position(|open| *open == path) {
            let ring = self.open[start..].join(", which requires ");
            let error = Error::new(format_args!("these modules go round in a ring: {ring}, which requires {path}"));
            return Err(error.help("move what they share into a module of its own."));
        }
        if self.open.len() >= DEEPEST || self.seen.len() >= MOST_FILES || !self.seen.insert(path.clone()) {
            return Ok(());
        }
        let file = File::read(self.files, &path)?;
        if let Err(error) = self.sandbox.compile(&file.source.text) {
            return Err(Explainer { sandbox: self.sandbox, files: &[file], commands: &[] }.explain(&error, None));
        }
        self.add(file);
        Ok(())
    }
}
