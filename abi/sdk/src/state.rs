//! Puts simulation state that is kept outside columns into the state hash.
//!
//! ```
//! use sortie_sdk::{prelude::*, state::provide_state};
//! use std::{cell::RefCell, rc::Rc};
//!
//! fn start(host: &Host) -> Result {
//!     let queue = Rc::new(RefCell::new(Vec::<Object>::new()));
//!     provide_state(host, "my_mod.queue", move |state| {
//!         state.slice(&queue.borrow());
//!     })
//! }
//! ```

use crate::{
    host::Host,
    math::{Place, ToAbi, Vector},
};
use sortie_abi::{
    abi_stable::std_types::RVec,
    bytemuck::{self, Pod},
    call::Result,
    data::{Event, Fields, Value},
    host::systems::{HiddenState, HiddenStateRef},
};

/// Writes state as bytes that are the same on every system. Lists and texts carry their lengths, so that two different
/// states never give the same bytes.
#[derive(Default)]
pub struct StateWriter(Vec<u8>);

impl StateWriter {
    /// Plain data: a number of a fixed width, an [`Object`](sortie_abi::data::Object), a name, or a `plain!` struct.
    pub fn plain<T: Pod>(&mut self, value: &T) -> &mut Self {
        self.0.extend_from_slice(bytemuck::bytes_of(value));
        self
    }

    /// A list of plain data.
    pub fn slice<T: Pod>(&mut self, values: &[T]) -> &mut Self {
        self.count(values.len());
        self.0.extend_from_slice(bytemuck::cast_slice(values));
        self
    }

    /// A length or an index.
    pub fn count(&mut self, count: usize) -> &mut Self {
        self.plain(&(count as u64))
    }

    /// True or false.
    pub fn flag(&mut self, flag: bool) -> &mut Self {
        self.plain(&u8::from(flag))
    }

    /// Any text.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.slice(text.as_bytes())
    }

    /// A position, direction or velocity.
    pub fn vector(&mut self, vector: &Vector) -> &mut Self {
        self.plain(&vector.abi())
    }

    /// A position with a rotation.
    pub fn place(&mut self, place: &Place) -> &mut Self {
        self.plain(&place.abi())
    }

    /// Each item in turn, as `write` writes it. The order must be the same on every system, as a hash map's is not.
    pub fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) -> &mut Self {
        for item in items {
            self.flag(true);
            write(self, item);
        }
        self.flag(false)
    }

    /// A loose value, with all that it holds.
    pub fn value(&mut self, value: &Value) -> &mut Self {
        match value {
            Value::None => self.plain(b"-"),
            Value::Bool(flag) => self.plain(b"b").flag(*flag),
            Value::Int(whole) => self.plain(b"i").plain(whole),
            Value::Number(number) => self.plain(b"n").plain(number),
            Value::Text(text) => self.plain(b"t").text(text),
            Value::Object(object) => self.plain(b"o").plain(object),
            Value::Vector(vector) => self.plain(b"v").plain(vector),
            Value::List(items) => self.plain(b"l").list(items, |state, item| {
                state.value(item);
            }),
            Value::Table(fields) => self.plain(b"f").fields(fields),
        }
    }

    /// Named values.
    pub fn fields(&mut self, fields: &Fields) -> &mut Self {
        self.list(&fields.0, |state, field| {
            state.text(&field.key).value(&field.value);
        })
    }

    /// An event, with every field. A field that a later release adds to the event would change the bytes, so a plugin
    /// whose recordings are to last writes only the fields that it uses.
    pub fn event(&mut self, event: &Event) -> &mut Self {
        self.text(&event.name).fields(&event.fields)
    }

    /// The bytes, as [`HiddenState::bytes`] returns them.
    pub fn finish(self) -> RVec<u8> {
        self.0.into()
    }
}

/// Has the state hash cover whatever `write` writes. The name starts with the plugin's id.
pub fn provide_state(host: &Host, name: &str, write: impl Fn(&mut StateWriter) + 'static) -> Result {
    host.provide(name, HiddenStateRef::of(Written(write)))
}

struct Written<F>(F);

impl<F: Fn(&mut StateWriter) + 'static> HiddenState for Written<F> {
    fn bytes(&self) -> Result<RVec<u8>> {
        let mut state = StateWriter::default();
        (self.0)(&mut state);
        Ok(state.finish())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(texts: &[&str]) -> RVec<u8> {
        let mut state = StateWriter::default();
        state.list(texts, |state, text| {
            state.text(text);
        });
        state.finish()
    }

    #[test]
    fn the_same_letters_cut_differently_give_different_bytes() {
        assert_ne!(texts(&["ab", "c"]), texts(&["a", "bc"]));
        assert_ne!(texts(&[""]), texts(&[]));
    }

    #[test]
    fn a_length_takes_eight_bytes_on_every_system() {
        assert_eq!(texts(&["a"]), [1, 1, 0, 0, 0, 0, 0, 0, 0, b'a', 0][..]);
    }
}
