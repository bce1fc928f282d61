//! One mission under way: its machine, and the variables through which it offers a jump, a landing and an end.

use crate::{
    describe,
    executor::{CommandState, Executor, Services, values},
    machine::{Environment, Machine, TriggerEvent, condition},
    proximity,
    reference::{Reference, Target},
    roster::Roster,
    rules::{self, kind},
    story::Ending,
};
use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    events::{JumpCharging, JumpRequested, Landed, Left, MissionDecided, SeatLost, Seated},
    prelude::*,
    state::StateWriter,
};
use std::collections::BTreeMap;

/// The numbers of the variables that the game reads or writes.
mod variable {
    pub const JUMP_READY: usize = 0;
    pub const WARP_READY: usize = 1;
    pub const BACKUP: usize = 3;
    pub const MISSILES: usize = 4;
    pub const OVER: usize = 9;
    pub const LANDING: usize = 10;
    pub const COUNTDOWN: usize = 33;
    pub const CANNON_HOLD_LOCK: usize = 37;
}

/// A thread that one command has held for this long is reported as stuck.
const STUCK_AFTER: Ticks = Ticks(6000);

/// What the script lets the players do.
#[derive(Clone, Copy, Default)]
struct Offers {
    jump: bool,
    backup: bool,
    landing: bool,
}

pub struct Mission {
    pub roster: Roster,
    machine: Machine,
    pub command_state: CommandState,
    /// What the game was last told.
    offers: Offers,
    /// How the mission has ended for each player who has landed or been lost, by seat.
    endings: BTreeMap<usize, Ending>,
    /// The campaign has been told how it went.
    is_concluded: bool,
}

impl Mission {
    /// Runs the script's start part.
    pub fn start(services: &Services, world: &mut World, roster: Roster) -> Self {
        let mut command_state = CommandState::new(world, &roster);
        let mut executor = services.executor(world, &roster, &mut command_state);
        for number in describe::unraised_conditions(&roster.dte) {
            let name = &roster.dte.name;
            let cause =
                format!("nobody has described the condition {number:#04x}, so its triggers in {name} never fire");
            executor.warn(Error::new(cause));
        }
        let machine = Machine::start(&roster.dte, roster.players, &mut executor);
        Self {
            roster,
            machine,
            command_state,
            offers: Offers::default(),
            endings: BTreeMap::new(),
            is_concluded: false,
        }
    }

