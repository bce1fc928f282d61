//! The palette, from which things are picked to be placed.

use super::{
    Editor,
    gizmo::arrow_head,
    picker::matches,
    style::{self, AMBER, BAD, DIM, PATH, RAISED, STAGING, TEXT, WELL},
    thumbnail,
    tools::Tool,
};
use crate::{
    app::App,
    catalogue::Listed,
    scene::{ShipType, layout::Types},
};
use egui::{
    Align, Color32, Layout, Painter, Rect, ScrollArea, Sense, Shape, StrokeKind, TextEdit, TextureHandle,
    TextureOptions, Ui, pos2, text::LayoutJob, vec2,
};
use sortie_sdk::{check, prelude::*, words::spoken};
use std::collections::HashMap;

const TILE: egui::Vec2 = vec2(96.0, 88.0);
const PICTURE: egui::Vec2 = vec2(88.0, 56.0);
const SIDES: [(&str, &str); 3] =
    [("friendly", tr!("Friendly")), ("hostile", tr!("Hostile")), ("neutral", tr!("Neutral"))];

#[derive(Clone, Copy, PartialEq)]
enum Shelf {
    Fighters,
    Ships,
    Stations,
    Scenery,
    Markers,
}

const SHELVES: [(Shelf, &str); 5] = [
    (Shelf::Fighters, tr!("Fighters")),
    (Shelf::Ships, tr!("Big ships")),
    (Shelf::Stations, tr!("Stations")),
    (Shelf::Scenery, tr!("Scenery")),
    (Shelf::Markers, tr!("Waves and paths")),
];

const MARKERS: [(Tool, &str, &str); 5] = [
    (Tool::Wave, tr!("Enemy wave"), tr!("Fighters that jump in and attack, one wave after another.")),
    (Tool::Route(None), tr!("Route"), tr!("Points that a ship flies through in turn.")),
    (Tool::Point, tr!("Point"), tr!("A named place, to fly to or to lead the player to.")),
    (Tool::Zone, tr!("Trigger zone"), tr!("A place where something happens when a player comes near.")),
    (Tool::Curve(None), tr!("Curve"), tr!("A smooth path for a ship or a camera.")),
];

fn shelf_of(kind: &ShipType) -> Shelf {
    match kind.class.as_str() {
        _ if kind.is_fighter() => Shelf::Fighters,
        "capital" | "transport" if kind.is_mobile => Shelf::Ships,
        "capital" | "satellite" => Shelf::Stations,
        _ => Shelf::Scenery,
    }
}

struct Tile {
    tool: Tool,
    shelf: Shelf,
    title: String,
    /// What the mission's file calls it.
    name: String,
    help: String,
}

pub struct Palette {
    tiles: Vec<Tile>,
    shelf: Shelf,
    search: String,
    /// The side that a new ship is on.
    pub side: &'static str,
    /// Whether a tile has been pressed and not let go, so that letting go in the view places it.
    pub is_dragging: bool,
    /// Each tile's, by its title.
    pictures: HashMap<String, Option<TextureHandle>>,
}

impl Palette {
    pub fn new(app: &App, view: &View) -> Result<Self> {
        let mut tiles = Vec::new();
        for (tool, title, help) in MARKERS {
            tiles.push(Tile {
                tool,
                shelf: Shelf::Markers,
                title: title.into(),
                name: String::new(),
                help: help.into(),
            });
        }
        for name in check::names(&app.host, view, "fields")? {
            let title = tr!("Field: {kind}", kind = spoken(&name));
            tiles.push(Tile {
                tool: Tool::Field(name.clone()),
                shelf: Shelf::Scenery,
                title,
                name,
                help: String::new(),
            });
        }
        for Listed { mut kind, help, .. } in app.catalogue.list(view)? {
            // A variant may have its base's title.
            if tiles.iter().any(|tile| tile.title == kind.title) {
                kind.title = spoken(&kind.name);
            }
            tiles.push(Tile {
                tool: Tool::Ship(kind.name.clone()),
                shelf: shelf_of(&kind),
                title: kind.title,
                name: kind.name,
                help,
            });
        }
        // What a first mission is made of comes first.
        tiles.sort_by_key(|tile| !["petrel", "shrike", "meridian", "freighter"].contains(&tile.name.as_str()));
        let side = SIDES[0].0;
        Ok(Self {
            tiles,
            shelf: Shelf::Fighters,
            search: String::new(),
            side,
            is_dragging: false,
            pictures: HashMap::new(),
        })
    }

    /// The fighter of this name, or else the first.
    pub fn fighter_like<'a>(&'a self, name: &'a str) -> &'a str {
        let mut fighters =
            self.tiles.iter().filter(|tile| tile.shelf == Shelf::Fighters).map(|tile| tile.name.as_str());
        if fighters.clone().any(|own| own == name) { name } else { fighters.next().unwrap_or(name) }
    }
}

fn picture_of(app: &App, ui: &Ui, tile: &Tile) -> Option<TextureHandle> {
    let model = match &tile.tool {
        Tool::Ship(name) => app.catalogue.ship(name).model?,
        Tool::Field(kind) => app.catalogue.pieces(kind).first()?.model?,
        _ => return None,
    };
    Some(ui.ctx().load_texture(&tile.title, thumbnail::draw(model), TextureOptions::LINEAR))
}

