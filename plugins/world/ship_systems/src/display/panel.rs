//! The panel of the systems that are damaged, with the capacitor and the target scanner's findings above them.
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

const WIDTH: f32 = 160.0;
const LAMP_HEIGHT: f32 = 14.0;
const LAMP_TEXT_SIZE: f32 = 11.0;
/// Where a lamp's bar starts.
const LAMP_BAR_LEFT: f32 = 112.0;
/// No more systems than this are listed. The worst come first.
const MOST_LAMPS: usize = 6;
const HEADING_HEIGHT: f32 = 20.0;
const CAPACITOR_HEIGHT: f32 = 30.0;
const MARGIN: f32 = 9.0;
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
        SystemKind::LongRangeScanner => tr!("Long scanner"),
        SystemKind::SectorScanner => tr!("Radar"),
        SystemKind::Viewscreen => tr!("Viewscreen"),
        SystemKind::LifeSupport => tr!("Life support"),
        SystemKind::Navigation => tr!("Steering"),
        SystemKind::Engines => tr!("Engines"),
        SystemKind::Lasers => tr!("Guns"),
        SystemKind::TorpedoHold => tr!("Torpedo hold"),
        SystemKind::Launchers => tr!("Launchers"),
        SystemKind::Shields => tr!("Shields"),
        SystemKind::Computer => tr!("Computer"),
        SystemKind::WarpDrive => tr!("Warp drive"),
        SystemKind::TargetScanner => tr!("Target scanner"),
        SystemKind::TractorBeam => tr!("Tractor beam"),
        SystemKind::Cloak => tr!("Cloak"),
    }
}

/// Draws the capacitor's bar and the count of torpedoes, under a top edge.
fn draw_capacitor(row: &SystemsRow, sheet: &Sheet, top: f32, theme: &Theme) -> Result {
    let colour = if row.is_flat == 0 { theme.colour } else { enemy_colour(theme) };
    let left = MARGIN;
    let right = WIDTH - MARGIN;
    let title = sheet.pen.translate(tr!("Capacitor"))?.to_uppercase();
    sheet.fitted_text(&title, [left, top + 6.0], Align::Left, 10.0, 0.5 * (right - left), colour)?;
    if row.has(SystemKind::TorpedoHold) {
        let hold = tr!("Hold {torpedoes}", torpedoes = row.torpedoes);
        sheet.heading(&hold, [right, top + 6.0], Align::Right, WHITE)?;
    }
    sheet.bar([left, top + 20.0, right, top + 25.0], row.charge / row.capacity, colour)
}

/// The systems that are not working as they should, worst first.
fn damaged_systems(row: &SystemsRow) -> Vec<SystemKind> {
    let mut damaged: Vec<_> = row.systems().filter(|&system| row.condition(system) != Condition::Working).collect();
    damaged.sort_by(|&one, &other| row.health(one).total_cmp(&row.health(other)));
    damaged.truncate(MOST_LAMPS);
    damaged
}

/// Draws a heading, and a lamp for each of some systems, under the sheet's origin.
fn draw_lamps(view: &View, row: &SystemsRow, systems: &[SystemKind], sheet: &Sheet, theme: &Theme) -> Result {
    sheet.heading(tr!("Damage"), [MARGIN, 6.0], Align::Left, theme.colour)?;
    let is_blink_on = view.tick() % BLINK_PERIOD.0 < BLINK_ON.0;
    for (index, &system) in systems.iter().enumerate() {
        let y = HEADING_HEIGHT + LAMP_HEIGHT * index as f32;
        let condition = row.condition(system);
        let is_bright = condition != Condition::Offline || is_blink_on;
        let colour = faded(condition_colour(condition, theme), if is_bright { 1.0 } else { DIM_OPACITY });
        sheet.fitted_text(
            lamp_label(system),
            [MARGIN, y],
            Align::Left,
            LAMP_TEXT_SIZE,
            LAMP_BAR_LEFT - MARGIN,
            colour,
        )?;
        sheet.bar([LAMP_BAR_LEFT, y + 4.0, WIDTH - MARGIN, y + 8.0], row.health(system), colour)?;
    }
    Ok(())
}

impl SystemsPanel {
    /// Writes how the scan is going, or what it found, above the panel's top edge.
    fn draw_scan(&self, view: &View, row: &SystemsRow, sheet: &Sheet, top: f32) -> Result {
        let text = if row.scan_progress < 1.0 {
            tr!("Scanning {percent}%", percent = (100.0 * row.scan_progress).round())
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
        let damaged = damaged_systems(&row);
        let lamps_top =
            if damaged.is_empty() { 0.0 } else { -3.0 - HEADING_HEIGHT - LAMP_HEIGHT * damaged.len() as f32 };
        let top = lamps_top - if row.has_capacitor() { CAPACITOR_HEIGHT } else { 0.0 };

        let on_panel = sheet.without_outlines();
        if top < 0.0 {
            on_panel.panel([0.0, top, WIDTH, 0.0], theme.colour)?;
        }
        if row.has_capacitor() {
            draw_capacitor(&row, &on_panel, top, theme)?;
        }
        if !damaged.is_empty() {
            draw_lamps(view, &row, &damaged, &on_panel.moved([0.0, lamps_top]), theme)?;
        }
        if row.scan_progress > 0.0 && game.is_intact(view, row.scan_target) {
            self.draw_scan(view, &row, &sheet, top)?;
        }
        Ok(())
    }
}
