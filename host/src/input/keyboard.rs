//! What depends on the keyboard's layout: the names of keys, where a letter is, and what a key types.

use super::controls::Control;
use sdl2::{
    event::Event as SdlEvent,
    keyboard::{Keycode, Mod, Scancode},
    sys::SDL_EventType,
};
use std::collections::BTreeMap;

/// The most letters that one paste brings.
const LONGEST_PASTE: usize = 200;
/// The right Alt is left out, as many keyboards type with it.
const COMMAND_KEYS: Mod = CTRL.union(Mod::LALTMOD);
const CTRL: Mod = Mod::LCTRLMOD.union(Mod::RCTRLMOD);
const SHIFT: Mod = Mod::LSHIFTMOD.union(Mod::RSHIFTMOD);

pub fn is_change_of_layout(event: &SdlEvent) -> bool {
    matches!(*event, SdlEvent::Unknown { type_, .. } if type_ == SDL_EventType::SDL_KEYMAPCHANGED as u32)
}

/// The layout's name for each key that it names otherwise than bindings do, by that name in lower case.
pub fn key_names() -> BTreeMap<String, String> {
    let mut names = BTreeMap::new();
    for place in (Scancode::A as i32..=Scancode::Slash as i32).filter_map(Scancode::from_i32) {
        let name = name_of(place);
        if name != place.name() {
            names.insert(place.name().to_lowercase(), name);
        }
    }
    names
}

fn name_of(place: Scancode) -> String {
    let name = Keycode::from_scancode(place).map(Keycode::name).unwrap_or_default();
    let capital = name.to_uppercase();
    match name.chars().count() {
        // SDL has no name for a dead key, which only puts an accent on the next letter.
        0 => format!("{} (US)", place.name()),
        // The capital of ß is two letters.
        1 if capital.chars().count() == 1 => capital,
        _ => name,
    }
}

/// The key that has a letter. On a layout with none, such as a Russian one, it is where a US keyboard has it.
fn place_of(letter: char) -> Option<Scancode> {
    let on_layout = Keycode::from_i32(letter as i32).and_then(Scancode::from_keycode);
    on_layout.or_else(|| Scancode::from_name(&letter.to_string()))
}

/// A control, with a key that is bound by its letter turned into its place on today's layout.
pub fn placed(control: Control) -> Control {
    match control {
        Control::Letter(letter, modifier) => place_of(letter).map_or(control, |place| Control::Key(place, modifier)),
        _ => control,
    }
}

/// Whether an event is Ctrl+V or Shift+Insert.
pub fn is_paste(event: &SdlEvent) -> bool {
    let SdlEvent::KeyDown { scancode: Some(place), keymod, .. } = *event else { return false };
    let is_ctrl_v = keymod.intersects(CTRL) && !keymod.intersects(Mod::RALTMOD) && place_of('v') == Some(place);
    is_ctrl_v || (keymod.intersects(SHIFT) && place == Scancode::Insert)
}

/// The event that types the clipboard's first line. It has no line break or tab, so it can give no order by itself.
pub fn paste(clipboard: &str) -> SdlEvent {
    let line = clipboard.trim_start_matches(['\r', '\n']).lines().next().unwrap_or_default();
    let spaced = line.chars().map(|letter| if letter == '\t' { ' ' } else { letter });
    text_event(spaced.filter(|letter| !letter.is_control()).take(LONGEST_PASTE).collect())
}

/// What a plain key would have typed, had text input been on. A field only asks for that once it has been drawn, and on
/// a slow machine the player may be typing by then.
pub fn typed_ahead(event: &SdlEvent) -> Option<SdlEvent> {
    let SdlEvent::KeyDown { keycode: Some(key), keymod, .. } = *event else { return None };
    let letter = printed_on(key).filter(|_| !keymod.intersects(COMMAND_KEYS | Mod::RALTMOD))?;
    if !keymod.intersects(SHIFT) {
        Some(text_event(letter.into()))
    } else if letter.is_alphabetic() {
        Some(text_event(letter.to_uppercase().collect()))
    } else {
        None
    }
}

fn text_event(text: String) -> SdlEvent {
    SdlEvent::TextInput { timestamp: 0, window_id: 0, text }
}

/// What an event adds to a text. A key that types is no control meanwhile, though its letter comes in another event.
pub fn typed_text(event: &SdlEvent) -> Option<&str> {
    match *event {
        SdlEvent::TextInput { ref text, .. } => Some(text),
        SdlEvent::KeyDown { keymod, .. } if keymod.intersects(COMMAND_KEYS) => None,
        SdlEvent::KeyDown { keycode: Some(key), .. } => match key {
            Keycode::BACKSPACE => Some("\u{8}"),
            Keycode::TAB => Some("\t"),
            Keycode::RETURN | Keycode::KP_ENTER => Some("\n"),
            _ if is_for_typing(key) => Some(""),
            _ => None,
        },
        _ => None,
    }
}

fn is_for_typing(key: Keycode) -> bool {
    // A dead key has no name.
    let name = key.name();
    let is_shift = key == Keycode::LSHIFT || key == Keycode::RSHIFT;
    printed_on(key).is_some() || is_shift || name.is_empty() || name.starts_with("Keypad")
}

fn printed_on(key: Keycode) -> Option<char> {
    char::from_u32(key.into_i32() as u32).filter(|letter| !letter.is_control())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paste_is_one_line_of_at_most_200_letters_with_no_control_codes() {
        assert_eq!(typed_text(&paste("\r\nwarp\tem\u{8}ber\r\nlaunch wing\n")), Some("warp ember"));
        assert_eq!(typed_text(&paste(&"é".repeat(201))), Some("é".repeat(200).as_str()));
    }
}
