//! The classes of ship that several plugins treat specially. A type's `class` may be any word.

use sortie_abi::data::Name;

/// A ship that flies at a capital ship and blows up on it.
pub const TORPEDO: Name = Name::new("torpedo");
