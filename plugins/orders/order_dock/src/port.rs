//! The ports of a ship, and which of them another ship takes.

use crate::{ORDER_MEMORY, dock::NAME};
use sortie_sdk::{
    math::attitude,
    order::{Flying, Memory},
    parts::place_in_model,
    prelude::*,
};

sortie_sdk::settings! {
    pub struct PortTable in "ship.port" {
        /// Where the middle of a docked ship is, in this ship's frame, if it has one port that all ships share.
        #[setting(range = -1e6..=1e6)]
        at: Option<Vector>,
        /// The pitch, yaw and roll of a ship at that port, in degrees. It comes in nose first.
        #[setting(default = Vector::zeros(), range = -360.0..=360.0)]
        turn: Vector,
        /// In place of `at`: ports that each take one ship. They are numbered from 0.
        list: Vec<PortRecord>,
        /// Whether it restores missiles, countermeasures, fuel and guns, and then lets go.
        #[setting(default = false)]
        supplies: bool,
        /// How many ticks a ship stays docked for. Without this it stays until it is supplied, or is told to undock.
        #[setting(range = 0..=100_000_000)]
        stay: Option<u32>,
        /// Whether the order ends as a ship docks, which leaves it at rest in the port and free to take another.
        #[setting(default = false)]
        releases: bool,
        /// Whether a docked ship can be targeted and hit.
        #[setting(default = false)]
        exposed: bool,
        /// The point of this ship that is put on the port when it docks at another, if that is not its middle.
        #[setting(range = -1e6..=1e6)]
        own: Option<Vector>,
    }

    pub struct PortRecord in "ship.port.list" {
        /// Where the middle of a docked ship is, in this ship's frame.
        #[setting(range = -1e6..=1e6)]
        at: Vector,
        /// Its pitch, yaw and roll there, in degrees. It comes in nose first.
        #[setting(default = Vector::zeros(), range = -360.0..=360.0)]
        turn: Vector,
    }
}

/// The kind of attachment that is a port, in a ship whose type gives none.
const PORT_POINT: Name = Name::new("port");
/// Of the order's memory, this number is one more than that of the port that the ship has claimed.
const CLAIM: usize = 0;

/// The port that a ship is to dock at.
pub enum Choice {
    /// Its place, in the other ship's frame.
    Port(Place),
    /// Every port that would do is taken.
    Wait,
    /// There is no such port.
    Missing,
}

impl PortTable {
    /// Whether the ship has just the one port `at`, which players take turns at and other ships share.
    pub fn is_shared(&self) -> bool {
        self.at.is_some() && self.list.is_empty()
    }

    /// The ports that each take one ship: those of the list, or else of the model.
    pub fn numbered(&self, view: &View, ship: Object) -> Vec<Place> {
        if !self.list.is_empty() {
            return self.list.iter().map(|port| place(port.at, attitude(port.turn))).collect();
        }
        let Some(model) = view.model(ship) else { return Vec::new() };
        let points = view.attachments(ship, PORT_POINT);
        points.map(|point| place_in_model(model, &[], point.part as usize, When::Now) * point.pose.na()).collect()
    }
}

pub struct Ports {
    memories: Column<Memory>,
}

impl Ports {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { memories: host.column(ORDER_MEMORY)? })
    }

    /// The memory of each other ship that is docking with the same target.
    pub fn others(&self, flying: &Flying) -> Vec<(Object, Memory)> {
        let is_docking = |task: &Task| task.order == Name::new(NAME) && task.target == flying.task.target;
        let mut ships = flying.combat.tasks.matching(flying.world, is_docking);
        ships.retain(|&ship| ship != flying.ship);
        ships.into_iter().map(|ship| (ship, self.memories.read(flying.world, ship))).collect()
    }

    /// The port that the order names, or else the first that is free. The ship keeps it until its order ends.
    pub fn claim(&self, flying: &mut Flying, table: &PortTable) -> Choice {
        if let Some(at) = table.at.filter(|_| table.is_shared()) {
            return Choice::Port(place(at, attitude(table.turn)));
        }
        let Task { target, index, has_index, .. } = flying.task;
        let ports = table.numbered(flying.world, target);
        if flying.memory.numbers[CLAIM] == 0 {
            let wanted: Vec<u32> =
                (0..ports.len() as u32).filter(|&port| has_index == 0 || port as i32 == index).collect();
            if wanted.is_empty() {
                return Choice::Missing;
            }
            let taken: Vec<u32> = self.others(flying).iter().map(|(_, memory)| memory.numbers[CLAIM]).collect();
            let Some(free) = wanted.into_iter().find(|port| !taken.contains(&(port + 1))) else { return Choice::Wait };
            flying.memory.numbers[CLAIM] = free + 1;
        }
        ports.get(flying.memory.numbers[CLAIM] as usize - 1).map_or(Choice::Missing, |&port| Choice::Port(port))
    }
}

/// Where a ship's middle is when a point of its own is on a port.
pub fn berth_at(port: &Place, own_point: Vector) -> Place {
    place(port.translation.vector - port.rotation * own_point, port.rotation)
}
