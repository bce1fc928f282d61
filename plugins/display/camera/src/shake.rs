//! What a hit on the player does to the camera, and to their controller.

use crate::Settings;
use sortie_sdk::{
    events::{Hit, Rumble},
    game::shake,
    prelude::*,
};
use std::cell::Cell;

/// So much damage is one unit of shake.
const DAMAGE_A_UNIT: f64 = 25.0;
/// Damage to a shield is felt as this share of the same damage to armour.
const SHIELD_WEIGHT: f64 = 0.4;
const RUMBLE_LENGTH: Ticks = Ticks(18);
/// The strength, from 0 to 1, of the rumble for the slightest shake.
const LEAST_RUMBLE: f64 = 0.25;

/// A small turn that is different for each seed, and at most so many radians about each of two axes.
pub fn jitter(seed: u32, angle: f64) -> Rotation {
    // Multiplying by 2³² over the golden ratio takes seeds that are neighbours far apart.
    let mut random = Random(seed.wrapping_mul(0x9e37_79b9));
    let pitch = angle * random.signed();
    let yaw = angle * random.signed();
    about_x(pitch) * about_y(yaw)
}

/// The shake from hits, as it was when it was last added to.
#[derive(Clone, Copy, Default)]
struct HitShake {
    amount: f32,
    since: u32,
}

impl HitShake {
    /// What is left of it at a time in ticks. It fades as a seat's own shake does.
    fn at(self, time: f64) -> f64 {
        shake(&Seat { shake: self.amount, shake_since: self.since, ..Seat::default() }, time)
    }
}

pub struct Shake {
    game: Game,
    settings: Settings,
    from_hits: Cell<HitShake>,
}

impl Shake {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Game::new(host)?, settings: host.settings()?, from_hits: Cell::default() })
    }

    /// How much the view shakes at a time in ticks, from hits or from anything else.
    pub fn amount(&self, seat: &Seat, time: f64) -> f64 {
        shake(seat, time).max(self.from_hits.get().at(time)) * self.settings.shake
    }
}

/// The shake that this tick's hits on a ship add.
fn shake_from_hits(events: &[Event], ship: Object) -> f64 {
    let mut damage = 0.0;
    for hit in Hit::all(events).filter(|hit| hit.ship == ship) {
        damage += SHIELD_WEIGHT * hit.shield + hit.armour;
    }
    damage / DAMAGE_A_UNIT
}

impl Observer for Shake {
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        let seat = self.game.local_seat(view);
        let now = view.tick();
        let added = shake_from_hits(&events, seat.ship);
        if added > 0.0 && self.settings.hit_shake {
            let amount = self.from_hits.get().at(now.into()) + added;
            self.from_hits.set(HitShake { amount: amount as f32, since: now });
        }

        let set_by_game = if seat.shake_since == now { f64::from(seat.shake) } else { 0.0 };
        let felt = added.max(set_by_game);
        if felt > 0.0 {
            let strength = (LEAST_RUMBLE + felt).min(1.0);
            view.announce(Rumble { strength, ticks: RUMBLE_LENGTH.0, seat: Some(view.local_seat()) });
        }
        Ok(())
    }
}
