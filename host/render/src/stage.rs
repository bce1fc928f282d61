//! What painters have asked for in this frame: the scene list and the canvas.

use crate::{Resources, glyphs::Glyphs, phrases::Phrases};
use sortie_files::report::printable;
use sortie_sdk::{
    abi::picture::{canvas::Canvas, render_pass::SceneList, scene::Scene},
    paint::{Camera, Corner, Frame, Lettering, Light, MeshDraw, Sprite},
    prelude::*,
};
use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::Rc,
};

/// The most meshes, sprites, lights or corners in one frame. More are left out.
const MOST: usize = 1 << 20;
/// How many ticks a notice stays on screen, and how many are shown at once.
const NOTICE_TICKS: f64 = 1000.0;
const NOTICES_SHOWN: usize = 4;
const EVERYWHERE: [f32; 4] = [0.0, 0.0, 1e6, 1e6];

/// The name that stands for the glyph atlas among textures.
pub const GLYPHS: Name = Name::new("<glyphs>");

/// A run of the canvas's corners that share a texture and a clipping rectangle.
pub struct Batch {
    pub texture: Name,
    pub clip: [f32; 4],
    pub count: usize,
}

pub struct Stage {
    camera: Cell<Camera>,
    meshes: RefCell<Vec<MeshDraw>>,
    sprites: RefCell<Vec<Sprite>>,
    lights: RefCell<Vec<Light>>,
    pub corners: RefCell<Vec<Corner>>,
    pub batches: RefCell<Vec<Batch>>,
    pub glyphs: RefCell<Glyphs>,
    pub phrases: Phrases,
    /// Textures that plugins have made, and that are still to be uploaded.
    pub made: RefCell<Vec<(Name, image::RgbaImage)>>,
    /// Warnings and failures, with the tick of each.
    notices: RefCell<VecDeque<(u32, String)>>,
}

fn append<T: Copy>(list: &RefCell<Vec<T>>, items: &[T]) -> Result {
    if list.borrow().len() + items.len() <= MOST {
        list.borrow_mut().extend_from_slice(items);
    }
    Ok(())
}

impl Stage {
    pub fn new(resources: &Rc<dyn Resources>, language: Option<&str>) -> Self {
        let read =
            |language: &str| Phrases::read(&**resources, language).inspect_err(|problem| resources.warn(problem)).ok();
        let phrases = language.and_then(read).unwrap_or_default();
        let (camera, meshes, sprites, lights, corners, batches, notices) = Default::default();
        Self {
            camera,
            meshes,
            sprites,
            lights,
            corners,
            batches,
            glyphs: RefCell::new(Glyphs::new(resources)),
            phrases,
            made: RefCell::default(),
            notices,
        }
    }

    pub fn clear(&self) {
        self.camera.set(Camera { across: 0.45, down: 0.8, ..Camera::default() });
        self.meshes.borrow_mut().clear();
        self.sprites.borrow_mut().clear();
        self.lights.borrow_mut().clear();
        self.corners.borrow_mut().clear();
        self.batches.borrow_mut().clear();
        self.glyphs.borrow_mut().make_room();
    }

