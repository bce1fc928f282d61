//! The painter that has every element draw itself, each in its place.

use crate::{context::Context, layout::Layout};
use sortie_sdk::{
    host::call,
    options,
    paint::{Frame, HudElementRef, Painter, ShotFlags, Theme},
    prelude::*,
};
use std::{cell::OnceCell, rc::Rc};

/// The size of the frame whose pixels are the layout's units.
const LAYOUT_WIDTH: f32 = 800.0;
const LAYOUT_HEIGHT: f32 = 600.0;

pub struct Display {
    context: Rc<Context>,
    /// It is read on the first frame, when every plugin has provided its elements.
    layout: OnceCell<Layout>,
    elements: Lookup<HudElementRef>,
}

impl Display {
    pub fn new(host: &Host, context: Rc<Context>) -> Self {
        Self { context, layout: OnceCell::new(), elements: host.lookup() }
    }

    /// The theme of an element that the layout does not mention.
    fn base_theme(&self, frame: &Frame) -> Result<Theme> {
        let settings = &self.context.settings;
        let colours = settings.palette.colours();
        let mut fit = (frame.width / LAYOUT_WIDTH).min(frame.height / LAYOUT_HEIGHT);
        if !settings.grows {
            fit = fit.min(1.0);
        }
        let view_flags = ShotFlags(self.context.scene.camera()?.flags);
        Ok(Theme {
            scale: fit * settings.scale as f32,
            instruments: view_flags.has(ShotFlags::INSTRUMENTS).into(),
            colour: colours.lines,
            sides: [colours.friend, colours.enemy, colours.neutral],
            origin: [frame.width / 2.0, frame.height / 2.0],
            ..Theme::default()
        })
    }
}

impl Painter for Display {
    fn paint(&self, view: &View, frame: &Frame) -> Result {
        let game = &self.context.game;
        if game.host.get(options::MENU_IS_OPEN) {
            return Ok(());
        }
        let seat = game.local_seat(view);
        let base_theme = self.base_theme(frame)?;
        let widest = self.context.settings.widest as f32;
        let layout = self.layout.get_or_init(|| Layout::read(&game.host, &self.elements.names(view)));
        for element in self.elements.all(view).iter() {
            if let Some(theme) = layout.theme_of(element.link().name(), base_theme, frame, widest) {
                call(element, |element| element.draw(view, frame, seat, &theme));
            }
        }
        Ok(())
    }
}
