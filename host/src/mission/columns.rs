//! Columns: rows of plain data, one for each object or seat, that plugins read and write in place.
//!
//! Invariant: a column's memory is never unmapped. A plugin can keep a handle to it past the mission's end in safe code,
//! so it goes back to a pool, and the next mission's column of that name takes it.

// A row is cleared through its address, as only its width is known.
#![allow(unsafe_code)]

use super::{
    names,
    pages::{Pages, with_bytes},
    state_hash::{StateParts, is_in_format_1},
};
use crate::loader::agree;
use sortie_sdk::{
    abi::host::{
        registry::Rows,
        world::{MAX_OBJECTS, SEATS, SEATS_OF_ABI_1_0},
    },
    abi_stable::type_layout::TypeLayout,
    prelude::*,
};
use std::{cell::RefCell, collections::BTreeMap};
use xxhash_rust::xxh3::Xxh3;

/// The most bytes that a row may have.
const WIDEST_ROW: usize = 4096;

/// A column's rows.
#[derive(Clone, Copy)]
struct Memory {
    /// Words, so that any row is aligned.
    words: &'static Pages<u64>,
    /// The bytes in a row.
    width: usize,
}

impl Memory {
    fn grow_to(self, rows: usize) {
        self.words.grow_to(words_for(rows, self.width));
    }
}

fn words_for(rows: usize, width: usize) -> usize {
    (rows * width).div_ceil(size_of::<u64>())
}

#[derive(Default)]
struct Pool {
    /// The memory of every column that there has been.
    all: Vec<Memory>,
    /// That of columns whose missions have ended, with each one's name.
    free: Vec<(Name, Memory)>,
    /// The most slots that any mission has had. Each column has memory for so many rows.
    most_slots: usize,
}

thread_local! {
    static POOL: RefCell<Pool> = RefCell::default();
}

impl Pool {
    /// Zeroed memory for up to `rows` rows of `width` bytes.
    fn take(&mut self, name: Name, rows: usize, width: usize) -> Memory {
        let capacity = words_for(rows, width);
        let fits = |memory: &Memory| memory.width == width && memory.words.capacity() == capacity;
        let Some(index) = self.free.iter().position(|(own, memory)| *own == name && fits(memory)) else {
            let memory = Memory { words: Box::leak(Box::new(Pages::with_capacity(capacity))), width };
            memory.grow_to(self.most_slots.max(SEATS as usize));
            self.all.push(memory);
            return memory;
        };
        let (_, memory) = self.free.swap_remove(index);
        for word in memory.words.iter() {
            // Writing to a page that has never been used would make it take memory.
            if word.get() != 0 {
                word.set(0);
            }
        }
        memory
    }
}

/// Gives each column memory for so many objects. Those in the pool get it too, as a plugin may have kept a handle.
pub fn grow_all_to(slots: usize) {
    POOL.with_borrow_mut(|pool| {
        if slots > pool.most_slots {
            pool.most_slots = slots;
            for memory in &pool.all {
                memory.grow_to(slots);
            }
        }
    });
}

struct Column {
    layout: &'static TypeLayout,
    rows: Rows,
    memory: Memory,
}

impl Column {
    /// Lends the bytes of its first rows: `seats` of them if it has a row for each seat, and otherwise `slots`.
    fn with_rows(&self, slots: usize, seats: u32, read: impl FnOnce(&[u8])) {
        let count = if self.rows == Rows::SEATS { seats as usize } else { slots };
        with_bytes(self.memory.words, |bytes| read(&bytes[..count * self.layout.size()]));
    }
}

/// The columns that plugins have asked for, by name.
#[derive(Default)]
pub struct Columns(BTreeMap<Name, Column>);

impl Columns {
    /// The first row of a column, which is made on first use.
    pub fn find(&mut self, text: &str, layout: &'static TypeLayout, rows: Rows) -> Result<*mut ()> {
        if layout.size() > WIDEST_ROW || layout.alignment() > align_of::<u64>() {
            let cause = format!("a row of the column {text:?} is over {WIDEST_ROW} bytes, or over-aligned");
            return Err(Error::new(cause));
        }
        let name = names::intern(text);
        let column = self.0.entry(name).or_insert_with(|| {
            let count = if rows == Rows::SEATS { SEATS } else { MAX_OBJECTS };
            let memory = POOL.with_borrow_mut(|pool| pool.take(name, count as usize, layout.size()));
            Column { layout, rows, memory }
        });
        if column.rows != rows || column.layout.size() != layout.size() || !agree(column.layout, layout) {
            let error = Error::new(format_args!("its column {text:?} has another layout than the other plugins' has"));
            return Err(error.help("ask its author for a new build. Details: logs/sortie.log"));
        }
        Ok(column.memory.words.address().cast())
    }

    /// Zeroes a slot's row in each column of objects.
    pub fn clear(&self, slot: usize) {
        assert!(slot < POOL.with_borrow(|pool| pool.most_slots));
        for column in self.0.values().filter(|column| column.rows != Rows::SEATS) {
            let width = column.layout.size();
            // SAFETY: the column has a row of this width for each slot.
            unsafe { column.memory.words.address().cast::<u8>().add(slot * width).write_bytes(0, width) };
        }
    }

    pub fn add_state_parts(&self, slots: usize, parts: &mut StateParts) {
        for (&name, column) in &self.0 {
            column.with_rows(slots, SEATS, |bytes| parts.add(format!("column {}", names::text_of(name)), bytes));
        }
    }

    /// Hashes each column that has been written to. So one that only presentation asked for is left out.
    pub fn hash_for_format_1(&self, slots: usize, hasher: &mut Xxh3) {
        for (&name, column) in &self.0 {
            if !is_in_format_1(names::text_of(name)) {
                continue;
            }
            column.with_rows(slots, SEATS_OF_ABI_1_0, |bytes| {
                if bytes.iter().any(|&byte| byte != 0) {
                    hasher.update(&name.0.to_le_bytes());
                    hasher.update(bytes);
                }
            });
        }
    }
}

/// At the end of a mission, every column's memory goes back to the pool.
impl Drop for Columns {
    fn drop(&mut self) {
        let columns = std::mem::take(&mut self.0).into_iter().map(|(name, column)| (name, column.memory));
        POOL.with_borrow_mut(|pool| pool.free.extend(columns));
    }
}
