//! The effects that have begun and are not yet over, and the explosion that many of them are made of.

use crate::{
    Settings,
    context::Context,
    engine_trails::EngineTrails,
    flashes::{Flash, Shape},
    particles::{Emitter, ParticleSystem},
    ragged_fire::{self, RaggedFire},
    scars::Scars,
    wreckage::{Wreckage, largest_part},
};
use sortie_sdk::{math::locate, paint::Colour, prelude::*};

/// Past this many flashes, no more are made.
const MOST_FLASHES: usize = 4000;

/// How long an explosion goes on making sparks, and its smoke and flame.
const SPARKING: Ticks = Ticks(8);
const FLAMING: Ticks = Ticks(24);
/// The flash of a fighter's explosion.
const EXPLOSION_COLOUR: Colour = [1.0, 0.55, 0.18, 1.0];
const EXPLOSION_SIZE: f64 = 3600.0;
const EXPLOSION_LIGHT_REACH: f64 = 9000.0;
const EXPLOSION_LIFE: Ticks = Ticks(45);
/// An explosion has no fireball if this many are burning nearer to the camera, in the original and with
/// `fuller_fireballs`. Each burns for so long.
const ORIGINAL_FIREBALLS: usize = 30;
const FULLER_FIREBALLS: usize = 128;
const FIREBALL_LIFE: Ticks = Ticks(150);
/// How many times as bright an explosion's light is with `fuller_fireballs`.
const FULLER_LIGHT: f32 = 1.5;
/// Its particles are then only the heart of a ragged fire, and this share of their size.
const FULLER_HEART: f64 = 0.55;
/// Its flash is then over sooner, so that the fire and the wreckage can be seen.
const FULLER_FLASH_LIFE: Ticks = Ticks(20);

/// The place and size of an explosion, or of a shower of scraps.
#[derive(Clone, Copy)]
pub struct Blast {
    pub position: Vector,
    /// How far it moves in a tick.
    pub drift: Vector,
    /// A fighter's is 1.
    pub scale: f64,
}

struct Fireball {
    /// From the camera, as it began.
    distance: f64,
    began: u32,
}

/// An explosion that is still to come.
struct Fuse {
    due: u32,
    blast: Blast,
}

pub struct LiveEffects {
    pub particles: ParticleSystem,
    pub flashes: Vec<Flash>,
    pub ragged_fires: Vec<RaggedFire>,
    pub wreckage: Wreckage,
    pub scars: Scars,
    pub engine_trails: EngineTrails,
    pub random: Random,
    fireballs: Vec<Fireball>,
    fuses: Vec<Fuse>,
    fuller_fireballs: bool,
    /// Where the camera is on this tick.
    eye: Vector,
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
            ragged_fires: Vec::new(),
            wreckage: Wreckage::new(host, settings),
            scars: Scars::new(settings.battle_damage),
            engine_trails: EngineTrails::default(),
            random: Random::default(),
            fireballs: Vec::new(),
            fuses: Vec::new(),
            fuller_fireballs: settings.fuller_fireballs,
            eye: Vector::zeros(),
        }
    }

    /// Drops the flashes and fireballs that are over.
    pub fn begin_tick(&mut self, context: &Context) {
        let view = context.view;
        self.eye = context.eye;
        self.flashes.retain(|flash| !flash.is_over(view));
        self.fireballs.retain(|fireball| view.tick() - fireball.began < FIREBALL_LIFE.0);
        self.ragged_fires.retain(|fire| view.tick() - fire.began < ragged_fire::LIFE.0);
    }

    pub fn explode(&mut self, view: &View, blast: Blast) {
        let Blast { position, drift, scale } = blast;
        let distance = (position - self.eye).norm();
        let most = if self.fuller_fireballs { FULLER_FIREBALLS } else { ORIGINAL_FIREBALLS };
        if self.fireballs.iter().filter(|other| other.distance <= distance).count() < most {
            self.fireballs.push(Fireball { distance, began: view.tick() });
            let emitter = Emitter { drift, life: FLAMING, ..Emitter::puff(position, scale) };
            let mut heart = emitter;
            if self.fuller_fireballs {
                self.ragged_fires.push(RaggedFire { blast, began: view.tick(), seed: self.random.draw() });
                heart.scale *= FULLER_HEART;
            }
            self.particles.start(view, "smoke_ball", heart);
            self.particles.start(view, "fireball", heart);
            self.particles.start(view, "sparks", Emitter { life: SPARKING, ..emitter });
        }
        let mut flash =
            Flash::new(view, Shape::Star, position, EXPLOSION_SIZE * scale, EXPLOSION_COLOUR, EXPLOSION_LIFE);
        flash.light_reach = EXPLOSION_LIGHT_REACH * scale;
        if self.fuller_fireballs {
            flash.drift = drift;
            flash.life = FULLER_FLASH_LIFE;
            flash.light_strength *= FULLER_LIGHT;
        }
        self.flashes.push(flash);
    }

    /// Has an explosion happen on a tick, which may be this one.
    pub fn explode_on(&mut self, due: u32, blast: Blast) {
        self.fuses.push(Fuse { due, blast });
    }

    /// A point of a ship's hull that chance picks, in the world.
    pub fn random_point_on_hull(&mut self, view: &View, ship: Object) -> Option<Vector> {
        let model = view.model(ship)?;
        let part = largest_part(model)?;
        let coarsest = model.parts[part].levels.last()?;
        let largest = coarsest.surfaces.iter().max_by_key(|surface| surface.vertices.len())?;
        let vertex = largest.vertices.get((self.random.share() * largest.vertices.len() as f64) as usize)?;
        Some(locate(&view.part_place(ship, part, When::Now), vertex.position.map(f64::from).into()))
    }

    /// Has pieces of hull burn for a tick, and sets off the explosions whose time has come.
    pub fn advance_wreckage(&mut self, view: &View) {
        self.wreckage.burn(view, &mut self.particles);
        let mut blasts = self.wreckage.remove_finished(view);
        blasts.extend(self.fuses.extract_if(.., |fuse| fuse.due <= view.tick()).map(|fuse| fuse.blast));
        for blast in blasts {
            self.explode(view, blast);
        }
    }

    pub fn limit_flashes(&mut self) {
        self.flashes.truncate(MOST_FLASHES);
    }
}
