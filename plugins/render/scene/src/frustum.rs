//! Tells what a camera can see.

use sortie_sdk::{libm, math::locate, paint::Camera, prelude::*};

pub struct Frustum {
    camera: Camera,
    to_camera: Place,
    /// How many pixels a size of 1 covers at a depth of 1.
    pixels_per_unit: f64,
}

/// A sphere that is worth drawing.
#[derive(Debug, PartialEq)]
pub struct Sighting {
    /// From the camera to the sphere's nearest point.
    pub distance: f64,
    /// It is outside the frame, but near enough to cast a shadow into it.
    pub is_out_of_view: bool,
}

impl Frustum {
    pub fn new(camera: Camera, frame_height: f32) -> Self {
        Self { camera, to_camera: camera.pose.na().inverse(), pixels_per_unit: camera.down * f64::from(frame_height) }
    }

    /// Finds a sphere, if it is over a pixel in radius, and in view or among the camera's surroundings.
    pub fn find(&self, centre: Vector, radius: f64) -> Option<Sighting> {
        let seen = locate(&self.to_camera, centre);
        let is_out_of_view = distance_outside(seen.x, seen.z, self.camera.across) > radius
            || distance_outside(seen.y, seen.z, self.camera.down) > radius;
        let distance = (seen.norm() - radius).max(0.0);

        let is_wanted = !is_out_of_view || distance < self.camera.surroundings;
        let covers_a_pixel = radius * self.pixels_per_unit >= seen.z;
        (is_wanted && covers_a_pixel).then_some(Sighting { distance, is_out_of_view })
    }
}

/// How far a point is outside the nearer of two opposite sides of the view. `factor` is the camera's `across` or `down`.
fn distance_outside(offset: f64, depth: f64, factor: f64) -> f64 {
    (offset.abs() * 2.0 * factor - depth) / libm::hypot(2.0 * factor, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It sees 45 degrees to each side, in a frame 1,000 pixels high.
    fn frustum(surroundings: f64) -> Frustum {
        Frustum::new(Camera { across: 0.5, down: 0.5, surroundings, ..Camera::default() }, 1000.0)
    }

    #[test]
    fn a_sphere_is_in_view_until_it_has_wholly_crossed_a_side() {
        // This centre is 100 / √2, or 70.7, outside the right side.
        let centre = Vector::new(1100.0, 0.0, 1000.0);
        assert!(frustum(0.0).find(centre, 71.0).is_some_and(|sighting| !sighting.is_out_of_view));
        assert_eq!(frustum(0.0).find(centre, 70.0), None);
    }

    #[test]
    fn a_sphere_behind_the_camera_is_found_only_among_its_surroundings() {
        let behind = Vector::new(0.0, 0.0, -1000.0);
        assert_eq!(frustum(901.0).find(behind, 100.0), Some(Sighting { distance: 900.0, is_out_of_view: true }));
        assert_eq!(frustum(899.0).find(behind, 100.0), None);
    }

    #[test]
    fn a_sphere_under_a_pixel_in_radius_is_left_out() {
        // At a depth of 50,000 a pixel covers 100.
        let far = Vector::new(0.0, 0.0, 50_000.0);
        assert!(frustum(0.0).find(far, 101.0).is_some());
        assert_eq!(frustum(0.0).find(far, 99.0), None);
    }
}
