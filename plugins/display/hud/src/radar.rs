//! The radar: a disc in the plane of the wings, with each ship on a stalk.

use crate::{
    colours::{ThemeColours, backing},
    context::{Drawing, KILOMETRE, ORIGIN},
    markers::draw_diamond,
};
use sortie_sdk::{
    abi::{game::fitness::SIGHT, space::TICKS_PER_SECOND},
    math::seen_from,
    paint::{Align, Point, Sheet, WHITE, faded, on_circle},
    prelude::*,
};
use std::{cell::Cell, f32::consts::TAU};

pub const RADAR_RANGE: &str = "radar_range";

const LONGEST_RANGE: f64 = 230_000.0;
/// It starts at the first, and its key goes through them.
const RANGES: [f64; 3] = [LONGEST_RANGE, 150_000.0, 90_000.0];
/// How far a ship at the limit of the range is drawn to the side, ahead, and above.
const HALF_WIDTH: f32 = 80.0;
const HALF_DEPTH: f32 = 42.0;
const TALLEST_STALK: f32 = 32.0;
/// The inner rings are at a half and an eighth of the range. These are the square roots of those shares.
const INNER_RINGS: [f32; 2] = [0.707, 0.354];
const RING_SEGMENTS: u8 = 48;
/// Only so many of the nearest ships are shown.
const MOST_BLIPS: usize = 200;
const CAPITAL_BLIP_HALF_SIZE: f32 = 3.2;
const SMALL_BLIP_HALF_SIZE: f32 = 1.7;

/// Where something is drawn on the radar.
#[derive(Debug, PartialEq)]
struct Plot {
    /// Where its stalk meets the disc.
    foot: Point,
    /// The other end of its stalk.
    head: Point,
    /// Its distance, as a share of the range.
    share_of_range: f64,
}

impl Plot {
    /// Plots a point of the player's own frame. Distance is drawn by its square root, so that a dogfight is not all
    /// in one spot. Whatever is out of range is drawn at the limit.
    fn new(point: Vector, range: f64) -> Self {
        let in_ranges = point / range;
        let share_of_range = in_ranges.norm();
        let drawn = (in_ranges / share_of_range.sqrt().max(share_of_range).max(1e-6)).cast::<f32>();
        let [x, y] = [drawn.x * HALF_WIDTH, -drawn.z * HALF_DEPTH];
        Self { foot: [x, y], head: [x, y + drawn.y * TALLEST_STALK], share_of_range }
    }
}

struct Blip {
    ship: Object,
    plot: Plot,
    is_target: bool,
}

pub struct Radar {
    next_range: ActionId,
    /// An index of [`RANGES`].
    chosen_range: Cell<usize>,
}

impl Radar {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { next_range: host.action(RADAR_RANGE)?, chosen_range: Cell::new(0) })
    }

    pub fn draw(&self, drawing: &Drawing) -> Result {
        let Drawing { context, game, view, seat, theme, sheet, .. } = *drawing;
        draw_disc(drawing)?;
        let sight = game.fitness(view, seat.ship, SIGHT);
        if sight == 0.0 {
            return sheet.heading("No signal", [0.0, 4.0], Align::Centre, theme.enemy());
        }
        let range = RANGES[self.chosen_range.get()].min(LONGEST_RANGE * sight);
        draw_captions(drawing, range)?;

        let own_place = drawing.place(seat.ship);
        let plot = |object: Object| Plot::new(seen_from(&own_place, view.position(object)), range);
        let speaker = context.speaker(view);
        for blip in blips(drawing, plot).iter().rev() {
            draw_blip(drawing, blip, speaker == Some(blip.ship))?;
        }
        if view.is_alive(seat.goal) {
            let [x, y] = plot(seat.goal).head;
            sheet.path(&[[x - 4.0, y], [x + 4.0, y]], 1.0, WHITE)?;
            sheet.path(&[[x, y - 4.0], [x, y + 4.0]], 1.0, WHITE)?;
        }
        Ok(())
    }
}

impl Observer for Radar {
    fn observe(&self, view: &View, _: RSlice<'_, Event>) -> Result {
        let presses = view.action(view.local_seat(), self.next_range).presses as usize;
        self.chosen_range.set((self.chosen_range.get() + presses) % RANGES.len());
        Ok(())
    }
}

