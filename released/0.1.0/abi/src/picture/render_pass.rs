//! A stage of drawing with OpenGL 3.3 core.

use super::{
    painter::Frame,
    scene::{Camera, Light, MeshDraw, Sprite},
};
use crate::data::{Fields, Text};
use abi_stable::{
    StableAbi,
    std_types::{RSlice, RVec},
};

/// The rank of the host's `meshes` pass, which draws the sky and every mesh into the image `world`.
pub const MESHES: i32 = 0;
/// The rank of the host's `sprites` pass.
pub const SPRITES: i32 = 100;
/// The rank of the host's `canvas` pass.
pub const CANVAS: i32 = 1000;

/// Everything that the painters put in the scene.
#[repr(C)]
#[derive(StableAbi)]
#[allow(missing_docs)]
pub struct SceneList<'a> {
    pub camera: Camera,
    pub meshes: RSlice<'a, MeshDraw>,
    pub sprites: RSlice<'a, Sprite>,
    pub lights: RSlice<'a, Light>,
}

crate::record! {
    /// The images that a pass uses. `frame` is what the player sees. `world` is another name for it,
    /// until a pass makes an image of that name.
    pub struct Links {
        /// The pass is skipped unless earlier ones have made all of these in this frame.
        pub needs: RVec<Text>,
        /// It reads these too, if they have been made.
        pub uses: RVec<Text>,
        /// Those that it makes or draws into. It may read them as well.
        pub writes: RVec<Text>,
        /// Additions of later releases.
        pub extras: Fields,
    }
}

crate::interface! {
    /// A stage of drawing. Its rank is its place in the frame.
    RenderPass, RenderPassRef, render_pass_table = "render_pass" {
        /// The host calls each pass by rank, after the painters. It draws through the host's `Gpu`, or calls
        /// OpenGL itself: the first image that it writes is bound, and all other state is OpenGL's default.
        fn draw(frame: &Frame, scene: &SceneList<'_>) -> ();
        /// Its inputs and outputs.
        fn links() -> Links = Links { writes: ["frame".into()].into_iter().collect(), ..Links::default() };
    }
}
