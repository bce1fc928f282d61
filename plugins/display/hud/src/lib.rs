//! The display. Each piece of it is a named element, which a mod can move, replace or add to: `docs/display.md`.
//!
//! It shows the seat at this machine. Elements draw in the units of a frame of 800 by 600, measured from the origin
//! that the layout gives them, with +Y down.

mod chat;
mod colours;
mod compression;
mod context;
mod controls;
mod date;
mod display;
mod escorts;
mod front;
mod hits;
mod hologram;
mod instruments;
mod kill_inset;
mod ladders;
mod layout;
mod lettering;
mod lights;
mod log;
mod markers;
mod messages;
mod objectives;
mod part_names;
mod radar;
mod retail;
mod screens;
mod status;
mod target_panel;
mod torpedo_alert;
mod warnings;
mod weapons_panel;

use colours::Palette;
use context::{Context, Drawing, Instrument};
use sortie_sdk::{
    abi::host::shell::FrontRef,
    check::InspectorRef,
    paint::{HudElementRef, PainterRef, painter},
    prelude::*,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "hud",
    description: "Draws the display: instruments, radar, target, warnings, objectives and the list of controls.",
    needs: ["missions"],
    presentation: true,
    settings: [
        Settings::KEYS,
        layout::LayoutFile::KEYS,
        layout::Placement::KEYS,
        ladders::MissionKeys::KEYS,
        retail::TypeKeys::KEYS,
        retail::sprites::SheetFile::KEYS,
        retail::sprites::Sprite::KEYS,
        target_panel::TypeKeys::KEYS
    ],
    actions: [
        action(controls::SHOW_CONTROLS, "Show these controls", &["F1"]),
        action(objectives::SHOW_OBJECTIVES, "Show all objectives", &["B"]),
        action(radar::RADAR_RANGE, "Radar range", &["V"]),
        action(ladders::SHOW_LADDERS, "Pitch and heading ladders", &["F3"]),
        action(log::SHOW_LOG, "Message log", &["Ctrl+M"]),
        action(chat::CHAT, "Say something to the other players", &["Ctrl+C", "\\"]),
        action(compression::COMPRESS_TIME, "Speed up time in a lull", &["Ctrl+Z"]),
    ],
    events: [compression::TimeCompressed::DECLARATION],
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// The display's size, where 1 is the usual.
        #[setting(default = 1.0, range = 0.5..=2.0)]
        scale: f64,
        /// Whether the display grows with the window. The original's is always the same number of pixels.
        #[switch(improvement, original = false, improved = true)]
        grows: bool,
        /// On a wider screen than this, as width over height, the display keeps to the middle.
        #[setting(default = 2.0, range = 1.3..=10.0)]
        widest: f64,
        /// Whose instruments it has. StarLancer's have not been tried with a retail copy.
        #[setting(default = retail::Style::Sortie)]
        style: retail::Style,
        /// Its colours.
        #[setting(default = Palette::Amber)]
        palette: Palette,
        /// Whether a player's first flight shows how to steer.
        #[setting(default = true)]
        hints: bool,
        /// Whether the marks are few and bold, keep outside the target's shape, and show who is hitting you.
        #[switch(improvement, original = false, improved = true)]
        sparse_marks: bool,
        /// Whether the radar zooms in on a fight by itself.
        #[switch(improvement, original = false, improved = true)]
        radar_zoom: bool,
        /// Whether distances and speeds are at the scale of the ships. The original shows 180 m as 18 km.
        #[switch(improvement, original = false, improved = true)]
        true_scale: bool,
        /// Whether the radar and the pictures of your ship and your target are on the cockpit's screens.
        #[switch(improvement, original = false, improved = true)]
        screens: bool,
        /// Whether a small picture shows the death of a capital ship or an ace.
        #[switch(improvement, original = false, improved = true)]
        kill_inset: bool,
        /// Whether the mark at the frame's edge lies on the line to the target. The original's starts from the wrong height.
        #[switch(improvement, original = false, improved = true)]
        true_edge_marker: bool,
        /// Whether a speaker who has no ship leaves the radar alone, and does not mark the mission's first ship.
        #[switch(fix, original = false, improved = true)]
        radar_speaker: bool,
    }
}

/// Elements are drawn in the order of their ranks, so each of these covers those before it.
mod rank {
    pub const HITS: i32 = -30;
    pub const LADDERS: i32 = -20;
    pub const CONTACTS: i32 = -12;
    pub const WAYPOINTS: i32 = -11;
    pub const TARGET_MARKS: i32 = -10;
    pub const GAUGES: i32 = -5;
    pub const THREATS: i32 = -3;
    pub const PANELS: i32 = -1;
    pub const LOG: i32 = 90;
    pub const CONTROL_LIST: i32 = 100;
}

