//! The scenario `frames`: the time that each frame of the launch, and of the flight after it, takes.

use sortie_sdk::{
    abi::host::tools::{Plan, Scenario, ScenarioRef},
    prelude::*,
};

/// How long it runs at a scale of 1.
const LENGTH: Ticks = Ticks(2000);

struct Frames;

pub fn provide(host: &Host) -> Result {
    host.provide("frames", ScenarioRef::of(Frames))
}

impl Scenario for Frames {
    fn plan(&self, scale: f64) -> Result<Plan> {
        let ticks = (f64::from(LENGTH.0) * scale) as u32;
        Ok(Plan { mission: "launch-reliant.toml".into(), ticks, drawn: true, ..Plan::default() })
    }
}
