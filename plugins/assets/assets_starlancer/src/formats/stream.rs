//! A file that is too large to read whole.

use sortie_sdk::{bytes::Bytes, prelude::*};
use std::{
    cell::RefCell,
    fs::File,
    io::{self, Cursor, Read, Seek, SeekFrom},
    path::Path,
};

/// The most that is read at once.
const LARGEST_READ: usize = 256 << 20;

trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

pub struct Stream {
    pub name: String,
    pub length: usize,
    source: RefCell<Box<dyn Seekable>>,
}

fn unreadable(name: &str, cause: io::Error) -> Error {
    Error::new(format_args!("cannot read {name}: {cause}")).help("check the path, and that you may read it.")
}

impl Stream {
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let about = path.metadata().map_err(|cause| unreadable(&name, cause))?;
        if !about.is_file() {
            return Err(Error::new(format_args!("{name} is not a file")).help("check the path."));
        }
        let file = File::open(path).map_err(|cause| unreadable(&name, cause))?;
        Ok(Self { name, length: about.len() as usize, source: RefCell::new(Box::new(file)) })
    }

    /// A stream over bytes that are in memory.
    pub fn of(name: &str, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), length: bytes.len(), source: RefCell::new(Box::new(Cursor::new(bytes))) }
    }

    pub fn fault(&self, at: usize, cause: impl std::fmt::Display) -> Error {
        Bytes::new(&self.name, &[]).fault(at, cause)
    }

    /// Checks that a run is within the file. `told_at` is where the file says so.
    pub fn check(&self, told_at: usize, at: usize, length: usize, what: &str) -> Result {
        if at.saturating_add(length) > self.length {
            let cause = format_args!("{what} would run past the end, at {length} bytes from {at:#x}");
            return Err(self.fault(told_at, cause));
        }
        Ok(())
    }

    pub fn read(&self, at: usize, length: usize, what: &str) -> Result<Vec<u8>> {
        self.check(at, at, length, what)?;
        if length > LARGEST_READ {
            return Err(self.fault(at, format_args!("{what} is over the limit of {} MB", LARGEST_READ >> 20)));
        }
        let mut source = self.source.borrow_mut();
        let mut bytes = vec![0; length];
        source.seek(SeekFrom::Start(at as u64)).map_err(|cause| unreadable(&self.name, cause))?;
        source.read_exact(&mut bytes).map_err(|cause| unreadable(&self.name, cause))?;
        Ok(bytes)
    }

    pub fn whole(&self) -> Result<Vec<u8>> {
        self.read(0, self.length, "the file")
    }
}
