//! The interface `lockstep`.

use crate::{
    Network,
    client::{Chore, Flight},
    machine::{change_party, machine, with_party},
    party::Traffic,
    protocol::{self, Desync, Farewell, Frame, Launch, Part, SeatInputs, State, TICKS_PER_FRAME, limits, real_value},
    transport::Shared,
};
use sortie_sdk::{
    abi::host::{
        lobby::{Cause, Problem},
        lockstep::{Clock, Departure, FlightTerms, Input, InputKind, Lockstep, StatePart},
    },
    prelude::*,
    tracing,
    words::verbatim,
};
use std::time::{Duration, Instant};

/// The rest of a launch is a few numbers.
const LONGEST_DESCRIPTION: usize = limits::LARGEST_TO_GUEST - 100;
const FLUSH_POLL: Duration = Duration::from_millis(5);

fn with_flight<T: Default>(work: impl FnOnce(&mut Flight) -> T) -> T {
    with_party(|party| party.client.flight.as_mut().map(work).unwrap_or_default())
}

fn from_wire(input: &protocol::Input, tick: u32, seat: u8) -> Input {
    let action = input.action().unwrap_or_default().into();
    let base = Input { tick, seat: seat.into(), action, ..Input::default() };
    let with_text = |kind: InputKind, text: String| Input { kind, text: text.into(), ..base.clone() };
    match input {
        protocol::Input::Value { value, .. } => Input { kind: InputKind::VALUE, value: real_value(*value), ..base },
        protocol::Input::Letter { letter, .. } => with_text(InputKind::TEXT, letter.to_string()),
        protocol::Input::Away => Input { kind: InputKind::AWAY, ..base },
        protocol::Input::Present(table) => with_text(InputKind::PRESENT, table.clone()),
        protocol::Input::Arrival(table) => with_text(InputKind::ARRIVAL, table.clone()),
    }
}

/// What a player does. Only the server makes the other kinds.
fn to_wire(input: &Input) -> Vec<protocol::Input> {
    let action = u16::try_from(input.action).unwrap_or(u16::MAX);
    match input.kind {
        InputKind::VALUE => vec![protocol::Input::value(action, input.value)],
        InputKind::TEXT => input.text.chars().map(|letter| protocol::Input::Letter { action, letter }).collect(),
        _ => Vec::new(),
    }
}

/// The frames of the ticks before a flight's first.
fn frames_of(played: &[Input], first_tick: u32) -> Vec<Frame> {
    let mut frames = vec![Frame::new(); first_tick.div_ceil(TICKS_PER_FRAME) as usize];
    for input in played {
        let Some(frame) = frames.get_mut(input.tick.div_ceil(TICKS_PER_FRAME) as usize) else { continue };
        let seat = input.seat as u8;
        match frame.last_mut() {
            Some(last) if last.seat == seat => last.inputs.extend(to_wire(input)),
            _ => frame.push(SeatInputs { seat, inputs: to_wire(input) }),
        }
    }
    frames
}

fn state_parts(parts: Vec<Part>) -> Vec<StatePart> {
    parts.into_iter().map(|part| StatePart { name: part.name.into(), hash: part.hash }).collect()
}

impl Network {
    /// Does what only the host program can. The party is not locked meanwhile, so its clock runs on.
    fn do_chores(&self, shared: &Shared) -> Result {
        let (chore, desync, wanted) = {
            let mut party = shared.lock();
            let chore = party.client.chores.pop_front();
            match &mut party.server {
                Some(server) => (chore, server.desyncs.pop(), server.mods.wanted().map(String::from)),
                None => (chore, None, None),
            }
        };
        if let Some(chore) = chore {
            self.do_guests_chore(shared, chore)?;
        }
        if let Some(desync) = desync {
            self.report(desync);
        }
        if let Some(id) = wanted {
            let packed = self.terms()?.pack(id.as_str().into());
            let packed = packed.inspect_err(|error| tracing::warn!("a guest cannot have a mod: {error}")).ok();
            shared.change(|party| {
                if let Some(server) = &mut party.server {
                    server.supply(&id, packed.map(Into::into));
                }
            });
        }
        Ok(())
    }

    fn do_guests_chore(&self, shared: &Shared, chore: Chore) -> Result {
        let terms = self.terms()?;
        let outcome = match chore {
            Chore::Compare(theirs) => terms.compare(theirs.as_str().into()).map(Option::from),
            Chore::Adopt { terms: theirs, parcels } => {
                terms.adopt(theirs.as_str().into(), parcels.as_slice().into()).map(|()| None)
            }
            Chore::Report(desync) => {
                let path = self.report(desync);
                shared.lock().client.set_report(path);
                return Ok(());
            }
        };
        let problem = outcome.unwrap_or_else(|error| {
            let message = tr!("The host's mods cannot be used here.").into();
            let details = vec![verbatim(&error.message).into()].into();
            Some(Problem { cause: Cause::MODS, message, details, ..Problem::default() })
        });
        shared.change(|party| party.client.judge_terms(problem));
        Ok(())
    }

    /// Returns the report's path, or nothing if it could not be written.
    fn report(&self, Desync { tick, player, own, theirs }: Desync) -> String {
        let (own, theirs) = (state_parts(own), state_parts(theirs));
        let written = self
            .terms()
            .and_then(|terms| terms.report(tick, player.as_str().into(), own[..].into(), theirs[..].into()));
        written.map(String::from).unwrap_or_else(|error| {
            self.host.warn(error);
            String::new()
        })
    }
}

