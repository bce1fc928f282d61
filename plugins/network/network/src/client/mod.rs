//! A machine's own part in a party. The machine that hosts has one too, which its server hands packets to directly.
//!
//! Invariants:
//! - It does no input or output, and is told the time. What it would send is left in [`Client::outgoing`].
//! - Whatever the host sends, the worst that follows is that the party ends.

mod clock;
mod entering;
mod flight;
mod frames;
mod outbox;
mod room;

pub use flight::Flight;

use crate::protocol::{
    self, Desync, Down, Farewell, Hello, Launch, Packet, Part, Player, State, ToGuest, ToHost, Up, limits, text,
};
use entering::Fetching;
use flight::Verdict;
use room::KnownRoom;
use sortie_sdk::abi::{
    host::{
        lobby::{Problem, Room, Stage},
        lockstep::Parcel,
        world::SEATS,
    },
    space::TICKS_PER_SECOND,
};
use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

/// Between flights the host is sent a datagram this often, and changes to the player no more often.
const IDLE_BEAT: Duration = Duration::from_millis(200);
/// The longest flight, in ticks: two days.
const LAST_TICK: u32 = 48 * 3600 * TICKS_PER_SECOND;

/// Work that only the host program can do, on its own thread.
pub enum Chore {
    /// Compare this game with the host's terms.
    Compare(String),
    Adopt {
        terms: String,
        parcels: Vec<Parcel>,
    },
    Report(Desync),
}

enum Standing {
    /// It has no connection yet, or has not had the terms.
    Connecting,
    /// It waits for a chore.
    Comparing,
    /// It waits for the player.
    Asking(Problem),
    Fetching(Fetching),
    /// It waits to be let in.
    Entering,
    Inside,
    /// It has told the host of this state, and waits for the host's.
    Departed(State),
    Ended(Problem),
}

pub struct Client {
    pub outgoing: Vec<Packet>,
    pub chores: VecDeque<Chore>,
    pub hello: Hello,
    pub player: Player,
    /// Those that this game has been found to agree with, or has adopted.
    pub accepted_terms: Option<String>,
    pub flight: Option<Flight>,
    /// The flight has yet to be handed to the host program.
    pub has_departure: bool,
    pub round_trip: Duration,
    standing: Standing,
    terms: String,
    personal: String,
    room: KnownRoom,
    /// The player as the host last heard of them.
    told_player: Player,
    next_player: Instant,
    next_datagram: Instant,
    /// A flight was under way when the connection was lost, and the host has not sent it again.
    is_flight_in_doubt: bool,
}

impl Client {
    pub fn new(hello: Hello, player: Player, personal: String, now: Instant) -> Self {
        Self {
            outgoing: Vec::new(),
            chores: VecDeque::new(),
            hello,
            player,
            accepted_terms: None,
            flight: None,
            has_departure: false,
            round_trip: Duration::ZERO,
            standing: Standing::Connecting,
            terms: String::new(),
            personal,
            room: KnownRoom::default(),
            told_player: Player::default(),
            next_player: now,
            next_datagram: now,
            is_flight_in_doubt: false,
        }
    }

    /// Takes a new connection to the host.
    pub fn open(&mut self) {
        if !self.has_ended() {
            self.standing = Standing::Connecting;
            self.outgoing.push(Packet::Message(protocol::encode(&self.hello)));
        }
    }

