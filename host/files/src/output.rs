//! Writing files without losing what was there.

use crate::{entries, file_name, folder_of, report::cannot, stamp};
use sortie_sdk::prelude::*;
use std::{
    fs::{self, File, Metadata},
    io::{self, BufWriter, Write},
    path::{Component, Path, PathBuf},
    time::{Duration, Instant},
};

/// What the name of a file or folder starts with until it is whole.
pub const UNFINISHED: &str = ".sortie-unfinished-";
/// An unfinished file that has not been written to for this long was left by a game that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);
/// How long a file that another program has open is waited for.
const IN_USE_PATIENCE: Duration = Duration::from_secs(2);

/// Makes the folder that a file is to be written in.
pub fn make_folder_of(path: &Path) -> Result {
    fs::create_dir_all(folder_of(path)).map_err(cannot("write", path))
}

/// Refuses outputs that would be written over an input, or over each other. A device or a pipe may be shared.
pub fn check_distinct<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = &'a Path>,
) -> Result {
    let inputs: Vec<FileIdentity> = inputs.into_iter().filter_map(FileIdentity::of).collect();
    let mut written = Vec::new();
    for output in outputs {
        let Some(identity) = FileIdentity::of(output) else { continue };
        let fate = if inputs.contains(&identity) {
            "read and then overwritten"
        } else if written.contains(&identity) {
            "written twice, as two outputs are that file"
        } else {
            written.push(identity);
            continue;
        };
        return Err(Error::new(format_args!("{} would be {fate}", output.display())).help("write to another file."));
    }
    Ok(())
}

/// What is the same of every path to one file.
#[derive(PartialEq)]
enum FileIdentity {
    #[cfg(unix)]
    Inode { device: u64, inode: u64 },
    /// Its whole path, with no links. It need not exist.
    Path(PathBuf),
}

impl FileIdentity {
    /// There is none for a folder, a device or a pipe.
    fn of(path: &Path) -> Option<Self> {
        match path.metadata() {
            Ok(metadata) if !metadata.is_file() => None,
            #[cfg(unix)]
            Ok(metadata) => {
                use std::os::unix::fs::MetadataExt as _;
                Some(Self::Inode { device: metadata.dev(), inode: metadata.ino() })
            }
            _ => {
                // A link may lead to a file that has yet to be written.
                let target = path.read_link().map_or(path.into(), |target| folder_of(path).join(target));
                Some(Self::Path(without_links(&std::path::absolute(target).ok()?)))
            }
        }
    }
}

/// An absolute path, with the links followed as far as it exists.
fn without_links(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            real.pop();
        } else {
            real.push(component);
            // A drive's name alone stands for the current folder on it.
            if real.is_absolute() {
                real = real.canonicalize().unwrap_or(real);
            }
        }
    }
    real
}

/// Replaces a file whole or not at all, through any link, keeping its permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> Result {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device can only be written to.
        return fs::write(path, bytes).map_err(cannot("write", path));
    }
    let real = path.canonicalize().unwrap_or_else(|_| path.into());
    make_folder_of(&real)?;
    remove_abandoned_files(folder_of(&real));
    write_beside_and_rename(&real, bytes, old).map_err(cannot("write", path))
}

fn write_beside_and_rename(path: &Path, bytes: &[u8], old: Option<Metadata>) -> io::Result<()> {
    let mut new =
        tempfile::Builder::new().prefix(UNFINISHED).make_in(folder_of(path), |path| File::create_new(path))?;
    new.write_all(bytes)?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    // Unlike `persist`, the standard library's rename takes a long path on Windows, and replaces a file that is open.
    let mut new = new.into_temp_path();
    rename(&new, path)?;
    new.disable_cleanup(true);
    Ok(())
}

/// Gives a file or folder another name, in place of any file that has it.
///
/// Windows refuses while a program that will not share it has either open, as a virus scanner does with each new file
/// for a moment. So there it keeps trying for a while.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let began = Instant::now();
    loop {
        let Err(cause) = fs::rename(from, to) else { return Ok(()) };
        if !cfg!(windows) || !matches!(cause.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) {
            return Err(cause);
        }
        if began.elapsed() > IN_USE_PATIENCE {
            return Err(io::Error::new(cause.kind(), "it is open in another program, or is read-only"));
        }
        std::thread::sleep(IN_USE_PATIENCE / 40);
    }
}

fn remove_abandoned_files(folder: &Path) {
    let is_abandoned =
        |file: &Path| stamp(file).is_some_and(|stamp| stamp.modified.elapsed().is_ok_and(|age| age > ABANDONED_AFTER));
    for file in entries(folder) {
        if file_name(&file).starts_with(UNFINISHED) && is_abandoned(&file) {
            let _ = fs::remove_file(file);
        }
    }
}

/// Waits until no other game is changing a folder, and keeps others waiting until the result is dropped.
/// Not every disk can be locked.
pub fn lock_folder(folder: &Path) -> Option<File> {
    // Windows can only lock a file.
    let lock = if cfg!(windows) { File::create(folder.join(".sortie-lock")) } else { File::open(folder) }.ok()?;
    lock.lock().ok()?;
    Some(lock)
}

/// Gives each of two files or folders the other's name. Where the system can, neither name is ever missing.
pub fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        if renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
    }
    let parked = one.with_added_extension("old");
    rename(other, &parked)?;
    if let Err(cause) = rename(one, other) {
        rename(&parked, other)?;
        return Err(cause);
    }
    rename(&parked, one)
}

/// A file of JSON lines that is written as the game runs, so that a crash leaves what came before.
pub struct JsonLines {
    pub path: PathBuf,
    file: BufWriter<File>,
}

impl JsonLines {
    pub fn create(path: &Path) -> Result<Self> {
        make_folder_of(path)?;
        let file = File::create(path).map_err(cannot("write", path))?;
        Ok(Self { path: path.into(), file: BufWriter::new(file) })
    }

    pub fn write(&mut self, line: &impl serde::Serialize) -> Result {
        self.write_line(line).map_err(|cause| cannot("write", &self.path)(cause))
    }

    fn write_line(&mut self, line: &impl serde::Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.file, line)?;
        self.file.write_all(b"\n")
    }

    pub fn flush(&mut self) -> Result {
        self.file.flush().map_err(|cause| cannot("write", &self.path)(cause))
    }
}
