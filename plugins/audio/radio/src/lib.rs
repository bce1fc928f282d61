//! The radio: queues of lines, who says them and when, and the players' orders to their wings. The rules:
//! `docs/radio.md`.
//!
//! Each seat has a channel of its own. All of them are simulated on every machine, and the panels only read the local
//! seat's.

mod battle_calls;
mod caller;
mod channel;
mod chatter;
mod check;
mod commands;
mod keys;
mod library;
mod menu;
mod network;
mod occasions;
mod panels;
mod picking;
mod reminders;
mod speakers;
mod state;
mod transmit;

use keys::{Face, FilmKeys, Line, LinesFile, MissionKeys, RadioTable, Settings, ShipKeys};
use sortie_sdk::{
    abi::game::{radio::RadioRef, shipyard::FIT_STATS},
    paint::{HudElementRef, Pen},
    prelude::*,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "radio",
    description: "Queues and subtitles the radio's lines, has pilots chatter, and takes the player's orders to the wing.",
    needs: ["missions"],
    seats: true,
    settings: [
        Settings::KEYS,
        LinesFile::KEYS,
        Line::KEYS,
        Face::KEYS,
        FilmKeys::KEYS,
        RadioTable::KEYS,
        ShipKeys::KEYS,
        MissionKeys::KEYS,
    ],
    actions: menu::actions(),
    start: start,
}

/// A speaker is chosen once a ship has its side and its flags.
const SPEAKERS_RANK: i32 = FIT_STATS + 1;
/// The channels move on after everything that may have queued a line on this tick.
const CHANNELS_RANK: i32 = 100;
const REMINDERS_RANK: i32 = CHANNELS_RANK - 1;
/// The menu runs before the key that asks to land is read, as it may press that key.
const MENU_RANK: i32 = -10;

fn start(host: &Host) -> Result {
    let radio = Rc::new(network::RadioNetwork::new(host)?);
    host.provide("radio", RadioRef::of(radio.clone()))?;
    host.provide_ranked("radio", CHANNELS_RANK, SystemRef::of(radio.clone()))?;
    state::provide(host, &radio)?;
    host.provide_ranked("radio", SPEAKERS_RANK, FitterRef::of(radio.clone()))?;

    let chatter = Rc::new(chatter::Chatter::new(host, radio.clone())?);
    host.provide("chatter", ListenerRef::of(chatter.clone()))?;
    host.provide_ranked("chatter", REMINDERS_RANK, SystemRef::of(chatter))?;

    let menus = Rc::new(menu::Menus::new(host, radio.clone())?);
    host.provide_ranked("comms", MENU_RANK, SystemRef::of(menus.clone()))?;

    let pen = Pen::new(host)?;
    host.provide("radio", HudElementRef::of(panels::SpeakerPanel::new(radio.clone(), pen)))?;
    host.provide("radio_film", HudElementRef::of(panels::BareFilm::new(radio.clone(), pen)))?;
    host.provide("comms", HudElementRef::of(panels::MenuPanel { menus, pen }))?;
    check::provide(host, &radio)?;
    transmit::provide(host, &radio)?;
    commands::provide(host, &radio)
}
