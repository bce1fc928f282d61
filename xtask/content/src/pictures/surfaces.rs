//! Tiling surfaces. They are grey, and take their colour from a model's paint.

use super::{Clouds, paint, ramp};
use crate::kit::Dice;
use image::DynamicImage;

/// Left, top, right and bottom.
type Patch = [i32; 4];

fn size_of_patch([left, top, right, bottom]: Patch) -> [i32; 2] {
    [right - left, bottom - top]
}

/// A square of shades that wraps round its edges.
struct Plate {
    side: i32,
    shades: Vec<f32>,
}

impl Plate {
    fn new(side: i32, shade: f32) -> Self {
        Self { side, shades: vec![shade; (side * side) as usize] }
    }

    fn change(&mut self, [left, top, right, bottom]: Patch, change: impl Fn(f32, i32, i32) -> f32) {
        for (x, y) in (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y))) {
            let shade = &mut self.shades[(y.rem_euclid(self.side) * self.side + x.rem_euclid(self.side)) as usize];
            *shade = change(*shade, x - left, y - top);
        }
    }

    fn scale(&mut self, patch: Patch, by: f32) {
        self.change(patch, |shade, _, _| shade * by);
    }

    /// A seam round a patch, with a lit edge inside it and dirt along it.
    fn seam(&mut self, patch: Patch, depth: f32) {
        let [width, height] = size_of_patch(patch);
        self.change(patch, |shade, x, y| {
            let near = x.min(y);
            let far = (width - 1 - x).min(height - 1 - y);
            let dirt = 1.0 - 0.06 * (1.0 - ramp(0.0, 12.0, near.min(far) as f32));
            let factor = match near {
                0 => 1.0 - depth,
                1 => 1.1,
                _ if far == 0 => 1.0 - 0.7 * depth,
                _ => dirt,
            };
            shade * factor
        });
    }

    fn louvres(&mut self, patch: Patch) {
        self.change(patch, |shade, x, _| shade * [0.35, 0.4, 0.6, 0.9, 0.85, 0.7][(x % 6) as usize]);
        self.seam(patch, 0.4);
    }

    fn at(&self, x: f32, y: f32, [right, down]: [i32; 2]) -> f32 {
        let [x, y] = [(x, right), (y, down)]
            .map(|(share, step)| ((share * self.side as f32) as i32 + step).rem_euclid(self.side));
        self.shades[(y * self.side + x) as usize]
    }

    /// Its normals, taking dark for deep. No plate is quite flat.
    fn normals(self, depth: f32) -> DynamicImage {
        let dents = Clouds::new(9, 2);
        paint(self.side as u32, self.side as u32, |x, y| {
            let slope = |step: [i32; 2], shift: f32| {
                depth * (self.at(x, y, step) - self.at(x, y, step.map(|step| -step)))
                    + 0.07 * dents.tiling([x + shift, y], [9.0, 9.0])
            };
            normal([slope([1, 0], 0.0), slope([0, 1], 0.37)])
        })
    }

    /// Its roughness in green and its metal in blue. Each plate has a sheen of its own, and dirt is dull.
    fn finish(self, seed: u32) -> DynamicImage {
        let grime = Clouds::new(seed, 5);
        let picture = paint(self.side as u32, self.side as u32, |x, y| {
            let dirt = -grime.tiling([x, y], [5.0, 5.0]) - 0.6 * grime.tiling([x, y], [3.0, 60.0]);
            [1.0, 0.66 + 0.12 * (self.at(x, y, [0, 0]) * 42.0).sin() + 0.3 * dirt, 0.8 - dirt, 1.0]
        });
        picture.resize(512, 512, image::imageops::FilterType::Triangle)
    }

    /// The picture, with blotches and lengthwise streaks of wear.
    fn worn(self, seed: u32, wear: f32) -> DynamicImage {
        let grime = Clouds::new(seed, 5);
        let side = self.side as f32;
        paint(self.side as u32, self.side as u32, |x, y| {
            let marks = grime.tiling([x, y], [5.0, 5.0]) + 0.6 * grime.tiling([x, y], [3.0, 60.0]);
            let shade =
                self.shades[(y * side) as usize * self.side as usize + (x * side) as usize] * (1.0 + wear * marks);
            [shade, shade, shade, 1.0]
        })
    }
}

/// The colour of the normal of ground that rises so steeply to the right and downward.
fn normal([right, down]: [f32; 2]) -> [f32; 4] {
    let normal = crate::kit::v(-right, down, 1).normalize().map(|part| 0.5 + 0.5 * part);
    [normal.x, normal.y, normal.z, 1.0]
}

pub const PANELS: [super::Painter; 3] = [|| plating().worn(1, 0.16), || plating().normals(1.5), || plating().finish(1)];
pub const MACHINERY: [super::Painter; 2] = [|| works().worn(2, 0.3), || works().normals(3.0)];

pub fn rock_normals() -> DynamicImage {
    let clouds = Clouds::new(3, 7);
    paint(512, 512, |x, y| {
        let height = |right: f32, down: f32| 9.0 * clouds.tiling([x + right, y + down], [7.0, 7.0]);
        normal([height(0.002, 0.0) - height(0.0, 0.0), height(0.0, 0.002) - height(0.0, 0.0)])
    })
}

