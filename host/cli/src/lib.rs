//! The `sortie` program: its command line, and what each command does. It is the top of the host's crates.
//!
//! Invariant: the exit status is 0 when a command is done, 1 after bad input or a failed check, and 2 after bad usage.

mod arguments;
mod commands;

use commands::Ending;
use sortie_files::report;
use sortie_host::{error_box, session::Context, setup::Setup, startup::StartupOptions, terminal};
use sortie_sdk::prelude::Error;
use std::{ffi::OsString, process::ExitCode, time::Instant};

/// Runs a command line, whose first word is the program's name.
pub fn run(mut arguments: Vec<OsString>) -> ExitCode {
    terminal::join();
    // Why the game could not start with the player's own settings, once it is trying again without them.
    let mut failure: Option<Error> = None;
    loop {
        let started = Instant::now();
        let setup = Setup::new(&StartupOptions { failure: failure.take(), ..arguments::startup_options(&arguments) });
        let command_line = match arguments::parse(&arguments, &setup.schema) {
            Ok(command_line) => command_line,
            Err(usage) => {
                let printed = usage.print();
                if usage.use_stderr() {
                    error_box::show_if_unprinted(&usage.to_string());
                } else {
                    report::note_printing(printed);
                }
                if let Err(error) = report::finish_printing() {
                    report::error(&error);
                    return ExitCode::FAILURE;
                }
                return ExitCode::from(usage.exit_code() as u8);
            }
        };
        let may_offer_defaults = command_line.command.is_none() && !setup.safe;
        match commands::run(Context::new(setup, command_line.flags, started), command_line.command) {
            Ok(Ending::Done) => return ExitCode::SUCCESS,
            Ok(Ending::Restart) => {}
            Err(error) => {
                report::error(&error);
                if !may_offer_defaults {
                    error_box::show_if_unprinted(&report::in_full(&error));
                    return ExitCode::FAILURE;
                }
                if !error_box::offer_defaults(&error) {
                    return ExitCode::FAILURE;
                }
                arguments.push("--safe".into());
                failure = Some(error);
            }
        }
    }
}
