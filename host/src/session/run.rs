//! A mission under way, with the files that feed it and the files that it writes.

use super::Context;
use crate::{
    input::{Change, script},
    journal::{Recorder, Recording},
    mission::{Mission, Start},
    quit,
    screen::Screen,
    trace,
};
use serde_json::{Value as Json, json};
use sortie_config::{Config, from_json, plain_json};
use sortie_files::{OUTSIDE, folder_of, output::JsonLines, read_toml, report};
use sortie_sdk::{abi::space::TICKS_PER_SECOND, prelude::*, words};
use std::{
    collections::{BTreeMap, VecDeque},
    path::{Path, PathBuf},
    rc::Rc,
    time::Instant,
};

/// What the command line asks of a flight.
#[derive(Default)]
pub struct FlightOptions {
    /// A name in `missions/`, or a path.
    pub mission: PathBuf,
    pub seed: Option<u32>,
    /// Whether the computer flies the player's ship.
    pub autopilot: bool,
    /// The recording to write.
    pub record: Option<PathBuf>,
    /// A file of the player's actions.
    pub inputs: Option<PathBuf>,
    /// A TOML file of what the flight carries in.
    pub carry: Option<PathBuf>,
    /// The trace to write.
    pub trace: Option<PathBuf>,
    /// The ships whose state the trace has on each tick.
    pub watch: Vec<String>,
}

pub struct Run {
    pub mission: Mission,
    /// The mission's path in the file tree.
    pub path: String,
    pub start: Start,
    /// With `--dev`: each change that it has seen, its bearing after each tick, and the bearings of the run that it replaces.
    history: Vec<(u32, Change)>,
    bearings: Vec<u64>,
    former_bearings: Vec<u64>,
    /// Changes that are still to come, with their ticks.
    scripted: VecDeque<(u32, Change)>,
    /// Each with whether the player asked for it.
    recorders: Vec<(Recorder, bool)>,
    trace: Option<JsonLines>,
    /// The state hashes of a recording that are still to be checked.
    expected: BTreeMap<u32, String>,
    last_match: Option<u32>,
    differences: Vec<String>,
    /// How the run has departed from its recording.
    pub departure: Option<Error>,
}

/// Refuses to write over a file that the run reads.
pub fn protect_inputs(flight: &FlightOptions, output: Option<&Path>) -> Result {
    let real = |path: Option<&Path>| path?.canonicalize().ok().filter(|path| path.is_file());
    let inputs = [real(Some(&flight.mission)), real(flight.inputs.as_deref())];
    let outputs = [output, flight.record.as_deref(), flight.trace.as_deref()];
    match outputs.into_iter().filter_map(real).find(|output| inputs.contains(&Some(output.clone()))) {
        Some(path) => Err(Error::new(format_args!("{} would be read and then overwritten", path.display()))
            .help("write to another file.")),
        None => Ok(()),
    }
}

fn value_of(node: &Node) -> Value {
    match &node.value {
        Value::List(_) => Value::List(node.children.iter().map(value_of).collect()),
        Value::Table(_) => node
            .children
            .iter()
            .fold(Fields::default(), |fields, child| fields.with(child.key.clone(), value_of(child)))
            .into(),
        other => other.clone(),
    }
}

/// The path of the shipped or modded mission with this name.
pub fn find_by_name(mission: &Mission, given: &Path) -> Result<String> {
    let name = given.to_string_lossy();
    let is_it = |path: &String| {
        let file = path.trim_start_matches("missions/");
        let (stem, ending) = file.rsplit_once('.').unwrap_or((file, ""));
        [stem, file].map(Name::new).contains(&Name::new(&name.to_lowercase())) && mission.reader_of(ending).is_some()
    };
    if let Some(path) = mission.content.tree.list("missions")?.into_iter().find(is_it) {
        return Ok(path);
    }
    if given.components().count() > 1 {
        return Err(Error::new(format_args!("there is no mission file {}", given.display())).help("check the path."));
    }
    Err(words::unknown(format_args!("there is no mission {name:?}"), &name, &mission.content.stems("missions")?))
}

