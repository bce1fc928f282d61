//! A shape is a list of flat faces. These are the ways to move, join and repaint one.

use super::{Number, Paint, Pose, Turn, V, facing, pose, turn, v};
use std::{collections::HashMap, ops};

#[derive(Clone)]
pub struct Face {
    /// Anticlockwise, seen from outside.
    pub corners: Vec<V>,
    /// One for each corner. With none, the face is flat.
    pub normals: Vec<V>,
    /// One for each corner. With none, the texture is projected along the nearest axis.
    pub uvs: Vec<[f32; 2]>,
    pub paint: Paint,
    /// It is left out of the far level of detail.
    pub fine: bool,
}

impl Face {
    pub fn new(corners: impl Into<Vec<V>>, paint: Paint) -> Self {
        Self { corners: corners.into(), normals: Vec::new(), uvs: Vec::new(), paint, fine: false }
    }

    pub fn centre(&self) -> V {
        self.corners.iter().sum::<V>() / self.corners.len() as f32
    }

    /// Its normal, times twice its area.
    fn extent(&self) -> V {
        let centre = self.centre();
        self.edges().map(|(from, to)| (from - centre).cross(&(to - centre))).sum()
    }

    pub fn normal(&self) -> V {
        self.extent().try_normalize(0.0).unwrap_or(V::y())
    }

    pub fn area(&self) -> f32 {
        self.extent().norm() / 2.0
    }

    pub fn edges(&self) -> impl Iterator<Item = (V, V)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    /// The point of a four-cornered face that lies `along` its first edge and `across` toward its third.
    pub fn point(&self, along: f32, across: f32) -> V {
        self.corners[0].lerp(&self.corners[1], along).lerp(&self.corners[3].lerp(&self.corners[2], along), across)
    }

    fn reverse(&mut self) {
        self.corners.reverse();
        self.normals.reverse();
        self.uvs.reverse();
    }
}

#[derive(Clone, Default)]
pub struct Shape(pub Vec<Face>);

impl ops::Add for Shape {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl ops::AddAssign for Shape {
    fn add_assign(&mut self, other: Self) {
        self.0.extend(other.0);
    }
}

impl std::iter::Sum for Shape {
    fn sum<I: Iterator<Item = Self>>(shapes: I) -> Self {
        shapes.fold(Self::default(), ops::Add::add)
    }
}

impl From<Face> for Shape {
    fn from(face: Face) -> Self {
        Self(vec![face])
    }
}

impl Shape {
    pub fn each(mut self, mut change: impl FnMut(&mut Face)) -> Self {
        for face in &mut self.0 {
            change(face);
        }
        self
    }

    /// Moves each corner. Smoothing should come afterwards.
    pub fn bent(self, bend: impl Fn(V) -> V) -> Self {
        self.each(|face| {
            for corner in &mut face.corners {
                *corner = bend(*corner);
            }
        })
    }

    pub fn placed(self, pose: Pose) -> Self {
        let turned = self.each(|face| {
            for normal in &mut face.normals {
                *normal = pose.rotation * *normal;
            }
        });
        turned.bent(|corner| pose.rotation * corner + pose.translation.vector)
    }

    pub fn at(self, x: impl Number, y: impl Number, z: impl Number) -> Self {
        self.placed(pose(v(x, y, z), Turn::identity()))
    }

    /// Turns it by degrees about X, then Y, then Z.
    pub fn turned(self, x: impl Number, y: impl Number, z: impl Number) -> Self {
        self.placed(pose(V::zeros(), turn(x, y, z)))
    }

    pub fn scaled(self, x: impl Number, y: impl Number, z: impl Number) -> Self {
        let by = v(x, y, z);
        self.bent(|corner| corner.component_mul(&by)).each(|face| {
            for normal in &mut face.normals {
                *normal = normal.component_div(&by).normalize();
            }
            if by.product() < 0.0 {
                face.reverse();
            }
        })
    }

    /// It, and its twin on the other side.
    pub fn mirrored(self) -> Self {
        self.clone() + self.scaled(-1, 1, 1)
    }

    /// `count` of it, each `step` beyond the last.
    pub fn repeated(self, count: i32, step: V) -> Self {
        (0..count).map(|index| self.clone().placed(pose(step * index as f32, Turn::identity()))).sum()
    }

    /// `count` of it, spaced round the Z axis.
    pub fn ringed(self, count: i32) -> Self {
        (0..count).map(|index| self.clone().turned(0, 0, 360.0 * index as f32 / count as f32)).sum()
    }

    pub fn inside_out(self) -> Self {
        self.each(|face| {
            face.reverse();
            for normal in &mut face.normals {
                *normal = -*normal;
            }
        })
    }

    pub fn fine(self) -> Self {
        self.each(|face| face.fine = true)
    }

    /// Repaints the faces whose centre and normal pass a test.
    pub fn painted(self, paint: Paint, test: impl Fn(V, V) -> bool) -> Self {
        self.each(|face| face.paint = if test(face.centre(), face.normal()) { paint } else { face.paint })
    }

    /// Takes away the faces whose centre and normal pass a test.
    pub fn without(mut self, test: impl Fn(V, V) -> bool) -> Self {
        self.0.retain(|face| !test(face.centre(), face.normal()));
        self
    }

    /// Blends the shading across edges that bend by less than `degrees`.
    pub fn smooth(self, degrees: impl Number) -> Self {
        let key = |corner: &V| corner.map(|number| (number * 8.0).round() as i64);
        let mut meeting: HashMap<_, Vec<V>> = HashMap::new();
        for face in &self.0 {
            for corner in &face.corners {
                meeting.entry(key(corner)).or_default().push(face.normal());
            }
        }
        self.each(|face| {
            let own = face.normal();
            let limit = degrees.get().to_radians().cos();
            let blended = |corner: &V| {
                meeting[&key(corner)].iter().filter(|normal| normal.dot(&own) > limit).sum::<V>().normalize()
            };
            face.normals = face.corners.iter().map(blended).collect();
        })
    }

    /// Where a ray first meets it, turned so that +Z points out of the surface.
    pub fn probe(&self, from: V, toward: V) -> Pose {
        struct Hit {
            distance: f32,
            point: V,
            normal: V,
        }
        let hit = |face: &Face| {
            let normal = face.normal();
            let distance = (face.centre() - from).dot(&normal) / toward.dot(&normal);
            let point = from + toward * distance;
            let is_within = face.edges().all(|(start, end)| (end - start).cross(&(point - start)).dot(&normal) >= -1.0);
            let is_hit = is_within && distance > 0.0 && toward.dot(&normal) < 0.0 && face.paint.material.is_solid();
            if is_hit { Some(Hit { distance, point, normal }) } else { None }
        };
        let nearest = self.0.iter().filter_map(hit).min_by(|one, other| one.distance.total_cmp(&other.distance));
        let Some(Hit { point, normal, .. }) = nearest else {
            panic!("a ray from {from:?} toward {toward:?} misses its shape")
        };
        pose(point, facing(normal))
    }

    /// Sticks something that faces +Z on both flanks, at a height and a place along the hull.
    pub fn flanked(mut self, y: impl Number, z: impl Number, lift: impl Number, sticker: &Shape) -> Self {
        for side in [1.0, -1.0] {
            self += sticker.clone().at(0, 0, lift).placed(self.probe(v(side * 1e5, y, z), v(-side, 0, 0)));
        }
        self
    }
}
