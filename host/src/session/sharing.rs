//! Loads a flight that is shared with other machines, and runs it by their clock.

use super::{Context, Run, named_scripts};
use crate::{
    input::{Change, TimedChange},
    journal::{Header, LAST_TICK, Recording},
    lockstep::{ActionNumbers, Link, Party},
    mission::{Seats, Start},
    screen::Screen,
    shell::party::Summons,
    startup::StartupOptions,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};
use sortie_config::{from_json, plain_json};
use sortie_files::report;
use sortie_sdk::{
    abi::host::{
        lobby::{Cause, Member, Problem},
        lockstep::FlightTerms,
    },
    events::requests::Fly,
    options,
    prelude::*,
    words::verbatim,
};
use std::{path::Path, rc::Rc};

/// A refusal names this many files.
const MOST_FILES_NAMED: usize = 12;

/// What the machine that hosts tells the others of a flight.
#[derive(Serialize, Deserialize)]
struct Description {
    /// The first line of its recording, which has a version.
    header: Json,
    /// The players' actions, by their numbers on the wire.
    actions: Vec<String>,
}

/// How the clock of a flight runs.
#[derive(Clone, Copy)]
pub struct Timing {
    /// It starts when this many ticks have run.
    pub first_tick: u32,
    pub last_tick: u32,
    /// In times real time.
    pub pace: u32,
    /// It does not start until this many seats are taken.
    pub needs: usize,
}

impl Default for Timing {
    fn default() -> Self {
        Self { first_tick: 0, last_tick: LAST_TICK, pace: 1, needs: 0 }
    }
}

impl Context {
    /// The same with the mods of the party's host, if the player has just agreed to those.
    pub fn with_party_mods(&self) -> Option<Self> {
        let mods = self.shell.party.mods.take()?;
        Some(self.with(&StartupOptions { mods, has_only_given_mods: true, ..self.setup.startup.clone() }))
    }
}

impl Summons {
    /// On the machine that hosts, the member in each seat.
    pub fn members(&self) -> Vec<Option<&Member>> {
        let ids = self.departure.extras.get("members").items();
        let member = |seat: usize| {
            let id = ids.get(seat)?.number()?;
            self.room.members.iter().find(|member| f64::from(member.id) == id)
        };
        (0..self.departure.personal.len()).map(member).collect()
    }

    /// On the machine that hosts, gives a start its seats, and adds who is in each to what it carries.
    pub fn seat_players(&self, context: &Context, start: &mut Start) {
        let mut carried = plain_json(&options::CARRIED.read(&start.options)).as_object().cloned().unwrap_or_default();
        let given = carried.get("players").cloned().unwrap_or_default();
        let mut players = Vec::new();
        for (seat, member) in self.members().into_iter().enumerate() {
            let mut player = given[seat].as_object().cloned().unwrap_or_default();
            if let Some(member) = member {
                player.entry("pilot_name").or_insert(json!(*member.name));
                if plain_json(member.profile.get("ship"))["autopilot"] == true {
                    player.insert("autopilot".into(), json!(true));
                }
            } else {
                player.insert("empty".into(), json!(true));
            }
            players.push(player);
        }
        carried.insert("players".into(), json!(players));
        options::CARRIED.write(&mut start.options, from_json(&carried.into()));
        options::NETWORKED.write(&mut start.options, true);

        let local = self.departure.seat.unwrap_or(0) as usize;
        start.seats = Seats { count: players.len(), local, ..Seats::default() };
        for (seat, personal) in self.departure.personal.iter().enumerate() {
            let own = own_settings(context, start, personal);
            if !own.is_empty() {
                start.seats.settings.insert(seat, own);
            }
        }
    }
}

/// Those of a player's settings that are personal, allowed, and not the same as the flight's.
fn own_settings(context: &Context, start: &Start, personal: &str) -> Map<String, Json> {
    let mut own = Map::new();
    for (path, value) in serde_json::from_str::<Map<String, Json>>(personal).unwrap_or_default() {
        if let Ok(key) = context.setup.schema.key(&path)
            && key.setting.is_personal()
            && let Ok(value) = key.accept(&Node::from_value("", &from_json(&value)))
            && value != start.config.get(&key.path)
        {
            own.insert(key.path.clone(), value);
        }
    }
    own
}

fn cannot_load(details: Vec<String>) -> Problem {
    Problem {
        cause: Cause::CONTENT,
        message: tr!("The mission cannot be loaded as the host has it.").into(),
        details: details.into_iter().take(MOST_FILES_NAMED).map(Into::into).collect(),
        help: tr!("Both of you need the same files. Look in the folder data of the player's folder.").into(),
        ..Problem::default()
    }
}

