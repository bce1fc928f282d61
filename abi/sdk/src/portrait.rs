//! A speaker's face, which blinks, and moves its lips to their line.
//!
//! `portraits/NAME.jpg` is a still. `portraits/NAME.talk.jpg`, if it is there, is five frames side by side: at rest, with
//! parted lips, with an open mouth, with a round mouth, and blinking.

use sortie_abi::host::files::FilesRef;

/// The kinds of picture that a portrait may be, in the order in which they are looked for.
pub const ENDINGS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "tga", "dds"];

const FRAMES: f32 = 5.0;
/// The mouth holds each shape for this many ticks.
const SHAPE_TICKS: f64 = 8.0;
/// The eyes shut for so many ticks in every so many.
const BLINK_TICKS: f64 = 12.0;
const BLINK_PERIOD: f64 = 310.0;
/// The share of a frame that is cut off at each edge, within which the head sways.
const SWAY: f64 = 0.015;
/// How fast it sways across and down, in radians a tick.
const SWAY_RATES: [f64; 2] = [0.017, 0.041];

/// One of a portrait's frames.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Look {
    Rest,
    Parted,
    Open,
    Round,
    Blink,
}

/// A line that is being said.
#[derive(Clone, Copy)]
pub struct Saying<'a> {
    /// Its words, in the language of its recording.
    pub text: &'a str,
    /// The ticks since it began, which are negative until it does.
    pub age: f64,
    /// The ticks that it lasts.
    pub length: f64,
}

impl Saying<'_> {
    /// The mouth's shape, by the first vowel among the letters that fall in this moment.
    fn look(&self) -> Look {
        if !(0.0..self.length).contains(&self.age) {
            return Look::Rest;
        }
        let letters_a_tick = self.text.chars().count() as f64 / self.length;
        let first = (self.age / SHAPE_TICKS).floor() * SHAPE_TICKS * letters_a_tick;
        let count = (SHAPE_TICKS * letters_a_tick).ceil();
        let mut look = Look::Rest;
        for letter in self.text.chars().skip(first as usize).take(count as usize) {
            match letter.to_ascii_lowercase() {
                'a' | 'i' => return Look::Open,
                'o' | 'u' | 'w' => return Look::Round,
                'b' | 'm' | 'p' => return Look::Rest,
                // Another script's vowels are not known, so its letters take turns.
                other if !other.is_ascii() && u32::from(other) % 2 == 0 => return Look::Open,
                other if other.is_alphanumeric() => look = Look::Parted,
                _ => {}
            }
        }
        look
    }
}

/// A speaker's picture.
#[derive(Clone, Debug)]
pub struct Portrait {
    /// Its file.
    pub path: String,
    /// Whether that is a strip of frames.
    moves: bool,
}

impl Portrait {
    /// The portrait of this name, if there is one. A mod's still is never given the frames of the one that it replaces.
    pub fn find(files: &FilesRef, name: &str) -> Option<Self> {
        let exists = |path: &str| files.exists(path.into()).unwrap_or(false);
        let ending = ENDINGS.into_iter().find(|ending| exists(&format!("portraits/{name}.{ending}")))?;
        let still = format!("portraits/{name}.{ending}");
        let strip = format!("portraits/{name}.talk.{ending}");
        let moves = files.have_one_source(still.as_str().into(), strip.as_str().into()).unwrap_or(false);
        Some(Self { path: if moves { strip } else { still }, moves })
    }

    /// The part of its file to show at a time in ticks: left, top, right and bottom, as shares of the whole.
    pub fn frame(&self, time: f64, saying: Option<Saying<'_>>) -> [f32; 4] {
        if !self.moves {
            return [0.0, 0.0, 1.0, 1.0];
        }
        let mouth = saying.map_or(Look::Rest, |saying| saying.look());
        let look = if time % BLINK_PERIOD < BLINK_TICKS { Look::Blink } else { mouth };
        let [left, top] = SWAY_RATES.map(|rate| (SWAY * (1.0 + 0.8 * libm::sin(time * rate))) as f32);
        let side = 1.0 - 2.0 * SWAY as f32;
        let left = look as u8 as f32 + left;
        [left / FRAMES, top, (left + side) / FRAMES, top + side]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mouth_follows_the_letters_and_rests_before_and_after_them() {
        let looks =
            [-1.0, 0.0, 8.0, 16.0, 24.0, 32.0, 40.0].map(|age| Saying { text: "Mano.", age, length: 40.0 }.look());
        assert_eq!(looks, [Look::Rest, Look::Rest, Look::Open, Look::Parted, Look::Round, Look::Rest, Look::Rest]);
    }
}
