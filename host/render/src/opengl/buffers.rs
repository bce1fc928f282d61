//! Vertices, indices and instances on the GPU, and the draws that read them.
//!
//! OpenGL reads wherever a draw tells it to. So each type here owns its vertex array and the buffers that it points
//! at, knows how much each holds, and refuses a draw that would go past that.

use super::{
    Gl,
    object::{Kind, Object},
};
use bytemuck::Pod;
use gl::types::GLenum;
use sortie_sdk::prelude::{Error, Result};
use std::{marker::PhantomData, ops::Range, ptr};

/// The most that a buffer holds. So any count of its items, and any offset into it, fits in an `i32`.
const MOST_BYTES: usize = i32::MAX as usize;

/// One input of a vertex shader.
#[derive(Clone, Copy)]
pub enum Attribute {
    Float,
    Vec2,
    Vec3,
    Vec4,
    /// Four bytes, which the shader gets as a `vec4` from 0 to 1.
    Rgba8,
}

impl Attribute {
    const fn components(self) -> usize {
        match self {
            Self::Float => 1,
            Self::Vec2 => 2,
            Self::Vec3 => 3,
            Self::Vec4 | Self::Rgba8 => 4,
        }
    }

    const fn bytes(self) -> usize {
        match self {
            Self::Rgba8 => self.components(),
            _ => self.components() * size_of::<f32>(),
        }
    }
}

/// What a vertex shader is given for each vertex, or for each instance.
pub trait Vertex: Pod {
    /// Its fields in order, which take one location each. A list that is not the type's size does not compile.
    const ATTRIBUTES: &'static [Attribute];
}

const fn total_bytes(attributes: &[Attribute]) -> usize {
    match attributes {
        [] => 0,
        [first, rest @ ..] => first.bytes() + total_bytes(rest),
    }
}

fn check_range(range: &Range<usize>, length: usize, what: &str) -> Result {
    if range.start > range.end || range.end > length {
        return Err(Error::new(format_args!("a draw asks for the {what} {range:?}, and there are {length}")));
    }
    Ok(())
}

fn check_indices(indices: &[u32], vertex_count: usize) -> Result {
    if indices.iter().max().is_some_and(|&highest| highest as usize >= vertex_count) {
        return Err(Error::new("a triangle has a corner that is not among the vertices"));
    }
    Ok(())
}

/// An array of `T` on the GPU.
struct Buffer<T> {
    object: Object,
    /// How many items it is known to hold.
    length: usize,
    /// The most bytes that the driver has found room for in it.
    most_bytes_held: usize,
    items: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    fn new(gl: &Gl) -> Self {
        Self { object: Object::new(gl, Kind::Buffer), length: 0, most_bytes_held: 0, items: PhantomData }
    }

    fn bind(&self, target: GLenum) {
        // SAFETY: it takes no pointer.
        unsafe { gl::BindBuffer(target, self.object.name) };
    }

    /// Replaces what it holds. After a failure it counts as empty.
    fn fill(&mut self, items: &[T], usage: GLenum) -> Result {
        self.length = 0;
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let no_room = || Error::new(format_args!("the graphics driver has no room for {} bytes", bytes.len()));
        if bytes.len() > MOST_BYTES {
            return Err(no_room());
        }
        // No vertex array remembers what is bound to this target.
        self.bind(gl::COPY_WRITE_BUFFER);
        // SAFETY: it reads as many bytes as the slice has.
        unsafe { gl::BufferData(gl::COPY_WRITE_BUFFER, bytes.len() as isize, bytes.as_ptr().cast(), usage) };

        // Asking makes the game wait for the driver, so it only asks when the buffer is larger than it has ever been.
        if bytes.len() > self.most_bytes_held {
            let mut bytes_held = 0;
            // SAFETY: this value is one integer, and that is what the pointer is to.
            unsafe { gl::GetBufferParameteriv(gl::COPY_WRITE_BUFFER, gl::BUFFER_SIZE, &mut bytes_held) };
            if bytes_held != bytes.len() as i32 {
                return Err(no_room());
            }
            self.most_bytes_held = bytes.len();
        }
        self.length = items.len();
        Ok(())
    }
}