impl Run {
    /// Loads a mission as the command line asks.
    pub fn fly(
        context: &Context,
        flight: &FlightOptions,
        mut start: Start,
        screen: Option<&Rc<Screen>>,
    ) -> Result<Self> {
        quit::listen();
        protect_inputs(flight, None)?;
        let watched: Vec<Value> = flight.watch.iter().map(|name| name.clone().into()).collect();
        start.options = start.options.with("autopilot", flight.autopilot).with("watch", watched);
        if let Some(carried) = flight.carry.as_deref().map(read_toml).transpose()?.as_ref().map(value_of) {
            (start.config, start.options) = (context.shell.config(&carried)?, start.options.with("carried", carried));
        }
        start.seed = flight.seed.unwrap_or(start.seed);
        let scripted = flight.inputs.as_ref().map(|path| script::read(path, &context.setup.schema)).transpose()?;

        let with_slashes = flight.mission.to_string_lossy().replace('\\', "/");
        let file =
            [&*flight.mission, Path::new(&with_slashes)].into_iter().find(|file| file.exists() && !file.is_dir());
        start.tree.outside = file.map(|file| folder_of(file).into());
        let mission = Mission::start(&context.setup, start.clone(), screen)?;
        mission.usual_reader()?;
        let path = match file.and_then(Path::file_name) {
            Some(name) => format!("{OUTSIDE}{}", name.display()),
            None => find_by_name(&mission, &flight.mission)?,
        };

        let mut run = Self::load(mission, path, start, scripted.unwrap_or_default())?;
        run.trace = flight.trace.as_deref().map(JsonLines::create).transpose()?;
        flight.record.iter().try_for_each(|path| run.record(path, &[], true))?;
        Ok(run)
    }

    /// Loads the mission of a recording, with the recording's settings and actions.
    pub fn replay(
        context: &Context,
        recording: Recording,
        mut start: Start,
        screen: Option<&Rc<Screen>>,
    ) -> Result<Self> {
        start.config = start.config.replaying(&context.setup.schema, &recording.header.settings);
        start.options = start
            .options
            .with("autopilot", recording.header.autopilot)
            .with("carried", from_json(&recording.header.carried));
        (start.seed, start.tree.embedded) = (recording.header.seed, recording.header.files.clone());
        let mission = Mission::start(&context.setup, start.clone(), screen)?;
        let differences = recording.differences(&mission);
        if !differences.is_empty() {
            let message = format!("this recording may not play as it did: {}", differences.join("; "));
            context.setup.notices.warn(&Error::new(message));
        }
        let run = Self::load(mission, recording.header.mission, start, recording.changes)?;
        Ok(Self { expected: recording.hashes, differences, ..run })
    }

    pub fn load(mut mission: Mission, path: String, start: Start, scripted: Vec<(u32, Change)>) -> Result<Self> {
        mission.load(&path)?;
        let (recorders, trace, expected, last_match, differences, departure) = Default::default();
        let (history, bearings, former_bearings) = Default::default();
        Ok(Self {
            history,
            bearings,
            former_bearings,
            mission,
            path,
            start,
            scripted: scripted.into(),
            recorders,
            trace,
            expected,
            last_match,
            differences,
            departure,
        })
    }

    pub fn option(&self, name: &str) -> &Value {
        self.start.options.get(name)
    }

    pub fn config(&self) -> &Config {
        &self.start.config
    }

    /// Takes the settings that cannot change the simulation.
    pub fn reconfigure(&mut self, context: &Context) -> Result {
        let simulation = self.start.config.simulation(&context.setup.schema);
        self.start.config =
            context.shell.config(self.start.options.get("carried"))?.replaying(&context.setup.schema, &simulation);
        self.mission.registry.reconfigure(self.start.config.clone(), &self.mission.world);
        Ok(())
    }

    /// Records it from now on, after the changes that have brought it here.
    pub fn record(&mut self, path: &Path, past: &[(u32, Change)], is_asked_for: bool) -> Result {
        let mut recorder = Recorder::create(path, &self.mission, &self.path, &self.start)?;
        past.iter().try_for_each(|&(tick, change)| recorder.action(&self.mission, tick, change))?;
        (self.mission.ticks_run > 0).then(|| recorder.checkpoint(&self.mission)).transpose()?;
        self.recorders.push((recorder, is_asked_for));
        Ok(())
    }

    /// Writes to each recording. The game goes on without one that nobody asked for, as when the disk fills.
    fn write(&mut self, write: impl Fn(&mut Recorder, &Mission) -> Result) -> Result {
        let mut outcome = Ok(());
        self.recorders.retain_mut(|(recorder, is_asked_for)| {
            let Err(problem) = write(recorder, &self.mission) else { return true };
            match is_asked_for {
                true => outcome = Err(problem),
                false => self.mission.store.setup.notices.warn(&problem),
            }
            false
        });
        outcome
    }

    /// Becomes what another run was, from the start: it takes its actions, and writes its files afresh.
    pub fn succeed(&mut self, mut old: Run) -> Result {
        old.finish()?;
        let [theirs, ours] = [&old, &*self].map(|run| run.mission.store.setup.clone());
        let renumbered = |(tick, change): (u32, Change)| {
            Some((tick, Change { action: ours.schema.action(&theirs.schema.actions[change.action].name)?, ..change }))
        };
        self.scripted = old.history.into_iter().chain(old.scripted).filter_map(renumbered).collect();
        self.former_bearings = old.bearings;
        self.trace = old.trace.map(|trace| JsonLines::create(&trace.path)).transpose()?;
        old.recorders.iter().try_for_each(|(recorder, is_asked_for)| self.record(&recorder.0.path, &[], *is_asked_for))
    }

