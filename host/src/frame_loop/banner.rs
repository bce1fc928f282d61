//! The words that the host itself writes across the screen.

use super::FrameLoop;
use crate::{
    input::{PAUSE, QUIT},
    session::Run,
};
use sortie_sdk::prelude::*;

impl FrameLoop<'_> {
    /// The lines across the middle of the screen.
    pub(super) fn banner(&self, run: &Run) -> Vec<String> {
        match self.shown_outcome {
            Outcome::RUNNING if self.front.is_paused && self.context.watcher.is_none() => {
                let hints = format!(
                    "{}  ·  {}",
                    tr!("{key} resumes", key = key_of(run, PAUSE)),
                    tr!("{key} quits", key = key_of(run, QUIT))
                );
                vec![tr!("PAUSED").into(), hints]
            }
            Outcome::RUNNING => Vec::new(),
            Outcome::SUCCESS => vec![tr!("MISSION COMPLETE").into()],
            _ => vec![tr!("MISSION FAILED").into(), run.mission.store.reason.borrow().message.to_string()],
        }
    }
}

/// The name of an action's first key.
pub(super) fn key_of(run: &Run, action: &str) -> String {
    let keys = run.config().get(&format!("bindings.{action}"));
    run.mission.draw_lists.control_name(keys[0].as_str().unwrap_or(tr!("no key")))
}
