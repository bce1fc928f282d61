//! Takes the party through a flight: boarding, the clock, and the end.

use super::{
    PeerId, Server, Standing,
    flight::{Flight, Passenger, Phase},
    members::Member,
};
use crate::protocol::{
    self, BEAT, Check, Desync, Down, Farewell, Frame, Input, Launch, Packet, State, TICKS_PER_FRAME, ToGuest, ToHost,
    Up,
    limits::{self, check_size},
};
use serde_json::{Map, Value as Json};
use std::time::{Duration, Instant};

/// A batch is held for at most this many beats.
const MOST_BEATS_AHEAD: u32 = 25;
/// The computer flies for a player whose simulation is this many beats behind.
const MOST_BEATS_BEHIND: u32 = 125;
/// If this machine has been asleep for longer than this, the clock goes on from where it was, and does not burst.
const LONGEST_BURST: Duration = Duration::from_millis(500);

impl Server {
    /// Whether a flight has been launched, and is not over.
    pub fn is_flying(&self) -> bool {
        self.flight.as_ref().is_some_and(|flight| !matches!(flight.phase, Phase::Over))
    }

    /// Whether any guest still needs something of the flight.
    pub fn has_passengers(&self) -> bool {
        self.peers.iter().any(|(&id, peer)| id != super::LOCAL && peer.passenger.is_some())
    }

    pub(super) fn seat_of(&self, member: u32) -> Option<u8> {
        self.flight.as_ref()?.seat_of(member)
    }

    pub(super) fn is_lagging(&self, member: &Member) -> bool {
        let Some(flight) = self.flight.as_ref().filter(|flight| flight.is_open()) else { return false };
        let seat = flight.seats.iter().find(|seat| seat.member == Some(member.id));
        member.peer.is_some() && seat.is_some_and(|seat| seat.is_present == Some(false))
    }

    /// Gives these members the first seats of a new flight. Returns each seat's personal settings.
    pub fn prepare(&mut self, members: &[u32], seat_count: usize) -> Vec<String> {
        self.finish(None);
        let serial = self.flight.as_ref().map_or(0, Flight::serial) + 1;
        let mut flight = Flight::new(serial, members, seat_count);
        for peer in self.peers.values_mut() {
            peer.passenger = None;
        }
        let mut personal = Vec::new();
        for seat in &mut flight.seats {
            let member = seat.member.and_then(|id| self.member(id));
            seat.member = member.map(|member| member.id);
            personal.push(member.map(|member| member.personal.clone()).unwrap_or_default());
        }
        self.flight = Some(flight);
        personal
    }

    /// The flight has loaded here, so the others are to load it. `played` are the frames from before the launch.
    pub fn begin(&mut self, launch: Launch, played: Vec<Frame>, needs: usize, now: Instant) {
        // A guest's menus need the plan as it is now, when the flight is over.
        self.tell_of_tables(now);
        let Some(flight) = self.flight.as_mut().filter(|flight| matches!(flight.phase, Phase::Preparing)) else {
            return;
        };
        let pace = launch.pace.clamp(1, limits::FASTEST_PACE);
        flight.launch = Launch { flight: flight.serial(), pace, ..launch };
        flight.phase = Phase::Loading { since: now };
        flight.needs = needs;
        if played.iter().flatten().next().is_some() {
            for seat in &mut flight.seats {
                seat.is_present = None;
            }
        }
        flight.frames = played;
        // A window cannot draw until a tick has run, and its first frame is a part of loading.
        if flight.frames.is_empty() {
            flight.frames.push(Frame::new());
        }
        let mut boarding = Vec::new();
        for (&id, peer) in &self.peers {
            let seat = if let Standing::Member(member) = peer.standing { flight.seat_of(member) } else { None };
            if seat.is_some() || id == super::LOCAL {
                boarding.push((id, seat));
            }
        }
        for (id, seat) in boarding {
            self.board(id, seat);
        }
    }

