//! Watching a flight in the window: starting it afresh to go back in it, and taking it over.

use super::game_window::{GameWindow, LoadedMission};
use sortie_host::{
    frame_loop::Mode,
    input::Change,
    journal::Recording,
    mission::Seats,
    session::{Run, WatchedRun},
    shell::playback::{Seek, Watched},
};
use sortie_sdk::{events::jobs::Survey, options, prelude::*};

/// The action in which the simulation is told who comes and goes.
const SEAT_ACTION: &str = "seat";

impl GameWindow {
    pub(super) fn read(&self, watched: &Watched) -> Result<Recording> {
        Recording::read(&watched.recording, &self.context.setup.schema)
    }

    /// Loads the recording that has been read from `watched`, to be seen from one of its seats.
    pub fn watch(
        &self,
        recording: Recording,
        watched: Watched,
        seat: usize,
        start_options: Fields,
    ) -> Result<LoadedMission> {
        let playback = &self.context.shell.playback;
        playback.turn_to(Some(watched.clone()));
        if watched.preview_of.is_none() {
            playback.last_tick.set(Some(recording.last_tick()));
        }
        self.load_watched(recording, &watched, &Seek { tick: 0, seat, keepsake: Value::None }, start_options)
    }

    fn load_watched(
        &self,
        recording: Recording,
        watched: &Watched,
        seek: &Seek,
        mut start_options: Fields,
    ) -> Result<LoadedMission> {
        options::KEEPSAKE.write(&mut start_options, seek.keepsake.clone());
        let mut start = self.start(start_options)?;
        start.seats.local = seek.seat;
        let WatchedRun { run, last_tick } =
            WatchedRun::load(&self.context, watched, recording, start, Some(&self.screen), seek.tick)?;
        Ok(LoadedMission { run, last_tick, mode: Mode::Watching })
    }

    fn watched(&self) -> Watched {
        self.context.shell.playback.watched.borrow().clone().unwrap_or_default()
    }

    /// Starts the flight afresh. The frame loop then goes on with the seek that has asked for that.
    pub(super) fn rewind(&self, old: LoadedMission) -> Result<LoadedMission> {
        let Some(seek) = self.context.shell.playback.seek.borrow().clone() else { return Ok(old) };
        let start_options = old.run.start.options.clone();
        // It lets go of the sound device before the next one opens it.
        drop(old);
        let watched = self.watched();
        self.load_watched(self.read(&watched)?, &watched, &seek, start_options)
    }

    /// Hands the seat that is shown to the player, and keeps the flight as a new one.
    pub(super) fn take_controls(&self, loaded: LoadedMission) -> Result<LoadedMission> {
        let watched = self.watched();
        let changes = self.read(&watched)?.changes;
        self.stop_watching();
        let mut run = loaded.run;
        run.set(options::WATCHING, false);
        run.set(options::PREVIEW, false);
        run.set(options::PRACTICE, true);
        let played = run.hand_to_player(changes);
        self.seat_the_watcher(&mut run);
        self.keep(&mut run, &played, Some(&watched.recording));
        Ok(LoadedMission::flown(run))
    }

    /// Tells the simulation that the watcher has the seat that is shown, and that all the others have been left.
    fn seat_the_watcher(&self, run: &mut Run) {
        let Some(action) = self.context.setup.schema.action(SEAT_ACTION) else { return };
        let Seats { count, local, .. } = run.start.seats;
        if count == 1 && !run.get(options::AUTOPILOT) {
            return;
        }
        for seat in 0..count {
            let line = if seat == local { "join\n" } else { "leave\n" };
            run.schedule(Change::typing(seat as u32, action, line).map(|change| change.at(0)));
        }
    }

    /// A video that is being made goes on, but nobody is left to hear of a survey.
    pub(super) fn stop_watching(&self) {
        self.context.shell.playback.turn_to(None);
        self.context.shell.jobs.forget_all(Survey::NAME);
    }
}
