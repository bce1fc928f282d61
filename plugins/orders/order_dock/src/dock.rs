//! Docking: a ship comes up behind a port and slides in. A supply ship rearms it and lets it go.

use crate::{
    ORDER_MEMORY, Settings, give_up,
    glide::{self, Glide},
};
use sortie_sdk::{
    command::{Call, Command, Sort, done, work},
    events::{Arrived, Docked, Supplied},
    math::locate,
    order::{Flying, Memory, Then},
    prelude::*,
};

pub const NAME: &str = "dock";

/// The order's stages. The age runs on from `SLIDING_IN` through `DOCKED`.
const APPROACHING: u32 = 0;
const SLIDING_IN: u32 = 1;
const DOCKED: u32 = 2;
const BACKING_OUT: u32 = 3;

/// The slide starts this far behind the port.
const SLIDE_LENGTH: f64 = 10_000.0;
/// Each seat's slide starts and ends this far to the left of the last seat's, so that players do not meet there.
const LANE_WIDTH: f64 = 5000.0;
/// The ship joins it from within this distance.
const JOINING_DISTANCE: f64 = 2000.0;
const SLIDE_TIME: Ticks = Ticks(1000);
const SUPPLY_TIME: Ticks = Ticks(500);
const BACKING_TIME: Ticks = Ticks(300);

sortie_sdk::settings! {
    pub struct PortTable in "ship.port" {
        /// Where the middle of a docked ship is, in this ship's frame. With none, nothing can dock.
        #[setting(range = -1e6..=1e6)]
        at: Option<Vector>,
        /// Whether it restores missiles, countermeasures, fuel and guns, and then lets go.
        #[setting(default = false)]
        supplies: bool,
    }
}

fn supply(combat: &Combat, world: &mut World, ship: Object) {
    combat.arms.change(world, ship, |arms| {
        for rack in &mut arms.racks {
            rack.count = rack.full;
        }
        arms.countermeasures = arms.full_countermeasures;
        arms.rounds = arms.full_rounds;
        arms.charge = arms.capacity;
    });
    combat.handling.change(world, ship, |handling| handling.fuel = handling.tank);
    world.emit(Supplied { ship });
}

/// The command `resupply`.
pub fn resupply(host: &Host) -> Result<Command> {
    let combat = Combat::new(host)?;
    let run = move |call: &mut Call| {
        for ship in call.ships_costing(0, work::HEAVY)? {
            supply(&combat, call.world, ship);
        }
        done()
    };
    let help = "Restores the ships' missiles, countermeasures, fuel and guns.";
    Ok(Command::new("resupply", help, run).takes("who", Sort::SHIPS))
}

pub struct DockOrder {
    settings: Settings,
    memories: Column<Memory>,
}

impl DockOrder {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { settings: host.settings()?, memories: host.column(ORDER_MEMORY)? })
    }

    /// Whether a player has to wait for another, who is using the port.
    fn must_wait(&self, flying: &Flying) -> bool {
        let is_at_port = |other: Object| {
            let task = flying.combat.tasks.read(flying.world, other);
            let is_docking = task.order == Name::new(NAME) && task.target == flying.task.target;
            is_docking && self.memories.read(flying.world, other).stage != APPROACHING
        };
        flying.is_player() && flying.combat.players(flying.world).any(|(_, other)| is_at_port(other))
    }

    pub fn update(&self, flying: &mut Flying) -> Result<Then> {
        if !flying.world.is_step() {
            return Ok(Then::Hold);
        }
        let game = flying.combat;
        let ship = flying.ship;
        let target = flying.task.target;
        if !game.is_intact(flying.world, target) {
            return Ok(give_up(flying, &self.settings, target, "port"));
        }
        let PortTable { at: Some(port), supplies } = game.type_table(flying.world, target, "port")? else {
            return Ok(give_up(flying, &self.settings, target, "port"));
        };
        let lane = game.seat_of(flying.world, ship).unwrap_or(0);
        let behind_port = port - Vector::new(lane as f64 * LANE_WIDTH, 0.0, SLIDE_LENGTH);

        match flying.memory.stage {
            APPROACHING => {
                let start = locate(&flying.world.place(target), behind_port);
                if !flying.has_reached(start, JOINING_DISTANCE) {
                    return Ok(Then::Steer(flying.toward(start, 1.0)));
                }
                if self.must_wait(flying) {
                    return Ok(Then::Steer(Controls::default()));
                }
                glide::begin(flying, target, SLIDING_IN);
            }
            SLIDING_IN if flying.age() >= SLIDE_TIME.0 => {
                flying.world.emit(Docked { ship, with: target });
                flying.world.emit(Arrived { ship, at: None });
                flying.ship().set_throttle(0.0);
                flying.memory.stage = DOCKED;
            }
            DOCKED if supplies && flying.age() >= SLIDE_TIME.0 + SUPPLY_TIME.0 => {
                supply(game, flying.world, ship);
                glide::begin(flying, target, BACKING_OUT);
            }
            BACKING_OUT if flying.age() >= BACKING_TIME.0 => {
                flying.ship().set_throttle(0.0);
                return Ok(Then::Done);
            }
            _ => {}
        }

        let corner = port.lerp(&behind_port, 0.5);
        let glide = if flying.memory.stage == BACKING_OUT {
            Glide { corner, end: place(behind_port, Rotation::identity()), length: BACKING_TIME }
        } else {
            Glide { corner, end: place(port, Rotation::identity()), length: SLIDE_TIME }
        };
        glide.advance(flying, target);
        Ok(Then::Hold)
    }
}
