//! Flying with others: the ways into a party, its room, and its menu in flight. For players: `docs/multiplayer.md`.
//!
//! The plugin `network` keeps the party from one mission to the next. These screens only show it, and call its `Lobby`.

mod browsing;
mod chat;
mod contacts;
mod flight_menu;
mod hosting;
mod joining;
mod members;
mod outing;
mod plan;
mod preferences;
mod room;
mod setup;

pub use flight_menu::FlightMenu;
pub use room::RoomScreen;

use super::{Screen, arena::ArenaScreen};
use crate::{app::App, page::Page};
use preferences::Preferences;
use sortie_sdk::{
    abi::host::lobby::{LobbyRef, Stage},
    prelude::*,
};

/// Whether this machine is in a party, or has yet to be told why it is out of one.
pub fn is_in_party(app: &App, view: &View) -> bool {
    app.lobby(view).and_then(|lobby| lobby.room()).is_ok_and(|room| room.stage != Stage::IDLE)
}

/// Opens the room of the party that is being hosted or joined, in place of the screens that led to it.
fn enter_room(app: &App, lobby: LobbyRef) {
    app.back_to_main_menu();
    app.open(RoomScreen::new(lobby));
}

/// The row in which the player names themselves. Returns whether they have.
fn name_row(page: &mut Page, preferences: &mut Preferences) -> Result<bool> {
    let typed = page.field(tr!("Your name"), &preferences.name);
    let Some(name) = typed.filter(|name| !name.trim().is_empty()) else { return Ok(false) };
    preferences.name = name.trim().into();
    preferences.save(page.app)?;
    Ok(true)
}

pub struct Multiplayer {
    lobby: LobbyRef,
    preferences: Preferences,
}

impl Multiplayer {
    pub fn new(lobby: LobbyRef) -> Self {
        Self { lobby, preferences: Preferences::default() }
    }
}

impl Screen for Multiplayer {
    fn title(&self) -> String {
        tr!("Multiplayer").into()
    }

    fn load(&mut self, app: &App, view: &View) -> Result {
        self.preferences = Preferences::load(app, view);
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let app = page.app;
        let unasked = tr!("Nobody is contacted until you have seen who it will be.");
        if page.button(tr!("Host a game")) {
            app.open(hosting::HostScreen::new(app, self.lobby, self.preferences.clone()));
        }
        let help =
            tr!("Fly the campaign with up to three friends, or fight seven in an arena. You send them an invite.");
        page.help(tr!("Host a game"), &[help, unasked]);

        if page.button(tr!("Join with an invite")) {
            app.open(joining::JoinScreen::new(self.lobby, self.preferences.name.clone()));
        }
        page.help(tr!("Join with an invite"), &[tr!("Copy the invite that a friend has sent you, first."), unasked]);

        if page.button(tr!("Games on this network")) {
            app.open(browsing::BrowseScreen::new(self.lobby, self.preferences.name.clone()));
        }
        page.help(tr!("Games on this network"), &[tr!("Find a game that is hosted in the same building."), unasked]);

        if page.button(tr!("Arenas with bots")) {
            app.open(ArenaScreen::default());
        }
        page.help(tr!("Arenas with bots"), &[tr!("Fly an arena by yourself, against computer pilots.")]);

        name_row(page, &mut self.preferences)?;
        page.help(tr!("Your name"), &[tr!("The other players see it in the lobby, and over your ship.")]);
        Ok(())
    }
}
