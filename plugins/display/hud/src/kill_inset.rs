//! A small picture of a capital ship or an ace as it dies, with the way to it. Its origin is the middle of its top edge.

use crate::{
    context::{Context, Drawing, ORIGIN},
    hologram::Hologram,
    lettering::fitted_size,
    markers::draw_arrow,
};
use sortie_sdk::{
    events::{Destroyed, Exploded},
    libm,
    paint::{Align, Colour, WHITE, faded, on_circle},
    prelude::*,
};
use std::{cell::RefCell, f32::consts::TAU, rc::Rc};

/// How long it stays after the ship has blown apart, and how much of that it spends fading.
const AFTERMATH: Ticks = Ticks(300);
const FADE: Ticks = Ticks(50);
/// The most that it waits for the ship to blow apart.
const LONGEST_BURN: Ticks = Ticks(2000);
const WIDTH: f32 = 270.0;
const HEIGHT: f32 = 76.0;
const PICTURE_RADIUS: f32 = 44.0;
const TEXT_LEFT: f32 = 116.0;
/// How far its pieces fly, as a share of their distance from its middle.
const SCATTER: f32 = 0.45;
const FIRE: Colour = [1.0, 0.8, 0.45, 1.0];

struct Kill {
    ship: Object,
    model: &'static Model,
    title: String,
    /// What the player calls whoever destroyed it, if anybody did.
    killer: Option<String>,
    position: Vector,
    side: Side,
    since: u32,
    exploded_on: Option<u32>,
}

pub struct KillInset {
    context: Rc<Context>,
    /// It is not zero for a ship that an ace flies.
    aces: Column<u32>,
    kill: RefCell<Option<Kill>>,
}

impl KillInset {
    pub fn new(context: Rc<Context>) -> Result<Self> {
        let aces = context.game.host.column("sortie.ace")?;
        Ok(Self { context, aces, kill: RefCell::default() })
    }

    fn big_kill(&self, view: &View, &Destroyed { ship, by }: &Destroyed) -> Option<Kill> {
        let game = &self.context.game;
        let own_ship = game.local_seat(view).ship;
        let row = game.ships.read(view, ship);
        let is_big = row.class == const { Name::new("capital") } || self.aces.read(view, ship) != 0;
        let model = view.model(ship).filter(|_| is_big && ship != own_ship)?;
        let killer =
            if by == own_ship { Some("you".into()) } else { view.is_alive(by).then(|| self.context.title(view, by)) };
        Some(Kill {
            ship,
            model,
            title: self.context.title(view, ship),
            killer,
            position: view.position(ship),
            side: row.side,
            since: view.tick(),
            exploded_on: None,
        })
    }

    pub fn draw(&self, drawing: &Drawing) -> Result {
        let kill = self.kill.borrow();
        let Some(kill) = kill.as_ref() else { return Ok(()) };
        let since_blast = kill.exploded_on.map_or(0.0, |tick| (drawing.frame.time - f64::from(tick)).max(0.0) as f32);
        let opacity = ((AFTERMATH.0 as f32 - since_blast) / FADE.0 as f32).clamp(0.0, 1.0);
        let colour = faded(drawing.colour_of_side(kill.side), opacity);
        let sheet = drawing.sheet.without_outlines().moved([-WIDTH / 2.0, 0.0]);
        sheet.panel([0.0, 0.0, WIDTH, HEIGHT], colour)?;

        let picture = sheet.moved([TEXT_LEFT / 2.0, HEIGHT / 2.0]);
        let age = drawing.frame.time - f64::from(kill.since);
        let burst = (since_blast / AFTERMATH.0 as f32).sqrt();
        let is_aflame = kill.exploded_on.is_some() || libm::sin(0.25 * age) > 0.3;
        let hologram = Hologram {
            model: kill.model,
            highlighted_part: None,
            rotation: about_x(0.4) * about_y(1.2 + 0.0008 * age),
            radius: PICTURE_RADIUS / (1.0 + SCATTER * burst / 2.0),
            colour: if is_aflame { faded(FIRE, 1.0 - burst) } else { colour },
            scatter: SCATTER * burst,
        };
        drawing.context.holograms.draw(&picture, &hologram)?;
        if kill.exploded_on.is_some() {
            picture.arc(ORIGIN, 0.48 * HEIGHT * burst, [0.0, TAU], 1.5, faded(WHITE, 1.0 - burst))?;
        }

        let text_width = WIDTH - TEXT_LEFT - 8.0;
        let title = sheet.pen.0.translate(kill.title.as_str().into())?.to_uppercase();
        sheet.text(&title, [TEXT_LEFT, 26.0], Align::Left, fitted_size(&sheet, &title, 16.0, text_width)?, colour)?;
        let news = match &kill.killer {
            Some(killer) => tr!("Destroyed by {ship}", ship = killer),
            None => tr!("Destroyed").into(),
        };
        let white = faded(WHITE, opacity);
        sheet.text(&news, [TEXT_LEFT, 43.0], Align::Left, fitted_size(&sheet, &news, 12.0, text_width)?, white)?;
        let direction = drawing.direction_to(kill.position);
        draw_arrow(&sheet, on_circle([TEXT_LEFT + 7.0, 59.0], 5.0, direction), direction, 10.0, white)?;
        sheet.text(&drawing.range_text(kill.position)?, [TEXT_LEFT + 21.0, 63.0], Align::Left, 11.0, white)
    }
}

impl Observer for KillInset {
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        if !self.context.settings.kill_inset || !self.context.game.host.is_drawn() {
            return Ok(());
        }
        let mut shown = self.kill.borrow_mut();
        for destroyed in Destroyed::all(&events) {
            if let Some(kill) = self.big_kill(view, &destroyed) {
                *shown = Some(kill);
            }
        }
        let Some(kill) = shown.as_mut() else { return Ok(()) };
        if Exploded::all(&events).any(|exploded| exploded.ship == kill.ship) {
            kill.exploded_on = Some(view.tick());
        }
        let end = kill.exploded_on.map_or(kill.since + LONGEST_BURN.0, |tick| tick + AFTERMATH.0);
        if view.tick() >= end {
            *shown = None;
        }
        Ok(())
    }
}
