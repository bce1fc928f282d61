//! Finds the two discs' archives, which hold the movies: in an install, in a folder, or in an image of a disc.

use crate::formats::{disc::Disc, hog::Archive, stream::Stream};
use sortie_sdk::{
    disk::{self, find_ignoring_case},
    prelude::*,
};
use std::path::{Path, PathBuf};

const ARCHIVES: [&str; 2] = ["cd1.hog", "cd2.hog"];
/// The folder of a disc that has its archive.
const ON_DISC: &str = "game";

/// The archives that have been found, and why any others were left out.
#[derive(Default)]
pub struct Discs {
    pub archives: Vec<Archive>,
    pub problems: Vec<Error>,
}

fn in_image(path: &Path) -> Result<Vec<Stream>> {
    let disc = Disc::open(Stream::open(path)?)?;
    let mut streams = Vec::new();
    for name in ARCHIVES {
        streams.extend(disc.file(&format!("{ON_DISC}/{name}"))?);
    }
    Ok(streams)
}

fn in_folder(folder: &Path) -> Result<Vec<Stream>> {
    let mut streams = Vec::new();
    for name in ARCHIVES {
        let on_disc = find_ignoring_case(folder, &format!("{ON_DISC}/{name}"))?;
        if let Some(path) = find_ignoring_case(folder, name)?.or(on_disc) {
            streams.push(Stream::open(&path)?);
        }
    }
    Ok(streams)
}

impl Discs {
    /// Looks in an install's folder, and then in the places that the player has named.
    pub fn find(install: &Path, named: &[PathBuf]) -> Self {
        let mut discs = Self::default();
        discs.look_in(install);
        for place in named {
            if !discs.look_in(place) {
                let problem = Error::new(format_args!("{} holds neither CD1.HOG nor CD2.HOG", place.display()));
                let help = "in assets_starlancer.discs, name a disc's drive, a copy of it, or an .iso or .bin image.";
                discs.problems.push(problem.help(help));
            }
        }
        discs
    }

    /// Looks in an image, or in a folder and each `.iso` there. It is false if it has found nothing, good or bad.
    fn look_in(&mut self, place: &Path) -> bool {
        let count_before = self.archives.len() + self.problems.len();
        self.add(if place.is_file() { in_image(place) } else { in_folder(place) });
        for path in disk::entries(place) {
            if disk::lower_name(&path).ends_with(".iso") {
                self.add(in_image(&path));
            }
        }
        self.archives.len() + self.problems.len() > count_before
    }

    fn add(&mut self, found: Result<Vec<Stream>>) {
        let streams = match found {
            Ok(streams) => streams,
            Err(problem) => return self.problems.push(problem),
        };
        for stream in streams {
            match Archive::open(stream) {
                Ok(archive) => self.archives.push(archive),
                Err(problem) => self.problems.push(problem),
            }
        }
    }
}
