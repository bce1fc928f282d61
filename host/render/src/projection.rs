//! How each layer's places are put on the screen, and in which band of depth.

use crate::opengl::Gl;
use sortie_sdk::{
    paint::{Camera, Frame, Layer},
    prelude::*,
};

/// The columns of a matrix from the camera's frame to the screen.
pub type Projection = [[f32; 4]; 4];
/// The uniform that shaders get it in.
pub const PROJECTION: Name = Name::new("projection");

/// Each layer has a band of depth to itself, so that it is wholly in front of the next. Greater depths are nearer.
struct DepthBand {
    /// The least distance that is drawn.
    near_plane: f32,
    farthest: f64,
    nearest: f64,
}

fn depth_band(layer: Layer) -> DepthBand {
    match layer {
        Layer::BACKGROUND => DepthBand { near_plane: 1.0, farthest: 0.0, nearest: 0.0 },
        Layer::OVERLAY => DepthBand { near_plane: 5.0, farthest: 0.5, nearest: 1.0 },
        _ => DepthBand { near_plane: 100.0, farthest: 0.0, nearest: 0.5 },
    }
}

/// A multiple of a point's z, and a constant.
struct LinearInZ {
    slope: f32,
    constant: f32,
}

fn projection(camera: &Camera, near_plane: f32, is_depth_from_zero: bool) -> Projection {
    // With perspective, depth is `near_plane / z`.
    let mut depth = LinearInZ { slope: 0.0, constant: near_plane };
    let mut w = LinearInZ { slope: 1.0, constant: 0.0 };
    if camera.flat_depth > 0.0 {
        depth = LinearInZ { slope: -0.5 / camera.flat_depth as f32, constant: 0.5 };
        w = LinearInZ { slope: 0.0, constant: 1.0 };
    }
    if !is_depth_from_zero {
        depth = LinearInZ { slope: 2.0 * depth.slope - w.slope, constant: 2.0 * depth.constant - w.constant };
    }
    [
        [2.0 * camera.across as f32, 0.0, 0.0, 0.0],
        [0.0, -2.0 * camera.down as f32, 0.0, 0.0],
        [0.0, 0.0, depth.slope, w.slope],
        [0.0, 0.0, depth.constant, w.constant],
    ]
}

/// Tests depth in a layer's band from now on, and returns the layer's projection.
pub fn begin_layer(gl: &Gl, camera: &Camera, layer: Layer) -> Projection {
    let band = depth_band(layer);
    gl.test_depth_within(band.farthest, band.nearest);
    gl.set_depth_from_zero(true);
    projection(camera, band.near_plane, gl.has_depth_from_zero())
}

/// The projection of points that are given in pixels from the top left.
pub fn from_pixels(frame: &Frame) -> Projection {
    [[2.0 / frame.width, 0.0, 0.0, 0.0], [0.0, -2.0 / frame.height, 0.0, 0.0], [0.0; 4], [-1.0, 1.0, 0.0, 1.0]]
}

/// What takes a layer's places into the camera's frame. The background's are already relative to the camera.
pub fn to_camera(camera: &Camera, layer: Layer) -> Place {
    let from_world = camera.pose.na().inverse();
    if layer == Layer::BACKGROUND { place(Vector::zeros(), from_world.rotation) } else { from_world }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sortie_sdk::nalgebra::{Matrix4, Point3};

    fn on_screen(projection: Projection, point: [f32; 3]) -> [f32; 3] {
        Matrix4::from(projection).transform_point(&Point3::from(point)).into()
    }

    #[test]
    fn depth_is_the_near_plane_over_the_distance_in_either_of_opengls_ranges() {
        // This camera sees 45 degrees to each side, so the point is at the right edge and half of the way down.
        let camera = Camera { across: 0.5, down: 0.5, ..Camera::default() };
        let point = [400.0, 200.0, 400.0];
        assert_eq!(on_screen(projection(&camera, 100.0, true), point), [1.0, -0.5, 0.25]);
        assert_eq!(on_screen(projection(&camera, 100.0, false), point), [1.0, -0.5, -0.5]);
    }

    #[test]
    fn a_flat_camera_sees_as_far_behind_as_ahead() {
        let flat = projection(&Camera { flat_depth: 1024.0, ..Camera::default() }, 100.0, true);
        assert_eq!([-1024.0, 0.0, 1024.0].map(|z| on_screen(flat, [0.0, 0.0, z])[2]), [1.0, 0.5, 0.0]);
    }
}
