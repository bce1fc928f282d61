//! The list of controls as they are bound now, and the hint on a player's first flight.

use crate::Kit;
use sortie_sdk::{
    abi::host::registry::Binding,
    game::LOCAL_SEAT,
    paint::{Align, Frame, HudElement, Theme, WHITE, faded},
    prelude::*,
    words::spoken_control,
};
use std::{cell::Cell, rc::Rc};

pub const SHOW: &str = "show_controls";
/// How long the hint stays once the player has the controls.
const HINT: Ticks = Ticks(1500);
const HINT_TEXT: &str =
    "[yaw]: steer    [throttle_up] / [throttle_down]: throttle    [fire_guns]: fire    [show_controls]: all controls";
/// The list has this many columns.
const COLUMNS: usize = 3;

pub struct ControlList {
    kit: Rc<Kit>,
    show: ActionId,
    bindings: Vec<Binding>,
    is_open: Cell<bool>,
    /// How many more ticks of flight the hint has.
    hint_left: Cell<u32>,
}

impl ControlList {
    pub fn new(host: &Host, kit: Rc<Kit>) -> Result<Self> {
        let hint_left = Cell::new(if kit.settings.hints && host.option("first_flight").is_true() { HINT.0 } else { 0 });
        let mut bindings = host.bindings()?;
        // With a gamepad plugged in its controls come first. A joystick's numbers mean little to a player, so they come last.
        let rank = |key: &str| {
            if key.contains("pad/") && host.option("gamepad").is_true() {
                0
            } else {
                1 + u8::from(key.len() > 1 && key.contains('/'))
            }
        };
        bindings.iter_mut().for_each(|binding| binding.keys.sort_by_key(|key| rank(key)));
        bindings.retain(|binding| !binding.keys.is_empty() && !binding.action.starts_with("comms_"));
        bindings.sort_by_key(|binding| sortie_sdk::words::rank_of_action(&binding.action));
        Ok(Self { show: host.action(SHOW)?, bindings, kit, is_open: Cell::new(false), hint_left })
    }

    pub fn with_keys(&self, text: &str) -> Result<String> {
        self.kit.pen.with_keys(text, &self.bindings)
    }

    fn draw_list(&self, frame: &Frame, theme: &Theme) -> Result {
        const WIDTH: f32 = 256.0;
        let rows = self.bindings.len().div_ceil(COLUMNS);
        let [half_width, half_height] = [WIDTH * COLUMNS as f32 / 2.0 + 10.0, 8.5 * rows as f32 + 24.0];
        let scale = (frame.width / (2.0 * half_width + 12.0))
            .min(frame.height / (2.0 * half_height + 12.0))
            .min(1.2 * theme.scale);
        let sheet = self.kit.pen.sheet(&Theme { scale, ..*theme });
        sheet.rectangle([-half_width, -half_height, half_width, half_height], [0.015, 0.025, 0.04, 0.85])?;
        sheet.panel([-half_width, -half_height, half_width, half_height], theme.colour)?;
        sheet.heading("Controls", [0.0, 20.0 - half_height], Align::Centre, theme.colour)?;
        for (index, binding) in self.bindings.iter().enumerate() {
            let [x, y] =
                [(index / rows) as f32 * WIDTH + 82.0 - half_width, (index % rows) as f32 * 17.0 + 44.0 - half_height];
            sheet.text(&spoken_control(&binding.keys[0]), [x, y], Align::Right, 11.0, theme.colour)?;
            sheet.text(&binding.help, [x + 8.0, y], Align::Left, 11.0, WHITE)?;
        }
        Ok(())
    }
}

impl Observer for ControlList {
    fn observe(&self, view: &View, _: RSlice<'_, Event>) -> Result {
        if view.action(LOCAL_SEAT, self.show).presses % 2 == 1 {
            self.is_open.set(!self.is_open.get());
            self.hint_left.set(0);
        }
        let seat = self.kit.game.local_seat(view);
        if self.kit.game.launches.read(view, seat.ship).style == Name::NONE {
            self.hint_left.set(self.hint_left.get().saturating_sub(1));
        }
        Ok(())
    }
}

impl HudElement for ControlList {
    fn draw(&self, _: &View, frame: &Frame, seat: &Seat, theme: &Theme) -> Result {
        if self.is_open.get() {
            return self.draw_list(frame, theme);
        }
        if self.hint_left.get() == 0 || theme.instruments == 0 || seat.view != Name::NONE {
            return Ok(());
        }
        let (pen, hint, size, opacity) = (
            self.kit.pen,
            self.with_keys(HINT_TEXT)?,
            12.0 * theme.scale,
            (self.hint_left.get() as f32 / 100.0).min(1.0),
        );
        let ([x, y], half_width) = ([frame.width / 2.0, frame.height * 0.28], pen.measure(&hint, size)? / 2.0 + size);
        pen.rectangle(
            [x - half_width, y - 1.4 * size, x + half_width, y + 0.7 * size],
            [0.0, 0.0, 0.0, 0.5 * opacity],
        )?;
        pen.text(&hint, [x, y], Align::Centre, size, faded(WHITE, opacity))
    }
}
