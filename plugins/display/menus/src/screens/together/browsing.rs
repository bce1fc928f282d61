//! The list of the games on the local network. It asks for them only once the player has said that it may.

use super::{contacts, joining::JoinScreen};
use crate::{
    app::App,
    page::{DIM, GOOD, Page},
    screens::Screen,
};
use sortie_sdk::{
    abi::host::lobby::{Contact, LobbyRef, Reach, ReachKind},
    prelude::*,
    words::verbatim,
};

pub struct BrowseScreen {
    lobby: LobbyRef,
    name: String,
    contacts: Result<RVec<Contact>>,
    is_looking: bool,
}

impl BrowseScreen {
    pub fn new(lobby: LobbyRef, name: String) -> Self {
        let contacts = lobby.contacts(&Reach { kind: ReachKind::LOCAL_NETWORK, ..Reach::default() }, "".into());
        Self { lobby, name, contacts, is_looking: false }
    }

    fn look(&mut self, is_on: bool) -> Result {
        self.lobby.browse(is_on)?;
        self.is_looking = is_on;
        Ok(())
    }
}

impl Screen for BrowseScreen {
    fn title(&self) -> String {
        tr!("Games on this network").into()
    }

    fn go_back(&mut self, app: &App) -> Result {
        app.back();
        self.look(false)
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        if !self.is_looking {
            if page.button(tr!("Look for games")) {
                self.look(true)?;
            }
            return Ok(());
        }
        let games = self.lobby.games()?;
        for game in &games {
            let note = if game.is_flying {
                tr!("{players} of {most}, in flight", players = game.players, most = game.most)
            } else {
                tr!("{players} of {most}", players = game.players, most = game.most)
            };
            if page.entry(&verbatim(&game.title), &note, if game.players < game.most { GOOD } else { DIM }) {
                self.look(false)?;
                page.app.open(JoinScreen::for_listed(self.lobby, self.name.clone(), game));
            }
        }
        if games.is_empty() {
            page.paragraph(tr!("Looking… A game is only listed if its reach is the local network."), DIM);
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        if !self.is_looking {
            contacts::show(page, &self.contacts, tr!("Nothing is sent until you look for games."));
        }
        Ok(())
    }
}
