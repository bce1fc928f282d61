//! The radar, with the clock above it.

use super::brush::{Brush, GREEN, RED};
use crate::{
    context::{Drawing, Relation},
    radar::RADAR_RANGE,
};
use sortie_sdk::{
    abi::{game::fitness::SIGHT, space::TICKS_PER_SECOND},
    math::seen_from,
    paint::{Align, Colour, Point, WHITE},
    prelude::*,
};
use std::cell::Cell;

/// How far a ship at the distance of a range's scale is drawn to the side, ahead, and above.
const HALF_WIDTH: f64 = 66.0;
const HALF_DEPTH: f64 = 43.0;
const TALLEST_STALK: f64 = 30.0;
const BLUE: Colour = [0.3, 0.5, 1.0, 1.0];

struct Setting {
    reach: f64,
    scale: f64,
    rings: u32,
}

/// It starts at the first, and its key goes through them.
const SETTINGS: [Setting; 3] = [
    Setting { reach: 230_000.0, scale: 330_000.0, rings: 0x16B },
    Setting { reach: 90_000.0, scale: 150_000.0, rings: 0x161 },
    Setting { reach: 150_000.0, scale: 230_000.0, rings: 0x166 },
];

/// Which of the [`SETTINGS`] the player has chosen.
pub struct Range {
    next: ActionId,
    chosen: Cell<usize>,
}

impl Range {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { next: host.action(RADAR_RANGE)?, chosen: Cell::new(0) })
    }

    /// Follows the key, once a tick.
    pub fn follow(&self, view: &View) {
        let presses = view.action(view.local_seat(), self.next).presses as usize;
        self.chosen.set((self.chosen.get() + presses) % SETTINGS.len());
    }
}

/// Where a point of the player's own frame is on the rings, and where its dot is.
struct Plot {
    foot: Point,
    head: Point,
}

impl Plot {
    fn new(seen: Vector, setting: &Setting) -> Self {
        let share = seen / setting.scale;
        let [x, y, height] =
            [share.x * HALF_WIDTH, -share.z * HALF_DEPTH, share.y * TALLEST_STALK].map(|along| along as f32);
        Self { foot: [x, y], head: [x, y + height] }
    }
}

struct Contact {
    plot: Plot,
    shape: u32,
    stalk: Colour,
}

impl Contact {
    fn draw(&self, brush: Brush) -> Result {
        let Plot { foot, head } = self.plot;
        brush.moved([1.0, 0.0]).line(foot, head, self.stalk)?;
        brush.moved([2.0, 0.0]).shape(self.shape, head)
    }
}

fn contacts(drawing: &Drawing, setting: &Setting) -> Vec<Contact> {
    let Drawing { context, game, view, seat, .. } = *drawing;
    let own_place = drawing.place(seat.ship);
    let reach = setting.reach * game.fitness(view, seat.ship, SIGHT);
    let target = drawing.target().map(|aim| aim.target);
    let speaker = context.speaker(view);
    let mut contacts = Vec::new();
    for (ship, row) in game.ships.iter(view) {
        let seen = seen_from(&own_place, view.position(ship));
        if ship == seat.ship || !row.is_valid_target() || seen.norm() > reach {
            continue;
        }
        let (shape, stalk) = match drawing.relation_to(ship) {
            _ if target == Some(ship) => (0x130, WHITE),
            _ if speaker == Some(ship) => (0xE6, BLUE),
            Relation::Enemy => (0xE5, RED),
            Relation::Friend | Relation::Neutral => (0xE4, GREEN),
        };
        contacts.push(Contact { plot: Plot::new(seen, setting), shape, stalk });
    }
    contacts
}

pub fn draw(drawing: &Drawing, brush: Brush) -> Result {
    let Drawing { context, view, seat, .. } = *drawing;
    let setting = &SETTINGS[context.retail.radar_range.chosen.get()];
    let radar = brush.placed(0.5, 1.0).moved([1.0, -51.0]);
    let is_below = |contact: &Contact| contact.plot.head[1] >= contact.plot.foot[1];
    let (below, above): (Vec<_>, Vec<_>) = contacts(drawing, setting).into_iter().partition(is_below);
    for contact in below {
        contact.draw(radar)?;
    }
    radar.shape(setting.rings, [-66.0, -32.0])?;
    for contact in above {
        contact.draw(radar)?;
    }
    if view.is_alive(seat.goal) {
        let seen = seen_from(&drawing.place(seat.ship), view.position(seat.goal)).cap_magnitude(setting.reach);
        let cross = radar.moved(Plot::new(seen, setting).head);
        cross.line([-2.0, 0.0], [2.0, 0.0], WHITE)?;
        cross.line([0.0, -2.0], [0.0, 2.0], WHITE)?;
    }
    let seconds = view.tick() / TICKS_PER_SECOND;
    radar.text(&format!("{:02}:{:02}", seconds / 60, seconds % 60), [-1.0, -79.0], Align::Centre)
}
