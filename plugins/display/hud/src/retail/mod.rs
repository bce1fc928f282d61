//! The display as StarLancer draws it, from the sprites and fonts of a player's own copy. Its instruments take the
//! place of the game's own of the same names. The manual: `docs/starlancer.md`.
//!
//! Numbers such as `0xD7` are those of the sprites in `HUDHARD.SPR`.

mod brush;
mod cluster;
mod marks;
mod radar;
pub mod sprites;
mod status;
mod top_row;
mod windows;

use crate::{context::Drawing, display::base_theme, weapons_panel::WeaponsPanel};
use brush::Brush;
use sortie_sdk::prelude::*;
use sprites::Sprites;
use std::{
    cell::{OnceCell, RefCell},
    collections::HashMap,
    rc::Rc,
};

/// The names in `sprites/` of the display's sprites, its font, and the font of a target's range.
const SHAPES: &str = "sl_hudhard";
const FONT: &str = "sl_font_blufont";
const RANGE_FONT: &str = "sl_font_newfont";
/// The display is as large as the original's was on a screen of 1024 by 768, where the layout's is of 800 by 600.
const SIZE: f32 = 800.0 / 1024.0;

sortie_sdk::choice! {
    pub enum Style {
        /// The game's own.
        Sortie = "sortie",
        /// StarLancer's, from your own copy of it.
        StarLancer = "starlancer",
    }
}

sortie_sdk::settings! {
    pub struct TypeKeys in "ship" {
        /// The name in sprites/ of its picture on StarLancer's display.
        #[setting(names = "sprites")]
        schematic: Option<String>,
    }
}

pub struct Art {
    shapes: Sprites,
    font: Sprites,
    range_font: Option<Sprites>,
    /// By the type of ship. One that cannot be read is none.
    schematics: RefCell<HashMap<Name, Option<Rc<Sprites>>>>,
}

fn schematic_name(drawing: &Drawing, ship: Object) -> Option<String> {
    type_keys::<TypeKeys>(drawing, ship).ok()?.schematic
}

/// Some of the keys of a ship's type.
fn type_keys<T: Read>(drawing: &Drawing, ship: Object) -> Result<T> {
    let Drawing { game, view, .. } = *drawing;
    T::read(&*game.shipyard(view)?.ship_type(view.text_of(game.ships.read(view, ship).kind).into())?)
}

impl Art {
    fn read(host: &Host, view: &View) -> Result<Self> {
        if !host.files.exists(format!("sprites/{SHAPES}.toml").as_str().into())? {
            let problem = Error::new("StarLancer's display needs your own copy of that game, so this is Sortie's");
            return Err(problem.help("set assets_starlancer.folder, or set hud.style to \"sortie\"."));
        }
        Ok(Self {
            shapes: Sprites::read(host, view, SHAPES)?,
            font: Sprites::read(host, view, FONT)?,
            range_font: Sprites::read(host, view, RANGE_FONT).ok(),
            schematics: RefCell::default(),
        })
    }

    fn schematic(&self, drawing: &Drawing, ship: Object) -> Option<Rc<Sprites>> {
        let Drawing { game, view, .. } = *drawing;
        let kind = game.ships.read(view, ship).kind;
        let read = || {
            let sprites = Sprites::read(&game.host, view, &schematic_name(drawing, ship)?);
            sprites.inspect_err(|problem| game.host.warn(problem.clone())).ok().map(Rc::new)
        };
        self.schematics.borrow_mut().entry(kind).or_insert_with(read).clone()
    }
}

/// Draws one instrument. The brush measures from the middle of the frame.
type Draw = fn(&Drawing, Brush) -> Result;

const INSTRUMENTS: [(&str, Draw); 13] = [
    ("reticle", cluster::draw_reticle),
    ("speed", cluster::draw_speed),
    ("energy", cluster::draw_energy),
    ("fuel", top_row::draw_readouts),
    ("lights", top_row::draw_lights),
    ("own_ship", status::draw_own_ship),
    ("target", status::draw_target),
    ("target_box", marks::draw_target),
    ("lead", marks::draw_lead),
    ("radar", radar::draw),
    ("weapons", windows::draw_weapons),
    ("power", windows::draw_power),
    ("wing", windows::draw_wing),
];

pub struct RetailDisplay {
    style: Style,
    /// It is read for the first frame. If that fails, the game's own display is drawn.
    art: OnceCell<Option<Art>>,
    radar_range: radar::Range,
    weapons: WeaponsPanel,
}

impl RetailDisplay {
    pub fn new(host: &Host, style: Style) -> Result<Self> {
        Ok(Self {
            style,
            art: OnceCell::new(),
            radar_range: radar::Range::new(host)?,
            weapons: WeaponsPanel::default(),
        })
    }

    fn art(&self, host: &Host, view: &View) -> Option<&Art> {
        if self.style != Style::StarLancer {
            return None;
        }
        self.art.get_or_init(|| Art::read(host, view).inspect_err(|problem| host.warn(problem.clone())).ok()).as_ref()
    }

    pub fn is_on(&self, host: &Host, view: &View) -> bool {
        self.art(host, view).is_some()
    }

    /// Draws its own form of an instrument, and says whether it has one.
    pub fn draw(&self, name: &str, drawing: &Drawing) -> Result<bool> {
        let Some(art) = self.art(&drawing.game.host, drawing.view) else { return Ok(false) };
        let Some((_, draw)) = INSTRUMENTS.into_iter().find(|&(own, _)| own == name) else { return Ok(false) };
        let context = drawing.context;
        let size = if context.settings.grows { SIZE } else { 1.0 };
        let scale = size * base_theme(context, drawing.frame)?.scale;
        draw(drawing, Brush::new(art, context.pen, drawing.frame, scale))?;
        Ok(true)
    }
}

impl Observer for RetailDisplay {
    fn observe(&self, view: &View, _: RSlice<'_, Event>) -> Result {
        self.radar_range.follow(view);
        Ok(())
    }
}

/// Whether something that flashes with a period is lit.
fn is_lit(drawing: &Drawing, period: Ticks) -> bool {
    drawing.view.tick() % period.0 < period.0 / 2
}

/// A distance as the original writes it.
fn range_text(drawing: &Drawing, point: Vector) -> String {
    format!("{}k", (drawing.distance_to(point) / 1000.0) as u64)
}
