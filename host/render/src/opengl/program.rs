//! A compiled pair of shaders, and its uniforms.

use super::Gl;
use gl::types::{GLchar, GLenum, GLint, GLsizei, GLuint};
use sortie_sdk::prelude::Name;
use std::{collections::HashMap, ffi::CString, ptr};

/// The most that is read of a log, or of a uniform's name.
const LONGEST_TEXT: usize = 4096;
/// No driver has room for an array of more vectors than this.
const MOST_VECTORS: usize = 1 << 16;

/// Why the driver would not build a program, in its own words.
pub enum BuildFailure {
    Compiling { log: String },
    Linking { log: String },
}

pub struct Program {
    _gl: Gl,
    name: GLuint,
    /// Each uniform's location. An array goes by its name without an index.
    uniforms: HashMap<Name, GLint>,
}

/// The shape that `GetShaderInfoLog` and its kin share once their object is chosen: the size of a buffer, where to
/// put the length of the text, and the buffer.
fn read_text(get: impl FnOnce(GLsizei, *mut GLsizei, *mut GLchar)) -> String {
    let mut bytes = vec![0_u8; LONGEST_TEXT];
    let mut length = 0;
    get(LONGEST_TEXT as GLsizei, &mut length, bytes.as_mut_ptr().cast());
    bytes.truncate(length.max(0) as usize);
    String::from_utf8_lossy(&bytes).into_owned()
}

/// A text as OpenGL takes it. A zero would end it early, so each becomes a space.
fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

impl Program {
    pub fn new(gl: &Gl, vertex_source: &str, fragment_source: &str) -> Result<Self, BuildFailure> {
        // SAFETY: it takes no argument.
        let name = unsafe { gl::CreateProgram() };
        let mut program = Self { _gl: gl.clone(), name, uniforms: HashMap::new() };
        program.add_stage(gl::VERTEX_SHADER, vertex_source)?;
        program.add_stage(gl::FRAGMENT_SHADER, fragment_source)?;
        program.link()?;
        program.find_uniforms();
        Ok(program)
    }

    fn add_stage(&self, stage: GLenum, source: &str) -> Result<(), BuildFailure> {
        let source = c_string(source);
        let mut status = 0;
        // SAFETY: `ShaderSource` is given one string, which with no lengths it reads up to its zero and copies. The
        // status is one integer. The shader lives on after it is deleted, for as long as the program holds it.
        let shader = unsafe {
            let shader = gl::CreateShader(stage);
            gl::ShaderSource(shader, 1, &source.as_ptr(), ptr::null());
            gl::CompileShader(shader);
            gl::GetShaderiv(shader, gl::COMPILE_STATUS, &mut status);
            gl::AttachShader(self.name, shader);
            gl::DeleteShader(shader);
            shader
        };
        if status == 0 {
            // SAFETY: `read_text` gives a buffer of the size that it says, and room for one length.
            let log = read_text(|size, length, text| unsafe { gl::GetShaderInfoLog(shader, size, length, text) });
            return Err(BuildFailure::Compiling { log });
        }
        Ok(())
    }

    fn link(&self) -> Result<(), BuildFailure> {
        let mut status = 0;
        // SAFETY: the status is one integer, and that is what the pointer is to.
        unsafe {
            gl::LinkProgram(self.name);
            gl::GetProgramiv(self.name, gl::LINK_STATUS, &mut status);
        }
        if status == 0 {
            // SAFETY: `read_text` gives a buffer of the size that it says, and room for one length.
            let log = read_text(|size, length, text| unsafe { gl::GetProgramInfoLog(self.name, size, length, text) });
            return Err(BuildFailure::Linking { log });
        }
        Ok(())
    }

    fn find_uniforms(&mut self) {
        let mut count = 0;
        // SAFETY: the count is one integer, and that is what the pointer is to.
        unsafe { gl::GetProgramiv(self.name, gl::ACTIVE_UNIFORMS, &mut count) };
        for index in 0..count.max(0) as GLuint {
            // SAFETY: `read_text` gives a buffer of the size that it says, and room for one length.
            let name = read_text(|size, length, text| unsafe {
                gl::GetActiveUniformName(self.name, index, size, length, text)
            });
            let terminated = c_string(&name);
            // SAFETY: it reads the name up to its zero.
            let location = unsafe { gl::GetUniformLocation(self.name, terminated.as_ptr()) };
            self.uniforms.insert(Name::new(name.trim_end_matches("[0]")), location);
        }
    }

    /// Draws with it from now on. Its uniforms can only be set while it is bound.
    pub fn bind(&self) {
        // SAFETY: it takes no pointer.
        unsafe { gl::UseProgram(self.name) };
    }

    pub fn has_uniform(&self, name: Name) -> bool {
        self.uniforms.contains_key(&name)
    }

    /// Sets a `vec4`, or an array of them, if it has one of that name.
    pub fn set_vectors(&self, name: Name, vectors: &[[f32; 4]]) {
        let Some(&location) = self.uniforms.get(&name) else { return };
        let count = vectors.len().min(MOST_VECTORS) as GLsizei;
        // SAFETY: it reads four floats for each of `count`, and the slice has at least that many. OpenGL leaves out
        // those that the uniform has no room for.
        unsafe { gl::Uniform4fv(location, count, vectors.as_ptr().cast()) };
    }

    /// Has a sampler read a texture unit, if it has one of that name.
    pub fn set_sampler(&self, name: Name, unit: u32) {
        let Some(&location) = self.uniforms.get(&name) else { return };
        // SAFETY: it takes no pointer.
        unsafe { gl::Uniform1i(location, unit as GLint) };
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: it takes no pointer.
        unsafe { gl::DeleteProgram(self.name) };
    }
}
