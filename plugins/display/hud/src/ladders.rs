//! The pitch and heading ladders, which take the world's XZ plane for the horizon. Their numbers are drawn as strokes,
//! so that they turn with the rungs.

use crate::context::{Drawing, is_toggled};
use sortie_sdk::{
    libm,
    math::{bearing, nose},
    paint::{Colour, Point, Sheet, faded, project},
    prelude::*,
};
use std::cell::Cell;

pub const SHOW_LADDERS: &str = "show_ladders";

sortie_sdk::settings! {
    pub struct MissionKeys in "mission" {
        /// Whether the pitch and heading ladders start on.
        #[setting(default = false)]
        ladders: bool,
    }
}

/// The pitch ladder, in degrees: between rungs, its highest rung, and how much shows above and below the nose.
const PITCH_STEP: usize = 10;
const STEEPEST_RUNG: i32 = 80;
const PITCH_SPAN: f64 = 15.0;
/// How far from the camera a rung is taken to be.
const RUNG_DISTANCE: f64 = 1e5;
/// How far from its middle each half of a rung starts and ends. The horizon's is longer.
const RUNG_START: f32 = 32.0;
const RUNG_END: f32 = 72.0;
const HORIZON_END: f32 = 100.0;
/// Rungs below the horizon are these dashes.
const DASHES: &[[f32; 2]] = &[[RUNG_START, 41.0], [47.0, 56.0], [62.0, RUNG_END]];
const HOOK_LENGTH: f32 = 5.0;

/// The heading tape, in degrees: between marks, between numbers, and how much shows to each side.
const HEADING_STEP: i32 = 5;
const NUMBERED_HEADING_STEP: i32 = 10;
const HEADING_SPAN: f64 = 25.0;
const UNITS_A_DEGREE: f32 = 4.4;
const TAPE_Y: f32 = -172.0;

const LINE_WIDTH: f32 = 1.1;
const LETTER_SPACING: f32 = 7.5;

/// The one stroke that draws a digit or a minus sign, as points across and down a grid of 3 by 5.
fn stroke_of(letter: char) -> &'static [[u8; 2]] {
    match letter {
        '0' => &[[0, 0], [2, 0], [2, 4], [0, 4], [0, 0]],
        '1' => &[[0, 1], [1, 0], [1, 4]],
        '2' => &[[0, 0], [2, 0], [2, 2], [0, 2], [0, 4], [2, 4]],
        '3' => &[[0, 0], [2, 0], [2, 2], [1, 2], [2, 2], [2, 4], [0, 4]],
        '4' => &[[0, 0], [0, 2], [2, 2], [2, 0], [2, 4]],
        '5' => &[[2, 0], [0, 0], [0, 2], [2, 2], [2, 4], [0, 4]],
        '6' => &[[2, 0], [0, 0], [0, 4], [2, 4], [2, 2], [0, 2]],
        '7' => &[[0, 0], [2, 0], [1, 4]],
        '8' => &[[0, 2], [0, 0], [2, 0], [2, 4], [0, 4], [0, 2], [2, 2]],
        '9' => &[[2, 2], [0, 2], [0, 0], [2, 0], [2, 4], [0, 4]],
        _ => &[[0, 2], [2, 2]],
    }
}

/// Writes a number about an origin. `to_sheet` takes a point about that origin to a point of the sheet.
fn draw_number(sheet: &Sheet, number: &str, to_sheet: impl Fn(Point) -> Point, colour: Colour) -> Result {
    for (index, letter) in number.chars().enumerate() {
        let left = LETTER_SPACING * (index as f32 - number.len() as f32 / 2.0) + 1.2;
        let point = |&[across, down]: &[u8; 2]| [left + 2.4 * f32::from(across), 2.2 * (f32::from(down) - 2.0)];
        let points: Vec<Point> = stroke_of(letter).iter().map(point).map(&to_sheet).collect();
        sheet.path(&points, LINE_WIDTH, colour)?;
    }
    Ok(())
}

