//! Draws the tunnels. The painter lists those of the frame and adds their glare, and the pass draws their walls with
//! `shaders/tunnel.glsl`.

mod glare;
mod walls;

use crate::{
    collapse::FADE_TIME,
    gate::{self, GatePhase},
    gate_in, gate_out,
    tunnels::Tunnels,
    views, warp, warp_in,
};
use glare::Glare;
use sortie_sdk::{
    export::Provide,
    host::HOST,
    math::seen_from,
    paint::{Frame, Painter, PainterRef, SceneRef, painter},
    prelude::*,
    render::{Pass, SPRITES},
};
use std::{cell::RefCell, rc::Rc};
use walls::Walls;

/// Walls are drawn after the ships, and before the fire and smoke that may hide them.
const PASS_RANK: i32 = SPRITES - 10;
/// The colour of a warp's tunnel, if its ship is a friend of the viewer's, and if it is an enemy.
const FRIENDLY_WARP: Vector = Vector::new(0.2, 0.43, 0.77);
const HOSTILE_WARP: Vector = Vector::new(0.77, 0.3, 0.16);
/// The tube that a player rides has this radius, or this many of their ship's, and is so many of its own radii long.
const LEAST_RIDE_RADIUS: f64 = 5000.0;
const RIDE_SHIP_RADII: f64 = 4.0;
const RIDE_LENGTH_RADII: f64 = 60.0;
/// The flash at each end of a ride fades over this many ticks.
const FLASH_TICKS: f64 = 35.0;

/// One tunnel as it is in this frame.
#[derive(Clone, Copy)]
struct Shown {
    /// Its +Z points out of the tunnel.
    mouth: Place,
    radius: f64,
    depth: f64,
    colour: Vector,
    /// How far it has grown, how far it has burnt out, and how far it has then faded. Each is from 0 to 1.
    size: f64,
    ruin: f64,
    faded: f64,
    /// It is the tube that the viewer is riding.
    is_ridden: bool,
}

impl Shown {
    fn whole(mouth: Place, radius: f64, depth: f64, colour: Vector) -> Self {
        Self { mouth, radius, depth, colour, size: 1.0, ruin: 0.0, faded: 0.0, is_ridden: false }
    }
}

struct TunnelPicture {
    tunnels: Rc<Tunnels>,
    scene: SceneRef,
    walls: Walls,
    /// What the painter has listed for the pass.
    shown: RefCell<Vec<Shown>>,
}

pub fn provide(host: &Host, tunnels: &Rc<Tunnels>) -> Result {
    let Some(scene) = host.find(HOST)? else { return Ok(()) };
    let walls = Walls::new(&tunnels.settings);
    let picture = Rc::new(TunnelPicture { tunnels: tunnels.clone(), scene, walls, shown: RefCell::default() });
    host.provide_ranked("tunnels", painter::SCENE, PainterRef::of(picture.clone()))?;
    let pass = Pass::new("tunnels", PASS_RANK, move |gpu, frame, scene| {
        picture.walls.draw(gpu, frame, scene, &picture.shown.borrow())
    });
    pass.writes(&["world"]).provide(host)
}

impl TunnelPicture {
    fn list_gates(&self, view: &View, frame: &Frame, shown: &mut Vec<Shown>) {
        for gate in self.tunnels.gates.borrow().values() {
            let mut mouth = gate.mouth;
            if view.is_alive(gate.object) {
                mouth = gate::mouth_at(&view.place_at(gate.object, When::Drawn(frame.blend)), &gate.keys);
            }
            shown.push(Shown {
                size: gate.size(frame.time),
                ruin: gate.ruin(frame.time),
                faded: if gate.phase == GatePhase::Fading { gate.share_of(FADE_TIME, frame.time) } else { 0.0 },
                ..Shown::whole(mouth, gate.keys.radius, gate::DEPTH, gate.keys.colour)
            });
        }
    }

    fn list_warps(&self, view: &View, frame: &Frame, shown: &mut Vec<Shown>, glare: &mut Glare) {
        let game = &self.tunnels.game;
        for warp in self.tunnels.warps.borrow().iter() {
            let is_hostile = game.stance(view, view.local_seat(), warp.side) == Side::HOSTILE;
            let colour = if is_hostile { HOSTILE_WARP } else { FRIENDLY_WARP };
            let whole = Shown::whole(warp.mouth, warp.radius, warp::depth_for(warp.radius), colour);
            let tunnel = Shown { size: warp.size(frame.time), ..whole };
            if warp.is_projected {
                glare.add_projector_beams(view, warp.ship, &tunnel);
            }
            shown.push(tunnel);
        }
    }

    /// Once a gate has drawn the viewer's ship past its mouth, they see the tube that they are to ride, and not the sky
    /// behind the gate.
    fn entered_tube(&self, view: &View, ship: Object) -> Option<Shown> {
        if self.tunnels.game.tasks.read(view, ship).order != Name::new(gate_out::NAME) {
            return None;
        }
        let gate = self.tunnels.gate(self.tunnels.memories.read(view, ship).object)?;
        let radius = gate.keys.radius;
        let seen = seen_from(&gate.mouth, self.scene.camera().ok()?.pose.position.na());
        let is_inside = (-gate::DEPTH..0.0).contains(&seen.z) && seen.xy().norm() < radius;
        let tube = Shown::whole(gate.mouth, radius, RIDE_LENGTH_RADII * radius, gate.keys.colour);
        is_inside.then_some(Shown { is_ridden: true, ruin: gate.ruin(view.tick().into()), ..tube })
    }

    /// The tube round the viewer's ship, in the colour of the gate that it went in by.
    fn ridden_tube(&self, view: &View, ship: Object) -> Shown {
        let radius = LEAST_RIDE_RADIUS.max(RIDE_SHIP_RADII * self.tunnels.game.ships.read(view, ship).radius);
        let behind_ship = place(Vector::z() * -radius, about_y(std::f64::consts::PI));
        let gate = self.tunnels.gate(self.tunnels.memories.read(view, ship).object);
        let colour = gate.as_ref().map_or(FRIENDLY_WARP, |gate| gate.keys.colour);
        let tube = Shown::whole(view.place(ship) * behind_ship, radius, RIDE_LENGTH_RADII * radius, colour);
        Shown { is_ridden: true, ruin: gate.map_or(0.0, |gate| gate.ruin(view.tick().into())), ..tube }
    }
}

impl Painter for TunnelPicture {
    fn paint(&self, view: &View, frame: &Frame) -> Result {
        let game = &self.tunnels.game;
        let seat = game.local_seat(view);
        let mut glare = Glare::new(view, frame, self.scene.camera()?);
        let shown = &mut *self.shown.borrow_mut();
        shown.clear();

        let is_riding = seat.view == Name::new(views::RIDE);
        if is_riding {
            shown.push(self.ridden_tube(view, seat.ship));
        } else {
            shown.extend(self.entered_tube(view, seat.ship));
            self.list_gates(view, frame, shown);
            self.list_warps(view, frame, shown, &mut glare);
        }
        shown.retain(|tunnel| tunnel.size > 0.0);
        for tunnel in shown.iter() {
            glare.add_tunnel(tunnel);
        }

        let order = game.tasks.read(view, seat.ship).order;
        if is_riding || order == Name::new(gate_in::NAME) || order == Name::new(warp_in::NAME) {
            let left = 1.0 - (frame.time - f64::from(seat.view_since)) / FLASH_TICKS;
            glare.add_flash(left.clamp(0.0, 1.0) * self.tunnels.settings.flashing);
        }
        glare.add_to(&self.scene)
    }
}
