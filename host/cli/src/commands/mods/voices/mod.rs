//! `mod voices`: records a mod's lines with a speech engine, and writes in each one's `voice` and `ticks`.
//!
//! A recording is named by a hash of its text and of the command that made it. So no other record is needed of what is
//! up to date, and a name of any other form is an actor's, which is left alone.

mod engine;
mod lines;

use super::pack::manifest_of;
use crate::arguments::EngineName;
use engine::Engine;
use lines::{BY, Line, TEXT, TICKS, VOICE};
use sortie_config::DataKeys;
use sortie_files::{
    LARGEST_FILE, LARGEST_TEXT, entries, file_name, output,
    report::{self, cannot, in_context, printable},
    text, toml, within,
};
use sortie_host::{
    mods::{layout, manifest::id_key},
    session::Context,
};
use sortie_sdk::prelude::*;
use std::{
    collections::{HashMap, HashSet},
    fs,
    path::{Path, PathBuf},
};
use toml_edit::DocumentMut;
use xxhash_rust::xxh3::xxh3_64;

/// A synthesised recording's name is this, and then the digits of its hash.
const PREFIX: &str = "speech_";
const HASH_DIGITS: usize = 16;
/// The key of `[voices]` that is for each speaker who is not named there.
const DEFAULT_SPEAKER: &str = "default";

pub fn voices(context: &Context, folder: &Path, engine: Option<EngineName>, command: Vec<String>) -> Result {
    let mut studio = Studio {
        engine: Engine::new(engine, command)?,
        cast: read_cast(manifest_of(folder)?.voices)?,
        folder: within(folder, "data/voices"),
        used: HashSet::new(),
        recorded: 0,
    };
    let data_keys = &context.setup.schema.data_keys;
    for file in layout::contents(folder)? {
        let name = file.name.to_lowercase();
        let Some((top, _)) = name.trim_start_matches("data/").split_once('/') else { continue };
        if let Some(kind) = data_keys.kind_in(top)
            && name.ends_with(".toml")
        {
            studio.record_file(data_keys, kind, &file.real)?;
        }
    }
    let removed = studio.remove_unused()?;
    let (recorded, kept) = (studio.recorded, studio.used.len() - studio.recorded);
    report::tell(format_args!("{recorded} recorded, {kept} unchanged, {removed} removed"));
    Ok(())
}

/// Each speaker's voice, from the table `voices` of `mod.toml`.
fn read_cast(table: Option<Node>) -> Result<HashMap<Name, String>> {
    let help = r#"under [voices], write each speaker's as in: wren = "en-us+f3""#;
    let mut cast = HashMap::new();
    let Some(table) = table else { return Ok(cast) };
    if !table.is_table() {
        return Err(Error::new("voices should be a table").help(help).at(table.span));
    }
    for entry in &table.children {
        // An engine would take one that starts with a dash for a flag.
        let Some(voice) = entry.value.text().filter(|voice| !voice.is_empty() && !voice.starts_with('-')) else {
            return Err(Error::new("this is not the name of a voice").help(help).at(entry.span));
        };
        cast.insert(id_key(&entry.key), voice.into());
    }
    Ok(cast)
}

fn is_synthesised(name: &str) -> bool {
    let is_hash = |digits: &str| digits.len() == HASH_DIGITS && digits.chars().all(|digit| digit.is_ascii_hexdigit());
    name.strip_prefix(PREFIX).is_some_and(is_hash)
}

struct Studio {
    engine: Engine,
    /// Each speaker's voice.
    cast: HashMap<Name, String>,
    /// The mod's `voices/`.
    folder: PathBuf,
    /// The names of the synthesised recordings that a line uses.
    used: HashSet<String>,
    /// How many of those are new.
    recorded: usize,
}

impl Studio {
    /// Records the lines of one file, and saves it if any has changed.
    fn record_file(&mut self, data_keys: &DataKeys, kind: &str, path: &Path) -> Result {
        let shown = path.display().to_string();
        let bytes = sortie_files::read(path, LARGEST_TEXT)?;
        let source = text::decode(&shown, &bytes)?;
        // This tells of a mistake with its line.
        toml::parse(&shown, &source)?;
        let mut document: DocumentMut = source.parse().map_err(cannot("read", path))?;
        let before = document.to_string();
        let name = file_name(path);
        let files_speaker = name.split('.').next().unwrap_or_default();
        for mut line in lines::lines_in(data_keys, kind, document.as_item_mut()) {
            let said = line.text(TEXT).unwrap_or_default().to_owned();
            self.record_line(&mut line, files_speaker)
                .map_err(|error| in_context(format_args!("in {shown}, the line {said:?}"), &error))?;
        }
        let after = document.to_string();
        if after == before {
            return Ok(());
        }
        let line_end = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
        output::replace(path, after.replace('\n', line_end).as_bytes())
    }

    fn record_line(&mut self, line: &mut Line, files_speaker: &str) -> Result {
        if let Some(actors) = line.text(VOICE).filter(|name| !is_synthesised(name)) {
            let wav = within(&self.folder, &format!("{actors}.wav"));
            if line.get(TICKS).is_none() && wav.is_file() {
                line.set(TICKS, length_of(&wav)?);
            }
            return Ok(());
        }
        // Some engines would make a file of each line of the text.
        let text = Vec::from_iter(line.text(TEXT).unwrap_or_default().split_whitespace()).join(" ");
        if !text.contains(char::is_alphanumeric) {
            return Ok(());
        }
        let speaker = line.text(BY).unwrap_or(files_speaker);
        let voice = self.cast.get(&id_key(speaker)).or(self.cast.get(&id_key(DEFAULT_SPEAKER)));
        let command = self.engine.command_for(speaker, voice.map(String::as_str))?;
        let hash = xxh3_64(format!("{}\0{text}", command.join("\0")).as_bytes());
        let name = format!("{PREFIX}{hash:0HASH_DIGITS$x}");
        let path = self.folder.join(format!("{name}.wav"));
        let is_new = !path.is_file();
        if is_new {
            let wav = engine::speak(&command, &text)?;
            engine::length_in_ticks(&wav)?;
            output::replace(&path, &wav)?;
            self.recorded += 1;
            report::tell(printable(&format!("{speaker}: {text}")));
        }
        // A length that the author has changed stays, for as long as the recording does.
        if is_new || line.text(VOICE) != Some(&name) || line.get(TICKS).is_none() {
            line.set(VOICE, &name);
            line.set(TICKS, length_of(&path)?);
        }
        self.used.insert(name);
        Ok(())
    }

    /// Deletes the synthesised recordings that no line uses, and says how many there were.
    fn remove_unused(&self) -> Result<usize> {
        let mut count = 0;
        for path in entries(&self.folder) {
            let name = file_name(&path);
            if name.strip_suffix(".wav").is_some_and(|stem| is_synthesised(stem) && !self.used.contains(stem)) {
                fs::remove_file(&path).map_err(cannot("remove", &path))?;
                count += 1;
            }
        }
        Ok(count)
    }
}

/// In ticks.
fn length_of(wav: &Path) -> Result<i64> {
    Ok(engine::length_in_ticks(&sortie_files::read(wav, LARGEST_FILE)?)? as i64)
}
