//! Problems that the game carries on from. Each is told once: on stderr, in the trace and on screen.

use crate::report;
use sortie_sdk::{
    events::{PluginFailed, Warning},
    prelude::*,
};
use std::{cell::RefCell, collections::HashSet};

/// Past this many different warnings, the rest are dropped.
const MOST_WARNINGS: usize = 200;

#[derive(Default)]
pub struct Notices {
    /// The text of each problem that has been told.
    told: RefCell<HashSet<String>>,
    events: RefCell<Vec<Event>>,
    /// While [`Notices::capture`] is at work, the problems that it has held back.
    captured: RefCell<Option<Vec<Error>>>,
}

impl Notices {
    /// Tells of a problem, and queues the event `warning`.
    pub fn warn(&self, problem: &Error) {
        let is_full = self.told.borrow().len() >= MOST_WARNINGS;
        if let Some(text) = self.tell(problem, is_full) {
            self.events.borrow_mut().push(Warning { text: text.into() }.into());
        }
    }

    /// Tells of a plugin's failure, however many warnings there have been, and queues the event `plugin_failed`.
    pub fn plugin_failed(&self, plugin: &str, problem: &Error) {
        if let Some(text) = self.tell(problem, false) {
            self.events.borrow_mut().push(PluginFailed { plugin: plugin.to_owned().into(), text: text.into() }.into());
        }
    }

    /// Writes a problem to stderr and returns its text, unless it is captured, dropped, or has been told before.
    fn tell(&self, problem: &Error, is_dropped: bool) -> Option<String> {
        if let Some(captured) = &mut *self.captured.borrow_mut() {
            if captured.len() < MOST_WARNINGS {
                captured.push(problem.clone());
            }
            return None;
        }
        let text = report::with_location(problem);
        let mut told = self.told.borrow_mut();
        if is_dropped || !told.insert(text.clone()) {
            return None;
        }
        report::warning(problem);
        if told.len() == MOST_WARNINGS {
            report::tell(format_args!("warning: that is {MOST_WARNINGS} warnings, so any more are left out"));
        }
        Some(text)
    }

    /// Does some work, and returns its problems in place of telling them.
    pub fn capture<T>(&self, work: impl FnOnce() -> T) -> (T, Vec<Error>) {
        let outer = self.captured.replace(Some(Vec::new()));
        let result = work();
        let problems = self.captured.replace(outer).unwrap_or_default();
        (result, problems)
    }

    /// Does some work, and drops its problems.
    pub fn silently<T>(&self, work: impl FnOnce() -> T) -> T {
        let (result, _) = self.capture(work);
        result
    }

    /// The events of the problems told since the last call.
    pub fn take_events(&self) -> Vec<Event> {
        self.events.take()
    }
}
