//! The rows that can be chosen. Each call makes the next row, and returns what the player has done to it.

use super::{AMBER, DIM, INDENT, Page, TEXT, TEXT_SIZE};
use crate::navigation::MenuCommand;
use egui::{Align2, Color32, FontId, Id, Rect, Response, Sense, TextEdit, pos2, vec2};
use sortie_sdk::{tr, words::verbatim};

const ROW_HEIGHT: f32 = 35.0;
const BUTTON_TEXT_SIZE: f32 = 21.0;
const LABEL_SIZE: f32 = 18.0;
const NOTE_SIZE: f32 = 16.0;
/// The share of a row's width that its value has.
const VALUE_SHARE: f32 = 0.46;
const WIDE_VALUE_SHARE: f32 = 0.76;
/// A click within this distance of a choice's left arrow goes back, and any other goes on.
const ARROW_REACH: f32 = 24.0;
const ARROW_SIZE: f32 = 6.0;
/// The room for a slider's number, to the right of its bar.
const NUMBER_WIDTH: f32 = 62.0;
/// Latin, Greek and Cyrillic letters come before this one.
const LAST_CYRILLIC: char = '\u{52f}';
/// The most letters that can be typed in a field.
const LONGEST_FIELD: usize = 200;

#[derive(Clone, Copy)]
pub struct SliderRange {
    pub min: f64,
    pub max: f64,
    pub step: f64,
    /// What is written after the number.
    pub unit: &'static str,
}

impl SliderRange {
    /// The nearest whole number of steps that is in range, to four decimal places, so that 0.1 × 3 shows as 0.3.
    fn snap(self, value: f64) -> f64 {
        const PRECISION: f64 = 1e4;
        let on_step = (value / self.step).round() * self.step;
        (on_step * PRECISION).round().clamp(self.min * PRECISION, self.max * PRECISION) / PRECISION
    }

    fn value_at(self, share: f64) -> f64 {
        self.min + (self.max - self.min) * share
    }

    fn share_of(self, value: f64) -> f64 {
        (value - self.min) / (self.max - self.min)
    }
}

/// A row that has been given its place.
struct Row {
    response: Response,
    /// What is within its indents.
    area: Rect,
    label_colour: Color32,
    value_share: f32,
}

impl Row {
    /// The right part of it, where its value goes.
    fn value_area(&self) -> Rect {
        self.area.with_min_x(self.area.right() - self.value_share * self.area.width())
    }
}

