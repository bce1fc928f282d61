//! Turns a file's bytes into text, however an editor saved it.

use crate::report;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use sortie_sdk::prelude::*;
use std::{
    collections::BTreeSet,
    sync::{Mutex, PoisonError},
};

const SAVE_AS_UTF_8: &str = "save it as UTF-8, which an editor's Save As offers under Encoding.";

/// A file's text, with `\n` line ends and no byte order mark. `name` is what messages call the file.
///
/// A byte order mark decides the encoding. Without one, valid UTF-8 is UTF-8, and anything else is guessed, with a
/// warning.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    let (text, encoding, _) = guess_encoding(bytes).decode(bytes);
    if Encoding::for_bom(bytes).is_none() {
        // No text starts with a zero, but UTF-16 has one beside each Latin letter.
        if bytes.iter().take(2).any(|&byte| byte == 0) {
            let message = format!("{name} is not text, or is UTF-16 with no byte order mark");
            return Err(Error::new(message).help(SAVE_AS_UTF_8));
        }
        if encoding != UTF_8 {
            warn_once(name, encoding);
        }
    }
    // A file that has been through two editors may have two marks, and DOS ends one with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // The detector would say the same, but it is far slower.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// Says that a file is not Unicode, the first time that it is read.
fn warn_once(name: &str, encoding: &'static Encoding) {
    static WARNED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let is_first = WARNED.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into());
    if is_first {
        let message = format!("{name} is not Unicode, so it is read as {}", encoding.name());
        report::warning(&Error::new(message).help(SAVE_AS_UTF_8));
    }
}
