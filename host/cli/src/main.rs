//! The `sortie` program.

fn main() -> std::process::ExitCode {
    sortie_cli::run(std::env::args_os().collect())
}
