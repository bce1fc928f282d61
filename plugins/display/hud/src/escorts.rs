//! The panel of the ships that the objectives protect, and of the capital ships near by. Its origin is its upper right
//! corner.

use crate::{
    colours::ThemeColours,
    context::{Context, Drawing, Relation},
    lettering::{fitted_heading, fitted_size},
};
use sortie_sdk::{
    abi::game::objective::{ObjectivesRef, Progress},
    events::Hit,
    paint::{Align, Sheet, WHITE, faded},
    prelude::*,
};
use std::{cell::RefCell, rc::Rc};

const MOST_ROWS: usize = 7;
/// A capital ship that no objective protects is listed within this distance.
const CAPITAL_RANGE: f64 = 300_000.0;
/// The list is made afresh this often.
const REFRESH: Ticks = Ticks(25);
const FLASH: Ticks = Ticks(40);
const WIDTH: f32 = 176.0;
const ROW_HEIGHT: f32 = 15.0;
/// How much of a usual panel's backing the light one has.
const LIGHT_PANEL_OPACITY: f32 = 0.85;
const HEADING_HEIGHT: f32 = 17.0;
const TEXT_SIZE: f32 = 11.0;
/// Where a row's name starts, and its bar starts and ends.
const NAME_LEFT: f32 = 18.0;
const BAR: [f32; 2] = [94.0, 134.0];
/// The mark before a protected ship's name.
const SHIELD_MARK: &[[f32; 2]] = &[[-3.0, -4.0], [3.0, -4.0], [3.0, 1.0], [0.0, 4.0], [-3.0, 1.0], [-3.0, -4.0]];

#[derive(Clone, Copy)]
struct Row {
    ship: Object,
    is_protected: bool,
    last_hit: Option<u32>,
}

pub struct EscortList {
    context: Rc<Context>,
    objectives: Lookup<ObjectivesRef>,
    rows: RefCell<Vec<Row>>,
}

fn text_of<'a>(table: &'a Node, key: &str) -> Option<&'a str> {
    table.get(key)?.value.text()
}

/// The ship or group whose loss fails the objective with this name.
fn protected_by<'a>(mission: &'a Node, objective: &str) -> Option<&'a str> {
    let records = &mission.get("objective")?.children;
    let failure = records.iter().find(|record| text_of(record, "name") == Some(objective))?.get("failed")?;
    text_of(failure, "who").filter(|_| text_of(failure, "when") == Some("destroyed"))
}

impl EscortList {
    pub fn new(host: &Host, context: Rc<Context>) -> Self {
        Self { context, objectives: host.lookup(), rows: RefCell::default() }
    }

    fn protected_ships(&self, view: &View) -> Result<Vec<Object>> {
        let mut ships = Vec::new();
        let Some(objectives) = self.objectives.get(view, const { Name::new("objectives") }) else { return Ok(ships) };
        let shipyard = self.context.game.shipyard(view)?;
        let mission = shipyard.mission()?;
        for objective in objectives.list()?.iter().filter(|objective| objective.progress == Progress::OPEN) {
            if let Some(who) = protected_by(&mission, &objective.name) {
                ships.extend(shipyard.members(view, who.into()).unwrap_or_default());
            }
        }
        Ok(ships)
    }

    /// The nearest come first.
    fn capital_ships(&self, view: &View, own_ship: Object) -> Vec<Object> {
        let distance = |ship: Object| (view.position(ship) - view.position(own_ship)).norm();
        let mut ships = Vec::new();
        for (object, ship) in self.context.game.ships.iter(view) {
            let is_combatant = ship.is_valid_target() && ship.side.is_combatant();
            if ship.class == const { Name::new("capital") } && is_combatant && distance(object) < CAPITAL_RANGE {
                ships.push(object);
            }
        }
        ships.sort_by(|&one, &other| distance(one).total_cmp(&distance(other)));
        ships
    }

    fn refresh(&self, view: &View, own_ship: Object) -> Result {
        let game = &self.context.game;
        let protected = self.protected_ships(view)?;
        let before = self.rows.take();
        let mut rows: Vec<Row> = Vec::new();
        for &ship in protected.iter().chain(&self.capital_ships(view, own_ship)) {
            let is_listed = rows.iter().any(|row| row.ship == ship);
            if rows.len() < MOST_ROWS && ship != own_ship && !is_listed && game.is_intact(view, ship) {
                let last_hit = before.iter().find(|row| row.ship == ship).and_then(|row| row.last_hit);
                rows.push(Row { ship, is_protected: protected.contains(&ship), last_hit });
            }
        }
        // Rows keep their order as the player flies about.
        rows.sort_by_key(|row| {
            let is_enemy = game.are_enemies(view, own_ship, row.ship);
            (!row.is_protected, is_enemy, game.ships.read(view, row.ship).number)
        });
        self.rows.replace(rows);
        Ok(())
    }

