#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(sortie_fuzz::save(bytes)));
