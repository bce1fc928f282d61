//! A front's inputs as egui hears them.

use egui::{Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use sortie_sdk::{
    events::front::{Pointer, Press, Release, Typed},
    prelude::*,
};
use std::collections::{BTreeSet, VecDeque};

const LINES_A_WHEEL_STEP: f32 = 2.0;
const BUTTONS: [(&str, PointerButton); 5] = [
    ("mouse_left", PointerButton::Primary),
    ("mouse_right", PointerButton::Secondary),
    ("mouse_middle", PointerButton::Middle),
    ("mouse_back", PointerButton::Extra1),
    ("mouse_forward", PointerButton::Extra2),
];
/// The right Alt is left out, as many keyboards type with it.
const MODIFIER_KEYS: [(&str, Modifiers); 5] = [
    ("Left Shift", Modifiers::SHIFT),
    ("Right Shift", Modifiers::SHIFT),
    ("Left Ctrl", Modifiers::CTRL.plus(Modifiers::COMMAND)),
    ("Right Ctrl", Modifiers::CTRL.plus(Modifiers::COMMAND)),
    ("Left Alt", Modifiers::ALT),
];

/// A key or a button that has gone down or up.
struct ButtonChange {
    control: String,
    /// What is printed on it, if it is a key.
    printed: String,
    is_down: bool,
}

impl ButtonChange {
    fn from_event(input: &Event) -> Option<Self> {
        if let Some(Press { control, key, .. }) = Press::from_event(input) {
            let printed = key.unwrap_or_default().to_string();
            return Some(Self { control: control.to_string(), printed, is_down: true });
        }
        let Release { control, key, .. } = Release::from_event(input)?;
        Some(Self { control: control.to_string(), printed: key.unwrap_or_default().to_string(), is_down: false })
    }

    /// On a layout with no Latin letters, a key goes by its place.
    fn key(&self) -> Option<Key> {
        if self.control == "Keypad Enter" {
            return Some(Key::Enter);
        }
        Key::from_name(&self.printed).or_else(|| Key::from_name(&self.control))
    }
}

#[derive(Default)]
pub struct Input {
    pub is_in_steps: bool,
    /// Where the mouse is, in points.
    pointer: Pos2,
    /// The indices in `MODIFIER_KEYS` of those that are down.
    held: BTreeSet<usize>,
    waiting: VecDeque<egui::Event>,
}

impl Input {
    fn modifiers(&self) -> Modifiers {
        self.held.iter().fold(Modifiers::NONE, |all, &index| all | MODIFIER_KEYS[index].1)
    }

    pub fn hear(&mut self, input: &Event, scale: f32, has_keys: bool, paste: &dyn Fn() -> String) {
        let heard = if let Some(pointer) = Pointer::from_event(input) {
            self.pointer = pos2(pointer.x as f32, pointer.y as f32) / scale;
            Some(egui::Event::PointerMoved(self.pointer))
        } else if let Some(typed) = Typed::from_event(input).filter(|_| has_keys) {
            Some(egui::Event::Text(typed.text.to_string()))
        } else {
            ButtonChange::from_event(input).and_then(|change| self.button_event(&change, has_keys, paste))
        };
        self.waiting.extend(heard);
    }

    fn button_event(
        &mut self,
        change: &ButtonChange,
        has_keys: bool,
        paste: &dyn Fn() -> String,
    ) -> Option<egui::Event> {
        let pressed = change.is_down;
        if let Some(index) = MODIFIER_KEYS.iter().position(|(name, _)| *name == change.control) {
            if pressed {
                self.held.insert(index);
            } else {
                self.held.remove(&index);
            }
            return Some(egui::Event::ModifiersChanged(self.modifiers()));
        }
        let modifiers = self.modifiers();
        if let Some(&(_, button)) = BUTTONS.iter().find(|(name, _)| *name == change.control) {
            return Some(egui::Event::PointerButton { pos: self.pointer, button, pressed, modifiers });
        }
        match change.control.as_str() {
            "wheel_up" => return Some(wheel_event(LINES_A_WHEEL_STEP, modifiers)),
            "wheel_down" => return Some(wheel_event(-LINES_A_WHEEL_STEP, modifiers)),
            // A key that is let go is always heard, or egui would hold it for ever.
            _ if pressed && !has_keys => return None,
            _ => {}
        }
        let is_command = pressed && modifiers.command;
        Some(match change.key()? {
            Key::C if is_command => egui::Event::Copy,
            Key::X if is_command => egui::Event::Cut,
            Key::V if is_command => egui::Event::Paste(paste()),
            key => egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers },
        })
    }

    /// The events for this frame.
    pub fn take(&mut self) -> Vec<egui::Event> {
        if !self.is_in_steps {
            return self.waiting.drain(..).collect();
        }
        let mut events = Vec::new();
        let mut has_acted = false;
        while let Some(event) = self.waiting.pop_front() {
            // A step has a frame to itself, so that it meets what the moves and the typing before it have led to.
            if is_step(&event) && has_acted {
                self.waiting.push_front(event);
                break;
            }
            has_acted |= matches!(event, egui::Event::PointerMoved(_) | egui::Event::Text(_));
            let ends_frame = is_step(&event);
            events.push(event);
            if ends_frame {
                break;
            }
        }
        events
    }
}

