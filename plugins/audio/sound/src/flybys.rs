//! The sound of a fighter that passes the camera.

use crate::{
    cue::{Cue, Source},
    moment::Moment,
    pool::Class,
    voices::Voices,
};
use sortie_sdk::{
    math::{angle_between, nose},
    prelude::*,
};
use std::collections::HashMap;

const FIGHTER: Name = Name::new("fighter");
/// A fighter is heard within this distance, with at least this throttle and this speed in units a step.
const MOST_DISTANCE: f64 = 10_000.0;
const LEAST_THROTTLE: f64 = 0.4;
const LEAST_SPEED: f64 = 100.0;
/// It must be moving this far off the line of sight if it is an enemy, and this far if it is not.
const LEAST_ENEMY_ANGLE: f64 = 41.0_f64.to_radians();
const LEAST_FRIEND_ANGLE: f64 = 90.0_f64.to_radians();
/// Each fighter is heard at most once in this long.
const BETWEEN_FLYBYS: Ticks = Ticks(500);
/// A ship with any of these flags makes no sound.
pub const SILENT: ShipFlags = ShipFlags(ShipFlags::EXPLODING.0 | ShipFlags::CLOAKED.0 | ShipFlags::VANISHED.0);

#[derive(Default)]
pub struct Flybys {
    /// The tick on which each fighter was heard, for those that were heard lately.
    last_heard: HashMap<Object, u32>,
}

fn is_passing(moment: &Moment, object: Object, ship: &Ship) -> bool {
    if ship.class != FIGHTER || ship.flags.has(SILENT) || moment.is_own(object) {
        return false;
    }
    let velocity = moment.view.velocity(object);
    let least_angle = if moment.is_enemy(ship.side) { LEAST_ENEMY_ANGLE } else { LEAST_FRIEND_ANGLE };
    moment.distance_to(object) <= MOST_DISTANCE
        && moment.game.thrust(moment.view, object) >= LEAST_THROTTLE
        && velocity.norm() >= LEAST_SPEED
        && angle_between(&nose(&moment.microphone.place), &velocity) >= least_angle
}

impl Flybys {
    pub fn update(&mut self, voices: &mut Voices, moment: &Moment) {
        let now = moment.view.tick();
        self.last_heard.retain(|_, heard| now - *heard < BETWEEN_FLYBYS.0);

        for (object, ship) in moment.game.ships.iter(moment.view) {
            if is_passing(moment, object, ship) && !self.last_heard.contains_key(&object) {
                self.last_heard.insert(object, now);
                let name = if moment.is_enemy(ship.side) { "flyby_hostile" } else { "flyby" };
                voices.play(moment, name, Cue::new(Source::on(object), Class::Flyby));
            }
        }
    }
}
