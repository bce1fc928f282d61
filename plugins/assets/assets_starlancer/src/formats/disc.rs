//! Images of discs, in ISO 9660: either the blocks alone, or whole sectors as a `.bin` file has them.

use super::stream::Stream;
use sortie_sdk::{bytes::Bytes, prelude::*};
use std::rc::Rc;

const BLOCK_SIZE: usize = 2048;
/// A whole sector starts with this, and has its block after a header.
const SYNC: [u8; 12] = [0, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0];
const SECTOR_SIZE: usize = 2352;
const BLOCK_IN_SECTOR: usize = 16;
/// The block that describes the disc, how it starts, and where it has the record of the top folder.
const DESCRIPTOR: usize = 16;
const SIGNATURE: &[u8] = b"\x01CD001";
const TOP_IN_DESCRIPTOR: usize = 156;
const NAME_IN_RECORD: usize = 33;
const LARGEST_FOLDER: usize = 1 << 20;

pub struct Disc {
    image: Stream,
    sector_size: usize,
    block_in_sector: usize,
}

/// A file or a folder on the disc.
#[derive(Clone, Copy)]
struct Entry {
    first_block: usize,
    length: usize,
    is_folder: bool,
    /// Where the image has its record.
    listed_at: usize,
}

impl Entry {
    fn read(record: &Bytes) -> Self {
        let is_folder = record.u8(25) & 2 != 0;
        Self { first_block: record.size(2), length: record.size(10), is_folder, listed_at: record.start }
    }
}

impl Disc {
    pub fn open(image: Stream) -> Result<Rc<Self>> {
        let has_whole_sectors = image.read(0, SYNC.len(), "the first sector")? == SYNC;
        Ok(Rc::new(if has_whole_sectors {
            Self { image, sector_size: SECTOR_SIZE, block_in_sector: BLOCK_IN_SECTOR }
        } else {
            Self { image, sector_size: BLOCK_SIZE, block_in_sector: 0 }
        }))
    }

    /// Where the image has a block.
    fn offset_of(&self, block: usize) -> usize {
        block * self.sector_size + self.block_in_sector
    }

    fn with_block<T>(&self, block: usize, work: impl FnOnce(&Bytes) -> Result<T>) -> Result<T> {
        let start = self.offset_of(block);
        let all = &self.image.read(start, BLOCK_SIZE, "a block of the disc")?;
        work(&Bytes { file: &self.image.name, start, all })
    }

    fn top_folder(&self) -> Result<Entry> {
        self.with_block(DESCRIPTOR, |block| {
            super::check_signature(block, &[SIGNATURE], "the description of a disc")?;
            Ok(Entry::read(&block.part(TOP_IN_DESCRIPTOR, NAME_IN_RECORD, "the top folder")?))
        })
    }

    fn find_in_folder(&self, folder: Entry, name: &str) -> Result<Option<Entry>> {
        if folder.length > LARGEST_FOLDER {
            let cause = format_args!("a folder's list is over the limit of {} MB", LARGEST_FOLDER >> 20);
            return Err(self.image.fault(folder.listed_at, cause));
        }
        for block in 0..folder.length.div_ceil(BLOCK_SIZE) {
            if let Some(entry) = self.with_block(folder.first_block + block, |block| find_in_block(block, name))? {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    /// Some of a file's bytes.
    fn read(&self, file: Entry, at: usize, length: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(length);
        while bytes.len() < length {
            let next = at + bytes.len();
            let start = self.offset_of(file.first_block + next / BLOCK_SIZE) + next % BLOCK_SIZE;
            let run = (BLOCK_SIZE - next % BLOCK_SIZE).min(length - bytes.len());
            bytes.extend(self.image.read(start, run, "a block of the disc")?);
        }
        Ok(bytes)
    }

    /// The file at a path with `/` between its names, in any letter case.
    pub fn file(self: &Rc<Self>, path: &str) -> Result<Option<Stream>> {
        let mut entry = self.top_folder()?;
        for name in path.split('/') {
            let found = if entry.is_folder { self.find_in_folder(entry, name)? } else { None };
            let Some(found) = found else { return Ok(None) };
            entry = found;
        }
        self.image.check(entry.listed_at, self.offset_of(entry.first_block), entry.length, path)?;
        let disc = self.clone();
        let name = format!("{}/{path}", self.image.name);
        Ok(Some(Stream::new(name, entry.length, move |at, length| disc.read(entry, at, length))))
    }
}

/// Each record starts with its size, and none crosses into the next block.
fn find_in_block(block: &Bytes, name: &str) -> Result<Option<Entry>> {
    let mut at = 0;
    while block.u8(at) != 0 {
        let record = block.part(at, block.u8(at).into(), "a folder's record")?;
        let own_name = record.text(NAME_IN_RECORD, record.u8(NAME_IN_RECORD - 1).into());
        // A file's name ends with a semicolon and a version.
        if own_name.split(';').next().is_some_and(|own_name| own_name.eq_ignore_ascii_case(name)) {
            return Ok(Some(Entry::read(&record)));
        }
        at += record.all.len();
    }
    Ok(None)
}
