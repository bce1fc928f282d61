//! Marks on things in the world, and arrows to those that are out of sight.

use crate::Drawing;
use sortie_sdk::{
    libm,
    math::seen_from,
    paint::{Align, Colour, Point, Sheet, WHITE, faded, on_circle, project},
    prelude::*,
};
use std::f32::consts::{FRAC_PI_2, TAU};

const MIDDLE: Point = [0.0; 2];
/// The least that a box reaches from its middle.
const SMALLEST_BOX: f32 = 12.0;
/// Other ships are marked within this distance, and no more than so many.
const CONTACT_RANGE: f64 = 150_000.0;
const MOST_CONTACTS: usize = 64;
/// Half the width and height of the frame that marks are kept within, as shares of the whole.
const SIGHT: [f32; 2] = [0.47, 0.45];
/// The mark at the edge keeps above the panels: this share of the frame below its middle.
const LOWEST: f32 = 0.19;

impl Drawing<'_> {
    /// A sheet about a point of the world, if that is in sight.
    fn sheet_at(&self, point: Vector) -> Option<Sheet> {
        let is_in = |[x, y]: &Point| {
            (x / self.frame.width - 0.5).abs() < SIGHT[0] && (y / self.frame.height - 0.5).abs() < SIGHT[1]
        };
        project(&self.camera, self.frame, point).filter(is_in).map(|origin| self.sheet.at(origin))
    }

    /// The way to turn to a point: radians clockwise from the right.
    pub fn bearing(&self, point: Vector) -> f32 {
        let seen = seen_from(&self.camera.pose.na(), point);
        libm::atan2(seen.y, seen.x) as f32
    }

    /// How far something of this radius reaches from its middle.
    fn reach(&self, point: Vector, radius: f64) -> f32 {
        let pixels =
            0.8 * radius / seen_from(&self.camera.pose.na(), point).z * self.camera.down * f64::from(self.frame.height);
        (pixels as f32 / self.theme.scale).clamp(SMALLEST_BOX, 210.0)
    }
}

fn brackets(sheet: &Sheet, reach: f32, width: f32, colour: Colour) -> Result {
    let inner = reach - (0.5 * reach).min(12.0);
    let corner = |[x, y]: Point| {
        sheet.path(&[[x * inner, y * reach], [x * reach, y * reach], [x * reach, y * inner]], width, colour)
    };
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].into_iter().try_for_each(corner)
}

fn diamond(sheet: &Sheet, reach: f32, colour: Colour) -> Result {
    sheet.path(&[0.0, 1.0, 2.0, 3.0, 4.0].map(|corner| on_circle(MIDDLE, reach, corner * FRAC_PI_2)), 1.4, colour)
}

fn arrow(sheet: &Sheet, tip: Point, bearing: f32, size: f32, colour: Colour) -> Result {
    let [one, other] = [-0.55, 0.55].map(|sweep| on_circle(tip, -size, bearing + sweep));
    sheet.path(&[one, tip, other], 0.18 * size, colour)
}

/// A diamond on something, or an arrow toward it, with its name and distance.
fn signpost(drawing: &Drawing, object: Object, ring: f32, colour: Colour) -> Result {
    let at = drawing.place(object).translation.vector;
    let label = format!(
        "{}  {}",
        drawing.kit.pen.0.translate(drawing.kit.title(drawing.view, object).as_str().into())?,
        drawing.range(at)?
    );
    if let Some(sheet) = drawing.sheet_at(at) {
        diamond(&sheet, 6.5, colour)?;
        return sheet.heading(&label, [0.0, 33.0], Align::Centre, colour);
    }
    let (bearing, sheet) = (drawing.bearing(at), &drawing.sheet);
    let [x, y] = on_circle(MIDDLE, ring, bearing);
    arrow(sheet, [1.2 * x, 0.8 * y], bearing, 9.0, colour)?;
    sheet.heading(&label, [1.2 * x, 0.8 * y + if y > 0.0 { -14.0 } else { 21.0 }], Align::Centre, colour)
}

