//! Fits a tick's events to the predicted picture.

use sortie_sdk::{
    events::{Bounced, Collided, Fired, Impact},
    forecast::Forecast,
    math::{locate, nose},
    munition::Round,
    prelude::*,
};
use std::collections::VecDeque;

/// A shot that is not confirmed within this long of its tick is taken not to have been fired.
const CONFIRMED_WITHIN: Ticks = Ticks(16);
/// What the event `fired` calls a fixed gun.
const GUN: &str = "gun";

/// A shot that has been shown before it was confirmed.
struct EarlyShot {
    munition: Name,
    /// The tick on which it was expected.
    tick: u32,
}

/// Has each shot of the player's guns be announced once: when it is first expected, or else when it is confirmed.
#[derive(Default)]
pub struct EarlyShots(VecDeque<EarlyShot>);

impl EarlyShots {
    /// Takes out of a tick's events the shots that have been announced already.
    pub fn drop_confirmed(&mut self, view: &View, ship: Object, events: &mut RVec<Event>) {
        self.0.retain(|shot| view.tick() <= shot.tick + CONFIRMED_WITHIN.0);
        events.retain(|event| {
            let Some(fired) = Fired::from_event(event) else { return true };
            if fired.ship != ship || fired.from.as_deref() != Some(GUN) {
                return true;
            }
            let early = self.0.iter().position(|shot| shot.munition == Name::new(&fired.munition));
            early.and_then(|index| self.0.remove(index)).is_none()
        });
    }

    /// Announces the expected shots that the picture has reached. They are counted, and not matched by their ticks, so
    /// that one that turns out to be late is not announced again.
    pub fn announce(&mut self, view: &View, ship: Object, forecast: &mut Forecast) {
        let Some(drawn) = forecast.bodies.get(ship.slot as usize).map(|body| body.pose.na()) else { return };
        let shown = f64::from(view.tick()) + forecast.lead;
        let reached: Vec<&Round> = forecast.rounds.iter().filter(|round| f64::from(round.born) <= shown).collect();
        for (index, round) in reached.iter().enumerate() {
            let earlier = reached[..index].iter().filter(|other| other.kind == round.kind).count();
            let announced = self.0.iter().filter(|shot| shot.munition == round.kind).count();
            if earlier < announced {
                continue;
            }
            let Some(body) = forecast.path.get(round.born.saturating_sub(view.tick()) as usize) else { continue };
            let muzzle = drawn * body.pose.na().inv_mul(&place(round.position.na(), round.rotation.na()));
            let fired = Fired {
                ship,
                munition: view.text_of(round.kind).into(),
                from: Some(GUN.into()),
                at: Some(muzzle.translation.vector.abi()),
                forward: Some(nose(&muzzle).abi()),
            };
            forecast.events.push(fired.into());
            self.0.push_back(EarlyShot { munition: round.kind, tick: round.born });
        }
    }
}

/// Moves what has happened on a ship's hull to where the ship is drawn.
pub fn move_with_ships(view: &View, forecast: &mut Forecast) {
    for event in &mut forecast.events {
        if ![Fired::NAME, Impact::NAME, Bounced::NAME, Collided::NAME].iter().any(|name| event.is(name)) {
            continue;
        }
        let ship = event.get("ship").object();
        let Some(drawn) = forecast.bodies.get(ship.slot as usize).filter(|_| view.is_alive(ship)) else { continue };
        let change = drawn.pose.na() * view.place(ship).inverse();
        if let &Value::Vector(at) = event.get("at") {
            event.fields.set("at", locate(&change, at.na()).abi());
        }
        for key in ["forward", "normal"] {
            if let &Value::Vector(direction) = event.get(key) {
                event.fields.set(key, (change.rotation * direction.na()).abi());
            }
        }
    }
}
