//! `sortie.com`, which is what a terminal on Windows runs when you type `sortie`.
//!
//! A terminal does not wait for a windowed program such as `sortie.exe`, and so would neither keep its messages in
//! order nor know its exit status. It does wait for this one, which runs the game and waits in turn.

use std::{env, io, process};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;

/// Ctrl-C reaches the game too, which then ends in its own time.
extern "system" fn leave_to_the_game(_event: u32) -> i32 {
    1
}

fn run_game() -> io::Result<process::ExitStatus> {
    #[allow(unsafe_code)]
    // SAFETY: the handler does nothing, and lasts as long as the program.
    unsafe {
        SetConsoleCtrlHandler(Some(leave_to_the_game), 1)
    };
    let game = env::current_exe()?.with_file_name("sortie.exe");
    process::Command::new(game).args(env::args_os().skip(1)).status()
}

fn main() {
    match run_game() {
        Ok(status) => process::exit(status.code().unwrap_or(1)),
        Err(cause) => {
            eprintln!("error: cannot run sortie.exe: {cause}\nhelp: keep sortie.com in the game's folder.");
            process::exit(1)
        }
    }
}
