//! What is round the middle of the frame: the reticle, the arcs of speed and of the guns' charge, and the prompts.

use super::{
    brush::Brush,
    cues::{Icon, IconState},
    is_lit,
};
use crate::{context::Drawing, instruments::aim_pixel, markers::target::lead_point};
use sortie_sdk::{
    libm,
    paint::{Align, Point, project},
    prelude::*,
};

const RETICLE: u32 = 0xD7;
const BRIGHT_RETICLE: u32 = 0xD8;
const JUMP: u32 = 0xCE;
const EJECT: u32 = 0xC2;
const ARC: u32 = 0x7F;
const MARKER: u32 = 0xEA;
/// The reticle is bright while the lead point is this near it, each way.
const ON_TARGET: f32 = 16.0;
/// Each arc is this share of the frame's width from the middle, and starts this far above it.
const ARC_SPREAD: f32 = 0.15625;
const ARC_TOP: f32 = -74.0;
const ARC_HEIGHT: f32 = 138.0;
const RIGHT_ARC_WIDTH: f32 = 67.0;
/// The markers ride an ellipse, whose middle is measured from the left arc. Angles are in degrees.
const ELLIPSE_MIDDLE: Point = [100.0, 80.0];
const ELLIPSE_RADII: Point = [124.0, 94.0];
const EMPTY_ANGLE: f32 = 310.0;
const SWEEP: f32 = 100.0;

/// What fills an arc: one sprite below its level, and another above.
struct Fill {
    lit: u32,
    unlit: u32,
    /// How far to the right of the arc it is.
    shift: f32,
}

impl Fill {
    const SPEED: Self = Self { lit: 0xB8, unlit: 0xB9, shift: -10.0 };
    const CHARGE: Self = Self { lit: 0xF9, unlit: 0xF8, shift: 14.0 };
    const WIDTH: f32 = 66.0;

    /// `level` is measured down from the arc's top.
    fn draw(&self, arc: Brush, level: f32) -> Result {
        let brush = arc.moved([self.shift, 0.0]);
        brush.clipped([-1.0, level, Self::WIDTH - 1.0, ARC_HEIGHT]).shape(self.lit, [0.0; 2])?;
        brush.clipped([-1.0, -1.0, Self::WIDTH - 1.0, level]).shape(self.unlit, [0.0; 2])
    }
}

pub fn draw_reticle(drawing: &Drawing, brush: Brush) -> Result {
    let Drawing { seat, frame, .. } = *drawing;
    if let Some(pixel) = aim_pixel(drawing) {
        let on_aim = brush.at_pixel(pixel);
        let lead = lead_point(drawing).and_then(|lead| project(&drawing.camera, frame, lead));
        let is_on_target = lead.is_some_and(|lead| on_aim.point_at(lead).iter().all(|off| off.abs() < ON_TARGET));
        on_aim.shape(if is_on_target { BRIGHT_RETICLE } else { RETICLE }, [0.0; 2])?;
    }
    if is_lit(drawing, Ticks(100)) {
        if seat.jump != Object::NONE {
            brush.shape(JUMP, [-16.0, -90.0])?;
        }
        if seat.flags.has(SeatFlags::DOOMED) || drawing.context.retail.cues().icon(Icon::Eject) != IconState::Off {
            brush.shape(EJECT, [-16.0, -62.0])?;
        }
    }
    Ok(())
}

/// How far each arc is from the middle.
fn spread(drawing: &Drawing, brush: Brush) -> f32 {
    let usable_width = drawing.frame.width.min(drawing.context.settings.widest as f32 * drawing.frame.height);
    ARC_SPREAD * usable_width / brush.scale
}

/// Draws a marker at a share of the left arc, with its figure, and gives how far down the arc it is.
fn draw_marker(arc: Brush, share: f32, speed: f32) -> Result<f32> {
    let angle = (EMPTY_ANGLE - SWEEP * share.min(1.0)).to_radians();
    let x = ELLIPSE_MIDDLE[0] + (ELLIPSE_RADII[0] * libm::sinf(angle)).round();
    let y = ELLIPSE_MIDDLE[1] + (ELLIPSE_RADII[1] * libm::cosf(angle)).round();
    arc.shape(MARKER, [x, y])?;
    arc.text(&format!("{speed:.0}"), [x - 10.0, y - 8.0], Align::Right)?;
    Ok(y)
}

pub fn draw_speed(drawing: &Drawing, brush: Brush) -> Result {
    let Drawing { game, view, seat, .. } = *drawing;
    let arc = brush.moved([-spread(drawing, brush), ARC_TOP]);
    arc.shape(ARC, [0.0; 2])?;
    let top_speed = game.handling.read(view, seat.ship).max_speed.max(1.0) as f32;
    let speed = view.velocity(seat.ship).norm() as f32;
    let throttle = game.controls.read(view, seat.ship).throttle;
    // The throttle's marker fades as the speed comes to it.
    let brightness = (3.0 * (throttle.abs().min(1.0) - (speed / top_speed).min(1.0)).abs()).min(1.0);
    let fading = arc.dimmed(brightness);
    if !fading.is_dark() {
        draw_marker(fading, throttle.abs(), throttle * top_speed)?;
    }
    Fill::SPEED.draw(arc, draw_marker(arc, speed / top_speed, speed)?)
}

pub fn draw_energy(drawing: &Drawing, brush: Brush) -> Result {
    let arc = brush.moved([spread(drawing, brush) - RIGHT_ARC_WIDTH, ARC_TOP]);
    arc.mirrored(true).shape(ARC, [0.0; 2])?;
    let share = drawing.arms().filter(|arms| arms.capacity > 0.0).map_or(0.0, |arms| arms.charge / arms.capacity);
    Fill::CHARGE.draw(arc, (ARC_HEIGHT * (1.0 - share)).round())
}
