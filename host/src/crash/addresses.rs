//! Where in memory each library is, so that a crash can be traced to one. Asking takes the loader's lock, so the
//! handler must not.

// These are the system's own calls.
#![allow(unsafe_code)]

pub use system::LoadedLibraries;

#[cfg(target_os = "linux")]
mod system {
    use std::{
        collections::HashMap,
        ffi::{CStr, OsStr, OsString, c_int, c_void},
        ops::Range,
        os::unix::ffi::OsStrExt,
        path::Path,
    };

    /// The addresses that each library takes up, by the path that it was opened by.
    type LibraryAddresses = HashMap<OsString, Range<usize>>;

    pub struct LoadedLibraries(LibraryAddresses);

    impl LoadedLibraries {
        pub fn find() -> Self {
            let mut all = LibraryAddresses::new();
            // SAFETY: `add` takes its last argument for what it is given here.
            unsafe { libc::dl_iterate_phdr(Some(add), (&raw mut all).cast()) };
            Self(all)
        }

        pub fn addresses(&self, library: &Path) -> Option<Range<usize>> {
            self.0.get(library.as_os_str()).cloned()
        }
    }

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
        // SAFETY: `all` is the map that `find` made, which nothing else is using.
        let all = unsafe { &mut *all.cast::<LibraryAddresses>() };
        all.insert(OsStr::from_bytes(name.to_bytes()).into(), start..start + length as usize);
        0
    }
}

#[cfg(windows)]
mod system {
    use std::{ops::Range, os::windows::ffi::OsStrExt, path::Path};
    use windows_sys::Win32::System::{
        LibraryLoader::GetModuleHandleW,
        ProcessStatus::{K32GetModuleInformation, MODULEINFO},
        Threading::GetCurrentProcess,
    };

    pub struct LoadedLibraries;

    impl LoadedLibraries {
        pub fn find() -> Self {
            Self
        }

        pub fn addresses(&self, library: &Path) -> Option<Range<usize>> {
            let path: Vec<u16> = library.as_os_str().encode_wide().chain([0]).collect();
            // SAFETY: the path ends in a zero.
            let module = unsafe { GetModuleHandleW(path.as_ptr()) };
            if module.is_null() {
                return None;
            }
            let mut info = MODULEINFO::default();
            // SAFETY: no library is ever unloaded, and it is told the size of what it fills in.
            unsafe { K32GetModuleInformation(GetCurrentProcess(), module, &raw mut info, size_of_val(&info) as u32) };
            let start = info.lpBaseOfDll.addr();
            Some(start..start + info.SizeOfImage as usize)
        }
    }
}

/// On other systems, a crash is blamed on the plugin that the host has called.
#[cfg(not(any(target_os = "linux", windows)))]
mod system {
    use std::{ops::Range, path::Path};

    pub struct LoadedLibraries;

    impl LoadedLibraries {
        pub fn find() -> Self {
            Self
        }

        pub fn addresses(&self, _: &Path) -> Option<Range<usize>> {
            None
        }
    }
}
