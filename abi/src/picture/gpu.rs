//! Drawing for render passes, with no OpenGL calls of their own. Shaders' inputs: `docs/rendering.md`.

use super::{
    render_pass::SceneList,
    scene::{Camera, Layer},
};
use crate::data::{Fields, Name, Text};
use abi_stable::{
    StableAbi,
    std_types::{RSlice, RStr, RVec},
};

crate::codes! {
    /// What an image holds.
    Format {
        /// Colours from 0 to 1.
        BYTES = 0,
        /// Colours that may be brighter than white.
        FLOATS = 1,
        /// Only depth. It is 0 for the sky, and greater nearer.
        DEPTH = 2,
        /// Only depth, read through a `sampler2DShadow`.
        SHADOW = 3,
    }
}

crate::flags! {
    /// How a job draws.
    JobFlags {
        /// Its area is first made black and empty.
        CLEARS = 1,
        /// What it draws is added to what is there. A plugin's triangles are then two-sided, and leave no depth.
        ADDS = 2,
        /// Textures are sampled between mip levels, and anisotropically.
        FINE_TEXTURES = 4,
        /// Only opaque surfaces are drawn, from both sides and with no textures but masks, as for a shadow.
        SHAPES = 8,
        /// `draw_screen` draws nothing, and only has the shader compiled, so that its first use holds no frame up.
        PREPARES = 16,
    }
}

crate::plain! {
    /// What an image is like.
    pub struct Image {
        /// Its width and height.
        pub size: [u32; 2],
        /// What it holds.
        pub format: Format,
        /// 1 if it has depth as well as colour.
        pub has_depth: u32,
        /// Samples for each pixel, or as many as the driver has. With more than one, it must be copied to be read.
        pub samples: u32,
        /// Spare. Leave it zero.
        pub reserved: u32,
    }
}

crate::record! {
    /// One piece of drawing.
    pub struct Job {
        /// The image that it draws into.
        pub target: Text,
        /// The image that its shader's sampler `source` reads, if any.
        pub source: Text,
        /// The name of a file in `shaders/`.
        pub shader: Text,
        /// What is defined for it, each as `NAME` or `NAME VALUE`.
        pub defines: RVec<Text>,
        /// The left, bottom, width and height that it draws in. With no width it is the whole image.
        pub area: [u32; 4],
        /// How it draws.
        pub flags: JobFlags,
        /// The most directional and point lights that reach one mesh, up to 64.
        pub most_lights: u32,
        /// Additions of later releases.
        pub extras: Fields,
    }
}

/// Triangles for [`Gpu::draw_triangles`], anticlockwise seen from the front.
#[repr(C)]
#[derive(StableAbi)]
pub struct Triangles<'a> {
    /// What the shader gets at location 0. With `projection` it puts them on the screen.
    pub vertices: RSlice<'a, [f32; 4]>,
    /// Three for each triangle.
    pub indices: RSlice<'a, u32>,
    /// The textures of the samplers `picture0` to `picture3`: interned paths, or names given to `set_texture`.
    pub pictures: [Name; 4],
    /// The layer.
    pub layer: Layer,
}

crate::interface! {
    /// The host's renderer. Only a render pass that is drawing may call it. It is missing when nothing is drawn.
    Gpu, GpuRef, gpu_table = "gpu" {
        /// Makes an image for this frame. If the last frame had one just like it, that is kept as it was, and this returns false.
        fn make(name: RStr<'_>, image: &Image) -> bool;
        /// What an image is like.
        fn describe(name: RStr<'_>) -> Image;
        /// Gives a value to the `vec4`, or array of them, that has this name in any shader.
        fn set(name: RStr<'_>, value: RSlice<'_, [f32; 4]>) -> ();
        /// Draws a scene's meshes, and the sprites of its background.
        fn draw_meshes(job: &Job, scene: &SceneList<'_>) -> ();
        /// Draws the rest of a scene's sprites.
        fn draw_sprites(job: &Job, scene: &SceneList<'_>) -> ();
        /// Draws triangles that a plugin has worked out, in one of a scene's layers, with depth. They are opaque, unless
        /// the job `ADDS`.
        fn draw_triangles(job: &Job, camera: &Camera, triangles: &Triangles<'_>) -> ();
        /// Makes or replaces a texture for those: rows of four channels, from the top. It does not repeat.
        fn set_texture(name: Name, width: u32, pixels: RVec<[u8; 4]>) -> ();
        /// Runs a shader on each pixel.
        fn draw_screen(job: &Job) -> ();
        /// Copies whichever of colour and depth both have, between images of one size.
        fn copy(from: RStr<'_>, to: RStr<'_>) -> ();
    }
}
