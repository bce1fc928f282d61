//! The panel of the guns, each sort of missile, and the countermeasures. Its origin is its lower left corner.

use crate::{
    colours::ThemeColours,
    context::Drawing,
    lettering::{HEADING_SIZE, fitted_heading},
};
use sortie_sdk::{
    paint::{Align, WHITE, faded},
    prelude::*,
    words::spoken,
};
use std::{cell::RefCell, collections::HashMap};

const WIDTH: f32 = 160.0;
const HEADING_HEIGHT: f32 = 28.0;
const ROW_HEIGHT: f32 = 15.0;
const MARGIN: f32 = 9.0;

pub struct Row {
    /// Countermeasures have none.
    pub munition: Name,
    pub name: String,
    /// How many are left. Guns that run on energy have no count.
    pub count: Option<u32>,
    pub is_chosen: bool,
}

#[derive(Default)]
pub struct WeaponsPanel {
    /// The title of each munition that has been shown.
    titles: RefCell<HashMap<Name, String>>,
}

/// What the menus call a munition: the title in its file, or else its name.
fn read_title(host: &Host, munition: &str) -> String {
    let path = format!("munitions/{munition}.toml");
    if let Ok(file) = host.files.document(path.as_str().into(), "munition".into())
        && let Some(title) = file.get("title").and_then(|title| title.value.text())
    {
        return title.into();
    }
    spoken(munition)
}

impl WeaponsPanel {
    fn title(&self, drawing: &Drawing, munition: Name) -> String {
        let read = || read_title(&drawing.game.host, drawing.view.text_of(munition));
        self.titles.borrow_mut().entry(munition).or_insert_with(read).clone()
    }

    pub fn gun_row(&self, drawing: &Drawing, arms: &Arms) -> Row {
        let name = if arms.gunnery.has(Gunnery::ALL) { tr!("All guns").into() } else { self.title(drawing, arms.gun) };
        // A ship may carry rounds for guns that it has not been fitted with.
        let spends_rounds = arms.rounds < arms.full_rounds;
        Row { munition: arms.gun, name, count: spends_rounds.then_some(arms.rounds), is_chosen: true }
    }

    /// Racks of the same missile share a row.
    pub fn missile_rows(&self, drawing: &Drawing, arms: &Arms) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        let fitted = arms.racks.iter().take_while(|rack| rack.full > 0);
        for (index, rack) in fitted.enumerate() {
            let name = self.title(drawing, rack.munition);
            let is_chosen = index == arms.rack as usize;
            match rows.iter_mut().find(|row| row.name == name) {
                Some(row) => {
                    row.count = row.count.map(|count| count + rack.count);
                    row.is_chosen |= is_chosen;
                }
                None => rows.push(Row { munition: rack.munition, name, count: Some(rack.count), is_chosen }),
            }
        }
        rows
    }

    fn rows(&self, drawing: &Drawing, arms: &Arms) -> Vec<Row> {
        let mut rows = Vec::new();
        if arms.gun != Name::NONE {
            rows.push(self.gun_row(drawing, arms));
        }
        rows.extend(self.missile_rows(drawing, arms));
        if arms.full_countermeasures > 0 {
            let count = Some(arms.countermeasures);
            rows.push(Row { munition: Name::NONE, name: tr!("Decoys").into(), count, is_chosen: false });
        }
        rows
    }

    pub fn draw(&self, drawing: &Drawing) -> Result {
        let Drawing { game, view, seat, theme, .. } = *drawing;
        let sheet = drawing.sheet.without_outlines();
        let Some(arms) = drawing.arms() else { return Ok(()) };
        let rows = self.rows(drawing, arms);
        if rows.is_empty() {
            return Ok(());
        }

        let top = -HEADING_HEIGHT - ROW_HEIGHT * rows.len() as f32;
        let kills = tr!("Kills {kills}", kills = game.hulls.read(view, seat.ship).kills);
        sheet.panel([0.0, top, WIDTH, 0.0], theme.colour)?;
        let kills_width = sheet.measure(&sheet.pen.translate(&kills)?.to_uppercase(), HEADING_SIZE)?;
        fitted_heading(&sheet, tr!("Weapons"), [MARGIN, top + 16.0], WIDTH - 2.5 * MARGIN - kills_width, theme.colour)?;
        sheet.heading(&kills, [WIDTH - MARGIN, top + 16.0], Align::Right, faded(WHITE, 0.7))?;

        let mut baseline = top + 19.0;
        for row in rows {
            baseline += ROW_HEIGHT;
            let colour = match row {
                Row { count: Some(0), .. } => theme.enemy(),
                Row { is_chosen: true, .. } => WHITE,
                _ => faded(WHITE, 0.7),
            };
            if row.is_chosen {
                sheet.rectangle([5.0, baseline - 11.0, WIDTH - 5.0, baseline + 3.0], faded(theme.colour, 0.16))?;
            }
            let count = row.count.map(|count| count.to_string()).unwrap_or_default();
            let name_width = WIDTH - 2.5 * MARGIN - sheet.measure(&count, 12.0)?;
            sheet.fitted_text(&row.name, [MARGIN, baseline], Align::Left, 12.0, name_width, colour)?;
            sheet.text(&count, [WIDTH - MARGIN, baseline], Align::Right, 12.0, colour)?;
        }
        Ok(())
    }
}
