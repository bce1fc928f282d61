//! The recordings that one run is writing.

use crate::{
    input::TimedChange,
    journal::Recorder,
    mission::{Mission, Start},
};
use sortie_sdk::prelude::*;
use std::path::{Path, PathBuf};

struct Output {
    recorder: Recorder,
    /// Whether the player asked for it, as against one that the game keeps by itself.
    is_asked_for: bool,
}

#[derive(Default)]
pub struct Recorders(Vec<Output>);

impl Recorders {
    /// Starts another, with the changes that have brought the mission to where it is.
    pub fn add(
        &mut self,
        path: &Path,
        mission: &Mission,
        mission_path: &str,
        start: &Start,
        played: &[TimedChange],
        is_asked_for: bool,
    ) -> Result {
        let mut recorder = Recorder::create(path, mission, mission_path, start)?;
        for &change in played {
            recorder.write_change(mission, change)?;
        }
        if mission.ticks_run > 0 {
            recorder.write_state(mission, &mission.state_parts())?;
        }
        self.0.push(Output { recorder, is_asked_for });
        Ok(())
    }

    /// Closes each file, and gives its path and whether it was asked for.
    pub fn into_paths(self) -> Vec<(PathBuf, bool)> {
        self.0.into_iter().map(|output| (output.recorder.path().into(), output.is_asked_for)).collect()
    }

    pub fn write_change(&mut self, mission: &Mission, change: TimedChange) -> Result {
        self.write_each(mission, |recorder| recorder.write_change(mission, change))
    }

    pub fn write_state(&mut self, mission: &Mission) -> Result {
        if self.0.is_empty() {
            return Ok(());
        }
        let parts = mission.state_parts();
        self.write_each(mission, |recorder| recorder.write_state(mission, &parts))
    }

    pub fn flush(&mut self, mission: &Mission) -> Result {
        self.write_each(mission, Recorder::flush)
    }

    /// One that cannot be written is dropped, as when the disk fills. That is only an error if it was asked for.
    fn write_each(&mut self, mission: &Mission, write: impl Fn(&mut Recorder) -> Result) -> Result {
        let mut outcome = Ok(());
        self.0.retain_mut(|output| {
            let Err(problem) = write(&mut output.recorder) else { return true };
            if output.is_asked_for {
                outcome = Err(problem);
            } else {
                mission.store.setup.notices.warn(&problem);
            }
            false
        });
        outcome
    }
}
