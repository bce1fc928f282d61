//! Labels on the nearest ships, and on their launch points.

use crate::{BACKING, CYAN, YELLOW};
use sortie_sdk::{
    host::HOST,
    launch::LAUNCH_POINT,
    math::locate,
    paint::{Align, Camera, Frame, Pen, Point, SceneRef, project},
    prelude::*,
};
use std::f32::consts::TAU;

const MOST_SHIPS: usize = 40;
/// How long a launch point's arrow is, in the world.
const ARROW_LENGTH: f64 = 1500.0;

/// A ship's name, its orders from the top, and how far its launch has got.
pub fn describe_ship(game: &Game, view: &View, ship: Object) -> String {
    let stack = game.orders(view).and_then(|orders| orders.stack(view, ship)).unwrap_or_default();
    let orders: Vec<String> = stack.iter().rev().map(|task| describe_task(view, task)).collect();
    let mut text = format!("{}  {}", view.name_of(ship), orders.join(" > "));
    let launch = game.launches.read(view, ship);
    if launch.style != Name::NONE {
        text += &format!("  [{} gate {} step {}]", view.text_of(launch.style), launch.gate, launch.step);
    }
    text
}

fn describe_task(view: &View, task: &Task) -> String {
    let target = if view.is_alive(task.target) { view.name_of(task.target) } else { String::new() };
    format!("{} {target}", view.text_of(task.order)).trim_end().into()
}

/// The pixels that a label's text takes.
#[derive(Clone, Copy, Debug, PartialEq)]
struct TextSpan {
    left: f32,
    right: f32,
    baseline: f32,
}

impl TextSpan {
    fn overlaps(&self, other: &Self, text_size: f32) -> bool {
        self.left < other.right && other.left < self.right && (self.baseline - other.baseline).abs() < 1.2 * text_size
    }

    /// The same span, moved down until it is clear of the others.
    fn clear_of(mut self, others: &[Self], text_size: f32) -> Self {
        while others.iter().any(|other| self.overlaps(other, text_size)) {
            self.baseline += 0.4 * text_size;
        }
        self
    }
}

/// The pixel of a point of the world, if it is within the frame.
fn pixel_of(camera: &Camera, frame: &Frame, point: Vector) -> Option<Point> {
    project(camera, frame, point).filter(|[x, y]| (0.0..frame.width).contains(x) && (0.0..frame.height).contains(y))
}

pub struct Labels {
    game: Game,
    pen: Pen,
    scene: SceneRef,
}

impl Labels {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { game: Game::new(host)?, pen: Pen::new(host)?, scene: host.need(HOST)? })
    }

    pub fn draw(&self, view: &View, frame: &Frame, text_size: f32) -> Result {
        let camera = self.scene.camera()?;
        let mut ships: Vec<Object> = view.objects().filter(|&ship| self.game.is_intact(view, ship)).collect();
        ships.sort_by_cached_key(|&ship| (view.position(ship) - camera.pose.position.na()).norm() as u64);
        ships.truncate(MOST_SHIPS);

        let mut written = Vec::new();
        for ship in ships {
            self.draw_launch_points(view, frame, &camera, ship, text_size)?;
            let position = view.place_at(ship, When::Drawn(frame.blend)).translation.vector;
            if ship != camera.inside
                && let Some(pixel) = pixel_of(&camera, frame, position)
            {
                let text = describe_ship(&self.game, view, ship);
                let span = self.draw_label(frame, &text, pixel, text_size, &written)?;
                written.push(span);
            }
        }
        Ok(())
    }

    fn draw_launch_points(&self, view: &View, frame: &Frame, camera: &Camera, ship: Object, text_size: f32) -> Result {
        for (gate, point) in view.attachments(ship, LAUNCH_POINT).enumerate() {
            let stand = view.attachment_place(ship, point, When::Drawn(frame.blend));
            let Some([x, y]) = pixel_of(camera, frame, stand.translation.vector) else { continue };
            let Some(tip) = pixel_of(camera, frame, locate(&stand, Vector::z() * ARROW_LENGTH)) else { continue };
            self.pen.line(&[[x, y], tip], 1.5, CYAN)?;
            self.pen.arc([x, y], 4.0, [0.0, TAU], 1.5, CYAN)?;
            self.pen.text(&gate.to_string(), [x, y - 7.0], Align::Centre, text_size, CYAN)?;
        }
        Ok(())
    }

    /// Writes a text below and to the right of a pixel, with a line to it, and returns where that was.
    fn draw_label(&self, frame: &Frame, text: &str, [x, y]: Point, size: f32, others: &[TextSpan]) -> Result<TextSpan> {
        let width = self.pen.measure(text, size)?;
        let left = (x + size).min(frame.width - width);
        let span = TextSpan { left, right: left + width, baseline: y + 2.0 * size }.clear_of(others, size);
        let top = span.baseline - size;
        self.pen.line(&[[x, y], [x.max(left - 2.0), top]], 1.0, YELLOW)?;
        self.pen.rectangle([left - 2.0, top, span.right + 2.0, span.baseline + 0.2 * size], BACKING)?;
        self.pen.text(text, [left, span.baseline], Align::Left, size, YELLOW)?;
        Ok(span)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_moves_below_one_that_it_would_cover_and_not_below_one_beside_it() {
        let first = TextSpan { left: 0.0, right: 100.0, baseline: 50.0 };
        let beside = TextSpan { left: 100.0, right: 200.0, ..first };
        assert_eq!(beside.clear_of(&[first], 10.0), beside);
        assert!(first.clear_of(&[first], 10.0).baseline >= 62.0);
    }
}