fn start(host: &Host) -> Result {
    let context = Rc::new(Context::new(host)?);
    let weapons = weapons_panel::WeaponsPanel::default();
    let controls = Rc::new(controls::ControlList::new(host, context.clone())?);
    let log = Rc::new(log::MessageLog::new(host, context.clone())?);
    let messages = Rc::new(messages::Messages::new(context.clone(), log.clone()));
    let compression = Rc::new(compression::TimeCompression::new(host, context.clone(), messages.clone())?);
    let lights = Rc::new(lights::Lights::new(context.clone(), compression.clone()));
    let escorts = Rc::new(escorts::EscortList::new(host, context.clone()));
    let kill_inset = Rc::new(kill_inset::KillInset::new(context.clone())?);
    let objectives = Rc::new(objectives::ObjectivesPanel::new(host, context.clone())?);
    let torpedo_alert = Rc::new(torpedo_alert::TorpedoAlert::new(context.clone()));
    let hits = Rc::new(hits::HitIndicators::new(context.clone()));
    let radar = Rc::new(radar::Radar::new(host)?);
    let ladders = Rc::new(ladders::Ladders::new(host)?);
    let chat = Rc::new(chat::Chat::new(context.clone()));

    host.provide("controls", ObserverRef::of(controls.clone()))?;
    host.provide("notices", ObserverRef::of(messages.clone()))?;
    host.provide("objectives_panel", ObserverRef::of(objectives.clone()))?;
    host.provide("hits", ObserverRef::of(hits.clone()))?;
    host.provide("retail_display", ObserverRef::of(context.retail.clone()))?;
    host.provide("radar", ObserverRef::of(radar.clone()))?;
    host.provide("ladders", ObserverRef::of(ladders.clone()))?;
    host.provide("message_log", ObserverRef::of(log.clone()))?;
    host.provide("time_compression", ObserverRef::of(compression.clone()))?;
    host.provide("hud_lights", ObserverRef::of(lights.clone()))?;
    host.provide("torpedo_alert", ObserverRef::of(torpedo_alert.clone()))?;
    host.provide("escorts", ObserverRef::of(escorts.clone()))?;
    host.provide("kill_inset", ObserverRef::of(kill_inset.clone()))?;

    provide_instrument(&context, "hits", rank::HITS, move |drawing| hits.draw(drawing))?;
    provide_instrument(&context, "ladders", rank::LADDERS, move |drawing| ladders.draw(drawing))?;
    provide_instrument(&context, "contacts", rank::CONTACTS, markers::contacts::draw)?;
    provide_instrument(&context, "players", rank::CONTACTS, markers::players::draw)?;
    provide_instrument(&context, "home", rank::WAYPOINTS, markers::waypoints::draw_home)?;
    provide_instrument(&context, "goal", rank::WAYPOINTS, markers::waypoints::draw_goal)?;
    provide_instrument(&context, "target_box", rank::TARGET_MARKS, markers::target::draw_box)?;
    provide_instrument(&context, "lead", rank::TARGET_MARKS, markers::target::draw_lead)?;
    provide_instrument(&context, "enemy_torpedoes", rank::THREATS, markers::threats::draw_torpedoes)?;
    provide_instrument(&context, "beams", rank::THREATS, markers::threats::draw_beams)?;
    provide_instrument(&context, "reticle", rank::GAUGES, instruments::draw_reticle)?;
    provide_instrument(&context, "speed", rank::GAUGES, instruments::draw_speed)?;
    provide_instrument(&context, "energy", rank::GAUGES, instruments::draw_energy)?;
    provide_instrument(&context, "fuel", rank::GAUGES, instruments::draw_fuel)?;
    provide_instrument(&context, "lights", rank::PANELS, move |drawing| lights.draw(drawing))?;
    provide_instrument(&context, "escorts", rank::PANELS, move |drawing| escorts.draw(drawing))?;
    provide_instrument(&context, "kill_inset", rank::PANELS, move |drawing| kill_inset.draw(drawing))?;
    provide_instrument(&context, "own_ship", rank::PANELS, status::draw_own_ship)?;
    provide_instrument(&context, "power", rank::PANELS, status::draw_power)?;
    provide_instrument(&context, "wing", rank::PANELS, status::draw_wing)?;
    provide_instrument(&context, "weapons", rank::PANELS, move |drawing| weapons.draw(drawing))?;
    provide_instrument(&context, "target", rank::PANELS, target_panel::draw)?;
    provide_instrument(&context, "radar", rank::PANELS, move |drawing| radar.draw(drawing))?;
    provide_instrument(&context, "warnings", rank::PANELS, move |drawing| {
        warnings::draw(drawing)?;
        torpedo_alert.draw(drawing)
    })?;
    provide_instrument(&context, "objectives", rank::PANELS, move |drawing| objectives.draw(drawing))?;
    if context.settings.style == retail::Style::StarLancer {
        for (name, _) in retail::EXTRA_INSTRUMENTS {
            provide_instrument(&context, name, rank::PANELS, |_| Ok(()))?;
        }
    }

    // These show in every view.
    host.provide("messages", HudElementRef::of(messages))?;
    host.provide("chat", HudElementRef::of(chat.clone()))?;
    host.provide("date", HudElementRef::of(date::Date::new(context.clone())))?;
    host.provide_ranked("log", rank::LOG, HudElementRef::of(log))?;
    host.provide_ranked("controls", rank::CONTROL_LIST, HudElementRef::of(controls.clone()))?;

    let front = front::DisplayFront::new(context.clone(), controls, compression, chat);
    host.provide_ranked(front::NAME, front::RANK, FrontRef::of(front))?;

    host.provide("sprites", InspectorRef::of(retail::sprites::SheetFiles { host: *host }))?;
    host.provide("hud", InspectorRef::of(layout::LayoutFiles { host: *host }))?;
    host.provide_ranked("hud", painter::DISPLAY, PainterRef::of(display::Display::new(host, context)))
}

fn provide_instrument(
    context: &Rc<Context>,
    name: &'static str,
    rank: i32,
    draw: impl Fn(&Drawing) -> Result + 'static,
) -> Result {
    let draw =
        move |drawing: &Drawing| if drawing.context.retail.draw(name, drawing)? { Ok(()) } else { draw(drawing) };
    let instrument = Instrument { context: context.clone(), draw: Box::new(draw) };
    context.game.host.provide_ranked(name, rank, HudElementRef::of(instrument))
}
