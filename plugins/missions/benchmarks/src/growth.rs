//! Scenarios in which one thing grows with the scale: `shots`, `threads` and `length`.

use sortie_sdk::{
    abi::host::tools::{Plan, Scenario, ScenarioRef},
    math::nose,
    prelude::*,
};

/// The option that says how many shots leave on each step.
const VOLLEY: &str = "bench_volley";
const TARGETS: &str = "[[ship]]\nname = 'mark'\ntype = 'shrike'\nside = 'hostile'\ninvulnerable = true\n\
    count = 200\nscatter = [60000, 60000, 60000]\n";

struct Scaled(fn(f64) -> Plan);

pub fn provide(host: &Host) -> Result {
    for (name, plan) in [("shots", shots as fn(f64) -> Plan), ("threads", threads), ("length", length)] {
        host.provide(name, ScenarioRef::of(Scaled(plan)))?;
    }
    let Some(volley) = host.option(VOLLEY).number() else { return Ok(()) };
    host.provide("volleys", SystemRef::of(Volleys(Combat::new(host)?, volley as u32)))
}

impl Scenario for Scaled {
    fn plan(&self, scale: f64) -> Result<Plan> {
        Ok((self.0)(scale))
    }
}

/// About 20,000 shots in flight among 200 ships.
fn shots(scale: f64) -> Plan {
    let mission = format!("{TARGETS}[[ship]]\nname = 'gunner'\ntype = 'petrel'\n");
    Plan { timed_from: 400, options: Fields::default().with(VOLLEY, 240.0 * scale), ..crate::plan(mission, "", 1400) }
}

/// 900 threads of a script, each of which asks something ten times a second.
fn threads(scale: f64) -> Plan {
    let body = "while true do wait(10) count('mark1') end";
    crate::plan(
        TARGETS.into(),
        &format!("for _ = 1, {} do spawn(function() {body} end) end", (900.0 * scale).ceil()),
        1000,
    )
}

/// Twelve minutes of endless waves, which a wing that nothing can hurt shoots down.
fn length(scale: f64) -> Plan {
    let mission = "script = 'waves.luau'\nship = [\n\
        { name = 'leader', type = 'petrel', player = true, invulnerable = true },\n\
        { name = 'mate', type = 'petrel', count = 3, position = [3000, 0, 0], order = 'fight', invulnerable = true },\n\
        { name = 'raider', type = 'shrike', group = 'enemy', side = 'hostile', count = 8, position = [0, 0, 90000], \
        order = 'fight', reserve = true, jump_in = true }]";
    Plan { options: crate::autopilot(), ..crate::plan(mission.into(), "", (72_000.0 * scale) as u32) }
}

/// Has the gunner fire so many shots on each step, in all directions.
struct Volleys(Combat, u32);

impl System for Volleys {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::ORDERS)
    }

    fn run(&self, world: &mut World) -> Result {
        let (Self(game, count), mut random) = (self, Random(world.tick()));
        let Some(gunner) = world.find("gunner").filter(|_| world.is_step()) else { return Ok(()) };
        let kind = game.munitions(world)?.load(world, "laser".into())?.kind;
        let shot = |_| {
            let [pitch, yaw] = [(); 2].map(|()| std::f64::consts::TAU * random.share());
            let way = place(Vector::zeros(), about_y(yaw) * about_x(pitch));
            game.firing(world, gunner, kind, &place(nose(&way) * 2000.0, way.rotation))
        };
        let firings: Vec<_> = (0..*count).map(shot).collect();
        game.munitions(world)?.fire(world, firings[..].into())
    }
}
