//! Writing files without losing what was there.

use crate::{folder_of, report::cannot};
use sortie_sdk::prelude::*;
use std::{
    fs::{self, File, Metadata},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

/// Makes the folder that a file is to be written in.
pub fn make_folder_of(path: &Path) -> Result {
    fs::create_dir_all(folder_of(path)).map_err(cannot("write", path))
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
    write_beside_and_rename(&real, bytes, old).map_err(cannot("write", path))
}

fn write_beside_and_rename(path: &Path, bytes: &[u8], old: Option<Metadata>) -> io::Result<()> {
    let mut new = tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
    new.write_all(bytes)?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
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
