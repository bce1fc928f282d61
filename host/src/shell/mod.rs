//! The game outside any one mission, as the menus see it: the `Shell` interface, and what lasts from one mission to the
//! next.

mod extensions;
mod player_files;
mod settings;

use crate::{flights, loader::order::Status, setup::Setup};
use sortie_config::{Assignment, Config, Flags, plain_json};
use sortie_sdk::{
    abi::host::shell::{self, Key},
    abi_stable::std_types::ROption,
    prelude::*,
};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

pub struct Shell {
    setup: Rc<Setup>,
    pub flags: RefCell<Flags>,
    /// How the mission is to be left after this frame, if anything has asked.
    pub request: RefCell<Option<Event>>,
    /// A setting has been saved, and the mission has not taken it yet.
    pub settings_changed: Cell<bool>,
    /// The status of each library in the latest mission.
    pub statuses: RefCell<Vec<Status>>,
}

impl Shell {
    pub fn new(setup: &Rc<Setup>, flags: Flags) -> Self {
        Self {
            setup: setup.clone(),
            flags: RefCell::new(flags),
            request: RefCell::default(),
            settings_changed: Cell::new(false),
            statuses: RefCell::default(),
        }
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
        Ok(player_files::load(&self.setup.home, &path)?.map(RString::from).into())
    }

    fn store(&self, path: RStr<'_>, text: RStr<'_>) -> Result {
        self.setup.index.forget();
        player_files::store(&self.setup.home, &path, &text)
    }

    fn rename(&self, path: RStr<'_>, to: RStr<'_>) -> Result {
        self.setup.index.forget();
        player_files::rename(&self.setup.home, &path, &to)
    }

    fn list(&self, folder: RStr<'_>) -> Result<RVec<RString>> {
        Ok(player_files::list(&self.setup.home, &folder)?.into_iter().map(Into::into).collect())
    }

    fn go(&self, request: &Event) -> Result {
        self.request.replace(Some(request.clone()));
        Ok(())
    }
}
