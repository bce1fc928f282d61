//! What the crash handler needs of the operating system. The standard library's ways allocate, or take a lock.

// These are the system's own calls.
#![allow(unsafe_code)]

use std::{fmt, fs::File, io, path::Path};

pub use native::unlocked_stderr;
#[cfg(windows)]
pub use native::{keep_stack_for_handler, show_box};

/// A file's path, already in the form that the system takes, so that opening it allocates nothing.
#[derive(Clone)]
pub struct ReadyPath {
    file: native::Path,
    folder: native::Path,
    /// For people to read.
    pub text: String,
}

impl ReadyPath {
    pub fn new(path: &Path) -> Self {
        Self {
            file: native::path(path),
            folder: native::path(sortie_files::folder_of(path)),
            text: path.display().to_string(),
        }
    }

    /// Opens the file to read it.
    pub fn open(&self) -> io::Result<File> {
        native::open(&self.file)
    }

    /// Makes the file, and its folder if only that is missing.
    pub fn create(&self) -> io::Result<File> {
        native::make_folder(&self.folder);
        native::create(&self.file)
    }
}

impl fmt::Display for ReadyPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(unix)]
mod native {
    use std::{
        ffi::{CString, c_int, c_uint},
        fs::File,
        io,
        mem::ManuallyDrop,
        os::fd::FromRawFd,
    };

    /// Anyone may read and write it, unless the player's umask says otherwise.
    const FILE_MODE: c_uint = 0o666;
    const FOLDER_MODE: libc::mode_t = 0o777;

    pub type Path = CString;

    pub fn path(path: &std::path::Path) -> Path {
        CString::new(path.as_os_str().as_encoded_bytes()).unwrap_or_default()
    }

    pub fn make_folder(path: &Path) {
        // SAFETY: it is a C string.
        unsafe { libc::mkdir(path.as_ptr(), FOLDER_MODE) };
    }

    pub fn open(path: &Path) -> io::Result<File> {
        open_with(path, libc::O_RDONLY)
    }

    pub fn create(path: &Path) -> io::Result<File> {
        open_with(path, libc::O_WRONLY | libc::O_CREAT | libc::O_TRUNC)
    }

    fn open_with(path: &Path, flags: c_int) -> io::Result<File> {
        // SAFETY: it is a C string. A recording may be a pipe, which must not be waited for.
        let descriptor = unsafe { libc::open(path.as_ptr(), flags | libc::O_NONBLOCK, FILE_MODE) };
        if descriptor < 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: it has just been opened, and nothing else owns it.
        Ok(unsafe { File::from_raw_fd(descriptor) })
    }

    /// Stderr, without the lock that another thread may hold.
    pub fn unlocked_stderr() -> ManuallyDrop<File> {
        // SAFETY: it is open for as long as the program runs, and this never closes it.
        ManuallyDrop::new(unsafe { File::from_raw_fd(libc::STDERR_FILENO) })
    }
}

#[cfg(windows)]
mod native {
    use std::{
        fs::File,
        io,
        mem::ManuallyDrop,
        os::windows::{
            ffi::OsStrExt,
            io::{AsRawHandle, FromRawHandle},
        },
        ptr::{null, null_mut},
    };
    use windows_sys::Win32::{
        Foundation::{GENERIC_READ, GENERIC_WRITE, INVALID_HANDLE_VALUE},
        Storage::FileSystem::{
            CREATE_ALWAYS, CreateDirectoryW, CreateFileW, FILE_SHARE_DELETE, FILE_SHARE_READ, FILE_SHARE_WRITE,
            OPEN_EXISTING,
        },
        System::Threading::SetThreadStackGuarantee,
        UI::WindowsAndMessaging::{MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW},
    };

    /// UTF-16, ending in a zero.
    pub type Path = Vec<u16>;

    pub fn path(path: &std::path::Path) -> Path {
        sortie_files::system_path(path).as_os_str().encode_wide().chain([0]).collect()
    }

    pub fn make_folder(path: &Path) {
        // SAFETY: the path ends in a zero.
        unsafe { CreateDirectoryW(path.as_ptr(), null()) };
    }

    pub fn open(path: &Path) -> io::Result<File> {
        open_with(path, GENERIC_READ, OPEN_EXISTING)
    }

    pub fn create(path: &Path) -> io::Result<File> {
        open_with(path, GENERIC_WRITE, CREATE_ALWAYS)
    }

    fn open_with(path: &Path, access: u32, disposition: u32) -> io::Result<File> {
        let sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
        // SAFETY: the path ends in a zero.
        let handle = unsafe { CreateFileW(path.as_ptr(), access, sharing, null(), disposition, 0, null_mut()) };
        if handle == INVALID_HANDLE_VALUE {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: it has just been opened, and nothing else owns it.
        Ok(unsafe { File::from_raw_handle(handle) })
    }

    /// Stderr, without the lock that another thread may hold.
    pub fn unlocked_stderr() -> ManuallyDrop<File> {
        // SAFETY: this never closes it. With no console it is null, and a write to it fails.
        ManuallyDrop::new(unsafe { File::from_raw_handle(io::stderr().as_raw_handle()) })
    }

    /// When this thread's stack overflows, the handler runs on what is left of it, which is too little unless it asks.
    pub fn keep_stack_for_handler() {
        let mut bytes = 256 << 10;
        // SAFETY: it writes the old number of bytes back.
        unsafe { SetThreadStackGuarantee(&raw mut bytes) };
    }

    /// Tells a player who has no console, and waits for their click. The text is put together on the stack.
    pub fn show_box(pieces: &[&str]) {
        const LONGEST: usize = 1024;
        let mut text = [0; LONGEST + 1];
        for (place, unit) in text[..LONGEST].iter_mut().zip(pieces.iter().flat_map(|piece| piece.encode_utf16())) {
            *place = unit;
        }
        let title = windows_sys::w!("Sortie has crashed");
        // SAFETY: both texts end in a zero.
        unsafe { MessageBoxW(null_mut(), text.as_ptr(), title, MB_ICONERROR | MB_SETFOREGROUND) };
    }
}
