//! Rows of plain data that plugins read and write in place.

// Plugins hold pointers to these rows, so the host sees them as cells, and hashes them as bytes.
#![allow(unsafe_code)]

use crate::loader::agree;
use bytemuck::Pod;
use memmap2::{MmapMut, MmapRaw};
use sortie_sdk::{
    abi::host::{
        registry::Rows,
        world::{MAX_OBJECTS, SEATS},
    },
    abi_stable::type_layout::TypeLayout,
    prelude::*,
};
use std::{cell::Cell, collections::BTreeMap, marker::PhantomData, ops::Deref};
use xxhash_rust::xxh3::Xxh3;

/// The most bytes that a row may have.
const WIDEST_ROW: usize = 4096;

/// Zeroed rows that never move. They are pages of the system's own, so only those that get used take memory.
/// The allocator would clear them all by hand, from the second mission on.
pub struct Pages<T>(MmapRaw, usize, PhantomData<Cell<T>>);

pub fn rows<T: Pod>(count: usize) -> Pages<T> {
    let pages = MmapMut::map_anon((count * size_of::<T>()).max(1));
    let pages = pages.unwrap_or_else(|_| std::alloc::handle_alloc_error(std::alloc::Layout::new::<T>()));
    Pages(pages.into(), count, PhantomData)
}

impl<T> Deref for Pages<T> {
    type Target = [Cell<T>];

    fn deref(&self) -> &[Cell<T>] {
        // SAFETY: `rows` mapped room for this many, on a page's boundary, and all zeros is a `Pod`'s valid value.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.1) }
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

struct Column {
    layout: &'static TypeLayout,
    rows: Rows,
    /// Words, so that any row is aligned.
    words: Pages<u64>,
}

/// The columns that plugins have asked for, by name.
#[derive(Default)]
pub struct Columns(BTreeMap<Name, Column>);

impl Columns {
    /// The first row of a column, which is made on first use.
    pub fn find(&mut self, name: &str, layout: &'static TypeLayout, kind: Rows) -> Result<*mut ()> {
        if layout.size() > WIDEST_ROW || layout.alignment() > align_of::<u64>() {
            return Err(Error::new(format_args!(
                "a row of the column {name:?} is over {WIDEST_ROW} bytes, or over-aligned"
            )));
        }
        let count = if kind == Rows::SEATS { SEATS } else { MAX_OBJECTS } as usize;
        let new = || Column { layout, rows: kind, words: rows((count * layout.size()).div_ceil(8)) };
        let column = self.0.entry(Name::new(name)).or_insert_with(new);
        if column.rows != kind || column.layout.size() != layout.size() || !agree(column.layout, layout) {
            let error = Error::new(format_args!("its column {name:?} has another layout than the other plugins' has"));
            return Err(error.help("ask its author for a new build. Details: logs/sortie.log"));
        }
        Ok(address(&column.words).cast())
    }

    /// Zeroes a slot's row in each column of objects.
    pub fn clear(&self, slot: usize) {
        for column in self.0.values().filter(|column| column.rows != Rows::SEATS && slot < MAX_OBJECTS as usize) {
            let width = column.layout.size();
            // SAFETY: the column has a row of this width for each slot.
            unsafe { address(&column.words).cast::<u8>().add(slot * width).write_bytes(0, width) };
        }
    }

    /// Hashes each column that has been written to. So one that only presentation asked for is left out.
    pub fn hash(&self, slots: usize, hasher: &mut Xxh3) {
        for (name, column) in &self.0 {
            let count = if column.rows == Rows::SEATS { SEATS as usize } else { slots };
            with_bytes(&column.words, |bytes| {
                let used = &bytes[..count * column.layout.size()];
                if used.iter().any(|&byte| byte != 0) {
                    hasher.update(&name.0.to_le_bytes());
                    hasher.update(used);
                }
            });
        }
    }
}
