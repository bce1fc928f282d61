//! The display. Each piece of it is a named element, which a mod can move, replace or add to: `docs/display.md`.

mod alerts;
mod controls;
mod date;
mod hologram;
mod instruments;
mod ladders;
mod layout;
mod markers;
mod notices;
mod panels;
mod radar;
mod status;

use sortie_sdk::{
    abi::game::radio::RadioRef,
    host::{HOST, call},
    paint::{
        Camera, Colour, Frame, HudElement, HudElementRef, Painter, PainterRef, Pen, SceneRef, Sheet, ShotFlags, Theme,
        painter,
    },
    prelude::*,
    words::spoken,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "hud",
    description: "Draws the display: instruments, radar, target, warnings, objectives and the list of controls.",
    needs: ["missions"],
    presentation: true,
    settings: [Settings::KEYS, layout::LayoutFile::KEYS, layout::Placing::KEYS, ladders::MissionKeys::KEYS, panels::TypeKeys::KEYS],
    actions: [
        action(controls::SHOW, "Show these controls", &["F1"]),
        action("show_objectives", "Show all objectives", &["B"]),
        action("radar_range", "Radar range", &["V"]),
        action("show_ladders", "Pitch and heading ladders", &["F3"]),
    ],
    start: start,
}

sortie_sdk::choice! {
    pub enum Palette {
        /// Amber, with green friends and red enemies.
        Amber = "amber",
        /// White, with blue friends and orange enemies, for eyes that confuse red and green.
        ColourBlind = "colour_blind",
    }
}

sortie_sdk::settings! {
    pub struct Settings {
        /// The display's size, where 1 is the usual.
        #[setting(default = 1.0, range = 0.5..=2.0)]
        scale: f64,
        /// Whether the display grows with the window. The original's is always the same number of pixels.
        #[switch(improvement, original = false, improved = true)]
        grows: bool,
        /// On a wider screen than this, as width over height, the display keeps to the middle.
        #[setting(default = 2.0, range = 1.3..=10.0)]
        widest: f64,
        /// Its colours.
        #[setting(default = Palette::Amber)]
        palette: Palette,
        /// Whether a player's first flight shows how to steer.
        #[setting(default = true)]
        hints: bool,
        /// Whether the mark at the frame's edge lies on the line to the target. The original's starts from the wrong height.
        #[switch(improvement, original = false, improved = true)]
        true_edge_marker: bool,
        /// Whether a speaker who has no ship leaves the radar alone, and does not mark the mission's first ship.
        #[switch(fix, original = false, improved = true)]
        radar_speaker: bool,
    }
}

/// The display shows this many units as a kilometre.
const KILOMETRE: f64 = 1000.0;
const SHIELD: Colour = [0.45, 0.78, 1.0, 1.0];

/// What every element draws with.
struct Kit {
    game: Combat,
    pen: Pen,
    scene: SceneRef,
    radios: Lookup<RadioRef>,
    settings: Settings,
    holograms: hologram::Holograms,
}

/// One frame of one element.
#[derive(Clone, Copy)]
struct Drawing<'a> {
    kit: &'a Kit,
    game: &'a Combat,
    view: &'a View,
    frame: &'a Frame,
    seat: &'a Seat,
    theme: &'a Theme,
    sheet: Sheet,
    camera: Camera,
}

impl Drawing<'_> {
    fn when(&self) -> When {
        When::Drawn(self.frame.blend)
    }

    fn place(&self, object: Object) -> Place {
        self.view.place_at(object, self.when())
    }

    fn colour_of(&self, ship: Object) -> Colour {
        self.theme.sides[(self.game.ships.read(self.view, ship).side.0 as usize).min(2)]
    }

    /// Lit for half of each so many ticks.
    fn flashes(&self, period: u32) -> bool {
        self.view.tick() % period < period / 2
    }

    /// The player's target, if they have one.
    fn target(&self) -> Option<Aim> {
        Some(self.game.aims.read(self.view, self.seat.ship)).filter(|aim| self.game.is_intact(self.view, aim.target))
    }

    fn range(&self, to: Vector) -> Result<String> {
        self.kit
            .pen
            .fill("{} km", &[&format_args!("{:.0}", (to - self.view.position(self.seat.ship)).norm() / KILOMETRE)])
    }
}

impl Kit {
    fn radio(&self, view: &View) -> Option<RadioRef> {
        self.radios.get(view, const { Name::new("radio") })
    }

    /// What the player calls a ship.
    fn title(&self, view: &View, ship: Object) -> String {
        let is_capital = self.game.is(view, ship, ShipFlags::CAPITAL);
        let on_air =
            self.radio(view).filter(|_| !is_capital).and_then(|radio| call(&radio, |radio| radio.title(view, ship)));
        spoken(&on_air.map_or_else(|| view.name_of(ship), Into::into))
    }

    /// The ship that is on the air, if it can be seen.
    fn speaker(&self, view: &View) -> Option<Object> {
        let ship = call(&self.radio(view)?, RadioRef::speaker)?.into_option()?;
        let ship = if ship == Object::NONE && !self.settings.radar_speaker { view.objects().next()? } else { ship };
        (self.game.is_intact(view, ship) && !self.game.is(view, ship, ShipFlags::CLOAKED)).then_some(ship)
    }
}

/// An element that shows in the player's own forward views, once a launch has given the camera back.
struct Instrument(Rc<Kit>, Draw);

