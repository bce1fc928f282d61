//! The ribbon that each small ship's engines leave, in their own colour. It shows where a ship is and how it turns.

use crate::{
    context::Context,
    draw_list::{DrawList, whitened},
    engines::{self, ENGINE},
    signs::torpedo_colour,
};
use sortie_sdk::{
    class,
    math::locate,
    paint::{Colour, faded},
    prelude::*,
};
use std::collections::{HashMap, VecDeque};

/// A ship's place is noted once in this many ticks.
const NOTED_EVERY: u32 = 8;

/// What one sort of trail is like.
struct Style {
    /// How many ticks it lasts.
    life: f64,
    /// It is only left within this distance of the camera.
    farthest: f64,
    /// The least that half its width is.
    thinnest_pixels: f64,
}

const SHIP_TRAIL: Style = Style { life: 200.0, farthest: 80_000.0, thinnest_pixels: 2.0 };
const TORPEDO_TRAIL: Style = Style { life: 1000.0, farthest: 220_000.0, thinnest_pixels: 4.0 };
/// A torpedo's trail is this share of the way from its side's colour to white.
const TORPEDO_WHITENESS: f32 = 0.3;
/// A trail fades over this last share of the distance within which it is left.
const FAR_FADE: f64 = 0.4;
/// Beyond this distance a ship's engines leave one trail between them, of half as many lengths.
const MERGED_BEYOND: f64 = 22_000.0;
/// A ship that has moved further than this in a tick has jumped, and starts a new trail.
const JUMPED: f64 = 2000.0;

/// Half a trail's width as a share of its nozzle's radius, and the most that it is on the screen.
const HALF_WIDTH: f64 = 0.8;
const WIDEST_SHARE_OF_FRAME: f64 = 0.009;
const OPACITY: f64 = 1.0;
/// A trail is this share of the way to white, so that a deep red one is seen too.
const WHITENESS: f32 = 0.12;
/// A trail fades out as it comes from this far to the camera, so that it never hides the ship that left it.
const NEAR_FADE: f64 = 3500.0;

/// Where a ship was on a tick.
#[derive(Clone, Copy)]
struct Sample {
    place: Place,
    time: f64,
    /// From 0 with its engines out to 1.
    strength: f64,
}

/// One engine, or several that are drawn as one.
#[derive(Clone, Copy)]
struct Nozzle {
    /// In its ship's frame.
    position: Vector,
    radius: f64,
}

struct Trail {
    style: Style,
    nozzles: Vec<Nozzle>,
    colour: Colour,
    /// The newest first.
    samples: VecDeque<Sample>,
}

#[derive(Default)]
pub struct EngineTrails(HashMap<Object, Trail>);

fn strength(context: &Context, ship: Object) -> f64 {
    (2.0 * engines::shown_throttle(context.game, context.view, ship)).min(1.0)
}

impl Trail {
    /// A ship with more than two engines leaves a trail from the outermost on each side.
    fn new(view: &View, ship: Object) -> Self {
        let to_ship = view.place(ship).inverse();
        let mut nozzles = Vec::new();
        let mut colour = [1.0; 4];
        for engine in view.attachments(ship, ENGINE) {
            let position = (to_ship * view.attachment_place(ship, engine, When::Now)).translation.vector;
            nozzles.push(Nozzle { position, radius: engines::nozzle_radius(engine) });
            colour = whitened(engines::colour_of(engine), WHITENESS);
        }
        nozzles.sort_by(|one, other| one.position.x.total_cmp(&other.position.x));
        if nozzles.len() > 2 {
            nozzles.drain(1..nozzles.len() - 1);
        }
        Self { style: SHIP_TRAIL, nozzles, colour, samples: VecDeque::new() }
    }

    fn of_torpedo(context: &Context, ship: &Ship) -> Self {
        let nozzle = Nozzle { position: Vector::z() * -ship.radius, radius: ship.radius / 2.0 };
        let colour = whitened(torpedo_colour(context, ship.side), TORPEDO_WHITENESS);
        Self { style: TORPEDO_TRAIL, nozzles: vec![nozzle], colour, samples: VecDeque::new() }
    }

