//! A mission's triggers and objectives: how each stands, and what they say of the mission.

pub mod commands;
pub mod conditions;
mod goal;
mod heard;
mod logic;
mod nearness;
pub mod read;
mod repeats;
mod steps;
mod verdict;

use crate::{roster::Members, yard::Yard};
use heard::EventCondition;
use logic::{Logic, Moment};
use repeats::Repeats;
use sortie_sdk::{
    abi::{
        game::objective::{Objective, Objectives, Progress},
        host::systems::HiddenState,
    },
    command::CommandRef,
    events::{self, Arrived, Landed, Left, Scanned},
    prelude::*,
    state::StateWriter,
};
use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::{BTreeMap, HashMap},
    rc::Rc,
};
use steps::Steps;
use verdict::Verdict;

/// An objective or a trigger: something that is opened, and then comes about.
struct Milestone {
    /// A trigger's may be empty.
    name: String,
    /// The index of the milestone that opens it.
    after: Option<usize>,
    done: Option<Logic>,
    failed: Option<Logic>,
    /// A trigger has none.
    briefing: Option<Briefing>,
    /// What it runs once it is done. An objective has none.
    steps: Steps,
    repeats: Repeats,
    progress: Cell<Progress>,
    /// The tick on which its progress last changed.
    since: Cell<u32>,
}

/// What the players know of an objective.
struct Briefing {
    text: RefCell<String>,
    is_bonus: bool,
    /// What the display leads them to, in place of what `done` names.
    leads_to: Members,
}

impl Milestone {
    fn is(&self, progress: Progress) -> bool {
        self.progress.get() == progress
    }

    /// Whether it is an objective that the mission cannot be won without.
    fn is_primary(&self) -> bool {
        self.briefing.as_ref().is_some_and(|briefing| !briefing.is_bonus)
    }

    /// Whether it only asks that something should not happen, and that has not.
    fn is_kept(&self) -> bool {
        self.done.is_none() && self.failed.is_some() && !self.is(Progress::FAILED)
    }

    /// Whether what happens now counts toward it.
    fn is_waiting(&self) -> bool {
        self.is(Progress::OPEN) || self.repeats.waiting_since.get().is_some()
    }

    fn events(&self) -> impl Iterator<Item = &Rc<EventCondition>> {
        self.done.iter().chain(&self.failed).flat_map(Logic::events)
    }

    /// Moves it on. One that is done or failed stays so.
    fn advance(&self, world: &mut World, progress: Progress) {
        if self.progress.get() >= progress.min(Progress::DONE) {
            return;
        }
        self.progress.set(progress);
        self.since.set(world.tick());
        let name = self.name.clone().into();
        if let Some(briefing) = &self.briefing {
            world.emit(events::Objective {
                name,
                state: word(progress).into(),
                text: briefing.text.borrow().clone().into(),
            });
        } else if progress == Progress::DONE {
            world.emit(events::Trigger { name });
        }
    }
}

fn word(progress: Progress) -> &'static str {
    match progress {
        Progress::HIDDEN => "hidden",
        Progress::OPEN => "open",
        Progress::DONE => "done",
        _ => "failed",
    }
}

struct Listening {
    milestone: Rc<Milestone>,
    condition: Rc<EventCondition>,
}

pub struct Plot {
    game: Combat,
    yard: Rc<Yard>,
    commands: Lookup<CommandRef>,
    /// The mission's objectives, and then its triggers.
    written: OnceCell<Vec<Rc<Milestone>>>,
    /// Its objectives, and then those that scripts have added.
    objectives: RefCell<Vec<Rc<Milestone>>>,
    by_name: RefCell<HashMap<Name, Rc<Milestone>>>,
    /// The conditions on each event, by its name, each with the milestone that it belongs to.
    listening: OnceCell<HashMap<String, Vec<Listening>>>,
    /// How long a verdict waits before it is given. None if the objectives decide nothing.
    linger: Cell<Option<Ticks>>,
    /// What the objectives say now.
    verdict: Cell<Option<Verdict>>,
    /// The outcome that the rules were last told of.
    outcome_given: Cell<Outcome>,
    /// For each seat, what a script has put in place of the objectives' goal.
    leads: RefCell<BTreeMap<usize, Object>>,
}

impl Plot {
    pub fn new(host: &Host, yard: Rc<Yard>) -> Result<Self> {
        Ok(Self {
            game: Combat::new(host)?,
            yard,
            commands: host.lookup(),
            written: OnceCell::new(),
            objectives: RefCell::default(),
            by_name: RefCell::default(),
            listening: OnceCell::new(),
            linger: Cell::new(None),
            verdict: Cell::new(None),
            outcome_given: Cell::new(Outcome::RUNNING),
            leads: RefCell::default(),
        })
    }

    /// Writes the state that its [`HiddenState`] leaves out.
    pub fn write_state(&self, state: &mut StateWriter) {
        state.plain(&self.outcome_given.get().0);
        state.list(self.leads.borrow().iter(), |state, (&seat, lead)| {
            state.count(seat).plain(lead);
        });
    }

    /// Writes what only missions with events, repeats or objectives of a script's own have.
    pub fn write_events_and_repeats(&self, state: &mut StateWriter) {
        for milestone in self.milestones() {
            for condition in milestone.events() {
                state.plain(&condition.heard.get());
            }
            milestone.repeats.write_state(state);
        }
        for objective in self.objectives() {
            state.plain(&objective.progress.get().0).plain(&objective.since.get());
        }
    }

    /// Those that the mission's file has.
    fn milestones(&self) -> &[Rc<Milestone>] {
        self.written.get().map_or(&[], Vec::as_slice)
    }

    fn objectives(&self) -> impl Iterator<Item = Rc<Milestone>> {
        (0..).map_while(|index| self.objectives.borrow().get(index).cloned())
    }

