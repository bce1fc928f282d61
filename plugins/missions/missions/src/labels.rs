//! What players know a ship by: its title, and the cargo that a scan finds in it.

use crate::{
    file::ShipRecord,
    roster::{Entry, Roster},
    yard::Yard,
};
use sortie_sdk::{
    command::{Answer, Call, Command, OBJECTS, Query, Sort, done, work},
    prelude::*,
    words,
};
use std::rc::Rc;

/// What stands in a title for the number of each ship that `count` makes.
const NUMBER: &str = "{number}";

#[derive(Default)]
pub struct Label {
    pub title: Option<String>,
    pub cargo: Option<String>,
}

impl Label {
    /// That of one of a table's ships. The first is copy 0.
    pub fn of_copy(record: &ShipRecord, copy: u32) -> Self {
        let title = record.titles.get(copy as usize).or(record.title.as_ref());
        let cargo = record.cargoes.get(copy as usize).or(record.cargo.as_ref());
        Self { title: title.map(|title| numbered(title, copy)), cargo: cargo.cloned() }
    }
}

fn numbered(title: &str, copy: u32) -> String {
    if title.contains(NUMBER) { words::phrase(title, &[("number", &(copy + 1))]) } else { title.into() }
}

impl Entry {
    /// A ship that an objective asks to have scanned can be, though the mission gives it no cargo.
    pub fn cargo(&self) -> Option<&str> {
        self.label.cargo.as_deref().or(self.is_scan_asked_for.then_some(""))
    }
}

impl Roster {
    /// The place of the ship or point that is, or last was, this object.
    pub fn place_of_object(&self, game: &Game, view: &View, object: Object) -> Option<usize> {
        if object == Object::NONE {
            return None;
        }
        let is_it = |&place: &usize| self.entries.get(place).is_some_and(|entry| entry.object == object);
        match game.ships.get(view, object) {
            Some(ship) if ship.kind != Name::NONE => Some(ship.number as usize).filter(is_it),
            Some(_) => self.place_named(&view.name_of(object)).filter(is_it),
            None => (0..self.entries.len()).find(is_it),
        }
    }
}

pub fn commands(yard: &Rc<Yard>) -> Vec<Command> {
    let command = |name, help, body: fn(&Yard, &mut Call) -> Result<Answer>| {
        let yard = yard.clone();
        Command::new(name, help, move |call| body(&yard, call))
    };
    let query = |name, help, read: fn(&Entry) -> String| {
        let yard = yard.clone();
        Command::query(name, help, move |query| read_first(&yard, query, read))
            .takes("who", Sort::TEXT)
            .naming(OBJECTS)
            .gives(Sort::TEXT)
    };
    vec![
        command(
            "set_title",
            "Says what players call the ships or points, made or not. {number} counts them from 1. With no title, they \
             go by their names.",
            set_title,
        )
        .takes("who", Sort::SHIPS)
        .may_take("title", Sort::TEXT),
        command("set_cargo", "Says what a scan finds in the ships. With none, they cannot be scanned.", set_cargo)
            .takes("who", Sort::SHIPS)
            .may_take("cargo", Sort::TEXT),
        query("title_of", "What players call a ship or point.", |entry| {
            entry.label.title.clone().unwrap_or_else(|| words::spoken(&entry.name.value))
        }),
        query("cargo_of", "What a ship holds, whether or not it has been scanned. It may be empty.", |entry| {
            entry.cargo().unwrap_or_default().into()
        }),
    ]
}

/// Changes the label of each that the first argument names, and tells `change` which of them it is.
fn relabel(yard: &Yard, call: &Call, change: impl Fn(&mut Label, u32)) -> Result<Answer> {
    let places = yard.places_named(call, 0)?;
    call.spend((work::LIGHT + call.text(1).len() as u64) * places.len() as u64)?;
    let mut roster = yard.roster.borrow_mut();
    for (index, place) in (0..).zip(places) {
        change(&mut roster.entries[place].label, index);
    }
    done()
}

fn set_title(yard: &Yard, call: &mut Call) -> Result<Answer> {
    let title = call.argument(1).text();
    relabel(yard, call, |label, index| label.title = title.map(|title| numbered(title, index)))
}

fn set_cargo(yard: &Yard, call: &mut Call) -> Result<Answer> {
    let cargo = call.argument(1).text();
    relabel(yard, call, |label, _| label.cargo = cargo.map(String::from))
}

/// Reads a text from the first that the argument names, even if that has gone or is yet to come.
fn read_first(yard: &Yard, query: &Query, read: fn(&Entry) -> String) -> Result<Value> {
    let roster = yard.roster.borrow();
    let members = roster.members(query.text(0))?;
    let text = roster.entries_of(&members).next().map(read).unwrap_or_default();
    Ok(words::english(&text).to_string().into())
}
