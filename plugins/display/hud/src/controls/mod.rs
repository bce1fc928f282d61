//! The list of controls as they are bound now, and the hint on a player's first flight.

mod groups;
mod page;

use crate::{
    colours::backing,
    context::{Context, is_toggled, shows_instruments},
};
use sortie_sdk::{
    abi::host::registry::Binding,
    events::Message,
    options,
    paint::{Align, Frame, HudElement, Theme, WHITE, faded},
    prelude::*,
};
use std::{cell::Cell, rc::Rc};

pub const SHOW_CONTROLS: &str = "show_controls";

const HINT_TEXT: &str = tr!(
    "[yaw]: steer    [throttle_up] / [throttle_down]: throttle    [fire_guns]: fire    [show_controls]: all controls"
);
/// How long the hint stays once the player has the controls, and how much of that it spends fading.
const HINT_LIFE: Ticks = Ticks(1500);
const HINT_FADE: Ticks = Ticks(100);
/// How far down the frame the hint is, as a share of its height.
const HINT_DOWN: f32 = 0.28;

/// Which of an action's controls is named first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Preference {
    GamepadInUse,
    KeyboardOrMouse,
    /// A joystick's numbers mean little to a player.
    OtherDevice,
}

fn preference(control: &str, has_gamepad: bool) -> Preference {
    // A device's controls are `device/control`, but `/` alone is a key.
    let is_on_device = control.len() > 1 && control.contains('/');
    if has_gamepad && control.contains("pad/") {
        Preference::GamepadInUse
    } else if is_on_device {
        Preference::OtherDevice
    } else {
        Preference::KeyboardOrMouse
    }
}

/// The actions that have a control, each with its likeliest control first.
pub fn listed_bindings(host: &Host) -> Result<Vec<Binding>> {
    let has_gamepad = host.get(options::GAMEPAD);
    let mut bindings = host.bindings()?;
    bindings.retain(|binding| !binding.keys.is_empty());
    for binding in &mut bindings {
        binding.keys.sort_by_key(|control| preference(control, has_gamepad));
    }
    Ok(bindings)
}

pub struct ControlList {
    context: Rc<Context>,
    toggle: ActionId,
    is_open: Cell<bool>,
    /// How many more ticks of flight the hint has.
    hint_ticks_left: Cell<u32>,
}

impl ControlList {
    pub fn new(host: &Host, context: Rc<Context>) -> Result<Self> {
        let wants_hint = context.settings.hints && host.get(options::FIRST_FLIGHT);
        Ok(Self {
            context,
            toggle: host.action(SHOW_CONTROLS)?,
            is_open: Cell::new(false),
            hint_ticks_left: Cell::new(if wants_hint { HINT_LIFE.0 } else { 0 }),
        })
    }

    /// Whether the mission stands still for the list. It does in a window, with no other player to keep waiting.
    pub fn holds_mission(&self, view: &View) -> bool {
        self.is_open.get() && view.seat_count() == 1 && self.context.game.host.get(options::DEVICE)
    }

    pub fn close(&self) {
        self.is_open.set(false);
    }

    /// Draws the list over a mission that stands still.
    pub fn draw_page(&self, frame: &Frame, theme: &Theme) -> Result {
        page::draw(&self.context, frame, theme, true)
    }

    fn draw_hint(&self, frame: &Frame, theme: &Theme) -> Result {
        let pen = self.context.pen;
        let hint = self.context.with_keys(HINT_TEXT)?;
        let size = 12.0 * theme.scale;
        let opacity = (self.hint_ticks_left.get() as f32 / HINT_FADE.0 as f32).min(1.0);
        let x = frame.width / 2.0;
        let y = frame.height * HINT_DOWN;
        let half_width = pen.measure(&hint, size)? / 2.0 + size;
        let area = [x - half_width, y - 1.4 * size, x + half_width, y + 0.7 * size];
        pen.rectangle(area, backing(0.8 * opacity))?;
        pen.text(&hint, [x, y], Align::Centre, size, faded(WHITE, opacity))
    }
}

impl Observer for ControlList {
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        // A mission that teaches has hints of its own.
        if Message::all(&events).any(|message| !message.text.is_empty()) {
            self.hint_ticks_left.set(0);
        }
        // A recording has the key that opened the list, but not the one that closed it.
        if is_toggled(view, self.toggle) && !self.context.game.host.get(options::WATCHING) {
            self.is_open.set(!self.is_open.get());
            self.hint_ticks_left.set(0);
        }
        let game = &self.context.game;
        let is_launching = game.launches.read(view, game.local_seat(view).ship).style != Name::NONE;
        if !is_launching {
            self.hint_ticks_left.set(self.hint_ticks_left.get().saturating_sub(1));
        }
        Ok(())
    }
}

impl HudElement for ControlList {
    fn draw(&self, _: &View, frame: &Frame, seat: &Seat, theme: &Theme) -> Result {
        if self.is_open.get() {
            page::draw(&self.context, frame, theme, false)?;
        } else if self.hint_ticks_left.get() > 0 && shows_instruments(seat, theme) {
            self.draw_hint(frame, theme)?;
        }
        Ok(())
    }
}
