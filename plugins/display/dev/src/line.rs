//! One line of text that is being edited, and the lines that were entered before it.

#[derive(Default)]
pub struct Line {
    before_cursor: String,
    after_cursor: String,
    /// The oldest first.
    history: Vec<String>,
    /// How far back in the history the line was taken from. Zero is a new line.
    recalled: usize,
}

impl Line {
    /// The text on each side of the cursor.
    pub fn halves(&self) -> [&str; 2] {
        [&self.before_cursor, &self.after_cursor]
    }

    pub fn insert(&mut self, text: &str) {
        self.before_cursor.extend(text.chars().filter(|letter| !letter.is_control()));
    }

    /// Acts on a key that edits, by its name in bindings. Any other does nothing.
    pub fn edit(&mut self, key: &str) {
        match key {
            "Backspace" => {
                self.before_cursor.pop();
            }
            "Delete" => {
                self.take_next_letter();
            }
            "Left" => {
                if let Some(letter) = self.before_cursor.pop() {
                    self.after_cursor.insert(0, letter);
                }
            }
            "Right" => {
                if let Some(letter) = self.take_next_letter() {
                    self.before_cursor.push(letter);
                }
            }
            "Home" => self.after_cursor.insert_str(0, &std::mem::take(&mut self.before_cursor)),
            "End" => self.before_cursor += &std::mem::take(&mut self.after_cursor),
            "Up" if self.recalled < self.history.len() => self.recall(self.recalled + 1),
            "Down" if self.recalled > 0 => self.recall(self.recalled - 1),
            _ => {}
        }
    }

    fn take_next_letter(&mut self) -> Option<char> {
        if self.after_cursor.is_empty() { None } else { Some(self.after_cursor.remove(0)) }
    }

    fn recall(&mut self, lines_back: usize) {
        self.recalled = lines_back;
        self.before_cursor = self.history.get(self.history.len() - lines_back).cloned().unwrap_or_default();
        self.after_cursor.clear();
    }

    /// Gives the text, and leaves the line empty.
    pub fn take(&mut self) -> String {
        let text = self.halves().concat();
        self.recall(0);
        text
    }

    pub fn remember(&mut self, text: &str) {
        if self.history.last().is_none_or(|last| last != text) {
            self.history.push(text.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Line;

    fn after(keys: &[&str], line: &mut Line) -> String {
        for key in keys {
            line.edit(key);
        }
        line.halves().join("|")
    }

    #[test]
    fn the_cursor_moves_by_whole_letters_and_stops_at_each_end() {
        let mut line = Line::default();
        line.insert("né\n!");
        assert_eq!(after(&["Right", "Left", "Left"], &mut line), "n|é!");
        assert_eq!(after(&["Delete", "Home", "Left", "Backspace"], &mut line), "|n!");
        assert_eq!(after(&["End", "Delete", "Backspace"], &mut line), "n|");
    }

    #[test]
    fn up_goes_back_as_far_as_the_first_line_and_down_returns_to_an_empty_one() {
        let mut line = Line::default();
        for text in ["one", "two", "two"] {
            line.remember(text);
        }
        assert_eq!(after(&["Up", "Up", "Up"], &mut line), "one|");
        assert_eq!(after(&["Down"], &mut line), "two|");
        assert_eq!(after(&["Down", "Down"], &mut line), "|");
    }
}
