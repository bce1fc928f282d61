//! Hashes all that a script could ever look at again: each thread's calls, with their lines, arguments and local
//! variables, and every table, function and coroutine that those lead to, the globals among them.
//!
//! - No address is hashed. Each object is numbered as it is first met, and a table's entries go in their keys' order.
//! - Luau's library and the commands are hashed by name, so a release that adds a command leaves hashes as they were.
//! - A record that a command gave is hashed without its fields, as a later release may add to them.
//! - The script cannot tell whether, or how often, it has been hashed.
//!
//! Luau does not show the values that an expression has worked out so far, such as `a()` while `a() + wait_for_b()`
//! waits, nor the hidden counters of a `for` loop. They are hashed once they reach a variable.

mod stack;

use crate::sandbox::{Sandbox, file_index};
use mlua::{Table, Thread, Value as Luau};
use stack::{Address, Frame, Inspector, Item, Plain, Stack};
use std::collections::HashMap;
use xxhash_rust::xxh3::Xxh3Default;

/// What the next bytes stand for.
#[derive(Clone, Copy)]
enum Tag {
    End = 0,
    Nil = 1,
    Boolean = 2,
    Number = 3,
    Integer = 4,
    Vector = 5,
    NewText = 6,
    KnownText = 7,
    Object = 8,
    Library = 9,
    Opaque = 10,
    Table = 11,
    Record = 12,
    Function = 13,
    Thread = 14,
    Frame = 15,
    ScriptCode = 16,
}

pub struct StateHasher {
    inspector: Inspector,
    /// The name of each table and function that every script starts with, and that none can change.
    library: HashMap<Address, String>,
}

impl StateHasher {
    pub fn new(sandbox: &Sandbox) -> mlua::Result<Self> {
        let mut library = HashMap::new();
        name_entries(&mut library, &sandbox.library, "")?;
        for entry in sandbox.library.pairs::<String, Luau>() {
            if let (name, Luau::Table(table)) = entry?
                && table != sandbox.library
            {
                name_entries(&mut library, &table, &format!("{name}."))?;
            }
        }
        library.insert(sandbox.library.to_pointer(), "_G".into());
        library.insert(sandbox.vector_marker.to_pointer(), "vec's metatable".into());
        Ok(Self { inspector: Inspector::new(&sandbox.lua, &sandbox.kept)?, library })
    }

    pub fn hash(&self, sandbox: &Sandbox, threads: &[Thread]) -> u64 {
        sandbox.as_overhead(|| {
            let mut walk = Walk {
                stack: self.inspector.begin(),
                library: &self.library,
                record_marker: sandbox.record_marker.to_pointer(),
                hasher: Xxh3Default::new(),
                objects: HashMap::new(),
                texts: HashMap::new(),
                current: 0,
                awaiting_key: HashMap::new(),
            };
            walk.run(threads);
            walk.hasher.digest()
        })
    }
}

fn name_entries(names: &mut HashMap<Address, String>, table: &Table, prefix: &str) -> mlua::Result<()> {
    for entry in table.pairs::<String, Luau>() {
        let (key, value) = entry?;
        if value.is_table() || value.is_function() {
            let name = format!("{prefix}{key}");
            // Of two names for one function, the same must be taken whichever is met first.
            let known = names.entry(value.to_pointer()).or_insert(name.clone());
            if name < *known {
                *known = name;
            }
        }
    }
    Ok(())
}

/// A table's key, in the order in which entries are hashed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key<'a> {
    Plain(Plain<'a>),
    Library(&'a str),
    /// A table, function or coroutine, by its number.
    Object(u32),
}

/// One breadth-first walk through a script's objects. It takes no recursion, however deeply they nest.
struct Walk<'a> {
    stack: Stack<'a>,
    library: &'a HashMap<Address, String>,
    record_marker: Address,
    hasher: Xxh3Default,
    /// The number of each object that has been met, from 0. The stack keeps each under its number.
    objects: HashMap<Address, u32>,
    /// The number of each text that has been met. Luau keeps one copy of equal texts.
    texts: HashMap<Address, u32>,
    /// The number of the object whose contents are being hashed.
    current: u32,
    /// For an object whose turn has not come, the tables that have it as a key. Such an entry is hashed with its key.
    /// If nothing else leads to the key, no script can read the entry, as it cannot loop over such a table.
    awaiting_key: HashMap<Address, Vec<u32>>,
}

impl<'a> Walk<'a> {
    fn run(&mut self, threads: &[Thread]) {
        self.stack.push_root();
        self.write_value();
        for thread in threads {
            self.stack.push_thread(thread);
            self.write_value();
        }
        self.write_tag(Tag::End);

        while (self.current as usize) < self.objects.len() {
            self.stack.push_kept(self.current);
            match self.stack.top() {
                Item::Table(_) => self.write_table(),
                Item::Function(_) => self.write_function(),
                _ => self.write_thread(),
            }
            self.write_entries_under_key();
            self.stack.pop();
            self.current += 1;
        }
    }

    fn write_tag(&mut self, tag: Tag) {
        self.hasher.update(&[tag as u8]);
    }

    fn write_number(&mut self, number: impl Into<u64>) {
        self.hasher.update(&number.into().to_le_bytes());
    }

    fn write_bytes(&mut self, bytes: &[u8]) {
        self.write_number(bytes.len() as u64);
        self.hasher.update(bytes);
    }

    /// Hashes the value on top of the stack, and takes it off. An object's contents wait for its turn.
    fn write_value(&mut self) {
        match self.stack.top() {
            Item::Plain(plain) => self.write_plain(plain),
            Item::Table(address) | Item::Function(address) | Item::Thread(address) => self.write_reference(address),
            Item::Opaque => self.write_tag(Tag::Opaque),
        }
        self.stack.pop();
    }

