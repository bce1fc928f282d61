//! Zeroed memory that never moves, which the host and the plugins share.

// Plugins hold pointers to these rows, so the host sees them as cells, and hashes them as bytes.
#![allow(unsafe_code)]

use bytemuck::Pod;
use memmap2::{MmapMut, MmapRaw};
use std::{cell::Cell, marker::PhantomData, ops::Deref};

/// Rows in pages of the system's own, so only those that get used take memory.
/// The allocator would clear them all by hand, from the second mission on.
pub struct Pages<T> {
    memory: MmapRaw,
    count: usize,
    rows: PhantomData<Cell<T>>,
}

impl<T: Pod> Pages<T> {
    pub fn new(count: usize) -> Self {
        let Ok(memory) = MmapMut::map_anon((count * size_of::<T>()).max(1)) else {
            std::alloc::handle_alloc_error(std::alloc::Layout::new::<T>())
        };
        Self { memory: memory.into(), count, rows: PhantomData }
    }
}

impl<T> Deref for Pages<T> {
    type Target = [Cell<T>];

    fn deref(&self) -> &[Cell<T>] {
        // SAFETY: `new` mapped room for this many, on a page's boundary, and all zeros is a `Pod`'s valid value.
        unsafe { std::slice::from_raw_parts(self.memory.as_mut_ptr().cast(), self.count) }
    }
}

/// The address that plugins reach the rows by.
pub fn address<T>(rows: &[Cell<T>]) -> *mut T {
    rows.as_ptr().cast::<T>().cast_mut()
}

/// Lends the rows' bytes to a function that calls no plugin.
pub fn with_bytes<T: Pod, R>(rows: &[Cell<T>], read: impl FnOnce(&[u8]) -> R) -> R {
    // SAFETY: a `Cell<T>` is laid out as a `T`, which has no padding, and nothing writes meanwhile.
    read(unsafe { std::slice::from_raw_parts(rows.as_ptr().cast(), size_of_val(rows)) })
}
