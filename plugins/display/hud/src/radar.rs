//! The radar: a disc in the plane of the wings, with each ship on a stalk.

use crate::{Drawing, KILOMETRE};
use sortie_sdk::{
    abi::game::fitness::SIGHT,
    game::LOCAL_SEAT,
    math::seen_from,
    paint::{Align, Point, WHITE, faded, on_circle},
    prelude::*,
};
use std::{cell::Cell, f32::consts::TAU};

/// It starts at the first, and its key goes through them.
const RANGES: [f64; 3] = [230_000.0, 150_000.0, 90_000.0];
/// How far a ship at the limit is drawn to the side, ahead, and above.
const SIZE: [f32; 3] = [80.0, 42.0, 32.0];
/// Only so many of the nearest ships are shown.
const MOST: usize = 200;

pub struct Radar {
    key: ActionId,
    range: Cell<usize>,
}

impl Radar {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { key: host.action("radar_range")?, range: Cell::default() })
    }

    fn disc(drawing: &Drawing) -> Result {
        let (sheet, colour) = (&drawing.sheet, drawing.theme.colour);
        let ring = |share: f32| {
            let points = (0..=48_u8).map(move |step| on_circle([0.0; 2], share, f32::from(step) * TAU / 48.0));
            points.map(|[x, y]| sheet.pixel([x * SIZE[0], y * SIZE[1]])).collect::<Vec<Point>>()
        };
        let backing = [0.015, 0.025, 0.04, 0.85];
        sheet
            .pen
            .strip(&ring(1.0).into_iter().map(|edge| [(sheet.origin, backing), (edge, backing)]).collect::<Vec<_>>())?;
        [(1.0, 0.7), (0.707, 0.22), (0.354, 0.22)]
            .into_iter()
            .try_for_each(|(share, opacity)| sheet.pen.line(&ring(share), sheet.scale, faded(colour, opacity)))?;
        sheet.path(
            &[[-0.7 * SIZE[0], -0.7 * SIZE[1]], [0.0; 2], [0.7 * SIZE[0], -0.7 * SIZE[1]]],
            1.0,
            faded(colour, 0.3),
        )
    }

    pub fn draw(&self, drawing: &Drawing) -> Result {
        let Drawing { game, view, seat, theme, sheet, .. } = *drawing;
        let sight = game.fitness(view, seat.ship, SIGHT);
        let (range, own) = (RANGES[self.range.get()].min(RANGES[0] * sight), drawing.place(seat.ship));
        Self::disc(drawing)?;
        if sight == 0.0 {
            return sheet.heading("No signal", [0.0, 4.0], Align::Centre, theme.sides[1]);
        }
        let seconds = view.tick() / 100;
        sheet.heading(
            &sheet.pen.fill("{} km", &[&(range / KILOMETRE).round()])?,
            [8.0, SIZE[1] + 16.0],
            Align::Left,
            theme.colour,
        )?;
        sheet.heading(
            &format!("{}:{:02}", seconds / 60, seconds % 60),
            [-8.0, SIZE[1] + 16.0],
            Align::Right,
            faded(WHITE, 0.7),
        )?;

        // Distance is drawn by its square root, so that a dogfight is not all in one spot.
        let plot = |object: Object| {
            let seen = seen_from(&own, view.position(object)) / range;
            let at = (seen / seen.norm().sqrt().max(seen.norm()).max(1e-6)).cast::<f32>();
            ([at.x * SIZE[0], -at.z * SIZE[1]], at.y * SIZE[2], seen.norm())
        };
        let (target, speaker) = (game.aims.read(view, seat.ship).target, drawing.kit.speaker(view));
        let others = game.ships.iter(view).filter(|&(object, ship)| ship.is_valid_target() && object != seat.ship);
        let mut blips: Vec<_> = others
            .map(|(object, ship)| (object, ship, plot(object)))
            .filter(|(object, _, at)| at.2 <= 1.0 || *object == target)
            .collect();
        blips.sort_by(|one, other| (one.0 != target).cmp(&(other.0 != target)).then(one.2.2.total_cmp(&other.2.2)));
        for &(object, ship, ([x, foot], height, _)) in blips.iter().take(MOST).rev() {
            let colour = if speaker == Some(object) { WHITE } else { drawing.colour_of(object) };
            let (y, size) = (foot + height, if ship.flags.has(ShipFlags::CAPITAL) { 3.2 } else { 1.7 });
            sheet.path(&[[x, foot], [x, y]], 1.0, faded(colour, 0.45))?;
            sheet.rectangle([x - size, y - size, x + size, y + size], colour)?;
            if object == target {
                sheet.arc([x, y], size + 3.5, [0.0, TAU], 1.1, WHITE)?;
            }
        }
        if view.is_alive(seat.goal) {
            let ([x, foot], height, _) = plot(seat.goal);
            [[4.0, 0.0], [0.0, 4.0]].into_iter().try_for_each(|[dx, dy]| {
                sheet.path(&[[x - dx, foot + height - dy], [x + dx, foot + height + dy]], 1.0, WHITE)
            })?;
        }
        Ok(())
    }
}

impl Observer for Radar {
    fn observe(&self, view: &View, _: RSlice<'_, Event>) -> Result {
        self.range.set((self.range.get() + view.action(LOCAL_SEAT, self.key).presses as usize) % RANGES.len());
        Ok(())
    }
}
