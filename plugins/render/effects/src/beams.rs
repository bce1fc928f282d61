//! Beams: the charge that gathers at the emitter, the beam itself, and what it does where it touches.

use crate::{
    context::{Context, per_tick},
    draw_list::{DrawList, whitened},
    flicker_random,
    live::{Blast, LiveEffects, random_vector},
    particles::Emitter,
    scars::Spot,
};
use sortie_sdk::{
    munition::{Beam, beam_ends},
    paint::{Blend, Colour, Sprite, faded},
    prelude::*,
};

/// One of the sheets of light that a beam is made of.
struct Layer {
    /// Half its width, as a multiple of the beam's whole width.
    half_width: f64,
    whiteness: f32,
    opacity: f32,
}

const HALO: Layer = Layer { half_width: 4.5, whiteness: 0.0, opacity: 0.28 };
const SHEATH: Layer = Layer { half_width: 1.3, whiteness: 0.0, opacity: 0.6 };
const CORE: Layer = Layer { half_width: 0.45, whiteness: 0.9, opacity: 0.85 };
const BACKING: Layer = Layer { half_width: 2.6, whiteness: 0.0, opacity: 0.85 };
const BACKING_SHADE: f32 = 0.15;
/// The halo fades out past each end, over this share of the length.
const HALO_OVERHANG: f64 = 0.12;

/// A sheet of filaments that flows along a beam.
struct Current {
    layer: Layer,
    /// The length after which it repeats, and how far it flows in a tick, in widths of the beam.
    period: f64,
    speed: f64,
}

const CURRENTS: [Current; 2] = [
    Current { layer: Layer { half_width: 1.9, whiteness: 0.0, opacity: 0.55 }, period: 17.0, speed: 0.3 },
    Current { layer: Layer { half_width: 0.8, whiteness: 0.3, opacity: 0.35 }, period: 10.0, speed: 0.55 },
];
/// A current repeats at most this many times along a beam.
const MOST_PERIODS: f64 = 40.0;
/// A beam is drawn in this many lengths, so that fog can hide its far end and leave the near one.
const LENGTHS: u32 = 8;
/// A beam is never drawn less than this many pixels wide.
const THINNEST_PIXELS: f64 = 2.2;
/// With `beam_halo`, one of `USUAL_WIDTH` is never less than this share of the frame's height.
const LEAST_SHARE_OF_FRAME: f64 = 0.009;

/// As it lights, a beam is this much wider, for this many ticks. It narrows to nothing over its last ticks.
const SURGE: f64 = 0.9;
const SURGE_TICKS: f64 = 28.0;
const DYING_TICKS: f64 = 30.0;
/// The share by which its width flickers each way.
const FLICKER: f64 = 0.09;

// These are multiples of the beam's width.
const MUZZLE_FLARE: f64 = 4.0;
const TOUCH_FLARE: f64 = 4.0;
const ORB_SIZE: f64 = 5.5;
/// A charge draws its motes in from this far.
const GATHERED_FROM: f64 = 8.0;
const LIGHT_REACH: f64 = 22.0;

/// With `beam_halo`, the glare where it touches, and the plating that boils there.
const GLARE_SIZE: f64 = 4.0;
const GLARE_OPACITY: f32 = 0.6;
const MELT_SIZE: f64 = 2.4;
const MELT_COLOUR: Colour = [1.0, 0.5, 0.12, 0.9];
/// How far the boiling plating turns on the screen in a tick, in radians.
const MELT_SPIN: f64 = 0.04;

/// The ends of a thinner beam flare as those of one this wide do.
const LEAST_FLARE_WIDTH: f64 = 220.0;
const LIGHT_STRENGTH: f64 = 1.7;
/// The share of that which falls on whoever flies past.
const PASSING_LIGHT: f64 = 0.8;
const MOTES: u32 = 22;
/// How long a mote, or a ring, takes to fall in.
const FALL_TICKS: f64 = 55.0;
/// A beam that charges at a small ship shows its aim by a thread of this opacity, so that it can be dodged.
const THREAD_OPACITY: f64 = 0.55;

