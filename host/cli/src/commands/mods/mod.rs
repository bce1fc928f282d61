//! `sortie mod`: the tools that make, pack, install, list and remove mods. None of them opens a mod's library.

mod install;
mod list;
mod new;
mod pack;

pub use install::{install, remove};
pub use list::list;
pub use new::new;
pub use pack::pack;
