//! What a frame does for a party: it heeds its calls, and runs a shared flight by the shared clock.

use super::FrameLoop;
use crate::{input::Change, lockstep::Party, quit, session::Run, shell::party::Summons};
use sortie_sdk::{abi::host::lobby::Stage, events::requests::Home, prelude::*};
use std::time::{Duration, Instant};

/// A flight that is behind is simulated for this long between frames.
const LONGEST_HURRY: Duration = Duration::from_millis(200);
const POLL_INTERVAL: Duration = Duration::from_millis(5);

impl FrameLoop<'_> {
    /// Leaves this mission if the party has a flight to load, or other mods are to be used.
    pub(super) fn attend_to_party(&self, run: &Run) {
        let Ok(Party { lobby, lockstep }) = Party::of(&run.mission) else { return };
        let shell = &self.context.shell;
        if shell.request.borrow().is_some() {
            return;
        }
        match lockstep.poll().map(Option::from) {
            Ok(Some(departure)) => {
                shell.party.summons.replace(Some(Summons { departure, room: lobby.room().unwrap_or_default() }));
            }
            Ok(None) => {}
            Err(problem) => self.context.setup.notices.warn(&problem),
        }
        let has_stale_mods =
            self.context.setup.startup.has_only_given_mods && lobby.room().is_ok_and(|room| room.stage == Stage::IDLE);
        if has_stale_mods || shell.party.summons.borrow().is_some() || shell.party.mods.borrow().is_some() {
            shell.request.replace(Some(Home {}.into()));
        }
    }

    /// Sends what the player has done, and runs the ticks that are due.
    pub(super) fn simulate_shared(&mut self, run: &mut Run) -> Result {
        if self.front.has_input {
            // A press that stayed behind when its release was sent would be held for ever.
            self.devices.forget_presses();
        }
        // The flight goes on under a menu, so what was held down must be let go.
        let is_sent = |change: &mut Change| !self.front.has_input || (change.value == 0.0 && change.letter.is_none());
        let mut changes: Vec<Change> = self.devices.changes.extract_if(.., is_sent).collect();
        changes.append(&mut self.typed);
        run.exchange(changes)?;
        // There is nothing to draw before the first tick.
        while run.mission.ticks_run == 0 && !run.advance_shared()? {
            if run.is_done(u32::MAX) || quit::is_asked() {
                self.context.shell.request.borrow_mut().get_or_insert_with(|| Home {}.into());
                return Ok(());
            }
            std::thread::sleep(POLL_INTERVAL);
            run.exchange(Vec::new())?;
        }
        let began = Instant::now();
        while began.elapsed() < LONGEST_HURRY.max(4 * self.drawing_time) && run.advance_shared()? {
            self.devices.hear(&self.context.setup.schema, &run.mission.local_events());
        }
        self.switch_text_input();
        self.ticks_owed = run.link.as_ref().map_or(1.0, |link| link.blend());
        Ok(())
    }

    /// The lines across the middle of the screen while a shared flight waits, or catches up.
    pub(super) fn shared_banner(run: &Run) -> Vec<String> {
        let ticks_run = run.mission.ticks_run;
        let Some(link) = run.link.as_ref().filter(|link| link.is_catching_up(ticks_run)) else { return Vec::new() };
        let percent = (f64::from(ticks_run) * 100.0 / link.clock.due.max(1.0)).min(100.0).floor();
        vec![tr!("CATCHING UP").into(), format!("{percent}%")]
    }
}
