//! What the system says of its default output.
//!
//! ALSA has one name for any default device, and claims any number of channels. So on Linux the sound server is asked,
//! through `pactl`, which serves both PulseAudio and PipeWire.

use rodio::cpal::{
    self,
    traits::{DeviceTrait, HostTrait},
};
use std::process::Command;

/// A device is taken for headphones if what is said of it has one of these in it.
const HEADPHONE_WORDS: [&str; 5] = ["headphone", "headset", "earphone", "airpods", "buds"];
/// The lines about a sink that may say so. Others list each port that it has, whether that is in use or not.
const TELLING_LINES: [&str; 3] = ["Description:", "Active Port:", "device.form_factor ="];

#[derive(Default, PartialEq)]
pub struct SystemOutput {
    name: Option<String>,
    pub is_headphones: bool,
    /// How many speakers it has, if they are known to stand round the listener.
    pub channel_count: Option<u16>,
}

impl SystemOutput {
    pub fn find(asks_server: bool) -> Self {
        let device = cpal::default_host().default_output_device();
        let name = device.and_then(|device| device.description().ok()).map(|description| description.to_string());
        let mut output = Self { is_headphones: name.as_deref().is_some_and(is_headphones), name, channel_count: None };
        if cfg!(target_os = "linux")
            && asks_server
            && let Some(sink) = default_sink()
        {
            output.is_headphones = TELLING_LINES.iter().filter_map(|start| line_after(&sink, start)).any(is_headphones);
            if let Some(map) = line_after(&sink, "Channel Map:")
                && (map.contains("rear-left") || map.contains("side-left"))
            {
                output.channel_count = Some(map.split(',').count() as u16);
            }
        }
        output
    }
}

fn is_headphones(text: &str) -> bool {
    let text = text.to_lowercase();
    HEADPHONE_WORDS.iter().any(|word| text.contains(word))
}

/// The rest of the first line that has this start.
fn line_after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    text.lines().find_map(|line| line.trim().strip_prefix(start)).map(str::trim)
}

fn pactl(arguments: &[&str]) -> Option<String> {
    let output = Command::new("pactl").args(arguments).env("LC_ALL", "C").output().ok()?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The sound server's paragraph about the output that it plays on.
fn default_sink() -> Option<String> {
    let info = pactl(&["info"])?;
    let name = line_after(&info, "Default Sink:")?;
    let sinks = pactl(&["list", "sinks"])?;
    sinks.split("\n\n").find(|sink| line_after(sink, "Name:") == Some(name)).map(String::from)
}