    /// The connection is lost, and another is being made.
    pub fn interrupt(&mut self) {
        match self.standing {
            Standing::Departed(_) => self.report_desync(Vec::new()),
            Standing::Ended(_) => {}
            _ => {
                self.standing = Standing::Connecting;
                self.is_flight_in_doubt = self.flight.is_some();
            }
        }
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.standing, Standing::Ended(_))
    }

    /// Leaves the party. The host is told `farewell`, and the player `problem`.
    pub fn end(&mut self, farewell: Farewell, problem: Problem) {
        if self.has_ended() {
            return;
        }
        self.outgoing.push(Packet::Close(farewell));
        self.standing = Standing::Ended(problem);
        self.has_departure = false;
        if let Some(flight) = &mut self.flight {
            flight.cut_off();
        }
    }

    pub fn receive(&mut self, packet: Packet, now: Instant) {
        if self.has_ended() {
            return;
        }
        let outcome = match packet {
            Packet::Message(bytes) => protocol::decode(&bytes).and_then(|message| self.receive_message(message, now)),
            Packet::Datagram(bytes) => protocol::decode(&bytes).map(|down| self.receive_datagram(down, now)),
            Packet::Close(_) if matches!(self.standing, Standing::Departed(_)) => {
                return self.report_desync(Vec::new());
            }
            Packet::Close(farewell) => Err(farewell),
        };
        if let Err(farewell) = outcome {
            self.end(farewell, farewell.problem());
        }
    }

    fn receive_message(&mut self, message: ToGuest, now: Instant) -> Result<(), Farewell> {
        match (message, &self.standing) {
            (ToGuest::Terms(terms), Standing::Connecting) => self.receive_terms(terms),
            (ToGuest::Piece { id, total, bytes }, _) => self.receive_piece(id, total, &bytes)?,
            (ToGuest::Welcome(welcome), Standing::Entering) => {
                // A host that does not know this player again has no seat of theirs.
                if self.room.welcome.own != welcome.own {
                    self.give_up_flight();
                }
                self.room.welcome = welcome;
                self.standing = Standing::Inside;
            }
            (ToGuest::Parts(parts), Standing::Departed(_)) => self.report_desync(parts),
            (_, Standing::Departed(_)) => {}
            (message, Standing::Inside) => self.receive_inside(message, now)?,
            _ => return Err(Farewell::Nonsense),
        }
        Ok(())
    }

    fn receive_inside(&mut self, message: ToGuest, now: Instant) -> Result<(), Farewell> {
        match message {
            ToGuest::Roster { cards, is_flying } => {
                let has_seat = cards.iter().any(|card| Some(card.id) == self.room.welcome.own && card.seat.is_some());
                if !is_flying || !has_seat {
                    self.give_up_flight();
                }
                self.room.set_roster(cards, is_flying);
            }
            ToGuest::Profile { member, json } => {
                limits::check_size(json.len(), limits::LARGEST_PROFILE)?;
                self.room.set_profile(member, &json);
            }
            ToGuest::Plan(json) => {
                limits::check_size(json.len(), limits::LARGEST_PLAN)?;
                self.room.set_plan(&json);
            }
            ToGuest::Line(line) => self.room.add_line(line),
            ToGuest::Launch(launch) => self.board(launch, now)?,
            message => self.receive_of_flight(message)?,
        }
        Ok(())
    }

    fn receive_of_flight(&mut self, message: ToGuest) -> Result<(), Farewell> {
        let (ToGuest::Frames { flight: serial, .. }
        | ToGuest::Check { flight: serial, .. }
        | ToGuest::Stop { flight: serial, .. }
        | ToGuest::Over { flight: serial, .. }) = message
        else {
            return Err(Farewell::Nonsense);
        };
        let Some(flight) = self.flight.as_mut().filter(|flight| flight.launch.flight == serial) else { return Ok(()) };
        match message {
            ToGuest::Frames { first, frames, .. } => flight.receive_wanted(first, frames),
            ToGuest::Check { check, .. } => flight.note_hosts_check(check),
            ToGuest::Stop { ticks, .. } => flight.stop(ticks),
            ToGuest::Over { last, .. } => flight.finish(last),
            _ => {}
        }
        self.compare_states();
        Ok(())
    }

    fn receive_datagram(&mut self, down: Down, now: Instant) {
        if let Some(flight) = self.flight.as_mut().filter(|flight| flight.launch.flight == down.flight)
            && !self.is_flight_in_doubt
        {
            flight.receive(down, self.round_trip, now);
        }
    }

    fn board(&mut self, launch: Launch, now: Instant) -> Result<(), Farewell> {
        let has_sound_seat = launch.seat.is_none_or(|seat| u32::from(seat) < SEATS);
        if !has_sound_seat || !(1..=limits::FASTEST_PACE).contains(&launch.pace) || launch.last_tick > LAST_TICK {
            return Err(Farewell::Nonsense);
        }
        self.is_flight_in_doubt = false;
        self.player.is_ready = false;
        let is_same = |own: &Launch| own.flight == launch.flight && own.seat == launch.seat;
        if let Some(flight) = self.flight.as_mut().filter(|flight| is_same(&flight.launch) && flight.is_open()) {
            flight.resume(launch.sealed);
            if flight.is_seated {
                self.send(&ToHost::Seated { flight: launch.flight });
            }
        } else {
            self.flight = Some(Flight::new(launch, now));
            self.has_departure = true;
        }
        Ok(())
    }

    /// The flight has gone on, or ended, without this machine.
    fn give_up_flight(&mut self) {
        if std::mem::take(&mut self.is_flight_in_doubt)
            && let Some(flight) = &mut self.flight
            && !flight.is_settled
        {
            flight.give_up();
        }
    }

    /// Sends all that is due, and says when to call it next.
    pub fn beat(&mut self, now: Instant) -> Instant {
        if let Some(Err(farewell)) = self.flight.as_ref().map(|flight| flight.check_frames(now)) {
            self.end(farewell, farewell.problem());
        }
        if !matches!(self.standing, Standing::Inside) {
            return now + IDLE_BEAT;
        }
        if self.player != self.told_player && now >= self.next_player {
            self.next_player = now + IDLE_BEAT;
            self.told_player = self.player.clone();
            self.send(&ToHost::Player(self.player.clone()));
        }
        let mut flight = self.flight.as_mut().filter(|flight| !flight.is_done && !self.is_flight_in_doubt);
        let wanted = flight.as_mut().and_then(|flight| Some((flight.launch.flight, flight.want()?)));
        if now >= self.next_datagram {
            let (up, next) = flight.map_or((Up::default(), now + IDLE_BEAT), |flight| flight.datagram(now));
            self.next_datagram = next;
            self.outgoing.push(Packet::Datagram(protocol::encode(&up)));
        }
        if let Some((flight, from)) = wanted {
            self.send(&ToHost::Want { flight, from });
        }
        self.next_datagram
    }

    fn send(&mut self, message: &ToHost) {
        self.outgoing.push(Packet::Message(protocol::encode(message)));
    }

    /// Sends a message that only a member may.
    fn send_inside(&mut self, message: &ToHost) {
        if matches!(self.standing, Standing::Inside) {
            self.send(message);
        }
    }

    pub fn say(&mut self, line: &str) {
        let line = text::plain(line, limits::LONGEST_LINE);
        if !line.is_empty() {
            self.send_inside(&ToHost::Say(line));
        }
    }

    /// They count from the next launch.
    pub fn set_personal(&mut self, personal: String) {
        if personal != self.personal {
            self.personal = personal.clone();
            self.send_inside(&ToHost::Personal(personal));
        }
    }

    pub fn take_seat(&mut self) {
        if let Some(flight) = &mut self.flight {
            flight.is_seated = true;
            let serial = flight.launch.flight;
            self.send_inside(&ToHost::Seated { flight: serial });
        }
    }

    /// Takes this machine's state after a tick. With none, the flight has been left half way.
    pub fn check(&mut self, state: Option<State>, is_last: bool) {
        let Some(flight) = self.flight.as_mut().filter(|flight| !flight.is_done) else { return };
        flight.is_done = is_last;
        match state {
            Some(state) => flight.note_own_state(state),
            None => flight.forget_states(),
        }
        self.compare_states();
    }

    fn compare_states(&mut self) {
        let Some(flight) = self.flight.as_mut().filter(|flight| !flight.is_settled) else { return };
        let serial = flight.launch.flight;
        match flight.compare() {
            Verdict::Open => {}
            Verdict::Settled => {
                flight.is_settled = true;
                self.send_inside(&ToHost::Done { flight: serial });
            }
            Verdict::Desync(state) => {
                flight.give_up();
                let is_connected = matches!(self.standing, Standing::Inside);
                self.send_inside(&ToHost::Desync { flight: serial, state: state.clone() });
                self.standing = Standing::Departed(state);
                if !is_connected {
                    self.report_desync(Vec::new());
                }
            }
        }
    }

    /// `theirs` are the parts of the host's state, if it could say.
    fn report_desync(&mut self, theirs: Vec<Part>) {
        if let Standing::Departed(State { tick, parts }) = std::mem::replace(&mut self.standing, Standing::Comparing) {
            self.chores.push_back(Chore::Report(Desync { tick, player: self.room.own_name(), own: parts, theirs }));
            self.end(Farewell::Desync, Farewell::Desync.problem());
        }
    }

    /// Takes the path of what [`Chore::Report`] has written.
    pub fn set_report(&mut self, path: String) {
        if let Standing::Ended(problem) = &mut self.standing {
            problem.report = path.into();
        }
    }

    pub fn room(&self) -> Room {
        let mut room = self.room.describe();
        room.stage = match &self.standing {
            Standing::Connecting | Standing::Comparing | Standing::Entering => Stage::CONNECTING,
            Standing::Asking(problem) => {
                room.problem = problem.clone();
                Stage::ASKING
            }
            Standing::Fetching(fetching) => {
                room.progress = fetching.progress();
                Stage::FETCHING
            }
            Standing::Departed(_) => Stage::FLYING,
            // Its problem lacks the report so far.
            Standing::Ended(_) if matches!(self.chores.back(), Some(Chore::Report(_))) => Stage::FLYING,
            Standing::Ended(problem) => {
                room.problem = problem.clone();
                Stage::ENDED
            }
            Standing::Inside => match &self.flight {
                Some(flight) if !flight.is_done && !flight.has_started() => Stage::LOADING,
                Some(flight) if !flight.is_done && !flight.is_seated => {
                    room.progress = f64::from(flight.ticks_run) / f64::from(flight.known_ticks().max(1));
                    Stage::CATCHING_UP
                }
                Some(flight) if !flight.is_done => Stage::FLYING,
                _ => Stage::LOBBY,
            },
        };
        room
    }
}
