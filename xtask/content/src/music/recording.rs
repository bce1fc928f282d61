//! Has FluidSynth play a layer, and makes a loop or a cue of the right loudness from that.

use super::{
    midi,
    notation::{Layer, Piece},
};
use crate::synth;
use anyhow::{Context, Result, ensure};
use std::process::Command;

const RATE: u32 = 32_000;
/// Vorbis's quality, from -0.2 to 1.
const QUALITY: f32 = 0.06;
/// Where Debian's `musescore-general-soundfont` puts it. The variable `SOUND_FONT` names another place.
const SOUND_FONT: &str = "/usr/share/sounds/sf3/MuseScore_General_Full.sf3";
/// How long the hall rings after the last bar.
const LOOP_TAIL_SECONDS: f64 = 3.0;
const CUE_TAIL_SECONDS: f64 = 0.8;
/// Peaks over the knee are bent, so that they never pass the ceiling.
const KNEE: f32 = 0.55;
const CEILING: f32 = 0.88;
const SETTINGS: [&str; 7] = [
    "synth.dynamic-sample-loading=1",
    "synth.lock-memory=0",
    "synth.chorus.active=0",
    "synth.reverb.room-size=0.8",
    "synth.reverb.damp=0.35",
    "synth.reverb.width=1",
    "synth.reverb.level=0.7",
];

type Frame = [f32; 2];

fn perform(midi: &[u8]) -> Result<Vec<Frame>> {
    let folder = tempfile::tempdir()?;
    let (input, output) = (folder.path().join("layer.mid"), folder.path().join("layer.raw"));
    std::fs::write(&input, midi)?;
    let font = std::env::var("SOUND_FONT").unwrap_or(SOUND_FONT.into());
    ensure!(std::fs::exists(&font)?, "there is no {font}: install musescore-general-soundfont, or set SOUND_FONT");

    let mut command = Command::new("fluidsynth");
    command.args(["-niq", "-T", "raw", "-O", "float", "-r", &RATE.to_string()]);
    for setting in SETTINGS {
        command.args(["-o", setting]);
    }
    let status = command.arg("-F").arg(&output).arg(font).arg(input).status().context("cannot run fluidsynth")?;
    ensure!(status.success(), "fluidsynth failed");
    Ok(bytemuck::pod_collect_to_vec(&std::fs::read(output)?))
}

/// The layer as an Ogg Vorbis file.
pub fn record(piece: &Piece, layer: &Layer) -> Result<Vec<u8>> {
    let seconds = piece.eighths * 30.0 / piece.tempo;
    let frames_in = |seconds: f64| (seconds * f64::from(RATE)).round() as usize;
    let length = seconds + if piece.is_loop { LOOP_TAIL_SECONDS } else { CUE_TAIL_SECONDS };
    let mut frames = vec![[0.0; 2]; frames_in(length)];
    for file in midi::files(piece, layer, length) {
        add(&mut frames, &perform(&file)?);
    }

    let mut tail = frames.split_off(frames_in(seconds));
    let tail_length = tail.len() as f32;
    for (index, frame) in tail.iter_mut().enumerate() {
        *frame = frame.map(|sample| sample * (3.0 - 3.0 * index as f32 / tail_length).min(1.0));
    }
    let power = frames.as_flattened().iter().map(|&sample| f64::from(sample * sample)).sum::<f64>();
    let gain = 10_f32.powf(layer.level / 20.0) / (power / (2 * frames.len()) as f64).sqrt() as f32;
    if piece.is_loop {
        // What rings past the end of a loop is heard over its start.
        add(&mut frames, &tail);
    } else {
        frames.extend(tail);
    }

    let channel = |side: usize| frames.iter().map(|frame| limited(gain * frame[side])).collect::<Vec<f32>>();
    synth::ogg_of_quality(&[&channel(0), &channel(1)], RATE, QUALITY)
}

fn add(sum: &mut [Frame], frames: &[Frame]) {
    for (sum, sample) in sum.as_flattened_mut().iter_mut().zip(frames.as_flattened()) {
        *sum += sample;
    }
}

fn limited(sample: f32) -> f32 {
    let excess = sample.abs() - KNEE;
    let room = CEILING - KNEE;
    if excess > 0.0 { (KNEE + room * (excess / room).tanh()).copysign(sample) } else { sample }
}
