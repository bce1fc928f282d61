//! Lays out the pieces of a mission's fields.
//!
//! It makes the same draws in the same order as the plugin `places` does as a mission loads, so that the view shows the
//! rocks that a flight has.

use super::layout::{Body, Layout, Piece, SPACING, Types};
use crate::document::{Document, ItemExt};
use sortie_sdk::{libm, math::attitude, prelude::*};
use std::{collections::HashMap, f64::consts::TAU};
use toml_edit::Item;

/// The defaults of a field's keys of the same names.
pub const SIZE: Vector = Vector::new(100_000.0, 30_000.0, 100_000.0);
const COUNT: f64 = 150.0;
const SEED: f64 = 1.0;
const GAP: f64 = 4000.0;
const CLEARANCE: f64 = 8000.0;

const MOST_PIECES: f64 = 5000.0;
const MOST_TRIES: usize = 40;
/// Which of the 27 cells round a place is its own.
const OWN_CELL: i64 = 13;
/// A ship that jumps in needs room at each of these distances behind its place.
const JUMP_RUN: [f64; 6] = [0.0, 5000.0, 10_000.0, 15_000.0, 20_000.0, 25_000.0];
const WIDEST_SCATTER: f64 = 20_000.0;

#[derive(Clone, Copy)]
struct Ball {
    centre: Vector,
    radius: f64,
}

impl Ball {
    fn is_clear_of(&self, other: &Ball, gap: f64) -> bool {
        (self.centre - other.centre).norm() - self.radius - other.radius >= gap
    }

    /// The point of a leg of a lane that is nearest to it.
    fn nearest_on(&self, from: Vector, to: Vector) -> Ball {
        let share = (self.centre - from).dot(&(to - from)) / (to - from).norm_squared().max(f64::MIN_POSITIVE);
        Ball { centre: from.lerp(&to, share.clamp(0.0, 1.0)), radius: 0.0 }
    }
}

/// What fields keep clear of: the ships and the points, and the places where ships will come in.
fn places_in_use(layout: &Layout, mission: &Document) -> Vec<Ball> {
    let mut balls = Vec::new();
    for placed in &layout.placed {
        match &placed.body {
            Body::Point => balls.push(Ball { centre: placed.position(), radius: 0.0 }),
            Body::Ship(ship) if !ship.is_reserve => {
                let centres = ship.copies.iter().map(|&copy| placed.position() + placed.world.rotation * copy);
                balls.extend(centres.map(|centre| Ball { centre, radius: placed.radius() }));
            }
            _ => {}
        }
    }
    for (table, placed) in mission.root().list("ship").into_iter().zip(&layout.placed) {
        let first = table.vector("position").unwrap_or_default();
        let spacing = table.vector("spacing").unwrap_or(SPACING);
        let astern = about_y(table.number("heading").unwrap_or_default().to_radians()) * -Vector::z();
        let scatter = table.vector("scatter").map(|reach| reach.max().min(WIDEST_SCATTER));
        let copies = placed.ship().filter(|_| scatter.is_none()).map_or(1, |ship| ship.copies.len());
        let run = if table.flag("jump_in") { &JUMP_RUN[..] } else { &JUMP_RUN[..1] };
        for copy in 0..copies {
            let centres = run.iter().map(|&back| first + spacing * copy as f64 + astern * back);
            balls.extend(centres.map(|centre| Ball { centre, radius: scatter.unwrap_or_default() }));
        }
    }
    balls
}

fn draw_offset(random: &mut Random, size: Vector) -> Vector {
    let y = random.signed();
    let (sine, cosine) = libm::sincos(TAU * random.share());
    let ring = (1.0 - y * y).sqrt();
    (Vector::new(ring * cosine, y, ring * sine) * libm::cbrt(random.share())).component_mul(&size)
}

fn draw_attitude(random: &mut Random) -> Rotation {
    let [heading, sine_of_pitch, roll] = [random.signed(), random.signed(), random.signed()];
    attitude(Vector::new(libm::asin(sine_of_pitch).to_degrees(), 180.0 * heading, 180.0 * roll))
}

