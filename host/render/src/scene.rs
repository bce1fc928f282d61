//! The scene that painters fill for each frame: a camera, meshes, sprites and lights.

use sortie_sdk::{
    abi::picture::scene::Scene,
    paint::{Camera, Light, MeshDraw, Sprite},
    prelude::*,
    render::SceneList,
};
use std::cell::{Cell, RefCell};

/// The most meshes in one frame, and the most sprites and lights. More are left out.
const MOST_ITEMS: usize = 1 << 20;
/// The `across` and `down` of the camera, until a painter sets one. They suit a frame of 16 by 9.
const DEFAULT_ACROSS: f64 = 0.45;
const DEFAULT_DOWN: f64 = 0.8;

#[derive(Default)]
pub struct SceneBuffer {
    camera: Cell<Camera>,
    meshes: RefCell<Vec<MeshDraw>>,
    sprites: RefCell<Vec<Sprite>>,
    lights: RefCell<Vec<Light>>,
}

fn append<T: Copy>(list: &RefCell<Vec<T>>, items: &[T]) -> Result {
    // The passes are lent these lists, so they must not move until the frame is drawn.
    let Ok(mut list) = list.try_borrow_mut() else {
        return Err(Error::new("the scene cannot be added to while it is being drawn"));
    };
    if list.len() + items.len() <= MOST_ITEMS {
        list.extend_from_slice(items);
    }
    Ok(())
}

impl SceneBuffer {
    pub fn clear(&self) {
        self.camera.set(Camera { across: DEFAULT_ACROSS, down: DEFAULT_DOWN, ..Camera::default() });
        self.meshes.borrow_mut().clear();
        self.sprites.borrow_mut().clear();
        self.lights.borrow_mut().clear();
    }

    pub fn with_list(&self, draw: impl FnOnce(&SceneList<'_>) -> Result) -> Result {
        let meshes = self.meshes.borrow();
        let sprites = self.sprites.borrow();
        let lights = self.lights.borrow();
        draw(&SceneList {
            camera: self.camera.get(),
            meshes: meshes.as_slice().into(),
            sprites: sprites.as_slice().into(),
            lights: lights.as_slice().into(),
        })
    }
}

impl Scene for SceneBuffer {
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
