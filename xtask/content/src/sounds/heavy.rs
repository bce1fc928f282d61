//! The lifter, the limpet, the siege gun, and a hull that lurches.

use super::{Composer, rise};
use crate::synth::{Track, swell};
use fundsp::prelude32::*;

pub const ALL: &[(&str, Composer)] = &[
    ("lifter_beams.ogg", lifter_beams),
    ("grapple.ogg", || {
        let arms = Track::new(2.0).motor(0.0, 1.2, [70.0, 96.0], 0.6);
        arms.clang(1.15, 140.0, 0.9).clang(1.28, 185.0, 0.6).hiss(1.35, 0.5, 0.3).peaking(0.8)
    }),
    ("limpet_cut.ogg", limpet_cut),
    ("siege_coil.ogg", || {
        Track::new(1.3).clang(0.0, 74.0, 0.8).zap(0.0, [520.0, 88.0], [9.0, 3.5], 0.6, 0.5).driven(1.8).peaking(0.85)
    }),
    ("siege_surge.ogg", || rise(2.1, [110.0, 1300.0]).driven(2.0).peaking(0.85)),
    ("siege_alarm.ogg", || Track::new(0.4).pips(&[622.0, 440.0], 0.16).driven(2.5).peaking(0.5)),
    ("siege_lost.ogg", || Track::new(0.9).zap(0.0, [900.0, 110.0], [5.0, 5.0], 0.3, 1.0).peaking(0.5)),
    ("lurch.ogg", lurch),
];

/// A hum that swells, and beats against itself.
fn lifter_beams() -> Track {
    let level = || envelope(|time| swell(time, 1.2, 1.8, 4.0));
    let mut track = Track::new(4.0);
    for ratio in [1.0, 1.012, 2.0, 3.01] {
        let pitch = lfo(move |time| ratio * (110.0 - 35.0 * exp(-time * 1.6)));
        track = track.layer(0.0, 1.0 / ratio, (pitch >> triangle()) * level());
    }
    track.peaking(0.6)
}

/// Jaws that bite, and a saw that goes through plate.
fn limpet_cut() -> Track {
    let teeth = lfo(|time| swell(time, 0.3, 0.6, 2.4) * (1.0 + 0.7 * sin_hz(23.0, time)));
    let bite = Track::new(3.0).clang(0.0, 120.0, 1.0).motor(0.3, 2.5, [120.0, 210.0], 0.5);
    bite.layer(0.5, 0.6, (noise() >> bandpass_hz(2600.0, 4.0)) * teeth).driven(1.6).peaking(0.75)
}

/// Frames that groan as a great hull heels over.
fn lurch() -> Track {
    let pitch = lfo(|time| 58.0 - 6.0 * time + 2.0 * sin_hz(3.0, time));
    let groan = (pitch >> saw() >> bandpass_hz(300.0, 5.0)) * envelope(|time| swell(time, 0.5, 1.8, 3.4));
    Track::new(3.6).clang(0.0, 60.0, 0.8).layer(0.1, 1.2, groan).clang(1.9, 85.0, 0.3).peaking(0.85)
}
