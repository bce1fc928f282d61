//! Emitters and their particles, each of which flies straight until its life is over.

use crate::{Settings, draw_list::DrawList, template::Template};
use sortie_sdk::{
    events::Particles,
    math::locate,
    paint::{Blend, Sprite},
    prelude::*,
};
use std::{collections::HashMap, f64::consts::PI, rc::Rc};

/// Past this many live particles, no more are made.
const MOST_PARTICLES: usize = 20_000;
/// The original thins particles that are further away than this many times their size.
const THINNED_BEYOND: f64 = 150.0;
/// The shares by which chance moves a puff of smoke's size and its shade each way, with `varied_smoke`.
const SIZE_VARIETY: f64 = 0.25;
const SHADE_VARIETY: f64 = 0.15;
/// A particle fades over this share of its size as it nears a hull.
const SOFTNESS: f32 = 0.6;
/// With `small_flashes`, particles fade from further off as the camera flies into them.
const WIDE_CLEARANCE: f64 = 2.2;
const ONE_TICK: Ticks = Ticks(1);

/// A template, ready to be drawn.
struct ParticleKind {
    template: Template,
    texture: Name,
}

/// Where and how particles are made.
#[derive(Clone, Copy)]
pub struct Emitter {
    /// The object that it and its particles go with, or none.
    pub on: Object,
    /// The part of that object whose frame its position and direction are in. With none they are in the object's.
    pub part: Option<usize>,
    pub position: Vector,
    pub direction: Vector,
    /// The width of the range over which chance moves that direction, along each axis.
    pub spread: Vector,
    /// How far it and its particles drift in a tick.
    pub drift: Vector,
    /// How far it has come since the last tick. Its particles are spread along the way.
    pub moved: Vector,
    pub brightness: f64,
    /// Multiplies its particles' size and speed.
    pub scale: f64,
    /// How long it goes on making them.
    pub life: Ticks,
}

impl Emitter {
    /// A puff of one tick in every direction, at a point of the world.
    pub fn puff(position: Vector, scale: f64) -> Self {
        Self {
            on: Object::NONE,
            part: None,
            position,
            direction: Vector::zeros(),
            spread: Vector::repeat(2.0),
            drift: Vector::zeros(),
            moved: Vector::zeros(),
            brightness: 1.0,
            scale,
            life: ONE_TICK,
        }
    }

    /// What a `particles` event asks for.
    pub fn requested(jet: &Particles) -> Self {
        Self {
            on: jet.on,
            part: jet.part.map(|part| part as usize),
            direction: jet.direction.na(),
            spread: jet.spread.na(),
            brightness: jet.brightness.unwrap_or(1.0),
            life: jet.ticks.map_or(ONE_TICK, Ticks),
            ..Self::puff(jet.at.na(), 1.0)
        }
    }

    /// The place of its part, in its object's frame.
    fn frame(&self, view: &View) -> Place {
        match self.part {
            Some(part) => view.place(self.on).inv_mul(&view.part_place(self.on, part, When::Now)),
            None => Place::identity(),
        }
    }
}

struct RunningEmitter {
    kind: Rc<ParticleKind>,
    emitter: Emitter,
    /// The tick on which it began.
    began: u32,
}

struct Particle {
    kind: Rc<ParticleKind>,
    /// The object whose frame it is in, or none for the world's.
    on: Object,
    start: Vector,
    /// How far it moves in a tick.
    velocity: Vector,
    brightness: f64,
    scale: f64,
    /// How far it is turned on the screen, in radians.
    roll: f64,
    /// Both in ticks.
    born: f64,
    life: f64,
}

pub struct ParticleSystem {
    host: Host,
    varied_smoke: bool,
    thins_far_particles: bool,
    /// A particle is gone when the camera is within this many times its size.
    clearance: f64,
    /// One whose file could not be read is none, so that it is warned of only once.
    kinds: HashMap<Name, Option<Rc<ParticleKind>>>,
    emitters: Vec<RunningEmitter>,
    particles: Vec<Particle>,
}

/// Whether the world, or an object that something is on, is still there.
fn is_there(view: &View, on: Object) -> bool {
    on == Object::NONE || view.is_alive(on)
}

impl ParticleKind {
    /// A template that cannot be read is a warning.
    fn load(host: &Host, view: &View, name: &str) -> Option<Rc<Self>> {
        match host.document::<Template>(&format!("effects/{name}.toml"), "effect") {
            Ok(template) => Some(Rc::new(Self { texture: view.intern(&template.picture), template })),
            Err(problem) => {
                host.warn(problem);
                None
            }
        }
    }
}

impl RunningEmitter {
    /// How many particles it makes on a tick. At a rate below 1, most ticks have none.
    fn count(&self, tick: u32) -> f64 {
        // One that is started anew on each tick, as a trail is, goes by the game's clock.
        let clock = f64::from(if self.emitter.life == ONE_TICK { tick } else { tick - self.began });
        let rate = self.kind.template.rate;
        (rate * (clock + 1.0)).floor() - (rate * clock).floor()
    }

