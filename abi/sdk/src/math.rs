//! nalgebra's types in the game's axes: +X right, +Y down, +Z ahead.

use nalgebra::{Isometry3, Quaternion, UnitQuaternion, Vector3};
use sortie_abi::space::{Bounds, Pose, Quat, Vec3};

/// A position or direction.
pub type Vector = Vector3<f64>;
/// An orientation.
pub type Rotation = UnitQuaternion<f64>;
/// A position and an orientation. `a * b` is `b`, given in `a`'s frame.
pub type Place = Isometry3<f64>;

/// Converts one of the ABI's types to nalgebra's.
pub trait ToNalgebra {
    /// The nalgebra type.
    type Output;
    /// Converts.
    fn na(&self) -> Self::Output;
}

/// Converts one of nalgebra's types to the ABI's.
pub trait ToAbi {
    /// The ABI's type.
    type Output;
    /// Converts.
    fn abi(&self) -> Self::Output;
}

impl ToNalgebra for Vec3 {
    type Output = Vector;
    #[inline]
    fn na(&self) -> Vector {
        Vector::new(self.x, self.y, self.z)
    }
}

impl ToNalgebra for Quat {
    type Output = Rotation;
    #[inline]
    fn na(&self) -> Rotation {
        if *self == Quat::default() {
            return Rotation::identity();
        }
        Rotation::new_unchecked(Quaternion::new(self.w, self.x, self.y, self.z))
    }
}

impl ToNalgebra for Pose {
    type Output = Place;
    #[inline]
    fn na(&self) -> Place {
        place(self.position.na(), self.rotation.na())
    }
}

impl ToNalgebra for Bounds {
    type Output = Extent;
    fn na(&self) -> Extent {
        Extent { min: self.min.na(), max: self.max.na() }
    }
}

impl ToAbi for Vector {
    type Output = Vec3;
    #[inline]
    fn abi(&self) -> Vec3 {
        Vec3 { x: self.x, y: self.y, z: self.z }
    }
}

impl ToAbi for Rotation {
    type Output = Quat;
    #[inline]
    fn abi(&self) -> Quat {
        Quat { x: self.i, y: self.j, z: self.k, w: self.w }
    }
}

impl ToAbi for Place {
    type Output = Pose;
    #[inline]
    fn abi(&self) -> Pose {
        Pose { position: self.translation.vector.abi(), rotation: self.rotation.abi() }
    }
}

/// A box along the axes of some frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    /// The corner that is least along every axis.
    pub min: Vector,
    /// The opposite corner.
    pub max: Vector,
}

impl Extent {
    /// Its middle.
    pub fn centre(&self) -> Vector {
        (self.min + self.max) / 2.0
    }

    /// Its width, height and length.
    pub fn size(&self) -> Vector {
        self.max - self.min
    }

    /// Whether a point is inside it.
    pub fn contains(&self, point: Vector) -> bool {
        (0..3).all(|axis| self.min[axis] < point[axis] && point[axis] < self.max[axis])
    }

    /// A point that is inside it, moved out through the nearest face and `further` on. Any other stays.
    pub fn pushed_out(&self, mut point: Vector, further: f64) -> Vector {
        if !self.contains(point) {
            return point;
        }
        let mut exit_axis = 0;
        let mut exit_face = self.min.x - further;
        for axis in 0..3 {
            for face in [self.min[axis] - further, self.max[axis] + further] {
                if (face - point[axis]).abs() < (exit_face - point[exit_axis]).abs() {
                    exit_axis = axis;
                    exit_face = face;
                }
            }
        }
        point[exit_axis] = exit_face;
        point
    }

    /// The shares of the way between two points at which a line enters it and leaves it.
    pub fn crossing(&self, from: Vector, to: Vector) -> Option<[f64; 2]> {
        let mut enters = 0.0_f64;
        let mut leaves = 1.0_f64;
        for axis in 0..3 {
            let travel = to[axis] - from[axis];
            let at_min = (self.min[axis] - from[axis]) / travel;
            let at_max = (self.max[axis] - from[axis]) / travel;
            enters = enters.max(at_min.min(at_max));
            leaves = leaves.min(at_min.max(at_max));
        }
        if enters <= leaves { Some([enters, leaves]) } else { None }
    }

    /// Whether the line between two points passes through it.
    pub fn is_crossed(&self, from: Vector, to: Vector) -> bool {
        self.crossing(from, to).is_some()
    }
}

/// Puts a position and an orientation together.
#[inline]
pub fn place(position: Vector, rotation: Rotation) -> Place {
    Place::from_parts(position.into(), rotation)
}

/// Where a point of `frame` is, in the frame that holds it.
#[inline]
pub fn locate(frame: &Place, point: Vector) -> Vector {
    frame.translation.vector + frame.rotation * point
}

/// A turn that lifts the nose, in radians.
pub fn about_x(angle: f64) -> Rotation {
    Rotation::from_axis_angle(&Vector::x_axis(), angle)
}

/// A turn to the right, in radians.
pub fn about_y(angle: f64) -> Rotation {
    Rotation::from_axis_angle(&Vector::y_axis(), angle)
}

