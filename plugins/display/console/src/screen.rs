//! Draws the local seat's console: the page or the log, the line, and the words that can come next.
//!
//! Lengths are in the layout's units. The window's origin is the middle of its bottom edge.

use crate::{
    Console, SeatConsole,
    parser::{ParsedLine, Suggestions},
    terminal::{EntryKind, LogEntry},
};
use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    console::{ConsoleCommandRef, PAGE},
    host::call,
    paint::{Align, Colour, Frame, HudElement, Pen, Sheet, Theme, WHITE, faded},
    prelude::*,
    words::{spoken, verbatim},
};
use std::rc::Rc;

pub const PAGE_WIDTH: f32 = PAGE[0];
pub const PAGE_HEIGHT: f32 = PAGE[1];
/// The space under a page.
const PAGE_GAP: f32 = 4.0;
const MARGIN: f32 = 10.0;
/// The width of the column of suggestions.
const MENU_WIDTH: f32 = 132.0;
const WINDOW_WIDTH: f32 = MENU_WIDTH + PAGE_WIDTH + 2.0 * MARGIN;
const LEFT: f32 = -WINDOW_WIDTH / 2.0;
const RIGHT: f32 = WINDOW_WIDTH / 2.0;
const ROW_HEIGHT: f32 = 15.0;
const ROW_TEXT_SIZE: f32 = 12.0;
/// The height of the line that is being written, with the hint under it.
const FOOTER_HEIGHT: f32 = 44.0;
const LINE_TEXT_SIZE: f32 = 15.0;
const SMALL_TEXT_SIZE: f32 = 10.0;
/// The height of the log while no page is open. Under a page it has one row.
const LOG_HEIGHT: f32 = 7.0 * ROW_HEIGHT;
/// The width of the column of times in the log's page.
const TIME_WIDTH: f32 = 36.0;
/// The box that the latest entries show in while the console is closed.
const RECENT_BOX: LogBox = LogBox { width: 240.0, height: 6.0 * ROW_HEIGHT, shows_times: false };
/// How long an entry stays there.
const RECENT_TIME: Ticks = Ticks(700);
const CURSOR_PERIOD: Ticks = Ticks(70);
/// The cursor shows for this long in each period.
const CURSOR_ON: Ticks = Ticks(45);
const BACKING_COLOUR: Colour = [0.01, 0.02, 0.03, 0.7];
const REFUSAL_COLOUR: Colour = [1.0, 0.55, 0.45, 1.0];

/// A box of log entries, with its top left corner at a sheet's origin.
pub struct LogBox {
    pub width: f32,
    pub height: f32,
    pub shows_times: bool,
}

impl LogBox {
    /// Draws as many entries as fit, the first lowest.
    pub fn draw<'a>(&self, entries: impl Iterator<Item = &'a LogEntry>, sheet: &Sheet, theme: &Theme) -> Result {
        let left = if self.shows_times { TIME_WIDTH } else { 0.0 };
        let mut y = self.height;
        for entry in entries {
            let colour = match entry.kind {
                EntryKind::Order => theme.colour,
                EntryKind::Answer => WHITE,
                EntryKind::Refusal => REFUSAL_COLOUR,
            };
            let text = sheet.ruler.with_distances(&sheet.pen, &entry_text(entry))?;
            for line in sheet.wrap(&text, ROW_TEXT_SIZE, self.width - left)?.iter().rev() {
                y -= ROW_HEIGHT;
                if y < 0.0 {
                    return Ok(());
                }
                sheet.text(line, [left, y], Align::Left, ROW_TEXT_SIZE, colour)?;
            }
            if self.shows_times {
                let seconds = entry.tick / TICKS_PER_SECOND;
                let time = format!("{}:{:02}", seconds / 60, seconds % 60);
                sheet.text(&time, [0.0, y + 1.0], Align::Left, SMALL_TEXT_SIZE, faded(WHITE, 0.5))?;
            }
        }
        Ok(())
    }
}

fn entry_text(entry: &LogEntry) -> String {
    if entry.kind == EntryKind::Order {
        format!("> {}", entry.text)
    } else if entry.speaker.is_empty() {
        entry.text.clone()
    } else {
        tr!("{speaker}: {words}", speaker = entry.speaker, words = entry.text)
    }
}

/// Draws the words that can come next in a column, scrolled to keep the highlighted one near its middle.
fn draw_suggestions(words: &[String], highlighted: usize, sheet: &Sheet, height: f32, theme: &Theme) -> Result {
    let rows = (height / ROW_HEIGHT) as usize;
    let first = highlighted.saturating_sub(rows / 2).min(words.len().saturating_sub(rows));
    let end = (first + rows).min(words.len());
    for (row, word) in words[first..end].iter().enumerate() {
        let y = ROW_HEIGHT * row as f32;
        let is_highlighted = first + row == highlighted;
        if is_highlighted {
            sheet.rectangle([-4.0, y, MENU_WIDTH - 18.0, y + ROW_HEIGHT], faded(theme.colour, 0.28))?;
        }
        let colour = if is_highlighted { WHITE } else { theme.colour };
        sheet.text(&verbatim(&word.replace('_', " ")), [0.0, y + 0.5], Align::Left, ROW_TEXT_SIZE, colour)?;
    }
    let scroll_position = |index: usize| height * index as f32 / words.len().max(1) as f32;
    let scroll_bar = [MENU_WIDTH - 15.0, scroll_position(first), MENU_WIDTH - 13.5, scroll_position(end)];
    sheet.rectangle(scroll_bar, faded(theme.colour, 0.5))
}

