//! The scenario `scripted`: ships whose type has a script, which looks about, steers, and hears its own events.

use sortie_sdk::{
    abi::host::tools::{Plan, Scenario},
    prelude::*,
};

const SHIPS: f64 = 500.0;
/// The room that each ship has, as the side of a cube. It keeps a ship's neighbours as many at any scale.
const ROOM: f64 = 30_000.0;
const LAST_TICK: u32 = 1000;

/// It takes the place of a shipped type, as a scenario's own files are in no folder's listing.
const TYPE: &str = "base = 'petrel'\nscript = 'scripts/bench_drone.luau'";

const SCRIPT: &str = "
local ship = ...
local home = position_of(ship)
local calls = 0
on_ship(ship, 'signal', function() calls += 1 end)
while true do
    local neighbour = ships_near(ship, 30000)[1]
    local goal = if neighbour then position_of(neighbour):lerp(home, 0.75) else home
    local seen = seen_from(ship, goal)
    steer(ship, math.sign(seen.above), math.sign(seen.right), 0, 0.1)
    if neighbour and now() % 100 == 0 then
        signal('hello', nil, neighbour)
    end
    wait(20)
end";

pub struct ScriptedShips;

impl Scenario for ScriptedShips {
    fn plan(&self, scale: f64) -> Result<Plan> {
        let ships = (SHIPS * scale).ceil().max(2.0);
        let reach = ROOM * sortie_sdk::libm::cbrt(ships) / 2.0;
        let mission = format!(
            "ship = [{{ name = 'drone', type = 'drone', count = {ships}, scatter = [{reach}, {reach}, {reach}] }}]"
        );
        let mut plan = crate::plan(&mission, "", LAST_TICK);
        plan.files = plan.files.with("ships/drone.toml", TYPE).with("scripts/bench_drone.luau", SCRIPT);
        Ok(plan)
    }
}
