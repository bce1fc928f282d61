//! The game outside any one mission, as the menus see it: the `Shell` interface, and what lasts from one mission to the
//! next.

mod extensions;
pub mod jobs;
pub mod party;
pub mod playback;
mod player_files;
mod settings;
mod workbench;

pub use workbench::Workbench;

use crate::{flights, loader::order::Status, setup::Setup};
use jobs::Jobs;
use playback::Playback;
use sortie_config::{Assignment, Config, Flags, plain_json};
use sortie_files::Tree;
use sortie_sdk::{
    abi::host::shell::{self, Key},
    abi_stable::std_types::ROption,
    prelude::*,
};
use std::{
    cell::{Cell, RefCell},
    path::PathBuf,
    rc::Rc,
};

/// The first name of each path that leads into the folder that the command line has given.
const GIVEN: &str = "given";

pub struct Shell {
    setup: Rc<Setup>,
    pub flags: RefCell<Flags>,
    /// How the mission is to be left after this frame, if anything has asked.
    pub request: RefCell<Option<Event>>,
    /// A setting has been saved, and the mission has not taken it yet.
    pub settings_changed: Cell<bool>,
    /// The status of each library in the latest mission.
    pub statuses: RefCell<Vec<Status>>,
    /// A folder that the command line has named for a tool to work in. Plugins see it as `given/` in the player's.
    pub given_folder: RefCell<Option<PathBuf>>,
    pub jobs: Rc<Jobs>,
    pub playback: Rc<Playback>,
    pub party: party::PartyNews,
}

impl Shell {
    pub fn new(setup: &Rc<Setup>, flags: Flags) -> Self {
        Self {
            setup: setup.clone(),
            flags: RefCell::new(flags),
            request: RefCell::default(),
            settings_changed: Cell::new(false),
            statuses: RefCell::default(),
            given_folder: RefCell::default(),
            jobs: Rc::default(),
            playback: Rc::default(),
            party: party::PartyNews::default(),
        }
    }

    /// The same, for mods and plugins that have been found afresh.
    pub fn with_setup(&self, setup: &Rc<Setup>) -> Self {
        Self {
            given_folder: self.given_folder.clone(),
            jobs: self.jobs.clone(),
            playback: self.playback.clone(),
            ..Self::new(setup, self.flags.borrow().clone())
        }
    }

    /// Where a path in the player's folder is on disk. It need not exist.
    pub fn real_path(&self, path: &str) -> Result<PathBuf> {
        let path = Tree::tidy(path)?;
        let (first, rest) = path.split_once('/').unwrap_or((&path, ""));
        match &*self.given_folder.borrow() {
            Some(folder) if first == GIVEN => player_files::real_path(folder, rest),
            _ => player_files::real_path(&self.setup.home, &path),
        }
    }

    /// Lays unsaved texts over a tree, by their paths in it, and shows a folder of the player's there as `mission/`.
    pub fn lay_over(&self, tree: &mut Tree, files: &Fields, folder: Option<&str>) -> Result {
        for file in &files.0 {
            let name = &*file.key;
            let text = file.value.text().ok_or_else(|| Error::new(format_args!("the file {name} is not text")))?;
            tree.embedded.insert(Tree::tidy(name)?.to_lowercase(), text.into());
        }
        if let Some(folder) = folder {
            tree.outside = Some(self.real_path(folder)?);
        }
        Ok(())
    }

    /// The config, with the `settings` that a flight carries on top.
    pub fn config(&self, carried: &Value) -> Result<Config> {
        let mut flags = self.flags.borrow().clone();
        if let Some(settings) = plain_json(carried)["settings"].as_object() {
            for (path, value) in settings {
                flags.assignments.push(Assignment::new(format!("the flight's {path}="), path, value.to_string()));
            }
        }
        self.setup.config_layers().resolve(&flags)
    }
}

impl shell::Shell for Shell {
    fn keys(&self) -> Result<RVec<Key>> {
        Ok(settings::keys(&self.setup, &self.flags.borrow())?.into())
    }

    fn set(&self, path: RStr<'_>, value: &Value) -> Result {
        settings::set(&self.setup, &mut self.flags.borrow_mut(), &path, value)?;
        self.settings_changed.set(true);
        Ok(())
    }

    fn profiles(&self) -> Result<RVec<RString>> {
        Ok(settings::profile_names(&self.setup).into_iter().map(Into::into).collect())
    }

    fn extensions(&self) -> Result<RVec<Fields>> {
        let config = self.config(&Value::None)?;
        Ok(extensions::describe_all(&self.setup, &config, &self.statuses.borrow()).into())
    }

    fn allow(&self, path: RStr<'_>, allowed: bool) -> Result {
        extensions::allow(&self.setup, &path, allowed)
    }

    fn flights(&self) -> Result<RVec<Fields>> {
        Ok(flights::describe_all(&self.setup).into())
    }

    fn load(&self, path: RStr<'_>) -> Result<ROption<RString>> {
        Ok(player_files::load(&self.real_path(&path)?)?.map(RString::from).into())
    }

    fn store(&self, path: RStr<'_>, text: RStr<'_>) -> Result {
        self.setup.index.forget();
        sortie_files::output::replace(&self.real_path(&path)?, text.as_bytes())
    }

    fn rename(&self, path: RStr<'_>, to: RStr<'_>) -> Result {
        self.setup.index.forget();
        player_files::rename(&self.real_path(&path)?, &self.real_path(&to)?)
    }

    fn list(&self, folder: RStr<'_>) -> Result<RVec<RString>> {
        Ok(player_files::list(&self.real_path(&folder)?).into_iter().map(Into::into).collect())
    }

    fn go(&self, request: &Event) -> Result {
        self.request.replace(Some(request.clone()));
        Ok(())
    }
}
