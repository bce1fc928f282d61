//! The ships that a pilot has met, each turning over its figures.

use crate::{
    app::{App, text_at},
    campaign::{Pilot, file::DatabaseEntry},
    page::{AMBER, DIM, Page, TEXT},
    screens::{Screen, ship_preview},
};
use egui::Align2;
use sortie_sdk::{prelude::*, words::spoken};

const UNITS_A_METRE: f64 = 100.0;
const FEWEST_COLUMNS: usize = 6;
/// The room that the text and the figures take under the ship.
const PANEL_HEIGHT: f32 = 215.0;

struct Figure {
    label: &'static str,
    text: String,
}

struct Entry {
    title: String,
    text: String,
    model: String,
    figures: Vec<Figure>,
}

fn figures_of(file: &Node) -> Vec<Figure> {
    let key = |table: &str, key: &str| file.get(table)?.get(key);
    let number = |table: &str, name: &str| key(table, name)?.value.number();
    let count = |name: &str| key("weapons", name).map(|list| list.children.len() as f64);
    let components = file.get("component").map_or(&[][..], |list| &list.children);
    let hull = components.iter().find(|component| text_at(component, "role") == Some("hull"));
    let all = [
        (tr!("Speed"), number("flight", "max_speed")),
        (tr!("Shields"), number("hull", "shield_power")),
        (tr!("Armour"), number("hull", "armour_class")),
        (tr!("Hull"), hull.and_then(|hull| hull.get("armour")?.value.number())),
        (tr!("Guns"), count("guns")),
        (tr!("Racks"), count("racks")),
        (tr!("Batteries"), count("turrets")),
    ];
    let mut figures = Vec::new();
    for (label, figure) in all {
        if let Some(figure) = figure.filter(|&figure| figure > 0.0) {
            figures.push(Figure { label, text: figure.round().to_string() });
        }
    }
    figures
}

impl Entry {
    fn read(app: &App, view: &View, entry: &DatabaseEntry) -> Result<Self> {
        let file = app.game.shipyard(view)?.ship_type(entry.ship.as_str().into())?;
        Ok(Self {
            title: text_at(&file, "title").map_or_else(|| spoken(&entry.ship), String::from),
            text: entry.text.as_deref().or(text_at(&file, "library")).unwrap_or_default().into(),
            model: text_at(&file, "model").unwrap_or_default().into(),
            figures: figures_of(&file),
        })
    }

    /// Writes the figures side by side, each over its label.
    fn show_figures(&self, page: &mut Page, model: &Model) {
        let metres = ((model.bounds.max.z - model.bounds.min.z) / UNITS_A_METRE).round();
        let length = Figure { label: tr!("Length"), text: tr!("{metres} m", metres = metres) };
        let area = page.strip(52.0);
        let width = area.width() / FEWEST_COLUMNS.max(self.figures.len() + 1) as f32;
        for (index, figure) in [&length].into_iter().chain(&self.figures).enumerate() {
            let left = area.left() + index as f32 * width;
            let (upper, lower) =
                area.with_min_x(left).with_max_x(left + width - 6.0).split_top_bottom_at_fraction(0.58);
            page.write(&figure.text, upper, Align2::LEFT_BOTTOM, 22.0, AMBER);
            page.write(figure.label, lower, Align2::LEFT_CENTER, 14.0, DIM);
        }
    }
}

pub struct Database {
    entries: Vec<Entry>,
    /// How many more there are to find.
    unknown: usize,
    /// The index of the entry whose row was current last.
    shown: usize,
}

impl Database {
    pub fn new(app: &App, view: &View, pilot: &Pilot) -> Result<Self> {
        let entries = pilot.known_ships().into_iter().map(|entry| Entry::read(app, view, entry));
        let entries = entries.collect::<Result<Vec<_>>>()?;
        sortie_sdk::tracing::debug!("the database has {} of {} ships", entries.len(), pilot.database_size);
        Ok(Self { unknown: pilot.database_size - entries.len(), entries, shown: 0 })
    }
}

impl Screen for Database {
    fn title(&self) -> String {
        tr!("Ship database").into()
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        for (index, entry) in self.entries.iter().enumerate() {
            page.button(&entry.title);
            if page.is_current() {
                self.shown = index;
            }
        }
        if page.button(tr!("Back")) {
            page.app.back();
        }
        if self.unknown > 0 {
            page.blank_line();
            let count = self.unknown;
            page.paragraph(
                &tr_plural!("{count} type is still unknown.", "{count} types are still unknown.", count = count),
                DIM,
            );
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        let Some(entry) = self.entries.get(self.shown) else { return Ok(()) };
        let model = page.app.host.model(&entry.model)?;
        let area = page.strip(page.ui.available_height() - PANEL_HEIGHT);
        page.panel(|page| {
            page.heading(&entry.title);
            entry.show_figures(page, model);
            page.paragraph(&entry.text, TEXT);
        });
        ship_preview::draw_within(page, model, area)
    }
}
