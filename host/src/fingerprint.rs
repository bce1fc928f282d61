//! Fingerprints: short hashes that stand for files in a recording.

use crate::format_1_text::format_1_text;
use sortie_files::{LARGEST_TEXT, TreeFile};

/// What separates a file's fingerprint from those of its patches.
const PATCH_SEPARATOR: &str = "+";

/// How a file was asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum ReadAs {
    /// Its fingerprint is that of its text, and so is the same however the text was saved.
    Text,
    Bytes,
}

/// Sixteen hexadecimal digits.
pub fn of_bytes(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))
}

/// Stands for a file and its patches.
pub fn of_layers(layers: &[TreeFile], read_as: ReadAs) -> String {
    joined(layers, |file| match read_as {
        ReadAs::Text => of_bytes(file.text().unwrap_or_default().as_bytes()),
        ReadAs::Bytes => of_bytes(&file.bytes),
    })
}

/// Whether a file and its patches are what a recording of format 2 or later says that they were.
pub fn matches(layers: &[TreeFile], recorded: &str) -> bool {
    of_layers(layers, ReadAs::Bytes) == recorded || of_layers(layers, ReadAs::Text) == recorded
}

/// The same for format 1, which guessed from a file's first bytes whether it was text.
pub fn matches_format_1(layers: &[TreeFile], recorded: &str) -> bool {
    let of_file = |file: &TreeFile| {
        let bytes = &file.bytes;
        let is_gzip = bytes.starts_with(&[0x1f, 0x8b]);
        let has_three_zeros = bytes.windows(3).take(64).any(|run| run == [0; 3]);
        if bytes.len() as u64 > LARGEST_TEXT || is_gzip || has_three_zeros {
            of_bytes(bytes)
        } else {
            of_bytes(format_1_text(bytes).as_bytes())
        }
    };
    joined(layers, of_file) == recorded
}

/// The fingerprint of the file itself, without those of its patches.
pub fn without_patches(fingerprint: &str) -> &str {
    fingerprint.split(PATCH_SEPARATOR).next().unwrap_or_default()
}

fn joined(layers: &[TreeFile], of_file: impl Fn(&TreeFile) -> String) -> String {
    let each: Vec<String> = layers.iter().map(of_file).collect();
    each.join(PATCH_SEPARATOR)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(bytes: &[u8]) -> [TreeFile; 1] {
        [TreeFile { name: "a.toml".into(), bytes: bytes.into() }]
    }

    #[test]
    fn text_has_one_fingerprint_however_it_is_saved_and_bytes_do_not() {
        let clean = file(b"a = 1\n");
        let from_windows = file(b"\xef\xbb\xbfa = 1\r\n");
        assert!(matches(&from_windows, &of_layers(&clean, ReadAs::Text)));
        assert_ne!(of_layers(&from_windows, ReadAs::Bytes), of_layers(&clean, ReadAs::Bytes));
        assert!(!matches(&file(b"a = 2\n"), &of_layers(&clean, ReadAs::Text)));
    }

    #[test]
    fn the_hash_is_xxh3() {
        // The value for no input in xxHash's own sanity checks.
        assert_eq!(of_bytes(b""), "2d06800538d394c2");
    }
}
