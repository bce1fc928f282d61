//! Runs a mission at full speed and in silence, while the window goes on answering.

use super::{FrameLoop, Stop, banner::key_of};
use crate::{input::PAUSE, session::Run};
use sortie_sdk::{events::front::Pause, options, prelude::*};
use std::time::{Duration, Instant};

/// Catching up shows how far it has got this often.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);
/// A seek simulates for at least this long between two frames, and for this many times as long as a frame takes.
const SHORTEST_SLICE: Duration = Duration::from_millis(80);
const SLICE_TO_FRAME: u32 = 8;
/// On a machine that draws slowly, it still answers this often.
const LONGEST_SLICE: Duration = Duration::from_millis(600);

impl FrameLoop<'_> {
    /// Does what the front has asked of a recording, or for a seek a slice of that. It may have to stop the frames.
    pub(super) fn follow_playback(&mut self, run: &mut Run, last_tick: u32) -> Result<Option<Stop>> {
        let playback = &self.context.shell.playback;
        if playback.wants_controls.take() && !run.mission.is_over() {
            return Ok(Some(Stop::TakeControls));
        }
        let Some(seek) = playback.seek.borrow().clone() else { return Ok(None) };
        if seek.tick < run.mission.tick() || seek.seat != run.mission.local_seat() {
            return Ok(Some(Stop::Rewind));
        }
        let destination = seek.tick.min(last_tick);
        let slice = (self.drawing_time * SLICE_TO_FRAME).clamp(SHORTEST_SLICE, LONGEST_SLICE);
        let began = Instant::now();
        run.mission.registry.set(options::HURRIED, true);
        while !run.is_done(destination) && began.elapsed() < slice {
            run.advance([])?;
        }
        self.ticks_owed = 0.0;
        if run.is_done(destination) {
            playback.seek.replace(None);
            tracing::debug!("sought tick {} for seat {}", run.mission.tick(), seek.seat);
        }
        Ok(None)
    }

    /// Runs up to a tick at full speed and in silence. Returns false if the player stops it.
    pub fn catch_up(mut self, run: &mut Run, last_tick: u32) -> Result<bool> {
        run.mission.registry.set(options::HURRIED, true);
        let mut is_stopped = false;
        while !run.is_done(last_tick) {
            let began = Instant::now();
            while !run.is_done(last_tick) && began.elapsed() < PROGRESS_INTERVAL {
                run.advance([])?;
            }
            let is_quitting = self.take_input(run);
            is_stopped = is_quitting || Pause::all(&self.inputs).any(|pause| pause.unfocused != Some(true));
            if is_stopped {
                break;
            }
            let percent = run.mission.tick() * 100 / last_tick.max(1);
            let progress = format!("{percent}%  ·  {}", tr!("{key} cancels", key = key_of(run, PAUSE)));
            run.mission.draw(
                self.screen,
                self.screen.window.size(),
                1.0,
                &[tr!("CATCHING UP").into(), progress],
                &[],
            )?;
            self.screen.present();
        }
        run.mission.registry.set(options::HURRIED, false);
        Ok(!is_stopped)
    }
}
