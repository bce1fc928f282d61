//! The players of a party: their table, and the screen from which the host removes one.

use crate::{
    app::App,
    page::{AMBER, Cell, DIM, GOOD, Page, TEXT, WARNING},
    records::field,
    screens::{Screen, arena::team_title, confirm::Confirm},
};
use egui::{Align2, Color32};
use sortie_sdk::{
    abi::host::lobby::{LobbyRef, Member, Room, Stage},
    prelude::*,
    words::verbatim,
};

/// The longest round trips, in milliseconds, that are shown as good and as fair.
const GOOD_PING: u32 = 100;
const FAIR_PING: u32 = 200;

pub fn own_member(room: &Room) -> Option<&Member> {
    room.members.iter().find(|member| room.own.into_option() == Some(member.id))
}

pub fn is_flight_under_way(room: &Room) -> bool {
    room.stage == Stage::FLYING || field(&room.extras, "flying")
}

/// The keys that a member asks for on their ship.
pub fn ship_keys(member: &Member) -> Fields {
    field(&member.profile, "ship")
}

/// How a member stands, in a word or two.
fn status(room: &Room, member: &Member) -> (&'static str, Color32) {
    if !member.is_connected {
        (tr!("Dropped"), WARNING)
    } else if member.is_lagging {
        (tr!("Lagging"), WARNING)
    } else if member.is_host {
        (tr!("Host"), AMBER)
    } else if is_flight_under_way(room) && member.seat.is_some() {
        (tr!("In flight"), GOOD)
    } else if member.is_ready {
        (tr!("Ready"), GOOD)
    } else {
        (tr!("Not ready"), DIM)
    }
}

fn ping_cell(member: &Member) -> Cell {
    let colour = match member.ping {
        ..=GOOD_PING => DIM,
        ping if ping <= FAIR_PING => AMBER,
        _ => WARNING,
    };
    let has_ping = member.is_connected && !member.is_host;
    let text = if has_ping { tr!("{ping} ms", ping = member.ping) } else { String::new() };
    Cell::right(&text, 0.13, colour)
}

/// The title of a member's ship, and their team.
fn equipment(app: &App, member: &Member) -> String {
    let keys = ship_keys(member);
    let ship = field::<Option<String>>(&keys, "type").map(|kind| app.ship_title(&kind)).unwrap_or_default();
    match field::<Option<u32>>(&keys, "team") {
        Some(team) => tr!("{ship}, {team}", ship = ship, team = team_title(team)),
        None => ship,
    }
}

pub fn panel(page: &mut Page, room: &Room) {
    page.panel(|page| {
        page.heading(&tr!("Players: {players} of {most}", players = room.members.len(), most = room.most));
        for member in &room.members {
            let is_own = room.own.into_option() == Some(member.id);
            let (word, colour) = status(room, member);
            page.cells(&[
                Cell::left(&verbatim(&member.name), 0.27, if is_own { AMBER } else { TEXT }),
                Cell::left(&equipment(page.app, member), 0.41, DIM),
                ping_cell(member),
                Cell::right(word, 0.19, colour),
            ]);
        }
    });
}

/// Their names side by side, each in the colour of how they stand.
pub fn strip(page: &mut Page, room: &Room) {
    let area = page.strip(26.0);
    let width = area.width() / room.members.len().max(4) as f32;
    for (index, member) in room.members.iter().enumerate() {
        let (_, colour) = status(room, member);
        let left = area.left() + index as f32 * width;
        let dot = egui::pos2(left + 4.0, area.center().y);
        if member.is_ready || member.is_host {
            page.ui.painter().circle_filled(dot, 4.0, colour);
        } else {
            page.ui.painter().circle_stroke(dot, 3.5, (1.0, colour));
        }
        let place = area.with_min_x(left + 14.0).with_max_x(left + width - 4.0);
        page.write(&verbatim(&member.name), place, Align2::LEFT_CENTER, 16.0, colour);
    }
}

/// For the host of a party that has guests, the row that leads to removing one.
pub fn removal_row(page: &mut Page, lobby: LobbyRef, room: &Room) {
    if room.is_host && room.members.len() > 1 && page.button(tr!("Remove a player")) {
        page.app.open(Removal { lobby });
    }
}

struct Removal {
    lobby: LobbyRef,
}

impl Screen for Removal {
    fn title(&self) -> String {
        tr!("Remove a player").into()
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let room = self.lobby.room()?;
        for member in room.members.iter().filter(|member| !member.is_host) {
            let name = verbatim(&member.name);
            let (word, colour) = status(&room, member);
            if page.entry(&name, word, colour) {
                let (lobby, id) = (self.lobby, member.id);
                let title = tr!("Remove {name}?", name = name);
                let story = tr!("They are put out of this game at once.");
                page.app.open(Confirm::new(&title, story, tr!("Remove"), move |_| lobby.kick(id)));
            }
        }
        if page.button(tr!("Back")) {
            page.app.back();
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        panel(page, &self.lobby.room()?);
        Ok(())
    }
}
