//! What typing, and each of the console's keys, does to a seat's line.

use crate::{
    SeatConsole,
    input::{INPUT_LAYER, TEXT_ACTION},
};
use sortie_sdk::{events::InputLayer, prelude::*};

const BACKSPACE: char = '\u{8}';

impl SeatConsole<'_> {
    /// Opens or closes the console. While it is open, it has this seat's keys and no other's.
    pub fn set_open(self, world: &mut World, is_open: bool) {
        self.terminal_mut(world).set_open(is_open);
        world.announce(InputLayer {
            layer: INPUT_LAYER,
            open: is_open,
            text: Some(TEXT_ACTION.into()),
            seat: Some(self.seat),
        });
    }

    /// Takes typed text, for as long as the console stays open.
    pub fn type_text(self, world: &mut World, text: &str) {
        for letter in text.chars() {
            if !self.terminal().is_open {
                break;
            }
            match letter {
                '\n' => self.submit(world),
                '\t' => self.complete(world),
                BACKSPACE => self.terminal_mut(world).erase_letter(),
                _ => self.terminal_mut(world).type_letter(letter),
            }
        }
    }

    /// Moves the highlight down the suggestions, or with a negative number up them. It wraps round.
    pub fn move_highlight(self, world: &mut World, rows: isize) {
        let count = self.suggestions(world).words.len().max(1) as isize;
        let mut terminal = self.terminal_mut(world);
        terminal.highlighted = (terminal.highlighted as isize + rows).rem_euclid(count) as usize;
    }

    /// Writes the highlighted suggestion into the line.
    fn complete(self, world: &mut World) {
        let suggestions = self.suggestions(world);
        let line = suggestions.stem.corrected() + suggestions.word(self.terminal().highlighted);
        let corrected = self.vocabulary(world).parse(&line).corrected();
        self.terminal_mut(world).set_line(&corrected);
    }

    /// Takes the highlighted suggestion, and gives the order if that completes it.
    pub fn choose(self, world: &mut World) {
        self.complete(world);
        if self.parse_line(world).complete_command().is_some() {
            self.submit(world);
        }
    }

    /// Takes back the line's last word. With nothing to take back, it closes the console.
    pub fn take_back_word(self, world: &mut World) {
        let mut parsed = self.parse_line(world);
        if parsed.remove_last() {
            self.terminal_mut(world).set_line(&parsed.corrected());
        } else {
            self.set_open(world, false);
        }
    }
}
