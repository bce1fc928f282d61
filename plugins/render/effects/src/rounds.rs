//! Rounds in flight: their streaks, their models, their flames and their light.

use crate::{context::Context, draw_list::DrawList, flicker_random, looks::Look, wreckage::solid_parts};
use sortie_sdk::{
    munition::{Conduct, Round, position_at},
    paint::{Colour, MeshDraw, faded, mask},
    parts::place_in_model,
    prelude::*,
};
use std::cmp::Reverse;

/// Rounds further away than this are not drawn.
const FARTHEST: f64 = 250_000.0;
/// A round is never drawn thinner than this many pixels each side. It is dimmed to make up for that.
const THINNEST_PIXELS: f64 = 1.3;

/// With `small_flashes`, the player's own bolts have this share of their width, so that they do not hide the target.
const OWN_BOLT_WIDTH: f64 = 0.55;

/// A shot casts light this far, or this many times its width if that is further.
const LEAST_LIGHT_REACH: f64 = 1000.0;
const LIGHT_REACH_PER_WIDTH: f64 = 8.0;
/// A shot only lights anything that can be made out if it is this near the camera.
const LIT_WITHIN: f64 = 15_000.0;
/// The original lights this many of the player's shots, and as many of the others.
const ORIGINAL_LIGHTS: usize = 2;

/// The glow of a round with no streak, as a multiple of its width, while its motor is lit and otherwise.
const THRUSTING_GLOW: f64 = 3.5;
const COASTING_GLOW: f64 = 2.0;
/// The glow's usual share of that, and how far it flickers each way.
const STEADY_GLOW: f64 = 0.85;
const FLICKER: f64 = 0.15;
/// The glow is this many times as far behind the round's middle as its model's tail is.
const GLOW_BEHIND: f64 = 1.2;

/// A round, as it is in this frame.
struct DrawnRound<'a> {
    round: &'a Round,
    look: &'a Look,
    position: Vector,
    half_width: f64,
    colour: Colour,
}

pub fn draw(context: &Context, list: &mut DrawList) -> Result {
    let view = context.view;
    let Ok(munitions) = context.game.munitions(view) else { return Ok(()) };
    let own_ship = context.game.local_seat(view).ship;
    let time = list.frame.time;
    let mut rounds = munitions.rounds(view, list.camera.pose.position, FARTHEST, false)?;
    // The newest come first, as they are the ones that the original lights.
    rounds.sort_unstable_by_key(|round| Reverse(round.id));

    let mut own_shots = 0;
    let mut other_shots = 0;
    for round in rounds.iter().filter(|round| time >= f64::from(round.born)) {
        let Some(look) = context.look(round.kind).filter(|look| !look.is_beam()) else { continue };
        let position = position_at(round, time);
        let colour = look.colour(context.stance(round.side));
        let is_slimmed = context.settings.small_flashes && round.owner == own_ship && look.table.length > 0.0;
        let width = if is_slimmed { OWN_BOLT_WIDTH * look.table.width } else { look.table.width };
        let half_width = width.max(THINNEST_PIXELS * list.pixel_size(position));
        let dimmed = faded(colour, (width / half_width).sqrt() as f32);
        let drawn = DrawnRound { round, look: &look, position, half_width, colour: dimmed };
        if look.table.length == 0.0 {
            drawn.draw_glow(view, list);
            drawn.draw_model(list);
            continue;
        }

        drawn.draw_streak(list);
        let shots = if round.owner == own_ship { &mut own_shots } else { &mut other_shots };
        *shots += 1;
        let may_cast_light = context.settings.shot_lights || *shots <= ORIGINAL_LIGHTS;
        if may_cast_light && list.distance_to(position) < LIT_WITHIN {
            list.add_light(position, colour, LEAST_LIGHT_REACH.max(LIGHT_REACH_PER_WIDTH * look.table.width));
        }
    }
    Ok(())
}

impl DrawnRound<'_> {
    /// A streak is no longer than the way that the round has come, so it never sticks out behind its gun.
    fn draw_streak(&self, list: &mut DrawList) {
        let direction = self.round.velocity.na().try_normalize(1e-9).unwrap_or_default();
        let flown = self.round.flown + (self.position - self.round.position.na()).dot(&direction);
        let length = self.look.table.length.min(flown.max(0.0));
        list.add_bolt(self.position, direction * length, self.half_width, self.colour);
    }

    fn draw_glow(&self, view: &View, list: &mut DrawList) {
        let tail = self.look.model.map_or(0.0, |model| model.bounds.min.z * self.look.table.scale);
        let position = self.position + self.round.rotation.na() * Vector::z() * tail * GLOW_BEHIND;
        let size = if self.round.conduct.has(Conduct::THRUSTING) { THRUSTING_GLOW } else { COASTING_GLOW };
        let flicker = STEADY_GLOW + FLICKER * flicker_random(view.tick(), self.round.id as u32).signed();
        list.add_flare(position, size * self.half_width * flicker, self.colour);
    }

    fn draw_model(&self, list: &mut DrawList) {
        let Some(model) = self.look.model else { return };
        let scale = self.look.table.scale;
        let round_place = place(self.position, self.round.rotation.na());
        for part in solid_parts(model) {
            let mut part_place = place_in_model(model, &[], part, When::Now);
            part_place.translation.vector *= scale;
            list.add_mesh(MeshDraw {
                pose: (round_place * part_place).abi(),
                model: model.name,
                part: part as u32,
                light_mask: mask::SMALL_SHIP | mask::BOUNCE,
                scale: scale as f32,
                tint: [1.0; 4],
                ..MeshDraw::default()
            });
        }
    }
}
