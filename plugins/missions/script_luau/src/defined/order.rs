//! The orders that files in `orders/` define.

use super::{
    file::{self, Definition},
    steering,
};
use crate::{
    script::{Access, Script},
    scripts::Scripts,
};
use mlua::{Function, Table, Value as Luau};
use sortie_sdk::{
    export::Provide,
    order::{Flying, SimpleOrder, Then},
    prelude::*,
};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

const FOLDER: &str = "orders";
const KEYS: [&str; 3] = ["update", "begin", "finish"];
/// A ship's order is in stage 0 until its script has begun it.
const BEGUN: u32 = 1;
/// Orders that have ended are finished after the mission's scripts have run, which may have ended them.
const RANK: i32 = 10;

struct Functions {
    script: Rc<Script>,
    begin: Option<Function>,
    update: Function,
    finish: Option<Function>,
}

/// What each of the functions is given, for one ship.
#[derive(Clone)]
struct Flight {
    name: String,
    state: Table,
    task: Luau,
    /// The number by which the script keeps `state`.
    kept: u32,
}

struct LuauOrder {
    scripts: Rc<Scripts>,
    definition: Definition<Functions>,
    /// The ships for which it has begun, and has not finished.
    flights: RefCell<BTreeMap<Object, Flight>>,
}

pub fn provide(host: &Host, scripts: &Rc<Scripts>) -> Result {
    for definition in Definition::all_in(host, host.files, FOLDER)? {
        let name = definition.name.clone().leak();
        let order = Rc::new(LuauOrder { scripts: scripts.clone(), definition, flights: RefCell::default() });
        host.provide_ranked(&order.definition.path, RANK, SystemRef::of(order.clone()))?;
        SimpleOrder::new(name, move |flying| Ok(order.update(flying))).single_minded().for_players().provide(host)?;
    }
    file::provide_check(host, scripts, FOLDER, |scripts, view, path| Functions::load(scripts, view, path).map(drop))
}

impl Functions {
    fn load(scripts: &Scripts, view: &View, path: &str) -> Result<Option<Self>> {
        let script = scripts.empty(view)?;
        let Some(table) = file::run(&script, Some(view), path, &KEYS)? else { return Ok(None) };
        let update = table.function("update")?.ok_or_else(|| table.lacks("update"))?;
        scripts.add(script.clone());
        Ok(Some(Self { script, begin: table.function("begin")?, update, finish: table.function("finish")? }))
    }

    /// Gives none after an error in the script, which has been told of.
    fn call(&self, world: &mut World, function: &Function, flight: &Flight) -> Option<Luau> {
        let arguments = (flight.name.as_str(), &flight.state, &flight.task);
        self.script.enter(Access::Change(world), || self.script.call(function, arguments))?
    }

    fn new_flight(&self, flying: &Flying) -> mlua::Result<Flight> {
        let Flying { world, task, .. } = flying;
        let mut fields = Fields::default().with("number", task.number);
        if world.is_alive(task.target) {
            fields.set("target", world.name_of(task.target));
        }
        if task.group != Name::NONE {
            fields.set("group", world.text_of(task.group));
        }
        if task.has_index != 0 {
            fields.set("index", task.index);
        }
        let state = self.script.sandbox.lua.create_table()?;
        let kept = self.script.keep(&state)?;
        Ok(Flight { name: world.name_of(flying.ship), state, task: self.script.to_luau(&fields.into())?, kept })
    }
}

impl LuauOrder {
    /// Any failure ends the order for this ship.
    fn update(&self, flying: &mut Flying) -> Then {
        self.try_update(flying).unwrap_or(Then::Done)
    }

    fn try_update(&self, flying: &mut Flying) -> Option<Then> {
        let functions = self.definition.get(|path| Functions::load(&self.scripts, flying.world, path))?;
        if flying.memory.stage != BEGUN || !self.flights.borrow().contains_key(&flying.ship) {
            flying.enter(BEGUN);
            self.begin(functions, flying)?;
        }
        // The script may have given the ship another order.
        let is_current = |flying: &Flying| flying.combat.tasks.read(flying.world, flying.ship) == flying.task;
        if !is_current(flying) {
            return Some(Then::Hold);
        }
        let flight = self.flights.borrow().get(&flying.ship)?.clone();
        let returned = functions.call(flying.world, &functions.update, &flight)?;
        if is_current(flying) { self.definition.or_warn(steering::obey(flying, &returned)) } else { Some(Then::Hold) }
    }

    fn begin(&self, functions: &Functions, flying: &mut Flying) -> Option<()> {
        self.finish(functions, flying.world, flying.ship);
        let flight = functions.new_flight(flying).map_err(|error| functions.script.explain(&error, None));
        let flight = self.definition.or_warn(flight)?;
        self.flights.borrow_mut().insert(flying.ship, flight.clone());
        if let Some(begin) = &functions.begin {
            functions.call(flying.world, begin, &flight)?;
        }
        Some(())
    }

    fn finish(&self, functions: &Functions, world: &mut World, ship: Object) {
        let Some(flight) = self.flights.borrow_mut().remove(&ship) else { return };
        if let Some(finish) = &functions.finish {
            functions.call(world, finish, &flight);
        }
        self.definition.or_warn(functions.script.release(flight.kept).map_err(Error::new));
    }
}

/// `finish` runs from here, and not as the order leaves the stack, so that it is free to give orders itself.
impl System for LuauOrder {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::MISSION)
    }

    fn run(&self, world: &mut World) -> Result {
        let Some(functions) = self.definition.loaded() else { return Ok(()) };
        let game = &self.scripts.game;
        let name = Name::new(&self.definition.name);
        let has_ended = |&ship: &Object| !game.is_intact(world, ship) || game.tasks.read(world, ship).order != name;
        let ended: Vec<Object> = self.flights.borrow().keys().copied().filter(has_ended).collect();
        for ship in ended {
            self.finish(functions, world, ship);
        }
        Ok(())
    }
}
