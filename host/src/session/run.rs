//! A mission under way: it is fed its actions tick by tick, and each tick goes to whatever records or checks it.

use super::{Context, history::History, recorders::Recorders};
use crate::{
    input::{Change, TimedChange},
    journal::{Differences, Recording, Verifier},
    lockstep::Link,
    mission::{Mission, Start},
    quit,
    screen::Screen,
    trace,
};
use serde_json::{Value as Json, json};
use sortie_config::{Config, from_json, plain_json};
use sortie_files::{output::JsonLines, report};
use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    events::FieldValue,
    options::{self, HostOption},
    prelude::*,
};
use std::{
    collections::{BTreeMap, VecDeque},
    path::Path,
    rc::Rc,
    time::Instant,
};

/// A recording has the state's hash once in this many ticks.
const TICKS_BETWEEN_HASHES: u32 = TICKS_PER_SECOND;

pub struct Run {
    pub mission: Mission,
    /// The mission's path in the file tree.
    pub path: String,
    pub start: Start,
    /// How the run has departed from its recording.
    pub departure: Option<Error>,
    /// How many ticks ahead the picture is drawn, by the changes that are still to come.
    pub predicted_ticks: u32,
    /// There is one in a flight that is shared with other machines.
    pub link: Option<Link>,
    /// Changes that are still to come, from a file of inputs or a recording.
    scripted: VecDeque<TimedChange>,
    recorders: Recorders,
    trace: Option<JsonLines>,
    /// There is one while a recording is being played.
    verifier: Option<Verifier>,
    /// It stays empty without `--dev`.
    history: History,
}

impl Run {
    /// Loads the mission at a path of the file tree.
    pub fn load(mut mission: Mission, path: String, start: Start, scripted: Vec<TimedChange>) -> Result<Self> {
        mission.load(&path)?;
        Ok(Self {
            mission,
            path,
            start,
            departure: None,
            link: None,
            predicted_ticks: 0,
            scripted: scripted.into(),
            recorders: Recorders::default(),
            trace: None,
            verifier: None,
            history: History::default(),
        })
    }

    /// Loads the mission of a recording, with the recording's settings, files and actions.
    pub fn replay(
        context: &Context,
        mut recording: Recording,
        mut start: Start,
        screen: Option<&Rc<Screen>>,
    ) -> Result<Self> {
        let setup = &context.setup;
        let header = &recording.header;
        start.config = start.config.replaying(&setup.schema, &header.settings_in_full(setup));
        options::AUTOPILOT.write(&mut start.options, header.autopilot);
        options::CARRIED.write(&mut start.options, from_json(&header.carried));
        options::PRACTICE.write(&mut start.options, header.practice);
        start.seed = header.seed;
        start.seats = crate::mission::Seats { local: start.seats.local, ..header.seats() };
        start.tree.embedded.extend(recording.reads().files);
        start.tree.hidings.retain(|hiding| header.has_mod(&hiding.owner));
        start.past = Rc::new(recording.past(setup)?);

        let mission = Mission::start(setup, start.clone(), screen)?;
        let differences = Differences::find(&recording, &mission);
        differences.check_mods()?;
        // A party refuses a flight that differs, in words of its own.
        if let Some(warning) = differences.warning().filter(|_| !options::NETWORKED.read(&start.options)) {
            setup.notices.warn(&warning);
        }
        let mut run = Self::load(mission, header.mission.clone(), start, std::mem::take(&mut recording.changes))?;
        run.verifier = Some(Verifier::new(recording, differences));
        Ok(run)
    }

    /// Has it run by a party's clock. It is compared with the other machines from now on, and with no recording.
    pub(super) fn share(&mut self, link: Link) {
        self.link = Some(link);
        self.verifier = None;
    }

    /// An option as the run was started with it.
    pub fn get<T: FieldValue>(&self, option: HostOption<T>) -> T {
        option.read(&self.start.options)
    }

    pub fn config(&self) -> &Config {
        &self.start.config
    }

    /// Takes the settings that cannot change the simulation.
    pub fn reconfigure(&mut self, context: &Context) -> Result {
        let schema = &context.setup.schema;
        let simulation = self.start.config.simulation(schema);
        self.start.config = context.shell.config(&self.get(options::CARRIED))?.replaying(schema, &simulation);
        self.mission.reconfigure(self.start.config.clone());
        Ok(())
    }

    /// Gives an option a new value, for the plugins and for any recording that is begun from now on.
    pub fn set<T: FieldValue + Clone>(&mut self, option: HostOption<T>, value: T) {
        option.write(&mut self.start.options, value.clone());
        self.mission.registry.set(option, value);
    }

    /// Adds to the changes that are still to come.
    pub fn schedule(&mut self, changes: impl IntoIterator<Item = TimedChange>) {
        self.scripted.extend(changes);
        self.scripted.make_contiguous().sort_by_key(|timed| timed.tick);
    }

    /// Writes each event to a file from now on.
    pub fn trace_to(&mut self, path: &Path) -> Result {
        self.trace = Some(JsonLines::create(path)?);
        Ok(())
    }

    /// Records it from now on, after the changes that have brought it here.
    pub fn record(&mut self, path: &Path, played: &[TimedChange], is_asked_for: bool) -> Result {
        self.recorders.add(path, &self.mission, &self.path, &self.start, played, is_asked_for)
    }