/// The player's carrier, while it is in sight or there is nothing else to make for.
pub fn home(drawing: &Drawing) -> Result {
    let Drawing { game, view, seat, .. } = *drawing;
    let is_marked = seat.home == seat.goal || drawing.target().is_some_and(|aim| aim.target == seat.home);
    let is_wanted =
        drawing.target().is_none() && !view.is_alive(seat.goal) || drawing.sheet_at(view.position(seat.home)).is_some();
    if game.is_intact(view, seat.home) && !is_marked && is_wanted {
        signpost(drawing, seat.home, 215.0, faded(drawing.theme.sides[0], 0.8))
    } else {
        Ok(())
    }
}

/// What the next objective is about, unless the player has an enemy to see to that it is about.
pub fn goal(drawing: &Drawing) -> Result {
    let Drawing { game, view, seat, .. } = *drawing;
    let is_in_hand = drawing.target().is_some_and(|aim| {
        aim.target == seat.goal
            || game.are_enemies(view, seat.ship, seat.goal) && !game.is(view, seat.goal, ShipFlags::CAPITAL)
    });
    if view.is_alive(seat.goal) && !is_in_hand { signpost(drawing, seat.goal, 205.0, WHITE) } else { Ok(()) }
}

/// A small mark on each ship nearby, and corners on the one that is speaking.
pub fn contacts(drawing: &Drawing) -> Result {
    let Drawing { game, view, seat, .. } = *drawing;
    let (target, here) = (game.aims.read(view, seat.ship).target, view.position(seat.ship));
    let small = game.ships.iter(view).filter(|&(object, ship)| {
        ship.is_valid_target() && !ship.flags.has(ShipFlags::CAPITAL) && object != seat.ship && object != target
    });
    let range = CONTACT_RANGE * game.fitness(view, seat.ship, sortie_sdk::abi::game::fitness::SIGHT);
    let near = small
        .map(|(object, ship)| (object, ship, (view.position(object) - here).norm() / range))
        .filter(|(.., share)| *share < 1.0);
    let seen = near.filter_map(|(object, ship, share)| {
        Some((object, ship, share, drawing.sheet_at(drawing.place(object).translation.vector)?))
    });
    for (object, ship, share, sheet) in seen.take(MOST_CONTACTS) {
        let (top, colour) = (
            -drawing.reach(view.position(object), ship.radius),
            faded(drawing.colour_of(object), 0.9 - 0.5 * share as f32),
        );
        // Enemies' marks point down, so that colour is not all that tells them apart.
        let [wings, tip] = if ship.side == Side::HOSTILE { [top - 4.0, top] } else { [top, top - 4.0] };
        sheet.path(&[[-4.0, wings], [0.0, tip], [4.0, wings]], 1.3, colour)?;
    }
    let Some(speaker) = drawing.kit.speaker(view).filter(|&speaker| speaker != seat.ship) else { return Ok(()) };
    let at = drawing.place(speaker).translation.vector;
    drawing.sheet_at(at).map_or(Ok(()), |sheet| {
        brackets(&sheet, drawing.reach(at, game.ships.read(view, speaker).radius) + 4.0, 1.0, faded(WHITE, 0.6))
    })
}

/// The mark at the frame's edge, on the line from the arrow's tip.
fn edge_marker(drawing: &Drawing, bearing: f32, range: &str, colour: Colour) -> Result {
    let (Drawing { frame, theme, sheet, .. }, [dx, dy]) = (drawing, on_circle(MIDDLE, 1.0, bearing));
    let half = [
        SIGHT[0] * frame.width.min(drawing.kit.settings.widest as f32 * frame.height),
        if dy > 0.0 { LOWEST } else { SIGHT[1] } * frame.height,
    ]
    .map(|half| half / theme.scale);
    // The original starts the line at a height that is really the tip's distance across.
    let start = if drawing.kit.settings.true_edge_marker {
        0.0
    } else {
        ((frame.width - frame.height) / 2.0 / theme.scale).clamp(-half[1], half[1])
    };
    let length = (half[0] / dx.abs()).min((half[1] - start * dy.signum()) / dy.abs());
    let tip = [dx * length, start + dy * length];
    arrow(sheet, tip, bearing, 13.0, colour)?;
    let [x, y] = on_circle(tip, -32.0, bearing);
    sheet.text(range, [x, y + 4.0], Align::Centre, 10.5, colour)
}

