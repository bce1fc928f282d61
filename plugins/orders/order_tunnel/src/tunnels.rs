//! Every gate and warp tunnel of the mission, and their upkeep.

use crate::{
    Settings,
    gate::Gate,
    gate_in, gate_out,
    keys::GateTable,
    passage::{CUT_OFF_COLUMN, CutOff},
    warp::WarpTunnel,
};
use sortie_sdk::{abi::space::Vec3, events::Wrecked, order::Memory, prelude::*, read::table, state::StateWriter};
use std::{cell::RefCell, collections::BTreeMap};

pub struct Tunnels {
    pub game: Combat,
    pub settings: Settings,
    pub cuts: Column<[f32; CutOff::ENDS]>,
    /// For a player whose goal is a gate that can be flown into, the point to steer for. The autopilot reads it.
    pub ways_in: Column<Vec3>,
    pub memories: Column<Memory>,
    /// One whose object is gone stays, as a ship may still be coming out of it.
    pub gates: RefCell<BTreeMap<Object, Gate>>,
    pub warps: RefCell<Vec<WarpTunnel>>,
}

impl Tunnels {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            game: Combat::new(host)?,
            settings: host.settings()?,
            cuts: host.column(CUT_OFF_COLUMN)?,
            ways_in: host.column("sortie.way_in")?,
            memories: host.column("order_memory")?,
            gates: RefCell::default(),
            warps: RefCell::default(),
        })
    }

    pub fn write_state(&self, state: &mut StateWriter) {
        state.list(self.gates.borrow().values(), |state, gate| gate.write_state(state));
        state.list(self.warps.borrow().iter(), |state, warp| warp.write_state(state));
    }

    /// A copy of the gate at an object.
    pub fn gate(&self, object: Object) -> Option<Gate> {
        self.gates.borrow().get(&object).cloned()
    }

    /// Adds a gate, or replaces the one at its object.
    pub fn put_gate(&self, gate: Gate) {
        self.gates.borrow_mut().insert(gate.object, gate);
    }

    /// Changes the gate at an object, if there is one. It works on a copy, so `change` may call other plugins.
    pub fn change_gate(&self, object: Object, change: impl FnOnce(&mut Gate)) {
        if let Some(mut gate) = self.gate(object) {
            change(&mut gate);
            self.put_gate(gate);
        }
    }

    /// Makes a living ship or point a closed gate, unless it is a gate already.
    pub fn make_gate(&self, view: &View, object: Object) -> Result {
        if !view.is_alive(object) || self.gate(object).is_some() {
            return Ok(());
        }
        let keys: GateTable = if self.game.is_intact(view, object) {
            self.game.type_table(view, object, "gate")?
        } else {
            table(&Node::default(), "gate")?
        };
        self.put_gate(Gate::new(view, object, keys));
        Ok(())
    }

    /// Forgets each of a gate's ships that is no longer on its way through.
    fn forget_stragglers(&self, view: &View, gate: &mut Gate) {
        let held = [
            (&mut gate.arriving, gate_in::NAME),
            (&mut gate.exposed, gate_in::NAME),
            (&mut gate.caught, gate_in::NAME),
            (&mut gate.leaving, gate_out::NAME),
        ];
        for (ship, order) in held {
            if self.game.tasks.read(view, *ship).order != Name::new(order) {
                *ship = Object::NONE;
            }
        }
    }
}

impl System for Tunnels {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::RIDERS)
    }

    fn run(&self, world: &mut World) -> Result {
        let mut gates = self.gates.take();
        for gate in gates.values_mut() {
            self.forget_stragglers(world, gate);
            gate.advance(&self.game, world)?;
        }
        self.gates.replace(gates);
        self.warps.borrow_mut().retain_mut(|warp| warp.lasts(&self.game, world));
        self.guide_players(world);
        self.take_ships_that_fly_in(world)
    }
}

impl Listener for Tunnels {
    /// The wreck of a ship that was cut in two lacks what the ship did.
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        for Wrecked { ship, wreck } in Wrecked::all(&events) {
            let cut = self.cuts.read(world, ship);
            if cut != [0.0; CutOff::ENDS] {
                self.cuts.change(world, wreck, |row| *row = cut);
                self.game.ship(world, wreck).set_flag(ShipFlags::INTANGIBLE, true);
            }
        }
        Ok(())
    }
}
