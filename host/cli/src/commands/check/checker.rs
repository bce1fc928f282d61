//! Has the plugins read files as they would in a mission, and gathers the problems that they find.

use sortie_files::{entries, file_name, read_toml, report::in_context, within};
use sortie_host::{
    loader::order::Status,
    mission::Mission,
    mods::{Mod, State, layout},
    problems::{MOST_PROBLEMS, Problems},
    session::Context,
};
use sortie_sdk::{
    abi::host::{files::Files, readers::ModelReaderRef, tools::CheckerRef},
    options,
    prelude::*,
};
use std::{
    cell::OnceCell,
    collections::BTreeSet,
    path::{Path, PathBuf},
    rc::Rc,
};

/// A problem can take three readings: one that finds it, one with another word in its place, and one without it.
const MOST_READINGS: usize = 3 * MOST_PROBLEMS;
const PICTURE_ENDINGS: [&str; 3] = ["png", "jpg", "jpeg"];

/// What reads one kind of file.
#[derive(Clone, Copy)]
enum Reader {
    /// A plugin's `Checker`.
    Plugin,
    /// Only the keys that are declared for it.
    DeclaredKeys,
    Model,
    Picture,
}

pub struct Checker<'a> {
    pub context: &'a Context,
    pub problems: Rc<Problems>,
    /// The folder of the file that was named.
    outside: Option<PathBuf>,
    /// A mission that reads nothing, and only says what is provided.
    idle: OnceCell<Result<Mission>>,
}

