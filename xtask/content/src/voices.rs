//! Speaks the lines of `data/radio/` that have no recording yet, and writes each one's name and length back to its file.

use crate::{data, synth::Track};
use anyhow::{Context, Result, ensure};
use fundsp::prelude32::*;
use std::{collections::BTreeMap, fs, io::Write, path::Path, process};
use toml_edit::{DocumentMut, Item, TableLike, value};

const CORI: &str = "en_GB-cori-high";
const JOHN: &str = "en_US-john-medium";
const LINDA: &str = "en_US-ljspeech-medium";

/// Each speaker's file, or how its name starts, with the Piper voice and what its pitch is multiplied by.
const CAST: &[(&str, &str, f32)] = &[
    ("meridian", CORI, 1.0),
    ("sovereign", JOHN, 1.0),
    ("tinker", JOHN, 1.1),
    ("wren", CORI, 1.08),
    ("bishop", JOHN, 0.93),
    ("raider", JOHN, 0.87),
    ("magpie", CORI, 0.91),
    ("hauler", JOHN, 0.97),
    ("pilot_male", JOHN, 1.04),
    ("pilot_female", LINDA, 1.05),
    ("", LINDA, 0.96),
];

fn lines(file: &mut DocumentMut) -> Vec<&mut dyn TableLike> {
    match file.get_mut("line") {
        Some(Item::ArrayOfTables(all)) => all.iter_mut().map(|line| line as &mut dyn TableLike).collect(),
        Some(Item::Value(toml_edit::Value::Array(all))) => {
            all.iter_mut().filter_map(|line| Some(line.as_inline_table_mut()? as &mut dyn TableLike)).collect()
        }
        _ => Vec::new(),
    }
}

fn word(line: &dyn TableLike, key: &str) -> Option<String> {
    line.get(key)?.as_str().map(Into::into)
}

/// `models` is a folder with each voice's `.onnx` and `.onnx.json`. `piper` must be on the path.
pub fn record(models: &Path) -> Result<()> {
    for entry in fs::read_dir(data().join("radio"))? {
        let path = entry?.path();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut file: DocumentMut = fs::read_to_string(&path)?.parse()?;
        let mut counts = BTreeMap::new();
        let mut parts = BTreeMap::<usize, Vec<_>>::new();
        for line in lines(&mut file) {
            let occasion = word(line, "on").unwrap_or_default();
            let count = *counts.entry(occasion.clone()).and_modify(|count| *count += 1).or_insert(1);
            let name = word(line, "voice").unwrap_or(format!("{stem}_{occasion}_{count}"));
            let speaker = word(line, "by").unwrap_or(stem.to_string());
            if line.get("ticks").is_none() || !data().join(format!("voices/{name}.ogg")).exists() {
                let role = CAST.iter().position(|(start, ..)| speaker.starts_with(start)).unwrap_or_default();
                parts.entry(role).or_default().push((name, line));
            }
        }
        for (role, part) in parts {
            let (_, voice, pitch) = CAST[role];
            let texts: Vec<String> = part.iter().map(|(_, line)| word(&**line, "text").unwrap_or_default()).collect();
            let takes = speak(&models.join(format!("{voice}.onnx")), &texts, pitch)?;
            for ((name, line), (samples, rate)) in part.into_iter().zip(takes) {
                line.insert("voice", value(&name));
                line.insert("ticks", value(samples.len() as i64 * 100 / i64::from(rate) + 20));
                line.fmt();
                crate::write(&format!("voices/{name}.ogg"), &over_the_air(samples, rate).ogg(rate)?)?;
            }
        }
        fs::write(&path, file.to_string())?;
    }
    Ok(())
}

/// The samples of each text, and the rate that plays them at this pitch.
fn speak(model: &Path, texts: &[String], pitch: f32) -> Result<Vec<(Vec<f32>, u32)>> {
    let folder = tempfile::tempdir()?;
    let mut piper = process::Command::new("piper");
    piper.arg("--model").arg(model).arg("--output_dir").arg(folder.path());
    piper.args(["--length_scale", &(0.94 * pitch).to_string()]).stdin(process::Stdio::piped());
    let mut piper = piper.spawn().context("cannot run piper. Install it with: pip install piper-tts")?;
    piper.stdin.take().context("piper has no input")?.write_all(texts.join("\n").as_bytes())?;
    ensure!(piper.wait()?.success(), "piper failed on {}", model.display());
    // Piper names each file for the time.
    let mut takes = fs::read_dir(&folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    ensure!(takes.len() == texts.len(), "piper left out a line");
    takes.sort();
    let read = |take| {
        let mut reader = hound::WavReader::open(take)?;
        let samples = reader.samples::<i16>().map(|sample| Ok(f32::from(sample?) / 32_768.0)).collect::<Result<_>>()?;
        Ok((samples, (reader.spec().sample_rate as f32 * pitch) as u32))
    };
    takes.iter().map(read).collect()
}

/// Narrows speech to a radio's band, drives it a little, and adds the carrier's hiss.
fn over_the_air(samples: Vec<f32>, rate: u32) -> Track {
    let mut radio =
        highpass_hz(280.0, 0.8) >> shape(Tanh(2.0)) >> (pass() + noise() * 0.008) >> lowpass_hz(4200.0, 0.9);
    radio.set_sample_rate(rate.into());
    Track(samples.into_iter().map(|sample| radio.filter_mono(sample)).collect()).peaking(0.75)
}
