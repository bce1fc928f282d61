//! The script's way to the world: each of its commands becomes some of those that Luau has.

mod camera;
mod commands;
mod orders;

use crate::{
    commands::Support,
    machine::{Call, Environment, Status, TriggerEvent},
    reference::{Member, Reference, Target},
    roster::{PREFIX, Roster},
};
use camera::Shots;
use sortie_sdk::{command::CommandRef, prelude::*, state::StateWriter};
use std::collections::{BTreeMap, BTreeSet};

/// What a command costs of the script's budget for each ship that it reaches.
const STEPS_A_SHIP: usize = 10;

/// A command's arguments, each made a [`Value`].
macro_rules! values {
    ($($argument:expr),*) => { &[$(Value::from($argument)),*] };
}
pub(crate) use values;

/// The game's columns and commands.
pub struct Services {
    pub game: Combat,
    commands: Lookup<CommandRef>,
}

impl Services {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Combat::new(host)?, commands: host.lookup() })
    }

    pub fn executor<'a>(
        &'a self,
        world: &'a mut World,
        roster: &'a Roster,
        state: &'a mut CommandState,
    ) -> Executor<'a> {
        Executor { world, game: &self.game, commands: &self.commands, roster, state }
    }
}

/// What the commands remember from one tick to the next.
#[derive(Default)]
pub struct CommandState {
    shots: Shots,
    /// The events that are to be raised on the next tick.
    pub events: Vec<TriggerEvent>,
    /// The nebula that the sky becomes at the next jump.
    next_nebula: Option<u32>,
    /// Whether each of these records is left out after the next jump.
    absent_after_jump: BTreeMap<usize, bool>,
    /// The records of the ships that are going through a gate.
    pub using_gate: BTreeSet<usize>,
    /// The ships that have jumped in, and have yet to slow down.
    pub jumping_in: BTreeSet<Object>,
    /// The script has asked for the end.
    pub is_terminated: bool,
    /// The script has sent the players home for firing on a friend.
    pub is_recalled: bool,
}

impl CommandState {
    pub fn write_state(&self, state: &mut StateWriter) {
        let Self { shots, events, next_nebula, absent_after_jump, using_gate, jumping_in, is_terminated, is_recalled } =
            self;
        shots.write_state(state);
        state.list(events, |state, event| event.write_state(state));
        state.slice(next_nebula.as_slice());
        state.list(absent_after_jump, |state, (&record, &is_absent)| {
            state.count(record).flag(is_absent);
        });
        write_records(state, using_gate);
        state.list(jumping_in, |state, ship| {
            state.plain(ship);
        });
        state.flag(*is_terminated).flag(*is_recalled);
    }
}

fn write_records<'a>(state: &mut StateWriter, records: impl IntoIterator<Item = &'a usize>) {
    state.list(records, |state, &record| {
        state.count(record);
    });
}

/// Carries out a script's commands in the world.
pub struct Executor<'a> {
    pub world: &'a mut World,
    pub game: &'a Combat,
    commands: &'a Lookup<CommandRef>,
    pub roster: &'a Roster,
    pub state: &'a mut CommandState,
}

/// The name of a nebula's sky, if the retail game gives it one.
pub fn sky(host: &Host, nebula: u32) -> Option<String> {
    let name = format!("{PREFIX}nebula{nebula}");
    let path = format!("skies/{name}.toml");
    if host.files.exists(path.as_str().into()) == Ok(true) { Some(name) } else { None }
}

impl Executor<'_> {
    /// Runs one of the game's commands that may have to wait.
    fn poll(&mut self, name: &str, arguments: &[Value], waited: u32) -> Result<Status> {
        let Some(command) = self.commands.get(self.world, Name::new(name)) else {
            return Err(Error::new(format_args!("no plugin provides the command {name}")));
        };
        let answer = command.run(self.world, arguments.into(), waited)?;
        Ok(if answer.waiting { Status::Waiting } else { Status::Done })
    }

    /// Runs one of the game's commands.
    pub fn ask(&mut self, name: &str, arguments: &[Value]) -> Result {
        self.poll(name, arguments, 0)?;
        Ok(())
    }

    /// The ships and components that a command's first argument reaches.
    fn targets_of(&self, call: &Call) -> Vec<Target> {
        let Some(first) = call.arguments.first() else { return Vec::new() };
        let Some(reference) = Reference::from_value(first.value) else { return Vec::new() };
        let dte = &self.roster.dte;
        let mut targets = dte.targets_in(Member { reference, component: first.component });
        let names_one_ship = reference.ship().is_some();
        let reaches_players = dte.reaches_player(call.command as u8).unwrap_or(call.command.usually_reaches_player());
        if !names_one_ship && !reaches_players {
            targets.retain(|target| !self.roster.is_player(target.ship));
        }
        targets
    }

    /// Makes the changes that wait for a player's next jump.
    pub fn finish_jump(&mut self) -> Result {
        for (record, is_absent) in std::mem::take(&mut self.state.absent_after_jump) {
            self.ask("set_absent", values![self.roster.ship_names([record]), is_absent])?;
        }
        self.change_sky()
    }

    fn change_sky(&mut self) -> Result {
        if let Some(nebula) = self.state.next_nebula.take()
            && let Some(name) = sky(&self.game.host, nebula)
        {
            self.ask("set_sky", values![name])?;
        }
        Ok(())
    }

    fn warn_of_missing(&self, what: std::fmt::Arguments) {
        let error = Error::new(format_args!("{what} is not implemented, so the script goes on without it"));
        self.game.host.warn(error.help("`sortie check` lists what each mission lacks."));
    }

    /// The share of its armour that a ship or component has left. None if it is not there.
    fn armour_left(&self, target: Target) -> Option<f64> {
        let ship = self.roster.object(self.world, target.ship)?;
        if !self.game.is_intact(self.world, ship) {
            return None;
        }
        let Some(index) = target.component else { return Some(self.game.health(self.world, ship)) };
        let components = self.game.components_of(self.world, ship);
        let component = components.get(usize::from(index))?;
        Some(f64::from(component.armour / component.full_armour))
    }
}

impl Environment for Executor<'_> {
    fn run(&mut self, call: &Call, steps: &mut usize) -> Result<Status> {
        if call.command.support() == Support::Missing {
            self.warn_of_missing(format_args!("the command {:?}", call.command));
            return Ok(Status::Done);
        }
        let targets = self.targets_of(call);
        *steps += STEPS_A_SHIP * targets.len();
        self.execute(call, &targets)
    }

    fn draw_random(&mut self) -> u32 {
        self.world.draw()
    }

    fn damage(&self, target: Target) -> u32 {
        let left = self.armour_left(target).unwrap_or(0.0).clamp(0.0, 1.0);
        (100.0 - 100.0 * left) as u32
    }

    fn warn(&mut self, problem: Error) {
        self.game.host.warn(problem);
    }
}
