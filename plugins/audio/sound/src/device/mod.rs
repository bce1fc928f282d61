//! The sound device. A thread of its own opens it and watches over it, so that one that is slow,
//! missing, unplugged or changed never holds up the game, and sound comes back when it does.

mod open;
mod stream;
mod system;

use crate::{
    Headphones, Settings, Surround,
    dsp::{BLOCKS_PER_SECOND, mixer::Mixer, speakers::Layout},
};
use open::{OpenDevice, Request};
use sortie_sdk::{abi::host::tools::Checkup, prelude::*, tracing};
use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicU32, Ordering::Relaxed},
        mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    },
    time::Duration,
};
use stream::{Shared, Stream};
use system::SystemOutput;

const BLOCK_TIME: Duration = Duration::from_millis(1000 / BLOCKS_PER_SECOND as u64);
/// A device that has run dry at this many looks on end gets a larger buffer. Loading alone may make it do so briefly.
const MOST_DRY_LOOKS: u32 = 3;
/// Asking the system about its output may start a program, so it is done on only one look in this many.
const LOOKS_PER_QUESTION: u32 = 3;

/// Runs a function with ALSA's own messages left out. It would print a dozen for each device that it fails to find.
fn quietly<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "linux")]
    let _quiet = alsa::Output::local_error_handler();
    work()
}

/// What the player has chosen to listen on.
#[derive(Clone, Copy)]
pub struct Choices {
    headphones: Headphones,
    surround: Surround,
}

impl Choices {
    pub fn new(settings: &Settings) -> Self {
        Self { headphones: settings.hrtf, surround: settings.surround }
    }

    fn ask_system(self) -> SystemOutput {
        SystemOutput::find(self.headphones == Headphones::Auto || self.surround == Surround::Auto)
    }

    fn wants_hrtf(self, system: &SystemOutput) -> bool {
        match self.headphones {
            Headphones::Auto => system.is_headphones,
            Headphones::On => true,
            Headphones::Off => false,
        }
    }

    /// How many channels to ask a device for. With none, it has as many as it prefers.
    fn channel_count(self, system: &SystemOutput) -> Option<u16> {
        match self.surround {
            Surround::Auto if self.wants_hrtf(system) => Some(2),
            Surround::Auto => system.channel_count,
            Surround::Stereo => Some(2),
            Surround::Quad => Some(4),
            Surround::FiveOne => Some(6),
            Surround::SevenOne => Some(8),
        }
    }
}

/// Plays a mixer until it is dropped.
pub struct Device {
    /// Says why, whenever the device is lost or is not the one that was wanted.
    failures: Receiver<Error>,
    /// Nothing is sent on it. The watching thread ends when it is dropped.
    _keep_open: Sender<()>,
}

impl Device {
    pub fn play(mixer: Mixer, choices: Choices) -> Self {
        let (failure_sender, failures) = channel();
        let (keep_open, closed) = channel();
        let shared = Arc::new(Shared { mixer: Mutex::new(mixer), blocks_played: AtomicU32::new(0) });
        std::thread::spawn(move || {
            let watcher = Watcher {
                shared,
                choices,
                failures: failure_sender,
                system: SystemOutput::default(),
                request: Request::default(),
                open: None,
                dry_looks: 0,
                last_reported: None,
            };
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

/// The state of the thread that watches over the device.
struct Watcher {
    shared: Arc<Shared>,
    choices: Choices,
    failures: Sender<Error>,
    system: SystemOutput,
    request: Request,
    open: Option<OpenDevice>,
    /// At how many looks on end the device had run dry.
    dry_looks: u32,
    /// What has been reported since all was last well.
    last_reported: Option<Error>,
}

impl Watcher {
    /// Looks at the device once a second, until the channel is closed.
    fn run(mut self, closed: &Receiver<()>) {
        for look in 0_u32.. {
            if look.is_multiple_of(LOOKS_PER_QUESTION) {
                self.follow_system();
            }
            quietly(|| self.look_at_device());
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

    /// Closes the device if the system's output has changed.
    fn follow_system(&mut self) {
        let system = quietly(|| self.choices.ask_system());
        if system != self.system {
            self.open = None;
        }
        self.request.channel_count = self.choices.channel_count(&system);
        self.system = system;
    }

    /// Closes a device that has stalled or keeps running dry, and opens the best that there is.
    fn look_at_device(&mut self) {
        if self.shared.blocks_played.swap(0, Relaxed) == 0 {
            self.open = None;
        }
        let has_run_dry = self.open.as_ref().is_some_and(|open| open.take_underruns() > 0);
        self.dry_looks = if has_run_dry { self.dry_looks + 1 } else { 0 };
        if let Some(open) = &self.open
            && self.dry_looks >= MOST_DRY_LOOKS
            && let Some(larger) = open.larger_buffer()
        {
            self.request.buffer = larger;
            self.dry_looks = 0;
            self.open = None;
        }
        match &self.open {
            Some(open) if open.is_default => {}
            Some(_) => {
                if let Some(default) = open::default_device(self.request) {
                    self.play_on(default);
                }
            }
            None => match open::any_device(self.request) {
                Ok(device) => self.play_on(device),
                Err(problem) => self.report(Some(problem)),
            },
        }
    }

    fn play_on(&mut self, device: OpenDevice) {
        self.open = None;
        let channel_count = device.sink.config().channel_count();
        let layout = match self.request.channel_count {
            Some(2) => Layout::Stereo,
            _ => Layout::of(channel_count.get()),
        };
        if let Ok(mut mixer) = self.shared.mixer.lock() {
            mixer.layout = layout;
            mixer.uses_hrtf = layout == Layout::Stereo && self.choices.wants_hrtf(&self.system);
        }
        device.sink.mixer().add(Stream::new(self.shared.clone(), layout, channel_count));
        tracing::info!("sound: {}", device.describe());
        self.report(self.shortcoming(&device));
        self.open = Some(device);
    }

    /// How a device differs from the one that was wanted, if it does.
    fn shortcoming(&self, device: &OpenDevice) -> Option<Error> {
        if !device.is_default {
            let message = format!("the default sound device cannot be opened, so the game plays on {}", device.name);
            return Some(Error::new(message).help("check the system's sound settings."));
        }
        let wanted = self.request.channel_count?;
        let given = device.sink.config().channel_count().get();
        if wanted <= 2 || given == wanted || self.choices.surround == Surround::Auto {
            return None;
        }
        let message = format!("the sound device does not take {wanted} channels, so the game plays on {given}");
        Some(Error::new(message).help("set sound.surround to \"auto\", or choose those speakers in the system."))
    }

    /// Tells the player of a problem once, however long it lasts.
    fn report(&mut self, problem: Option<Error>) {
        if problem != self.last_reported
            && let Some(problem) = &problem
        {
            // If the game has stopped listening, this thread is about to end too.
            let _ = self.failures.send(problem.clone());
        }
        self.last_reported = problem;
    }
}

/// The doctor's line about sound.
pub struct DeviceCheckup {
    pub choices: Choices,
}

impl Checkup for DeviceCheckup {
    fn examine(&self) -> Result<RString> {
        let system = quietly(|| self.choices.ask_system());
        let request = Request { channel_count: self.choices.channel_count(&system), ..Request::default() };
        let help = "Plug one in, or check the system's sound settings.";
        let device = quietly(|| open::any_device(request)).map_err(|problem| problem.help(help))?;
        let headphones = if self.choices.wants_hrtf(&system) { ", for headphones" } else { "" };
        Ok(format!("{}{headphones}", device.describe()).into())
    }
}
