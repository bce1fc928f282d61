//! The scenario that times the drawing of a flight over the ground.

use sortie_sdk::{
    abi::host::tools::{Plan, Scenario},
    options,
    prelude::*,
};

/// By this tick the wing has reached the mouth of the canyon.
const FIRST_TIMED_TICK: u32 = 3000;
const LAST_TICK: u32 = 5000;

/// The autopilot's cockpit in the mission `surface`.
pub struct Flyover;

impl Scenario for Flyover {
    fn plan(&self, _: f64) -> Result<Plan> {
        let mut plan = Plan {
            mission: "surface.toml".into(),
            timed_from: FIRST_TIMED_TICK,
            ticks: LAST_TICK,
            drawn: true,
            ..Plan::default()
        };
        options::AUTOPILOT.write(&mut plan.options, true);
        Ok(plan)
    }
}
