//! The reference page of the command line.

use clap::Command;
use sortie_files::report;

pub fn print(mut program: Command) {
    program.build();
    print_command(&program, true);
    print_below(&program);
}

/// Prints each subcommand that can be run, however deep it is.
fn print_below(command: &Command) {
    for below in command.get_subcommands().filter(|below| below.get_name() != "help") {
        if below.has_subcommands() {
            print_below(below);
        } else {
            print_command(below, false);
        }
    }
}

fn print_command(command: &Command, with_common_flags: bool) {
    let usage = command.clone().render_usage().to_string();
    let about = command.get_about().unwrap_or_default().to_string();
    report::print(format_args!("\n## `{}`\n", usage.trim_start_matches("Usage: ")));
    report::print(format_args!("{}.\n", about.trim_end_matches('.')));
    for argument in command.get_arguments() {
        // Only the flags that every command takes have a heading.
        let is_common = argument.get_help_heading().is_some();
        if let Some(help) = argument.get_help()
            && argument.get_id() != "help"
            && (with_common_flags || !is_common)
        {
            report::print(format_args!("- `{argument}`: {help}"));
        }
    }
}
