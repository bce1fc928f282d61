//! `luau-check DEFINITIONS SCRIPT…` type-checks each script strictly, and fails if any has an error.

use std::{error::Error, fs::read_to_string};

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = std::env::args().skip(1);
    let mut checker = luau_analyze::Checker::new()?;
    let definitions = paths.next().ok_or("usage: luau-check DEFINITIONS SCRIPT…")?;
    checker.add_definitions(&read_to_string(definitions)?)?;
    let mut scripts = 0;
    let mut errors = 0;
    for path in paths {
        scripts += 1;
        for found in checker.check(&read_to_string(&path)?)?.diagnostics {
            // The checker reads one file at a time. `sortie check` follows each `require`.
            if found.message.starts_with("Unknown require") {
                continue;
            }
            eprintln!("{path}:{}: {}", found.line + 1, found.message);
            errors += 1;
        }
    }
    println!("luau: {scripts} scripts checked, {errors} errors");
    if errors == 0 && scripts > 0 { Ok(()) } else { Err("the Luau check failed".into()) }
}
