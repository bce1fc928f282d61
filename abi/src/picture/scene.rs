//! The list of what is in the picture. Painters fill it, and render passes draw it.

use crate::{
    data::{Name, Object},
    host::model::Blend,
    space::{Pose, Vec3},
};
use abi_stable::std_types::RSlice;

crate::codes! {
    /// Which of the picture's layers a thing is in.
    Layer {
        /// Among the ships.
        WORLD = 0,
        /// Behind everything, in the order given. Its positions are relative to the camera.
        BACKGROUND = 1,
        /// In front of the world, as the cockpit is.
        OVERLAY = 2,
    }
}

crate::codes! {
    /// How a light shines.
    LightKind {
        /// Evenly on everything.
        AMBIENT = 0,
        /// From far away.
        DIRECTIONAL = 1,
        /// From a place, out to its reach.
        POINT = 2,
        /// It is fog, which glows in its colour and hides a small ship at its reach. The first in a scene counts.
        FOG = 3,
    }
}

crate::flags! {
    /// How a mesh is drawn.
    MeshFlags {
        /// Its model's steady lamps are in the scene as lights, so their baked light is left out.
        LIVE_LAMPS = 1,
        /// Only what lies inside `MeshDraw::clip` is drawn.
        CLIPPED = 2,
        /// It is out of view, and is only listed for its shadow.
        UNSEEN = 4,
        /// It is unlit and plain, and is added to what is behind it.
        GLOWING = 8,
        /// It is a burnt-out shell: its materials give off no light, and its inside can be seen.
        BURNT_OUT = 16,
    }
}

crate::plain! {
    /// Where the picture is seen from.
    pub struct Camera {
        /// It looks along its +Z, with +Y down.
        pub pose: Pose,
        /// A point at x/z = 1 is this many frame widths right of the centre.
        pub across: f64,
        /// A point at y/z = 1 is this many frame heights below the centre.
        pub down: f64,
        /// Above 0 there is no perspective: `across` and `down` are for each unit, and it sees this far ahead and behind.
        pub flat_depth: f64,
        /// What is within this distance is listed even when it is out of view.
        pub surroundings: f64,
        /// The name of the view.
        pub view: Name,
        /// The object that it is inside, which is not drawn.
        pub inside: Object,
        /// The tick of the last cut, across which nothing streaks.
        pub since: u32,
        /// The flags of the view's shot.
        pub flags: u32,
    }

    /// One part of a model, at one level of detail.
    pub struct MeshDraw {
        /// The part's pose.
        pub pose: Pose,
        /// The model's name.
        pub model: Name,
        /// The part's index.
        pub part: u32,
        /// The level's index.
        pub level: u32,
        /// The layer.
        pub layer: Layer,
        /// A light that shares a bit with this does not reach it.
        pub light_mask: u32,
        /// How it is drawn.
        pub flags: MeshFlags,
        /// Its size, where 1 is as modelled.
        pub scale: f32,
        /// Multiplies its colour and its opacity.
        pub tint: [f32; 4],
        /// The corners of a box in the part's frame.
        pub clip: [[f32; 3]; 2],
    }

    /// An unlit, two-sided rectangle.
    pub struct Sprite {
        /// Its centre.
        pub position: Vec3,
        /// The interned path of its picture, or none for plain colour.
        pub texture: Name,
        /// From its centre to the middle of its right edge.
        pub across: [f32; 3],
        /// From its centre to the middle of its bottom edge.
        pub down: [f32; 3],
        /// Multiplies its picture.
        pub colour: [f32; 4],
        /// How it is combined with what is behind it.
        pub blend: Blend,
        /// The layer.
        pub layer: Layer,
        /// It may fade over this distance as it nears a surface, as smoke does.
        pub softness: f32,
        /// Spare. Leave it zero.
        pub reserved: u32,
    }

    /// A light.
    pub struct Light {
        /// A point light's place, or the direction toward a directional one.
        pub position: Vec3,
        /// Its colour times its intensity.
        pub colour: [f32; 3],
        /// How far a point light reaches.
        pub reach: f32,
        /// How it shines.
        pub kind: LightKind,
        /// It skips a mesh whose mask shares a bit with this.
        pub mask: u32,
    }
}

crate::interface! {
    /// The host's scene list, which is emptied before each frame. Painters call it.
    Scene, SceneRef, scene_table = "scene" {
        /// Sets the camera.
        fn set_camera(camera: &Camera) -> ();
        /// The camera as last set.
        fn camera() -> Camera;
        /// Adds meshes.
        fn add_meshes(meshes: RSlice<'_, MeshDraw>) -> ();
        /// Adds sprites.
        fn add_sprites(sprites: RSlice<'_, Sprite>) -> ();
        /// Adds lights.
        fn add_lights(lights: RSlice<'_, Light>) -> ();
    }
}
