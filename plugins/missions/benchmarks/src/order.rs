//! The scenario `order`: 500 ships fly with no order, then by a native one, and then by the same one in Luau.

use sortie_sdk::{
    abi::host::tools::{Plan, Scenario, ScenarioRef},
    export::Provide,
    math::{bearing, seen_from},
    order::{Flying, SimpleOrder, Then},
    prelude::*,
};
use std::cell::Cell;

const OPTION: &str = "bench_order";
/// The ticks in each of the three parts. The first of each, which hands the ships over, is not counted.
const PART: u32 = 2000;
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

#[derive(Default)]
struct Race([Cell<f64>; 3]);

pub fn provide(host: &Host) -> Result {
    host.provide("order", ScenarioRef::of(Race::default()))?;
    if host.option(OPTION).is_true() { SimpleOrder::new("home_on", home_on).provide(host) } else { Ok(()) }
}

fn home_on(flying: &mut Flying) -> Result<Then> {
    let seen = seen_from(&flying.world.place(flying.ship), flying.world.position(flying.task.target));
    let [pitch, yaw] = bearing(&seen).map(|angle| (4.0 * angle).clamp(-1.0, 1.0) as f32);
    Ok(Then::Steer(Controls { pitch, yaw, throttle: 0.1, ..Controls::default() }))
}

impl Scenario for Race {
    fn plan(&self, scale: f64) -> Result<Plan> {
        let mission = format!(
            "point = [{{ name = 'beacon', position = [5e7, 3e7, 0] }}]\n\
             ship = [{{ name = 'ship', type = 'petrel', count = {}, spacing = [0, 0, 30000], throttle = 0.1 }}]",
            (500.0 * scale).ceil().max(2.0)
        );
        let plan = crate::plan(mission, &SCRIPT.replace("PART", &PART.to_string()), 3 * PART - 1);
        Ok(Plan { options: Fields::default().with(OPTION, true), ..plan })
    }

    fn watch(&self, view: &View, _: RSlice<'_, Event>, seconds: f64) -> Result {
        let part = self.0.get((view.tick() / PART) as usize).filter(|_| !view.tick().is_multiple_of(PART));
        part.into_iter().for_each(|sum| sum.set(sum.get() + seconds));
        Ok(())
    }

    fn figures(&self) -> Result<Fields> {
        let [none, native, luau] = self.0.each_ref().map(Cell::get);
        let figures = Fields::default().with("native_seconds", native - none).with("luau_seconds", luau - none);
        Ok(figures.with("luau_over_native", (luau - none) / (native - none).max(1e-9)))
    }
}
