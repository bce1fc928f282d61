//! The name of an OpenGL object, which is deleted when it is dropped.

use super::Gl;
use gl::types::GLuint;

#[derive(Clone, Copy)]
pub enum Kind {
    Buffer,
    VertexArray,
    Texture,
    Sampler,
    Framebuffer,
    Renderbuffer,
}

pub struct Object {
    pub gl: Gl,
    pub name: GLuint,
    kind: Kind,
}

impl Object {
    pub fn new(gl: &Gl, kind: Kind) -> Self {
        let generate = match kind {
            Kind::Buffer => gl::GenBuffers,
            Kind::VertexArray => gl::GenVertexArrays,
            Kind::Texture => gl::GenTextures,
            Kind::Sampler => gl::GenSamplers,
            Kind::Framebuffer => gl::GenFramebuffers,
            Kind::Renderbuffer => gl::GenRenderbuffers,
        };
        let mut name = 0;
        // SAFETY: each of those writes as many names as it is asked for, and there is room for one.
        unsafe { generate(1, &mut name) };
        Self { gl: gl.clone(), name, kind }
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        let delete = match self.kind {
            Kind::Buffer => gl::DeleteBuffers,
            Kind::VertexArray => gl::DeleteVertexArrays,
            Kind::Texture => gl::DeleteTextures,
            Kind::Sampler => gl::DeleteSamplers,
            Kind::Framebuffer => gl::DeleteFramebuffers,
            Kind::Renderbuffer => gl::DeleteRenderbuffers,
        };
        // SAFETY: each of those reads as many names as it is told to, and there is one.
        unsafe { delete(1, &self.name) };
    }
}
