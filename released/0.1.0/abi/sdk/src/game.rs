//! The columns and services that gameplay plugins share.

use crate::{
    column::{Column, SeatColumn},
    host::{Host, Lookup},
    math::{ToAbi, Vector, place, turned},
    random::Random,
    read::Read,
    world::{ViewExt, WorldExt},
};
use sortie_abi::{
    call::{Error, Result},
    data::{Event, Name, Object},
    game::{
        camera::COCKPIT,
        launch::LaunchState,
        motion::{self, Burn, Controls, Handling},
        order::{OrdersRef, Task},
        seat::{Seat, SeatFlags},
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
        Ok(self.shipyard(view)?.members(view, name.into())?.first().copied().unwrap_or_default())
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
        let side = |ship: Object| Some(self.ships.get(view, ship).filter(|ship| ship.kind != Name::NONE)?.side);
        side(one).and_then(Side::enemy).is_some_and(|enemy| side(other) == Some(enemy))
    }

    /// Each seat that has a ship, with that ship.
    pub fn players(&self, view: &View) -> impl Iterator<Item = (usize, Object)> + use<> {
        let ships: [Option<Object>; SEATS as usize] =
            std::array::from_fn(|seat| Some(self.seats.all(view)[seat].ship).filter(|&ship| view.is_alive(ship)));
        ships.into_iter().enumerate().filter_map(|(seat, ship)| Some((seat, ship?)))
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
        let (task, launch) = (self.tasks.read(view, ship), self.launches.read(view, ship));
        (launch.style != Name::NONE && launch.carrier == carrier)
            || (task.order, task.target) == (Name::new("land"), carrier)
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
        const FUEL_A_STEP: u32 = 4;
        let (now, burnt) = (world.place(ship), if self.burn(world, ship) == Burn::NONE { 0 } else { FUEL_A_STEP });
        self.handling.change(world, ship, |own| (own.rates, own.fuel) = (rates, own.fuel.saturating_sub(burnt)));
        if let Some(body) = world.body_mut(ship) {
            let next = place(now.translation.vector + velocity, turned(now.rotation, rates));
            (body.velocity, body.next) = (velocity.abi(), next.abi());
        }
    }

    /// The seat whose player flies this ship.
    pub fn seat_of(&self, view: &View, ship: Object) -> Option<usize> {
        self.seats.all(view).iter().position(|seat| seat.ship == ship && ship != Object::NONE)
    }

    /// The seat at this machine.
    pub fn local_seat<'a>(&self, view: &'a View) -> &'a Seat {
        &self.seats.all(view)[LOCAL_SEAT]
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
    host.option("hurried").is_true()
}

/// The number of the seat at this machine.
pub const LOCAL_SEAT: usize = 0;

/// The event that plays `sounds/NAME` in the cockpit. Add `on` (an object) or `at` (a position)
/// to play it in the world.
pub fn sound(name: &'static str) -> Event {
    Event::new("sound").with("name", name)
}

/// Changes one ship. Changes to a ship that is gone do nothing.
pub struct ShipMut<'a> {
    game: &'a Game,
    world: &'a mut World,
    object: Object,
}

