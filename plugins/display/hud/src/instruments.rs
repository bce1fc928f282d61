//! What the pilot flies by: the reticle, and the arcs of speed and of the guns' energy.

use crate::{
    colours::{SHIELD, ThemeColours, backing},
    context::{Drawing, ORIGIN},
    lettering::draw_label,
    markers::target::lead_point,
};
use sortie_sdk::{
    libm,
    paint::{Align, Colour, Point, Sheet, ShotFlags, faded, on_circle, project},
    prelude::*,
    words::phrase,
};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// The spokes of the sparse reticle start this far from its middle, or further to clear the target, up to a limit.
const SPOKE_START: f32 = 9.0;
const FARTHEST_SPOKE_START: f32 = 56.0;
const SPOKE_LENGTH: f32 = 8.0;
/// Radians of the reticle's ring that are left out to each side of a spoke.
const RETICLE_GAP: f32 = 0.3;
/// How far from the middle the steering dot is at full stick.
const STEERING_TRAVEL: f32 = 90.0;
const LABEL_SIZE: f32 = 11.5;
/// A gauge's reading follows its level down to this share, where it is still clear of the label.
const LOWEST_READING: f32 = 0.08;
const GAUGE_RADIUS: f32 = 128.0;
/// How far each gauge reaches above and below the level, in radians.
const GAUGE_HALF_ANGLE: f32 = 0.48;
/// Below this share, the guns' energy is shown in the enemy's colour.
const LOW_ENERGY: f32 = 0.15;

/// The pixel that the reticle is on. Blind fire takes it to the lead point.
pub fn aim_pixel(drawing: &Drawing) -> Option<Point> {
    if drawing.is_tracking()
        && let Some(lead) = lead_point(drawing)
    {
        return project(&drawing.camera, drawing.frame, lead);
    }
    if ShotFlags(drawing.camera.flags).has(ShotFlags::INSIDE) {
        Some(drawing.theme.origin)
    } else {
        drawing.nose_pixel()
    }
}

/// Four spokes round a dot. They spread as the target comes under them, and leave it in plain sight.
fn draw_sparse_reticle(drawing: &Drawing, sheet: &Sheet) -> Result {
    let colour = drawing.theme.colour;
    let overlap = 1.0 - drawing.clearance(sheet.origin, 2.0 * SPOKE_LENGTH);
    let reach =
        drawing.quarry().map_or(0.0, |quarry| drawing.units_between(sheet.origin, quarry.pixel) + quarry.radius);
    let start = SPOKE_START + overlap * (reach.clamp(SPOKE_START, FARTHEST_SPOKE_START) - SPOKE_START);
    for quarter in [0.0, 1.0, 2.0, 3.0] {
        let spoke = [start, start + SPOKE_LENGTH].map(|radius| on_circle(ORIGIN, radius, quarter * FRAC_PI_2));
        sheet.path(&spoke, 1.6, faded(colour, 1.0 - 0.4 * overlap))?;
    }
    sheet.arc(ORIGIN, 0.6, [0.0, TAU], 1.2, faded(colour, 1.0 - 0.5 * overlap))
}

fn draw_ringed_reticle(sheet: &Sheet, colour: Colour) -> Result {
    for quarter in [0.0, 1.0, 2.0, 3.0] {
        let angle = quarter * FRAC_PI_2;
        sheet.arc(ORIGIN, 15.0, [angle + RETICLE_GAP, angle + FRAC_PI_2 - RETICLE_GAP], 1.3, faded(colour, 0.85))?;
        sheet.path(&[on_circle(ORIGIN, 10.0, angle), on_circle(ORIGIN, 22.0, angle)], 1.3, colour)?;
    }
    sheet.arc(ORIGIN, 0.8, [0.0, TAU], 1.6, colour)
}

/// The nose's mark, and a mark that shows how the ship is being steered.
pub fn draw_reticle(drawing: &Drawing) -> Result {
    let Drawing { context, game, view, seat, theme, sheet, .. } = *drawing;
    let on_aim = sheet.at(aim_pixel(drawing).unwrap_or(theme.origin));
    if context.settings.sparse_marks {
        draw_sparse_reticle(drawing, &on_aim)?;
    } else {
        draw_ringed_reticle(&on_aim, theme.colour)?;
    }

    let Controls { pitch, yaw, .. } = game.controls.read(view, seat.ship);
    let ring = [yaw * STEERING_TRAVEL, -pitch * STEERING_TRAVEL];
    // It fades out as the stick comes to the centre, and as it comes over the target.
    let opacity = (libm::hypotf(pitch, yaw) * 8.0).min(0.9) * drawing.clearance(sheet.pixel(ring), 20.0);
    let colour = faded(theme.colour, opacity * drawing.aiming_opacity());
    if context.settings.sparse_marks {
        return draw_steering_trail(&sheet, ring, colour);
    }
    sheet.arc(ring, 4.5, [0.0, TAU], 1.5, colour)
}

