//! Decodes DirectDraw Surface files, of which only the first picture's largest level is used.

use image::{Rgba, RgbaImage};
use image_dds::{
    ImageFormat, Surface, dds_image_format,
    ddsfile::{D3DFormat, Dds},
};
use sortie_sdk::prelude::*;

/// What such a file starts with.
pub const SIGNATURE: &[u8] = b"DDS ";

pub fn decode(bytes: &[u8], longest_side: u32) -> Result<RgbaImage> {
    let file = Dds::read(bytes).map_err(Error::new)?;
    let (width, height) = (file.get_width(), file.get_height());
    if width.max(height) > longest_side {
        return Err(Error::new("it is too large"));
    }
    let has_spare_byte = file.get_d3d_format() == Some(D3DFormat::X8R8G8B8);
    let image_format = match dds_image_format(&file) {
        Ok(format) => format,
        Err(_) if has_spare_byte => ImageFormat::Bgra8Unorm,
        Err(_) => return Err(Error::new("its pixels are not in BC1 to BC7, or in plain RGB or RGBA")),
    };
    let surface = Surface { width, height, depth: 1, layers: 1, mipmaps: 1, image_format, data: &file.data };
    let pixels = surface.decode_rgba8().map_err(Error::new)?.data;
    let mut picture = RgbaImage::from_raw(width, height, pixels).ok_or_else(|| Error::new("it is cut short"))?;

    let is_normal_map = matches!(image_format, ImageFormat::BC5RgUnorm | ImageFormat::BC5RgSnorm);
    for Rgba([red, green, blue, alpha]) in picture.pixels_mut() {
        if has_spare_byte {
            *alpha = u8::MAX;
        }
        if is_normal_map {
            *blue = third_axis(*red, *green);
        }
    }
    Ok(picture)
}

/// BC5 keeps two axes of a normal. The third makes its length 1.
fn third_axis(red: u8, green: u8) -> u8 {
    let [x, y] = [red, green].map(|channel| f32::from(channel) / 127.5 - 1.0);
    let z = (1.0 - x * x - y * y).max(0.0).sqrt();
    ((z + 1.0) * 127.5).round() as u8
}
