//! The scenario `battle`: the mission of that name, with more or fewer ships at the same density.

use sortie_sdk::{
    abi::{
        host::tools::{Plan, Scenario},
        space::TICKS_PER_SECOND,
    },
    events::{Destroyed, Fired, Impact},
    libm,
    prelude::*,
};
use std::cell::RefCell;
use toml_edit::{DocumentMut, Item, Table};

const MISSION: &str = "missions/battle.toml";
/// By this tick the sides have met, and the sky has filled with shots.
const CONTACT: u32 = 1000;
const TIMED_TICKS: u32 = 3000;

/// Sums over the timed ticks.
#[derive(Default)]
struct Totals {
    ticks: f64,
    /// The ships that were intact, added up over every tick.
    ships: f64,
    /// The shots that were in flight, added up over every tick.
    shots: f64,
    fired: f64,
    hits: f64,
    kills: f64,
}

pub struct Battle {
    game: Combat,
    totals: RefCell<Totals>,
}

impl Battle {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Combat::new(host)?, totals: RefCell::default() })
    }
}

/// Multiplies the ships of one `[[ship]]` table, and the volume that they are scattered through.
fn scale_ships(ships: &mut Table, scale: f64) {
    if let Some(count) = ships.get("count").and_then(Item::as_value) {
        let count = (number(count) * scale).round().max(1.0);
        ships["count"] = toml_edit::value(count as i64);
    }
    if let Some(scatter) = ships.get_mut("scatter").and_then(Item::as_array_mut) {
        for reach in scatter.iter_mut() {
            *reach = (number(reach) * libm::cbrt(scale)).into();
        }
    }
}

fn number(value: &toml_edit::Value) -> f64 {
    match value.as_integer() {
        Some(whole) => whole as f64,
        None => value.as_float().unwrap_or_default(),
    }
}

impl Scenario for Battle {
    fn plan(&self, scale: f64) -> Result<Plan> {
        let text = self.game.host.files.text(MISSION.into())?.text;
        let mut mission: DocumentMut = text.parse().map_err(|cause| Error::new(format_args!("{MISSION}: {cause}")))?;
        if let Some(tables) = mission.get_mut("ship").and_then(Item::as_array_of_tables_mut) {
            for ships in tables.iter_mut() {
                scale_ships(ships, scale);
            }
        }
        let last_tick = CONTACT + TIMED_TICKS - 1;
        Ok(Plan { timed_from: CONTACT, ..crate::with_fixed_guns(crate::plan(&mission.to_string(), "", last_tick)) })
    }

    fn watch(&self, view: &View, events: RSlice<'_, Event>, _: f64) -> Result {
        let count = |name: &str| events.iter().filter(|event| event.is(name)).count() as f64;
        let mut totals = self.totals.borrow_mut();
        totals.ticks += 1.0;
        totals.ships += view.objects().filter(|&ship| self.game.is_intact(view, ship)).count() as f64;
        totals.shots += f64::from(self.game.munitions(view)?.count()?);
        totals.fired += count(Fired::NAME);
        totals.hits += count(Impact::NAME);
        totals.kills += count(Destroyed::NAME);
        Ok(())
    }

    fn figures(&self) -> Result<Fields> {
        let totals = self.totals.borrow();
        let ticks = totals.ticks.max(1.0);
        let seconds = ticks / f64::from(TICKS_PER_SECOND);
        Ok(Fields::default()
            .with("mean_ships", totals.ships / ticks)
            .with("mean_shots", totals.shots / ticks)
            .with("fired_a_second", totals.fired / seconds)
            .with("hits_a_second", totals.hits / seconds)
            .with("kills_a_second", totals.kills / seconds)
            .with("hit_share", totals.hits / totals.fired.max(1.0)))
    }
}
