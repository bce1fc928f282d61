//! The scenario `battle`: the mission of that name, with more or fewer ships at the same density.

use sortie_sdk::{
    abi::{
        host::tools::{Plan, Scenario},
        space::TICKS_PER_SECOND,
    },
    libm,
    prelude::*,
};
use std::cell::RefCell;
use toml_edit::{DocumentMut, Item, value};

/// By this tick the sides have met, and the sky has filled with shots.
const CONTACT: u32 = 1000;
const TIMED: u32 = 3000;

#[derive(Default)]
struct Tally {
    ticks: f64,
    ships: f64,
    shots: f64,
    fired: f64,
    hits: f64,
    kills: f64,
}

pub struct Battle {
    game: Combat,
    tally: RefCell<Tally>,
}

impl Battle {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Combat::new(host)?, tally: RefCell::default() })
    }
}

impl Scenario for Battle {
    fn plan(&self, scale: f64) -> Result<Plan> {
        let text = self.game.host.files.text("missions/battle.toml".into())?.text;
        let mut mission: DocumentMut =
            text.parse().map_err(|cause| Error::new(format_args!("missions/battle.toml: {cause}")))?;
        let number = |item: &toml_edit::Value| {
            item.as_float().or(item.as_integer().map(|whole| whole as f64)).unwrap_or_default()
        };
        for ships in
            mission.get_mut("ship").and_then(Item::as_array_of_tables_mut).into_iter().flat_map(|all| all.iter_mut())
        {
            if let Some(count) = ships.get("count").and_then(Item::as_value).map(number) {
                ships["count"] = value((count * scale).round().max(1.0) as i64);
            }
            for reach in
                ships.get_mut("scatter").and_then(Item::as_array_mut).into_iter().flat_map(|all| all.iter_mut())
            {
                *reach = (number(reach) * libm::cbrt(scale)).into();
            }
        }
        Ok(Plan { timed_from: CONTACT, ..crate::plan(mission.to_string(), "", CONTACT + TIMED - 1) })
    }

    fn watch(&self, view: &View, events: RSlice<'_, Event>, _: f64) -> Result {
        let count = |name: &str| events.iter().filter(|event| event.is(name)).count() as f64;
        let tally = &mut *self.tally.borrow_mut();
        tally.ticks += 1.0;
        tally.ships += view.objects().filter(|&ship| self.game.is_intact(view, ship)).count() as f64;
        tally.shots += f64::from(self.game.munitions(view)?.count()?);
        (tally.fired, tally.hits, tally.kills) =
            (tally.fired + count("fired"), tally.hits + count("impact"), tally.kills + count("destroyed"));
        Ok(())
    }

    fn figures(&self) -> Result<Fields> {
        let Tally { ticks, ships, shots, fired, hits, kills } = *self.tally.borrow();
        let (ticks, seconds) = (ticks.max(1.0), ticks.max(1.0) / f64::from(TICKS_PER_SECOND));
        Ok(Fields::default()
            .with("mean_ships", ships / ticks)
            .with("mean_shots", shots / ticks)
            .with("fired_a_second", fired / seconds)
            .with("hits_a_second", hits / seconds)
            .with("kills_a_second", kills / seconds)
            .with("hit_share", hits / fired.max(1.0)))
    }
}
