//! The scenarios of `sortie bench` that time the simulation. The figures: `docs/performance.md`.

mod battle;
mod growth;
mod launch;
mod loading;
mod network;
mod order;
mod scripted;

use sortie_sdk::{
    abi::host::tools::{Plan, Scenario, ScenarioRef},
    events::FieldValue,
    options::{self, HostOption},
    prelude::*,
};

sortie_sdk::plugin! {
    id: "benchmarks",
    description: "The scenarios of `sortie bench` that time the simulation.",
    needs: ["missions"],
    seats: true,
    options: [growth::VOLLEY.declaration(), order::NATIVE_ORDER.declaration()],
    start: start,
}

fn start(host: &Host) -> Result {
    // Every scenario counts its crossings, and the battle's are those that matter.
    for name in ["battle", "boundary"] {
        host.provide(name, ScenarioRef::of(battle::Battle::new(host)?))?;
    }
    host.provide("launch", ScenarioRef::of(launch::MassLaunch))?;
    host.provide("loading", ScenarioRef::of(loading::ManyMods))?;
    host.provide("pacing", ScenarioRef::of(Pacing))?;
    host.provide("seek", ScenarioRef::of(Seek))?;
    host.provide("scripted", ScenarioRef::of(scripted::ScriptedShips))?;
    growth::provide(host)?;
    network::provide(host)?;
    order::provide(host)
}

/// A plan for a mission with this text, and this script if it is not empty.
fn plan(mission: &str, script: &str, last_tick: u32) -> Plan {
    let script_key = if script.is_empty() { "" } else { "script = 'bench.luau'\n" };
    let files = Fields::default()
        .with("missions/bench.toml", format!("{script_key}{mission}"))
        .with("missions/bench.luau", script.to_owned());
    Plan { mission: "bench.toml".into(), files, ticks: last_tick, ..Plan::default() }
}

/// Gives a plan fighters' guns of its own, so that the shots in flight do not change when the game's guns are tuned.
fn with_fixed_guns(mut plan: Plan) -> Plan {
    const LASER: &str = "speed = 1700\nlife = 350\nfire_rate = 8\nenergy = 1.2\ndamage = { shield = 6, hull = 4.5 }";
    const PULSE: &str =
        "speed = 1500\nlife = 400\nfire_rate = 4\nenergy = 3\ndamage = { shield = 13, hull = 7, component = 11 }";
    const SLUG: &str =
        "speed = 1600\nlife = 380\nfire_rate = 12\nscatter = 0.35\ndamage = { shield = 2.5, hull = 5, component = 7 }";
    for (name, text) in [("laser", LASER), ("pulse", PULSE), ("slug", SLUG)] {
        plan.files = plan.files.with(format!("munitions/{name}.toml"), text.to_owned());
    }
    plan
}

/// A plan's options, with this one set.
fn with_option<T: FieldValue>(option: HostOption<T>, value: T) -> Fields {
    let mut options = Fields::default();
    option.write(&mut options, value);
    options
}

/// The options that have the autopilot fly.
fn autopilot() -> Fields {
    with_option(options::AUTOPILOT, true)
}

/// The autopilot flies `skirmish` to its end.
struct Pacing;

impl Scenario for Pacing {
    fn plan(&self, _: f64) -> Result<Plan> {
        const TEN_MINUTES: Ticks = Ticks(60_000);
        Ok(Plan { mission: "skirmish.toml".into(), ticks: TEN_MINUTES.0, options: autopilot(), ..Plan::default() })
    }
}

/// The theatre seeks to the end of the campaign's costliest flight. A scale below 1 stops short of that.
struct Seek;

impl Scenario for Seek {
    fn plan(&self, scale: f64) -> Result<Plan> {
        const TEN_MINUTES: Ticks = Ticks(60_000);
        let mut options = autopilot();
        options::HURRIED.write(&mut options, true);
        let ticks = (f64::from(TEN_MINUTES.0) * scale.min(1.0)) as u32;
        Ok(Plan { mission: "cinder-gate.toml".into(), ticks, drawn: true, options, ..Plan::default() })
    }
}
