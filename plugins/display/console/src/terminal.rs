//! One seat's state: the line being written, the orders before it, the log and the open page.

use sortie_sdk::prelude::RString;
use std::collections::VecDeque;

/// The most letters in a line.
const LONGEST_LINE: usize = 120;
const MOST_HISTORY: usize = 50;
const MOST_LOG_ENTRIES: usize = 200;

/// What sort of thing was said. The numbers are hashed.
#[derive(Clone, Copy, PartialEq)]
pub enum EntryKind {
    Order = 0,
    Answer = 1,
    Refusal = 2,
}

pub struct LogEntry {
    pub tick: u32,
    /// Who said it. It is empty for the commander, and for the console itself.
    pub speaker: String,
    pub text: String,
    pub kind: EntryKind,
}

/// The order whose page is open.
pub struct Page {
    pub command: &'static str,
    pub arguments: Vec<RString>,
}

#[derive(Default)]
pub struct Terminal {
    pub is_open: bool,
    pub line: String,
    /// Which of the suggestions is highlighted.
    pub highlighted: usize,
    /// Earlier orders, the newest first.
    pub history: VecDeque<String>,
    /// How many of them the player has gone back by.
    pub history_position: usize,
    /// What has been said, the newest first.
    pub log: VecDeque<LogEntry>,
    pub page: Option<Page>,
}

impl Terminal {
    /// Opens or closes it. Either way the line and the page are cleared, and the history and the log are kept.
    pub fn set_open(&mut self, is_open: bool) {
        self.is_open = is_open;
        self.set_line("");
        self.history_position = 0;
        self.page = None;
    }

    pub fn set_line(&mut self, line: &str) {
        self.line = line.chars().take(LONGEST_LINE).collect();
        self.highlighted = 0;
    }

    pub fn type_letter(&mut self, letter: char) {
        // The key that opens the console may type as well, so a line cannot start with punctuation.
        if letter.is_control() || (self.line.is_empty() && !letter.is_alphanumeric()) {
            return;
        }
        self.set_line(&format!("{}{letter}", self.line));
    }

    pub fn erase_letter(&mut self) {
        let mut line = self.line.clone();
        line.pop();
        self.set_line(&line);
    }

    pub fn add_to_log(&mut self, entry: LogEntry) {
        self.log.push_front(entry);
        self.log.truncate(MOST_LOG_ENTRIES);
    }

    /// Puts an order at the front of the history, where it is listed only once.
    pub fn add_to_history(&mut self, order: String) {
        self.history.retain(|earlier| *earlier != order);
        self.history.push_front(order);
        self.history.truncate(MOST_HISTORY);
        self.history_position = 0;
    }

    /// Writes an older order into the line, or with a negative number a newer one. Past the newest it is empty.
    pub fn go_back_in_history(&mut self, orders: isize) {
        self.history_position = self.history_position.saturating_add_signed(orders).min(self.history.len());
        self.line = match self.history_position {
            0 => String::new(),
            position => self.history[position - 1].clone(),
        };
        self.highlighted = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_history_lists_an_order_once_and_stops_at_both_ends() {
        let mut terminal = Terminal::default();
        for order in ["map", "scan", "map"] {
            terminal.add_to_history(order.into());
        }
        let lines = [1, 1, 1, -1, -1, -1].map(|orders| {
            terminal.go_back_in_history(orders);
            terminal.line.clone()
        });
        assert_eq!(lines, ["map", "scan", "scan", "map", "", ""]);
    }

    #[test]
    fn a_line_starts_with_a_letter_and_has_no_control_characters() {
        let mut terminal = Terminal::default();
        for letter in "/ é\u{0}/字".chars() {
            terminal.type_letter(letter);
        }
        assert_eq!(terminal.line, "é/字");
        terminal.erase_letter();
        assert_eq!(terminal.line, "é/");
    }
}
