//! The window of the shares of power: three arcs round a ball, whose mark turns toward where the power is.

use super::{brush::Brush, windows};
use crate::context::Drawing;
use sortie_sdk::{
    abi::game::devices::{ENGINES, GUNS, SHIELDS},
    libm,
    paint::{Align, Corner, Point, on_circle},
    prelude::*,
};
use std::f32::consts::{PI, TAU};

const BALL_MIDDLE: Point = [68.0, -1.0];
const BALL_RADIUS: f32 = 31.0;
/// The ball is drawn as so many rings of so many pieces.
const RINGS: u8 = 6;
const SECTORS: u8 = 24;
/// The shares of the ball's picture that are in a half turn of it, and that all of the power slides it by.
const HALF_TURN: f32 = 138.0 / 256.0;
const FULL_SLIDE: f32 = 32.0 / 256.0;
const BALL_COLOUR: [f32; 3] = [184.0 / 255.0, 67.0 / 255.0, 0.0];
/// The light is this many radii in front of the ball, and shows this far up and to the left of its middle.
const LIGHT_DISTANCE: f64 = 8.0;
const LIGHT_OFFSET: f64 = 0.3;

/// How bright a point of the ball is, whose radius is 1. What is over 1 is its shine.
fn brightness([x, y]: Point) -> f32 {
    let [x, y] = [x, y].map(|along| f64::from(along) + LIGHT_OFFSET);
    let surface = Vector::new(x, y, (1.0 - x * x - y * y).max(0.0).sqrt());
    let light = surface.normalize().dot(&(Vector::z() * LIGHT_DISTANCE - surface).normalize()).max(0.0) as f32;
    light * light + 0.25
}

/// The corners of the triangles of a disc whose radius is 1.
fn disc() -> Vec<Point> {
    let point = |ring: u8, sector: u8| {
        on_circle([0.0; 2], f32::from(ring) / f32::from(RINGS), TAU * f32::from(sector) / f32::from(SECTORS))
    };
    let mut points = Vec::new();
    for ring in 0..RINGS {
        for sector in 0..SECTORS {
            let steps = [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]];
            points.extend(steps.map(|[out, round]| point(ring + out, sector + round)));
        }
    }
    points
}

/// `lean` is where the power is, on a disc whose radius is 1.
fn draw_ball(brush: Brush, texture: Name, lean: Point) -> Result {
    let mut picture = Vec::new();
    let mut shine = Vec::new();
    for point @ [x, y] in disc() {
        let depth = (2.0 - x * x - y * y).sqrt();
        let turned = |along: f32| libm::asinf((along / depth).clamp(-1.0, 1.0)) / PI;
        let uv = [0, 1].map(|axis| 0.5 + HALF_TURN * turned(point[axis]) + FULL_SLIDE * lean[axis]);
        let position = brush.pixel(point.map(|along| along * BALL_RADIUS));
        let brightness = brightness(point);
        let [red, green, blue] = BALL_COLOUR.map(|level| level * brightness.min(1.0));
        picture.push(Corner { position, uv, colour: [red, green, blue, 1.0] });
        shine.push(Corner { position, uv, colour: [1.0, 1.0, 1.0, (brightness - 1.0).max(0.0)] });
    }
    brush.triangles(texture, &picture)?;
    brush.triangles(Name::NONE, &shine)
}

pub fn draw(drawing: &Drawing, brush: Brush) -> Result {
    let Some(window) = windows::POWER.open(drawing, brush)? else { return Ok(()) };
    let above_a_third = drawing.game.devices.read(drawing.view, drawing.seat.ship).power;
    let [guns, engines, shields] = [GUNS, ENGINES, SHIELDS].map(|system| above_a_third[system] + 1.0 / 3.0);
    window.text(tr!("Power"), [2.0, -77.0], Align::Left)?;
    if let Some(texture) = brush.art.power_ball {
        let lean = [0.866 * (guns - engines), shields - (guns + engines) / 2.0];
        draw_ball(window.moved(BALL_MIDDLE), texture, lean)?;
    }
    for (share, at) in [(shields, [86.0, -43.0]), (guns, [18.0, 30.0]), (engines, [86.0, 30.0])] {
        window.text(&format!("{:.0}%", 100.0 * share), at, Align::Left)?;
    }
    let arc = |empty: u32, full: u32, at: Point, filled: [f32; 4]| {
        window.shape(empty, at)?;
        window.clipped(filled).shape(full, at)
    };
    arc(0x84, 0x81, [34.0, -13.0], [33.0, 34.0 - 48.0 * guns, 65.0, 35.0])?;
    arc(0x85, 0x82, [70.0, -13.0], [69.0, -14.0, 101.0, -13.0 + 48.0 * engines])?;
    arc(0x83, 0x80, [41.0, -32.0], [94.0 - 54.0 * shields, -33.0, 95.0, -16.0])?;
    window.shape(0xBE, [53.0, -67.0])?;
    window.shape(0xBD, [103.0, 1.0])?;
    window.shape(0xC1, [2.0, 4.0])
}
