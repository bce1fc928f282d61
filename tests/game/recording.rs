//! Records a mission with `--wav`, and measures what is heard.

use crate::support::*;
use std::ops::Range;

pub struct Recording {
    pub frames: Vec<[f64; 2]>,
    pub frames_a_tick: usize,
}

impl Recording {
    pub fn of(sim: Sim, last_tick: u32) -> Self {
        finish(sim.flight("sim", &format!("--ticks {last_tick} --wav sound.wav"))).exits(0);
        let mut reader = hound::WavReader::open(sim.path("sound.wav")).unwrap();
        assert_eq!((reader.spec().channels, reader.spec().bits_per_sample), (2, 16));
        let samples: Vec<f64> = reader.samples::<i16>().map(|sample| f64::from(sample.unwrap()) / 32_767.0).collect();
        Self {
            frames: samples.chunks(2).map(|frame| [frame[0], frame[1]]).collect(),
            frames_a_tick: reader.spec().sample_rate as usize / 100,
        }
    }

    pub fn during(&self, ticks: Range<usize>) -> &[[f64; 2]] {
        &self.frames[ticks.start * self.frames_a_tick..ticks.end * self.frames_a_tick]
    }

    /// The root mean square of the left and of the right.
    pub fn loudness(&self, ticks: Range<usize>) -> [f64; 2] {
        let frames = self.during(ticks);
        [0, 1].map(|side| (frames.iter().map(|frame| frame[side].powi(2)).sum::<f64>() / frames.len() as f64).sqrt())
    }

    /// The root mean square of both.
    pub fn level(&self, ticks: Range<usize>) -> f64 {
        let [left, right] = self.loudness(ticks);
        left.hypot(right)
    }

    pub fn peak(&self) -> f64 {
        self.frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    /// How many microseconds the left ear hears a sound after the right.
    pub fn delay(&self, ticks: Range<usize>) -> f64 {
        let frames = self.during(ticks);
        let likeness = |lag: i32| {
            (60..frames.len() - 60)
                .map(|at| frames[at.wrapping_add_signed(lag as isize)][0] * frames[at][1])
                .sum::<f64>()
        };
        f64::from((-60..=60).max_by(|&one, &other| likeness(one).total_cmp(&likeness(other))).unwrap()) / 0.048
    }

    /// The amplitude of one pitch on the left, whatever else is heard with it.
    pub fn amplitude_at(&self, pitch: f64, ticks: Range<usize>) -> f64 {
        let frames = self.during(ticks);
        let (mut sines, mut cosines) = (0.0, 0.0);
        for (index, frame) in frames.iter().enumerate() {
            let (sine, cosine) = (std::f64::consts::TAU * pitch * index as f64 / 48_000.0).sin_cos();
            sines += sine * frame[0];
            cosines += cosine * frame[0];
        }
        2.0 * f64::hypot(sines, cosines) / frames.len() as f64
    }

    /// The pitch of a pure tone, in hertz.
    pub fn pitch(&self, ticks: Range<usize>) -> f64 {
        let seconds = ticks.len() as f64 / 100.0;
        self.during(ticks).windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count() as f64 / seconds
    }
}

/// The sound with no music, and none of the improvements.
pub fn plain(sim: Sim) -> Sim {
    sim.set("sound.behaviour=original").set("sound.music=0")
}

/// Replaces a sound with two seconds of 1,000 Hz at half of full scale.
pub fn with_tone(sim: Sim, name: &str) -> Sim {
    sim.data(&format!("sounds/{name}.wav"), wav(2.0, |time| 0.5 * (time * 1000.0 * std::f64::consts::TAU).sin()))
}

pub fn wav(seconds: f64, mut wave: impl FnMut(f64) -> f64) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 48_000,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    for sample in 0..(seconds * 48_000.0) as u32 {
        writer.write_sample((wave(f64::from(sample) / 48_000.0) * 32_767.0) as i16).unwrap();
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}
