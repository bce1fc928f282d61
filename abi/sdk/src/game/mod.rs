//! The columns and services that gameplay plugins share.

mod properties;
mod seat;
mod ship;

pub use seat::{SeatMut, shake};
pub use ship::ShipMut;

use crate::{
    column::{Column, SeatColumn},
    events::Sound,
    host::{Host, Lookup},
    math::{ToAbi, Vector, place, turned},
    options,
    performance::PerformanceRules,
    read::Read,
    world::{ViewExt, WorldExt},
};
use properties::PropertyCache;
use sortie_abi::{
    call::{Error, Result},
    data::{Event, Name, Object},
    game::{
        launch::LaunchState,
        motion::{self, Burn, Controls, Handling},
        order::{OrderProperties, OrdersRef, Task},
        seat::{Occupant, Piloting, Seat, Standing},
        ship::{Ship, ShipFlags, Side},
        shipyard::ShipyardRef,
    },
    host::world::{Outcome, SEATS, View, World},
};

/// The shared columns, and the way to the shipyard and the order stacks.
#[allow(missing_docs)]
pub struct Game {
    pub host: Host,
    pub ships: Column<Ship>,
    pub controls: Column<Controls>,
    pub handling: Column<Handling>,
    /// A copy of each ship's top order.
    pub tasks: Column<Task>,
    pub launches: Column<LaunchState>,
    pub seats: SeatColumn<Seat>,
    pub standings: SeatColumn<Standing>,
    pub occupants: SeatColumn<Occupant>,
    /// The rules in force for power, speed and fuel.
    pub performance: PerformanceRules,
    has_autopilot: bool,
    properties: PropertyCache,
    shipyards: Lookup<ShipyardRef>,
    orders: Lookup<OrdersRef>,
}

pub(crate) fn missing(plugin: &str) -> Error {
    Error { switched_off: true, ..Error::new(format_args!("the plugin {plugin} is not running")) }
}

