//! What the mouse does in the view: it places, picks, moves and turns.

use super::{
    Editor,
    camera::Screening,
    commands::Command,
    gizmo::{self, Gizmo, Handle, Motion},
    lens::{Lens, Ray, ring},
    overlay::Overlay,
    style,
    tools::Tool,
};
use crate::{
    document::{Change, write},
    project::MISSION,
    scene::{
        Kind,
        drag::{Drag, middle},
        layout::{Placed, Types},
        making::{CRUISING_ALTITUDE, Gate, Spot},
    },
};
use egui::{CursorIcon, DragValue, Key, Modifiers, Pos2, Rect, Response, Sense, Ui, UiBuilder, vec2};
use serde::{Deserialize, Serialize};
use sortie_sdk::{math::seen_from, prelude::*};

/// Lengths on the screen, in points: how near the pointer must be to a marker, a gate and a zone's edge, and how far it
/// must move for a click to be a drag.
const MARKER_REACH: f32 = 11.0;
const GATE_REACH: f32 = 26.0;
const EDGE_REACH: f32 = 6.0;
const DRAG_START: f32 = 4.0;
/// A ship at its gate can be picked once its carrier has this radius on the screen.
const CARRIER_RADIUS: f64 = 110.0;
/// Nothing is put further away than this many times the camera's distance from its focus.
const FARTHEST: f64 = 12.0;
/// The place where a ray meets the ground is closed in on in this many steps.
const GROUND_GUESSES: u32 = 6;

pub enum Gesture {
    Pulling {
        drag: Box<Drag>,
        handle: Handle,
        grip: Vector,
        pressed_at: Pos2,
        has_moved: bool,
        angle: f64,
        gate: Option<Gate>,
    },
    /// The index of the zone whose edge is held.
    Sizing(usize),
    Boxing(Pos2),
}

#[derive(Default)]
pub struct Viewport {
    pub tool: Option<Tool>,
    pub gesture: Option<Gesture>,
    pub screening: Option<Screening>,
    pub switches: Switches,
    /// Where the mouse was last seen.
    pub pointer: Pos2,
}

/// What is set in the view's corner.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Switches {
    pub snaps: bool,
    pub snap_step: f64,
    pub tilts: bool,
    pub dims_sky: bool,
}

impl Default for Switches {
    fn default() -> Self {
        Self { snaps: true, snap_step: 500.0, tilts: false, dims_sky: true }
    }
}

impl Viewport {
    /// Whether the layout is being changed by hand, so that the document must not change under it.
    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }
}

/// Where a click would put what is in the hand.
#[derive(Clone, Copy)]
pub struct Aim {
    pub position: Vector,
    pub gate: Option<Gate>,
}

impl Editor {
    pub(super) fn lens(&self, ui: &Ui) -> Lens {
        Lens::new(&self.app.scene.camera().unwrap_or_default(), ui.ctx().content_rect().size())
    }

    /// Ctrl does the opposite of the switch.
    fn snap_step(&self, modifiers: Modifiers) -> Option<f64> {
        (self.viewport.switches.snaps != modifiers.command).then_some(self.viewport.switches.snap_step)
    }

    fn gizmo(&self) -> Option<Gizmo> {
        let held = self.work.held();
        let placed = |index: &usize| &self.work.layout.placed[*index];
        if self.viewport.tool.is_some() || held.iter().map(placed).all(|placed| placed.gate().is_some()) {
            return None;
        }
        let turns = held.len() > 1
            || held.iter().map(placed).any(|placed| matches!(placed.thing.kind, Kind::Ship | Kind::Point));
        Some(Gizmo { pivot: middle(&self.work.layout, &held), tilts: self.viewport.switches.tilts, turns })
    }

    /// Whether a thing has a marker. A ship at its gate has none from afar, where it would hide its carrier.
    pub(super) fn is_marked(&self, lens: &Lens, placed: &Placed) -> bool {
        let Some(anchor) = placed.anchor.filter(|_| placed.gate().is_some()) else { return true };
        let carrier = &self.work.layout.placed[anchor.index];
        self.work.selection.contains(&placed.thing)
            || carrier.radius() / lens.units_a_point(carrier.position()) > CARRIER_RADIUS
    }

