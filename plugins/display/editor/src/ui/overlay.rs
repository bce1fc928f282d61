//! What is drawn flat over the scene: the grid, markers, names, paths, zones and distances.

use super::{
    Editor,
    gizmo::{Handle, arrow_head},
    lens::{Lens, ellipse, ring},
    meshes::places_of,
    style::{self, AMBER, DIM, GOOD, PATH, STAGING, TEXT},
    tools::Tool,
    viewport::{Aim, Gesture},
};
use crate::{
    document::ItemExt,
    scene::{
        Kind,
        layout::{Body, Layout, Placed},
        making::Gate,
        shots,
    },
};
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, StrokeKind, vec2};
use sortie_sdk::{libm, math::nose, prelude::*, units::UNITS_A_METRE};
use std::collections::HashSet;

/// The grid has this many lines on each side of the camera's focus.
const GRID_LINES: i32 = 24;
const MOST_LABELS: usize = 60;
/// With more things than this, only the selected have a line down to the grid.
const MOST_STALKS: usize = 150;
const CURVE_PIECES: u32 = 96;
const MARKER_SIZE: f32 = 6.0;
/// A crowd has one marker in each square of this many points.
const MARKER_CELL: f32 = 10.0;

/// A length in the file's units, and as the display will show it.
pub fn length_text(units: f64) -> String {
    let metres = units / UNITS_A_METRE;
    let units = units.round();
    if metres < 1000.0 {
        tr!("{units} ({metres} m)", units = units, metres = metres.round())
    } else {
        tr!("{units} ({kilometres} km)", units = units, kilometres = format!("{:.1}", metres / 1000.0))
    }
}

pub fn colour_of(placed: &Placed) -> Color32 {
    match &placed.body {
        Body::Ship(ship) if ship.is_player => GOOD,
        Body::Ship(ship) => style::colour_of_side(&ship.side),
        Body::Point => PATH,
        Body::Field { .. } => DIM,
        Body::Corner => STAGING,
    }
}

pub struct Overlay<'a> {
    editor: &'a Editor,
    layout: &'a Layout,
    painter: &'a Painter,
    lens: Lens,
    /// Where text has been written.
    labels: Vec<Rect>,
    /// The cells of the screen that have a marker of some colour.
    marked: HashSet<([i32; 2], Color32)>,
}

impl<'a> Overlay<'a> {
    pub fn new(editor: &'a Editor, painter: &'a Painter, lens: Lens) -> Self {
        Self { editor, layout: &editor.work.layout, painter, lens, labels: Vec::new(), marked: HashSet::new() }
    }

    fn path(&self, points: &[Vector], width: f32, colour: Color32) {
        self.lens.draw_path(self.painter, points, (width, colour));
    }

    /// Writes beside a place, unless other text is there. The text is in the player's language already.
    fn label(&mut self, at: Vector, text: String, colour: Color32) {
        let Some(at) = self.lens.project(at).filter(|&at| self.painter.clip_rect().contains(at)) else { return };
        let start = at + vec2(12.0, 4.0);
        if text.is_empty() || self.labels.len() >= MOST_LABELS || self.labels.iter().any(|other| other.contains(start))
        {
            return;
        }
        let galley = self.painter.layout_no_wrap(text, style::small_font(), colour);
        let area = Rect::from_min_size(start, galley.size());
        if !self.labels.iter().any(|other| other.intersects(area)) {
            self.painter.rect_filled(area.expand2(vec2(3.0, 0.0)), 3.0, Color32::from_black_alpha(150));
            self.painter.galley(start, galley, colour);
            self.labels.push(area);
        }
    }

    fn measure(&mut self, from: Vector, to: Vector, colour: Color32) {
        self.path(&[from, to], 1.0, colour);
        self.label(from.lerp(&to, 0.5), self.editor.app.say(length_text((to - from).norm())), colour);
    }

    fn grid(&self) {
        let rig = self.editor.rig();
        let reach = rig.distance.max(self.lens.eye.translation.y.abs());
        let cell = libm::pow(10.0, libm::log10(reach * 0.28).floor());
        let centre = Vector::new(rig.focus.x, 0.0, rig.focus.z).map(|part| (part / cell).round() * cell);
        for (across, along) in [(0, 2), (2, 0)] {
            for line in -GRID_LINES..=GRID_LINES {
                let middle = centre + Vector::ith(across, f64::from(line) * cell);
                let share = f64::from(line) / f64::from(GRID_LINES);
                let half = Vector::ith(along, cell * f64::from(GRID_LINES) * (1.0 - share * share).sqrt());
                let is_major = (middle[across] / cell).round() % 10.0 == 0.0;
                let strength = if is_major { 0.4 } else { 0.17 } * (1.0 - share.abs() as f32);
                self.path(&[middle - half, middle + half], 1.0, DIM.gamma_multiply(strength));
            }
        }
        let legend = self.editor.app.say(tr!("One square is {length}", length = length_text(cell)));
        let corner = self.painter.clip_rect().left_bottom() + vec2(8.0, -6.0);
        self.painter.text(corner, Align2::LEFT_BOTTOM, legend, style::small_font(), DIM);
    }

