//! Writes a DTE as the table that a TOML mission would be.

use crate::{
    path::Path,
    reference::Reference,
    roster::{MOST_SQUADS, Objective, PREFIX, Roster},
    rules, strings,
};
use sortie_sdk::{prelude::*, words::spoken};
use std::collections::HashMap;

/// How far from the origin a record may be, along each axis.
pub const FARTHEST: f64 = 1e12;

/// Every ship is in reserve, and the script alone decides the mission.
pub fn mission(host: &Host, roster: &Roster, sky: Option<String>) -> Node {
    let mut first_of_kind = HashMap::new();
    for (record, ship) in roster.dte.ships.iter().enumerate() {
        first_of_kind.entry(ship.kind).or_insert(record);
    }
    let mut ships: Vec<Value> = Vec::new();
    let mut points: Vec<Value> = Vec::new();
    for record in 0..roster.dte.ships.len() {
        let list = if roster.is_ship(record) { &mut ships } else { &mut points };
        list.push(record_keys(roster, record, &first_of_kind).into());
    }
    let date = strings::date(roster.number).and_then(|id| roster.string(id));
    let mut table = Fields::default()
        .with("title", spoken(&roster.stem))
        .with("date", date.unwrap_or_default())
        .with("ship", ships)
        .with("point", points)
        .with("squad", squads(roster))
        .with("objective", objectives(roster))
        .with("judged", false)
        .with("controller", "")
        .with("music", Vec::new())
        .with("curve", roster.paths.iter().map(Path::table).collect::<Vec<Value>>())
        .with("disabled_ships_wait", true)
        .with("new_orders_yield", true)
        .with("keeps_leavers", true)
        .with("tight_jumps", true)
        .with("jumps_stay_targetable", true)
        .with("scoops_anything", true)
        .with("cannon_obeys", true)
        .with("packed_pods", true)
        .with("lifts_from_below", rules::lifts_from_below(roster.number))
        .with("missile_turret_wait", rules::missile_turret_wait(roster.number).0);
    let controller = rules::controller(roster.number);
    if crate::executor::has_speaker(host, controller) {
        table = table.with("controller", controller).with("own_voice_prefix", PREFIX);
    }
    if let Some(sky) = sky {
        table = table.with("sky", sky);
    }
    Node::from_value("", &table.into())
}

/// The keys of a ship or a point. A ship's carrier is the first record of the kind that it names.
fn record_keys(roster: &Roster, record: usize, first_of_kind: &HashMap<u16, usize>) -> Fields {
    let ship = &roster.dte.ships[record];
    let [heading, pitch, roll] = ship.angles.map(|angle| i32::from(angle) % 360);
    let position: Vec<Value> = ship.position.iter().map(|along| along.clamp(-FARTHEST, FARTHEST).into()).collect();
    let mut keys = Fields::default()
        .with("name", roster.ship_name(record))
        .with("position", position)
        .with("heading", heading)
        .with("pitch", pitch)
        .with("roll", roll);
    if let Some(group) = ship.group {
        keys = keys.with("group", roster.name(Reference::Group(group)));
    }
    if !roster.is_ship(record) {
        return keys;
    }
    keys = keys.with("type", roster.type_name(record)).with("reserve", true).with("player", roster.is_player(record));
    if !roster.is_player(record) {
        keys = keys.with("order", "stop");
    }
    if roster.is_in_players_wing(record) && roster.kind(record) != ship.kind {
        keys = keys.with("side", "friendly");
    }
    if let Some(radius) = rules::gate_radius(roster.number, ship.kind) {
        keys = keys.with("gate", Fields::default().with("radius", radius));
    }
    if let Some(nearest) = rules::cannon_nearest(roster.number) {
        keys = keys.with("cannon_nearest", nearest);
    }
    if let Some(&skill) = roster.pilot(record).and_then(|pilot| roster.tables.skills.get(pilot)) {
        keys = keys.with("skill", skill);
    }
    if let Some(launch) = ship.launch
        && let Some(&carrier) = first_of_kind.get(&launch.carrier_kind)
        && carrier != record
        && roster.is_ship(carrier)
    {
        let launch = Fields::default().with("from", roster.ship_name(carrier)).with("gate", u32::from(launch.gate));
        keys = keys.with("launch", launch);
    }
    keys
}

fn squads(roster: &Roster) -> Vec<Value> {
    let mut squads = Vec::new();
    for (index, members) in roster.dte.squads.iter().take(MOST_SQUADS).enumerate() {
        let mut names: Vec<Value> = members.iter().map(|member| roster.name(member.reference)).collect();
        names.retain(|name| *name != Value::None);
        squads.push(Fields::default().with("name", roster.name(Reference::Squad(index))).with("members", names).into());
    }
    squads
}

/// All are listed at the start.
fn objectives(roster: &Roster) -> Vec<Value> {
    let mut objectives = Vec::new();
    while let Some(Objective { name, text }) = roster.objective(objectives.len()) {
        objectives.push(Fields::default().with("name", name).with("text", text).into());
    }
    objectives
}
