//! The display's say in how the mission runs: it stands still under the list of controls, and hurries through a lull.
//! All else is left to the front below, which as a rule is the menus.

use crate::{
    chat::Chat,
    compression::TimeCompression,
    context::Context,
    controls::{ControlList, SHOW_CONTROLS},
    display::base_theme,
};
use sortie_sdk::{
    abi::host::shell::{Front, Wishes},
    events::front::Pause,
    front::FrontChain,
    options,
    paint::{Align, Frame, WHITE},
    prelude::*,
};
use std::{cell::Cell, rc::Rc};

/// The name that it is provided under, and its rank, which is above that of the menus.
pub const NAME: &str = "hud";
pub const RANK: i32 = 1;

pub struct DisplayFront {
    context: Rc<Context>,
    controls: Rc<ControlList>,
    compression: Rc<TimeCompression>,
    chat: Rc<Chat>,
    chain: FrontChain,
    has_begun: Cell<bool>,
    /// Whether the pause key has paused a game that has no menus.
    is_paused: Cell<bool>,
}

fn standing_still() -> Wishes {
    Wishes { pauses: 1, takes_input: 1, ..Wishes::default() }.with_typing(false)
}

impl DisplayFront {
    pub fn new(
        context: Rc<Context>,
        controls: Rc<ControlList>,
        compression: Rc<TimeCompression>,
        chat: Rc<Chat>,
    ) -> Self {
        let chain = FrontChain::new(&context.game.host, NAME);
        Self { context, controls, compression, chat, chain, has_begun: Cell::default(), is_paused: Cell::default() }
    }

    /// Whether an input closes the list of controls: its own key does, and so does the pause key.
    fn closes_list(&self, input: &Event) -> bool {
        if let Some(pause) = Pause::from_event(input) {
            return pause.unfocused != Some(true);
        }
        self.context.is_press_of(SHOW_CONTROLS, input)
    }

    /// The host only pauses by itself when there is no front at all, so with none below, this one does it.
    fn stand_in_for_menus(&self, frame: &Frame, inputs: &[Event]) -> Result<Wishes> {
        for pause in Pause::all(inputs) {
            self.is_paused.set(!self.is_paused.get() || pause.unfocused == Some(true));
        }
        if !self.is_paused.get() {
            return Ok(Wishes::default());
        }
        let sheet = self.context.pen.sheet(&base_theme(&self.context, frame)?);
        sheet.text(tr!("PAUSED"), [0.0, -20.0], Align::Centre, 32.0, WHITE)?;
        let hint = self.context.with_keys("[pause] resumes  ·  [quit] quits")?;
        sheet.text(&hint, [0.0, 10.0], Align::Centre, 14.0, WHITE)?;
        Ok(standing_still())
    }
}

impl Front for DisplayFront {
    fn frame(&self, view: &View, frame: &Frame, inputs: RSlice<'_, Event>) -> Result<Wishes> {
        if self.chain.is_within_call() {
            return Ok(self.chain.call_next(view, frame, &inputs).unwrap_or_default());
        }
        let host = &self.context.game.host;
        if !self.has_begun.get() && (host.get(options::HURRIED) || host.get(options::RESUMED)) {
            // These are keys of the flight that is being caught up with.
            self.controls.close();
            self.compression.set(view, false);
        }
        if !host.get(options::HURRIED) {
            self.has_begun.set(true);
        }

        // A party that fails to answer must not take the display with it.
        if let Ok(Some(wishes)) = self.chat.frame(view, &inputs) {
            return Ok(wishes);
        }
        if self.controls.holds_mission(view) {
            // The display is hidden while a front has the input. Until then, the inputs are those that opened the list.
            let has_input = host.get(options::MENU_IS_OPEN);
            if has_input {
                self.controls.draw_page(frame, &base_theme(&self.context, frame)?)?;
            }
            if !has_input || !inputs.iter().any(|input| self.closes_list(input)) {
                return Ok(standing_still());
            }
            self.controls.close();
            return Ok(Wishes::default());
        }

        let mut wishes = match self.chain.call_next(view, frame, &inputs) {
            Some(wishes) => wishes,
            None => self.stand_in_for_menus(frame, &inputs)?,
        };
        if wishes.pauses != 0 {
            self.compression.set(view, false);
        }
        wishes.pace = wishes.pace.max(self.compression.pace());
        Ok(wishes)
    }
}
