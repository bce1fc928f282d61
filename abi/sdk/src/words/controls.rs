//! What players call keys, buttons and axes.

use super::{phrase, spoken};
use crate::tr;

const MODIFIERS: [&str; 3] = [tr!("Shift+"), tr!("Ctrl+"), tr!("Alt+")];

/// Pieces of the names of a gamepad's controls, each with the words that take its place. The first that fits is used.
const GAMEPAD_WORDS: [(&str, &str); 8] = [
    ("leftx", "left stick"),
    ("lefty", "left stick"),
    ("rightx", "right stick"),
    ("righty", "right stick"),
    ("stick", " stick click"),
    ("trigger", " trigger"),
    ("shoulder", " bumper"),
    ("dp", ""),
];

/// As [`spoken_control`], on a keyboard that may have its own name for a key.
pub fn spoken_control_on(control: &str, name_of_key: impl Fn(&str) -> Option<String>) -> String {
    let (modifier, key) = split_modifier(without_tuning(control).trim());
    match name_of_key(key) {
        Some(name) => format!("{modifier}{name}"),
        None => spoken_control(control),
    }
}

/// A control's spoken name as a phrase, in which its modifier and its key are translated apart.
pub fn control_phrase(spoken_name: &str) -> String {
    match split_modifier(spoken_name) {
        ("", _) => spoken_name.into(),
        (modifier, key) => phrase("{modifier}{key}", &[("modifier", &modifier), ("key", &key)]),
    }
}

/// The modifier that a control's name starts with, which may be empty, and the rest.
fn split_modifier(control: &str) -> (&'static str, &str) {
    for modifier in MODIFIERS {
        if let Some((start, key)) = control.split_at_checked(modifier.len())
            && start.eq_ignore_ascii_case(modifier)
        {
            return (modifier, key);
        }
    }
    ("", control)
}

/// A control's name in bindings, as a player would say it: `mouse_left` is "Left click". A key has its name on a US
/// keyboard, so what is drawn should use [`Pen::control_name`](crate::paint::Pen::control_name).
pub fn spoken_control(control: &str) -> String {
    let control = without_tuning(control);
    let (modifier, key) = split_modifier(control);
    if let Some(letter) = key.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        return format!("{modifier}{}", letter.to_uppercase());
    }
    // A leading minus reverses an axis. Alone, it is the minus key.
    let name = match control.strip_prefix('-') {
        Some(axis) if !axis.is_empty() => axis,
        _ => control,
    };
    match name {
        "mouse_x" | "mouse_y" => return "Mouse".into(),
        "`" => return "Backquote".into(),
        _ => {}
    }
    if let Some((device, input)) = control.rsplit_once('/')
        && !input.is_empty()
    {
        return format!("{} {}", spoken(device.trim_start_matches('-')), spoken_device_input(input));
    }
    if let Some(button) = name.strip_prefix("mouse_") {
        return spoken(&format!("{button} click"));
    }
    if name.contains('_') { spoken(name) } else { name.into() }
}

/// A control's name, without the dead zone and the curve that may follow it.
pub fn without_tuning(mut control: &str) -> &str {
    for tuning in [" dead=", " curve="] {
        if let Some((before, _)) = control.split_once(tuning) {
            control = before;
        }
    }
    control
}

/// A button or an axis of a gamepad or a joystick.
fn spoken_device_input(input: &str) -> String {
    for (code, words) in GAMEPAD_WORDS {
        if input.contains(code) {
            return input.replace(code, words);
        }
    }
    spoken(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_called_what_players_call_them() {
        assert_eq!(spoken_control("mouse_left"), "Left click");
        assert_eq!(spoken_control("-mouse_y curve=2"), "Mouse");
        assert_eq!(spoken_control("-pad/lefty dead=0.1"), "Pad left stick");
        assert_eq!(spoken_control("pad/rightshoulder"), "Pad right bumper");
    }

    #[test]
    fn a_key_has_its_layouts_name_unless_it_is_bound_by_its_letter() {
        let azerty = |key: &str| (key == "Q").then(|| "A".to_owned());
        let names = ["Q", "ctrl+Q", "Ctrl+'Q'", "'", "Space"].map(|key| spoken_control_on(key, azerty));
        assert_eq!(names, ["A", "Ctrl+A", "Ctrl+Q", "'", "Space"]);
    }

    #[test]
    fn the_minus_and_slash_keys_are_not_taken_for_syntax() {
        assert_eq!(spoken_control("-"), "-");
        assert_eq!(spoken_control("/"), "/");
    }
}