    fn marker(&mut self, placed: &Placed, own: &Place, colour: Color32, is_selected: bool) {
        let centre = own.translation.vector;
        let Some(at) = self.lens.project(centre).filter(|&at| self.painter.clip_rect().expand(20.0).contains(at))
        else {
            return;
        };
        let cell = [at.x, at.y].map(|part| (part / MARKER_CELL) as i32);
        if !self.marked.insert((cell, colour)) && !is_selected {
            return;
        }
        let unit = self.lens.units_a_point(centre);
        match &placed.body {
            Body::Ship(_) => {
                let ahead =
                    self.lens.project(centre + nose(own) * unit * 10.0).filter(|ahead| ahead.distance(at) > 0.5);
                let along = ahead.map_or(vec2(0.0, -1.0), |ahead| (ahead - at).normalized()) * MARKER_SIZE;
                let side = along.rot90() * 0.85;
                let corners = vec![at + along * 1.3, at - along + side, at - along * 0.4, at - along - side];
                self.painter.add(Shape::closed_line(corners, (1.4, colour)));
            }
            Body::Point => {
                let corners = [vec2(0.0, 1.0), vec2(1.0, 0.0), vec2(0.0, -1.0), vec2(-1.0, 0.0)];
                self.painter
                    .add(Shape::closed_line(corners.map(|corner| at + corner * MARKER_SIZE).into(), (1.6, colour)));
            }
            Body::Field { .. } | Body::Corner => {
                self.painter.circle_filled(at, 4.0, colour);
            }
        }
        if is_selected {
            let radius = if placed.ship().is_some() { (placed.radius() / unit) as f32 } else { 0.0 };
            self.painter.circle_stroke(at, radius.clamp(12.0, 2000.0), (1.2, AMBER));
        }
    }

    fn things(&mut self) {
        let Self { editor, lens, .. } = *self;
        for placed in self.layout.placed.iter().filter(|placed| editor.is_marked(&lens, placed)) {
            let selection = &self.editor.work.selection;
            let is_selected =
                selection.contains(&placed.thing) || selection.contains(&placed.thing.kind.at(placed.thing.index));
            let colour = colour_of(placed);
            let position = placed.position();
            for own in places_of(placed) {
                self.marker(placed, &own, colour, is_selected);
            }
            if position.y != 0.0 && placed.gate().is_none() && (is_selected || self.layout.placed.len() <= MOST_STALKS)
            {
                let foot = Vector::new(position.x, 0.0, position.z);
                self.path(&[position, foot], 1.0, colour.gamma_multiply(0.35));
                if let Some(at) = self.lens.project(foot) {
                    self.painter.circle_filled(at, 1.5, colour.gamma_multiply(0.5));
                }
            }
            if let Body::Field { size, .. } = &placed.body {
                for axis in 0..3 {
                    let [one, other] = [1, 2].map(|turn| (axis + turn) % 3).map(|axis| Vector::ith(axis, size[axis]));
                    self.path(
                        &ellipse(position, one, other),
                        1.0,
                        if is_selected { AMBER } else { DIM }.gamma_multiply(0.45),
                    );
                }
            }
            if let Some(target) = placed.ship().and_then(|ship| self.layout.by_name(ship.target))
                && (is_selected || self.layout.placed[target.index].thing.kind == Kind::Point)
            {
                self.path(
                    &[position, self.layout.place_of(target).translation.vector],
                    1.0,
                    colour.gamma_multiply(0.4),
                );
            }
        }
    }

    fn names(&mut self, hovered: Option<usize>) {
        let held = self.editor.work.held();
        for index in hovered.into_iter().chain(held.iter().copied()).chain(0..self.layout.placed.len()) {
            let placed = &self.layout.placed[index];
            if self.labels.len() >= MOST_LABELS {
                return;
            }
            if placed.thing.corner.is_none_or(|corner| corner == 0) && self.editor.is_marked(&self.lens, placed) {
                let colour = if held.binary_search(&index).is_ok() { AMBER } else { colour_of(placed) };
                self.label(placed.position(), self.editor.app.quote(&placed.name), colour);
            }
        }
    }

    fn routes(&mut self) {
        for points in self.layout.routes.values() {
            let is_selected =
                points.iter().any(|&point| self.editor.work.selection.contains(&self.layout.placed[point].thing));
            for pair in points.windows(2) {
                let [from, to] = [pair[0], pair[1]].map(|point| self.layout.placed[point].position());
                self.path(&[from, to], 1.5, PATH.gamma_multiply(0.8));
                if let Some([from, to]) = self.lens.segment(from, to) {
                    arrow_head(self.painter, from, from.lerp(to, 0.5), 9.0, PATH);
                }
                if is_selected {
                    self.measure(from, to, PATH);
                }
            }
        }
    }