    /// Runs one tick. It sees the scripted changes that are due, and then those of the player at this machine.
    pub fn advance(&mut self, own_changes: impl IntoIterator<Item = Change>) -> Result {
        let tick = self.mission.ticks_run;
        while let Some(due) = self.scripted.pop_front_if(|timed| timed.tick <= tick) {
            self.apply(due.change)?;
        }
        let seat = self.mission.local_seat() as u32;
        for change in own_changes {
            self.apply(Change { seat, ..change })?;
        }
        // If this tick crashes, its actions are in the file.
        self.recorders.flush(&self.mission)?;

        if self.predicted_ticks > 0 {
            self.mission.look_ahead_by_script(self.predicted_ticks, &self.scripted);
        }
        self.mission.advance();

        if self.is_dev() {
            self.history.flight_hashes.push(self.mission.flight_hash());
        }
        if let Some(trace) = &mut self.trace {
            trace::write(trace, &self.mission)?;
        }
        if let Some(verifier) = &mut self.verifier
            && let Err(departure) = verifier.check(&self.mission)
        {
            self.departure = Some(departure);
        }
        if tick.is_multiple_of(TICKS_BETWEEN_HASHES) {
            self.recorders.write_state(&self.mission)?;
        }
        Ok(())
    }

    /// Runs one tick of a recording. Only what is shown sees the watcher's own changes.
    pub fn advance_watched(&mut self, watchers_changes: Vec<Change>) -> Result {
        let tick = self.mission.ticks_run;
        self.mission.watchers_actions.add(watchers_changes.into_iter().map(|change| change.at(tick)));
        self.advance([])
    }

    fn apply(&mut self, change: Change) -> Result {
        let timed = change.at(self.mission.ticks_run);
        self.recorders.write_change(&self.mission, timed)?;
        self.mission.actions.apply(change);
        if self.is_dev() {
            self.history.changes.push(timed);
        }
        Ok(())
    }

    fn is_dev(&self) -> bool {
        self.start.tree.watcher.is_some()
    }

    /// Whether it has run `last_tick`, or ended before.
    pub fn is_done(&self, last_tick: u32) -> bool {
        let has_ended = self.mission.is_over() && self.mission.ticks_run > 0;
        let is_spent = self.link.as_ref().is_some_and(|link| link.is_spent(self.mission.ticks_run));
        self.mission.ticks_run > last_tick || has_ended || is_spent || self.has_diverged()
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

    /// Leaves the rest of a recording to the player, and lets go of whatever it was holding down.
    /// Returns those of the recording's changes that have been played.
    pub fn hand_to_player(&mut self, mut changes: Vec<TimedChange>) -> Vec<TimedChange> {
        changes.retain(|timed| timed.tick < self.mission.ticks_run);
        let mut latest = BTreeMap::new();
        for TimedChange { change, .. } in &changes {
            latest.insert((change.seat, change.action), *change);
        }
        let held = latest.into_values().filter(|change| change.value != 0.0);
        self.scripted = held.map(|change| Change { value: 0.0, ..change }.at(0)).collect();
        self.verifier = None;
        self.mission.watchers_actions = Default::default();
        changes
    }

    /// After hot reload, becomes what the old run was, from the start: it takes its actions, and writes its files afresh.
    pub(super) fn take_over_from(&mut self, mut old: Run) -> Result {
        old.finish()?;
        let old_actions = &old.mission.store.setup.schema.actions;
        self.scripted.clear();
        for TimedChange { tick, change } in old.history.changes.into_iter().chain(old.scripted) {
            // The plugins may number their actions differently now.
            if let Some(action) = self.mission.store.setup.schema.action(&old_actions[change.action].name) {
                self.scripted.push_back(Change { action, ..change }.at(tick));
            }
        }
        self.history.former_flight_hashes = old.history.flight_hashes;
        if let Some(trace) = old.trace {
            self.trace_to(&trace.path)?;
        }
        for (path, is_asked_for) in old.recorders.into_paths() {
            self.record(&path, &[], is_asked_for)?;
        }
        Ok(())
    }

    /// Whether the player's actions no longer mean what they did in the run that it has taken over from.
    pub fn has_diverged(&self) -> bool {
        self.history.has_diverged(self.mission.tick())
    }

    /// Hands it back to the player after a reload. What they did after this tick is forgotten, but not an input file's.
    pub(super) fn carry_on(&mut self, former_ticks: u32) {
        let mut later = std::mem::take(&mut self.scripted);
        later.retain(|timed| timed.tick >= former_ticks);
        self.history.former_flight_hashes.clear();
        self.hand_to_player(self.history.changes.clone());
        self.scripted.extend(later);
    }

    /// Completes every file, and says why the mission ended if anyone said.
    pub fn finish(&mut self) -> Result {
        let reason = self.mission.store.reason.take();
        if !reason.message.is_empty() {
            report::error(&Error { message: format!("the mission has ended: {reason}").into(), ..reason });
        }
        // Each file is completed even if another cannot be.
        let recorded = if self.mission.ticks_run > 0 { self.recorders.write_state(&self.mission) } else { Ok(()) };
        let traced = self.trace.as_mut().map_or(Ok(()), JsonLines::flush);
        let presented = quit::patiently(|| self.mission.finish());
        let left = self.link.as_mut().map_or(Ok(()), Link::close);
        recorded.and(traced).and(presented).and(left)
    }

    /// The last line of `sim`.
    pub fn summary(&self, seconds: f64) -> Json {
        let state_hash = match &self.verifier {
            Some(verifier) => verifier.hash(&self.mission),
            None => self.mission.state_parts().digest(),
        };
        let mut line = json!({
            "ticks": self.mission.tick(),
            "outcome": self.mission.outcome(),
            "state_hash": state_hash,
            "ships": 0,
        });
        for field in self.mission.summary().0 {
            line[&*field.key] = plain_json(&field.value);
        }
        line["seconds"] = json!(seconds);
        line
    }
}
