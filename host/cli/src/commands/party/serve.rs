//! `sortie serve`.

use super::{
    server_file::ServerFile,
    terminal::{Terminal, check_room, in_english, rest, tell_of_contacts},
};
use crate::{arguments::party::ServeArguments, commands::play::leave_party};
use serde_json::{Map, Value as Json, json};
use sortie_config::{from_json, plain_json};
use sortie_files::{folder_of, read_toml, report};
use sortie_host::{
    flights,
    journal::LAST_TICK,
    lockstep::Party,
    mission::Start,
    quit,
    session::{Context, FlightOptions, Run, Timing, protect_inputs, value_of},
    shell::party::Summons,
};
use sortie_sdk::{
    abi::host::{
        lobby::{Hosting, Member, ReachKind, Room, Stage},
        world::SEATS,
    },
    events::requests::Fly,
    options,
    prelude::*,
};
use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

/// What a player may choose of their ship. Anything else in their profile is left out.
const CHOICES: [&str; 4] = ["type", "guns", "racks", "team"];
/// A flight of a rotation ends when nobody has been connected for this long.
const DESERTED_FOR: Duration = Duration::from_secs(30);

struct Server<'a> {
    context: &'a Context,
    arguments: &'a ServeArguments,
    file: ServerFile,
    /// In the order in which they are flown.
    missions: Vec<PathBuf>,
    /// A flight starts when this many players have joined.
    needs: usize,
    seats: usize,
    carried: Value,
    terminal: Terminal,
}

pub fn serve(context: &Context, arguments: &ServeArguments) -> Result {
    quit::listen();
    let mut server = Server::new(context, arguments)?;
    server.check_missions()?;
    let served = server.open().and_then(|()| server.fly_each());
    if served.is_err() {
        leave_party(&context.idle()?);
    }
    served
}

/// Finds what would stop `serve --config`, and opens nothing.
pub fn check_server_file(context: &Context, path: &Path) -> Result {
    let arguments = ServeArguments { config: Some(path.into()), ..ServeArguments::default() };
    let server = Server::new(context, &arguments)?;
    Party::of(&context.idle()?)?.lobby.contacts(&server.file.reach(), "".into()).map_err(in_english)?;
    server.check_missions()
}

