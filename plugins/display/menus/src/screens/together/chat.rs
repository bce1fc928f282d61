//! The party's chat: the row that it is typed in, and its latest lines.

use crate::page::{DIM, INDENT, Page, TEXT};
use sortie_sdk::{
    abi::host::lobby::{Line, LineKind, LobbyRef},
    chat::sentence,
    prelude::*,
    words::verbatim,
};

const TEXT_SIZE: f32 = 16.0;
pub const LINE_HEIGHT: f32 = 20.0;
/// What a panel takes beside its lines: its heading, its margins and the gap under it.
const PANEL_ROOM: f32 = 50.0;

pub fn row(page: &mut Page, lobby: LobbyRef) -> Result {
    match page.wide_field(tr!("Say"), "") {
        Some(text) if !text.trim().is_empty() => lobby.say(text.trim().into()),
        _ => Ok(()),
    }
}

/// Writes as many of the latest lines as take `count` lines of the page, with the newest last.
pub fn latest_lines(page: &mut Page, chat: &[Line], count: usize) {
    let area = page.strip(count as f32 * LINE_HEIGHT);
    let mut newest_first = Vec::new();
    for line in chat.iter().rev().take(count) {
        let typeface = page.typeface(TEXT_SIZE, if line.kind == LineKind::SAID { TEXT } else { DIM });
        for piece in typeface.wrap(&sentence(line), area.width()).iter().rev() {
            newest_first.push((typeface, RString::from(verbatim(piece))));
        }
    }
    newest_first.truncate(count);
    for (index, (typeface, piece)) in newest_first.into_iter().rev().enumerate() {
        let place = area.with_min_y(area.top() + index as f32 * LINE_HEIGHT).with_max_x(area.right() + INDENT);
        typeface.write_paragraph(page.ui.painter(), &[piece], place);
    }
}

/// Fills the rest of the page.
pub fn panel(page: &mut Page, chat: &[Line]) {
    let count = ((page.ui.available_height() - PANEL_ROOM) / LINE_HEIGHT).max(2.0) as usize;
    page.panel(|page| {
        page.heading(tr!("Chat"));
        latest_lines(page, chat, count);
    });
}
