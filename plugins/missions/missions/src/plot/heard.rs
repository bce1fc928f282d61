//! Conditions on events: an event of one name, whose fields are as the mission asks, has happened so many times.

use super::conditions::ConditionRecord;
use crate::{
    check::OBJECTIVES,
    roster::{Member, Roster},
};
use sortie_sdk::{
    check,
    command::OBJECTS,
    events::{Declaration, FieldDeclaration, FieldType},
    prelude::*,
    words,
};
use std::{cell::Cell, collections::HashSet, ops::RangeInclusive};

pub struct EventCondition {
    pub event: String,
    fields: Vec<FieldTest>,
    needed: u32,
    /// How many times it has happened.
    pub heard: Cell<u32>,
    /// The names that it waits for in fields of text, with the kind of thing that each should name.
    references: Vec<(&'static str, Located<String>)>,
}

/// A field, which must be as any one of some values says.
struct FieldTest {
    field: String,
    choices: Vec<Wanted>,
}

enum Wanted {
    Ships { places: HashSet<usize>, seats: Vec<usize> },
    Text(Name),
    Number(RangeInclusive<f64>),
    Bool(bool),
}

impl EventCondition {
    pub fn new(event: &Declaration, record: &ConditionRecord, roster: &Roster) -> Result<Self> {
        let mut condition = Self {
            event: event.name.to_string(),
            fields: Vec::new(),
            needed: record.count.unwrap_or(1),
            heard: Cell::new(0),
            references: Vec::new(),
        };
        if let Some(who) = &record.who {
            let ship = find_field(event, "ship").map_err(|error| error.at(who.span))?;
            let node = Node { span: who.span, ..Node::from_value("", &who.value.clone().into()) };
            condition.add_field(ship, &node, roster)?;
        }
        if let Some(table) = &record.r#where {
            if !table.is_table() {
                let error = Error::new("`where` is a table of the event's fields");
                return Err(error.help(r#"write it as where = { by = "players" }."#).at(table.span));
            }
            for node in &table.children {
                let field = find_field(event, &node.key).map_err(|error| error.at(node.key_span))?;
                condition.add_field(field, node, roster)?;
            }
        }
        Ok(condition)
    }

    fn add_field(&mut self, field: &FieldDeclaration, node: &Node, roster: &Roster) -> Result {
        let written = if node.is_list() { node.children.as_slice() } else { std::slice::from_ref(node) };
        let mut choices = Vec::new();
        for node in written {
            choices.push(Wanted::read(field, node, roster)?);
            if field.kind == FieldType::Text
                && let Some(kind) = kind_named_by(&self.event, &field.name)
            {
                self.references.push((kind, Located::read(node)?));
            }
        }
        self.fields.push(FieldTest { field: field.name.to_string(), choices });
        Ok(())
    }

    /// Warns of each name that stands for nothing.
    pub fn check(&self, host: &Host, view: &View) {
        for (kind, name) in &self.references {
            if let Err(unknown) = check::name(host, view, kind, &name.value) {
                host.warn(unknown.at(name.span));
            }
        }
    }

    /// Counts an event of its name, if the fields are right.
    pub fn hear(&self, game: &Game, view: &View, roster: &Roster, event: &Event) {
        let passes = |test: &FieldTest| {
            let value = event.get(&test.field);
            test.choices.iter().any(|wanted| wanted.matches(game, view, roster, value))
        };
        if self.fields.iter().all(passes) {
            self.heard.set(self.heard.get().saturating_add(1));
        }
    }

    pub fn is_met(&self) -> bool {
        self.heard.get() >= self.needed
    }

    /// Forgets as many events as it takes to meet it.
    pub fn spend(&self) {
        self.heard.set(self.heard.get().saturating_sub(self.needed));
    }
}

/// The kind of thing that a field of text names, where that is known.
fn kind_named_by(event: &str, field: &str) -> Option<&'static str> {
    match (event, field) {
        ("objective" | "trigger", "name") => Some(OBJECTIVES),
        ("next_wave", "group") => Some(OBJECTS),
        (_, "curve") => Some(sortie_sdk::curve::CURVES),
        (_, "cutscene") => Some("cutscenes"),
        _ => None,
    }
}

fn find_field<'a>(event: &'a Declaration, name: &str) -> Result<&'a FieldDeclaration> {
    event.fields.iter().find(|field| Name::new(&field.name) == Name::new(name)).ok_or_else(|| {
        let known = event.fields.iter().map(|field| &*field.name);
        let listed = format!("In `where`, it takes {}.", words::one_of(known.clone()));
        let help = match words::nearest(name, known) {
            Some(near) => format!("{} {listed}", words::did_you_mean(near)),
            None => listed,
        };
        Error::new(format_args!("the event {:?} has no field {name:?}", &*event.name)).help(help)
    })
}

impl Wanted {
    fn read(field: &FieldDeclaration, node: &Node, roster: &Roster) -> Result<Self> {
        let is = |kind: FieldType| field.kind == kind || field.kind == FieldType::Any;
        let is_number = is(FieldType::Int) || is(FieldType::Number);
        let wanted = match &node.value {
            Value::Text(_) if field.kind == FieldType::Object => Some(Self::ships(&Located::read(node)?, roster)?),
            Value::Text(text) if is(FieldType::Text) => Some(Self::Text(Name::new(text))),
            Value::Bool(flag) if is(FieldType::Bool) => Some(Self::Bool(*flag)),
            Value::Table(_) if is_number => read_range(node).map(Self::Number),
            value if is_number => value.number().map(|number| Self::Number(number..=number)),
            _ => None,
        };
        wanted.ok_or_else(|| {
            let help = match field.kind {
                FieldType::Object => "write the name of a ship, a point or a group, in quotes.",
                FieldType::Text => "write text in quotes.",
                FieldType::Bool => "write true or false.",
                FieldType::Int | FieldType::Number => "write a number, or a range such as { min = 1, max = 5 }.",
                _ => "leave it out, or look at the event in a script.",
            };
            Error::new(format_args!("the field {:?} cannot be matched with this", &*field.name))
                .help(help)
                .at(node.span)
        })
    }

    fn ships(name: &Located<String>, roster: &Roster) -> Result<Self> {
        let mut places = HashSet::new();
        let mut seats = Vec::new();
        for &member in roster.members_at(name)?.iter() {
            match member {
                Member::Place(place) => {
                    places.insert(place);
                }
                Member::Seat(seat) => seats.push(seat),
            }
        }
        Ok(Self::Ships { places, seats })
    }

    fn matches(&self, game: &Game, view: &View, roster: &Roster, value: &Value) -> bool {
        match self {
            Self::Ships { places, seats } => roster.place_of_object(game, view, value.object()).is_some_and(|place| {
                places.contains(&place) || seats.iter().any(|&seat| roster.seats[seat].place == Some(place))
            }),
            Self::Text(name) => value.text().is_some_and(|text| Name::new(&words::english(text)) == *name),
            Self::Number(range) => value.number().is_some_and(|number| range.contains(&number)),
            Self::Bool(flag) => value.is_true() == *flag,
        }
    }
}

/// A table of `min`, `max` or both, and nothing else.
fn read_range(table: &Node) -> Option<RangeInclusive<f64>> {
    let min = table.get("min").and_then(|node| node.value.number());
    let max = table.get("max").and_then(|node| node.value.number());
    let ends = usize::from(min.is_some()) + usize::from(max.is_some());
    let range = min.unwrap_or(f64::NEG_INFINITY)..=max.unwrap_or(f64::INFINITY);
    (ends > 0 && ends == table.children.len() && !range.is_empty()).then_some(range)
}