/// Draws the rungs near a pitch. Angles are in radians.
fn draw_pitch_ladder(drawing: &Drawing, pitch: f64, yaw: f64, colour: Colour) -> Result {
    let eye = drawing.camera.pose.position.na();
    for degrees in (-STEEPEST_RUNG..=STEEPEST_RUNG).step_by(PITCH_STEP) {
        if (f64::from(degrees) - pitch.to_degrees()).abs() >= PITCH_SPAN {
            continue;
        }
        let facing_rung = about_y(yaw) * about_x(f64::from(degrees).to_radians());
        let pixel_at = |across: f64| {
            project(&drawing.camera, drawing.frame, eye + facing_rung * Vector::new(across, 0.0, RUNG_DISTANCE))
        };
        // A second point of the rung gives its tilt on the screen.
        let (Some(middle), Some(to_the_right)) = (pixel_at(0.0), pixel_at(100.0)) else { continue };
        let tilt = libm::atan2f(to_the_right[1] - middle[1], to_the_right[0] - middle[0]);
        draw_rung(&drawing.sheet.at(middle), degrees, tilt, colour)?;
    }
    Ok(())
}

/// Each rung but the horizon has a number at each end, and hooks that point to the horizon.
fn draw_rung(sheet: &Sheet, degrees: i32, tilt: f32, colour: Colour) -> Result {
    let (sin, cos) = libm::sincosf(tilt);
    let tilted = |[x, y]: Point| [x * cos - y * sin, x * sin + y * cos];
    let segments: &[[f32; 2]] = match degrees {
        0 => &[[RUNG_START, HORIZON_END]],
        1.. => &[[RUNG_START, RUNG_END]],
        _ => DASHES,
    };
    for side in [-1.0, 1.0] {
        for &[start, end] in segments {
            sheet.path(&[tilted([side * start, 0.0]), tilted([side * end, 0.0])], LINE_WIDTH, colour)?;
        }
        if degrees != 0 {
            let hook = HOOK_LENGTH * degrees.signum() as f32;
            sheet.path(&[tilted([side * RUNG_END, 0.0]), tilted([side * RUNG_END, hook])], LINE_WIDTH, colour)?;
            let beyond_end = |[x, y]: Point| tilted([x + side * (RUNG_END + 16.0), y]);
            draw_number(sheet, &degrees.to_string(), beyond_end, colour)?;
        }
    }
    Ok(())
}

/// Draws the marks near a heading, which is in degrees, and a pointer under the middle of them.
fn draw_heading_tape(sheet: &Sheet, heading: f64, colour: Colour) -> Result {
    let first_mark = ((heading - HEADING_SPAN) / f64::from(HEADING_STEP)).ceil() as i32;
    let last_mark = ((heading + HEADING_SPAN) / f64::from(HEADING_STEP)).floor() as i32;
    for mark in first_mark..=last_mark {
        let degrees = mark * HEADING_STEP;
        let x = (f64::from(degrees) - heading) as f32 * UNITS_A_DEGREE;
        let is_numbered = degrees % NUMBERED_HEADING_STEP == 0;
        let length = if is_numbered { 7.0 } else { 3.5 };
        sheet.path(&[[x, TAPE_Y], [x, TAPE_Y - length]], LINE_WIDTH, colour)?;
        if is_numbered {
            let number = format!("{:03}", degrees.rem_euclid(360));
            draw_number(sheet, &number, |[dx, dy]| [x + dx, TAPE_Y - 16.0 + dy], colour)?;
        }
    }
    sheet.path(&[[-4.0, TAPE_Y + 8.0], [0.0, TAPE_Y + 2.0], [4.0, TAPE_Y + 8.0]], 1.4, colour)
}

pub struct Ladders {
    toggle: ActionId,
    /// Whether the player has reversed the mission's choice.
    is_reversed: Cell<bool>,
}

impl Ladders {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { toggle: host.action(SHOW_LADDERS)?, is_reversed: Cell::new(false) })
    }

    pub fn draw(&self, drawing: &Drawing) -> Result {
        let starts_on = drawing.game.mission::<MissionKeys>(drawing.view)?.ladders;
        let is_on = starts_on != self.is_reversed.get();
        if !is_on {
            return Ok(());
        }
        let [pitch, yaw] = bearing(&nose(&drawing.place(drawing.seat.ship)));
        let colour = faded(drawing.theme.colour, 0.95);
        draw_pitch_ladder(drawing, pitch, yaw, colour)?;
        draw_heading_tape(&drawing.sheet, yaw.to_degrees(), colour)
    }
}

impl Observer for Ladders {
    fn observe(&self, view: &View, _: RSlice<'_, Event>) -> Result {
        if is_toggled(view, self.toggle) {
            self.is_reversed.set(!self.is_reversed.get());
        }
        Ok(())
    }
}