/// How often a buffer moves on to its next item.
#[derive(Clone, Copy)]
enum Rate {
    PerVertex = 0,
    PerInstance = 1,
}

struct VertexArray(Object);

impl VertexArray {
    fn new(gl: &Gl) -> Self {
        Self(Object::new(gl, Kind::VertexArray))
    }

    fn bind(&self) {
        // SAFETY: it takes no pointer.
        unsafe { gl::BindVertexArray(self.0.name) };
    }

    /// Binds it, and points its locations from `first_location` on at a buffer's items from `first_item` on.
    fn attach<V: Vertex>(&self, buffer: &Buffer<V>, first_location: u32, first_item: usize, rate: Rate) {
        const { assert!(total_bytes(V::ATTRIBUTES) == size_of::<V>()) };
        self.bind();
        buffer.bind(gl::ARRAY_BUFFER);
        let stride = size_of::<V>() as i32;
        let mut offset = first_item * size_of::<V>();
        for (location, attribute) in (first_location..).zip(V::ATTRIBUTES) {
            let components = attribute.components() as i32;
            let (kind, is_normalised) = match attribute {
                Attribute::Rgba8 => (gl::UNSIGNED_BYTE, gl::TRUE),
                _ => (gl::FLOAT, gl::FALSE),
            };
            // SAFETY: a buffer is bound, so the pointer is an offset into that. Nothing is read until a draw.
            unsafe {
                gl::EnableVertexAttribArray(location);
                gl::VertexAttribPointer(
                    location,
                    components,
                    kind,
                    is_normalised,
                    stride,
                    ptr::without_provenance(offset),
                );
                gl::VertexAttribDivisor(location, rate as u32);
            }
            offset += attribute.bytes();
        }
    }
}

/// A vertex array with no inputs, for a shader that works its vertices out from their numbers.
pub struct EmptyVertexArray(VertexArray);

impl EmptyVertexArray {
    pub fn new(gl: &Gl) -> Self {
        Self(VertexArray::new(gl))
    }

    pub fn draw_one_triangle(&self) {
        self.0.bind();
        // SAFETY: nothing is ever attached to this array, so the draw reads no buffer.
        unsafe { gl::DrawArrays(gl::TRIANGLES, 0, 3) };
    }
}

/// Triangles of three vertices each, which are replaced often.
pub struct TriangleList<V> {
    array: VertexArray,
    vertices: Buffer<V>,
}

impl<V: Vertex> TriangleList<V> {
    pub fn new(gl: &Gl) -> Self {
        let list = Self { array: VertexArray::new(gl), vertices: Buffer::new(gl) };
        list.array.attach(&list.vertices, 0, 0, Rate::PerVertex);
        list
    }

    pub fn fill(&mut self, vertices: &[V]) -> Result {
        self.vertices.fill(vertices, gl::STREAM_DRAW)
    }

    pub fn draw(&self, vertices: Range<usize>) -> Result {
        check_range(&vertices, self.vertices.length, "vertices")?;
        self.array.bind();
        // SAFETY: this array reads only `self.vertices`, which holds the whole range.
        unsafe { gl::DrawArrays(gl::TRIANGLES, vertices.start as i32, vertices.len() as i32) };
        Ok(())
    }
}

/// Triangles of three indices each. Every index that it holds is that of a vertex that it holds.
pub struct IndexedTriangles<V> {
    array: VertexArray,
    vertices: Buffer<V>,
    indices: Buffer<u32>,
}

impl<V: Vertex> IndexedTriangles<V> {
    pub fn new(gl: &Gl) -> Self {
        let triangles = Self { array: VertexArray::new(gl), vertices: Buffer::new(gl), indices: Buffer::new(gl) };
        triangles.array.attach(&triangles.vertices, 0, 0, Rate::PerVertex);
        triangles.indices.bind(gl::ELEMENT_ARRAY_BUFFER);
        triangles
    }

    /// Replaces its triangles, as will be done again soon.
    pub fn fill(&mut self, vertices: &[V], indices: &[u32]) -> Result {
        self.fill_for(gl::STREAM_DRAW, vertices, indices)
    }