/// The width of the beam whose sparks and fire have a scale of 1.
const USUAL_WIDTH: f64 = 300.0;
/// A beam at least this wide sets off a blast on one tick in so many, of this share of its scale.
const BLASTING_WIDTH: f64 = 400.0;
const BLAST_ODDS: u32 = 70;
const BLAST_SHARE: f64 = 0.45;
/// Half the width of its scar, as a multiple of its own.
const SCAR_SIZE: f64 = 1.5;
/// With `beam_halo`, its sparks are this many times as large and as fast.
const HEAVY_SPARKS: f64 = 1.7;

/// Has each beam that touches something throw one tick's sparks and fire, and scar it.
pub fn burn(live: &mut LiveEffects, context: &Context) {
    let view = context.view;
    for beam in context.game.beams(view).iter().filter(|beam| view.is_alive(beam.touching)) {
        let [_, position] = beam_ends(view, beam, When::Now);
        let normal = beam.normal.na();
        if context.game.is(view, beam.touching, ShipFlags::CAPITAL) {
            let spot = Spot::new(view, beam.touching, beam.part as usize, position, normal);
            live.scars.burn(view, beam.touching, spot, SCAR_SIZE * beam.width);
        }
        if !context.is_noticed(position) {
            continue;
        }

        let scale = beam.width / USUAL_WIDTH;
        let drift = per_tick(view.velocity(beam.touching));
        let spray = Emitter { direction: normal, drift, ..Emitter::puff(position, scale) };
        let sparks_scale = if context.settings.beam_halo { HEAVY_SPARKS * scale } else { scale };
        live.particles.start(view, "beam_sparks", Emitter { scale: sparks_scale, ..spray });
        live.particles.start(view, "beam_fire", spray);
        if beam.width >= BLASTING_WIDTH && live.random.draw().is_multiple_of(BLAST_ODDS) {
            live.explode(view, Blast { position: position + normal * beam.width, drift, scale: BLAST_SHARE * scale });
        }
    }
}

/// A beam, as it is in this frame.
struct DrawnBeam<'a> {
    beam: &'a Beam,
    start: Vector,
    end: Vector,
    colour: Colour,
    /// The player's setting, from 0 to 1.
    flashing: f64,
}

pub fn draw(context: &Context, list: &mut DrawList) {
    let view = context.view;
    for beam in &context.game.beams(view) {
        let Some(look) = context.look(beam.kind) else { continue };
        let [start, end] = beam_ends(view, beam, list.when());
        let colour = look.colour(context.stance(beam.side));
        let drawn = DrawnBeam { beam, start, end, colour, flashing: context.settings.flashing };
        if beam.is_lit(view.tick()) {
            drawn.draw_lit(context, list);
        } else {
            drawn.draw_charge(context, list);
        }
    }
}

