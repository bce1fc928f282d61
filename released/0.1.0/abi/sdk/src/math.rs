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
#[allow(missing_docs)]
pub struct Extent {
    pub min: Vector,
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
        let exits = (0..3).flat_map(|axis| [(axis, self.min[axis] - further), (axis, self.max[axis] + further)]);
        let depth = |&(axis, face): &(usize, f64)| (face - point[axis]).abs();
        let nearest = exits.min_by(|one, other| depth(one).total_cmp(&depth(other)));
        if let Some((axis, face)) = nearest.filter(|_| self.contains(point)) {
            point[axis] = face;
        }
        point
    }

    /// The shares of the way between two points at which a line enters it and leaves it.
    pub fn crossing(&self, from: Vector, to: Vector) -> Option<[f64; 2]> {
        let [mut enters, mut leaves] = [0.0_f64, 1.0];
        for axis in 0..3 {
            let [low, high] = [self.min, self.max].map(|face| (face[axis] - from[axis]) / (to[axis] - from[axis]));
            [enters, leaves] = [enters.max(low.min(high)), leaves.min(low.max(high))];
        }
        (enters <= leaves).then_some([enters, leaves])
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
    let (start, end) = (from.rotation.coords, to.rotation.coords);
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
    [libm::atan2(-seen.y, (seen.x * seen.x + seen.z * seen.z).sqrt()), libm::atan2(seen.x, seen.z)]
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