impl Lockstep for Network {
    fn poll(&self) -> Result<sortie_sdk::abi_stable::std_types::ROption<Departure>> {
        let Some(shared) = machine().party.clone() else { return Ok(None.into()) };
        self.do_chores(&shared)?;
        let mut party = shared.lock();
        let is_new = std::mem::take(&mut party.client.has_departure);
        let departure = match &party.client.flight {
            // The machine that hosts has loaded its flight before its client hears of it.
            Some(Flight { launch, .. }) if is_new && party.server.is_none() => {
                let terms = FlightTerms {
                    description: launch.description.as_str().into(),
                    actions: launch.actions,
                    last_tick: launch.last_tick,
                    pace: launch.pace,
                    ..FlightTerms::default()
                };
                Some(Departure { terms, seat: launch.seat.map(u32::from).into(), ..Departure::default() })
            }
            _ => party.departure.take(),
        };
        Ok(departure.into())
    }

    fn begin(&self, terms: &FlightTerms, played: RSlice<'_, Input>) -> Result {
        if terms.description.len() > LONGEST_DESCRIPTION {
            let error = Error::new(tr!("This mission's own files are too large to send."));
            return Err(error.help(tr!("Put it in a mod, which the others can fetch.")));
        }
        let launch = Launch {
            description: terms.description.to_string(),
            actions: terms.actions,
            last_tick: terms.last_tick,
            pace: terms.pace,
            ..Launch::default()
        };
        let needs = terms.extras.get("needs").number().unwrap_or_default() as usize;
        let played = frames_of(&played, terms.first_tick);
        change_party(|party| {
            if let Some(server) = &mut party.server {
                server.begin(launch, played, needs, Instant::now());
            }
        });
        Ok(())
    }

    fn refuse(&self, problem: &Problem) -> Result {
        change_party(|party| match &mut party.server {
            Some(server) => server.finish(None),
            None => party.client.end(Farewell::Content, problem.clone()),
        });
        Ok(())
    }

    fn take_seat(&self) -> Result {
        change_party(|party| {
            party.traffic = Traffic::default();
            party.client.take_seat();
        });
        Ok(())
    }

    fn send(&self, inputs: RSlice<'_, Input>) -> Result {
        let now = Instant::now();
        with_flight(|flight| {
            for input in inputs.iter().flat_map(to_wire) {
                flight.send(input, now);
            }
        });
        Ok(())
    }

    fn clock(&self) -> Result<Clock> {
        let now = Instant::now();
        let running = with_party(|party| {
            // A flight that has not been handed over yet is not the one that is being asked about.
            let is_replaced = party.client.has_departure && party.server.is_none();
            let flight = party.client.flight.as_ref().filter(|_| !is_replaced)?;
            Some(Clock {
                due: flight.due(now),
                confirmed: flight.confirmed(),
                arrival: flight.arrival(now),
                round_trip: party.client.round_trip.as_secs_f64(),
                has_stopped: flight.has_stopped(),
                is_settled: flight.is_settled,
                bytes_sent: party.traffic.sent,
                bytes_received: party.traffic.received,
                extras: Fields::default().with("cut_short", flight.is_cut_short),
            })
        });
        let gone =
            || Clock { has_stopped: true, extras: Fields::default().with("cut_short", true), ..Clock::default() };
        Ok(running.unwrap_or_else(gone))
    }

    fn take(&self, tick: u32) -> Result<RVec<Input>> {
        Ok(with_flight(|flight| {
            let mut taken = RVec::new();
            for SeatInputs { seat, inputs } in flight.take(tick) {
                taken.extend(inputs.iter().map(|input| from_wire(input, tick, *seat)));
            }
            taken
        }))
    }

    fn unconfirmed(&self) -> Result<RVec<Input>> {
        Ok(with_flight(|flight| {
            let seat = flight.launch.seat.unwrap_or_default();
            flight.unconfirmed().map(|(tick, input)| from_wire(input, tick, seat)).collect()
        }))
    }

    fn check(&self, tick: u32, parts: RSlice<'_, StatePart>, is_last: bool) -> Result {
        let parts: Vec<Part> = parts.iter().map(|part| Part { name: part.name.to_string(), hash: part.hash }).collect();
        let state = if parts.is_empty() { None } else { Some(State { tick, parts }) };
        change_party(|party| {
            match (&mut party.server, &state) {
                (Some(server), Some(state)) => server.check(state.clone(), is_last),
                (Some(server), None) => server.finish(None),
                (None, _) => {}
            }
            party.client.check(state, is_last);
        });
        Ok(())
    }

    fn stop(&self) -> Result {
        change_party(|party| {
            if let Some(server) = &mut party.server {
                server.stop();
            }
        });
        Ok(())
    }

    fn flush(&self) -> Result {
        let shared = machine().leave();
        let Some(thread) = machine().thread.take() else { return Ok(()) };
        loop {
            let is_finished = thread.is_finished();
            if let Some(shared) = &shared {
                self.do_chores(shared)?;
            }
            if is_finished {
                return Ok(());
            }
            std::thread::sleep(FLUSH_POLL);
        }
    }
}