/// Corners round the target, and a ring that closes as a missile locks on.
pub fn target(drawing: &Drawing) -> Result {
    let (Drawing { game, view, seat, .. }, Some(aim)) = (*drawing, drawing.target()) else { return Ok(()) };
    let (mark, colour) = (game.mark(view, aim.target, aim.part, drawing.when()), drawing.colour_of(aim.target));
    let range = drawing.range(mark.position)?;
    let Some(sheet) = drawing.sheet_at(mark.position) else {
        let bearing = drawing.bearing(mark.position);
        arrow(&drawing.sheet, on_circle(MIDDLE, 46.0, bearing), bearing, 12.0, colour)?;
        return edge_marker(drawing, bearing, &range, colour);
    };
    let (reach, lock) =
        (drawing.reach(mark.position, mark.radius), game.arms.get(view, seat.ship).map_or(0.0, |arms| arms.lock));
    brackets(&sheet, reach, 1.7, faded(colour, 1.0 - 0.5 * lock))?;
    sheet.text(&range, [reach + 5.0, reach + 9.0], Align::Left, 10.5, colour)?;
    if lock >= 1.0 {
        diamond(&sheet, 1.5 * reach.min(60.0) + 6.0, colour)?;
        sheet.heading("Lock", [0.0, -1.5 * reach.min(60.0) - 11.0], Align::Centre, colour)?;
    } else if lock > 0.0 {
        let starts = [0.0, 1.0, 2.0].map(|third| third * TAU / 3.0 + 3.0 * lock);
        starts.into_iter().try_for_each(|start| {
            sheet.arc(
                MIDDLE,
                reach.min(60.0) + 8.0 + 50.0 * (1.0 - lock),
                [start, start + 2.0 * lock],
                1.4,
                drawing.theme.colour,
            )
        })?;
    }
    Ok(())
}

/// Where to shoot to hit the target, if it is one that needs leading.
pub fn lead_point(drawing: &Drawing) -> Option<Vector> {
    let (Drawing { game, view, seat, .. }, aim) = (*drawing, drawing.target()?);
    let arms = game.arms.get(view, seat.ship).filter(|arms| arms.shot_speed > 0.0)?;
    let is_led =
        game.ships.read(view, aim.target).side != Side::FRIENDLY && !game.is(view, aim.target, ShipFlags::CAPITAL);
    is_led.then(|| {
        game.mark(view, aim.target, 0, drawing.when())
            .lead(drawing.place(seat.ship).translation.vector, arms.shot_speed)
    })
}

/// A ring on that point, which is faint while the guns cannot reach.
pub fn lead(drawing: &Drawing) -> Result {
    let Drawing { game, view, seat, .. } = *drawing;
    let Some((point, sheet)) = lead_point(drawing).and_then(|point| Some((point, drawing.sheet_at(point)?))) else {
        return Ok(());
    };
    let is_in_reach =
        game.arms.get(view, seat.ship).is_some_and(|arms| (point - view.position(seat.ship)).norm() <= arms.reach);
    let (target, opacity) = (game.aims.read(view, seat.ship).target, if is_in_reach { 1.0 } else { 0.35 });
    if let Some(from) = drawing.sheet_at(drawing.place(target).translation.vector) {
        sheet.pen.line(&[from.origin, sheet.origin], sheet.scale, faded(drawing.colour_of(target), 0.3 * opacity))?;
    }
    sheet.arc(MIDDLE, 6.0, [0.0, TAU], 1.6, faded(WHITE, opacity))?;
    sheet.arc(MIDDLE, 0.8, [0.0, TAU], 1.6, faded(drawing.colour_of(target), opacity))
}
