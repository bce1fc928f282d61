//! Pictures on the GPU, each read the first time that it is drawn.

use crate::{
    Output, Resources,
    opengl::{Handle, call},
};
use image::{ImageReader, Limits, Rgba, RgbaImage};
use rayon::prelude::*;
use sortie_files::LARGEST_FILE;
use sortie_sdk::prelude::*;
use std::{cell::RefCell, collections::HashMap, io::Cursor, rc::Rc};

const LONGEST_SIDE: u32 = 8192;
/// From the extension of that name, which GL 4.6 made core.
const TEXTURE_MAX_ANISOTROPY: u32 = 0x84FE;

pub struct Textures {
    resources: Rc<dyn Resources>,
    fine: Handle,
    loaded: RefCell<HashMap<Name, Handle>>,
}

pub fn decode(name: &str, bytes: &[u8]) -> Result<RgbaImage> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(Error::new)?;
    reader.limits(limits);
    reader.decode().map(image::DynamicImage::into_rgba8).map_err(|cause| {
        let help = format!("save it as PNG or JPEG, at most {LONGEST_SIDE} pixels a side.");
        Error::new(format_args!("{name} is not a usable picture: {cause}")).help(help)
    })
}

/// A picture that a plugin has made.
pub fn from_pixels(width: u32, pixels: Vec<[u8; 4]>) -> Result<RgbaImage> {
    let height =
        (pixels.len() as u32).checked_div(width).filter(|&height| height > 0 && height.max(width) <= LONGEST_SIDE);
    let picture = height.and_then(|height| RgbaImage::from_raw(width, height, pixels.into_flattened()));
    picture.ok_or_else(|| Error::new("a texture is empty, or too large"))
}

/// A picture at each size down to one pixel. A software driver is far slower at making these.
fn mip_levels(picture: RgbaImage) -> Vec<RgbaImage> {
    let halve = |whole: &RgbaImage| {
        let (width, height) = whole.dimensions();
        let mean = |x: u32, y: u32| {
            let corner = |(right, down): (u32, u32)| {
                whole.get_pixel((2 * x + right).min(width - 1), (2 * y + down).min(height - 1)).0
            };
            let [a, b, c, d] = [(0, 0), (1, 0), (0, 1), (1, 1)].map(corner).map(|pixel| pixel.map(u16::from));
            Rgba([0, 1, 2, 3].map(|channel| ((a[channel] + b[channel] + c[channel] + d[channel] + 2) / 4) as u8))
        };
        (width.max(height) > 1).then(|| RgbaImage::from_fn((width / 2).max(1), (height / 2).max(1), mean))
    };
    std::iter::successors(Some(picture), halve).collect()
}

fn white() -> Vec<RgbaImage> {
    vec![RgbaImage::from_pixel(1, 1, Rgba([255; 4]))]
}

impl Textures {
    pub fn new(resources: &Rc<dyn Resources>, output: &Output) -> Self {
        let textures = Self { resources: resources.clone(), fine: Handle::sampler(), loaded: RefCell::default() };
        call!(SamplerParameteri(textures.fine.0, gl::TEXTURE_MIN_FILTER, gl::LINEAR_MIPMAP_LINEAR as i32));
        // A software driver's anisotropic filter makes a frame several times slower.
        if output.has_anisotropic_filter && !output.is_software() {
            call!(SamplerParameterf(textures.fine.0, TEXTURE_MAX_ANISOTROPY, 16.0));
        }
        textures.upload(Name::NONE, &white());
        textures
    }

    /// Says whether so many units sample between mip levels, or within the nearest as the original does.
    pub fn sample_finely(&self, is_fine: bool, units: u32) {
        (0..units).for_each(|unit| call!(BindSampler(unit, if is_fine { self.fine.0 } else { 0 })));
    }

    /// Binds the picture with this interned name. None, or one that cannot be read, is plain white.
    pub fn bind(&self, name: Name) {
        self.load([name]);
        call!(BindTexture(gl::TEXTURE_2D, self.loaded.borrow()[&name].0));
    }

    /// Reads those of the pictures that are new, several at a time.
    pub fn load(&self, names: impl IntoIterator<Item = Name>) {
        let mut new: Vec<Name> = names.into_iter().filter(|name| !self.loaded.borrow().contains_key(name)).collect();
        if new.is_empty() {
            return;
        }
        new.sort();
        new.dedup();
        let files: Vec<_> =
            new.iter().map(|&name| self.resources.text_of(name)).map(|name| (name, self.file(name))).collect();
        let pictures: Vec<_> =
            files.into_par_iter().map(|(name, bytes)| decode(name, &bytes?).map(mip_levels)).collect();
        for (name, picture) in new.into_iter().zip(pictures) {
            let picture = picture.inspect_err(|error| self.resources.warn(error));
            self.upload(name, &picture.unwrap_or_else(|_| white()));
        }
    }

    /// Keeps a picture that has no file. It does not repeat.
    pub fn keep(&self, name: Name, picture: RgbaImage) {
        self.upload(name, &mip_levels(picture));
        for way in [gl::TEXTURE_WRAP_S, gl::TEXTURE_WRAP_T] {
            call!(TexParameteri(gl::TEXTURE_2D, way, gl::CLAMP_TO_EDGE as i32));
        }
    }

    fn file(&self, name: &str) -> Result<Vec<u8>> {
        let embedded =
            self.resources.models().into_iter().flat_map(|model| &model.images).find(|image| image.name == name);
        embedded
            .map_or_else(|| Ok(self.resources.tree().read(name, LARGEST_FILE)?.bytes), |image| Ok(image.bytes.to_vec()))
    }

    fn upload(&self, name: Name, levels: &[RgbaImage]) {
        let texture = Handle::texture();
        call!(BindTexture(gl::TEXTURE_2D, texture.0); TexParameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, gl::LINEAR_MIPMAP_NEAREST as i32));
        for (level, picture) in (0..).zip(levels) {
            let (width, height, pixels) = (picture.width() as i32, picture.height() as i32, picture.as_ptr().cast());
            call!(TexImage2D(
                gl::TEXTURE_2D,
                level,
                gl::RGBA8 as i32,
                width,
                height,
                0,
                gl::RGBA,
                gl::UNSIGNED_BYTE,
                pixels
            ));
        }
        self.loaded.borrow_mut().insert(name, texture);
    }
}
