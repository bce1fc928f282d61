//! Runs a mission at full speed and in silence, while the window goes on answering.

use super::{FrameLoop, banner::key_of};
use crate::{input::PAUSE, session::Run};
use sortie_sdk::{events::front::Pause, options, prelude::*};
use std::time::{Duration, Instant};

/// Catching up shows how far it has got this often.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

impl FrameLoop<'_> {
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