    fn draw(&self, list: &mut DrawList, head: Option<Sample>) {
        let Some(newest) = head.or(self.samples.front().copied()) else { return };
        let is_merged = list.distance_to(newest.place.translation.vector) > MERGED_BEYOND;
        match self.nozzles[..] {
            [left, right] if is_merged => {
                let position = (left.position + right.position) / 2.0;
                self.draw_from(list, newest, Nozzle { position, radius: left.radius + right.radius }, 2);
            }
            _ => {
                for &nozzle in &self.nozzles {
                    self.draw_from(list, newest, nozzle, 1);
                }
            }
        }
    }

    /// Draws one ribbon, through the samples of one noting in `stride`.
    fn draw_from(&self, list: &mut DrawList, head: Sample, nozzle: Nozzle, stride: u32) {
        let is_used =
            |sample: &&Sample| sample.time < head.time && (sample.time as u32).is_multiple_of(stride * NOTED_EVERY);
        let mut newer = locate(&head.place, nozzle.position);
        // A young trail fades out at the place where it began.
        let span = self.samples.back().map_or(0.0, |oldest| list.frame.time - oldest.time).max(1.0);
        for sample in self.samples.iter().filter(is_used) {
            let older = locate(&sample.place, nozzle.position);
            let middle = (newer + older) / 2.0;
            let distance = list.distance_to(middle);
            let left = (1.0 - (list.frame.time - sample.time) / span.min(self.style.life)).max(0.0);
            let near_fade = (distance / NEAR_FADE - 0.3).clamp(0.0, 1.0);
            let far_fade = ((1.0 - distance / self.style.farthest) / FAR_FADE).clamp(0.0, 1.0);
            let opacity = OPACITY * sample.strength * left * near_fade * far_fade;

            let pixel = list.pixel_size(middle);
            let widest = WIDEST_SHARE_OF_FRAME * f64::from(list.frame.height) * pixel;
            let half_width = (HALF_WIDTH * nozzle.radius).min(widest).max(self.style.thinnest_pixels * pixel);
            list.add_ribbon(older, newer, half_width, list.textures.ribbon, faded(self.colour, opacity as f32));
            newer = older;
        }
    }
}

impl EngineTrails {
    /// Notes where each small ship is, if that is due on this tick.
    pub fn note(&mut self, context: &Context) {
        let view = context.view;
        if !view.tick().is_multiple_of(NOTED_EVERY) {
            return;
        }
        let time = f64::from(view.tick());
        for (object, ship) in context.game.ships.iter(view) {
            let place = view.place(object);
            let is_torpedo = ship.class == class::TORPEDO;
            let style = if is_torpedo { TORPEDO_TRAIL } else { SHIP_TRAIL };
            let is_near = (place.translation.vector - context.eye).norm() < style.farthest;
            let is_small = ship.kind != Name::NONE && !ship.flags.has(ShipFlags::CAPITAL);
            if !is_near || !is_small || ship.flags.has(ShipFlags::VANISHED) {
                continue;
            }
            let new_trail = || if is_torpedo { Trail::of_torpedo(context, ship) } else { Trail::new(view, object) };
            let samples = &mut self.0.entry(object).or_insert_with(new_trail).samples;
            if samples.front().is_some_and(|last| has_jumped(last, &place)) {
                samples.clear();
            }
            samples.push_front(Sample { place, time, strength: strength(context, object) });
        }
        self.0.retain(|_, trail| {
            trail.samples.retain(|sample| time - sample.time < trail.style.life);
            !trail.samples.is_empty()
        });
    }

    /// The trail of a ship that has gone stays until it has faded.
    pub fn draw(&self, context: &Context, list: &mut DrawList) {
        let view = context.view;
        let mut trails: Vec<_> = self.0.iter().filter(|(ship, _)| **ship != list.camera.inside).collect();
        trails.sort_by_key(|(ship, _)| ship.slot);
        for (&ship, trail) in trails {
            let place = view.place_at(ship, list.when());
            let is_flying = view.is_alive(ship)
                && !context.game.is(view, ship, ShipFlags::VANISHED)
                && trail.samples.front().is_some_and(|last| !has_jumped(last, &place));
            trail.draw(list, is_flying.then_some(Sample { place, time: list.frame.time, strength: 1.0 }));
        }
    }
}

fn has_jumped(last: &Sample, place: &Place) -> bool {
    (place.translation.vector - last.place.translation.vector).norm() > JUMPED * f64::from(NOTED_EVERY)
}
