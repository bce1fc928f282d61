//! What the display leads each player to.

use super::{Milestone, Plot, logic::Moment};
use sortie_sdk::{abi::game::objective::Progress, prelude::*};

impl Plot {
    /// What a script has asked for, or else what the first open objective that leads anywhere leads to.
    /// Primary objectives come first.
    pub(super) fn goal_for(&self, view: &View, seat: usize, player: Object) -> Object {
        if let Some(&lead) = self.leads.borrow().get(&seat)
            && view.is_alive(lead)
        {
            return lead;
        }
        let mut candidates = self.primaries().chain(self.objectives());
        candidates.find_map(|milestone| self.goal_of(view, &milestone, player)).unwrap_or(Object::NONE)
    }

    fn goal_of(&self, view: &View, milestone: &Milestone, player: Object) -> Option<Object> {
        let briefing = milestone.briefing.as_ref()?;
        if !milestone.is(Progress::OPEN) {
            return None;
        }
        let roster = self.yard.roster.borrow();
        if let Some(named) = roster.entries_of(&briefing.leads_to).find(|entry| entry.is_present(view)) {
            return Some(named.object);
        }
        let moment = Moment { game: &self.game, view, roster: &roster, since: milestone.since.get() };
        milestone.done.as_ref()?.goal(&moment, player)
    }
}
