//! What the renderer needs of the rest of the host, which implements these traits.

use sortie_files::Tree;
use sortie_sdk::{abi::call::Implementation, prelude::*};

/// What there is to draw with: files, models, and the text behind names.
pub trait Resources {
    /// The game's files, with each mod's laid over them.
    fn tree(&self) -> &Tree;
    /// A TOML file of the tree with its patches merged, whose keys are declared in `scope`.
    fn read_document(&self, path: &str, scope: &str) -> Result<Node>;
    /// Every model that has been loaded.
    fn models(&self) -> Vec<&'static Model>;
    /// The name of a text, which [`Resources::text_of`] then knows.
    fn intern(&self, text: &str) -> Name;
    /// An interned name's text, or nothing.
    fn text_of(&self, name: Name) -> &'static str;
    /// Tells the player of a problem that the game carries on from.
    fn warn(&self, problem: &Error);
}

/// The list of a mission's implementations, through which plugins find the renderer's.
pub trait Directory {
    /// Lists one of the host's own implementations.
    fn offer<I: Interface>(&self, name: &str, rank: i32, implementation: Implementation<I>) -> Result;
    /// Each implementation in force of an interface.
    fn all<I: Interface>(&self) -> Vec<I>;
}
