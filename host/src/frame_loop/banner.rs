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
        let is_held_by_tool = self.context.setup.startup.is_dev || self.context.shell.playback.is_held.get();
        match self.shown_outcome {
            Outcome::RUNNING if self.front.is_paused && !is_held_by_tool => {
                let hints = format!(
                    "{}  ·  {}",
                    tr!("{key} resumes", key = key_of(run, PAUSE)),
                    tr!("{key} quits", key = key_of(run, QUIT))
                );
                vec![tr!("PAUSED").into(), hints]
            }
            Outcome::RUNNING => Self::shared_banner(run),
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
