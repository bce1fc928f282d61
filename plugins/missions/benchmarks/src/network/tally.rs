//! What the bot's flight comes to.

use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    events::{Fired, Impact},
    prelude::*,
};

/// Where the ship was drawn in one frame.
struct Sighting {
    /// The tick that the player was acting for. A frame lies between the tick before and that one.
    clock: f64,
    position: Vector,
}

#[derive(Default)]
pub struct Tally {
    /// For each tap of the stick, the frames until the ship was seen to turn.
    pub answers: Vec<u32>,
    sightings: Vec<Sighting>,
    /// The ship's position on each confirmed tick.
    confirmed: Vec<Vector>,
    ship_length: f64,
    shots: f64,
    hits: f64,
}

impl Tally {
    pub fn count_tick(&mut self, view: &View, ship: Object, events: &[Event]) {
        self.confirmed.push(view.position(ship));
        self.ship_length = view.model(ship).map_or(0.0, |model| model.bounds.na().size().z);
        self.shots += Fired::all(events).filter(|fired| fired.ship == ship).count() as f64;
        self.hits += Impact::all(events).filter(|impact| impact.by == ship).count() as f64;
    }

    pub fn count_frame(&mut self, clock: f64, position: Vector) {
        self.sightings.push(Sighting { clock, position });
    }

    /// How far a frame had the ship from where it turned out to be, in its own lengths.
    fn error(&self, sighting: &Sighting) -> Option<f64> {
        let tick = sighting.clock as usize;
        let confirmed = self.confirmed.get(tick - 1)?.lerp(self.confirmed.get(tick)?, sighting.clock.fract());
        Some((sighting.position - confirmed).norm() / self.ship_length)
    }

    pub fn figures(&self) -> Fields {
        let mut errors: Vec<f64> = self.sightings.iter().filter_map(|sighting| self.error(sighting)).collect();
        errors.sort_by(f64::total_cmp);
        let near = errors.partition_point(|&error| error <= 0.5);
        let duel_ticks = self.confirmed.len().saturating_sub(super::DUEL_FROM as usize);
        let minutes = duel_ticks.max(1) as f64 / f64::from(60 * TICKS_PER_SECOND);
        Fields::default()
            .with("answer_frames", f64::from(self.answers.iter().sum::<u32>()) / self.answers.len().max(1) as f64)
            .with("near_percent", 100.0 * near as f64 / errors.len().max(1) as f64)
            .with("p99_lengths", errors.get(errors.len() * 99 / 100).copied().unwrap_or_default())
            .with("hit_percent", 100.0 * self.hits / self.shots.max(1.0))
            .with("hits_a_minute", self.hits / minutes)
    }
}
