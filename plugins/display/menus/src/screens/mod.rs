//! Each screen, and the names that they can be opened by.

pub mod arena;
pub mod briefing;
pub mod career;
mod confirm;
mod controls;
mod credits;
mod credits_roll;
mod debriefing;
mod difficulty;
mod ending;
mod gallery;
pub mod instant;
mod loadout;
pub mod main_menu;
mod mod_sets;
mod mods;
pub mod pause;
mod pilots;
mod provided;
pub mod question;
mod record;
mod replays;
mod resume;
mod room;
mod settings;
mod ship_preview;
pub mod together;
mod workshop;

use crate::{app::App, options, page::Page};
use sortie_sdk::{abi::game::screen::ScreenRef, prelude::*, words};

pub trait Screen {
    fn title(&self) -> String;

    fn has_large_title(&self) -> bool {
        false
    }

    /// The music that starts when it comes to the top at the main menu. With none, what is playing goes on.
    fn music(&self) -> Option<&str> {
        None
    }

    /// Reads what it shows. It is called when the screen comes to the top, and after [`App::refresh`].
    fn load(&mut self, _: &App, _: &View) -> Result {
        Ok(())
    }

    /// Makes its rows, and acts on what the player does to them. It is called on each frame.
    fn rows(&mut self, page: &mut Page) -> Result;

    /// Fills the space beside the rows, unless the current row has help to show there.
    fn side(&mut self, _: &mut Page) -> Result {
        Ok(())
    }

    /// Whether its side is drawn below a row's help. Otherwise the help takes its place.
    fn has_side_under_help(&self) -> bool {
        false
    }

    /// Answers the key that goes back.
    fn go_back(&mut self, app: &App) -> Result {
        app.back();
        Ok(())
    }

    /// Hears one of the player's inputs first. Returns true to keep it from everything else.
    fn capture_input(&mut self, _: &App, _: &Event) -> Result<bool> {
        Ok(false)
    }
}

/// The names that [`open_by_name`] knows.
const NAMES: [&str; 20] = [
    "main",
    "pilots",
    "enlist",
    "briefing",
    "room",
    "record",
    "database",
    "ending",
    "instant",
    "arenas",
    "multiplayer",
    "workshop",
    "gallery",
    "replays",
    "settings",
    "controls",
    "calibration",
    "mods",
    "credits",
    "debriefing",
];

/// Opens one of the menus' own screens, or one that a plugin provides.
pub fn open_by_name(app: &App, view: &View, name: &str) -> Result {
    match name {
        // It is under every other.
        "main" => {}
        "pilots" => app.open(pilots::Pilots::default()),
        "enlist" => app.open(pilots::Enlist::default()),
        _ if career::SCREENS.contains(&name) => {
            let last_pilot = app.campaigns(view)?.careers()?.first().map_or(0, |career| career.number);
            career::open(app, view, app.host.get(options::PILOT).unwrap_or(last_pilot), name)?;
        }
        "instant" => app.open(instant::InstantAction::default()),
        "arenas" => app.open(arena::ArenaScreen::default()),
        "multiplayer" => app.open(together::Multiplayer::new(app.lobby(view)?)),
        "workshop" => workshop::open(app, app.host.get(options::SUBJECT).as_deref())?,
        "gallery" => app.open(gallery::Gallery::default()),
        "replays" => app.open(replays::Replays::default()),
        "settings" => app.open(settings::SettingsScreen::default()),
        "controls" => app.open(controls::ControlsScreen::default()),
        "calibration" => app.open(controls::CalibrationScreen::default()),
        "mods" => app.open(mods::Mods::default()),
        "credits" => app.open(credits::Credits::default()),
        "debriefing" => app.open(debriefing::Debriefing::new(app.host.get(options::REPORT))),
        _ => match app.host.find::<ScreenRef>(name)? {
            Some(screen) => app.open(provided::ProvidedScreen(screen)),
            None => return Err(words::unknown(format_args!("there is no screen {name:?}"), name, &NAMES)),
        },
    }
    Ok(())
}
