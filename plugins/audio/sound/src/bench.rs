//! The scenario `mixer`: 64 voices circle the listener's head, each at its own changing pitch.

use crate::{
    Headphones, Settings,
    clip::{self, Clip, Playback},
    dsp::{
        BLOCKS_PER_SECOND,
        hrtf::{self, Hrtf},
        mixer::{Message, Mixer, VoiceParams},
        reverb::Room,
    },
};
use sortie_sdk::{
    abi::host::tools::{Plan, Scenario},
    libm,
    prelude::*,
};
use std::{hint::black_box, sync::Arc, time::Instant};

const VOICE_COUNT: usize = 64;
/// How much sound is mixed for each figure.
const SECONDS: u32 = 20;
/// The noise is not at the mixer's rate, so that it must be resampled.
const NOISE_RATE: u32 = 44_100;
const GAIN: f32 = 0.01;
const RADIANS_PER_BLOCK: f32 = 0.02;
/// How far the circle rises and falls, as a share of its radius.
const TILT: f32 = 0.3;
/// The share by which the pitch rises and falls.
const VIBRATO: f64 = 0.05;
/// What each voice has for the figure with echo.
const ECHO_SEND: f32 = 0.35;
const DULLNESS: f32 = 0.3;

pub struct MixerScenario {
    pub host: Host,
}

/// A loop of one second of white noise.
fn noise() -> Result<Arc<Clip>> {
    let mut random = Random(1);
    let samples: Vec<f32> = (0..NOISE_RATE).map(|_| random.signed() as f32).collect();
    let file = clip::default_keys()?;
    Ok(Arc::new(Clip::new(&samples, NOISE_RATE.into(), Playback::Loop, file)))
}

/// A voice at an angle of its circle.
fn circling(angle: f32, effects: VoiceParams) -> VoiceParams {
    let (sine, cosine) = libm::sincosf(angle);
    let direction = Some([sine, TILT * cosine, cosine]);
    VoiceParams { gain: GAIN, direction, pitch: 1.0 + VIBRATO * f64::from(sine), ..effects }
}

impl MixerScenario {
    /// The share of one core that the mixing takes, when each voice has the sends and the dullness of `effects`.
    fn measure(&self, effects: VoiceParams) -> Result<f64> {
        let settings = Settings { hrtf: Headphones::On, ..self.host.settings()? };
        let (mut mixer, mut messages) = Mixer::new(&settings, Some(Hrtf::load(&self.host)?));
        let clip = noise()?;

        let began = Instant::now();
        for block in 0..SECONDS * BLOCKS_PER_SECOND {
            // The queue is emptied for each block, so it always has room.
            for voice in 0..VOICE_COUNT {
                let params = circling(block as f32 * RADIANS_PER_BLOCK + voice as f32, effects);
                let message = match block {
                    0 => Message::Start { voice, clip: clip.clone(), looping: true, params },
                    _ => Message::Change { voice, params },
                };
                let _ = messages.push(message);
            }
            let _ = messages.push(Message::Tick);
            black_box(mixer.next_block());
        }
        Ok(began.elapsed().as_secs_f64() / f64::from(SECONDS))
    }
}

impl Scenario for MixerScenario {
    fn plan(&self, _: f64) -> Result<Plan> {
        Ok(Plan {
            mission: "mixer.toml".into(),
            files: Fields::default().with("missions/mixer.toml", "title = 'Mixer'"),
            ..Plan::default()
        })
    }

    fn figures(&self) -> Result<Fields> {
        let echo = VoiceParams { sends: Room::Space.send(ECHO_SEND), dullness: DULLNESS, ..VoiceParams::default() };
        let dry_share = self.measure(VoiceParams::default())?;
        let echo_share = self.measure(echo)?;
        Ok(Fields::default()
            .with("voices", VOICE_COUNT as u32)
            .with("filter_taps", hrtf::TAPS as u32)
            .with("core_percent", 100.0 * dry_share)
            .with("voices_a_core", VOICE_COUNT as f64 / dry_share)
            .with("core_percent_with_echo", 100.0 * echo_share))
    }
}
