//! `luau-check DEFINITIONS SCRIPT…` type-checks each script strictly, and fails if any has an error.

mod bundle;

use bundle::Bundle;
use luau_analyze::Checker;
use std::{error::Error, fs::read_to_string};

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = std::env::args().skip(1);
    let mut checker = Checker::new()?;
    let definitions = paths.next().ok_or("usage: luau-check DEFINITIONS SCRIPT…")?;
    checker.add_definitions(&read_to_string(definitions)?)?;
    let mut scripts = 0;
    let mut errors = 0;
    for path in paths {
        scripts += 1;
        for problem in problems(&mut checker, &path)? {
            eprintln!("{path}:{problem}");
            errors += 1;
        }
    }
    println!("luau: {scripts} scripts checked, {errors} errors");
    if errors == 0 && scripts > 0 { Ok(()) } else { Err("the Luau check failed".into()) }
}

/// Each starts with its line. Types are checked with the script's modules in front of it, and style without them.
fn problems(checker: &mut Checker, path: &str) -> Result<Vec<String>, Box<dyn Error>> {
    let mut problems = Vec::new();
    let mut bundle = Bundle::default();
    let script = bundle.link(path.as_ref())?;
    let first_line = bundle.preamble.lines().count();
    for error in checker.check(&(bundle.preamble + &script))?.errors() {
        // A module's own errors are told when it is checked itself.
        let Some(line) = (error.line as usize).checked_sub(first_line) else { continue };
        // One that shares no types is not read. `sortie check` follows each `require`.
        if !error.message.starts_with("Unknown require") {
            problems.push(format!("{}: {}", line + 1, error.message));
        }
    }
    for warning in checker.check(&read_to_string(path)?)?.warnings() {
        problems.push(format!("{}: {}", warning.line + 1, warning.message));
    }
    Ok(problems)
}
