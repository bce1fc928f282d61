//! The engine of each type of ship. Each has a pitch, a chord and a pulse of its own, to be known by as it passes.

use super::Composer;
use crate::synth::Track;
use fundsp::prelude32::*;

pub const ALL: &[(&str, Composer)] = &[
    // A shriek.
    ("engine_shrike.ogg", || jet(800.0).tones(310.0, &[1.0, 1.19, 2.03], 2400.0, 0.16).done()),
    // An angry buzz.
    ("engine_wasp.ogg", || jet(1300.0).tones(233.0, &[1.0, 1.02, 2.0], 4200.0, 0.3).pulsing(38.0, 0.6).done()),
    // A slow, heavy chug.
    ("engine_brute.ogg", || jet(330.0).tones(49.0, &[1.0, 1.5, 2.01], 700.0, 0.5).pulsing(9.0, 0.8).done()),
    // Two drones that drift in and out of step.
    ("engine_vulture.ogg", || jet(280.0).tones(82.0, &[1.0, 1.024, 2.0, 2.048], 950.0, 0.4).done()),
    // A thin whistle.
    ("engine_harrier.ogg", || jet(600.0).whistle(1480.0, 0.0, 0.16).whistle(2210.0, 0.0, 0.07).done()),
    // A soft, warbling major chord.
    ("engine_shepherd.ogg", || {
        jet(240.0).whistle(262.0, 5.0, 0.2).whistle(330.0, 5.0, 0.16).whistle(392.0, 6.0, 0.14).done()
    }),
    // Breath, and a tritone that wavers.
    ("engine_wraith.ogg", || jet(3200.0).whistle(415.0, 1.0, 0.14).whistle(587.0, 2.0, 0.12).pulsing(2.0, 0.7).done()),
    // A rotor's thud.
    ("engine_jackal.ogg", || jet(520.0).tones(37.0, &[1.0, 2.0, 2.83], 420.0, 0.6).pulsing(17.0, 0.95).done()),
    // A mosquito.
    ("engine_gnat.ogg", || jet(150.0).tones(640.0, &[1.0, 1.008], 5500.0, 0.4).pulsing(7.0, 0.25).done()),
    // A howl in a minor chord.
    ("engine_magpie.ogg", || jet(1000.0).tones(165.0, &[1.0, 1.19, 1.5], 1900.0, 0.2).whistle(990.0, 7.0, 0.14).done()),
    // The navy's are smooth, and in fifths and octaves.
    ("engine_tern.ogg", || jet(700.0).tones(124.0, &[1.0, 1.006, 1.5], 900.0, 0.16).whistle(1860.0, 0.0, 0.02).done()),
    ("engine_skua.ogg", || jet(340.0).tones(52.0, &[1.0, 1.01, 1.5, 2.0], 420.0, 0.28).pulsing(26.0, 0.2).done()),
    ("engine_fulmar.ogg", || jet(260.0).whistle(147.0, 0.0, 0.1).whistle(221.0, 0.0, 0.05).done()),
    ("engine_heron.ogg", || jet(300.0).tones(62.0, &[1.0, 1.016, 2.0], 380.0, 0.3).whistle(744.0, 0.0, 0.02).done()),
];

struct Engine(Track);

/// The rush of the exhaust, up to a pitch.
fn jet(brightness: f32) -> Engine {
    Engine(Track::new(4.0).layer(0.0, 2.2, pink() >> lowpass_hz(brightness, 0.8)))
}

impl Engine {
    fn tones(mut self, pitch: f32, ratios: &[f32], brightness: f32, gain: f32) -> Self {
        for ratio in ratios {
            self.0 = self.0.layer(0.0, gain, saw_hz(pitch * ratio) >> lowpass_hz(brightness, 1.3));
        }
        self
    }

    /// A pure tone, which wavers so many times a second.
    fn whistle(self, pitch: f32, waver: f32, gain: f32) -> Self {
        Self(self.0.layer(0.0, gain, lfo(move |time| pitch * (1.0 + 0.025 * sin_hz(waver, time))) >> sine()))
    }

    fn pulsing(mut self, rate: f32, depth: f32) -> Self {
        for (index, sample) in self.0.0.iter_mut().enumerate() {
            *sample *= 1.0 + depth * sin_hz(rate, index as f32 / crate::synth::RATE as f32);
        }
        self
    }

    fn done(self) -> Track {
        self.0.looped(0.9)
    }
}
