//! The script's way to the world. Most of its commands become some of those that Luau has.

mod blast;
pub mod camera;
mod cast;
mod commands;
mod components;
mod deeds;
pub mod display;
mod moving;
mod orders;
mod searches;
mod ships;
mod space;
mod speech;
mod stacks;
mod torpedoes;

use crate::{
    machine::{Call, Environment, Status, TriggerEvent},
    reference::{Reference, Target},
    roster::Roster,
    story::Tally,
};
pub use blast::SuperExplosion;
use sortie_sdk::{
    command::CommandRef,
    order::{SimpleOrder, Then},
    prelude::*,
    state::StateWriter,
};
pub use space::sky;
pub use speech::has_speaker;
use std::collections::{BTreeMap, BTreeSet};
pub use torpedoes::Strike;

/// What a command costs of the script's budget for each ship that it reaches.
const STEPS_A_SHIP: usize = 10;
/// The most warnings that are kept for the report of a check.
const MOST_WARNINGS: usize = 20;

/// A command's arguments, each made a [`Value`].
macro_rules! values {
    ($($argument:expr),*) => { &[$(Value::from($argument)),*] };
}
pub(crate) use values;

/// The orders that only hold a place on a stack. The executor runs them, as they need the mission's file.
pub fn placeholders() -> [SimpleOrder; 3] {
    [deeds::DEED, searches::HUNT, searches::GATHER]
        .map(|name| SimpleOrder::new(name, |_| Ok(Then::Hold)).single_minded())
}

/// The columns through which other plugins learn what a script has said of a ship.
struct Marks {
    always_ejects: Column<u32>,
    /// No ion cannon picks it.
    spared: Column<u32>,
    unlit: Column<u32>,
    /// A bit for each component that a player cannot pick.
    barred_components: Column<u64>,
    /// It never turns on an attacker.
    unprovoked: Column<u32>,
    /// Its top order has yet to run.
    order_is_new: Column<u32>,
}

/// The game's columns and commands.
pub struct Services {
    pub game: Combat,
    commands: Lookup<CommandRef>,
    marks: Marks,
}

impl Services {
    pub fn new(host: &Host) -> Result<Self> {
        let marks = Marks {
            always_ejects: host.column("sortie.always_ejects")?,
            spared: host.column("sortie.spared")?,
            unlit: host.column("sortie.unlit")?,
            barred_components: host.column("sortie.barred_components")?,
            unprovoked: host.column("sortie.unprovoked")?,
            order_is_new: host.column("sortie.order_is_new")?,
        };
        Ok(Self { game: Combat::new(host)?, commands: host.lookup(), marks })
    }

    pub fn executor<'a>(
        &'a self,
        world: &'a mut World,
        roster: &'a Roster,
        state: &'a mut CommandState,
    ) -> Executor<'a> {
        Executor { world, game: &self.game, commands: &self.commands, marks: &self.marks, roster, state }
    }
}

/// What the commands remember from one tick to the next.
pub struct CommandState {
    pub cast: cast::Cast,
    pub camera: camera::Camera,
    pub display: display::Display,
    pub space: space::Space,
    moving: moving::Moving,
    blast: Option<blast::Blast>,
    pub tally: Tally,
    pub strike: Strike,
    /// The orders that wait for each ship's set piece to end.
    held_orders: BTreeMap<Object, Vec<Task>>,
    /// The events that are to be raised on the next tick.
    pub events: Vec<TriggerEvent>,
    /// The records whose loss the triggers are to forget.
    pub revived: Vec<usize>,
    /// The script has asked for the end.
    pub is_terminated: bool,
    /// What has been warned of. Nothing in the simulation reads it.
    pub warnings: BTreeSet<String>,
}

impl CommandState {
    pub fn new(view: &View, roster: &Roster) -> Self {
        Self {
            cast: cast::Cast::new(view, roster),
            camera: camera::Camera::default(),
            display: display::Display::default(),
            space: space::Space::default(),
            moving: moving::Moving::default(),
            blast: None,
            tally: Tally::default(),
            strike: Strike::default(),
            held_orders: BTreeMap::new(),
            events: Vec::new(),
            revived: Vec::new(),
            is_terminated: false,
            warnings: BTreeSet::new(),
        }
    }