    fn curves(&self) {
        for index in 0..self.layout.curves.len() {
            let Some(curve) = self.layout.curve(index) else { continue };
            let frame = self.layout.frame_of(self.layout.indices(Kind::Curve.at(index))[0]);
            let distances = (0..=CURVE_PIECES).map(|piece| curve.length() * f64::from(piece) / f64::from(CURVE_PIECES));
            let points: Vec<Vector> = distances.map(|distance| curve.position(&frame, distance)).collect();
            self.path(&points, 1.5, STAGING);
        }
    }

    fn zones(&mut self) {
        for zone in &self.layout.zones {
            let centre = self.layout.place_of(zone.centre).translation.vector;
            let is_selected = self.editor.work.selection.contains(&zone.owner);
            self.path(&ring(centre, 1, zone.radius), 1.6, AMBER.gamma_multiply(if is_selected { 1.0 } else { 0.5 }));
            if is_selected {
                for axis in [0, 2] {
                    self.path(&ring(centre, axis, zone.radius), 1.0, AMBER.gamma_multiply(0.3));
                }
                self.label(
                    self.lens.right_of(centre, zone.radius),
                    self.editor.app.say(length_text(zone.radius)),
                    AMBER,
                );
            }
        }
    }

    /// The way that each shot of a selected cutscene travels, and what it first looks at.
    fn shots(&mut self) {
        let work = &self.editor.work;
        let cutscenes = work.selection.iter().filter(|thing| thing.kind == Kind::Cutscene);
        for (index, shot) in cutscenes
            .filter_map(|&thing| work.table(thing))
            .flat_map(|table| table.list("shot").into_iter().enumerate())
        {
            let [start, end] = [0.0, 1.0].map(|share| shots::moment(self.layout, shot, share).sight);
            if shot.text("curve").is_none() {
                self.path(&[start.eye, end.eye], 2.0, STAGING);
            }
            self.path(&[start.eye, start.aim], 1.0, STAGING.gamma_multiply(0.4));
            self.label(start.eye, self.editor.app.say(tr!("Shot {number}", number = index + 1)), STAGING);
        }
    }

    fn gates(&mut self, moved: Option<usize>, chosen: Option<Gate>) {
        for (gate, position) in self.editor.free_gates(moved) {
            let Some(at) = self.lens.project(position) else { continue };
            self.painter.circle_stroke(at, 4.0, (1.5, GOOD));
            if Some(gate) == chosen {
                self.painter.circle_filled(at, 7.0, AMBER);
                self.label(
                    position,
                    self.editor.app.say(tr!("Launch from gate {number}", number = gate.number)),
                    AMBER,
                );
            }
        }
    }

    fn gesture(&mut self, pointer: Pos2) {
        match &self.editor.viewport.gesture {
            Some(Gesture::Boxing(from)) => {
                let area = Rect::from_two_pos(*from, pointer);
                self.painter.rect(area, 0.0, AMBER.gamma_multiply(0.08), (1.0, AMBER), StrokeKind::Inside);
            }
            Some(Gesture::Pulling { drag, handle: Handle::Ring(_), angle, .. }) => {
                self.label(drag.pivot, format!("{:.0}°", angle.to_degrees()), TEXT);
            }
            Some(Gesture::Pulling { drag, has_moved: true, gate, .. }) => {
                if let Some(ship) = self.editor.launchable(drag) {
                    self.gates(Some(ship), *gate);
                }
                self.measure(drag.pivot, drag.pivot + drag.motion.translation.vector, TEXT);
            }
            _ => {}
        }
    }

    fn tool(&mut self, aim: Aim) {
        if self.editor.is_placing_a_fighter() {
            self.gates(None, aim.gate);
        }
        if aim.gate.is_some() {
            return;
        }
        self.path(&ring(aim.position, 1, 10.0 * self.lens.units_a_point(aim.position)), 1.5, AMBER);
        // A path is measured from its last point, and anything else from the player.
        let from = match &self.editor.viewport.tool {
            Some(Tool::Route(Some(_)) | Tool::Curve(Some(_))) => self.editor.work.held().pop(),
            _ => self.layout.named("players").map(|player| player.index),
        };
        if let Some(from) = from {
            self.measure(self.layout.placed[from].position(), aim.position, DIM);
        }
    }

    /// What matters most comes first, as the first text in a place is the one that is written.
    pub fn draw(mut self, hovered: Option<usize>, aim: Option<Aim>, pointer: Pos2) {
        self.grid();
        self.things();
        self.curves();
        self.gesture(pointer);
        if let Some(aim) = aim {
            self.tool(aim);
        }
        if let (&[selected], Some(hovered)) = (&self.editor.work.held()[..], hovered)
            && selected != hovered
        {
            self.measure(self.layout.placed[selected].position(), self.layout.placed[hovered].position(), TEXT);
        }
        self.names(hovered);
        self.zones();
        self.routes();
        self.shots();
    }
}
