//! The engines of the nearest other ships whose types have an engine's sound of their own.

use crate::{
    cue::{Cue, Source},
    engines::{EngineSounds, USUAL_SOUND},
    flybys::SILENT,
    moment::Moment,
    pool::{self, Class},
    voices::Voices,
};
use sortie_sdk::prelude::*;

/// An engine fades in as it comes from the first of these distances to the second.
const MOST_DISTANCE: f64 = 24_000.0;
const FULL_DISTANCE: f64 = 12_000.0;
/// Its volume and its pitch with no thrust, and what full thrust adds to each.
const IDLE_VOLUME: f64 = 0.25;
const THRUST_VOLUME: f64 = 0.75;
const IDLE_PITCH: f64 = 0.8;
const THRUST_PITCH: f64 = 0.2;
const MOST_THRUST: f64 = 1.5;

#[derive(Default)]
pub struct Passers {
    /// The ship on each of the voices that are kept for them.
    ships: [Option<Object>; pool::PASSERS.end - pool::PASSERS.start],
}

fn audible_ships(engines: &mut EngineSounds, moment: &Moment) -> Vec<Object> {
    let mut audible = Vec::new();
    for (object, ship) in moment.game.ships.iter(moment.view) {
        if moment.distance_to(object) < MOST_DISTANCE
            && ship.is_valid_target()
            && !ship.flags.has(SILENT)
            && !moment.is_own(object)
            && engines.table_of(moment, object).is_some_and(|engine| engine.sound.value != USUAL_SOUND)
        {
            audible.push(object);
        }
    }
    audible.sort_by(|&one, &other| moment.distance_to(one).total_cmp(&moment.distance_to(other)));
    audible.truncate(pool::PASSERS.len());
    audible
}

impl Passers {
    pub fn update(&mut self, voices: &mut Voices, engines: &mut EngineSounds, moment: &Moment) {
        if !moment.settings.passing_engines || !moment.view.is_step() {
            return;
        }
        let mut waiting = audible_ships(engines, moment);
        let audible = waiting.clone();
        waiting.retain(|&ship| !self.ships.contains(&Some(ship)));

        for (voice, slot) in pool::PASSERS.zip(&mut self.ships) {
            // A voice that is given up rests for a step, in which it fades.
            if slot.take_if(|ship| !audible.contains(ship)).is_some() {
                voices.stop(voice);
                continue;
            }
            *slot = slot.or_else(|| waiting.pop());
            let Some(ship) = *slot else { continue };
            let Some(engine) = engines.table_of(moment, ship) else { continue };
            let thrust = moment.game.thrust(moment.view, ship).abs().min(MOST_THRUST);
            let nearness = ((MOST_DISTANCE - moment.distance_to(ship)) / (MOST_DISTANCE - FULL_DISTANCE)).min(1.0);
            let cue = Cue {
                volume: nearness * (IDLE_VOLUME + THRUST_VOLUME * thrust),
                pitch: IDLE_PITCH + THRUST_PITCH * thrust,
                named_at: engine.sound.span,
                ..Cue::new(Source::on(ship), Class::Flyby)
            };
            voices.keep_looping(moment, voice, &engine.sound.value, cue);
        }
    }
}
