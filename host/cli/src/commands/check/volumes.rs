//! `check` with no path: has each plugin's volume, such as a retail game's folder, read all that it holds.

use super::{checker::Checker, flights, reader::Subject};
use sortie_files::report::{self, printable};
use sortie_host::session::Context;
use sortie_sdk::prelude::*;

/// Prints one report, with a line for each file.
pub fn volumes(context: &Context) -> Result {
    let idle = context.idle()?;
    let mut surveys = Vec::new();
    for volume in idle.content.tree.volumes() {
        surveys.push(volume.survey()?);
    }
    if surveys.iter().all(|survey| survey.text.is_empty()) {
        return Err(Error::new("there is nothing to check").help("name a file or a mod's folder, or give --game-dir."));
    }
    let print = |line: &str| report::print(printable(line));
    let mut failures = 0;
    for survey in &surveys {
        for line in survey.text.lines() {
            print(line);
        }
        for problem in &survey.problems {
            print(&format!("failed: {problem}"));
            failures += 1;
        }
        for path in &survey.files {
            let checker = Checker::new(context, None);
            checker.check_file(&Subject::in_tree(&checker, path))?;
            let mut errors: Vec<String> = checker.problems.errors().iter().map(ToString::to_string).collect();
            if errors.is_empty() {
                print(&format!("loads: {path}"));
                match flights::report(context, path) {
                    Ok(lines) => {
                        for line in lines {
                            print(&line);
                        }
                    }
                    Err(error) => errors.push(error.to_string()),
                }
            }
            for error in errors {
                print(&format!("failed: {path}: {error}"));
                failures += 1;
            }
        }
    }
    if failures > 0 {
        return Err(Error::new(format_args!("the report has {failures} lines that say failed")));
    }
    Ok(())
}
