//! The arrows and rings by which the selection is moved and turned.

use super::{
    lens::{Lens, Ray, ring},
    style::AMBER,
};
use egui::{Color32, Painter, Pos2, Shape, Stroke};
use sortie_sdk::{libm, nalgebra::Unit, prelude::*};

/// Lengths on the screen, in points.
const ARROW_START: f64 = 16.0;
const ARROW_END: f64 = 78.0;
const RING_RADIUS: f64 = 52.0;
const HEAD: f32 = 11.0;
const REACH: f32 = 6.0;
pub const SNAP_ANGLE: f64 = 15_f64.to_radians();
const VERTICAL: usize = 1;
const COLOURS: [Color32; 3] =
    [Color32::from_rgb(255, 100, 100), Color32::from_rgb(120, 230, 120), Color32::from_rgb(100, 160, 255)];

/// What is held. Each axis is the world's, by its index.
#[derive(Clone, Copy, PartialEq)]
pub enum Handle {
    /// The thing itself, which slides at its own height.
    Body,
    Arrow(usize),
    Ring(usize),
}

pub enum Motion {
    Shift(Vector),
    /// Radians about an axis.
    Turn(usize, f64),
}

pub fn turn(axis: usize, angle: f64) -> Rotation {
    Rotation::from_axis_angle(&Unit::new_unchecked(Vector::ith(axis, 1.0)), angle)
}

impl Handle {
    /// Where a ray takes hold of it.
    pub fn grip(self, pivot: Vector, ray: &Ray) -> Option<Vector> {
        match self {
            Self::Body => ray.meets(pivot, Vector::y()),
            Self::Arrow(axis) => ray.nearest_on(pivot, Vector::ith(axis, 1.0)),
            Self::Ring(axis) => ray.meets(pivot, Vector::ith(axis, 1.0)),
        }
    }

    /// What a pull from one grip to another does. With a `step`, the pivot lands on a multiple of that.
    pub fn pull(self, pivot: Vector, from: Vector, to: Vector, step: Option<f64>) -> Motion {
        let snapped = |value: f64, step: Option<f64>| step.map_or(value, |step| (value / step).round() * step);
        if let Self::Ring(axis) = self {
            let [from, to] = [from - pivot, to - pivot];
            let angle = libm::atan2(from.cross(&to)[axis], from.dot(&to));
            return Motion::Turn(axis, snapped(angle, step.map(|_| SNAP_ANGLE)));
        }
        let moves_along = |axis: usize| self == Self::Arrow(axis) || self == Self::Body && axis != VERTICAL;
        let wanted = pivot + to - from;
        Motion::Shift(Vector::from_fn(
            |axis, _| if moves_along(axis) { snapped(wanted[axis], step) - pivot[axis] } else { 0.0 },
        ))
    }
}

pub struct Gizmo {
    pub pivot: Vector,
    /// Whether it has a ring for each axis and no arrows.
    pub tilts: bool,
    /// Whether what it holds has a heading at all.
    pub turns: bool,
}

impl Gizmo {
    fn paths(&self, lens: &Lens) -> Vec<(Handle, Vec<Vector>)> {
        let unit = lens.units_a_point(self.pivot);
        let away = (lens.eye.rotation * Vector::x()).cross(&Vector::y());
        let has_three_rings = self.tilts && self.turns;
        let mut paths = Vec::new();
        for axis in (0..3).filter(|_| !has_three_rings) {
            // +Y is down, and its arrow points up. One that would point away, and lie over that, points back instead.
            let is_reversed = axis == VERTICAL || away[axis] > away[2 - axis].abs();
            let direction = Vector::ith(axis, if is_reversed { -unit } else { unit });
            paths.push((
                Handle::Arrow(axis),
                [ARROW_START, ARROW_END].map(|along| self.pivot + direction * along).into(),
            ));
        }
        for axis in (0..3).filter(|&axis| has_three_rings || self.turns && axis == VERTICAL) {
            paths.push((Handle::Ring(axis), ring(self.pivot, axis, RING_RADIUS * unit)));
        }
        paths
    }

    pub fn handle_at(&self, lens: &Lens, at: Pos2) -> Option<Handle> {
        let gaps = self.paths(lens).into_iter().map(|(handle, path)| (handle, lens.gap(at, &path)));
        Some(gaps.filter(|(_, gap)| *gap < REACH).min_by(|one, other| one.1.total_cmp(&other.1))?.0)
    }

    pub fn draw(&self, painter: &Painter, lens: &Lens, lit: Option<Handle>) {
        for (handle, path) in self.paths(lens) {
            let (Handle::Arrow(axis) | Handle::Ring(axis)) = handle else { continue };
            let colour = if lit == Some(handle) { AMBER } else { COLOURS[axis] };
            lens.draw_path(painter, &path, (if lit == Some(handle) { 3.0 } else { 2.0 }, colour));
            if let [from, to] = path[..]
                && let Some([from, to]) = lens.segment(from, to)
            {
                arrow_head(painter, from, to, HEAD, colour);
            }
        }
    }
}

/// Draws a head whose tip is at the end of a line.
pub fn arrow_head(painter: &Painter, from: Pos2, tip: Pos2, size: f32, colour: Color32) {
    let along = (tip - from).normalized() * size;
    let side = along.rot90() * 0.4;
    if along != egui::Vec2::ZERO {
        painter.add(Shape::convex_polygon(vec![tip, tip - along - side, tip - along + side], colour, Stroke::NONE));
    }
}
