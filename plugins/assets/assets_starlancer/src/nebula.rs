//! The retail skies: a dome of plain colours, and a patch of it that has a nebula's picture.

use crate::catalogue::PREFIX;
use image::{ImageFormat, ImageReader, Limits, RgbImage};
use sortie_sdk::{
    abi::host::model::{Blend, Finish, Level, Material, Part, Surface, Vertex},
    bytes::Bytes,
    libm,
    prelude::*,
};
use std::{
    f64::consts::{FRAC_PI_2, TAU},
    io::Cursor,
};

/// The picture that the dome takes its colours from.
pub const COLOURS: &str = "starref12.tga";
/// The ending of a model that [`model`] makes.
pub const ENDING: &str = "nebula";
const LONGEST_SIDE: u32 = 4096;
const RADIUS: f64 = 5000.0;
/// How many vertices each mesh has, across and down.
const DOME_GRID: [u32; 2] = [15, 8];
const PATCH_GRID: [u32; 2] = [11, 11];

pub struct Nebula {
    /// The colour of its light.
    pub light: [f64; 3],
    /// How wide it is, in degrees.
    size: f64,
    /// The free dome that is most like it, for an install that lacks its picture.
    pub stand_in: &'static str,
}

pub const NEBULAE: [Nebula; 7] = [
    Nebula { light: [0.24, 0.5, 1.0], size: 90.0, stand_in: "halcyon" },
    Nebula { light: [0.0, 1.0, 0.8], size: 90.0, stand_in: "verdigris" },
    Nebula { light: [0.33, 0.46, 1.0], size: 90.0, stand_in: "halcyon" },
    Nebula { light: [0.74, 1.0, 0.32], size: 90.0, stand_in: "verdigris" },
    Nebula { light: [0.0, 0.75, 1.0], size: 90.0, stand_in: "halcyon" },
    Nebula { light: [0.92, 0.66, 0.33], size: 72.0, stand_in: "ember" },
    Nebula { light: [0.0, 1.0, 1.0], size: 90.0, stand_in: "verdigris" },
];

/// The name in the cache of the picture of the nebula with a number.
pub fn texture(number: usize) -> String {
    format!("neb{:02}", number + 1)
}

fn read_colours(file: &Bytes) -> Result<RgbImage> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(LONGEST_SIDE);
    limits.max_image_height = Some(LONGEST_SIDE);
    let mut reader = ImageReader::with_format(Cursor::new(file.all), ImageFormat::Tga);
    reader.limits(limits);
    let picture = reader.decode().map_err(|cause| file.fault(0, cause))?.into_rgb8();
    if picture.is_empty() {
        return Err(file.fault(12, "the picture has no pixels"));
    }
    Ok(picture)
}

/// A part that is a grid on the sky. `point` gives the direction and the colour at shares of the way across and down.
fn grid(name: &str, material: u32, [columns, rows]: [u32; 2], point: impl Fn(f64, f64) -> (Vector, [u8; 3])) -> Part {
    let mut surface = Surface { material, ..Surface::default() };
    for row in 0..rows {
        for column in 0..columns {
            let across = f64::from(column) / f64::from(columns - 1);
            let down = f64::from(row) / f64::from(rows - 1);
            let (direction, [red, green, blue]) = point(across, down);
            let outward = direction.normalize();
            surface.vertices.push(Vertex {
                position: (outward * RADIUS).cast().into(),
                normal: (-outward).cast().into(),
                uv: [across as f32, down as f32],
                tint: [red, green, blue, u8::MAX],
                baked: [0, 0, 0, u8::MAX],
            });
            if row > 0 && column > 0 {
                let last = row * columns + column;
                let first = last - columns - 1;
                surface.indices.extend([first, last, first + 1, first, last - 1, last]);
            }
        }
    }
    let level = Level { distance: f32::MAX, surfaces: vec![surface].into() };
    Part { name: name.into(), parent: -1, rest: Place::identity().abi(), levels: vec![level].into(), ..Part::default() }
}

/// The dome of the nebula with a number, from the file [`COLOURS`].
pub fn model(number: usize, colours: &Bytes) -> Result<Model> {
    let colours = read_colours(colours)?;
    let dome = grid("dome", 0, DOME_GRID, |across, down| {
        let pixel = |share: f64, side: u32| (share * f64::from(side - 1)) as u32;
        let direction = Vector::new(libm::sin(TAU * across), 5.0 * (down - 0.5), libm::cos(TAU * across));
        (direction, colours.get_pixel(pixel(across, colours.width()), pixel(down, colours.height())).0)
    });

    let size = NEBULAE.get(number).unwrap_or(&NEBULAE[0]).size.to_radians();
    let mut patch = grid("nebula", 1, PATCH_GRID, |across, down| {
        (about_x(size * (across - 0.5)) * about_y(size * (down - 0.5)) * Vector::z(), [u8::MAX; 3])
    });
    patch.rest = place(Vector::zeros(), about_y(-FRAC_PI_2)).abi();

    let plain =
        Material { colour: [1.0; 4], finish: Finish(Finish::UNLIT.0 | Finish::TWO_SIDED.0), ..Material::default() };
    let texture = format!("textures/{PREFIX}{}.png", texture(number)).into();
    let cloud = Material { texture, blend: Blend::ADD, ..plain.clone() };
    Ok(Model { parts: vec![dome, patch].into(), materials: vec![plain, cloud].into(), ..Model::default() })
}
