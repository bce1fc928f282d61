//! Says where the local player's unconfirmed actions will take their ship, and where the ships near it are going.
//! It changes nothing.

use crate::{
    motions::{Flight, MotionKind},
    player::{ORDER, PlayerOrder},
};
use sortie_sdk::{
    abi::{game::devices::ENGINES, host::world::Body},
    forecast::{Forecast, Neighbour, Predictor, TickActions, glide},
    math::turned,
    prelude::*,
};
use std::rc::Rc;

/// A ship with any of these does not go where it is steered.
const HELPLESS: ShipFlags = ShipFlags(ShipFlags::ADRIFT.0 | ShipFlags::HELD.0 | ShipFlags::EXPLODING.0);

/// Ships within this distance of the player's get paths too.
const AIMING_RANGE: f64 = 40_000.0;
const NEWTONIAN: Name = Name::new("newtonian");

pub struct PathPredictor {
    game: Combat,
    order: Rc<PlayerOrder>,
}

impl PathPredictor {
    pub fn new(host: &Host, order: Rc<PlayerOrder>) -> Result<Self> {
        Ok(Self { game: Combat::new(host)?, order })
    }

    fn answers_controls(&self, view: &View, ship: Object) -> bool {
        self.game.controls.read(view, ship).motion == motion::NORMAL && !self.game.is(view, ship, HELPLESS)
    }

    fn is_flown_by_hand(&self, view: &View, ship: Object) -> bool {
        self.game.tasks.read(view, ship).order == Name::new(ORDER)
            && self.answers_controls(view, ship)
            && !self.game.is_on_autopilot(view, view.local_seat())
    }

    /// The speed that a ship's thrust is a share of while it burns. The rules can only be asked once it is burning.
    fn burning_speed(&self, view: &View, ship: Object) -> f64 {
        if self.game.burn(view, ship) != Burn::NONE {
            return self.game.full_speed(view, ship);
        }
        self.game.handling.read(view, ship).max_speed * self.game.fitness(view, ship, ENGINES)
    }
}

/// The throttle that a ship's controls ask for by burning fuel, if they do and it can.
fn burning_throttle(flight: &Flight) -> Option<f64> {
    match flight.controls.burn {
        _ if flight.handling.fuel == 0 => None,
        Burn::AFTERBURNER => Some(2.0),
        Burn::REVERSE if flight.handling.reverses != 0 => Some(-1.0),
        _ => None,
    }
}

/// Does to a body what the motion phase of a step would.
fn step(flight: &mut Flight, body: &mut Body) {
    let now = body.pose.na();
    flight.facing = now.rotation;
    let movement = flight.movement(MotionKind::nearest_to(&flight.handling));
    flight.velocity = movement.velocity;
    flight.handling.rates = movement.rates;
    body.velocity = movement.velocity.abi();
    body.next = place(now.translation.vector + movement.velocity, turned(now.rotation, movement.rates)).abi();
}

impl PathPredictor {
    fn own_path(&self, view: &View, forecast: &Forecast, ship: Object, mut body: Body) -> RVec<Body> {
        let seat = view.local_seat();
        let cruise = self.game.cruise(view, ship);
        let burning_speed = self.burning_speed(view, ship);
        let mut flight = Flight::of(&self.game, view, ship, cruise);
        let mut cockpit = self.order.cockpit(view, seat);

        let mut path = vec![body];
        for actions in TickActions::ahead(view, forecast) {
            glide(&mut body, actions.tick);
            flight.controls = self.order.read_controls(view, seat, &mut cockpit, actions, flight.controls);
            if actions.is_step() {
                let burning = burning_throttle(&flight);
                flight.throttle = burning.unwrap_or(flight.controls.throttle.into());
                flight.full_speed = if burning.is_some() { burning_speed } else { cruise };
                step(&mut flight, &mut body);
            }
            path.push(body);
        }
        path.into()
    }

    /// The path of a ship whose pilot keeps the controls where they are.
    fn held_path(&self, view: &View, forecast: &Forecast, ship: Object, mut body: Body) -> RVec<Body> {
        let mut flight = Flight::of(&self.game, view, ship, self.game.full_speed(view, ship));
        let mut path = vec![body];
        for actions in TickActions::ahead(view, forecast) {
            glide(&mut body, actions.tick);
            if actions.is_step() {
                step(&mut flight, &mut body);
            }
            path.push(body);
        }
        path.into()
    }

    /// The small ships that are near enough to a ship to be aimed at, and that fly by a motion of this plugin's.
    fn neighbours(&self, view: &View, own: Object) -> Vec<Object> {
        let game = &self.game;
        let position = view.position(own);
        let is_neighbour = |&ship: &Object| {
            (view.position(ship) - position).norm_squared() < AIMING_RANGE * AIMING_RANGE
                && ship != own
                && self.answers_controls(view, ship)
                && !game.is(view, ship, ShipFlags::CAPITAL)
                && [motion::NORMAL, NEWTONIAN].contains(&game.handling.read(view, ship).model)
        };
        view.objects().filter(is_neighbour).collect()
    }
}

impl Predictor for PathPredictor {
    fn predict(&self, view: &View, forecast: &mut Forecast) -> Result {
        let own = self.game.local_seat(view).ship;
        let Some(&body) = view.body(own).filter(|_| self.is_flown_by_hand(view, own)) else { return Ok(()) };
        forecast.path = self.own_path(view, forecast, own, body);
        for ship in self.neighbours(view, own) {
            if let Some(&body) = view.body(ship) {
                let path = self.held_path(view, forecast, ship, body);
                forecast.neighbours.push(Neighbour { ship, path });
            }
        }
        Ok(())
    }
}
