//! The sound device. A thread of its own opens it and watches over it, so that one that is slow,
//! missing, unplugged or changed never holds up the game, and sound comes back when it does.

use crate::{
    Headphones,
    dsp::{BLOCK, BLOCKS_PER_SECOND, RATE, StereoBlock, mixer::Mixer},
};
use rodio::{
    ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source,
    cpal::{
        self,
        traits::{DeviceTrait, HostTrait},
    },
};
use sortie_sdk::{abi::host::tools::Checkup, prelude::*, tracing};
use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicU32, Ordering::Relaxed},
        mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    },
    time::Duration,
};

const BLOCK_TIME: Duration = Duration::from_millis(1000 / BLOCKS_PER_SECOND as u64);
const SILENCE: StereoBlock = [[0.0; 2]; BLOCK];
/// A device is taken for headphones if its name has one of these in it.
const HEADPHONE_WORDS: [&str; 5] = ["headphone", "headset", "earphone", "airpods", "buds"];

/// What the system's default device is called, in lower case.
fn default_device_name() -> Option<String> {
    let device = cpal::default_host().default_output_device()?;
    Some(device.description().ok()?.to_string().to_lowercase())
}

fn open_default_device() -> Result<MixerDeviceSink> {
    let opened = DeviceSinkBuilder::from_default_device()
        .and_then(|builder| builder.with_error_callback(|error| tracing::debug!("{error}")).open_sink_or_fallback());
    let mut sink = opened.map_err(|cause| {
        tracing::trace!("{cause}");
        Error::new("there is no sound device, so the game is silent until there is one")
    })?;
    sink.log_on_drop(false);
    Ok(sink)
}

/// Runs a function with ALSA's own messages left out. It would print a dozen for each device that it fails to find.
fn quietly<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "linux")]
    let _quiet = alsa::Output::local_error_handler();
    work()
}

/// What the watching thread and the audio thread share.
struct Shared {
    /// The audio thread only ever tries the lock, and plays a block of silence if it is taken.
    mixer: Mutex<Mixer>,
    /// How many blocks the device has asked for since it was last looked at.
    blocks_played: AtomicU32,
}

/// Plays a mixer until it is dropped.
pub struct Device {
    /// Says why, whenever the device is lost or cannot be opened.
    failures: Receiver<Error>,
    /// Nothing is sent on it. The watching thread ends when it is dropped.
    _keep_open: Sender<()>,
}

impl Device {
    pub fn play(mixer: Mixer, headphones: Headphones) -> Self {
        let (failure_sender, failures) = channel();
        let (keep_open, closed) = channel();
        let shared = Arc::new(Shared { mixer: Mutex::new(mixer), blocks_played: AtomicU32::new(0) });
        std::thread::spawn(move || {
            let watcher = Watcher { shared, headphones, failures: failure_sender, open: None, has_reported: false };
            watcher.run(&closed);
        });
        Self { failures, _keep_open: keep_open }
    }

    /// Gives the next failure that the player has not been told of.
    pub fn check(&self) -> Result {
        match self.failures.try_recv() {
            Ok(failure) => Err(failure),
            Err(_) => Ok(()),
        }
    }
}

struct OpenDevice {
    /// It plays for as long as it is kept.
    _sink: MixerDeviceSink,
    name: Option<String>,
}

/// The state of the thread that watches over the device.
struct Watcher {
    shared: Arc<Shared>,
    headphones: Headphones,
    failures: Sender<Error>,
    open: Option<OpenDevice>,
    /// Whether the lack of a device has been reported since there last was one.
    has_reported: bool,
}

impl Watcher {
    /// Looks at the device once a second, until the channel is closed.
    fn run(mut self, closed: &Receiver<()>) {
        loop {
            self.look_at_device();
            for _ in 0..BLOCKS_PER_SECOND {
                if closed.recv_timeout(BLOCK_TIME) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
                // With nobody listening the sounds still run their course.
                if self.open.is_none()
                    && let Ok(mut mixer) = self.shared.mixer.lock()
                {
                    mixer.next_block();
                }
            }
        }
    }

    /// Closes a device that has stalled or is no longer the default, and opens the default if none is open.
    fn look_at_device(&mut self) {
        let name = quietly(default_device_name);
        let has_stalled = self.shared.blocks_played.swap(0, Relaxed) == 0;
        let is_playing = !has_stalled && self.open.as_ref().is_some_and(|open| open.name == name);
        if is_playing {
            return;
        }
        self.open = None;

        if self.headphones == Headphones::Auto
            && let Ok(mut mixer) = self.shared.mixer.lock()
        {
            mixer.uses_hrtf = name.as_deref().is_some_and(is_headphones);
        }
        match quietly(open_default_device) {
            Ok(sink) => {
                sink.mixer().add(Stream { shared: self.shared.clone(), block: SILENCE, next_sample: 0 });
                self.open = Some(OpenDevice { _sink: sink, name });
                self.has_reported = false;
            }
            Err(problem) => {
                if !self.has_reported {
                    // If the game has stopped listening, this thread is about to end too.
                    let _ = self.failures.send(problem);
                }
                self.has_reported = true;
            }
        }
    }
}

fn is_headphones(device_name: &str) -> bool {
    HEADPHONE_WORDS.iter().any(|word| device_name.contains(word))
}

/// The mix, a sample at a time, as the audio thread takes it.
struct Stream {
    shared: Arc<Shared>,
    block: StereoBlock,
    next_sample: usize,
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.next_sample == self.block.as_flattened().len() {
            self.shared.blocks_played.fetch_add(1, Relaxed);
            self.block = match self.shared.mixer.try_lock() {
                Ok(mut mixer) => mixer.next_block(),
                Err(_) => SILENCE,
            };
            self.next_sample = 0;
        }
        let sample = self.block.as_flattened()[self.next_sample];
        self.next_sample += 1;
        Some(sample)
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

/// The doctor's line about sound.
pub struct DeviceCheckup;

impl Checkup for DeviceCheckup {
    fn examine(&self) -> Result<RString> {
        let help = "Plug one in, or check the system's sound settings.";
        let sink = quietly(open_default_device).map_err(|problem| problem.help(help))?;
        let config = sink.config();
        Ok(format!("{} channels at {} Hz", config.channel_count(), config.sample_rate()).into())
    }
}
