//! Light from beyond the edges of the view, which picks the outline of a small ship out of a dark sky.

use crate::draw_list::DrawList;
use sortie_sdk::{paint::mask, prelude::*};

/// The way to each light, in the camera's frame.
const DIRECTIONS: [[f64; 3]; 2] = [[-0.75, -0.65, 0.1], [0.9, 0.35, 0.25]];
const COLOUR: [f32; 3] = [0.62, 0.64, 0.72];

/// Only a pilot in a cockpit has it.
pub fn draw(list: &mut DrawList) {
    if list.camera.inside == Object::NONE {
        return;
    }
    for direction in DIRECTIONS {
        let toward = list.camera.pose.rotation.na() * Vector::from(direction).normalize();
        list.add_far_light(toward, COLOUR, mask::SECOND_FILL);
    }
}
