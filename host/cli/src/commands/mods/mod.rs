//! `sortie mod`: the tools that make, pack, install, list and remove mods. Only `pack` and `sdk` open a library, and
//! only of a mod that has been named or approved.

mod install;
mod list;
mod new;
mod pack;
mod sdk;
mod sets;
mod voices;

pub use install::{install, remove};
pub use list::list;
pub use new::new;
pub use pack::{manifest_of, pack, write_zip};
pub use sdk::refresh_sdk;
pub use sets::set;
pub use voices::voices;
