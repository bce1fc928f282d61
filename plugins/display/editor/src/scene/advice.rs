//! What the game allows in a mission, but its author can hardly have meant.

use super::{Kind, Thing, naming};
use crate::document::{Document, ItemExt};
use sortie_sdk::{prelude::*, words::verbatim};
use std::collections::HashSet;
use toml_edit::Item;

/// The most ticks from a launch's start until its player has the view back.
const LONGEST_LAUNCH: f64 = 1300.0;

pub struct Advice {
    /// It is none for the mission as a whole.
    pub about: Option<Thing>,
    pub message: String,
    pub help: &'static str,
}

fn tables(mission: &Document, kind: Kind) -> Vec<&Item> {
    mission.root().list(kind.key())
}

fn command_of(call: &Item) -> &str {
    call.get(0).and_then(Item::as_str).unwrap_or_default()
}

/// The `launch` of the first player's ship, if it has one.
pub fn players_launch(mission: &Document) -> Option<&Item> {
    tables(mission, Kind::Ship).into_iter().find(|ship| ship.flag("player"))?.child("launch")
}

/// The names that the triggers give to `create`, with the members of any squads among them.
fn created(mission: &Document) -> HashSet<Name> {
    let calls = tables(mission, Kind::Trigger).into_iter().flat_map(|trigger| trigger.list("do"));
    let arguments = calls.filter(|call| command_of(call) == "create").filter_map(|call| call.get(1));
    let mut waiting: Vec<&Item> = arguments.collect();
    let squads = tables(mission, Kind::Squad);
    let mut names = HashSet::new();
    while let Some(item) = waiting.pop() {
        waiting.extend(item.items());
        if let Some(name) = item.as_str().map(Name::new)
            && names.insert(name)
        {
            let named = squads.iter().filter(|squad| squad.text("name").map(Name::new) == Some(name));
            waiting.extend(named.filter_map(|squad| squad.child("members")));
        }
    }
    names
}

/// The ships in reserve that no trigger creates, by their indices.
fn forgotten_reserves(mission: &Document) -> Vec<(usize, &Item)> {
    let created = created(mission);
    let is_created = |ship: &Item| naming::names_in(ship).iter().any(|name| created.contains(&Name::new(name)));
    let ships = tables(mission, Kind::Ship).into_iter().enumerate();
    ships.filter(|(_, ship)| ship.flag("reserve") && !ship.flag("player") && !is_created(ship)).collect()
}

/// Who a new `create` is likely to be for: a reserve that nothing creates yet, or else any reserve, or else an enemy.
pub fn next_to_create(mission: &Document) -> Option<&str> {
    let ships = tables(mission, Kind::Ship);
    let forgotten = forgotten_reserves(mission).first().map(|&(_, ship)| ship);
    let reserve = ships.iter().copied().find(|ship| ship.flag("reserve"));
    let enemy = ships.iter().copied().rfind(|ship| ship.text("side") == Some("hostile"));
    forgotten.or(reserve).or(enemy)?.text("name")
}

/// Whether a trigger takes the camera before it has waited for anything.
fn cuts_at_once(trigger: &Item) -> bool {
    let commands = trigger.list("do").into_iter().map(command_of);
    commands.take_while(|name| !name.starts_with("wait")).any(|name| matches!(name, "play_cutscene" | "show_ship"))
}

pub fn advise(mission: &Document) -> Vec<Advice> {
    let mut advice = Vec::new();
    if !tables(mission, Kind::Ship).iter().any(|ship| ship.flag("player")) {
        let help = tr!("Place a friendly fighter, or tick Player on a ship.");
        advice.push(Advice { about: None, message: tr!("There is no ship to fly.").into(), help });
    }
    // A script, or a plugin that the mission needs, may create and launch anything.
    let is_all_seen = mission.root().child("script").is_none() && mission.root().list("needs").is_empty();
    if is_all_seen {
        for (index, ship) in forgotten_reserves(mission) {
            let name = verbatim(ship.text("name").unwrap_or_default());
            advice.push(Advice {
                about: Some(Kind::Ship.at(index)),
                message: tr!("{name} is in reserve, and no trigger creates it.", name = name),
                help: tr!("Give a trigger the command create and pick it under Who, or clear its Reserve."),
            });
        }
    }
    let launch_ends = players_launch(mission).map(|launch| launch.number("start").unwrap_or_default() + LONGEST_LAUNCH);
    for (index, trigger) in tables(mission, Kind::Trigger).into_iter().enumerate() {
        let ticks = trigger.number("ticks").unwrap_or_default();
        let (message, help) = match (trigger.text("when"), launch_ends) {
            (Some("timer"), Some(end)) if ticks < end && trigger.child("after").is_none() && cuts_at_once(trigger) => (
                tr!("A player who is still launching will miss this cutscene."),
                tr!("Set When to launched, and Who to players."),
            ),
            (Some("launched"), None) if is_all_seen && trigger.text("who") == Some("players") => (
                tr!("This waits for the player's launch, but the player starts in space."),
                tr!("Set When to timer, or put the player's ship on a gate."),
            ),
            _ => continue,
        };
        advice.push(Advice { about: Some(Kind::Trigger.at(index)), message: message.into(), help });
    }
    advice
}
