//! The map of sectors, seen from above, with +Z up the page.

use super::{PAGE_HEIGHT, PAGE_WIDTH};
use crate::{
    KILOMETRE, Systems,
    display::{enemy_colour, friend_colour},
    row::SystemKind,
    sectors::{Sector, ShipCount, sector_at},
};
use sortie_sdk::{
    console::{Response, aye},
    paint::{Align, Colour, Point, Sheet, Theme, WHITE, faded},
    prelude::*,
    words::spoken,
};
use std::f32::consts::TAU;

/// How far a sound long-range scanner sees ships.
const LONG_RANGE: f64 = 6000.0 * KILOMETRE;
/// The width and the height of the part of the page that sectors' middles are drawn in. The rest is for labels.
const MAP_WIDTH: f64 = PAGE_WIDTH as f64 - 120.0;
const MAP_HEIGHT: f64 = PAGE_HEIGHT as f64 - 90.0;
/// The map's middle is above the page's, as labels hang below their sectors.
const MAP_MIDDLE: Point = [PAGE_WIDTH / 2.0, PAGE_HEIGHT / 2.0 - 16.0];
/// The largest scale, in the page's units for each of the world's.
const LARGEST_SCALE: f64 = 1e-3;
const GRID_SPACING: usize = 30;
const GRID_LINE_WIDTH: f32 = 0.7;
const SECTOR_RADIUS: f32 = 10.0;
const RING_WIDTH: f32 = 1.2;
const GOAL_RING_WIDTH: f32 = 2.6;

/// Turns places in the world into points on the page.
struct Projection {
    middle: Vector,
    scale: f64,
}

impl Projection {
    /// The projection that just shows the ship's own place and some others.
    fn fitting(own: Vector, others: impl Iterator<Item = Vector>) -> Self {
        let mut low = own;
        let mut high = own;
        for place in others {
            low = low.inf(&place);
            high = high.sup(&place);
        }
        let size = high - low;
        let scale = (MAP_WIDTH / size.x).min(MAP_HEIGHT / size.z).min(LARGEST_SCALE);
        Self { middle: (low + high) / 2.0, scale }
    }

    fn point(&self, place: Vector) -> Point {
        let offset = (place - self.middle) * self.scale;
        let [x, y] = MAP_MIDDLE;
        [x + offset.x as f32, y - offset.z as f32]
    }
}

/// What is written under a sector's name.
struct Label {
    text: String,
    colour: Colour,
}

/// The ships in each sector, or none for a sector that the long-range scanner does not reach.
fn sightings(systems: &Systems, view: &View, ship: Object, sectors: &[Sector]) -> Vec<Option<ShipCount>> {
    let range = LONG_RANGE * systems.output(view, ship, SystemKind::LongRangeScanner);
    let mut sightings = Vec::new();
    for (sector, count) in sectors.iter().zip(systems.count_ships(view, ship, sectors)) {
        let is_in_range = (sector.position - view.position(ship)).norm() < range;
        sightings.push(is_in_range.then_some(count));
    }
    sightings
}

pub fn summary(systems: &Systems, world: &mut World, ship: Object, _: &[RString]) -> Result<Response> {
    let sectors = systems.sectors(world);
    let seen: Vec<ShipCount> = sightings(systems, world, ship, &sectors).into_iter().flatten().collect();
    let enemies: u32 = seen.iter().map(|count| count.enemies).sum();
    aye(tr!(
        "Sectors in range: {seen} of {sectors}. Enemies seen: {enemies}.",
        seen = seen.len(),
        sectors = sectors.len(),
        enemies = enemies
    ))
}

/// The sector that holds the goal of whoever commands a ship.
fn goal_sector(systems: &Systems, view: &View, ship: Object, sectors: &[Sector]) -> Option<usize> {
    let seat = systems.game.seat_of(view, ship)?;
    let goal = systems.game.seats.read(view, seat).goal;
    if view.is_alive(goal) { sector_at(sectors, view.position(goal)) } else { None }
}

