//! Heights and colours from images. The top of an image is toward +Z, as on a map.

use crate::{file::TerrainFile, height_field::HeightField, shaping};
use flate2::read::GzDecoder;
use image::{DynamicImage, ImageBuffer, ImageFormat, ImageReader, Luma, RgbImage};
use sortie_sdk::prelude::*;
use std::{
    borrow::Cow,
    fmt::Display,
    io::{Cursor, Read},
};

/// In pixels.
const SHORTEST_SIDE: u32 = 2;
const LONGEST_SIDE: u32 = 8193;
/// The bytes of an image's file that are enough for its header and its footer.
const HEADER_ROOM: u64 = 1 << 20;
/// The bytes of the biggest TGA that is allowed, at four a pixel.
const LARGEST_FILE: u64 = 4 * LONGEST_SIDE as u64 * LONGEST_SIDE as u64 + HEADER_ROOM;
const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];

fn damaged(path: &str, cause: impl Display) -> Error {
    let error = Error::new(format_args!("{path} is cut short, damaged or not an image: {cause}"));
    error.help("save it again, as PNG or TGA.")
}

/// At most so many bytes of what a gzip file holds. Any other file comes back whole.
fn unpacked<'a>(path: &str, file: &'a [u8], most: u64) -> Result<Cow<'a, [u8]>> {
    if !file.starts_with(&GZIP_SIGNATURE) {
        return Ok(file.into());
    }
    let mut bytes = Vec::new();
    GzDecoder::new(file).take(most).read_to_end(&mut bytes).map_err(|cause| damaged(path, cause))?;
    Ok(bytes.into())
}

/// A TGA has no signature, so whatever has none is taken for one.
fn reader(bytes: &[u8]) -> ImageReader<Cursor<&[u8]>> {
    ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes).unwrap_or(ImageFormat::Tga))
}

/// Its size is checked before any room is made for its pixels.
fn decode(path: &str, file: &[u8]) -> Result<DynamicImage> {
    let header = unpacked(path, file, HEADER_ROOM)?;
    let (width, height) = reader(&header).into_dimensions().map_err(|cause| damaged(path, cause))?;
    if width.min(height) < SHORTEST_SIDE || width.max(height) > LONGEST_SIDE {
        let error = Error::new(format_args!("{path} is {width} by {height} pixels"));
        return Err(error.help(format_args!("make each side from {SHORTEST_SIDE} to {LONGEST_SIDE} pixels long.")));
    }
    let whole = unpacked(path, file, LARGEST_FILE)?;
    let mut reader = reader(&whole);
    reader.no_limits();
    reader.decode().map_err(|cause| damaged(path, cause))
}

pub fn read(host: &Host, path: &Located<String>) -> Result<DynamicImage> {
    let file = host.files.bytes(path.value.as_str().into()).map_err(|error| error.at(path.span))?;
    decode(&path.value, &file).map_err(|error| error.at(path.span))
}

pub fn read_heights(host: &Host, file: &TerrainFile, path: &Located<String>) -> Result<HeightField> {
    let image = read(host, path)?.into_luma16();
    shaping::make_field(host, file, image.width() as usize, image.height() as usize, |row| shares_of_row(&image, row))
}

/// A row of heights, counted from the bottom of their image, as shares of the greatest.
pub fn shares_of_row(image: &ImageBuffer<Luma<u16>, Vec<u16>>, row: usize) -> Vec<f32> {
    let columns = image.width() as usize;
    let from_top = image.height() as usize - 1 - row;
    let pixels = &image.as_raw()[from_top * columns..][..columns];
    pixels.iter().map(|&pixel| f32::from(pixel) / f32::from(u16::MAX)).collect()
}

/// If the heights come from an image too, the two must be of one size.
pub fn read_colours(host: &Host, file: &TerrainFile, path: &Located<String>, field: &HeightField) -> Result<RgbImage> {
    let image = read(host, path)?;
    let width = image.width() as usize;
    let height = image.height() as usize;
    if let Some(heights) = &file.heights
        && (width != field.columns || height != field.rows)
    {
        let error = Error::new(format_args!(
            "{} is {width} by {height} pixels, but {} is {} by {}",
            path.value, heights.value, field.columns, field.rows
        ));
        return Err(error.help("save both at one size.").at(path.span));
    }
    Ok(image.into_rgb8())
}

#[cfg(test)]
mod tests {
    use super::*;
    use flate2::{Compression, write::GzEncoder};
    use std::io::Write;

    /// An uncompressed grey TGA, with its top row first.
    fn tga(width: u8, height: u8, pixels: &[u8]) -> Vec<u8> {
        let header = [0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, width, 0, height, 0, 8, 0x20];
        [&header, pixels].concat()
    }

    #[test]
    fn a_tga_reads_the_same_packed_or_not() {
        let plain = tga(2, 2, &[1, 2, 3, 4]);
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(&plain).unwrap();
        for file in [packer.finish().unwrap(), plain] {
            assert_eq!(decode("a", &file).unwrap().into_luma8().into_raw(), [1, 2, 3, 4]);
        }
    }

    #[test]
    fn an_image_of_one_row_has_no_cells_and_is_refused() {
        assert_eq!(decode("a", &tga(2, 1, &[1, 2])).unwrap_err().message, "a is 2 by 1 pixels");
    }
}
