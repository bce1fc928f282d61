//! A mod as a zip.

use super::names::{FileNames, check_stays_inside};
use sortie_files::{MEGABYTE, folder_of, output, report::cannot};
use sortie_sdk::prelude::*;
use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, BufReader, Cursor, Read as _, Seek as _, SeekFrom},
    path::{Path, PathBuf},
};
use zip::{CompressionMethod as Method, ZipArchive, ZipWriter, result::ZipError, write::SimpleFileOptions};

/// The most bytes that a mod may hold once it is unpacked.
const LARGEST_MOD: u64 = 1024 * MEGABYTE;
const MOST_FILES: usize = 50_000;
/// The bytes that every zip starts with.
const ZIP_SIGNATURE: [u8; 2] = *b"PK";

/// Where one of a file's two headers has its name, in bytes from its start (APPNOTE.TXT, 4.3.7 and 4.3.12).
struct NameField {
    length_at: u64,
    name_at: u64,
}

/// In the header before the file's bytes.
const LOCAL_NAME: NameField = NameField { length_at: 26, name_at: 30 };
/// In the list at the zip's end.
const LISTED_NAME: NameField = NameField { length_at: 28, name_at: 46 };

type Zip = ZipArchive<BufReader<File>>;

/// A file of a mod.
pub struct ModEntry {
    /// Its path within the mod, with `/` between its names.
    pub name: String,
    /// Its path on disk.
    pub real: PathBuf,
}

/// A file in a zip.
struct Member {
    /// Its place in the zip's list.
    index: usize,
    /// Its path, with `/` between its names.
    name: String,
}

/// A zip whose list of files has been found safe to unpack.
pub struct Archive {
    path: PathBuf,
    zip: Zip,
    /// Their names start from the folder that holds `mod.toml`.
    members: Vec<Member>,
    /// What the mod is called, if it does not say.
    pub name: String,
}

/// Whether a file is named as a zip, or starts as one.
pub fn is_zip(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
        return true;
    }
    let mut start = [0; ZIP_SIGNATURE.len()];
    File::open(path).is_ok_and(|mut file| file.read_exact(&mut start).is_ok()) && start == ZIP_SIGNATURE
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(cannot("read", path))?;
        let mut zip = ZipArchive::new(BufReader::new(file)).map_err(|cause| damaged(path, cause))?;
        let all_members = list_members(path, &mut zip)?;
        let top = top_folder(&all_members).map_err(|cause| refusal(path, cause))?;

        let mut members = Vec::new();
        let mut names = FileNames::default();
        for member in &all_members {
            if let Some(name) = member.name.strip_prefix(top) {
                names.add(name).map_err(|cause| refusal(path, format_args!("{name:?} {cause}")))?;
                members.push(Member { index: member.index, name: name.into() });
            }
        }
        let name = match top.trim_end_matches('/').rsplit('/').next() {
            Some(folder) if !folder.is_empty() => folder.into(),
            _ => path.file_stem().unwrap_or_default().to_string_lossy().trim_start_matches('.').into(),
        };
        Ok(Self { path: path.into(), zip, members, name })
    }

    /// The bytes that its files come to. No more than this is ever unpacked.
    pub fn size(&mut self) -> u64 {
        let size_of = |member: &Member| self.zip.by_index_raw(member.index).map_or(0, |entry| entry.size());
        self.members.iter().map(size_of).sum()
    }

    pub fn unpack(&mut self, folder: &Path) -> Result {
        for Member { index, name } in &self.members {
            let failure = |cause: &dyn Display| {
                Error::new(format_args!("cannot unpack {name:?} from {}: {cause}", self.path.display()))
            };
            let method = self.zip.by_index_data(*index).map_err(|cause| failure(&cause))?.compression();
            if let Some(method) = name_if_unreadable(method) {
                let error = failure(&format_args!("it is compressed with {method}, which Sortie does not read"));
                return Err(error.help("unzip it and install the folder, or zip it again with the method Deflate."));
            }
            if let Err(cause) = unpack_member(&mut self.zip, *index, &folder.join(name)) {
                return Err(failure(&cause).help("check that the disk has room, and download it again."));
            }
        }
        Ok(())
    }
}

/// What zip programs call a method of compression, unless it is one that can be unpacked.
fn name_if_unreadable(method: Method) -> Option<&'static str> {
    match method {
        Method::STORE | Method::DEFLATE | Method::DEFLATE64 | Method::BZIP2 | Method::LZMA | Method::XZ => None,
        Method::ZSTD | Method::ZSTD_DEPRECATED => Some("Zstandard"),
        Method::PPMD => Some("PPMd"),
        Method::JPEG | Method::MP3 | Method::WAVPACK => Some("WinZip's own method for pictures or sounds"),
        Method::SHRINK | Method::IMPLODE => Some("a method of PKZIP 1"),
        _ => Some("a rare method"),
    }
}

fn unpack_member(zip: &mut Zip, index: usize, to: &Path) -> io::Result<()> {
    let member = zip.by_index(index)?;
    let size = member.size();
    fs::create_dir_all(folder_of(to))?;
    // The limits were checked against the sizes that the zip states, which may be lies.
    let copied = io::copy(&mut member.take(size + 1), &mut File::create_new(to)?)?;
    if copied != size {
        return Err(io::Error::other("it is not the size that the zip says"));
    }
    Ok(())
}

fn refusal(path: &Path, cause: impl Display) -> Error {
    let error = Error::new(format_args!("{} is refused: {cause}", path.display()));
    error.help("download it again, or ask its author for one that `sortie mod pack` made.")
}

