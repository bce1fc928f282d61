//! Records each line of `data/radio/` whose text or voice has changed, and writes its name and length back to its file.
//!
//! `voices/cast.toml` says who has which voice, and `voices/speak.py` speaks. Each recording carries a note of what was
//! asked for, by which a change is seen.

use crate::{data, synth::Track};
use anyhow::{Context, Result, ensure};
use fundsp::prelude32::*;
use std::{
    collections::BTreeSet,
    fs,
    io::{BufRead, BufReader, Write},
    num::NonZero,
    path::{Path, PathBuf},
    process::{self, Stdio},
};
use toml_edit::{DocumentMut, Item, TableLike, value};
use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoderBuilder};

/// How long a line holds the air after its recording ends.
const PAUSE_TICKS: i64 = 20;
/// The samples of silence after the last word, in which the hiss fades.
const TAIL: usize = 2000;
/// The mean level at which speech goes into the radio, where 1 is about where it clips.
const DRIVE: f32 = 0.25;
/// On Vorbis's scale from -0.1 to 1. A radio's band needs little.
const QUALITY: f32 = -0.1;

fn source(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("voices").join(file)
}

fn read(path: &Path) -> Result<DocumentMut> {
    let parse = || anyhow::Ok(fs::read_to_string(path)?.parse()?);
    parse().with_context(|| format!("cannot read {}", path.display()))
}

fn lines(file: &mut DocumentMut) -> Vec<&mut dyn TableLike> {
    match file.get_mut("line") {
        Some(Item::ArrayOfTables(all)) => all.iter_mut().map(|line| line as &mut dyn TableLike).collect(),
        Some(Item::Value(toml_edit::Value::Array(all))) => {
            all.iter_mut().filter_map(|line| Some(line.as_inline_table_mut()? as &mut dyn TableLike)).collect()
        }
        _ => Vec::new(),
    }
}

fn word(table: &dyn TableLike, key: &str) -> Option<String> {
    table.get(key)?.as_str().map(Into::into)
}

/// What `speak.py` is asked, for a text that the speaker of a file says.
fn request(cast: &DocumentMut, speaker_file: &str, text: &str) -> Result<String> {
    let speaker = word(read(&data().join(format!("radio/{speaker_file}.toml")))?.as_table(), "speaker");
    let speaker = speaker.unwrap_or_default();
    let role = cast["speakers"].get(speaker_file).or(cast["speakers"].get(&speaker));
    let role = role.with_context(|| format!("{speaker:?} has no voice. Add one to xtask/content/voices/cast.toml"))?;
    let voice = role.get("voice").and_then(Item::as_str).with_context(|| format!("{speaker:?} needs a voice"))?;
    let speed = role.get("speed").and_then(Item::as_float).unwrap_or(1.0);
    let mut text = text.to_owned();
    for (written, spoken) in cast["spellings"].as_table().context("the cast has no [spellings]")? {
        text = text.replace(written, spoken.as_str().unwrap_or(written));
    }
    Ok(serde_json::json!({ "text": text, "voice": voice, "speed": speed }).to_string())
}

fn is_recorded(path: &str, request: &str) -> bool {
    let bytes = fs::read(data().join(path)).unwrap_or_default();
    bytes.windows(request.len()).any(|part| part == request.as_bytes())
}

/// The first of `FILE_OCCASION_1`, `FILE_OCCASION_2` and so on that no line has.
fn new_name(file: &str, occasion: &str, taken: &BTreeSet<String>) -> String {
    let mut names = (1..).map(|number| format!("{file}_{occasion}_{number}"));
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}

