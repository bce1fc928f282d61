//! Opens a device, with the smallest buffer that it takes.

use crate::dsp::{BLOCK, RATE};
use rodio::{
    ChannelCount, DeviceSinkBuilder, MixerDeviceSink,
    cpal::{
        self, BufferSize, ErrorKind,
        traits::{DeviceTrait, HostTrait},
    },
};
use sortie_sdk::{prelude::*, tracing};
use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering::Relaxed},
};

/// How many frames a device may ask for at once, at the mixer's rate, the best first. The first is one block, so that
/// ticks are taken evenly. Some devices take only powers of two.
const BUFFERS: [u32; 4] = [BLOCK as u32, 512, 1024, 2048];

#[derive(Clone, Copy, Default)]
pub struct Request {
    /// With none, or if the device refuses it, it has as many as it prefers.
    pub channel_count: Option<u16>,
    /// The fewest frames that the device is to ask for at once, at the mixer's rate.
    pub buffer: u32,
}

pub struct OpenDevice {
    /// It plays for as long as it is kept.
    pub sink: MixerDeviceSink,
    pub name: String,
    pub is_default: bool,
    /// Which of [`BUFFERS`] it took. With none it has a size of its own.
    buffer: Option<u32>,
    underruns: Arc<AtomicU32>,
}

impl OpenDevice {
    /// How often it has run dry since this was last called.
    pub fn take_underruns(&self) -> u32 {
        self.underruns.swap(0, Relaxed)
    }

    /// The next size of buffer that is about twice its own, if there is one.
    pub fn larger_buffer(&self) -> Option<u32> {
        let own = self.buffer?;
        BUFFERS.into_iter().find(|&buffer| buffer >= 2 * own)
    }

    pub fn describe(&self) -> String {
        let config = self.sink.config();
        let rate = config.sample_rate().get();
        let mut text = match config.channel_count().get() {
            1 => format!("mono at {rate} Hz"),
            count => format!("{count} channels at {rate} Hz"),
        };
        if let BufferSize::Fixed(frames) = config.buffer_size() {
            text += &format!(", {} ms at a time", frames * 1000 / rate);
        }
        if !self.is_default {
            text += &format!(", on {} as the default device cannot be opened", self.name);
        }
        text
    }
}

pub fn default_device(request: Request) -> Option<OpenDevice> {
    let device = open(&cpal::default_host().default_output_device()?, request)?;
    Some(OpenDevice { is_default: true, ..device })
}

/// The default device, or else the first that can be opened.
pub fn any_device(request: Request) -> Result<OpenDevice> {
    if let Some(default) = default_device(request) {
        return Ok(default);
    }
    for device in cpal::default_host().output_devices().into_iter().flatten() {
        // ALSA always has a device that throws its sound away.
        let is_real = device.description().is_ok_and(|description| description.driver() != Some("null"));
        if is_real && let Some(open) = open(&device, request) {
            return Ok(open);
        }
    }
    Err(Error::new(tr!("there is no sound device, so the game is silent until there is one")))
}

fn open(device: &cpal::Device, request: Request) -> Option<OpenDevice> {
    let config = device.default_output_config().inspect_err(|cause| tracing::trace!("{cause}")).ok()?;
    let name = device.description().map(|description| description.name().to_owned()).unwrap_or_default();
    let underruns = Arc::new(AtomicU32::new(0));
    let counter = underruns.clone();
    let on_error = move |error: cpal::Error| {
        if error.kind() == ErrorKind::Xrun {
            counter.fetch_add(1, Relaxed);
        } else {
            tracing::debug!("{error}");
        }
    };
    let builder = || {
        let builder = DeviceSinkBuilder::default().with_device(device.clone()).with_supported_config(&config);
        builder.with_error_callback(on_error.clone())
    };
    let opened = |mut sink: MixerDeviceSink, buffer: Option<u32>| {
        sink.log_on_drop(false);
        OpenDevice { sink, name: name.clone(), is_default: false, buffer, underruns: underruns.clone() }
    };

    let channel_counts = request.channel_count.into_iter().chain([config.channels()]);
    for channel_count in channel_counts.filter_map(ChannelCount::new) {
        for buffer in BUFFERS.into_iter().filter(|&buffer| buffer >= request.buffer) {
            let size = BufferSize::Fixed(frames_at_rate(buffer, config.sample_rate()));
            if let Ok(sink) = builder().with_channels(channel_count).with_buffer_size(size).open_stream() {
                return Some(opened(sink, Some(buffer)));
            }
        }
        if let Ok(sink) = builder().with_channels(channel_count).open_stream() {
            return Some(opened(sink, None));
        }
    }
    let sink = builder().open_sink_or_fallback().inspect_err(|cause| tracing::trace!("{cause}")).ok()?;
    Some(opened(sink, None))
}

/// A buffer that lasts about as long at a device's rate. A power of two stays one.
fn frames_at_rate(buffer: u32, rate: u32) -> u32 {
    let frames = (u64::from(buffer) * u64::from(rate) / u64::from(RATE)).max(1) as u32;
    if buffer.is_power_of_two() { frames.next_power_of_two() } else { frames }
}