    /// The thing whose marker is nearest, or else the nearest ship whose box is under the pointer.
    fn pick(&self, lens: &Lens, at: Pos2) -> Option<usize> {
        let ray = lens.ray(at);
        let mut best = None;
        let mut consider = |index: usize, rank: (u8, f64)| {
            if best.is_none_or(|(_, best)| rank < best) {
                best = Some((index, rank));
            }
        };
        for (index, placed) in
            self.work.layout.placed.iter().enumerate().filter(|(_, placed)| self.is_marked(lens, placed))
        {
            for own in super::meshes::places_of(placed) {
                let centre = own.translation.vector;
                if let Some(gap) =
                    lens.project(centre).map(|marker| marker.distance(at)).filter(|&gap| gap < MARKER_REACH)
                {
                    consider(index, (0, gap.into()));
                }
                let Some((ship, model)) = placed.ship().and_then(|ship| Some((ship, ship.kind.model?))) else {
                    continue;
                };
                let distance = lens.distance_to(centre);
                let [from, to] = [0.0, distance + placed.radius()]
                    .map(|along| seen_from(&own, ray.origin + ray.direction * along) / ship.size);
                if model.bounds.na().is_crossed(from, to) {
                    consider(index, (1, distance));
                }
            }
        }
        Some(best?.0)
    }

    /// What a drag would take hold of: a selected thing whose marker is in reach, though another's may be nearer.
    fn grab(&self, lens: &Lens, at: Pos2) -> Option<usize> {
        let marker = |index: usize| lens.project(self.work.layout.placed[index].position());
        let is_in_reach = |&index: &usize| marker(index).is_some_and(|marker| marker.distance(at) < MARKER_REACH);
        self.work.held().into_iter().find(is_in_reach).or_else(|| self.pick(lens, at))
    }

    /// The free gate that is nearest to the pointer, for a ship that can be launched.
    fn gate_at(&self, lens: &Lens, at: Pos2, moved: Option<usize>) -> Option<Gate> {
        let gaps = self
            .free_gates(moved)
            .into_iter()
            .filter_map(|(gate, place)| Some((gate, lens.project(place)?.distance(at))));
        Some(gaps.filter(|(_, gap)| *gap < GATE_REACH).min_by(|one, other| one.1.total_cmp(&other.1))?.0)
    }

    /// Each gate that no ship but `moved` waits at, and where it is.
    pub(super) fn free_gates(&self, moved: Option<usize>) -> Vec<(Gate, Vector)> {
        let layout = &self.work.layout;
        let mut gates = Vec::new();
        for &carrier in layout.carriers.iter().filter(|&&carrier| Some(carrier) != moved) {
            for (number, gate) in layout.placed[carrier].gates().enumerate() {
                if layout.is_gate_free(carrier, number, moved) {
                    gates.push((Gate { carrier, number }, (layout.placed[carrier].world * gate).translation.vector));
                }
            }
        }
        gates
    }

    /// The ship that a drag holds, if that could go on a gate.
    pub(super) fn launchable(&self, drag: &Drag) -> Option<usize> {
        drag.only()
            .filter(|&index| self.work.layout.placed[index].ship().is_some_and(|ship| ship.kind.can_be_launched()))
    }

    pub(super) fn is_placing_a_fighter(&self) -> bool {
        matches!(&self.viewport.tool, Some(Tool::Ship(name)) if self.app.catalogue.ship(name).can_be_launched())
    }

    /// Where a ray comes to the grid, or with a ground, to the height above that at which things are put.
    fn landfall(&self, view: &View, ray: &Ray) -> Option<Vector> {
        if !self.work.layout.is_settled {
            return ray.meets(Vector::zeros(), Vector::y());
        }
        let standing = match &self.viewport.tool {
            Some(Tool::Ship(name)) => self.app.catalogue.ship(name).standing_altitude,
            _ => None,
        };
        let mut point = self.rig().focus.na();
        for _ in 0..GROUND_GUESSES {
            let height = self.app.ground(view, point) - standing.unwrap_or(CRUISING_ALTITUDE);
            point = ray.meets(Vector::y() * height, Vector::y())?;
        }
        Some(point)
    }

    /// It is in the air if the pointer is near the horizon or above it.
    fn aim(&self, view: &View, lens: &Lens, at: Pos2, modifiers: Modifiers) -> Aim {
        let ray = lens.ray(at);
        let distance = self.rig().distance;
        let on_grid = self.landfall(view, &ray).filter(|&point| lens.distance_to(point) < FARTHEST * distance);
        let position = on_grid.unwrap_or(ray.origin + ray.direction * distance);
        let step = self.snap_step(modifiers).unwrap_or(1.0);
        let gate = if self.is_placing_a_fighter() { self.gate_at(lens, at, None) } else { None };
        Aim { position: position.map(|part| (part / step).round() * step), gate }
    }

    fn place(&mut self, aim: Aim, keeps_tool: bool) {
        let Some(mut tool) = self.viewport.tool.take() else { return };
        let used = self.use_tool(&mut tool, aim.gate.map_or(Spot::Space(aim.position), Spot::Gate), aim.position);
        if self.attempt(used).is_some() && (keeps_tool || tool.draws_a_path()) {
            self.viewport.tool = Some(tool);
        }
    }

