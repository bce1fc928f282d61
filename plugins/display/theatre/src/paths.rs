//! Draws where the ships have been and where they will go.

use crate::{
    findings::{Path, Waypoint},
    style::{ACCENT, colour_of_side},
};
use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    paint::{Camera, Colour, Frame, Pen, Point, faded, project},
    prelude::*,
};

/// A path is drawn for this many ticks before now, and after. A player's is also drawn whole, but faintly.
const REACH: u32 = 15 * TICKS_PER_SECOND;
/// The opacity of what has been flown, and of what is to come.
const PAST_OPACITY: f32 = 0.3;
const FUTURE_OPACITY: f32 = 0.8;
const WHOLE_OPACITY: f32 = 0.2;
/// A line's width, as a share of the frame's height.
const WIDTH: f32 = 1.0 / 500.0;
/// A line is broken where it is more than this many frame widths out of view, and where a ship jumps further than this.
const MARGIN: f32 = 3.0;
const JUMP: f64 = 100_000.0;

pub struct PathPainter<'a> {
    pub pen: Pen,
    pub camera: Camera,
    pub frame: &'a Frame,
}

/// A path's waypoints up to a moment, and those from it on. Both have the place at that moment, if it is on the path.
fn split_at(waypoints: &[Waypoint], time: f64) -> [Vec<Vector>; 2] {
    let (past, future) = waypoints.split_at(waypoints.partition_point(|waypoint| f64::from(waypoint.tick) <= time));
    let mut now = None;
    if let (Some(before), Some(after)) = (past.last(), future.first())
        && (after.position - before.position).norm() < JUMP
    {
        now = Some(before.toward(*after, time));
    }
    let position = |waypoint: &Waypoint| waypoint.position;
    [past.iter().map(position).chain(now).collect(), now.into_iter().chain(future.iter().map(position)).collect()]
}

impl PathPainter<'_> {
    pub fn draw(&self, game: &Game, view: &View, paths: &[Path]) -> Result {
        for path in paths {
            if path.is_players {
                let whole: Vec<Vector> = path.waypoints.iter().map(|waypoint| waypoint.position).collect();
                self.line(&whole, faded(ACCENT, WHOLE_OPACITY))?;
            }
            let first = path.waypoints.partition_point(|waypoint| waypoint.tick + REACH < view.tick());
            let end = path.waypoints.partition_point(|waypoint| waypoint.tick <= view.tick() + REACH);
            let waypoints = &path.waypoints[first..end];
            let colour = if path.is_players { ACCENT } else { colour_of_side(game, view, path.side) };
            let [past, future] = split_at(waypoints, self.frame.time);
            self.line(&past, faded(colour, PAST_OPACITY))?;
            self.line(&future, faded(colour, FUTURE_OPACITY))?;
            if !past.is_empty()
                && let Some([x, y]) = future.first().and_then(|&now| self.pixel(now))
            {
                let half = 2.0 * self.width();
                self.pen.rectangle([x - half, y - half, x + half, y + half], colour)?;
            }
        }
        Ok(())
    }

    fn width(&self) -> f32 {
        (WIDTH * self.frame.height).max(1.0)
    }

    fn pixel(&self, position: Vector) -> Option<Point> {
        let is_near = |pixel: &Point| pixel.iter().all(|along| along.abs() < MARGIN * self.frame.width);
        project(&self.camera, self.frame, position).filter(is_near)
    }

    fn line(&self, positions: &[Vector], colour: Colour) -> Result {
        for flown in positions.chunk_by(|one, next| (next - one).norm() < JUMP) {
            let pixels: Vec<Option<Point>> = flown.iter().map(|&position| self.pixel(position)).collect();
            for seen in pixels.split(Option::is_none).filter(|seen| seen.len() > 1) {
                let points: Vec<Point> = seen.iter().flatten().copied().collect();
                self.pen.line(&points, self.width(), colour)?;
            }
        }
        Ok(())
    }
}
