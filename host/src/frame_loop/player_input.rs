//! Takes what the player has done from the system, and acts on the keys that are the host's own.

use super::FrameLoop;
use crate::{
    input::{CENTRE_MOUSE, FULLSCREEN, PAUSE, QUIT, SCREENSHOT, keyboard},
    quit,
    session::Run,
};
use sdl2::event::{Event as SdlEvent, WindowEvent};
use sortie_files::report;
use sortie_sdk::events::{front::Pause, requests::Quit};

/// The actions that never reach the simulation.
const HOST_ACTIONS: [&str; 5] = [PAUSE, QUIT, CENTRE_MOUSE, FULLSCREEN, SCREENSHOT];

impl<'a> FrameLoop<'a> {
    /// Takes all that the player has done. Returns whether they have asked to quit.
    pub(super) fn take_input(&mut self, run: &Run) -> bool {
        let mut is_quitting = quit::is_asked();
        while let Some(event) = self.sdl_events.poll_event() {
            match event {
                SdlEvent::Quit { .. } => is_quitting = true,
                SdlEvent::Window { win_event: WindowEvent::FocusLost, .. } => {
                    self.devices.release();
                    if self.settings.pause_when_unfocused {
                        self.inputs.push(Pause { unfocused: Some(true) }.into());
                    }
                }
                _ if keyboard::is_change_of_layout(&event) => {
                    run.mission.draw_lists.set_key_names(keyboard::key_names());
                }
                _ => {}
            }
            let is_taking_text = self.screen.window.is_taking_text();
            if is_taking_text && keyboard::is_paste(&event) {
                self.hand_on(&keyboard::paste(&self.screen.window.clipboard()));
                continue;
            }
            self.hand_on(&event);
            if self.front.has_input
                && !is_taking_text
                && let Some(typed) = keyboard::typed_ahead(&event)
            {
                self.hand_on(&typed);
            }
        }
        for action in self.take_host_actions() {
            match action {
                QUIT => is_quitting = true,
                PAUSE => self.inputs.push(Pause::default().into()),
                CENTRE_MOUSE => self.devices.centre_mouse(),
                FULLSCREEN => self.screen.window.toggle_fullscreen(),
                SCREENSHOT if self.screen.output.has_drawn() => self.save_screenshot(),
                _ => {}
            }
        }
        if is_quitting {
            self.context.shell.request.replace(Some(Quit {}.into()));
        }
        is_quitting
    }

    /// Gives an event to the front and to the bindings.
    fn hand_on(&mut self, event: &SdlEvent) {
        if let Some(input) = self.devices.describe(event, self.screen.window.density()) {
            self.inputs.push(input);
        }
        self.devices.handle(event, self.is_steering());
    }

    /// Takes the host's own actions out of the devices' changes, and returns the names of those that were pressed.
    fn take_host_actions(&mut self) -> Vec<&'a str> {
        let actions = &self.context.setup.schema.actions;
        let mut pressed = Vec::new();
        self.devices.changes.retain(|change| {
            let name = &*actions[change.action].name;
            let is_the_hosts = HOST_ACTIONS.contains(&name);
            if is_the_hosts && change.value != 0.0 {
                pressed.push(name);
            }
            !is_the_hosts
        });
        pressed
    }

    /// Saves the last frame under the first number that is free.
    pub(super) fn save_screenshot(&self) {
        let folder = sortie_files::within(&self.context.setup.home, "screenshots");
        let numbered = |number: u32| folder.join(format!("sortie-{number:04}.png"));
        let path = (1..).map(numbered).find(|path| !path.exists()).unwrap_or_default();
        match self.screen.output.save(&path) {
            Ok(()) => report::tell(format_args!("saved {}", path.display())),
            Err(problem) => self.context.setup.notices.warn(&problem),
        }
    }
}
