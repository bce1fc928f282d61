//! How each pilot did in a flight of several, for its debriefing.

use crate::{
    page::{AMBER, Cell, DIM, GOOD, Page, TEXT},
    records::field,
    screens::arena::team_title,
};
use sortie_sdk::{
    abi::game::seat::{Attendance, Presence},
    events::FieldValue,
    kills::SeatKills,
    prelude::*,
    words::verbatim,
};

/// The signal with which an arena's script gives its last table.
const ARENA_RESULT: &str = "arena_result";

/// The rows of an arena's table, if this event holds them. Each has a `name` to show, `kills`, `deaths` and `score`, and may
/// have a `seat` and a `team`, and say that it `has_won`.
pub fn of_arena(event: &Event) -> Option<Vec<Fields>> {
    if !event.is("signal") || event.get("name").text() != Some(ARENA_RESULT) {
        return None;
    }
    Some(field(&Fields::from_value(event.get("data")), "rows"))
}

/// Such a row for each seat that has had a player, with no score.
pub fn of_seats(game: &Combat, view: &View, kills: &SeatKills) -> Vec<Fields> {
    let mut rows = Vec::new();
    for seat in 0..view.seat_count() {
        let occupant = game.occupants.read(view, seat);
        if occupant.attendance == Attendance::EMPTY {
            continue;
        }
        let name = if occupant.name().is_empty() { tr!("P{seat}", seat = seat + 1) } else { verbatim(occupant.name()) };
        let is_lost = game.standings.read(view, seat).presence == Presence::LOST;
        let row = Fields::default().with("name", name).with("seat", seat as u32);
        rows.push(row.with("kills", kills.of(seat)).with("is_lost", is_lost));
    }
    rows
}

/// Whether the rows are an arena's.
pub fn are_ranked(rows: &[Fields]) -> bool {
    rows.iter().any(|row| *row.get("score") != Value::None)
}

pub fn show(page: &mut Page, rows: &[Fields], own_seat: usize) {
    let is_ranked = are_ranked(rows);
    page.heading(if is_ranked { tr!("Scores") } else { tr!("The players") });
    let titles = if is_ranked { ["", tr!("Score"), tr!("Kills"), tr!("Deaths")] } else { ["", "", "", tr!("Kills")] };
    line(page, Cell::left("", 0.35, DIM), titles.map(String::from), DIM);
    for row in rows {
        let figure = |key: &str| field::<i64>(row, key).to_string();
        let figures = if is_ranked {
            let team = field::<Option<u32>>(row, "team").map(team_title).unwrap_or_default();
            [team, figure("score"), figure("kills"), figure("deaths")]
        } else {
            let fate = if field(row, "is_lost") { tr!("Shot down") } else { "" };
            [fate.into(), String::new(), String::new(), figure("kills")]
        };
        let name_colour = if field::<Option<usize>>(row, "seat") == Some(own_seat) { AMBER } else { TEXT };
        let name = Cell::left(&field::<String>(row, "name"), 0.35, name_colour);
        line(page, name, figures, if field(row, "has_won") { GOOD } else { TEXT });
    }
}

fn line(page: &mut Page, name: Cell, [note, first, second, third]: [String; 4], colour: egui::Color32) {
    let figure = |text: &str| Cell::right(text, 0.15, colour);
    page.cells(&[name, Cell::left(&note, 0.2, DIM), figure(&first), figure(&second), figure(&third)]);
}
