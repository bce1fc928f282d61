//! `serve` and `join`.

mod join;
mod serve;
mod server_file;
mod terminal;

pub use join::join;
pub use serve::serve;
