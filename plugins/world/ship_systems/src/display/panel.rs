//! The panel of lamps, with the capacitor and the target scanner's findings above them.
//!
//! Lengths are in the layout's units, from the panel's bottom left corner.

use super::{condition_colour, enemy_colour};
use crate::{
    Systems,
    row::{Condition, SystemKind, SystemsRow},
};
use sortie_sdk::{
    paint::{Align, Frame, HudElement, Pen, Sheet, Theme, WHITE, faded},
    prelude::*,
};
use std::rc::Rc;

const WIDTH: f32 = 176.0;
const LAMP_HEIGHT: f32 = 17.0;
/// The space to the left and to the right of the lamps.
const LAMP_MARGIN: f32 = 5.0;
const LAMPS_IN_A_ROW: usize = 5;
/// A fighter has this many lamps, which are fitted into one row.
const FIGHTER_LAMPS: usize = 6;
const CAPACITOR_HEIGHT: f32 = 30.0;
/// The space to the left and to the right of the capacitor's bar.
const CAPACITOR_MARGIN: f32 = 7.0;
/// The lamp of a system that is offline blinks with this period.
const BLINK_PERIOD: Ticks = Ticks(60);
/// It is bright for this long in each period.
const BLINK_ON: Ticks = Ticks(40);
const DIM_OPACITY: f32 = 0.6;
const SCAN_TEXT_SIZE: f32 = 11.0;
const SCAN_LINE_HEIGHT: f32 = 13.0;

pub struct SystemsPanel {
    pub systems: Rc<Systems>,
}

fn lamp_label(system: SystemKind) -> &'static str {
    match system {
        SystemKind::LongRangeScanner => "LRS",
        SystemKind::SectorScanner => "SCN",
        SystemKind::Viewscreen => "VID",
        SystemKind::LifeSupport => "LIFE",
        SystemKind::Navigation => "NAV",
        SystemKind::Engines => "ENG",
        SystemKind::Lasers => "LAS",
        SystemKind::TorpedoHold => "HOLD",
        SystemKind::Launchers => "LCH",
        SystemKind::Shields => "SHD",
        SystemKind::Computer => "CPU",
        SystemKind::WarpDrive => "WARP",
        SystemKind::TargetScanner => "TGT",
        SystemKind::TractorBeam => "TRAC",
        SystemKind::Cloak => "CLK",
    }
}

/// Draws the capacitor's bar and the count of torpedoes, under a top edge.
fn draw_capacitor(row: &SystemsRow, sheet: &Sheet, top: f32, theme: &Theme) -> Result {
    let colour = if row.is_flat == 0 { theme.colour } else { enemy_colour(theme) };
    let left = CAPACITOR_MARGIN;
    let right = WIDTH - CAPACITOR_MARGIN;
    sheet.heading("Capacitor", [left, top + 6.0], Align::Left, colour)?;
    if row.has(SystemKind::TorpedoHold) {
        let hold = sheet.pen.fill("Hold {}", &[&row.torpedoes])?;
        sheet.heading(&hold, [right, top + 6.0], Align::Right, WHITE)?;
    }
    sheet.bar([left, top + 20.0, right, top + 25.0], row.charge / row.capacity, colour)
}

/// Draws a lamp for each system, in rows under a top edge.
fn draw_lamps(view: &View, row: &SystemsRow, sheet: &Sheet, top: f32, columns: usize, theme: &Theme) -> Result {
    let width = (WIDTH - 2.0 * LAMP_MARGIN) / columns as f32;
    let is_blink_on = view.tick() % BLINK_PERIOD.0 < BLINK_ON.0;
    for (index, system) in row.systems().enumerate() {
        let x = LAMP_MARGIN + width * (index % columns) as f32;
        let y = top + LAMP_HEIGHT * (index / columns) as f32;
        let condition = row.condition(system);
        let is_bright = match condition {
            Condition::Working => false,
            Condition::Damaged => true,
            Condition::Offline => is_blink_on,
        };
        let colour = faded(condition_colour(condition, theme), if is_bright { 1.0 } else { DIM_OPACITY });
        sheet.text(lamp_label(system), [x + width / 2.0, y + 1.0], Align::Centre, 9.0, colour)?;
        sheet.bar([x + 2.0, y + 12.5, x + width - 2.0, y + 14.0], row.health(system), colour)?;
    }
    Ok(())
}

impl SystemsPanel {
    /// Writes how the scan is going, or what it found, above the panel's top edge.
    fn draw_scan(&self, view: &View, row: &SystemsRow, sheet: &Sheet, top: f32) -> Result {
        let text = if row.scan_progress < 1.0 {
            sheet.pen.fill("Scanning {}%", &[&(100.0 * row.scan_progress).round()])?
        } else {
            self.systems.scan_findings(view, row.scan_target)
        };
        let lines = sheet.wrap(&text, SCAN_TEXT_SIZE, WIDTH)?;
        for (from_bottom, line) in lines.iter().rev().enumerate() {
            let y = top - 17.0 - SCAN_LINE_HEIGHT * from_bottom as f32;
            sheet.text(line, [0.0, y], Align::Left, SCAN_TEXT_SIZE, WHITE)?;
        }
        Ok(())
    }
}

impl HudElement for SystemsPanel {
    fn draw(&self, view: &View, _: &Frame, seat: &Seat, theme: &Theme) -> Result {
        let game = &self.systems.game;
        let row = self.systems.rows.read(view, seat.ship);
        if theme.instruments == 0 || seat.view != Name::NONE || row.fitted == 0 {
            return Ok(());
        }
        let sheet = Pen::new(&game.host)?.sheet(theme).hanging();
        let lamps = row.systems().count();
        let columns = if lamps == FIGHTER_LAMPS { FIGHTER_LAMPS } else { LAMPS_IN_A_ROW };
        let lamps_top = -3.0 - LAMP_HEIGHT * lamps.div_ceil(columns) as f32;
        let top = lamps_top - if row.has_capacitor() { CAPACITOR_HEIGHT } else { 4.0 };

        sheet.panel([0.0, top, WIDTH, 0.0], theme.colour)?;
        if row.has_capacitor() {
            draw_capacitor(&row, &sheet, top, theme)?;
        }
        draw_lamps(view, &row, &sheet, lamps_top, columns, theme)?;
        if row.scan_progress > 0.0 && game.is_intact(view, row.scan_target) {
            self.draw_scan(view, &row, &sheet, top)?;
        }
        Ok(())
    }
}
