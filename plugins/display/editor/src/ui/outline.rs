//! The panel on the left: everything in the mission, and what is wrong with it.

use super::{
    Editor, Tab,
    commands::Command,
    overlay::colour_of,
    picker::matches,
    style::{AMBER, BAD, DIM, GOOD, ROW_HEIGHT, TEXT, coloured, dim},
};
use crate::{
    document::{ItemExt, Path, write},
    project::{BRIEFING, MISSION, Project, RADIO},
    scene::{Kind, Thing, lines},
    work::Work,
};
use egui::{Button, Color32, Label, Panel, ScrollArea, Sense, TextEdit, Ui, vec2};
use sortie_sdk::{events::jobs::Problem, prelude::*, words::verbatim};
use toml_edit::Item;

const ADDABLE: [Kind; 5] = [Kind::Objective, Kind::Line, Kind::Trigger, Kind::Cutscene, Kind::Squad];
const PROBLEMS_HEIGHT: f32 = 150.0;
const MOST_PROBLEMS: usize = 50;

enum Row {
    Heading(Kind),
    Thing { thing: Thing, text: String, note: String, colour: Color32 },
}

#[derive(Default)]
pub struct Outline {
    search: String,
    rows: Vec<Row>,
    /// The project's revision that the rows are of.
    listed: Option<u64>,
    /// The selected thing that was last scrolled to.
    shown: Option<Thing>,
}

/// What a table is called in the outline, and a note on it.
fn describe(project: &Project, kind: Kind, table: &Item) -> [String; 2] {
    let text = |key: &str| table.text(key).unwrap_or_default().to_owned();
    match kind {
        Kind::Ship => match table.number("count") {
            Some(count) => [text("name"), format!("{count} × {}", text("type"))],
            None => [text("name"), text("type")],
        },
        Kind::Field => [text("kind"), String::new()],
        Kind::Objective | Kind::Line => [text("text"), String::new()],
        Kind::Trigger => {
            let first_call = table.list("do").first().and_then(|call| call.get(0)?.as_str()).unwrap_or_default();
            let subject = table.number("ticks").map_or_else(|| text("who"), |ticks| ticks.to_string());
            let name = table.text("name").map_or_else(|| format!("{} {subject}", text("when")), String::from);
            match lines::words_of(project, table) {
                Some(words) if first_call == "say" => [format!("{name}: {words}"), String::new()],
                _ => [name, first_call.into()],
            }
        }
        Kind::Point | Kind::Curve | Kind::Cutscene | Kind::Squad => [text("name"), String::new()],
    }
}

fn rows_of(work: &Work, search: &str) -> Vec<Row> {
    let mut rows = Vec::new();
    for kind in Kind::ALL {
        let mut has_heading = false;
        for (index, table) in work.project.document(kind.file()).root().list(kind.key()).into_iter().enumerate() {
            let [text, note] = describe(&work.project, kind, table);
            if !search.is_empty() && !matches(&format!("{text} {}", write::inline(&table.copied())), search) {
                continue;
            }
            if !std::mem::replace(&mut has_heading, true) {
                rows.push(Row::Heading(kind));
            }
            let thing = kind.at(index);
            let colour =
                work.layout.indices(thing).first().map_or(TEXT, |&index| colour_of(&work.layout.placed[index]));
            rows.push(Row::Thing { thing, text, note, colour });
        }
    }
    rows
}

