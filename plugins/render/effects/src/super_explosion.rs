//! The blast that takes whole fleets with it: a flash and two rings, and later a ball that spreads.

use crate::{
    context::Context,
    flashes::{Flash, Shape},
    live::LiveEffects,
};
use sortie_sdk::{abi::space::Vec3, paint::Colour, prelude::*};

sortie_sdk::events! {
    /// What a retail mission's script announces, as the blast begins and again as its ball appears.
    struct SuperExplosion = "super_explosion" in Presentation {
        /// Where, in the world.
        at: Vec3,
        /// Its size.
        size: f64,
        /// How long it has left.
        ticks: u32,
        /// Whether this is the ball.
        is_ball: bool,
    }
}

const LILAC: Colour = [0.7, 0.5, 1.0, 1.0];
const RED: Colour = [1.0, 0.3, 0.08, 1.0];
/// These are in sizes of the blast.
const FLASH_SIZE: f64 = 2.6;
const LIGHT_REACH: f64 = 20.0;
const BALL_SIZE: f64 = 5.0;
/// How far each ring spreads, and in what part of the blast's time.
const RINGS: [(f64, u32); 2] = [(8.0, 4), (3.0, 2)];
/// The shares of the ball's size that its layers have, in the original and when it is fine.
const COARSE_LAYERS: &[f64] = &[1.0];
const FINE_LAYERS: &[f64] = &[1.0, 0.8, 0.55];

pub fn show(live: &mut LiveEffects, context: &Context, event: &Event) {
    let Some(blast) = SuperExplosion::from_event(event) else { return };
    let is_fine = context.settings.fine_super_explosion;
    let flash = |shape: Shape, sizes: f64, colour: Colour, ticks: u32| {
        Flash::new(context.view, shape, blast.at.na(), sizes * blast.size, colour, Ticks(ticks.max(1)))
    };
    if blast.is_ball {
        for layer in if is_fine { FINE_LAYERS } else { COARSE_LAYERS } {
            live.flashes.push(flash(Shape::Shell, layer * BALL_SIZE, RED, blast.ticks));
        }
        live.flashes.push(flash(Shape::Star, BALL_SIZE, RED, blast.ticks));
        return;
    }
    let light_reach = if is_fine { LIGHT_REACH * blast.size } else { 0.0 };
    live.flashes.push(Flash { light_reach, ..flash(Shape::Star, FLASH_SIZE, LILAC, blast.ticks / 2) });
    for (sizes, parts) in RINGS {
        live.flashes.push(Flash { direction: Vector::y(), ..flash(Shape::Ring, sizes, LILAC, blast.ticks / parts) });
    }
}