    pub fn with_scene(&self, draw: impl FnOnce(&SceneList<'_>) -> Result) -> Result {
        let (meshes, sprites, lights) = (self.meshes.borrow(), self.sprites.borrow(), self.lights.borrow());
        draw(&SceneList {
            camera: self.camera.get(),
            meshes: meshes[..].into(),
            sprites: sprites[..].into(),
            lights: lights[..].into(),
        })
    }

    /// Keeps a tick's warnings and failures for the screen.
    pub fn note(&self, tick: u32, events: &[Event]) {
        let mut notices = self.notices.borrow_mut();
        for event in events.iter().filter(|event| event.is("warning") || event.is("plugin_failed")) {
            notices.push_back((tick, printable(event.get("text").text().unwrap_or_default())));
            if notices.len() > NOTICES_SHOWN {
                notices.pop_front();
            }
        }
    }

    /// Writes the recent notices at the top, and a banner across the middle. The host writes
    /// these itself, as the plugin that failed may be the display.
    pub fn write_notices(&self, frame: &Frame, banner: &[String]) {
        let unit = (frame.height / 720.0).max(0.75);
        let notices = self.notices.borrow();
        let recent = notices.iter().filter(|(tick, _)| frame.time < f64::from(*tick) + NOTICE_TICKS);
        for (row, (_, text)) in recent.enumerate() {
            self.strip(frame, text, (row as f32 * 24.0 + 8.0) * unit, 15.0 * unit, [1.0, 0.82, 0.3, 1.0]);
        }
        let mut top = frame.height * 0.3;
        for (text, size) in banner.iter().filter(|text| !text.is_empty()).zip([40.0 * unit, 18.0 * unit]) {
            self.strip(frame, &printable(self.phrases.get(text)), top, size, [1.0; 4]);
            top += size * 1.6;
        }
    }

    /// A centred line on a dark band, shrunk to fit.
    fn strip(&self, frame: &Frame, text: &str, top: f32, size: f32, colour: [f32; 4]) {
        let corner = |position| Corner { position, uv: [0.0; 2], colour: [0.0, 0.0, 0.0, 0.65] };
        let (right, bottom) = (frame.width, top + size * 1.6);
        self.add(
            Name::NONE,
            EVERYWHERE,
            &[[0.0, top], [right, top], [right, bottom], [0.0, top], [right, bottom], [0.0, bottom]].map(corner),
        );
        let measure = |size: f32| self.glyphs.borrow_mut().width(text, &Lettering { size, ..Lettering::default() });
        let fitted = (size * (0.96 * right / measure(size)).min(1.0)).floor().max(10.0);
        let position = [((right - measure(fitted)) / 2.0).max(4.0), top + size * 1.15];
        self.write(text, &Lettering { position, colour, size: fitted, ..Lettering::default() });
    }

    fn add(&self, texture: Name, clip: [f32; 4], corners: &[Corner]) {
        let count = corners.len() / 3 * 3;
        let (mut all, mut batches) = (self.corners.borrow_mut(), self.batches.borrow_mut());
        if all.len() + count > MOST {
            return;
        }
        all.extend_from_slice(&corners[..count]);
        match batches.last_mut().filter(|last| last.texture == texture && last.clip == clip) {
            Some(last) => last.count += count,
            None => batches.push(Batch { texture, clip, count }),
        }
    }

    fn write(&self, text: &str, lettering: &Lettering) {
        self.add(GLYPHS, EVERYWHERE, &self.glyphs.borrow_mut().set(text, lettering));
    }
}

impl Scene for Stage {
    fn set_camera(&self, camera: &Camera) -> Result {
        self.camera.set(*camera);
        Ok(())
    }

    fn camera(&self) -> Result<Camera> {
        Ok(self.camera.get())
    }

    fn add_meshes(&self, meshes: RSlice<'_, MeshDraw>) -> Result {
        append(&self.meshes, &meshes)
    }

    fn add_sprites(&self, sprites: RSlice<'_, Sprite>) -> Result {
        append(&self.sprites, &sprites)
    }

    fn add_lights(&self, lights: RSlice<'_, Light>) -> Result {
        append(&self.lights, &lights)
    }
}

impl Canvas for Stage {
    fn triangles(&self, texture: Name, clip: &[f32; 4], corners: RSlice<'_, Corner>) -> Result {
        self.add(texture, *clip, &corners);
        Ok(())
    }

    fn text(&self, text: RStr<'_>, lettering: &Lettering) -> Result {
        self.write(self.phrases.get(&text), lettering);
        Ok(())
    }

    fn measure(&self, text: RStr<'_>, lettering: &Lettering) -> Result<f32> {
        Ok(self.glyphs.borrow_mut().width(self.phrases.get(&text), lettering))
    }

    fn set_texture(&self, name: Name, width: u32, pixels: RSlice<'_, [u8; 4]>) -> Result {
        self.made.borrow_mut().push((name, crate::textures::from_pixels(width, pixels.to_vec())?));
        Ok(())
    }

    fn translate(&self, text: RStr<'_>) -> Result<RString> {
        Ok(self.phrases.get(&text).into())
    }
}
