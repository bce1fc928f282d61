//! What the elements draw with: one [`Context`] for the mission, and a [`Drawing`] for each element on each frame.

use crate::{
    Settings,
    colours::ThemeColours,
    controls,
    hologram::Holograms,
    retail::RetailDisplay,
    screens::{Dashboard, Screen},
};
use sortie_sdk::{
    abi::{
        game::{radio::RadioRef, seat::Attendance},
        host::registry::Binding,
    },
    events::front::Press,
    host::{HOST, call},
    libm,
    math::seen_from,
    paint::{Camera, Colour, Frame, HudElement, Pen, Point, Ruler, SceneRef, Sheet, Theme},
    prelude::*,
    radio::speaker_for,
    words::{spoken, verbatim},
};
use std::{cell::Cell, rc::Rc};

/// The origin of a sheet.
pub const ORIGIN: Point = [0.0, 0.0];

/// A player's name is cut short after this many letters, so that it fits the panels.
const LONGEST_NAME: usize = 14;

/// What every element shares.
pub struct Context {
    pub game: Combat,
    pub pen: Pen,
    pub scene: SceneRef,
    pub settings: Settings,
    pub holograms: Holograms,
    pub retail: Rc<RetailDisplay>,
    /// The bindings that the player is told of, each with its likeliest control first.
    pub bindings: Vec<Binding>,
    /// The cockpit's screen that the element now being drawn is on, if it is on one.
    pub screen: Cell<Option<Screen>>,
    /// The cockpit's screens in the frame that is being drawn, if it has them.
    pub dashboard: Cell<Option<Dashboard>>,
    /// A bit for each seat whose player has a bad connection.
    pub bad_connections: Cell<u32>,
    radios: Lookup<RadioRef>,
    /// For each ship, a bit for each side that has scanned it.
    scanned_by: Column<u32>,
}

impl Context {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            game: Combat::new(host)?,
            pen: Pen::new(host)?,
            scene: host.need(HOST)?,
            settings: host.settings()?,
            holograms: Holograms::default(),
            retail: Rc::new(RetailDisplay::new(host, host.settings::<Settings>()?.style)?),
            bindings: controls::listed_bindings(host)?,
            screen: Cell::default(),
            dashboard: Cell::default(),
            bad_connections: Cell::default(),
            radios: host.lookup(),
            scanned_by: host.column("sortie.scanned_by")?,
        })
    }

    fn radio(&self, view: &View) -> Option<RadioRef> {
        self.radios.get(view, const { Name::new("radio") })
    }

    /// Translates a text, and puts the player's own key in place of each `[action]`.
    pub fn with_keys(&self, text: &str) -> Result<String> {
        self.pen.with_keys(text, &self.bindings)
    }

    /// Whether an input is a fresh press of one of an action's controls.
    pub fn is_press_of(&self, action: &str, input: &Event) -> bool {
        let Some(press) = Press::from_event(input).filter(|press| press.repeat != Some(true)) else { return false };
        let with_modifier = Name::new(&format!("{}{}", press.modifier.as_deref().unwrap_or_default(), press.control));
        let own_bindings = self.bindings.iter().filter(|binding| &*binding.action == action);
        let mut keys = own_bindings.flat_map(|binding| &binding.keys).map(|key| Name::new(key));
        keys.any(|key| key == Name::new(&press.control) || key == with_modifier)
    }

    /// A mission's words as the player reads them, with their own keys, and distances at their own scale.
    pub fn written_out(&self, text: &str, theme: &Theme) -> Result<String> {
        self.with_keys(&Ruler::of(theme).with_distances(&self.pen, text)?)
    }

    /// What the player calls a ship that has no title: a small one by its pilot's name on the air, and a capital ship
    /// by its own.
    pub fn title(&self, view: &View, ship: Object) -> String {
        if let Some(name) = self.player_name(view, ship) {
            return name;
        }
        if let Some(title) = self.game.given_title(view, ship) {
            return title;
        }
        if !self.game.is(view, ship, ShipFlags::CAPITAL)
            && let Some(radio) = self.radio(view)
            && let Some(call_sign) = call(&radio, |radio| radio.title(view, ship))
        {
            return spoken(&call_sign);
        }
        spoken(&view.name_of(ship))
    }

    /// What the player's side has found in a ship, if it has scanned it and found anything.
    pub fn known_cargo(&self, view: &View, ship: Object) -> Option<String> {
        let side = self.game.side_of_seat(view, view.local_seat());
        let is_known = self.scanned_by.read(view, ship).checked_shr(side.0)? & 1 == 1;
        self.game.cargo(view, ship).filter(|cargo| is_known && !cargo.is_empty())
    }

    /// The name of the player whose ship it is, if they have given one.
    pub fn player_name(&self, view: &View, ship: Object) -> Option<String> {
        let occupant = self.game.occupants.read(view, self.game.seat_of(view, ship)?);
        let name = occupant.name();
        match name.char_indices().nth(LONGEST_NAME) {
            _ if name.is_empty() => None,
            Some((end, _)) => Some(verbatim(&format!("{}…", name[..end].trim_end()))),
            None => Some(verbatim(name)),
        }
    }

    /// What marks a ship as a player's: `P1` for the first seat's. A seat that nobody has taken has none.
    pub fn player_tag(&self, view: &View, ship: Object) -> Result<Option<String>> {
        match self.game.seat_of(view, ship) {
            Some(seat) if self.game.occupants.read(view, seat).attendance != Attendance::EMPTY => {
                Ok(Some(tr!("P{seat}", seat = seat + 1)))
            }
            _ => Ok(None),
        }
    }

    /// A ship's title, after its tag if it is a player's.
    pub fn tagged_title(&self, view: &View, ship: Object) -> Result<String> {
        let title = self.title(view, ship);
        match self.player_tag(view, ship)? {
            Some(tag) => Ok(tr!("{player} {ship}", player = tag, ship = title)),
            None => Ok(title),
        }
    }

    /// The ship that is on the player's radio, if it can be seen.
    pub fn speaker(&self, view: &View) -> Option<Object> {
        let mut ship = call(&self.radio(view)?, |radio| speaker_for(radio, view.local_seat()))??;
        if ship == Object::NONE && !self.settings.radar_speaker {
            // The original takes a speaker with no ship for the mission's first ship.
            ship = view.objects().next()?;
        }
        let is_visible = self.game.is_intact(view, ship) && !self.game.is(view, ship, ShipFlags::CLOAKED);
        is_visible.then_some(ship)
    }
}

