//! How well the player is aiming, by which the marks keep out of the way of the ship that they are shooting at.

use super::target::lead_point;
use crate::context::Drawing;
use sortie_sdk::{
    libm,
    math::{locate, seen_from},
    paint::{Point, ShotFlags, project},
    prelude::*,
};

/// From outside the ship, the reticle marks the point this far ahead of it.
const RETICLE_DISTANCE: f64 = 20_000.0;
/// The marks start to fade when the nose is this many units outside the target's shape.
const FADING_DISTANCE: f32 = 36.0;
/// The opacity that is left to a mark while the player is right on target.
const FADED_OPACITY: f32 = 0.3;

/// A fighter or a component that the player has targeted, as it lies in the picture.
#[derive(Clone, Copy)]
pub struct Quarry {
    /// The pixel at its middle.
    pub pixel: Point,
    /// How far its shape reaches from there, in the display's units.
    pub radius: f32,
    /// 1 while the guns would hit it, falling to 0 as the nose leaves it.
    pub on_target: f32,
}

impl Drawing<'_> {
    /// The pixel that the guns point at, unless it is out of sight.
    pub fn nose_pixel(&self) -> Option<Point> {
        let flags = ShotFlags(self.camera.flags);
        if flags.has(ShotFlags::INSIDE) && !flags.has(ShotFlags::HEAD_TURNED) {
            return Some([self.frame.width / 2.0, self.frame.height / 2.0]);
        }
        project(&self.camera, self.frame, locate(&self.place(self.seat.ship), Vector::z() * RETICLE_DISTANCE))
    }

    /// How far apart two pixels are, in the display's units.
    pub fn units_between(&self, one: Point, other: Point) -> f32 {
        libm::hypotf(one[0] - other[0], one[1] - other[1]) / self.theme.scale
    }

    /// What something of this radius is drawn as, in the display's units.
    pub fn seen_radius(&self, point: Vector, radius: f64) -> f32 {
        let depth = seen_from(&self.camera.pose.na(), point).z;
        (radius / depth * self.camera.down) as f32 * self.frame.height / self.theme.scale
    }

    /// Whether the guns are aiming themselves at the target.
    pub fn is_tracking(&self) -> bool {
        self.arms().is_some_and(|arms| arms.gunnery.has(Gunnery::TRACKING))
    }

    /// What the marks keep clear of, if they are sparse. A whole capital ship is too big for any mark to hide.
    pub fn quarry(&self) -> Option<Quarry> {
        let aim = self.target().filter(|_| self.context.settings.sparse_marks)?;
        if aim.part == 0 && self.game.is(self.view, aim.target, ShipFlags::CAPITAL) {
            return None;
        }
        let mark = self.game.mark(self.view, aim.target, aim.part, self.when());
        let pixel = project(&self.camera, self.frame, mark.position)?;
        let radius = self.seen_radius(mark.position, mark.radius);
        let on_target = self.on_target(lead_point(self).unwrap_or(mark.position), radius).unwrap_or(0.0);
        Some(Quarry { pixel, radius, on_target })
    }

    fn on_target(&self, point: Vector, radius: f32) -> Option<f32> {
        if self.distance_to(point) > self.arms()?.reach {
            return None;
        }
        if self.is_tracking() {
            return Some(1.0);
        }
        let miss = self.units_between(self.nose_pixel()?, project(&self.camera, self.frame, point)?) - radius;
        Some((1.0 - miss / FADING_DISTANCE).clamp(0.0, 1.0))
    }

    /// The opacity of a mark that fades as the player comes on target.
    pub fn aiming_opacity(&self) -> f32 {
        1.0 - (1.0 - FADED_OPACITY) * self.quarry().map_or(0.0, |quarry| quarry.on_target)
    }

    /// 0 for a pixel on the target's shape, rising to 1 for one that is `margin` units outside it.
    pub fn clearance(&self, pixel: Point, margin: f32) -> f32 {
        let Some(quarry) = self.quarry() else { return 1.0 };
        ((self.units_between(pixel, quarry.pixel) - quarry.radius) / margin).clamp(0.0, 1.0)
    }
}
