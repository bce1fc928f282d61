//! Draws each tractor beam: a halo round what it holds, a shaft, and rings that run toward the ship.

use crate::Systems;
use sortie_sdk::{
    paint::{Blend, Colour, Frame, Painter, SceneRef, Sprite, glow},
    prelude::*,
};
use std::rc::Rc;

const BEAM_COLOUR: Colour = [0.35, 0.9, 0.8, 0.55];
/// Half the halo's size, in radii of what is held.
const HALO_RADII: f64 = 3.0;
/// Half the shaft's width, in radii of what is held.
const SHAFT_RADII: f64 = 0.7;
/// The shaft's sprite is this many times as long as the beam, as its ends fade out.
const SHAFT_STRETCH: f64 = 1.1;
const RINGS: u32 = 8;
/// Half a ring's size as it reaches the ship, in radii of what is held. It starts one radius larger.
const SMALLEST_RING_RADII: f64 = 0.5;
/// How many ticks a ring takes to run the beam's length.
const RING_TICKS: f64 = 300.0;

pub struct TractorBeams {
    pub systems: Rc<Systems>,
    pub scene: SceneRef,
}

impl TractorBeams {
    fn paint_beam(&self, view: &View, frame: &Frame, ship: Object, towed: Object) -> Result {
        let drawn_position = |object| view.place_at(object, When::Drawn(frame.blend)).translation.vector;
        let from = drawn_position(ship);
        let to = drawn_position(towed);
        let radius = self.systems.game.ships.read(view, towed).radius;
        let camera = self.scene.camera()?;

        let halo = glow(&camera, to, HALO_RADII * radius, view.intern("textures/flare.png"), BEAM_COLOUR);
        let middle = from.lerp(&to, 0.5);
        let half_length = (to - from) / 2.0;
        let line_of_sight = middle - camera.pose.position.na();
        let sideways = half_length.cross(&line_of_sight).try_normalize(1e-9).unwrap_or_default();
        let shaft = Sprite {
            position: middle.abi(),
            across: (sideways * radius * SHAFT_RADII).cast::<f32>().into(),
            down: (half_length * SHAFT_STRETCH).cast::<f32>().into(),
            texture: view.intern("textures/bolt.png"),
            blend: Blend::ADD,
            ..halo
        };

        let mut sprites = vec![halo, shaft];
        let ring_texture = view.intern("textures/ring.png");
        for ring in 0..RINGS {
            let share_left = 1.0 - (f64::from(ring) / f64::from(RINGS) + frame.time / RING_TICKS).fract();
            let half_size = radius * (SMALLEST_RING_RADII + share_left);
            sprites.push(glow(&camera, from.lerp(&to, share_left), half_size, ring_texture, BEAM_COLOUR));
        }
        self.scene.add_sprites(sprites.as_slice().into())
    }
}

impl Painter for TractorBeams {
    fn paint(&self, view: &View, frame: &Frame) -> Result {
        for (ship, row) in self.systems.rows.iter(view) {
            if view.is_alive(row.towed) {
                self.paint_beam(view, frame, ship, row.towed)?;
            }
        }
        Ok(())
    }
}
