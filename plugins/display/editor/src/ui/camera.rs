//! The author's camera, and the preview of a cutscene through it.

use super::{Editor, Tab, meshes::places_of, style::TEXT};
use crate::scene::{
    Thing,
    shots::{self, Moment, Sight},
};
use egui::{Align2, Color32, Context, FontId, Rect, Ui, pos2, vec2};
use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    events::front::{Moved, Pointer, Press},
    paint::Frame,
    prelude::*,
    rig::{Rig, RigExt},
};
use std::time::Instant;

/// The radius of what an empty mission is seen as, and the least that is closed in on.
const EMPTY_RADIUS: f64 = 70_000.0;
const LEAST_RADIUS: f64 = 2500.0;
/// The camera stands this many radii from what it frames.
const FRAMING_DISTANCE: f64 = 2.5;
/// How far the middle of the screen is from that of the room between the panels, at a distance of 1.
const PANELS_OFFSET: Vector = Vector::new(0.09, 0.12, 0.0);
/// Radians.
const USUAL_PITCH: f64 = -0.7;
const STEEPEST_PITCH: f64 = -1.57;
/// A cutscene's black bars are each this share of the screen.
const BAR_SHARE: f32 = 0.12;
const MOUSE_CONTROLS: [&str; 4] = ["mouse_right", "mouse_middle", "wheel_up", "wheel_down"];
const FLYING_KEYS: [&str; 8] = ["W", "A", "S", "D", "R", "F", "Left Shift", "Right Shift"];

/// A cutscene that is being previewed.
pub struct Screening {
    cutscene: Thing,
    began: Instant,
    /// Where the camera goes back to.
    rig: Rig,
}

impl Editor {
    pub(super) fn rig(&self) -> Rig {
        self.app.camera.rig().ok().and_then(|rig| rig.into_option()).unwrap_or_default()
    }

    pub(super) fn set_rig(&mut self, rig: Rig) {
        let set = self.app.camera.set_rig(&rig);
        self.attempt(set);
    }

    pub(super) fn sight(&self) -> Sight {
        let rig = self.rig();
        Sight { eye: rig.place().translation.vector, aim: rig.focus.na() }
    }

    /// Hands the camera those inputs that are not for a panel.
    pub fn steer(&mut self, context: &Context, frame: &Frame, scale: f32, inputs: &[Event]) -> Result {
        let is_free = self.tab == Tab::Mission && self.dialog.is_none() && !context.any_popup_open();
        let mut spared = Vec::new();
        for input in inputs {
            if let Some(pointer) = Pointer::from_event(input) {
                self.viewport.pointer = pos2(pointer.x as f32, pointer.y as f32) / scale;
            }
            let is_spared = match Press::from_event(input) {
                Some(press) if MOUSE_CONTROLS.contains(&&*press.control) => {
                    is_free && self.view_area.contains(self.viewport.pointer)
                }
                Some(press) => is_free && FLYING_KEYS.contains(&&*press.control) && !context.text_edit_focused(),
                None => !input.is(Moved::NAME),
            };
            if is_spared {
                spared.push(input.clone());
            }
        }
        self.app.camera.steer(frame, spared.as_slice().into())
    }

    /// Looks at some things from the same direction as before.
    fn frame(&mut self, indices: &[usize], least_radius: f64, rotation: Rotation) {
        let all = indices.iter().map(|&index| &self.work.layout.placed[index]);
        let spheres = all.flat_map(|placed| places_of(placed).map(|own| (own.translation.vector, placed.radius())));
        let spheres: Vec<(Vector, f64)> = spheres.collect();
        let low =
            spheres.iter().map(|(centre, radius)| centre.add_scalar(-radius)).reduce(|one, other| one.inf(&other));
        let high =
            spheres.iter().map(|(centre, radius)| centre.add_scalar(*radius)).reduce(|one, other| one.sup(&other));
        let middle = (low.unwrap_or_default() + high.unwrap_or_default()) / 2.0;
        let radius =
            spheres.iter().map(|(centre, radius)| (centre - middle).norm() + radius).fold(least_radius, f64::max);
        let distance = radius * FRAMING_DISTANCE;
        self.set_rig(Rig { focus: middle.abi(), rotation: rotation.abi(), distance, ..Rig::default() });
    }

    pub(super) fn frame_all(&mut self) {
        self.frame(&Vec::from_iter(0..self.work.layout.placed.len()), EMPTY_RADIUS, about_x(USUAL_PITCH));
        let mut rig = self.rig();
        rig.shift(PANELS_OFFSET * rig.distance);
        self.set_rig(rig);
    }

    pub(super) fn frame_selection(&mut self) {
        let mut held = self.work.held();
        let zones = self.work.layout.zones.iter().filter(|zone| self.work.selection.contains(&zone.owner));
        held.extend(zones.clone().map(|zone| zone.centre.index));
        let least = zones.map(|zone| zone.radius).fold(LEAST_RADIUS, f64::max);
        if !held.is_empty() {
            self.frame(&held, least, self.rig().rotation.na());
        }
    }

    /// From above, it goes back to the usual slant.
    pub(super) fn look_from_above(&mut self) {
        let rig = self.rig();
        let is_above = rig.rotation.na().angle_to(&about_x(STEEPEST_PITCH)) < 0.01;
        self.set_rig(Rig { rotation: about_x(if is_above { USUAL_PITCH } else { STEEPEST_PITCH }).abi(), ..rig });
    }

    pub(super) fn look_through(&mut self, moment: &Moment, zoom: f64) {
        let Sight { eye, aim } = moment.sight;
        let distance = (aim - eye).norm().max(LEAST_RADIUS);
        let rotation = look_at(eye, aim, moment.level).rotation;
        let focus = (eye + rotation * Vector::z() * distance).abi();
        self.set_rig(Rig { focus, rotation: rotation.abi(), distance, zoom: zoom as f32, ..Rig::default() });
    }

    pub(super) fn play_cutscene(&mut self, cutscene: Thing) {
        self.viewport.screening = Some(Screening { cutscene, began: Instant::now(), rig: self.rig() });
    }

    /// Returns whether a cutscene has the window. A click or Escape ends it.
    pub(super) fn show_cutscene(&mut self, ui: &mut Ui) -> bool {
        let Some(Screening { cutscene, began, rig }) = self.viewport.screening else { return false };
        let ticks = began.elapsed().as_secs_f64() * f64::from(TICKS_PER_SECOND);
        let moment = self.work.table(cutscene).and_then(|table| shots::moment_at(&self.work.layout, table, ticks));
        let is_stopped = ui.input(|input| input.pointer.any_pressed() || input.key_pressed(egui::Key::Escape));
        let screen = ui.max_rect();
        self.draw_meshes(ui, None);
        let Some(moment) = moment.filter(|_| !is_stopped) else {
            self.viewport.screening = None;
            self.set_rig(rig);
            return true;
        };
        self.look_through(&moment, moment.zoom);
        let bar = vec2(screen.width(), screen.height() * BAR_SHARE);
        let lower = Rect::from_min_size(screen.max - bar, bar);
        for area in [Rect::from_min_size(screen.min, bar), lower] {
            ui.painter().rect_filled(area, 0.0, Color32::BLACK);
        }
        ui.painter().text(
            lower.center(),
            Align2::CENTER_CENTER,
            self.app.quote(&moment.caption),
            FontId::proportional(20.0),
            TEXT,
        );
        true
    }
}
