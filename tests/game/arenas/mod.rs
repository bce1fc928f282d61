//! Arenas. The figures are the original's, as `docs/arenas.md` lists them.

mod bots;
mod display;
mod kinds;
mod power_ups;
mod rounds;
mod wall;

use crate::support::root;
use serde_json::Value as Json;
use sortie_testkit::{Run, Sim};
use std::fs;

/// A new ship is held for this long.
const ARRIVAL: u32 = 300;

/// What each test's script starts with. `P[1]` is the pilot in seat 0.
const PRELUDE: &str = r#"
    local arena = require("scripts/arena/arena")
    local P = arena.pilots
    local function at(tick) wait(tick - now()) end
    local function kill(victim, by) arena.strike(victim, arena.FATAL, by, "A test") end
    local function scores()
        local all = {}
        for index, pilot in P do all[index] = pilot.score end
        log(table.concat(all, " "))
    end
"#;

/// Open space with eight markers on a line, 10,000 apart, and a wall of 100,000. Nothing ends its round.
fn open_space(more_points: &str) -> String {
    let marker = |number: i32| {
        format!("{{ name = 'spawn{number}', group = 'spawns', position = [{}, 0, -80000] }},", number * 10_000 - 45_000)
    };
    let markers: String = (1..=8).map(marker).collect();
    format!(
        "respawning = true
         controller = ''
         point = [{markers}{more_points}]
         ship = [{{ name = 'pilot', type = 'petrel', count = 8, player = true, reserve = true }}]
         arena = {{ rule = 'Be good.', teams = true, minutes = 0, bots = 0, ships = ['petrel', 'tern'] }}
         wall = {{ radius = 100000 }}"
    )
}

/// A round with no rules of its own, while a thread does what the test needs.
fn plain(mission: &str, seats: usize, test: &str) -> Sim {
    Sim::scripted(mission, &format!("{PRELUDE}\nspawn(function()\n{test}\nend)\narena.play({{}})")).seats(seats)
}

/// A shipped arena with no bots and no limits, while a thread does what the test needs. Nobody opens their throttle.
fn shipped(name: &str, seats: usize, test: &str) -> Sim {
    let mission = fs::read_to_string(root().join(format!("data/missions/arena-{name}.toml"))).unwrap();
    let mission = mission.replace(&format!("script = \"arena-{name}.luau\""), "");
    let script = format!("{PRELUDE}\nspawn(function()\n{test}\nend)\nrequire('missions/arena-{name}')");
    let sim = Sim::scripted(&mission, &script).seats(seats).set("arena.bots=0").set("arena.kills=0");
    parked(sim, seats)
}

/// Has each seat keep its throttle closed.
fn parked(sim: Sim, seats: usize) -> Sim {
    sim.seat_inputs(&vec!["0 throttle_down 1"; seats])
}

fn carrying(sim: Sim, carried: &str) -> Sim {
    sim.file("carry.toml", carried).flight_flags("--carry carry.toml")
}

/// Runs to a tick, or to the end, with no warning.
#[track_caller]
fn play(sim: &Sim, tick: u32) -> Run {
    let run = sim.run_to(tick);
    assert_eq!(run.texts("warning", "text"), []);
    run
}

fn signals<'a>(run: &'a Run, name: &'a str) -> impl Iterator<Item = &'a Json> {
    run.all("signal").filter(move |signal| signal["name"] == name)
}

fn tick_of(event: &Json) -> u32 {
    event["tick"].as_u64().unwrap() as u32
}

/// The tick and the ship of each signal of one name. One that may be about a wreck has the ship's name as its data.
fn signalled<'a>(run: &'a Run, name: &'a str) -> Vec<(u32, &'a str)> {
    let ship_of = |signal: &'a Json| signal["ship"].as_str().or(signal["data"].as_str()).unwrap_or_default();
    signals(run, name).map(|signal| (tick_of(signal), ship_of(signal))).collect()
}

fn final_rows(run: &Run) -> &[Json] {
    signals(run, "arena_result").next().expect("the round has ended")["data"]["rows"].as_array().unwrap()
}
