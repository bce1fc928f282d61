//! Turns what one instrument has in a section into notes. Times are in eighth notes, from the section's start.

use super::harmony::{self, Chord, OCTAVE, at_or_above};
use anyhow::{Context, Result, bail, ensure};

/// A tune's note may clash with its chord only in passing, for less than this long.
const LONGEST_CLASH: f64 = 3.0;
/// The share of its step for which a figure's note sounds, unless it is held.
const DETACHED: f64 = 0.8;
/// How long each stroke of a roll is.
const ROLL_STROKE: f64 = 0.25;

#[derive(Clone, Copy)]
pub struct Note {
    pub start: f64,
    pub length: f64,
    pub pitch: i32,
    /// What is added to its part's MIDI velocity.
    pub stress: f64,
}

/// The harmony of a section.
#[derive(Default)]
pub struct Section {
    pub eighths_a_bar: f64,
    /// The chords of each bar, which share it evenly.
    pub bars: Vec<Vec<Chord>>,
}

impl Section {
    pub fn length(&self) -> f64 {
        self.bars.len() as f64 * self.eighths_a_bar
    }

    fn chord_at(&self, time: f64) -> &Chord {
        let bars = time / self.eighths_a_bar + 1e-6;
        let chords = &self.bars[bars as usize];
        &chords[(bars.fract() * chords.len() as f64) as usize]
    }

    /// A line that is written out, such as `d4:3 a4:1 r:4 | ...`. A note with no length has that of the one before.
    pub fn tune(&self, text: &str, shift: i32) -> Result<Vec<Note>> {
        let bars: Vec<&str> = text.split('|').collect();
        ensure!(bars.len() == self.bars.len(), "the tune has {} bars, and not {}", bars.len(), self.bars.len());
        let mut notes: Vec<Note> = Vec::new();
        let mut length = self.eighths_a_bar;
        let mut clashes = Vec::new();
        for (bar, words) in bars.iter().enumerate() {
            let first = bar as f64 * self.eighths_a_bar;
            let mut start = first;
            for word in words.split_whitespace() {
                let (name, given) = word.split_once(':').unwrap_or((word, ""));
                if !given.is_empty() {
                    length = given.parse().with_context(|| format!("{word:?} has no length"))?;
                }
                ensure!(start + length <= first + self.eighths_a_bar, "bar {} is too long", bar + 1);
                match name {
                    "r" => {}
                    "-" => notes.last_mut().context("there is no note to hold")?.length += length,
                    _ => {
                        let pitch = harmony::pitch(name.trim_end_matches('!'))? + shift;
                        let is_heard_long = self.eighths_of_clash(pitch, start, length) >= LONGEST_CLASH;
                        if is_heard_long && !name.ends_with('!') {
                            clashes.push(format!("{word} in bar {}", bar + 1));
                        }
                        notes.push(Note { start, length, pitch, stress: 0.0 });
                    }
                }
                start += length;
            }
            ensure!(start == first || start == first + self.eighths_a_bar, "bar {} is too short", bar + 1);
        }
        ensure!(clashes.is_empty(), "these clash with their chords: {}", clashes.join(", "));
        phrase(&mut notes);
        Ok(notes)
    }

    fn eighths_of_clash(&self, pitch: i32, start: f64, length: f64) -> f64 {
        let eighths = 0..length as u32;
        eighths.filter(|&eighth| self.chord_at(start + f64::from(eighth)).clashes_with(pitch)).count() as f64
    }

    /// The chords, held in three voices. A voice that need not move is not struck again.
    pub fn held(&self, middle: i32) -> Vec<Note> {
        let mut notes: Vec<Note> = Vec::new();
        let mut voicing = None;
        for (bar, chords) in self.bars.iter().enumerate() {
            let length = self.eighths_a_bar / chords.len() as f64;
            for (index, chord) in chords.iter().enumerate() {
                let start = bar as f64 * self.eighths_a_bar + index as f64 * length;
                for pitch in *voicing.insert(chord.voiced(middle, voicing)) {
                    match notes.iter_mut().find(|note| note.pitch == pitch && note.start + note.length == start) {
                        Some(sounding) => sounding.length += length,
                        None => notes.push(Note { start, length, pitch, stress: 0.0 }),
                    }
                }
            }
        }
        notes
    }

