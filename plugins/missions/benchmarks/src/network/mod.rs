//! The scenarios `prediction` and `network`: a bot that knows only the drawn picture duels with a computer pilot.
//!
//! `sortie bench` calls `watch` with each confirmed tick, and with the event `frame` for each frame. For `network` it
//! also runs real servers and players, with the missions that the plan's `loopback` names.

mod bot;
mod tally;

use bot::Bot;
use sortie_sdk::{
    abi::{
        host::tools::{Plan, Scenario, ScenarioRef},
        space::TICKS_PER_SECOND,
    },
    libm,
    prelude::*,
};
use std::{cell::RefCell, fmt::Write};
use tally::Tally;

/// Until this tick the bot only taps the stick, and times the answer.
const DUEL_FROM: u32 = 2500;
const DUEL_TICKS: f64 = 30_000.0;

/// The quarry is an ace. It feels each hit, and the script keeps both ships whole, so the fight lasts.
const DUEL: &str = r#"
[[ship]]
name = "bot"
type = "petrel"
player = true

[[ship]]
name = "quarry"
type = "shrike"
side = "hostile"
position = [6000, -3000, 30000]
order = "fight"
ace = true
reserve = true
"#;

/// Added to the mission `battle`, to seat eight.
const EIGHT_PLAYERS: &str = r#"
[[ship]]
name = "pilot"
type = "petrel"
player = true
count = 8
"#;

struct Duel {
    game: Combat,
    has_loopback: bool,
    bot: RefCell<Bot>,
    tally: RefCell<Tally>,
}

pub fn provide(host: &Host) -> Result {
    for (name, has_loopback) in [("prediction", false), ("network", true)] {
        let duel = Duel { game: Combat::new(host)?, has_loopback, bot: RefCell::default(), tally: RefCell::default() };
        host.provide(name, ScenarioRef::of(duel))?;
    }
    Ok(())
}

/// A file of inputs in which a mouse never rests, and the trigger is pulled and let go each second.
fn restless_inputs(ticks: u32) -> String {
    let mut lines = String::new();
    for tick in 0..ticks {
        let seconds = f64::from(tick) / f64::from(TICKS_PER_SECOND);
        let [yaw, pitch] = [libm::sin(1.3 * seconds), libm::sin(2.1 * seconds)];
        let _ = writeln!(lines, "{tick} yaw {yaw:.4}\n{tick} pitch {pitch:.4}");
        if tick.is_multiple_of(TICKS_PER_SECOND / 2) {
            let _ = writeln!(lines, "{tick} fire_guns {}", u32::from(tick.is_multiple_of(TICKS_PER_SECOND)));
        }
    }
    lines
}

impl Duel {
    /// Says which missions the real servers fly, and adds the files that they and their players need.
    fn add_loopback(&self, plan: &mut Plan, scale: f64) -> Result {
        const TICKS: u32 = 1000;
        /// The duel is flown in real time too, and so for less long.
        const LIVE_DUEL_TICKS: f64 = 6000.0;
        let battle = self.game.host.files.text("missions/battle.toml".into())?.text;
        plan.files.set("missions/crowd.toml", format!("{battle}{EIGHT_PLAYERS}"));
        plan.files.set("stick.txt", restless_inputs(TICKS));
        let loopback = Fields::default()
            .with("duel", "bench")
            .with("duel_ticks", (DUEL_FROM + (LIVE_DUEL_TICKS * scale) as u32).to_string())
            .with("ticks", TICKS.to_string())
            .with("inputs", "stick.txt")
            .with("small", "skirmish")
            .with("huge", "crowd")
            .with("campaign", "convoy")
            .with("costliest", "cinder-gate");
        plan.extras.set("loopback", loopback);
        Ok(())
    }
}

impl Scenario for Duel {
    fn plan(&self, scale: f64) -> Result<Plan> {
        let script = format!(
            "wait({DUEL_FROM}) create('quarry') set_target('bot', 'quarry')\n\
             local both = {{ 'bot', 'quarry' }} protect(both, 'all', 0.5)\n\
             while true do wait(100) set_health(both, 1) end"
        );
        let mut plan = crate::with_fixed_guns(crate::plan(DUEL, &script, DUEL_FROM + (DUEL_TICKS * scale) as u32));
        plan.extras.set("has_bot", true);
        if self.has_loopback {
            self.add_loopback(&mut plan, scale)?;
        }
        Ok(plan)
    }

    fn watch(&self, view: &View, events: RSlice<'_, Event>, _: f64) -> Result {
        let ship = self.game.local_seat(view).ship;
        let mut tally = self.tally.borrow_mut();
        let Some(frame) = events.first().filter(|event| event.is("frame")) else {
            tally.count_tick(view, ship, &events);
            return Ok(());
        };
        let clock = frame.get("clock").number().unwrap_or_default();
        let when = When::Drawn(clock.fract());
        let mut bot = self.bot.borrow_mut();
        match view.find("quarry") {
            Some(quarry) => {
                tally.count_frame(clock, view.place_at(ship, when).translation.vector);
                bot.fight(&self.game, view, when, ship, quarry);
            }
            None => tally.answers.extend(bot.probe(view, view.place_at(ship, when).rotation)),
        }
        Ok(())
    }

    fn figures(&self) -> Result<Fields> {
        Ok(self.tally.borrow().figures())
    }
}
