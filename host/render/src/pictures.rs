//! Pictures in memory: decoded from files or made by plugins, and shrunk into mip levels.

use crate::dds;
use image::{ImageFormat, ImageReader, Limits, Rgba, RgbaImage};
use sortie_sdk::prelude::*;
use std::io::Cursor;

/// In pixels.
const LONGEST_SIDE: u32 = 8192;
/// The endings of the files that [`decode`] reads.
pub const PICTURE_ENDINGS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "tga", "dds"];

/// Decodes a picture's file. `name` is its path, or its name inside a model.
pub fn decode(name: &str, bytes: &[u8]) -> Result<RgbaImage> {
    let decoded =
        if bytes.starts_with(dds::SIGNATURE) { dds::decode(bytes, LONGEST_SIDE) } else { decode_common(name, bytes) };
    decoded.map_err(|cause| {
        Error::new(format_args!("{name} is not a usable picture: {}", cause.message))
            .help(format!("save it as PNG, JPEG, WebP, TGA or DDS, at most {LONGEST_SIDE} pixels a side."))
    })
}

fn decode_common(name: &str, bytes: &[u8]) -> Result<RgbaImage> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(LONGEST_SIDE);
    limits.max_image_height = Some(LONGEST_SIDE);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(Error::new)?;
    // TGA has no signature, so only its name tells.
    if reader.format().is_none() && name.to_lowercase().ends_with(".tga") {
        reader.set_format(ImageFormat::Tga);
    }
    reader.limits(limits);
    Ok(reader.decode().map_err(Error::new)?.into_rgba8())
}

/// A picture that a plugin has made, from rows of this width. Pixels that do not fill a last row are left out.
pub fn from_pixels(width: u32, pixels: Vec<[u8; 4]>) -> Result<RgbaImage> {
    let unusable = || Error::new("a texture is empty, or too large");
    let rows = pixels.len().checked_div(width as usize).ok_or_else(unusable)?;
    if rows == 0 || rows > LONGEST_SIDE as usize || width > LONGEST_SIDE {
        return Err(unusable());
    }
    RgbaImage::from_raw(width, rows as u32, pixels.into_flattened()).ok_or_else(unusable)
}

pub fn white_pixel() -> RgbaImage {
    RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4]))
}

/// A picture at each size down to one pixel. A software driver is far slower at making these.
pub fn mip_levels(picture: RgbaImage) -> Vec<RgbaImage> {
    std::iter::successors(Some(picture), halved).collect()
}

/// A picture in which each pixel is the mean of four, unless it is down to one pixel.
fn halved(picture: &RgbaImage) -> Option<RgbaImage> {
    let (width, height) = picture.dimensions();
    if width.max(height) <= 1 {
        return None;
    }
    let mean = |x: u32, y: u32| {
        // A side that is down to one pixel uses that twice.
        let right = (2 * x + 1).min(width - 1);
        let below = (2 * y + 1).min(height - 1);
        let four = [picture[(2 * x, 2 * y)], picture[(right, 2 * y)], picture[(2 * x, below)], picture[(right, below)]];
        Rgba(std::array::from_fn(|channel| {
            let sum: u16 = four.iter().map(|pixel| u16::from(pixel[channel])).sum();
            ((sum + 2) / 4) as u8
        }))
    };
    Some(RgbaImage::from_fn((width / 2).max(1), (height / 2).max(1), mean))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plugins_picture_has_only_whole_rows_and_is_neither_empty_nor_huge() {
        assert_eq!(from_pixels(3, vec![[0; 4]; 8]).unwrap().dimensions(), (3, 2));
        for (width, count) in [(0, 4), (4, 0), (4, 3), (u32::MAX, 4), (1, 8193), (8193, 8193)] {
            assert!(from_pixels(width, vec![[0; 4]; count]).is_err(), "{count} pixels in rows of {width}");
        }
    }

    #[test]
    fn each_mip_level_is_half_the_last_and_holds_its_mean() {
        let stripes = RgbaImage::from_fn(8, 2, |x, _| Rgba([if x % 2 == 0 { 100 } else { 200 }; 4]));
        let levels = mip_levels(stripes);
        let sizes: Vec<_> = levels.iter().map(RgbaImage::dimensions).collect();
        assert_eq!(sizes, [(8, 2), (4, 1), (2, 1), (1, 1)]);
        assert_eq!(levels[3][(0, 0)], Rgba([150; 4]));
    }
}
