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
    /// The index of the current row, if that was a field of text when it was last drawn.
    field_row: Option<usize>,
    /// A command that has finished the typing in a field, and has yet to move the cursor.
    pub(super) leaving: Option<MenuCommand>,
}

impl Cursor {
    /// Moves among the rows that the last frame made, going round at the ends, and starts counting them afresh.
    pub fn begin_frame(&mut self, command: Option<MenuCommand>, has_pointer_moved: bool) {
        let rows = self.rows_made.max(1);
        let before = self.row;
        self.row = before.min(rows - 1);
        for command in [self.leaving.take(), command] {
            match command {
                Some(MenuCommand::Up) if !self.is_typing() => self.row = (self.row + rows - 1) % rows,
                Some(MenuCommand::Down) if !self.is_typing() => self.row = (self.row + 1) % rows,
                _ => {}
            }
        }
        self.field_row = None;
        self.rows_made = 0;
        self.has_moved = self.row != before;
        self.follows_pointer = has_pointer_moved && !self.is_typing();
    }

    /// For a screen whose rows have all changed. It ends any typing.
    pub fn go_to_first_row(&mut self) {
        self.row = 0;
        self.cancel_typing();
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

    /// Notes that the current row is a field of text.
    pub(super) fn note_field(&mut self) {
        self.field_row = Some(self.row);
    }

    /// Whether the current row is a field of text, which the player may start typing in at any moment.
    pub fn wants_text(&self) -> bool {
        self.field_row == Some(self.row) && self.leaving.is_none()
    }

    /// Starts the current field afresh with some text, unless it is being typed in already. Returns whether it has.
    pub fn start_typing(&mut self, text: &str) -> bool {
        let can_start = self.wants_text() && !self.is_typing() && !text.trim().is_empty();
        if can_start {
            self.typed = Some(text.into());
        }
        can_start
    }

    pub fn is_typing(&self) -> bool {
        self.typed.is_some()
    }

    pub fn cancel_typing(&mut self) {
        self.typed = None;
    }
}
