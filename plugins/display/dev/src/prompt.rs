//! The Luau prompt. It runs nothing itself: each line is typed into the simulation as an action, so recordings hold it.

use crate::{CYAN, RED, YELLOW, line::Line};
use sortie_sdk::{
    abi::host::shell::ShellRef,
    events::{self, Log, PromptAnswer, Warning, front, requests::TypeText},
    host::HOST,
    options,
    paint::{Align, Colour, Frame, Pen, WHITE},
    prelude::*,
    tracing,
    words::verbatim,
};
use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
};

/// The action that `script_luau` runs the text of.
const ACTION: &str = "luau_prompt";
const GREETING: &str = "Type a line of Luau. Up and Down bring back earlier lines, and Escape closes the prompt.";
const MARK: &str = "> ";
const ROWS_SHOWN: usize = 12;
/// These are multiples of the text's size.
const MARGIN: f32 = 1.0;
const ROW_HEIGHT: f32 = 1.35;
const BACKING: Colour = [0.01, 0.02, 0.04, 0.94];

struct Row {
    text: String,
    colour: Colour,
}

pub struct Prompt {
    host: Host,
    pen: Pen,
    pub is_open: Cell<bool>,
    line: RefCell<Line>,
    /// The lines that have been entered on this frame.
    entered: RefCell<String>,
    /// What has been entered and answered, the oldest first.
    transcript: RefCell<VecDeque<Row>>,
}

/// Whether an input is a press of a key with its modifier, as bindings write them.
fn is_press_of(input: &Event, key: &str) -> bool {
    let Some(press) = front::Press::from_event(input) else { return false };
    Name::new(&format!("{}{}", press.modifier.unwrap_or_default(), press.control)) == Name::new(key)
}

impl Prompt {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            host: *host,
            pen: Pen::new(host)?,
            is_open: Cell::new(false),
            line: RefCell::default(),
            entered: RefCell::default(),
            transcript: RefCell::new([Row { text: GREETING.into(), colour: CYAN }].into()),
        })
    }

    fn tell(&self, text: &str, colour: Colour) {
        let mut transcript = self.transcript.borrow_mut();
        transcript.extend(text.lines().map(|text| Row { text: text.into(), colour }));
        while transcript.len() > ROWS_SHOWN {
            transcript.pop_front();
        }
    }

    /// Takes what is meant for it out of a frame's inputs, and gives the rest. A slow frame may hold both.
    pub fn take_inputs(&self, inputs: &[Event], opening_key: &str) -> Vec<Event> {
        let mut rest = Vec::new();
        let mut has_been_open = self.is_open.get();
        for input in inputs {
            if self.is_open.get() {
                self.edit(input);
            } else if is_press_of(input, opening_key) {
                tracing::debug!("the Luau prompt is open");
                self.is_open.set(true);
                has_been_open = true;
            } else if !(has_been_open && input.is(front::Pause::NAME)) {
                // The Escape that closes it also comes as a wish to pause.
                rest.push(input.clone());
            }
        }
        rest
    }

    fn edit(&self, input: &Event) {
        let mut line = self.line.borrow_mut();
        if let Some(typed) = front::Typed::from_event(input) {
            line.insert(&typed.text);
        } else if let Some(press) = front::Press::from_event(input) {
            match &*press.control {
                "Return" | "Keypad Enter" => self.entered.borrow_mut().push_str(&(line.take() + "\n")),
                "Escape" => self.is_open.set(false),
                key => line.edit(key),
            }
        }
    }

    /// Types the lines that have been entered into the simulation. Returns whether there were any, as they need a tick.
    pub fn send_lines(&self, view: &View) -> Result<bool> {
        let entered = self.entered.take();
        if entered.trim().is_empty() {
            return Ok(false);
        }
        if let Some(reason) = self.why_nothing_runs(view) {
            self.tell(reason, RED);
            return Ok(false);
        }
        let request = TypeText { action: ACTION.into(), text: entered.into() };
        self.host.need::<ShellRef>(HOST)?.go(&request.into())?;
        Ok(true)
    }

    fn why_nothing_runs(&self, view: &View) -> Option<&'static str> {
        if !self.host.get(options::PLUGINS).iter().any(|id| id == "script_luau") {
            Some("The plugin script_luau is not running.")
        } else if self.host.get(options::WATCHING) {
            Some("A recording cannot be changed while it is watched.")
        } else if view.outcome() != Outcome::RUNNING {
            Some("The mission is over, so nothing more can run in it.")
        } else {
            None
        }
    }

    /// Draws it along the bottom of the frame.
    pub fn draw(&self, frame: &Frame, text_size: f32) -> Result {
        let left = MARGIN * text_size;
        let room = frame.width - 2.0 * left;
        let mut rows = Vec::new();
        for row in &*self.transcript.borrow() {
            for text in self.pen.wrap(&verbatim(&row.text), text_size, room)? {
                rows.push(Row { text, colour: row.colour });
            }
        }
        let rows = &rows[rows.len().saturating_sub(ROWS_SHOWN)..];

        let row_height = ROW_HEIGHT * text_size;
        let top = frame.height - row_height * (rows.len() + 2) as f32;
        self.pen.rectangle([0.0, top, frame.width, frame.height], BACKING)?;
        self.pen.rectangle([0.0, top, frame.width, top + 1.0], CYAN)?;
        let mut baseline = top + row_height;
        for row in rows {
            self.pen.text(&verbatim(&row.text), [left, baseline], Align::Left, text_size, row.colour)?;
            baseline += row_height;
        }
        self.draw_line([left, baseline + row_height / 3.0], room, text_size)
    }

    /// A long line slides to the left, so that its cursor stays in sight.
    fn draw_line(&self, [left, baseline]: [f32; 2], room: f32, text_size: f32) -> Result {
        let line = self.line.borrow();
        let [before, after] = line.halves();
        let to_cursor = self.pen.measure(&verbatim(&format!("{MARK}{before}")), text_size)?;
        let start = left - (to_cursor - room).max(0.0);
        self.pen.text(
            &verbatim(&format!("{MARK}{before}{after}")),
            [start, baseline],
            Align::Left,
            text_size,
            YELLOW,
        )?;
        let cursor = start + to_cursor;
        self.pen.rectangle([cursor, baseline - text_size * 0.85, cursor + 1.5, baseline + text_size * 0.2], WHITE)
    }
}

/// The transcript and the history follow the simulation, so hot reload brings them back as it catches up.
impl Observer for Prompt {
    fn observe(&self, _: &View, events: RSlice<'_, Event>) -> Result {
        for event in events {
            if let Some(typed) = events::Typed::from_event(event).filter(|typed| &*typed.action == ACTION) {
                for text in typed.text.lines() {
                    self.line.borrow_mut().remember(text);
                    self.tell(&format!("{MARK}{text}"), YELLOW);
                }
            } else if let Some(answer) = PromptAnswer::from_event(event) {
                self.tell(&answer.text, if answer.failed { RED } else { WHITE });
            } else if let Some(log) = Log::from_event(event) {
                self.tell(&log.text, CYAN);
            } else if let Some(warning) = Warning::from_event(event) {
                self.tell(&warning.text, RED);
            }
        }
        Ok(())
    }
}
