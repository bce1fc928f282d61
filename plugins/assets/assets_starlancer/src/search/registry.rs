//! Reads the Windows registry.

// The registry is only reached through the system's own functions.
#![allow(unsafe_code)]

use std::{path::PathBuf, ptr};
use windows_sys::Win32::{
    Foundation::{ERROR_MORE_DATA, ERROR_SUCCESS},
    System::Registry::{
        HKEY, HKEY_LOCAL_MACHINE, KEY_READ, KEY_WOW64_32KEY, REG_SZ, RegCloseKey, RegEnumValueW, RegOpenKeyExW,
    },
};

/// The most letters in a value or its name that are read.
const LONGEST: usize = 1024;

/// Each text in a key that a 32-bit program has made under `Software`, as a path.
pub fn values(key: &str) -> Vec<PathBuf> {
    let path: Vec<u16> = format!("Software\\{key}\0").encode_utf16().collect();
    let mut key: HKEY = ptr::null_mut();
    // SAFETY: the path ends with a zero, and `key` can be written.
    if unsafe { RegOpenKeyExW(HKEY_LOCAL_MACHINE, path.as_ptr(), 0, KEY_READ | KEY_WOW64_32KEY, &mut key) }
        != ERROR_SUCCESS
    {
        return Vec::new();
    }
    let mut paths = Vec::new();
    for index in 0.. {
        let mut name = [0_u16; LONGEST];
        let mut name_letters = LONGEST as u32;
        let mut text = [0_u16; LONGEST];
        let mut text_bytes = size_of_val(&text) as u32;
        let mut kind = 0;
        // SAFETY: the key is open, and each buffer is as long as the number that goes with it.
        let status = unsafe {
            RegEnumValueW(
                key,
                index,
                name.as_mut_ptr(),
                &mut name_letters,
                ptr::null(),
                &mut kind,
                text.as_mut_ptr().cast(),
                &mut text_bytes,
            )
        };
        match status {
            ERROR_SUCCESS if kind == REG_SZ => {
                paths.push(String::from_utf16_lossy(&text).trim_end_matches('\0').into());
            }
            ERROR_SUCCESS | ERROR_MORE_DATA => {}
            _ => break,
        }
    }
    // SAFETY: the key is open, and is not used again.
    unsafe { RegCloseKey(key) };
    paths
}