impl DrawnBeam<'_> {
    fn flare_width(&self) -> f64 {
        self.beam.width.max(LEAST_FLARE_WIDTH)
    }

    /// The point of it that is nearest to another.
    fn nearest_to(&self, point: Vector) -> Vector {
        let length = self.end - self.start;
        let share = (point - self.start).dot(&length) / length.norm_squared().max(1.0);
        self.start + length * share.clamp(0.0, 1.0)
    }

    fn add_light(&self, list: &mut DrawList, position: Vector, strength: f64) {
        let level = (LIGHT_STRENGTH * strength * (1.0 + self.flashing) / 2.0) as f32;
        list.add_light(position, self.colour.map(|channel| channel * level), LIGHT_REACH * self.flare_width());
    }

    /// A glow that stands clear of the hull that it is on, and never fills the view.
    fn add_glow(&self, list: &mut DrawList, position: Vector, size: f64) {
        let lifted = position + (list.eye() - position).cap_magnitude(self.flare_width());
        list.add_flare(lifted, size, faded(self.colour, list.near_fade(position, size / 2.0) as f32));
    }

    fn draw_charge(&self, context: &Context, list: &mut DrawList) {
        let Beam { began_on, lit_on, id, target, .. } = *self.beam;
        let age = (list.frame.time - f64::from(began_on)).max(0.0);
        let charge = (age / f64::from(lit_on.saturating_sub(began_on).max(1))).min(1.0);
        let width = self.flare_width();
        let flicker = 1.0 + 2.0 * FLICKER * self.flashing * flicker_random(context.view.tick(), id as u32).signed();
        self.add_glow(list, self.start, ORB_SIZE * width * charge.sqrt() * flicker);
        self.add_light(list, self.start, charge);

        let bright = faded(whitened(self.colour, 0.3), charge.sqrt() as f32);
        let mut random = Random(id as u32);
        for _ in 0..MOTES {
            let outward = random_vector(&mut random).normalize() * GATHERED_FROM * width;
            let fallen = (age / FALL_TICKS + random.share()).fract();
            let head = self.start + outward * (1.0 - fallen * fallen);
            let half_width = (0.16 * width).max(1.5 * list.pixel_size(head));
            let colour = faded(bright, fallen as f32);
            list.add_sprite(list.streak(head, outward * -0.35 * fallen, half_width, list.textures.bolt, colour));
        }
        let fallen = (age / FALL_TICKS).fract();
        let ring_size = GATHERED_FROM * width * (1.0 - fallen);
        let ring_colour = faded(self.colour, (fallen * charge * list.near_fade(self.start, ring_size)) as f32);
        list.add_sprite(list.billboard(self.start, ring_size, 0.0, list.textures.ring, ring_colour));

        if context.view.is_alive(target) && !context.game.is(context.view, target, ShipFlags::CAPITAL) {
            let half_width = 1.5 * list.pixel_size(self.nearest_to(list.eye())).max(list.pixel_size(self.start) / 2.0);
            let colour = faded(self.colour, (THREAD_OPACITY * charge) as f32);
            list.add_ribbon(self.start, self.end, half_width, list.textures.ribbon, colour);
        }
    }

    /// How many times its usual width it is now.
    fn strength(&self, tick: u32, time: f64) -> f64 {
        let surge_left = (1.0 - (time - f64::from(self.beam.lit_on)) / SURGE_TICKS).clamp(0.0, 1.0);
        let surge = 1.0 + SURGE * surge_left * surge_left;
        let left = ((f64::from(self.beam.ends_on) - time) / DYING_TICKS).clamp(0.0, 1.0);
        let flicker = 1.0 + FLICKER * self.flashing * flicker_random(tick, self.beam.id as u32).signed();
        surge * left.sqrt() * flicker
    }

    /// Its width, or more if that would be too thin to see at a point of it.
    fn seen_width(&self, context: &Context, list: &DrawList, point: Vector) -> f64 {
        let mut least_pixels = THINNEST_PIXELS;
        if context.settings.beam_halo {
            let share = LEAST_SHARE_OF_FRAME * (self.beam.width / USUAL_WIDTH).sqrt();
            least_pixels = least_pixels.max(share * f64::from(list.frame.height));
        }
        self.beam.width.max(least_pixels * list.pixel_size(point))
    }

    /// The glare and the boiling metal where it touches a hull.
    fn draw_impact(&self, context: &Context, list: &mut DrawList, strength: f64) {
        let width = self.seen_width(context, list, self.end) * strength;
        let position = self.end + (list.eye() - self.end).cap_magnitude(MELT_SIZE * width);
        let clearness = list.near_fade(position, GLARE_SIZE * width) as f32;
        for spin in [MELT_SPIN, -MELT_SPIN] {
            let colour = faded(MELT_COLOUR, clearness);
            let roll = spin * list.frame.time;
            list.add_sprite(list.billboard(position, MELT_SIZE * width, roll, list.textures.billow, colour));
        }

        let glare = faded(self.colour, GLARE_OPACITY * clearness * self.flashing as f32);
        list.add_flare(position, GLARE_SIZE * width, glare);
    }

    fn draw_lit(&self, context: &Context, list: &mut DrawList) {
        let strength = self.strength(context.view.tick(), list.frame.time);
        let nearest = self.nearest_to(list.eye());
        let width = self.seen_width(context, list, nearest) * strength;
        if context.settings.beam_halo {
            self.draw_halo(list, width);
        }
        self.draw_backing(list, width);
        self.draw_layer(list, &SHEATH, width);
        self.draw_layer(list, &CORE, width);
        for current in &CURRENTS {
            self.draw_current(list, current, width);
        }

        self.add_glow(list, self.start, MUZZLE_FLARE * self.flare_width() * strength);
        self.add_light(list, self.start, strength);
        self.add_light(list, nearest, PASSING_LIGHT * strength);
        if context.view.is_alive(self.beam.touching) {
            self.add_glow(list, self.end, TOUCH_FLARE * self.flare_width() * strength);
            if context.settings.beam_halo {
                self.draw_impact(context, list, strength);
            }
            // A light that lay on the hull would only graze it.
            self.add_light(list, self.end + self.beam.normal.na() * 3.0 * self.flare_width(), strength);
        }
    }

    /// A layer's colour. One that the camera is almost inside is faint, so that the pilot can still see.
    fn colour_of(&self, list: &DrawList, layer: &Layer, width: f64) -> Colour {
        let clearance = list.distance_to(self.nearest_to(list.eye())) / (layer.half_width * width).max(1.0);
        faded(whitened(self.colour, layer.whiteness), layer.opacity * (clearance / 2.0).clamp(0.3, 1.0) as f32)
    }

    fn draw_halo(&self, list: &mut DrawList, width: f64) {
        let overhang = (self.end - self.start) * HALO_OVERHANG;
        let colour = self.colour_of(list, &HALO, width);
        list.add_ribbon(
            self.start - overhang,
            self.end + overhang,
            HALO.half_width * width,
            list.textures.spindle,
            colour,
        );
    }

    /// Darkens what is behind the beam, so that it keeps its colour against a planet.
    fn draw_backing(&self, list: &mut DrawList, width: f64) {
        let [red, green, blue, opacity] = self.colour_of(list, &BACKING, width);
        let [red, green, blue] = [red, green, blue].map(|channel| BACKING_SHADE * channel);
        let half_width = BACKING.half_width * width;
        let sprite =
            list.streak(self.end, self.end - self.start, half_width, list.textures.ribbon, [red, green, blue, opacity]);
        list.add_sprite(Sprite { blend: Blend::ALPHA, ..sprite });
    }

    fn draw_layer(&self, list: &mut DrawList, layer: &Layer, width: f64) {
        let colour = self.colour_of(list, layer, width);
        let point = |index: u32| self.start.lerp(&self.end, f64::from(index) / f64::from(LENGTHS));
        for index in 0..LENGTHS {
            list.add_ribbon(point(index), point(index + 1), layer.half_width * width, list.textures.ribbon, colour);
        }
    }

    fn draw_current(&self, list: &mut DrawList, current: &Current, width: f64) {
        let length = (self.end - self.start).norm().max(1.0);
        let period = (current.period * self.beam.width).max(length / MOST_PERIODS);
        let flowed = (list.frame.time * current.speed / current.period).fract() * period;
        let colour = self.colour_of(list, &current.layer, width);
        let point = |along: f64| self.start.lerp(&self.end, (along / length).clamp(0.0, 1.0));

        let mut along = flowed - period;
        while along < length {
            let half_width = current.layer.half_width * width;
            list.add_ribbon(point(along), point(along + period), half_width, list.textures.energy, colour);
            along += period;
        }
    }
}
