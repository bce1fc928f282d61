//! Turns a file's bytes into text, however an editor saved it.

use crate::report;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use sortie_sdk::prelude::*;
use std::{
    collections::BTreeSet,
    sync::{Mutex, PoisonError},
};

/// The detector leans to the usual encoding of a country's domain. With this one, a file with only a few Latin letters
/// that are not ASCII is Windows-1252, as the manual promises. Other scripts are still told apart.
const WESTERN_DOMAIN: &[u8] = b"uk";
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
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Deny)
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

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    fn assert_reads_back(encoding: &'static Encoding, title: &str) {
        let text = format!("title = \"{title}\"\n");
        let (bytes, _, has_lost_letters) = encoding.encode(&text);
        assert!(!has_lost_letters);
        assert_eq!(decode("a file", &bytes).unwrap(), text);
    }

    #[test]
    fn a_short_windows_1252_file_is_read_as_that() {
        for title in ["café", "naïve", "Œuvre", "così", "£5", "µs", "“quoted”", "it’s", "«oui»", "Søren", "über größe"]
        {
            assert_reads_back(WINDOWS_1252, title);
        }
    }

    #[test]
    fn any_one_letter_or_sign_of_windows_1252_is_read_as_that() {
        for byte in 0x80..=0xff {
            let byte = [byte];
            let (letter, _) = WINDOWS_1252.decode_without_bom_handling(&byte);
            // The five bytes that it leaves undefined come out as control codes.
            if !letter.contains(char::is_control) {
                for title in [format!("{letter}"), format!("{letter}ne"), format!("on{letter}"), format!("o{letter}e")]
                {
                    assert_reads_back(WINDOWS_1252, &title);
                }
            }
        }
    }

    #[test]
    fn other_scripts_are_read_in_their_own_encodings() {
        assert_reads_back(WINDOWS_1251, "Привет, пилот");
        assert_reads_back(SHIFT_JIS, "こんにちは、パイロット");
        assert_reads_back(UTF_8, "Привет, café");
    }

    #[test]
    fn a_byte_order_mark_decides_and_is_dropped() {
        assert_eq!(decode("a file", b"\xff\xfea\0\xe9\0\r\0\n\0").unwrap(), "aé\n");
        assert_eq!(decode("a file", b"\xfe\xff\0a\0\xe9\0\r\0\n").unwrap(), "aé\n");
        assert_eq!(decode("a file", b"\xef\xbb\xbfa\xc3\xa9\r\x1a").unwrap(), "aé\n");
    }

    #[test]
    fn utf_16_with_no_mark_is_refused_with_advice() {
        for bytes in [b"a\0b\0", b"\0a\0b"] {
            let error = decode("a.toml", bytes).unwrap_err();
            assert!(error.message.starts_with("a.toml") && error.help.contains("save it as UTF-8"));
        }
    }
}
