//! A mission's triggers and objectives: how each stands, and what they say of the mission.

pub mod commands;
pub mod conditions;
mod goal;
mod nearness;
pub mod read;
mod steps;
mod verdict;

use crate::{roster::Members, yard::Yard};
use conditions::Condition;
use sortie_sdk::{
    abi::{
        game::objective::{Objective, Objectives, Progress},
        host::systems::HiddenState,
    },
    command::CommandRef,
    events::{self, Arrived, Landed, Left},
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

/// An objective or a trigger: something that is opened, and then comes about once.
struct Milestone {
    /// A trigger's may be empty.
    name: String,
    /// The index of the milestone that opens it.
    after: Option<usize>,
    done: Option<Condition>,
    failed: Option<Condition>,
    /// A trigger has none.
    briefing: Option<Briefing>,
    /// What it runs once it is done. An objective has none.
    steps: Steps,
    progress: Cell<Progress>,
    /// The tick on which its progress last changed.
    since: Cell<u32>,
}

/// What the players know of an objective.
struct Briefing {
    text: String,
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

    /// Moves it on. One that is done or failed stays so.
    fn advance(&self, world: &mut World, progress: Progress) {
        if self.progress.get() >= progress.min(Progress::DONE) {
            return;
        }
        self.progress.set(progress);
        self.since.set(world.tick());
        let name = self.name.clone().into();
        if let Some(briefing) = &self.briefing {
            world.emit(events::Objective { name, state: word(progress).into(), text: briefing.text.clone().into() });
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

pub struct Plot {
    game: Combat,
    yard: Rc<Yard>,
    commands: Lookup<CommandRef>,
    /// The objectives, and then the triggers.
    milestones: OnceCell<Vec<Milestone>>,
    /// The index of each of those, by its name.
    indices: OnceCell<HashMap<Name, usize>>,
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
            milestones: OnceCell::new(),
            indices: OnceCell::new(),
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

    fn milestones(&self) -> &[Milestone] {
        self.milestones.get().map_or(&[], Vec::as_slice)
    }

    fn primaries(&self) -> impl Iterator<Item = &Milestone> {
        self.milestones().iter().filter(|milestone| milestone.is_primary())
    }

    fn named(&self, name: &str) -> Result<&Milestone> {
        match self.indices.get().and_then(|indices| indices.get(&Name::new(name))) {
            Some(&index) => Ok(&self.milestones()[index]),
            None => Err(self.unknown(self.milestones(), name)),
        }
    }

    fn unknown(&self, milestones: &[Milestone], name: &str) -> Error {
        let names = milestones.iter().map(|milestone| milestone.name.as_str());
        let known = names.filter(|known| !known.is_empty()).collect::<Vec<_>>();
        self.yard.allowance.unknown(format!("no objective or trigger is named {name:?}"), name, &known)
    }

    /// With no mission, any name passes.
    pub fn check_name(&self, name: &str) -> Result {
        if self.milestones.get().is_some() {
            self.named(name)?;
        }
        Ok(())
    }

    fn is_met(&self, view: &View, condition: &Condition, since: u32) -> bool {
        condition.is_met(&self.game, view, &self.yard.roster.borrow(), since)
    }

    fn update(&self, world: &mut World, milestone: &Milestone) {
        if let Some(before) = milestone.after
            && self.milestones()[before].is(Progress::DONE)
        {
            milestone.advance(world, Progress::OPEN);
        }
        if milestone.is(Progress::OPEN) {
            let holds = |condition: &Condition| self.is_met(world, condition, milestone.since.get());
            if milestone.failed.as_ref().is_some_and(holds) {
                milestone.advance(world, Progress::FAILED);
            } else if milestone.done.as_ref().is_some_and(holds) {
                milestone.advance(world, Progress::DONE);
            }
        }
        if milestone.is(Progress::DONE) {
            milestone.steps.run(&self.game.host, &self.yard.settings, &self.commands, world);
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
        for event in events.iter() {
            if let Some(arrived) = Arrived::from_event(event) {
                self.note_arrival(world, arrived.ship, false);
            } else if let Some(landed) = Landed::from_event(event) {
                self.note_arrival(world, landed.ship, true);
                self.note_departure(world, landed.ship);
            } else if let Some(left) = Left::from_event(event) {
                self.note_departure(world, left.ship);
            }
        }
        Ok(())
    }
}

/// An objective's `extras` have `kept`: it only asks that something should not happen, and that has not.
impl Objectives for Plot {
    fn list(&self) -> Result<RVec<Objective>> {
        let mut objectives = RVec::new();
        for milestone in self.milestones() {
            if let Some(briefing) = &milestone.briefing {
                objectives.push(Objective {
                    name: milestone.name.clone().into(),
                    text: briefing.text.clone().into(),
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
