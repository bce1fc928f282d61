//! Docking: a ship comes up behind a port and slides in. It backs out once it is supplied, or is told to.

use crate::{
    Settings, end_for_lack_of, give_up,
    glide::{self, Glide},
    limpet::{LimpetTable, Limpets},
    port::{Choice, PortTable, Ports, berth_at},
};
use sortie_sdk::{
    command::{Answer, Call, Command, OBJECTS, Sort, done, work},
    events::{Arrived, Docked, Supplied},
    math::locate,
    order::{Flying, Then},
    prelude::*,
};

pub const NAME: &str = "dock";

/// The order's stages. The age runs on from `SLIDING_IN` through `DOCKED`.
pub const APPROACHING: u32 = 0;
pub const SLIDING_IN: u32 = 1;
const DOCKED: u32 = 2;
const BACKING_OUT: u32 = 3;

/// The slide starts this far behind the port.
pub const SLIDE_LENGTH: f64 = 10_000.0;
/// Each seat's slide starts and ends this far to the left of the last seat's, so that players do not meet there.
const LANE_WIDTH: f64 = 5000.0;
/// The ship joins it from within this distance.
pub const JOINING_DISTANCE: f64 = 2000.0;
pub const SLIDE_TIME: Ticks = Ticks(1000);
const SUPPLY_TIME: Ticks = Ticks(500);
const BACKING_TIME: Ticks = Ticks(300);

