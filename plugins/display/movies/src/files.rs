//! Finds a movie's file and its sound's, and checks a mod's movies.

use crate::ffmpeg::{Failure, Pictures, Source};
use sortie_sdk::{
    check::{self, Inspector},
    prelude::*,
    words,
};

/// The endings that a movie's file may have, and a sound's, in the order in which they are looked for.
const MOVIES: [&str; 6] = ["webm", "mp4", "mkv", "mov", "ogv", "bik"];
const SOUNDS: [&str; 4] = ["wav", "flac", "mp3", "ogg"];

fn existing(host: &Host, stem: &str, endings: &[&str]) -> Option<String> {
    let mut paths = endings.iter().map(|ending| format!("{stem}.{ending}"));
    paths.find(|path| host.files.exists(path.as_str().into()) == Ok(true))
}

fn find(host: &Host, folder: &str, name: &str, endings: &[&str]) -> Result<String> {
    if let Some(path) = existing(host, &format!("{folder}/{name}"), endings) {
        return Ok(path);
    }
    check::file_name(&host.files, folder, name)?;
    let error = Error::new(format_args!("{folder}/{name} is no kind of file that a movie can be made of"));
    Err(error.help(format_args!("save it as {}.", words::one_of(endings.iter().copied()))))
}

pub fn has_movie(host: &Host, name: &str) -> bool {
    existing(host, &format!("movies/{name}"), &MOVIES).is_some()
}

pub fn movie(host: &Host, name: &str) -> Result<String> {
    find(host, "movies", name, &MOVIES)
}

pub fn sound(host: &Host, name: &str) -> Result<String> {
    find(host, "sounds", name, &SOUNDS)
}

pub struct MovieInspector {
    pub host: Host,
}

/// It has FFmpeg decode the first frame. Without FFmpeg, any file passes.
impl Inspector for MovieInspector {
    fn inspect(&self, _: &View, path: RStr<'_>) -> Result<bool> {
        let lower = path.to_lowercase();
        if !lower.rsplit_once('.').is_some_and(|(_, ending)| MOVIES.contains(&ending)) {
            return Ok(false);
        }
        match Pictures::start(&Source::copy(&self.host, &path)?) {
            Ok(mut pictures) => pictures.wait_for_first().map(|_| true),
            Err(Failure::NotInstalled) => Ok(true),
            Err(Failure::Other(problem)) => Err(problem),
        }
    }
}