/// Dots that grow from the middle to where the stick is. A ring there would be taken for the lead ring.
fn draw_steering_trail(sheet: &Sheet, [x, y]: Point, colour: Colour) -> Result {
    for share in [0.4, 0.6, 0.8, 1.0] {
        let radius = 1.3 * share;
        sheet.arc([x * share, y * share], radius, [0.0, TAU], 2.0 * radius, faded(colour, share))?;
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum GaugeSide {
    Left,
    Right,
}

/// One of the two arcs beside the reticle. It fills from the bottom.
struct Gauge {
    sheet: Sheet,
    side: GaugeSide,
}

impl Gauge {
    /// The angle at which it is a share full, in radians clockwise from the right.
    fn angle(&self, share: f32) -> f32 {
        let below_level = GAUGE_HALF_ANGLE * (1.0 - 2.0 * share.clamp(0.0, 1.0));
        match self.side {
            GaugeSide::Left => PI - below_level,
            GaugeSide::Right => below_level,
        }
    }

    /// The point at a share of its scale, some way outside it.
    fn point(&self, outward: f32, share: f32) -> Point {
        on_circle(ORIGIN, GAUGE_RADIUS + outward, self.angle(share))
    }

    /// A band from the bottom of its scale to a share of it, some way outside it.
    fn draw_band(&self, outward: f32, share: f32, width: f32, colour: Colour) -> Result {
        self.sheet.arc(ORIGIN, GAUGE_RADIUS + outward, [self.angle(0.0), self.angle(share)], width, colour)
    }

    fn draw(&self, label: &str, reading: &str, share: f32, colour: Colour) -> Result {
        // A dark track under it lets it be read against anything.
        let on_track = Self { sheet: self.sheet.without_outlines(), side: self.side };
        on_track.draw_band(-4.0, 1.0, 8.5, backing(0.85))?;
        on_track.draw_band(-4.0, 1.0, 4.0, faded(colour, 0.2))?;
        on_track.draw_band(-4.0, share, 4.0, colour)?;
        for mark in [0.0, 0.5, 1.0] {
            self.sheet.path(&[self.point(0.0, mark), self.point(5.0, mark)], 1.2, colour)?;
        }

        let align = match self.side {
            GaugeSide::Left => Align::Right,
            GaugeSide::Right => Align::Left,
        };
        let [x, y] = self.point(12.0, share.max(LOWEST_READING));
        draw_label(&self.sheet, reading, [x, y + 5.0], align, 14.0, colour)?;
        let [x, y] = self.point(0.0, 0.0);
        draw_label(&self.sheet, label, [x, y + 20.0], Align::Centre, LABEL_SIZE, colour)
    }
}

/// Speed fills the left arc, and a pointer inside it is the throttle.
pub fn draw_speed(drawing: &Drawing) -> Result {
    let Drawing { game, view, seat, theme, sheet, .. } = *drawing;
    let gauge = Gauge { sheet, side: GaugeSide::Left };
    let speed = view.velocity(seat.ship).norm();
    let max_speed = game.handling.read(view, seat.ship).max_speed.max(1.0);
    gauge.draw(tr!("Speed"), &sheet.speed(speed)?, (speed / max_speed) as f32, theme.colour)?;

    let throttle = game.controls.read(view, seat.ship).throttle;
    let [x, y] = gauge.point(-10.0, throttle);
    sheet.path(&[[x + 6.0, y - 4.0], [x, y], [x + 6.0, y + 4.0]], 1.5, theme.colour)
}

/// The guns' energy fills the right arc, with a held charge inside it.
pub fn draw_energy(drawing: &Drawing) -> Result {
    let Drawing { theme, sheet, .. } = *drawing;
    let Some(arms) = drawing.arms().filter(|arms| arms.capacity > 0.0) else { return Ok(()) };
    let gauge = Gauge { sheet, side: GaugeSide::Right };
    let share = arms.charge / arms.capacity;
    let colour = if share < LOW_ENERGY { theme.enemy() } else { theme.colour };
    gauge.draw(tr!("Guns"), &format!("{:.0}%", share * 100.0), share, colour)?;
    if arms.held > 0.0 {
        gauge.draw_band(-12.0, arms.held, 3.0, SHIELD)?;
    }
    Ok(())
}

/// The seconds of afterburner that are left, under the left arc. They are brighter while it burns.
pub fn draw_fuel(drawing: &Drawing) -> Result {
    let Drawing { game, view, seat, theme, sheet, .. } = *drawing;
    let seconds = game.handling.read(view, seat.ship).fuel.div_ceil(motion::FUEL_A_SECOND);
    if seconds == 0 {
        return Ok(());
    }
    let burn = game.burn(view, seat.ship);
    let pattern = match burn {
        Burn::NONE => tr!("Fuel {seconds} s"),
        Burn::REVERSE => tr!("Reverse {seconds} s"),
        _ => tr!("Afterburner {seconds} s"),
    };
    let colour = if burn == Burn::NONE { theme.colour } else { SHIELD };
    let [x, y] = Gauge { sheet, side: GaugeSide::Left }.point(0.0, 0.0);
    draw_label(&sheet, &phrase(pattern, &[("seconds", &seconds)]), [x, y + 34.0], Align::Centre, LABEL_SIZE, colour)
}
