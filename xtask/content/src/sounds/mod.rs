//! The sound effects, each built up from layers of synthesis.

mod battle;
mod engines;
mod heavy;
mod tunnels;

use crate::synth::{Track, swell};
use fundsp::prelude32::*;

type Composer = fn() -> Track;

/// Each file of `sounds/`, with the function that makes it.
pub fn all() -> impl Iterator<Item = &'static (&'static str, Composer)> {
    COMMON.iter().chain(battle::ALL).chain(engines::ALL).chain(tunnels::ALL).chain(heavy::ALL)
}

const COMMON: &[(&str, Composer)] = &[
    ("engine.ogg", engine),
    ("afterburner.ogg", afterburner),
    ("hangar.ogg", hangar),
    ("retainer.ogg", retainer),
    ("hangar_door.ogg", hangar_door),
    ("door_open.ogg", || door(70.0, 105.0)),
    ("door_close.ogg", || door(105.0, 62.0)),
    ("torpedo_away.ogg", || away(140.0, 2.4)),
    ("pod_away.ogg", || away(320.0, 1.5)),
    ("steam.ogg", || Track::new(1.2).hiss(0.0, 1.2, 1.0).peaking(0.6)),
    ("explosion.ogg", explosion),
    ("radio_open.ogg", radio_open),
    ("radio_close.ogg", || Track::new(0.3).hiss(0.0, 0.2, 1.0).pips(&[1661.0], 0.04).peaking(0.16)),
    ("laser.ogg", || {
        shot([2600.0, 330.0], 15.0, 0.45).zap(0.012, [3900.0, 700.0], [26.0, 22.0], 0.0, 0.3).peaking(0.5)
    }),
    ("pulse.ogg", || shot([1100.0, 130.0], 12.0, 0.7).zap(0.03, [800.0, 190.0], [30.0, 16.0], 0.8, 0.4).peaking(0.55)),
    ("slug.ogg", || {
        shot([260.0, 60.0], 24.0, 0.2)
            .blast(0.0, [7000.0, 500.0], [45.0, 22.0], 2.2)
            .clang(0.02, 610.0, 0.12)
            .driven(2.5)
            .peaking(0.55)
    }),
    ("turret.ogg", || {
        shot([700.0, 75.0], 7.0, 0.6).blast(0.0, [2500.0, 200.0], [14.0, 8.0], 1.2).driven(1.8).peaking(0.65)
    }),
    ("lance.ogg", lance),
    ("missile.ogg", missile),
    ("countermeasure.ogg", || {
        Track::new(0.9).zap(0.0, [420.0, 90.0], [40.0, 22.0], 0.2, 0.8).hiss(0.02, 0.8, 0.7).peaking(0.6)
    }),
    ("shield_hit.ogg", || shield(1.5).peaking(0.6)),
    ("own_shield_hit.ogg", || shield(0.8).zap(0.0, [150.0, 50.0], [22.0, 11.0], 0.0, 1.0).peaking(0.75)),
    ("armour_hit.ogg", || {
        Track::new(0.7).clang(0.0, 520.0, 0.7).blast(0.0, [6000.0, 900.0], [30.0, 20.0], 1.0).peaking(0.65)
    }),
    ("own_armour_hit.ogg", || crash(1.0, 1.7).peaking(0.9)),
    ("collision.ogg", || crash(1.7, 0.8).peaking(0.9)),
    ("burst.ogg", || {
        Track::new(1.6)
            .blast(0.0, [4200.0, 160.0], [9.0, 4.0], 2.2)
            .zap(0.0, [130.0, 40.0], [14.0, 6.0], 0.0, 0.9)
            .driven(1.6)
            .peaking(0.7)
    }),
    ("capital_explosion.ogg", capital_explosion),
    ("wave.ogg", || {
        Track::new(2.6)
            .zap(0.0, [900.0, 38.0], [4.0, 1.8], 0.4, 1.0)
            .blast(0.0, [1500.0, 90.0], [2.0, 1.8], 1.6)
            .peaking(0.85)
    }),
    ("dock.ogg", || {
        Track::new(2.2).clang(0.0, 110.0, 1.0).clang(0.35, 210.0, 0.6).hiss(0.5, 1.2, 0.35).in_a_hall(0.2).peaking(0.8)
    }),
    ("jump_charge.ogg", || rise(2.5, [70.0, 1100.0]).peaking(0.6)),
    ("jump.ogg", || {
        Track::new(2.6)
            .zap(0.0, [2400.0, 45.0], [9.0, 2.4], 0.35, 1.0)
            .blast(0.0, [9000.0, 150.0], [5.0, 2.6], 1.3)
            .in_a_hall(0.3)
            .peaking(0.85)
    }),
    ("cloak.ogg", || rise(1.4, [1300.0, 160.0]).in_a_hall(0.5).peaking(0.5)),
    ("flyby.ogg", || flyby(150.0, 0.25)),
    ("flyby_hostile.ogg", || flyby(310.0, 0.6)),
    ("enemy_lock.ogg", || Track::new(0.5).pips(&[620.0, 0.0, 620.0, 0.0], 0.125).scaled_to(0.25)),
    ("seeking.ogg", || beeps(&[1320.0], 0.05, 0.25)),
    ("locked.ogg", || beeps(&[1760.0, 1760.0, 2349.0, 2349.0], 0.07, 0.4)),
    ("missile_alarm.ogg", || beeps(&[1480.0, 1047.0], 0.1, 0.55)),
    ("eject_alarm.ogg", || Track::new(0.6).zap(0.0, [380.0, 900.0], [4.0, 1.5], 0.8, 1.0).peaking(0.7)),
    ("key.ogg", || beeps(&[1568.0], 0.035, 0.3)),
    ("refusal.ogg", || beeps(&[233.0, 196.0], 0.09, 0.45)),
    ("device_on.ogg", || beeps(&[784.0, 1175.0], 0.06, 0.35)),
    ("device_off.ogg", || beeps(&[1175.0, 784.0], 0.06, 0.35)),
    ("window_open.ogg", || beeps(&[880.0, 1109.0, 1319.0], 0.03, 0.25)),
    ("window_close.ogg", || beeps(&[1319.0, 1109.0, 880.0], 0.03, 0.25)),
    ("scan.ogg", || Track::new(0.35).zap(0.0, [520.0, 1250.0], [9.0, 14.0], 0.0, 1.0).in_a_hall(0.2).peaking(0.22)),
    ("scan_done.ogg", || Track::new(0.9).pips(&[1046.5, 1318.5, 1568.0], 0.06).in_a_hall(0.4).peaking(0.4)),
    ("objective.ogg", || Track::new(1.5).pips(&[587.3, 880.0, 1174.7], 0.11).in_a_hall(0.6).peaking(0.45)),
];

