//! The mission's briefing: its stages, and their map.

use super::{
    Editor,
    gizmo::arrow_head,
    style::{self, AMBER, RAISED, ROW_HEIGHT, TEXT, WELL, coloured, dim},
};
use crate::{
    document::{Change, Document, ItemExt, Path, write},
    project::{BRIEFING, MISSION},
    scene::layout::{Body, Layout},
};
use egui::{Align2, Button, FontId, Pos2, Rect, Sense, Ui, Vec2, pos2, vec2};
use sortie_sdk::{prelude::*, words::spoken};
use std::collections::HashSet;
use toml_edit::{Item, Value};

/// A map that is made from the scene has this many of the scene's units to each of its own, and at most so many marks.
const MAP_UNIT: f64 = 1000.0;
const MOST_MARKS: usize = 16;
/// The least width of what is shown, in the map's units.
const LEAST_SPAN: f32 = 40.0;

struct Mark {
    path: Path,
    label: String,
    side: String,
    /// How far right and ahead it is, and where its arrow points.
    at: Pos2,
    to: Option<Pos2>,
    radius: f32,
}

fn place_in(mark: &Item, key: &str) -> Option<Pos2> {
    let [right, ahead] = mark.list(key)[..] else { return None };
    Some(pos2(right.as_number()? as f32, ahead.as_number()? as f32))
}

/// The marks that are on the map once a stage has begun.
fn marks_at(briefing: &Document, stage: Option<usize>) -> Vec<Mark> {
    let stages = (0..stage.map_or(0, |last| last + 1)).map(|index| Path::top("stage").at(index));
    let mut marks: Vec<Mark> = Vec::new();
    for path in std::iter::once(Path::default()).chain(stages) {
        let Some(table) = briefing.get(&path) else { continue };
        marks.retain(|mark| table.list("hide").iter().all(|hidden| hidden.as_str() != Some(&mark.label)));
        for (index, mark) in table.list("map").into_iter().enumerate() {
            let label = mark.text("label").unwrap_or_default().to_owned();
            let earlier = marks
                .iter()
                .position(|other| !label.is_empty() && other.label == label)
                .map(|index| marks.remove(index));
            marks.push(Mark {
                path: path.key("map").at(index),
                side: mark
                    .text("side")
                    .map(String::from)
                    .or(earlier.map(|mark| mark.side))
                    .unwrap_or("friendly".into()),
                at: place_in(mark, "at").unwrap_or_default(),
                to: place_in(mark, "to"),
                radius: mark.number("radius").unwrap_or_default() as f32,
                label,
            });
        }
    }
    marks
}

/// A mark for each group of ships that is not in a carrier, and for each route and point.
fn marks_from(layout: &Layout) -> Vec<Value> {
    let mut seen = HashSet::new();
    let mut marks = Vec::new();
    for placed in layout.placed.iter().filter(|placed| placed.gate().is_none()) {
        let (side, shape) = match &placed.body {
            Body::Ship(ship) if ship.kind.class == "scenery" => continue,
            Body::Ship(ship) if ship.kind.is_fighter() => (ship.side.as_str(), "wing"),
            Body::Ship(ship) => (ship.side.as_str(), if ship.kind.is_mobile { "capital" } else { "station" }),
            Body::Point => ("neutral", "point"),
            Body::Field { .. } | Body::Corner => continue,
        };
        let name = if placed.group.is_empty() { &placed.name } else { &placed.group };
        if seen.insert(name) && marks.len() < MOST_MARKS {
            let at = [placed.position().x, placed.position().z].map(|part| write::number((part / MAP_UNIT).round()));
            let side = if side.starts_with("team") { "hostile" } else { side };
            marks.push(write::table([
                ("label", spoken(name).into()),
                ("at", write::list(at)),
                ("side", side.into()),
                ("shape", shape.into()),
            ]));
        }
    }
    marks
}

impl Editor {
    /// Edits the briefing, and has the campaign that is open use it.
    fn edit_briefing(&mut self, changes: &[Change]) {
        let project = &mut self.work.project;
        let mut edited = project.edit(BRIEFING, changes);
        if let Some(campaign) = self.work.campaign {
            let lacks_one = |stop: &&Item| ["briefing", "map", "stage"].iter().all(|key| stop.child(key).is_none());
            let is_this = |stop: &&Item| stop.text("name") == Some(project.files[MISSION].name()) && lacks_one(stop);
            if let Some(index) = project.document(campaign).root().list("mission").iter().position(is_this) {
                let link =
                    Change::Set(Path::top("mission").at(index).key("briefing"), project.files[BRIEFING].name().into());
                edited = edited.and_then(|()| project.edit(campaign, &[link]));
            }
        }
        self.attempt(edited);
    }

