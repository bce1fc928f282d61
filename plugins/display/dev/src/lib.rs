//! What `play --dev` adds to the window: an overlay, holding and stepping the mission, and a free camera.

mod camera;
mod overlay;

use camera::FreeCamera;
use overlay::Overlay;
use sortie_sdk::{
    abi::host::shell::{Front, FrontRef, Wishes},
    host::call,
    paint::{Frame, PainterRef, painter},
    prelude::*,
};
use std::{cell::Cell, rc::Rc};

sortie_sdk::plugin! {
    id: "dev",
    description: "With --dev, shows launch points, orders and time per plugin, and adds single steps and a free camera.",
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
    }
}

struct Dev {
    host: Host,
    keys: Settings,
    overlay: Overlay,
    camera: Rc<FreeCamera>,
    fronts: Lookup<FrontRef>,
    is_shown: Cell<bool>,
    is_held: Cell<bool>,
    has_begun: Cell<bool>,
    is_menu_open: Cell<bool>,
}

fn start(host: &Host) -> Result {
    if !(host.option("dev").is_true() || host.settings::<Settings>()?.always) || !host.is_drawn() {
        return Ok(());
    }
    let (camera, keys, overlay) = (Rc::new(FreeCamera::new(host)?), host.settings()?, Overlay::new(host)?);
    host.provide_ranked("free_camera", painter::CAMERA + 1, PainterRef::of(camera.clone()))?;
    let (is_held, has_begun, is_menu_open) = Default::default();
    let dev = Dev {
        host: *host,
        keys,
        overlay,
        camera,
        fronts: host.lookup(),
        is_shown: true.into(),
        is_held,
        has_begun,
        is_menu_open,
    };
    host.provide_ranked("dev", i32::MAX, FrontRef::of(dev))
}

impl Dev {
    /// Goes on as it was before the reload.
    fn begin(&self) {
        if let [is_shown, is_held, camera] = self.host.option("keepsake").items() {
            self.is_shown.set(is_shown.is_true());
            self.is_held.set(is_held.is_true() || self.host.option("parted").is_true());
            self.camera.restore(camera);
        }
    }
}

impl Front for Dev {
    fn frame(&self, view: &View, frame: &Frame, inputs: RSlice<'_, Event>) -> Result<Wishes> {
        if self.host.option("hurried").is_true() && !self.has_begun.get() {
            return Ok(Wishes::default());
        }
        (!self.has_begun.replace(true)).then(|| self.begin());
        // Whoever is working on a mod leaves the window all the time, and wants no menu over it.
        let passed: Vec<Event> = inputs.iter().filter(|input| !input.get("unfocused").is_true()).cloned().collect();
        let heard = if self.is_menu_open.get() { &[][..] } else { &inputs[..] };
        let presses = |key: &str| {
            let is_key = |input: &&Event| {
                input.is("press") && input.get("control").text().map(Name::new) == Some(Name::new(key))
            };
            heard.iter().filter(is_key).count() as u32
        };
        let steps = presses(&self.keys.step_key);
        self.is_shown.set(self.is_shown.get() ^ (presses(&self.keys.overlay_key) % 2 == 1));
        let is_left = passed.len() < inputs.len();
        self.is_held.set((self.is_held.get() ^ (presses(&self.keys.hold_key) % 2 == 1)) || steps > 0 || is_left);
        (presses(&self.keys.camera_key) % 2 == 1).then(|| self.camera.toggle()).transpose()?;
        self.camera.fly(heard);
        if self.is_shown.get() && !self.is_menu_open.get() {
            self.overlay.draw(view, frame, &self.keys, self.is_held.get())?;
        }

        let menus = self.fronts.all(view).iter().rfind(|front| front.link().name() != Name::new("dev")).copied();
        let wishes = menus
            .and_then(|menus| call(&menus, |menus| menus.frame(view, frame, passed[..].into())))
            .unwrap_or_default();
        self.is_menu_open.set(wishes.takes_input != 0);
        let takes_input = wishes.takes_input | u32::from(self.camera.is_free() || self.is_held.get());
        Ok(Wishes { pauses: wishes.pauses | u32::from(self.is_held.get()), takes_input, steps, ..wishes })
    }

    fn keepsake(&self) -> Result<Value> {
        Ok(vec![self.is_shown.get().into(), self.is_held.get().into(), self.camera.keepsake()].into())
    }
}
