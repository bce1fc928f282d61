//! A model's lights. The steady ones are baked into its vertices.

use crate::{
    assembly::{Assembly, Piece},
    formats::shp::Attachment,
};
use sortie_sdk::{abi::host::model::Lamp, math::locate, prelude::*};

/// By id. Only the first four are ever baked.
const COLOURS: [[f32; 3]; 6] =
    [[0.0, 0.0, 1.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 1.0], [1.0; 3]];
const BAKED: usize = 4;
/// The most steady lights times vertices.
const MOST_BAKING: usize = 100_000_000;

/// The most that a lamp's brightness, range or flare may be.
const MOST_FOR_A_LAMP: f64 = 1e7;

/// A light that does not blink.
pub struct SteadyLight {
    position: Vector,
    colour: Vector,
    reach: f64,
    /// It only shines on parts that are as damaged as its own.
    pub is_damaged: bool,
}

impl SteadyLight {
    /// The same light, in another frame.
    pub fn seen_from(&self, to_frame: &Place) -> Self {
        Self { position: locate(to_frame, self.position), ..*self }
    }

    /// The colour that it adds to a point of a surface.
    pub fn falling_on(&self, position: Vector, normal: Vector) -> Vector {
        let toward = self.position - position;
        let distance = toward.norm().max(1e-9);
        let left = (1.0 - distance / self.reach).max(0.0);
        self.colour * (normal.dot(&toward) / distance).max(0.0) * left * left
    }
}

fn is_baked(light: &Attachment) -> bool {
    let is_steady = light.blink.on == 0 && light.blink.off == 0;
    is_steady && light.id < BAKED && light.brightness > 0.0 && light.range > 0.0
}

/// The lights to bake, in the model's frame.
pub fn steady(assembly: &Assembly) -> Result<Vec<SteadyLight>> {
    let mut lights = Vec::new();
    for (index, piece) in assembly.pieces.iter().enumerate() {
        let frame = assembly.place(index);
        for light in piece.attachments(Attachment::LIGHT).filter(|light| is_baked(light)) {
            lights.push(SteadyLight {
                position: locate(&frame, light.position.into()),
                colour: Vector::from(COLOURS[light.id].map(f64::from)) * light.brightness,
                reach: light.brightness * light.range,
                is_damaged: piece.part().is_damaged,
            });
        }
    }
    let levels = assembly.pieces.iter().flat_map(|piece| &piece.part().levels);
    let vertices: usize = levels.map(|level| level.vertices.len()).sum();
    if lights.len() * (vertices + assembly.pieces.len()) > MOST_BAKING {
        let error = Error::new(format_args!("its steady lights times its vertices are over {MOST_BAKING}"));
        return Err(error.help("use fewer."));
    }
    Ok(lights)
}

/// Every light of a piece, which is the model's part with this index.
pub fn all(piece: &Piece, part: usize) -> impl Iterator<Item = Lamp> {
    let amount = |number: f64| number.clamp(0.0, MOST_FOR_A_LAMP) as f32;
    piece.attachments(Attachment::LIGHT).map(move |light| Lamp {
        part: part as u32,
        position: Vector::from(light.position).abi(),
        colour: COLOURS.get(light.id).copied().unwrap_or_default(),
        brightness: amount(light.brightness),
        range: amount(light.range),
        flare: if light.size[0] > 0.0 { amount(light.size[1]) } else { 0.0 },
        on: light.blink.on,
        off: light.blink.off,
        phase: light.blink.phase,
        ..Lamp::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_way_to_its_reach_a_light_is_a_quarter_as_bright_on_what_faces_it() {
        let light = SteadyLight { position: Vector::zeros(), colour: Vector::x(), reach: 100.0, is_damaged: false };
        assert_eq!(light.falling_on(Vector::z() * 50.0, -Vector::z()), Vector::x() * 0.25);
        assert_eq!(light.falling_on(Vector::z() * 50.0, Vector::z()), Vector::zeros());
        assert_eq!(light.falling_on(Vector::z() * 150.0, -Vector::z()), Vector::zeros());
    }
}
