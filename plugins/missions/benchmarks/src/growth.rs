//! Scenarios in which one thing grows with the scale: `shots`, `threads` and `length`.

use sortie_sdk::{
    abi::host::tools::{Plan, Scenario, ScenarioRef},
    math::nose,
    prelude::*,
};
use std::f64::consts::TAU;

sortie_sdk::options! {
    /// In the benchmark `shots`, how many shots leave on each step.
    pub const VOLLEY: Option<u32> = "bench_volley";
}

/// How far from the gunner's middle each shot starts, in units.
const MUZZLE_DISTANCE: f64 = 2000.0;

const TARGETS: &str = "[[ship]]\nname = 'mark'\ntype = 'shrike'\nside = 'hostile'\ninvulnerable = true\n\
    count = 200\nscatter = [60000, 60000, 60000]\n";

const WAVES: &str = "script = 'waves.luau'\nship = [\n\
    { name = 'leader', type = 'petrel', player = true, invulnerable = true },\n\
    { name = 'mate', type = 'petrel', count = 3, position = [3000, 0, 0], order = 'fight', invulnerable = true },\n\
    { name = 'raider', type = 'shrike', group = 'enemy', side = 'hostile', count = 8, position = [0, 0, 90000], \
    order = 'fight', reserve = true, jump_in = true }]";

pub fn provide(host: &Host) -> Result {
    host.provide("shots", ScenarioRef::of(ManyShots))?;
    host.provide("threads", ScenarioRef::of(ManyThreads))?;
    host.provide("length", ScenarioRef::of(LongMission))?;
    if let Some(shots) = host.get(VOLLEY) {
        host.provide("volleys", SystemRef::of(Volleys { game: Combat::new(host)?, shots }))?;
    }
    Ok(())
}

/// About 20,000 shots in flight among 200 ships.
struct ManyShots;

impl Scenario for ManyShots {
    fn plan(&self, scale: f64) -> Result<Plan> {
        const SHOTS_A_STEP: f64 = 240.0;
        /// By this tick as many shots end as begin.
        const FIRST_TIMED_TICK: u32 = 400;
        const LAST_TICK: u32 = 1400;
        let mission = format!("{TARGETS}[[ship]]\nname = 'gunner'\ntype = 'petrel'\n");
        let options = crate::with_option(VOLLEY, Some((SHOTS_A_STEP * scale) as u32));
        Ok(Plan {
            timed_from: FIRST_TIMED_TICK,
            options,
            ..crate::with_fixed_guns(crate::plan(&mission, "", LAST_TICK))
        })
    }
}

/// 900 threads of a script, each of which asks something ten times a second.
struct ManyThreads;

impl Scenario for ManyThreads {
    fn plan(&self, scale: f64) -> Result<Plan> {
        const THREADS: f64 = 900.0;
        const LAST_TICK: u32 = 1000;
        let threads = (THREADS * scale).ceil();
        let body = "while true do wait(10) count('mark1') end";
        let script = format!("for _ = 1, {threads} do spawn(function() {body} end) end");
        Ok(crate::plan(TARGETS, &script, LAST_TICK))
    }
}

/// Twelve minutes of endless waves, which a wing that nothing can hurt shoots down.
struct LongMission;

impl Scenario for LongMission {
    fn plan(&self, scale: f64) -> Result<Plan> {
        const TWELVE_MINUTES: Ticks = Ticks(72_000);
        let last_tick = (f64::from(TWELVE_MINUTES.0) * scale) as u32;
        Ok(Plan { options: crate::autopilot(), ..crate::plan(WAVES, "", last_tick) })
    }
}

/// Has the gunner fire in all directions on each step.
struct Volleys {
    game: Combat,
    shots: u32,
}

impl System for Volleys {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::ORDERS)
    }

    fn run(&self, world: &mut World) -> Result {
        if !world.is_step() {
            return Ok(());
        }
        let Some(gunner) = world.find("gunner") else {
            return Ok(());
        };
        let munitions = self.game.munitions(world)?;
        let laser = munitions.load(world, "laser".into())?.kind;
        let mut random = Random(world.tick());
        let mut firings = Vec::new();
        for _ in 0..self.shots {
            let pitch = TAU * random.share();
            let yaw = TAU * random.share();
            let aim = place(Vector::zeros(), about_y(yaw) * about_x(pitch));
            let muzzle = place(nose(&aim) * MUZZLE_DISTANCE, aim.rotation);
            firings.push(self.game.firing(world, gunner, laser, &muzzle));
        }
        munitions.fire(world, firings.as_slice().into())
    }
}
