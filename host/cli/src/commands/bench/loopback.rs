//! Measures real servers and players on the loopback address, in real time. `docs/prediction.md` says how.

use super::{
    Figures, prediction,
    processes::{BEHIND_DETOUR, DIRECT, Process, Server, home_with},
};
use serde_json::Value as Json;
use sortie_host::{
    journal::LAST_TICK,
    lockstep::{self, Conditions, Party},
    quit,
    session::{Context, Run},
    shell::party::Summons,
    startup::StartupOptions,
};
use sortie_sdk::{
    abi::{
        host::{
            lobby::{Joining, Reach, Stage},
            tools::{Plan, ScenarioRef},
            world::SEATS,
        },
        space::TICKS_PER_SECOND,
    },
    prelude::*,
};
use std::time::{Duration, Instant};

const BAD: Conditions =
    Conditions { round_trip: Duration::from_millis(150), jitter: Duration::from_millis(20), loss: 0.02 };
const HOPELESS: Conditions =
    Conditions { round_trip: Duration::from_millis(800), jitter: Duration::from_millis(400), loss: 0.15 };
const MOST_TRIES: u32 = 4;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const TEN_MINUTES: u32 = 600 * TICKS_PER_SECOND;

pub struct Loopback<'a> {
    files: &'a Fields,
    /// The plan's `loopback`: which missions are flown, and for how long.
    keys: &'a Fields,
}

fn number(figures: &Json, key: &str) -> f64 {
    figures[key].as_f64().unwrap_or_default()
}

impl<'a> Loopback<'a> {
    pub fn of(plan: &'a Plan) -> Option<Self> {
        let Value::Table(keys) = plan.extras.get("loopback") else { return None };
        Some(Self { files: &plan.files, keys })
    }

    fn text(&self, key: &str) -> &str {
        self.keys.get(key).text().unwrap_or_default()
    }

    pub fn measure(&self, context: &Context, name: &str, figures: &mut Figures) -> Result {
        for figure in self.fly_bot(context, name)?.0 {
            figures.set(&format!("live_{}", figure.key), figure.value.number().unwrap_or_default());
        }
        for size in ["small", "huge"] {
            figures.set(&format!("{size}_kb_a_second"), self.most_traffic(self.text(size))? / 1000.0);
        }
        figures.set("longest_wait_ms", self.longest_wait(Conditions::default())?);
        figures.set("longest_wait_beside_bad_ms", self.longest_wait(HOPELESS)?);
        for mission in ["campaign", "costliest"] {
            figures.set(&format!("{mission}_join_seconds"), self.join_late(self.text(mission))?);
        }
        Ok(())
    }

    /// A player with no window, whose stick never rests.
    fn player(&self, invite: &str, listen: &str) -> Result<Process> {
        let inputs = format!("data/{}", self.text("inputs"));
        Process::start(self.files, &["join", invite, "--headless", "--listen", listen, "--inputs", &inputs])
    }

    /// The most bytes a second that any of eight players sends and receives.
    fn most_traffic(&self, mission: &str) -> Result<f64> {
        let server = Server::start(self.files, &[mission, "--seats", "8", "--ticks", self.text("ticks")])?;
        let players: Result<Vec<Process>> = (0..SEATS).map(|_| self.player(&server.invite, DIRECT)).collect();
        // A machine that is too slow for nine games takes longer, which must not flatter the figure.
        let seconds = self.text("ticks").parse::<f64>().map_err(Error::new)? / f64::from(TICKS_PER_SECOND);
        let mut most: f64 = 0.0;
        for player in &mut players? {
            let network = player.read("network")?;
            most = most.max((number(&network, "bytes_sent") + number(&network, "bytes_received")) / seconds);
        }
        Ok(most)
    }

    /// The most milliseconds that a well-connected player waits for a tick, beside another who has these conditions.
    fn longest_wait(&self, conditions: Conditions) -> Result<f64> {
        // The server does not wait for the other, whose connection may be too bad to get in. That try does not count.
        let arguments = [self.text("small"), "--seats", "1", "--spare", "1", "--ticks", self.text("ticks")];
        for _ in 0..MOST_TRIES {
            let server = Server::start(self.files, &arguments)?;
            let (_detour, invite) = server.detour(conditions)?;
            let mut player = self.player(&server.invite, DIRECT)?;
            let mut other = self.player(&invite, BEHIND_DETOUR)?;
            let figures = player.read("network")?;
            if other.read("network").is_ok() {
                return Ok(number(&figures, "longest_wait"));
            }
        }
        Err(Error::new("the badly connected player never flew to the end"))
    }