type Draw = Box<dyn Fn(&Drawing) -> Result>;

impl HudElement for Instrument {
    fn draw(&self, view: &View, frame: &Frame, seat: &Seat, theme: &Theme) -> Result {
        if theme.instruments == 0 || seat.view != Name::NONE {
            return Ok(());
        }
        let kit = &*self.0;
        self.1(&Drawing {
            kit,
            game: &kit.game,
            view,
            frame,
            seat,
            theme,
            sheet: kit.pen.sheet(theme),
            camera: kit.scene.camera()?,
        })
    }
}

fn start(host: &Host) -> Result {
    let (game, pen, scene) = (Combat::new(host)?, Pen::new(host)?, host.need(HOST)?);
    let kit = Rc::new(Kit {
        game,
        pen,
        scene,
        radios: host.lookup(),
        settings: host.settings()?,
        holograms: Default::default(),
    });
    let instrument = |name: &str, rank: i32, draw: Draw| {
        host.provide_ranked(name, rank, HudElementRef::of(Instrument(kit.clone(), draw)))
    };
    let controls = Rc::new(controls::ControlList::new(host, kit.clone())?);
    let (notices, hits) =
        (Rc::new(notices::Notices::new(host, kit.clone(), controls.clone())?), Rc::new(alerts::Hits::new(kit.clone())));
    let (radar, ladders) = (Rc::new(radar::Radar::new(host)?), Rc::new(ladders::Ladders::new(host)?));
    host.provide("controls", ObserverRef::of(controls.clone()))?;
    host.provide("notices", ObserverRef::of(notices.clone()))?;
    host.provide("hits", ObserverRef::of(hits.clone()))?;
    host.provide("radar", ObserverRef::of(radar.clone()))?;
    host.provide("ladders", ObserverRef::of(ladders.clone()))?;

    instrument("hits", -30, Box::new(move |drawing| hits.draw(drawing)))?;
    instrument("ladders", -20, Box::new(move |drawing| ladders.draw(drawing)))?;
    for (name, rank, draw) in [
        ("contacts", -12, markers::contacts as fn(&Drawing) -> Result),
        ("home", -11, markers::home),
        ("goal", -11, markers::goal),
        ("target_box", -10, markers::target),
        ("lead", -10, markers::lead),
        ("reticle", -5, instruments::reticle),
        ("speed", -5, instruments::speed),
        ("energy", -5, instruments::energy),
        ("fuel", -5, instruments::fuel),
        ("lights", -1, alerts::lights),
        ("own_ship", -1, status::own_ship),
        ("power", -1, status::power),
        ("wing", -1, status::wing),
        ("weapons", -1, panels::weapons),
        ("target", -1, panels::target),
    ] {
        instrument(name, rank, Box::new(draw))?;
    }
    let (keys, objectives) = (controls.clone(), notices.clone());
    instrument("radar", -1, Box::new(move |drawing| radar.draw(drawing)))?;
    instrument("warnings", -1, Box::new(move |drawing| alerts::warnings(drawing, &keys)))?;
    instrument("objectives", -1, Box::new(move |drawing| objectives.draw_objectives(drawing)))?;
    host.provide("messages", HudElementRef::of(notices))?;
    host.provide("date", HudElementRef::of(date::Date(kit.clone())))?;
    host.provide_ranked("controls", 100, HudElementRef::of(controls))?;
    host.provide_ranked(
        "hud",
        painter::DISPLAY,
        PainterRef::of(Display { kit, layout: Default::default(), elements: host.lookup() }),
    )
}

struct Display {
    kit: Rc<Kit>,
    layout: std::cell::OnceCell<layout::Layout>,
    elements: Lookup<HudElementRef>,
}

impl Painter for Display {
    fn paint(&self, view: &View, frame: &Frame) -> Result {
        let (Kit { game, scene, settings, .. }, seat) = (&*self.kit, self.kit.game.local_seat(view));
        if game.host.option("menu_is_open").is_true() {
            return Ok(());
        }
        let (colour, sides) = match settings.palette {
            Palette::Amber => {
                ([1.0, 0.72, 0.3, 1.0], [[0.42, 1.0, 0.6, 1.0], [1.0, 0.32, 0.26, 1.0], [0.8, 0.82, 0.88, 1.0]])
            }
            Palette::ColourBlind => {
                ([0.9, 0.92, 0.95, 1.0], [[0.3, 0.68, 1.0, 1.0], [1.0, 0.62, 0.0, 1.0], [0.7, 0.7, 0.7, 1.0]])
            }
        };
        let fitting = (frame.width / 800.0).min(frame.height / 600.0);
        let scale = if settings.grows { fitting } else { fitting.min(1.0) } * settings.scale as f32;
        let instruments = ShotFlags(scene.camera()?.flags).has(ShotFlags::INSTRUMENTS).into();
        let theme = Theme {
            scale,
            instruments,
            colour,
            sides,
            origin: [frame.width / 2.0, frame.height / 2.0],
            ..Theme::default()
        };
        let layout = self.layout.get_or_init(|| layout::Layout::read(&game.host, &self.elements.names(view)));
        for element in self.elements.all(view).iter() {
            if let Some(theme) = layout.theme_of(element.link().name(), theme, frame, settings.widest as f32) {
                call(element, |element| element.draw(view, frame, seat, &theme));
            }
        }
        Ok(())
    }
}
