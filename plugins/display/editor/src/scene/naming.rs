//! The names in a mission: new ones that are free, and renaming.

use super::{Kind, Thing};
use crate::{
    document::{Change, Document, ItemExt},
    schema::{CURVES, CUTSCENES, OBJECTIVES, OBJECTS, Reference, Schema},
};
use sortie_sdk::{
    prelude::{Error, Name, Result, tr},
    words::verbatim,
};
use std::collections::{BTreeSet, HashMap, HashSet};
use toml_edit::Item;

/// The most of a table's numbered ships that are listed by name.
const MOST_NUMBERED: f64 = 64.0;

/// The kind of name that a list's tables have, if they have names.
pub fn kind_of_name(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind::Ship | Kind::Point | Kind::Squad => Some(OBJECTS),
        Kind::Objective | Kind::Trigger => Some(OBJECTIVES),
        Kind::Curve => Some(CURVES),
        Kind::Cutscene => Some(CUTSCENES),
        Kind::Field | Kind::Line => None,
    }
}

/// Whether its ships have numbers after its name.
pub fn is_numbered(table: &Item) -> bool {
    table.child("count").is_some() && table.child("type").is_some() || table.child("waves").is_some()
}

/// The names that a table gives: its own, its group's, and those of its numbered ships.
pub fn names_in(table: &Item) -> Vec<String> {
    let mut names: Vec<String> = ["group", "name"].iter().filter_map(|key| table.text(key)).map(String::from).collect();
    if let Some(name) = table.text("name").filter(|_| is_numbered(table)) {
        let count = table.number("count").unwrap_or(1.0) * table.number("waves").unwrap_or(1.0);
        names.extend((1..=count.min(MOST_NUMBERED) as usize).map(|number| format!("{name}{number}")));
    }
    names
}

/// Each name of a kind that a mission gives, once, in the order of the file.
pub fn names_of(mission: &Document, wanted: &str) -> Vec<String> {
    let mut names = Vec::from_iter(Some("players".to_owned()).filter(|_| wanted == OBJECTS));
    for kind in Kind::ALL.into_iter().filter(|&kind| kind_of_name(kind) == Some(wanted)) {
        names.extend(mission.root().list(kind.key()).into_iter().flat_map(names_in));
    }
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(Name::new(name)));
    names
}

/// Gives out names that nothing in a mission has.
pub struct Namer {
    taken: HashSet<Name>,
    /// The last number that each stem was given.
    numbers: HashMap<String, usize>,
}

impl Namer {
    pub fn new(mission: &Document) -> Self {
        let names = [OBJECTS, OBJECTIVES, CURVES, CUTSCENES].into_iter().flat_map(|kind| names_of(mission, kind));
        Self { taken: names.map(|name| Name::new(&name)).collect(), numbers: HashMap::new() }
    }

    pub fn is_free(&self, name: &str) -> bool {
        !self.taken.contains(&Name::new(name))
    }

    /// A stem with the first number that is free, such as `alpha3`.
    pub fn numbered(&mut self, stem: &str) -> String {
        let number = self.numbers.entry(stem.into()).or_default();
        loop {
            *number += 1;
            let name = format!("{stem}{number}");
            if self.taken.insert(Name::new(&name)) {
                return name;
            }
        }
    }

    /// The name itself if it is free, and otherwise one with another number.
    pub fn like(&mut self, name: &str) -> String {
        if self.taken.insert(Name::new(name)) {
            return name.into();
        }
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        self.numbers.entry(stem.into()).or_insert(1);
        self.numbered(stem)
    }

    /// A name that numbers can follow: `red`, then `red_b`.
    pub fn for_row(&mut self, name: &str) -> String {
        let mut stem = name.to_owned();
        loop {
            let lettered = ('b'..='z').map(|letter| format!("{stem}_{letter}"));
            let mut candidates = std::iter::once(stem.clone()).chain(lettered);
            if let Some(free) = candidates.find(|name| self.is_free(name) && self.is_free(&format!("{name}1"))) {
                self.taken.insert(Name::new(&free));
                return free;
            }
            stem += "_z";
        }
    }
}

fn is_given(mission: &Document, kind: &str, wanted: &str) -> bool {
    names_of(mission, kind).iter().any(|name| Name::new(name) == Name::new(wanted))
}

