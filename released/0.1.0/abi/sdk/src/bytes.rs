//! Reads little-endian binary files, with errors that name the file and the offset.

use crate::prelude::*;
use std::fmt::Display;

/// A run of a file's bytes. A field that lies past its end reads as zero, so take each record with
/// [`part`](Self::part) or [`records`](Self::records), which check that it is there.
///
/// ```
/// use sortie_sdk::bytes::Bytes;
///
/// let file = Bytes::new("a.bin", &[2, 0, 7, 9]);
/// let items = file.records(2, file.u16(0).into(), 1, "the items").unwrap();
/// assert_eq!(items.map(|item| item.u8(0)).collect::<Vec<_>>(), [7, 9]);
/// assert!(file.part(3, 2, "the tail").is_err());
/// ```
#[derive(Clone, Copy)]
pub struct Bytes<'a> {
    /// What errors call the file.
    pub file: &'a str,
    /// Where the run starts in the file.
    pub start: usize,
    /// The run.
    pub all: &'a [u8],
}

impl<'a> Bytes<'a> {
    /// A whole file.
    pub fn new(file: &'a str, all: &'a [u8]) -> Self {
        Self { file, start: 0, all }
    }

    /// An error about what is at an offset of this run.
    pub fn fault(&self, at: usize, cause: impl Display) -> Error {
        Error::new(format_args!("{}, offset {:#x}: {cause}", self.file, self.start.saturating_add(at)))
            .help("the file is damaged or of another kind. Copy or install it again.")
    }

    /// Some of its bytes. `what` is what the error calls them.
    pub fn part(&self, at: usize, length: usize, what: &str) -> Result<Self> {
        let all = self.all.get(at..at.saturating_add(length));
        let all =
            all.ok_or_else(|| self.fault(at, format_args!("{what} would run past the end, at {length} bytes")))?;
        Ok(Self { file: self.file, start: self.start + at, all })
    }

    /// Records of one size, back to back.
    pub fn records(
        &self,
        at: usize,
        count: usize,
        size: usize,
        what: &str,
    ) -> Result<impl Iterator<Item = Self> + use<'a>> {
        let run = self.part(at, count.saturating_mul(size), what)?;
        Ok((0..count).map(move |index| Self {
            start: run.start + index * size,
            all: &run.all[index * size..][..size],
            ..run
        }))
    }

    /// The bytes of a field.
    pub fn array<const N: usize>(&self, at: usize) -> [u8; N] {
        std::array::from_fn(|index| self.all.get(at.saturating_add(index)).copied().unwrap_or(0))
    }

    /// A field of one byte.
    pub fn u8(&self, at: usize) -> u8 {
        self.array::<1>(at)[0]
    }

    /// A field of two.
    pub fn u16(&self, at: usize) -> u16 {
        u16::from_le_bytes(self.array(at))
    }

    /// A field of four.
    pub fn u32(&self, at: usize) -> u32 {
        u32::from_le_bytes(self.array(at))
    }

    /// A field of four that is a count or an offset.
    pub fn size(&self, at: usize) -> usize {
        self.u32(at) as usize
    }

    /// A float. One that is not finite reads as zero.
    pub fn float(&self, at: usize) -> f64 {
        Some(f32::from_le_bytes(self.array(at))).filter(|number| number.is_finite()).unwrap_or(0.0).into()
    }

    /// Three floats.
    pub fn vector(&self, at: usize) -> Vector {
        Vector::new(self.float(at), self.float(at + 4), self.float(at + 8))
    }

    /// Latin-1 text that ends at a zero byte, or after `most` bytes.
    pub fn text(&self, at: usize, most: usize) -> String {
        self.all.iter().skip(at).take(most).take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect()
    }
}
