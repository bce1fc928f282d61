//! What `play --dev` adds to the window: an overlay, holding and stepping the mission, a free camera and a Luau prompt.

mod camera;
mod front;
mod labels;
mod line;
mod panel;
mod prompt;

use camera::FreeCamera;
use front::DevFront;
use prompt::Prompt;
use sortie_sdk::{
    abi::host::shell::FrontRef,
    options,
    paint::{Colour, PainterRef, painter},
    prelude::*,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "dev",
    description: "With --dev, shows launch points, orders and time per plugin, and adds single steps, a free camera and a Luau prompt.",
    needs: ["missions"],
    presentation: true,
    settings: [Settings::KEYS],
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// Whether the overlay is there without --dev too, as for `sortie shot`.
        #[setting(default = false)]
        always: bool,
        /// The key that shows and hides the overlay.
        #[setting(default = "F10".into())]
        overlay_key: String,
        /// The key that holds the mission still, and lets it go.
        #[setting(default = "'".into())]
        hold_key: String,
        /// The key that runs one tick.
        #[setting(default = "\\".into())]
        step_key: String,
        /// The key that frees the camera, and gives it back.
        #[setting(default = "0".into())]
        camera_key: String,
        /// The key that opens the Luau prompt.
        #[setting(default = "Shift+F10".into())]
        prompt_key: String,
    }
}

/// The name that its front is provided under.
const FRONT: &str = "dev";

const CYAN: Colour = [0.3, 0.95, 1.0, 1.0];
const YELLOW: Colour = [1.0, 0.9, 0.3, 1.0];
const RED: Colour = [1.0, 0.45, 0.4, 1.0];
const BACKING: Colour = [0.0, 0.0, 0.0, 0.6];

fn start(host: &Host) -> Result {
    let settings: Settings = host.settings()?;
    let is_wanted = host.get(options::DEV) || settings.always;
    if !is_wanted || !host.is_drawn() {
        return Ok(());
    }
    let camera = Rc::new(FreeCamera::new(host)?);
    host.provide_ranked("free_camera", painter::CAMERA + 1, PainterRef::of(camera.clone()))?;
    let prompt = Rc::new(Prompt::new(host)?);
    host.provide("luau_prompt", ObserverRef::of(prompt.clone()))?;
    host.provide_ranked(FRONT, i32::MAX, FrontRef::of(DevFront::new(host, settings, camera, prompt)?))
}
