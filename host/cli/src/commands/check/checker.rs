//! Has the plugins read a file as they would in a mission, and gathers the problems that they find.

use super::{
    advice::ADVICE,
    names::Names,
    reader::{Reader, Subject},
    shaders::Shaders,
};
use sortie_files::{entries, file_name, report::in_context};
use sortie_host::{
    loader::order::Status,
    mission::{Mission, Start},
    problems::{MOST_PROBLEMS, Problems},
    session::Context,
};
use sortie_sdk::{abi::host::tools::CheckerRef, check::InspectorRef, options, prelude::*};
use std::{
    cell::{OnceCell, RefCell},
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
};

/// A problem can take three readings: one that finds it, one with another word in its place, and one without it.
const MOST_READINGS: usize = 3 * MOST_PROBLEMS;

pub struct Checker<'a> {
    pub context: &'a Context,
    pub problems: Rc<Problems>,
    pub shaders: Shaders,
    /// Each file that has been checked.
    pub checked: RefCell<Vec<Subject>>,
    /// Texts that lie over the tree, by their paths in it.
    pub unsaved: BTreeMap<String, String>,
    names: Names,
    /// The folder of the file that was named.
    outside: Option<PathBuf>,
    /// What each mission starts from. The config is read only once.
    start: OnceCell<Result<Start>>,
    /// A mission that reads nothing, and only says what is provided.
    idle: OnceCell<Result<Mission>>,
    /// A mission whose world is still empty, and which has read nothing that was at fault.
    spare: RefCell<Option<Mission>>,
}

/// The plugins that look over a folder's files.
fn inspectors_of(mission: &Mission, folder: &str) -> Vec<InspectorRef> {
    let mut inspectors = mission.registry.all::<InspectorRef>();
    inspectors.retain(|inspector| folder != ADVICE && inspector.link().text().split('/').next() == Some(folder));
    inspectors
}

impl<'a> Checker<'a> {
    pub fn new(context: &'a Context, outside: Option<PathBuf>) -> Self {
        Self {
            context,
            problems: Rc::default(),
            shaders: Shaders::default(),
            checked: RefCell::default(),
            unsaved: BTreeMap::new(),
            names: Names::default(),
            outside,
            start: OnceCell::new(),
            idle: OnceCell::new(),
            spare: RefCell::default(),
        }
    }

    pub fn has_plugin_checker(&self, kind: &str) -> Result<bool> {
        Ok(self.idle()?.registry.named::<CheckerRef>(kind).is_some())
    }

    /// The folders that a plugin looks over.
    pub fn inspected_folders(&self) -> Result<Vec<String>> {
        let inspectors = self.idle()?.registry.all::<InspectorRef>();
        let folders = inspectors.iter().filter_map(|found| found.link().text().split('/').next());
        Ok(folders.filter(|folder| *folder != ADVICE).map(String::from).collect())
    }

    /// Reads a file until nothing more can be found wrong with it, and looks up the names in it.
    /// Returns whether a plugin's inspector took it for a file of its own.
    pub fn check_file(&self, subject: &Subject) -> Result<bool> {
        let reader = Reader::of(self.idle()?, subject);
        self.problems.turn_to(&subject.path);
        self.checked.borrow_mut().push(subject.clone());
        let mut is_taken = false;
        for _ in 0..MOST_READINGS {
            let mut mission = match self.spare.take() {
                Some(spare) => spare,
                None => self.start_mission()?,
            };
            mission.content.problems.replace(Some(self.problems.clone()));
            let result = self.failing_on_warnings(|| self.read(&mut mission, reader, subject));
            is_taken |= result != Ok(false);
            if let Err(error) = &result
                && self.problems.get_past(error.clone())
            {
                continue;
            }
            self.failing_on_warnings(|| self.names.look_up_all(&mission, &self.problems));
            // Starting the plugins takes longer than reading most files.
            if result.is_ok() && reader != Some(Reader::Plugin) {
                self.spare.replace(Some(mission));
            }
            break;
        }
        Ok(is_taken)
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

    /// A mission that says what is provided, and what is in the tree.
    pub fn idle(&self) -> Result<&Mission> {
        let started = self.idle.get_or_init(|| {
            let mission = self.start_mission()?;
            self.learn_words(&mission);
            Ok(mission)
        });
        started.as_ref().map_err(Error::clone)
    }

    /// What the game would only warn of and play on from, a check fails.
    fn failing_on_warnings<T>(&self, work: impl FnOnce() -> T) -> T {
        let (result, warnings) = self.context.setup.notices.capture(work);
        for warning in warnings {
            self.problems.add_error(warning);
        }
        result
    }

    /// Reads a file once, as far as its first problem. Returns whether an inspector took it.
    fn read(&self, mission: &mut Mission, reader: Option<Reader>, subject: &Subject) -> Result<bool> {
        if let Some(reader) = reader {
            reader.read(self, mission, subject)?;
        }
        let mut is_taken = false;
        for inspector in inspectors_of(mission, &subject.folder) {
            is_taken |= inspector.inspect(&mission.world, subject.path.as_str().into())?;
        }
        Ok(is_taken)
    }

    /// The plugins on an empty world. What goes wrong in starting them is not the file's fault.
    fn start_mission(&self) -> Result<Mission> {
        self.context.setup.notices.silently(|| {
            let start = self.start.get_or_init(|| {
                let mut start = self.context.start(self.context.config()?);
                start.tree.outside = self.outside.clone();
                start.tree.embedded = self.unsaved.clone();
                options::CHECKING.write(&mut start.options, true);
                Ok(start)
            });
            Mission::start(&self.context.setup, start.clone()?, None)
        })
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
        for folder in entries(&setup.data()) {
            let stems = mission.content.stems(&file_name(&folder)).unwrap_or_default();
            self.problems.learn_words(stems.iter().map(String::as_str));
        }
    }
}
