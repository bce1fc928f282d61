//! What shows a pilot whom to shoot first: a tender's link to its patients, and the glare of a torpedo.

use crate::{
    context::Context,
    draw_list::{DrawList, whitened},
    engines,
};
use sortie_sdk::{
    class,
    column::Column,
    libm,
    paint::{Colour, faded},
    prelude::*,
};

const LINK_COLOUR: Colour = [0.25, 1.0, 0.5, 0.7];
/// Half a link's width, and the least that that is in pixels.
const LINK_HALF_WIDTH: f64 = 70.0;
const LINK_LEAST_PIXELS: f64 = 2.0;
/// So many beads run along it to the patient, each in this many ticks.
const BEADS: u32 = 4;
const BEAD_TICKS: f64 = 90.0;
const BEAD_SIZE: f64 = 4.0;
/// The shell round the patient, as a multiple of its radius.
const SHELL_SIZE: f64 = 1.15;
const SHELL_OPACITY: f32 = 0.45;

const FRIENDLY_TORPEDO: Colour = [0.35, 0.7, 1.0, 1.0];
const HOSTILE_TORPEDO: Colour = [1.0, 0.35, 0.12, 1.0];
/// A torpedo's glare as a multiple of its radius, and the least that that is as a share of the frame's height.
const GLARE_SIZE: f64 = 1.3;
const LEAST_GLARE: f64 = 0.036;
/// It throbs by this share, at this many radians a tick.
const THROB: f64 = 0.3;
const THROB_RATE: f64 = 0.12;

/// `tended_by` holds the tender that is linked to each ship.
pub fn draw_links(context: &Context, list: &mut DrawList, tended_by: &Column<Object>) {
    let view = context.view;
    for (patient, &tender) in tended_by.iter(view).filter(|(_, tender)| view.is_alive(**tender)) {
        let [from, to] = [tender, patient].map(|ship| view.place_at(ship, list.when()).translation.vector);
        let half_width = LINK_HALF_WIDTH.max(LINK_LEAST_PIXELS * list.pixel_size(to));
        list.add_ribbon(from, to, half_width, list.textures.ribbon, LINK_COLOUR);
        for bead in 0..BEADS {
            let position = from.lerp(&to, (list.frame.time / BEAD_TICKS + f64::from(bead) / f64::from(BEADS)).fract());
            let size = BEAD_SIZE * half_width;
            list.add_flare(position, size, faded(LINK_COLOUR, list.near_fade(position, 2.0 * size) as f32));
        }
        if patient != list.camera.inside {
            let radius = SHELL_SIZE * context.game.ships.read(view, patient).radius;
            list.add_sprite(list.billboard(to, radius, 0.0, list.textures.bubble, faded(LINK_COLOUR, SHELL_OPACITY)));
        }
    }
}

pub fn torpedo_colour(context: &Context, side: Side) -> Colour {
    if context.stance(side) == Side::HOSTILE { HOSTILE_TORPEDO } else { FRIENDLY_TORPEDO }
}

/// A torpedo under power glares from any side and at any distance, in its side's colour.
pub fn draw_torpedoes(context: &Context, list: &mut DrawList) {
    let view = context.view;
    for (object, ship) in context.game.ships.iter(view).filter(|(_, ship)| ship.class == class::TORPEDO) {
        if engines::shown_throttle(context.game, view, object) == 0.0 || object == list.camera.inside {
            continue;
        }
        let tail = view.place_at(object, list.when()) * place(Vector::z() * -ship.radius, Rotation::identity());
        let position = tail.translation.vector;
        let least = LEAST_GLARE * f64::from(list.frame.height) * list.pixel_size(position);
        let throb = 1.0 + THROB * context.settings.flashing * libm::sin(THROB_RATE * list.frame.time);
        let size = (GLARE_SIZE * ship.radius).max(least) * throb;
        let colour = faded(torpedo_colour(context, ship.side), list.near_fade(position, 4.0 * size) as f32);
        list.add_flare(position, size, colour);
        list.add_sprite(list.billboard(
            position,
            0.7 * size,
            0.0,
            list.textures.ring,
            whitened(faded(colour, 0.5), 0.1),
        ));
    }
}
