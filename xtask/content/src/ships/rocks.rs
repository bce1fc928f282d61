//! Asteroids and ice. Each is a surface that is sampled at three levels of detail.

use crate::kit::*;
use noise::{Fbm, MultiFractal, NoiseFn, Perlin};
use std::f32::consts::TAU;

/// The coarser levels take over at so many radii away, before the detail setting multiplies that.
const LEVEL_RADII: [f32; 2] = [3.5, 10.0];

/// What makes one lump differ from another.
struct Recipe {
    /// Its half-size along each axis.
    size: [i32; 3],
    colour: Colour,
    craters: u32,
    /// How many flat faces have been split off it.
    fractures: u32,
    /// How far it is pinched in at the middle of its length, as a share.
    waist: f32,
    /// The cells along each edge of the cube that it is blown up from, at each level.
    cells: [u32; 3],
}

const ASTEROIDS: [Recipe; 5] = [
    Recipe {
        size: [1500, 1100, 1700],
        colour: [0.62, 0.58, 0.54],
        craters: 2,
        fractures: 14,
        waist: 0.0,
        cells: [10, 5, 2],
    },
    Recipe {
        size: [1500, 1300, 3100],
        colour: [0.66, 0.5, 0.4],
        craters: 5,
        fractures: 10,
        waist: 0.0,
        cells: [12, 6, 3],
    },
    Recipe {
        size: [2700, 2500, 4100],
        colour: [0.6, 0.57, 0.55],
        craters: 14,
        fractures: 0,
        waist: 0.42,
        cells: [18, 8, 4],
    },
    Recipe {
        size: [7200, 3200, 6200],
        colour: [0.58, 0.58, 0.62],
        craters: 10,
        fractures: 12,
        waist: 0.0,
        cells: [22, 9, 4],
    },
    Recipe {
        size: [9200, 8200, 9800],
        colour: [0.68, 0.6, 0.5],
        craters: 34,
        fractures: 3,
        waist: 0.0,
        cells: [30, 12, 5],
    },
];

const ICE: [Recipe; 4] = [
    Recipe { size: [900, 800, 1500], colour: FROST, craters: 0, fractures: 14, waist: 0.0, cells: [8, 4, 2] },
    Recipe { size: [3300, 1100, 2700], colour: FROST, craters: 0, fractures: 18, waist: 0.0, cells: [10, 5, 3] },
    Recipe { size: [2600, 2500, 3000], colour: FROST, craters: 0, fractures: 20, waist: 0.0, cells: [12, 6, 3] },
    Recipe { size: [6200, 5200, 10_000], colour: FROST, craters: 3, fractures: 26, waist: 0.2, cells: [20, 9, 4] },
];
/// It is brighter than white, as the picture of rock darkens it.
const FROST: Colour = [0.95, 1.1, 1.2];

/// A crater or a fracture.
struct Feature {
    direction: V,
    /// A crater's radius, or how far a fracture is from the middle, where the lump's radius is 1.
    size: f32,
}

fn any_direction(dice: &mut Dice) -> V {
    V::from_fn(|_, _| dice.between(-1, 1)).normalize()
}

fn sample(noise: &Fbm<Perlin>, at: V) -> f32 {
    noise.get(<[f64; 3]>::from(at.cast())) as f32
}

/// Gives the point of a lump's surface that lies in each direction.
fn surface(recipe: &Recipe, seed: u32) -> impl Fn(V) -> V {
    let mut dice = Dice::new(seed);
    let mut features = |count: u32, least: f32, most: f32| -> Vec<Feature> {
        let feature = |_| Feature {
            direction: any_direction(&mut dice),
            size: least + (most - least) * dice.between(0, 1).powi(2),
        };
        (0..count).map(feature).collect()
    };
    let craters = features(recipe.craters, 0.16, 0.46);
    let fractures = features(recipe.fractures, 0.62, 0.9);
    let lumps = Fbm::<Perlin>::new(seed).set_octaves(3);
    let grit = Fbm::<Perlin>::new(seed + 50).set_octaves(3);
    let size = V::from(recipe.size.map(Number::get));
    let waist = recipe.waist;
    move |toward: V| {
        let out = toward.normalize();
        let mut radius = 1.0 + 0.3 * sample(&lumps, out * 1.1);
        for fracture in &fractures {
            radius = radius.min(fracture.size / out.dot(&fracture.direction).max(0.01));
        }
        for crater in &craters {
            let away = (out - crater.direction).norm() / crater.size;
            let rim = (-((away - 1.0) / 0.24).powi(2)).exp();
            radius += crater.size * (0.13 * rim - 0.36 * (1.0 - away * away).max(0.0));
        }
        let point = out * (radius + 0.045 * sample(&grit, out * 4.0));
        let pinch = 1.0 - waist * (-(point.z / 0.32).powi(2)).exp();
        point.component_mul(&v(pinch, pinch, 1)).component_mul(&size)
    }
}

/// Cuts each four-cornered face in two, so that none is warped.
fn triangles(shape: Shape) -> Shape {
    let halves = |face: Face| {
        [[0, 1, 2], [0, 2, 3]].map(|corners| Face::new(corners.map(|corner| face.corners[corner]), face.paint))
    };
    Shape(shape.0.into_iter().flat_map(halves).collect())
}