impl ShipMut<'_> {
    fn controls(self, change: impl FnOnce(&mut Controls)) -> Self {
        self.game.controls.change(self.world, self.object, change);
        self
    }

    /// Chooses how it moves.
    pub fn set_motion(self, motion: Name) -> Self {
        self.controls(|controls| controls.motion = motion)
    }

    /// Sets its share of full thrust.
    pub fn set_throttle(self, throttle: f32) -> Self {
        self.controls(|controls| controls.throttle = throttle)
    }

    /// Positive lifts the nose.
    pub fn set_pitch(self, pitch: f32) -> Self {
        self.controls(|controls| controls.pitch = pitch)
    }

    /// Positive turns right.
    pub fn set_yaw(self, yaw: f32) -> Self {
        self.controls(|controls| controls.yaw = yaw)
    }

    /// Sets all of its controls but its motion, with no less throttle than it needs to stay up.
    pub fn steer(self, steering: Controls) -> Self {
        let least = self.game.handling.get(self.world, self.object).map_or(0.0, |handling| handling.least_throttle);
        let throttle = if least > 0.0 { steering.throttle.max(least) } else { steering.throttle };
        self.controls(|controls| *controls = Controls { motion: controls.motion, throttle, ..steering })
    }

    /// Centres the steering and closes the throttle.
    pub fn zero_controls(self) -> Self {
        self.controls(|controls| *controls = Controls { motion: controls.motion, ..Controls::default() })
    }

    /// Turns a flag on or off.
    pub fn set_flag(self, flag: ShipFlags, on: bool) -> Self {
        self.game.ships.change(self.world, self.object, |ship| ship.flags.set(flag, on));
        self
    }

    /// Says whether it can be targeted, if its type ever can.
    pub fn set_targetable(self, targetable: bool) -> Self {
        let possible = self.game.ships.read(self.world, self.object).flags.has(ShipFlags::TARGETABLE_TYPE);
        self.set_flag(ShipFlags::TARGETABLE, targetable && possible)
    }

    /// Fills its first pass-through slot: the pair never collides.
    pub fn pass_through(self, other: Object) -> Self {
        self.game.ships.change(self.world, self.object, |ship| ship.passes_through[0] = other);
        self
    }

    /// Empties its first pass-through slot.
    pub fn clear_pass_through(self) -> Self {
        self.pass_through(Object::NONE)
    }

    /// Sets its velocity, in units a step.
    pub fn set_velocity(self, velocity: Vector) -> Self {
        if let Some(body) = self.world.body_mut(self.object) {
            body.velocity = velocity.abi();
        }
        self
    }

    /// Sets its pitch, yaw and roll, in radians a step.
    pub fn set_rates(self, rates: [f64; 3]) -> Self {
        self.game.handling.change(self.world, self.object, |handling| handling.rates = rates);
        self
    }

    /// Moves it along its nose at once.
    pub fn move_forward(self, distance: f64) -> Self {
        let moved = self.world.place(self.object) * nalgebra::Translation3::new(0.0, 0.0, distance);
        self.world.put(self.object, &moved);
        self
    }

    /// Plays a sound that follows it.
    pub fn play_sound(self, name: &'static str) -> Self {
        self.world.emit(sound(name).with("on", self.object));
        self
    }

    /// Draws from its own generator: a number from -1 to 1.
    pub fn signed(self) -> f64 {
        f64::from(self.draw()) / f64::from(Random::MAX) * 2.0 - 1.0
    }

    /// Draws from its own generator: a number from 0 to [`Random::MAX`].
    pub fn draw(self) -> u32 {
        self.game.ships.get_mut(self.world, self.object).map_or(0, |ship| {
            let mut random = Random(ship.random);
            let number = random.draw();
            ship.random = random.0;
            number
        })
    }
}

/// Changes what one player is shown.
pub struct SeatMut<'a> {
    game: &'a Game,
    world: &'a mut World,
    index: usize,
}

impl SeatMut<'_> {
    /// The seat's row.
    pub fn row(&mut self) -> &mut Seat {
        &mut self.game.seats.all_mut(self.world)[self.index]
    }

    /// Turns a flag on or off.
    pub fn set_flag(&mut self, flag: SeatFlags, on: bool) -> &mut Self {
        self.row().flags.set(flag, on);
        self
    }

    /// Makes a carrier the player's home.
    pub fn set_home(&mut self, carrier: Object) -> &mut Self {
        if std::mem::replace(&mut self.row().home, carrier) != carrier {
            let ship = self.row().ship;
            self.world.emit(Event::new("home").with("ship", ship).with("carrier", carrier));
        }
        self
    }

    /// Shakes the camera. The shake fades by itself.
    pub fn shake(&mut self, amount: f32) -> &mut Self {
        (self.row().shake, self.row().shake_since) = (amount, self.world.tick());
        self
    }

    /// Starts typing out the mission's date.
    pub fn start_date(&mut self) -> &mut Self {
        self.row().date_since = self.world.tick();
        self.set_flag(SeatFlags::DATE, true)
    }

    /// Cuts to a view, and locks the camera in it.
    pub fn lock_view(&mut self, view: &'static str) -> &mut Self {
        let ship = self.row().ship;
        let (anchor, now) = (self.world.place(ship).abi(), self.world.tick());
        let seat = self.row();
        (seat.view, seat.anchor, seat.view_since) = (Name::new(view), anchor, now);
        self.world.emit(Event::new("view").with("name", view));
        self
    }

    /// Removes the hangar, and puts back whatever its cutaway left out of the picture.
    pub fn remove_hangar(&mut self) -> &mut Self {
        let hangar = std::mem::take(&mut self.row().hangar);
        self.row().unseen = Object::NONE;
        self.world.remove(hangar);
        self.set_flag(SeatFlags::BEACON_BOUNCE, false).set_flag(SeatFlags::BEACON_REACH, false)
    }

    /// Ends a launch's hangar, date and views, and gives the camera back to the player.
    pub fn end_cutaway(&mut self) -> &mut Self {
        let view = std::mem::take(&mut self.row().view);
        if view != Name::NONE {
            self.row().view_since = self.world.tick();
        }
        if view != Name::NONE && view != COCKPIT {
            self.world.emit(Event::new("view").with("name", "cockpit"));
        }
        self.remove_hangar().set_flag(SeatFlags::DATE, false)
    }
}

/// The camera shake at a time in ticks.
pub fn shake(seat: &Seat, time: f64) -> f64 {
    const FADE: f64 = 0.02;
    (f64::from(seat.shake) - FADE * (time - f64::from(seat.shake_since)).max(0.0)).clamp(0.0, 2.0)
}