    pub(super) fn stage_list(&mut self, ui: &mut Ui) {
        let stages = self.work.project.document(BRIEFING).root().list("stage");
        let count = stages.len();
        self.briefing_stage = self.briefing_stage.filter(|&stage| stage < count);
        let mut rows = vec![(None, self.app.say(tr!("The map")))];
        for (index, stage) in stages.iter().enumerate() {
            rows.push((
                Some(index),
                self.app.quote(&format!("{}. {}", index + 1, stage.text("title").unwrap_or_default())),
            ));
        }
        for (stage, text) in rows {
            let row = Button::selectable(self.briefing_stage == stage, text).right_text("").truncate();
            if ui.add(row.min_size(vec2(ui.available_width(), ROW_HEIGHT))).clicked() {
                self.briefing_stage = stage;
            }
        }
        ui.separator();
        if ui.button(self.app.say(tr!("Make the map from the scene"))).clicked() {
            let marks = marks_from(&self.work.layout).into_iter().map(|mark| Change::Push(Path::top("map"), mark));
            self.edit_briefing(&Vec::from_iter([Change::Remove(Path::top("map"))].into_iter().chain(marks)));
            self.briefing_stage = None;
        }
        if ui.button(self.app.say(tr!("Add a stage"))).clicked() {
            let stage = write::table([("title", "The plan".into()), ("text", "".into())]);
            self.edit_briefing(&[Change::AddTables(Path::top("stage"), vec![stage])]);
            self.briefing_stage = Some(count);
        }
        let Some(stage) = self.briefing_stage.filter(|&stage| stage < count) else { return };
        if stage > 0 && ui.button(self.app.say(tr!("Move up the list"))).clicked() {
            self.edit_briefing(&[Change::SwapWithNext(Path::top("stage").at(stage - 1))]);
            self.briefing_stage = Some(stage - 1);
        }
        if ui.button(self.app.say(tr!("Remove this stage"))).clicked() {
            self.edit_briefing(&[Change::Remove(Path::top("stage").at(stage))]);
            self.briefing_stage = None;
        }
    }

    fn stage_words(&self, ui: &mut Ui) {
        let stage = self
            .briefing_stage
            .and_then(|stage| self.work.project.document(BRIEFING).get(&Path::top("stage").at(stage)));
        let Some(stage) = stage else { return };
        egui::Frame::NONE.inner_margin(16.0).show(ui, |ui| {
            ui.label(coloured(self.app.quote(stage.text("title").unwrap_or_default()), AMBER).heading());
            ui.label(self.app.quote(stage.text("text").unwrap_or_default()));
        });
    }

    pub(super) fn briefing_map(&mut self, ui: &mut Ui) {
        ui.painter().rect_filled(ui.max_rect(), 0.0, WELL);
        self.stage_words(ui);
        let marks = marks_at(self.work.project.document(BRIEFING), self.briefing_stage);
        if marks.is_empty() {
            ui.centered_and_justified(|ui| ui.label(dim(self.app.say(tr!("The map has no marks yet.")))));
            return;
        }
        let area = ui.available_rect_before_wrap().shrink(16.0);
        ui.painter().rect_stroke(area, 4.0, (1.0, RAISED), egui::StrokeKind::Inside);
        let shown =
            Rect::from_points(&Vec::from_iter(marks.iter().flat_map(|mark| [Some(mark.at), mark.to]).flatten()));
        let scale = 0.7 * (area.size() / shown.size().max(Vec2::splat(LEAST_SPAN))).min_elem();
        let scale = vec2(scale, -scale);
        let on_screen = |at: Pos2| area.center() + (at - shown.center()) * scale;

        for mark in &marks {
            let colour = style::colour_of_side(&mark.side);
            let grip = Rect::from_center_size(on_screen(mark.at), Vec2::splat(22.0));
            let response =
                ui.interact(grip, ui.scope_id().with(&mark.path), Sense::DRAG).on_hover_cursor(egui::CursorIcon::Move);
            // The file is only changed at the drop, as the map would otherwise shift under the pointer.
            let held = ui.ctx().pointer_latest_pos().filter(|_| response.dragged() || response.drag_stopped());
            let at = held.unwrap_or(grip.center());
            ui.painter().circle_filled(at, 6.0, colour);
            ui.painter().circle_stroke(at, mark.radius * scale.x, (1.0, colour));
            let font = FontId::proportional(style::TEXT_SIZE);
            ui.painter().text(at + vec2(12.0, 0.0), Align2::LEFT_CENTER, self.app.quote(&mark.label), font, TEXT);
            if let Some(to) = mark.to.map(on_screen) {
                ui.painter().line_segment([at, to], (1.5, colour));
                arrow_head(ui.painter(), at, to, 11.0, colour);
            }
            if response.drag_stopped() && at.distance(grip.center()) > grip.width() / 2.0 {
                let dropped = shown.center() + (at - area.center()) / scale;
                let place = write::list([dropped.x, dropped.y].map(|part| write::number(f64::from(part.round()))));
                self.edit_briefing(&[Change::Set(mark.path.key("at"), place)]);
            }
        }
    }
}
