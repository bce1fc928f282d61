//! The radar: a disc in the plane of the wings, with each ship on a stalk.

use crate::{
    colours::{TORPEDO, ThemeColours, backing},
    context::{Drawing, ORIGIN, Relation},
    log::clock,
    markers::draw_diamond,
};
use sortie_sdk::{
    abi::game::fitness::SIGHT,
    class, libm,
    math::seen_from,
    paint::{Align, Colour, Point, Sheet, WHITE, faded, on_circle},
    prelude::*,
};
use std::{cell::Cell, f32::consts::TAU};

pub const RADAR_RANGE: &str = "radar_range";

const LONGEST_RANGE: f64 = 230_000.0;
/// It starts at the first, and its key goes through them.
const RANGES: [f64; 3] = [LONGEST_RANGE, 150_000.0, 90_000.0];
/// In place of the first of those it can zoom: to this many times the distance of the fight, but no closer than this.
const ZOOM_MARGIN: f64 = 1.8;
const SHORTEST_RANGE: f64 = 30_000.0;
/// The fight is the nearest enemy, and those that are within this many times its distance.
const FIGHT_SPREAD: f64 = 2.0;
/// The ticks in which the zoom closes most of the way to its goal.
const ZOOM_TIME: f64 = 70.0;
/// How far a ship at the limit of the range is drawn to the side, ahead, and above.
const HALF_WIDTH: f32 = 80.0;
const HALF_DEPTH: f32 = 42.0;
const TALLEST_STALK: f32 = 32.0;
/// The inner rings are at a half and an eighth of the range. These are the square roots of those shares.
const INNER_RINGS: [f32; 2] = [0.707, 0.354];
const RING_SEGMENTS: u8 = 48;
/// Only so many of the nearest ships are shown.
const MOST_BLIPS: usize = 200;
const CAPITAL_BLIP_HALF_SIZE: f32 = 3.6;
const SMALL_BLIP_HALF_SIZE: f32 = 1.8;
/// While it is zoomed in, ships beyond its range are on its rim, with this opacity.
const BEYOND_OPACITY: f32 = 0.5;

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

/// The range that it had zoomed to when it was last drawn.
#[derive(Clone, Copy)]
struct Zoom {
    range: f64,
    time: f64,
}

pub struct Radar {
    next_range: ActionId,
    /// An index of [`RANGES`].
    chosen_range: Cell<usize>,
    zoom: Cell<Option<Zoom>>,
}

