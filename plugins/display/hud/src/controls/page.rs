//! Draws the list of controls as one page of groups, which shrinks to fit the frame.

use super::groups::{COLUMNS, EXPLAINED_ELSEWHERE, GROUPS};
use crate::{colours::backing, context::Context, lettering::fitted_size};
use sortie_sdk::{
    abi::host::registry::Binding,
    paint::{Align, Frame, Sheet, Theme, WHITE, faded},
    prelude::*,
};

const COLUMN_WIDTH: f32 = 256.0;
const ROW_HEIGHT: f32 = 20.0;
const TEXT_SIZE: f32 = 12.5;
/// How much of a column its keys have.
const KEY_WIDTH: f32 = 90.0;
const MARGIN: f32 = 14.0;
/// The room for the page's title.
const TITLE_HEIGHT: f32 = 46.0;

enum Line {
    Blank,
    Title(&'static str),
    Row { keys: String, label: String, is_essential: bool },
}

/// The first control of each of some actions, as in `W / S`. It is empty if none of them has any.
fn keys_of(context: &Context, actions: &[&str]) -> Result<String> {
    let mut names = Vec::new();
    for &action in actions {
        if let Some(binding) = context.bindings.iter().find(|binding| *binding.action == *action) {
            names.push(context.pen.control_name(&binding.keys[0])?);
        }
    }
    names.dedup();
    // `Keypad 4 / Keypad 6` is `Keypad 4 / 6`.
    if let [first, second] = &mut names[..]
        && let Some((word, _)) = first.split_once(' ')
        && let Some(rest) = second.strip_prefix(&format!("{word} "))
    {
        *second = rest.to_owned();
    }
    Ok(names.join(" / "))
}

/// Whether no group has an action, as none has a mod's.
fn is_ungrouped(binding: &Binding) -> bool {
    let action: &str = &binding.action;
    let is_grouped = GROUPS.iter().flat_map(|group| group.entries).any(|entry| entry.actions.contains(&action));
    !is_grouped && !EXPLAINED_ELSEWHERE.iter().any(|start| action.starts_with(start))
}

fn add_group(column: &mut Vec<Line>, title: &'static str, rows: Vec<Line>) {
    if rows.is_empty() {
        return;
    }
    if !column.is_empty() {
        column.push(Line::Blank);
    }
    column.push(Line::Title(title));
    column.extend(rows);
}

fn columns(context: &Context) -> Result<[Vec<Line>; COLUMNS]> {
    let mut columns: [Vec<Line>; COLUMNS] = Default::default();
    for (index, group) in GROUPS.iter().enumerate() {
        let mut rows = Vec::new();
        for entry in group.entries {
            let keys = keys_of(context, entry.actions)?;
            if !keys.is_empty() {
                rows.push(Line::Row { keys, label: entry.label.into(), is_essential: index == 0 });
            }
        }
        add_group(&mut columns[group.column], group.title, rows);
    }

    let mut rows = Vec::new();
    for binding in context.bindings.iter().filter(|binding| is_ungrouped(binding)) {
        let keys = context.pen.control_name(&binding.keys[0])?;
        rows.push(Line::Row { keys, label: binding.help.to_string(), is_essential: false });
    }
    if let Some(shortest) = columns.iter_mut().min_by_key(|column| column.len()) {
        add_group(shortest, tr!("More"), rows);
    }
    Ok(columns)
}

/// The sheet's origin is the left end of the line's baseline.
fn draw_line(sheet: &Sheet, line: &Line, theme: &Theme) -> Result {
    let right = COLUMN_WIDTH - MARGIN;
    match line {
        Line::Blank => Ok(()),
        Line::Title(title) => {
            sheet.rectangle([0.0, 4.0, right, 5.0], faded(theme.colour, 0.5))?;
            sheet.text(title, [0.0, -1.0], Align::Left, TEXT_SIZE + 1.5, theme.colour)
        }
        Line::Row { keys, label, is_essential } => {
            if *is_essential {
                sheet.rectangle([0.0, 6.0 - ROW_HEIGHT, right, 6.0], faded(theme.colour, 0.13))?;
            }
            let key_size = fitted_size(sheet, keys, TEXT_SIZE, KEY_WIDTH - 4.0)?;
            sheet.text(keys, [KEY_WIDTH, 0.0], Align::Right, key_size, theme.colour)?;
            let label_size = fitted_size(sheet, label, TEXT_SIZE, right - KEY_WIDTH - 10.0)?;
            sheet.text(label, [KEY_WIDTH + 9.0, 0.0], Align::Left, label_size, WHITE)
        }
    }
}

pub fn draw(context: &Context, frame: &Frame, theme: &Theme, is_paused: bool) -> Result {
    let columns = columns(context)?;
    let rows = columns.iter().map(Vec::len).max().unwrap_or_default();
    let width = COLUMN_WIDTH * COLUMNS as f32 + MARGIN;
    let height = TITLE_HEIGHT + ROW_HEIGHT * rows as f32 + MARGIN;
    let fitting_scale = (frame.width / (width + MARGIN)).min(frame.height / (height + MARGIN));
    let scale = fitting_scale.min(1.2 * theme.scale);
    let sheet = context.pen.sheet(&Theme { scale, ..*theme }).without_outlines().moved([-width / 2.0, -height / 2.0]);

    let area = [0.0, 0.0, width, height];
    sheet.rectangle(area, backing(0.85))?;
    sheet.panel(area, theme.colour)?;
    sheet.text(tr!("Controls"), [MARGIN, 29.0], Align::Left, 20.0, WHITE)?;
    let hint =
        if is_paused { tr!("Paused. [show_controls]: back to the flight") } else { tr!("[show_controls]: close") };
    sheet.text(&context.with_keys(hint)?, [width - MARGIN, 27.0], Align::Right, TEXT_SIZE, faded(WHITE, 0.8))?;
    for (column, lines) in columns.iter().enumerate() {
        for (row, line) in lines.iter().enumerate() {
            let start = [MARGIN + COLUMN_WIDTH * column as f32, TITLE_HEIGHT + ROW_HEIGHT * (row as f32 + 0.7)];
            draw_line(&sheet.moved(start), line, theme)?;
        }
    }
    Ok(())
}
