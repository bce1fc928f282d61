//! Where the mix goes: to the device as it happens, or a tick at a time into a file.

use crate::{
    Headphones, Settings,
    device::{Choices, Device},
    dsp::{
        hrtf::Hrtf,
        mixer::{Message, Mixer},
    },
    wav::WavFile,
};
use rtrb::Producer;
use sortie_sdk::{options, prelude::*};
use std::path::PathBuf;

enum Sink {
    Device(Device),
    File { mixer: Box<Mixer>, wav: Box<WavFile> },
    Finished,
}

pub struct Output {
    messages: Producer<Message>,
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
        let (mixer, messages) = Mixer::new(settings, hrtf);
        let sink = match wav_path {
            Some(path) => Sink::File { mixer: Box::new(mixer), wav: Box::new(WavFile::create(path)) },
            None => Sink::Device(Device::play(mixer, Choices::new(settings))),
        };
        Some(Self { messages, sink })
    }

    /// Whether it is heard as it happens.
    pub fn is_live(&self) -> bool {
        matches!(self.sink, Sink::Device(_))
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
