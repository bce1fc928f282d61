//! The original's random generator.

// The linear congruential generator of Microsoft's C library.
const MULTIPLIER: u32 = 214_013;
const INCREMENT: u32 = 2_531_011;

/// A generator's state. The game has one shared generator, and each ship has its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Random(pub u32);

impl Random {
    /// The highest number that a draw can give.
    pub const MAX: u32 = 32_767;

    /// The next number, from 0 to [`Self::MAX`].
    pub fn draw(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
        (self.0 >> 16) & Self::MAX
    }

    /// The next number, from 0 to 1.
    pub fn share(&mut self) -> f64 {
        f64::from(self.draw()) / f64::from(Self::MAX)
    }

    /// The next number, from -1 to 1.
    pub fn signed(&mut self) -> f64 {
        self.share() * 2.0 - 1.0
    }
}
