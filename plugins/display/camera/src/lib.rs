//! The camera: the player's own views, a mission's shots, and whichever view a launch locks it in.

mod chase;
mod cockpit;
mod extra_views;
mod free;
mod head;
mod kill_cut;
mod orbit;
mod player_views;
mod scene_camera;
mod selector;
mod shake;
mod shots;
mod spectator;
mod wreck_view;

use sortie_sdk::{
    abi::game::{camera::CockpitRef, hud::SpectatingRef},
    options,
    paint::{CameraViewRef, HudElementRef, PainterRef, painter},
    prelude::*,
    rig::{FREE_CAMERA, FreeCameraRef},
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "camera",
    description: "Places the camera: the cockpit, the views from outside, and a mission's own shots.",
    needs: ["missions"],
    presentation: true,
    settings: [Settings::KEYS, player_views::CameraTable::KEYS, shots::MissionKeys::KEYS, shots::ShotRecord::KEYS],
    actions: [action(player_views::NEXT_VIEW, "Change view", &["V", "1"])],
    actions: extra_views::actions(),
    actions: head::actions(),
    start: start,
}

sortie_sdk::choice! {
    pub enum Mode {
        /// From the pilot's seat.
        Cockpit = "cockpit",
        /// From behind the ship.
        Chase = "chase",
        /// From the pilot's seat, with the cockpit left out.
        Bare = "bare",
    }
}

sortie_sdk::settings! {
    pub struct Settings {
        /// The view that the player flies in, and comes back to after a launch.
        #[setting(default = Mode::Cockpit)]
        cockpit_mode: Mode,
        /// Whether a wide window shows more, and does not stretch the picture.
        #[switch(improvement, original = false, improved = true)]
        widescreen: bool,
        /// The height of the player's own views, in degrees.
        #[setting(default = 64.0, range = 34.0..=94.0)]
        field_of_view: f64,
        /// Whether hits shake the view. In the original they only do with a force-feedback stick.
        #[switch(improvement, original = false, improved = true)]
        hit_shake: bool,
        /// Whether the view cuts to a capital ship or an ace as it blows apart, when no enemy is near.
        #[switch(improvement, original = false, improved = true)]
        kill_cut: bool,
        /// How much the view shakes, for any cause.
        #[setting(default = 1.0, range = 0.0..=1.0)]
        shake: f64,
    }
}

fn start(host: &Host) -> Result {
    let player_views = Rc::new(player_views::PlayerViews::new(host)?);
    host.provide("camera", ObserverRef::of(player_views.clone()))?;

    let spectator = Rc::new(spectator::Spectator::new(host)?);
    host.provide("spectator", ObserverRef::of(spectator.clone()))?;
    host.provide("spectator", HudElementRef::of(spectator.clone()))?;
    host.provide("spectating", SpectatingRef::of(spectator.clone()))?;

    let kill_cut = Rc::new(kill_cut::KillCut::new(host)?);
    host.provide("kill_cut", ObserverRef::of(kill_cut.clone()))?;

    let selector = Rc::new(selector::ViewSelector::new(host, player_views.clone(), spectator, kill_cut)?);
    host.provide(FREE_CAMERA, FreeCameraRef::of(selector.free.clone()))?;
    host.provide("current", CameraViewRef::of(selector.clone()))?;
    if host.get(options::WATCH).iter().any(|watched| watched == "@camera") {
        // It comes after the player's views have followed this tick's keys.
        host.provide_ranked("camera_trace", 1, ObserverRef::of(selector.clone()))?;
    }
    host.provide("death", CameraViewRef::of(wreck_view::WreckView::after_death()))?;
    host.provide("eject", CameraViewRef::of(wreck_view::WreckView::after_ejecting()))?;

    let shake = Rc::new(shake::Shake::new(host)?);
    host.provide("jolts", ObserverRef::of(shake.clone()))?;

    let cockpit = Rc::new(cockpit::CockpitModel::new(host, player_views)?);
    host.provide("cockpit", CockpitRef::of(cockpit.clone()))?;
    let scene_camera = Rc::new(scene_camera::SceneCamera::new(host, selector, cockpit, shake)?);
    host.provide_ranked("camera", painter::CAMERA, PainterRef::of(scene_camera.clone()))?;
    let letterbox = scene_camera::Letterbox::new(host, scene_camera)?;
    host.provide_ranked("bars", painter::DISPLAY - 1, PainterRef::of(letterbox))
}
