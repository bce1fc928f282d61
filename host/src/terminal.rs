//! Whether anyone reads what the game prints.
//!
//! On Windows `sortie.exe` is a windowed program, so that a double click opens no console. Such a program has nowhere
//! to print until it joins the console that it was started from.

pub use system::{has_stderr, join};

/// Whether stderr is a terminal, or a pipe to a program that is waiting for the game to end.
pub fn is_stderr_read() -> bool {
    use std::io::IsTerminal as _;
    std::io::stderr().is_terminal() || system::is_stderr_a_pipe()
}

#[cfg(unix)]
mod system {
    pub fn join() {}

    pub fn has_stderr() -> bool {
        true
    }

    pub fn is_stderr_a_pipe() -> bool {
        use std::os::unix::fs::FileTypeExt;
        std::fs::metadata("/dev/stderr").is_ok_and(|file| file.file_type().is_fifo())
    }
}

#[cfg(windows)]
#[allow(unsafe_code)]
mod system {
    use windows_sys::Win32::{
        Storage::FileSystem::{FILE_TYPE_PIPE, FILE_TYPE_UNKNOWN, GetFileType},
        System::Console::{
            ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_HANDLE, STD_INPUT_HANDLE,
            STD_OUTPUT_HANDLE, SetStdHandle,
        },
    };

    /// Joins the console of the program that started this one, if it has one. Ctrl-C then reaches the game too.
    pub fn join() {
        let mut redirected = Vec::new();
        for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
            if file_type(stream) != FILE_TYPE_UNKNOWN {
                // SAFETY: it takes only a number.
                redirected.push((stream, unsafe { GetStdHandle(stream) }));
            }
        }
        // SAFETY: likewise a number. With no console to join, it fails and changes nothing.
        unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
        // Joining may point every stream at the console, even one that was sent to a file.
        for (stream, handle) in redirected {
            // SAFETY: the process was started with this handle, and has not closed it.
            unsafe { SetStdHandle(stream, handle) };
        }
    }

    /// There is none after a double click. It allocates nothing, so the crash handler may ask.
    pub fn has_stderr() -> bool {
        file_type(STD_ERROR_HANDLE) != FILE_TYPE_UNKNOWN
    }

    pub fn is_stderr_a_pipe() -> bool {
        file_type(STD_ERROR_HANDLE) == FILE_TYPE_PIPE
    }

    fn file_type(stream: STD_HANDLE) -> u32 {
        // SAFETY: a missing or closed handle is of the unknown type.
        unsafe { GetFileType(GetStdHandle(stream)) }
    }
}