fn label(sighting: Option<ShipCount>, theme: &Theme) -> Label {
    match sighting {
        None => Label { text: tr!("Out of range").into(), colour: faded(WHITE, 0.45) },
        Some(ShipCount { enemies: 0, friends: 0 }) => Label { text: tr!("Empty").into(), colour: faded(WHITE, 0.8) },
        Some(ShipCount { enemies: 0, friends }) => Label {
            text: tr_plural!("{count} friendly", "{count} friendly", count = friends),
            colour: friend_colour(theme),
        },
        Some(ShipCount { enemies, .. }) => Label {
            text: tr_plural!("{count} hostile", "{count} hostile", count = enemies),
            colour: enemy_colour(theme),
        },
    }
}

fn draw_grid(sheet: &Sheet, theme: &Theme) -> Result {
    let colour = faded(theme.colour, 0.1);
    for offset in (0..=PAGE_WIDTH as u32).step_by(GRID_SPACING) {
        let x = offset as f32;
        let y = x.min(PAGE_HEIGHT);
        sheet.rectangle([x, 0.0, x + GRID_LINE_WIDTH, PAGE_HEIGHT], colour)?;
        sheet.rectangle([0.0, y, PAGE_WIDTH, y + GRID_LINE_WIDTH], colour)?;
    }
    Ok(())
}

pub fn draw(systems: &Systems, view: &View, ship: Object, _: &[RString], sheet: &Sheet, theme: &Theme) -> Result {
    let sectors = systems.sectors(view);
    let own = view.position(ship);
    let projection = Projection::fitting(own, sectors.iter().map(|sector| sector.position));
    let here = sector_at(&sectors, own);
    let goal = goal_sector(systems, view, ship, &sectors);

    draw_grid(sheet, theme)?;
    if let Some(goal) = goal {
        let course = [projection.point(own), projection.point(sectors[goal].position)];
        sheet.path(&course, 1.0, faded(theme.colour, 0.6))?;
    }

    let sightings = sightings(systems, view, ship, &sectors);
    for (index, sector) in sectors.iter().enumerate() {
        let [x, y] = projection.point(sector.position);
        let label = label(sightings[index], theme);
        let ring_width = if goal == Some(index) { GOAL_RING_WIDTH } else { RING_WIDTH };
        sheet.arc([x, y], SECTOR_RADIUS, [0.0, TAU], ring_width, label.colour)?;
        sheet.text(&spoken(&sector.name), [x, y + 12.0], Align::Centre, 13.0, WHITE)?;
        sheet.text(&label.text, [x, y + 27.0], Align::Centre, 10.0, label.colour)?;
        let cost = systems.warp_cost(view, ship, sector);
        if here != Some(index) && cost.is_finite() {
            let price = tr!("{cost} energy", cost = cost.round());
            sheet.text(&price, [x, y + 38.0], Align::Centre, 10.0, theme.colour)?;
        }
    }

    let [x, y] = projection.point(own);
    let arrowhead = [[x, y - 5.0], [x + 4.0, y + 4.0], [x - 4.0, y + 4.0], [x, y - 5.0]];
    sheet.path(&arrowhead, 2.0, theme.colour)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_map_fills_the_width_and_has_z_up_the_page() {
        let far = Vector::new(3e6, 5e5, 1e6);
        let projection = Projection::fitting(Vector::zeros(), [far].into_iter());
        // 300 units for 3,000 km, about the point (210, 119).
        assert_eq!(projection.point(Vector::zeros()), [60.0, 169.0]);
        assert_eq!(projection.point(far), [360.0, 69.0]);
    }

    #[test]
    fn a_map_of_one_place_shows_it_in_the_middle() {
        let own = Vector::new(7.0, 8.0, 9.0);
        assert_eq!(Projection::fitting(own, [own].into_iter()).point(own), [210.0, 119.0]);
    }
}
