//! A briefing's map, made from the scene. It only tells the player what they could know beforehand.

use super::{
    Kind,
    layout::{Body, Layout, Placed, Ship},
};
use crate::document::{Document, ItemExt, write};
use sortie_sdk::{prelude::*, words::spoken};
use std::collections::HashSet;
use toml_edit::Value;

/// The map has this many of the scene's units to each of its own.
const MAP_UNIT: f64 = 1000.0;
/// The most ships or groups that it shows, and the most places or routes.
const MOST_MARKS: usize = 16;

fn on_map(position: Vector) -> Value {
    write::list([position.x, position.z].map(|part| write::number((part / MAP_UNIT).round())))
}

fn mark(label: &str, at: Vector, side: &str, shape: &str, more: Option<(&str, Value)>) -> Value {
    let keys = [("label", label.into()), ("at", on_map(at)), ("side", side.into()), ("shape", shape.into())];
    write::table(keys.into_iter().chain(more))
}

fn name_of(placed: &Placed) -> &str {
    if placed.group.is_empty() { &placed.name } else { &placed.group }
}

fn side_of(ship: &Ship) -> &str {
    if ship.side.starts_with("team") { "hostile" } else { &ship.side }
}

/// Whether a point or a route is only for the mission's workings: a trigger's zone, or the way of an enemy or a reserve.
fn is_secret(layout: &Layout, points: &[usize]) -> bool {
    let goes_there = |ship: &&Ship| layout.by_name(ship.target).is_some_and(|target| points.contains(&target.index));
    let ships = layout.placed.iter().filter_map(Placed::ship).filter(goes_there);
    let zones = layout.zones.iter().filter(|zone| points.contains(&zone.centre.index));
    let mut are_open: Vec<bool> = ships.map(|ship| !ship.is_reserve && side_of(ship) != "hostile").collect();
    are_open.extend(zones.map(|zone| zone.owner.kind == Kind::Objective));
    !are_open.is_empty() && !are_open.contains(&true)
}

fn ship_marks(layout: &Layout) -> Vec<Value> {
    let mut seen = HashSet::new();
    let mut marks = Vec::new();
    for placed in &layout.placed {
        let Some(ship) = placed.ship() else { continue };
        if ship.is_reserve || ship.gate.is_some() || ship.kind.class == "scenery" || !seen.insert(name_of(placed)) {
            continue;
        }
        let shape = match &ship.kind {
            kind if kind.is_fighter() => "wing",
            kind if kind.is_mobile => "capital",
            _ => "station",
        };
        let goal = layout.by_name(ship.target).map(|target| &layout.placed[target.index]);
        let goal = goal.filter(|goal| matches!(goal.body, Body::Point) && side_of(ship) != "hostile");
        let arrow = goal.map(|goal| ("to", on_map(goal.position())));
        marks.push(mark(&spoken(name_of(placed)), placed.position(), side_of(ship), shape, arrow));
    }
    marks.truncate(MOST_MARKS);
    marks
}

/// A route has an arrow for each leg, and its name at its end.
fn point_marks(layout: &Layout) -> Vec<Value> {
    let is_alone = |placed: &Placed| matches!(placed.body, Body::Point) && placed.group.is_empty();
    let alone = (0..layout.placed.len()).filter(|&index| is_alone(&layout.placed[index])).map(|index| vec![index]);
    let ways = layout.routes.values().cloned().chain(alone);
    let mut marks = Vec::new();
    for points in ways.filter(|points| !is_secret(layout, points)).take(MOST_MARKS) {
        for (number, &index) in points.iter().enumerate() {
            let placed = &layout.placed[index];
            let arrow = points.get(number + 1).map(|&next| ("to", on_map(layout.placed[next].position())));
            let label = if arrow.is_some() { String::new() } else { spoken(name_of(placed)) };
            marks.push(mark(&label, placed.position(), "neutral", "point", arrow));
        }
    }
    marks
}

pub fn marks(layout: &Layout, mission: &Document) -> Vec<Value> {
    let mut marks = ship_marks(layout);
    marks.extend(point_marks(layout));
    let mut seen = HashSet::new();
    for placed in &layout.placed {
        let Body::Field { size, .. } = &placed.body else { continue };
        let kind = mission.get(&placed.thing.path()).and_then(|table| table.text("kind")).unwrap_or_default();
        // A second mark with one label would take the place of the first.
        let label =
            if seen.insert(kind) { spoken(kind) } else { format!("{} {}", spoken(kind), placed.thing.index + 1) };
        let ring = ("radius", write::number((size.x.max(size.z) / MAP_UNIT).round()));
        marks.push(mark(&label, placed.position(), "neutral", "point", Some(ring)));
    }
    marks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::fields::tests::Plain;

    #[test]
    fn the_map_has_routes_and_fields_and_keeps_ambushes_and_zones_secret() {
        let text = "ship = [{ name = 'tug', target = 'way' }, { name = 'ambush', reserve = true, target = 'lair' }]
            point = [{ name = 'a', group = 'way', position = [1000, 0, 0] }, { name = 'zone' }, { name = 'lair' },
                { name = 'b', group = 'way', position = [2000, 0, 5000] }]
            field = [{ kind = 'ice', size = [9000, 1000, 4000], count = 0 }]
            trigger = [{ when = 'near', who = 'tug', to = 'zone' }]";
        let mission = Document::parse(text).unwrap();
        let made: Vec<String> = marks(&Layout::of(&mission, &Plain), &mission).iter().map(write::inline).collect();
        let wanted = [
            r#"{ label = "Tug", at = [0, 0], side = "friendly", shape = "station", to = [1, 0] }"#,
            r#"{ label = "", at = [1, 0], side = "neutral", shape = "point", to = [2, 5] }"#,
            r#"{ label = "Way", at = [2, 5], side = "neutral", shape = "point" }"#,
            r#"{ label = "Ice", at = [0, 0], side = "neutral", shape = "point", radius = 9 }"#,
        ];
        assert_eq!(made, wanted);
    }
}
