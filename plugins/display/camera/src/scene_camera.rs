//! Turns the view that is on into the scene's camera, with its shake and its bars.

use crate::{
    Settings,
    cockpit::CockpitModel,
    free::FREE,
    selector::{ActiveView, ViewSelector},
    shake::{Shake, jitter},
};
use sortie_sdk::{
    host::HOST,
    paint::{Camera, Colour, Frame, Painter, Pen, SceneRef, ShotFlags},
    prelude::*,
};
use std::{cell::Cell, rc::Rc};

/// The original's projection: a point at a slope of 1 is these shares of the frame's width and height from its centre.
const ACROSS: f64 = 0.6;
const DOWN: f64 = 0.8;
/// Radians of jitter for each unit of shake.
const CAMERA_SHAKE: f64 = 0.015;
/// Each bar grows by this share of the frame's height on each tick, until it is full.
const BAR_GROWTH: f64 = 0.001;
const FULL_BAR: f64 = 0.1;
const BLACK: Colour = [0.0, 0.0, 0.0, 1.0];

pub struct SceneCamera {
    game: Game,
    selector: Rc<ViewSelector>,
    cockpit: Rc<CockpitModel>,
    shake: Rc<Shake>,
    scene: SceneRef,
    is_widescreen: bool,
    /// The share of this frame's height that each bar covers.
    bar_height: Cell<f64>,
}

impl SceneCamera {
    pub fn new(host: &Host, selector: Rc<ViewSelector>, cockpit: Rc<CockpitModel>, shake: Rc<Shake>) -> Result<Self> {
        Ok(Self {
            game: Game::new(host)?,
            selector,
            cockpit,
            shake,
            scene: host.need(HOST)?,
            is_widescreen: host.settings::<Settings>()?.widescreen,
            bar_height: Cell::default(),
        })
    }
}

fn bar_height(active: &ActiveView, frame: &Frame) -> f64 {
    if !active.shot.flags.has(ShotFlags::BARS) {
        return 0.0;
    }
    let age = frame.time - f64::from(active.bars_since);
    (BAR_GROWTH * age).clamp(0.0, FULL_BAR)
}

impl Painter for SceneCamera {
    fn paint(&self, view: &View, frame: &Frame) -> Result {
        let seat = self.game.local_seat(view);
        let active = self.selector.active_view(view, frame, seat);
        self.bar_height.set(bar_height(&active, frame));

        let flags = active.shot.flags;
        let shake = if active.name == FREE { 0.0 } else { self.shake.amount(seat, frame.time) };
        let mut pose = active.shot.pose.na();
        self.cockpit.draw(view, frame, seat.ship, &active.shot, shake)?;
        pose.rotation *= jitter(view.tick(), CAMERA_SHAKE * shake);

        let zoom = if active.shot.zoom > 0.0 { f64::from(active.shot.zoom) } else { 1.0 };
        let across = if self.is_widescreen { DOWN * f64::from(frame.height / frame.width) } else { ACROSS };
        self.scene.set_camera(&Camera {
            pose: pose.abi(),
            across: across * zoom,
            down: DOWN * zoom,
            view: active.name,
            inside: if flags.has(ShotFlags::INSIDE) { seat.ship } else { self.selector.free.inside() },
            since: active.since,
            flags: flags.0,
            ..Camera::default()
        })
    }
}

/// Draws the black bars above and below a cutscene.
pub struct Letterbox {
    camera: Rc<SceneCamera>,
    pen: Pen,
}

impl Letterbox {
    pub fn new(host: &Host, camera: Rc<SceneCamera>) -> Result<Self> {
        Ok(Self { camera, pen: Pen::new(host)? })
    }
}

impl Painter for Letterbox {
    fn paint(&self, _: &View, frame: &Frame) -> Result {
        let height = (self.camera.bar_height.get() as f32 * frame.height).round();
        if height > 0.0 {
            self.pen.rectangle([0.0, 0.0, frame.width, height], BLACK)?;
            self.pen.rectangle([0.0, frame.height - height, frame.width, frame.height], BLACK)?;
        }
        Ok(())
    }
}
