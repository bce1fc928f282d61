//! The menu over a flight that others are in too, which therefore goes on.

use super::{chat, members, room::confirm_leaving};
use crate::{
    page::{DIM, Page},
    screens::{Screen, confirm::Confirm, controls::ControlsScreen, settings::SettingsScreen},
};
use sortie_sdk::{abi::host::lobby::LobbyRef, prelude::*};

pub struct FlightMenu {
    pub lobby: LobbyRef,
}

impl Screen for FlightMenu {
    fn title(&self) -> String {
        tr!("In flight").into()
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let app = page.app;
        let lobby = self.lobby;
        let room = lobby.room()?;
        if page.button(tr!("Back to the flight")) {
            app.back();
        }
        chat::row(page, lobby)?;
        if page.button(tr!("Settings")) {
            app.open(SettingsScreen::default());
        }
        if page.button(tr!("Controls")) {
            app.open(ControlsScreen::default());
        }
        members::removal_row(page, lobby, &room);
        if room.is_host && page.button(tr!("End the flight")) {
            let story = tr!("Everyone goes back to the lobby, and this flight does not count.");
            app.open(Confirm::new(tr!("End the flight?"), story, tr!("End the flight"), move |_| lobby.recall()));
        }
        if page.button(tr!("Leave the game")) {
            confirm_leaving(app, lobby, &room);
        }
        page.blank_line();
        page.paragraph(tr!("The game is not paused, and your ship flies on."), DIM);
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        let room = self.lobby.room()?;
        members::panel(page, &room);
        chat::panel(page, &room.chat);
        Ok(())
    }
}
