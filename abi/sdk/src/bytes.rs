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
        let offset = self.start.saturating_add(at);
        Error::new(format_args!("{}, offset {offset:#x}: {cause}", self.file))
            .help("the file is damaged or of another kind. Copy or install it again.")
    }

    /// Some of its bytes. `what` is what the error calls them.
    pub fn part(&self, at: usize, length: usize, what: &str) -> Result<Self> {
        let Some(all) = self.all.get(at..at.saturating_add(length)) else {
            return Err(self.fault(at, format_args!("{what} would run past the end, at {length} bytes")));
        };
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
        Ok((0..count).map(move |index| {
            let offset = index * size;
            Self { file: run.file, start: run.start + offset, all: &run.all[offset..offset + size] }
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

    /// A field of two bytes.
    pub fn u16(&self, at: usize) -> u16 {
        u16::from_le_bytes(self.array(at))
    }

    /// A field of four bytes.
    pub fn u32(&self, at: usize) -> u32 {
        u32::from_le_bytes(self.array(at))
    }

    /// A field of four bytes that is a count or an offset.
    pub fn size(&self, at: usize) -> usize {
        self.u32(at) as usize
    }

    /// A float. One that is not finite reads as zero.
    pub fn float(&self, at: usize) -> f64 {
        let number = f32::from_le_bytes(self.array(at));
        if number.is_finite() { f64::from(number) } else { 0.0 }
    }

    /// Three floats.
    pub fn vector(&self, at: usize) -> Vector {
        Vector::new(self.float(at), self.float(at + 4), self.float(at + 8))
    }

    /// Latin-1 text that ends at a zero byte, or after `most` bytes.
    pub fn text(&self, at: usize, most: usize) -> String {
        let field = self.all.iter().copied().skip(at).take(most);
        field.take_while(|&byte| byte != 0).map(char::from).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Bytes;

    #[test]
    fn fields_are_little_endian_and_zero_past_the_end() {
        let file = Bytes::new("a.bin", &[0x01, 0x02, 0x03]);
        assert_eq!(file.u16(0), 0x0201);
        assert_eq!(file.u32(1), 0x0302);
        assert_eq!(file.u32(usize::MAX), 0);
    }

    #[test]
    fn an_error_inside_a_part_gives_the_offset_in_the_whole_file() {
        let file = Bytes::new("a.bin", &[0; 32]);
        let header = file.part(0x10, 8, "the header").unwrap();
        let error = header.part(4, 5, "the name").err().unwrap();
        assert_eq!(error.message, "a.bin, offset 0x14: the name would run past the end, at 5 bytes");
    }

    #[test]
    fn a_count_that_overflows_is_refused() {
        let file = Bytes::new("a.bin", &[0; 8]);
        assert!(file.records(0, usize::MAX / 2 + 2, 2, "the items").is_err());
    }

    #[test]
    fn a_float_that_is_not_finite_reads_as_zero() {
        assert_eq!(Bytes::new("a.bin", &1.5_f32.to_le_bytes()).float(0), 1.5);
        assert_eq!(Bytes::new("a.bin", &f32::NAN.to_le_bytes()).float(0), 0.0);
    }

    #[test]
    fn text_is_latin_1_and_ends_at_a_zero_or_at_its_limit() {
        let file = Bytes::new("a.bin", b"caf\xe9\0rest");
        assert_eq!(file.text(0, 9), "café");
        assert_eq!(file.text(5, 2), "re");
    }
}