/// Whether an event may change what is on the screen, or what has the keyboard.
fn is_step(event: &egui::Event) -> bool {
    match event {
        egui::Event::PointerButton { .. } | egui::Event::Copy | egui::Event::Cut | egui::Event::Paste(_) => true,
        egui::Event::Key { key, pressed: true, modifiers, .. } => {
            modifiers.command || matches!(key, Key::Enter | Key::Tab | Key::Escape | Key::F5 | Key::F6)
        }
        _ => false,
    }
}

fn wheel_event(lines: f32, modifiers: Modifiers) -> egui::Event {
    egui::Event::MouseWheel {
        unit: egui::MouseWheelUnit::Line,
        delta: vec2(0.0, lines),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
        modifiers,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(control: &'static str, printed: &'static str) -> Event {
        Press { control: control.into(), key: Some(printed.into()), ..Press::default() }.into()
    }

    fn heard(inputs: &[Event], is_in_steps: bool) -> Input {
        let mut input = Input { is_in_steps, ..Input::default() };
        for event in inputs {
            input.hear(event, 2.0, true, &|| "pasted".into());
        }
        input
    }

    #[test]
    fn a_click_has_every_modifier_that_is_held_and_its_place_in_points() {
        let pointer = Pointer { x: 40.0, y: 10.0 }.into();
        let inputs = [press("Left Shift", ""), press("Right Ctrl", ""), pointer, press("mouse_middle", "")];
        let modifiers = Modifiers::SHIFT | Modifiers::CTRL | Modifiers::COMMAND;
        let button = PointerButton::Middle;
        let wanted = egui::Event::PointerButton { pos: pos2(20.0, 5.0), button, pressed: true, modifiers };
        assert_eq!(heard(&inputs, false).take().last(), Some(&wanted));
    }

    #[test]
    fn ctrl_v_pastes_on_a_russian_keyboard_too() {
        let events = heard(&[press("Left Ctrl", ""), press("V", "м")], false).take();
        assert_eq!(events.last(), Some(&egui::Event::Paste("pasted".into())));
    }

    #[test]
    fn in_steps_a_whole_drag_that_came_in_one_frame_takes_four() {
        let release = Release { control: "mouse_left".into(), ..Release::default() }.into();
        let to = |x: f64| Event::from(Pointer { x, y: 0.0 });
        let mut input = heard(&[to(0.0), press("mouse_left", ""), to(10.0), to(20.0), release], true);
        assert_eq!([(); 5].map(|()| input.take().len()), [1, 1, 2, 1, 0]);
    }
}
