//! The rings that mark a player's escort point, and the ice field.

use crate::DtePlugin;
use sortie_sdk::{
    math::locate,
    paint::{Camera, Colour, Frame, Painter, SceneRef, Sprite, faded, glow},
    prelude::*,
};
use std::{f64::consts::TAU, rc::Rc};

/// How far along the point's own axis each ring stands, and their radius.
const RINGS: [f64; 4] = [-960.0, -320.0, 320.0, 960.0];
const RING_RADIUS: f64 = 640.0;
const DOTS_A_RING: u32 = 24;
const DOT_SIZE: f64 = 110.0;
const RED: Colour = [1.0, 0.1, 0.05, 1.0];
/// The marker is drawn no further off than this.
const FURTHEST_MARKER: f64 = 50_000.0;
/// A band of light runs along it this often, and takes this long from one ring to the next.
const PULSE_TICKS: f64 = 300.0;
const TICKS_A_RING: f64 = 100.0;
const DIMMEST: f64 = 0.25;

/// The ice fills a cube of this side, which repeats in every direction.
const ICE_CUBE: f64 = 40_000.0;
const ICE_PIECES: u32 = 500;
const LARGEST_ICE: f64 = 160.0;
const ICE: Colour = [0.7, 0.85, 1.0, 0.8];

pub struct Scenery {
    pub plugin: Rc<DtePlugin>,
    pub scene: SceneRef,
}

fn add_rings(sprites: &mut Vec<Sprite>, camera: &Camera, mut point: Place, time: f64, texture: Name) {
    let eye = camera.pose.position.na();
    point.translation.vector = eye + (point.translation.vector - eye).cap_magnitude(FURTHEST_MARKER);
    for (number, along) in (0..).zip(RINGS) {
        let since_band = (time - TICKS_A_RING * f64::from(number)).rem_euclid(PULSE_TICKS);
        let brightness = (1.0 - since_band.min(PULSE_TICKS - since_band) / TICKS_A_RING).max(DIMMEST);
        for dot in 0..DOTS_A_RING {
            let on_ring = about_z(TAU * f64::from(dot) / f64::from(DOTS_A_RING)) * Vector::new(RING_RADIUS, 0.0, along);
            sprites.push(glow(camera, locate(&point, on_ring), DOT_SIZE, texture, faded(RED, brightness as f32)));
        }
    }
}

fn add_ice(sprites: &mut Vec<Sprite>, camera: &Camera, texture: Name) {
    let eye = camera.pose.position.na();
    let mut random = Random(1);
    for _ in 0..ICE_PIECES {
        let in_cube = Vector::from_fn(|_, _| random.signed() * ICE_CUBE / 2.0);
        let size = LARGEST_ICE * random.signed().abs();
        let offset = (in_cube - eye).map(|along| along.rem_euclid(ICE_CUBE) - ICE_CUBE / 2.0);
        let nearness = (1.0 - offset.norm() / (ICE_CUBE / 2.0)).max(0.0);
        sprites.push(glow(camera, eye + offset, size, texture, faded(ICE, nearness.sqrt() as f32)));
    }
}

impl Painter for Scenery {
    fn paint(&self, view: &View, frame: &Frame) -> Result {
        let Some(mission) = &*self.plugin.mission.borrow() else { return Ok(()) };
        let state = &mission.command_state;
        let camera = self.scene.camera()?;
        let texture = view.intern("textures/flare.png");
        let mut sprites = Vec::new();
        let point = state.display.guides[view.local_seat()].escort_point;
        if view.is_alive(point) && self.plugin.services.game.local_seat(view).view == Name::NONE {
            add_rings(&mut sprites, &camera, view.place_at(point, When::Drawn(frame.blend)), frame.time, texture);
        }
        if state.space.has_ice {
            add_ice(&mut sprites, &camera, texture);
        }
        self.scene.add_sprites(sprites.as_slice().into())
    }
}
