//! Reads a mission's `[[objective]]` and `[[trigger]]` tables.

use super::{
    Briefing, Milestone, Plot,
    conditions::{Condition, ConditionRecord},
    steps::Steps,
};
use crate::roster::{Members, Roster, check_length};
use sortie_sdk::{abi::game::objective::Progress, options, prelude::*};
use std::{cell::Cell, collections::HashMap};

/// The most triggers that a mission may have, and the most objectives.
const MOST: usize = 10_000;

sortie_sdk::settings! {
    pub struct PlotKeys in "mission" {
        /// What the player must do.
        objective: Vec<Located<ObjectiveRecord>>,
        /// What happens when.
        trigger: Vec<Node>,
        /// How many ticks the mission goes on for, once its objectives have decided it.
        #[setting(default = 300, range = 0..=100_000)]
        linger: u32,
        /// Whether its objectives can decide it before the player has landed or left.
        #[setting(default = true)]
        judged: bool,
    }

    pub struct ObjectiveRecord in "mission.objective" {
        /// What scripts and triggers call it.
        name: Located<String>,
        /// What the player is told.
        text: String,
        /// Whether the mission can be won without it.
        #[setting(default = false)]
        bonus: bool,
        /// Whether it is kept from the player until the command `open_objective`.
        #[setting(default = false)]
        hidden: bool,
        /// The objective or trigger that it is hidden until.
        after: Option<Located<String>>,
        /// What completes it.
        done: Option<ConditionRecord>,
        /// What fails it. With no `done`, it is kept for as long as this does not happen.
        failed: Option<ConditionRecord>,
        /// The ship or point that the display leads the player to, if not the one that `done` names.
        at: Option<Located<String>>,
    }

    pub struct TriggerRecord in "mission.trigger" {
        /// What scripts, objectives and other triggers call it.
        name: Option<Located<String>>,
        /// The objective or trigger that must come first. A timer runs from then.
        after: Option<Located<String>>,
        /// The commands that it runs, each a list with the command's name first.
        r#do: Vec<Node>,
    }
}

/// A milestone that has been read, but not yet linked to the one that it comes after.
struct Draft {
    milestone: Milestone,
    name: Option<Located<String>>,
    after: Option<Located<String>>,
}

impl Draft {
    /// One with no conditions, that neither tells the player anything nor runs anything.
    fn new(name: Option<Located<String>>, after: Option<Located<String>>) -> Self {
        let milestone = Milestone {
            name: name.clone().unwrap_or_default().value,
            after: None,
            done: None,
            failed: None,
            briefing: None,
            steps: Steps::default(),
            progress: Cell::new(if after.is_some() { Progress::HIDDEN } else { Progress::OPEN }),
            since: Cell::new(0),
        };
        Self { milestone, name, after }
    }
}

impl Plot {
    pub fn read(&self, view: &View) -> Result {
        let keys: PlotKeys = self.game.mission(view)?;
        check_counts(&keys)?;
        let roster = self.yard.roster.borrow();
        let mut drafts = Vec::new();
        for objective in keys.objective {
            drafts.push(read_objective(objective.value, &roster)?);
        }
        for table in &keys.trigger {
            drafts.push(self.read_trigger(view, table, &roster)?);
        }
        let indices = index_names(&drafts)?;
        let milestones = self.link(drafts, &indices)?;
        self.milestones.get_or_init(|| milestones);
        self.indices.get_or_init(|| indices);
        if self.game.host.get(options::CHECKING) {
            for milestone in self.milestones() {
                milestone.steps.check(&self.game.host, view);
            }
        }
        self.linger.set(keys.judged.then_some(Ticks(keys.linger)));
        Ok(())
    }

    fn read_trigger(&self, view: &View, table: &Node, roster: &Roster) -> Result<Draft> {
        let record = TriggerRecord::read(table)?;
        let mut draft = Draft::new(record.name, record.after);
        draft.milestone.done = Some(Condition::new(&ConditionRecord::read(table)?, roster)?);
        draft.milestone.steps = Steps::read(&self.commands, view, &record.r#do)?;
        Ok(draft)
    }

    /// Finds what each comes after.
    fn link(&self, drafts: Vec<Draft>, indices: &HashMap<Name, usize>) -> Result<Vec<Milestone>> {
        let (mut milestones, afters): (Vec<_>, Vec<_>) =
            drafts.into_iter().map(|draft| (draft.milestone, draft.after)).unzip();
        for (index, after) in afters.into_iter().enumerate() {
            let Some(after) = after else { continue };
            match indices.get(&Name::new(&after.value)) {
                Some(&before) => milestones[index].after = Some(before),
                None => return Err(self.unknown(&milestones, &after.value).at(after.span)),
            }
        }
        Ok(milestones)
    }
}

fn check_counts(keys: &PlotKeys) -> Result {
    let extra_trigger = keys.trigger.get(MOST).map(|extra| extra.span);
    let extra_objective = keys.objective.get(MOST).map(|extra| extra.span);
    match extra_trigger.or(extra_objective) {
        Some(span) => Err(Error::new(format_args!("a mission may have {MOST} of these")).help("use fewer.").at(span)),
        None => Ok(()),
    }
}

fn read_objective(record: ObjectiveRecord, roster: &Roster) -> Result<Draft> {
    let leads_to = match &record.at {
        Some(name) => roster.members_at(name)?,
        None => Members::default(),
    };
    let mut draft = Draft::new(Some(record.name), record.after);
    draft.milestone.briefing = Some(Briefing { text: record.text, is_bonus: record.bonus, leads_to });
    if let Some(done) = &record.done {
        draft.milestone.done = Some(Condition::new(done, roster)?);
    }
    if let Some(failed) = &record.failed {
        draft.milestone.failed = Some(Condition::new(failed, roster)?);
    }
    if record.hidden {
        draft.milestone.progress.set(Progress::HIDDEN);
    }
    Ok(draft)
}

/// Checks that no two have one name, and gives the index of each name.
fn index_names(drafts: &[Draft]) -> Result<HashMap<Name, usize>> {
    let mut indices = HashMap::new();
    for (index, draft) in drafts.iter().enumerate() {
        let first = *indices.entry(Name::new(&draft.milestone.name)).or_insert(index);
        let Some(name) = &draft.name else { continue };
        check_length(name)?;
        if first != index && drafts[first].name.is_some() {
            let error = Error::new(format_args!("there is already an objective or trigger named {:?}", name.value));
            return Err(error.help("give each its own name.").at(name.span));
        }
    }
    Ok(indices)
}