impl Radar {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { next_range: host.action(RADAR_RANGE)?, chosen_range: Cell::new(0), zoom: Cell::default() })
    }

    /// Moves the zoom on toward the range that shows the fight.
    fn zoomed_range(&self, drawing: &Drawing) -> f64 {
        let goal = (ZOOM_MARGIN * distance_of_fight(drawing)).clamp(SHORTEST_RANGE, LONGEST_RANGE);
        let time = drawing.frame.time;
        let range = match self.zoom.get() {
            Some(before) => goal + (before.range - goal) * libm::exp(-(time - before.time).abs() / ZOOM_TIME),
            None => goal,
        };
        self.zoom.set(Some(Zoom { range, time }));
        range
    }

    pub fn draw(&self, drawing: &Drawing) -> Result {
        let Drawing { context, game, view, seat, theme, sheet, .. } = *drawing;
        draw_disc(drawing)?;
        let sight = game.fitness(view, seat.ship, SIGHT);
        if sight == 0.0 {
            return sheet.heading(tr!("No signal"), [0.0, 4.0], Align::Centre, theme.enemy());
        }
        let reach = RANGES[self.chosen_range.get()].min(LONGEST_RANGE * sight);
        let is_zooming = context.settings.radar_zoom && self.chosen_range.get() == 0;
        let range = if is_zooming { self.zoomed_range(drawing).min(reach) } else { reach };
        draw_captions(drawing, range)?;

        let own_place = drawing.place(seat.ship);
        let plot = |object: Object| Plot::new(seen_from(&own_place, view.position(object)), range);
        let speaker = context.speaker(view);
        for blip in blips(drawing, reach / range, plot).iter().rev() {
            draw_blip(drawing, blip, speaker == Some(blip.ship))?;
        }
        if view.is_alive(seat.goal) && seat.goal != game.aims.read(view, seat.ship).target {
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

/// The distance of the furthest enemy of those that are nearest. With no enemy it is infinite.
fn distance_of_fight(drawing: &Drawing) -> f64 {
    let Drawing { game, view, .. } = *drawing;
    let mut distances = Vec::new();
    for (object, ship) in game.ships.iter(view) {
        if ship.is_valid_target() && drawing.relation_to(object) == Relation::Enemy {
            distances.push(drawing.distance_to(view.position(object)));
        }
    }
    let nearest = distances.iter().copied().fold(f64::INFINITY, f64::min);
    distances.into_iter().filter(|&distance| distance <= FIGHT_SPREAD * nearest).fold(nearest, f64::max)
}

/// The target, however far away it is, and then the ships within so many ranges, nearest first.
fn blips(drawing: &Drawing, ranges: f64, plot: impl Fn(Object) -> Plot) -> Vec<Blip> {
    let Drawing { game, view, seat, .. } = *drawing;
    let target = game.aims.read(view, seat.ship).target;
    let mut blips = Vec::new();
    for (object, ship) in game.ships.iter(view) {
        if object == seat.ship || !ship.is_valid_target() {
            continue;
        }
        let blip = Blip { ship: object, plot: plot(object), is_target: object == target };
        if blip.is_target || blip.plot.share_of_range <= ranges {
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

/// A small enemy is a triangle and any other ship a square, so that colour is not all that tells them apart.
fn draw_shape(sheet: &Sheet, half_size: f32, is_triangle: bool, colour: Colour) -> Result {
    if !is_triangle {
        return sheet.rectangle([-half_size, -half_size, half_size, half_size], colour);
    }
    let size = 2.0 * half_size;
    let rungs = [[[-size, -0.7 * size], [size, -0.7 * size]], [[0.0, size], [0.0, size]]];
    sheet.pen.strip(&rungs.map(|rung| rung.map(|corner| (sheet.pixel(corner), colour))))
}

fn draw_blip(drawing: &Drawing, blip: &Blip, is_speaking: bool) -> Result {
    let Drawing { game, view, .. } = *drawing;
    let sheet = drawing.sheet.without_outlines();
    let ship = game.ships.read(view, blip.ship);
    let is_enemy = drawing.relation_to(blip.ship) == Relation::Enemy;
    let colour = if is_speaking {
        WHITE
    } else if is_enemy && ship.class == class::TORPEDO {
        TORPEDO
    } else {
        drawing.colour_of(blip.ship)
    };
    let is_capital = ship.flags.has(ShipFlags::CAPITAL);
    let half_size = if is_capital { CAPITAL_BLIP_HALF_SIZE } else { SMALL_BLIP_HALF_SIZE };
    let is_triangle = is_enemy && !is_capital;
    if blip.plot.share_of_range > 1.0 && !blip.is_target {
        let [x, y] = blip.plot.foot;
        let outward = 1.0 / libm::hypotf(x / HALF_WIDTH, y / HALF_DEPTH).max(1e-3);
        let on_rim = sheet.moved([x * outward, y * outward]);
        return draw_shape(&on_rim, 0.7 * half_size, is_triangle, faded(colour, BEYOND_OPACITY));
    }
    sheet.path(&[blip.plot.foot, blip.plot.head], 1.0, faded(colour, 0.45))?;
    draw_shape(&sheet.moved(blip.plot.head), half_size, is_triangle, colour)?;
    if game.seat_of(view, blip.ship).is_some() {
        draw_diamond(&sheet.moved(blip.plot.head), half_size + 3.0, colour)?;
    }
    if blip.is_target {
        sheet.arc(blip.plot.head, half_size + 4.5, [0.0, TAU], 1.1, WHITE)?;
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
    let theme = drawing.theme;
    let sheet = drawing.sheet.without_outlines();
    let rim = ring(&sheet, 1.0);
    let fill = if drawing.is_on_screen() { faded(theme.colour, 0.06) } else { backing(0.85) };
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

/// The mission's clock and the range, under the disc.
fn draw_captions(drawing: &Drawing, range: f64) -> Result {
    let Drawing { view, theme, sheet, .. } = *drawing;
    let baseline = HALF_DEPTH + 14.0;
    sheet.text(&clock(view.tick()), [-HALF_WIDTH, baseline], Align::Left, 11.0, faded(WHITE, 0.85))?;
    sheet.text(&sheet.distance(rounded(range))?, [HALF_WIDTH, baseline], Align::Right, 11.0, theme.colour)
}

/// A range in round figures, so that its caption does not flicker as it zooms.
fn rounded(range: f64) -> f64 {
    const STEP: f64 = 10_000.0;
    (range / STEP).round().max(1.0) * STEP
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