/// The target, however far away it is, and then the ships in range, nearest first.
fn blips(drawing: &Drawing, plot: impl Fn(Object) -> Plot) -> Vec<Blip> {
    let Drawing { game, view, seat, .. } = *drawing;
    let target = game.aims.read(view, seat.ship).target;
    let mut blips = Vec::new();
    for (object, ship) in game.ships.iter(view) {
        if object == seat.ship || !ship.is_valid_target() {
            continue;
        }
        let blip = Blip { ship: object, plot: plot(object), is_target: object == target };
        if blip.is_target || blip.plot.share_of_range <= 1.0 {
            blips.push(blip);
        }
    }
    blips.sort_by(|one, other| {
        let target_first = other.is_target.cmp(&one.is_target);
        target_first.then(one.plot.share_of_range.total_cmp(&other.plot.share_of_range))
    });
    blips.truncate(MOST_BLIPS);
    blips
}

fn draw_blip(drawing: &Drawing, blip: &Blip, is_speaking: bool) -> Result {
    let Drawing { game, view, sheet, .. } = *drawing;
    let colour = if is_speaking { WHITE } else { drawing.colour_of(blip.ship) };
    let is_capital = game.is(view, blip.ship, ShipFlags::CAPITAL);
    let half_size = if is_capital { CAPITAL_BLIP_HALF_SIZE } else { SMALL_BLIP_HALF_SIZE };
    let [x, y] = blip.plot.head;
    sheet.path(&[blip.plot.foot, blip.plot.head], 1.0, faded(colour, 0.45))?;
    sheet.rectangle([x - half_size, y - half_size, x + half_size, y + half_size], colour)?;
    if game.seat_of(view, blip.ship).is_some() {
        draw_diamond(&sheet.moved(blip.plot.head), half_size + 3.0, colour)?;
    }
    if blip.is_target {
        sheet.arc(blip.plot.head, half_size + 3.5, [0.0, TAU], 1.1, WHITE)?;
    }
    Ok(())
}

/// The pixels of a ring whose size is a share of the disc's.
fn ring(sheet: &Sheet, share: f32) -> Vec<Point> {
    let point = |step: u8| {
        let [x, y] = on_circle(ORIGIN, share, f32::from(step) * TAU / f32::from(RING_SEGMENTS));
        sheet.pixel([x * HALF_WIDTH, y * HALF_DEPTH])
    };
    (0..=RING_SEGMENTS).map(point).collect()
}

fn draw_disc(drawing: &Drawing) -> Result {
    let Drawing { theme, sheet, .. } = *drawing;
    let rim = ring(&sheet, 1.0);
    let fill = backing(0.85);
    let spokes: Vec<_> = rim.iter().map(|&edge| [(sheet.origin, fill), (edge, fill)]).collect();
    sheet.pen.strip(&spokes)?;
    sheet.pen.line(&rim, sheet.scale, faded(theme.colour, 0.7))?;
    for share in INNER_RINGS {
        sheet.pen.line(&ring(&sheet, share), sheet.scale, faded(theme.colour, 0.22))?;
    }
    // The quarter that is ahead.
    let [x, y] = [0.7 * HALF_WIDTH, -0.7 * HALF_DEPTH];
    sheet.path(&[[-x, y], ORIGIN, [x, y]], 1.0, faded(theme.colour, 0.3))
}

/// The range and the mission's clock, under the disc.
fn draw_captions(drawing: &Drawing, range: f64) -> Result {
    let Drawing { view, theme, sheet, .. } = *drawing;
    let baseline = HALF_DEPTH + 16.0;
    let range = sheet.pen.fill("{} km", &[&(range / KILOMETRE).round()])?;
    sheet.heading(&range, [8.0, baseline], Align::Left, theme.colour)?;
    let seconds = view.tick() / TICKS_PER_SECOND;
    let clock = format!("{}:{:02}", seconds / 60, seconds % 60);
    sheet.heading(&clock, [-8.0, baseline], Align::Right, faded(WHITE, 0.7))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ship_ahead_at_a_quarter_of_the_range_is_half_way_up() {
        let half_way = [0.0, -HALF_DEPTH / 2.0];
        let plot = Plot::new(Vector::new(0.0, 0.0, 250.0), 1000.0);
        assert_eq!(plot, Plot { foot: half_way, head: half_way, share_of_range: 0.25 });
    }

    #[test]
    fn a_ship_out_of_range_is_on_the_rim() {
        assert_eq!(Plot::new(Vector::new(4000.0, 0.0, 0.0), 1000.0).head, [HALF_WIDTH, 0.0]);
    }

    #[test]
    fn a_ship_overhead_is_on_a_stalk_from_the_middle() {
        let plot = Plot::new(Vector::new(0.0, -1000.0, 0.0), 1000.0);
        assert_eq!([plot.foot, plot.head], [ORIGIN, [0.0, -TALLEST_STALK]]);
    }
}