    fn zone_at(&self, lens: &Lens, at: Pos2) -> Option<usize> {
        let layout = &self.work.layout;
        layout.zones.iter().position(|zone| {
            lens.gap(at, &ring(layout.place_of(zone.centre).translation.vector, 1, zone.radius)) < EDGE_REACH
        })
    }

    fn press(&mut self, lens: &Lens, at: Pos2, modifiers: Modifiers) -> Option<Gesture> {
        let mut handle = self.gizmo().and_then(|gizmo| gizmo.handle_at(lens, at));
        if handle.is_none() {
            let adds = modifiers.shift || modifiers.command;
            let index = if adds { self.pick(lens, at) } else { self.grab(lens, at) };
            let Some(picked) = index.map(|index| self.work.layout.placed[index].thing) else {
                let Some(zone) = self.zone_at(lens, at) else { return Some(Gesture::Boxing(at)) };
                self.work.select(self.work.layout.zones[zone].owner);
                return Some(Gesture::Sizing(zone));
            };
            if adds {
                if !self.work.selection.remove(&picked) {
                    self.work.selection.insert(picked);
                }
                return None;
            }
            if !self.work.selection.contains(&picked) {
                self.work.select(picked);
            }
            handle = Some(Handle::Body);
        }
        let drag = Box::new(Drag::new(&self.work.layout, &self.work.held()));
        let grip = handle?.grip(drag.pivot, &lens.ray(at))?;
        Some(Gesture::Pulling { drag, handle: handle?, grip, pressed_at: at, has_moved: false, angle: 0.0, gate: None })
    }

    fn follow(&mut self, gesture: &mut Gesture, lens: &Lens, at: Pos2, modifiers: Modifiers) {
        let step = self.snap_step(modifiers);
        let ray = lens.ray(at);
        match gesture {
            Gesture::Pulling { drag, handle, grip, pressed_at, has_moved, angle, gate } => {
                *has_moved |= pressed_at.distance(at) > DRAG_START;
                let farthest = FARTHEST * self.rig().distance.max(lens.distance_to(drag.pivot));
                let to = handle.grip(drag.pivot, &ray).filter(|&to| *has_moved && lens.distance_to(to) < farthest);
                match to.map(|to| handle.pull(drag.pivot, *grip, to, step)) {
                    Some(Motion::Shift(by)) => {
                        drag.shift(&mut self.work.layout, by);
                    }
                    Some(Motion::Turn(axis, by)) => {
                        *angle = by;
                        drag.turn(&mut self.work.layout, gizmo::turn(axis, by));
                    }
                    None => {}
                }
                let ship = self.launchable(drag).filter(|_| *has_moved && *handle == Handle::Body);
                *gate = ship.and_then(|ship| self.gate_at(lens, at, Some(ship)));
            }
            Gesture::Sizing(zone) => {
                let centre = self.work.layout.place_of(self.work.layout.zones[*zone].centre).translation.vector;
                if let Some(edge) = ray.meets(centre, Vector::y()) {
                    let step = step.unwrap_or(1.0);
                    self.work.layout.zones[*zone].radius = ((edge - centre).norm() / step).round().max(1.0) * step;
                }
            }
            Gesture::Boxing(_) => {}
        }
    }

    fn release(&mut self, gesture: Gesture, lens: &Lens, at: Pos2, modifiers: Modifiers) -> Result {
        match gesture {
            Gesture::Pulling { drag, gate: Some(gate), .. } => {
                let ship = drag.only().map(|index| self.work.layout.placed[index].thing);
                let launched = ship.map_or(Ok(()), |ship| self.work.maker().launch(ship, gate));
                self.work.lay_out(&self.app);
                launched?;
            }
            Gesture::Pulling { drag, has_moved: true, .. } => self.drop_drag(&drag)?,
            Gesture::Pulling { handle: Handle::Body, .. } => {
                if let Some(index) = self.pick(lens, at) {
                    self.work.select(self.work.layout.placed[index].thing);
                }
            }
            Gesture::Pulling { .. } => {}
            Gesture::Sizing(zone) => {
                let zone = &self.work.layout.zones[zone];
                self.work
                    .project
                    .edit(MISSION, &[Change::Set(zone.condition.key("within"), write::number(zone.radius))])?;
            }
            Gesture::Boxing(from) => {
                if !modifiers.shift && !modifiers.command {
                    self.work.selection.clear();
                }
                let area = Rect::from_two_pos(from, at);
                let is_inside = |placed: &&Placed| lens.project(placed.position()).is_some_and(|at| area.contains(at));
                self.work.selection.extend(self.work.layout.placed.iter().filter(is_inside).map(|placed| placed.thing));
            }
        }
        Ok(())
    }

