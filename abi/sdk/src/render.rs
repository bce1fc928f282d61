//! Helpers for render passes.

pub mod material;

use crate::{
    export::Provide,
    host::HOST,
    paint::{Frame, LightKind, mask},
    prelude::*,
};
pub use sortie_abi::picture::{
    gpu::{Format, GpuRef, Image, Job, JobFlags, Triangles},
    render_pass::{CANVAS, Links, MESHES, RenderPass, RenderPassRef, SPRITES, SceneList},
};

type Draw = Box<dyn Fn(&GpuRef, &Frame, &SceneList<'_>) -> Result>;

/// A render pass that draws through the host's [`GpuRef`]. Providing it does nothing when nothing is drawn.
///
/// ```
/// use sortie_sdk::render::{CANVAS, Pass, job};
///
/// let tint = Pass::new("tint", CANVAS - 1, |gpu, _, _| gpu.draw_screen(&job("frame", "tint.glsl", &[]))).writes(&["frame"]);
/// ```
pub struct Pass {
    name: &'static str,
    rank: i32,
    links: Links,
    draw: Draw,
}

impl Pass {
    /// A pass at a place in the frame. It replaces any of the same name.
    pub fn new(
        name: &'static str,
        rank: i32,
        draw: impl Fn(&GpuRef, &Frame, &SceneList<'_>) -> Result + 'static,
    ) -> Self {
        Self { name, rank, links: Links::default(), draw: Box::new(draw) }
    }

    /// Images without which it is skipped.
    pub fn needs(mut self, images: &[&'static str]) -> Self {
        self.links.needs.extend(images.iter().map(|&name| name.into()));
        self
    }

    /// Images that it reads if they are there.
    pub fn uses(mut self, images: &[&'static str]) -> Self {
        self.links.uses.extend(images.iter().map(|&name| name.into()));
        self
    }

    /// Images that it makes or draws into.
    pub fn writes(mut self, images: &[&'static str]) -> Self {
        self.links.writes.extend(images.iter().map(|&name| name.into()));
        self
    }

    /// Its implementation, drawing through this renderer.
    pub fn on(self, gpu: GpuRef) -> sortie_abi::call::Implementation<RenderPassRef> {
        RenderPassRef::of(ProvidedPass { pass: self, gpu })
    }
}

/// A [`Pass`] behind the ABI's interface.
struct ProvidedPass {
    pass: Pass,
    gpu: GpuRef,
}

impl RenderPass for ProvidedPass {
    fn draw(&self, frame: &Frame, scene: &SceneList<'_>) -> Result {
        (self.pass.draw)(&self.gpu, frame, scene)
    }

    fn links(&self) -> Result<Links> {
        Ok(self.pass.links.clone())
    }
}

impl Provide for Pass {
    fn provide(self, host: &Host) -> Result {
        let Some(gpu) = host.find(HOST)? else { return Ok(()) };
        host.provide_ranked(self.name, self.rank, self.on(gpu))
    }
}

/// A job that draws into an image with a shader, defining each name that is paired with true.
pub fn job(target: &'static str, shader: &'static str, defines: &[(&'static str, bool)]) -> Job {
    let defines = defines.iter().filter(|(_, is_on)| *is_on).map(|&(name, _)| name.into()).collect();
    Job { target: target.into(), shader: shader.into(), defines, ..Job::default() }
}

/// An image with one sample for each pixel, and no depth beside its colour.
pub fn image(size: [u32; 2], format: Format) -> Image {
    Image { size, format, ..Image::default() }
}

/// The three rows of a matrix, for a shader to multiply a point by.
pub fn rows(matrix: &nalgebra::Matrix4<f64>) -> [[f32; 4]; 3] {
    [0, 1, 2].map(|row| [0, 1, 2, 3].map(|column| matrix[(row, column)] as f32))
}

/// The direction toward the sun, and its colour.
pub fn sun(scene: &SceneList<'_>) -> Option<(Vector, [f32; 3])> {
    let key = scene.lights.iter().find(|light| light.kind == LightKind::DIRECTIONAL && light.mask & mask::KEYS != 0)?;
    let direction = key.position.na().try_normalize(1e-9)?;
    Some((direction, key.colour))
}
