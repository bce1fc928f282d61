//! Beams, the heavier guns, rocks, and the deaths of ships of each size.

use super::{Composer, crash, rise, shot};
use crate::synth::{Track, swell};
use fundsp::prelude32::*;

pub const ALL: &[(&str, Composer)] = &[
    ("beam_charge.ogg", beam_charge),
    ("beam_fire.ogg", beam_fire),
    ("beam_heavy.ogg", || beam(41.0, 7.0, 1500.0).driven(2.6).looped(0.9)),
    ("beam_slash.ogg", || beam(73.0, 13.0, 2800.0).driven(2.2).looped(0.8)),
    ("beam_hunter.ogg", || beam(196.0, 31.0, 5200.0).driven(1.4).looped(0.6)),
    ("beam_hit.ogg", beam_hit),
    ("stinger.ogg", || shot([5200.0, 1250.0], 30.0, 0.25).peaking(0.4)),
    ("mauler.ogg", || {
        let thump = shot([340.0, 42.0], 7.0, 0.5).blast(0.0, [3000.0, 140.0], [20.0, 9.0], 2.6);
        thump.clang(0.28, 290.0, 0.12).driven(3.0).peaking(0.8)
    }),
    ("scattergun.ogg", || {
        let spray = shot([420.0, 70.0], 11.0, 0.2).blast(0.0, [11_000.0, 1400.0], [12.0, 13.0], 2.4);
        spray.clang(0.24, 880.0, 0.14).clang(0.33, 690.0, 0.18).driven(2.4).peaking(0.65)
    }),
    ("ripper.ogg", || {
        shot([1500.0, 210.0], 32.0, 1.0).blast(0.0, [8000.0, 2000.0], [60.0, 40.0], 1.2).driven(3.5).peaking(0.42)
    }),
    ("tail_gun.ogg", || shot([880.0, 240.0], 20.0, 0.9).clang(0.0, 760.0, 0.3).driven(1.8).peaking(0.5)),
    ("point_defence.ogg", || shot([3100.0, 620.0], 38.0, 0.8).peaking(0.35)),
    ("flak.ogg", || {
        let first = shot([210.0, 55.0], 9.0, 0.1).blast(0.0, [2200.0, 200.0], [30.0, 16.0], 2.0);
        first.blast(0.11, [1900.0, 180.0], [30.0, 14.0], 1.7).driven(2.2).peaking(0.6)
    }),
    ("flak_burst.ogg", || {
        let crack = Track::new(1.1).blast(0.0, [6500.0, 190.0], [26.0, 6.0], 2.6);
        debris(crack.zap(0.0, [150.0, 52.0], [30.0, 11.0], 0.0, 1.0), 1, 7, [0.5, 1500.0]).driven(2.4).peaking(0.75)
    }),
    ("repair.ogg", || {
        let chimes = Track::new(1.3).pips(&[523.0, 784.0, 1047.0, 1568.0], 0.09);
        chimes
            .layer(0.0, 0.8, crackle(5200.0, 30.0) * envelope(|time| swell(time, 0.2, 0.6, 1.0)))
            .in_a_hall(0.7)
            .peaking(0.4)
    }),
    ("rock_hit.ogg", || rubble(0.6, 2600.0).peaking(0.6)),
    ("rock_collision.ogg", || rubble(2.0, 900.0).clang(0.0, 92.0, 0.9).driven(2.0).peaking(0.9)),
    ("drone_explosion.ogg", || drone_death(1, 2400.0)),
    ("drone_explosion_2.ogg", || drone_death(2, 3300.0)),
    ("drone_explosion_3.ogg", || drone_death(3, 1700.0)),
    ("explosion_2.ogg", || {
        let whine = fireball(Track::new(2.8), 0.0, 1.0, 1.0).zap(0.05, [1500.0, 130.0], [3.0, 3.0], 0.8, 0.22);
        debris(whine, 4, 9, [1.3, 520.0]).in_a_hall(0.2).driven(1.4).peaking(0.95)
    }),
    ("explosion_3.ogg", || {
        let twice = fireball(fireball(Track::new(2.8), 0.0, 0.5, 0.7), 0.17, 1.0, 1.0);
        debris(twice, 5, 12, [1.5, 380.0]).in_a_hall(0.2).driven(1.4).peaking(0.95)
    }),
    ("heavy_explosion.ogg", || chain(6, 4.2, 1.6, &[0.0, 0.42])),
    ("heavy_explosion_2.ogg", || chain(7, 4.2, 1.5, &[0.0, 0.2, 0.75])),
    ("heavy_explosion_3.ogg", || chain(8, 4.2, 1.8, &[0.0, 0.13, 0.3, 1.0])),
    ("corvette_explosion.ogg", || chain(9, 6.0, 2.5, &[0.0, 0.5, 0.8, 1.7])),
    ("corvette_explosion_2.ogg", || chain(10, 6.0, 2.3, &[0.0, 0.25, 1.1, 1.35, 2.1])),
    ("corvette_explosion_3.ogg", || chain(11, 6.0, 2.8, &[0.0, 0.9, 1.5])),
    ("capital_explosion_2.ogg", || chain(12, 10.0, 4.5, &[0.0, 0.7, 1.1, 2.2, 2.6, 3.9])),
    ("capital_explosion_3.ogg", || chain(13, 10.0, 5.0, &[0.0, 0.3, 1.6, 3.0, 3.4])),
];

/// Noise round a pitch, which sputters about so many times a second.
fn crackle(pitch: f32, rate: f32) -> An<impl AudioNode<Inputs = U0, Outputs = U1>> {
    (noise() >> bandpass_hz(pitch, 0.8)) * ((noise() >> lowpass_hz(rate, 0.7)) * 14.0)
}

