//! The scenarios of `sortie bench` that time the simulation. The figures: `docs/performance.md`.

mod battle;
mod growth;
mod launch;
mod order;

use sortie_sdk::{
    abi::host::tools::{Plan, Scenario, ScenarioRef},
    prelude::*,
};

sortie_sdk::plugin! {
    id: "benchmarks",
    description: "The scenarios of `sortie bench` that time the simulation.",
    needs: ["missions"],
    start: start,
}

fn start(host: &Host) -> Result {
    // Every scenario counts its crossings, and the battle's are those that matter.
    for name in ["battle", "boundary"] {
        host.provide(name, ScenarioRef::of(battle::Battle::new(host)?))?;
    }
    host.provide("launch", ScenarioRef::of(launch::Fleet))?;
    host.provide("pacing", ScenarioRef::of(Pacing))?;
    growth::provide(host)?;
    order::provide(host)
}

/// A plan for a mission with this text, and this script if it is not empty.
fn plan(mission: String, script: &str, ticks: u32) -> Plan {
    let head = if script.is_empty() { "" } else { "script = 'bench.luau'\n" };
    let files = Fields::default().with("missions/bench.toml", format!("{head}{mission}"));
    let files = files.with("missions/bench.luau", script.to_owned());
    Plan { mission: "bench.toml".into(), files, ticks, ..Plan::default() }
}

fn autopilot() -> Fields {
    Fields::default().with("autopilot", true)
}

/// The autopilot flies `skirmish` to its end.
struct Pacing;

impl Scenario for Pacing {
    fn plan(&self, _: f64) -> Result<Plan> {
        Ok(Plan { mission: "skirmish.toml".into(), ticks: 60_000, options: autopilot(), ..Plan::default() })
    }
}
