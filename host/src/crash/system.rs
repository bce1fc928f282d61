//! What the crash handler needs of the operating system. The standard library's ways allocate, or take a lock.

// These are the system's own calls.
#![allow(unsafe_code)]

use std::{collections::HashMap, ffi::OsString, fmt, fs::File, io, ops::Range, path::Path};

pub use native::unlocked_stderr;

/// A file's path, already in the form that the system takes, so that opening it allocates nothing.
#[derive(Clone)]
pub struct ReadyPath {
    file: native::Path,
    folder: native::Path,
    /// For people to read.
    text: String,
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

/// The addresses that each library takes up, by the path that it was opened by.
type LibraryAddresses = HashMap<OsString, Range<usize>>;

/// Asks where each library is. It takes the loader's lock, so the handler must not call it.
#[cfg(target_os = "linux")]
pub fn loaded_libraries() -> LibraryAddresses {
    use std::{
        ffi::{CStr, OsStr, c_int, c_void},
        os::unix::ffi::OsStrExt,
    };

    unsafe extern "C" fn add(library: *mut libc::dl_phdr_info, _: usize, all: *mut c_void) -> c_int {
        // SAFETY: the loader passes a description that lasts for the call.
        let library = unsafe { &*library };
        if library.dlpi_name.is_null() || library.dlpi_phdr.is_null() {
            return 0;
        }
        // SAFETY: its name is a C string.
        let name = unsafe { CStr::from_ptr(library.dlpi_name) };
        // SAFETY: it has so many segments.
        let segments = unsafe { std::slice::from_raw_parts(library.dlpi_phdr, library.dlpi_phnum.into()) };
        let loaded = segments.iter().filter(|segment| segment.p_type == libc::PT_LOAD);
        let length = loaded.map(|segment| segment.p_vaddr + segment.p_memsz).max().unwrap_or(0);
        let start = library.dlpi_addr as usize;
        // SAFETY: `all` is the map below, which nothing else is using.
        let all = unsafe { &mut *all.cast::<LibraryAddresses>() };
        all.insert(OsStr::from_bytes(name.to_bytes()).into(), start..start + length as usize);
        0
    }

    let mut all = LibraryAddresses::new();
    // SAFETY: `add` takes its last argument for what it is given here.
    unsafe { libc::dl_iterate_phdr(Some(add), (&raw mut all).cast()) };
    all
}

/// On other systems, a crash is blamed on the plugin that the host has called.
#[cfg(not(target_os = "linux"))]
pub fn loaded_libraries() -> LibraryAddresses {
    LibraryAddresses::new()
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
        ffi::c_void,
        fs::File,
        io,
        mem::ManuallyDrop,
        os::windows::{
            ffi::OsStrExt,
            io::{AsRawHandle, FromRawHandle, RawHandle},
        },
        ptr::{null, null_mut},
    };

    const GENERIC_READ: u32 = 0x8000_0000;
    const GENERIC_WRITE: u32 = 0x4000_0000;
    const SHARE_READ_WRITE_AND_DELETE: u32 = 7;
    const CREATE_ALWAYS: u32 = 2;
    const OPEN_EXISTING: u32 = 3;
    const INVALID_HANDLE: usize = usize::MAX;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn CreateDirectoryW(path: *const u16, security: *const c_void) -> i32;
        fn CreateFileW(
            path: *const u16,
            access: u32,
            sharing: u32,
            security: *const c_void,
            disposition: u32,
            attributes: u32,
            template: RawHandle,
        ) -> RawHandle;
    }

    /// UTF-16, ending in a zero.
    pub type Path = Vec<u16>;

    pub fn path(path: &std::path::Path) -> Path {
        path.as_os_str().encode_wide().chain([0]).collect()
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
        let sharing = SHARE_READ_WRITE_AND_DELETE;
        // SAFETY: the path ends in a zero.
        let handle = unsafe { CreateFileW(path.as_ptr(), access, sharing, null(), disposition, 0, null_mut()) };
        if handle.addr() == INVALID_HANDLE {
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
}
