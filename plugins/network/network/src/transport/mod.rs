//! The thread that carries one party's packets over iroh. It keeps the clock too, so a slow frame here delays nobody.

pub mod backlog;
mod connecting;
mod link;
mod route;

pub use route::Route;

use crate::{
    listing::Announcement,
    party::Party,
    protocol::{Farewell, Packet},
    server::PeerId,
};
use link::Link;
use sortie_sdk::{
    abi::host::lobby::{Cause, Problem},
    tr, tracing,
    words::verbatim,
};
use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};
use tokio::{
    sync::{Notify, mpsc},
    time::{sleep_until, timeout},
};

/// The number of a guest's one connection.
const HOST: PeerId = 1;
/// Readers wait while this many happenings do.
const MOST_HAPPENINGS: usize = 256;
/// Round trips and traffic are read this often.
const BETWEEN_MEASURES: Duration = Duration::from_millis(200);
/// A host that closes the game gives its guests this long to take the end of a flight.
const LINGER: Duration = Duration::from_secs(3);
/// The others are given this long to hear that this machine has gone.
const TIME_TO_CLOSE: Duration = Duration::from_secs(1);

pub enum Happening {
    Opened(PeerId, Link),
    Packet(PeerId, Packet),
    /// A guest's connection is lost, and it is making another.
    Interrupted,
}

/// A party, for both threads.
pub struct Shared {
    party: Mutex<Party>,
    has_changed: Notify,
}

impl Shared {
    pub fn lock(&self) -> MutexGuard<'_, Party> {
        self.party.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the party, and has whatever that calls for sent at once.
    pub fn change<T>(&self, change: impl FnOnce(&mut Party) -> T) -> T {
        let mut party = self.lock();
        let result = change(&mut party);
        party.exchange(Instant::now());
        self.has_changed.notify_one();
        result
    }

    fn fail(&self, message: String, help: &'static str) {
        let problem =
            Problem { cause: Cause::UNREACHABLE, message: message.into(), help: help.into(), ..Problem::default() };
        self.lock().client.end(Farewell::Left, problem);
    }
}

/// Starts a party's thread. It waits for that of the party before, which may still have the address.
pub fn start(party: Party, route: Route, before: Option<JoinHandle<()>>) -> (Arc<Shared>, JoinHandle<()>) {
    let shared = Arc::new(Shared { party: Mutex::new(party), has_changed: Notify::new() });
    let own = shared.clone();
    let thread = thread::spawn(move || {
        if let Some(before) = before {
            // A panic there is in the log.
            let _ = before.join();
        }
        // The libraries would fill the log with every packet, and with other players' addresses.
        let _quiet = tracing::subscriber::set_default(tracing::subscriber::NoSubscriber::default());
        let outcome = sortie_sdk::abi::call::catch(|| {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.map_err(|error| error.to_string())?.block_on(run(&own, route))
        });
        if let Err(cause) = outcome.flatten() {
            let message = tr!("This machine's address cannot be used: {cause}.", cause = verbatim(&cause));
            own.fail(message, tr!("Another game may have it. Choose another port."));
        }
    });
    (shared, thread)
}

async fn run(shared: &Shared, route: Route) -> Result<(), String> {
    let endpoint = route.bind().await?;
    let (sender, happenings) = mpsc::channel(MOST_HAPPENINGS);
    let mut carrier = Carrier { shared, links: HashMap::new(), announcement: None, measured_at: Instant::now() };
    if let Some(host) = route.host.clone() {
        tokio::spawn(connecting::dial(endpoint.clone(), host, HOST, sender));
    } else {
        let Some(invite) = connecting::own_invite(&endpoint, route.bind, !route.relays.is_empty()).await else {
            shared.fail(tr!("No relay answers.").into(), tr!("Check your connection, or name another relay."));
            return Ok(());
        };
        if route.is_listed {
            carrier.announcement = Some(Announcement::new(&invite)?);
        }
        shared.lock().invite = Some(invite);
        tokio::spawn(connecting::accept(endpoint.clone(), sender));
    }
    carrier.carry(happenings).await;
    drop(carrier);
    // Whoever has not heard by then times out.
    let _ = timeout(TIME_TO_CLOSE, endpoint.close()).await;
    Ok(())
}

struct Carrier<'a> {
    shared: &'a Shared,
    links: HashMap<PeerId, Link>,
    announcement: Option<Announcement>,
    measured_at: Instant,
}

impl Carrier<'_> {
    /// Runs until the party is over for this machine.
    async fn carry(&mut self, mut happenings: mpsc::Receiver<Happening>) {
        let mut happening = None;
        while let Some(next) = self.turn(happening) {
            happening = tokio::select! {
                Some(happening) = happenings.recv() => Some(happening),
                () = self.shared.has_changed.notified() => None,
                () = sleep_until(next.into()) => None,
            };
        }
    }

    /// Takes what has happened, and sends all that is due. Says when the next turn is, unless this is the last.
    fn turn(&mut self, happening: Option<Happening>) -> Option<Instant> {
        let now = Instant::now();
        let mut party = self.shared.lock();
        match happening {
            Some(Happening::Opened(peer, link)) => {
                self.links.insert(peer, link);
                party.open(peer, now);
                self.measure(&mut party, now);
            }
            Some(Happening::Packet(peer, packet)) => {
                if matches!(packet, Packet::Close(_)) {
                    self.links.remove(&peer);
                }
                party.receive(peer, packet, now);
            }
            Some(Happening::Interrupted) => {
                self.links.clear();
                party.client.interrupt();
            }
            None => {}
        }
        if now >= self.measured_at + BETWEEN_MEASURES {
            self.measure(&mut party, now);
        }
        let next = party.beat(now);
        for (peer, packet) in party.take_outgoing(HOST) {
            if let Some(Err(farewell)) = self.links.get(&peer).map(|link| link.send(packet))
                && let Some(link) = self.links.remove(&peer)
            {
                link.close(farewell);
                party.receive(peer, Packet::Close(farewell), now);
            }
        }
        if self.is_over(&party, now) {
            let farewell = if party.server.is_some() { Farewell::Closed } else { Farewell::Left };
            for link in self.links.values() {
                link.close(farewell);
            }
            return None;
        }
        Some(next)
    }

    fn is_over(&self, party: &Party, now: Instant) -> bool {
        let is_awaited = party.server.as_ref().is_some_and(|server| !server.is_flying() && server.has_passengers());
        party.client.has_ended() || party.left_at.is_some_and(|left_at| !is_awaited || now > left_at + LINGER)
    }

    fn measure(&mut self, party: &mut Party, now: Instant) {
        self.measured_at = now;
        for (&peer, link) in &mut self.links {
            let traffic = link.new_traffic();
            party.traffic.sent += traffic.sent;
            party.traffic.received += traffic.received;
            match (link.round_trip(), &mut party.server) {
                (Some(round_trip), Some(server)) => server.set_round_trip(peer, round_trip),
                (Some(round_trip), None) => party.client.round_trip = round_trip,
                (None, _) => {}
            }
        }
        if let (Some(announcement), Some(server)) = (&mut self.announcement, &party.server) {
            announcement.update(server);
        }
    }
}
