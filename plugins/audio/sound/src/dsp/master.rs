//! What the whole mix goes through: the rooms' echoes, the subwoofer's filter, the compressor and the limiter.

use super::{
    Block, DENORMAL_GUARD, RATE, SILENCE,
    compressor::Compressor,
    limiter::Limiter,
    mixer::Buses,
    reverb::{Reverb, Room},
    speakers::{Layout, SUBWOOFER},
};
use crate::Settings;
use fundsp::prelude32::{AudioUnit, butterpass_hz};

/// The subwoofer plays what is below this many hertz.
const HIGHEST_BASS: f32 = 120.0;

pub struct Master {
    /// One for each room, or none if nothing echoes.
    reverbs: Vec<Reverb>,
    bass_filter: Box<dyn AudioUnit>,
    compressor: Option<Compressor>,
    limiter: Option<Limiter>,
}

impl Master {
    pub fn new(settings: &Settings) -> Self {
        let has_echoes = settings.reverb || settings.speech_cabin;
        let mut bass_filter = Box::new(butterpass_hz(HIGHEST_BASS));
        bass_filter.set_sample_rate(RATE.into());
        Self {
            bass_filter,
            reverbs: if has_echoes { Room::ALL.map(Reverb::new).into() } else { Vec::new() },
            compressor: settings.compressor.then(Compressor::new),
            limiter: settings.limiter.then(Limiter::new),
        }
    }

    pub fn process(&mut self, buses: &mut Buses, layout: Layout) -> Block {
        let speakers = &mut buses.speakers[..layout.speaker_count()];
        for (reverb, send) in self.reverbs.iter_mut().zip(&buses.sends) {
            reverb.process(send, speakers);
        }
        if let Some(subwoofer) = speakers.get_mut(SUBWOOFER) {
            for sample in subwoofer {
                *sample = self.bass_filter.filter_mono(*sample + DENORMAL_GUARD);
            }
        }
        if let Some(compressor) = &mut self.compressor {
            compressor.process(speakers);
        }

        let mut block = SILENCE;
        for (index, frame) in block.iter_mut().enumerate() {
            for (sample, speaker) in frame.iter_mut().zip(&*speakers) {
                *sample = speaker[index];
            }
            if let Some(limiter) = &mut self.limiter {
                *frame = limiter.process(*frame);
            }
            *frame = frame.map(|sample| sample.clamp(-1.0, 1.0));
        }
        block
    }
}
