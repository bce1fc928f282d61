//! A party's flights, in a window.

use super::game_window::{GameWindow, LoadedMission};
use sortie_host::{
    input::TimedChange,
    journal::LAST_TICK,
    lockstep::Party,
    mission::Mission,
    quit,
    session::{Context, Run, Timing},
    shell::party::Summons,
};
use sortie_sdk::{
    abi::{
        host::lobby::{Problem, Stage},
        space::TICKS_PER_STEP,
    },
    events::requests::{Fly, Resume},
    options,
    prelude::*,
};

#[derive(Default)]
pub struct PartyState {
    /// The player's own mods, while those of a party's host are in use.
    pub own_context: Option<Context>,
    /// What `sortie join --inputs` sends in the first flight.
    pub inputs: Vec<TimedChange>,
}

/// Leaves any party, as the game is about to end or to start again.
pub fn leave_party(mission: &Mission) {
    if let Ok(party) = Party::of(mission) {
        // Whoever does not hear of it times out.
        let _ = quit::patiently(|| party.lockstep.flush());
    }
}

/// Opens a window on a party that has been joined. `context` has the mods of its host.
pub fn joined(own_context: &Context, context: &Context, size: Option<[u32; 2]>, inputs: Vec<TimedChange>) -> Result {
    let mut window = GameWindow::open(context, size)?;
    window.party.inputs = inputs;
    if context.setup.startup.has_only_given_mods {
        window.party.own_context = Some(own_context.clone());
    }
    let home = window.home(Fields::default())?;
    window.show(home)
}

impl GameWindow {
    /// Takes the mods of the party's host, or goes back to the player's own once the party has been left.
    pub(super) fn follow_party_mods(&mut self, mission: &Mission) {
        if let Some(adopted) = self.context.with_party_mods() {
            let own = std::mem::replace(&mut self.context, adopted);
            self.party.own_context.get_or_insert(own);
        }
        let is_idle =
            || Party::of(mission).and_then(|party| party.lobby.room()).is_ok_and(|room| room.stage == Stage::IDLE);
        if let Some(own) = self.party.own_context.take_if(|_| is_idle()) {
            self.context = own;
        }
    }

    /// Loads the flight that the party has been called to.
    pub(super) fn answer(&mut self, summons: &Summons) -> Result<LoadedMission> {
        let mut start_options = Fields::default();
        options::FROM_MENU.write(&mut start_options, true);
        let loaded = match summons.departure.request.as_ref().into_option() {
            Some(request) => match self.lead(summons, request) {
                Ok(run) => Some(run),
                Err(error) => {
                    Party::of(&self.context.idle()?)?.lockstep.refuse(&Problem::default())?;
                    return Err(error);
                }
            },
            None => Run::follow(&self.context, summons, self.start(start_options)?, Some(&self.screen))?,
        };
        // A guest's menus say why it could not be loaded.
        let Some(mut run) = loaded else { return self.home(Fields::default()) };
        self.keep(&mut run, &[], None);
        if let Some(link) = &mut run.link {
            link.is_paced = true;
            link.scripted = std::mem::take(&mut self.party.inputs).into();
        }
        Ok(LoadedMission::flown(run))
    }

    fn lead(&self, summons: &Summons, request: &Event) -> Result<Run> {
        let mut start_options = request.fields.clone();
        options::FROM_MENU.write(&mut start_options, true);
        let mut start = self.start(start_options)?;
        if let Some(fly) = Fly::from_event(request) {
            summons.seat_players(&self.context, &mut start);
            let mut run = Run::requested(&self.context, &fly, start, Some(&self.screen))?;
            run.lead(summons, Timing::default(), &[])?;
            return Ok(run);
        }
        let Some(resume) = Resume::from_event(request) else {
            return Err(Error::new(format_args!("a party cannot be launched by the request {:?}", request.name)));
        };
        let mut recording = self.kept_flight(&resume.name)?;
        let first_tick = resume.tick.unwrap_or(LAST_TICK).min(recording.last_tick()) + 1;
        let mut played = std::mem::take(&mut recording.changes);
        played.retain(|timed| {
            timed.tick < first_tick && !self.context.setup.schema.is_for_presentation(timed.change.action)
        });
        let has_same_seats = recording.header.seats().count == summons.departure.personal.len();
        if !has_same_seats || played.iter().any(|timed| !timed.tick.is_multiple_of(TICKS_PER_STEP)) {
            return Err(Error::new(tr!("A party can only resume a flight of its own, with as many seats.")));
        }
        options::NETWORKED.write(&mut start.options, true);
        start.seats.local = summons.departure.seat.unwrap_or(0) as usize;
        let mut run = Run::replay(&self.context, recording, start, Some(&self.screen))?;
        run.lead(summons, Timing { first_tick, ..Timing::default() }, &played)?;
        Ok(run)
    }
}
