//! Takes part in a party with no window, and tells of it in the terminal.

use sortie_files::report;
use sortie_host::{
    journal::LAST_TICK,
    lockstep::{self, Party},
    quit,
    session::Run,
    shell::party::Summons,
};
use sortie_sdk::{
    abi::host::lobby::{ContactKind, LineKind, Reach, Room, Stage},
    prelude::*,
    words::english,
};
use std::time::{Duration, Instant};

/// How long it sleeps when there is nothing to do.
const POLL_INTERVAL: Duration = Duration::from_millis(8);
/// A flight that is behind is simulated for this long between looks at the party.
const LONGEST_HURRY: Duration = Duration::from_millis(50);
/// In a flight, the room is read this often.
const BETWEEN_ROOMS: Duration = Duration::from_millis(100);

pub fn rest() {
    std::thread::sleep(POLL_INTERVAL);
}

/// An error whose message may be a phrase, in English.
pub fn in_english(error: Error) -> Error {
    let message = english(&error.message).trim_end_matches('.').into();
    Error { message, help: english(&error.help).as_ref().into(), ..error }
}

/// Says who will be contacted, besides the other players.
pub fn tell_of_contacts(party: Party, reach: &Reach, invite: &str) -> Result {
    for contact in party.lobby.contacts(reach, invite.into()).map_err(in_english)? {
        let what = match contact.kind {
            ContactKind::RELAY => "contacting the relay",
            ContactKind::DNS => "asking this system's name server for",
            ContactKind::MULTICAST => "announcing the game to",
            _ => continue,
        };
        report::tell(format_args!("{what} {}", report::printable(&contact.address)));
    }
    Ok(())
}

/// An error if this machine is out of the party.
pub fn check_room(room: &Room) -> Result {
    if room.stage == Stage::ENDED { Err(lockstep::error_of(&room.problem)) } else { Ok(()) }
}

/// What was measured in a flight.
#[derive(Default)]
pub struct Measures {
    /// The time spent simulating.
    pub simulating: Duration,
    /// When the player took their seat.
    pub seated_at: Option<Instant>,
    /// The longest time since then from one confirmed tick to the next.
    pub longest_wait: Duration,
}

#[derive(Default)]
pub struct Terminal {
    /// The serial of the last line of chat that has been told.
    told: u32,
    /// The code of a listed game, as it was last told.
    code: String,
    /// A flight that this machine has been called to.
    pub summons: Option<Summons>,
}

impl Terminal {
    /// Does the party's chores, tells of what is new, and gives the room.
    pub fn attend(&mut self, party: Party) -> Result<Room> {
        let departure = party.lockstep.poll()?.into_option();
        let room = party.lobby.room()?;
        self.tell_of_news(&room);
        if let Some(departure) = departure {
            self.summons = Some(Summons { departure, room: room.clone() });
        }
        Ok(room)
    }

    fn tell_of_news(&mut self, room: &Room) {
        for line in room.chat.iter().filter(|line| line.serial > self.told) {
            let name = &line.name;
            report::tell(report::printable(&match line.kind {
                LineKind::SAID => format!("<{name}> {}", line.text),
                LineKind::JOINED => format!("* {name} has joined"),
                LineKind::RETURNED => format!("* {name} is back"),
                LineKind::KICKED => format!("* {name} was put out"),
                LineKind::DROPPED => format!("* {name} has dropped. {}", english(&line.text)),
                _ => format!("* {name} has left"),
            }));
        }
        self.told = room.chat.last().map_or(0, |line| line.serial);
        if *room.code != *self.code && room.stage != Stage::CONNECTING {
            self.code = room.code.to_string();
            report::tell(format_args!("the code for the local network is {}", self.code));
        }
    }

    /// Runs a shared flight to its end. `should_stop` is asked now and then whether this machine is to end it sooner.
    pub fn fly(&mut self, run: &mut Run, mut should_stop: impl FnMut(&Room) -> bool) -> Result<Measures> {
        let party = Party::of(&run.mission)?;
        let mut measures = Measures::default();
        let mut next_room = Instant::now();
        let mut last_advance: Option<Instant> = None;
        while !run.is_done(LAST_TICK) {
            if Instant::now() >= next_room || quit::is_asked() {
                next_room = Instant::now() + BETWEEN_ROOMS;
                let room = self.attend(party)?;
                if quit::is_asked() && !room.is_host {
                    break;
                }
                if quit::is_asked() || should_stop(&room) {
                    party.lockstep.stop()?;
                }
                if measures.seated_at.is_none() && room.stage == Stage::FLYING {
                    measures.seated_at = Some(Instant::now());
                }
            }
            run.exchange(Vec::new())?;
            let began = Instant::now();
            if !run.advance_shared()? {
                rest();
                continue;
            }
            while began.elapsed() < LONGEST_HURRY && run.advance_shared()? {}
            measures.simulating += began.elapsed();
            if measures.seated_at.is_some()
                && let Some(before) = last_advance.replace(Instant::now())
            {
                measures.longest_wait = measures.longest_wait.max(began - before);
            }
        }
        Ok(measures)
    }
}
