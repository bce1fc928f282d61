//! The scenarios that time the drawing of a crowd, and of a fight.

use sortie_sdk::{
    abi::host::tools::{Plan, Scenario},
    options::AUTOPILOT,
    prelude::*,
};

/// The ship that the parade is watched from.
const CAMERA_STAND: &str = "\
[[ship]]
name = 'stand'
type = 'petrel'
[[shot]]
on = 'stand'
from = [0, -900, -2500]
aim = [0, 0, 30000]
";

/// Ships of one type, scattered round a point ahead of the camera.
struct Crowd {
    ship_type: &'static str,
    /// How many there are at a scale of 1.
    count: f64,
    /// How far ahead that point is.
    depth: u32,
}

const CROWDS: [Crowd; 4] = [
    Crowd { ship_type: "petrel", count: 245.0, depth: 60_000 },
    Crowd { ship_type: "shrike", count: 245.0, depth: 75_000 },
    Crowd { ship_type: "meridian", count: 4.0, depth: 190_000 },
    Crowd { ship_type: "bastion", count: 5.0, depth: 260_000 },
];

impl Crowd {
    /// Its `[[ship]]` table in a mission file.
    fn table(&self, scale: f64) -> String {
        let Self { ship_type, depth, .. } = self;
        let count = (self.count * scale).ceil();
        let scatter = [depth / 2, depth / 5, depth / 4];
        format!(
            "\
[[ship]]
name = '{ship_type}'
type = '{ship_type}'
count = {count}
heading = 130
throttle = 0.05
position = [0, 0, {depth}]
spacing = [0, 0, 0]
scatter = {scatter:?}
"
        )
    }
}

/// 500 ships, all in view.
pub struct Parade;

impl Scenario for Parade {
    fn plan(&self, scale: f64) -> Result<Plan> {
        let mut mission = String::from(CAMERA_STAND);
        for crowd in &CROWDS {
            mission += &crowd.table(scale);
        }
        Ok(Plan {
            mission: "parade.toml".into(),
            files: Fields::default().with("missions/parade.toml", mission),
            ticks: 60,
            drawn: true,
            ..Plan::default()
        })
    }
}

/// The autopilot's cockpit, from the first shots of `skirmish` through its first kills.
pub struct Dogfight;

impl Scenario for Dogfight {
    fn plan(&self, _: f64) -> Result<Plan> {
        let mut options = Fields::default();
        AUTOPILOT.write(&mut options, true);
        Ok(Plan {
            mission: "skirmish.toml".into(),
            timed_from: 2200,
            ticks: 4300,
            drawn: true,
            options,
            ..Plan::default()
        })
    }
}