/// It climbs for three seconds. The game fits it to the time that a beam takes to charge.
fn beam_charge() -> Track {
    let growth = |time: f32| (time / 3.0).powi(2);
    let pitch = |ratio: f32| lfo(move |time| ratio * xerp(36.0, 150.0, time / 3.0));
    let throb = lfo(move |time| (0.25 + growth(time)) * (1.0 + 0.6 * sin_hz(3.0 + 3.5 * time, time)));
    let coils = ((pitch(1.0) >> saw()) + (pitch(1.51) >> saw())) | lfo(|time| xerp(160.0, 3400.0, time / 3.0));
    rise(3.0, [180.0, 1900.0])
        .scaled_to(0.45)
        .layer(0.0, 0.45, (coils >> lowpass_q(3.0)) * throb)
        .layer(0.0, 0.9, crackle(3800.0, 70.0) * envelope(growth))
        .clang(0.0, 82.0, 0.5)
        .driven(1.5)
        .peaking(0.8)
}

/// The blow with which a beam lights.
fn beam_fire() -> Track {
    Track::new(2.6)
        .blast(0.0, [12_000.0, 130.0], [6.0, 2.4], 2.4)
        .zap(0.0, [1900.0, 48.0], [11.0, 2.2], 0.8, 1.0)
        .zap(0.0, [95.0, 30.0], [4.0, 1.6], 0.0, 1.4)
        .in_a_hall(0.3)
        .driven(2.4)
        .peaking(0.95)
}

/// A loop of saws that beat against each other, under an arc.
fn beam(pitch: f32, flutter: f32, brightness: f32) -> Track {
    let mut track = Track::new(4.0).layer(0.0, 0.2, sine_hz(pitch));
    for ratio in [1.0, 1.5, 2.0, 2.03, 2.99, 4.03, 6.05] {
        let edge = lfo(move |time| brightness * (1.0 + 0.45 * sin_hz(ratio.round() / 3.0, time)));
        track = track.layer(0.0, 0.35, (saw_hz(pitch * ratio) | edge) >> lowpass_q(2.5));
    }
    let tremor = || lfo(move |time| 1.0 + 0.6 * sin_hz(flutter, time));
    track.layer(0.0, 1.0, crackle(2.0 * brightness, 120.0) * tremor()).layer(
        0.0,
        2.2,
        (pink() >> lowpass_hz(0.4 * brightness, 1.0)) * tremor(),
    )
}

/// Plate that boils and tears.
fn beam_hit() -> Track {
    crash(1.2, 0.7)
        .layer(0.0, 2.4, crackle(2900.0, 200.0) * envelope(|time| swell(time, 0.02, 0.7, 1.2)))
        .hiss(0.0, 1.1, 1.0)
        .peaking(0.8)
}

fn rubble(seconds: f32, pitch: f32) -> Track {
    Track::new(seconds)
        .blast(0.0, [pitch, 120.0], [22.0, 7.0 / seconds], 2.6)
        .zap(0.0, [120.0, 45.0], [30.0, 9.0 / seconds], 0.0, 0.7)
        .layer(0.02, 1.8, crackle(0.6 * pitch, 90.0) * envelope(move |time| exp(-time * 4.5 / seconds)))
}

/// Adds pieces that ring round a pitch, scattered over so many seconds.
fn debris(mut track: Track, seed: u64, count: u64, [seconds, pitch]: [f32; 2]) -> Track {
    for piece in 0..count {
        let chance = |which: u64| rnd1(1000 * seed + 2 * piece + which) as f32;
        let lateness = chance(0);
        track = track.clang(0.08 + seconds * lateness, pitch * (0.6 + chance(1)), 0.2 * (1.1 - lateness));
    }
    track
}

/// Adds a ball of fire. A fighter's size is 1, and a larger one is deeper and slower.
fn fireball(track: Track, start: f32, size: f32, gain: f32) -> Track {
    let depth = size.sqrt();
    track
        .blast(start, [9000.0, 800.0], [40.0, 30.0], gain)
        .blast(start, [3600.0 / depth, 130.0 / depth], [5.5 / depth, 2.2 / size], 2.2 * gain)
        .zap(start, [105.0 / depth, 26.0 + 10.0 / size], [7.0 / depth, 3.0 / size], 0.0, 0.8 * gain)
}

/// A pop, and electronics that die.
fn drone_death(seed: u64, pitch: f32) -> Track {
    let pop = fireball(Track::new(0.9), 0.0, 0.22, 1.0).zap(0.02, [pitch, 0.1 * pitch], [9.0, 8.0], 0.9, 0.5);
    debris(pop, seed, 4, [0.3, 1300.0]).driven(1.5).peaking(0.7)
}

/// One fireball after another, and a hull that groans as it breaks.
fn chain(seed: u64, seconds: f32, size: f32, starts: &[f32]) -> Track {
    let mut track = Track::new(seconds);
    for (index, &start) in starts.iter().enumerate() {
        let is_main = index == 0 || index == starts.len() - 1;
        track = if is_main { fireball(track, start, size, 1.0) } else { fireball(track, start, 0.5 * size, 0.6) };
    }
    let groan_pitch = (190.0 + 90.0 * rnd1(seed) as f32) / size;
    let groan = lfo(move |time| groan_pitch * (1.0 - 0.5 * time / seconds + 0.03 * sin_hz(5.0, time))) >> saw();
    let level = envelope(move |time| swell(time, 0.2 * seconds, 0.5 * seconds, 0.8 * seconds));
    track = track.layer(0.2, 0.1 * size, (groan >> bandpass_hz(420.0, 4.0)) * level);
    debris(track, seed, 14, [0.55 * seconds, 420.0 / size]).in_a_hall(0.3).driven(1.9).peaking(0.95)
}
