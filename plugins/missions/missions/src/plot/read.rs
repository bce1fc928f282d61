//! Reads a mission's `[[objective]]` and `[[trigger]]` tables.

use super::{
    Briefing, Listening, Milestone, Plot, conditions::ConditionRecord, logic::LogicReader, repeats::Repeats,
    steps::Steps,
};
use crate::roster::{Members, check_length};
use sortie_sdk::{abi::game::objective::Progress, options, prelude::*};
use std::{cell::Cell, collections::HashMap, rc::Rc};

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
        /// Whether it fires each time that its condition comes about, and not only the first.
        #[setting(default = false)]
        repeat: bool,
        /// The most times that it fires. With this, it repeats.
        #[setting(range = 1..=1_000_000)]
        times: Option<u32>,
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
            repeats: Repeats::default(),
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
        self.linger.set(keys.judged.then_some(Ticks(keys.linger)));
        let milestones = self.link(self.read_drafts(view, keys)?)?;

        let mut listening: HashMap<String, Vec<Listening>> = HashMap::new();
        for milestone in &milestones {
            self.add(milestone);
            for condition in milestone.events() {
                let listener = Listening { milestone: milestone.clone(), condition: condition.clone() };
                listening.entry(condition.event.clone()).or_default().push(listener);
            }
        }
        self.listening.get_or_init(|| listening);
        self.written.get_or_init(|| milestones);
        if self.game.host.get(options::CHECKING) {
            self.check_references(view);
        }
        Ok(())
    }

    /// Opens an objective that only a script can end.
    pub(super) fn add_objective(&self, world: &mut World, name: &str, text: &str, is_bonus: bool) -> Result {
        let name = Located { value: name.to_owned(), ..Located::default() };
        check_length(&name)?;
        if self.by_name.borrow().contains_key(&Name::new(&name.value)) {
            return Err(name_taken(&name));
        }
        if self.objectives.borrow().len() >= MOST {
            return Err(Error::new(format_args!("a mission may have {MOST} objectives")).help("add fewer."));
        }
        let mut milestone = Draft::new(Some(name), None).milestone;
        milestone.briefing = Some(Briefing { text: text.to_owned().into(), is_bonus, leads_to: Members::default() });
        milestone.progress.set(Progress::HIDDEN);
        milestone.advance(world, Progress::OPEN);
        self.add(&Rc::new(milestone));
        Ok(())
    }

    fn add(&self, milestone: &Rc<Milestone>) {
        self.by_name.borrow_mut().entry(Name::new(&milestone.name)).or_insert_with(|| milestone.clone());
        if milestone.briefing.is_some() {
            self.objectives.borrow_mut().push(milestone.clone());
        }
    }

    fn check_references(&self, view: &View) {
        for milestone in self.milestones() {
            milestone.steps.check(&self.game.host, view);
            for condition in milestone.events() {
                condition.check(&self.game.host, view);
            }
        }
    }

    fn read_drafts(&self, view: &View, keys: PlotKeys) -> Result<Vec<Draft>> {
        let mission = self.game.shipyard(view)?.mission()?;
        let tables = mission.get("objective").into_iter().flat_map(|list| &list.children);
        let mut roster = self.yard.roster.borrow_mut();
        let mut reader = LogicReader::new(&self.game.host, &mut roster);
        let mut drafts = Vec::new();
        for (objective, table) in keys.objective.into_iter().zip(tables) {
            drafts.push(read_objective(objective.value, table, &mut reader)?);
        }
        for table in &keys.trigger {
            drafts.push(self.read_trigger(view, table, &mut reader)?);
        }
        Ok(drafts)
    }

    fn read_trigger(&self, view: &View, table: &Node, reader: &mut LogicReader) -> Result<Draft> {
        let record = TriggerRecord::read(table)?;
        let times = record.times.unwrap_or(if record.repeat { u32::MAX } else { 1 });
        let mut draft = Draft::new(record.name, record.after);
        draft.milestone.done = Some(reader.read(table)?);
        draft.milestone.steps = Steps::read(&self.commands, view, &record.r#do)?;
        draft.milestone.repeats = Repeats::new(times - 1);
        Ok(draft)
    }

    /// Finds what each comes after.
    fn link(&self, mut drafts: Vec<Draft>) -> Result<Vec<Rc<Milestone>>> {
        let indices = index_names(&drafts)?;
        for index in 0..drafts.len() {
            let Some(after) = drafts[index].after.take() else { continue };
            let Some(&before) = indices.get(&Name::new(&after.value)) else {
                let known = drafts.iter().map(|draft| draft.milestone.name.as_str()).collect();
                return Err(self.unknown(&after.value, known).at(after.span));
            };
            drafts[index].milestone.after = Some(before);
        }
        Ok(drafts.into_iter().map(|draft| Rc::new(draft.milestone)).collect())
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

fn read_objective(record: ObjectiveRecord, table: &Node, reader: &mut LogicReader) -> Result<Draft> {
    let leads_to = match &record.at {
        Some(name) => reader.roster.members_at(name)?,
        None => Members::default(),
    };
    let mut draft = Draft::new(Some(record.name), record.after);
    draft.milestone.briefing = Some(Briefing { text: record.text.into(), is_bonus: record.bonus, leads_to });
    if let Some(done) = table.get("done") {
        draft.milestone.done = Some(reader.read(done)?);
    }
    if let Some(failed) = table.get("failed") {
        draft.milestone.failed = Some(reader.read(failed)?);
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
            return Err(name_taken(name));
        }
    }
    Ok(indices)
}

fn name_taken(name: &Located<String>) -> Error {
    let error = Error::new(format_args!("there is already an objective or trigger named {:?}", name.value));
    error.help("give each its own name.").at(name.span)
}