    fn board(&mut self, id: PeerId, seat: Option<u8>) {
        let (Some(flight), Some(peer)) = (&self.flight, self.peers.get_mut(&id)) else { return };
        peer.passenger = Some(Passenger { seat, ..Passenger::default() });
        if let Some(member) = self.members.iter_mut().find(|member| member.peer == Some(id)) {
            member.player.is_ready = false;
        }
        let launch = Launch { seat, sealed: flight.sealed(), ..flight.launch.clone() };
        self.send(id, &ToGuest::Launch(launch));
    }

    /// Puts a member who has returned back in their seat.
    pub(super) fn board_again(&mut self, member: u32, id: PeerId) {
        let Some(flight) = &self.flight else { return };
        let Some(seat) = flight.seat_of(member) else { return };
        match flight.phase {
            Phase::Loading { .. } | Phase::Running { .. } => self.board(id, Some(seat)),
            Phase::Stopped { ticks } => {
                let stop = ToGuest::Stop { flight: flight.serial(), ticks };
                self.board(id, Some(seat));
                self.send(id, &stop);
            }
            Phase::Preparing | Phase::Over => {}
        }
    }

    /// Seats each member who is ready and not in the flight, while there is a seat that nobody is connected to.
    fn board_late_joiners(&mut self) {
        let is_outside = |peer: &PeerId| self.peers.get(peer).is_some_and(|peer| peer.passenger.is_none());
        let ready = self.members.iter().filter(|member| member.player.is_ready);
        let late: Vec<(u32, PeerId)> =
            ready.filter_map(|member| Some((member.id, member.peer.filter(is_outside)?))).collect();
        for (member, peer) in late {
            let Some(flight) = self.flight.as_mut().filter(|flight| flight.is_open()) else { return };
            let is_dropped = |id: u32| self.members.iter().any(|other| other.id == id && other.peer.is_none());
            let seats = &flight.seats;
            let own = seats.iter().position(|seat| seat.member == Some(member));
            let empty = || seats.iter().position(|seat| seat.member.is_none());
            let forsaken = || seats.iter().position(|seat| seat.member.is_some_and(is_dropped));
            if let Some(index) = own.or_else(empty).or_else(forsaken) {
                flight.seats[index].member = Some(member);
                self.board(peer, Some(index as u8));
            }
        }
    }

    pub(super) fn receive_of_flight(&mut self, id: PeerId, message: ToHost) -> Result<(), Farewell> {
        let (ToHost::Seated { flight: serial }
        | ToHost::Want { flight: serial, .. }
        | ToHost::Desync { flight: serial, .. }
        | ToHost::Done { flight: serial }) = message
        else {
            return Err(Farewell::Nonsense);
        };
        // It may have been on its way when the next flight was launched.
        let Some(flight) = self.flight.as_ref().filter(|flight| flight.serial() == serial) else { return Ok(()) };
        let Some(peer) = self.peers.get_mut(&id) else { return Ok(()) };
        let Some(passenger) = &mut peer.passenger else { return Ok(()) };
        match message {
            ToHost::Seated { .. } => passenger.is_seated = true,
            ToHost::Want { from, .. } => {
                if from < passenger.streamed || from >= flight.sealed() {
                    return Err(Farewell::Nonsense);
                }
                let frames = flight.frames_from(from);
                passenger.streamed = from + frames.len() as u32;
                self.send(id, &ToGuest::Frames { flight: serial, first: from, frames });
            }
            ToHost::Desync { state: State { tick, parts }, .. } => {
                peer.passenger = None;
                if std::mem::replace(&mut peer.has_departed, true) {
                    return Err(Farewell::Desync);
                }
                let own = flight.states.iter().find(|state| state.tick == tick);
                let own = own.map(|state| state.parts.clone()).unwrap_or_default();
                let member = self.members.iter().find(|member| member.peer == Some(id));
                let player = member.map(|member| member.player.name.clone()).unwrap_or_default();
                self.send(id, &ToGuest::Parts(own.clone()));
                if self.desyncs.len() < limits::MOST_DESYNCS {
                    self.desyncs.push(Desync { tick, player, own, theirs: parts });
                }
            }
            _ => peer.passenger = None,
        }
        Ok(())
    }

