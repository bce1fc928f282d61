//! Parsers of flags' values. An error is the advice that clap shows.

use clap::{builder::TypedValueParser, value_parser};
use sortie_host::{journal::LAST_TICK, window::LONGEST_SIDE};

pub fn tick() -> impl TypedValueParser<Value = u32> {
    value_parser!(u32).range(..=i64::from(LAST_TICK))
}

/// A width and a height in pixels, written as `1280x720`.
pub fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let Some(width) = side(width)
        && let Some(height) = side(height)
    {
        return Ok([width, height]);
    }
    Err(format!("write it as 1280x720, with each side from 1 to {LONGEST_SIDE}"))
}

/// What the size of a benchmark is multiplied by.
pub fn scale(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(scale @ 0.001..=1000.0) => Ok(scale),
        _ => Err("write a number from 0.001 to 1000"),
    }
}

/// `ID.KEY=VALUE`.
pub fn assignment(text: &str) -> Result<String, &'static str> {
    if text.contains('=') { Ok(text.into()) } else { Err("write it as ID.KEY=VALUE") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_has_two_sides_from_1_to_8192() {
        assert_eq!(size("640 × 480"), Ok([640, 480]));
        assert_eq!(size("1X8192"), Ok([1, 8192]));
        for bad in ["640", "0x480", "640x8193", "640x480x2", "-1x1"] {
            assert!(size(bad).is_err(), "{bad}");
        }
    }
}
