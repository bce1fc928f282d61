//! Draws the cockpit round the pilot's eye. It lags behind the ship's turns, and shakes.

use crate::{player_views::PlayerViews, shake::jitter};
use sortie_sdk::{
    abi::game::camera::{Cockpit, DrawnCockpit},
    host::HOST,
    math::locate,
    paint::{Frame, Layer, MeshDraw, SceneRef, Shot, ShotFlags, mask},
    parts::place_in_model,
    prelude::*,
};
use std::{
    cell::{Cell, OnceCell},
    rc::Rc,
};

/// Radians of pitch, yaw and roll at the ship's fastest turns. They are a third of the original's,
/// which was made for a cockpit that fills less of the view.
const SWAY: [f64; 3] = [-0.033, -0.05, -0.033];
/// How far it moves ahead of the eye at full speed.
const SURGE: f64 = 4.0;
/// Radians of jitter for each unit of shake.
const COCKPIT_SHAKE: f64 = 0.05;

pub struct CockpitModel {
    game: Game,
    player_views: Rc<PlayerViews>,
    scene: SceneRef,
    model: OnceCell<Option<&'static Model>>,
    drawn: Cell<DrawnCockpit>,
}

impl CockpitModel {
    pub fn new(host: &Host, player_views: Rc<PlayerViews>) -> Result<Self> {
        Ok(Self {
            game: Game::new(host)?,
            player_views,
            scene: host.need(HOST)?,
            model: OnceCell::new(),
            drawn: Cell::default(),
        })
    }

    /// The model that the ship's type names, if it names one. One that cannot be loaded is a warning.
    fn load_model(&self, view: &View, ship: Object) -> Option<&'static Model> {
        let name = self.player_views.table(view, ship)?.cockpit.as_ref()?;
        match self.game.host.model(&name.value) {
            Ok(model) => Some(model),
            Err(problem) => {
                self.game.host.warn(problem.at(name.span));
                None
            }
        }
    }

    fn place(&self, view: &View, ship: Object, eye: &Place, shake: f64) -> Place {
        let handling = self.game.handling.read(view, ship);
        let [pitch, yaw, roll] = std::array::from_fn(|axis| {
            let share_of_fastest = handling.rates[axis] / handling.max_rates[axis].max(1e-9);
            SWAY[axis] * share_of_fastest.clamp(-1.0, 1.0)
        });
        let sway = about_y(yaw) * about_x(pitch) * about_z(roll);
        // Its seed is not the camera's, so that the two shake apart.
        let rattle = jitter(!view.tick(), COCKPIT_SHAKE * shake);
        let share_of_speed = (view.velocity(ship).norm() / handling.max_speed.max(1.0)).min(1.0);
        place(locate(eye, Vector::z() * SURGE * share_of_speed), eye.rotation * (sway * rattle))
    }

    /// Draws it, if the shot has one. It faces the way that the ship does, wherever the pilot is looking.
    pub fn draw(&self, view: &View, frame: &Frame, ship: Object, shot: &Shot, shake: f64) -> Result {
        self.drawn.set(DrawnCockpit::default());
        if !shot.flags.has(ShotFlags::COCKPIT) {
            return Ok(());
        }
        let Some(model) = self.model.get_or_init(|| self.load_model(view, ship)) else { return Ok(()) };
        let mut eye = shot.pose.na();
        if shot.flags.has(ShotFlags::HEAD_TURNED) {
            eye.rotation = view.place_at(ship, When::Drawn(frame.blend)).rotation;
        }
        let cockpit_place = self.place(view, ship, &eye, shake);
        self.drawn.set(DrawnCockpit { model: model.name, pose: cockpit_place.abi() });
        let mut meshes = Vec::new();
        for part in 0..model.parts.len() {
            meshes.push(MeshDraw {
                pose: (cockpit_place * place_in_model(model, &[], part, When::Now)).abi(),
                model: model.name,
                part: part as u32,
                layer: Layer::OVERLAY,
                light_mask: mask::COCKPIT,
                scale: 1.0,
                tint: [1.0; 4],
                ..MeshDraw::default()
            });
        }
        self.scene.add_meshes(meshes.as_slice().into())
    }
}

impl Cockpit for CockpitModel {
    fn drawn(&self) -> Result<DrawnCockpit> {
        Ok(self.drawn.get())
    }
}
