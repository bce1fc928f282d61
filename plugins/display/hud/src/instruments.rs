//! What the pilot flies by: the reticle, and the arcs of speed and of the guns' energy.

use crate::{Drawing, SHIELD, markers};
use sortie_sdk::{
    libm,
    math::locate,
    paint::{Align, Colour, Point, Sheet, ShotFlags, faded, on_circle, project},
    prelude::*,
};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

const MIDDLE: Point = [0.0; 2];
const ARC_RADIUS: f32 = 128.0;
/// How far each arc reaches above and below the level, in radians.
const ARC_REACH: f32 = 0.48;
/// From outside the ship, the reticle marks the point this far ahead of it.
const AHEAD: f64 = 20_000.0;

/// The nose's mark, and a dot that shows how the ship is being steered. Blind fire takes the mark to the lead point.
pub fn reticle(drawing: &Drawing) -> Result {
    let Drawing { game, view, seat, theme, camera, frame, .. } = *drawing;
    let is_tracking = game.arms.get(view, seat.ship).is_some_and(|arms| arms.gunnery.has(Gunnery::TRACKING));
    let ahead = (!ShotFlags(camera.flags).has(ShotFlags::INSIDE))
        .then(|| locate(&drawing.place(seat.ship), Vector::z() * AHEAD));
    let aim =
        markers::lead_point(drawing).filter(|_| is_tracking).or(ahead).and_then(|point| project(&camera, frame, point));
    let (sheet, colour) = (drawing.sheet.at(aim.unwrap_or(theme.origin)), theme.colour);
    for quarter in [0.0, 1.0, 2.0, 3.0].map(|quarter| quarter * FRAC_PI_2) {
        sheet.arc(MIDDLE, 15.0, [quarter + 0.3, quarter + FRAC_PI_2 - 0.3], 1.3, faded(colour, 0.85))?;
        sheet.path(&[10.0, 22.0].map(|radius| on_circle(MIDDLE, radius, quarter)), 1.3, colour)?;
    }
    sheet.arc(MIDDLE, 0.8, [0.0, TAU], 1.6, colour)?;
    let Controls { pitch, yaw, .. } = game.controls.read(view, seat.ship);
    drawing.sheet.arc(
        [yaw * 90.0, -pitch * 90.0],
        4.5,
        [0.0, TAU],
        1.5,
        faded(colour, (libm::hypotf(pitch, yaw) * 8.0).min(0.9)),
    )
}

/// One of the two arcs.
struct Gauge {
    sheet: Sheet,
    is_left: bool,
}

impl Gauge {
    fn angle(&self, share: f32) -> f32 {
        let from_level = ARC_REACH * (1.0 - 2.0 * share.clamp(0.0, 1.0));
        if self.is_left { PI - from_level } else { from_level }
    }

    fn at(&self, outward: f32, share: f32) -> Point {
        on_circle(MIDDLE, ARC_RADIUS + outward, self.angle(share))
    }

    fn band(&self, outward: f32, share: f32, width: f32, colour: Colour) -> Result {
        self.sheet.arc(MIDDLE, ARC_RADIUS + outward, [self.angle(0.0), self.angle(share)], width, colour)
    }

    fn draw(&self, label: &str, figure: &str, share: f32, colour: Colour) -> Result {
        self.band(0.0, 1.0, 1.0, faded(colour, 0.6))?;
        self.band(-5.0, 1.0, 4.5, faded(colour, 0.12))?;
        self.band(-5.0, share, 4.5, faded(colour, 0.75))?;
        for mark in 0..=10_u8 {
            let (share, length) = (f32::from(mark) / 10.0, if mark % 5 == 0 { 6.0 } else { 3.0 });
            self.sheet.path(&[self.at(0.0, share), self.at(length, share)], 1.0, faded(colour, 0.6))?;
        }
        let ([x, y], [foot_x, foot_y]) = (self.at(12.0, share), self.at(0.0, 0.0));
        self.sheet.text(figure, [x, y + 5.0], if self.is_left { Align::Right } else { Align::Left }, 14.0, colour)?;
        self.sheet.heading(label, [foot_x, foot_y + 22.0], Align::Centre, faded(colour, 0.8))
    }
}

/// Speed fills the left arc, and a pointer inside it is the throttle.
pub fn speed(&Drawing { game, view, seat, theme, sheet, .. }: &Drawing) -> Result {
    let (speed, throttle) = (view.velocity(seat.ship).norm(), game.controls.read(view, seat.ship).throttle);
    let gauge = Gauge { sheet, is_left: true };
    gauge.draw(
        "Speed",
        &format!("{speed:.0}"),
        (speed / game.handling.read(view, seat.ship).max_speed.max(1.0)) as f32,
        theme.colour,
    )?;
    let [x, y] = gauge.at(-10.0, throttle);
    sheet.path(&[[x + 6.0, y - 4.0], [x, y], [x + 6.0, y + 4.0]], 1.5, theme.colour)?;
    sheet.text(&format!("{:.0}%", throttle * 100.0), [x + 9.0, y + 3.5], Align::Left, 10.0, faded(theme.colour, 0.8))
}

/// The guns' energy fills the right arc, with a held charge inside it.
pub fn energy(&Drawing { game, view, seat, theme, sheet, .. }: &Drawing) -> Result {
    let Some(arms) = game.arms.get(view, seat.ship).filter(|arms| arms.capacity > 0.0) else { return Ok(()) };
    let (gauge, share) = (Gauge { sheet, is_left: false }, arms.charge / arms.capacity);
    gauge.draw(
        "Guns",
        &format!("{:.0}", share * 100.0),
        share,
        if share < 0.15 { theme.sides[1] } else { theme.colour },
    )?;
    if arms.held > 0.0 { gauge.band(-12.0, arms.held, 3.0, SHIELD) } else { Ok(()) }
}

/// The seconds of afterburner that are left, brighter while it burns.
pub fn fuel(&Drawing { game, view, seat, theme, sheet, .. }: &Drawing) -> Result {
    let seconds = game.handling.read(view, seat.ship).fuel.div_ceil(motion::FUEL_A_SECOND);
    let (label, colour) = match game.burn(view, seat.ship) {
        _ if seconds == 0 => return Ok(()),
        Burn::NONE => ("Fuel {} s", faded(theme.colour, 0.8)),
        Burn::REVERSE => ("Reverse {} s", SHIELD),
        _ => ("Afterburner {} s", SHIELD),
    };
    let [x, y] = Gauge { sheet, is_left: true }.at(0.0, 0.0);
    sheet.heading(&sheet.pen.fill(label, &[&seconds])?, [x, y + 35.0], Align::Centre, colour)
}
