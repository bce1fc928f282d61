//! The message box that tells a player with no terminal why the game cannot start.

use crate::{quit::AbortOnSignal, terminal};
use sdl2::messagebox::{
    ButtonData, ClickedButton, MessageBoxButtonFlag, MessageBoxFlag, show_message_box, show_simple_message_box,
};
use sortie_files::{report::printable, sources};
use sortie_sdk::prelude::Error;

const QUIT_BUTTON: i32 = 0;
const DEFAULTS_BUTTON: i32 = 1;
const OFFER: &str = "Sortie can start without your settings and mods. Your files are left as they are.";

/// Shows an error, unless someone is reading stderr. Returns whether the game is to start again on default settings.
pub fn offer_defaults(error: &Error) -> bool {
    if terminal::is_stderr_read() {
        return false;
    }
    let location = sources::location(error.span).unwrap_or_default();
    let text = [&*error.message, &location, &error.help, "", OFFER].map(printable).join("\n");
    let buttons = [
        ButtonData { flags: MessageBoxButtonFlag::ESCAPEKEY_DEFAULT, button_id: QUIT_BUTTON, text: "Quit" },
        ButtonData {
            flags: MessageBoxButtonFlag::RETURNKEY_DEFAULT,
            button_id: DEFAULTS_BUTTON,
            text: "Start on default settings",
        },
    ];
    let _abort_on_signal = AbortOnSignal::begin();
    match show_message_box(MessageBoxFlag::ERROR, &buttons, "Sortie cannot start", &text, None, None) {
        Ok(ClickedButton::CustomButton(button)) => button.button_id == DEFAULTS_BUTTON,
        Ok(ClickedButton::CloseButton) => false,
        // Some desktops cannot show a box. There the menu tells of the error.
        Err(_) => std::env::var_os("DISPLAY").is_some() || std::env::var_os("WAYLAND_DISPLAY").is_some(),
    }
}

/// Shows an error that was printed to nowhere, as when a shortcut on Windows gives the game a wrong argument.
pub fn show_if_unprinted(text: &str) {
    if !terminal::has_stderr() {
        let lines: Vec<String> = text.lines().map(printable).collect();
        let _ = show_simple_message_box(MessageBoxFlag::ERROR, "Sortie has stopped", &lines.join("\n"), None);
    }
}