impl Run {
    /// On the machine that hosts: has the others load this flight too. `played` lead up to its first tick.
    pub fn lead(&mut self, summons: &Summons, timing: Timing, played: &[TimedChange]) -> Result {
        let schema = &self.mission.store.setup.schema;
        let actions = ActionNumbers::players_actions(schema);
        let numbers = ActionNumbers::new(schema, &actions);
        let played: Vec<_> = played.iter().filter_map(|&timed| numbers.input_of(timed)).collect();
        let mut header = Header::new(&self.mission, &self.path, &self.start);
        named_scripts::add(&mut header.reads, &self.mission.content.tree);
        let header = json!(header);
        let Timing { first_tick, last_tick, pace, needs } = timing;
        let terms = FlightTerms {
            actions: actions.len() as u32,
            description: json!(Description { header, actions }).to_string().into(),
            first_tick,
            last_tick,
            pace,
            extras: Fields::default().with("needs", needs as u32),
        };
        let lockstep = Party::of(&self.mission)?.lockstep;
        lockstep.begin(&terms, played[..].into())?;
        self.share(Link::new(lockstep, numbers, summons.departure.seat.into_option(), pace));
        Ok(())
    }

    /// On a guest's machine: loads the flight as the host has. If it cannot, the guest leaves the party.
    pub fn follow(
        context: &Context,
        summons: &Summons,
        start: Start,
        screen: Option<&Rc<Screen>>,
    ) -> Result<Option<Self>> {
        let problem = match Self::load_described(context, summons, start, screen) {
            Ok(Ok(run)) => return Ok(Some(run)),
            Ok(Err(paths)) => {
                let differs = |path: &String| tr!("The file {path} differs, or is missing.", path = verbatim(path));
                cannot_load(paths.iter().map(differs).collect())
            }
            Err(error) => cannot_load(vec![verbatim(&report::in_full(&error))]),
        };
        Party::of(&context.idle()?)?.lockstep.refuse(&problem)?;
        Ok(None)
    }

    /// The inner error has the path of each file that is not the host's.
    fn load_described(
        context: &Context,
        summons: &Summons,
        mut start: Start,
        screen: Option<&Rc<Screen>>,
    ) -> Result<std::result::Result<Self, Vec<String>>> {
        let (terms, seat) = (&summons.departure.terms, summons.departure.seat.into_option());
        let schema = &context.setup.schema;
        let Description { header, actions } = serde_json::from_str(&terms.description).map_err(Error::new)?;
        let recording = Recording::from_peer(&header, schema)?;
        let content = recording.header.reads.content.clone();

        // Menus find the request that a flight was started by among its options.
        let name = Path::new(&recording.header.mission).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        start.options.0.extend(Event::from(Fly { mission: name.into(), ..Fly::default() }).fields.0);
        options::NETWORKED.write(&mut start.options, true);
        start.seats.local = seat.unwrap_or(0) as usize;
        let mut run = Self::replay(context, recording, start, screen)?;
        let differing = crate::journal::differing_files(&content, &run.mission);
        if !differing.is_empty() {
            return Ok(Err(differing));
        }
        let lockstep = Party::of(&run.mission)?.lockstep;
        run.share(Link::new(lockstep, ActionNumbers::new(schema, &actions), seat, terms.pace));
        Ok(Ok(run))
    }

    /// Whether it is a shared flight that is far behind the others.
    pub fn is_catching_up(&self) -> bool {
        self.link.as_ref().is_some_and(|link| link.is_catching_up(self.mission.ticks_run))
    }

    /// Sends the player's changes, and reads the shared clock.
    pub fn exchange(&mut self, own_changes: Vec<Change>) -> Result {
        let Some(link) = &mut self.link else { return Ok(()) };
        let ticks_run = self.mission.ticks_run;
        link.exchange(own_changes, ticks_run)?;
        if link.is_spent(ticks_run) {
            // The clock may have stopped at the very tick that has run.
            return link.check(&self.mission);
        }
        if link.is_paced {
            let is_hurried = link.is_catching_up(ticks_run);
            let outlook = if is_hurried || link.seat.is_none() { None } else { Some(link.outlook()?) };
            self.mission.look_ahead(outlook);
            self.mission.registry.set(options::HURRIED, is_hurried);
        }
        Ok(())
    }

    /// Runs the next tick of a shared flight, if it is due. Returns whether it was.
    pub fn advance_shared(&mut self) -> Result<bool> {
        let ticks_run = self.mission.ticks_run;
        let Some(link) = self.link.as_mut().filter(|link| link.is_tick_due(ticks_run)) else { return Ok(false) };
        let changes = link.take(&self.mission)?;
        self.schedule(changes.into_iter().map(|change| change.at(ticks_run)));
        self.advance([])?;
        if let Some(link) = &mut self.link {
            link.check(&self.mission)?;
        }
        Ok(true)
    }
}
