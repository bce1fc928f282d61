//! What the objectives say of the mission. The rules hear it, and it is they that end the mission.

use super::Plot;
use crate::seats::is_out;
use sortie_sdk::{abi::game::objective::Progress, events::MissionDecided, prelude::*};

#[derive(Clone, Copy)]
pub struct Verdict {
    pub outcome: Outcome,
    /// The tick on which it is given, if it still stands.
    pub due_on: u32,
}

impl Plot {
    /// Gives the objectives' verdict once it has stood for the mission's `linger`.
    pub(super) fn weigh_objectives(&self, world: &mut World) {
        let Some(linger) = self.linger.get() else {
            return;
        };
        let Some(outcome) = self.outcome_now(world) else {
            self.verdict.set(None);
            return;
        };
        // A win that turns into a loss keeps its tick.
        let due_on = self.verdict.get().map_or(world.tick() + linger.0, |verdict| verdict.due_on);
        self.verdict.set(Some(Verdict { outcome, due_on }));
        if world.tick() >= due_on && self.outcome_given.get() != outcome {
            self.give_verdict(world, outcome);
        }
    }

    fn outcome_now(&self, view: &View) -> Option<Outcome> {
        if self.primaries().any(|primary| primary.is(Progress::FAILED)) {
            return Some(Outcome::FAILURE);
        }
        let is_won = self.primaries().any(|primary| primary.is(Progress::DONE))
            && self.primaries().all(|primary| primary.is(Progress::DONE) || primary.is_kept())
            && (0..view.seat_count()).any(|seat| !is_out(&self.game, view, seat));
        is_won.then_some(Outcome::SUCCESS)
    }

    fn give_verdict(&self, world: &mut World, outcome: Outcome) {
        self.outcome_given.set(outcome);
        if outcome != Outcome::SUCCESS {
            world.emit(MissionDecided { outcome: "failure".into() });
            return;
        }
        for milestone in self.objectives() {
            if milestone.is_kept() && milestone.is(Progress::OPEN) {
                milestone.advance(world, Progress::DONE);
            }
        }
        world.emit(MissionDecided { outcome: "success".into() });
    }
}