fn engine() -> Track {
    Track::new(5.0)
        .layer(0.0, 2.2, pink() >> lowpass_hz(420.0, 0.8))
        .layer(0.0, 0.2, (saw_hz(74.0) + saw_hz(74.5) + saw_hz(111.25) * 0.6) >> lowpass_hz(480.0, 1.2))
        .layer(0.0, 0.1, noise() >> bandpass_hz(1500.0, 2.5))
        .layer(0.0, 0.016, sine_hz(1184.0) + sine_hz(1777.0) * 0.5)
        .looped(0.9)
}

fn afterburner() -> Track {
    let crackle = (noise() >> bandpass_hz(1700.0, 0.6)) * ((noise() >> lowpass_hz(45.0, 0.7)) * 14.0 + 0.6);
    Track::new(4.0)
        .layer(0.0, 3.0, pink() >> lowpass_hz(900.0, 0.7))
        .layer(0.0, 0.3, crackle)
        .layer(0.0, 0.16, saw_hz(58.0) >> lowpass_hz(240.0, 1.0))
        .looped(0.9)
}

fn hangar() -> Track {
    Track::new(7.0)
        .layer(0.0, 2.0, pink() >> lowpass_hz(170.0, 0.7))
        .layer(0.0, 0.09, sine_hz(60.0) + sine_hz(120.5) * 0.6 + sine_hz(181.0) * 0.25)
        .layer(0.0, 0.05, (noise() >> bandpass_hz(900.0, 1.0)) * lfo(|time| 1.0 + 0.4 * sin_hz(0.5, time)))
        .clang(2.3, 310.0, 0.07)
        .clang(4.6, 205.0, 0.09)
        .in_a_hall(0.8)
        .looped(0.3)
}