    /// Selects the whole flight group, route or curve of the thing under the pointer.
    fn select_whole(&mut self, lens: &Lens, at: Pos2) {
        let Some(picked) = self.pick(lens, at).map(|index| &self.work.layout.placed[index]) else { return };
        let is_with_it = |other: &&Placed| match picked.thing.kind {
            Kind::Curve => other.thing.path() == picked.thing.path(),
            _ => other.thing == picked.thing || !picked.group.is_empty() && other.group == picked.group,
        };
        self.work.selection = self.work.layout.placed.iter().filter(is_with_it).map(|placed| placed.thing).collect();
    }

    fn use_mouse(&mut self, ui: &Ui, view: &View, response: &Response, lens: &Lens, at: Pos2) {
        let (modifiers, pointer) = ui.input(|input| (input.modifiers, input.pointer.clone()));
        let is_inside = response.contains_pointer() && !ui.ctx().any_popup_open();
        if let Some(mut gesture) = self.viewport.gesture.take() {
            self.follow(&mut gesture, lens, at, modifiers);
            if ui.input(|input| input.key_pressed(Key::Escape)) {
                self.work.lay_out(&self.app);
            } else if pointer.primary_down() {
                self.viewport.gesture = Some(gesture);
            } else {
                let released = self.release(gesture, lens, at, modifiers);
                self.attempt(released);
            }
        } else if self.viewport.tool.is_some() {
            let is_dropped = pointer.primary_released() && std::mem::take(&mut self.palette.is_dragging);
            if is_inside && (pointer.primary_pressed() || is_dropped) {
                self.place(self.aim(view, lens, at, modifiers), modifiers.shift);
            } else if response.secondary_clicked() {
                self.viewport.tool = None;
            }
        } else if is_inside && response.hovered() && pointer.primary_pressed() {
            self.viewport.gesture = self.press(lens, at, modifiers);
        }
        if response.double_clicked() && self.viewport.tool.is_none() {
            self.select_whole(lens, at);
        }
    }

    /// Puts a fresh layout on the ground, if there is one.
    fn settle(&mut self, view: &View) {
        if !self.work.layout.is_settled && self.stage.lines().any(|line| line.starts_with("terrain")) {
            self.work.layout.settle(|above| self.app.ground(view, above));
        }
    }

    fn view_switches(&mut self, ui: &mut Ui) {
        let corner = Rect::from_min_size(self.view_area.min + vec2(6.0, 6.0), vec2(self.view_area.width(), 0.0));
        ui.scope_builder(UiBuilder::new().max_rect(corner), |ui| {
            style::panel().corner_radius(4.0).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.checkbox(&mut self.viewport.switches.snaps, self.app.say(Command::SwitchSnap.label()));
                    ui.add(
                        DragValue::new(&mut self.viewport.switches.snap_step)
                            .range(1.0..=100_000.0)
                            .speed(10.0)
                            .max_decimals(0),
                    );
                    ui.checkbox(&mut self.viewport.switches.tilts, self.app.say(Command::SwitchGizmo.label()));
                    ui.checkbox(&mut self.viewport.switches.dims_sky, self.app.say(tr!("Dim the sky")));
                    self.command_button(ui, Command::FromAbove);
                    self.command_button(ui, Command::FrameAll);
                });
            });
        });
    }

    pub(super) fn viewport(&mut self, ui: &mut Ui, view: &View) {
        self.settle(view);
        self.view_area = ui.max_rect();
        let response = ui.interact(self.view_area, ui.scope_id().with("view"), Sense::CLICK | Sense::DRAG);
        let lens = self.lens(ui);
        let at = ui.ctx().pointer_latest_pos().unwrap_or_default();
        self.use_mouse(ui, view, &response, &lens, at);
        self.work.refresh(&self.app);
        self.settle(view);

        let is_inside = response.contains_pointer();
        let aim = if is_inside && self.viewport.tool.is_some() {
            Some(self.aim(view, &lens, at, ui.input(|input| input.modifiers)))
        } else {
            None
        };
        let gizmo = self.gizmo();
        let is_idle = is_inside && aim.is_none() && !self.viewport.is_busy();
        let handle = match &self.viewport.gesture {
            Some(Gesture::Pulling { handle, .. }) => Some(*handle),
            _ => gizmo.as_ref().filter(|_| is_idle).and_then(|gizmo| gizmo.handle_at(&lens, at)),
        };
        let hovered = if is_idle && handle.is_none() { self.grab(&lens, at) } else { None };
        if aim.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        } else if handle.is_some() || hovered.is_some() || is_idle && self.zone_at(&lens, at).is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Move);
        }

        if self.viewport.switches.dims_sky {
            self.dim_sky();
        }
        self.draw_meshes(ui, aim);
        let painter = ui.painter_at(self.view_area);
        Overlay::new(self, &painter, lens).draw(hovered, aim, at);
        if let Some(gizmo) = gizmo {
            gizmo.draw(&painter, &lens, handle);
        }
        self.view_switches(ui);
    }
}
