//! Each engine's flame: a glow at the nozzle, and three blades that grow with the throttle.

use crate::{Settings, draw_list::oriented_sprite, flicker_random};
use sortie_sdk::{
    abi::host::model::Attachment,
    host::HOST,
    math::locate,
    paint::{Camera, Colour, Frame, Painter, SceneRef, Sprite, faded, glow},
    prelude::*,
};
use std::f64::consts::PI;

pub const ENGINE: Name = Name::new("engine");
/// A ship with any of these flags shows no flames.
const UNLIT: ShipFlags = ShipFlags(ShipFlags::VANISHED.0 | ShipFlags::CLOAKED.0 | ShipFlags::ADRIFT.0);
/// More throttle than this looks no different.
const MOST_THROTTLE: f64 = 2.0;
/// The share of a flame's opacity that it has with the least throttle. The throttle is added to it.
const IDLE_OPACITY: f64 = 0.4;
/// The most that flicker takes off a flame's length, as a share of it.
const MOST_FLICKER: f64 = 0.2;
const BLADES: u32 = 3;
const GLOW_OPACITY: f64 = 0.9;
const BLADE_OPACITY: f64 = 0.8;

// These are multiples of the nozzle's radius.
/// A nozzle that is further away than this shows nothing.
const FARTHEST: f64 = 4000.0;
/// How far behind the nozzle the glow is, and its size, to which the throttle is added.
const GLOW_BEHIND: f64 = 0.4;
const GLOW_SIZE: f64 = 2.2;
/// How far inside the nozzle a blade begins, and half its width.
const BLADE_INSET: f64 = 0.2;
const BLADE_HALF_WIDTH: f64 = 1.3;

pub struct EngineFlames {
    game: Game,
    scene: SceneRef,
    /// The most that flicker takes off a flame's length, as the player has set it.
    flicker: f64,
}

/// One engine's flame, as it is in this frame.
struct Flame<'a> {
    engine: &'a Attachment,
    nozzle: Place,
    throttle: f64,
    /// The share of its length that flicker has left.
    length_share: f64,
}

impl EngineFlames {
    pub fn new(host: &Host, settings: &Settings) -> Result<Self> {
        Ok(Self { game: Game::new(host)?, scene: host.need(HOST)?, flicker: MOST_FLICKER * settings.flashing })
    }
}

/// The throttle that a ship's flames show.
pub fn shown_throttle(game: &Game, view: &View, ship: Object) -> f64 {
    if game.is(view, ship, UNLIT) || game.burn(view, ship) == Burn::REVERSE {
        return 0.0;
    }
    game.thrust(view, ship).abs().min(MOST_THROTTLE)
}

pub fn nozzle_radius(engine: &Attachment) -> f64 {
    engine.size.x
}

/// An engine's own colour, or white.
pub fn colour_of(engine: &Attachment) -> Colour {
    let channels = engine.extras.get("colour").items();
    let channel = |index: usize| channels.get(index).and_then(Value::number).unwrap_or(1.0) as f32;
    [channel(0), channel(1), channel(2), 1.0]
}

impl Flame<'_> {
    fn colour(&self, full_opacity: f64) -> Colour {
        faded(colour_of(self.engine), (full_opacity * (IDLE_OPACITY + self.throttle).min(1.0)) as f32)
    }

    fn glow(&self, camera: &Camera, texture: Name) -> Sprite {
        let radius = nozzle_radius(self.engine);
        let position = locate(&self.nozzle, Vector::z() * -GLOW_BEHIND * radius);
        glow(camera, position, radius * (GLOW_SIZE + self.throttle), texture, self.colour(GLOW_OPACITY))
    }

    /// The blades cross along the flame's axis, at even angles.
    fn blade(&self, index: u32, texture: Name) -> Sprite {
        let radius = nozzle_radius(self.engine);
        let half_length = self.engine.size.z * self.throttle * self.length_share / 2.0;
        let roll = about_z(f64::from(index) * (PI / f64::from(BLADES)));
        let middle = locate(&self.nozzle, Vector::z() * (BLADE_INSET * radius - half_length));
        let lengthways = self.nozzle.rotation * Vector::z() * -half_length;
        let sideways = self.nozzle.rotation * roll * Vector::y() * BLADE_HALF_WIDTH * radius;
        oriented_sprite(middle, lengthways, sideways, texture, self.colour(BLADE_OPACITY))
    }
}

impl Painter for EngineFlames {
    fn paint(&self, view: &View, frame: &Frame) -> Result {
        let camera = self.scene.camera()?;
        let seat = self.game.local_seat(view);
        let glow_texture = view.intern("textures/flare.png");
        let blade_texture = view.intern("textures/plume.png");
        let mut random = flicker_random(view.tick(), 0);
        let mut sprites = Vec::new();

        for ship in view.objects() {
            let throttle = shown_throttle(&self.game, view, ship);
            if throttle == 0.0 || ship == camera.inside || ship == seat.unseen {
                continue;
            }
            for engine in view.attachments(ship, ENGINE) {
                let nozzle = view.attachment_place(ship, engine, When::Drawn(frame.blend));
                let distance = (nozzle.translation.vector - camera.pose.position.na()).norm();
                if distance > FARTHEST * nozzle_radius(engine) {
                    continue;
                }
                let flame = Flame { engine, nozzle, throttle, length_share: 1.0 - self.flicker * random.share() };
                sprites.push(flame.glow(&camera, glow_texture));
                for index in 0..BLADES {
                    sprites.push(flame.blade(index, blade_texture));
                }
            }
        }
        self.scene.add_sprites(sprites.as_slice().into())
    }
}
