//! Motes that hang in space and streak past, so that the pilot can see their own speed.

use crate::draw_list::oriented_sprite;
use sortie_sdk::{
    host::HOST,
    paint::{Colour, Frame, Painter, SceneRef, ShotFlags, Sprite, faded},
    prelude::*,
};

const MOTES: usize = 200;
const SEED: u32 = 7;
/// The same motes fill each cube of this side.
const CELL: f64 = 8192.0;
const COLOUR: Colour = [0.8, 0.88, 1.0, 0.5];
/// How steeply a mote fades in as it comes within half a cell of the camera.
const FADE_IN: f64 = 16.0;
/// A streak is as long as the way flown in this many steps.
const STREAK_STEPS: f64 = 0.8;
/// Half a mote's width, as a share of its distance.
const HALF_WIDTH: f64 = 0.0028;
/// The speeds at which motes begin to be seen and are fully seen, in units a step. At rest they would pass for stars.
const LEAST_SPEED: f64 = 1.0;
const FULL_SPEED: f64 = 60.0;

pub struct Dust {
    game: Game,
    scene: SceneRef,
    /// Their places within a cell.
    motes: Vec<Vector>,
}

impl Dust {
    pub fn new(host: &Host) -> Result<Self> {
        let mut random = Random(SEED);
        let motes = (0..MOTES).map(|_| Vector::from_fn(|_, _| random.share() * CELL)).collect();
        Ok(Self { game: Game::new(host)?, scene: host.need(HOST)?, motes })
    }
}

/// The streak of the nearest copy of a mote, unless that is too far away or dead ahead.
fn streak(mote: Vector, eye: Vector, velocity: Vector, texture: Name) -> Option<Sprite> {
    let offset = (mote - eye).map(|along| along.rem_euclid(CELL) - CELL / 2.0);
    // The square of a half, less the square of its distance in cells.
    let nearness = 0.25 - offset.norm_squared() / (CELL * CELL);
    if nearness <= 0.0 {
        return None;
    }
    let brightness = (FADE_IN * nearness).min(1.0) * (velocity.norm() / FULL_SPEED).min(1.0);

    let sideways = offset.cross(&velocity).try_normalize(1e-9)? * HALF_WIDTH * offset.norm();
    // Its width is added to its length, so that it is never less than a dot.
    let lengthways = velocity * STREAK_STEPS / 2.0 + sideways.cross(&offset.normalize());
    Some(oriented_sprite(eye + offset, lengthways, sideways, texture, faded(COLOUR, brightness as f32)))
}

impl Painter for Dust {
    fn paint(&self, view: &View, _: &Frame) -> Result {
        let camera = self.scene.camera()?;
        let seat = self.game.local_seat(view);
        let velocity = view.velocity(seat.ship);
        let is_flying = ShotFlags(camera.flags).has(ShotFlags::INSTRUMENTS) && seat.hangar == Object::NONE;
        if !is_flying || velocity.norm() < LEAST_SPEED {
            return Ok(());
        }

        let eye = camera.pose.position.na();
        let texture = view.intern("textures/star.png");
        let sprites: Vec<Sprite> = self.motes.iter().filter_map(|&mote| streak(mote, eye, velocity, texture)).collect();
        self.scene.add_sprites(sprites.as_slice().into())
    }
}
