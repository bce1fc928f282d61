//! The front that hears the developer's keys, and then hands the frame on to the menus.

use crate::{FRONT, Settings, camera::FreeCamera, labels::Labels, panel::Panel, prompt::Prompt};
use sortie_sdk::{
    abi::host::shell::{Front, Wishes},
    events::front::{Pause, Press},
    front::FrontChain,
    options,
    paint::Frame,
    prelude::*,
};
use std::{cell::Cell, rc::Rc};

/// The overlay's text is this share of the frame's height, and at least so many pixels.
const TEXT_SHARE: f32 = 1.0 / 52.0;
const SMALLEST_TEXT: f32 = 9.0;
/// The prompt's text is this many times as large.
const PROMPT_SCALE: f32 = 1.2;

pub struct DevFront {
    host: Host,
    keys: Settings,
    labels: Labels,
    panel: Panel,
    camera: Rc<FreeCamera>,
    prompt: Rc<Prompt>,
    chain: FrontChain,
    has_begun: Cell<bool>,
    is_overlay_shown: Cell<bool>,
    /// Whether the mission is being held still.
    is_held: Cell<bool>,
    is_menu_open: Cell<bool>,
}

fn count_presses(inputs: &[Event], key: &str) -> u32 {
    Press::all(inputs).filter(|press| Name::new(&press.control) == Name::new(key)).count() as u32
}

/// Whether a key that turns something on and off has been pressed an odd number of times.
fn is_toggled(inputs: &[Event], key: &str) -> bool {
    count_presses(inputs, key) % 2 == 1
}

fn text_size(frame: &Frame) -> f32 {
    (frame.height * TEXT_SHARE).max(SMALLEST_TEXT)
}

fn is_loss_of_focus(input: &Event) -> bool {
    Pause::from_event(input).is_some_and(|pause| pause.unfocused == Some(true))
}

impl DevFront {
    pub fn new(host: &Host, keys: Settings, camera: Rc<FreeCamera>, prompt: Rc<Prompt>) -> Result<Self> {
        Ok(Self {
            host: *host,
            keys,
            labels: Labels::new(host)?,
            panel: Panel::new(host)?,
            camera,
            prompt,
            chain: FrontChain::new(host, FRONT),
            has_begun: Cell::new(false),
            is_overlay_shown: Cell::new(true),
            is_held: Cell::new(false),
            is_menu_open: Cell::new(false),
        })
    }

    /// After hot reload, goes on as it was. A flight that has diverged is held, so that one can see where.
    fn restore(&self) {
        if let [is_overlay_shown, is_held, is_prompt_open, camera] = self.host.get(options::KEEPSAKE).items() {
            self.is_overlay_shown.set(is_overlay_shown.is_true());
            self.is_held.set(is_held.is_true() || self.host.get(options::PARTED));
            self.prompt.is_open.set(is_prompt_open.is_true());
            self.camera.restore(camera);
        }
    }

    /// Acts on the developer's keys, and returns how many single steps they ask for.
    fn follow_keys(&self, inputs: &[Event]) -> Result<u32> {
        if is_toggled(inputs, &self.keys.overlay_key) {
            self.is_overlay_shown.set(!self.is_overlay_shown.get());
        }
        if is_toggled(inputs, &self.keys.hold_key) {
            self.is_held.set(!self.is_held.get());
        }
        if is_toggled(inputs, &self.keys.camera_key) {
            self.camera.toggle()?;
        }
        self.camera.fly(inputs);
        let steps = count_presses(inputs, &self.keys.step_key);
        if steps > 0 {
            self.is_held.set(true);
        }
        Ok(steps)
    }

    fn draw_overlay(&self, view: &View, frame: &Frame) -> Result {
        let text_size = text_size(frame);
        self.labels.draw(view, frame, text_size)?;
        self.panel.draw(view, frame, text_size, &self.keys, self.is_held.get())
    }
}

impl Front for DevFront {
    fn frame(&self, view: &View, frame: &Frame, inputs: RSlice<'_, Event>) -> Result<Wishes> {
        if self.chain.is_within_call() {
            return Ok(self.chain.call_next(view, frame, &inputs).unwrap_or_default());
        }
        if !self.has_begun.get() {
            if self.host.get(options::HURRIED) {
                return Ok(Wishes::default());
            }
            self.has_begun.set(true);
            self.restore();
        }

        let is_menu_open = self.is_menu_open.get();
        let mut others =
            if is_menu_open { inputs.to_vec() } else { self.prompt.take_inputs(&inputs, &self.keys.prompt_key) };
        let mut steps = self.follow_keys(if is_menu_open { &[] } else { &others })?;
        if self.prompt.send_lines(view)? && self.is_held.get() {
            steps += 1;
        }
        // Whoever is working on a mod leaves the window all the time. That holds the mission, with no menu over it.
        if inputs.iter().any(is_loss_of_focus) {
            self.is_held.set(true);
        }
        if self.is_overlay_shown.get() && !is_menu_open {
            self.draw_overlay(view, frame)?;
        }

        others.retain(|input| !is_loss_of_focus(input));
        let mut wishes = self.chain.call_next(view, frame, &others).unwrap_or_default();
        self.is_menu_open.set(wishes.takes_input != 0);
        wishes.steps = steps;
        if self.is_held.get() {
            wishes.pauses = 1;
        }
        if self.is_held.get() || self.camera.is_free() {
            wishes.takes_input = 1;
        }
        if self.prompt.is_open.get() && !is_menu_open {
            self.prompt.draw(frame, PROMPT_SCALE * text_size(frame))?;
            wishes = Wishes { takes_input: 1, ..wishes }.with_typing(true);
        }
        // Whoever is working on an instrument must see it while the mission is held.
        Ok(wishes.with_display_kept(!self.is_menu_open.get() && !self.camera.is_free()))
    }

    fn keepsake(&self) -> Result<Value> {
        let [is_overlay_shown, is_held, is_prompt_open] =
            [&self.is_overlay_shown, &self.is_held, &self.prompt.is_open].map(|flag| Value::Bool(flag.get()));
        Ok(vec![is_overlay_shown, is_held, is_prompt_open, self.camera.save()].into())
    }
}