sortie_sdk::events! {
    /// A docked ship has backed out of its port, or has lost the ship that it was docked with.
    pub struct Undocked = "undocked" in Simulation {
        /// The ship.
        ship: Object,
        /// The ship that it was docked with.
        from: Object,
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

/// The commands `dock_at` and `undock`.
pub fn commands() -> [Command; 2] {
    let dock_help = "Has the ships dock at one port of another, in turn. Ports are numbered from 0.";
    let undock_help =
        "Has the ships back out of their ports, or give up docking. The event undocked says when they are out.";
    [
        Command::new("dock_at", dock_help, dock_at)
            .takes("who", Sort::SHIPS)
            .takes("with", Sort::TEXT)
            .naming(OBJECTS)
            .takes("port", Sort::WHOLE)
            .within(0.0..=1e6),
        Command::new("undock", undock_help, undock).takes("who", Sort::SHIPS),
    ]
}

fn dock_at(call: &mut Call) -> Result<Answer> {
    let index = call.number(2) as i32;
    let task = Task { order: Name::new(NAME), target: call.first(1)?, index, has_index: 1, ..Task::default() };
    for ship in call.ships_costing(0, work::HEAVY)? {
        call.game.orders(call.world)?.push(call.world, ship, &task)?;
    }
    done()
}

fn undock(call: &mut Call) -> Result<Answer> {
    for ship in call.ships_costing(0, work::HEAVY)? {
        call.game.orders(call.world)?.signal(call.world, ship, Name::new(NAME))?;
    }
    done()
}

pub struct DockOrder {
    settings: Settings,
    ports: Ports,
    limpets: Limpets,
}

impl DockOrder {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { settings: host.settings()?, ports: Ports::new(host)?, limpets: Limpets::new(host)? })
    }

    /// Whether a player has to wait for another, who is using the port that they share.
    fn must_wait(&self, flying: &Flying) -> bool {
        let is_player = |ship: Object| flying.combat.seat_of(flying.world, ship).is_some();
        flying.is_player()
            && self.ports.others(flying).iter().any(|(other, memory)| is_player(*other) && memory.stage != APPROACHING)
    }

    pub fn update(&self, flying: &mut Flying) -> Result<Then> {
        if !flying.world.is_step() {
            return Ok(Then::Hold);
        }
        let kind = flying.world.text_of(flying.combat.ships.read(flying.world, flying.ship).kind);
        let then = match flying.combat.shipyard(flying.world)?.ship_type(kind.into())?.get("limpet") {
            Some(table) => self.limpets.dock(flying, &LimpetTable::read(table)?)?,
            None => self.dock(flying)?,
        };
        Ok(then.unwrap_or_else(|| self.report_missing_port(flying)))
    }

    fn report_missing_port(&self, flying: &mut Flying) -> Then {
        let Task { target, index, has_index, .. } = flying.task;
        if has_index == 0 || !flying.combat.is_intact(flying.world, target) {
            return give_up(flying, &self.settings, target, "port");
        }
        let help = "aim the order at a ship whose type has a [port] table. Its ports are numbered from 0.";
        end_for_lack_of(flying, &self.settings, target, &format!("port {index}"), help)
    }

    /// There is no answer if the target is lost, or has no such port.
    fn dock(&self, flying: &mut Flying) -> Result<Option<Then>> {
        let Flying { ship, combat: game, task: Task { target, signalled, .. }, .. } = *flying;
        if !game.is_intact(flying.world, target) {
            if matches!(flying.memory.stage, DOCKED | BACKING_OUT) {
                flying.world.emit(Undocked { ship, from: target });
            }
            return Ok(None);
        }
        if signalled != 0 && flying.memory.stage == APPROACHING {
            return Ok(Some(Then::Done));
        }
        let table: PortTable = game.type_table(flying.world, target, "port")?;
        match self.ports.claim(flying, &table) {
            Choice::Port(port) => {
                let own: PortTable = game.type_table(flying.world, ship, "port")?;
                Ok(Some(self.advance(flying, &table, &berth_at(&port, own.own.unwrap_or_default()))))
            }
            Choice::Wait => Ok(Some(Then::Steer(Controls::default()))),
            Choice::Missing => Ok(None),
        }
    }

    /// `berth` is where the ship rests, in its target's frame.
    fn advance(&self, flying: &mut Flying, table: &PortTable, berth: &Place) -> Then {
        let Flying { ship, combat: game, task: Task { target, signalled, .. }, .. } = *flying;
        let lane = game.seat_of(flying.world, ship).filter(|_| table.is_shared()).unwrap_or(0);
        let port = berth.translation.vector;
        let behind_port = port - berth.rotation * Vector::new(lane as f64 * LANE_WIDTH, 0.0, SLIDE_LENGTH);
        let stay = table.stay.or(table.supplies.then_some(SUPPLY_TIME.0));
        let has_stayed = stay.is_some_and(|stay| flying.age() >= SLIDE_TIME.0 + stay);

        match flying.memory.stage {
            APPROACHING => {
                let start = locate(&flying.world.place(target), behind_port);
                if !flying.has_reached(start, JOINING_DISTANCE) {
                    return Then::Steer(flying.toward(start, 1.0));
                }
                if table.is_shared() && self.must_wait(flying) {
                    return Then::Steer(Controls::default());
                }
                if table.releases {
                    game.ship(flying.world, target).set_velocity(Vector::zeros()).set_rates([0.0; 3]);
                }
                begin_glide(flying, table, SLIDING_IN);
            }
            SLIDING_IN if flying.age() >= SLIDE_TIME.0 => {
                flying.world.emit(Docked { ship, with: target });
                flying.world.emit(Arrived { ship, at: None });
                flying.ship().set_throttle(0.0);
                if table.releases {
                    release(flying, berth);
                    return Then::Done;
                }
                flying.memory.stage = DOCKED;
            }
            DOCKED if has_stayed || signalled != 0 => {
                if table.supplies && has_stayed {
                    supply(game, flying.world, ship);
                }
                begin_glide(flying, table, BACKING_OUT);
            }
            BACKING_OUT if flying.age() >= BACKING_TIME.0 => {
                flying.ship().set_throttle(0.0);
                flying.world.emit(Undocked { ship, from: target });
                return Then::Done;
            }
            _ => {}
        }

        let corner = port.lerp(&behind_port, 0.5);
        let glide = if flying.memory.stage == BACKING_OUT {
            Glide { corner, end: place(behind_port, berth.rotation), length: BACKING_TIME }
        } else {
            Glide { corner, end: *berth, length: SLIDE_TIME }
        };
        glide.advance(flying, target);
        Then::Hold
    }
}

/// Leaves the ship at rest in its berth. It goes on passing through the other, so that it can fly out.
fn release(flying: &mut Flying, berth: &Place) {
    let target = flying.task.target;
    let rest = flying.world.place(target) * berth;
    flying.world.put(flying.ship, &rest);
    flying.ship().set_velocity(Vector::zeros()).pass_through(target);
}

fn begin_glide(flying: &mut Flying, table: &PortTable, stage: u32) {
    let target = flying.task.target;
    glide::begin(flying, target, stage);
    if table.exposed {
        glide::expose(flying, target);
    }
}
