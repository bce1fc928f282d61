//! `serve` and `join`.

mod join;
mod serve;
pub mod server_file;
mod terminal;

pub use join::join;
pub use serve::{check_server_file, serve};
