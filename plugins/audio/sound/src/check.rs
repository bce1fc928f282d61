//! What `sortie check` looks for in sounds, music and voices.

use crate::{
    clip::{self, EncodedClip, Playback},
    dsp::hrtf::{self, Hrtf},
    music::score::{self, Score},
};
use sortie_sdk::{
    abi_stable::std_types::ROption,
    check::{Inspector, InspectorRef, NameChecker, NameCheckerRef},
    prelude::*,
};
use std::path::Path;

const FOLDERS: [&str; 3] = ["sounds", "music", "voices"];

pub fn provide(host: &Host) -> Result {
    for folder in FOLDERS {
        host.provide(folder, InspectorRef::of(SoundInspector { host: *host }))?;
        host.provide(folder, NameCheckerRef::of(SoundNames { host: *host, folder }))?;
    }
    host.provide("scores", InspectorRef::of(ScoreInspector { host: *host }))?;
    host.provide("hrtf", InspectorRef::of(HeadInspector { host: *host }))
}

/// The names in one folder. A file of keys with no sound beside it does not count.
struct SoundNames {
    host: Host,
    folder: &'static str,
}

impl NameChecker for SoundNames {
    fn check_name(&self, _: &View, name: RStr<'_>) -> Result {
        if self.folder == "music" && self.host.files.exists(score::path(&name).as_str().into())? {
            return Ok(());
        }
        clip::find(&self.host, &format!("{}/{name}", self.folder))?;
        Ok(())
    }

    fn names(&self, view: &View) -> Result<ROption<RVec<RString>>> {
        if self.folder != "music" {
            return Ok(ROption::RNone);
        }
        let mut names = sortie_sdk::check::names(&self.host, view, "scores")?;
        for path in self.host.files.list("music".into())? {
            names.extend(Path::new(&*path).file_stem().map(|stem| stem.to_string_lossy().into_owned()));
        }
        Ok(ROption::RSome(names.into_iter().map(Into::into).collect()))
    }
}

struct SoundInspector {
    host: Host,
}

impl Inspector for SoundInspector {
    fn inspect(&self, _: &View, path: RStr<'_>) -> Result<bool> {
        let Some((stem, ending)) = path.as_str().rsplit_once('.') else { return Ok(false) };
        let ending = ending.to_lowercase();
        if ending == "toml" {
            let stem = stem.strip_suffix(".patch").unwrap_or(stem);
            clip::read_keys(&self.host, stem)?;
            if let Err(missing) = clip::find(&self.host, stem) {
                let message = format!("{path} is for a sound that is missing: {}", missing.message);
                return Err(Error { message: message.into(), ..missing });
            }
            return Ok(true);
        }
        if !clip::ENDINGS.contains(&ending.as_str()) {
            return Ok(false);
        }
        EncodedClip::read_file(&self.host, path.into(), clip::default_keys()?)?.decode(Playback::Once)?;
        // A file of the same name with another ending may be played in its place.
        Ok(clip::find(&self.host, stem)?.eq_ignore_ascii_case(&path))
    }
}

struct ScoreInspector {
    host: Host,
}

impl Inspector for ScoreInspector {
    fn inspect(&self, _: &View, path: RStr<'_>) -> Result<bool> {
        let Some(stem) = path.as_str().strip_suffix(".toml") else { return Ok(false) };
        let stem = stem.strip_suffix(".patch").unwrap_or(stem);
        Score::read(&self.host, &format!("{stem}.toml"))?;
        Ok(true)
    }
}

struct HeadInspector {
    host: Host,
}

impl Inspector for HeadInspector {
    fn inspect(&self, _: &View, path: RStr<'_>) -> Result<bool> {
        if !path.eq_ignore_ascii_case(hrtf::PATH) {
            return Ok(false);
        }
        Hrtf::load(&self.host)?;
        Ok(true)
    }
}
