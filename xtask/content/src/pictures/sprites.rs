//! Glows and puffs. Each fades to nothing before its edge.

use super::{Clouds, paint, ramp};
use crate::kit::v;
use image::DynamicImage;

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
