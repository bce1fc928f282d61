//! Draws a networked game ahead of its confirmed ticks. The manual: `docs/prediction.md`.
//!
//! `flight` says where the player's ship and those near it are going, and `weapons` what its guns fire. This plugin
//! carries every other body on to the same moment, blends corrections in, and has the guns be seen and heard at once.
//! It only shows the game, so each player may turn it off.

mod course;
mod news;
mod smoothing;

use course::Course;
use news::EarlyShots;
use smoothing::Smoothing;
use sortie_sdk::{
    abi::{game::camera::COCKPIT, host::world::Body},
    forecast::{Forecast, PICTURE, Predictor, PredictorRef},
    prelude::*,
};
use std::cell::RefCell;

sortie_sdk::plugin! {
    id: "prediction",
    description: "Draws a networked game ahead of its confirmed ticks, so that the player's ship answers at once.",
    presentation: true,
    seats: true,
    start: start,
}

/// The picture goes ahead, and falls back, by this many ticks in each tick: time runs a third faster or slower.
const EASING: f64 = 1.0 / 3.0;
/// The ticks in which the correction of the player's own ship falls to about a third.
const OWN_SETTLING: f64 = 10.0;
/// The same for any other ship. It is shorter, as the player aims by it.
const OTHERS_SETTLING: f64 = 5.0;

#[derive(Default)]
struct State {
    /// The last tick that the player had acted for, when this was last asked.
    clock: u32,
    /// How much of the forecast is shown, from 0 to 1.
    share: f64,
    smoothing: Smoothing,
    early_shots: EarlyShots,
}

struct Picture {
    game: Game,
    state: RefCell<State>,
}

fn start(host: &Host) -> Result {
    let picture = Picture { game: Game::new(host)?, state: RefCell::default() };
    host.provide_ranked("picture", PICTURE, PredictorRef::of(picture))
}

impl State {
    /// The picture is only ahead while the player is flying. It eases there and back, except at a cut.
    fn ease(&mut self, view: &View, seat: &Seat, forecast: &Forecast) {
        let clock = view.tick() + forecast.ticks;
        let elapsed = clock.saturating_sub(std::mem::replace(&mut self.clock, clock));
        let change = EASING * f64::from(elapsed) / f64::from(forecast.ticks.max(1));
        self.share = if seat.view != Name::NONE && seat.view != COCKPIT {
            0.0
        } else if forecast.path.is_empty() {
            (self.share - change).max(0.0)
        } else {
            (self.share + change).min(1.0)
        };
    }
}

impl Picture {
    fn bodies(&self, view: &View, forecast: &Forecast, smoothing: &mut Smoothing) -> RVec<Body> {
        let own_ship = self.game.local_seat(view).ship;
        let mut bodies = vec![Body::default(); view.slots()];
        smoothing.begin(view, forecast.lead);
        let mut neighbours = forecast.neighbours.iter().peekable();
        for object in view.objects() {
            let Some(body) = view.body(object) else { continue };
            let is_own = object == own_ship && !forecast.path.is_empty();
            let course = match neighbours.next_if(|neighbour| neighbour.ship == object) {
                Some(neighbour) if !neighbour.path.is_empty() => Course::Along(&neighbour.path),
                _ if is_own => Course::Along(&forecast.path),
                _ => Course::of(&self.game, view, object, body),
            };
            let settling = if is_own { OWN_SETTLING } else { OTHERS_SETTLING };
            bodies[object.slot as usize] = smoothing.body(object, &course, settling);
        }
        bodies.into()
    }
}

impl Predictor for Picture {
    fn predict(&self, view: &View, forecast: &mut Forecast) -> Result {
        let state = &mut *self.state.borrow_mut();
        let seat = self.game.local_seat(view);
        state.ease(view, seat, forecast);
        forecast.lead = state.share * f64::from(forecast.ticks);
        if state.share == 0.0 {
            state.smoothing = Smoothing::default();
        } else {
            forecast.bodies = self.bodies(view, forecast, &mut state.smoothing);
        }
        if forecast.is_for_observers {
            state.early_shots.drop_confirmed(view, seat.ship, &mut forecast.events);
            news::move_with_ships(view, forecast);
            state.early_shots.announce(view, seat.ship, forecast);
        }
        Ok(())
    }
}