impl Game {
    /// Finds the columns.
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            host: *host,
            ships: host.column("ship")?,
            controls: host.column("controls")?,
            handling: host.column("handling")?,
            tasks: host.column("task")?,
            launches: host.column("launch")?,
            seats: host.seat_column("seat")?,
            standings: host.seat_column("sortie.standing")?,
            occupants: host.seat_column("sortie.occupant")?,
            performance: PerformanceRules::new(host),
            has_autopilot: host.get(options::AUTOPILOT),
            properties: PropertyCache::new(host),
            shipyards: host.lookup(),
            orders: host.lookup(),
        })
    }

    /// The mission's ships and their types.
    pub fn shipyard(&self, view: &View) -> Result<ShipyardRef> {
        self.shipyards.get(view, const { Name::new("shipyard") }).ok_or_else(|| missing("missions"))
    }

    /// Every ship's stack of orders.
    pub fn orders(&self, view: &View) -> Result<OrdersRef> {
        self.orders.get(view, const { Name::new("orders") }).ok_or_else(|| missing("orders"))
    }

    /// Reads a table of a ship's type file. A type without the table reads as an empty one.
    pub fn type_table<T: Read>(&self, view: &View, ship: Object, table: &str) -> Result<T> {
        let kind = view.text_of(self.ships.read(view, ship).kind);
        crate::read::table(&*self.shipyard(view)?.ship_type(kind.into())?, table)
    }

    /// Reads some of the mission's own keys.
    pub fn mission<T: Read>(&self, view: &View) -> Result<T> {
        T::read(&*self.shipyard(view)?.mission()?)
    }

    /// The first intact ship that the name of a ship, flight group or squad stands for, or none.
    pub fn first_named(&self, view: &View, name: &str) -> Result<Object> {
        let shipyard = self.shipyard(view)?;
        match shipyard.first_member(view, name.into())?.into_option() {
            Some(first) => Ok(first),
            None => Ok(shipyard.members(view, name.into())?.first().copied().unwrap_or_default()),
        }
    }

    /// The intact ships that an order is aimed at: all of its group, or else its target.
    pub fn targets_of(&self, view: &View, task: &Task) -> Result<Vec<Object>> {
        let mut ships = vec![task.target];
        if task.group != Name::NONE {
            ships = self.shipyard(view)?.members(view, view.text_of(task.group).into())?.into();
        }
        ships.retain(|&ship| self.is_intact(view, ship));
        Ok(ships)
    }

    /// What a player calls a ship or point: its title, or else its name.
    pub fn title(&self, view: &View, ship: Object) -> String {
        self.given_title(view, ship).unwrap_or_else(|| crate::words::spoken(&view.name_of(ship)))
    }

    /// The title that the mission has given a ship or point, if it has given one.
    pub fn given_title(&self, view: &View, ship: Object) -> Option<String> {
        self.shipyard(view).ok()?.title(view, ship).ok()?.into_option().map(String::from)
    }

    /// What a scan finds in a ship, which may be empty. One that cannot be scanned has none.
    pub fn cargo(&self, view: &View, ship: Object) -> Option<String> {
        self.shipyard(view).ok()?.cargo(view, ship).ok()?.into_option().map(String::from)
    }

    /// Whether an object is a ship that has not been destroyed.
    pub fn is_intact(&self, view: &View, ship: Object) -> bool {
        self.ships.get(view, ship).is_some_and(|ship| ship.kind != Name::NONE && !ship.flags.has(ShipFlags::EXPLODING))
    }

    /// Whether an object is a ship with this flag on.
    #[inline]
    pub fn is(&self, view: &View, ship: Object, flag: ShipFlags) -> bool {
        self.ships.get(view, ship).is_some_and(|ship| ship.flags.has(flag))
    }

    /// Whether an object is a ship that can be locked on to and fought.
    #[inline]
    pub fn is_valid_target(&self, view: &View, ship: Object) -> bool {
        self.ships.get(view, ship).is_some_and(Ship::is_valid_target)
    }

    /// Whether two ships are on sides that fight each other.
    pub fn are_enemies(&self, view: &View, one: Object, other: Object) -> bool {
        self.side_of(view, one).fights(self.side_of(view, other))
    }

    /// A ship's side. Anything that is not a ship is neutral.
    #[inline]
    pub fn side_of(&self, view: &View, ship: Object) -> Side {
        match self.ships.get(view, ship) {
            Some(ship) if ship.kind != Name::NONE => ship.side,
            _ => Side::NEUTRAL,
        }
    }

    /// The side of a seat's ship, or once that is gone, the side that the seat began on.
    pub fn side_of_seat(&self, view: &View, seat: usize) -> Side {
        match self.ships.get(view, self.seats.read(view, seat).ship) {
            Some(ship) => ship.side,
            None => self.standings.read(view, seat).side,
        }
    }

    /// What a side is to one seat's player: friendly, hostile or neutral.
    pub fn stance(&self, view: &View, seat: usize, side: Side) -> Side {
        side.as_seen_by(self.side_of_seat(view, seat))
    }

    /// Each seat that has a ship, with that ship.
    pub fn players(&self, view: &View) -> impl Iterator<Item = (usize, Object)> + use<> {
        // A copy, so that the caller can change the world as it goes through them.
        let mut ships = [Object::NONE; SEATS as usize];
        for (ship, seat) in ships.iter_mut().zip(self.seats.all(view)) {
            if view.is_alive(seat.ship) {
                *ship = seat.ship;
            }
        }
        ships.into_iter().enumerate().filter(|&(_, ship)| ship != Object::NONE)
    }

    /// Whether the autopilot flies a seat's ship, for whatever reason.
    pub fn is_on_autopilot(&self, view: &View, seat: usize) -> bool {
        let occupant = self.occupants.read(view, seat);
        match occupant.piloting {
            Piloting::AUTOPILOT => true,
            Piloting::USUAL if self.has_autopilot => true,
            _ => occupant.has_stand_in(),
        }
    }

    /// The others of a ship's flight group that are intact, in slot order.
    pub fn wing_of(&self, view: &View, leader: Object) -> Vec<Object> {
        let group = self.ships.read(view, leader).group;
        let mut wing = self.ships.matching(view, |ship| group != Name::NONE && ship.group == group);
        wing.retain(|&ship| ship != leader && self.is_intact(view, ship));
        wing
    }

    /// Whether a ship is launching from a carrier, or landing on it.
    pub fn is_on_deck(&self, view: &View, ship: Object, carrier: Object) -> bool {
        let launch = self.launches.read(view, ship);
        if launch.style != Name::NONE && launch.carrier == carrier {
            return true;
        }
        self.tasks.read(view, ship).target == carrier && self.order_has(view, ship, OrderProperties::ON_DECK)
    }

    /// The properties of the order with this name.
    pub fn properties_of(&self, view: &View, order: Name) -> OrderProperties {
        self.properties.get(view, order)
    }

    /// Whether a ship's top order has any of these properties.
    pub fn order_has(&self, view: &View, ship: Object, properties: OrderProperties) -> bool {
        self.properties_of(view, self.tasks.read(view, ship).order).has(properties)
    }

    /// Gives a ship an order that is aimed at something, or at none. Returns false if it refuses.
    pub fn order(&self, world: &mut World, ship: Object, order: Name, target: Object) -> Result<bool> {
        self.orders(world)?.push(world, ship, &Task { order, target, ..Task::default() })
    }

    /// The burn that a ship is really making, which takes normal motion, fuel and the right fittings.
    pub fn burn(&self, view: &View, ship: Object) -> Burn {
        let Some(controls) = self.controls.get(view, ship).filter(|controls| controls.burn != Burn::NONE) else {
            return Burn::NONE;
        };
        let handling = self.handling.read(view, ship);
        let can = controls.motion == motion::NORMAL
            && handling.fuel > 0
            && !self.is(view, ship, ShipFlags::ADRIFT)
            && (controls.burn != Burn::REVERSE || handling.reverses != 0);
        if can { controls.burn } else { Burn::NONE }
    }

    /// The throttle that a ship is really flying at: 2 on afterburner, and -1 in reverse.
    pub fn thrust(&self, view: &View, ship: Object) -> f64 {
        let controls = self.controls.read(view, ship);
        match self.burn(view, ship) {
            Burn::AFTERBURNER => 2.0,
            Burn::REVERSE => -1.0,
            _ if controls.motion == motion::NORMAL => controls.throttle.clamp(0.0, 1.0).into(),
            _ => controls.throttle.into(),
        }
    }

    /// Takes a step's fuel from a ship that is burning it, and sends the ship on with a velocity and rates of turn.
    /// A motion ends each ship's step with this.
    #[inline]
    pub fn fly_on(&self, world: &mut World, ship: Object, velocity: Vector, rates: [f64; 3]) {
        let now = world.place(ship);
        let is_burning = self.burn(world, ship) != Burn::NONE;
        let burnt = if is_burning { self.performance.fuel_a_step(world, ship) } else { 0 };
        if let Some(handling) = self.handling.get_mut(world, ship) {
            handling.rates = rates;
            handling.fuel = handling.fuel.saturating_sub(burnt);
        }
        if let Some(body) = world.body_mut(ship) {
            let next = place(now.translation.vector + velocity, turned(now.rotation, rates));
            body.velocity = velocity.abi();
            body.next = next.abi();
        }
    }

    /// The seat whose player flies this ship.
    pub fn seat_of(&self, view: &View, ship: Object) -> Option<usize> {
        if ship == Object::NONE {
            return None;
        }
        self.seats.all(view).iter().position(|seat| seat.ship == ship)
    }

    /// The row of the seat that this machine shows. It is for presentation: the simulation is given seat 0.
    pub fn local_seat<'a>(&self, view: &'a View) -> &'a Seat {
        &self.seats.all(view)[view.local_seat()]
    }

    /// A ship, to change.
    pub fn ship<'a>(&'a self, world: &'a mut World, object: Object) -> ShipMut<'a> {
        ShipMut { game: self, world, object }
    }

    /// A seat, to change.
    pub fn seat<'a>(&'a self, world: &'a mut World, index: usize) -> SeatMut<'a> {
        SeatMut { game: self, world, index }
    }
}