    pub(super) fn receive_inputs(&mut self, id: PeerId, up: Up, now: Instant) -> Result<(), Farewell> {
        let Some(flight) = self.flight.as_mut().filter(|flight| flight.serial() == up.flight) else { return Ok(()) };
        let Some(peer) = self.peers.get_mut(&id) else { return Ok(()) };
        let Some(passenger) = &mut peer.passenger else { return Ok(()) };
        passenger.ticks_run = passenger.ticks_run.max(up.ticks_run);
        let Some(seat) = passenger.seat.filter(|_| flight.is_open()) else { return Ok(()) };
        let Some(repeated) = passenger.batches.checked_sub(up.first) else { return Ok(()) };
        let latest = flight.sealed() + MOST_BEATS_AHEAD * flight.launch.pace;
        for mut batch in up.batches.into_iter().skip(repeated as usize) {
            check_size(batch.inputs.len(), limits::LONGEST_BATCH)?;
            if id != super::LOCAL {
                peer.inputs.spend(batch.inputs.len().max(1), now)?;
            }
            let is_players = |input: &Input| input.action().is_some_and(|own| u32::from(own) < flight.launch.actions);
            if !batch.inputs.iter().all(is_players) {
                return Err(Farewell::NotOwnAction);
            }
            batch.frame = batch.frame.min(latest);
            flight.seats[usize::from(seat)].batches.push_back(batch);
            passenger.batches += 1;
        }
        Ok(())
    }

    /// Starts the clock or moves it on, if either is due. While it runs, says when the next beat is.
    pub(super) fn beat_flight(&mut self, now: Instant) -> Option<Instant> {
        self.board_late_joiners();
        let mut next_beat = match self.flight.as_ref()?.phase {
            Phase::Loading { since } if self.may_start(since, now) => now,
            Phase::Running { next_beat } if now > next_beat + LONGEST_BURST => now,
            Phase::Running { next_beat } => next_beat,
            _ => return None,
        };
        while next_beat <= now {
            next_beat += BEAT;
            self.seal_frames(now);
        }
        let flight = self.flight.as_mut()?;
        flight.phase = Phase::Running { next_beat };
        if flight.ticks() > flight.launch.last_tick {
            self.stop();
        }
        Some(next_beat)
    }

    fn may_start(&self, since: Instant, now: Instant) -> bool {
        let passengers = || self.peers.values().filter_map(|peer| peer.passenger.as_ref());
        let needs = self.flight.as_ref().map_or(0, |flight| flight.needs);
        let has_enough = passengers().filter(|passenger| passenger.seat.is_some()).count() >= needs;
        has_enough && (passengers().all(|passenger| passenger.is_seated) || now > since + limits::TIME_FOR_LOADING)
    }

    /// Seals one beat's frames, and sends them.
    fn seal_frames(&mut self, now: Instant) {
        let mut news = self.news_of_seats(now);
        let Some(flight) = &mut self.flight else { return };
        for _ in 0..flight.launch.pace {
            flight.seal(std::mem::take(&mut news));
        }
        let frames = flight.latest_frames();
        let mut down = Down { flight: flight.serial(), sealed: flight.sealed(), acknowledged: 0, frames };
        for (&id, peer) in &self.peers {
            if let Some(passenger) = &peer.passenger {
                down.acknowledged = passenger.batches;
                self.outgoing.push((id, Packet::Datagram(protocol::encode(&down))));
            }
        }
    }

