//! What a trigger or an objective waits for: conditions, joined by `all`, `any` and `not`.

use super::{
    conditions::{Condition, ConditionKind, ConditionRecord},
    heard::EventCondition,
};
use crate::roster::Roster;
use sortie_sdk::{
    events::{self, Declaration, Scope},
    prelude::*,
    words,
};
use std::{cell::OnceCell, rc::Rc};

pub enum Logic {
    State(Condition),
    Event(Rc<EventCondition>),
    All(Vec<Logic>),
    Any(Vec<Logic>),
    Not(Box<Logic>),
}

/// The moment at which a [`Logic`] is asked about.
pub struct Moment<'a> {
    pub game: &'a Combat,
    pub view: &'a View,
    pub roster: &'a Roster,
    /// The tick since which it has been waited for.
    pub since: u32,
}

impl Logic {
    pub fn holds(&self, moment: &Moment) -> bool {
        match self {
            Self::State(condition) => condition.is_met(moment.game, moment.view, moment.roster, moment.since),
            Self::Event(condition) => condition.is_met(),
            Self::All(parts) => parts.iter().all(|part| part.holds(moment)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(moment)),
            Self::Not(part) => !part.holds(moment),
        }
    }

    /// What a player should make for, to bring it about. Of several parts, it is the first that is still to do.
    pub fn goal(&self, moment: &Moment, player: Object) -> Option<Object> {
        match self {
            Self::State(condition) => condition.goal(moment.view, moment.roster, player),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().filter(|part| !part.holds(moment)).find_map(|part| part.goal(moment, player))
            }
            Self::Event(_) | Self::Not(_) => None,
        }
    }

    /// Each of its conditions on events.
    pub fn events(&self) -> Vec<&Rc<EventCondition>> {
        match self {
            Self::State(_) => Vec::new(),
            Self::Event(condition) => vec![condition],
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::events).collect(),
            Self::Not(part) => part.events(),
        }
    }
}

/// Reads the conditions of one mission.
pub struct LogicReader<'a> {
    host: &'a Host,
    pub roster: &'a mut Roster,
    /// Most missions wait for no event, so they are listed only when one does.
    declared: OnceCell<Vec<Declaration>>,
}

impl<'a> LogicReader<'a> {
    pub fn new(host: &'a Host, roster: &'a mut Roster) -> Self {
        Self { host, roster, declared: OnceCell::new() }
    }

    /// All of the conditions that one table gives must hold.
    pub fn read(&mut self, table: &Node) -> Result<Logic> {
        let record = ConditionRecord::read(table)?;
        let mut parts = Vec::new();
        match &record.when {
            Some(when) => parts.push(self.read_when(when, &record, table)?),
            None => refuse_keys(table, &["who", "where", "count", "to", "within", "ticks"], "without `when`")?,
        }
        for inner in &record.all {
            parts.push(self.read_inner(inner)?);
        }
        if !record.any.is_empty() {
            parts.push(Logic::Any(record.any.iter().map(|inner| self.read_inner(inner)).collect::<Result<_>>()?));
        }
        if let Some(inner) = &record.not {
            parts.push(Logic::Not(Box::new(self.read_inner(inner)?)));
        }
        match parts.len() {
            0 => {
                let help = "add `when = …` with a condition or an event, or give `all`, `any` or `not`.";
                Err(Error::new("when is missing here").help(help).at(table.span))
            }
            1 => Ok(parts.remove(0)),
            _ => Ok(Logic::All(parts)),
        }
    }

    /// The host knows nothing of the keys of a condition inside another, so they are checked here.
    fn read_inner(&mut self, table: &Node) -> Result<Logic> {
        if !table.is_table() {
            let help = r#"write it as { when = "destroyed", who = "red" }."#;
            return Err(Error::new("a condition is a table").help(help).at(table.span));
        }
        let keys = (ConditionRecord::KEYS)();
        let known: Vec<&str> = keys.iter().map(|setting| &*setting.key).collect();
        for node in &table.children {
            if !known.iter().any(|key| Name::new(key) == Name::new(&node.key)) {
                let error = words::unknown(format_args!("a condition has no key {:?}", &*node.key), &node.key, &known);
                return Err(error.at(node.key_span));
            }
        }
        self.read(table)
    }

    /// A word that is both a condition and an event, such as `destroyed`, is the event only beside `where`.
    fn read_when(&mut self, when: &Located<String>, record: &ConditionRecord, table: &Node) -> Result<Logic> {
        let kind = ConditionKind::read(&Node::from_value("", &when.value.clone().into()));
        if let Ok(kind) = kind
            && record.r#where.is_none()
        {
            return Condition::new(kind, table.span, record, self.roster).map(Logic::State);
        }
        let declared = self.declared.get_or_init(|| events::declared(self.host));
        let event = find_event(declared, &when.value, kind.is_ok()).map_err(|error| error.at(when.span))?;
        refuse_keys(table, &["to", "within", "ticks"], "for an event")?;
        Ok(Logic::Event(Rc::new(EventCondition::new(event, record, self.roster)?)))
    }
}

fn refuse_keys(table: &Node, keys: &[&str], case: &str) -> Result {
    match keys.iter().find_map(|key| table.get(key)) {
        Some(node) => {
            let error = Error::new(format_args!("`{}` means nothing {case}", &*node.key));
            Err(error.help("move it into the condition that it belongs to, or delete it.").at(table.span))
        }
        None => Ok(()),
    }
}

fn find_event<'a>(declared: &'a [Declaration], name: &str, is_condition: bool) -> Result<&'a Declaration> {
    let audible = declared.iter().filter(|event| event.scope == Scope::Simulation);
    let is_named = |event: &&Declaration| Name::new(&event.name) == Name::new(name);
    if let Some(event) = audible.clone().find(is_named) {
        return Ok(event);
    }
    if is_condition {
        return Err(Error::new(format_args!("{name:?} is no event, so it takes no `where`")).help("delete `where`."));
    }
    if declared.iter().any(|event| is_named(&event)) {
        let error = Error::new(format_args!("the event {name:?} is not the simulation's, so a mission cannot hear it"));
        return Err(error.help("wait for whatever causes it."));
    }
    let known: Vec<&str> = ConditionKind::WORDS.iter().copied().chain(audible.map(|event| &*event.name)).collect();
    Err(words::unknown(format_args!("{name:?} is not a choice for when: it is no condition or event"), name, &known))
}