    pub fn executor<'a>(&'a mut self, services: &'a Services, world: &'a mut World) -> Executor<'a> {
        services.executor(world, &self.roster, &mut self.command_state)
    }

    /// One tick. A command of the game's that fails does not stop the rest.
    pub fn advance(&mut self, services: &Services, world: &mut World) {
        let is_new_second = world.tick() > 0 && world.tick().is_multiple_of(TICKS_PER_SECOND);
        let variables = &mut self.machine.variables;
        variables[variable::MISSILES] = players_missiles(&services.game, world);
        if is_new_second {
            variables[variable::COUNTDOWN] = variables[variable::COUNTDOWN].saturating_sub(1);
        }
        for record in std::mem::take(&mut self.command_state.revived) {
            self.machine.forget_loss(record);
        }

        let events = std::mem::take(&mut self.command_state.events);
        let mut executor = services.executor(world, &self.roster, &mut self.command_state);
        if let Err(problem) = executor.give_held_orders() {
            executor.warn(problem);
        }
        self.machine.advance(&events, is_new_second, &mut executor);
        if is_new_second {
            proximity::raise_events(&mut self.machine, &mut executor);
        }
        executor.carry_on();
        if executor.world.is_step() {
            hold_locks(&mut executor, self.machine.variables[variable::CANNON_HOLD_LOCK] != 0);
        }
        self.pass_on_offers(services, world);

        if self.is_set(variable::OVER) || self.command_state.is_terminated {
            let is_cut_short = self.command_state.is_terminated && rules::is_lost_if_terminated(self.roster.number);
            let seats = &services.game.seats.all(world)[..self.roster.players];
            let ending = if is_cut_short {
                Ending::Terminated
            } else if seats.iter().all(|seat| seat.flags.has(SeatFlags::RECALLED)) {
                Ending::Recalled
            } else {
                Ending::Over
            };
            if let Some(is_won) = self.conclude(services, world, ending) {
                world.emit(MissionDecided { outcome: if is_won { "success" } else { "failure" }.into() });
            }
        }
    }

    fn is_set(&self, variable: usize) -> bool {
        self.machine.variables[variable] != 0
    }

    /// Tells the game of each offer that has changed.
    fn pass_on_offers(&mut self, services: &Services, world: &mut World) {
        let before = self.offers;
        let now = Offers {
            jump: self.is_set(variable::JUMP_READY) || self.is_set(variable::WARP_READY),
            backup: self.is_set(variable::BACKUP),
            landing: self.is_set(variable::LANDING),
        };
        self.offers = now;
        let mut executor = self.executor(services, world);
        let mut tell = |command: &str, was_on: bool, is_on: bool| {
            if is_on != was_on {
                executor.tell(command, values![is_on]);
            }
        };
        tell("ready_jump", before.jump, now.jump);
        tell("offer_backup", before.backup, now.backup);
        tell("allow_landing", before.landing, now.landing);
    }

    /// Says whether the mission is won, unless it has been concluded already.
    fn conclude(&mut self, services: &Services, world: &mut World, ending: Ending) -> Option<bool> {
        if std::mem::replace(&mut self.is_concluded, true) {
            return None;
        }
        Some(services.executor(world, &self.roster, &mut self.command_state).conclude(ending, &self.machine.variables))
    }

    pub fn hear(&mut self, services: &Services, world: &mut World, event: &Event) {
        let mut executor = self.executor(services, world);
        if let Err(problem) = executor.translate(event) {
            executor.warn(problem);
        }
        if let Some(Landed { ship, .. }) = Landed::from_event(event) {
            self.note_return(services, world, ship);
        } else if let Some(Left { ship }) = Left::from_event(event) {
            self.note_return(services, world, ship);
        } else if let Some(SeatLost { seat, cause, .. }) = SeatLost::from_event(event) {
            self.note_ending(services, world, seat, Ending::of_loss(&cause));
        } else if let Some(Seated { seat, .. }) = Seated::from_event(event) {
            self.endings.remove(&seat);
        } else if event.is(JumpRequested::NAME) {
            self.note_jump_request();
            self.pass_on_offers(services, world);
        } else if let Some(JumpCharging { ship }) = JumpCharging::from_event(event)
            && services.game.seat_of(world, ship).is_some()
        {
            self.machine.variables[variable::JUMP_READY] = 0;
        }
    }

    /// A ship has landed or left.
    fn note_return(&mut self, services: &Services, world: &mut World, ship: Object) {
        if let Some(seat) = services.game.seat_of(world, ship) {
            let is_recalled = services.game.seats.read(world, seat).flags.has(SeatFlags::RECALLED);
            self.note_ending(services, world, seat, if is_recalled { Ending::Recalled } else { Ending::Landed });
        }
    }

    /// Once nobody is flying, the best of their endings is the mission's.
    fn note_ending(&mut self, services: &Services, world: &mut World, seat: usize, ending: Ending) {
        self.endings.entry(seat).or_insert(ending);
        if self.endings.len() >= self.roster.players
            && let Some(&best) = self.endings.values().min()
            && let Some(is_won) = self.conclude(services, world, best)
        {
            // The rules would hear a listener's `MissionDecided` only on the next tick, after judging the landing.
            world.end_mission(if is_won { Outcome::SUCCESS } else { Outcome::FAILURE }, Error::default());
        }
    }

    /// Takes the offer back, and raises its event on the first ship.
    fn note_jump_request(&mut self) {
        self.machine.note_jump();
        for (variable, condition) in
            [(variable::JUMP_READY, condition::READY_TO_JUMP), (variable::WARP_READY, condition::READY_TO_WARP)]
        {
            if self.is_set(variable) {
                self.machine.variables[variable] = 0;
                self.command_state.events.push(TriggerEvent::new(Target::whole(0), condition, &[]));
            }
        }
    }

    /// What an owner's report says of the script: each thread that is stuck, and each warning.
    pub fn notes(&self, game: &Game, view: &View) -> Vec<String> {
        let mut notes = Vec::new();
        for wait in self.machine.waits().iter().filter(|wait| wait.ticks >= STUCK_AFTER.0) {
            let seconds = wait.ticks / TICKS_PER_SECOND;
            let argument = wait.argument.map(|value| self.argument_in_words(game, view, value)).unwrap_or_default();
            notes.push(format!("stuck: {:?}({argument}) at offset {:#x}, for {seconds} s", wait.command, wait.at));
        }
        notes.extend(self.command_state.warnings.iter().map(|warning| format!("warned: {warning}")));
        notes
    }

    /// A number, or the ships that a value names and that are still launching or jumping, with their orders.
    fn argument_in_words(&self, game: &Game, view: &View, value: u32) -> String {
        let Some(reference) = Reference::from_value(value) else { return value.to_string() };
        let mut ships = Vec::new();
        for target in self.roster.dte.targets_in(crate::reference::Member::whole(reference)) {
            if let Some(ship) = self.command_state.cast.object(view, target.ship)
                && game.order_has(view, ship, OrderProperties::IN_TRANSIT)
            {
                ships.push(format!("{} in {}", view.name_of(ship), view.text_of(game.tasks.read(view, ship).order)));
            }
        }
        ships.join(", ")
    }

    /// What recordings of format 1 hash.
    pub fn format_1_digest(&self) -> Vec<u8> {
        self.machine.format_1_digest()
    }

    /// Writes all that can change, for the state hash.
    pub fn write_state(&self, state: &mut StateWriter) {
        let Self { roster: _, machine, command_state, offers, endings, is_concluded } = self;
        machine.write_state(state);
        command_state.write_state(state);
        state.flag(offers.jump).flag(offers.backup).flag(offers.landing).flag(*is_concluded);
        state.list(endings, |state, (&seat, ending)| {
            state.count(seat).text(ending.word());
        });
    }
}

/// Tells each ion cannon whether anything can break its lock. Nothing breaks one on the Victorious.
fn hold_locks(executor: &mut Executor, is_held: bool) {
    let mut ships: Vec<Object> = executor.state.cast.actors.keys().copied().collect();
    ships.retain(|&ship| {
        executor.kind_of(ship).is_some_and(|kind| kind::WITH_CANNON.contains(&kind)) && executor.world.is_alive(ship)
    });
    for ship in ships {
        let target = executor.game.tasks.read(executor.world, ship).target;
        let is_held = is_held || executor.kind_of(target) == Some(kind::VICTORIOUS);
        executor.tell("hold_lock", values![executor.names(&[ship]), is_held]);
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
