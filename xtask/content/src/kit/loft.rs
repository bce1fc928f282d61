//! Makes shapes by stretching a skin over a run of cross-sections.

use super::{Face, Number, Paint, Shape, V, facing, pose, v};
use std::f32::consts::TAU;

/// A closed cross-section that fits a square from -1 to 1, anticlockwise seen from the nose.
#[derive(Clone)]
pub struct Profile(Vec<[f32; 2]>);

impl Profile {
    /// From its left half, listed from the keel up.
    pub fn symmetric(half: &[[f32; 2]]) -> Self {
        Self(half.iter().copied().chain(half.iter().rev().filter(|[x, _]| *x != 0.0).map(|&[x, y]| [-x, y])).collect())
    }

    /// A rectangle whose corners are cut by these shares of its half-width and half-height.
    pub fn chamfered(x: f32, y: f32) -> Self {
        Self::symmetric(&[[1.0 - x, -1.0], [1.0, y - 1.0], [1.0, 1.0 - y], [1.0 - x, 1.0]])
    }

    pub fn square() -> Self {
        Self::symmetric(&[[1.0, -1.0], [1.0, 1.0]])
    }

    pub fn round(sides: u32) -> Self {
        let corner = |side: u32| (TAU * (side as f32 + 0.5) / sides as f32).sin_cos();
        Self((0..sides).map(corner).map(|(sine, cosine)| [cosine, sine]).collect())
    }

    /// Cuts each corner, by this share of the shorter edge beside it.
    pub fn bevelled(self, share: f32) -> Self {
        let count = self.0.len();
        let point = |index: usize| v(self.0[index][0], self.0[index][1], 0);
        let cut = |index: usize| {
            let [back, on] = [index + count - 1, index + 1].map(|other| point(other % count) - point(index));
            [back, on]
                .map(|edge| point(index) + edge.normalize() * share * back.norm().min(on.norm()))
                .map(|cut| [cut.x, cut.y])
        };
        Self((0..count).flat_map(cut).collect())
    }
}

/// Rings of corners, from the stern to the bow.
#[derive(Clone)]
pub struct Loft(Vec<Vec<V>>);

/// A profile at each station: its place along Z, its half-width and half-height, and the height of its middle.
pub fn loft<N: Number>(profile: &Profile, stations: &[[N; 4]]) -> Loft {
    let ring = |station: &[N; 4]| {
        let [z, width, height, middle] = station.map(N::get);
        profile.0.iter().map(|[x, y]| v(x * width, y * height + middle, z)).collect()
    };
    Loft(stations.iter().map(ring).collect())
}

/// Puts points between neighbours, so that each gap is cut in as many pieces as `pieces` says.
fn subdivide<T>(items: &[T], gaps: usize, pieces: impl Fn(usize) -> usize, mix: impl Fn(&T, &T, f32) -> T) -> Vec<T> {
    let cut = |gap: usize| (0..pieces(gap)).map(move |piece| (gap, piece));
    let between = |(gap, piece): (usize, usize)| {
        mix(&items[gap], &items[(gap + 1) % items.len()], piece as f32 / pieces(gap) as f32)
    };
    (0..gaps).flat_map(cut).map(between).collect()
}

impl Loft {
    /// Cuts its skin into plates of about this width and length.
    pub fn split(self, width: impl Number, length: impl Number) -> Self {
        let rings = &self.0;
        let count = self.0[0].len();
        let pieces = |longest: f32, size: f32| (longest / size).round().max(1.0) as usize;
        let edge = |at: usize| rings.iter().map(|ring| (ring[(at + 1) % count] - ring[at]).norm()).fold(0.0, f32::max);
        let rings: Vec<Vec<V>> =
            rings.iter().map(|ring| subdivide(ring, count, |at| pieces(edge(at), width.get()), V::lerp)).collect();
        let span = |at: usize| pieces((rings[at + 1][0].z - rings[at][0].z).abs(), length.get());
        let mix = |from: &Vec<V>, to: &Vec<V>, share: f32| {
            from.iter().zip(to).map(|(from, to)| from.lerp(to, share)).collect()
        };
        Self(subdivide(&rings, rings.len() - 1, span, mix).into_iter().chain(rings.last().cloned()).collect())
    }

    /// Its skin, with both ends open.
    pub fn open(&self, paint: Paint) -> Shape {
        let count = self.0[0].len();
        let band = |pair: &[Vec<V>]| -> Vec<Face> {
            let quad = |at: usize| {
                Face::new([pair[0][at], pair[0][(at + 1) % count], pair[1][(at + 1) % count], pair[1][at]], paint)
            };
            (0..count).map(quad).filter(|face| face.area() > 1e-3).collect()
        };
        Shape(self.0.windows(2).flat_map(band).collect())
    }

