//! Zeroed memory that never moves, which the host and the plugins share.

// Plugins hold pointers to these rows, so the host sees them as cells, and hashes them as bytes.
#![allow(unsafe_code)]

use bytemuck::Pod;
use std::{cell::Cell, marker::PhantomData, ops::Deref};
use system::Reservation;

/// Memory is asked for so many bytes at a time.
const GROWTH: usize = 16 << 10;

/// Rows in pages of the system's own. There are addresses for the most that there can be, but memory only for those
/// in use, as Windows counts a page against its limit whether or not the page is ever touched.
pub struct Pages<T> {
    memory: Reservation,
    capacity: usize,
    /// How many rows can be used.
    length: Cell<usize>,
    rows: PhantomData<Cell<T>>,
}

impl<T: Pod> Pages<T> {
    /// So many rows, all ready to use.
    pub fn new(count: usize) -> Self {
        let pages = Self::with_capacity(count);
        pages.grow_to(count);
        pages
    }

    /// Room for so many rows, of which none can be used yet.
    pub fn with_capacity(capacity: usize) -> Self {
        let Some(memory) = Reservation::new((capacity * size_of::<T>()).max(1)) else { out_of_memory::<T>() };
        Self { memory, capacity, length: Cell::new(0), rows: PhantomData }
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Makes at least so many rows ready to use, as far as there is room.
    pub fn grow_to(&self, count: usize) {
        if count.min(self.capacity) <= self.length.get() {
            return;
        }
        let length = ((count * size_of::<T>()).next_multiple_of(GROWTH) / size_of::<T>()).min(self.capacity);
        if !self.memory.commit(length * size_of::<T>()) {
            out_of_memory::<T>();
        }
        self.length.set(length);
    }

    /// The address that plugins reach the rows by, those to come included.
    pub fn address(&self) -> *mut T {
        self.memory.start().cast()
    }
}

impl<T> Deref for Pages<T> {
    type Target = [Cell<T>];

    fn deref(&self) -> &[Cell<T>] {
        // SAFETY: there is memory for this many, on a page's boundary, and all zeros is a `Pod`'s valid value.
        unsafe { std::slice::from_raw_parts(self.memory.start().cast(), self.length.get()) }
    }
}

fn out_of_memory<T>() -> ! {
    std::alloc::handle_alloc_error(std::alloc::Layout::new::<T>())
}

/// Lends the rows' bytes to a function that calls no plugin.
pub fn with_bytes<T: Pod, R>(rows: &[Cell<T>], read: impl FnOnce(&[u8]) -> R) -> R {
    // SAFETY: a `Cell<T>` is laid out as a `T`, which has no padding, and nothing writes meanwhile.
    read(unsafe { std::slice::from_raw_parts(rows.as_ptr().cast(), size_of_val(rows)) })
}

#[cfg(unix)]
mod system {
    use memmap2::{MmapMut, MmapRaw};

    pub struct Reservation(MmapRaw);

    impl Reservation {
        pub fn new(bytes: usize) -> Option<Self> {
            Some(Self(MmapMut::map_anon(bytes).ok()?.into()))
        }

        pub fn start(&self) -> *mut u8 {
            self.0.as_mut_ptr()
        }

        /// Here a page takes no memory until it is written to.
        pub fn commit(&self, _bytes: usize) -> bool {
            true
        }
    }
}

#[cfg(windows)]
mod system {
    use std::{
        ffi::c_void,
        ptr::{NonNull, null},
    };
    use windows_sys::Win32::System::Memory::{
        MEM_COMMIT, MEM_RELEASE, MEM_RESERVE, PAGE_NOACCESS, PAGE_READWRITE, VirtualAlloc, VirtualFree,
    };

    pub struct Reservation(NonNull<c_void>);

    impl Reservation {
        pub fn new(bytes: usize) -> Option<Self> {
            // SAFETY: the system picks addresses that nothing else has.
            NonNull::new(unsafe { VirtualAlloc(null(), bytes, MEM_RESERVE, PAGE_NOACCESS) }).map(Self)
        }

        pub fn start(&self) -> *mut u8 {
            self.0.as_ptr().cast()
        }

        /// Gives memory to its first bytes. Those that have it already keep what they hold.
        pub fn commit(&self, bytes: usize) -> bool {
            // SAFETY: it fails unless all of these addresses are in this reservation.
            !unsafe { VirtualAlloc(self.0.as_ptr(), bytes, MEM_COMMIT, PAGE_READWRITE) }.is_null()
        }
    }

    impl Drop for Reservation {
        fn drop(&mut self) {
            // SAFETY: this is the address that was reserved, and no row is borrowed.
            unsafe { VirtualFree(self.0.as_ptr(), 0, MEM_RELEASE) };
        }
    }
}

#[test]
fn rows_keep_their_place_and_their_values_as_they_grow_and_never_pass_the_capacity() {
    let pages = Pages::<[u8; 24]>::with_capacity(5000);
    assert_eq!(pages.len(), 0);
    let address = pages.address();
    for count in 1..=5000 {
        pages.grow_to(count);
        assert!(pages.len() < count + GROWTH / 24 + 1);
        assert_eq!(pages[count - 1].replace([count as u8; 24]), [0; 24]);
    }
    pages.grow_to(9000);
    assert_eq!((pages.len(), pages.address()), (5000, address));
    assert!((1..=5000).all(|count| pages[count - 1].get() == [count as u8; 24]));
}
