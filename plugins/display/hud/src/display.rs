//! The painter that has every element draw itself, each in its place.

use crate::{
    context::{Context, shows_instruments},
    layout::{Layout, Placed, Surroundings},
    screens::Dashboard,
};
use sortie_sdk::{
    abi::game::{camera::CockpitRef, hud::SpectatingRef},
    host::call,
    math::nose,
    options,
    paint::{Camera, Frame, HudElementRef, Painter, Point, ShotFlags, Theme, project},
    prelude::*,
};
use std::{cell::OnceCell, rc::Rc};

/// The size of the frame whose pixels are the layout's units.
const LAYOUT_WIDTH: f32 = 800.0;
const LAYOUT_HEIGHT: f32 = 600.0;

/// The elements that a player who is out of the mission is shown of the seat that they watch.
const WATCHERS_ELEMENTS: [&str; 13] = [
    "contacts",
    "players",
    "goal",
    "target_box",
    "enemy_torpedoes",
    "escorts",
    "own_ship",
    "power",
    "wing",
    "weapons",
    "target",
    "radar",
    "objectives",
];

pub struct Display {
    context: Rc<Context>,
    /// It is read on the first frame, when every plugin has provided its elements.
    layout: OnceCell<Layout>,
    elements: Lookup<HudElementRef>,
    cockpits: Lookup<CockpitRef>,
    spectators: Lookup<SpectatingRef>,
}

/// The theme of an element that the layout does not mention.
pub fn base_theme(context: &Context, frame: &Frame) -> Result<Theme> {
    let settings = &context.settings;
    let colours = settings.palette.colours();
    let mut fit = (frame.width / LAYOUT_WIDTH).min(frame.height / LAYOUT_HEIGHT);
    if !settings.grows {
        fit = fit.min(1.0);
    }
    let view_flags = ShotFlags(context.scene.camera()?.flags);
    let theme = Theme {
        scale: fit * settings.scale as f32,
        instruments: view_flags.has(ShotFlags::INSTRUMENTS).into(),
        colour: colours.lines,
        sides: [colours.friend, colours.enemy, colours.neutral],
        origin: [frame.width / 2.0, frame.height / 2.0],
        ..Theme::default()
    };
    Ok(theme.with_true_scale(settings.true_scale))
}

/// How many pixels from the middle a ship's nose points, unless that is behind the camera.
fn nose_offset(view: &View, frame: &Frame, camera: &Camera, ship: Object) -> Option<Point> {
    if !ShotFlags(camera.flags).has(ShotFlags::HEAD_TURNED) {
        return Some([0.0, 0.0]);
    }
    let ahead = camera.pose.position.na() + nose(&view.place_at(ship, When::Drawn(frame.blend)));
    let [x, y] = project(camera, frame, ahead)?;
    Some([x - frame.width / 2.0, y - frame.height / 2.0])
}

impl Display {
    pub fn new(host: &Host, context: Rc<Context>) -> Self {
        Self {
            context,
            layout: OnceCell::new(),
            elements: host.lookup(),
            cockpits: host.lookup(),
            spectators: host.lookup(),
        }
    }

    /// The seat that the player watches, if they are out of the mission and its ship is still there.
    fn watched_seat(&self, view: &View) -> Option<Seat> {
        let spectator = self.spectators.get(view, const { Name::new("spectating") })?;
        let number = call(&spectator, |spectator| spectator.watched_seat())?.into_option()?;
        let game = &self.context.game;
        let seat = game.seats.read(view, number as usize);
        // A watcher is not shown that player's cutaways.
        game.is_intact(view, seat.ship).then_some(Seat { view: Name::NONE, ..seat })
    }
}

impl Painter for Display {
    fn paint(&self, view: &View, frame: &Frame) -> Result {
        let Context { game, settings, scene, .. } = &*self.context;
        if game.host.get(options::MENU_IS_OPEN) {
            return Ok(());
        }
        let seat = game.local_seat(view);
        let camera = scene.camera()?;
        let has_screens = settings.screens && !self.context.retail.is_on(&game.host, view);
        let surroundings = Surroundings {
            frame,
            base: base_theme(&self.context, frame)?,
            widest: settings.widest as f32,
            dashboard: if has_screens { Dashboard::find(view, &self.cockpits, &camera, frame) } else { None },
            nose_offset: nose_offset(view, frame, &camera, seat.ship),
        };
        self.context.dashboard.set(surroundings.dashboard);
        let layout = self.layout.get_or_init(|| Layout::read(&game.host, &self.elements.names(view)));
        let watched = self.watched_seat(view);
        let has_instruments = shows_instruments(seat, &surroundings.base);
        for element in self.elements.all(view).iter() {
            if self.context.retail.stands_in_for(&game.host, view, element.link().name(), has_instruments) {
                continue;
            }
            if let Some(Placed { theme, screen }) = layout.place(element.link().name(), &surroundings) {
                self.context.screen.set(screen);
                match watched.as_ref().filter(|_| WATCHERS_ELEMENTS.contains(&element.link().text())) {
                    Some(watched) => {
                        let theme = Theme { instruments: 1, ..theme };
                        call(element, |element| element.draw(view, frame, watched, &theme))
                    }
                    None => call(element, |element| element.draw(view, frame, seat, &theme)),
                };
            }
        }
        Ok(())
    }
}
