//! Games on the local network, by multicast DNS.
//!
//! Invariant: a listing tells a game's title, its counts and its address. It holds no secret, and no player's name.

use crate::{
    protocol::{self, invite::Invite, limits::LONGEST_NAME, text},
    server::Server,
};
use mdns_sd::{Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};
use sortie_sdk::{
    abi::host::{lobby::ListedGame, world::SEATS},
    prelude::*,
    words::verbatim,
};
use std::{collections::BTreeMap, net::IpAddr, time::Duration};

const SERVICE: &str = "_sortie._udp.local.";
const MOST_GAMES: usize = 64;
/// The most bytes in one entry of a listing.
const LONGEST_ENTRY: usize = 240;
/// A game that closes waits this long for that to be announced.
const TIME_TO_WITHDRAW: Duration = Duration::from_millis(500);

/// Stops its thread when it is dropped.
struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    fn drop(&mut self) {
        // It has stopped already, if this fails.
        let _ = self.0.shutdown();
    }
}

/// This machine's game, for as long as it is listed.
pub struct Announcement {
    daemon: Daemon,
    invite: Invite,
    /// What it is called in DNS. It says nothing of the machine.
    name: String,
    entries: Vec<(&'static str, String)>,
}

impl Announcement {
    pub fn new(invite: &Invite) -> std::result::Result<Self, String> {
        let daemon = Daemon(ServiceDaemon::new().map_err(|error| error.to_string())?);
        let mut invite = Invite { secret: None, ..invite.clone() };
        while invite.to_string().len() > LONGEST_ENTRY {
            invite.addresses.pop();
        }
        let name: String = invite.host[..6].iter().map(|byte| format!("{byte:02x}")).collect();
        Ok(Self { daemon, invite, name, entries: Vec::new() })
    }

    /// Announces the game, if it has changed.
    pub fn update(&mut self, server: &Server) {
        let entries = vec![
            ("version", protocol::VERSION.to_string()),
            ("title", server.settings.title.clone()),
            ("players", server.players().to_string()),
            ("most", server.settings.most.to_string()),
            ("flying", server.is_flying().to_string()),
            ("invite", self.invite.to_string()),
        ];
        if entries == self.entries {
            return;
        }
        self.entries = entries;
        let ips: Vec<IpAddr> = self.invite.addresses.iter().map(|address| address.ip()).collect();
        let port = self.invite.addresses.first().map_or(0, |address| address.port());
        let machine = format!("{}.local.", self.name);
        if let Ok(service) = ServiceInfo::new(SERVICE, &self.name, &machine, &ips[..], port, &self.entries[..]) {
            // The invite still works, if this fails.
            let _ = self.daemon.0.register(service);
        }
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        if let Ok(withdrawn) = self.daemon.0.unregister(&format!("{}.{SERVICE}", self.name)) {
            // Otherwise the listing expires by itself.
            let _ = withdrawn.recv_timeout(TIME_TO_WITHDRAW);
        }
    }
}

/// Asks for games, for as long as it is kept.
pub struct Browser {
    _daemon: Daemon,
    events: Receiver<ServiceEvent>,
    games: BTreeMap<String, ListedGame>,
}

impl Browser {
    pub fn new() -> Result<Self> {
        let failed = |cause: mdns_sd::Error| {
            Error::new(tr!("The local network cannot be searched: {cause}.", cause = verbatim(&cause.to_string())))
        };
        let daemon = Daemon(ServiceDaemon::new().map_err(failed)?);
        let events = daemon.0.browse(SERVICE).map_err(failed)?;
        Ok(Self { _daemon: daemon, events, games: BTreeMap::new() })
    }

    pub fn games(&mut self) -> Vec<ListedGame> {
        for event in self.events.try_iter() {
            match event {
                ServiceEvent::ServiceResolved(service) => {
                    let name = service.get_fullname();
                    if let Some(game) = game_of(&service)
                        && (self.games.len() < MOST_GAMES || self.games.contains_key(name))
                    {
                        self.games.insert(name.into(), game);
                    }
                }
                ServiceEvent::ServiceRemoved(_, name) => drop(self.games.remove(&name)),
                _ => {}
            }
        }
        self.games.values().cloned().collect()
    }
}

fn game_of(service: &ResolvedService) -> Option<ListedGame> {
    let entry = |key: &str| service.get_property_val_str(key);
    let count = |key: &str| Some(entry(key)?.parse::<u32>().ok()?.min(SEATS));
    let invite: Invite = entry("invite")?.parse().ok()?;
    Some(ListedGame {
        title: text::plain(entry("title")?, LONGEST_NAME).into(),
        players: count("players")?,
        most: count("most")?,
        is_flying: entry("flying")? == "true",
        invite: Invite { secret: None, relay: None, ..invite }.to_string().into(),
        extras: Fields::default(),
    })
}