fn damaged(path: &Path, cause: ZipError) -> Error {
    refusal(path, format_args!("it is not a whole zip ({cause})"))
}

fn check_size(path: &Path, files: usize, bytes: u64) -> Result {
    if files <= MOST_FILES && bytes <= LARGEST_MOD {
        return Ok(());
    }
    let limit = format!("{} MB in {MOST_FILES} files", LARGEST_MOD / MEGABYTE);
    Err(Error::new(format_args!("{} holds more than the limit of {limit}", path.display())).help("split the mod."))
}

/// The files of a zip, but for hidden ones. It is an error if any is not safe to unpack.
fn list_members(path: &Path, zip: &mut Zip) -> Result<Vec<Member>> {
    check_size(path, zip.len(), 0)?;
    let mut members = Vec::new();
    let mut total_size = 0_u64;
    let mut headers = File::open(path).map_err(cannot("read", path))?;
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|cause| damaged(path, cause))?;
        // Many programs write UTF-8 without saying so, and some write backslashes.
        let as_stated = entry.name().map(String::from).unwrap_or_default();
        let written = str::from_utf8(entry.name_raw()).unwrap_or(&as_stated).replace('\\', "/");
        let names: Vec<&str> = written.split('/').filter(|name| !matches!(*name, "" | ".")).collect();
        let refuse = |cause: &str| Err(refusal(path, format_args!("{written:?} {cause}")));
        let name = names.join("/");
        if written.starts_with('/') {
            return refuse("leads outside the mod's folder");
        }
        if !name.is_empty()
            && let Err(cause) = check_stays_inside(&name)
        {
            return refuse(&cause);
        }
        // No checksum covers a name. The crate's own comparison would also refuse sound zips whose two dates differ.
        let local_name = LOCAL_NAME.read(&mut headers, entry.header_start());
        if local_name.ok() != LISTED_NAME.read(&mut headers, entry.central_header_start()).ok() {
            return refuse("is damaged: its name in the zip's list differs from the one beside its bytes");
        }
        if entry.is_symlink() {
            return refuse("is a link");
        }
        if entry.encrypted() {
            return refuse("needs a password");
        }
        let is_folder = written.ends_with('/');
        let is_hidden = names.iter().any(|name| name.starts_with('.') || *name == "__MACOSX");
        if is_folder || is_hidden {
            continue;
        }
        total_size = total_size.saturating_add(entry.size());
        members.push(Member { index, name });
    }
    check_size(path, members.len(), total_size)?;
    Ok(members)
}

impl NameField {
    /// The name in the header that starts at `header`, with `/` between its names.
    fn read(&self, zip: &mut File, header: u64) -> io::Result<Vec<u8>> {
        let mut length = [0; 2];
        zip.seek(SeekFrom::Start(header + self.length_at))?;
        zip.read_exact(&mut length)?;
        let mut name = vec![0; u16::from_le_bytes(length).into()];
        zip.seek(SeekFrom::Start(header + self.name_at))?;
        zip.read_exact(&mut name)?;
        Ok(name.into_iter().map(|byte| if byte == b'\\' { b'/' } else { byte }).collect())
    }
}

/// The shallowest folder that has a `mod.toml`, with its last slash. The error is why there is no one such folder.
fn top_folder(members: &[Member]) -> std::result::Result<&str, String> {
    let mut folders = Vec::new();
    for member in members {
        let file_start = member.name.rfind('/').map_or(0, |slash| slash + 1);
        let (folder, file) = member.name.split_at(file_start);
        if file.eq_ignore_ascii_case("mod.toml") {
            folders.push(folder);
        }
    }
    let depth = |folder: &str| folder.matches('/').count();
    folders.sort_by_key(|&folder| (depth(folder), folder));
    match folders[..] {
        [] => Err("it has no mod.toml".into()),
        [one, other, ..] if depth(one) == depth(other) => Err(format!("both {one} and {other} are mods")),
        [top, ..] => Ok(top),
    }
}

/// Refuses the files of the mod in a folder if a zip of them would be refused.
pub fn check_packable(folder: &Path, files: &[ModEntry]) -> Result {
    let mut names = FileNames::default();
    for ModEntry { name, .. } in files {
        if let Err(cause) = names.add(name) {
            let error = Error::new(format_args!("{name:?} in {} {cause}", folder.display()));
            return Err(error.help("rename or move it."));
        }
        if let Err(cause) = sortie_files::portable::check_for_windows(name) {
            let warning = Error::new(format_args!("{name:?} in {} {cause}", folder.display()));
            sortie_files::report::warning(&warning.help("rename it, or players on Windows cannot install the mod."));
        }
    }
    let total_size = files.iter().filter_map(|file| file.real.metadata().ok()).map(|file| file.len()).sum();
    check_size(folder, files.len(), total_size)
}

/// Writes a zip of some files that have passed [`check_packable`]. The same files always make the same zip.
pub fn write(path: &Path, files: &[ModEntry]) -> Result {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for ModEntry { name, real } in files {
        zip.start_file(name, SimpleFileOptions::default()).map_err(cannot("pack", real))?;
        let mut file = File::open(real).map_err(cannot("read", real))?;
        io::copy(&mut file, &mut zip).map_err(cannot("read", real))?;
    }
    let bytes = zip.finish().map_err(cannot("write", path))?;
    output::replace(path, bytes.get_ref())
}
