//! The list of controls as they are bound now, and the hint on a player's first flight.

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
    words::rank_of_action,
};
use std::{cell::Cell, rc::Rc};

pub const SHOW_CONTROLS: &str = "show_controls";

const HINT_TEXT: &str =
    "[yaw]: steer    [throttle_up] / [throttle_down]: throttle    [fire_guns]: fire    [show_controls]: all controls";
/// How long the hint stays once the player has the controls, and how much of that it spends fading.
const HINT_LIFE: Ticks = Ticks(1500);
const HINT_FADE: Ticks = Ticks(100);
/// How far down the frame the hint is, as a share of its height.
const HINT_DOWN: f32 = 0.28;

const COLUMNS: usize = 3;
const COLUMN_WIDTH: f32 = 256.0;
const ROW_HEIGHT: f32 = 17.0;
/// How far into its column each key's name ends.
const KEY_WIDTH: f32 = 82.0;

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

/// The bindings that the list shows, in its order. The radio's menu shows its own keys.
pub fn listed_bindings(host: &Host) -> Result<Vec<Binding>> {
    let has_gamepad = host.get(options::GAMEPAD);
    let mut bindings = host.bindings()?;
    bindings.retain(|binding| !binding.keys.is_empty() && !binding.action.starts_with("comms_"));
    for binding in &mut bindings {
        binding.keys.sort_by_key(|control| preference(control, has_gamepad));
    }
    bindings.sort_by_key(|binding| rank_of_action(&binding.action));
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

    fn draw_list(&self, frame: &Frame, theme: &Theme) -> Result {
        let bindings = &self.context.bindings;
        let rows = bindings.len().div_ceil(COLUMNS);
        let half_width = COLUMN_WIDTH * COLUMNS as f32 / 2.0 + 10.0;
        let half_height = ROW_HEIGHT * rows as f32 / 2.0 + 24.0;

        // It is a little larger than the rest of the display, if the frame has room for that.
        let widest_scale = frame.width / (2.0 * half_width + 12.0);
        let tallest_scale = frame.height / (2.0 * half_height + 12.0);
        let scale = (1.2 * theme.scale).min(widest_scale).min(tallest_scale);
        let sheet = self.context.pen.sheet(&Theme { scale, ..*theme });

        let area = [-half_width, -half_height, half_width, half_height];
        sheet.rectangle(area, backing(0.85))?;
        sheet.panel(area, theme.colour)?;
        sheet.heading("Controls", [0.0, 20.0 - half_height], Align::Centre, theme.colour)?;
        for (index, binding) in bindings.iter().enumerate() {
            let x = (index / rows) as f32 * COLUMN_WIDTH + KEY_WIDTH - half_width;
            let y = (index % rows) as f32 * ROW_HEIGHT + 44.0 - half_height;
            let key = self.context.pen.control_name(&binding.keys[0])?;
            sheet.text(&key, [x, y], Align::Right, 11.0, theme.colour)?;
            sheet.text(&binding.help, [x + 8.0, y], Align::Left, 11.0, WHITE)?;
        }
        Ok(())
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
        pen.rectangle(area, [0.0, 0.0, 0.0, 0.5 * opacity])?;
        pen.text(&hint, [x, y], Align::Centre, size, faded(WHITE, opacity))
    }
}

impl Observer for ControlList {
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        // A mission that teaches has hints of its own.
        if Message::all(&events).any(|message| !message.text.is_empty()) {
            self.hint_ticks_left.set(0);
        }
        if is_toggled(view, self.toggle) {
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
            self.draw_list(frame, theme)?;
        } else if self.hint_ticks_left.get() > 0 && shows_instruments(seat, theme) {
            self.draw_hint(frame, theme)?;
        }
        Ok(())
    }
}