/// Draws the line that is being written, with its cursor and a hint.
fn draw_footer(view: &View, line: &str, hint: &str, sheet: &Sheet, theme: &Theme) -> Result {
    let top = -FOOTER_HEIGHT;
    let text_left = LEFT + MARGIN;
    sheet.rectangle([LEFT, top + 4.0, RIGHT, top + 26.0], faded(theme.colour, 0.14))?;
    let line = format!("> {line}");
    let shrink_to_fit = ((WINDOW_WIDTH - 2.0 * MARGIN) / sheet.measure(&line, LINE_TEXT_SIZE)?).min(1.0);
    let size = LINE_TEXT_SIZE * shrink_to_fit;
    sheet.text(&line, [text_left, top + 6.0], Align::Left, size, WHITE)?;
    if view.tick() % CURSOR_PERIOD.0 < CURSOR_ON.0 {
        let x = text_left + sheet.measure(&line, size)? + 1.0;
        sheet.rectangle([x, top + 8.0, x + 1.5, top + 23.0], theme.colour)?;
    }
    let keys = tr!("Tab completes    Esc closes");
    let hint_width = WINDOW_WIDTH - 3.0 * MARGIN - sheet.measure(keys, SMALL_TEXT_SIZE)?;
    sheet.fitted_text(hint, [text_left, -ROW_HEIGHT], Align::Left, SMALL_TEXT_SIZE, hint_width, faded(WHITE, 0.75))?;
    sheet.text(keys, [RIGHT - MARGIN, -ROW_HEIGHT], Align::Right, SMALL_TEXT_SIZE, faded(theme.colour, 0.7))
}

impl SeatConsole<'_> {
    /// What the line's command is for. Before there is one, it is about the highlighted command or person.
    /// For plain words, it is the orders that they will be taken for.
    fn hint(self, view: &View, suggestions: &Suggestions) -> String {
        let orders: Vec<String> = self.interpret_line(view).iter().map(ParsedLine::corrected).collect();
        if !orders.is_empty() && orders != [self.parse_line(view).corrected()] {
            return verbatim(&format!("> {}", orders.join("  > ")));
        }
        let word = suggestions.word(self.terminal().highlighted);
        if let Some(command) = self.console.command(view, suggestions.stem.command.unwrap_or(word))
            && let Some(about) = call(&command, ConsoleCommandRef::about)
        {
            return about.help.to_string();
        }
        match self.crew(view).iter().find(|member| member.name.to_lowercase() == word) {
            Some(member) if member.is_down => tr!("{name}: down", name = member.name),
            Some(member) => tr!("{name}: {post}", name = member.name, post = spoken(&member.post)),
            None => String::new(),
        }
    }

    /// Draws the open page with the latest entry under it, or else the log.
    fn draw_body(self, view: &View, sheet: &Sheet, theme: &Theme) -> Result {
        let terminal = self.terminal();
        let Some(page) = &terminal.page else {
            let log = LogBox { width: PAGE_WIDTH, height: LOG_HEIGHT, shows_times: false };
            return log.draw(terminal.log.iter(), sheet, theme);
        };
        if let Some(command) = self.console.command(view, page.command) {
            let page_theme = Theme { origin: sheet.origin, ..*theme };
            call(&command, |command| {
                command.draw(view, self.ship(view), page.arguments.as_slice().into(), &page_theme)
            });
        }
        let latest = LogBox { width: PAGE_WIDTH, height: ROW_HEIGHT, shows_times: false };
        latest.draw(terminal.log.iter().take(1), &sheet.moved([0.0, PAGE_HEIGHT + PAGE_GAP]), theme)
    }
}

/// The open console.
pub struct Window {
    pub console: Rc<Console>,
    pub pen: Pen,
}

impl HudElement for Window {
    fn draw(&self, view: &View, _: &Frame, _: &Seat, theme: &Theme) -> Result {
        let console = self.console.at_seat(view.local_seat());
        let terminal = console.terminal();
        if !terminal.is_open {
            return Ok(());
        }
        let sheet = self.pen.sheet(theme).hanging().without_outlines();
        let body_height = if terminal.page.is_some() { PAGE_HEIGHT + PAGE_GAP + ROW_HEIGHT } else { LOG_HEIGHT };
        let body_top = -(FOOTER_HEIGHT + body_height);
        let area = [LEFT, body_top - MARGIN, RIGHT, 0.0];
        sheet.rectangle(area, BACKING_COLOUR)?;
        sheet.panel(area, theme.colour)?;

        let suggestions = console.suggestions(view);
        let highlighted = suggestions.wrap(terminal.highlighted);
        draw_suggestions(&suggestions.words, highlighted, &sheet.moved([LEFT + MARGIN, body_top]), body_height, theme)?;
        console.draw_body(view, &sheet.moved([LEFT + MARGIN + MENU_WIDTH, body_top]), theme)?;
        let hint = sheet.ruler.with_distances(&sheet.pen, &console.hint(view, &suggestions))?;
        draw_footer(view, &terminal.line, &hint, &sheet, theme)
    }
}

/// The latest orders and answers, while the console is closed.
pub struct RecentAnswers {
    pub console: Rc<Console>,
    pub pen: Pen,
}

impl HudElement for RecentAnswers {
    fn draw(&self, view: &View, _: &Frame, _: &Seat, theme: &Theme) -> Result {
        let terminal = self.console.at_seat(view.local_seat()).terminal();
        if terminal.is_open {
            return Ok(());
        }
        let sheet = self.pen.sheet(theme).hanging().moved([0.0, -RECENT_BOX.height]);
        let recent = terminal.log.iter().take_while(|entry| view.tick() < entry.tick + RECENT_TIME.0);
        RECENT_BOX.draw(recent, &sheet, theme)
    }
}
