//! What happens when a plugin fails. The rules: `docs/plugins.md`.
//!
//! Invariant: nothing that goes wrong while the game is being shown switches off any part of the simulation.

use super::Registry;
use crate::loader::{
    Library,
    order::{self, Status},
};
use sortie_sdk::{abi::host::world::WorldWriter, prelude::*};

impl Registry {
    /// A plugin has panicked, or has been blamed for an error. `plugin` is the number on its guard.
    pub(super) fn report_failure(&self, plugin: u32, error: &Error) {
        match (plugin as usize).checked_sub(1) {
            Some(index) => self.switch_off(index, error),
            None => self.setup.notices.warn(error),
        }
    }

    /// Switches a plugin off, and those that need it. What they overrode takes over.
    pub(super) fn switch_off(&self, index: usize, error: &Error) {
        let library = &self.setup.libraries[index];
        if !self.is_running(index) {
            return;
        }
        if self.store.is_presenting() && !library.is_presentation() {
            self.switch_off_presentation(index, error);
            return;
        }
        self.statuses.borrow_mut()[index] = Status::Failed(error.clone());
        self.guards.plugins[index].switch_off();
        self.store.revise();

        if library.can_give_way() {
            if let Some(stand_in) = self.give_way(index, error) {
                self.stand_ins.borrow_mut().push(stand_in);
                return;
            }
        } else {
            let what = format!("the plugin {}{} is switched off", library.id, library.of_its_mod());
            self.tell_of_failure(library, &what, error);
        }
        if library.is_essential() {
            let reason = Error::new(format_args!("the mission cannot go on without the plugin {}", library.id));
            let _ = self.store.end_mission(Outcome::FAILURE, &reason);
        }
        for (other_index, other) in self.setup.libraries.iter().enumerate() {
            if other.needs().any(|need| need == library.id) {
                self.switch_off(other_index, &order::need_failed(&library.id));
            }
        }
    }

    fn switch_off_presentation(&self, index: usize, error: &Error) {
        let guard = self.guards.plugins[index].presentation;
        if guard.is_off() {
            return;
        }
        guard.switch_off();
        self.store.revise();
        let library = &self.setup.libraries[index];
        let what = format!("the plugin {}{} still plays its part, but shows nothing", library.id, library.of_its_mod());
        self.tell_of_failure(library, &what, error);
    }

    /// Sets a failed replacement aside until the game is next started. Returns the plugin that it replaced, if that can
    /// start in this mission.
    pub(super) fn give_way(&self, index: usize, error: &Error) -> Option<usize> {
        let library = &self.setup.libraries[index];
        let replaced_index = library.replaces?;
        let replaced = &self.setup.libraries[replaced_index];
        library.gave_way.get_or_init(|| error.clone());

        // What an essential plugin knew of the mission is lost with it, so its like cannot join in halfway.
        let has_begun = self.has_begun.get();
        let can_start_now = !has_begun || (!replaced.is_essential() && self.are_needs_met(replaced));
        let whose = if replaced.is_shipped() { "the game's own" } else { "the one that it replaces" };
        let when = if can_start_now { "" } else { " from the next mission" };
        let what = format!("the plugin {}{} has failed, so {whose} is used{when}", library.id, library.of_its_mod());
        self.tell_of_failure(library, &what, error);
        can_start_now.then_some(replaced_index)
    }

    fn are_needs_met(&self, library: &Library) -> bool {
        let libraries = &self.setup.libraries;
        library
            .needs()
            .all(|need| (0..libraries.len()).any(|index| libraries[index].id == need && self.is_running(index)))
    }

    pub(super) fn tell_of_failure(&self, library: &Library, what: &str, error: &Error) {
        let help = if error.help.is_empty() { "tell its author. Details: logs/sortie.log" } else { &error.help };
        let told = Error::new(format_args!("{what}: {error}")).help(help).at(error.span);
        self.setup.notices.plugin_failed(&library.id, &told);
    }
}