    /// For each seat, the input that tells the simulation who has come or gone, if anyone has.
    fn news_of_seats(&mut self, now: Instant) -> Vec<Option<Input>> {
        let Some(flight) = &mut self.flight else { return Vec::new() };
        let oldest_tick = flight.ticks().saturating_sub(MOST_BEATS_BEHIND * TICKS_PER_FRAME * flight.launch.pace);
        let is_at_controls = |member: &&Member| {
            let Some(peer) = member.peer.and_then(|peer| self.peers.get(&peer)) else { return false };
            let keeps_up = |passenger: &Passenger| passenger.is_seated && passenger.ticks_run >= oldest_tick;
            now < peer.last_heard + limits::SILENCE && peer.passenger.as_ref().is_some_and(keeps_up)
        };
        let mut news = Vec::new();
        for seat in &mut flight.seats {
            let member = self.members.iter().find(|member| Some(member.id) == seat.member).filter(is_at_controls);
            let was_present = seat.is_present.replace(member.is_some());
            news.push(match member {
                Some(member) if seat.known_member != Some(member.id) => {
                    seat.known_member = Some(member.id);
                    Some(Input::Arrival(arrival_of(member, &self.plan)))
                }
                Some(member) if was_present != Some(true) => Some(Input::Present(arrival_of(member, &self.plan))),
                None if was_present != Some(false) => Some(Input::Away),
                _ => None,
            });
        }
        news
    }

    /// Confirms no more ticks.
    pub fn stop(&mut self) {
        let Some(flight) = &mut self.flight else { return };
        match flight.phase {
            Phase::Preparing => self.finish(None),
            Phase::Loading { .. } | Phase::Running { .. } => {
                let ticks = flight.ticks();
                flight.phase = Phase::Stopped { ticks };
                let stop = ToGuest::Stop { flight: flight.serial(), ticks };
                self.send_to_each(&stop, |peer| peer.passenger.is_some());
            }
            Phase::Stopped { .. } | Phase::Over => {}
        }
    }

    /// Takes this machine's state after a tick, for the guests to compare theirs with.
    pub fn check(&mut self, state: State, is_last: bool) {
        let Some(flight) = &mut self.flight else { return };
        let (serial, check) = (flight.serial(), flight.note_state(state));
        if is_last {
            self.finish(Some(check));
        } else {
            self.send_to_each(&ToGuest::Check { flight: serial, check }, |peer| peer.passenger.is_some());
        }
    }

    /// Ends the flight, with this machine's last state if it has got that far.
    pub fn finish(&mut self, last: Option<Check>) {
        let Some(flight) = &self.flight else { return };
        match flight.phase {
            Phase::Over => return,
            Phase::Preparing => {}
            _ => self.stop(),
        }
        let Some(flight) = &mut self.flight else { return };
        flight.phase = Phase::Over;
        let over = ToGuest::Over { flight: flight.serial(), last };
        self.send_to_each(&over, |peer| peer.passenger.is_some());
        self.members.retain(|member| member.peer.is_some());
    }
}

/// What the simulation is told of a member who takes a seat: their name, and the plain entries of their `ship`.
/// If the plan lists `ships`, a `type` that is not among them is left out.
fn arrival_of(member: &Member, plan: &str) -> String {
    let plan: Json = serde_json::from_str(plan).unwrap_or_default();
    let profile: Json = serde_json::from_str(&member.player.profile).unwrap_or_default();
    let mut table: Map<String, Json> = profile["ship"].as_object().cloned().unwrap_or_default();
    table.retain(|_, value| !value.is_array() && !value.is_object());
    if plan["ships"].as_array().is_some_and(|allowed| !allowed.contains(&profile["ship"]["type"])) {
        table.remove("type");
    }
    if Json::from(table.clone()).to_string().len() > limits::LARGEST_ARRIVAL {
        table.clear();
    }
    table.insert("pilot_name".into(), member.player.name.clone().into());
    Json::from(table).to_string()
}
