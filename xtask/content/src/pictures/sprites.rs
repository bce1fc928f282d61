//! Glows and puffs. Each fades to nothing before its edge.

use super::{Clouds, paint, ramp};
use crate::kit::v;
use image::{DynamicImage, imageops::FilterType};
use std::f32::consts::TAU;

/// A white sprite, whose opacity is a function of the place from -1 to 1 and the distance from the middle.
fn white(side: u32, opacity: impl Fn(f32, f32, f32) -> f32 + Sync) -> DynamicImage {
    paint(side, side, |x, y| {
        let x = 2.0 * x - 1.0;
        let y = 2.0 * y - 1.0;
        [1.0, 1.0, 1.0, opacity(x, y, x.hypot(y)).min(1.0) * ramp(0.98, 0.6, x.hypot(y))]
    })
}

fn bell(distance: f32, width: f32) -> f32 {
    (-(distance / width).powi(2)).exp()
}

pub fn star() -> DynamicImage {
    white(16, |_, _, radius| 1.25 * bell(radius, 0.4))
}

/// Solid, but for a soft edge.
pub fn disc() -> DynamicImage {
    white(64, |_, _, _| 1.0)
}

pub fn flare() -> DynamicImage {
    white(128, |x, y, radius| {
        bell(radius, 0.2) + 0.4 * bell(radius, 0.5) + 0.25 * bell(x.abs().min(y.abs()), 0.025) * bell(radius, 0.6)
    })
}

pub fn sun() -> DynamicImage {
    let rays = Clouds::new(4, 4);
    white(512, |x, y, radius| {
        let spokes = 1.0 + 0.5 * rays.at(v(x / radius, y / radius, 0.5) * 4.0) * ramp(0.05, 0.2, radius);
        ramp(0.065, 0.045, radius)
            + (0.75 * (-9.0 * radius).exp() + 0.2 * bell(radius, 0.55)) * spokes
            + 0.3 * bell(y, 0.008) * bell(x, 0.6)
    })
}

pub fn puff() -> DynamicImage {
    let billows = Clouds::new(5, 4);
    white(64, |x, y, radius| (bell(radius, 0.55) * (0.8 + 1.1 * billows.at(v(x, y, 0.3) * 1.7))).max(0.0))
}

pub fn fire() -> DynamicImage {
    let billows = Clouds::new(6, 5);
    paint(128, 128, |x, y| {
        let x = 2.0 * x - 1.0;
        let y = 2.0 * y - 1.0;
        let heat = ((1.0 - x.hypot(y)) * (1.15 + 1.3 * billows.at(v(x, y, 0.7) * 2.2))).max(0.0);
        [1.0, 0.25 + 0.75 * ramp(0.2, 0.9, heat), 0.05 + 0.8 * ramp(0.55, 1.15, heat), ramp(0.04, 0.6, heat)]
    })
}

/// An engine's flame, with its nozzle at the left.
pub fn plume() -> DynamicImage {
    paint(128, 64, |x, y| {
        let across = 2.0 * y - 1.0;
        let width = 0.55 * (1.0 - 0.8 * x);
        let diamonds = 1.0 + 0.22 * (x * 34.0).cos() * (1.0 - x);
        [
            1.0,
            1.0,
            1.0,
            bell(across, width) * (1.0 - x).powf(1.5) * diamonds * ramp(0.0, 0.04, x) * ramp(1.0, 0.8, across.abs()),
        ]
    })
}

/// A shot, with its head at the right.
pub fn bolt() -> DynamicImage {
    paint(64, 32, |x, y| {
        let across = 2.0 * y - 1.0;
        let level = (bell(across, 0.22) + 0.45 * bell(across, 0.55)) * x.powf(0.8) * ramp(1.0, 0.9, x);
        [1.0, 1.0, 1.0, level.min(1.0) * ramp(1.0, 0.8, across.abs())]
    })
}

/// Where a shield is struck: a honeycomb that fades from the middle.
pub fn ripple() -> DynamicImage {
    white(128, |x, y, radius| {
        let pitch = v(1, 3.0_f32.sqrt(), 0).xy() * 0.3;
        let root = 3.0_f32.sqrt() / 2.0;
        let in_cell = |shift: f32| {
            (v(x, y, 0).xy() + pitch * shift).zip_map(&pitch, |at, pitch| (at.rem_euclid(pitch) - pitch / 2.0).abs())
        };
        let to_middle = |shift: f32| in_cell(shift).x.max(in_cell(shift).x / 2.0 + in_cell(shift).y * root);
        let wall = ramp(0.11, 0.15, to_middle(0.0).min(to_middle(0.5)));
        bell(radius, 0.22) + (0.18 + 0.8 * wall) * bell(radius, 0.62)
    })
}

/// A shield seen whole: clear in the middle, and bright at the rim.
pub fn bubble() -> DynamicImage {
    paint(128, 128, |x, y| {
        let radius = (2.0 * x - 1.0).hypot(2.0 * y - 1.0);
        [1.0, 1.0, 1.0, (0.06 + radius.powi(7)).min(1.0) * ramp(0.98, 0.92, radius)]
    })
}

