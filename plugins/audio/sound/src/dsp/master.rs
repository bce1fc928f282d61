//! What the whole mix goes through: the rooms' echoes, the compressor and the limiter.

use super::{
    BLOCK, StereoBlock,
    compressor::Compressor,
    limiter::Limiter,
    mixer::Buses,
    reverb::{Reverb, Room},
};
use crate::Settings;

pub struct Master {
    /// One for each room, or none if nothing echoes.
    reverbs: Vec<Reverb>,
    compressor: Option<Compressor>,
    limiter: Option<Limiter>,
}

impl Master {
    pub fn new(settings: &Settings) -> Self {
        let has_echoes = settings.reverb || settings.speech_cabin;
        Self {
            reverbs: if has_echoes { Room::ALL.map(Reverb::new).into() } else { Vec::new() },
            compressor: settings.compressor.then(Compressor::new),
            limiter: settings.limiter.then(Limiter::new),
        }
    }

    pub fn process(&mut self, mut buses: Buses) -> StereoBlock {
        for (reverb, send) in self.reverbs.iter_mut().zip(&buses.sends) {
            reverb.process(send, &mut buses.ears);
        }
        if let Some(compressor) = &mut self.compressor {
            compressor.process(&mut buses.ears);
        }

        let [left, right] = &buses.ears;
        let mut block = [[0.0; 2]; BLOCK];
        for (index, frame) in block.iter_mut().enumerate() {
            *frame = [left[index], right[index]];
            if let Some(limiter) = &mut self.limiter {
                *frame = limiter.process(*frame);
            }
            *frame = frame.map(|sample| sample.clamp(-1.0, 1.0));
        }
        block
    }
}
