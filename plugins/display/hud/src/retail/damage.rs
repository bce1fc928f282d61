//! The windows of how well the player's weapons, engines and shields still work, and of the wing's armour.

use super::{brush::Brush, flyable, windows};
use crate::{context::Drawing, status::listed_ships};
use sortie_sdk::{
    abi::game::hull::{AFT, FORE, LEFT, RIGHT},
    paint::{Align, Point},
    prelude::*,
};

const RULE: u32 = 0x160;
const WHOLE_BAR: u32 = 0xE0;
const LOST_BAR: u32 = 0xDF;
const BAR_LENGTH: f32 = 77.0;

const WING_PLACES: [Point; 6] =
    [[-135.0, -54.0], [-88.0, -54.0], [-41.0, -54.0], [-135.0, -8.0], [-88.0, -8.0], [-41.0, -8.0]];
const WING_BAR_ROWS: f32 = 38.0;

struct Row<'a> {
    name: &'a str,
    /// From 0 to 1.
    condition: f64,
    icon: u32,
    icon_at: Point,
    name_top: f32,
    rule_top: f32,
}

impl Row<'_> {
    fn draw(&self, window: Brush) -> Result {
        window.shape(self.icon, self.icon_at)?;
        window.text(self.name, [-102.0, self.name_top], Align::Left)?;
        window.shape(RULE, [-132.0, self.rule_top])?;
        let bar = window.moved([-98.0, self.rule_top + 3.0]);
        bar.shape(WHOLE_BAR, [0.0; 2])?;
        let kept = (BAR_LENGTH * self.condition as f32).round();
        bar.clipped([kept - 1.0, -1.0, kept + BAR_LENGTH, 6.0]).shape(LOST_BAR, [0.0; 2])
    }
}

pub fn draw_own(drawing: &Drawing, brush: Brush) -> Result {
    let Some(window) = windows::DAMAGE.open(drawing, brush)? else { return Ok(()) };
    let armour = drawing.game.armour_shares(drawing.view, drawing.seat.ship);
    let guns = armour[FORE] / 2.0 + (armour[LEFT] + armour[RIGHT]) / 4.0;
    let engines = 0.25 + 0.75 * armour[AFT];
    let shields = armour.iter().sum::<f64>() / 4.0;
    window.text(tr!("Damage"), [-2.0, 2.0], Align::Right)?;
    let rows = [
        Row {
            name: tr!("Weapons"),
            condition: guns,
            icon: 0xC1,
            icon_at: [-136.0, 23.0],
            name_top: 24.0,
            rule_top: 42.0,
        },
        Row {
            name: tr!("Engines"),
            condition: engines,
            icon: 0xBD,
            icon_at: [-134.0, 59.0],
            name_top: 62.0,
            rule_top: 80.0,
        },
        Row {
            name: tr!("Shields"),
            condition: shields,
            icon: 0xBE,
            icon_at: [-135.0, 97.0],
            name_top: 101.0,
            rule_top: 119.0,
        },
    ];
    for row in rows {
        row.draw(window)?;
    }
    Ok(())
}

/// It gives way to the objectives, which have the same place.
pub fn draw_wing(drawing: &Drawing, brush: Brush) -> Result {
    let Drawing { context, game, view, seat, .. } = *drawing;
    let mut ships = listed_ships(drawing);
    if ships.is_empty() || context.retail.are_objectives_open(view) {
        return Ok(());
    }
    ships.insert(0, seat.ship);
    let Some(window) = windows::WING.open(drawing, brush)? else { return Ok(()) };
    window.text(tr!("Wing"), [-3.0, -78.0], Align::Right)?;
    for (index, (ship, at)) in ships.into_iter().zip(WING_PLACES).enumerate() {
        let slot = window.moved(at);
        let lost = (WING_BAR_ROWS * (1.0 - game.health(view, ship) as f32)).round();
        slot.clipped([-1.0, 1.0 + lost, 3.0, 1.0 + WING_BAR_ROWS]).shape(0xF3, [-1.0, 1.0])?;
        slot.clipped([-1.0, 1.0, 3.0, 1.0 + lost]).shape(0xF2, [-1.0, 1.0])?;
        if let Some(flyable) = flyable::find(drawing, ship) {
            slot.shape(flyable.wing_icon, [6.0, 1.0])?;
        }
        slot.text(&(index + 1).to_string(), [6.0, -2.0], Align::Left)?;
    }
    Ok(())
}
