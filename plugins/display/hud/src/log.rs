//! The log of what has been said on the radio and written on the display. Its origin is the middle of its top edge.

use crate::{
    colours::backing,
    context::{Context, is_toggled},
    lettering::fitted_size,
};
use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    events::RadioLine,
    paint::{Align, Frame, HudElement, Theme, WHITE, faded},
    prelude::*,
    words::spoken,
};
use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::Rc,
};

pub const SHOW_LOG: &str = "show_log";

const MOST_LINES: usize = 22;
const WIDTH: f32 = 560.0;
const LINE_HEIGHT: f32 = 14.5;
const TEXT_SIZE: f32 = 11.5;
/// Where the columns of times, speakers and words start.
const TIME_LEFT: f32 = 10.0;
const SPEAKER_LEFT: f32 = 46.0;
const WORDS_LEFT: f32 = 138.0;

struct Entry {
    tick: u32,
    /// It is empty for the display's own words.
    speaker: String,
    text: String,
}

/// One line of an entry. Only its first has its time and speaker.
struct Line<'a> {
    entry: &'a Entry,
    is_first: bool,
    words: String,
}

pub struct MessageLog {
    context: Rc<Context>,
    toggle: ActionId,
    is_open: Cell<bool>,
    /// The newest is first.
    entries: RefCell<VecDeque<Entry>>,
}

/// A tick as minutes and seconds.
pub fn clock(tick: u32) -> String {
    let seconds = tick / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl MessageLog {
    pub fn new(host: &Host, context: Rc<Context>) -> Result<Self> {
        Ok(Self { context, toggle: host.action(SHOW_LOG)?, is_open: Cell::default(), entries: RefCell::default() })
    }

    /// Adds an entry, unless it says what the last one did.
    pub fn add(&self, view: &View, speaker: String, text: String) {
        let mut entries = self.entries.borrow_mut();
        if !text.is_empty() && entries.front().is_none_or(|last| last.text != text) {
            entries.push_front(Entry { tick: view.tick(), speaker, text });
            entries.truncate(MOST_LINES);
        }
    }
}

impl Observer for MessageLog {
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        if is_toggled(view, self.toggle) {
            self.is_open.set(!self.is_open.get());
        }
        for line in RadioLine::all(&events) {
            self.add(view, spoken(&line.speaker), line.text.to_string());
        }
        Ok(())
    }
}

impl HudElement for MessageLog {
    fn draw(&self, _: &View, _: &Frame, _: &Seat, theme: &Theme) -> Result {
        if !self.is_open.get() {
            return Ok(());
        }
        let sheet = self.context.pen.sheet(theme).without_outlines().moved([-WIDTH / 2.0, 0.0]);
        let entries = self.entries.borrow();
        let mut lines = Vec::new();
        for entry in entries.iter() {
            let text = self.context.written_out(&entry.text, theme)?;
            let wrapped = sheet.wrap(&text, TEXT_SIZE, WIDTH - WORDS_LEFT - TIME_LEFT)?;
            if lines.len() + wrapped.len() > MOST_LINES {
                break;
            }
            let own_lines = wrapped.into_iter().enumerate();
            lines.splice(..0, own_lines.map(|(index, words)| Line { entry, is_first: index == 0, words }));
        }

        let area = [0.0, 0.0, WIDTH, 30.0 + LINE_HEIGHT * lines.len() as f32];
        sheet.rectangle(area, backing(0.7))?;
        sheet.panel(area, theme.colour)?;
        sheet.heading(tr!("Message log"), [TIME_LEFT, 17.0], Align::Left, theme.colour)?;
        let hint = self.context.with_keys(tr!("Press [show_log] to close"))?;
        sheet.text(&hint, [WIDTH - TIME_LEFT, 17.0], Align::Right, 10.0, faded(WHITE, 0.7))?;
        for (index, Line { entry, is_first, words }) in lines.iter().enumerate() {
            let y = 35.0 + LINE_HEIGHT * index as f32;
            if *is_first {
                sheet.text(&clock(entry.tick), [TIME_LEFT, y], Align::Left, TEXT_SIZE, faded(WHITE, 0.6))?;
                let size = fitted_size(&sheet, &entry.speaker, TEXT_SIZE, WORDS_LEFT - SPEAKER_LEFT - 6.0)?;
                sheet.text(&entry.speaker, [SPEAKER_LEFT, y], Align::Left, size, theme.colour)?;
            }
            let colour = if entry.speaker.is_empty() { theme.colour } else { WHITE };
            sheet.text(words, [WORDS_LEFT, y], Align::Left, TEXT_SIZE, colour)?;
        }
        Ok(())
    }
}
