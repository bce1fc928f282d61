//! The base renderer: the scene list and canvas that painters fill, and the passes that draw them.
//!
//! For each frame, painters fill the [`DrawLists`]. The [`Renderer`] then runs each pass, and a pass draws through
//! `gpu` into images, the last of which is the [`Output`].
//!
//! Invariants:
//! - It knows no mission or config. What it needs of the host is in [`Resources`], [`Directory`] and [`GlWindow`].
//! - Only `opengl` is `unsafe`, and nothing that a plugin gives the scene, the canvas or the GPU makes that read or
//!   write out of bounds.

mod canvas;
mod canvas_pass;
mod dds;
mod draw_lists;
mod features;
mod flat;
mod fog;
mod gpu;
mod images;
mod lighting;
mod mesh_drawing;
mod mesh_groups;
mod meshes;
mod notices;
mod opengl;
mod output;
mod pictures;
mod preparing;
mod projection;
mod renderer;
mod resources;
mod scene;
mod shader_check;
mod shader_source;
mod shaders;
mod sprite_drawing;
mod text;
mod textures;

pub use draw_lists::DrawLists;
pub use opengl::GlWindow;
pub use output::Output;
pub use pictures::{PICTURE_ENDINGS, decode};
pub use renderer::{FrameStats, PassTime, Renderer};
pub use resources::{Directory, Resources};
pub use shader_check::check_shader;
pub use text::{FONT_ENDINGS, Fonts, Translation, TranslationTable, Wording, check_font, plural_forms};

use canvas_pass::CanvasPass;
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
        /// Whether a letter that the game's fonts lack is taken from the system's.
        #[setting(default = true, hidden)]
        system_fonts: bool,
        /// Whether each text is written to the log when it is first drawn, to show what a translation misses.
        #[setting(default = false, hidden)]
        log_text: bool,
    }
}

/// The most lights on one mesh, in the host's own pass.
const MOST_LIGHTS: u32 = 24;

/// Provides the scene and the canvas, and with an output the renderer and the passes that draw them.
pub fn provide(
    registry: &impl Directory,
    lists: &DrawLists,
    resources: &Rc<dyn Resources>,
    settings: &RenderSettings,
    output: Option<&Output>,
) -> Result<Option<Rc<Renderer>>> {
    registry.offer(HOST, 0, SceneRef::of(lists.scene.clone()))?;
    registry.offer(HOST, 0, CanvasRef::of(lists.canvas.clone()))?;
    let Some(output) = output else { return Ok(None) };

    let renderer = Rc::new(Renderer::new(resources, output, settings.debug));
    registry.offer(HOST, 0, GpuRef::of(renderer.clone()))?;
    // No plugin has started yet, so the only one is the host's.
    let gpu = registry.all::<GpuRef>()[0];
    registry.offer("meshes", render::MESHES, meshes_pass().on(gpu))?;
    registry.offer("sprites", render::SPRITES, sprites_pass().on(gpu))?;
    registry.offer("canvas", render::CANVAS, RenderPassRef::of(CanvasPass::new(&lists.canvas, &renderer)))?;
    Ok(Some(renderer))
}

fn meshes_pass() -> Pass {
    let job = Job { most_lights: MOST_LIGHTS, ..job("world", "mesh.glsl", &[]) };
    let pass = Pass::new("meshes", render::MESHES, move |gpu, _, scene| gpu.draw_meshes(&job, scene));
    pass.uses(&["air"]).writes(&["world"])
}

fn sprites_pass() -> Pass {
    let job = job("world", "flat.glsl", &[]);
    let pass = Pass::new("sprites", render::SPRITES, move |gpu, _, scene| gpu.draw_sprites(&job, scene));
    pass.writes(&["world"])
}
