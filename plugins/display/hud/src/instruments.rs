//! What the pilot flies by: the reticle, and the arcs of speed and of the guns' energy.

use crate::{
    colours::{SHIELD, ThemeColours},
    context::{Drawing, ORIGIN},
    markers::target::lead_point,
};
use sortie_sdk::{
    libm,
    math::locate,
    paint::{Align, Colour, Point, Sheet, ShotFlags, faded, on_circle, project},
    prelude::*,
};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// From outside the ship, the reticle marks the point this far ahead of it.
const RETICLE_DISTANCE: f64 = 20_000.0;
/// Radians of the reticle's ring that are left out to each side of a spoke.
const RETICLE_GAP: f32 = 0.3;
/// How far from the middle the steering dot is at full stick.
const STEERING_TRAVEL: f32 = 90.0;
const GAUGE_RADIUS: f32 = 128.0;
/// How far each gauge reaches above and below the level, in radians.
const GAUGE_HALF_ANGLE: f32 = 0.48;
/// Below this share, the guns' energy is shown in the enemy's colour.
const LOW_ENERGY: f32 = 0.15;

/// The point of the world that the reticle is on, unless it is simply in the middle.
fn aim_point(drawing: &Drawing) -> Option<Vector> {
    let is_tracking = drawing.arms().is_some_and(|arms| arms.gunnery.has(Gunnery::TRACKING));
    if is_tracking && let Some(lead) = lead_point(drawing) {
        return Some(lead);
    }
    if ShotFlags(drawing.camera.flags).has(ShotFlags::INSIDE) {
        return None;
    }
    Some(locate(&drawing.place(drawing.seat.ship), Vector::z() * RETICLE_DISTANCE))
}

/// The nose's mark, and a dot that shows how the ship is being steered. Blind fire takes the mark to the lead point.
pub fn draw_reticle(drawing: &Drawing) -> Result {
    let Drawing { game, view, seat, theme, camera, frame, .. } = *drawing;
    let colour = theme.colour;
    let aim_pixel = aim_point(drawing).and_then(|point| project(&camera, frame, point));
    let sheet = drawing.sheet.at(aim_pixel.unwrap_or(theme.origin));
    for quarter in [0.0, 1.0, 2.0, 3.0] {
        let angle = quarter * FRAC_PI_2;
        sheet.arc(ORIGIN, 15.0, [angle + RETICLE_GAP, angle + FRAC_PI_2 - RETICLE_GAP], 1.3, faded(colour, 0.85))?;
        sheet.path(&[on_circle(ORIGIN, 10.0, angle), on_circle(ORIGIN, 22.0, angle)], 1.3, colour)?;
    }
    sheet.arc(ORIGIN, 0.8, [0.0, TAU], 1.6, colour)?;

    let Controls { pitch, yaw, .. } = game.controls.read(view, seat.ship);
    let dot = [yaw * STEERING_TRAVEL, -pitch * STEERING_TRAVEL];
    // It fades out as the stick comes to the centre.
    let opacity = (libm::hypotf(pitch, yaw) * 8.0).min(0.9);
    drawing.sheet.arc(dot, 4.5, [0.0, TAU], 1.5, faded(colour, opacity))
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
        self.draw_band(0.0, 1.0, 1.0, faded(colour, 0.6))?;
        self.draw_band(-5.0, 1.0, 4.5, faded(colour, 0.12))?;
        self.draw_band(-5.0, share, 4.5, faded(colour, 0.75))?;
        for tenths in 0..=10_u8 {
            let mark = f32::from(tenths) / 10.0;
            let length = if tenths % 5 == 0 { 6.0 } else { 3.0 };
            self.sheet.path(&[self.point(0.0, mark), self.point(length, mark)], 1.0, faded(colour, 0.6))?;
        }

        let align = match self.side {
            GaugeSide::Left => Align::Right,
            GaugeSide::Right => Align::Left,
        };
        let [x, y] = self.point(12.0, share);
        self.sheet.text(reading, [x, y + 5.0], align, 14.0, colour)?;
        let [x, y] = self.point(0.0, 0.0);
        self.sheet.heading(label, [x, y + 22.0], Align::Centre, faded(colour, 0.8))
    }
}

/// Speed fills the left arc, and a pointer inside it is the throttle.
pub fn draw_speed(drawing: &Drawing) -> Result {
    let Drawing { game, view, seat, theme, sheet, .. } = *drawing;
    let gauge = Gauge { sheet, side: GaugeSide::Left };
    let speed = view.velocity(seat.ship).norm();
    let max_speed = game.handling.read(view, seat.ship).max_speed.max(1.0);
    gauge.draw("Speed", &format!("{speed:.0}"), (speed / max_speed) as f32, theme.colour)?;

    let throttle = game.controls.read(view, seat.ship).throttle;
    let [x, y] = gauge.point(-10.0, throttle);
    sheet.path(&[[x + 6.0, y - 4.0], [x, y], [x + 6.0, y + 4.0]], 1.5, theme.colour)?;
    let percentage = format!("{:.0}%", throttle * 100.0);
    sheet.text(&percentage, [x + 9.0, y + 3.5], Align::Left, 10.0, faded(theme.colour, 0.8))
}

/// The guns' energy fills the right arc, with a held charge inside it.
pub fn draw_energy(drawing: &Drawing) -> Result {
    let Drawing { theme, sheet, .. } = *drawing;
    let Some(arms) = drawing.arms().filter(|arms| arms.capacity > 0.0) else { return Ok(()) };
    let gauge = Gauge { sheet, side: GaugeSide::Right };
    let share = arms.charge / arms.capacity;
    let colour = if share < LOW_ENERGY { theme.enemy() } else { theme.colour };
    gauge.draw("Guns", &format!("{:.0}", share * 100.0), share, colour)?;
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
        Burn::NONE => "Fuel {} s",
        Burn::REVERSE => "Reverse {} s",
        _ => "Afterburner {} s",
    };
    let colour = if burn == Burn::NONE { faded(theme.colour, 0.8) } else { SHIELD };
    let [x, y] = Gauge { sheet, side: GaugeSide::Left }.point(0.0, 0.0);
    sheet.heading(&sheet.pen.fill(pattern, &[&seconds])?, [x, y + 35.0], Align::Centre, colour)
}