/// Deals with one of the original's fatal faults. If its fix is on, this warns and says what happens
/// `instead`. Otherwise the mission ends with the cause.
pub fn fault(host: &Host, world: &mut World, fixed: bool, cause: Error, instead: &str) {
    if fixed {
        host.warn(Error { message: format!("{cause}, so {instead}").into(), ..cause });
    } else {
        world.end_mission(Outcome::FAILURE, cause.help("the original stops here too. Turn fixes on to play on."));
    }
}

/// Sorts objects into lists by a name, keeping their order within each.
pub fn by_name(named: impl IntoIterator<Item = (Name, Object)>) -> Vec<(Name, Vec<Object>)> {
    let mut lists: Vec<(Name, Vec<Object>)> = Vec::new();
    for (name, object) in named.into_iter().filter(|&(name, _)| name != Name::NONE) {
        match lists.iter_mut().find(|(known, _)| *known == name) {
            Some((_, list)) => list.push(object),
            None => lists.push((name, vec![object])),
        }
    }
    lists
}

/// Whether the game is being run faster than it can be heard, to catch up or to skip ahead.
pub fn is_hurried(host: &Host) -> bool {
    host.get(options::HURRIED)
}

/// The first seat.
#[deprecated = "presentation asks `view.local_seat()`, and simulation loops over `game.players(world)`"]
pub const LOCAL_SEAT: usize = 0;

/// The event that plays `sounds/NAME` in every cockpit. A [`Sound`] can be for one seat, or have a place in the world.
pub fn sound(name: &'static str) -> Event {
    Sound { name: name.into(), ..Sound::default() }.into()
}
