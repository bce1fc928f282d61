//! SDL's events as a front hears them, with each control named as it is in bindings.

use super::{
    Sticks,
    controls::{Control, HAT_DIRECTIONS, MOUSE_CONTROLS, Modifier},
};
use sdl2::{
    event::Event as SdlEvent,
    keyboard::{Keycode, Mod, Scancode},
};
use sortie_sdk::{
    events::front::{Moved, Pointer, Press, Release, Typed},
    prelude::*,
};

/// `density` is the pixels for each unit of the pointer's place.
pub fn describe(event: &SdlEvent, sticks: Option<&Sticks>, density: f64) -> Option<Event> {
    let on_stick = |id: u32, input: String| Some(format!("{}/{input}", sticks?.name_of(id)?));
    let described = match *event {
        SdlEvent::KeyDown { scancode: Some(place), keycode, keymod, repeat, .. } => {
            key_press(place, keycode, keymod, repeat).into()
        }
        SdlEvent::KeyUp { scancode: Some(place), keycode, keymod, repeat, .. } => {
            let Press { control, modifier, key, repeat } = key_press(place, keycode, keymod, repeat);
            Release { control, modifier, key, repeat }.into()
        }
        SdlEvent::TextInput { ref text, .. } => Typed { text: text.clone().into() }.into(),
        SdlEvent::MouseMotion { x, y, .. } => Pointer { x: f64::from(x) * density, y: f64::from(y) * density }.into(),
        SdlEvent::MouseButtonDown { mouse_btn, .. } => press(mouse_name(Control::MouseButton(mouse_btn))?),
        SdlEvent::MouseButtonUp { mouse_btn, .. } => release(mouse_name(Control::MouseButton(mouse_btn))?),
        SdlEvent::MouseWheel { y, .. } => press(mouse_name(Control::Wheel(y.signum()))?),
        SdlEvent::ControllerButtonDown { button, .. } => press(format!("pad/{}", button.string())),
        SdlEvent::ControllerButtonUp { button, .. } => release(format!("pad/{}", button.string())),
        SdlEvent::ControllerAxisMotion { axis, value, .. } => moved(format!("pad/{}", axis.string()), value),
        SdlEvent::JoyButtonDown { which, button_idx, .. } => press(on_stick(which, format!("button{button_idx}"))?),
        SdlEvent::JoyAxisMotion { which, axis_idx, value, .. } => {
            moved(on_stick(which, format!("axis{axis_idx}"))?, value)
        }
        SdlEvent::JoyHatMotion { which, hat_idx, state, .. } => {
            let direction = HAT_DIRECTIONS.get(state.to_raw().trailing_zeros() as usize)?;
            press(on_stick(which, format!("hat{hat_idx}{direction}"))?)
        }
        _ => return None,
    };
    Some(described)
}

fn key_press(place: Scancode, key: Option<Keycode>, modifiers: Mod, is_repeat: bool) -> Press {
    let modifier = Modifier::held(modifiers).next().map_or("", Modifier::prefix);
    Press {
        control: place.name().into(),
        modifier: Some(modifier.into()),
        key: Some(key.map(|key| key.name()).unwrap_or_default().into()),
        repeat: Some(is_repeat),
    }
}

fn mouse_name(control: Control) -> Option<String> {
    let (name, _) = MOUSE_CONTROLS.into_iter().find(|(_, known)| *known == control)?;
    Some(name.into())
}

fn press(control: String) -> Event {
    Press { control: control.into(), ..Press::default() }.into()
}

fn release(control: String) -> Event {
    Release { control: control.into(), ..Release::default() }.into()
}

fn moved(control: String, position: i16) -> Event {
    Moved { control: control.into(), value: f64::from(position) / f64::from(i16::MAX) }.into()
}
