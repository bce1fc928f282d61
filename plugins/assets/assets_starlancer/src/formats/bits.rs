//! Numbers that are packed into bytes, lowest bit first.

/// Past the end of its bytes it reads zeros.
pub struct Bits<'a> {
    bytes: &'a [u8],
    /// How many bits have been taken.
    taken: usize,
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, taken: 0 }
    }

    pub fn flag(&mut self) -> bool {
        let byte = self.bytes.get(self.taken / 8).copied().unwrap_or(0);
        let bit = byte >> (self.taken % 8) & 1;
        self.taken += 1;
        bit == 1
    }

    pub fn number(&mut self, width: usize) -> usize {
        (0..width).map(|place| usize::from(self.flag()) << place).sum()
    }

    /// A number in two's complement.
    pub fn signed(&mut self, width: usize) -> isize {
        let unused = usize::BITS as usize - width;
        (self.number(width) << unused).cast_signed() >> unused
    }

    /// Counts ones up to a zero, which is taken too, or until there are `most`.
    pub fn ones(&mut self, most: usize) -> usize {
        let mut count = 0;
        while count < most && self.flag() {
            count += 1;
        }
        count
    }
}