fn in_use(name: &str) -> Error {
    Error::new(tr!("The name {name} is already in use.", name = verbatim(name))).help(tr!("The old one has been kept."))
}

/// Renames a thing, and all that names it. A name that is empty, or another thing's, is refused.
pub fn rename(mission: &Document, schema: &Schema, thing: Thing, new: &str) -> Result<Vec<Change>> {
    let Some((kind, table)) = kind_of_name(thing.kind).zip(mission.get(&thing.path())) else { return Ok(Vec::new()) };
    let old = table.text("name").unwrap_or_default();
    if new.is_empty() {
        return Err(Error::new(tr!("A name cannot be empty.")).help(tr!("The old one has been kept.")));
    }
    if Name::new(old) != Name::new(new) && is_given(mission, kind, new) {
        return Err(in_use(new));
    }
    let mut changes = vec![Change::Set(thing.path().key("name"), new.into())];
    let own_names: Vec<String> = names_in(table).into_iter().skip(table.text("group").iter().count()).collect();
    for reference in schema.references(mission.root(), "mission").into_iter().filter(|found| found.kind == kind) {
        if let Some(own) = own_names.iter().find(|own| Name::new(own) == Name::new(&reference.name)) {
            changes.push(Change::Set(reference.path, format!("{new}{}", &own[old.len()..]).into()));
        }
    }
    // Other tables may have joined the group that a numbered table is.
    for (index, other) in mission.root().list(Kind::Ship.key()).into_iter().enumerate() {
        if is_numbered(table) && other.text("group").is_some_and(|group| Name::new(group) == Name::new(old)) {
            changes.push(Change::Set(Kind::Ship.at(index).path().key("group"), new.into()));
        }
    }
    Ok(changes)
}

/// The groups that a table's ships or point are in. A numbered table is itself one.
fn groups_of(table: &Item) -> impl Iterator<Item = Name> {
    let own = table.text("name").filter(|_| is_numbered(table));
    table.text("group").into_iter().chain(own).map(Name::new)
}

/// Puts ships or points in a group, or with an empty name in none. What named a group that they all leave follows them.
pub fn regroup(mission: &Document, schema: &Schema, things: &BTreeSet<Thing>, new: &str) -> Result<Vec<Change>> {
    let paths = things.iter().map(|thing| thing.path().key("group"));
    if new.is_empty() {
        return Ok(paths.map(Change::Remove).collect());
    }
    let tables = [Kind::Ship, Kind::Point].into_iter().flat_map(|kind| mission.root().list(kind.key()));
    let is_group = tables.flat_map(groups_of).any(|group| group == Name::new(new));
    if !is_group && is_given(mission, OBJECTS, new) {
        return Err(in_use(new));
    }
    let mut changes: Vec<Change> = paths.map(|path| Change::Set(path, new.into())).collect();
    let emptied = lost_references(mission, &mission.changed(&changes)?, schema);
    changes.extend(emptied.into_iter().map(|reference| Change::Set(reference.path, new.into())));
    Ok(changes)
}

/// Each use of a name that a mission gave before an edit, and gives no longer.
fn lost_references(before: &Document, after: &Document, schema: &Schema) -> Vec<Reference> {
    let mut lost = HashSet::new();
    for kind in [OBJECTS, OBJECTIVES, CURVES, CUTSCENES] {
        lost.extend(names_of(before, kind).iter().map(|name| (kind, Name::new(name))));
        for name in names_of(after, kind) {
            lost.remove(&(kind, Name::new(&name)));
        }
    }
    let references = schema.references(after.root(), "mission").into_iter();
    references.filter(|found| lost.contains(&(found.kind.as_str(), Name::new(&found.name)))).collect()
}

/// The names that an edit has taken away, each as often as the mission still uses it.
pub fn lost_names(before: &Document, after: &Document, schema: &Schema) -> Vec<String> {
    lost_references(before, after, schema).into_iter().map(|reference| reference.name).collect()
}

/// A title as the name of a file: letters and digits, with `_` between its words.
pub fn slug(title: &str) -> String {
    const LONGEST: usize = 40;
    let lower = title.to_lowercase();
    let words: Vec<&str> =
        lower.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "mission".into() } else { words.join("_").chars().take(LONGEST).collect() }
}
