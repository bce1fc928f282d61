//! The effects that have begun and are not yet over, and the explosion that many of them are made of.

use crate::{
    Settings,
    flashes::{Flash, Shape},
    particles::{Emitter, ParticleSystem},
    wreckage::Wreckage,
};
use sortie_sdk::{math::locate, paint::Colour, prelude::*};

/// Past this many flashes, no more are made.
const MOST_FLASHES: usize = 4000;

/// The particles of an explosion, each with how long it goes on making them.
const EXPLOSION_PARTICLES: [(&str, Ticks); 3] =
    [("smoke_ball", Ticks(24)), ("fireball", Ticks(24)), ("sparks", Ticks(8))];
/// The flash of a fighter's explosion.
const EXPLOSION_COLOUR: Colour = [1.0, 0.55, 0.18, 1.0];
const EXPLOSION_SIZE: f64 = 3600.0;
const EXPLOSION_LIGHT_REACH: f64 = 9000.0;
const EXPLOSION_LIFE: Ticks = Ticks(45);

/// The place and size of an explosion, or of a shower of scraps.
#[derive(Clone, Copy)]
pub struct Blast {
    pub position: Vector,
    /// How far it moves in a tick.
    pub drift: Vector,
    /// A fighter's is 1.
    pub scale: f64,
}

pub struct LiveEffects {
    pub particles: ParticleSystem,
    pub flashes: Vec<Flash>,
    pub wreckage: Wreckage,
    pub random: Random,
}

/// A vector that chance picks, from -1 to 1 along each axis.
pub fn random_vector(random: &mut Random) -> Vector {
    Vector::from_fn(|_, _| random.signed())
}

impl LiveEffects {
    pub fn new(host: &Host, settings: &Settings) -> Self {
        Self {
            particles: ParticleSystem::new(host, settings),
            flashes: Vec::new(),
            wreckage: Wreckage::new(host, settings),
            random: Random::default(),
        }
    }

    pub fn explode(&mut self, view: &View, Blast { position, drift, scale }: Blast) {
        for (name, life) in EXPLOSION_PARTICLES {
            self.particles.start(view, name, Emitter { drift, life, ..Emitter::puff(position, scale) });
        }
        self.flashes.push(Flash {
            light_reach: EXPLOSION_LIGHT_REACH * scale,
            ..Flash::new(view, Shape::Star, position, EXPLOSION_SIZE * scale, EXPLOSION_COLOUR, EXPLOSION_LIFE)
        });
    }

    /// A point of a ship's hull that chance picks, in the world.
    pub fn random_point_on_hull(&mut self, view: &View, ship: Object) -> Option<Vector> {
        let model = view.model(ship)?;
        let part = model.parts.iter().position(|part| !part.levels.is_empty())?;
        let coarsest = model.parts[part].levels.last()?;
        let largest = coarsest.surfaces.iter().max_by_key(|surface| surface.vertices.len())?;
        let vertex = largest.vertices.get((self.random.share() * largest.vertices.len() as f64) as usize)?;
        Some(locate(&view.part_place(ship, part, When::Now), vertex.position.map(f64::from).into()))
    }

    /// Has pieces of hull burn for a tick, and blows up those whose time has come.
    pub fn advance_wreckage(&mut self, view: &View) {
        self.wreckage.burn(view, &mut self.particles);
        for blast in self.wreckage.remove_finished(view) {
            self.explode(view, blast);
        }
    }

    pub fn remove_finished_flashes(&mut self, view: &View) {
        self.flashes.retain(|flash| !flash.is_over(view));
    }

    pub fn limit_flashes(&mut self) {
        self.flashes.truncate(MOST_FLASHES);
    }
}
