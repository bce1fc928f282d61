//! The instruments: their presets in the sound font, their ranges and their seats.

use anyhow::{Context, Result};
use std::ops::RangeInclusive;

/// The sound font's bank of drum kits.
pub const KITS: u8 = 128;

pub struct Instrument {
    pub name: &'static str,
    pub bank: u8,
    pub preset: u8,
    /// As MIDI numbers them. A drum has only one.
    pub pitches: RangeInclusive<i32>,
    /// From 0 on the left to 127 on the right.
    pub pan: u8,
    /// MIDI's volume, which evens out the presets.
    pub volume: u8,
}

impl Instrument {
    /// Whether it is one of the four sections of strings, whose samples swell too slowly for quick notes.
    pub fn needs_bite(&self) -> bool {
        self.preset == 48 && self.bank != KITS
    }
}

const fn seat(name: &'static str, [bank, preset]: [u8; 2], [low, high]: [i32; 2], pan: u8, volume: u8) -> Instrument {
    Instrument { name, bank, preset, pitches: low..=high, pan, volume }
}

const ORCHESTRA: &[Instrument] = &[
    seat("violins", [20, 48], [55, 96], 38, 96),
    seat("violas", [30, 48], [48, 84], 70, 104),
    seat("cellos", [40, 48], [36, 76], 86, 98),
    seat("basses", [50, 48], [28, 60], 78, 112),
    seat("strings", [0, 49], [36, 96], 56, 84),
    seat("tremolo", [0, 44], [36, 96], 48, 86),
    seat("pizzicato", [0, 45], [28, 84], 76, 127),
    seat("harp", [0, 46], [24, 100], 30, 118),
    seat("piano", [0, 0], [21, 108], 54, 112),
    seat("celesta", [0, 8], [60, 108], 88, 108),
    seat("bells", [0, 14], [60, 77], 84, 90),
    seat("flute", [0, 73], [60, 96], 54, 92),
    seat("oboe", [0, 68], [58, 89], 72, 94),
    seat("cor_anglais", [0, 69], [52, 81], 74, 124),
    seat("clarinet", [0, 71], [50, 89], 52, 108),
    seat("bassoon", [0, 70], [34, 72], 76, 86),
    seat("horns", [0, 60], [41, 77], 46, 94),
    seat("trumpet", [0, 56], [54, 84], 70, 114),
    seat("trombone", [0, 57], [40, 72], 82, 74),
    seat("tuba", [0, 58], [28, 58], 74, 70),
    seat("choir", [0, 52], [43, 81], 64, 96),
    seat("timpani", [0, 47], [38, 57], 58, 110),
    seat("taiko", [0, 116], [53, 53], 64, 80),
    seat("toms", [0, 117], [52, 52], 44, 110),
    seat("bass_drum", [KITS, 48], [36, 36], 64, 108),
    seat("snare", [KITS, 48], [38, 38], 64, 108),
    seat("cymbal", [KITS, 48], [57, 57], 64, 108),
];

pub fn instrument(name: &str) -> Result<&'static Instrument> {
    ORCHESTRA.iter().find(|instrument| instrument.name == name).with_context(|| format!("there are no {name:?}"))
}
