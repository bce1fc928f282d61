//! What players call keys, buttons and axes.

use super::spoken;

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

/// A control's name in bindings, as a player would say it: `mouse_left` is "Left click".
pub fn spoken_control(control: &str) -> String {
    let control = without_tuning(control);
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
fn without_tuning(mut control: &str) -> &str {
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
    use super::spoken_control;

    #[test]
    fn controls_are_called_what_players_call_them() {
        assert_eq!(spoken_control("mouse_left"), "Left click");
        assert_eq!(spoken_control("-mouse_y curve=2"), "Mouse");
        assert_eq!(spoken_control("-pad/lefty dead=0.1"), "Pad left stick");
        assert_eq!(spoken_control("pad/rightshoulder"), "Pad right bumper");
    }

    #[test]
    fn the_minus_and_slash_keys_are_not_taken_for_syntax() {
        assert_eq!(spoken_control("-"), "-");
        assert_eq!(spoken_control("/"), "/");
    }
}