    pub fn draw(&self, drawing: &Drawing) -> Result {
        let rows = self.rows.borrow();
        let Some(first) = rows.first() else { return Ok(()) };
        if self.context.settings.sparse_marks {
            return draw_under_headings(drawing, &rows);
        }
        let sheet = drawing.sheet.without_outlines().moved([-WIDTH, 0.0]);
        sheet.panel([0.0, 0.0, WIDTH, 25.0 + ROW_HEIGHT * rows.len() as f32], drawing.theme.colour)?;
        let heading = if first.is_protected { tr!("Escort") } else { tr!("Capital ships") };
        fitted_heading(&sheet, heading, [9.0, 16.0], WIDTH - 18.0, drawing.theme.colour)?;
        for (index, row) in rows.iter().enumerate() {
            draw_row(drawing, &sheet.moved([0.0, 32.0 + ROW_HEIGHT * index as f32]), row)?;
        }
        Ok(())
    }
}

fn heading_of(drawing: &Drawing, row: &Row) -> &'static str {
    if row.is_protected {
        tr!("Escort")
    } else if drawing.relation_to(row.ship) == Relation::Enemy {
        tr!("Enemy warships")
    } else {
        tr!("Friendly warships")
    }
}

/// A light panel, with each sort of ship under a heading of its own.
fn draw_under_headings(drawing: &Drawing, rows: &[Row]) -> Result {
    let groups: Vec<&[Row]> =
        rows.chunk_by(|one, next| heading_of(drawing, one) == heading_of(drawing, next)).collect();
    let sheet = drawing.sheet.moved([-WIDTH, 0.0]);
    let height = 7.0 + HEADING_HEIGHT * groups.len() as f32 + ROW_HEIGHT * rows.len() as f32;
    sheet.panel([0.0, 0.0, WIDTH, height], faded(drawing.theme.colour, LIGHT_PANEL_OPACITY))?;
    let mut baseline = 0.0;
    for group in groups {
        baseline += HEADING_HEIGHT;
        fitted_heading(
            &sheet,
            heading_of(drawing, &group[0]),
            [9.0, baseline - 1.0],
            WIDTH - 18.0,
            drawing.theme.colour,
        )?;
        for row in group {
            baseline += ROW_HEIGHT;
            draw_row(drawing, &sheet.moved([0.0, baseline]), row)?;
        }
    }
    Ok(())
}

/// The sheet's origin is the left end of the row's baseline.
fn draw_row(drawing: &Drawing, sheet: &Sheet, row: &Row) -> Result {
    let Drawing { context, game, view, frame, theme, .. } = *drawing;
    let side_colour = drawing.colour_of(row.ship);
    if let Some(tick) = row.last_hit {
        let flash = (1.0 - (frame.time - f64::from(tick)) / f64::from(FLASH.0)).clamp(0.0, 1.0) as f32;
        // An enemy's figures are hard to read on a pale flash.
        let on_enemy = if context.settings.sparse_marks { faded(theme.enemy(), 0.3) } else { WHITE };
        let colour = if side_colour == theme.enemy() { on_enemy } else { theme.enemy() };
        sheet.rectangle([3.0, -11.0, WIDTH - 3.0, 3.0], faded(colour, 0.45 * flash))?;
    }
    if row.is_protected {
        sheet.moved([10.0, -4.0]).path(SHIELD_MARK, 1.1, side_colour)?;
    }
    let [bar_left, bar_right] = BAR;
    let title = context.title(view, row.ship);
    let size = fitted_size(sheet, &title, TEXT_SIZE, bar_left - NAME_LEFT - 4.0)?;
    sheet.text(&title, [NAME_LEFT, 0.0], Align::Left, size, WHITE)?;
    let health = if game.is_intact(view, row.ship) { game.health(view, row.ship) as f32 } else { 0.0 };
    let colour = theme.armour(health, side_colour);
    sheet.bar([bar_left, -6.0, bar_right, -2.0], health, colour)?;
    sheet.text(&format!("{}%", (health * 100.0).ceil()), [WIDTH - 6.0, 0.0], Align::Right, TEXT_SIZE, colour)
}

impl Observer for EscortList {
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        let own_ship = self.context.game.local_seat(view).ship;
        if !self.context.game.host.is_drawn() || !view.is_alive(own_ship) {
            return Ok(());
        }
        if view.tick() % REFRESH.0 == 1 {
            self.refresh(view, own_ship)?;
        }
        let mut rows = self.rows.borrow_mut();
        for hit in Hit::all(&events) {
            if let Some(row) = rows.iter_mut().find(|row| row.ship == hit.ship) {
                row.last_hit = Some(view.tick());
            }
        }
        Ok(())
    }
}
