//! The pitch and heading ladders, which take the world's XZ plane for the horizon. Their figures are strokes, so that
//! they turn with the rungs.

use crate::Drawing;
use sortie_sdk::{
    game::LOCAL_SEAT,
    libm,
    math::{bearing, nose},
    paint::{Colour, Point, Sheet, faded, project},
    prelude::*,
};
use std::cell::Cell;

sortie_sdk::settings! {
    pub struct MissionKeys in "mission" {
        /// Whether the pitch and heading ladders start on.
        #[setting(default = false)]
        ladders: bool,
    }
}

/// Each figure's stroke, as pairs of digits across and down a grid of 3 by 5.
const FIGURES: [&str; 11] = [
    "0020240400",
    "011014",
    "002022020424",
    "00202212222404",
    "0002222024",
    "200002222404",
    "200004242202",
    "002014",
    "02002024040222",
    "220200202404",
    "0222",
];
/// Degrees between rungs, and how many degrees show to each side.
const PITCH_STEP: i32 = 10;
const PITCH_SPAN: f64 = 15.0;
const HEADING_SPAN: f64 = 25.0;
const UNITS_A_DEGREE: f32 = 4.4;
/// How far above the middle the heading's tape is.
const TAPE: f32 = -172.0;

/// Writes a number about the origin of a frame.
fn figures(sheet: &Sheet, text: &str, frame: impl Fn(Point) -> Point, colour: Colour) -> Result {
    for (index, letter) in text.chars().enumerate() {
        let digits: Vec<f32> = FIGURES[letter.to_digit(10).unwrap_or(10) as usize]
            .chars()
            .filter_map(|digit| Some(digit.to_digit(10)? as f32))
            .collect();
        let left = 7.5 * (index as f32 - text.len() as f32 / 2.0) + 1.2;
        let points: Vec<Point> =
            digits.chunks(2).map(|pair| frame([left + 2.4 * pair[0], 2.2 * (pair[1] - 2.0)])).collect();
        sheet.path(&points, 1.1, colour)?;
    }
    Ok(())
}

pub struct Ladders {
    key: ActionId,
    /// Whether the player has changed the mission's choice.
    is_flipped: Cell<bool>,
}

impl Ladders {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { key: host.action("show_ladders")?, is_flipped: Cell::default() })
    }

    fn pitch(drawing: &Drawing, [pitch, yaw]: [f64; 2], colour: Colour) -> Result {
        let eye = drawing.camera.pose.position.na();
        for degrees in (-80..=80_i32)
            .step_by(PITCH_STEP as usize)
            .filter(|&degrees| (f64::from(degrees) - pitch.to_degrees()).abs() < PITCH_SPAN)
        {
            let turn = about_y(yaw) * about_x(f64::from(degrees).to_radians());
            let [middle, right] =
                [0.0, 100.0].map(|x| project(&drawing.camera, drawing.frame, eye + turn * Vector::new(x, 0.0, 1e5)));
            let Some((origin, right)) = middle.zip(right) else { continue };
            let (sheet, (sin, cos)) =
                (drawing.sheet.at(origin), libm::sincosf(libm::atan2f(right[1] - origin[1], right[0] - origin[0])));
            let turned = |[x, y]: Point| [x * cos - y * sin, x * sin + y * cos];
            // Each rung's hooks point to the horizon, and those below it are dashed.
            let (end, hook) = if degrees == 0 { (100.0, 0.0) } else { (72.0, 5.0 * degrees.signum() as f32) };
            for side in [-1.0, 1.0] {
                let runs: &[[f32; 2]] =
                    if degrees < 0 { &[[32.0, 41.0], [47.0, 56.0], [62.0, end]] } else { &[[32.0, end]] };
                runs.iter().try_for_each(|run| sheet.path(&run.map(|x| turned([side * x, 0.0])), 1.1, colour))?;
                if degrees != 0 {
                    sheet.path(&[0.0, hook].map(|y| turned([side * end, y])), 1.1, colour)?;
                    figures(&sheet, &degrees.to_string(), |[x, y]| turned([x + side * (end + 16.0), y]), colour)?;
                }
            }
        }
        Ok(())
    }

    fn heading(sheet: &Sheet, heading: f64, colour: Colour) -> Result {
        let first = ((heading - HEADING_SPAN) / 5.0).ceil() as i32 * 5;
        for degrees in (first..).step_by(5).take_while(|&degrees| f64::from(degrees) <= heading + HEADING_SPAN) {
            let (x, is_named) = ((f64::from(degrees) - heading) as f32 * UNITS_A_DEGREE, degrees % 10 == 0);
            sheet.path(&[[x, TAPE], [x, TAPE - if is_named { 7.0 } else { 3.5 }]], 1.1, colour)?;
            if is_named {
                figures(
                    sheet,
                    &format!("{:03}", degrees.rem_euclid(360)),
                    |[dx, dy]| [x + dx, TAPE - 16.0 + dy],
                    colour,
                )?;
            }
        }
        sheet.path(&[[-4.0, TAPE + 8.0], [0.0, TAPE + 2.0], [4.0, TAPE + 8.0]], 1.4, colour)
    }

    pub fn draw(&self, drawing: &Drawing) -> Result {
        if drawing.game.mission::<MissionKeys>(drawing.view)?.ladders == self.is_flipped.get() {
            return Ok(());
        }
        let (angles, colour) = (bearing(&nose(&drawing.place(drawing.seat.ship))), faded(drawing.theme.colour, 0.95));
        Self::pitch(drawing, angles, colour)?;
        Self::heading(&drawing.sheet, angles[1].to_degrees(), colour)
    }
}

impl Observer for Ladders {
    fn observe(&self, view: &View, _: RSlice<'_, Event>) -> Result {
        self.is_flipped.set(self.is_flipped.get() ^ (view.action(LOCAL_SEAT, self.key).presses % 2 == 1));
        Ok(())
    }
}
