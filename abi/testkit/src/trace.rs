//! Reads a run's trace.

use crate::{Json, Output};
use nalgebra::Vector3;
use serde::Deserialize;
use std::{collections::HashMap, path::Path};

/// A finished run.
pub struct Run {
    /// Every line of the trace but the states.
    pub events: Vec<Json>,
    /// The last line of stdout.
    pub last: Json,
    /// What the game printed.
    pub output: Output,
    states: HashMap<(String, u32), State>,
}

/// A watched ship at the end of one tick.
#[derive(Deserialize, Debug)]
#[allow(missing_docs)]
pub struct State {
    pub position: [f64; 3],
    pub velocity: [f64; 3],
    pub forward: [f64; 3],
    pub down: [f64; 3],
    pub throttle: f64,
    /// Pitch, yaw and roll.
    pub steering: [f64; 3],
    pub motion: Option<String>,
    pub order: Option<String>,
    pub targetable: bool,
    pub collides: bool,
    pub passes_through: Vec<String>,
    /// Fore, right, aft and left.
    pub shields: [f64; 4],
    pub reserves: [f64; 2],
    pub armour: [f64; 4],
    pub charge: f64,
    pub fuel: u32,
    pub racks: Vec<u32>,
    pub lock: f64,
    pub cloak: f64,
    pub target: Option<String>,
}

impl State {
    /// A direction of the world in this ship's frame.
    pub fn sees_direction(&self, direction: [f64; 3]) -> [f64; 3] {
        let [forward, down] = [self.forward, self.down].map(Vector3::from);
        [down.cross(&forward), down, forward].map(|axis| axis.dot(&Vector3::from(direction)))
    }

    /// A point of the world in this ship's frame.
    pub fn sees(&self, point: [f64; 3]) -> [f64; 3] {
        self.sees_direction([0, 1, 2].map(|axis| point[axis] - self.position[axis]))
    }
}

fn tick(event: &Json) -> u32 {
    event["tick"].as_u64().expect("each line has a tick") as u32
}

impl Run {
    /// Reads the trace that a run wrote.
    pub fn new(output: Output, trace: &Path) -> Self {
        let mut events = Vec::new();
        let mut states = HashMap::new();
        for line in std::fs::read_to_string(trace).expect("the run wrote a trace").lines() {
            let event: Json = serde_json::from_str(line).expect("each line is JSON");
            match event["ship"].as_str().filter(|_| event["event"] == "state") {
                Some(ship) => {
                    let state = State::deserialize(&event).expect("a state has its fields");
                    states.insert((ship.into(), tick(&event)), state);
                }
                None => events.push(event),
            }
        }
        let last = output.stdout.lines().last().and_then(|line| serde_json::from_str(line).ok()).unwrap_or_default();
        Self { events, last, output, states }
    }

    /// The events of one name.
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Json> {
        self.events.iter().filter(move |event| event["event"] == name)
    }

    /// The events of one name that are for this seat alone.
    pub fn for_seat<'a>(&'a self, seat: usize, name: &'a str) -> impl Iterator<Item = &'a Json> {
        self.all(name).filter(move |event| event["seat"] == seat)
    }

    /// The tick and one text field of each event of one name.
    pub fn texts<'a>(&'a self, name: &'a str, field: &str) -> Vec<(u32, &'a str)> {
        self.all(name).map(|event| (tick(event), event[field].as_str().unwrap_or_default())).collect()
    }

    /// What a script has logged.
    pub fn logged(&self) -> Vec<&str> {
        self.texts("log", "text").into_iter().map(|(_, text)| text).collect()
    }

    /// Checks that there was a warning with this in it.
    #[track_caller]
    pub fn assert_warned(&self, piece: &str) {
        assert!(
            self.texts("warning", "text").iter().any(|(_, text)| text.contains(piece)),
            "no warning has {piece:?}:\n{}",
            self.output.stderr
        );
    }

    /// The state hash at the end.
    pub fn hash(&self) -> &str {
        self.last["state_hash"].as_str().expect("the last line has a hash")
    }

    /// One ship's share of the trace.
    pub fn ship<'a>(&'a self, name: &'a str) -> ShipTrace<'a> {
        ShipTrace { run: self, name }
    }
}

/// One ship's share of a trace.
#[derive(Clone, Copy)]
pub struct ShipTrace<'a> {
    run: &'a Run,
    name: &'a str,
}

impl<'a> ShipTrace<'a> {
    /// Its events of one name.
    pub fn all(self, name: &'a str) -> impl Iterator<Item = &'a Json> {
        self.run.all(name).filter(move |event| event["ship"] == self.name)
    }

    /// The ticks of its events of one name.
    pub fn ticks_of(self, name: &'a str) -> Vec<u32> {
        self.all(name).map(tick).collect()
    }

    /// The number and the tick of each step of its launch.
    pub fn launch_steps(self) -> Vec<(u32, u32)> {
        self.all("launch_step").map(|event| (event["step"].as_u64().unwrap_or_default() as u32, tick(event))).collect()
    }

    /// Its speed at the end of a tick, in units a step.
    #[track_caller]
    pub fn speed_at(self, tick: u32) -> f64 {
        Vector3::from(self.at(tick).velocity).norm()
    }

    /// Its state at the end of a tick. It must have been watched.
    #[track_caller]
    pub fn at(self, tick: u32) -> &'a State {
        let state = self.run.states.get(&(self.name.into(), tick));
        state.unwrap_or_else(|| panic!("{} has no state at tick {tick}:\n{}", self.name, self.run.output.stderr))
    }
}
