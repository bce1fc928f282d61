//! Every script that something runs, and what each is seen to ask of commands.

use crate::{
    lint::{Argument, Program, Unit, Word, text_of},
    modules::{File, path_of},
    sandbox::Sandbox,
    scripts::EVERY_MISSION,
};
use sortie_sdk::prelude::*;
use std::collections::{BTreeSet, HashSet};

/// The folders whose scripts are run just for being there.
const RUN_FOLDERS: [&str; 5] = [EVERY_MISSION, "orders", "munition_actions", "hud", "pages"];
/// The folders whose TOML files name scripts that may run in any mission.
const NAMING_FOLDERS: [&str; 2] = ["ships", "campaigns"];
const MISSIONS: &str = "missions";

pub struct Survey {
    pub host: Host,
    sandbox: Sandbox,
    /// The files that may run in any mission, with their modules.
    pub shared: Vec<Unit>,
    /// The missions' own, with theirs.
    of_missions: Vec<Unit>,
    /// The paths of all of those, or none if a `require` could lead anywhere.
    paths: Option<HashSet<String>>,
    /// What is in quotes in the missions' files, whose triggers can run commands too.
    pub quoted_in_missions: BTreeSet<String>,
}

/// The first arguments that some scripts give to a command.
#[derive(Default)]
pub struct Given {
    pub names: Vec<String>,
    /// One is worked out as the script runs.
    pub is_open: bool,
}

impl Given {
    pub fn may_include(&self, name: &str) -> bool {
        self.is_open || self.names.iter().any(|given| Name::new(given) == Name::new(name))
    }
}

/// Each piece between quotes in a folder's TOML files and their patches, among other pieces.
fn quoted_in(host: &Host, folder: &str) -> Result<BTreeSet<String>> {
    let mut pieces = BTreeSet::new();
    for path in host.files.list(folder.into())? {
        let Some(stem) = path.strip_suffix(".toml") else { continue };
        for layer in [path.to_string(), format!("{stem}.patch.toml")] {
            if let Ok(source) = host.files.text(layer.as_str().into()) {
                pieces.extend(source.text.split(['"', '\'']).map(String::from));
            }
        }
    }
    Ok(pieces)
}

fn is_script(path: &str) -> bool {
    path.to_lowercase().ends_with(".luau")
}

impl Survey {
    pub fn new(host: &Host) -> Result<Self> {
        let mut survey = Self {
            host: *host,
            sandbox: Sandbox::new(&[], false, |_, _| Ok(())).map_err(Error::new)?,
            shared: Vec::new(),
            of_missions: Vec::new(),
            paths: None,
            quoted_in_missions: quoted_in(host, MISSIONS)?,
        };
        let mut shared = BTreeSet::new();
        for folder in RUN_FOLDERS {
            shared.extend(host.files.list(folder.into())?.into_iter().map(String::from));
        }
        for folder in NAMING_FOLDERS {
            shared.extend(quoted_in(host, folder)?);
        }
        survey.shared = shared.iter().filter(|path| is_script(path)).flat_map(|path| survey.read(path)).collect();
        let named = survey.quoted_in_missions.iter().filter(|name| is_script(name));
        survey.of_missions = named.flat_map(|name| survey.read(&format!("{MISSIONS}/{name}"))).collect();
        if !survey.given(survey.all(), "require").is_open {
            survey.paths = Some(survey.all().map(|unit| unit.file.path.clone()).collect());
        }
        Ok(survey)
    }

    /// A script's modules, and then itself. What is wrong with them is told of elsewhere.
    pub fn read(&self, path: &str) -> Vec<Unit> {
        let tidy = path_of(path, "").unwrap_or_default();
        match File::read(&self.host.files, path).or_else(|_| File::read(&self.host.files, &tidy)) {
            Ok(file) => Program::read(&self.host.files, &self.sandbox, &file, &mut Vec::new()).units,
            Err(_) => Vec::new(),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.shared.iter().chain(&self.of_missions)
    }

    pub fn may_run(&self, path: &str) -> bool {
        self.paths.as_ref().is_none_or(|paths| paths.contains(&path.to_lowercase()))
    }

    pub fn text(&self, string: &Word) -> Option<String> {
        text_of(&self.sandbox.lua, string)
    }

    /// An argument's text, if it is written out as one string.
    pub fn text_given(&self, argument: Option<&Argument>) -> Option<String> {
        self.text(argument?.literal.as_ref()?)
    }

    pub fn given<'a>(&self, units: impl Iterator<Item = &'a Unit>, command: &str) -> Given {
        let mut given = Given::default();
        for Unit { outline, .. } in units {
            let calls = outline.calls.iter().filter(|call| call.name.text == command);
            let names: Vec<String> = calls.filter_map(|call| self.text_given(call.arguments.first())).collect();
            // Any other use, such as to keep the command in a variable, may come to any name.
            given.is_open |= outline.globals.iter().filter(|global| global.text == command).count() > names.len();
            given.names.extend(names);
        }
        given
    }
}
