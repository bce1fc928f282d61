//! The last argument of each function in `draw`.

use crate::defined::table::{KnownTable, finite_number};
use mlua::Value as Luau;
use sortie_sdk::{
    paint::{Align, Colour, Theme, WHITE, faded},
    prelude::*,
    words,
};
use std::ops::RangeInclusive;

const KEYS: [&str; 6] = ["colour", "opacity", "size", "align", "width", "fit"];
const COLOURS: &str = r##""lines", "friend", "enemy", "neutral", "white", or written as "#ff8000""##;
const ALIGNMENTS: &str = r#""left", "centre" or "right""#;
const USUAL_SIZE: f32 = 12.0;
const SIZES: RangeInclusive<f64> = 4.0..=100.0;
const USUAL_WIDTH: f32 = 1.5;
const WIDTHS: RangeInclusive<f64> = 0.1..=100.0;

pub struct Style {
    pub colour: Colour,
    /// That of text.
    pub size: f32,
    pub align: Align,
    /// That of a line.
    pub width: f32,
    /// The width that text shrinks to fit.
    pub fit: Option<f32>,
}

impl Style {
    /// `usual_colour` is for a style that gives none.
    pub fn read(given: &Luau, theme: &Theme, usual_colour: Colour) -> Result<Self> {
        let style = KnownTable::new(given, "a style", &KEYS)?;
        let within = |key: &str, range: RangeInclusive<f64>| {
            let wanted = format!("a number from {} to {}", range.start(), range.end());
            style.read(key, &wanted, |value| Some(finite_number(value).filter(|number| range.contains(number))? as f32))
        };
        let colour =
            style.read("colour", COLOURS, |value| colour_named(&value.as_string()?.to_string_lossy(), theme))?;
        let align = style.read("align", ALIGNMENTS, |value| alignment_named(&value.as_string()?.to_string_lossy()))?;
        let opacity = style.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0);
        Ok(Self {
            colour: faded(colour.unwrap_or(usual_colour), opacity as f32),
            size: within("size", SIZES)?.unwrap_or(USUAL_SIZE),
            align: align.unwrap_or(Align::Left),
            width: within("width", WIDTHS)?.unwrap_or(USUAL_WIDTH),
            fit: style.number("fit")?.map(|width| width as f32),
        })
    }
}

/// Checks one key of a style that is written out in a script, and the words that its value may be.
pub fn check_entry(key: &str, values: &[String]) -> Result {
    let wanted = match key {
        "colour" if values.iter().any(|name| colour_named(name, &Theme::default()).is_none()) => COLOURS,
        "align" if values.iter().any(|name| alignment_named(name).is_none()) => ALIGNMENTS,
        _ if KEYS.contains(&key) => return Ok(()),
        _ => return Err(words::unknown(format_args!("a style has no key {key:?}"), key, &KEYS)),
    };
    Err(Error::new(format_args!("in a style, {key} must be {wanted}")))
}

fn alignment_named(name: &str) -> Option<Align> {
    match name {
        "left" => Some(Align::Left),
        "centre" => Some(Align::Centre),
        "right" => Some(Align::Right),
        _ => None,
    }
}

fn colour_named(name: &str, theme: &Theme) -> Option<Colour> {
    let [friend, enemy, neutral] = theme.sides;
    match name {
        "lines" => Some(theme.colour),
        "friend" => Some(friend),
        "enemy" => Some(enemy),
        "neutral" => Some(neutral),
        "white" => Some(WHITE),
        _ => {
            let digits = name.strip_prefix('#')?;
            if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
                return None;
            }
            let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
            Some([red, green, blue, u8::MAX].map(|channel| f32::from(channel) / 255.0))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_six_hexadecimal_digits_and_nothing_else() {
        let colour = |name: &str| colour_named(name, &Theme::default());
        assert_eq!(colour("#ff3300"), Some([1.0, 0.2, 0.0, 1.0]));
        for name in ["ff3300", "#f30", "#+f3300", "#ff330é", "red"] {
            assert_eq!(colour(name), None, "{name}");
        }
    }
}