    fn fill_for(&mut self, usage: GLenum, vertices: &[V], indices: &[u32]) -> Result {
        // The old indices must not outlast the old vertices, even if a step fails.
        self.indices.length = 0;
        check_indices(indices, vertices.len())?;
        self.vertices.fill(vertices, usage)?;
        self.indices.fill(indices, usage)
    }

    pub fn draw(&self) {
        self.array.bind();
        // SAFETY: this array has an index buffer, so the pointer is an offset into that. The count is what that
        // holds, and each index in it is within `self.vertices`, which is all else that the array reads.
        unsafe { gl::DrawElements(gl::TRIANGLES, self.indices.length as i32, gl::UNSIGNED_INT, ptr::null()) };
    }
}

/// What differs between the copies of a mesh. It is replaced often.
pub struct InstanceBuffer<I>(Buffer<I>);

impl<I: Vertex> InstanceBuffer<I> {
    pub fn new(gl: &Gl) -> Self {
        Self(Buffer::new(gl))
    }

    pub fn fill(&mut self, instances: &[I]) -> Result {
        self.0.fill(instances, gl::STREAM_DRAW)
    }
}

/// Triangles that never change, of which one draw makes many copies. An instance's locations follow a vertex's.
///
/// Its vertices may have further inputs `E`, whose locations follow the instance's.
pub struct InstancedMesh<V, I, E> {
    triangles: IndexedTriangles<V>,
    /// One for each vertex.
    _further: Option<Buffer<E>>,
    /// Every draw has this type of instance, so each replaces all of the locations that the last one set.
    instance: PhantomData<I>,
}

impl<V: Vertex, I: Vertex, E: Vertex> InstancedMesh<V, I, E> {
    /// `further` has an item for each vertex, or none at all.
    pub fn new(gl: &Gl, vertices: &[V], further: &[E], indices: &[u32]) -> Result<Self> {
        let mut triangles = IndexedTriangles::new(gl);
        triangles.fill_for(gl::STATIC_DRAW, vertices, indices)?;
        if further.is_empty() {
            return Ok(Self { triangles, _further: None, instance: PhantomData });
        }
        check_range(&(0..vertices.len()), further.len(), "further inputs")?;
        let mut buffer = Buffer::new(gl);
        buffer.fill(further, gl::STATIC_DRAW)?;
        triangles.array.attach(&buffer, (V::ATTRIBUTES.len() + I::ATTRIBUTES.len()) as u32, 0, Rate::PerVertex);
        Ok(Self { triangles, _further: Some(buffer), instance: PhantomData })
    }

    /// Draws a range of its indices once for each of a range of instances.
    pub fn draw(&self, indices: Range<usize>, buffer: &InstanceBuffer<I>, instances: Range<usize>) -> Result {
        check_range(&indices, self.triangles.indices.length, "indices")?;
        check_range(&instances, buffer.0.length, "instances")?;
        self.triangles.array.attach(&buffer.0, V::ATTRIBUTES.len() as u32, instances.start, Rate::PerInstance);
        let offset = ptr::without_provenance(indices.start * size_of::<u32>());
        // SAFETY: the array that was just bound has an index buffer, so the pointer is an offset into that. Both
        // ranges are within their buffers, and each index is within the vertices and any further inputs.
        unsafe {
            gl::DrawElementsInstanced(
                gl::TRIANGLES,
                indices.len() as i32,
                gl::UNSIGNED_INT,
                offset,
                instances.len() as i32,
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_may_reach_the_end_of_its_buffer_and_no_further() {
        assert!(check_range(&(3..6), 6, "vertices").is_ok());
        assert!(check_range(&(3..7), 6, "vertices").is_err());
        assert!(check_range(&Range { start: 9, end: 3 }, 6, "vertices").is_err());
    }

    #[test]
    fn an_index_may_name_the_last_vertex_and_no_later_one() {
        assert!(check_indices(&[0, 2, 1], 3).is_ok());
        assert!(check_indices(&[0, 3, 1], 3).is_err());
        assert!(check_indices(&[0, 0, 0], 0).is_err());
    }
}
