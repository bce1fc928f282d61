//! Runs a speech engine. The text goes to its standard input, and is never a part of a command line.

use crate::arguments::EngineName;
use sortie_files::report::{cannot, printable};
use sortie_sdk::prelude::*;
use std::{
    fs::{self, File},
    path::Path,
    process::Command,
};

/// In a command of the author's own, these stand for the file to write and for the speaker's voice.
const OUT: &str = "{out}";
const VOICE: &str = "{voice}";

pub enum Engine {
    Known(EngineName),
    /// A program, and then its arguments.
    Own(Vec<String>),
}

impl Engine {
    pub fn new(known: Option<EngineName>, command: Vec<String>) -> Result<Self> {
        if let Some(name) = known {
            return Ok(Self::Known(name));
        }
        if !command.iter().skip(1).any(|word| word.contains(OUT)) {
            let error = Error::new(format_args!("the command has no {OUT} among its arguments"));
            return Err(error.help(format_args!("write {OUT} where it takes the path of the WAV file to make.")));
        }
        Ok(Self::Own(command))
    }

    /// The command for a speaker's voice, in which [`OUT`] is still to be filled in.
    pub fn command_for(&self, speaker: &str, voice: Option<&str>) -> Result<Vec<String>> {
        let needed = || {
            let error = Error::new(format_args!("the speaker {speaker:?} has no voice, and this engine needs one"));
            voice.ok_or(error.help("under [voices] in mod.toml, give one to that speaker, or to `default`."))
        };
        let mut words = Vec::new();
        match self {
            Self::Known(EngineName::EspeakNg) => {
                // `-b 1` says that the text is UTF-8, and `-z` leaves out the pause at its end.
                words.extend(["espeak-ng", "--stdin", "-b", "1", "-z", "-v", voice.unwrap_or("en"), "-w", OUT]);
            }
            Self::Known(EngineName::Piper) => {
                let voice = needed()?;
                words.extend(["piper", "--output_file", OUT, "--model"]);
                match voice.rsplit_once('#') {
                    Some((model, number)) => words.extend([model, "--speaker", number]),
                    None => words.push(voice),
                }
            }
            Self::Own(command) if command.iter().any(|word| word.contains(VOICE)) => {
                let voice = needed()?;
                let arguments = command[1..].iter().map(|word| word.replace(VOICE, voice));
                return Ok(command[..1].iter().cloned().chain(arguments).collect());
            }
            Self::Own(command) => return Ok(command.clone()),
        }
        Ok(words.into_iter().map(String::from).collect())
    }
}

/// Has a command say a text, and returns the WAV file that it has made.
pub fn speak(command: &[String], text: &str) -> Result<Vec<u8>> {
    let scratch = tempfile::tempdir().map_err(cannot("write", &std::env::temp_dir()))?;
    let (input, out) = (scratch.path().join("line.txt"), scratch.path().join("line.wav"));
    fs::write(&input, format!("{text}\n")).map_err(cannot("write", &input))?;
    let program = &command[0];
    let ended = Command::new(program)
        .args(command[1..].iter().map(|word| word.replace(OUT, &out.to_string_lossy())))
        .stdin(File::open(&input).map_err(cannot("read", &input))?)
        .output()
        .map_err(|cause| {
            cannot("run", Path::new(program))(cause).help("install it, and see that it is on your PATH.")
        })?;
    if ended.status.success() && out.is_file() {
        return sortie_files::read(&out, sortie_files::LARGEST_FILE);
    }
    let complaint = String::from_utf8_lossy(&ended.stderr);
    let help = match complaint.lines().rfind(|line| !line.trim().is_empty()) {
        Some(last) => format!("it said: {}", printable(last)),
        None => format!("it should read the text on its standard input, and write a WAV file to {OUT}."),
    };
    Err(Error::new(format_args!("{program} made no recording ({})", ended.status)).help(help))
}

/// How long a WAV file plays for, in ticks, rounded up.
pub fn length_in_ticks(wav: &[u8]) -> Result<u64> {
    const TICKS_PER_SECOND: u64 = 100;
    let refuse = |cause: &dyn std::fmt::Display| {
        Error::new(format_args!("the recording is not a usable WAV file: {cause}"))
            .help("have it written as 16-bit PCM.")
    };
    let reader = hound::WavReader::new(wav).map_err(|cause| refuse(&cause))?;
    let (spec, claimed) = (reader.spec(), u64::from(reader.duration()));
    // A program that writes as it speaks leaves a huge length in the header.
    let bytes_per_frame = u64::from(spec.channels) * u64::from(spec.bits_per_sample.div_ceil(8));
    let frames = claimed.min(reader.into_inner().len() as u64 / bytes_per_frame.max(1));
    if frames == 0 || spec.sample_rate == 0 {
        return Err(refuse(&"it is empty"));
    }
    Ok((frames * TICKS_PER_SECOND).div_ceil(spec.sample_rate.into()))
}
