//! Opening a game, and choosing how far it reaches.

use super::{
    contacts, enter_room,
    preferences::{Distance, Preferences},
};
use crate::{
    app::App,
    page::{DIM, Page},
    screens::Screen,
};
use sortie_sdk::{
    abi::host::lobby::{Contact, Hosting, LobbyRef, Reach, ReachKind},
    prelude::*,
    words::verbatim,
};

/// The address that only this machine can reach, with any free port.
const LOOPBACK: &str = "127.0.0.1:0";
const PARTY_SIZES: [&str; 7] = ["2", "3", "4", "5", "6", "7", "8"];
const SMALLEST_PARTY: usize = 2;

struct ReachRow {
    distance: Distance,
    title: &'static str,
    help: &'static str,
}

const REACHES: [ReachRow; 5] = [
    ReachRow {
        distance: Distance::ThisMachine,
        title: tr!("This machine"),
        help: tr!("Only another window on this machine can join. Choose a longer reach to fly with friends."),
    },
    ReachRow {
        distance: Distance::LocalNetwork,
        title: tr!("Local network"),
        help: tr!("The game is listed for everyone on your network. To get in, they need its code or your invite."),
    },
    ReachRow {
        distance: Distance::Internet,
        title: tr!("Internet"),
        help: tr!(
            "Friends anywhere can join with your invite, and you need not open a port. The relays are run by the \
            makers of iroh, the library that connects you."
        ),
    },
    ReachRow {
        distance: Distance::OwnRelay,
        title: tr!("Internet, own relay"),
        help: tr!("As the internet, but through the one relay that you name, such as https://relay.example.org."),
    },
    ReachRow {
        distance: Distance::Address,
        title: tr!("An address"),
        help: tr!(
            "Type one of this machine's addresses, such as 192.168.1.5:7400, or nothing for all of them. Anyone who \
            can reach it can join with your invite."
        ),
    },
];

pub struct HostScreen {
    lobby: LobbyRef,
    preferences: Preferences,
    title: String,
    /// An index of [`PARTY_SIZES`].
    size: usize,
    contacts: Result<RVec<Contact>>,
}

impl HostScreen {
    pub fn new(app: &App, lobby: LobbyRef, preferences: Preferences) -> Self {
        let title = app.translate(&tr!("{name}'s game", name = verbatim(&preferences.name)));
        Self { lobby, preferences, title, size: PARTY_SIZES.len() - 1, contacts: Ok(RVec::new()) }
    }

    fn reach(&self) -> Result<Reach> {
        let Preferences { address, relay, .. } = &self.preferences;
        let (kind, address, relay) = match self.preferences.reach {
            Distance::ThisMachine => (ReachKind::ADDRESS, LOOPBACK, ""),
            Distance::Address => (ReachKind::ADDRESS, address.as_str(), ""),
            Distance::LocalNetwork => (ReachKind::LOCAL_NETWORK, "", ""),
            Distance::Internet => (ReachKind::INTERNET, "", ""),
            // With no name, the usual relays would be contacted.
            Distance::OwnRelay if relay.is_empty() => return Err(Error::new(tr!("Type the relay's address first."))),
            Distance::OwnRelay => (ReachKind::INTERNET, "", relay.as_str()),
        };
        Ok(Reach { kind, address: address.to_owned().into(), relay: relay.to_owned().into(), ..Reach::default() })
    }

    fn open_game(&self, app: &App) -> Result {
        self.contacts.as_ref().map_err(Error::clone)?;
        self.preferences.save(app)?;
        self.lobby.host(&Hosting {
            reach: self.reach()?,
            title: self.title.clone().into(),
            most: (SMALLEST_PARTY + self.size) as u32,
            name: self.preferences.name.clone().into(),
            ..Hosting::default()
        })?;
        enter_room(app, self.lobby);
        Ok(())
    }

    /// Makes the rows that say how far the game reaches, and returns their help.
    fn reach_rows(&mut self, page: &mut Page) -> &'static str {
        let preferences = &mut self.preferences;
        let mut chosen = REACHES.iter().position(|row| row.distance == preferences.reach).unwrap_or(0);
        if page.choice(tr!("Reach"), &mut chosen, &REACHES.map(|row| row.title)) {
            preferences.reach = REACHES[chosen].distance;
            page.app.refresh();
        }
        let field = match preferences.reach {
            Distance::Address => Some((tr!("Address"), &mut preferences.address)),
            Distance::OwnRelay => Some((tr!("Relay"), &mut preferences.relay)),
            _ => None,
        };
        if let Some((label, text)) = field
            && let Some(typed) = page.wide_field(label, text)
        {
            *text = typed.trim().into();
            page.app.refresh();
        }
        REACHES[chosen].help
    }
}

impl Screen for HostScreen {
    fn title(&self) -> String {
        tr!("Host a game").into()
    }

    fn load(&mut self, _: &App, _: &View) -> Result {
        self.contacts = self.reach().and_then(|reach| self.lobby.contacts(&reach, "".into()));
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        if page.button(tr!("Open the game")) {
            self.open_game(page.app)?;
        }
        let help = self.reach_rows(page);
        if let Some(typed) = page.field(tr!("Its name"), &self.title).filter(|typed| !typed.trim().is_empty()) {
            self.title = typed;
        }
        page.choice(tr!("Most players"), &mut self.size, &PARTY_SIZES);
        page.blank_line();
        page.paragraph(help, DIM);
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        contacts::show(page, &self.contacts, tr!("Nothing is sent until you open the game."));
        Ok(())
    }
}
