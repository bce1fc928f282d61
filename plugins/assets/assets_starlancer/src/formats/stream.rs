//! A file that is too large to read whole.

use sortie_sdk::{bytes::Bytes, prelude::*};
use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

/// The most that is read at once.
const LARGEST_READ: usize = 256 << 20;

/// Gives so many bytes from an offset, all of which are within the stream.
type Source = Box<dyn Fn(usize, usize) -> Result<Vec<u8>>>;

pub struct Stream {
    pub name: String,
    pub length: usize,
    source: Source,
}

fn unreadable(name: &str, cause: io::Error) -> Error {
    Error::new(format_args!("cannot read {name}: {cause}")).help("check the path, and that you may read it.")
}

fn read_file(mut file: &File, at: usize, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    file.seek(SeekFrom::Start(at as u64))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

impl Stream {
    pub fn new(name: String, length: usize, source: impl Fn(usize, usize) -> Result<Vec<u8>> + 'static) -> Self {
        Self { name, length, source: Box::new(source) }
    }

    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let about = path.metadata().map_err(|cause| unreadable(&name, cause))?;
        if !about.is_file() {
            return Err(Error::new(format_args!("{name} is not a file")).help("check the path."));
        }
        let file = File::open(path).map_err(|cause| unreadable(&name, cause))?;
        Ok(Self::new(name.clone(), about.len() as usize, move |at, length| {
            read_file(&file, at, length).map_err(|cause| unreadable(&name, cause))
        }))
    }

    /// A stream over bytes that are in memory.
    pub fn of(name: &str, bytes: Vec<u8>) -> Self {
        Self::new(name.into(), bytes.len(), move |at, length| Ok(bytes[at..at + length].to_vec()))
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
        (self.source)(at, length)
    }

    pub fn whole(&self) -> Result<Vec<u8>> {
        self.read(0, self.length, "the file")
    }
}
