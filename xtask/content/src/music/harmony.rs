//! Pitches, chords, and the leading of voices from one chord to the next.

use anyhow::{Context, Result};

pub const OCTAVE: i32 = 12;
const FIFTH: i32 = 7;
/// Voices stay within this many semitones of the middle that their part gives.
const VOICE_REACH: i32 = 9;
/// What a voicing costs for each fault, in semitones of movement.
const PARALLEL_FIFTHS_COST: i32 = 12;
const SEMITONE_COST: i32 = 8;

/// Each kind of chord, with its tones in semitones above its root. The second stands for a third in figures.
const KINDS: [(&str, &[i32]); 11] = [
    ("", &[0, 4, 7]),
    ("m", &[0, 3, 7]),
    ("7", &[0, 4, 7, 10]),
    ("m7", &[0, 3, 7, 10]),
    ("maj7", &[0, 4, 7, 11]),
    ("m6", &[0, 3, 7, 9]),
    ("m7b5", &[0, 3, 6, 10]),
    ("sus", &[0, 5, 7]),
    ("sus2", &[0, 2, 7]),
    ("dim", &[0, 3, 6]),
    ("aug", &[0, 4, 8]),
];

/// The semitones above C of the note that a word starts with, and the rest of the word.
fn split_note(word: &str) -> Result<(i32, &str)> {
    let letter = word.chars().next().and_then(|letter| "c d ef g a b".find(letter.to_ascii_lowercase()));
    let natural = letter.with_context(|| format!("{word:?} does not start with a note"))? as i32;
    let rest = &word[1..];
    Ok(match rest.chars().next() {
        Some('#') => (natural + 1, &rest[1..]),
        Some('b') => (natural - 1, &rest[1..]),
        _ => (natural, rest),
    })
}

/// The MIDI number of a pitch such as `c4`, which is middle C.
pub fn pitch(word: &str) -> Result<i32> {
    let (note, octave) = split_note(word)?;
    let octave: i32 = octave.parse().with_context(|| format!("{word:?} has no octave"))?;
    Ok(note + OCTAVE * (octave + 1))
}

#[derive(Clone, PartialEq)]
pub struct Chord {
    /// In semitones above C: the root, the third, the fifth, and perhaps one more.
    pub tones: Vec<i32>,
    pub bass: i32,
}

/// The first pitch of this note that is not below another pitch.
pub fn at_or_above(lowest: i32, note: i32) -> i32 {
    lowest + (note - lowest).rem_euclid(OCTAVE)
}

impl Chord {
    /// Reads a symbol such as `Dm`, `Bbmaj7` or `C/E`.
    pub fn read(symbol: &str) -> Result<Self> {
        let (name, bass) = symbol.split_once('/').unwrap_or((symbol, symbol));
        let (root, kind) = split_note(name)?;
        let known = KINDS.iter().find(|(name, _)| *name == kind);
        let (_, steps) = known.with_context(|| format!("{symbol:?} is no known chord"))?;
        let tones = steps.iter().map(|step| (root + step).rem_euclid(OCTAVE)).collect();
        Ok(Self { tones, bass: split_note(bass)?.0.rem_euclid(OCTAVE) })
    }

    pub fn has(&self, pitch: i32) -> bool {
        self.tones.contains(&pitch.rem_euclid(OCTAVE))
    }

    /// Whether a pitch is foreign to it, and either a semitone above one of its tones or the wrong kind of third.
    pub fn clashes_with(&self, pitch: i32) -> bool {
        let is_false_third = (pitch + 1).rem_euclid(OCTAVE) == self.tones[1] && self.has(pitch - 3);
        !self.has(pitch) && (self.has(pitch - 1) || is_false_third)
    }

    /// Three voices near a middle pitch, which move as little as they can from where they were.
    /// A chord of four tones leaves its root to the bass.
    pub fn voiced(&self, middle: i32, before: Option<[i32; 3]>) -> [i32; 3] {
        let tones = &self.tones[self.tones.len() - 3..];
        let places = |tone: i32| (at_or_above(middle - VOICE_REACH, tone)..=middle + VOICE_REACH).step_by(12);
        let mut voicings = Vec::new();
        for first in places(tones[0]) {
            for second in places(tones[1]) {
                for third in places(tones[2]) {
                    let mut voicing = [first, second, third];
                    voicing.sort_unstable();
                    voicings.push(voicing);
                }
            }
        }
        let before = before.unwrap_or([middle - 4, middle, middle + 4]);
        voicings.into_iter().min_by_key(|&voicing| cost(before, voicing)).unwrap_or(before)
    }
}

fn cost(before: [i32; 3], after: [i32; 3]) -> i32 {
    let mut cost: i32 = before.iter().zip(after).map(|(from, to)| (to - from).abs()).sum();
    for (low, high) in [(0, 1), (0, 2), (1, 2)] {
        let interval = after[high] - after[low];
        if interval == FIFTH && before[high] - before[low] == FIFTH && before[low] != after[low] {
            cost += PARALLEL_FIFTHS_COST;
        }
        if interval == 1 {
            cost += SEMITONE_COST;
        }
    }
    cost
}
