//! The column `fitness`: how well each faculty of a ship works, beside the usual.
//!
//! A row holds how far each factor is above 1, so a new ship's are all 1. At -1 a faculty is lost.

pub use super::devices::{ENGINES, GUNS, SHIELDS};

/// Multiplies its fastest turns. [`ENGINES`] multiplies its speed, [`GUNS`] the recharging of its guns and the
/// fire of its turrets, and [`SHIELDS`] the recharging of its shields.
pub const STEERING: usize = 3;
/// Multiplies how fast its missiles lock. With none, no missile leaves.
pub const RACKS: usize = 4;
/// Multiplies how far its radar and its targeting reach.
pub const SIGHT: usize = 5;
/// Multiplies what its guns and turrets deal.
pub const SHOTS: usize = 6;
/// Below 1 it has no blind fire, and with none no missile locks.
pub const COMPUTER: usize = 7;

/// A row. The indices that have no name are spare.
pub type Fitness = [f32; 16];
