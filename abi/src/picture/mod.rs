//! How plugins put things on the screen.

pub mod canvas;
pub mod forecast;
pub mod gpu;
pub mod painter;
pub mod render_pass;
pub mod scene;
