//! Unlit, textured triangles, which sprites and the canvas are both drawn as. Their shader is `flat.glsl`.

use crate::{
    opengl::{Attribute, Vertex},
    projection::{PROJECTION, Projection},
    renderer::Renderer,
};
use sortie_sdk::{prelude::*, render::Job};
use std::ops::Range;

/// The corners of a rectangle's two triangles, as shares of its width and its height.
pub const QUAD: [[f32; 2]; 6] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
/// The texture unit that the sampler `picture` reads.
pub const PICTURE_UNIT: u32 = 0;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct FlatVertex {
    pub position: [f32; 3],
    pub uv: [f32; 2],
    pub colour: [f32; 4],
    /// It may fade over this distance as it nears a surface.
    pub softness: f32,
}

impl Vertex for FlatVertex {
    const ATTRIBUTES: &[Attribute] = &[Attribute::Vec3, Attribute::Vec2, Attribute::Vec4, Attribute::Float];
}

impl Renderer {
    /// Gets ready to draw runs of these vertices.
    pub(crate) fn begin_flat(&self, job: &Job, projection: &Projection, vertices: &[FlatVertex]) -> Result {
        let program = self.bind_program(job, &[])?;
        program.set_vectors(PROJECTION, projection);
        program.set_sampler(const { Name::new("picture") }, PICTURE_UNIT);
        self.gl.set_culling(false);
        self.flat_triangles.borrow_mut().fill(vertices)
    }

    pub(crate) fn draw_flat(&self, vertices: Range<usize>) -> Result {
        self.count_draw(vertices.len() / 3);
        self.flat_triangles.borrow().draw(vertices)
    }
}
