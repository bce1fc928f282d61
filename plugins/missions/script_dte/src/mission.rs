//! One mission under way: its machine, and the variables through which it offers a jump, a landing and an end.

use crate::{
    executor::{CommandState, Services, values},
    machine::{Machine, TriggerEvent, condition},
    proximity,
    reference::Target,
    roster::Roster,
};
use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    events::{JumpRequested, JumpedIn, Landed, Left, MissionDecided, SeatLost},
    prelude::*,
    state::StateWriter,
};
use std::collections::BTreeSet;

/// The numbers of the variables that the game reads or writes.
mod variable {
    pub const JUMP_READY: usize = 0;
    pub const WARP_READY: usize = 1;
    pub const BACKUP: usize = 3;
    pub const MISSILES: usize = 4;
    pub const OVER: usize = 9;
    pub const LANDING: usize = 10;
    pub const RATING: usize = 14;
    pub const COUNTDOWN: usize = 33;
}

/// The least rating that is a win: a partial success.
const PASS: i32 = 2;
/// A script that ends an earlier mission than this has lost it.
const FIRST_TERMINABLE: usize = 28;

/// What the script lets the players do.
#[derive(Clone, Copy, Default)]
struct Offers {
    jump: bool,
    backup: bool,
    landing: bool,
}

pub struct Mission {
    roster: Roster,
    machine: Machine,
    command_state: CommandState,
    /// What the game was last told.
    offers: Offers,
    /// The seats whose players have landed, left or been lost.
    seats_out: BTreeSet<usize>,
    /// Some player has landed or left.
    has_returned: bool,
    /// The rules have been told that the script has ended the mission.
    is_decided: bool,
}

impl Mission {
    /// Runs the script's start part.
    pub fn start(services: &Services, world: &mut World, roster: Roster) -> Self {
        let mut command_state = CommandState::default();
        let mut executor = services.executor(world, &roster, &mut command_state);
        let machine = Machine::start(&roster.dte, roster.players, &mut executor);
        Self {
            roster,
            machine,
            command_state,
            offers: Offers::default(),
            seats_out: BTreeSet::new(),
            has_returned: false,
            is_decided: false,
        }
    }

    /// One tick. A command of the game's that fails does not stop the rest.
    pub fn advance(&mut self, services: &Services, world: &mut World) -> Result {
        let is_new_second = world.tick() > 0 && world.tick().is_multiple_of(TICKS_PER_SECOND);
        let variables = &mut self.machine.variables;
        variables[variable::MISSILES] = players_missiles(&services.game, world);
        if is_new_second {
            variables[variable::COUNTDOWN] = variables[variable::COUNTDOWN].saturating_sub(1);
        }

        let events = std::mem::take(&mut self.command_state.events);
        let mut executor = services.executor(world, &self.roster, &mut self.command_state);
        self.machine.advance(&events, is_new_second, &mut executor);
        if is_new_second {
            proximity::raise_events(&mut self.machine, &mut executor);
        }

        let offered = self.pass_on_offers(services, world);
        let filmed = services.executor(world, &self.roster, &mut self.command_state).advance_shots();
        if (self.is_set(variable::OVER) || self.command_state.is_terminated) && !self.is_decided {
            self.is_decided = true;
            let outcome = if self.is_won(&services.game, world) { "success" } else { "failure" };
            world.emit(MissionDecided { outcome: outcome.into() });
        }
        offered.and(filmed)
    }

    fn is_set(&self, variable: usize) -> bool {
        self.machine.variables[variable] != 0
    }

    /// Tells the game of each offer that has changed, and gives the first error.
    fn pass_on_offers(&mut self, services: &Services, world: &mut World) -> Result {
        let before = self.offers;
        let now = Offers {
            jump: self.is_set(variable::JUMP_READY) || self.is_set(variable::WARP_READY),
            backup: self.is_set(variable::BACKUP),
            landing: self.is_set(variable::LANDING),
        };
        self.offers = now;
        let mut executor = services.executor(world, &self.roster, &mut self.command_state);
        let mut tell = |command: &str, was_on: bool, is_on: bool| {
            if is_on == was_on { Ok(()) } else { executor.ask(command, values![is_on]) }
        };
        let jump = tell("ready_jump", before.jump, now.jump);
        let backup = tell("offer_backup", before.backup, now.backup);
        let landing = tell("allow_landing", before.landing, now.landing);
        jump.and(backup).and(landing)
    }