/// The clamp's brake comes off, it runs down for 2.4 seconds, and it lets go.
fn retainer() -> Track {
    Track::new(4.2)
        .clang(0.0, 240.0, 0.7)
        .motor(0.08, 2.4, [96.0, 118.0], 0.55)
        .clang(2.48, 175.0, 1.0)
        .hiss(2.55, 0.9, 0.3)
        .in_a_hall(0.3)
        .peaking(0.85)
}

fn hangar_door() -> Track {
    let air = (pink() >> lowpass_hz(900.0, 0.6)) * envelope(|time| swell(time, 0.25, 1.6, 2.0));
    let opening = Track::new(3.0)
        .clang(0.0, 130.0, 1.0)
        .motor(0.03, 0.55, [62.0, 90.0], 0.8)
        .hiss(0.05, 1.7, 0.4)
        .layer(0.1, 1.4, air);
    opening.clang(0.54, 96.0, 0.9).in_a_hall(0.3).peaking(0.9)
}

fn door(from: f32, to: f32) -> Track {
    Track::new(3.2)
        .clang(0.0, 150.0, 0.6)
        .motor(0.05, 2.0, [from, to], 0.8)
        .clang(2.0, 88.0, 1.0)
        .in_a_hall(0.15)
        .peaking(0.85)
}

/// A latch, and then a rocket that draws away.
fn away(latch: f32, length: f32) -> Track {
    let roar = ((noise() | lfo(|time| 350.0 + 2600.0 * exp(-time * 2.2))) >> lowpass_q(1.3))
        * envelope(move |time| swell(time, 0.07, length - 0.2, length).powi(2));
    Track::new(length + 0.1).clang(0.0, latch, 0.8).hiss(0.0, 0.3, 0.4).layer(0.06, 1.5, roar).peaking(0.85)
}

fn explosion() -> Track {
    let blast = ((noise() | lfo(|time| 110.0 + 3200.0 * exp(-time * 5.0))) >> lowpass_q(0.8))
        * envelope(|time| exp(-time * 1.7));
    let boom = (lfo(|time| 30.0 + 60.0 * exp(-time * 7.0)) >> sine()) * envelope(|time| exp(-time * 2.6));
    Track::new(3.2)
        .layer(0.0, 2.2, blast)
        .layer(0.0, 0.8, boom)
        .clang(0.22, 190.0, 0.2)
        .clang(0.5, 120.0, 0.15)
        .in_a_hall(0.2)
        .peaking(0.95)
}

/// Two pips and a breath of static.
fn radio_open() -> Track {
    let pip = |pitch: f32| sine_hz(pitch) * envelope(|time| swell(time, 0.005, 0.02, 0.07));
    let crackle = (noise() >> bandpass_hz(2100.0, 1.2)) * envelope(|time| swell(time, 0.01, 0.45, 0.6).powi(2));
    Track::new(0.85).layer(0.0, 0.5, pip(1245.0)).layer(0.09, 0.5, pip(1661.0)).layer(0.2, 0.3, crackle).peaking(0.22)
}

fn beeps(pitches: &[f32], length: f32, peak: f32) -> Track {
    Track::new(pitches.len() as f32 * length + 0.06).pips(pitches, length).peaking(peak)
}

/// What every gun has: a crack, a falling tone, and a kick.
fn shot(pitches: [f32; 2], decay: f32, grit: f32) -> Track {
    Track::new(6.0 / decay)
        .blast(0.0, [9000.0, 1500.0], [80.0, 70.0], 0.7)
        .zap(0.0, pitches, [21.0, decay], grit, 1.0)
        .zap(0.0, [170.0, 58.0], [35.0, 20.0], 0.0, 0.7)
}