    fn primaries(&self) -> impl Iterator<Item = Rc<Milestone>> {
        self.objectives().filter(|objective| objective.is_primary())
    }

    fn named(&self, name: &str) -> Result<Rc<Milestone>> {
        let by_name = self.by_name.borrow();
        by_name.get(&Name::new(name)).cloned().ok_or_else(|| {
            let mut known: Vec<&str> = by_name.values().map(|milestone| milestone.name.as_str()).collect();
            known.sort_unstable();
            self.unknown(name, known)
        })
    }

    fn unknown(&self, name: &str, mut known: Vec<&str>) -> Error {
        known.retain(|known| !known.is_empty());
        self.yard.allowance.unknown(format!("no objective or trigger is named {name:?}"), name, &known)
    }

    /// With no mission, any name passes.
    pub fn check_name(&self, name: &str) -> Result {
        if self.written.get().is_some() {
            self.named(name)?;
        }
        Ok(())
    }

    fn holds(&self, view: &View, logic: &Logic, since: u32) -> bool {
        logic.holds(&Moment { game: &self.game, view, roster: &self.yard.roster.borrow(), since })
    }

    fn update(&self, world: &mut World, milestone: &Milestone) {
        if let Some(before) = milestone.after
            && self.milestones()[before].is(Progress::DONE)
        {
            milestone.advance(world, Progress::OPEN);
        }
        if milestone.is(Progress::OPEN) {
            let holds = |logic: &Logic| self.holds(world, logic, milestone.since.get());
            if milestone.failed.as_ref().is_some_and(holds) {
                milestone.advance(world, Progress::FAILED);
            } else if milestone.done.as_ref().is_some_and(holds) {
                milestone.advance(world, Progress::DONE);
            }
        }
        if milestone.is(Progress::DONE) {
            self.fire_again(world, milestone);
            milestone.steps.run(&self.game.host, &self.yard.settings, &self.commands, world);
            self.wait_again(world, milestone);
        }
    }

    fn note_arrival(&self, view: &View, ship: Object, has_landed: bool) {
        let mut roster = self.yard.roster.borrow_mut();
        if let Some(place) = roster.place_named(&view.name_of(ship)) {
            let entry = &mut roster.entries[place];
            entry.arrived_on = view.tick() + 1;
            entry.has_landed = has_landed;
        }
    }

    fn note_scan(&self, view: &View, ship: Object) {
        let mut roster = self.yard.roster.borrow_mut();
        if let Some(place) = roster.place_of_object(&self.game, view, ship) {
            roster.entries[place].is_scanned = true;
        }
    }

    fn count_events(&self, view: &View, events: &[Event]) {
        let Some(listening) = self.listening.get().filter(|listening| !listening.is_empty()) else { return };
        let roster = self.yard.roster.borrow();
        for event in events {
            for Listening { milestone, condition } in listening.get(&*event.name).into_iter().flatten() {
                if milestone.is_waiting() {
                    condition.hear(&self.game, view, &roster, event);
                }
            }
        }
    }

    /// The rules may judge a player's leaving on this very tick, so the objectives cannot wait for the next.
    fn note_departure(&self, world: &mut World, ship: Object) {
        if self.game.seat_of(world, ship).is_none() {
            return;
        }
        for milestone in self.milestones() {
            if milestone.briefing.is_some() {
                self.update(world, milestone);
            }
        }
    }
}

impl System for Plot {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::MISSION)
    }

    fn run(&self, world: &mut World) -> Result {
        for milestone in self.milestones() {
            self.update(world, milestone);
        }
        self.weigh_objectives(world);
        for (seat, ship) in self.game.players(world) {
            let goal = self.goal_for(world, seat, ship);
            self.game.seat(world, seat).row().goal = goal;
        }
        Ok(())
    }
}

impl Listener for Plot {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        self.yard.follow_seats(world, &events);
        self.count_events(world, &events);
        for event in events.iter() {
            if let Some(arrived) = Arrived::from_event(event) {
                self.note_arrival(world, arrived.ship, false);
            } else if let Some(landed) = Landed::from_event(event) {
                self.note_arrival(world, landed.ship, true);
                self.note_departure(world, landed.ship);
            } else if let Some(left) = Left::from_event(event) {
                self.note_departure(world, left.ship);
            } else if let Some(scanned) = Scanned::from_event(event) {
                self.note_scan(world, scanned.ship);
            }
        }
        Ok(())
    }
}

/// An objective's `extras` have `kept`: it only asks that something should not happen, and that has not.
impl Objectives for Plot {
    fn list(&self) -> Result<RVec<Objective>> {
        let mut objectives = RVec::new();
        for milestone in self.objectives() {
            if let Some(briefing) = &milestone.briefing {
                objectives.push(Objective {
                    name: milestone.name.clone().into(),
                    text: briefing.text.borrow().clone().into(),
                    progress: milestone.progress.get(),
                    since: milestone.since.get(),
                    bonus: briefing.is_bonus,
                    extras: Fields::default().with("kept", milestone.is_kept()),
                });
            }
        }
        Ok(objectives)
    }
}

/// What recordings of format 1 hash. These bytes must never change.
impl HiddenState for Plot {
    fn bytes(&self) -> Result<RVec<u8>> {
        let mut state = StateWriter::default();
        for milestone in self.milestones() {
            state.plain(&milestone.progress.get().0).plain(&milestone.since.get());
            state.plain(&milestone.steps.next_step.get()).plain(&milestone.steps.waited.get());
        }
        if let Some(verdict) = self.verdict.get() {
            state.plain(&verdict.outcome.0).plain(&verdict.due_on);
        }
        Ok(state.finish())
    }
}
