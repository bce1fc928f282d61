//! Dresses a bare skin: uneven plates, raised armour, machinery and rows of windows.

use super::{Colour, Dice, Face, IRON, MACHINERY, Material, Number, Paint, STEEL, Shape, V};
use crate::pictures::markings::{WINDOW_ROWS, WINDOWS_A_ROW};

/// The lengths of a four-cornered face's sides, if it is panelling that is roomy and about square.
fn sides(face: &Face, least: f32) -> Option<[f32; 2]> {
    let [a, b, c, d] = face.corners[..].try_into().ok()?;
    let along = (b - a).norm().min((c - d).norm());
    let across = (d - a).norm().min((c - b).norm());
    let is_plating = matches!(face.paint.material, Material::Panels | Material::Machinery) && !face.fine;
    let is_roomy = along.min(across) > least;
    let is_about_square = face.area() > 0.8 * along * across;
    if is_plating && is_roomy && is_about_square { Some([along, across]) } else { None }
}

/// A block on part of a face, given as two ranges of it. Its sides slope in by `bevel`.
fn raise(face: &Face, [along, across]: [[f32; 2]; 2], height: f32, bevel: f32, paint: Paint) -> Shape {
    let base = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(first, second)| face.point(along[first], across[second]));
    let inward = |at: usize| [1, 3].map(|step| (base[(at + step) % 4] - base[at]).normalize()).iter().sum::<V>();
    let top = [0, 1, 2, 3].map(|at| base[at] + inward(at) * bevel + face.normal() * height);
    let side = |at: usize| Face::new([base[at], base[(at + 1) % 4], top[(at + 1) % 4], top[at]], paint.shaded(0.85));
    Shape((0..4).map(side).chain([Face::new(top, paint)]).collect()).fine()
}

impl Shape {
    /// Gives each plate a shade of its own, as if each had been replaced at some time.
    pub fn weathered(self, dice: &mut Dice) -> Self {
        self.each(|face| {
            if face.paint.material == Material::Panels {
                face.paint = face.paint.shaded(dice.between(0.9, 1.04) * if dice.chance(0.06) { 0.8 } else { 1.0 });
            }
        })
    }

    fn adding(
        mut self,
        least: f32,
        test: impl Fn(V, V) -> bool,
        mut make: impl FnMut(&Face, [f32; 2]) -> Shape,
    ) -> Self {
        let faces = self.0.iter().filter(|face| test(face.centre(), face.normal()));
        let added: Shape = faces.filter_map(|face| Some(make(face, sides(face, least)?))).sum();
        self += added;
        self
    }

    /// Lays bevelled armour of about this thickness over a share of the plates that pass a test.
    pub fn armoured(self, dice: &mut Dice, share: f32, thickness: impl Number, test: impl Fn(V, V) -> bool) -> Self {
        let thickness = thickness.get();
        self.adding(6.0 * thickness, test, |face, sides| {
            if face.paint.material != Material::Panels || !dice.chance(share) {
                return Shape::default();
            }
            let ranges = sides.map(|side| [0.5 * thickness / side, 1.0 - 0.5 * thickness / side]);
            raise(
                face,
                ranges,
                thickness * dice.between(0.6, 1.3),
                thickness,
                face.paint.shaded(dice.between(0.92, 1.06)),
            )
        })
    }

    /// Scatters housings, ducts and vents of about this size, so many to a plate.
    pub fn greebled(self, dice: &mut Dice, density: f32, size: impl Number, test: impl Fn(V, V) -> bool) -> Self {
        let size = size.get();
        self.adding(1.3 * size, test, |face, sides| {
            let count = (density + dice.between(0, 1)) as usize;
            let greeble = |_| {
                let is_duct = dice.chance(0.3);
                let wanted = if is_duct {
                    [0.3 * size, 4.0 * size]
                } else {
                    [dice.between(0.5, 1.3) * size, dice.between(0.6, 2.0) * size]
                };
                let ranges = [0, 1].map(|axis| {
                    let share = (wanted[axis] / sides[axis]).min(0.9);
                    let start = dice.between(0.03, 0.97 - share);
                    [start, start + share]
                });
                let paint =
                    [face.paint.shaded(1.05), STEEL, MACHINERY, STEEL.shaded(1.3), IRON][dice.below(5) as usize];
                raise(face, ranges, size * dice.between(0.2, if is_duct { 0.3 } else { 0.6 }), 0.06 * size, paint)
            };
            (0..count).map(greeble).sum()
        })
    }

    /// Puts rows of windows of this height on a share of the plates that pass a test.
    pub fn windowed(
        self,
        dice: &mut Dice,
        share: f32,
        height: impl Number,
        light: Colour,
        test: impl Fn(V, V) -> bool,
    ) -> Self {
        let height = height.get();
        self.adding(1.5 * height, test, |face, sides| {
            // Rows run along whichever side is more nearly level.
            let slope = |corner: usize| (face.corners[corner] - face.corners[0]).normalize().y.abs();
            let mut face = face.clone();
            let mut sides = sides;
            if slope(1) > slope(3) {
                face.corners.rotate_left(1);
                sides.reverse();
            }
            let rows = ((sides[1] / height / 2.2) as u32).clamp(1, 3);
            let row = |row: u32| {
                let middle = (row as f32 + 0.5) / rows as f32;
                let half = height / sides[1] / 2.0;
                let corners = [(0.04, -half), (0.96, -half), (0.96, half), (0.04, half)];
                let corners =
                    corners.map(|(along, across)| face.point(along, middle + across) + face.normal() * 0.08 * height);
                let first = dice.below(WINDOWS_A_ROW) as f32;
                let line = dice.below(WINDOW_ROWS) as f32;
                let [left, right] =
                    [first, first + (sides[0] / height).round()].map(|window| window / WINDOWS_A_ROW as f32);
                let [top, bottom] = [line, line + 1.0].map(|line| line / WINDOW_ROWS as f32);
                let uvs = vec![[left, top], [right, top], [right, bottom], [left, bottom]];
                if !dice.chance(share) {
                    return None;
                }
                Some(Face { uvs, ..Face::new(corners, Paint::new(Material::Windows, light)) })
            };
            Shape((0..rows).filter_map(row).collect())
        })
    }
}

/// A test that passes every face.
pub fn anywhere(_: V, _: V) -> bool {
    true
}

/// A test that passes faces that stand about upright.
pub fn upright(_: V, normal: V) -> bool {
    normal.y.abs() < 0.55
}

/// A test that passes faces that lie about level.
pub fn level(_: V, normal: V) -> bool {
    normal.y.abs() > 0.9
}
