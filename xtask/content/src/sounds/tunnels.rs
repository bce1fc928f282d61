//! The sounds of gates and warp tunnels.

use super::{Composer, rise};
use crate::synth::{Track, swell};
use fundsp::prelude32::*;

pub const ALL: &[(&str, Composer)] = &[
    ("gate_open.ogg", || {
        rise(2.6, [40.0, 190.0]).blast(1.0, [2400.0, 90.0], [3.0, 2.2], 2.4).in_a_hall(0.4).peaking(0.8)
    }),
    ("gate_close.ogg", || {
        rise(2.2, [230.0, 35.0]).zap(1.05, [140.0, 32.0], [9.0, 3.5], 0.1, 2.0).in_a_hall(0.4).peaking(0.8)
    }),
    ("gate_collapse.ogg", collapse),
    ("tunnel_pass.ogg", pass),
    ("tunnel_ride.ogg", ride),
];

/// A blast, and then the groan of a ring that is losing its note.
fn collapse() -> Track {
    let groan = |ratio: f32| {
        let pitch = lfo(move |time| ratio * xerp(110.0, 38.0, time / 5.0) * (1.0 + 0.03 * sin_hz(6.0, time)));
        (pitch >> saw() >> lowpass_hz(600.0, 2.0)) * lfo(|time| swell(time, 0.5, 3.0, 5.0))
    };
    Track::new(5.0)
        .blast(0.0, [3200.0, 80.0], [3.0, 1.1], 2.2)
        .layer(0.0, 0.3, groan(1.0) + groan(1.06) + groan(1.41))
        .clang(1.1, 85.0, 0.5)
        .clang(2.4, 62.0, 0.4)
        .in_a_hall(0.3)
        .driven(1.5)
        .peaking(0.9)
}

/// A rush that swells as a ship goes by the throat.
fn pass() -> Track {
    let level = |time: f32| swell(time, 0.8, 1.1, 2.0).powi(2);
    let rush = (pink() | lfo(move |time| 200.0 + 2600.0 * level(time))) >> lowpass_q(2.5);
    Track::new(2.0).layer(0.0, 2.0, rush * lfo(level)).zap(0.75, [420.0, 50.0], [6.0, 3.5], 0.2, 0.5).peaking(0.7)
}

/// A roar that howls up and down, over a low throb.
fn ride() -> Track {
    let level = || lfo(|time| swell(time, 0.1, 1.0, 4.4));
    let howl = (pink() | lfo(|time| 700.0 + 120.0 * time + 380.0 * sin_hz(1.3, time))) >> bandpass_q(4.0);
    let throb = (sine_hz(48.0) + sine_hz(53.0)) * 0.12 + (pink() >> lowpass_hz(220.0, 0.8)) * 2.0;
    Track::new(4.4)
        .blast(0.0, [6000.0, 200.0], [6.0, 4.0], 0.8)
        .layer(0.0, 1.6, howl * level())
        .layer(0.0, 1.0, throb * level())
        .peaking(0.75)
}
