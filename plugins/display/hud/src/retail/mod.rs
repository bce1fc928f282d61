//! The display as StarLancer draws it, from the sprites and fonts of a player's own copy. Its instruments take the
//! place of the game's own of the same names. The manual: `docs/starlancer.md`.
//!
//! Numbers such as `0xD7` are those of the sprites in `HUDHARD.SPR`.

mod brush;
mod cluster;
mod cues;
mod damage;
mod flyable;
mod marks;
mod objectives;
mod power;
mod radar;
mod radio;
pub mod sprites;
mod status;
mod top_row;
mod weapons;
mod windows;

use crate::{context::Drawing, display::base_theme, weapons_panel::WeaponsPanel};
use brush::Brush;
use cues::Cues;
use sortie_sdk::{abi::game::objective::ObjectivesRef, paint::HudElementRef, prelude::*};
use sprites::Sprites;
use std::{
    cell::{OnceCell, Ref, RefCell},
    collections::HashMap,
    rc::Rc,
};

/// The names in `sprites/` of the display's sprites, its font, and the fonts of a target's range: beside it,
/// and at the frame's edge.
const SHAPES: &str = "sl_hudhard";
const FONT: &str = "sl_font_blufont";
const RANGE_FONT: &str = "sl_font_newfont";
const EDGE_FONT: &str = "sl_font_smlfont";
const POWER_BALL: &str = "starlancer/powerball.tga";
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
    edge_font: Option<Sprites>,
    power_ball: Option<Name>,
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
            edge_font: Sprites::read(host, view, EDGE_FONT).ok(),
            power_ball: if host.files.exists(POWER_BALL.into())? { Some(view.intern(POWER_BALL)) } else { None },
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

const INSTRUMENTS: [(&str, Draw); 14] = [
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
    ("weapons", weapons::draw_guns),
    ("power", power::draw),
    ("wing", damage::draw_wing),
    ("objectives", objectives::draw),
];

/// The instruments that the game's own display has no form of.
pub const EXTRA_INSTRUMENTS: [(&str, Draw); 3] = [
    ("starlancer_damage", damage::draw_own),
    ("starlancer_missiles", weapons::draw_missiles),
    ("starlancer_radio", radio::draw),
];

pub struct RetailDisplay {
    style: Style,
    /// It is read for the first frame. If that fails, the game's own display is drawn.
    art: OnceCell<Option<Art>>,
    radar_range: radar::Range,
    weapons: WeaponsPanel,
    cues: RefCell<Cues>,
    objectives: Lookup<ObjectivesRef>,
    elements: Lookup<HudElementRef>,
}

impl RetailDisplay {
    pub fn new(host: &Host, style: Style) -> Result<Self> {
        Ok(Self {
            style,
            art: OnceCell::new(),
            radar_range: radar::Range::new(host)?,
            weapons: WeaponsPanel::default(),
            cues: RefCell::new(Cues::new(host)?),
            objectives: host.lookup(),
            elements: host.lookup(),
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

    fn cues(&self) -> Ref<'_, Cues> {
        self.cues.borrow()
    }

    /// Whether another plugin's element is left out, as this draws what it would.
    pub fn stands_in_for(&self, host: &Host, view: &View, element: Name, shows_instruments: bool) -> bool {
        let is_shown = || shows_instruments && self.is_on(host, view);
        element == radio::FILM
            || (element == const { Name::new("mission_icons") } && is_shown())
            || (element == const { Name::new("radio") } && is_shown() && self.cues().call.is_some())
    }

    /// Draws its own form of an instrument, and says whether it has one.
    pub fn draw(&self, name: &str, drawing: &Drawing) -> Result<bool> {
        let Some(art) = self.art(&drawing.game.host, drawing.view) else { return Ok(false) };
        let Some((_, draw)) = INSTRUMENTS.into_iter().chain(EXTRA_INSTRUMENTS).find(|&(own, _)| own == name) else {
            return Ok(false);
        };
        let context = drawing.context;
        let size = if context.settings.grows { SIZE } else { 1.0 };
        let scale = size * base_theme(context, drawing.frame)?.scale;
        draw(drawing, Brush::new(art, context.pen, drawing.frame, scale))?;
        Ok(true)
    }
}

impl Observer for RetailDisplay {
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        if self.style == Style::StarLancer {
            self.radar_range.follow(view);
            let are_objectives_open = self.are_objectives_open(view);
            self.cues.borrow_mut().follow(view, &events, are_objectives_open);
        }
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