/// What a ship is to the player who is looking at it.
#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    Friend,
    Enemy,
    Neutral,
}

/// One frame of one element.
#[derive(Clone, Copy)]
pub struct Drawing<'a> {
    pub context: &'a Context,
    pub game: &'a Combat,
    pub view: &'a View,
    pub frame: &'a Frame,
    pub seat: &'a Seat,
    pub theme: &'a Theme,
    pub sheet: Sheet,
    pub camera: Camera,
}

impl Drawing<'_> {
    /// The moment that the frame shows.
    pub fn when(&self) -> When {
        When::Drawn(self.frame.blend)
    }

    /// The place at which an object is drawn.
    pub fn place(&self, object: Object) -> Place {
        self.view.place_at(object, self.when())
    }

    /// The point at which an object's middle is drawn.
    pub fn position(&self, object: Object) -> Vector {
        self.place(object).translation.vector
    }

    pub fn relation_to(&self, ship: Object) -> Relation {
        self.relation_to_side(self.game.ships.read(self.view, ship).side)
    }

    fn relation_to_side(&self, side: Side) -> Relation {
        match self.game.stance(self.view, self.view.local_seat(), side) {
            Side::FRIENDLY => Relation::Friend,
            Side::HOSTILE => Relation::Enemy,
            _ => Relation::Neutral,
        }
    }

    pub fn colour_of(&self, ship: Object) -> Colour {
        self.colour_of_side(self.game.ships.read(self.view, ship).side)
    }

    pub fn colour_of_side(&self, side: Side) -> Colour {
        match self.relation_to_side(side) {
            Relation::Friend => self.theme.friend(),
            Relation::Enemy => self.theme.enemy(),
            Relation::Neutral => self.theme.neutral(),
        }
    }

    /// The weapons of the player's ship.
    pub fn arms(&self) -> Option<&Arms> {
        self.game.arms.get(self.view, self.seat.ship)
    }

    /// The player's target, if they have one.
    pub fn target(&self) -> Option<Aim> {
        let aim = self.game.aims.read(self.view, self.seat.ship);
        self.game.is_intact(self.view, aim.target).then_some(aim)
    }

    /// How far a point is from the player's ship.
    pub fn distance_to(&self, point: Vector) -> f64 {
        (point - self.view.position(self.seat.ship)).norm()
    }

    /// The distance to a point, as it is written: `120 m`.
    pub fn range_text(&self, point: Vector) -> Result<String> {
        self.sheet.distance(self.distance_to(point))
    }

    /// Whether the element is on one of the cockpit's screens, where it needs no backing of its own.
    pub fn is_on_screen(&self) -> bool {
        self.context.screen.get().is_some()
    }

    /// The way to turn to a point, in radians clockwise from the right.
    pub fn direction_to(&self, point: Vector) -> f32 {
        let seen = seen_from(&self.camera.pose.na(), point);
        libm::atan2(seen.y, seen.x) as f32
    }
}

/// Whether the player is in a forward view of their own, and no launch has locked the camera.
pub fn shows_instruments(seat: &Seat, theme: &Theme) -> bool {
    theme.instruments != 0 && seat.view == Name::NONE
}

/// Whether a key that turns something on and off has been pressed an odd number of times on this tick.
pub fn is_toggled(view: &View, action: ActionId) -> bool {
    view.action(view.local_seat(), action).presses % 2 == 1
}

type DrawFn = Box<dyn Fn(&Drawing) -> Result>;

/// An element that is only drawn while the view [shows instruments](shows_instruments).
pub struct Instrument {
    pub context: Rc<Context>,
    pub draw: DrawFn,
}

impl HudElement for Instrument {
    fn draw(&self, view: &View, frame: &Frame, seat: &Seat, theme: &Theme) -> Result {
        if !shows_instruments(seat, theme) {
            return Ok(());
        }
        let context = &*self.context;
        let mut sheet = context.pen.sheet(theme);
        if let Some(screen) = context.screen.get() {
            sheet = sheet.slanted(screen.axes).without_outlines();
        }
        let camera = context.scene.camera()?;
        (self.draw)(&Drawing { context, game: &context.game, view, frame, seat, theme, sheet, camera })
    }
}
