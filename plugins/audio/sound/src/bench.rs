//! The scenario `mixer`: 64 voices circle the listener's head, each at its own changing pitch.

use crate::{
    Headphones, Settings,
    bank::{Clip, SoundFile},
    dsp::{
        BLOCK, RATE,
        hrtf::{self, Head},
        mixer::{Level, Message, Mixer},
    },
};
use sortie_sdk::{
    abi::host::tools::{Plan, Scenario},
    libm,
    prelude::*,
};
use std::{hint::black_box, sync::Arc, time::Instant};

const COUNT: usize = 64;
const SECONDS: u32 = 20;

pub struct Voices(pub Host);

impl Voices {
    /// The share of one core that the mixing takes.
    fn measure(&self, settings: &Settings, sends: [f32; 3], dullness: f32) -> Result<f64> {
        let head = Head::read(&self.0.files.bytes(hrtf::PATH.into())?)?;
        let ((mut mixer, mut messages), mut random) = (Mixer::new(settings, Some(head)), Random(1));
        let noise = (0..44_100).map(|_| random.signed() as f32).collect();
        let clip = Arc::new(Clip::new(vec![noise], 44_100.0, true, SoundFile::read(&Node::default())?));
        let began = Instant::now();
        for block in 0..SECONDS * RATE / BLOCK as u32 {
            for voice in 0..COUNT {
                let (sine, cosine) = libm::sincosf(block as f32 * 0.02 + voice as f32);
                let (direction, pitch) = (Some([sine, 0.3 * cosine, cosine]), 1.0 + 0.05 * f64::from(sine));
                let level = Level { gain: 0.01, direction, pitch, sends, dullness, ..Level::default() };
                let start = || Message::Start { voice, clip: clip.clone(), looping: true, level };
                let _ = messages.push(if block == 0 { start() } else { Message::Change { voice, level } });
            }
            let _ = messages.push(Message::Tick);
            black_box(mixer.block());
        }
        Ok(began.elapsed().as_secs_f64() / f64::from(SECONDS))
    }
}

impl Scenario for Voices {
    fn plan(&self, _: f64) -> Result<Plan> {
        Ok(Plan {
            mission: "mixer.toml".into(),
            files: Fields::default().with("missions/mixer.toml", "title = 'Mixer'"),
            ..Plan::default()
        })
    }

    fn figures(&self) -> Result<Fields> {
        let settings = Settings { hrtf: Headphones::On, ..self.0.settings()? };
        let (dry, whole) = (self.measure(&settings, [0.0; 3], 0.0)?, self.measure(&settings, [0.35, 0.0, 0.0], 0.3)?);
        let figures = Fields::default().with("voices", COUNT as u32).with("filter_taps", hrtf::TAPS as u32);
        Ok(figures
            .with("core_percent", 100.0 * dry)
            .with("voices_a_core", COUNT as f64 / dry)
            .with("core_percent_with_echo", 100.0 * whole))
    }
}
