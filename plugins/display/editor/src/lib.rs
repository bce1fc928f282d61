//! The mission editor: `docs/editor.md`.
//!
//! It is a front over an empty mission that stands still. It draws the mission that is being edited by itself, from that
//! one's text, and never simulates it.
//!
//! Invariants:
//! - Only `ui` knows of egui.
//! - Every edit is a change of a file's text, so that all of them can be undone, saved and recovered in the same way.

mod app;
mod bench;
mod catalogue;
mod copying;
mod document;
mod front;
mod jobs;
mod library;
mod project;
mod scene;
mod schema;
mod sharing;
mod ui;
mod work;

use sortie_sdk::{
    abi::{
        game::screen::ScreenRef,
        host::{shell::FrontRef, tools::ScenarioRef},
    },
    prelude::*,
    rig::Rig,
};

sortie_sdk::plugin! {
    id: "editor",
    description: "The mission editor.",
    needs: ["missions", "camera"],
    presentation: true,
    settings: [Settings::KEYS],
    options: declarations(),
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// The program that the mission editor opens scripts in. With none, the system chooses.
        #[setting(default = String::new())]
        text_editor: String,
        /// How large the mission editor's panels are.
        #[setting(default = 1.0, range = 0.5..=2.0)]
        scale: f64,
        /// Whether the mission editor lists each text that it shows, with its place, in editor/screen.json.
        #[setting(default = false, hidden)]
        list_texts: bool,
    }
}

sortie_sdk::options! {
    /// The declaration of each option of the editor's own.
    fn declarations();

    /// The mission that the editor opens: a name, or a path in `given/`. If it is empty, the editor asks.
    const EDITING: Option<String> = "editing";
    /// The editor's open files and their history, as it left them.
    const KEPT_WORK: Option<String> = "editor_work";
    /// Where the editor's camera was.
    const KEPT_CAMERA: Option<Rig> = "editor_camera";
}

/// It is above the menus and the display, which it stands in for.
const FRONT_RANK: i32 = 100;

fn start(host: &Host) -> Result {
    host.provide("editor", ScenarioRef::of(bench::Dragging))?;
    if !host.is_drawn() {
        return Ok(());
    }
    if host.get(EDITING).is_some() {
        return host.provide_ranked("editor", FRONT_RANK, FrontRef::of(front::EditorFront::new(host)?));
    }
    host.provide("editor", ScreenRef::of(front::MenuRow { host: *host }))
}
