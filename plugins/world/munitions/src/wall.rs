//! A mission's wall ends the rounds that reach it, but for flak. The plugin `arena` raises it.

use crate::round_list::RoundList;
use sortie_sdk::{
    munition::{Nature, position_at},
    prelude::*,
};

/// The name of the object at the wall's middle, and of the column that holds its radius.
pub const WALL: &str = "sortie.wall";

pub fn end_rounds(view: &View, radii: Column<f64>, list: &mut RoundList) {
    let Some(wall) = view.find(WALL) else { return };
    let centre = view.position(wall);
    let radius = radii.read(view, wall);
    for (index, live) in list.rounds.iter_mut().enumerate() {
        let from_centre = position_at(&live.round, view.tick().into()) - centre;
        let is_leaving = from_centre.norm() > radius && from_centre.dot(&live.round.velocity.na()) > 0.0;
        if is_leaving && !live.munition.stats.nature.has(Nature::FLAK) {
            live.is_over = true;
            list.active.push(index);
        }
    }
}
