//! Joining a game, by an invite that is pasted or from the list of the local network.

use super::{contacts, enter_room};
use crate::{
    app::App,
    page::{DIM, Page},
    screens::Screen,
};
use sortie_sdk::{
    abi::host::lobby::{Contact, Joining, ListedGame, LobbyRef, Reach, ReachKind},
    events::front::Press,
    prelude::*,
    words::verbatim,
};

pub struct JoinScreen {
    lobby: LobbyRef,
    joining: Joining,
    /// The title of a listed game, which takes a code.
    listed_as: Option<String>,
    /// Whether the invite names a relay, and whether the player lets that be used.
    has_relay: bool,
    uses_relay: bool,
    /// There are none until there is an invite.
    contacts: Option<Result<RVec<Contact>>>,
}

fn reach(kind: ReachKind) -> Reach {
    Reach { kind, ..Reach::default() }
}

impl JoinScreen {
    pub fn new(lobby: LobbyRef, name: String) -> Self {
        let joining = Joining { name: name.into(), ..Joining::default() };
        Self { lobby, joining, listed_as: None, has_relay: false, uses_relay: true, contacts: None }
    }

    pub fn for_listed(lobby: LobbyRef, name: String, game: &ListedGame) -> Self {
        let mut screen = Self::new(lobby, name);
        screen.joining.invite = game.invite.clone();
        screen.listed_as = Some(game.title.to_string());
        screen
    }

    fn paste(&mut self, app: &App) -> Result {
        let text = app.workbench()?.paste()?;
        if text.trim().is_empty() {
            return Err(Error::new(tr!("There is nothing to paste. Copy the whole invite first.")));
        }
        self.joining.invite = text.trim().to_owned().into();
        app.refresh();
        Ok(())
    }

    /// Chooses the shortest reach that serves the invite, and returns who is contacted with it.
    fn choose_reach(&mut self) -> Result<RVec<Contact>> {
        let invite = self.joining.invite.clone();
        let contacts_with = |kind: ReachKind| self.lobby.contacts(&reach(kind), (&*invite).into());
        self.has_relay = contacts::has_relay(&contacts_with(ReachKind::INTERNET)?);
        let kind = if self.has_relay && self.uses_relay { ReachKind::INTERNET } else { ReachKind::ADDRESS };
        self.joining.reach = reach(kind);
        contacts_with(kind)
    }

    fn join_row(&self, page: &mut Page) -> Result {
        if matches!(self.contacts, Some(Ok(_))) && page.button(tr!("Join")) {
            self.lobby.join(&self.joining)?;
            enter_room(page.app, self.lobby);
        }
        Ok(())
    }
}

impl Screen for JoinScreen {
    fn title(&self) -> String {
        self.listed_as.as_deref().map_or_else(|| tr!("Join with an invite").into(), verbatim)
    }

    fn load(&mut self, _: &App, _: &View) -> Result {
        if !self.joining.invite.is_empty() {
            self.contacts = Some(self.choose_reach());
        }
        Ok(())
    }

    fn capture_input(&mut self, app: &App, input: &Event) -> Result<bool> {
        let is_paste = |press: Press| {
            press.modifier.as_deref() == Some("Ctrl+") && press.key.is_some_and(|key| key.eq_ignore_ascii_case("v"))
        };
        if self.listed_as.is_some() || !Press::from_event(input).is_some_and(is_paste) {
            return Ok(false);
        }
        self.paste(app)?;
        Ok(true)
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        if self.listed_as.is_some() {
            if let Some(typed) = page.field(tr!("Code"), &self.joining.code) {
                self.joining.code = typed.trim().to_owned().into();
            }
        } else if page.button(tr!("Paste the invite")) {
            self.paste(page.app)?;
        }
        self.join_row(page)?;
        if self.has_relay
            && let Some(uses_relay) = page.toggle(tr!("Use its relay"), self.uses_relay)
        {
            self.uses_relay = uses_relay;
            page.app.refresh();
        }
        if self.listed_as.is_some() {
            page.blank_line();
            page.paragraph(tr!("Ask the host for the code, which is in their lobby."), DIM);
        } else if self.contacts.is_none() {
            page.blank_line();
            page.paragraph(tr!("Copy the invite that a friend has sent you, first."), DIM);
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        if let Some(found) = &self.contacts {
            contacts::show(page, found, tr!("Nothing is sent until you join."));
        }
        Ok(())
    }
}
