//! Says where the local player's unconfirmed actions will take their ship. It changes nothing.

use crate::{
    motions::{Flight, MotionKind},
    player::{ORDER, PlayerOrder},
};
use sortie_sdk::{
    abi::{game::devices::ENGINES, host::world::Body},
    forecast::{Forecast, Predictor, TickActions, glide},
    math::turned,
    prelude::*,
};
use std::rc::Rc;

/// A ship with any of these does not go where it is steered.
const HELPLESS: ShipFlags = ShipFlags(ShipFlags::ADRIFT.0 | ShipFlags::HELD.0 | ShipFlags::EXPLODING.0);

pub struct PathPredictor {
    game: Combat,
    order: Rc<PlayerOrder>,
}

impl PathPredictor {
    pub fn new(host: &Host, order: Rc<PlayerOrder>) -> Result<Self> {
        Ok(Self { game: Combat::new(host)?, order })
    }

    fn is_flown_by_hand(&self, view: &View, seat: usize, ship: Object) -> bool {
        let game = &self.game;
        game.tasks.read(view, ship).order == Name::new(ORDER)
            && game.controls.read(view, ship).motion == motion::NORMAL
            && !game.is(view, ship, HELPLESS)
            && !game.is_on_autopilot(view, seat)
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

impl Predictor for PathPredictor {
    fn predict(&self, view: &View, forecast: &mut Forecast) -> Result {
        let seat = view.local_seat();
        let ship = self.game.local_seat(view).ship;
        let Some(mut body) = view.body(ship).copied().filter(|_| self.is_flown_by_hand(view, seat, ship)) else {
            return Ok(());
        };
        let cruise = self.game.cruise(view, ship);
        let burning_speed = self.burning_speed(view, ship);
        let mut flight = Flight::of(&self.game, view, ship, cruise);
        let kind = MotionKind::nearest_to(&flight.handling);
        let mut cockpit = self.order.cockpit(view, seat);

        let mut path: Vec<Body> = vec![body];
        for actions in TickActions::ahead(view, forecast) {
            glide(&mut body, actions.tick);
            flight.controls = self.order.read_controls(view, seat, &mut cockpit, actions, flight.controls);
            if actions.is_step() {
                let now = body.pose.na();
                let burning = burning_throttle(&flight);
                flight.throttle = burning.unwrap_or(flight.controls.throttle.into());
                flight.full_speed = if burning.is_some() { burning_speed } else { cruise };
                flight.facing = now.rotation;
                let movement = flight.movement(kind);
                flight.velocity = movement.velocity;
                flight.handling.rates = movement.rates;
                body.velocity = movement.velocity.abi();
                body.next =
                    place(now.translation.vector + movement.velocity, turned(now.rotation, movement.rates)).abi();
            }
            path.push(body);
        }
        forecast.path = path.into();
        Ok(())
    }
}
