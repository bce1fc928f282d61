//! The one screen of a party between its flights. What it shows goes by how this machine stands with the party.

mod defeat;
mod guest_pilot;
mod launching;
mod lounge;
mod trouble;

use crate::{
    app::App,
    page::Page,
    screens::{Screen, confirm::Confirm},
};
use lounge::Lounge;
use sortie_sdk::{
    abi::host::lobby::{LobbyRef, Room, Stage},
    events::requests::Home,
    prelude::*,
    words::{english, verbatim},
};

/// Asks whether the player means to leave the party, and if so leads to the main menu.
pub fn confirm_leaving(app: &App, lobby: LobbyRef, room: &Room) {
    let story = if room.is_host {
        tr!("You are the host, so the game ends for everyone.")
    } else {
        tr!("The others fly on without you. You can come back with the same invite.")
    };
    app.open(Confirm::new(tr!("Leave the game?"), story, tr!("Leave"), move |app| leave(app, lobby)));
}

/// The mission behind the menus is loaded afresh, as the party may have had mods and settings of its own.
fn leave(app: &App, lobby: LobbyRef) -> Result {
    lobby.leave()?;
    app.request(Home {})
}

#[derive(Clone, Copy, PartialEq)]
enum Look {
    Waiting,
    Asking,
    Ended,
    Lobby,
    Briefing,
}

pub struct RoomScreen {
    lobby: LobbyRef,
    room: Room,
    /// There is one while this machine is among the party's members.
    lounge: Option<Lounge>,
    /// The look and the title of the last frame.
    shown: Option<(Look, String)>,
}

impl RoomScreen {
    pub fn new(lobby: LobbyRef) -> Self {
        Self { lobby, room: Room::default(), lounge: None, shown: None }
    }

    fn look(&self) -> Look {
        match (self.room.stage, &self.lounge) {
            (Stage::ASKING, _) => Look::Asking,
            (Stage::ENDED | Stage::IDLE, _) => Look::Ended,
            (_, Some(lounge)) if lounge.is_briefing() => Look::Briefing,
            (_, Some(_)) => Look::Lobby,
            (_, None) => Look::Waiting,
        }
    }

    /// Takes the party as it now stands.
    fn follow(&mut self, app: &App, view: &View) -> Result {
        let before = std::mem::replace(&mut self.room, self.lobby.room()?);
        if launching::unready(&self.room).is_empty() && !launching::unready(&before).is_empty() {
            sortie_sdk::tracing::debug!("everyone is ready");
        }
        // One who has no seat in a flight waits in the lobby for the next.
        if !matches!(self.room.stage, Stage::LOBBY | Stage::FLYING) {
            self.lounge = None;
            return Ok(());
        }
        let lounge = match &mut self.lounge {
            Some(lounge) => lounge,
            none => none.insert(Lounge::new(app, view, self.lobby, &self.room)),
        };
        lounge.follow(app, view, &self.room)
    }

    /// When the screen has become another, its first row is the current one.
    fn note_change(&mut self, page: &mut Page) {
        let now = (self.look(), self.title());
        let before = self.shown.replace(now.clone());
        if before.as_ref() != Some(&now) {
            sortie_sdk::tracing::debug!("the room shows {}", english(&now.1));
        }
        if before.is_some_and(|(look, _)| look != now.0) {
            page.cursor.go_to_first_row();
            page.app.play_music(page.view, self.music());
        }
    }
}

impl Screen for RoomScreen {
    fn title(&self) -> String {
        match (self.look(), &self.lounge) {
            (Look::Briefing, Some(lounge)) => lounge.outing.title.clone(),
            (Look::Lobby, _) if !self.room.title.is_empty() => verbatim(&self.room.title),
            (Look::Lobby, _) => tr!("Lobby").into(),
            _ => trouble::title(&self.room).into(),
        }
    }

    fn music(&self) -> Option<&str> {
        Some(if self.look() == Look::Briefing { "briefing" } else { "menu" })
    }

    fn load(&mut self, app: &App, view: &View) -> Result {
        self.follow(app, view)
    }

    fn go_back(&mut self, app: &App) -> Result {
        match &self.lounge {
            Some(lounge) if lounge.is_briefing() && self.room.is_host => lounge.end_briefing(),
            Some(_) => confirm_leaving(app, self.lobby, &self.room),
            None => leave(app, self.lobby)?,
        }
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        // A plan that cannot be shown must not take away the row that leaves.
        if let Err(problem) = self.follow(page.app, page.view) {
            page.app.show_error(&problem);
        }
        self.note_change(page);
        match (self.look(), &mut self.lounge) {
            (Look::Briefing, Some(lounge)) => lounge.briefing_rows(page, &self.room),
            (_, Some(lounge)) => lounge.rows(page, &self.room),
            (Look::Asking, _) => trouble::asking_rows(page, self.lobby, &self.room),
            (Look::Ended, _) => trouble::ended_rows(page, self.lobby, &self.room),
            _ => trouble::waiting_rows(page, self.lobby, &self.room),
        }
    }

    fn side(&mut self, page: &mut Page) -> Result {
        match &self.lounge {
            Some(lounge) => lounge.side(page, &self.room),
            None => {
                trouble::side(page, &self.room);
                Ok(())
            }
        }
    }
}