    /// Makes a particle that was born a share of a tick ago.
    fn emit(&self, now: u32, ago: f64, frame: &Place, varied_smoke: bool, random: &mut Random) -> Particle {
        let emitter = &self.emitter;
        let template = &self.kind.template;
        let direction = emitter.direction + emitter.spread.map(|spread| spread * random.signed() / 2.0);
        let speed = (template.speed + template.extra_speed * random.share()) * emitter.scale;
        let variety = if template.covers && varied_smoke { 1.0 } else { 0.0 };
        let size = 1.0 + SIZE_VARIETY * random.signed() * variety;
        let shade = 1.0 + SHADE_VARIETY * random.signed() * variety;
        let roll = random.signed() * PI;
        let life = template.life + random.draw() % (template.extra_life + 1);

        let drifted = emitter.drift * f64::from(now - self.began);
        Particle {
            kind: self.kind.clone(),
            on: emitter.on,
            start: locate(frame, emitter.position) + drifted - emitter.moved * ago,
            velocity: frame.rotation * direction * speed + emitter.drift,
            brightness: emitter.brightness * shade,
            scale: emitter.scale * size,
            roll,
            born: f64::from(now) - ago,
            life: f64::from(life),
        }
    }
}

impl Particle {
    /// Whether the original would leave it out, at a distance from the camera.
    fn is_thinned_out(&self, distance: f64) -> bool {
        let share_kept = THINNED_BEYOND * self.kind.template.size_at(0.5) * self.scale / distance;
        self.lot() > share_kept
    }

    /// From 0 to 1. Its roll is as good as a draw of its own.
    fn lot(&self) -> f64 {
        self.roll.abs() / PI
    }

    fn sprite(&self, list: &DrawList, position: Vector, share_of_life: f64, clearance: f64) -> Sprite {
        let ParticleKind { template, texture } = &*self.kind;
        let size = template.size_at(share_of_life) * self.scale;
        let tint = template.colour_at(share_of_life) * self.brightness;
        let opacity = template.level_at(share_of_life) * list.near_fade(position, clearance * size);
        let colour = tint.push(opacity).cast::<f32>().into();

        let shape = if template.streak == 0.0 {
            list.billboard(position, size, self.roll, *texture, colour)
        } else {
            list.streak(position, self.velocity * template.streak, size, *texture, colour)
        };
        let blend = if template.covers { Blend::ALPHA } else { Blend::ADD };
        Sprite { blend, softness: SOFTNESS * size as f32, ..shape }
    }
}

impl ParticleSystem {
    pub fn new(host: &Host, settings: &Settings) -> Self {
        Self {
            host: *host,
            varied_smoke: settings.varied_smoke,
            thins_far_particles: !settings.full_particles,
            clearance: if settings.small_flashes { WIDE_CLEARANCE } else { 1.0 },
            kinds: HashMap::new(),
            emitters: Vec::new(),
            particles: Vec::new(),
        }
    }

    /// Starts making the particles of `effects/NAME.toml`.
    pub fn start(&mut self, view: &View, name: &str, emitter: Emitter) {
        let kind = self.kinds.entry(Name::new(name)).or_insert_with(|| ParticleKind::load(&self.host, view, name));
        if let Some(kind) = kind {
            self.emitters.push(RunningEmitter { kind: kind.clone(), emitter, began: view.tick() });
        }
    }

    /// Ends one tick: drops what is over, and has each emitter make its particles.
    pub fn advance(&mut self, view: &View, random: &mut Random) {
        let now = view.tick();
        // A frame may show a time up to a tick ago, so a particle is kept that much past its end.
        self.particles
            .retain(|particle| f64::from(now) < particle.born + particle.life + 1.0 && is_there(view, particle.on));
        self.emitters
            .retain(|running| now - running.began < running.emitter.life.0 && is_there(view, running.emitter.on));

        for running in &self.emitters {
            let count = running.count(now);
            let room = MOST_PARTICLES - self.particles.len();
            let frame = running.emitter.frame(view);
            for index in 0..room.min(count as usize) {
                let ago = index as f64 / count;
                self.particles.push(running.emit(now, ago, &frame, self.varied_smoke, random));
            }
        }
    }

    pub fn draw(&self, view: &View, list: &mut DrawList) {
        for particle in &self.particles {
            let age = list.frame.time - particle.born;
            let share_of_life = age / particle.life;
            if !(0.0..1.0).contains(&share_of_life) {
                continue;
            }
            let position = locate(&view.place_at(particle.on, list.when()), particle.start + particle.velocity * age);
            if self.thins_far_particles && particle.is_thinned_out(list.distance_to(position)) {
                continue;
            }
            list.add_puff(particle.sprite(list, position, share_of_life, self.clearance), particle.lot());
        }
    }
}
