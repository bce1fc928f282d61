//! Draws the radio menu.

use super::{HEADING_BASELINE, MARGIN, TEXT_SIZE};
use crate::menu::{Label, Menus, PageId};
use sortie_sdk::{
    paint::{Align, Frame, HudElement, Pen, Theme, WHITE, faded},
    prelude::*,
};
use std::rc::Rc;

const WIDTH: f32 = 170.0;
/// The height of the window without its rows.
const FRAME_HEIGHT: f32 = 30.0;
const ROW_HEIGHT: f32 = 17.0;
const FIRST_BASELINE: f32 = 37.0;
/// Where a row's label starts, after its number.
const LABEL_LEFT: f32 = 28.0;
/// The space to the left and to the right of the highlight.
const HIGHLIGHT_MARGIN: f32 = 6.0;
const DISABLED_OPACITY: f32 = 0.4;

pub struct MenuPanel {
    pub menus: Rc<Menus>,
    pub pen: Pen,
}

impl MenuPanel {
    fn text_of(&self, view: &View, label: Label) -> String {
        match label {
            Label::Text(text) => text.into(),
            Label::Ship(ship) => self.menus.radio.title_of(view, ship),
        }
    }
}

impl HudElement for MenuPanel {
    fn draw(&self, view: &View, _: &Frame, _: &Seat, theme: &Theme) -> Result {
        let seat = view.local_seat();
        let cursor = self.menus.cursors.read(view, seat);
        if cursor.page == PageId::CLOSED {
            return Ok(());
        }
        let page = self.menus.page(view, seat);
        let sheet = self.pen.sheet(theme);
        sheet.panel([0.0, 0.0, WIDTH, FRAME_HEIGHT + ROW_HEIGHT * page.items.len() as f32], theme.colour)?;
        sheet.heading(&self.text_of(view, page.title), [MARGIN, HEADING_BASELINE], Align::Left, theme.colour)?;
        for (row, item) in (0..).zip(&page.items) {
            let y = FIRST_BASELINE + ROW_HEIGHT * row as f32;
            if row == cursor.row {
                let top = y - TEXT_SIZE;
                let highlight = [HIGHLIGHT_MARGIN, top, WIDTH - HIGHLIGHT_MARGIN, top + ROW_HEIGHT];
                sheet.rectangle(highlight, faded(theme.colour, 0.16))?;
            }
            let opacity = if item.is_enabled { 1.0 } else { DISABLED_OPACITY };
            let number = (row + 1).to_string();
            let label = self.text_of(view, item.label);
            sheet.text(&number, [MARGIN, y], Align::Left, TEXT_SIZE, faded(theme.colour, opacity))?;
            sheet.fitted_text(
                &label,
                [LABEL_LEFT, y],
                Align::Left,
                TEXT_SIZE,
                WIDTH - LABEL_LEFT - MARGIN,
                faded(WHITE, opacity),
            )?;
        }
        Ok(())
    }
}
