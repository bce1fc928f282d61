//! Turns keys, buttons and a gamepad's stick into the few commands that work the menus.

use sortie_sdk::{
    events::front::{Moved, Press, Release},
    prelude::*,
};
use std::time::{Duration, Instant};

/// A stick gives a direction once it is pushed past the first of these, and can give another once it is back within
/// the second.
const STICK_PUSHED: f64 = 0.6;
const STICK_RELEASED: f64 = 0.4;
/// A keyboard repeats by itself. A gamepad's direction is repeated here.
const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(90);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MenuCommand {
    Up,
    Down,
    Left,
    Right,
    Accept,
    Back,
    Clear,
}

impl MenuCommand {
    fn of_control(control: &str) -> Option<Self> {
        match control {
            "Up" | "pad/dpup" => Some(Self::Up),
            "Down" | "Tab" | "pad/dpdown" => Some(Self::Down),
            "Left" | "pad/dpleft" => Some(Self::Left),
            "Right" | "pad/dpright" => Some(Self::Right),
            "Return" | "Keypad Enter" | "Space" | "pad/a" => Some(Self::Accept),
            "Escape" | "pad/b" | "pad/start" | "mouse_right" | "mouse_back" => Some(Self::Back),
            "Delete" | "pad/y" => Some(Self::Clear),
            _ => None,
        }
    }

    fn is_direction(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right)
    }
}

/// A direction that a gamepad is holding.
struct Held {
    command: MenuCommand,
    control: String,
    repeats_at: Instant,
}

#[derive(Default)]
pub struct Navigation {
    held: Option<Held>,
}

impl Navigation {
    /// The command that an input gives. While a field is being typed in, the keys that edit text give none.
    pub fn command_for(&mut self, input: &Event, is_typing: bool) -> Option<MenuCommand> {
        if let Some(release) = Release::from_event(input) {
            self.let_go(&release.control);
            return None;
        }
        if let Some(moved) = Moved::from_event(input) {
            return self.stick_command(&moved).filter(|_| !is_typing);
        }

        let press = Press::from_event(input)?;
        let command = MenuCommand::of_control(&press.control)?;
        if command.is_direction() && press.control.starts_with("pad/") {
            self.hold(command, &press.control);
        }
        let is_sideways = matches!(command, MenuCommand::Left | MenuCommand::Right);
        let edits_text = is_typing && (is_sideways || matches!(&*press.control, "Space" | "Delete"));
        let is_unwanted_repeat = press.repeat == Some(true) && !command.is_direction();
        if edits_text || is_unwanted_repeat { None } else { Some(command) }
    }

    /// The direction that is being held, if it is due to repeat.
    pub fn repeat(&mut self, now: Instant) -> Option<MenuCommand> {
        let held = self.held.as_mut().filter(|held| held.repeats_at <= now)?;
        held.repeats_at = now + REPEAT_INTERVAL;
        Some(held.command)
    }

    fn stick_command(&mut self, moved: &Moved) -> Option<MenuCommand> {
        if moved.value.abs() < STICK_RELEASED {
            self.let_go(&moved.control);
        }
        if moved.value.abs() <= STICK_PUSHED || self.is_holding(&moved.control) {
            return None;
        }
        let command = match &*moved.control {
            "pad/leftx" if moved.value < 0.0 => MenuCommand::Left,
            "pad/leftx" => MenuCommand::Right,
            "pad/lefty" if moved.value < 0.0 => MenuCommand::Up,
            "pad/lefty" => MenuCommand::Down,
            _ => return None,
        };
        self.hold(command, &moved.control);
        Some(command)
    }

    fn is_holding(&self, control: &str) -> bool {
        self.held.as_ref().is_some_and(|held| held.control == control)
    }

    fn hold(&mut self, command: MenuCommand, control: &str) {
        self.held = Some(Held { command, control: control.into(), repeats_at: Instant::now() + REPEAT_DELAY });
    }

    fn let_go(&mut self, control: &str) {
        if self.is_holding(control) {
            self.held = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{MenuCommand::*, *};

    fn stick(value: f64) -> Event {
        Moved { control: "pad/lefty".into(), value }.into()
    }

    fn key(control: &'static str, is_repeat: bool) -> Event {
        Press { control: control.into(), repeat: Some(is_repeat), ..Press::default() }.into()
    }

    #[test]
    fn a_stick_gives_one_command_until_it_has_come_back() {
        let mut navigation = Navigation::default();
        let commands = [0.5, 0.7, 0.9, 0.5, 0.7, 0.3, -0.7].map(|value| navigation.command_for(&stick(value), false));
        assert_eq!(commands, [None, Some(Down), None, None, None, None, Some(Up)]);
    }

    #[test]
    fn a_held_direction_repeats_until_it_is_let_go() {
        let mut navigation = Navigation::default();
        let before_press = Instant::now();
        navigation.command_for(&stick(1.0), false);
        let later = Instant::now() + Duration::from_secs(1);
        assert_eq!([before_press, later, later].map(|now| navigation.repeat(now)), [None, Some(Down), None]);
        navigation.command_for(&stick(0.0), false);
        assert_eq!(navigation.repeat(later + Duration::from_secs(1)), None);
    }

    #[test]
    fn only_directions_repeat_and_typing_keeps_its_keys() {
        let command = |input: Event, is_typing: bool| Navigation::default().command_for(&input, is_typing);
        assert_eq!([command(key("Down", true), false), command(key("Return", true), false)], [Some(Down), None]);
        assert_eq!([command(key("Space", false), true), command(key("Return", false), true)], [None, Some(Accept)]);
    }
}