impl Page<'_> {
    /// Whether the row that was made last is the current one.
    pub fn is_current(&self) -> bool {
        self.cursor.is_on_newest_row()
    }

    /// Whether the row that was made last has been given a command.
    pub fn is_commanded(&self, command: MenuCommand) -> bool {
        self.is_current() && self.command == Some(command)
    }

    fn is_activated(&self, row: &Row) -> bool {
        row.response.clicked() || self.is_commanded(MenuCommand::Accept)
    }

    /// 1 if the row that was made last has been told to go right, -1 for left, and otherwise 0.
    fn sideways(&self) -> i32 {
        i32::from(self.is_commanded(MenuCommand::Right)) - i32::from(self.is_commanded(MenuCommand::Left))
    }

    /// Makes an empty row, and highlights it if it is the current one.
    fn add_row(&mut self, sense: Sense) -> Row {
        let (whole, response) = self.ui.allocate_exact_size(vec2(self.ui.available_width(), ROW_HEIGHT), sense);
        self.cursor.add_row();
        if response.clicked() || (self.cursor.follows_pointer && response.hovered()) {
            self.cursor.go_to_newest_row();
        }
        if self.is_current() {
            self.ui.painter().rect_filled(whole, 0.0, AMBER.gamma_multiply(0.16));
            self.ui.painter().rect_filled(whole.with_max_x(whole.left() + 3.0), 0.0, AMBER);
            if self.cursor.has_moved {
                // Its neighbours come into view with it.
                self.ui.scroll_to_rect(whole.expand2(vec2(0.0, 1.5 * ROW_HEIGHT)), None);
            }
        }
        let label_colour = if self.is_current() { AMBER } else { TEXT };
        Row { response, area: whole.shrink2(vec2(INDENT, 0.0)), label_colour, value_share: VALUE_SHARE }
    }

    /// Makes a row with a label, and room for a value beside it.
    fn add_labelled_row(&mut self, label: &str, sense: Sense) -> Row {
        let row = self.add_row(sense);
        self.write_label(&row, label);
        row
    }

    fn write_label(&self, row: &Row, label: &str) {
        let label_area = row.area.with_max_x(row.value_area().left() - ARROW_SIZE);
        self.write(label, label_area, Align2::LEFT_CENTER, LABEL_SIZE, row.label_colour);
    }

    /// Returns whether it has been pressed.
    pub fn button(&mut self, label: &str) -> bool {
        let row = self.add_row(Sense::CLICK);
        self.write(label, row.area, Align2::LEFT_CENTER, BUTTON_TEXT_SIZE, row.label_colour);
        self.is_activated(&row)
    }

    /// A button with a note at its end. Returns whether it has been pressed.
    pub fn entry(&mut self, label: &str, note: &str, note_colour: Color32) -> bool {
        let row = self.add_row(Sense::CLICK);
        let note_width = self.typeface(NOTE_SIZE, note_colour).width_of(note).min(row.value_area().width());
        let label_area = row.area.with_max_x(row.area.right() - note_width - INDENT);
        self.write(label, label_area, Align2::LEFT_CENTER, LABEL_SIZE, row.label_colour);
        self.write(note, row.value_area(), Align2::RIGHT_CENTER, NOTE_SIZE, note_colour);
        self.is_activated(&row)
    }

    /// One of some words, by its index. Returns whether it has changed.
    pub fn choice<S: AsRef<str>>(&mut self, label: &str, chosen: &mut usize, words: &[S]) -> bool {
        let row = self.add_labelled_row(label, Sense::CLICK);
        let area = row.value_area();
        let is_on_left_arrow =
            row.response.interact_pointer_pos().is_some_and(|pointer| (pointer.x - area.left()).abs() < ARROW_REACH);
        let step = if row.response.clicked() && is_on_left_arrow {
            -1
        } else {
            self.sideways() + i32::from(self.is_activated(&row))
        };
        *chosen = (*chosen as i32 + step).rem_euclid(words.len().max(1) as i32) as usize;

        let word = words.get(*chosen).map_or("", AsRef::as_ref);
        self.write(word, area.shrink2(vec2(INDENT, 0.0)), Align2::CENTER_CENTER, TEXT_SIZE, TEXT);
        let has_alternatives = words.len() > 1;
        if has_alternatives {
            self.draw_arrows(area);
        }
        has_alternatives && step != 0
    }

    fn draw_arrows(&self, area: Rect) {
        let colour = if self.is_current() { AMBER } else { DIM };
        let y = area.center().y;
        for (tip, barbs) in [(area.left(), area.left() + ARROW_SIZE), (area.right(), area.right() - ARROW_SIZE)] {
            let points = vec![pos2(barbs, y - ARROW_SIZE), pos2(tip, y), pos2(barbs, y + ARROW_SIZE)];
            self.ui.painter().line(points, (1.6, colour));
        }
    }

    /// Returns the new value, if it has changed.
    pub fn toggle(&mut self, label: &str, is_on: bool) -> Option<bool> {
        let has_changed = self.choice(label, &mut usize::from(is_on), &[tr!("Off"), tr!("On")]);
        has_changed.then_some(!is_on)
    }

    /// Returns the new value, if it has changed. A drag changes it when the button is let go.
    pub fn slider(&mut self, label: &str, value: f64, range: SliderRange) -> Option<f64> {
        let row = self.add_labelled_row(label, Sense::CLICK | Sense::DRAG);
        let area = row.value_area();
        let bar = area.with_max_x(area.right() - NUMBER_WIDTH);
        let is_dragged = row.response.dragged() || row.response.drag_stopped();
        // A click on the label only makes the row current.
        let pointer = row.response.interact_pointer_pos().filter(|pointer| is_dragged || pointer.x > bar.left() - 10.0);
        let shown = if let Some(pointer) = pointer {
            range.snap(range.value_at(f64::from((pointer.x - bar.left()) / bar.width())))
        } else if self.sideways() != 0 {
            range.snap(value + f64::from(self.sideways()) * range.step)
        } else {
            value
        };
        self.draw_bar(bar, range.share_of(shown));
        self.write(&format!("{shown}{}", range.unit), area, Align2::RIGHT_CENTER, NOTE_SIZE, TEXT);
        let has_changed = shown != value && !row.response.is_pointer_button_down_on();
        has_changed.then_some(shown)
    }

    /// A line of text. Returns what has been typed, once the player has finished.
    pub fn field(&mut self, label: &str, text: &str) -> Option<String> {
        self.field_of_share(label, text, VALUE_SHARE)
    }

    /// The same, for a long text with a short label.
    pub fn wide_field(&mut self, label: &str, text: &str) -> Option<String> {
        self.field_of_share(label, text, WIDE_VALUE_SHARE)
    }

    fn field_of_share(&mut self, label: &str, text: &str, value_share: f32) -> Option<String> {
        let row = Row { value_share, ..self.add_row(Sense::CLICK) };
        self.write_label(&row, label);
        let area = row.value_area();
        self.ui.painter().hline(area.x_range(), area.bottom() - 4.0, (1.0, DIM.gamma_multiply(0.6)));
        if self.is_current() {
            self.cursor.note_field();
            if self.cursor.is_typing() {
                return self.edit_field(&row);
            }
            // The last field's caret and undo history go.
            TextEdit::store_state(self.ui.ctx(), field_id(), Default::default());
        }
        self.write(&verbatim(text), area, Align2::LEFT_CENTER, TEXT_SIZE, TEXT);
        if self.is_activated(&row) {
            self.cursor.typed = Some(text.into());
        }
        None
    }

    fn edit_field(&mut self, row: &Row) -> Option<String> {
        // egui has only the game's font and does not join letters, so the canvas shows any other script.
        let typed = self.cursor.typed.clone()?;
        let is_foreign = typed.chars().any(|letter| letter > LAST_CYRILLIC);
        if is_foreign {
            self.write(&verbatim(&typed), row.value_area(), Align2::LEFT_CENTER, TEXT_SIZE, AMBER);
        }
        let editor = TextEdit::singleline(self.cursor.typed.as_mut()?)
            .id(field_id())
            .frame(egui::Frame::NONE)
            .font(FontId::proportional(TEXT_SIZE))
            .text_color(if is_foreign { Color32::TRANSPARENT } else { AMBER })
            .char_limit(LONGEST_FIELD);
        self.ui.memory_mut(|memory| memory.request_focus(field_id()));
        self.ui.place(row.value_area().shrink2(vec2(0.0, 7.0)), editor);
        let is_click_elsewhere = self.ui.input(|input| input.pointer.any_pressed()) && !row.response.contains_pointer();
        self.cursor.leaving = self.command.filter(|command| matches!(command, MenuCommand::Up | MenuCommand::Down));
        let is_finished = self.is_commanded(MenuCommand::Accept) || is_click_elsewhere || self.cursor.leaving.is_some();
        if is_finished { self.cursor.typed.take() } else { None }
    }
}

/// One field is typed in at a time, so all have the same id.
fn field_id() -> Id {
    Id::unique("field")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slider_snaps_to_a_round_step_within_its_range() {
        let range = SliderRange { min: 0.25, max: 2.0, step: 0.1, unit: "" };
        assert_eq!([0.1 + 0.2, 0.74, 0.0, 9.0].map(|value| range.snap(value)), [0.3, 0.7, 0.25, 2.0]);
    }
}