/// A file's ending, in lower case.
pub fn ending_of(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl<'a> Checker<'a> {
    pub fn new(context: &'a Context, outside: Option<PathBuf>) -> Self {
        Self { context, problems: Rc::default(), outside, idle: OnceCell::new() }
    }

    /// Whether anything reads files of a kind, which is a scope of keys or a file's ending.
    pub fn can_check(&self, kind: &str) -> Result<bool> {
        Ok(self.reader_of(kind)?.is_some())
    }

    pub fn has_plugin_checker(&self, kind: &str) -> Result<bool> {
        Ok(self.idle()?.registry.named::<CheckerRef>(kind).is_some())
    }

    /// Reads a file of the tree until nothing more can be found wrong with it. One that nothing reads has no problems.
    pub fn check_file(&self, path: &str, kind: &str) -> Result {
        let Some(reader) = self.reader_of(kind)? else { return Ok(()) };
        for _ in 0..MOST_READINGS {
            let mut mission = self.start_mission()?;
            mission.content.problems.replace(Some(self.problems.clone()));
            let (result, warnings) = self.context.setup.notices.capture(|| self.read(&mut mission, reader, path, kind));
            // What the game would only warn of and play on from, a check fails.
            for warning in warnings {
                self.problems.add_error(warning);
            }
            let Err(error) = result else { break };
            if !self.problems.get_past(error) {
                break;
            }
        }
        Ok(())
    }

    /// Starts the plugins, and tells of those among these libraries that fail.
    pub fn check_libraries(&self, paths: &[&Path]) -> Result {
        let statuses = self.idle()?.registry.statuses.borrow();
        for (library, status) in self.context.setup.libraries.iter().zip(&*statuses) {
            if let Status::Failed(cause) = status
                && paths.contains(&&*library.path)
            {
                self.problems.add_error(in_context(library.path.display(), cause));
            }
        }
        Ok(())
    }

    /// Checks a mod's manifest, its config, its libraries and then each of its files.
    pub fn check_mod(&self, found: &Mod) -> Result {
        let data_keys = &self.context.setup.schema.data_keys;
        if let Ok(mut manifest) = read_toml(&within(&found.folder, "mod.toml")) {
            self.problems.examine(data_keys, "mod", &mut manifest);
        }
        if let State::Broken(error) = &found.state {
            self.problems.add_error(error.clone());
            return Ok(());
        }
        let (config, warnings) = self.context.setup.notices.capture(|| self.context.config());
        for warning in warnings {
            self.problems.add_warning(warning);
        }
        if let Err(error) = config {
            self.problems.add_error(error);
            return Ok(());
        }
        let libraries: Vec<&Path> = found.libraries.iter().map(|record| &*record.library).collect();
        self.check_libraries(&libraries)?;
        for change in layout::tree_changes(&found.folder)? {
            let Some((folder, _)) = change.path.split_once('/') else { continue };
            let ending = ending_of(&change.path);
            let kind = if ending == "toml" { data_keys.kind_in(folder) } else { Some(&*ending) };
            if let Some(kind) = kind {
                self.check_file(&change.path, kind)?;
            }
        }
        Ok(())
    }

    /// The plugins on an empty world. What goes wrong in starting them is not the file's fault.
    fn start_mission(&self) -> Result<Mission> {
        self.context.setup.notices.silently(|| {
            let mut start = self.context.start(self.context.config()?);
            start.tree.outside = self.outside.clone();
            options::CHECKING.write(&mut start.options, true);
            Mission::start(&self.context.setup, start, None)
        })
    }

    fn idle(&self) -> Result<&Mission> {
        let started = self.idle.get_or_init(|| {
            let mission = self.start_mission()?;
            self.learn_words(&mission);
            Ok(mission)
        });
        started.as_ref().map_err(Error::clone)
    }

    /// Gathers the words that a data file may use: the choices of keys, what plugins provide, and the names of files.
    fn learn_words(&self, mission: &Mission) {
        let setup = &self.context.setup;
        for scope in setup.schema.data_keys.scopes() {
            for setting in setup.schema.data_keys.declarations(scope) {
                self.problems.learn_words(setting.choices.iter().map(|choice| &**choice));
            }
        }
        for library in 0..setup.libraries.len() {
            self.problems.learn_words(mission.registry.provided_by(library).iter().map(|provided| &*provided.name));
        }
        for folder in entries(&setup.game.join("data")) {
            let stems = mission.content.stems(&file_name(&folder)).unwrap_or_default();
            self.problems.learn_words(stems.iter().map(String::as_str));
        }
    }

    fn reader_of(&self, kind: &str) -> Result<Option<Reader>> {
        let reader = if self.has_plugin_checker(kind)? {
            Reader::Plugin
        } else if self.context.setup.schema.data_keys.has_scope(kind) {
            Reader::DeclaredKeys
        } else if self.idle()?.registry.named::<ModelReaderRef>(kind).is_some() {
            Reader::Model
        } else if PICTURE_ENDINGS.contains(&kind) {
            Reader::Picture
        } else {
            return Ok(None);
        };
        Ok(Some(reader))
    }

    /// Reads a file once, as far as its first problem.
    fn read(&self, mission: &mut Mission, reader: Reader, path: &str, kind: &str) -> Result {
        match reader {
            Reader::Plugin => {
                if let Some(checker) = mission.registry.named::<CheckerRef>(kind) {
                    checker.check(&mut mission.world, path.into())?;
                }
            }
            Reader::DeclaredKeys => {
                mission.content.document(path.into(), kind.into())?;
            }
            Reader::Model => {
                if let Some(model_reader) = mission.registry.named::<ModelReaderRef>(kind) {
                    let model = mission.content.read_model(path, path, model_reader)?;
                    self.check_pictures_of(mission, model, path);
                }
            }
            Reader::Picture => {
                sortie_render::decode(path, &mission.content.bytes(path.into())?)?;
            }
        }
        Ok(())
    }

    fn check_pictures_of(&self, mission: &Mission, model: &Model, path: &str) {
        let mut names = BTreeSet::new();
        for material in &model.materials {
            names.extend([&material.texture, &material.light_map, &material.normal_map, &material.finish_map]);
        }
        for name in names.into_iter().filter(|name| !name.is_empty()) {
            let bytes = match model.images.iter().find(|image| image.name == *name) {
                Some(embedded) => Ok(embedded.bytes.clone()),
                None => mission.content.bytes(name.as_rstr()),
            };
            if let Err(cause) = bytes.and_then(|bytes| sortie_render::decode(name, &bytes)) {
                self.problems.add_error(in_context(path, &cause));
            }
        }
    }
}