/// Cuts a patch up at random until its pieces are about `size` across.
fn pieces(patch: Patch, size: i32, dice: &mut Dice) -> Vec<Patch> {
    let [width, height] = size_of_patch(patch);
    if (width * height) as f32 <= (size * size) as f32 * dice.between(0.5, 3.5) || width.max(height) < 32 {
        return vec![patch];
    }
    let axis = usize::from(height as f32 * dice.between(1.0, 2.2) > width as f32 && height >= 32);
    let cut = patch[axis] + ([width, height][axis] as f32 * dice.between(0.3, 0.7) / 8.0).round() as i32 * 8;
    let mut first = patch;
    let mut second = patch;
    first[axis + 2] = cut;
    second[axis] = cut;
    [pieces(first, size, dice), pieces(second, size, dice)].concat()
}

fn within([left, top, right, bottom]: Patch, [width, height]: [i32; 2], dice: &mut Dice) -> Option<Patch> {
    let room = [right - left - width - 16, bottom - top - height - 16];
    let [x, y] = room.map(|room| 8 + dice.below(room.max(1) as u32) as i32);
    if room.iter().any(|&room| room <= 0) {
        return None;
    }
    Some([left + x, top + y, left + x + width, top + y + height])
}

fn plating() -> Plate {
    let mut plate = Plate::new(1024, 0.9);
    let mut dice = Dice::new(3);
    let courses = (0..4).map(|course| [course * 360, course * 256, course * 360 + 1024, course * 256 + 256]);
    for panel in courses.flat_map(|course| pieces(course, 92, &mut dice)).collect::<Vec<_>>() {
        plate.scale(panel, dice.between(0.91, 1.04) * if dice.chance(0.07) { 0.84 } else { 1.0 });
        plate.seam(panel, 0.42);
        if dice.chance(0.45) {
            for (x, y) in (panel[0] + 6..panel[2] - 6).step_by(10).flat_map(|x| [(x, panel[1] + 5), (x, panel[3] - 7)])
            {
                plate.scale([x, y, x + 2, y + 2], 0.72);
            }
        }
        let size = [20 + dice.below(40) as i32, 12 + dice.below(22) as i32];
        match (dice.below(9), within(panel, size, &mut dice)) {
            (0, Some(vent)) => plate.louvres(vent),
            (1 | 2, Some(hatch)) => {
                plate.seam(hatch, 0.4);
                plate.scale([hatch[0] + 4, hatch[1] + 4, hatch[0] + 10, hatch[1] + 7], 0.55);
            }
            (3, Some([left, top, right, _])) => {
                for (x, y) in
                    (left..right).step_by(4).flat_map(|x| [(x, top), (x, top + 5)]).filter(|_| dice.chance(0.8))
                {
                    plate.scale([x, y, x + 3, y + 3], 0.6);
                }
            }
            _ => {}
        }
    }
    plate
}

fn works() -> Plate {
    let mut plate = Plate::new(512, 0.34);
    let mut dice = Dice::new(5);
    for housing in pieces([0, 0, 512, 512], 30, &mut dice) {
        plate.scale(housing, dice.between(0.45, 1.6));
        if dice.chance(0.2) { plate.louvres(housing) } else { plate.seam(housing, 0.7) }
    }
    for _ in 0..46 {
        let [x, y] = [0, 1].map(|_| dice.below(512) as i32);
        let bore = 4 + dice.below(8) as i32;
        let length = 80 + dice.below(300) as i32;
        let bright = dice.between(0.5, 0.85);
        plate.scale([x, y + bore, x + length, y + bore + 3], 0.45);
        plate.change([x, y, x + length, y + bore], |_, along, across| {
            bright
                * (0.35 + 0.65 * ((across as f32 + 0.8) / bore as f32 * 2.8).sin())
                * if along % 48 < 3 { 0.6 } else { 1.0 }
        });
    }
    plate
}

pub fn rock() -> DynamicImage {
    let clouds = Clouds::new(3, 7);
    paint(512, 512, |x, y| {
        let height = |x: f32, y: f32| clouds.tiling([x, y], [7.0, 7.0]);
        let shade = 0.7 + 0.35 * height(x, y) + 1.6 * (height(x, y) - height(x + 0.002, y + 0.003));
        [shade, shade, shade, 1.0]
    })
}

pub fn stripes() -> DynamicImage {
    paint(64, 64, |x, y| {
        let yellow = ramp(0.23, 0.27, ((x + y).fract() - 0.5).abs());
        [0.1 + 0.88 * yellow, 0.1 + 0.62 * yellow, 0.1, 1.0]
    })
}

/// Solar cells.
pub fn cells() -> DynamicImage {
    paint(256, 256, |x, y| {
        let wire = 1.0 - ramp(0.02, 0.07, (x * 8.0).fract().min((y * 4.0).fract() * 2.0));
        [0.08 + 0.5 * wire, 0.16 + 0.45 * wire, 0.5 + 0.2 * wire, 1.0]
    })
}