pub fn record() -> Result<()> {
    let cast = read(&source("cast.toml"))?;
    let mut paths = fs::read_dir(data().join("radio"))?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    let mut studio = None;
    for path in paths {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut file = read(&path)?;
        let mut names: BTreeSet<String> = lines(&mut file).iter().filter_map(|line| word(&**line, "voice")).collect();
        let mut has_changed = false;
        for line in lines(&mut file) {
            let occasion = word(line, "on").unwrap_or_default();
            let name = word(line, "voice").unwrap_or_else(|| new_name(&stem, &occasion, &names));
            names.insert(name.clone());
            let recording = format!("voices/{name}.ogg");
            let speaker_file = word(line, "by").unwrap_or(stem.to_string());
            let request = request(&cast, &speaker_file, &word(line, "text").unwrap_or_default())?;
            if line.contains_key("ticks") && is_recorded(&recording, &request) {
                continue;
            }
            let studio = match &mut studio {
                Some(studio) => studio,
                None => studio.insert(Studio::open()?),
            };
            let take = studio.speak(&request)?.over_the_air();
            crate::write(&recording, &take.ogg(&request)?)?;
            line.insert("voice", value(&name));
            line.insert("ticks", value(take.samples.len() as i64 * 100 / i64::from(take.rate) + PAUSE_TICKS));
            line.fmt();
            has_changed = true;
        }
        if has_changed {
            fs::write(&path, file.to_string())?;
        }
    }
    Ok(())
}

/// A running `speak.py`, which ends when its input is closed.
struct Studio {
    requests: process::ChildStdin,
    answers: BufReader<process::ChildStdout>,
}

impl Studio {
    /// Installs what is missing in `target/voices`, and starts the script there.
    fn open() -> Result<Self> {
        let folder = data().join("../target/voices");
        fs::create_dir_all(&folder)?;
        let python = folder.join(if cfg!(windows) { "python/Scripts/python.exe" } else { "python/bin/python" });
        if !python.exists() {
            let system_python = if cfg!(windows) { "python" } else { "python3" };
            let made = process::Command::new(system_python).args(["-m", "venv"]).arg(folder.join("python")).status();
            ensure!(made.is_ok_and(|status| status.success()), "the voices need Python 3 and its venv module");
        }
        let mut install = process::Command::new(&python);
        install.args(["-m", "pip", "install", "--quiet", "--requirement"]).arg(source("requirements.txt"));
        ensure!(install.status()?.success(), "cannot install what the voices need");

        let mut script = process::Command::new(&python);
        script.arg(source("speak.py")).current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut script = script.spawn()?;
        Ok(Self {
            requests: script.stdin.take().context("speak.py has no input")?,
            answers: BufReader::new(script.stdout.take().context("speak.py has no output")?),
        })
    }

    fn speak(&mut self, request: &str) -> Result<Take> {
        writeln!(self.requests, "{request}")?;
        let mut path = String::new();
        ensure!(self.answers.read_line(&mut path)? > 0, "speak.py failed on {request}");
        let mut reader = hound::WavReader::open(path.trim_end())?;
        let samples = reader.samples::<i16>().map(|sample| Ok(f32::from(sample?) / 32_768.0)).collect::<Result<_>>()?;
        Ok(Take { samples, rate: reader.spec().sample_rate })
    }
}

struct Take {
    samples: Vec<f32>,
    rate: u32,
}

impl Take {
    /// Narrows speech to a radio's band, drives it a little, and adds the carrier's hiss. Every voice is driven from the
    /// same level, so that a quiet one is heard as well as a loud one.
    fn over_the_air(mut self) -> Self {
        self.samples.resize(self.samples.len() + TAIL, 0.0);
        let mut thin = highpass_hz(280.0, 0.8);
        thin.set_sample_rate(self.rate.into());
        let thinned: Vec<f32> = self.samples.iter().map(|&sample| thin.filter_mono(sample)).collect();
        let level = (thinned.iter().map(|sample| sample * sample).sum::<f32>() / thinned.len() as f32).sqrt();
        let mut radio = shape(Tanh(DRIVE / level)) >> (pass() + noise() * 0.008) >> lowpass_hz(4200.0, 0.9);
        radio.set_sample_rate(self.rate.into());
        let sent = Track(thinned.into_iter().map(|sample| radio.filter_mono(sample)).collect());
        Self { samples: sent.peaking(0.75).0, rate: self.rate }
    }

    fn ogg(&self, note: &str) -> Result<Vec<u8>> {
        let rate = NonZero::try_from(self.rate)?;
        let mut encoder = VorbisEncoderBuilder::new_with_serial(rate, NonZero::<u8>::MIN, Vec::new(), 1)
            .bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr { target_quality: QUALITY })
            .comment_tag("DESCRIPTION", note)?
            .build()?;
        for block in self.samples.chunks(4096) {
            encoder.encode_audio_block([block])?;
        }
        Ok(encoder.finish()?)
    }
}
