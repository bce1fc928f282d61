//! The `sortie` program.

// A double click opens no console. In a terminal, `sortie.com` waits for it: see `terminal_main.rs`.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    sortie_cli::run(std::env::args_os().collect())
}