/// A turn that lowers the right wing, in radians.
pub fn about_z(angle: f64) -> Rotation {
    Rotation::from_axis_angle(&Vector::z_axis(), angle)
}

/// The orientation that a file gives as pitch, yaw and roll in degrees: yawed, then pitched, then rolled.
pub fn attitude(degrees: Vector) -> Rotation {
    turned(Rotation::identity(), degrees.map(f64::to_radians).into())
}

/// The place at `eye` whose nose points at `target`, reached from `level` by a yaw and then a pitch.
pub fn look_at(eye: Vector, target: Vector, level: Rotation) -> Place {
    let [pitch, yaw] = bearing(&(level.inverse() * (target - eye)));
    place(eye, level * about_y(yaw) * about_x(pitch))
}

/// The place that lies a share of the way from one to another.
#[inline]
pub fn between(from: &Place, to: &Place, share: f64) -> Place {
    let position = from.translation.vector + (to.translation.vector - from.translation.vector) * share;
    if from.rotation == to.rotation {
        return place(position, to.rotation);
    }
    let start = from.rotation.coords;
    let end = to.rotation.coords;
    // A quaternion and its negative are the same orientation: take the shorter way round.
    let end = if start.dot(&end) < 0.0 { -end } else { end };
    place(position, Rotation::new_normalize(Quaternion::from(start + (end - start) * share)))
}

/// The angle between two directions, in radians. It is 0 if either has no length.
#[inline]
pub fn angle_between(one: &Vector, other: &Vector) -> f64 {
    libm::atan2(one.cross(other).norm(), one.dot(other))
}

/// Which way a place's nose points.
#[inline]
pub fn nose(place: &Place) -> Vector {
    place.rotation * Vector::z()
}

/// Where a point of the frame that holds `frame` is, in `frame`.
#[inline]
pub fn seen_from(frame: &Place, point: Vector) -> Vector {
    frame.rotation.inverse() * (point - frame.translation.vector)
}

/// The pitch and the yaw that would point the nose along a direction of its own frame.
#[inline]
pub fn bearing(seen: &Vector) -> [f64; 2] {
    let level_distance = (seen.x * seen.x + seen.z * seen.z).sqrt();
    let pitch = libm::atan2(-seen.y, level_distance);
    let yaw = libm::atan2(seen.x, seen.z);
    [pitch, yaw]
}

/// An orientation after one step of pitch, yaw and roll: yawed, then pitched, then rolled.
#[inline]
pub fn turned(rotation: Rotation, [pitch, yaw, roll]: [f64; 3]) -> Rotation {
    if [pitch, yaw, roll] == [0.0; 3] {
        return rotation;
    }
    let mut rotation = rotation * (about_y(yaw) * about_x(pitch) * about_z(roll));
    rotation.renormalize();
    rotation
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f64::consts::FRAC_PI_2;

    const CUBE: Extent = Extent { min: Vector::new(-1.0, -1.0, -1.0), max: Vector::new(1.0, 1.0, 1.0) };

    #[track_caller]
    fn assert_near(found: Vector, expected: Vector) {
        assert!((found - expected).norm() < 1e-12, "{found:?} is not {expected:?}");
    }

    #[test]
    fn positive_turns_lift_the_nose_turn_right_and_lower_the_right_wing() {
        assert_near(about_x(FRAC_PI_2) * Vector::z(), -Vector::y());
        assert_near(about_y(FRAC_PI_2) * Vector::z(), Vector::x());
        assert_near(about_z(FRAC_PI_2) * Vector::x(), Vector::y());
    }

    #[test]
    fn look_at_points_the_nose_at_the_target() {
        let eye = Vector::new(1.0, 1.0, 1.0);
        let way = Vector::new(2.0, -3.0, 6.0);
        let looking = look_at(eye, eye + way, about_z(0.3));
        assert_near(nose(&looking), way / 7.0);
        assert_near(seen_from(&looking, eye + way), Vector::z() * 7.0);
        assert_near(locate(&looking, Vector::z() * 7.0), eye + way);
    }

    #[test]
    fn between_turns_the_shorter_way() {
        let from = place(Vector::zeros(), about_y(3.0));
        let to = place(Vector::x() * 4.0, about_y(-3.0));
        let middle = between(&from, &to, 0.5);
        assert_near(middle.translation.vector, Vector::x() * 2.0);
        assert_near(nose(&middle), -Vector::z());
    }

    #[test]
    fn a_line_crosses_a_box_only_between_its_ends() {
        let from = Vector::x() * -2.0;
        assert_eq!(CUBE.crossing(from, Vector::x() * 2.0), Some([0.25, 0.75]));
        assert_eq!(CUBE.crossing(from, Vector::x() * -1.5), None);
        assert_eq!(CUBE.crossing(from, Vector::new(0.0, 4.0, 0.0)), None);
    }

    #[test]
    fn a_point_is_pushed_out_through_the_nearest_face() {
        assert_eq!(CUBE.pushed_out(Vector::new(0.25, -0.5, 0.0), 2.0), Vector::new(0.25, -3.0, 0.0));
        assert_eq!(CUBE.pushed_out(Vector::new(1.5, 0.0, 0.0), 2.0), Vector::new(1.5, 0.0, 0.0));
    }
}
