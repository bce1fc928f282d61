//! The tunnel that one ship makes for itself.

use crate::{
    eased,
    gate::{GROWTH_TIME, THROAT_SHARE},
    passage::Hull,
    tunnels::Tunnels,
};
use sortie_sdk::{events::Sound, math::locate, order::Flying, prelude::*, state::StateWriter};

/// The least radius of its mouth.
const LEAST_RADIUS: f64 = 2000.0;
/// Otherwise its radius is this many times the distance from the ship's axis to a corner of its hull.
const ROOM: f64 = 1.7;
/// Its depth, in radii.
const DEPTH_RADII: f64 = 2.5;

pub struct WarpTunnel {
    pub ship: Object,
    /// The side of that ship, which gives it its colour.
    pub side: Side,
    /// The order that holds it open.
    order: Name,
    /// Its +Z points out of the tunnel.
    pub mouth: Place,
    pub radius: f64,
    /// Whether the ship's beams are drawing it out.
    pub is_projected: bool,
    opened_on: u32,
    closed_on: Option<u32>,
}

pub fn radius_for(hull: &Hull) -> f64 {
    (ROOM * hull.half_size.xy().norm()).max(LEAST_RADIUS)
}

pub fn depth_for(radius: f64) -> f64 {
    DEPTH_RADII * radius
}

/// How far behind the mouth of its own tunnel a ship appears and vanishes.
pub fn throat_depth(hull: &Hull) -> f64 {
    THROAT_SHARE * depth_for(radius_for(hull))
}

/// Where that is, for a mouth at some place.
pub fn throat(hull: &Hull, mouth: &Place) -> Place {
    place(locate(mouth, Vector::z() * -throat_depth(hull)), mouth.rotation)
}

impl WarpTunnel {
    pub fn write_state(&self, state: &mut StateWriter) {
        state.plain(&self.ship).plain(&self.order).place(&self.mouth).plain(&self.radius).flag(self.is_projected);
        state.plain(&self.side).plain(&self.opened_on).slice(self.closed_on.as_slice());
    }

    /// Its size at a time, from 0 to 1.
    pub fn size(&self, time: f64) -> f64 {
        let grown_since = |tick: u32| eased((time - f64::from(tick)) / f64::from(GROWTH_TIME.0));
        grown_since(self.opened_on) * (1.0 - self.closed_on.map_or(0.0, grown_since))
    }

    /// Starts to close it if its ship no longer needs it, and says whether anything is left of it.
    pub fn lasts(&mut self, game: &Game, view: &View) -> bool {
        if game.tasks.read(view, self.ship).order != self.order {
            self.close(view);
        }
        self.closed_on.is_none_or(|closed_on| view.tick() - closed_on < GROWTH_TIME.0)
    }

    fn close(&mut self, view: &View) {
        self.is_projected = false;
        self.closed_on.get_or_insert(view.tick());
    }
}

impl Tunnels {
    /// Opens a tunnel for a ship, which lasts until it is closed or the ship's order ends.
    pub fn open_warp(&self, flying: &Flying, mouth: Place, is_projected: bool) {
        let at = Some(mouth.translation.vector.abi());
        flying.world.announce(Sound { name: "gate_open".into(), at, ..Sound::default() });
        self.warps.borrow_mut().push(WarpTunnel {
            ship: flying.ship,
            side: flying.combat.side_of(flying.world, flying.ship),
            order: flying.task.order,
            mouth,
            radius: radius_for(&Hull::of(flying.world, flying.ship)),
            is_projected,
            opened_on: flying.world.tick(),
            closed_on: None,
        });
    }

    pub fn stop_projecting(&self, ship: Object) {
        for warp in self.warps.borrow_mut().iter_mut().filter(|warp| warp.ship == ship) {
            warp.is_projected = false;
        }
    }

    pub fn close_warp(&self, view: &View, ship: Object) {
        for warp in self.warps.borrow_mut().iter_mut().filter(|warp| warp.ship == ship) {
            warp.close(view);
        }
    }
}
