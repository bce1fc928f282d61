//! Where the mix goes: to the device as it happens, or a tick at a time into a file.

use crate::{
    FULL_VOLUME, Headphones, Settings,
    device::{Choices, Device},
    dsp::{
        BLOCK,
        hrtf::Hrtf,
        mixer::{Message, Mixer, PAUSED_AFTER_BLOCKS},
        music::{MusicFeed, Stereo},
        soundtrack::SoundtrackFeed,
    },
    wav::WavFile,
};
use rtrb::Producer;
use sortie_sdk::{abi::game::movie::SoundtrackRef, options, prelude::*};
use std::path::PathBuf;

/// A device's music is mixed this far ahead, so that it lasts through any hitch that is not yet taken for a pause.
const MUSIC_BLOCKS_AHEAD: usize = PAUSED_AFTER_BLOCKS as usize + 4;

enum Sink {
    Device(Device),
    File { mixer: Box<Mixer>, wav: Box<WavFile> },
    Finished,
}

pub struct Output {
    messages: Producer<Message>,
    music: Producer<[Stereo; BLOCK]>,
    sink: Sink,
}

impl Output {
    /// Opens the output that the game was started with, if it has one.
    pub fn open(host: &Host, settings: &Settings) -> Option<Self> {
        let wav_path = host.get(options::WAV).map(PathBuf::from);
        if wav_path.is_none() && !host.get(options::DEVICE) {
            return None;
        }
        let hrtf = match settings.hrtf {
            Headphones::Off => None,
            Headphones::On | Headphones::Auto => crate::or_warn(host, Hrtf::load(host)),
        };
        let (mut mixer, messages) = Mixer::new(settings, hrtf);
        let (feed, music) = MusicFeed::new(if wav_path.is_some() { 1 } else { MUSIC_BLOCKS_AHEAD });
        mixer.music = Some(feed);
        let sink = match wav_path {
            Some(path) => Sink::File { mixer: Box::new(mixer), wav: Box::new(WavFile::create(path)) },
            None => {
                let (feed, queue) = SoundtrackFeed::new((f64::from(settings.master) / FULL_VOLUME) as f32);
                mixer.soundtrack = Some(feed);
                crate::or_warn(host, host.provide("sound", SoundtrackRef::of(queue)));
                Sink::Device(Device::play(mixer, Choices::new(settings)))
            }
        };
        Some(Self { messages, music, sink })
    }

    /// Whether there is room for another block of music.
    pub fn wants_music(&self) -> bool {
        !self.music.is_full() && !self.music.is_abandoned()
    }

    pub fn send_music(&mut self, block: [Stereo; BLOCK]) {
        let _ = self.music.push(block);
    }

    pub fn send(&mut self, message: Message) {
        // The queue is only full when no device is listening.
        let _ = self.messages.push(message);
    }

    /// Ends a tick. An error is a warning for the player.
    pub fn end_tick(&mut self) -> Result {
        self.send(Message::Tick);
        match &mut self.sink {
            Sink::Device(device) => return device.check(),
            Sink::File { mixer, wav } if !wav.has_failed() => wav.write(&mixer.next_block()),
            Sink::File { .. } | Sink::Finished => {}
        }
        Ok(())
    }

    pub fn finish(&mut self) -> Result {
        match std::mem::replace(&mut self.sink, Sink::Finished) {
            Sink::File { wav, .. } => wav.finish(),
            Sink::Device(_) | Sink::Finished => Ok(()),
        }
    }
}
