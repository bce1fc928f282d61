//! Marks on things in the world, and arrows to those that are out of sight. This file has the shapes that they share.

mod aiming;
pub mod contacts;
pub mod players;
pub mod target;
pub mod threats;
pub mod waypoints;

use crate::context::{Drawing, ORIGIN};
use sortie_sdk::{
    paint::{Colour, Point, Sheet, on_circle, project},
    prelude::*,
};
use std::f32::consts::FRAC_PI_2;

/// Marks are kept within these shares of the frame's width and height from its middle.
const SIGHT_HALF_WIDTH: f32 = 0.47;
const SIGHT_HALF_HEIGHT: f32 = 0.45;
/// A box round a ship reaches this share of the ship's radius.
const BOX_SHARE_OF_RADIUS: f32 = 0.8;
/// With sparse marks it reaches this many units beyond the whole of that radius.
const SPARSE_BOX_MARGIN: f32 = 4.0;
const SMALLEST_BOX: f32 = 12.0;
const LARGEST_BOX: f32 = 210.0;
/// Radians between an arrow's axis and each of its barbs.
const BARB_ANGLE: f32 = 0.55;

impl Drawing<'_> {
    /// A sheet about a point of the world, if that is in sight. What is behind the dashboard is not.
    fn sheet_at(&self, point: Vector) -> Option<Sheet> {
        let [x, y] = project(&self.camera, self.frame, point)?;
        let is_in_sight = (x / self.frame.width - 0.5).abs() < SIGHT_HALF_WIDTH
            && (y / self.frame.height - 0.5).abs() < SIGHT_HALF_HEIGHT;
        let is_hidden = self.context.dashboard.get().is_some_and(|dashboard| dashboard.covers([x, y]));
        (is_in_sight && !is_hidden).then(|| self.sheet.at([x, y]))
    }

    /// How far the box round something of this radius reaches from its middle.
    fn box_half_size(&self, point: Vector, radius: f64) -> f32 {
        let seen = self.seen_radius(point, radius);
        let size =
            if self.context.settings.sparse_marks { seen + SPARSE_BOX_MARGIN } else { BOX_SHARE_OF_RADIUS * seen };
        size.clamp(SMALLEST_BOX, LARGEST_BOX)
    }
}

/// The four corners of a square about the sheet's origin.
fn draw_brackets(sheet: &Sheet, half_size: f32, line_width: f32, colour: Colour) -> Result {
    let arm_length = (0.5 * half_size).min(12.0);
    let inner = half_size - arm_length;
    for [x, y] in [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]] {
        let corner = [[x * inner, y * half_size], [x * half_size, y * half_size], [x * half_size, y * inner]];
        sheet.path(&corner, line_width, colour)?;
    }
    Ok(())
}

pub fn draw_diamond(sheet: &Sheet, radius: f32, colour: Colour) -> Result {
    let corners = [0.0, 1.0, 2.0, 3.0, 4.0].map(|quarter| on_circle(ORIGIN, radius, quarter * FRAC_PI_2));
    sheet.path(&corners, 1.4, colour)
}

/// An arrowhead that points in a direction, in radians clockwise from the right.
pub fn draw_arrow(sheet: &Sheet, tip: Point, direction: f32, size: f32, colour: Colour) -> Result {
    let left_barb = on_circle(tip, -size, direction - BARB_ANGLE);
    let right_barb = on_circle(tip, -size, direction + BARB_ANGLE);
    sheet.path(&[left_barb, tip, right_barb], 0.18 * size, colour)
}
