//! The retail formats, each read into plain structs. Nothing here knows of the game or of the install.

mod bits;
pub mod disc;
pub mod fat;
pub mod film;
pub mod fnt;
pub mod hog;
mod microtalk;
pub mod packing;
pub mod save;
pub mod shp;
pub mod speech;
pub mod spr;
pub mod stats;
pub mod stream;
pub mod strings;
pub mod tcache;
pub mod wave;

use sortie_sdk::{bytes::Bytes, prelude::*};
use std::path::Path;

/// The longest side of any picture.
const LONGEST_SIDE: usize = 4096;

/// A file that has been read whole.
pub struct File {
    /// What errors call it.
    pub title: String,
    pub contents: Vec<u8>,
}

impl File {
    pub fn read(path: &Path) -> Result<Self> {
        let stream = stream::Stream::open(path)?;
        let contents = stream.whole()?;
        Ok(Self { title: stream.name, contents })
    }

    pub fn bytes(&self) -> Bytes<'_> {
        Bytes::new(&self.title, &self.contents)
    }
}

/// The red, green and blue of each index.
pub type Palette = [[u8; 3]; 256];

/// What stands in where no palette is known.
pub fn greys() -> Palette {
    std::array::from_fn(|index| [index as u8; 3])
}

/// A palette as sprites and fonts keep one, with six bits for each level.
fn six_bit_palette(levels: &Bytes) -> Palette {
    std::array::from_fn(|colour| levels.array(3 * colour).map(|level: u8| level << 2 | level >> 4))
}

/// Undoes the scrambling of speech and films, which leaves the last bytes alone.
fn unscramble(bytes: &[u8], key: [u8; 4]) -> Vec<u8> {
    const PLAIN_TAIL: usize = 8;
    let mut plain = bytes.to_vec();
    for (byte, mask) in plain[..bytes.len().saturating_sub(PLAIN_TAIL)].iter_mut().zip(key.iter().cycle()) {
        *byte ^= mask;
    }
    plain
}

/// Refuses a picture that is too large. `at` is where the file gives its size.
fn check_size(file: &Bytes, at: usize, width: usize, height: usize) -> Result {
    if width.max(height) > LONGEST_SIDE {
        let cause = format_args!("a picture is {width}x{height}, over the limit of {LONGEST_SIDE} a side");
        return Err(file.fault(at, cause));
    }
    Ok(())
}

/// Refuses a file that starts with none of its format's signatures.
fn check_signature(file: &Bytes, signatures: &[&[u8]], kind: &str) -> Result {
    if !signatures.iter().any(|signature| file.all.starts_with(signature)) {
        return Err(file.fault(0, format_args!("it does not start as {kind} does")));
    }
    Ok(())
}
