//! A mod as a zip.

use sortie_files::{output, report::cannot};
use sortie_sdk::prelude::*;
use std::{
    collections::HashSet,
    fs::{self, File},
    io::{self, BufReader, Cursor, Read as _},
    path::{Path, PathBuf},
};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

/// The most that a mod may hold once it is unpacked: bytes, files, and folders within folders.
const LARGEST: u64 = 1 << 30;
const MOST_FILES: usize = 50_000;
pub const DEEPEST: usize = 32;

pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; 2];
    let starts_so = path.is_file() && File::open(path).is_ok_and(|mut file| file.read_exact(&mut start).is_ok());
    (starts_so && start == *b"PK")
        || (path.is_file() && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip")))
}

fn check_size(path: &Path, files: usize, bytes: u64) -> Result {
    if files <= MOST_FILES && bytes <= LARGEST {
        return Ok(());
    }
    let limit = format!("{} MB in {MOST_FILES} files", LARGEST >> 20);
    Err(Error::new(format_args!("{} holds more than the limit of {limit}", path.display())).help("split the mod."))
}

/// A zip whose list of files has been found safe to unpack.
pub struct Archive {
    path: PathBuf,
    zip: ZipArchive<BufReader<File>>,
    /// Each file's index, and its path from the folder that holds `mod.toml`.
    files: Vec<(usize, String)>,
    /// What the mod is called, if it does not say.
    pub name: String,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let refuse = |cause: String| {
            Error::new(format_args!("{} is refused: {cause}", path.display()))
                .help("download it again, or ask its author for one that `sortie mod pack` made.")
        };
        let damaged = |cause: zip::result::ZipError| refuse(format!("it is not a whole zip ({cause})"));
        let mut zip =
            ZipArchive::new(BufReader::new(File::open(path).map_err(cannot("read", path))?)).map_err(damaged)?;
        check_size(path, zip.len(), 0)?;
        let (mut files, mut bytes, mut seen) = (Vec::new(), 0_u64, HashSet::new());
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(damaged)?;
            // Many programs write UTF-8 without saying so, and some write backslashes.
            let spelt = entry.name().map(String::from).unwrap_or_default();
            let name = str::from_utf8(entry.name_raw()).unwrap_or(&spelt).replace('\\', "/");
            let names: Vec<&str> = name.split('/').filter(|name| !matches!(*name, "" | ".")).collect();
            let leaves = |name: &&str| name.trim_end_matches([' ', '.']).is_empty() || name.contains([':', '\0']);
            let cause = match () {
                () if name.starts_with('/') || names.iter().any(leaves) => "leads outside the mod's folder",
                () if entry.is_symlink() => "is a link",
                () if entry.encrypted() => "needs a password",
                () if names.len() > DEEPEST => "is in too many folders",
                () if name.ends_with('/') || names.iter().any(|name| name.starts_with('.') || *name == "__MACOSX") => {
                    continue;
                }
                () if !seen.insert(names.join("/").to_lowercase()) => {
                    "is there twice, as letter case makes no difference"
                }
                () => {
                    bytes = bytes.saturating_add(entry.size());
                    files.push((index, names.join("/")));
                    continue;
                }
            };
            return Err(refuse(format!("{name:?} {cause}")));
        }
        check_size(path, files.len(), bytes)?;

        let top = |name: &str| {
            let (folder, file) = name.split_at(name.rfind('/').map_or(0, |at| at + 1));
            file.eq_ignore_ascii_case("mod.toml").then(|| (folder.matches('/').count(), folder.to_owned()))
        };
        let mut tops: Vec<(usize, String)> = files.iter().filter_map(|(_, name)| top(name)).collect();
        tops.sort();
        let top = match &tops[..] {
            [] => return Err(refuse("it has no mod.toml".into())),
            [one, other, ..] if one.0 == other.0 => {
                return Err(refuse(format!("both {} and {} are mods", one.1, other.1)));
            }
            [(_, top), ..] => top,
        };
        let files = files.iter().filter_map(|(index, name)| Some((*index, name.strip_prefix(top)?.into()))).collect();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = top.rsplit('/').nth(1).unwrap_or(stem.trim_start_matches('.')).into();
        Ok(Self { path: path.into(), zip, files, name })
    }

    pub fn unpack(&mut self, folder: &Path) -> Result {
        for (index, name) in &self.files {
            let broken = |cause: String| {
                Error::new(format_args!("cannot unpack {name:?} from {}: {cause}", self.path.display()))
                    .help("check that the disk has room, and download it again.")
            };
            let (entry, to) =
                (self.zip.by_index(*index).map_err(|cause| broken(cause.to_string()))?, folder.join(name));
            let size = entry.size();
            let copied = fs::create_dir_all(to.parent().unwrap_or(folder))
                .and_then(|()| io::copy(&mut entry.take(size + 1), &mut File::create_new(&to)?));
            if copied.map_err(|cause| broken(cause.to_string()))? != size {
                return Err(broken("it is not the size that the zip says".into()));
            }
        }
        Ok(())
    }
}

/// Writes each real file under its name. The same files always make the same zip.
pub fn write(path: &Path, files: &[(String, PathBuf)]) -> Result {
    check_size(path, files.len(), files.iter().filter_map(|(_, real)| Some(real.metadata().ok()?.len())).sum())?;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, real) in files {
        zip.start_file(name, SimpleFileOptions::default()).map_err(cannot("pack", real))?;
        File::open(real).and_then(|mut file| io::copy(&mut file, &mut zip)).map_err(cannot("read", real))?;
    }
    output::replace(path, zip.finish().map_err(cannot("write", path))?.get_ref())
}
