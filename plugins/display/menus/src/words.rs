//! Between what the player reads or types, and what the game keeps.

use sortie_sdk::{abi::space::TICKS_PER_SECOND, prelude::*};

/// The most letters in the name of a file that the player names.
const LONGEST_STEM: usize = 40;

/// Ticks, as minutes and seconds.
pub fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A name that a player has typed, as one that any system's files can have.
pub fn file_stem(name: &str) -> Result<String> {
    let lower_case = name.trim().chars().flat_map(char::to_lowercase);
    let safe = lower_case.map(|letter| if letter.is_alphanumeric() { letter } else { '_' });
    let stem: String = safe.take(LONGEST_STEM).collect();
    if !stem.chars().any(char::is_alphanumeric) {
        return Err(Error::new(tr!("The name needs a letter or a digit.")));
    }
    Ok(stem)
}

/// Whether two names are the same to the game, which ignores their case.
pub fn is_same_name(one: &str, other: &str) -> bool {
    Name::new(one) == Name::new(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_shows_whole_seconds() {
        assert_eq!([99, 6500, 360_000].map(clock), ["0:00", "1:05", "60:00"]);
    }

    #[test]
    fn a_typed_name_cannot_leave_its_folder() {
        assert_eq!(file_stem(" ../Größe 2 ").unwrap(), "___größe_2");
        assert!(file_stem("../..").is_err());
    }
}