/// A cube with so many cells along each edge, of which each covers about the same angle from its middle.
fn cube(cells: u32, paint: Paint) -> Shape {
    let grid: Vec<f32> = (0..=cells).map(|line| (TAU / 4.0 * (line as f32 / cells as f32 - 0.5)).tan()).collect();
    let side = wall(&grid, &grid, paint, |_, _| false).at(0, 0, 1);
    let sides = [(0, 0), (0, 90), (0, 180), (0, 270), (90, 0), (-90, 0)].map(|(x, y)| side.clone().turned(x, y, 0));
    // Rounding makes the corners that two sides share the very same.
    triangles(sides.into_iter().sum()).bent(|corner| corner.map(|number| (number * 512.0).round() / 512.0))
}

/// A model with these three levels, whose colour shifts toward `vein` in patches.
fn lump(name: &str, radius: f32, vein: Colour, [near, middle, far]: [Shape; 3]) -> Model {
    let mut model = Model::new(name, (0.9 * radius).min(6000.0));
    let patches = Fbm::<Perlin>::new(radius as u32).set_octaves(4);
    model.stain = Box::new(move |at| {
        let share = (0.4 + 1.5 * sample(&patches, at * 1.7 / radius)).clamp(0.0, 1.0);
        V::repeat(1.0).lerp(&vein.into(), share).into()
    });
    model.ambient = [0.2, 0.2, 0.23];
    model.add(near);
    for (shape, radii) in [middle, far].into_iter().zip(LEVEL_RADII) {
        model.parts[0].coarser.push(Level { from: radii * radius, shape });
    }
    model
}

fn longest(recipe: &Recipe) -> f32 {
    recipe.size.into_iter().fold(0, i32::max).get()
}

pub fn asteroid(which: usize) -> Model {
    let recipe = &ASTEROIDS[which];
    let surface = surface(recipe, 101 + which as u32);
    let levels =
        recipe.cells.map(|cells| cube(cells, Paint::new(Material::Rock, recipe.colour)).bent(&surface).smooth(75));
    lump("asteroid", longest(recipe), [0.62, 0.58, 0.58], levels)
}

/// The biggest asteroid: a ring of rock, thick on one side, with room for a wing of fighters to fly through.
pub fn arch() -> Model {
    let lumps = Fbm::<Perlin>::new(7).set_octaves(5);
    let level = |[round, across]: [u32; 2]| {
        let steps = |count: u32| (0..=count).map(|step| step as f32).collect::<Vec<_>>();
        let angle = |step: f32, count: u32| TAU * (step % count as f32) / count as f32;
        let surface = |cell: V| {
            let (sine, cosine) = angle(cell.x, round).sin_cos();
            let (along, outward) = angle(cell.y, across).sin_cos();
            let core = v(11_500.0 * cosine, 10_000.0 * sine, 1800.0 * (2.0 * sine * cosine));
            let out = v(cosine * outward, sine * outward, 1.35 * along);
            let girth = 4300.0 - 1700.0 * sine + 600.0 * cosine;
            core + out * girth * (1.0 + 0.5 * sample(&lumps, (core + out * girth) / 7500.0))
        };
        let paint = Paint::new(Material::Rock, [0.64, 0.54, 0.47]);
        triangles(wall(&steps(round), &steps(across), paint, |_, _| false)).bent(surface).smooth(75)
    };
    lump("asteroid", 18_000.0, [0.6, 0.58, 0.6], [[104, 48], [40, 18], [16, 8]].map(level))
}

/// A fractured block of ice, with clusters of clear crystals growing out of it.
pub fn ice(which: usize) -> Model {
    let recipe = &ICE[which];
    let seed = 201 + which as u32;
    let surface = surface(recipe, seed);
    let mut dice = Dice::new(seed + 20);
    let girth = recipe.size[0].get();
    // Each block has so many clusters, whose longest crystals are so many times its girth.
    let (clusters, length) = [(1, 1.1), (2, 0.45), (7, 1.25), (5, 0.75)][which];
    let mut large = Shape::default();
    let mut small = Shape::default();
    for _ in 0..clusters {
        let root = any_direction(&mut dice);
        for index in 0..5 {
            let long = girth * length * if index == 0 { 1.0 } else { dice.between(0.4, 0.75) };
            let paint = Paint::new(Material::Glass, [0.66, 0.87, 1.0]).shaded(dice.between(0.85, 1.15));
            let crystal = lathe(5, &[[-0.2, 0.12], [0.72, 0.15], [1.0, 0.0]], paint).scaled(long, long, long);
            let lean = any_direction(&mut dice) * if index == 0 { 0.1 } else { 0.6 };
            let crystal = crystal.placed(pose(0.85 * surface(root + 0.3 * lean), facing(root + lean)));
            *(if index == 0 { &mut large } else { &mut small }) += crystal;
        }
    }
    let [near, middle, far] =
        recipe.cells.map(|cells| cube(cells, Paint::new(Material::Rock, recipe.colour)).bent(&surface).smooth(35));
    let all = large.clone() + small;
    let mut model = lump("ice", longest(recipe), [0.5, 0.72, 0.92], [near + all.clone(), middle + all, far + large]);
    model.ambient = [0.22, 0.33, 0.46];
    model
}