    /// Whether the mission would be won if it ended now.
    fn is_won(&self, game: &Game, view: &View) -> bool {
        let seats = &game.seats.all(view)[..view.seat_count()];
        let are_all_recalled = seats.iter().all(|seat| seat.flags.has(SeatFlags::RECALLED));
        let is_disgraced = self.command_state.is_recalled || are_all_recalled;
        let is_cut_short = self.command_state.is_terminated && self.roster.number < FIRST_TERMINABLE;
        self.machine.variables[variable::RATING].cast_signed() >= PASS && !is_disgraced && !is_cut_short
    }

    pub fn hear(&mut self, services: &Services, world: &mut World, event: &Event) -> Result {
        let game = &services.game;
        services.executor(world, &self.roster, &mut self.command_state).translate(event);
        if let Some(Landed { ship, .. }) = Landed::from_event(event) {
            self.note_return(game, world, ship);
        } else if let Some(Left { ship }) = Left::from_event(event) {
            self.note_return(game, world, ship);
        } else if let Some(SeatLost { seat, .. }) = SeatLost::from_event(event) {
            self.note_seat_out(game, world, seat);
        } else if event.is(JumpRequested::NAME) {
            self.note_jump_request();
        } else if let Some(JumpedIn { ship }) = JumpedIn::from_event(event)
            && game.seat_of(world, ship).is_some()
        {
            services.executor(world, &self.roster, &mut self.command_state).finish_jump()?;
        }
        Ok(())
    }

    /// A ship has landed or left.
    fn note_return(&mut self, game: &Game, world: &mut World, ship: Object) {
        if let Some(seat) = game.seat_of(world, ship) {
            self.has_returned = true;
            self.note_seat_out(game, world, seat);
        }
    }

    /// Once nobody is flying, the rating decides, if anybody came back. Otherwise the rules judge the loss.
    fn note_seat_out(&mut self, game: &Game, world: &mut World, seat: usize) {
        self.seats_out.insert(seat);
        if self.has_returned && self.seats_out.len() >= self.roster.players {
            // The rules would hear a listener's `MissionDecided` only on the next tick, after judging the landing.
            let outcome = if self.is_won(game, world) { Outcome::SUCCESS } else { Outcome::FAILURE };
            world.end_mission(outcome, Error::default());
        }
    }

    /// Takes the offer back, and raises its event on the first ship.
    fn note_jump_request(&mut self) {
        self.machine.note_jump();
        self.offers.jump = false;
        for (variable, condition) in
            [(variable::JUMP_READY, condition::READY_TO_JUMP), (variable::WARP_READY, condition::READY_TO_WARP)]
        {
            if self.is_set(variable) {
                self.machine.variables[variable] = 0;
                self.command_state.events.push(TriggerEvent::new(Target::whole(0), condition, &[]));
            }
        }
    }

    /// What recordings of format 1 hash.
    pub fn format_1_digest(&self) -> Vec<u8> {
        self.machine.format_1_digest()
    }

    /// Writes all that can change, for the state hash.
    pub fn write_state(&self, state: &mut StateWriter) {
        let Self { roster: _, machine, command_state, offers, seats_out, has_returned, is_decided } = self;
        machine.write_state(state);
        command_state.write_state(state);
        state.flag(offers.jump).flag(offers.backup).flag(offers.landing);
        state.list(seats_out, |state, &seat| {
            state.count(seat);
        });
        state.flag(*has_returned).flag(*is_decided);
    }
}

/// How many missiles the players have between them.
fn players_missiles(game: &Combat, view: &View) -> u32 {
    let mut missiles = 0;
    for (_, ship) in game.players(view) {
        for rack in game.arms.read(view, ship).racks {
            missiles += rack.count;
        }
    }
    missiles
}
