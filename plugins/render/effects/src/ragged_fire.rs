//! The fire of an explosion with `fuller_fireballs`: tongues that burst out unevenly, and cool to soot from their tips.

use crate::{
    draw_list::DrawList,
    live::{Blast, random_vector},
};
use sortie_sdk::{
    paint::{Blend, Sprite},
    prelude::*,
};
use std::f64::consts::PI;

/// How long the last of its soot hangs.
pub const LIFE: Ticks = Ticks(210);
const TONGUES: u32 = 7;
const LOBES_PER_TONGUE: u32 = 3;
/// A fighter's tongues reach at least this far, and chance adds up to this.
const LEAST_REACH: f64 = 600.0;
const EXTRA_REACH: f64 = 1300.0;
/// How far chance moves a lobe off its tongue's line.
const STRAY: f64 = 170.0;
/// Half the width of a fighter's lobe, at the root of a tongue and at its tip.
const ROOT_SIZE: f64 = 950.0;
const TIP_SIZE: f64 = 480.0;
/// A tongue has gone half of its way after this many ticks.
const BURST_TICKS: f64 = 13.0;
/// How long a lobe takes to cool, at the root of a tongue and at its tip.
const ROOT_COOLING_TICKS: f64 = 135.0;
const TIP_COOLING_TICKS: f64 = 55.0;
/// The colours that a lobe passes through, from cold to hot.
const HEAT_COLOURS: [[f64; 3]; 4] = [[0.13, 0.12, 0.12], [0.62, 0.13, 0.03], [1.15, 0.46, 0.07], [1.3, 0.95, 0.45]];
/// The flame at a lobe's heart, as a share of its size.
const FLAME_SIZE: f64 = 0.55;
const FLAME_OPACITY: f64 = 0.4;
/// A lobe is gone when the camera is within this many times its size.
const CLEARANCE: f64 = 1.8;
/// A lobe fades over this share of its size as it nears a hull.
const SOFTNESS: f64 = 0.4;

pub struct RaggedFire {
    pub blast: Blast,
    pub began: u32,
    /// Its shape is drawn from this anew for each frame.
    pub seed: u32,
}

/// One billow of a tongue, as it is in this frame.
struct Lobe {
    position: Vector,
    size: f64,
    roll: f64,
    /// From 0 for soot to 1.
    heat: f64,
    opacity: f64,
    /// From 0 to 1: how soon it is left out to save time.
    lot: f64,
}

fn between(first: f64, last: f64, share: f64) -> f64 {
    first + (last - first) * share
}

fn colour_at(heat: f64) -> Vector {
    let steps = heat * (HEAT_COLOURS.len() - 1) as f64;
    let colder = (steps as usize).min(HEAT_COLOURS.len() - 2);
    Vector::from(HEAT_COLOURS[colder]).lerp(&HEAT_COLOURS[colder + 1].into(), steps - colder as f64)
}

impl RaggedFire {
    pub fn draw(&self, list: &mut DrawList) {
        let Blast { position, drift, scale } = self.blast;
        let age = (list.frame.time - f64::from(self.began)).max(0.0);
        let middle = position + drift * age;
        let passed = (age / f64::from(LIFE.0)).min(1.0);
        let spread = age / (age + BURST_TICKS);

        let mut random = Random(self.seed);
        for _ in 0..TONGUES {
            let direction = random_vector(&mut random).try_normalize(1e-9).unwrap_or_default();
            let reach = LEAST_REACH + EXTRA_REACH * random.share();
            for index in 0..LOBES_PER_TONGUE {
                let along = (f64::from(index) + random.share()) / f64::from(LOBES_PER_TONGUE);
                let offset = direction * reach * along + random_vector(&mut random) * STRAY;
                let cooling_ticks =
                    between(ROOT_COOLING_TICKS, TIP_COOLING_TICKS, along) * (0.7 + 0.5 * random.share());
                let turn = random.signed();
                let lobe = Lobe {
                    position: middle + offset * scale * spread,
                    size: between(ROOT_SIZE, TIP_SIZE, along) * scale * (0.25 + 0.75 * spread + 0.4 * passed),
                    roll: turn * (PI + passed),
                    heat: (1.0 - age / cooling_ticks).max(0.0),
                    opacity: (1.5 * (1.0 - passed)).min(1.0),
                    lot: turn.abs(),
                };
                lobe.draw(list);
            }
        }
    }
}

impl Lobe {
    /// Its billow covers what is behind it, so that many together do not add up to white.
    fn draw(&self, list: &mut DrawList) {
        let opacity = self.opacity * list.near_fade(self.position, CLEARANCE * self.size);
        let softness = (SOFTNESS * self.size) as f32;
        let colour = colour_at(self.heat).push(opacity).cast::<f32>().into();
        let billow = list.billboard(self.position, self.size, self.roll, list.textures.billow, colour);
        list.add_puff(Sprite { blend: Blend::ALPHA, softness, ..billow }, self.lot);

        let heat = self.heat as f32;
        let colour = [1.0, heat, heat * heat, (FLAME_OPACITY * opacity) as f32 * heat];
        let flame = list.billboard(self.position, FLAME_SIZE * self.size, self.roll, list.textures.fire, colour);
        list.add_puff(Sprite { softness, ..flame }, self.lot);
    }
}
