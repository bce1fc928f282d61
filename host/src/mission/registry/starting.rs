//! Starts the plugins of a mission, and starts some again while it runs.

// A plugin is handed an untyped link to the registry.
#![allow(unsafe_code)]

use super::{Registry, declared};
use crate::loader::order::{self, Status};
use sortie_config::Config;
use sortie_sdk::{
    abi::host::{registry::RegistryRef, shell::FrontRef},
    options,
    prelude::*,
};
use std::rc::Rc;

/// What came of starting the plugins.
#[derive(PartialEq)]
pub enum Started {
    All,
    /// A plugin that replaces another has failed. The mission must be started afresh, and will have the other.
    ReplacementFailed,
}

impl Registry {
    pub fn start_plugins(self: &Rc<Self>) -> Started {
        let libraries = &self.setup.libraries;
        let plan = order::plan(libraries, |id| self.config.borrow().is_enabled(id));
        for (index, status) in plan.statuses.iter().enumerate() {
            if let Status::Failed(error) = status
                && libraries[index].can_give_way()
            {
                self.give_way(index, error);
                return Started::ReplacementFailed;
            }
        }
        for (library, status) in libraries.iter().zip(&plan.statuses) {
            // One that has given way was told of when it did.
            if let Status::Failed(error) = status
                && library.gave_way.get().is_none()
            {
                let what = format!("playing without {}{}", library.path.display(), library.of_its_mod());
                self.tell_of_failure(library, &what, error);
            }
        }
        self.statuses.replace(plan.statuses);
        self.start_order.replace(plan.order.clone());
        for &index in &plan.order {
            self.start_plugin(index);
            if !self.stand_ins.borrow().is_empty() {
                return Started::ReplacementFailed;
            }
        }
        self.has_begun.set(true);
        self.list_running_plugins();
        Started::All
    }

    fn list_running_plugins(&self) {
        let mut ids = Vec::new();
        for &index in self.start_order.borrow().iter() {
            if self.is_running(index) {
                ids.push(self.setup.libraries[index].id.clone());
            }
        }
        self.set(options::PLUGINS, ids);
    }

    fn start_plugin(self: &Rc<Self>, index: usize) {
        let Ok(plugin) = &self.setup.libraries[index].plugin else { return };
        // SAFETY: the link was made just now from a registry.
        let registry = unsafe { RegistryRef::from_link(self.keep(RegistryRef::of(self.clone()))) };
        self.starting.set(Some(index));
        self.store.activity.beat();
        if let Err(error) = self.guards.plugins[index].main.enter(|| plugin.start(registry)) {
            self.switch_off(index, &error);
        }
        self.starting.set(None);
    }

    /// Starts each plugin whose replacement has failed since the last call, in that one's place.
    pub fn start_stand_ins(self: &Rc<Self>) {
        for stand_in in self.stand_ins.take() {
            let id = &self.setup.libraries[stand_in].id;
            for index in self.start_order.borrow_mut().iter_mut() {
                if self.setup.libraries[*index].id == *id {
                    *index = stand_in;
                }
            }
            self.statuses.borrow_mut()[stand_in] = Status::Loaded;
            self.start_plugin(stand_in);
            self.sort_entries();
        }
    }

    /// Takes new settings. Each plugin that only shows the game starts again if its own have changed, unless it is the front.
    pub fn reconfigure(self: &Rc<Self>, config: Config, view: &View) {
        let before = self.config.replace(config.clone());
        self.set(options::DECLARED_SETTINGS, declared::settings(&self.setup, &config, &self.seats));
        let start_order = self.start_order.borrow().clone();
        for index in start_order {
            let library = &self.setup.libraries[index];
            let is_front = self.all::<FrontRef>().iter().any(|front| super::is_from(front.link(), index));
            let has_changed = before.get(&library.id) != config.get(&library.id);
            if has_changed && library.is_presentation() && !is_front && self.is_running(index) {
                self.restart_plugin(index, view);
            }
        }
        self.sort_entries();
    }

    fn restart_plugin(self: &Rc<Self>, index: usize, view: &View) {
        for observer in self.all::<ObserverRef>() {
            if super::is_from(observer.link(), index) {
                // It is about to start afresh, so nothing is left to fail.
                let _ = observer.finish(view);
            }
        }
        // What it provided stays in memory, as others may still hold links to it.
        for entries in self.entries.borrow_mut().values_mut() {
            entries.retain(|entry| !super::is_from(&entry.link, index));
        }
        self.store.revise();
        self.start_plugin(index);
    }

    /// Puts what a plugin has provided late where it would have been, so that it overrides no more than it would have.
    fn sort_entries(&self) {
        let start_order = self.start_order.borrow();
        for entries in self.entries.borrow_mut().values_mut() {
            entries.sort_by_key(|entry| start_order.iter().position(|&index| super::is_from(&entry.link, index)));
        }
    }
}
