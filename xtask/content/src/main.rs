//! Makes the free content in `data/`: models, textures and sounds. The results are committed.
//!
//! `sortie-content [WORD]…` makes each file whose path has one of the words, or all of them.
//! `sortie-content voices` records the radio's lines that are new or have changed. It needs Python 3 and npm.
//! `sortie-content --head FILE` makes the table for headphones from a SOFA file.

mod head;
mod kit;
mod music;
mod pictures;
mod ships;
mod sounds;
mod synth;
mod tiles;
mod voices;

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

fn data() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data")
}

fn write(path: &str, bytes: &[u8]) -> Result<()> {
    println!("{path:<36} {:>6} kB", bytes.len() / 1000);
    let target = data().join(path);
    let draft = data().join(format!(".draft{}", std::process::id()));
    std::fs::write(&draft, bytes)
        .and_then(|()| std::fs::rename(draft, target))
        .with_context(|| format!("cannot write data/{path}"))
}

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, file] = &words[..]
        && flag == "--head"
    {
        return write("hrtf/head.wav", &head::table(Path::new(file))?);
    }
    let make = |folder: &str, file: &str, bytes: &dyn Fn() -> Result<Vec<u8>>| {
        let path = format!("{folder}/{file}");
        if words.is_empty() || words.iter().any(|word| path.contains(word)) { write(&path, &bytes()?) } else { Ok(()) }
    };
    for (file, paint) in pictures::ALL {
        make("textures", file, &|| pictures::encode(file, &paint()))?;
    }
    for (file, build) in ships::ALL {
        make("models", file, &|| Ok(build().glb()))?;
    }
    for face in pictures::portraits::all()? {
        make("portraits", &format!("{}.jpg", face.name), &|| face.still())?;
        make("portraits", &format!("{}.talk.jpg", face.name), &|| face.talking())?;
    }
    for tile in tiles::all() {
        make("terrains", &tile.file(), &|| tile.png())?;
    }
    for piece in music::pieces()? {
        for layer in &piece.layers {
            make("music", &format!("{}.ogg", layer.name), &|| music::record(&piece, layer))?;
        }
    }
    for (file, compose) in sounds::all() {
        make("sounds", file, &|| compose().ogg(synth::RATE))?;
    }
    if words.is_empty() || words.iter().any(|word| word == "voices") {
        voices::record()?;
    }
    Ok(())
}