/// A shock wave: sharp outside, and ragged within.
pub fn ring() -> DynamicImage {
    let wisps = Clouds::new(8, 4);
    paint(256, 256, |x, y| {
        let x = 2.0 * x - 1.0;
        let y = 2.0 * y - 1.0;
        let radius = x.hypot(y).max(1e-3);
        let streaks = 0.75 + 0.9 * wisps.at(v(x / radius, y / radius, 0.1 * radius) * 5.0);
        let level =
            (bell(radius - 0.92, 0.025) + 0.5 * streaks * ramp(0.45, 0.93, radius).powi(3)) * ramp(0.98, 0.92, radius);
        [1.0, 1.0, 1.0, level.clamp(0.0, 1.0)]
    })
}

/// A length of a trail or a beam. It is the same from left to right, so that lengths join.
pub fn ribbon() -> DynamicImage {
    paint(4, 64, |_, y| {
        let across = 2.0 * y - 1.0;
        [1.0, 1.0, 1.0, bell(across, 0.45) * ramp(0.98, 0.6, across.abs())]
    })
}

/// The halo round a beam, which fades at both ends.
pub fn spindle() -> DynamicImage {
    paint(64, 64, |x, y| {
        let along = (2.0 * x - 1.0).abs();
        let across = (2.0 * y - 1.0).abs();
        [1.0, 1.0, 1.0, (-2.5 * across).exp() * ramp(0.98, 0.4, across) * ramp(0.98, 0.7, along)]
    })
}

/// The filaments that writhe round a beam. Its right edge joins its left.
pub fn energy() -> DynamicImage {
    let threads = Clouds::new(9, 3);
    let gusts = Clouds::new(10, 3);
    paint(256, 64, |x, y| {
        let across = 2.0 * y - 1.0;
        let (sine, cosine) = (x * TAU).sin_cos();
        let thread = bell(threads.at(v(0.55 * cosine, 0.55 * sine, 1.6 * across)), 0.09);
        let gust = ramp(-0.3, 0.4, gusts.at(v(0.9 * cosine, 0.9 * sine, across)));
        let level = (0.9 * thread + 0.5) * gust * bell(across, 0.6) * ramp(0.98, 0.7, across.abs());
        [1.0, 1.0, 1.0, level.min(1.0)]
    })
}

/// Thick smoke with a lumpy edge, lit from one side.
pub fn billow() -> DynamicImage {
    let lumps = Clouds::new(11, 5);
    paint(128, 128, |x, y| {
        let x = 2.0 * x - 1.0;
        let y = 2.0 * y - 1.0;
        let depth = |x: f32, y: f32| 0.78 - x.hypot(y) + 0.55 * lumps.at(v(x, y, 0.4) * 2.0);
        let shade = (0.62 + 1.9 * (depth(x, y) - depth(x - 0.07, y - 0.07))).clamp(0.25, 1.0);
        [shade, shade, shade, ramp(0.0, 0.45, depth(x, y)) * ramp(0.98, 0.8, x.hypot(y))]
    })
}

/// How far a point is from the middle of a regular polygon, toward the nearest side, and which side that is.
fn polygon(x: f32, y: f32, sides: f32) -> (f32, f32) {
    let side = (y.atan2(x) / TAU * sides).round();
    let (sine, cosine) = (side / sides * TAU).sin_cos();
    (x * cosine + y * sine, side)
}

/// A far lump of ice, with flat faces.
pub fn shard() -> DynamicImage {
    paint(32, 32, |x, y| {
        let (out, side) = polygon(2.0 * x - 1.0 + 0.4 * (y - 0.5), (2.0 * y - 1.0) * 1.5, 5.0);
        let shade = if out < 0.25 { 0.85 } else { 0.6 + 0.17 * side };
        [shade, shade, shade, ramp(0.7, 0.6, out)]
    })
}

/// A shock wave of eight sides.
pub fn coarse_ring() -> DynamicImage {
    paint(128, 128, |x, y| {
        let (out, _) = polygon(2.0 * x - 1.0, 2.0 * y - 1.0, 8.0);
        [1.0, 1.0, 1.0, ramp(0.5, 0.9, out).powi(2) * ramp(0.92, 0.9, out)]
    })
}

/// A shield of few faces.
pub fn coarse_bubble() -> DynamicImage {
    paint(128, 128, |x, y| {
        let (out, _) = polygon(2.0 * x - 1.0, 2.0 * y - 1.0, 12.0);
        let band = (out / 0.94 * 5.0).ceil() / 5.0;
        [1.0, 1.0, 1.0, (0.06 + 0.5 * band.powi(5)) * ramp(0.94, 0.92, out)]
    })
}

/// The sun, an eighth as fine.
pub fn coarse_sun() -> DynamicImage {
    sun().resize_exact(64, 64, FilterType::Triangle)
}
