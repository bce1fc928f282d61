//! The streaks of light that rush past a player who is travelling at warp.

use crate::{
    Systems,
    warp_travel::{FOLLOW, TRAVEL, WARP_ONE_SPEED},
};
use sortie_sdk::{
    math::{locate, nose},
    paint::{Blend, Frame, Painter, SceneRef, Sprite},
    prelude::*,
};
use std::{f64::consts::TAU, rc::Rc};

const STREAKS: usize = 320;
const SEED: u32 = 19;
/// They lie round the camera's course: at least this far from it, and at most this much further.
const NEAREST: f64 = 9000.0;
const SPREAD: f64 = 70_000.0;
/// Each is seen again after this distance, of which this share lies ahead.
const PERIOD: f64 = 700_000.0;
const AHEAD_SHARE: f64 = 0.75;
/// One is as long as the way flown in this many steps.
const LENGTH_STEPS: f64 = 9.0;
/// Half its width, as a share of its distance.
const HALF_WIDTH: f64 = 0.0035;
/// Each has a colour between these two.
const COLOURS: [Vector; 2] = [Vector::new(0.35, 0.55, 1.0), Vector::new(1.0, 0.92, 0.95)];

pub struct WarpStreaks {
    pub systems: Rc<Systems>,
    pub scene: SceneRef,
}

impl Painter for WarpStreaks {
    fn paint(&self, view: &View, frame: &Frame) -> Result {
        let game = &self.systems.game;
        let ship = game.local_seat(view).ship;
        let is_at_warp = [TRAVEL, FOLLOW].contains(&game.tasks.read(view, ship).order);
        if !is_at_warp || !game.is(view, ship, ShipFlags::JUMPING) {
            return Ok(());
        }
        let eye = self.scene.camera()?.pose.position.na();
        let now = view.place_at(ship, When::Drawn(frame.blend));
        let course = place(eye, now.rotation);
        let set_out_from = self.systems.memories.read(view, ship).pose.position.na();
        let flown = (now.translation.vector - set_out_from).norm();
        let speed = view.velocity(ship).norm();
        let texture = view.intern("textures/star.png");

        let mut random = Random(SEED);
        let mut sprites = Vec::new();
        for _ in 0..STREAKS {
            let aside = about_z(TAU * random.share()) * Vector::x() * (NEAREST + SPREAD * random.share());
            let from_back = (random.share() - flown / PERIOD).rem_euclid(1.0);
            let position = locate(&course, aside + Vector::z() * PERIOD * (from_back + AHEAD_SHARE - 1.0));
            let sideways = nose(&course).cross(&(position - eye)).normalize() * HALF_WIDTH * (position - eye).norm();
            // It fades in far ahead, and as the ship gathers speed.
            let opacity = (4.0 * (1.0 - from_back)).min(1.0) * (speed / WARP_ONE_SPEED).min(1.0);
            sprites.push(Sprite {
                position: position.abi(),
                texture,
                across: (nose(&course) * speed * LENGTH_STEPS / 2.0).cast().into(),
                down: sideways.cast().into(),
                colour: COLOURS[0].lerp(&COLOURS[1], random.share()).push(opacity).cast().into(),
                blend: Blend::ADD,
                ..Sprite::default()
            });
        }
        self.scene.add_sprites(sprites.as_slice().into())
    }
}
