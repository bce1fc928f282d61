//! Flies one of a volume's missions for a while, and asks its reader how that went.

use sortie_host::session::{Context, FlightOptions, Run};
use sortie_sdk::{abi::space::TICKS_PER_SECOND, prelude::*};
use std::path::Path;

/// How long the autopilot flies each mission.
const FLIGHT_SECONDS: u32 = 180;

/// The lines of the report for a file of the tree: none unless it is a mission. The first says how the flight ended,
/// and the rest are the `notes` in its reader's summary.
pub fn report(context: &Context, path: &str) -> Result<Vec<String>> {
    let Some(name) = path.strip_prefix("missions/").and_then(|file| Path::new(file).file_stem()) else {
        return Ok(Vec::new());
    };
    let flight = FlightOptions { mission: name.into(), seed: Some(1), autopilot: true, ..FlightOptions::default() };
    let mut run = Run::fly(context, &flight, context.start(context.config()?), None)?;
    run.rush(FLIGHT_SECONDS * TICKS_PER_SECOND)?;
    run.finish()?;

    let seconds = run.mission.tick() / TICKS_PER_SECOND;
    let view: &View = &run.mission.world;
    let ending = match view.outcome() {
        Outcome::RUNNING => "still running",
        Outcome::SUCCESS => "won",
        _ => "lost",
    };
    let mut lines = vec![format!("flown: {path} for {seconds} s, {ending}")];
    for note in run.mission.summary().get("notes").items().iter().filter_map(Value::text) {
        lines.push(format!("  {note}"));
    }
    Ok(lines)
}
