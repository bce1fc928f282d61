//! Splits glTF's transforms, which may scale and mirror, into the rigid poses that parts and markers have.

use crate::source;
use sortie_sdk::{
    nalgebra::{Matrix3, Matrix4, Rotation3},
    prelude::*,
    units::UNITS_A_METRE,
};

/// A transform of points in the game's axes and units, which may scale and mirror.
pub type Affine = Matrix4<f64>;

/// Matrices that are as near as this differ only by rounding.
const ROUNDING: f64 = 1e-9;
/// A decomposition of a 3 by 3 matrix ends in far fewer steps than this.
const MOST_STEPS: usize = 1000;

/// A matrix of glTF's, in the game's axes and units.
pub fn from_gltf(matrix: Matrix4<f32>) -> Affine {
    let to_game = Vector::new(-1.0, -1.0, 1.0) * UNITS_A_METRE;
    let to_gltf = to_game.map(f64::recip);
    Affine::new_nonuniform_scaling(&to_game) * matrix.cast::<f64>() * Affine::new_nonuniform_scaling(&to_gltf)
}

/// Where a mesh's points go in their part's frame: to `linear * point + offset`.
#[derive(Clone, Copy)]
pub struct Shape {
    pub linear: Matrix3<f64>,
    pub offset: Vector,
}

impl Shape {
    /// What first transforms a point, and then does as this does.
    pub fn after(&self, first: &Affine) -> Self {
        Self {
            linear: self.linear * first.fixed_view::<3, 3>(0, 0),
            offset: self.linear * first.fixed_view::<3, 1>(0, 3) + self.offset,
        }
    }

    pub fn is_mirrored(&self) -> bool {
        self.linear.determinant() < 0.0
    }
}

pub fn matrix_of(rotation: Rotation) -> Matrix3<f64> {
    rotation.to_rotation_matrix().into_inner()
}

/// What a matrix turns and mirrors by, without what it stretches by.
fn without_stretch(matrix: &Matrix3<f64>) -> Matrix3<f64> {
    let factors = matrix.try_svd(true, true, f64::EPSILON, MOST_STEPS).and_then(|svd| svd.u.zip(svd.v_t));
    match factors {
        Some((left, right)) if matrix.determinant() != 0.0 => left * right,
        _ => Matrix3::identity(),
    }
}

/// Takes a node's own position and rotation, at rest or at a key, into the frame of the part that it hangs from.
#[derive(Clone, Copy)]
pub struct NodeFrame {
    /// Parts are rigid, so what the nodes above it scale by is folded into it.
    above: Matrix3<f64>,
    /// What those nodes turn and mirror by.
    before: Matrix3<f64>,
    /// Which of the node's own axes are reversed. Y and Z keep the way that glTF gives them, and X suits those.
    after: Matrix3<f64>,
}

impl NodeFrame {
    /// `scale` is the node's own.
    pub fn new(above: &Matrix3<f64>, scale: Vector) -> Self {
        let before = without_stretch(above);
        let sign = |number: f64| if number < 0.0 { -1.0 } else { 1.0 };
        let (down, ahead) = (sign(scale.y), sign(scale.z));
        let after = Matrix3::from_diagonal(&Vector::new(sign(before.determinant()) * down * ahead, down, ahead));
        Self { above: *above, before, after }
    }

    pub fn position(&self, metres: [f32; 3]) -> Vector {
        self.above * source::position(metres)
    }

    pub fn rotation(&self, quaternion: [f32; 4]) -> Rotation {
        let own = source::rotation(quaternion);
        // Rounding must not change a rotation that nothing mirrors, as recordings depend on its every bit.
        if self.before.is_identity(ROUNDING) && self.after.is_identity(ROUNDING) {
            return own;
        }
        let whole = self.before * matrix_of(own) * self.after;
        Rotation::from_rotation_matrix(&Rotation3::from_matrix_unchecked(whole))
    }

    /// Whether the nodes above it stretch more one way than another, so that it would change shape as it turned.
    pub fn is_uneven(&self) -> bool {
        const SLACK: f64 = 0.01;
        let squared = self.above.transpose() * self.above;
        !(squared * (3.0 / squared.trace())).is_identity(SLACK)
    }
}

/// The further turn that lays a marker's Z, and as nearly as it can its Y, where an uneven stretch has taken them.
pub fn skew_of(stretch: &Matrix3<f64>) -> Option<Rotation> {
    let ahead = stretch.column(2).try_normalize(0.0)?;
    let down = stretch.column(1).try_normalize(0.0)?;
    let is_straight = (ahead - Vector::z()).norm() < ROUNDING && (down - Vector::y()).norm() < ROUNDING;
    if is_straight || ahead.cross(&down).norm() < ROUNDING {
        return None;
    }
    Some(Rotation::face_towards(&ahead, &down))
}
