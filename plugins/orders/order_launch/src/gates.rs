//! Which carrier and gate a ship takes.

use crate::{LONGEST_CHAIN, Settings};
use sortie_sdk::{
    abi::game::launch::{LAUNCH, LaunchFlags},
    game::fault,
    launch::LAUNCH_POINT,
    prelude::*,
    state::StateWriter,
};
use std::{cell::RefCell, collections::BTreeMap};

/// One gate of one carrier, which need not have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gate {
    pub carrier: Object,
    pub number: i32,
}

/// A launch from whatever has this name, at a gate or by the gate search. `number` is the ship's turn in the search.
pub fn launch_task(game: &Game, view: &View, from: Option<&str>, gate: Option<i32>, number: u32) -> Result<Task> {
    let mut task = Task { order: LAUNCH, number, ..Task::default() };
    let Some(from) = from else { return Ok(task) };
    if game.shipyard(view)?.is_group(Name::new(from))? {
        task.group = view.intern(from);
        return Ok(task);
    }
    task.target = game.first_named(view, from)?;
    if let Some(gate) = gate {
        task.index = gate;
        task.has_index = 1;
    }
    Ok(task)
}

/// The gate search: counts `turn` launch points along the carriers. If they run out, the last is the
/// carrier, with a gate one past its last point.
fn search(carriers: &[Object], turn: u32, points_of: impl Fn(Object) -> usize) -> Option<Gate> {
    let mut left = turn as usize;
    let mut found = None;
    for &carrier in carriers {
        let points = points_of(carrier);
        found = Some(Gate { carrier, number: left.min(points) as i32 });
        if left < points {
            break;
        }
        left -= points;
    }
    found
}

pub struct Gates {
    game: Game,
    settings: Settings,
    /// The last ship to take each gate, so that a second can be warned of.
    takers: RefCell<BTreeMap<Gate, Object>>,
}

impl Gates {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Game::new(host)?, settings: host.settings()?, takers: RefCell::default() })
    }

    /// Finds the gate that a ship's task asks for, and takes it. If the ship could not leave from there, it says why.
    pub fn take(&self, world: &mut World, ship: Object) -> Result<Option<Gate>> {
        let asked_for = self.asked_for(world, &self.game.tasks.read(world, ship))?;
        let is_on_a_ship = |gate: &Gate| self.game.ships.read(world, gate.carrier).kind != Name::NONE;
        let Some(gate) = asked_for.filter(is_on_a_ship) else {
            let name = world.name_of(ship);
            let cause = Error::new(format_args!("{name:?} has no carrier to launch from"))
                .help("name one that is still there.");
            fault(&self.game.host, world, self.settings.release_without_target, cause, "it is let go where it is");
            return Ok(None);
        };
        if !self.can_ride(world, ship, gate.carrier) {
            let name = world.name_of(ship);
            let message = format!(
                "{name:?} would ride itself, or a chain of over {LONGEST_CHAIN} ships, so it is let go where it is"
            );
            self.game.host.warn(Error::new(message).help("launch it from another carrier."));
            return Ok(None);
        }

        let last_taker = self.takers.borrow_mut().insert(gate, ship);
        if let Some(other) = last_taker
            && other != ship
            && self.is_waiting_at(world, other, gate)
        {
            self.warn_of_overlap(world, other, ship, gate);
        }
        Ok(Some(gate))
    }

    fn asked_for(&self, view: &View, task: &Task) -> Result<Option<Gate>> {
        let points_of = |carrier: Object| view.attachments(carrier, LAUNCH_POINT).count();
        if task.group != Name::NONE {
            let members = self.game.shipyard(view)?.members(view, view.text_of(task.group).into())?;
            // The original's search starts from the first object, and stays there if it meets no ship.
            let start = view.objects().next().map(|first| Gate { carrier: first, number: 0 });
            return Ok(search(&members, task.number, points_of).or(start));
        }
        if task.has_index == 0 {
            return Ok(search(&[task.target], task.number, points_of));
        }
        Ok(Some(Gate { carrier: task.target, number: task.index }))
    }

    /// Whether the carrier, its own carrier and so on come to an end in time, and without coming back to the ship.
    fn can_ride(&self, view: &View, ship: Object, carrier: Object) -> bool {
        let mut link = carrier;
        for _ in 0..=LONGEST_CHAIN {
            if !view.is_alive(link) {
                return true;
            }
            if link == ship {
                return false;
            }
            link = self.game.launches.read(view, link).carrier;
        }
        false
    }

    fn is_waiting_at(&self, view: &View, ship: Object, gate: Gate) -> bool {
        let state = self.game.launches.read(view, ship);
        state.carrier == gate.carrier && state.gate == gate.number && !state.flags.has(LaunchFlags::RELEASED)
    }

    fn warn_of_overlap(&self, view: &View, first: Object, second: Object, gate: Gate) {
        let message = format!(
            "{:?} and {:?} both wait at gate {} of {:?}, so they overlap until they leave",
            view.name_of(first),
            view.name_of(second),
            gate.number,
            view.name_of(gate.carrier),
        );
        self.game.host.warn(Error::new(message).help("give each its own gate."));
    }

    pub fn write_state(&self, state: &mut StateWriter) {
        state.list(self.takers.borrow().iter(), |state, (gate, ship)| {
            state.plain(&gate.carrier).plain(&gate.number).plain(ship);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A carrier with as many launch points as its slot's number.
    fn carrier(points: u32) -> Object {
        Object { slot: points, generation: 1 }
    }

    fn gate_for(turn: u32) -> Option<Gate> {
        search(&[carrier(2), carrier(0), carrier(3)], turn, |carrier| carrier.slot as usize)
    }

    #[test]
    fn the_search_goes_from_carrier_to_carrier_past_one_with_no_points() {
        assert_eq!(gate_for(1), Some(Gate { carrier: carrier(2), number: 1 }));
        assert_eq!(gate_for(2), Some(Gate { carrier: carrier(3), number: 0 }));
    }

    #[test]
    fn once_the_points_run_out_every_ship_gets_the_gate_past_the_last() {
        assert_eq!(gate_for(5), Some(Gate { carrier: carrier(3), number: 3 }));
        assert_eq!(gate_for(99), gate_for(5));
        assert_eq!(search(&[], 0, |_| 1), None);
    }
}
