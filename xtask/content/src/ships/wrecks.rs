//! What is left of big ships long after a battle: burnt skins, torn open on their ribs.

use super::raiders::{BONE, ridged};
use crate::kit::{dress::*, *};
use noise::{Fbm, MultiFractal, NoiseFn, Perlin};

const RIB: Paint = panels([0.42, 0.36, 0.33]);
const EMBER: Colour = [1.0, 0.36, 0.08];
/// The plainest level takes over at so many radii away, before the detail setting multiplies that.
const PLAIN_RADII: f32 = 7.0;

/// A wreck being put together.
struct Wreck {
    model: Model,
    dice: Dice,
    radius: f32,
    /// All that is drawn of it from far away.
    outline: Shape,
}

impl Wreck {
    fn new(seed: u32, radius: i32) -> Self {
        let radius = radius.get();
        let mut model = Model::new("wreck", (0.8 * radius).min(8000.0));
        let burns = Fbm::<Perlin>::new(seed).set_octaves(3);
        model.stain = Box::new(move |at| {
            let share = 0.45 + 1.4 * burns.get(<[f64; 3]>::from((at * 2.6 / radius).cast())) as f32;
            V::repeat(0.9).lerp(&v(0.36, 0.29, 0.25), share.clamp(0.0, 1.0)).into()
        });
        model.ambient = [0.19, 0.2, 0.23];
        Self { model, dice: Dice::new(seed), radius, outline: Shape::default() }
    }

    /// Adds something that is big enough to show at any distance.
    fn add(&mut self, shape: Shape) {
        self.outline.0.extend(shape.0.iter().filter(|face| !face.fine).cloned());
        self.model.add(shape);
    }

    /// Adds a skin and its lining. `damage` is the chance that the plate at a point is gone. Where that is
    /// little over 1 its frame is left, and some of those still glow.
    fn add_skin(&mut self, skin: Shape, damage: impl Fn(V) -> f32) {
        let girder = 0.012 * self.radius;
        let mut plates = Shape::default();
        let mut frames = Shape::default();
        for face in skin.0 {
            let chance = damage(face.centre());
            if !self.dice.chance(chance) {
                plates.0.push(face);
            } else if chance < self.dice.between(1.05, 1.25) {
                for (from, to) in face.edges().take(2) {
                    frames += beam(from, to, girder, RIB)
                        .without(|at, _| at.metric_distance(&from).min(at.metric_distance(&to)) < 1.0);
                }
                if self.dice.chance(0.1) {
                    let corner = face.corners[1];
                    frames += beam(corner, corner.lerp(&face.corners[2], 0.45), 1.3 * girder, glow(EMBER));
                    self.model.flood(face.centre(), EMBER, 0.9, 0.25 * self.radius);
                }
            }
        }
        let lining = plates.clone().inside_out().each(|face| face.paint = MACHINERY.shaded(0.75));
        let plates = plates.weathered(&mut self.dice).armoured(&mut self.dice, 0.25, 0.5 * girder, anywhere);
        let plates = plates.greebled(&mut self.dice, 0.3, 2.2 * girder, anywhere);
        self.add(plates + lining);
        self.model.add(frames);
    }

    fn finish(mut self) -> Model {
        self.model.parts[0].coarser.push(Level { from: PLAIN_RADII * self.radius, shape: self.outline });
        self.model
    }
}

/// It is 0 at `whole`, and passes 1 before `gone`.
fn toward(place: f32, whole: i32, gone: i32) -> f32 {
    1.4 * (place - whole.get()) / (gone - whole).get()
}

/// The damage round a hole.
fn breach(at: V, centre: V, radius: i32) -> f32 {
    3.0 * (1.0 - (at - centre).norm() / radius.get())
}

/// A carrier's drive, cold, with its fin and the pipes that fed it.
pub fn drive() -> Model {
    let mut wreck = Wreck::new(301, 5000);
    let stations = [
        [-2600, 1450, 1500, 0],
        [-1800, 1800, 1850, 0],
        [400, 1800, 1850, 0],
        [1100, 1780, 1830, 0],
        [3800, 1500, 1500, 0],
    ];
    let skin = loft(&Profile::chamfered(0.5, 0.5), &stations)
        .split(700, 750)
        .open(NAVY.hull)
        .painted(NAVY.armour, |_, normal| normal.y < -0.3)
        .painted(NAVY.accent, |at, _| (400.0..1100.0).contains(&at.z));
    wreck.add_skin(skin, |at| toward(at.z + 0.5 * at.x, 600, 4200));
    let bell = lathe(
        14,
        &[[-2900, 0], [-3300, 900], [-4500, 1400], [-4500, 1560], [-3400, 1450], [-2600, 1100], [-2600, 1700]],
        STEEL,
    );
    let fin = wing(
        &[[1600, 0, -2000, 900, 380], [3300, 300, -3000, -1300, 220], [3900, 900, -3100, -2500, 120]],
        900,
        NAVY.hull,
    );
    wreck.add(bell + fin.turned(0, 0, 62) + tank(850, 4600, MACHINERY).at(0, 0, 0));
    let pipe =
        beam(v(700, 600, 0), v(700, 600, 3000), 200, STEEL) + beam(v(700, 600, 3000), v(1200, 500, 4500), 170, RIB);
    wreck.model.add(pipe.ringed(3));
    wreck.finish()
}

