//! One file of music, decoded a packet at a time and brought to the mixer's rate.

use crate::{
    clip::EncodedClip,
    decode::Decoder,
    dsp::{
        RATE,
        music::Stereo,
        resample::{ONE_SAMPLE, Sinc, TAPS},
    },
};
use sortie_sdk::{prelude::*, read::Located};
use std::sync::LazyLock;

static SINC: LazyLock<Sinc> = LazyLock::new(Sinc::new);

pub struct Stream {
    file: EncodedClip,
    is_loop: bool,
    /// There is none once the file has ended for good.
    decoder: Option<Decoder>,
    /// The left and right samples that are still needed, after [`TAPS`] that have been played.
    window: [Vec<f32>; 2],
    /// How many samples of silence have been put after the file's end.
    silence: usize,
    /// Where it has got to in the window, and how far it moves in a frame, in units of [`ONE_SAMPLE`].
    position: u64,
    step: u64,
}

impl Stream {
    pub fn open(host: &Host, name: &Located<String>, is_loop: bool) -> Result<Self> {
        let at_name = |problem: Error| problem.at(name.span);
        let file = EncodedClip::read(host, &format!("music/{}", name.value)).map_err(at_name)?;
        let decoder = file.open_in_stereo().map_err(at_name)?;
        let step = (u64::from(decoder.samples.rate) * ONE_SAMPLE).div_ceil(RATE.into());
        let window = [vec![0.0; TAPS], vec![0.0; TAPS]];
        Ok(Self { file, is_loop, decoder: Some(decoder), window, silence: 0, position: 0, step })
    }

    pub fn has_ended(&self) -> bool {
        self.silence > TAPS
    }

    /// Decodes until the window has this many samples.
    fn fill(&mut self, wanted: usize) {
        while self.window[0].len() < wanted {
            let Some(decoder) = &mut self.decoder else {
                self.silence += wanted - self.window[0].len();
                for side in &mut self.window {
                    side.resize(wanted, 0.0);
                }
                return;
            };
            for (side, samples) in self.window.iter_mut().zip(decoder.samples.channels.iter().cycle()) {
                side.extend_from_slice(samples);
            }
            for samples in &mut decoder.samples.channels {
                samples.clear();
            }
            // What there is of a damaged file is played.
            if !decoder.decode_more().unwrap_or(false) {
                self.decoder = if self.is_loop { self.file.open_in_stereo().ok() } else { None };
            }
        }
    }

    /// Fills `frames` with what comes next.
    pub fn read(&mut self, frames: &mut [Stereo]) {
        let end = self.position + self.step * frames.len() as u64;
        let used = (end / ONE_SAMPLE) as usize;
        self.fill(used + 2 * TAPS + 1);

        let volume = self.file.keys.volume as f32;
        let sinc = &*SINC;
        for frame in frames {
            for (sample, side) in frame.iter_mut().zip(&self.window) {
                let is_at_mixers_rate = self.step == ONE_SAMPLE;
                let whole = (self.position / ONE_SAMPLE) as usize;
                *sample = volume * if is_at_mixers_rate { side[whole + TAPS] } else { sinc.read(side, self.position) };
            }
            self.position += self.step;
        }
        for side in &mut self.window {
            side.drain(..used);
        }
        self.position %= ONE_SAMPLE;
    }
}
