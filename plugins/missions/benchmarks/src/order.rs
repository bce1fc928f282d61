//! The scenario `order`: 500 ships fly with no order, then by a native one, and then by the same one in Luau.

use sortie_sdk::{
    abi::host::tools::{Plan, Scenario, ScenarioRef},
    export::Provide,
    math::{bearing, seen_from},
    order::{Flying, SimpleOrder, Then},
    prelude::*,
};
use std::cell::RefCell;

sortie_sdk::options! {
    /// The benchmark `order` is being run, so its native order is provided.
    pub const NATIVE_ORDER: bool = "bench_order";
}

const SHIPS: f64 = 500.0;
/// The ticks in each of the three parts. The first of each, which hands the ships over, is not counted.
const PART: u32 = 2000;
/// The stick's travel for each radian that the nose is off its target. The script has the same.
const GAIN: f64 = 4.0;
const THROTTLE: f32 = 0.1;

const SCRIPT: &str = "
wait(PART)
order('ship', 'home_on', 'beacon')
wait(PART)
clear_orders('ship')
local names = {}
for number = 1, count('ship') do names[number] = `ship{number}` end
while true do
    for _, ship in names do
        steer(ship, 4 * angle_to(ship, 'beacon', 'pitch'), 4 * angle_to(ship, 'beacon', 'yaw'), 0, 0.1)
    end
    wait(4)
end";

/// The seconds that each part took.
#[derive(Default, Clone, Copy)]
struct Timings {
    idle: f64,
    native: f64,
    luau: f64,
}

#[derive(Default)]
struct NativeAgainstLuau {
    timings: RefCell<Timings>,
}

pub fn provide(host: &Host) -> Result {
    host.provide("order", ScenarioRef::of(NativeAgainstLuau::default()))?;
    if host.get(NATIVE_ORDER) {
        SimpleOrder::new("home_on", home_on).provide(host)?;
    }
    Ok(())
}

fn home_on(flying: &mut Flying) -> Result<Then> {
    let target = seen_from(&flying.world.place(flying.ship), flying.world.position(flying.task.target));
    let [pitch, yaw] = bearing(&target).map(|angle| (GAIN * angle).clamp(-1.0, 1.0) as f32);
    Ok(Then::Steer(Controls { pitch, yaw, throttle: THROTTLE, ..Controls::default() }))
}

impl Scenario for NativeAgainstLuau {
    fn plan(&self, scale: f64) -> Result<Plan> {
        let ships = (SHIPS * scale).ceil().max(2.0);
        let mission = format!(
            "point = [{{ name = 'beacon', position = [5e7, 3e7, 0] }}]\n\
             ship = [{{ name = 'ship', type = 'petrel', count = {ships}, spacing = [0, 0, 30000], throttle = 0.1 }}]"
        );
        let script = SCRIPT.replace("PART", &PART.to_string());
        let options = crate::with_option(NATIVE_ORDER, true);
        Ok(Plan { options, ..crate::plan(&mission, &script, 3 * PART - 1) })
    }

    fn watch(&self, view: &View, _: RSlice<'_, Event>, seconds: f64) -> Result {
        if view.tick().is_multiple_of(PART) {
            return Ok(());
        }
        let mut timings = self.timings.borrow_mut();
        match view.tick() / PART {
            0 => timings.idle += seconds,
            1 => timings.native += seconds,
            _ => timings.luau += seconds,
        }
        Ok(())
    }

    fn figures(&self) -> Result<Fields> {
        const A_NANOSECOND: f64 = 1e-9;
        let timings = *self.timings.borrow();
        let native = timings.native - timings.idle;
        let luau = timings.luau - timings.idle;
        Ok(Fields::default()
            .with("native_seconds", native)
            .with("luau_seconds", luau)
            .with("luau_over_native", luau / native.max(A_NANOSECOND)))
    }
}
