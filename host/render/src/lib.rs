//! The base renderer: the scene list and canvas that painters fill, and the passes that draw them.
//!
//! Invariant: it knows no mission, window or config. What it needs of them is in [`Resources`] and [`Directory`].

mod canvas_pass;
mod glyphs;
mod images;
mod lighting;
mod mesh_drawing;
mod meshes;
mod opengl;
mod output;
mod phrases;
mod renderer;
mod resources;
mod shaders;
mod sprite_drawing;
mod stage;
mod textures;

pub use output::Output;
pub use renderer::Renderer;
pub use resources::{Directory, Resources};
pub use stage::Stage;
pub use textures::decode;

use sortie_sdk::{
    host::HOST,
    paint::{CanvasRef, SceneRef},
    prelude::*,
    render::{self, GpuRef, Job, Pass, RenderPassRef, job},
};
use std::rc::Rc;

sortie_sdk::settings! {
    pub struct RenderSettings {
        /// Whether things are drawn between ticks, so that they move evenly at any frame rate.
        #[switch(improvement, original = false, improved = true)]
        smooth_motion: bool,
        /// Whether the driver's debug output is on, and any OpenGL error stops the game.
        #[setting(default = false)]
        debug: bool,
    }
}

/// Provides the scene and the canvas, and with an output the renderer and the passes that draw them.
pub fn provide(
    registry: &impl Directory,
    stage: &Rc<Stage>,
    resources: &Rc<dyn Resources>,
    settings: &RenderSettings,
    output: Option<&Output>,
) -> Result<Option<Rc<Renderer>>> {
    registry.offer(HOST, 0, SceneRef::of(stage.clone()))?;
    registry.offer(HOST, 0, CanvasRef::of(stage.clone()))?;
    let Some(output) = output else { return Ok(None) };
    let renderer = Rc::new(Renderer::new(resources, output, settings.debug));
    registry.offer(HOST, 0, GpuRef::of(renderer.clone()))?;
    let gpu = registry.all::<GpuRef>()[0];
    let meshes = Pass::new("meshes", render::MESHES, |gpu, _, scene| {
        gpu.draw_meshes(&Job { most_lights: 24, ..job("world", "mesh.glsl", &[]) }, scene)
    });
    let sprites =
        Pass::new("sprites", render::SPRITES, |gpu, _, scene| gpu.draw_sprites(&job("world", "flat.glsl", &[]), scene));
    registry.offer("meshes", render::MESHES, meshes.uses(&["air"]).writes(&["world"]).on(gpu))?;
    registry.offer("sprites", render::SPRITES, sprites.writes(&["world"]).on(gpu))?;
    registry.offer("canvas", render::CANVAS, RenderPassRef::of(canvas_pass::CanvasPass::new(stage, &renderer)))?;
    Ok(Some(renderer))
}
