//! The base renderer: the scene list and canvas that painters fill, and the passes that draw them.

mod canvas_pass;
mod glyphs;
mod images;
mod lighting;
mod mesh_drawing;
mod meshes;
mod opengl;
mod phrases;
mod renderer;
mod screen;
mod shaders;
mod sprite_drawing;
mod stage;
mod textures;

pub use renderer::Renderer;
pub use screen::Screen;
pub use stage::Stage;
pub use textures::decode;

use crate::{
    config::Config,
    mission::{Content, Registry},
};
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

/// Provides the scene and the canvas, and with a screen the renderer and the passes that draw them.
pub fn provide(
    registry: &Registry,
    stage: &Rc<Stage>,
    content: &Rc<Content>,
    config: &Config,
    screen: Option<&Rc<Screen>>,
) -> Result<Option<Rc<Renderer>>> {
    registry.offer(HOST, 0, SceneRef::of(stage.clone()))?;
    registry.offer(HOST, 0, CanvasRef::of(stage.clone()))?;
    let Some(screen) = screen else { return Ok(None) };
    let settings: RenderSettings = config.read("render")?;
    screen.smooth_motion.set(settings.smooth_motion);
    let renderer = Rc::new(Renderer::new(content, screen, settings.debug));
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