fn name_of(mission: &Path) -> String {
    mission.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl<'a> Server<'a> {
    fn new(context: &'a Context, arguments: &'a ServeArguments) -> Result<Self> {
        let file = ServerFile::load(arguments.config.as_deref())?;
        let mut missions = Vec::from_iter(arguments.mission.clone());
        if let Some(config) = arguments.config.as_deref().filter(|_| missions.is_empty()) {
            for mission in &file.missions {
                let beside = folder_of(config).join(mission);
                missions.push(if beside.is_file() { beside } else { mission.into() });
            }
            if missions.is_empty() {
                let error = Error::new(format_args!("{} lists no missions", config.display()));
                return Err(error.help("add a line such as missions = [\"arena-rubble\"]."));
            }
        }
        let needs = arguments.seats.unwrap_or(file.seats as usize);
        let seats = needs + arguments.spare.unwrap_or(file.spare) as usize;
        if seats > SEATS as usize {
            let error = Error::new(format_args!("that makes {seats} seats, and a game has at most {SEATS}"));
            return Err(error.help("give fewer seats, or fewer spare ones."));
        }
        let carried = match &arguments.carry {
            Some(path) => value_of(&read_toml(path)?),
            None => file.carry.as_ref().map(value_of).unwrap_or_default(),
        };
        Ok(Self { context, arguments, file, missions, needs, seats, carried, terminal: Terminal::default() })
    }

    fn is_rotation(&self) -> bool {
        self.arguments.mission.is_none()
    }

    fn start(&self, carried: Value) -> Result<Start> {
        let mut start = self.context.start(self.context.shell.config(&carried)?);
        options::CARRIED.write(&mut start.options, carried);
        Ok(start)
    }

    fn flight_options(&self, mission: &Path) -> FlightOptions {
        let random = || SystemTime::UNIX_EPOCH.elapsed().map_or(1, |since| since.as_micros() as u32);
        FlightOptions {
            mission: mission.into(),
            seed: self.arguments.seed.or(if self.is_rotation() { Some(random()) } else { None }),
            record: self.arguments.record.clone(),
            trace: self.arguments.trace.clone(),
            watch: self.arguments.watch.clone(),
            ..FlightOptions::default()
        }
    }

    /// What is wrong with a mission is better heard before anyone has joined.
    fn check_missions(&self) -> Result {
        self.file.check_ships(&self.context.idle()?.content.stems("ships")?)?;
        for mission in &self.missions {
            let mut flight = self.flight_options(mission);
            flight.inputs.extend(self.arguments.config.iter().chain(&self.arguments.carry).cloned());
            protect_inputs(&flight, None)?;
            let only_loading =
                FlightOptions { mission: mission.clone(), seats: Some(self.seats), ..FlightOptions::default() };
            let start = self.start(self.carried.clone())?;
            self.context.setup.notices.silently(|| Run::fly(self.context, &only_loading, start, None))?;
        }
        Ok(())
    }

    /// Opens the game, and prints its invite.
    fn open(&mut self) -> Result {
        let idle = self.context.idle()?;
        let party = Party::of(&idle)?;
        let mut reach = self.file.reach();
        // An address on the command line, by itself, contacts nothing.
        if self.arguments.reach.listen.is_some() {
            reach.kind = ReachKind::ADDRESS;
        }
        if self.arguments.local_network {
            reach.kind = ReachKind::LOCAL_NETWORK;
        }
        let reach = self.arguments.reach.over(reach);
        tell_of_contacts(party, &reach, "")?;
        let (title, most) = (self.file.title.clone().into(), self.seats as u32);
        party
            .lobby
            .host(&Hosting { reach, title, most, is_dedicated: true, ..Hosting::default() })
            .map_err(in_english)?;
        party.lobby.set_plan(&self.plan(0))?;
        loop {
            let room = self.terminal.attend(party)?;
            check_room(&room)?;
            if !room.invite.is_empty() {
                report::print(json!({ "invite": *room.invite }));
                return Ok(());
            }
            rest();
        }
    }

    fn plan(&self, round: usize) -> Fields {
        let names: Vec<String> = self.missions.iter().map(|mission| name_of(mission)).collect();
        let mut plan = Fields::default()
            .with("mission", names[round % names.len()].clone())
            .with("title", self.file.title.clone())
            .with("rotation", from_json(&json!(names)))
            .with("seats", self.needs as u32)
            .with("carried", self.carried.clone())
            .with("waits_for_ready", self.file.waits_for_ready);
        if !self.file.ships.is_empty() {
            plan.set("ships", from_json(&json!(self.file.ship_names())));
        }
        plan
    }

    fn fly_each(&mut self) -> Result {
        for round in 0.. {
            let Some(summons) = self.gather(round)? else { return Ok(()) };
            let mut run = self.load(&self.missions[round % self.missions.len()], &summons)?;
            let seconds = self.fly(&mut run, &summons)?;
            let is_last = !self.is_rotation() || quit::is_asked();
            if is_last {
                leave_party(&run.mission);
            }
            report::print(run.summary(seconds));
            if is_last {
                break;
            }
        }
        Ok(())
    }

    /// Waits for enough players, and launches them. There is no flight if the server is asked to quit first.
    fn gather(&mut self, round: usize) -> Result<Option<Summons>> {
        let idle = self.context.idle()?;
        let party = Party::of(&idle)?;
        party.lobby.set_plan(&self.plan(round))?;
        let interval = if round == 0 { 0.0 } else { self.file.interval };
        let earliest = Instant::now() + Duration::from_secs_f64(interval);
        while !quit::is_asked() {
            let room = self.terminal.attend(party)?;
            check_room(&room)?;
            if let Some(summons) = self.terminal.summons.take() {
                return Ok(Some(summons));
            }
            let are_ready = !self.file.waits_for_ready || room.members.iter().all(|member| member.is_ready);
            if room.members.len() >= self.needs && are_ready && Instant::now() >= earliest {
                let ids: Vec<u32> = room.members.iter().map(|member| member.id).collect();
                party.lobby.launch(&Fly::default().into(), ids[..].into(), self.seats as u32)?;
            } else {
                rest();
            }
        }
        leave_party(&idle);
        Ok(None)
    }

    /// What a member has chosen of their ship, as far as they may.
    fn choices_of(&self, member: &Member) -> Map<String, Json> {
        let mut ship = plain_json(member.profile.get("ship")).as_object().cloned().unwrap_or_default();
        let kind = ship.get("type").and_then(Json::as_str).unwrap_or_default();
        let is_allowed = self.file.ships.is_empty() || self.file.ship_names().contains(&kind);
        ship.retain(|key, _| CHOICES.contains(&&**key) && (is_allowed || key == "team"));
        ship
    }

    /// One player's choice of a ship that cannot be made does not stop the server.
    fn load(&self, mission: &Path, summons: &Summons) -> Result<Run> {
        let load_with = |carried: Value| {
            let mut start = self.start(carried)?;
            summons.seat_players(self.context, &mut start);
            Run::fly(self.context, &self.flight_options(mission), start, None)
        };
        let mut carried = plain_json(&self.carried).as_object().cloned().unwrap_or_default();
        let mut players = carried.get("players").and_then(Json::as_array).cloned().unwrap_or_default();
        players.resize(self.seats, json!({}));
        for (player, member) in players.iter_mut().zip(summons.members()) {
            if let (Some(player), Some(member)) = (player.as_object_mut(), member) {
                player.extend(self.choices_of(member));
            }
        }
        carried.insert("players".into(), players.into());
        load_with(from_json(&carried.into())).or_else(|error| {
            report::warning(&report::in_context("flying without the players' choices of ships", &error));
            load_with(self.carried.clone())
        })
    }

    /// Returns the seconds spent simulating.
    fn fly(&mut self, run: &mut Run, summons: &Summons) -> Result<f64> {
        let setup = &self.context.setup;
        let is_rotation = self.is_rotation();
        if is_rotation {
            if let Err(problem) = run.record(&flights::claim(&setup.home, &run.path), &[], false) {
                setup.notices.warn(&problem);
            }
            flights::prune(&setup.home, None);
        }
        let last_tick = self.arguments.ticks.unwrap_or(LAST_TICK);
        let first_tick = self.arguments.from_tick.min(last_tick);
        // A rotation goes on with those who are left.
        let needs = if is_rotation { 0 } else { self.needs };
        run.lead(summons, Timing { first_tick, last_tick, pace: self.arguments.pace, needs }, &[])?;
        report::tell(format_args!("flying {}", report::printable(&run.path)));

        let mut last_attended = Instant::now();
        let is_deserted = |room: &Room| {
            if room.members.iter().any(|member| member.is_connected) || room.stage == Stage::LOADING {
                last_attended = Instant::now();
            }
            is_rotation && last_attended.elapsed() > DESERTED_FOR
        };
        // After a signal the clock stops, and everyone ends on that tick.
        let measures = quit::patiently(|| self.terminal.fly(run, is_deserted))?;
        run.finish()?;
        Ok(measures.simulating.as_secs_f64())
    }
}