    /// The seconds from asking to join until flying, ten minutes into a mission of four seats.
    /// No mission of the campaign lasts so long, so the rules that would end it are off.
    fn join_late(&self, mission: &str) -> Result<f64> {
        const ENDLESS: [&str; 2] = ["--set", "rules.enabled=false"];
        let first_tick = TEN_MINUTES.to_string();
        let last_tick = (TEN_MINUTES + 100).to_string();
        let timing = ["--seats", "1", "--spare", "3", "--from-tick", &first_tick, "--ticks", &last_tick];
        let server = Server::start(self.files, &[&[mission], &timing[..], &ENDLESS].concat())?;
        let (_detour, invite) = server.detour(BAD)?;
        let joining = ["join", &invite, "--headless", "--autopilot", "--listen", BEHIND_DETOUR];
        let mut player = Process::start(self.files, &[&joining[..], &ENDLESS].concat())?;
        Ok(number(&player.read("network")?, "join_seconds"))
    }

    /// Has the scenario's bot fly here, over a bad connection to a server, and gives its figures.
    fn fly_bot(&self, context: &Context, name: &str) -> Result<Fields> {
        let arguments = [self.text("duel"), "--seats", "1", "--ticks", self.text("duel_ticks")];
        let server = Server::start(self.files, &arguments)?;
        let (_detour, invite) = server.detour(BAD)?;
        let home = home_with(self.files)?;
        let startup =
            StartupOptions { home: Some(home.path().into()), mods: Vec::new(), ..context.setup.startup.clone() };
        let mut run = join(&context.with(&startup), &invite)?;
        let party = Party::of(&run.mission)?;
        let scenario = run.mission.registry.named::<ScenarioRef>(name).ok_or_else(|| Error::new("the bot is gone"))?;

        let mut changes = Vec::new();
        let mut next_frame = Instant::now();
        while !run.is_done(LAST_TICK) && !quit::is_asked() {
            next_frame += FRAME;
            std::thread::sleep(next_frame.saturating_duration_since(Instant::now()));
            party.lockstep.poll()?;
            run.exchange(std::mem::take(&mut changes))?;
            while run.advance_shared()? {
                scenario.watch(&run.mission.world, run.mission.events.as_slice().into(), 0.0)?;
            }
            if let Some(link) = run.link.as_ref().filter(|_| run.mission.ticks_run > TICKS_PER_SECOND) {
                changes = prediction::show(&run, scenario, link.clock.arrival)?;
            }
        }
        run.finish()?;
        party.lockstep.flush()?;
        scenario.figures()
    }
}

/// Joins a server, and loads its flight as a window would.
fn join(context: &Context, invite: &str) -> Result<Run> {
    let summons = wait_for_flight(context, invite)?;
    let run = Run::follow(context, &summons, context.start(context.config()?), None)?;
    let mut run = run.ok_or_else(|| Error::new("the server's mission cannot be loaded here"))?;
    if let Some(link) = &mut run.link {
        link.is_paced = true;
    }
    Ok(run)
}

fn wait_for_flight(context: &Context, invite: &str) -> Result<Summons> {
    let idle = context.idle()?;
    let party = Party::of(&idle)?;
    let reach = Reach { address: BEHIND_DETOUR.into(), ..Reach::default() };
    party.lobby.join(&Joining { reach, invite: invite.to_owned().into(), ..Joining::default() })?;
    party.lobby.set_ready(true)?;
    while !quit::is_asked() {
        let departure = party.lockstep.poll()?.into_option();
        let room = party.lobby.room()?;
        match (departure, room.stage) {
            (Some(departure), _) => return Ok(Summons { departure, room }),
            (None, Stage::ENDED | Stage::ASKING) => return Err(lockstep::error_of(&room.problem)),
            _ => std::thread::sleep(FRAME),
        }
    }
    Err(Error::new("joining was stopped"))
}
