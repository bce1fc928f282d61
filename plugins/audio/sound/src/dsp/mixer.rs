//! Mixes the voices for the speakers.

use super::{
    BLOCK, Block, Channel, MOST_SPEAKERS,
    hrtf::Hrtf,
    master::Master,
    music::MusicFeed,
    pacing::Pacing,
    resample::Sinc,
    reverb::{PerRoom, Room},
    soundtrack::SoundtrackFeed,
    speakers::Layout,
    voice::{Filters, Voice},
};
use crate::{Headphones, Settings, clip::Clip};
use rtrb::{Consumer, Producer, RingBuffer};
use std::sync::Arc;

pub const VOICES: usize = 176;
/// The queue of messages has room for every voice to change on each of this many ticks.
const QUEUED_TICKS: usize = 96;
/// With no tick for this many blocks the game is paused, and the voices hold where they are.
pub const PAUSED_AFTER_BLOCKS: u32 = 40;
/// The share of a sound in the world that goes to the subwoofer.
const SUBWOOFER_SEND: f32 = 0.5;

/// How a voice should sound now.
#[derive(Clone, Copy, Default)]
pub struct VoiceParams {
    pub gain: f32,
    /// The shares that go left and right, where it is not heard through the HRTF.
    pub pan: [f32; 2],
    /// Where it is in the listener's frame, if it is in the world.
    pub direction: Option<[f32; 3]>,
    /// How far it is all round the listener, from 0 to 1.
    pub spread: f32,
    /// Multiplies its rate of playing.
    pub pitch: f64,
    /// The share of each sample that is carried into the next.
    pub dullness: f32,
    /// The share that goes to each room's echo.
    pub sends: PerRoom<f32>,
    /// Whether its peaks are eased toward full scale.
    pub soft_clips: bool,
}

pub enum Message {
    /// The game's thread keeps each clip too, so the audio thread never frees one while the mission lasts.
    Start { voice: usize, clip: Arc<Clip>, looping: bool, params: VoiceParams },
    /// Glides a voice to new values over one block.
    Change { voice: usize, params: VoiceParams },
    /// Fades a voice out over one block.
    Stop { voice: usize },
    /// Glides the music to a new gain over one block.
    MusicGain(f32),
    /// The game has run a tick.
    Tick,
}

/// What the voices are added to.
pub struct Buses {
    pub speakers: [Channel; MOST_SPEAKERS],
    pub sends: PerRoom<Channel>,
}

pub struct Mixer {
    messages: Consumer<Message>,
    pacing: Pacing,
    voices: Vec<Option<Voice>>,
    /// For each voice, the sound that it has just taken over from, which fades out.
    replaced: Vec<Option<Voice>>,
    pub music: Option<MusicFeed>,
    pub soundtrack: Option<SoundtrackFeed>,
    sinc: Option<Sinc>,
    hrtf: Option<Hrtf>,
    pub uses_hrtf: bool,
    pub layout: Layout,
    subwoofer_send: f32,
    master: Master,
    blocks_since_tick: u32,
}

impl Mixer {
    /// A mixer, and the way to talk to it.
    pub fn new(settings: &Settings, hrtf: Option<Hrtf>) -> (Self, Producer<Message>) {
        let (sender, messages) = RingBuffer::new(VOICES * QUEUED_TICKS);
        let silent_voices = || (0..VOICES).map(|_| None).collect();
        let mixer = Self {
            messages,
            pacing: Pacing::default(),
            voices: silent_voices(),
            replaced: silent_voices(),
            music: None,
            soundtrack: None,
            sinc: settings.sinc_resampling.then(Sinc::new),
            hrtf,
            uses_hrtf: settings.hrtf == Headphones::On,
            layout: Layout::Stereo,
            subwoofer_send: if settings.subwoofer { SUBWOOFER_SEND } else { 0.0 },
            master: Master::new(settings),
            blocks_since_tick: 0,
        };
        (mixer, sender)
    }

    fn handle(&mut self, message: Message) {
        match message {
            Message::Start { voice, clip, looping, params } => {
                let old = self.voices[voice].replace(Voice::new(clip, looping, params));
                // If the voice is taken twice before a block, only its first sound has been heard and needs to fade.
                if let Some(mut old) = old
                    && self.replaced[voice].is_none()
                {
                    old.stop();
                    self.replaced[voice] = Some(old);
                }
            }
            Message::Change { voice, params } => {
                if let Some(voice) = &mut self.voices[voice] {
                    voice.change(params);
                }
            }
            Message::Stop { voice } => {
                if let Some(voice) = &mut self.voices[voice] {
                    voice.stop();
                }
            }
            Message::MusicGain(gain) => {
                if let Some(music) = &mut self.music {
                    music.target_gain = gain;
                }
            }
            Message::Tick => self.blocks_since_tick = 0,
        }
    }

    fn count_waiting_ticks(&mut self) -> usize {
        // A chunk that is not committed stays in the queue.
        let Ok(chunk) = self.messages.read_chunk(self.messages.slots()) else { return 0 };
        let (first, second) = chunk.as_slices();
        first.iter().chain(second).filter(|message| matches!(message, Message::Tick)).count()
    }

    /// Handles the messages of the ticks that belong to the next block.
    fn take_messages(&mut self) {
        let waiting = self.count_waiting_ticks();
        // A full queue may have lost the end of its tick.
        let is_full = self.messages.slots() == self.messages.buffer().capacity();
        let mut ticks_due = if is_full { usize::MAX } else { self.pacing.ticks_due(waiting) };
        while ticks_due > 0
            && let Ok(message) = self.messages.pop()
        {
            if matches!(message, Message::Tick) {
                ticks_due -= 1;
            }
            self.handle(message);
        }
    }

    pub fn next_block(&mut self) -> Block {
        self.blocks_since_tick = self.blocks_since_tick.saturating_add(1);
        self.take_messages();

        let is_paused = self.blocks_since_tick > PAUSED_AFTER_BLOCKS;
        let hrtf = if self.uses_hrtf { self.hrtf.as_ref() } else { None };
        let filters =
            Filters { sinc: self.sinc.as_ref(), hrtf, layout: self.layout, subwoofer_send: self.subwoofer_send };
        let mut buses = Buses { speakers: [[0.0; BLOCK]; MOST_SPEAKERS], sends: [[0.0; BLOCK]; Room::ALL.len()] };
        for slot in self.voices.iter_mut().chain(&mut self.replaced) {
            let Some(voice) = slot else { continue };
            let has_more = voice.mix(&mut buses, filters, is_paused);
            if !has_more {
                *slot = None;
            }
        }
        if let Some(music) = &mut self.music {
            music.mix(&mut buses.speakers, is_paused);
        }
        if let Some(soundtrack) = &mut self.soundtrack {
            soundtrack.mix(&mut buses.speakers);
        }
        self.master.process(&mut buses, self.layout)
    }
}