/// A third of a station's wheel, with the stumps of two spokes.
pub fn wheel() -> Model {
    const RADIUS: f32 = 9500.0;
    let mut wreck = Wreck::new(303, 9000);
    // It is made straight, and then bent round.
    let round = |at: V| {
        let (sine, cosine) = (at.z / RADIUS).sin_cos();
        v((RADIUS + at.x) * cosine - 0.75 * RADIUS, at.y, (RADIUS + at.x) * sine)
    };
    let skin = loft(&Profile::chamfered(0.45, 0.45), &[[-10_500, 1500, 1300, 0], [10_500, 1500, 1300, 0]])
        .split(900, 1000)
        .open(CIVIL.hull)
        .painted(CIVIL.armour, |_, normal| normal.y.abs() > 0.3 && normal.y.abs() < 0.9)
        .bent(round);
    wreck.add_skin(skin, |at| toward(at.z.abs(), 5800, 10_000).max(breach(at, v(3600, 900, 1200), 2600)));
    let deck = block_loft(v(2700, 140, 17_000), 30).split(3000, 1700).closed(MACHINERY).bent(round);
    wreck.add(deck);
    for (angle, bays) in [(24, 6), (-26, 3)] {
        let collar = block(v(3400, 3100, 1700), 350, CIVIL.accent).at(RADIUS, 0, 0);
        let spoke =
            (truss(1000, bays, STEEL) + tank(330, 900 * bays, CIVIL.hull).at(0, 0, 400 * bays)).turned(0, -90, 0);
        wreck.add((collar + spoke.at(RADIUS - 1600.0, 0, 0)).turned(0, angle, 0).at(-0.75 * RADIUS, 0, 0));
    }
    wreck.finish()
}

/// The bow of a raider's warship, with its barbs and a dead turret.
pub fn bow() -> Model {
    let mut wreck = Wreck::new(307, 12_000);
    let stations = [[-10_500, 4600, 3000, 0], [-3000, 4400, 2800, 0], [4000, 2400, 1600, -200], [8500, 400, 350, -500]];
    let skin = loft(&ridged(), &stations)
        .split(1050, 1200)
        .open(RAIDERS.hull.shaded(1.3))
        .painted(RAIDERS.armour.shaded(1.2), |_, normal| (0.35..0.97).contains(&normal.y));
    let badge = lettering("*", 1000, BONE).at(0, 0, 110).placed(skin.probe(v(0, 1e4, 2500), -V::y()));
    wreck.add_skin(skin, |at| toward(at.z + 0.6 * at.y, -3000, -11_500).max(breach(at, v(3300, 600, -500), 3000)));
    let decks = brick(v(6200, 160, 8500), MACHINERY).repeated(2, v(500, -1700, -1500)).at(-250, 700, -3200);
    let barbs = barb(4500, 1000, RAIDERS.accent).at(0, -500, 7600)
        + barb(7500, 1700, RAIDERS.armour).turned(0, -22, 0).at(-4100, 0, -2500);
    let turret = block(v(1900, 800, 2300), 260, RAIDERS.hull)
        + beam(v(-400, 100, 900), v(-400, 700, 3600), 210, STEEL)
        + beam(v(400, 100, 900), v(400, 350, 2100), 210, STEEL);
    wreck.add(decks + barbs + badge + turret.turned(0, 38, 7).at(0, 2850, -1800));
    wreck
        .add(truss(1100, 7, RIB).turned(6, 176, 0).at(0, -2000, -4500) + tank(800, 4200, STEEL).at(-1500, -100, -6800));
    wreck.finish()
}

/// The midships of a navy warship, gutted from end to end, so that a fighter can fly through it.
pub fn hull() -> Model {
    let mut wreck = Wreck::new(311, 17_000);
    let stations = [[-16_000, 6600, 4600, 0], [3000, 6600, 4600, 0], [4500, 6500, 4550, 0], [16_000, 5400, 4000, 0]];
    let skin = loft(&trenched(), &stations)
        .split(1800, 1900)
        .open(NAVY.hull)
        .painted(NAVY.armour, |_, normal| normal.y < -0.2)
        .painted(NAVY.accent, |at, _| (3000.0..4500.0).contains(&at.z))
        .painted(MACHINERY, |at, _| at.y.abs() < 900.0);
    let name =
        lettering("RESOLUTE", 1100, [0.1, 0.13, 0.2]).at(0, 0, 150).placed(skin.probe(v(-1e5, 3100, -2500), V::x()));
    wreck.add_skin(skin, |at| {
        toward((at.z + 0.4 * at.x).abs(), 8500, 17_500).max(breach(at, v(6000, 1500, -2000), 6000))
    });
    let rib = loft(
        &trenched(),
        &[[0, 6400, 4450, 0], [0, 5700, 3800, 0], [450, 5700, 3800, 0], [450, 6400, 4450, 0], [0, 6400, 4450, 0]],
    );
    wreck.add(rib.open(RIB).inside_out().repeated(4, v(0, 0, 5200)).at(0, 0, -11_500) + name);
    let sloped = Profile::symmetric(&[[1.0, -1.0], [0.9, 0.3], [0.68, 1.0]]);
    let island = loft(
        &sloped,
        &[[-7500, 2000, 300, 4800], [-6000, 2500, 1100, 5600], [1000, 2300, 1100, 5600], [4000, 1400, 200, 4700]],
    );
    wreck.add_skin(island.split(1300, 1500).closed(NAVY.hull), |at| breach(at, v(1500, 6500, -5000), 3400));
    wreck.add(
        mast(5200).turned(-20, 0, 38).at(0, 6500, -500) + tank(900, 9000, NAVY.hull).at(2200, -5300, 0).mirrored(),
    );
    wreck.finish()
}
