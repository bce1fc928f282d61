//! Things that are seen for a moment: muzzle flashes, shield flares, beams, shock waves and jumps.

use crate::draw_list::{DrawList, oriented_sprite};
use sortie_sdk::{
    math::locate,
    paint::{Colour, Sprite, faded},
    prelude::*,
};

/// The length of a muzzle's tongue of flame, as a multiple of its size.
const TONGUE_LENGTH: f64 = 5.0;
/// The share of a muzzle's glow that is seen from inside its own ship.
const OWN_MUZZLE_SIZE: f64 = 0.4;
/// A shield's ripple starts at this share of its size, and grows by this share.
const RIPPLE_FIRST_SIZE: f64 = 0.6;
const RIPPLE_GROWTH: f64 = 0.5;
const BUBBLE_OPACITY: f32 = 0.5;
/// A star starts at this share of its size. It would grow to this many times its size in its life, but stops at 1.
const STAR_FIRST_SIZE: f64 = 0.4;
const STAR_GROWTH: f64 = 4.0;
/// A beam narrows to this share of its size, from one more than that.
const BEAM_LAST_WIDTH: f64 = 0.4;
/// A flash's light is usually this many times as bright as its colour.
const LIGHT_STRENGTH: f32 = 2.0;

#[derive(Clone, Copy)]
pub enum Shape {
    /// A tongue of flame along its direction.
    Muzzle,
    /// A ripple on the surface that faces its direction, and with a radius above zero the whole shield.
    Shield { bubble_radius: f64 },
    /// A star that swells and fades.
    Star,
    /// A ring that spreads out, square to its direction.
    Ring,
    /// A shell that spreads out.
    Shell,
    /// A line along its direction.
    Beam { length: f64 },
}

#[derive(Clone, Copy)]
pub struct Flash {
    pub shape: Shape,
    /// The object whose frame it is in, or none for the world's.
    pub on: Object,
    pub position: Vector,
    /// How far it moves in a tick.
    pub drift: Vector,
    pub direction: Vector,
    pub size: f64,
    pub colour: Colour,
    /// How far it casts light, or 0.
    pub light_reach: f64,
    /// How many times as bright that light is as its colour.
    pub light_strength: f32,
    /// The tick on which it began.
    pub began: u32,
    pub life: Ticks,
}

/// A square sprite that lies across a direction, and does not turn to the camera.
fn disc(position: Vector, direction: Vector, half_size: f64, texture: Name, colour: Colour) -> Sprite {
    let rotation = look_at(Vector::zeros(), direction, Rotation::identity()).rotation;
    oriented_sprite(position, rotation * Vector::x() * half_size, rotation * Vector::y() * half_size, texture, colour)
}

impl Flash {
    /// One in the world's frame that begins now and casts no light.
    pub fn new(view: &View, shape: Shape, position: Vector, size: f64, colour: Colour, life: Ticks) -> Self {
        Self {
            shape,
            on: Object::NONE,
            position,
            drift: Vector::zeros(),
            direction: Vector::z(),
            size,
            colour,
            light_reach: 0.0,
            light_strength: LIGHT_STRENGTH,
            began: view.tick(),
            life,
        }
    }

    pub fn is_over(&self, view: &View) -> bool {
        let has_lost_its_object = self.on != Object::NONE && !view.is_alive(self.on);
        view.tick() > self.began.saturating_add(self.life.0) || has_lost_its_object
    }

    /// The shapes that only dazzle, and the light of all, are multiplied by `flashing`.
    pub fn draw(&self, view: &View, list: &mut DrawList, flashing: f32) {
        let passed = ((list.frame.time - f64::from(self.began)) / f64::from(self.life.0)).clamp(0.0, 1.0);
        let left = 1.0 - passed;
        let frame = view.place_at(self.on, list.when());
        let position = locate(&frame, self.position + self.drift * passed * f64::from(self.life.0));
        let direction = frame.rotation * self.direction;
        let colour = faded(self.colour, left as f32);
        let is_seen_from_inside = self.on != Object::NONE && self.on == list.camera.inside;
        let textures = list.textures;
        let size = self.size;

        match self.shape {
            Shape::Muzzle => {
                let colour = faded(colour, flashing);
                let tongue = direction * -TONGUE_LENGTH * size * left;
                list.add_sprite(list.streak(position, tongue, size * left, textures.bolt, colour));
                let share_seen = if is_seen_from_inside { OWN_MUZZLE_SIZE } else { 1.0 };
                list.add_flare(position, size * (1.0 + left) * share_seen, colour);
            }
            Shape::Shield { .. } if is_seen_from_inside => {}
            Shape::Shield { bubble_radius } => {
                let ripple_size = size * (RIPPLE_FIRST_SIZE + RIPPLE_GROWTH * passed);
                list.add_sprite(disc(position, direction, ripple_size, textures.ripple, colour));
                let middle = frame.translation.vector;
                let bubble_colour = faded(colour, BUBBLE_OPACITY * left as f32);
                list.add_sprite(list.billboard(middle, bubble_radius, 0.0, textures.bubble, bubble_colour));
            }
            Shape::Star => {
                let grown = (STAR_GROWTH * passed).clamp(STAR_FIRST_SIZE, 1.0);
                let opacity = (left * list.near_fade(position, size)) as f32;
                list.add_flare(position, size * grown, faded(faded(colour, flashing), opacity));
            }
            Shape::Ring => {
                list.add_sprite(disc(position, direction, size * (1.0 - left * left), textures.shock_wave, colour))
            }
            Shape::Shell => list.add_sprite(list.billboard(position, size * passed, 0.0, textures.shock_wave, colour)),
            Shape::Beam { length } => {
                list.add_bolt(
                    position + direction * size,
                    direction * -length,
                    size * (BEAM_LAST_WIDTH + left),
                    colour,
                );
            }
        }

        if self.light_reach > 0.0 {
            let light = self.colour.map(|channel| self.light_strength * flashing * channel * left as f32);
            list.add_light(position, light, self.light_reach);
        }
    }
}