impl Editor {
    pub(super) fn outline(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            for kind in ADDABLE {
                let label = format!("+ {}", self.app.say(Command::Add(kind).label()));
                if ui.button(label).clicked() {
                    self.run(Command::Add(kind));
                }
            }
        });
        let search = TextEdit::singleline(&mut self.outline.search).hint_text(self.app.say(tr!("Search the mission")));
        if ui.add(search.desired_width(f32::INFINITY)).changed() || self.outline.listed != Some(self.work.laid_out) {
            self.outline.rows = rows_of(&self.work, &self.outline.search);
            self.outline.listed = Some(self.work.laid_out);
        }
        let settings = Button::selectable(self.work.selection.is_empty(), self.app.say(tr!("Title, sky and script")));
        if ui.add(settings.right_text("").min_size(vec2(ui.available_width(), ROW_HEIGHT))).clicked() {
            self.work.selection.clear();
        }

        ui.spacing_mut().item_spacing.y = 0.0;
        let mut scrolling = ScrollArea::vertical().id_salt("outline").auto_shrink(false);
        let selected = self.work.selection.first().map(|thing| thing.kind.at(thing.index));
        let is_overflowing = self.outline.rows.len() as f32 * ROW_HEIGHT > ui.available_height();
        if std::mem::replace(&mut self.outline.shown, selected) != selected
            && let Some(row) = self
                .row_of(selected)
                .filter(|_| is_overflowing && !ui.rect_contains_pointer(ui.cursor().intersect(ui.max_rect())))
        {
            scrolling =
                scrolling.vertical_scroll_offset((row as f32 * ROW_HEIGHT - ui.available_height() / 2.0).max(0.0));
        }
        scrolling.show_rows(ui, ROW_HEIGHT, self.outline.rows.len(), |ui, rows| {
            for index in rows {
                self.outline_row(ui, index);
            }
        });
    }

    fn row_of(&self, wanted: Option<Thing>) -> Option<usize> {
        self.outline.rows.iter().position(|row| matches!(row, Row::Thing { thing, .. } if Some(*thing) == wanted))
    }

    fn outline_row(&mut self, ui: &mut Ui, index: usize) {
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        let (thing, text, note, colour) = match &self.outline.rows[index] {
            Row::Heading(kind) => {
                let heading = Button::new(coloured(self.app.say(kind.heading()), AMBER).small()).right_text("");
                ui.add(heading.frame(false).sense(Sense::hover()).min_size(size));
                return;
            }
            Row::Thing { thing, text, note, colour } => (*thing, text, note, *colour),
        };
        let is_faulty =
            self.work.problems.iter().take(MOST_PROBLEMS).any(|problem| self.work.thing_of(problem) == Some(thing));
        let note = if is_faulty {
            coloured("!".into(), if self.work.is_being_checked() { DIM } else { BAD })
        } else {
            dim(self.app.quote(note)).small()
        };
        let button = Button::selectable(self.work.selection.contains(&thing), coloured(self.app.quote(text), colour));
        let response = ui.add(button.right_text(note).truncate().min_size(size));
        if !response.clicked() {
            return;
        }
        let modifiers = ui.input(|input| input.modifiers);
        match self.work.selection.first().copied().filter(|first| modifiers.shift && first.kind == thing.kind) {
            Some(first) => {
                let between = first.index.min(thing.index)..=first.index.max(thing.index);
                self.work.selection.extend(between.map(|index| thing.kind.at(index)));
            }
            None if !modifiers.command => self.work.select(thing),
            None if self.work.selection.remove(&thing) => {}
            None => {
                self.work.selection.insert(thing);
            }
        }
        if response.double_clicked() {
            self.frame_selection();
        }
    }

    /// Shows the thing that a problem is about. One in a script opens that.
    pub(super) fn go_to(&mut self, problem: &Problem) {
        let table = match &problem.keys[..] {
            [list, index, ..] => {
                list.text().zip(index.number()).map(|(list, index)| Path::top(list).at(index as usize))
            }
            _ => None,
        };
        match self.work.file_of(problem) {
            None if problem.file.ends_with(".luau") => self.run(Command::EditScript),
            None | Some(MISSION | RADIO) => {
                self.tab = Tab::Mission;
                self.work.selection = self.work.thing_of(problem).into_iter().collect();
                self.frame_selection();
            }
            Some(BRIEFING) => {
                self.tab = Tab::Briefing;
                self.briefing_stage =
                    table.filter(|table| table.parent() == Path::top("stage")).and_then(|table| table.index());
            }
            Some(_) => {
                self.tab = Tab::Campaign;
                self.graph.selected =
                    table.filter(|table| ["mission", "ending"].map(Path::top).contains(&table.parent()));
            }
        }
    }

    /// What a problem says, and under that which thing it is about.
    fn problem_text(&self, problem: &Problem) -> String {
        let message = self.message_of(problem);
        let thing = self.work.thing_of(problem);
        let Some((thing, table)) = thing.and_then(|thing| Some((thing, self.work.table(thing)?))) else {
            return message;
        };
        let [name, _] = describe(&self.work.project, thing.kind, table);
        format!("{message}\n({}: {})", self.app.say(thing.kind.title()), self.app.quote(name.trim()))
    }

    /// A problem's cause. One in a script says so, as nothing in the view is at fault.
    pub(super) fn message_of(&self, problem: &Problem) -> String {
        if !problem.file.ends_with(".luau") {
            return self.app.quote(&problem.message);
        }
        self.app.say(tr!(
            "In the script {file}, line {line}: {problem}",
            file = verbatim(problem.file.rsplit(['/', '\\']).next().unwrap_or_default()),
            line = problem.line,
            problem = verbatim(&problem.message)
        ))
    }

    pub(super) fn problem_list(&mut self, ui: &mut Ui) {
        let mut chosen = None;
        Panel::bottom("problems").frame(egui::Frame::NONE.inner_margin(egui::Margin::symmetric(0, 4))).show(ui, |ui| {
            let count = self.work.problems.len();
            let colour = if self.work.problems.iter().any(|problem| problem.is_error) { BAD } else { AMBER };
            ui.label(match count {
                _ if self.work.is_being_checked() => coloured(self.app.say(tr!("Checking…")), DIM),
                0 => coloured(self.app.say(tr!("No problems")), GOOD),
                _ => coloured(self.app.say(tr_plural!("{count} problem", "{count} problems", count = count)), colour),
            });
            let scrolling = ScrollArea::vertical().max_height(PROBLEMS_HEIGHT).min_scrolled_height(PROBLEMS_HEIGHT);
            scrolling.auto_shrink([false, true]).show(ui, |ui| {
                for problem in self.work.problems.iter().take(MOST_PROBLEMS) {
                    let text = if self.work.is_being_checked() {
                        dim(self.problem_text(problem)).italics()
                    } else {
                        coloured(self.problem_text(problem), if problem.is_error { BAD } else { AMBER })
                    };
                    let row = ui.add(Label::new(text.small()).wrap().sense(Sense::CLICK)).on_hover_ui(|ui| {
                        ui.label(self.app.quote(&problem.help));
                        if problem.line > 0 {
                            ui.label(dim(self.app.quote(&format!("{}:{}", problem.file, problem.line))));
                        }
                    });
                    if row.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                        chosen = Some(problem.clone());
                    }
                }
            });
        });
        if let Some(problem) = chosen {
            self.go_to(&problem);
        }
    }
}
