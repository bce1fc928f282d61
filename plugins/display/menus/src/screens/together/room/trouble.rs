//! The room of a machine that is not in its party: it is on its way in, is being asked something, or is out.

use super::leave;
use crate::page::{AMBER, DIM, Page, TEXT, WARNING};
use sortie_sdk::{
    abi::host::lobby::{Cause, LobbyRef, Room, Stage},
    prelude::*,
    words::verbatim,
};

const BYTES_A_KILOBYTE: u64 = 1000;

pub fn title(room: &Room) -> &'static str {
    match room.stage {
        Stage::CONNECTING if room.is_host => tr!("Opening the game"),
        Stage::CONNECTING => tr!("Connecting"),
        Stage::ASKING => tr!("The host's game differs"),
        Stage::FETCHING => tr!("Fetching mods"),
        Stage::LOADING => tr!("Launching"),
        Stage::CATCHING_UP => tr!("Catching up"),
        _ => title_of_cause(room),
    }
}

fn title_of_cause(room: &Room) -> &'static str {
    match room.problem.cause {
        Cause::UNREACHABLE if room.is_host => tr!("The game cannot be opened"),
        Cause::UNREACHABLE => tr!("The host does not answer"),
        Cause::SECRET => tr!("Wrong invite or code"),
        Cause::FULL => tr!("The game is full"),
        Cause::VERSION => tr!("Another version"),
        Cause::MODS => tr!("Other mods"),
        Cause::SETTINGS => tr!("Other settings"),
        Cause::CONTENT => tr!("Other files"),
        Cause::KICKED => tr!("You were removed"),
        Cause::LOST => tr!("The host is lost"),
        Cause::CLOSED => tr!("The host has left"),
        Cause::DESYNC => tr!("Out of step"),
        _ => tr!("Disconnected"),
    }
}

pub fn waiting_rows(page: &mut Page, lobby: LobbyRef, room: &Room) -> Result {
    let story = match room.stage {
        Stage::FETCHING => tr!("The host is sending its mods."),
        Stage::LOADING => tr!("Waiting for every player to load the mission."),
        Stage::CATCHING_UP => tr!("The flight is under way. You join it once you have caught up with the others."),
        // Only a machine that has been in the party knows its title.
        Stage::CONNECTING if !room.is_host && !room.title.is_empty() => tr!("The host does not answer. Trying again…"),
        _ => tr!("This can take a few seconds."),
    };
    page.paragraph(story, TEXT);
    if matches!(room.stage, Stage::FETCHING | Stage::CATCHING_UP) {
        page.gauge(&format!("{:.0}%", 100.0 * room.progress), room.progress);
    }
    // A second press of the key that launched must not end the game.
    if room.stage != Stage::LOADING && page.button(tr!("Cancel")) {
        leave(page.app, lobby)?;
    }
    Ok(())
}

/// Its first row is the safe answer.
pub fn asking_rows(page: &mut Page, lobby: LobbyRef, room: &Room) -> Result {
    let mods = &room.problem.mods;
    if mods.is_empty() {
        page.paragraph(tr!("You can use the host's choices for this game only. Your own are not changed."), TEXT);
    } else {
        let story = tr!(
            "The host can send you these mods, for this game only. They hold data and scripts, and never a program."
        );
        page.paragraph(story, TEXT);
    }
    for wanted in mods {
        let size = tr!("{size} kB", size = wanted.bytes.div_ceil(BYTES_A_KILOBYTE));
        page.figure(&verbatim(&format!("{} {}", wanted.id, wanted.version)), &size, AMBER);
    }
    page.blank_line();
    if page.button(tr!("Cancel")) {
        leave(page.app, lobby)?;
    }
    if page.button(if mods.is_empty() { tr!("Agree, and join") } else { tr!("Fetch them, and join") }) {
        lobby.agree()?;
    }
    Ok(())
}

pub fn ended_rows(page: &mut Page, lobby: LobbyRef, room: &Room) -> Result {
    let again = match room.problem.cause {
        _ if room.is_host => None,
        Cause::DESYNC | Cause::LOST | Cause::LIMIT => Some(tr!("Join again")),
        Cause::UNREACHABLE | Cause::FULL => Some(tr!("Try again")),
        _ => None,
    };
    if let Some(label) = again
        && page.button(label)
    {
        lobby.rejoin()?;
    }
    if page.button(tr!("Main menu")) {
        leave(page.app, lobby)?;
    }
    Ok(())
}

/// What is wrong or being asked, if anything is.
pub fn side(page: &mut Page, room: &Room) {
    let problem = &room.problem;
    if !matches!(room.stage, Stage::ASKING | Stage::ENDED) {
        return;
    }
    let is_asking = room.stage == Stage::ASKING;
    page.scrolling(|page| {
        page.panel(|page| {
            page.heading(if is_asking { tr!("What differs") } else { tr!("What happened") });
            page.plain_paragraph(&problem.message, if is_asking { TEXT } else { WARNING });
            for detail in &problem.details {
                page.plain_paragraph(detail, AMBER);
            }
            page.plain_paragraph(&problem.help, TEXT);
            if !problem.report.is_empty() {
                page.plain_paragraph(&tr!("There is a report in {path}", path = verbatim(&problem.report)), DIM);
            }
        });
    });
}
