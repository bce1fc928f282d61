//! Bytes as text, exactly as format 1 of recordings read them. Its fingerprints are hashes of this text.
//!
//! Invariant: this never changes, and nothing but those fingerprints uses it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// So many bytes are looked at for the zeros of UTF-16.
const SAMPLE_LENGTH: usize = 512;
/// A file is taken for UTF-16 if more than one in so many of those is a zero, on the same side of each pair.
const BYTES_PER_ZERO: usize = 8;

/// The text of a file in UTF-8, UTF-16 or Windows-1252, with `\n` line ends and no byte order mark.
pub fn format_1_text(bytes: &[u8]) -> String {
    let sample = &bytes[..bytes.len().min(SAMPLE_LENGTH)];
    let even_zeros = sample.iter().step_by(2).filter(|&&byte| byte == 0).count();
    let odd_zeros = sample.iter().skip(1).step_by(2).filter(|&&byte| byte == 0).count();
    let encoding = if let Some((marked, _)) = Encoding::for_bom(bytes) {
        marked
    } else if odd_zeros > even_zeros && odd_zeros * BYTES_PER_ZERO > sample.len() {
        UTF_16LE
    } else if even_zeros > odd_zeros && even_zeros * BYTES_PER_ZERO > sample.len() {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    };
    let (text, _) = encoding.decode_with_bom_removal(bytes);
    text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}
