//! Speech and faces, which the radio plays and times.

use super::{Executor, values};
use crate::{
    commands::Command,
    machine::{Call, Status},
    roster::PREFIX,
    rules,
};
use sortie_sdk::prelude::*;

/// What the radio calls each of a pilot's four films.
const FACES: [&str; 4] = ["talking", "laughing", "shared", "dying"];

pub fn has_speaker(host: &Host, name: &str) -> bool {
    host.files.exists(format!("radio/{name}.toml").as_str().into()) == Ok(true)
}

/// A file's name in lower case, without its folders or its ending.
fn stem(file: &str, ending: &str) -> String {
    let name = file.rsplit(['\\', '/']).next().unwrap_or_default().to_lowercase();
    name.strip_suffix(ending).unwrap_or(&name).to_owned()
}

impl Executor<'_> {
    pub(super) fn set_pilot(&mut self, record: usize, pilot: usize) -> Result {
        self.state.cast.pilots[record] = Some(pilot);
        let Some(ship) = self.object(record).filter(|&ship| self.is_ship(ship)) else { return Ok(()) };
        if let Some(&skill) = self.roster.tables.skills.get(pilot) {
            self.ask("set_pilot", values![self.name(ship), "veteran", skill])?;
        }
        self.give_voice(ship)
    }

    fn pilot_of(&self, ship: Object) -> Option<usize> {
        self.state.cast.pilots[self.record_of(ship)?]
    }

    /// Gives a ship the name, face and voice of its pilot.
    pub(super) fn give_voice(&mut self, ship: Object) -> Result {
        let Some(pilot) = self.pilot_of(ship) else { return Ok(()) };
        let speaker = rules::speaker(self.roster.number, pilot, self.game.side_of(self.world, ship));
        if !has_speaker(&self.game.host, &speaker) || !self.has_command("set_speaker") {
            return Ok(());
        }
        self.ask("set_speaker", values![self.name(ship), speaker])
    }

    /// Cuts in with a line. `how` is the table that the radio's command takes.
    pub(super) fn transmit(&mut self, speech: &str, how: Fields) -> Result {
        self.ask("transmit", values![format!("{PREFIX}line_{}", stem(speech, ".ut")), how])
    }

    pub(super) fn play_film(&mut self, film: &str, speech: &str, title: usize) -> Result {
        let portrait = format!("{PREFIX}{}", stem(film, ".fm8"));
        let title = self.roster.string(title).unwrap_or_default();
        self.transmit(speech, Fields::default().with("portrait", portrait).with("title", title))
    }

    /// The call's arguments are a ship or a pilot's number, a film and a speech file.
    pub(super) fn speak(&mut self, call: &Call) -> Result {
        let is_once = matches!(call.command, Command::CommsFromShipOnce | Command::CommsFromPilotOnce);
        let face = FACES.get(call.number(1) as usize).unwrap_or(&FACES[0]);
        let mut how = Fields::default().with("face", *face).with("once", is_once);
        if matches!(call.command, Command::CommsFromShip | Command::CommsFromShipOnce) {
            let ship = self.first_in(call, 0);
            let Some(pilot) = self.pilot_of(ship).filter(|_| self.game.is_intact(self.world, ship)) else {
                return Ok(());
            };
            how.set("from", self.name(ship));
            how.set("speaker", rules::speaker(self.roster.number, pilot, self.game.side_of(self.world, ship)));
        } else {
            how.set("speaker", rules::speaker(self.roster.number, call.number(0) as usize, Side::FRIENDLY));
        }
        self.transmit(&self.roster.dte.text(call.number(2)), how)
    }

    /// With no radio there is nothing to wait for.
    pub(super) fn wait_for_radio(&mut self, command: &str, waited: u32) -> Result<Status> {
        if self.has_command(command) { self.poll(command, &[], waited) } else { Ok(Status::Done) }
    }
}