    fn write_plain(&mut self, plain: Plain) {
        match plain {
            Plain::Nil => self.write_tag(Tag::Nil),
            Plain::Boolean(truth) => {
                self.write_tag(Tag::Boolean);
                self.write_number(truth);
            }
            Plain::Number(bits) => {
                self.write_tag(Tag::Number);
                self.write_number(bits);
            }
            Plain::Integer(whole) => {
                self.write_tag(Tag::Integer);
                self.write_number(whole.cast_unsigned());
            }
            Plain::Vector(components) => {
                self.write_tag(Tag::Vector);
                for bits in components {
                    self.write_number(bits);
                }
            }
            Plain::Text(bytes) => self.write_text(bytes),
        }
    }

    /// A long text is read once, however many tables hold it.
    fn write_text(&mut self, bytes: &[u8]) {
        let address: Address = bytes.as_ptr().cast();
        if let Some(&number) = self.texts.get(&address) {
            self.write_tag(Tag::KnownText);
            self.write_number(number);
        } else {
            self.texts.insert(address, self.texts.len() as u32);
            self.write_tag(Tag::NewText);
            self.write_bytes(bytes);
        }
    }

    /// Hashes which object is on top of the stack, and gives it a turn if it is new.
    fn write_reference(&mut self, address: Address) {
        if let Some(name) = self.library.get(&address) {
            self.write_tag(Tag::Library);
            self.write_bytes(name.as_bytes());
            return;
        }
        let next_number = self.objects.len() as u32;
        let number = *self.objects.entry(address).or_insert(next_number);
        if number == next_number {
            self.stack.keep_top(number);
        }
        self.write_tag(Tag::Object);
        self.write_number(number);
    }

    fn write_table(&mut self) {
        let is_frozen = self.stack.is_frozen();
        self.stack.push_metatable();
        if self.stack.top() == Item::Table(self.record_marker) {
            self.stack.pop();
            self.write_tag(Tag::Record);
            return;
        }
        self.write_tag(Tag::Table);
        self.write_value();
        self.write_number(is_frozen);
        for cursor in self.sorted_entries() {
            self.stack.push_entry(cursor);
            self.write_value();
            self.write_value();
        }
        self.write_tag(Tag::End);
    }

    /// The cursors of the entries of the table on top of the stack, in the order of their keys.
    /// An entry whose key has not had its turn is put off until then.
    fn sorted_entries(&mut self) -> Vec<i32> {
        let mut keyed = Vec::new();
        let mut cursor = 0;
        while let Some(next_cursor) = self.stack.push_entry(cursor) {
            self.stack.pop();
            if let Some(key) = self.key_on_top() {
                keyed.push((key, cursor));
            }
            self.stack.pop();
            cursor = next_cursor;
        }
        keyed.sort_unstable();
        keyed.into_iter().map(|(_, cursor)| cursor).collect()
    }

    /// None for a key whose entry cannot be hashed now.
    fn key_on_top(&mut self) -> Option<Key<'a>> {
        let address = match self.stack.top() {
            Item::Plain(plain) => return Some(Key::Plain(plain)),
            Item::Table(address) | Item::Function(address) | Item::Thread(address) => address,
            Item::Opaque => return None,
        };
        if let Some(name) = self.library.get(&address) {
            return Some(Key::Library(name));
        }
        match self.objects.get(&address) {
            Some(&number) if number <= self.current => Some(Key::Object(number)),
            _ => {
                self.awaiting_key.entry(address).or_default().push(self.current);
                None
            }
        }
    }

    /// Hashes the entries that were put off until the object on top of the stack had its turn.
    fn write_entries_under_key(&mut self) {
        for table in self.awaiting_key.remove(&self.stack.top_address()).unwrap_or_default() {
            self.stack.push_value_under_top(table);
            self.write_value();
            self.write_number(table);
        }
        self.write_tag(Tag::End);
    }

    fn write_function(&mut self) {
        self.write_tag(Tag::Function);
        // Which of the prelude's functions it is would change whenever the prelude did.
        let code = self.stack.code_of_function();
        if let Some(file) = str::from_utf8(code.chunk).ok().and_then(file_index) {
            self.write_tag(Tag::ScriptCode);
            self.write_number(file as u64);
            self.write_number(code.index);
            self.stack.push_globals_of_function();
            self.write_value();
        }
        let mut index = 1;
        while self.stack.push_upvalue(index) {
            self.write_value();
            index += 1;
        }
        self.write_tag(Tag::End);
    }

    fn write_thread(&mut self) {
        let thread = self.stack.thread_on_top();
        self.write_tag(Tag::Thread);
        self.write_number(self.stack.is_suspended(thread));
        if !self.stack.is_suspended(thread) {
            return;
        }
        if self.stack.push_body_of_unstarted(thread) {
            self.write_value();
        }
        for frame in self.stack.frames(thread) {
            self.write_frame(frame);
        }
        self.write_tag(Tag::End);
    }

    fn write_frame(&mut self, frame: Frame<'a>) {
        self.write_tag(Tag::Frame);
        let line = self.stack.push_function_of(frame);
        if str::from_utf8(self.stack.code_of_function().chunk).ok().and_then(file_index).is_some() {
            self.write_tag(Tag::ScriptCode);
            self.write_number(line);
        }
        self.write_value();

        let mut index = 1;
        while self.stack.push_argument(frame, index) {
            self.write_value();
            index += 1;
        }
        self.write_tag(Tag::End);

        let mut index = 1;
        while self.stack.push_local(frame, index) {
            self.write_value();
            index += 1;
        }
        self.write_tag(Tag::End);
    }
}

#[cfg(test)]
mod tests;
