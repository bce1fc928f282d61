//! Heights and colours from images. The top of an image is toward +Z, as on a map.

use crate::{field::Field, file::TerrainFile, shaping};
use flate2::read::GzDecoder;
use image::{DynamicImage, ImageFormat, ImageReader, RgbImage};
use sortie_sdk::prelude::*;
use std::io::{Cursor, Read};

const LONGEST_SIDE: u32 = 8193;
/// The biggest TGA of that size, with room for its header and footer.
const MOST_UNPACKED: u64 = 4 * LONGEST_SIDE as u64 * LONGEST_SIDE as u64 + (1 << 20);
const GZIP: [u8; 2] = [0x1f, 0x8b];

fn read(host: &Host, Located { value: path, span }: &Located<String>) -> Result<DynamicImage> {
    let damaged = |cause: &dyn std::fmt::Display| {
        let error = Error::new(format_args!("{path} is cut short, damaged or not an image: {cause}"));
        error.help("save it again, as PNG or TGA.").at(*span)
    };
    let file = host.files.bytes(path.as_str().into()).map_err(|error| error.at(*span))?;
    let unpacked = |most: u64| {
        let mut bytes = Vec::new();
        GzDecoder::new(&file[..]).take(most).read_to_end(&mut bytes).map(|_| bytes).map_err(|cause| damaged(&cause))
    };
    // A TGA has no signature, so whatever has none is taken for one.
    fn reader(bytes: &[u8]) -> ImageReader<Cursor<&[u8]>> {
        ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes).unwrap_or(ImageFormat::Tga))
    }
    let head = file.starts_with(&GZIP).then(|| unpacked(1 << 20)).transpose()?;
    let (width, height) =
        reader(head.as_deref().unwrap_or(&file)).into_dimensions().map_err(|cause| damaged(&cause))?;
    if width.min(height) < 2 || width.max(height) > LONGEST_SIDE {
        let error = Error::new(format_args!("{path} is {width} by {height} pixels"));
        return Err(error.help(format_args!("make each side from 2 to {LONGEST_SIDE} pixels long.")).at(*span));
    }
    let whole = head.map(|_| unpacked(MOST_UNPACKED)).transpose()?;
    let mut reader = reader(whole.as_deref().unwrap_or(&file));
    reader.no_limits();
    reader.decode().map_err(|cause| damaged(&cause))
}

pub fn heights(host: &Host, file: &TerrainFile, path: &Located<String>) -> Result<Field> {
    let image = read(host, path)?.into_luma16();
    let (columns, rows) = (image.width() as usize, image.height() as usize);
    shaping::finish(host, file, [columns, rows], |row| {
        let pixels = &image.as_raw()[(rows - 1 - row) * columns..][..columns];
        pixels.iter().map(|&pixel| f32::from(pixel) / f32::from(u16::MAX)).collect()
    })
}

pub fn colours(host: &Host, file: &TerrainFile, path: &Located<String>, field: &Field) -> Result<RgbImage> {
    let image = read(host, path)?;
    let (width, height, Field { columns, rows, .. }) = (image.width() as usize, image.height() as usize, field);
    match &file.heights {
        Some(heights) if (width, height) != (*columns, *rows) => {
            let (colours, heights) = (&path.value, &heights.value);
            let error = format_args!("{colours} is {width} by {height} pixels, but {heights} is {columns} by {rows}");
            Err(Error::new(error).help("save both at one size.").at(path.span))
        }
        _ => Ok(image.into_rgb8()),
    }
}
