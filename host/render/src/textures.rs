//! Pictures on the GPU, each read the first time that it is drawn.

use crate::{
    Output, Resources,
    opengl::{Gl, MipFilter, Sampler, Texture},
    pictures::{decode, mip_levels, white_pixel},
};
use image::RgbaImage;
use rayon::prelude::*;
use sortie_files::LARGEST_FILE;
use sortie_sdk::{prelude::*, render::material::Sampling};
use std::{
    cell::RefCell,
    collections::{BTreeSet, HashMap},
    rc::Rc,
};

pub struct Textures {
    gl: Gl,
    resources: Rc<dyn Resources>,
    /// The finest that suits the driver.
    fine_filter: MipFilter,
    samplers: RefCell<HashMap<(Sampling, MipFilter), Sampler>>,
    /// By interned name.
    loaded: RefCell<HashMap<Name, Texture>>,
}

/// A picture's file as it was read, which any thread can decode.
struct PictureFile {
    path: &'static str,
    bytes: Result<Vec<u8>>,
}

impl PictureFile {
    fn into_mip_levels(self) -> Result<Vec<RgbaImage>> {
        decode(self.path, &self.bytes?).map(mip_levels)
    }
}

impl Textures {
    pub fn new(resources: &Rc<dyn Resources>, output: &Output) -> Self {
        let gl = &output.gl;
        // A software driver's anisotropic filter makes a frame several times slower.
        let is_anisotropic = gl.supports("GL_EXT_texture_filter_anisotropic") && !output.is_software();
        let plain = Texture::with_mip_levels(gl, &[white_pixel()]);
        Self {
            gl: gl.clone(),
            resources: resources.clone(),
            fine_filter: if is_anisotropic { MipFilter::Anisotropic } else { MipFilter::Between },
            samplers: RefCell::default(),
            loaded: RefCell::new(HashMap::from([(Name::NONE, plain)])),
        }
    }

    /// Sets how a unit reads. Finely is between mip levels, and not within the nearest as the original does.
    pub fn set_sampling(&self, unit: u32, sampling: Sampling, is_fine: bool) {
        if sampling == Sampling::default() && !is_fine {
            self.gl.unbind_sampler(unit);
            return;
        }
        let filter = if is_fine { self.fine_filter } else { MipFilter::Nearest };
        let mut samplers = self.samplers.borrow_mut();
        samplers.entry((sampling, filter)).or_insert_with(|| Sampler::new(&self.gl, sampling, filter)).bind(unit);
    }

    /// Binds the picture with this interned name. None, or one that cannot be read, is plain white.
    pub fn bind(&self, name: Name, unit: u32) {
        self.load([name]);
        self.loaded.borrow()[&name].bind(unit);
    }

    /// Reads those of the pictures that are new, and decodes several at a time.
    pub fn load(&self, names: impl IntoIterator<Item = Name>) {
        let new: BTreeSet<Name> = names.into_iter().filter(|name| !self.loaded.borrow().contains_key(name)).collect();
        if new.is_empty() {
            return;
        }
        let files: Vec<PictureFile> = new.iter().map(|&name| self.read(name)).collect();
        let decoded: Vec<_> = files.into_par_iter().map(PictureFile::into_mip_levels).collect();
        for (name, levels) in new.into_iter().zip(decoded) {
            let levels = levels.unwrap_or_else(|problem| {
                self.resources.warn(&problem);
                vec![white_pixel()]
            });
            self.loaded.borrow_mut().insert(name, Texture::with_mip_levels(&self.gl, &levels));
        }
    }

    /// Adds or replaces a picture that has no file. It does not repeat.
    pub fn insert(&self, name: Name, picture: RgbaImage) {
        let texture = Texture::with_mip_levels(&self.gl, &mip_levels(picture));
        texture.stop_repeating();
        self.loaded.borrow_mut().insert(name, texture);
    }

    /// Finds a picture inside a model's file, or else in the file tree.
    fn read(&self, name: Name) -> PictureFile {
        let path = self.resources.text_of(name);
        let mut embedded = self.resources.models().into_iter().flat_map(|model| &model.images);
        let bytes = match embedded.find(|image| image.name == path) {
            Some(image) => Ok(image.bytes.to_vec()),
            None => self.resources.tree().read(path, LARGEST_FILE).map(|file| file.bytes),
        };
        PictureFile { path, bytes }
    }
}
