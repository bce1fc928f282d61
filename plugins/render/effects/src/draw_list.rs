//! One frame's share of sprites, meshes and lights, and the shapes that effects are made of.

use crate::{
    Settings,
    overdraw::{self, Puff},
};
use sortie_sdk::{
    paint::{Blend, Camera, Colour, Frame, Light, LightKind, MeshDraw, SceneRef, Sprite, faded, glow},
    prelude::*,
};

/// A sprite is left out if it is no more opaque than this, or no more than this many pixels across.
const FAINTEST: f32 = 0.004;
const SMALLEST_PIXELS: f64 = 0.3;
/// The white core of a flare, as a share of its size.
const FLARE_CORE: f64 = 0.5;
/// The parts of a bolt, as multiples of its half width: its coloured halo, its white core, and the glow at its head.
const BOLT_HALO_WIDTH: f64 = 1.5;
const BOLT_CORE_WIDTH: f64 = 0.55;
const BOLT_HEAD_SIZE: f64 = 2.2;
/// The core's shares of the bolt's length and of its opacity.
const BOLT_CORE_LENGTH: f64 = 0.8;
const BOLT_CORE_OPACITY: f32 = 0.8;
/// The head fades near the camera as a sprite of this many times its size would.
const BOLT_HEAD_FADE: f64 = 6.0;

#[derive(Clone, Copy)]
pub struct Textures {
    pub flare: Name,
    pub bolt: Name,
    pub ripple: Name,
    pub bubble: Name,
    pub ring: Name,
    pub shock_wave: Name,
    pub ribbon: Name,
    pub spindle: Name,
    pub energy: Name,
    pub fire: Name,
    pub billow: Name,
}

pub struct DrawList {
    pub camera: Camera,
    pub frame: Frame,
    pub textures: Textures,
    meshes: Vec<MeshDraw>,
    sprites: Vec<Sprite>,
    lights: Vec<Light>,
    puffs: Vec<Puff>,
    overdraw: f64,
}

/// A colour that is a share of the way to white.
pub fn whitened([red, green, blue, opacity]: Colour, share: f32) -> Colour {
    let [red, green, blue] = [red, green, blue].map(|channel| channel + (1.0 - channel) * share);
    [red, green, blue, opacity]
}

impl DrawList {
    pub fn new(view: &View, frame: &Frame, camera: Camera, settings: &Settings) -> Self {
        let bubble = if settings.smooth_shields { "textures/bubble.png" } else { "textures/coarse_bubble.png" };
        let shock_wave = if settings.round_shockwaves { "textures/ring.png" } else { "textures/coarse_ring.png" };
        let textures = Textures {
            flare: view.intern("textures/flare.png"),
            bolt: view.intern("textures/bolt.png"),
            ripple: view.intern("textures/ripple.png"),
            bubble: view.intern(bubble),
            ring: view.intern("textures/ring.png"),
            shock_wave: view.intern(shock_wave),
            ribbon: view.intern("textures/ribbon.png"),
            spindle: view.intern("textures/spindle.png"),
            energy: view.intern("textures/energy.png"),
            fire: view.intern("textures/fire.png"),
            billow: view.intern("textures/billow.png"),
        };
        Self {
            camera,
            frame: *frame,
            textures,
            meshes: Vec::new(),
            sprites: Vec::new(),
            lights: Vec::new(),
            puffs: Vec::new(),
            overdraw: settings.overdraw,
        }
    }

    pub fn add_to(&self, scene: &SceneRef) -> Result {
        scene.add_meshes(self.meshes.as_slice().into())?;
        scene.add_sprites(overdraw::thin(&self.puffs, self.overdraw).as_slice().into())?;
        scene.add_sprites(self.sprites.as_slice().into())?;
        scene.add_lights(self.lights.as_slice().into())
    }

    /// The moment that the frame shows.
    pub fn when(&self) -> When {
        When::Drawn(self.frame.blend)
    }

    /// Where the camera is.
    pub fn eye(&self) -> Vector {
        self.camera.pose.position.na()
    }

    pub fn distance_to(&self, position: Vector) -> f64 {
        (position - self.eye()).norm()
    }

    /// How much a pixel covers, at the distance of a point.
    pub fn pixel_size(&self, position: Vector) -> f64 {
        self.distance_to(position) / (self.camera.down * f64::from(self.frame.height))
    }

    /// What is left of a sprite's opacity as the camera flies into it, so that it never fills the view.
    pub fn near_fade(&self, position: Vector, size: f64) -> f64 {
        (self.distance_to(position) / size.max(1.0) - 1.0).clamp(0.0, 1.0)
    }

    /// A square sprite that faces the camera, turned on the screen by `roll` radians.
    pub fn billboard(&self, position: Vector, half_size: f64, roll: f64, texture: Name, colour: Colour) -> Sprite {
        let mut rolled = self.camera;
        rolled.pose.rotation = (rolled.pose.rotation.na() * about_z(roll)).abi();
        glow(&rolled, position, half_size, texture, colour)
    }

