//! Which row of a screen is the current one, whether the mouse, the keys or a gamepad made it so.

use crate::navigation::MenuCommand;

#[derive(Default)]
pub struct Cursor {
    /// The index of the current row.
    row: usize,
    /// How many rows have been made so far on this frame.
    rows_made: usize,
    /// Whether the mouse has moved on this frame, so that the row under it becomes the current one.
    pub(super) follows_pointer: bool,
    /// Whether a command has moved it on this frame, so that its row has to be scrolled into view.
    pub(super) has_moved: bool,
    /// What has been typed in the current row, while that is going on.
    pub(super) typed: Option<String>,
}

impl Cursor {
    /// Moves among the rows that the last frame made, going round at the ends, and starts counting them afresh.
    pub fn begin_frame(&mut self, command: Option<MenuCommand>, has_pointer_moved: bool) {
        let rows = self.rows_made.max(1);
        let before = self.row;
        self.row = match command {
            Some(MenuCommand::Up) if !self.is_typing() => (before + rows - 1) % rows,
            Some(MenuCommand::Down) if !self.is_typing() => (before + 1) % rows,
            _ => before.min(rows - 1),
        };
        self.rows_made = 0;
        self.has_moved = self.row != before;
        self.follows_pointer = has_pointer_moved && !self.is_typing();
    }

    /// Counts one more row.
    pub(super) fn add_row(&mut self) {
        self.rows_made += 1;
    }

    pub(super) fn is_on_newest_row(&self) -> bool {
        self.row + 1 == self.rows_made
    }

    /// Goes to the row that was made last, which ends any typing in another.
    pub(super) fn go_to_newest_row(&mut self) {
        if !self.is_on_newest_row() {
            self.row = self.rows_made - 1;
            self.cancel_typing();
        }
    }

    pub fn is_typing(&self) -> bool {
        self.typed.is_some()
    }

    pub fn cancel_typing(&mut self) {
        self.typed = None;
    }
}