    pub fn write_state(&self, state: &mut StateWriter) {
        let Self {
            cast,
            camera,
            display,
            space,
            moving,
            blast,
            tally,
            strike,
            held_orders,
            events,
            revived,
            is_terminated,
            warnings: _,
        } = self;
        cast.write_state(state);
        camera.write_state(state);
        display.write_state(state);
        space.write_state(state);
        moving.write_state(state);
        state.list(blast, |state, blast| blast.write_state(state));
        tally.write_state(state);
        state.slice(&[strike.torpedo, strike.victim]).list(held_orders, |state, (ship, tasks)| {
            state.plain(ship).slice(tasks);
        });
        state.list(events, |state, event| event.write_state(state));
        write_records(state, revived);
        state.flag(*is_terminated);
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
    marks: &'a Marks,
    pub roster: &'a Roster,
    pub state: &'a mut CommandState,
}

impl Executor<'_> {
    pub fn has_command(&self, name: &str) -> bool {
        self.commands.get(self.world, Name::new(name)).is_some()
    }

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

    /// As [`ask`](Self::ask), where what follows must be done whatever comes of it.
    pub fn tell(&mut self, name: &str, arguments: &[Value]) {
        if let Err(problem) = self.ask(name, arguments) {
            self.warn(problem);
        }
    }

    /// A record's object, while it is in the world.
    pub fn object(&self, record: usize) -> Option<Object> {
        self.state.cast.object(self.world, record)
    }

    pub fn record_of(&self, object: Object) -> Option<usize> {
        self.state.cast.actors.get(&object).map(|actor| actor.record)
    }

    pub fn kind_of(&self, object: Object) -> Option<u16> {
        self.record_of(object).map(|record| self.roster.kind(record))
    }

    fn is_ship(&self, object: Object) -> bool {
        self.game.ships.read(self.world, object).kind != Name::NONE
    }

    /// What the game's commands call an object. [`Object::NONE`] is no argument.
    fn name(&self, object: Object) -> Value {
        if self.world.is_alive(object) { self.world.name_of(object).into() } else { Value::None }
    }

    pub fn names(&self, objects: &[Object]) -> Value {
        Value::List(objects.iter().map(|&object| self.name(object)).collect())
    }

    /// The ships, points and components that one of a call's arguments stands for.
    fn targets_in(&self, call: &Call, index: usize) -> Vec<Target> {
        call.member(index).map(|member| self.roster.dte.targets_in(member)).unwrap_or_default()
    }

    /// Those of some targets' objects that are in the world.
    fn objects_of(&self, targets: &[Target]) -> Vec<Object> {
        targets.iter().filter_map(|target| self.object(target.ship)).collect()
    }

    /// The first object that one of a call's arguments stands for, or none.
    fn first_in(&self, call: &Call, index: usize) -> Object {
        self.objects_of(&self.targets_in(call, index)).first().copied().unwrap_or_default()
    }

    /// What a command's first argument reaches. Through a group, some commands pass over the players.
    fn targets_of(&self, call: &Call) -> Vec<Target> {
        let mut targets = self.targets_in(call, 0);
        let dte = &self.roster.dte;
        let reaches_players = dte.reaches_player(call.command as u8).unwrap_or(call.command.usually_reaches_player());
        if !targets.is_empty() && call.reference(0).and_then(Reference::ship).is_none() && !reaches_players {
            targets.retain(|target| !self.roster.is_player(target.ship));
        }
        targets
    }

    /// The share of its armour that a ship or component has left. None if it is not there.
    fn armour_left(&self, target: Target) -> Option<f64> {
        let ship = self.object(target.ship)?;
        if !self.game.is_intact(self.world, ship) {
            return None;
        }
        let Some(index) = target.component else { return Some(self.game.health(self.world, ship)) };
        let components = self.game.components_of(self.world, ship);
        let component = components.get(usize::from(index))?;
        Some(f64::from(component.armour / component.full_armour))
    }

    /// What goes on by itself on each tick, after the script has run. One part that fails does not stop the rest.
    pub fn carry_on(&mut self) {
        self.state.strike = Strike::default();
        let tended = self.tend_orders();
        self.move_along();
        let results = [tended, self.advance_camera(), self.advance_display(), self.advance_blast()];
        for problem in results.into_iter().filter_map(Result::err) {
            self.warn(problem);
        }
    }
}

impl Environment for Executor<'_> {
    fn run(&mut self, call: &Call, steps: &mut usize) -> Result<Status> {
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
        if self.state.warnings.len() < MOST_WARNINGS {
            self.state.warnings.insert(problem.message.to_string());
        }
        self.game.host.warn(problem);
    }

    fn carried_variable(&self, number: usize) -> Option<u32> {
        self.roster.carried.variable(number)
    }
}
