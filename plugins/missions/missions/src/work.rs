//! Counts the work that a script's commands do, so that its runner can charge for it.

use sortie_sdk::{prelude::*, words};
use std::cell::Cell;

/// No spelling is suggested if that would take more work than this.
const MOST_SUGGESTING_WORK: u64 = 100_000_000;
/// The work of listing one name that a misspelt one might be.
const WORK_A_CANDIDATE: u64 = 500;
/// The work of comparing one letter of each.
const WORK_A_LETTER: u64 = 4;

/// What the command that is running may still do. It has no end while none is.
pub struct Allowance {
    left: Cell<u64>,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { left: Cell::new(u64::MAX) }
    }
}

impl Allowance {
    /// Starts a new allowance, and returns what was left of the last.
    pub fn replace(&self, work: u64) -> u64 {
        self.left.replace(work)
    }

    /// Counts work that cannot be refused, as the command may be half done.
    pub fn count(&self, work: u64) {
        self.left.set(self.left.get().saturating_sub(work));
    }

    /// Counts work that is yet to be done, and refuses it if that leaves nothing.
    pub fn spend(&self, work: u64) -> Result {
        self.count(work);
        if self.left.get() == 0 { Err(Error::new("the script has used up its budget")) } else { Ok(()) }
    }

    /// As [`words::unknown`], but it counts the work of finding the nearest name.
    pub fn unknown(&self, message: String, name: &str, known: &[&str]) -> Error {
        let letters = known.iter().map(|known| known.len()).sum::<usize>() * name.len();
        let work = WORK_A_LETTER * letters as u64 + WORK_A_CANDIDATE * known.len() as u64;
        self.count(work.min(MOST_SUGGESTING_WORK));
        if work > MOST_SUGGESTING_WORK {
            return Error::new(message).help("check its spelling.");
        }
        words::unknown(message, name, known)
    }
}