fn lance() -> Track {
    let beam = |track: Track, pitch: f32| track.zap(0.0, [6.0 * pitch, pitch], [16.0, 4.0], 0.8, 0.5);
    [110.0, 111.5, 165.0, 331.0]
        .into_iter()
        .fold(Track::new(1.4), beam)
        .blast(0.0, [8000.0, 700.0], [7.0, 6.0], 0.9)
        .driven(2.0)
        .peaking(0.8)
}

fn missile() -> Track {
    let crackle = (noise() >> bandpass_hz(2100.0, 0.7)) * ((noise() >> lowpass_hz(60.0, 0.7)) * 12.0 + 0.7);
    Track::new(3.0)
        .clang(0.0, 380.0, 0.45)
        .blast(0.04, [5000.0, 600.0], [3.0, 1.1], 1.2)
        .layer(0.08, 0.35, crackle * envelope(|time| swell(time, 0.1, 2.2, 2.9)))
        .peaking(0.8)
}

/// A sizzle over two tones that beat against each other.
fn shield(pitch: f32) -> Track {
    let sizzle = (noise() >> bandpass_hz(3400.0 * pitch, 2.0))
        * (square_hz(93.0) * 0.5 + 0.5)
        * envelope(|time| exp(-time * 13.0));
    Track::new(0.6)
        .zap(0.0, [900.0 * pitch, 300.0 * pitch], [18.0, 10.0], 0.3, 0.5)
        .zap(0.0, [960.0 * pitch, 322.0 * pitch], [18.0, 9.0], 0.3, 0.5)
        .layer(0.0, 0.9, sizzle)
}

/// A heavy blow, and pieces that rattle after it.
fn crash(seconds: f32, pitch: f32) -> Track {
    let blow =
        Track::new(seconds).clang(0.0, 105.0 * pitch, 1.0).blast(0.0, [5000.0, 250.0], [16.0, 7.0 / seconds], 1.8);
    let pieces = [(0.07, 260.0, 0.4), (0.16, 410.0, 0.25), (0.29, 345.0, 0.14)];
    pieces
        .into_iter()
        .fold(blow, |track, (start, ring, gain)| track.clang(start * seconds, ring * pitch, gain))
        .driven(1.8)
}

fn capital_explosion() -> Track {
    let boom = |track: Track, (start, gain): (f32, f32)| {
        track
            .blast(start, [2600.0, 70.0], [3.0, 0.8], 2.0 * gain)
            .zap(start, [85.0, 27.0], [4.0, 1.1], 0.0, gain)
            .clang(start + 0.2, 70.0 + 30.0 * start, 0.25 * gain)
    };
    [(0.0, 1.0), (0.55, 0.6), (1.3, 0.7), (2.3, 0.3)]
        .into_iter()
        .fold(Track::new(7.5), boom)
        .in_a_hall(0.3)
        .driven(1.6)
        .peaking(0.95)
}

/// A chord that glides between two pitches, and flutters ever faster.
fn rise(seconds: f32, [from, to]: [f32; 2]) -> Track {
    [1.0, 1.008, 1.5, 2.01].into_iter().fold(Track::new(seconds), |track, ratio: f32| {
        let level = lfo(move |time| {
            swell(time, 0.6 * seconds, 0.2 * seconds, seconds) * (1.0 + 0.4 * sin_hz(5.0 + 4.0 * time, time))
        });
        track.layer(0.0, 1.0 / ratio, (lfo(move |time| ratio * xerp(from, to, time / seconds)) >> triangle()) * level)
    })
}

fn flyby(pitch: f32, howl: f32) -> Track {
    let level = |time: f32| swell(time, 0.3, 1.5, 1.9).powi(2);
    let shift = |time: f32| 1.0 - 0.3 * tanh((time - 0.4) * 4.0);
    let voice = |ratio: f32| lfo(move |time| ratio * pitch * shift(time)) >> saw();
    Track::new(1.9)
        .layer(0.0, 2.0, ((pink() | lfo(move |time| 1100.0 * shift(time).powi(3))) >> lowpass_q(1.5)) * lfo(level))
        .layer(0.0, 0.3 * howl, ((voice(1.0) + voice(1.19) + voice(2.03)) >> lowpass_hz(2200.0, 1.2)) * lfo(level))
        .peaking(0.75)
}
