//! The names that a file cannot have on Windows, though it can elsewhere.

/// Whether Windows keeps a name for a device, so that no file or folder can have it there, with any ending.
pub fn is_device_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    match stem.strip_prefix("com").or(stem.strip_prefix("lpt")) {
        Some(number) => matches!(number.as_bytes(), [b'1'..=b'9']) || matches!(number, "¹" | "²" | "³"),
        None => matches!(&*stem, "con" | "prn" | "aux" | "nul" | "conin$" | "conout$"),
    }
}

/// Refuses a path, with `/` between its names, that Windows cannot hold. The error completes a sentence about it.
pub fn check_for_windows(path: &str) -> Result<(), String> {
    if let Some(sign) = path.chars().find(|&sign| sign < ' ' || "<>:\"|?*".contains(sign)) {
        return Err(format!("has {sign:?} in its name, which Windows does not allow"));
    }
    for name in path.split('/') {
        if is_device_name(name) {
            return Err(format!("cannot be a file on Windows, which takes {name:?} for a device"));
        }
        if name.ends_with([' ', '.']) {
            return Err(format!("cannot be a file on Windows, which drops the last character of {name:?}"));
        }
    }
    Ok(())
}

#[test]
fn windows_refuses_devices_seven_signs_and_a_last_dot_or_space() {
    for path in ["aux.toml", "a/CON/b", "Nul", "com1.tar.gz", "LPT².x", "con .ogg", "why?.toml", "a|b", "a./b", "a "] {
        assert!(check_for_windows(path).is_err(), "{path}");
    }
    for path in ["auxiliary.toml", "com0.ogg", "com10", "my.con", "Käyttäjä/My Games 星/.hidden", ""] {
        assert_eq!(check_for_windows(path), Ok(()), "{path}");
    }
}
