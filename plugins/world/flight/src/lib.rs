//! How ships move, and how players steer. The model: `docs/flying.md`.

mod actions;
mod forecast;
mod handling;
mod motions;
mod player;

use handling::{FlightFitter, FlightTable, LaunchHandling, MissionKeys, Record};
use motions::MotionSystem;
use player::PlayerOrder;
use sortie_sdk::{
    abi::game::shipyard::{FIT_ORDERS, FIT_STATS},
    check,
    forecast::{PATH, PredictorRef},
    prelude::*,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "flight",
    description: "Moves ships by the original's flight model, and gives each player the controls.",
    needs: ["orders", "performance"],
    seats: true,
    essential: true,
    settings: [Settings::KEYS, FlightTable::KEYS, MissionKeys::KEYS, Record::KEYS],
    actions: actions::declared(),
    provides: [player::match_speed(), handling::set_motion()],
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// The type whose handling every fighter borrows while it launches, so that all leave alike.
        #[setting(default = "petrel".into())]
        launch_reference: String,
        /// The share of the player's yaw that is added to their roll.
        #[setting(default = 0.5, range = 0.0..=1.0, personal)]
        bank: f64,
    }
}

fn start(host: &Host) -> Result {
    let settings: Settings = host.settings()?;
    let launch_handling = Rc::new(LaunchHandling::new(host, settings.launch_reference)?);
    motions::provide(host, &launch_handling)?;
    let own_host = *host;
    let provided = host.lookup::<motion::MotionRef>();
    check::provide_listed_names(
        host,
        handling::MOTIONS,
        move |_, name| handling::find_motion(&own_host, name).map(drop),
        move |view| Ok(provided.names(view).into_iter().map(String::from).collect()),
    )?;

    let player = Rc::new(PlayerOrder::new(host)?);
    host.provide(player::ORDER, OrderRef::of(player.clone()))?;
    host.provide_ranked("path", PATH, PredictorRef::of(forecast::PathPredictor::new(host, player.clone())?))?;
    host.provide_ranked("player", FIT_ORDERS, FitterRef::of(player))?;
    host.provide_ranked("flight", FIT_STATS, FitterRef::of(FlightFitter::new(host, launch_handling)?))?;
    host.provide("flight", SystemRef::of(MotionSystem::new(host)?))
}