    /// Whether the player's actions no longer mean what they did in the run that it replaces.
    pub fn has_parted(&self) -> bool {
        let tick = self.mission.tick() as usize;
        self.bearings.get(tick).zip(self.former_bearings.get(tick)).is_some_and(|(now, then)| now != then)
    }

    /// Hands it back to the player after a reload. What they did after this tick is forgotten, but not an input file's.
    pub fn carry_on(&mut self, former_ticks: u32) {
        let later: Vec<_> = self.scripted.drain(..).filter(|&(tick, _)| tick >= former_ticks).collect();
        self.former_bearings.clear();
        self.take_over(self.history.clone());
        self.scripted.extend(later);
    }

    /// Leaves the rest of a recording, and lets go of whatever it was holding. Returns the changes that it has played.
    pub fn take_over(&mut self, mut played: Vec<(u32, Change)>) -> Vec<(u32, Change)> {
        played.retain(|&(tick, _)| tick < self.mission.ticks_run);
        let last: BTreeMap<usize, Change> = played.iter().map(|&(_, change)| (change.action, change)).collect();
        self.scripted = last
            .into_values()
            .filter(|change| change.value != 0.0)
            .map(|change| (0, Change { value: 0.0, ..change }))
            .collect();
        self.expected.clear();
        played
    }

    /// Runs one tick, which sees the player's `changes` as well as the scripted ones.
    pub fn advance(&mut self, changes: impl IntoIterator<Item = Change>) -> Result {
        let due = self.scripted.partition_point(|&(tick, _)| tick <= self.mission.ticks_run);
        let is_dev = self.start.tree.watcher.is_some();
        for change in self.scripted.drain(..due).map(|(_, change)| change).chain(changes).collect::<Vec<_>>() {
            self.write(|recorder, mission| recorder.action(mission, mission.ticks_run, change))?;
            self.mission.actions.apply(change);
            self.history.extend(is_dev.then_some((self.mission.ticks_run, change)));
        }
        // If this tick crashes, its actions are in the file.
        self.write(|recorder, _| recorder.0.flush())?;
        self.mission.advance();
        self.bearings.extend(is_dev.then(|| self.mission.bearing()));
        self.trace.iter_mut().try_for_each(|file| trace::write(file, &self.mission))?;
        if let Some(expected) = self.expected.remove(&self.mission.tick()) {
            self.compare(expected == self.mission.state_hash());
        }
        if self.mission.is_over() && !self.expected.is_empty() {
            self.compare(false);
        }
        if self.mission.tick().is_multiple_of(TICKS_PER_SECOND) { self.checkpoint() } else { Ok(()) }
    }

    fn checkpoint(&mut self) -> Result {
        self.write(Recorder::checkpoint)
    }

    fn compare(&mut self, matches: bool) {
        let tick = self.mission.tick();
        if matches {
            self.last_match = Some(tick);
            return;
        }
        let when = self
            .last_match
            .map_or(format!("from tick {tick}"), |last| format!("between tick {} and tick {tick}", last + 1));
        let cause = match &self.differences[..] {
            [] => {
                "the plugins' versions and the content are the same, so a plugin was rebuilt or the file edited.".into()
            }
            differences => format!("since it was made, {}.", differences.join("; ")),
        };
        self.departure = Some(Error::new(format_args!("the game departs from the recording {when}")).help(cause));
        self.expected.clear();
    }

    /// Whether it has run `last_tick`, or ended before.
    pub fn is_done(&self, last_tick: u32) -> bool {
        self.mission.ticks_run > last_tick
            || self.has_parted()
            || (self.mission.is_over() && self.mission.ticks_run > 0)
    }

    /// Runs at full speed until it is done or asked to quit, and returns the seconds that took.
    pub fn rush(&mut self, last_tick: u32) -> Result<f64> {
        quit::listen();
        let began = Instant::now();
        while !self.is_done(last_tick) && (!quit::is_asked() || self.mission.ticks_run == 0) {
            self.advance([])?;
        }
        Ok(began.elapsed().as_secs_f64())
    }

    /// Completes every file, and says why the mission ended if anyone said.
    pub fn finish(&mut self) -> Result {
        let reason = self.mission.store.reason.take();
        if !reason.message.is_empty() {
            report::error(&Error { message: format!("the mission has ended: {reason}").into(), ..reason });
        }
        let recorded = if self.mission.ticks_run > 0 { self.checkpoint() } else { Ok(()) };
        recorded.and(self.trace.iter_mut().try_for_each(JsonLines::flush)).and(self.mission.finish())
    }

    /// The last line of `sim`.
    pub fn summary(&self, seconds: f64) -> Json {
        let mut line = json!({ "ticks": self.mission.tick(), "outcome": self.mission.outcome(), "state_hash": self.mission.state_hash(), "ships": 0 });
        for field in self.mission.summary().0 {
            line[&*field.key] = plain_json(&field.value);
        }
        line["seconds"] = json!(seconds);
        line
    }
}
