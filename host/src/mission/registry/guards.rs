//! One mission's guards, which every call into a plugin passes.
//!
//! Invariant: a guard is never freed. A plugin can keep a link past the mission's end in safe code, and calling it must
//! then find a guard that is off.

// A guard holds raw pointers back to the host.
#![allow(unsafe_code)]

use super::Registry;
use crate::{activity::Activity, loader::Library, mission::names};
use sortie_sdk::{
    abi::call::{Guard, catch},
    prelude::*,
};
use std::{
    rc::Weak,
    sync::{Arc, atomic::Ordering::Relaxed},
};

/// A plugin has two guards, so that what it draws can be switched off while what it simulates goes on.
#[derive(Clone, Copy)]
pub struct PluginGuards {
    pub main: &'static Guard,
    pub presentation: &'static Guard,
}

impl PluginGuards {
    pub fn switch_off(self) {
        self.main.switch_off();
        self.presentation.switch_off();
    }
}

pub struct Guards {
    /// For the host's own tables.
    pub host: &'static Guard,
    /// By each library's index.
    pub plugins: Vec<PluginGuards>,
    /// The guards point into it.
    _activity: Arc<Activity>,
}

extern "C" fn on_failure(context: *const (), plugin: u32, error: &Error) {
    // SAFETY: each guard's context is the `Weak` that `Guards::new` leaked.
    let registry = unsafe { &*context.cast::<Weak<Registry>>() };
    if let Some(registry) = registry.upgrade() {
        // A panic here is in the log.
        let _ = catch(|| registry.report_failure(plugin, error));
    }
}

impl Guards {
    pub fn new(libraries: &[Library], activity: &Arc<Activity>, registry: &Weak<Registry>) -> Self {
        let context: *const Weak<Registry> = Box::leak(Box::new(registry.clone()));
        let guard = |id: &str, number: u32| -> &'static Guard {
            let id = names::text_of(names::intern(id));
            // SAFETY: the context lasts for ever. `Self` keeps the activity alive, and switches each guard off as it goes.
            let guard = unsafe { Guard::new(id, number, &raw const activity.running, context.cast(), on_failure) };
            Box::leak(Box::new(guard))
        };
        let mut plugins = Vec::new();
        for (number, library) in (1..).zip(libraries) {
            plugins.push(PluginGuards { main: guard(&library.id, number), presentation: guard(&library.id, number) });
        }
        Self { host: guard("host", 0), plugins, _activity: activity.clone() }
    }

    /// How many calls have passed them. It wraps round.
    pub fn calls(&self) -> u32 {
        let all = self.plugins.iter().flat_map(|guards| [guards.main, guards.presentation]).chain([self.host]);
        all.fold(0, |sum, guard| sum.wrapping_add(guard.calls.load(Relaxed)))
    }

    pub fn switch_plugins_off(&self) {
        for guards in &self.plugins {
            guards.switch_off();
        }
    }
}

impl Drop for Guards {
    fn drop(&mut self) {
        self.switch_plugins_off();
        self.host.switch_off();
    }
}