    /// A sprite whose right edge is at `head`, and that lies back along `length`, turned to the camera.
    pub fn streak(&self, head: Vector, length: Vector, half_width: f64, texture: Name, colour: Colour) -> Sprite {
        let sideways = length.cross(&(head - self.eye())).try_normalize(1e-9).unwrap_or_default();
        oriented_sprite(head - length / 2.0, length / 2.0, sideways * half_width, texture, colour)
    }

    /// A square sprite that lies along the X and Y of an orientation, and does not turn to the camera.
    pub fn flat(&self, position: Vector, facing: Rotation, half_size: f64, texture: Name, colour: Colour) -> Sprite {
        oriented_sprite(position, facing * Vector::x() * half_size, facing * Vector::y() * half_size, texture, colour)
    }

    /// Adds a sprite that runs from one point to another, turned to the camera.
    pub fn add_ribbon(&mut self, from: Vector, to: Vector, half_width: f64, texture: Name, colour: Colour) {
        self.add_sprite(self.streak(to, to - from, half_width, texture, colour));
    }

    pub fn add_mesh(&mut self, mesh: MeshDraw) {
        self.meshes.push(mesh);
    }

    /// Adds a sprite, unless it is behind the camera or cannot be seen.
    pub fn add_sprite(&mut self, sprite: Sprite) {
        if self.can_be_seen(&sprite) {
            self.sprites.push(sprite);
        }
    }

    /// Adds one of the many sprites of a cloud. `lot` is [`Puff::lot`].
    pub fn add_puff(&mut self, sprite: Sprite, lot: f64) {
        if self.can_be_seen(&sprite) {
            self.puffs.push(Puff { sprite, cover: self.cover(&sprite), lot });
        }
    }

    /// About what share of the picture a sprite covers.
    fn cover(&self, sprite: &Sprite) -> f64 {
        let seen = self.camera.pose.rotation.na().inverse() * (sprite.position.na() - self.eye());
        let [across, down] = [sprite.across, sprite.down].map(|side| Vector::from(side.map(f64::from)));
        let half_side = across.cross(&down).norm().sqrt();
        let share_of_side = |offset: f64, zoom: f64| {
            let edge = |along: f64| (along * zoom / seen.z.max(1.0)).clamp(-0.5, 0.5);
            edge(offset + half_side) - edge(offset - half_side)
        };
        share_of_side(seen.x, self.camera.across) * share_of_side(seen.y, self.camera.down)
    }

    fn can_be_seen(&self, sprite: &Sprite) -> bool {
        let position = sprite.position.na();
        let [_, _, _, opacity] = sprite.colour;
        // This is at least as far as it reaches from its middle, and needs no square root.
        let size = f64::from(sprite.across.iter().chain(&sprite.down).map(|side| side.abs()).sum::<f32>());
        let depth = (position - self.eye()).dot(&(self.camera.pose.rotation.na() * Vector::z()));
        depth > -size && opacity > FAINTEST && size > SMALLEST_PIXELS * self.pixel_size(position)
    }

    /// Adds a glow with a white core.
    pub fn add_flare(&mut self, position: Vector, half_size: f64, colour: Colour) {
        let texture = self.textures.flare;
        self.add_sprite(self.billboard(position, half_size, 0.0, texture, colour));
        self.add_sprite(self.billboard(position, FLARE_CORE * half_size, 0.0, texture, whitened(colour, 1.0)));
    }

    /// Adds a streak with a white core, and a glow at its head by which it is seen from behind.
    pub fn add_bolt(&mut self, head: Vector, length: Vector, half_width: f64, colour: Colour) {
        let Textures { bolt, flare, .. } = self.textures;
        self.add_sprite(self.streak(head, length, BOLT_HALO_WIDTH * half_width, bolt, colour));

        let core_colour = faded(whitened(colour, 1.0), BOLT_CORE_OPACITY);
        self.add_sprite(self.streak(head, length * BOLT_CORE_LENGTH, BOLT_CORE_WIDTH * half_width, bolt, core_colour));

        let head_size = BOLT_HEAD_SIZE * half_width;
        let head_colour = faded(colour, self.near_fade(head, BOLT_HEAD_FADE * head_size) as f32);
        self.add_sprite(self.billboard(head - length.cap_magnitude(head_size), head_size, 0.0, flare, head_colour));
    }

    /// Adds a light that comes from one direction. It misses the meshes whose masks share a bit with its own.
    pub fn add_far_light(&mut self, toward: Vector, colour: [f32; 3], mask: u32) {
        self.lights.push(Light { position: toward.abi(), colour, reach: 0.0, kind: LightKind::DIRECTIONAL, mask });
    }

    pub fn add_light(&mut self, position: Vector, [red, green, blue, _]: Colour, reach: f64) {
        self.lights.push(Light {
            position: position.abi(),
            colour: [red, green, blue],
            reach: reach as f32,
            kind: LightKind::POINT,
            mask: 0,
        });
    }
}

/// A sprite that adds its light to the world, with these ways from its middle to its right edge and its bottom edge.
pub fn oriented_sprite(position: Vector, across: Vector, down: Vector, texture: Name, colour: Colour) -> Sprite {
    Sprite {
        position: position.abi(),
        texture,
        across: across.cast::<f32>().into(),
        down: down.cast::<f32>().into(),
        colour,
        blend: Blend::ADD,
        ..Sprite::default()
    }
}
