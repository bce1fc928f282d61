//! Writes a layer as Standard MIDI Files of one track.

use super::{
    notation::{Layer, Piece},
    orchestra::{Instrument, KITS},
};
use sortie_sdk::prelude::Random;
use std::collections::HashMap;

const TICKS_AN_EIGHTH: f64 = 240.0;
const CHANNELS: [u8; 15] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 13, 14, 15];
const DRUM_CHANNEL: u8 = 9;
/// No two players are quite together, or quite as loud: these are the most ticks and velocity that a note is off by.
const LATENESS: f64 = 7.0;
const UNEVENNESS: f64 = 4.0;
/// The share of each instrument that goes to the hall, of 127.
const REVERB_SEND: u8 = 85;

const NOTE_OFF: u8 = 0x80;
const NOTE_ON: u8 = 0x90;
const CONTROL: u8 = 0xb0;
const PROGRAM: u8 = 0xc0;
const BANK: u8 = 0;
const VOLUME: u8 = 7;
const PAN: u8 = 10;
const REVERB: u8 = 91;
/// Two of a sound font's generators.
const SAMPLE_START: u8 = 0;
const ATTACK_TIME: u8 = 34;

struct Event {
    tick: u32,
    bytes: Vec<u8>,
}

/// Adds to one of the sound font's generators, as section 9.6 of SoundFont 2.04 says.
fn generator_controls(generator: u8, amount: i32) -> [(u8, u8); 4] {
    let value = 0x2000 + amount;
    [(99, 120), (98, generator), (38, value as u8 & 0x7f), (6, (value >> 7) as u8)]
}

/// The events that put an instrument on a channel.
fn seat(instrument: &Instrument, channel: u8) -> Vec<Event> {
    let bank = instrument.bank % KITS;
    let mut controls = vec![(BANK, bank), (VOLUME, instrument.volume), (PAN, instrument.pan), (REVERB, REVERB_SEND)];
    if instrument.needs_bite() {
        controls.extend(generator_controls(SAMPLE_START, 6000));
        controls.extend(generator_controls(ATTACK_TIME, -1200));
    }
    let messages = controls.into_iter().map(|(control, value)| vec![CONTROL | channel, control, value]);
    messages.chain([vec![PROGRAM | channel, instrument.preset]]).map(|bytes| Event { tick: 0, bytes }).collect()
}

/// As many files as it takes to give each instrument a channel. Each lasts for `seconds`, so that its notes ring out.
pub fn files(piece: &Piece, layer: &Layer, seconds: f64) -> Vec<Vec<u8>> {
    let mut instruments: Vec<&Instrument> = layer.notes.iter().map(|played| played.instrument).collect();
    instruments.sort_by_key(|instrument| instrument.name);
    instruments.dedup_by_key(|instrument| instrument.name);
    instruments.chunks(CHANNELS.len()).map(|group| file(piece, layer, group, seconds)).collect()
}

fn file(piece: &Piece, layer: &Layer, instruments: &[&Instrument], seconds: f64) -> Vec<u8> {
    let mut setup = Vec::new();
    let mut channels = HashMap::new();
    for (instrument, free) in instruments.iter().zip(CHANNELS) {
        let channel = if instrument.bank == KITS { DRUM_CHANNEL } else { free };
        setup.extend(seat(instrument, channel));
        channels.insert(instrument.name, channel);
    }

    let mut random = Random(1);
    let mut notes = Vec::new();
    for played in &layer.notes {
        let Some(channel) = channels.get(played.instrument.name) else { continue };
        let pitch = played.note.pitch as u8;
        let velocity = (played.velocity + UNEVENNESS * random.signed()).clamp(1.0, 127.0) as u8;
        let start = played.note.start * TICKS_AN_EIGHTH;
        let end = start + played.note.length * TICKS_AN_EIGHTH - 1.0;
        let tick = (start + LATENESS * random.signed().abs()) as u32;
        notes.push(Event { tick, bytes: vec![NOTE_ON | channel, pitch, velocity] });
        notes.push(Event { tick: end as u32, bytes: vec![NOTE_OFF | channel, pitch, 0] });
    }
    notes.sort_by_key(|event| event.tick);

    let [_, high, middle, low] = ((60e6 / piece.tempo).round() as u32).to_be_bytes();
    let tempo = Event { tick: 0, bytes: vec![0xff, 0x51, 3, high, middle, low] };
    let end = Event { tick: (seconds * piece.tempo / 30.0 * TICKS_AN_EIGHTH) as u32, bytes: vec![0xff, 0x2f, 0] };
    let mut track = Vec::new();
    let mut now = 0;
    for event in [tempo].into_iter().chain(setup).chain(notes).chain([end]) {
        push_delay(&mut track, event.tick - now);
        track.extend(event.bytes);
        now = event.tick;
    }

    let mut file = b"MThd\0\0\0\x06\0\0\0\x01".to_vec();
    file.extend((2 * TICKS_AN_EIGHTH as u16).to_be_bytes());
    file.extend(b"MTrk");
    file.extend((track.len() as u32).to_be_bytes());
    file.extend(track);
    file
}

/// Seven bits go in each byte, of which all but the last have their top bit set.
fn push_delay(track: &mut Vec<u8>, ticks: u32) {
    for shift in [21, 14, 7] {
        if ticks >> shift > 0 {
            track.push((ticks >> shift) as u8 | 0x80);
        }
    }
    track.push(ticks as u8 & 0x7f);
}