fn draw_symbol(painter: &Painter, tool: &Tool, area: Rect) {
    let at = |x: f32, y: f32| area.lerp_inside(vec2(x, y));
    let bends = [at(0.15, 0.75), at(0.4, 0.25), at(0.62, 0.7), at(0.85, 0.25)];
    match tool {
        Tool::Wave => {
            for tip in [at(0.3, 0.55), at(0.5, 0.85), at(0.7, 0.55)] {
                arrow_head(painter, tip - vec2(0.0, 1.0), tip, 18.0, BAD);
            }
        }
        Tool::Route(_) => {
            painter.add(Shape::line(bends.into(), (1.5, PATH)));
            for bend in bends {
                painter.circle_filled(bend, 3.5, PATH);
            }
        }
        Tool::Curve(_) => {
            let handles = [bends[0], at(0.4, -0.4), at(0.6, 1.4), bends[3]];
            painter.add(egui::epaint::CubicBezierShape::from_points_stroke(
                handles,
                false,
                Color32::TRANSPARENT,
                (2.0, STAGING),
            ));
        }
        Tool::Point | Tool::Zone => {
            painter.circle_filled(area.center(), 4.5, PATH);
            if *tool == Tool::Zone {
                painter.circle_stroke(area.center(), 0.42 * area.height(), (1.6, AMBER));
            }
        }
        Tool::Ship(_) | Tool::Field(_) => {}
    }
}

fn draw_tile(app: &App, painter: &Painter, tile: &Tile, picture: Option<&TextureHandle>, area: Rect) {
    let frame = Rect::from_center_size(pos2(area.center().x, area.top() + 2.0 + PICTURE.y / 2.0), PICTURE);
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    match (picture, &tile.tool) {
        (Some(picture), Tool::Field(_)) => {
            for (x, y, size) in [(0.25, 0.35, 0.45), (0.75, 0.3, 0.35), (0.55, 0.65, 0.6)] {
                let piece = Rect::from_center_size(frame.lerp_inside(vec2(x, y)), PICTURE * size);
                painter.image(picture.id(), piece, whole, Color32::WHITE);
            }
        }
        (Some(picture), _) => {
            painter.image(picture.id(), frame, whole, Color32::WHITE);
        }
        (None, tool) => draw_symbol(painter, tool, frame),
    }
    let mut job = LayoutJob::simple(app.say(&tile.title), egui::FontId::proportional(11.0), TEXT, area.width() - 6.0);
    job.halign = Align::Center;
    job.wrap.max_rows = 2;
    painter.galley(frame.center_bottom(), painter.layout_job(job), TEXT);
}

impl Editor {
    fn shelves(&mut self, ui: &mut Ui) {
        let Self { app, palette, .. } = self;
        ui.horizontal_wrapped(|ui| {
            for (shelf, title) in SHELVES {
                if ui.selectable_label(palette.shelf == shelf && palette.search.is_empty(), app.say(title)).clicked() {
                    palette.shelf = shelf;
                    palette.search.clear();
                }
            }
            ui.add(
                TextEdit::singleline(&mut palette.search).hint_text(app.say(tr!("Find a type"))).desired_width(120.0),
            );
        });
    }

    fn sides(&mut self, ui: &mut Ui) {
        for (side, title) in SIDES {
            let text = style::coloured(self.app.say(title), style::colour_of_side(side));
            let help = self.app.say(tr!("The side of the ships that you place."));
            ui.selectable_value(&mut self.palette.side, side, text).on_hover_text(help);
        }
    }

    fn tiles(&mut self, ui: &mut Ui) {
        let Self { app, palette, viewport, .. } = self;
        let is_shown = |tile: &&Tile| match palette.search.as_str() {
            "" => tile.shelf == palette.shelf,
            search => matches(&format!("{} {}", app.say(&tile.title), tile.name), search),
        };
        // One picture a frame keeps the window answering while models load.
        let mut may_draw_picture = true;
        for tile in palette.tiles.iter().filter(is_shown) {
            let (area, response) = ui.allocate_exact_size(TILE, Sense::CLICK | Sense::DRAG);
            if !ui.is_rect_visible(area) {
                continue;
            }
            let key = tile.title.clone();
            if !palette.pictures.contains_key(&key) && std::mem::take(&mut may_draw_picture) {
                palette.pictures.insert(key.clone(), picture_of(app, ui, tile));
            }
            let is_in_hand = viewport.tool.as_ref() == Some(&tile.tool);
            let edge = if is_in_hand {
                AMBER
            } else if response.hovered() {
                DIM
            } else {
                RAISED
            };
            ui.painter().rect(area, 4.0, WELL, (1.0, edge), StrokeKind::Inside);
            draw_tile(app, ui.painter(), tile, palette.pictures.get(&key).and_then(Option::as_ref), area);
            if response.hovered() && ui.input(|input| input.pointer.primary_pressed()) {
                viewport.tool = Some(tile.tool.clone());
                palette.is_dragging = true;
            }
            response.on_hover_ui(|ui| {
                ui.label(style::coloured(app.say(&tile.title), AMBER));
                for text in [app.say(&tile.help), app.quote(&tile.name)].into_iter().filter(|text| !text.is_empty()) {
                    ui.label(text);
                }
            });
        }
    }

    pub(super) fn palette(&mut self, ui: &mut Ui) {
        self.shelves(ui);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| self.sides(ui));
            self.shelf(ui);
        });
    }

    fn shelf(&mut self, ui: &mut Ui) {
        ui.style_mut().always_scroll_the_only_direction = true;
        let scrolling = ScrollArea::horizontal().id_salt((self.palette.shelf as u8, &self.palette.search));
        scrolling
            .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysVisible)
            .auto_shrink([false, true])
            .show(ui, |ui| {
                ui.allocate_ui_with_layout(vec2(0.0, TILE.y), Layout::left_to_right(Align::Min), |ui| self.tiles(ui));
            });
    }
}