/// One field's pieces, about its middle. `earlier` has those of the fields before it, and gains these.
fn fill(table: &Item, number: u32, types: &dyn Types, in_use: &[Ball], earlier: &mut Vec<Ball>) -> Vec<Piece> {
    let kinds = types.pieces(table.text("kind").unwrap_or_default());
    let Some(last) = kinds.len().checked_sub(1) else { return Vec::new() };
    let middle = table.vector("position").unwrap_or_default();
    let size = table.vector("size").unwrap_or(SIZE);
    let gap = table.number("gap").unwrap_or(GAP);
    let clearance = table.number("clearance").unwrap_or(CLEARANCE);
    let lane: Vec<Vector> = table.list("lane").into_iter().filter_map(ItemExt::as_vector).collect();

    let mut random = Random((table.number("seed").unwrap_or(SEED) as u32).wrapping_mul(0x9e37_79b9) ^ number);
    let count = table.number("count").unwrap_or(COUNT).min(MOST_PIECES) as usize;
    let mut chosen: Vec<_> =
        (0..count).map(|_| &kinds[last.min((random.share() * kinds.len() as f64) as usize)]).collect();
    chosen.sort_by(|one, other| other.radius().total_cmp(&one.radius()));
    let largest = chosen.first().map_or(0.0, |kind| kind.radius());

    let whole = Ball { centre: middle, radius: size.max() + largest };
    let others = in_use.iter().map(|&ball| (ball, clearance)).chain(earlier.iter().map(|&ball| (ball, gap)));
    let others: Vec<(Ball, f64)> = others.filter(|(ball, room)| !whole.is_clear_of(ball, *room)).collect();
    // Two pieces can only be too near if their cells touch.
    let cell_of = |centre: Vector| centre.map(|part| (part / (2.0 * largest + gap).max(1.0)).floor() as i32);
    let mut cells: HashMap<[i64; 3], Vec<Ball>> = HashMap::new();
    let key_of = |centre: Vector, neighbour: i64| {
        let cell = cell_of(centre).map(i64::from);
        [cell.x + neighbour % 3, cell.y + neighbour / 3 % 3, cell.z + neighbour / 9]
    };

    let mut pieces = Vec::new();
    for kind in chosen {
        let fits = |ball: &Ball| {
            let mut near = (0..27).filter_map(|neighbour| cells.get(&key_of(ball.centre, neighbour))).flatten();
            near.all(|other| ball.is_clear_of(other, gap))
                && others.iter().all(|(other, room)| ball.is_clear_of(other, *room))
                && lane.windows(2).all(|leg| ball.is_clear_of(&ball.nearest_on(leg[0], leg[1]), clearance))
        };
        let draw = || Ball { centre: middle + draw_offset(&mut random, size), radius: kind.radius() };
        let Some(ball) = std::iter::repeat_with(draw).take(MOST_TRIES).find(fits) else { continue };
        cells.entry(key_of(ball.centre, OWN_CELL)).or_default().push(ball);
        earlier.push(ball);
        pieces.push(Piece { kind: kind.clone(), place: place(ball.centre - middle, draw_attitude(&mut random)) });
    }
    pieces
}

/// Gives each field of a layout its pieces, once everything else is in its place.
pub fn fill_all(layout: &mut Layout, mission: &Document, types: &dyn Types) {
    let tables = mission.root().list("field");
    if tables.is_empty() {
        return;
    }
    let in_use = places_in_use(layout, mission);
    let mut earlier = Vec::new();
    for placed in &mut layout.placed {
        if let Body::Field { pieces, .. } = &mut placed.body {
            let index = placed.thing.index;
            *pieces = fill(tables[index], index as u32 + 1, types, &in_use, &mut earlier);
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::scene::ShipType;
    use std::rc::Rc;

    /// Everything is of one type with no model.
    pub struct Plain;

    impl Types for Plain {
        fn ship(&self, _: &str) -> Rc<ShipType> {
            Rc::new(ShipType { side: "friendly".into(), ..ShipType::default() })
        }

        fn pieces(&self, _: &str) -> Rc<[Rc<ShipType>]> {
            Rc::new([self.ship("")])
        }
    }

    #[test]
    fn pieces_keep_their_gap_and_leave_points_and_the_lane_clear() {
        let text = "point = [{ name = 'a', position = [20000, 0, 0] }]
            field = [{ size = [30000, 5000, 30000], lane = [[0, 0, -50000], [0, 0, 50000]] }]";
        let layout = Layout::of(&Document::parse(text).unwrap(), &Plain);
        let Body::Field { pieces, .. } = &layout.placed[1].body else { panic!() };
        let places: Vec<Vector> = pieces.iter().map(|piece| piece.place.translation.vector).collect();
        assert!(places.len() > 20);
        for (index, at) in places.iter().enumerate() {
            assert!(at.xy().norm() >= 8000.0 && (at - Vector::x() * 20_000.0).norm() >= 8000.0);
            assert!(places[..index].iter().all(|other| (at - other).norm() >= 4000.0));
        }
    }
}
