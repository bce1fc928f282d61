//! A fire on a hull, with its plume of smoke. It keeps no particles: each puff's place is worked out from the time.

use crate::{draw_list::DrawList, live::random_vector, scars::Spot};
use sortie_sdk::{
    math::locate,
    paint::{Blend, Sprite},
    prelude::*,
};
use std::f64::consts::PI;

/// Puffs that rise one after another. Lengths are multiples of the fire's size.
struct Plume {
    puffs: u32,
    /// How long each lives, in ticks.
    life: f64,
    height: f64,
    /// How far a puff is carried astern, and how far chance moves it.
    lean: f64,
    stray: f64,
    /// Half a puff's width, its colour at its birth and at its end.
    sizes: [f64; 2],
    colours: [[f64; 3]; 2],
    blend: Blend,
}

const FLAMES: Plume = Plume {
    puffs: 6,
    life: 85.0,
    height: 2.6,
    lean: 0.6,
    stray: 0.45,
    sizes: [1.15, 0.55],
    colours: [[1.0, 0.9, 0.7], [0.9, 0.25, 0.05]],
    blend: Blend::ADD,
};
const SMOKE: Plume = Plume {
    puffs: 9,
    life: 520.0,
    height: 8.0,
    lean: 6.0,
    stray: 1.0,
    sizes: [0.9, 2.8],
    colours: [[0.62, 0.36, 0.22], [0.3, 0.3, 0.33]],
    blend: Blend::ALPHA,
};
/// A puff fades in over this share of its life, and out over the rest.
const FADE_IN: f64 = 0.12;
/// A fire grows to its size over this many ticks.
const CATCHING_TICKS: f64 = 120.0;
/// The share of their size that a wreck's flames have.
const SMOULDERING: f64 = 0.7;
/// A fire of fewer pixels than this has no smoke.
const SMOKES_FROM_PIXELS: f64 = 1.5;

pub struct Fire {
    pub spot: Spot,
    /// Half its width.
    size: f64,
    seed: u32,
    began: u32,
}

impl Fire {
    pub fn new(view: &View, random: &mut Random, spot: Spot, usual_size: f64) -> Self {
        Self { spot, size: usual_size * (1.0 + 0.3 * random.signed()), seed: random.draw(), began: view.tick() }
    }

    /// `frame` is the place of its part.
    pub fn draw(&self, list: &mut DrawList, frame: &Place, is_smouldering: bool) {
        let size = self.size * ((list.frame.time - f64::from(self.began)) / CATCHING_TICKS).clamp(0.0, 1.0);
        let flame_size = if is_smouldering { SMOULDERING * size } else { size };
        self.draw_plume(list, frame, &FLAMES, flame_size, list.textures.fire);
        if size > SMOKES_FROM_PIXELS * list.pixel_size(locate(frame, self.spot.position)) {
            self.draw_plume(list, frame, &SMOKE, size, list.textures.billow);
        }
    }

    fn draw_plume(&self, list: &mut DrawList, frame: &Place, plume: &Plume, size: f64, texture: Name) {
        for puff in 0..plume.puffs {
            let lives =
                (list.frame.time + f64::from(self.seed)) / plume.life + f64::from(puff) / f64::from(plume.puffs);
            let age = lives.fract();
            let mut random = Random((self.seed + lives as u32 * plume.puffs + puff).wrapping_mul(crate::SCATTER));
            let way = self.spot.normal * plume.height - Vector::z() * plume.lean * age
                + random_vector(&mut random) * plume.stray;
            let position = locate(frame, self.spot.position + way * age * size);

            let [first_size, last_size] = plume.sizes;
            let half_size = size * (first_size + (last_size - first_size) * age);
            let [first_colour, last_colour] = plume.colours.map(Vector::from);
            let opacity = (age / FADE_IN).min(1.0) * (1.0 - age) * list.near_fade(position, half_size);
            let colour = first_colour.lerp(&last_colour, age.sqrt()).push(opacity).cast::<f32>().into();
            let sprite = list.billboard(position, half_size, PI * random.signed() + age, texture, colour);
            list.add_sprite(Sprite { blend: plume.blend, softness: 0.4 * half_size as f32, ..sprite });
        }
    }
}
