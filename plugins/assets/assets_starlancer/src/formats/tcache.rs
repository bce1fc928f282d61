//! The cache of textures, and the palettes that they are indexed into.

use super::{Palette, check_size, stream::Stream};
use image::{Rgba, RgbaImage};
use serde::Serialize;
use sortie_sdk::{bytes::Bytes, prelude::*};

pub const VERSION: u32 = 102;
const HEADER_SIZE: usize = 12;
const ENTRY_SIZE: usize = 240;
const MOST_ENTRIES: usize = 1000;
/// Where an entry has its picture's width, and the offset of its pixels.
const WIDTH_IN_ENTRY: usize = 0x40;
const OFFSET_IN_ENTRY: usize = 0xE0;

#[derive(Serialize)]
pub struct Texture {
    pub name: String,
    pub width: usize,
    pub height: usize,
    pub bytes_a_pixel: usize,
    pub offset: usize,
    #[serde(skip)]
    pub listed_at: usize,
    masks: Masks,
    brightness: f64,
    contrast: f64,
}

/// The bits of a pixel that hold each of its channels. A dump shows it as a list of its five fields.
#[derive(Clone, Copy, Serialize)]
#[serde(into = "[u32; 5]")]
struct Masks {
    index: u32,
    red: u32,
    green: u32,
    blue: u32,
    alpha: u32,
}

impl From<Masks> for [u32; 5] {
    fn from(masks: Masks) -> Self {
        [masks.index, masks.red, masks.green, masks.blue, masks.alpha]
    }
}

pub struct Cache {
    stream: Stream,
    pub textures: Vec<Texture>,
}

impl Cache {
    pub fn open(stream: Stream) -> Result<Self> {
        let header = stream.read(0, HEADER_SIZE, "the header")?;
        let header = Bytes::new(&stream.name, &header);
        let version = header.u32(0);
        let count = header.size(4);
        if version != VERSION || count > MOST_ENTRIES {
            let cause = format_args!(
                "a texture cache has version {VERSION} and up to {MOST_ENTRIES} entries, not {version} and {count}"
            );
            return Err(stream.fault(0, cause));
        }
        let directory = stream.read(0, HEADER_SIZE + count * ENTRY_SIZE, "the directory")?;
        let entries = Bytes::new(&stream.name, &directory).records(HEADER_SIZE, count, ENTRY_SIZE, "the directory")?;
        let textures = entries.map(|entry| Texture::read(&entry, &stream)).collect::<Result<_>>()?;
        Ok(Self { stream, textures })
    }

    /// The texture with a name, which is given in lower case.
    pub fn find(&self, name: &str) -> Option<&Texture> {
        self.textures.iter().find(|texture| texture.name.to_lowercase() == name)
    }

    /// A texture at its full size.
    pub fn picture(&self, texture: &Texture, palette: &Palette) -> Result<RgbaImage> {
        let bytes = self.stream.read(texture.offset, texture.length(), &texture.name)?;
        let pixel = |x: u32, y: u32| {
            let at = (y as usize * texture.width + x as usize) * texture.bytes_a_pixel;
            let stored = &bytes[at..at + texture.bytes_a_pixel];
            texture.colour(Bytes::new("", stored).u32(0), palette)
        };
        Ok(RgbaImage::from_fn(texture.width as u32, texture.height as u32, pixel))
    }
}

impl Texture {
    /// Reads an entry of the directory, and checks that its pixels are in the file.
    fn read(entry: &Bytes, stream: &Stream) -> Result<Self> {
        let texture = Self {
            name: entry.text(0x48, 32),
            width: entry.size(WIDTH_IN_ENTRY),
            height: entry.size(0x44),
            bytes_a_pixel: entry.size(0),
            offset: entry.size(OFFSET_IN_ENTRY),
            listed_at: entry.start,
            masks: Masks {
                index: entry.u32(0x04),
                red: entry.u32(0x10),
                green: entry.u32(0x1C),
                blue: entry.u32(0x28),
                alpha: entry.u32(0x34),
            },
            brightness: entry.float(0xE4),
            contrast: entry.float(0xE8),
        };
        check_size(entry, WIDTH_IN_ENTRY, texture.width, texture.height)?;
        let what = format!("the texture {:?}", texture.name);
        if !(1..=4).contains(&texture.bytes_a_pixel) || texture.length() == 0 {
            return Err(entry.fault(0, format_args!("{what} has no usable pixels")));
        }
        stream.check(entry.start + OFFSET_IN_ENTRY, texture.offset, texture.length(), &what)?;
        Ok(texture)
    }

    /// The size of its pixels, in bytes.
    fn length(&self) -> usize {
        self.width * self.height * self.bytes_a_pixel
    }

    fn colour(&self, pixel: u32, palette: &Palette) -> Rgba<u8> {
        let masks = self.masks;
        let colour = match channel(pixel, masks.index) {
            Some(index) => palette[usize::from(index)],
            None => [masks.red, masks.green, masks.blue].map(|mask| channel(pixel, mask).unwrap_or(0)),
        };
        let adjusted = |level: u8| (f64::from(level) * (1.0 + self.contrast) + 255.0 * self.brightness) as u8;
        let [red, green, blue] = colour.map(adjusted);
        Rgba([red, green, blue, channel(pixel, masks.alpha).unwrap_or(u8::MAX)])
    }
}

/// The bits of a pixel under a mask, scaled to a byte. An empty mask gives none.
fn channel(pixel: u32, mask: u32) -> Option<u8> {
    if mask == 0 {
        return None;
    }
    Some((f64::from(pixel & mask) / f64::from(mask) * 255.0).round() as u8)
}

/// The colour map of a TGA picture.
pub fn palette(file: &Bytes) -> Result<Palette> {
    const TGA_HEADER_SIZE: usize = 18;
    let header = file.part(0, TGA_HEADER_SIZE, "the header")?;
    let id_size = usize::from(header.u8(0));
    let has_map = header.u8(1) == 1;
    let colours = usize::from(header.u16(5));
    let bits_a_colour = header.u8(7);
    if !has_map || colours != 256 || ![24, 32].contains(&bits_a_colour) {
        return Err(file.fault(1, "it has no map of 256 colours"));
    }
    let colour_size = usize::from(bits_a_colour / 8);
    let map = file.part(TGA_HEADER_SIZE + id_size, colours * colour_size, "the colour map")?;
    Ok(std::array::from_fn(|index| {
        let [blue, green, red] = map.array(index * colour_size);
        [red, green, blue]
    }))
}

#[cfg(test)]
mod tests {
    use super::channel;

    #[test]
    fn a_channel_of_any_width_is_scaled_to_a_byte() {
        assert_eq!(channel(0xF800, 0xF800), Some(255));
        // 21 of 63 is a third.
        assert_eq!(channel(0xF81F | 21 << 5, 0x07E0), Some(85));
        assert_eq!(channel(0xFFFF, 0), None);
    }
}