    /// A pattern that follows the chords, with one sign for each step of a bar. Its bars go round.
    pub fn figure(&self, anchor: i32, patterns: &[&str], is_drum: bool) -> Result<Vec<Note>> {
        let mut notes: Vec<Note> = Vec::new();
        let mut voicing = None;
        // The first of the notes that a `-` would hold.
        let mut sounding = 0;
        for (bar, pattern) in patterns.iter().cycle().take(self.bars.len()).enumerate() {
            let step = self.eighths_a_bar / pattern.len() as f64;
            ensure!((2.0 * step).fract() == 0.0, "{pattern:?} does not divide the bar into sixteenths");
            for (index, sign) in pattern.chars().enumerate() {
                let offset = index as f64 * step;
                let start = bar as f64 * self.eighths_a_bar + offset;
                let chord = self.chord_at(start);
                if sign == '-' {
                    for note in &mut notes[sounding..] {
                        note.length = start + step - note.start;
                    }
                    continue;
                }
                sounding = notes.len();
                let length = if step >= 4.0 { step } else { step * DETACHED };
                let mut add = |pitch: i32| notes.push(Note { start, length, pitch, stress: stress(sign, offset) });
                match sign {
                    '.' => {}
                    '~' => notes.extend(roll(if is_drum { anchor } else { degree(chord, anchor, '1')? }, start, step)),
                    'X' | 'x' | 'o' if is_drum => add(anchor),
                    'X' | 'x' | 'o' => {
                        for pitch in *voicing.insert(chord.voiced(anchor, voicing)) {
                            add(pitch);
                        }
                    }
                    _ => add(degree(chord, anchor, sign)?),
                }
            }
        }
        Ok(notes)
    }
}

/// The pitch that a sign of a figure stands for. `1` is the chord's bass, at the anchor or above it.
fn degree(chord: &Chord, anchor: i32, sign: char) -> Result<i32> {
    let bass = at_or_above(anchor, chord.bass);
    let mut tones_above = (bass + 1..).filter(|&pitch| chord.tones[..3].contains(&(pitch % OCTAVE)));
    let third = tones_above.next().unwrap_or(bass);
    let fifth = tones_above.next().unwrap_or(bass);
    Ok(match sign {
        '1' => bass,
        '2' => bass + 1,
        '3' => third,
        '5' => fifth,
        '8' => bass + OCTAVE,
        't' => third + OCTAVE,
        'w' => fifth + OCTAVE,
        'f' => bass + 2 * OCTAVE,
        _ => bail!("{sign:?} is no sign of a figure"),
    })
}

fn stress(sign: char, offset_in_bar: f64) -> f64 {
    match sign {
        'X' => 14.0,
        'o' => -24.0,
        _ if offset_in_bar == 0.0 => 7.0,
        _ if offset_in_bar % 2.0 == 0.0 => 0.0,
        _ => -7.0,
    }
}

/// Quick strokes that grow louder.
fn roll(pitch: i32, start: f64, length: f64) -> impl Iterator<Item = Note> {
    (0..(length / ROLL_STROKE) as u32).map(move |stroke| {
        let offset = f64::from(stroke) * ROLL_STROKE;
        Note { start: start + offset, length: ROLL_STROKE, pitch, stress: -42.0 + 38.0 * offset / length }
    })
}

/// Leans into a tune's high notes and its long ones, as a player does.
fn phrase(notes: &mut [Note]) {
    let mean = notes.iter().map(|note| f64::from(note.pitch)).sum::<f64>() / notes.len() as f64;
    for note in notes {
        note.stress = (f64::from(note.pitch) - mean) * 0.9 + note.length.min(4.0) * 1.5 - 4.0;
    }
}
