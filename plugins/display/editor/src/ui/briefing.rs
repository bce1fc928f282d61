//! The mission's briefing: its stages, and their map.

use super::{
    Editor,
    dialogs::Dialog,
    gizmo::arrow_head,
    marks::{SYMBOL_SIZE, draw_label, draw_symbol},
    style::{self, RAISED, ROW_HEIGHT, WELL, dim},
};
use crate::{
    document::{Change, Document, ItemExt, Path, write},
    project::{BRIEFING, MISSION},
    scene::chart,
};
use egui::{Button, Pos2, Rect, Sense, Ui, Vec2, pos2, vec2};
use sortie_sdk::prelude::*;
use toml_edit::Item;

/// The least width of what is shown, in the map's units.
const LEAST_SPAN: f32 = 40.0;

struct Mark {
    path: Path,
    label: String,
    side: String,
    shape: Option<String>,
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
            let earlier = earlier.as_ref();
            let side = mark.text("side").or(earlier.map(|mark| mark.side.as_str()));
            marks.push(Mark {
                path: path.key("map").at(index),
                side: side.unwrap_or("friendly").into(),
                shape: mark.text("shape").or(earlier.and_then(|mark| mark.shape.as_deref())).map(String::from),
                at: place_in(mark, "at").unwrap_or_default(),
                to: place_in(mark, "to"),
                radius: mark.number("radius").map_or(earlier.map_or(0.0, |mark| mark.radius), |radius| radius as f32),
                label,
            });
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

    pub(super) fn make_map(&mut self) {
        let marks = chart::marks(&self.work.layout, self.work.mission());
        let marks = marks.into_iter().map(|mark| Change::Push(Path::top("map"), mark));
        self.edit_briefing(&Vec::from_iter([Change::Remove(Path::top("map"))].into_iter().chain(marks)));
        self.briefing_stage = None;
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
                self.rehearsal.stop();
            }
        }
        ui.separator();
        self.play_button(ui, count);
        if ui.button(self.app.say(tr!("Make the map from the scene"))).clicked() {
            if self.work.project.document(BRIEFING).root().list("map").is_empty() {
                self.make_map();
            } else {
                self.dialog = Some(Dialog::RemakeMap);
            }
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
        let mut shown = Rect::NOTHING;
        for mark in &marks {
            shown = shown.union(Rect::from_center_size(mark.at, Vec2::splat(2.0 * mark.radius)));
            shown.extend_with(mark.to.unwrap_or(mark.at));
        }
        let scale = 0.7 * (area.size() / shown.size().max(Vec2::splat(LEAST_SPAN))).min_elem();
        let scale = vec2(scale, -scale);
        let on_screen = |at: Pos2| area.center() + (at - shown.center()) * scale;

        let mut taken: Vec<Rect> =
            marks.iter().map(|mark| Rect::from_center_size(on_screen(mark.at), SYMBOL_SIZE)).collect();
        for mark in &marks {
            let colour = style::colour_of_side(&mark.side);
            let grip = Rect::from_center_size(on_screen(mark.at), SYMBOL_SIZE);
            let response =
                ui.interact(grip, ui.scope_id().with(&mark.path), Sense::DRAG).on_hover_cursor(egui::CursorIcon::Move);
            // The file is only changed at the drop, as the map would otherwise shift under the pointer.
            let held = ui.ctx().pointer_latest_pos().filter(|_| response.dragged() || response.drag_stopped());
            let at = held.unwrap_or(grip.center());
            let usual_heading = if mark.side == "hostile" { Vec2::DOWN } else { Vec2::UP };
            let heading = mark.to.map_or(usual_heading, |to| on_screen(to) - at);
            let usual_shape = if mark.side == "neutral" { "point" } else { "fighter" };
            draw_symbol(ui.painter(), mark.shape.as_deref().unwrap_or(usual_shape), at, heading, colour);
            ui.painter().circle_stroke(at, mark.radius * scale.x, (1.0, colour));
            draw_label(ui.painter(), self.app.quote(&mark.label), at, &mut taken);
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
