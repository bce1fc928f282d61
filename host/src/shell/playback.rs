//! What a front has asked of the recording that is being watched. The frame loop and the window carry it out.

use crate::input::Change;
use sortie_sdk::{abi::host::playback, abi_stable::std_types::ROption, events::requests::Trial, prelude::*};
use std::{
    cell::{Cell, RefCell},
    ops::RangeInclusive,
    path::PathBuf,
};

/// How many times as fast as real time a recording may be played.
pub const SPEEDS: RangeInclusive<f64> = 0.01..=32.0;

/// All that is needed to play a flight from its start, in this process or in a job's.
#[derive(Clone, Default)]
pub struct Watched {
    pub recording: PathBuf,
    /// The trial that it is a preview of. The recording then holds only its start.
    pub preview_of: Option<Trial>,
    /// The watcher's own presses of keys that change the view. They are made again after a seek, so that the view stays.
    pub view_changes: Vec<Change>,
}

/// Where the watcher wants to be.
#[derive(Clone)]
pub struct Seek {
    pub tick: u32,
    pub seat: usize,
    pub keepsake: Value,
}

#[derive(Default)]
pub struct Playback {
    pub watched: RefCell<Option<Watched>>,
    pub last_tick: Cell<Option<u32>>,
    /// With none, it is real time.
    speed: Cell<Option<f64>>,
    /// Whether it waits at its end. A front that asks for that also says by itself when it is paused.
    pub is_held: Cell<bool>,
    pub seek: RefCell<Option<Seek>>,
    pub wants_controls: Cell<bool>,
}

impl Playback {
    /// Forgets all that has been asked, as another flight is watched, or none.
    pub fn turn_to(&self, watched: Option<Watched>) {
        self.watched.replace(watched);
        self.last_tick.set(None);
        self.speed.set(None);
        self.is_held.set(false);
        self.seek.replace(None);
        self.wants_controls.set(false);
    }

    pub fn speed(&self) -> f64 {
        self.speed.get().unwrap_or(1.0)
    }

    pub fn is_seeking(&self) -> bool {
        self.seek.borrow().is_some()
    }

    fn is_on(&self) -> bool {
        self.watched.borrow().is_some()
    }

    /// Keeps those of the watcher's changes that press a key or let it go.
    pub fn note_view_changes(&self, changes: &[Change]) {
        let Some(watched) = &mut *self.watched.borrow_mut() else { return };
        for change in changes.iter().filter(|change| change.letter.is_none()) {
            let former = watched.view_changes.iter().rfind(|former| former.action == change.action);
            let is_new = change.value != former.map_or(0.0, |former| former.value);
            if is_new && (change.value == 0.0 || change.value == 1.0) {
                watched.view_changes.push(*change);
            }
        }
    }
}

impl playback::Playback for Playback {
    fn last_tick(&self) -> Result<ROption<u32>> {
        Ok(self.last_tick.get().into())
    }

    fn set_speed(&self, speed: f64) -> Result {
        if !SPEEDS.contains(&speed) {
            let (slowest, fastest) = SPEEDS.into_inner();
            return Err(Error::new(format_args!("a recording's speed is from {slowest} to {fastest}, not {speed}")));
        }
        if self.is_on() {
            self.speed.set(Some(speed));
        }
        Ok(())
    }

    fn hold_at_end(&self) -> Result {
        self.is_held.set(self.is_on());
        Ok(())
    }

    fn seek(&self, tick: u32, seat: u32, keepsake: &Value) -> Result {
        if self.is_on() {
            let tick = tick.min(self.last_tick.get().unwrap_or(u32::MAX));
            self.seek.replace(Some(Seek { tick, seat: seat as usize, keepsake: keepsake.clone() }));
        }
        Ok(())
    }

    fn destination(&self) -> Result<ROption<u32>> {
        Ok(self.seek.borrow().as_ref().map(|seek| seek.tick).into())
    }

    fn take_controls(&self) -> Result {
        self.wants_controls.set(self.is_on());
        Ok(())
    }
}
