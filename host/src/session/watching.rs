//! Starts a run of the flight that is being watched.

use super::{Context, Run};
use crate::{
    input::{Change, TimedChange},
    journal::Recording,
    mission::Start,
    screen::Screen,
    shell::playback::Watched,
};
use sortie_sdk::{abi::space::TICKS_PER_SECOND, options, prelude::*};
use std::rc::Rc;

/// A preview that has not ended by this tick stops there.
const LONGEST_PREVIEW: u32 = 30 * 60 * TICKS_PER_SECOND;

pub struct WatchedRun {
    pub run: Run,
    pub last_tick: u32,
}

impl WatchedRun {
    /// Loads the recording that has been read from `watched`. The watcher's view is theirs again by `first_tick`.
    pub fn load(
        context: &Context,
        watched: &Watched,
        recording: Recording,
        mut start: Start,
        screen: Option<&Rc<Screen>>,
        first_tick: u32,
    ) -> Result<Self> {
        recording.header.seats().check(start.seats.local)?;
        options::WATCHING.write(&mut start.options, true);
        let mut last_tick = recording.last_tick();
        if let Some(trial) = &watched.preview_of {
            options::PREVIEW.write(&mut start.options, true);
            context.shell.lay_over(&mut start.tree, &trial.files, trial.folder.as_deref())?;
            last_tick = LONGEST_PREVIEW;
        }
        let mut run = Run::replay(context, recording, start, screen)?;
        run.mission.watchers_actions.add(leading_up_to(first_tick, &watched.view_changes));
        Ok(Self { run, last_tick })
    }
}

/// Some changes, one on each of the ticks before a tick, as a key can only be pressed once in each.
fn leading_up_to(tick: u32, changes: &[Change]) -> Vec<TimedChange> {
    let first = tick.saturating_sub(changes.len() as u32);
    (first..).zip(changes).map(|(tick, change)| change.at(tick)).collect()
}
