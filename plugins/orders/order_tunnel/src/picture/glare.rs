//! The sprites and lights that go with tunnels.

use super::Shown;
use crate::{eased, gate::THROAT_SHARE, passage::Hull};
use sortie_sdk::{
    math::{locate, nose, seen_from},
    paint::{Blend, Camera, Colour, Frame, Layer, Light, LightKind, SceneRef, Sprite, glow},
    prelude::*,
};
use std::f64::consts::PI;

/// The colour that a collapse turns a tunnel's light to.
const FIRE: Vector = Vector::new(1.0, 0.35, 0.1);
/// The glare in a tunnel's throat, and its white core, in radii of the mouth.
const GLARE_RADII: f64 = 1.1;
const CORE_RADII: f64 = 0.45;
/// How much larger the glare is half way through the tunnel's growth, or through its fading.
const BURST: f64 = 2.2;
/// How bright a tunnel's light is, and how far it reaches, in radii.
const LIGHT_STRENGTH: f64 = 2.0;
const LIGHT_RADII: f64 = 4.0;
/// The sky is hidden behind a disc in the mouth, whose soft edge ends this many radii out.
const SHADE_RADII: f64 = 1.15;
/// It fades as the camera comes within this many radii of it.
const SHADE_FADE_RADII: f64 = 0.4;
/// How many beams draw a warp's tunnel out, half their width in its radii, and how fast they turn in radians a tick.
const BEAMS: u32 = 4;
const BEAM_HALF_WIDTH: f64 = 0.055;
const BEAM_RATE: f64 = 0.045;
/// A flash covers the view from this far ahead of the camera.
const FLASH_DISTANCE: f64 = 100.0;

pub struct Glare {
    camera: Camera,
    frame: Frame,
    flare: Name,
    ribbon: Name,
    disc: Name,
    sprites: Vec<Sprite>,
    lights: Vec<Light>,
}

fn colour(light: Vector, opacity: f64) -> Colour {
    light.push(opacity).cast().into()
}

impl Glare {
    pub fn new(view: &View, frame: &Frame, camera: Camera) -> Self {
        Self {
            camera,
            frame: *frame,
            flare: view.intern("textures/flare.png"),
            ribbon: view.intern("textures/ribbon.png"),
            disc: view.intern("textures/disc.png"),
            sprites: Vec::new(),
            lights: Vec::new(),
        }
    }

    pub fn add_to(&self, scene: &SceneRef) -> Result {
        scene.add_sprites(self.sprites.as_slice().into())?;
        scene.add_lights(self.lights.as_slice().into())
    }

    fn add_glow(&mut self, position: Vector, half_size: f64, colour: Colour) {
        let sprite = glow(&self.camera, position, half_size, self.flare, colour);
        self.sprites.push(Sprite { softness: half_size as f32 / 2.0, ..sprite });
    }

    pub fn add_tunnel(&mut self, tunnel: &Shown) {
        let light = tunnel.colour.lerp(&FIRE, tunnel.ruin.sqrt());
        let strength = tunnel.size * (1.0 - tunnel.faded);
        // A ridden tube lights the ship from just ahead of it.
        let light_depth = if tunnel.is_ridden { 1.5 * tunnel.radius } else { 0.0 };
        self.lights.push(Light {
            position: locate(&tunnel.mouth, Vector::z() * -light_depth).abi(),
            colour: (light * LIGHT_STRENGTH * strength).cast().into(),
            reach: (LIGHT_RADII * tunnel.radius) as f32,
            kind: LightKind::POINT,
            mask: 0,
        });
        if tunnel.is_ridden {
            return;
        }
        let throat = locate(&tunnel.mouth, Vector::z() * -THROAT_SHARE * tunnel.depth * tunnel.size);
        let size = tunnel.radius * (strength + BURST * 4.0 * strength * (1.0 - strength));
        // It would fill the view of a camera that flew through it.
        let opacity = eased((throat - self.camera.pose.position.na()).norm() / tunnel.radius);
        self.add_glow(throat, GLARE_RADII * size, colour(light, 0.8 * opacity));
        self.add_glow(throat, CORE_RADII * size, colour(Vector::repeat(1.0), 0.9 * opacity));
        self.add_shade(tunnel);
    }

    /// A tunnel's walls only add light, which would be lost against a planet or a bright sky.
    fn add_shade(&mut self, tunnel: &Shown) {
        let eye = self.camera.pose.position.na();
        let half_size = SHADE_RADII * tunnel.radius * tunnel.size * (1.0 - tunnel.faded);
        let side = |axis: Vector| (tunnel.mouth.rotation * axis * half_size).cast().into();
        let in_front = seen_from(&tunnel.mouth, eye).z;
        self.sprites.push(Sprite {
            position: (tunnel.mouth.translation.vector - eye).abi(),
            texture: self.disc,
            across: side(Vector::x()),
            down: side(Vector::y()),
            colour: colour(Vector::zeros(), eased(in_front / (SHADE_FADE_RADII * tunnel.radius))),
            blend: Blend::ALPHA,
            layer: Layer::BACKGROUND,
            ..Sprite::default()
        });
    }

    /// Two pairs of beams run from a ship's nose to the rim of its tunnel, and turn opposite ways.
    pub fn add_projector_beams(&mut self, view: &View, ship: Object, tunnel: &Shown) {
        let from = locate(&view.place(ship), Vector::z() * Hull::of(view, ship).nose);
        let half_width = BEAM_HALF_WIDTH * tunnel.radius;
        let light = tunnel.colour.add_scalar(0.25);
        self.add_glow(from, 4.0 * half_width, colour(light, 1.0));
        for number in 0..BEAMS {
            let direction = if number < BEAMS / 2 { 1.0 } else { -1.0 };
            let angle = direction * BEAM_RATE * self.frame.time + PI * f64::from(number);
            let to = locate(&tunnel.mouth, about_z(angle) * Vector::x() * tunnel.radius * tunnel.size);
            let sideways = (to - from).cross(&(to - self.camera.pose.position.na()));
            self.sprites.push(Sprite {
                position: from.lerp(&to, 0.5).abi(),
                texture: self.ribbon,
                across: ((to - from) / 2.0).cast().into(),
                down: (sideways.try_normalize(1e-9).unwrap_or_default() * half_width).cast().into(),
                colour: colour(light, 0.9),
                blend: Blend::ADD,
                ..Sprite::default()
            });
            self.add_glow(to, 5.0 * half_width, colour(light, 1.0));
        }
    }

    /// Whitens the whole view, by a share from 0 to 1.
    pub fn add_flash(&mut self, strength: f64) {
        if strength > 0.0 {
            let eye = self.camera.pose.na();
            let position = eye.translation.vector + nose(&eye) * FLASH_DISTANCE;
            let half_size = FLASH_DISTANCE / self.camera.across.min(self.camera.down);
            let white = colour(Vector::repeat(1.0), strength * strength);
            self.sprites
                .push(Sprite { layer: Layer::OVERLAY, ..glow(&self.camera, position, half_size, Name::NONE, white) });
        }
    }
}
