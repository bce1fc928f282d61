//! Opens the file that a tool is given, and tells what kind it is.

use crate::formats::{
    File, fat, film, fnt,
    hog::{self, Archive},
    packing::unpack,
    save, speech, spr,
    stream::Stream,
    strings,
    tcache::{self, Cache},
    wave,
};
use sortie_sdk::{disk::lower_name, prelude::*, words};
use std::path::Path;

const LONGEST_SIGNATURE: usize = 8;

/// How the files of some kinds start, and the endings of those kinds.
const SIGNATURES: [(&[u8], &str); 8] = [
    (save::SIGNATURE, "iff"),
    (film::SIGNATURE, "fm8"),
    (spr::SIGNATURE, "spr"),
    (fat::SIGNATURE, "fat"),
    (fnt::SIGNATURES[0], "fnt"),
    (fnt::SIGNATURES[1], "fnt"),
    (wave::SIGNATURE, "wav"),
    (strings::SIGNATURE, "dll"),
];

pub enum Opened {
    Archive(Archive),
    Cache(Cache),
    Other {
        /// The usual ending of its kind, whatever it is named.
        ending: String,
        file: File,
    },
}

/// A file's kind goes by how it starts, or failing that by its ending.
pub fn open(path: &Path) -> Result<Opened> {
    let stream = match path.parent() {
        Some(archive) if archive.is_file() => open_member(archive, &lower_name(path))?,
        _ => Stream::open(path)?,
    };
    let start = stream.read(0, stream.length.min(LONGEST_SIGNATURE), "the header")?;
    let mut ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if start.starts_with(hog::SIGNATURE) || ending == "hog" {
        return Ok(Opened::Archive(Archive::open(stream)?));
    }
    if speech::has_tag(&start) {
        return Ok(Opened::Other { ending: "ut".into(), file: File { contents: stream.whole()?, title: stream.name } });
    }
    // Missions, tables and models have no signature, so they may start like anything.
    let is_mission_or_table = ending == "dte" || ending == "bin";
    let starts_as_cache = start.starts_with(&tcache::VERSION.to_le_bytes());
    if ending == "dat" || (starts_as_cache && !is_mission_or_table && ending != "shp") {
        return Ok(Opened::Cache(Cache::open(stream)?));
    }
    let contents = unpack(&stream.name, stream.whole()?)?;
    if !is_mission_or_table
        && let Some((_, kind)) = SIGNATURES.into_iter().find(|(start, _)| contents.starts_with(start))
    {
        ending = kind.into();
    }
    Ok(Opened::Other { ending, file: File { title: stream.name, contents } })
}

fn open_member(archive_path: &Path, name: &str) -> Result<Stream> {
    let archive = Archive::open(Stream::open(archive_path)?)?;
    let Some(member) = archive.find(name) else {
        let names: Vec<&str> = archive.members.iter().map(|member| &*member.name).collect();
        return Err(words::unknown(format_args!("{} has no member {name:?}", archive_path.display()), name, &names));
    };
    Ok(Stream::of(&archive.title(member), archive.read(member)?))
}