    pub fn closed(&self, paint: Paint) -> Shape {
        let [stern, bow] = [0, self.0.len() - 1].map(|end| Shape::from(Face::new(self.0[end].clone(), paint)));
        let mut caps = stern.inside_out() + bow;
        caps.0.retain(|cap| cap.area() > 1e-3);
        self.open(paint) + caps
    }
}

/// A box of this size with every edge bevelled.
pub fn block(size: V, bevel: impl Number, paint: Paint) -> Shape {
    block_loft(size, bevel).closed(paint)
}

pub fn block_loft(size: V, bevel: impl Number) -> Loft {
    let [x, y, z] = (size / 2.0).into();
    let cut = bevel.get();
    let stations =
        [[-z, x - cut, y - cut, 0.0], [cut - z, x, y, 0.0], [z - cut, x, y, 0.0], [z, x - cut, y - cut, 0.0]];
    loft(&Profile::chamfered(cut / x, cut / y), &stations)
}

/// A box with sharp edges, for things too small to show a bevel.
pub fn brick(size: V, paint: Paint) -> Shape {
    loft(&Profile::square(), &[-0.5, 0.5].map(|end| [end * size.z, size.x / 2.0, size.y / 2.0, 0.0])).closed(paint)
}

/// Spins an outline of `[z, radius]` about the Z axis. An outline that doubles back faces inward.
pub fn lathe<N: Number>(sides: u32, outline: &[[N; 2]], paint: Paint) -> Shape {
    let stations: Vec<[f32; 4]> =
        outline.iter().map(|[z, radius]| [z.get(), radius.get(), radius.get(), 0.0]).collect();
    loft(&Profile::round(sides), &stations).open(paint).smooth(if sides > 6 { 47 } else { 1 })
}

/// A straight bar between two points.
pub fn beam(from: V, to: V, width: impl Number, paint: Paint) -> Shape {
    brick(v(width, width, (to - from).norm()), paint).placed(pose((from + to) / 2.0, facing(to - from)))
}

/// A wing that reaches out along +X. Each rib is its `[x, y]`, the Z of its two edges, and its thickness.
pub fn wing<N: Number>(ribs: &[[N; 5]], plate: impl Number, paint: Paint) -> Shape {
    let section = Profile::symmetric(&[[0.55, -1.0], [1.0, -0.15], [1.0, 0.15], [0.55, 1.0]]);
    let rib = |rib: &[N; 5]| {
        let [x, y, trailing, leading, thickness] = rib.map(N::get);
        let point = |&[chord, height]: &[f32; 2]| {
            v(chord * (leading - trailing) / 2.0 - (leading + trailing) / 2.0, y + height * thickness / 2.0, x)
        };
        section.0.iter().map(point).collect()
    };
    Loft(ribs.iter().map(rib).collect()).split(plate, plate).closed(paint).turned(0, 90, 0)
}

/// A flat wall that faces +Z, cut along these lines, without the cells whose centres `is_hole` picks.
pub fn wall(xs: &[f32], ys: &[f32], paint: Paint, is_hole: impl Fn(f32, f32) -> bool) -> Shape {
    let cell = |x: &[f32], y: &[f32]| {
        Face::new([v(x[0], y[0], 0), v(x[1], y[0], 0), v(x[1], y[1], 0), v(x[0], y[1], 0)], paint)
    };
    let cells = xs.windows(2).flat_map(|x| ys.windows(2).map(move |y| cell(x, y)));
    Shape(cells.collect()).without(|centre, _| is_hole(centre.x, centre.y))
}

/// The given lines, with more between them so that no gap is much over `size`.
pub fn lines<N: Number>(given: &[N], size: impl Number) -> Vec<f32> {
    let mut given: Vec<f32> = given.iter().map(|line| line.get()).collect();
    given.sort_by(f32::total_cmp);
    let pieces = |gap: usize| ((given[gap + 1] - given[gap]) / size.get()).round().max(1.0) as usize;
    subdivide(&given, given.len() - 1, pieces, |from, to, share| from + (to - from) * share)
        .into_iter()
        .chain(given.last().copied())
        .collect()
}

/// A rectangle that faces +Z.
pub fn sheet(width: impl Number, height: impl Number, paint: Paint) -> Shape {
    let x = width.get() / 2.0;
    let y = height.get() / 2.0;
    wall(&[-x, x], &[-y, y], paint, |_, _| false)
}

/// A rectangle that shows part of its texture: left, top, right and bottom.
pub fn picture(width: impl Number, height: impl Number, paint: Paint, [left, top, right, bottom]: [f32; 4]) -> Shape {
    sheet(width, height, paint).each(|face| face.uvs = vec![[left, bottom], [right, bottom], [right, top], [left, top]])
}
