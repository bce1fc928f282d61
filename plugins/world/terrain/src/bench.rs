//! The scenario that times the drawing of a flight over the ground.

use sortie_sdk::{
    abi::host::tools::{Plan, Scenario},
    prelude::*,
};

/// The autopilot's cockpit in `surface`, from the mouth of the canyon.
pub struct Flyover;

impl Scenario for Flyover {
    fn plan(&self, _: f64) -> Result<Plan> {
        let options = Fields::default().with("autopilot", true);
        Ok(Plan {
            mission: "surface.toml".into(),
            timed_from: 3000,
            ticks: 5000,
            drawn: true,
            options,
            ..Plan::default()
        })
    }
}
