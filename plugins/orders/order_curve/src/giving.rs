//! The key and the commands that send ships along curves.

use crate::follow::{Follower, Way, places_to_right};
use sortie_sdk::{
    abi::game::shipyard::FIT_ORDERS,
    check,
    command::{Answer, Call, Command, OBJECTS, Sort, done, work},
    curve::CURVES,
    export::Provide,
    prelude::*,
    read::table,
};
use std::rc::Rc;

/// It goes on top of the ship's standing order, which the ship takes up at the curve's end.
const FIT_RANK: i32 = FIT_ORDERS + 2;

sortie_sdk::settings! {
    pub struct FollowTable in "mission.ship.follow" {
        /// The curve that the ship follows, before it takes up its `order`.
        #[setting(names = "curves")]
        curve: Located<String>,
        /// How long it takes from one end to the other. Without this, it goes at its cruising speed.
        #[setting(range = 1..=10_000_000)]
        ticks: Option<u32>,
        /// Whether it goes from the last point to the first.
        #[setting(default = false)]
        backwards: bool,
    }
}

pub fn provide(host: &Host, follower: &Rc<Follower>) -> Result {
    host.provide_ranked("curves", FIT_RANK, FitterRef::of(follower.clone()))?;
    let shared = follower.clone();
    check::provide_names(host, CURVES, move |view, name| {
        // A script may be checked with no mission.
        if !shared.game.shipyard(view)?.mission_path()?.is_empty() {
            shared.curves(view)?.named(name)?;
        }
        Ok(())
    })?;

    let forwards = "Has the ships fly to a curve's start, and follow it in so many ticks or at their cruising speed. \
                    The curve travels with the ship `on`, in place of its own.";
    let backwards = "As follow_curve, from the curve's last point to its first.";
    for (way, help) in [(Way::Forwards, forwards), (Way::Backwards, backwards)] {
        let shared = follower.clone();
        Command::new(way.order(), help, move |call| shared.send(call, way))
            .takes("who", Sort::SHIPS)
            .takes("curve", Sort::TEXT)
            .naming(CURVES)
            .may_take("ticks", Sort::WHOLE)
            .within(1.0..=1e7)
            .may_take("on", Sort::TEXT)
            .naming(OBJECTS)
            .provide(host)?;
    }
    Ok(())
}

impl Follower {
    /// There is none if the ship that the curve travels with is not in the mission now.
    fn task(&self, view: &View, curve: &str, way: Way, ticks: Option<u32>, on: Option<&str>) -> Result<Option<Task>> {
        let record = &self.curves(view)?.named(curve)?.record;
        let mut task = Task { order: Name::new(way.order()), group: view.intern(curve), ..Task::default() };
        if let Some(carrier) = on.or(record.on.as_ref().map(|on| on.value.as_str())) {
            task.target = self.game.first_named(view, carrier)?;
            if task.target == Object::NONE {
                return Ok(None);
            }
        }
        if let Some(ticks) = ticks {
            task.index = ticks as i32;
            task.has_index = 1;
        }
        Ok(Some(task))
    }

    fn send(&self, call: &mut Call, way: Way) -> Result<Answer> {
        let ticks = call.argument(2).number().map(|ticks| ticks as u32);
        let Some(task) = self.task(call.world, call.text(1), way, ticks, call.argument(3).text())? else {
            return done();
        };
        let ships = call.ships_costing(0, work::HEAVY)?;
        self.send_together(call.world, ships, &task)?;
        done()
    }

    /// Gives each ship the place in the formation that is on its own side, so that no two cross on the way to it.
    fn send_together(&self, world: &mut World, mut ships: Vec<Object>, task: &Task) -> Result {
        let Some(curve) = self.curves(world)?.get(task.group) else { return Ok(()) };
        let is_backwards = task.order == Name::new(Way::Backwards.order());
        let ahead = if is_backwards { -curve.direction(curve.length()) } else { curve.direction(0.0) };
        let right = curve.frame(&world.place(task.target)).rotation * Vector::y().cross(&ahead);
        ships.sort_by(|&one, &other| world.position(one).dot(&right).total_cmp(&world.position(other).dot(&right)));

        let mut numbers: Vec<u32> = (0..ships.len() as u32).collect();
        numbers.sort_by_key(|&number| places_to_right(number));
        for (ship, number) in ships.into_iter().zip(numbers) {
            self.game.orders(world)?.push(world, ship, &Task { number, ..*task })?;
        }
        Ok(())
    }
}

/// Ships that are made together with the same task.
struct Flight {
    task: Task,
    ships: Vec<Object>,
}

impl Fitter for Follower {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        // A bad curve stops the mission from loading, whether or not a ship starts on it.
        self.curves(world)?;
        let mut flights: Vec<Flight> = Vec::new();
        for ship in ships.iter().filter(|ship| ship.record.get("follow").is_some()) {
            let FollowTable { curve, ticks, backwards } = table(&ship.record, "follow")?;
            let way = if backwards { Way::Backwards } else { Way::Forwards };
            let task = self.task(world, &curve.value, way, ticks, None).map_err(|error| error.at(curve.span))?;
            let Some(task) = task else { continue };
            match flights.iter_mut().rfind(|flight| flight.task == task) {
                Some(flight) => flight.ships.push(ship.object),
                None => flights.push(Flight { task, ships: vec![ship.object] }),
            }
        }
        for Flight { task, ships } in flights {
            self.send_together(world, ships, &task)?;
        }
        Ok(())
    }
}
