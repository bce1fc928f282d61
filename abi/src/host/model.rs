//! A model, whatever file it came from, in the game's axes and units.

use crate::{
    data::{Fields, Name},
    space::{Bounds, Pose, Vec3},
};
use abi_stable::std_types::{RString, RVec};

crate::codes! {
    /// How a face is combined with what is behind it.
    Blend {
        /// It hides it.
        OPAQUE = 0,
        /// It is added to it.
        ADD = 1,
        /// It is laid over it, by its alpha.
        ALPHA = 2,
    }
}

crate::flags! {
    /// How a material is drawn.
    Finish {
        /// Lights do not affect it.
        UNLIT = 1,
        /// Both sides are drawn.
        TWO_SIDED = 2,
        /// It has a round, lit highlight.
        HIGHLIGHT = 4,
        /// Only the edges of its triangles are drawn.
        LINES = 8,
    }
}

crate::codes! {
    /// What a track does at its ends.
    Repeat {
        /// It halts.
        ONCE = 0,
        /// It starts over.
        LOOP = 1,
        /// It turns round.
        BACK_AND_FORTH = 2,
    }
}

crate::plain! {
    /// A corner of a triangle, in its part's frame.
    pub struct Vertex {
        /// Where it is.
        pub position: [f32; 3],
        /// Which way the surface faces.
        pub normal: [f32; 3],
        /// Its place in the texture, from the top left.
        pub uv: [f32; 2],
        /// Paint, which multiplies the texture. Colours are sRGB.
        pub tint: [u8; 4],
        /// Baked light, which adds to the scene's.
        pub baked: [u8; 4],
    }

    /// A part's pose, relative to its parent, at one time of a track.
    pub struct Key {
        /// In track units: at speed 1, one passes each step.
        pub time: f64,
        /// The pose.
        pub pose: Pose,
    }
}

crate::record! {
    /// How a surface looks.
    pub struct Material {
        /// The name of an image of the model's, or a path in the file tree. May be empty.
        pub texture: RString,
        /// The name or path of a picture that is added unlit.
        pub light_map: RString,
        /// The name or path of a picture of its normals, as glTF has them.
        pub normal_map: RString,
        /// The name or path of a picture whose green multiplies its roughness, and whose blue its metal.
        pub finish_map: RString,
        /// How smooth it is, from 0 for chalk to 1 for a mirror. Its roughness is 1 less this.
        pub gloss: f32,
        /// 1 if it is bare metal.
        pub metal: f32,
        /// Multiplies the texture.
        pub colour: [f32; 4],
        /// How it is combined with what is behind it.
        pub blend: Blend,
        /// How it is drawn.
        pub finish: Finish,
        /// Additions of later releases, which the SDK's `MaterialExtras` reads and writes.
        pub extras: Fields,
    }

    /// Triangles of one material, anticlockwise seen from the front.
    pub struct Surface {
        /// An index into the model's materials.
        pub material: u32,
        /// The corners.
        pub vertices: RVec<Vertex>,
        /// Three for each triangle.
        pub indices: RVec<u32>,
    }

    /// A part's mesh at one level of detail.
    pub struct Level {
        /// It serves up to this far from the camera, before the detail setting scales that.
        pub distance: f32,
        /// Its triangles.
        pub surfaces: RVec<Surface>,
    }

    /// An animation of one part.
    pub struct Track {
        /// Its name, such as `opendoor`.
        pub name: Name,
        /// What it does at its ends, unless it is told otherwise.
        pub repeat: Repeat,
        /// At least one key, in order of time. The last one's time is the track's length.
        pub keys: RVec<Key>,
    }

    /// A piece of a model that moves as one.
    pub struct Part {
        /// Its role, such as `gate3.lower_door`, in lower case.
        pub name: RString,
        /// The index of the part that it hangs from, or -1.
        pub parent: i32,
        /// Its pose relative to that part, when no track has moved it.
        pub rest: Pose,
        /// The box round its finest mesh, in its own frame.
        pub bounds: Bounds,
        /// It is not drawn until something shows it.
        pub hidden: bool,
        /// Its meshes, finest first. May be empty.
        pub levels: RVec<Level>,
        /// Its animations.
        pub tracks: RVec<Track>,
        /// Additions of later releases.
        pub extras: Fields,
    }

    /// A marked place on a part.
    pub struct Attachment {
        /// What it is for, such as `launch`, `engine` or `eye`.
        pub kind: Name,
        /// The index of its part.
        pub part: u32,
        /// Its pose in the part's frame.
        pub pose: Pose,
        /// Its size, where that means something.
        pub size: Vec3,
        /// Properties of its kind.
        pub extras: Fields,
    }

    /// A light on a part.
    pub struct Lamp {
        /// The index of its part.
        pub part: u32,
        /// Its place in the part's frame.
        pub position: Vec3,
        /// Its colour.
        pub colour: [f32; 3],
        /// Its intensity. It reaches `brightness × range`.
        pub brightness: f32,
        /// See `brightness`.
        pub range: f32,
        /// The height of its flare. Zero has none.
        pub flare: f32,
        /// How long it is lit, on a clock of ten units a tick.
        pub on: u32,
        /// How long it is dark. Zero makes it steady.
        pub off: u32,
        /// How far its clock is behind.
        pub phase: u32,
        /// Additions of later releases. A steady one with a vector `axis`, in the part's frame, shines along that:
        /// fully within the angle `inner_cone`, and not at all outside `outer_cone`, in radians.
        pub extras: Fields,
    }

    /// A picture stored inside a model's file.
    pub struct Image {
        /// The name that materials use for it. It is unique across models.
        pub name: RString,
        /// A PNG, JPEG, WebP, TGA or DDS file.
        pub bytes: RVec<u8>,
    }

    /// A whole model. Its origin is its centre of mass.
    pub struct Model {
        /// The name that it was loaded by. The host fills it in.
        pub name: Name,
        /// Its parts, whatever their parenting.
        pub parts: RVec<Part>,
        /// Its marked places. Those of one kind are numbered in this order.
        pub attachments: RVec<Attachment>,
        /// Its lights.
        pub lamps: RVec<Lamp>,
        /// Its materials.
        pub materials: RVec<Material>,
        /// Its embedded pictures.
        pub images: RVec<Image>,
        /// Where the centre of mass was, from the origin that the model was made round.
        pub centre: Vec3,
        /// The box round it at rest. The host fills it in, and each part's.
        pub bounds: Bounds,
        /// The distance to its farthest vertex. The host fills it in.
        pub radius: f64,
        /// Additions of later releases.
        pub extras: Fields,
    }
}
