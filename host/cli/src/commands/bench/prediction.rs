//! Has a scenario's bot fly by the drawn picture: with no network, over a bad connection, and over that unpredicted.
//!
//! The scenario's `watch` is called with each tick as it is confirmed, and once a frame with the event `frame` and the
//! world as it is drawn. It answers that by announcing `hold`, with an `action` and a `value`.

use super::{
    Figures,
    link::{Conditions, Link},
    load,
};
use sortie_host::{
    input::Change,
    quit,
    session::{Context, Run},
};
use sortie_sdk::{
    abi::{
        host::tools::{Plan, ScenarioRef},
        space::TICKS_PER_SECOND,
    },
    prelude::*,
};

/// 150 ms there and back, 20 ms of jitter, and 2% lost.
const BAD_CONNECTION: Conditions = Conditions { round_trip: 15.0, jitter: 2.0, loss: 0.02 };
const FRAMES_A_SECOND: f64 = 60.0;
/// Each figure is the mean of a flight with each of these seeds.
const SEEDS: [u32; 4] = [1, 2, 3, 4];

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Local,
    Predicted,
    Unpredicted,
}

impl Way {
    /// What its figures' names start with.
    fn prefix(self) -> &'static str {
        match self {
            Self::Local => "local_",
            Self::Predicted => "",
            Self::Unpredicted => "unpredicted_",
        }
    }
}

pub fn measure(context: &Context, name: &str, plan: &Plan, figures: &mut Figures) -> Result {
    for way in [Way::Predicted, Way::Local, Way::Unpredicted] {
        for seed in SEEDS {
            let mut start = context.start(context.config()?);
            start.seed = seed;
            let mut run = load(context, plan, start, None)?;
            let Some(scenario) = run.mission.registry.named::<ScenarioRef>(name) else { continue };
            let link = if way == Way::Local { None } else { Some(Link::new(BAD_CONNECTION, seed)) };
            Flight { run: &mut run, scenario, link, is_predicted: way == Way::Predicted }.fly(plan.ticks)?;
            for figure in scenario.figures()?.0 {
                let share = figure.value.number().unwrap_or_default() / SEEDS.len() as f64;
                figures.add(&format!("{}{}", way.prefix(), figure.key), share);
            }
            run.finish()?;
        }
    }
    let local = figures.get("local_hit_percent");
    figures.set("kept_percent", 100.0 * figures.get("hit_percent") / local);
    figures.set("unpredicted_kept_percent", 100.0 * figures.get("unpredicted_hit_percent") / local);
    Ok(())
}

struct Flight<'a> {
    run: &'a mut Run,
    scenario: ScenarioRef,
    link: Option<Link>,
    is_predicted: bool,
}

impl Flight<'_> {
    /// Each frame takes the bot's answer to the one before, runs the ticks that are due, and is shown to the bot.
    fn fly(&mut self, last_tick: u32) -> Result {
        let mut changes = Vec::new();
        let mut frame = 0;
        while !self.run.is_done(last_tick) && !quit::is_asked() {
            frame += 1;
            let now = f64::from(frame) * f64::from(TICKS_PER_SECOND) / FRAMES_A_SECOND;
            let mut due = now as u32 + 1;
            let mut clock = now;
            if let Some(link) = &mut self.link {
                link.send(std::mem::take(&mut changes));
                link.wait_until(now);
                due = link.due();
                clock = link.arrival();
                self.run.mission.look_ahead(if self.is_predicted { Some(link.outlook()) } else { None });
            }
            while self.run.mission.ticks_run < due {
                self.advance(&mut changes)?;
            }
            if self.run.mission.ticks_run > 0 {
                changes.extend(show(self.run, self.scenario, clock)?);
            }
        }
        Ok(())
    }

    fn advance(&mut self, own_changes: &mut Vec<Change>) -> Result {
        match &mut self.link {
            Some(link) => self.run.advance(link.take(self.run.mission.ticks_run))?,
            None => self.run.advance(own_changes.drain(..))?,
        }
        let mission = &self.run.mission;
        self.scenario.watch(&mission.world, mission.events.as_slice().into(), 0.0)
    }
}

/// Shows the bot a frame, and returns what it does. `clock` is the tick that the player is acting for.
pub fn show(run: &Run, scenario: ScenarioRef, clock: f64) -> Result<Vec<Change>> {
    let mission = &run.mission;
    let frame = [Event::new("frame").with("clock", clock)];
    mission.present_ahead(|| scenario.watch(&mission.world, frame.as_slice().into(), 0.0))?;
    let mut changes = Vec::new();
    for hold in mission.store.announcements.take() {
        if let Some(action) = hold.get("action").text().and_then(|name| mission.store.setup.schema.action(name)) {
            let value = hold.get("value").number().unwrap_or_default() as f32;
            changes.push(Change { action, value, ..Change::default() });
        }
    }
    Ok(changes)
}
