//! The raiders' base: a deck built on an asteroid, with six silos in its roof and four bays in its face.

use crate::kit::{dress::*, *};
use noise::{Fbm, MultiFractal, NoiseFn, Perlin};

/// The height of the deck's roof, and how far ahead its face is.
const ROOF: f32 = 9000.0;
const FACE: f32 = 10_000.0;
const SILO: [f32; 3] = [1500.0, 1700.0, 2200.0];
const BAY: [f32; 3] = [1700.0, 1200.0, 3200.0];
const BAY_Y: f32 = 7500.0;
const BAYS_X: [f32; 4] = [-4200.0, -1400.0, 1400.0, 4200.0];

fn silos() -> impl Iterator<Item = (f32, f32)> {
    [4200.0, 900.0, -2400.0].into_iter().flat_map(|z| [(-2300.0, z), (2300.0, z)])
}

/// A lumpy ball with craters, cut flat on top.
fn asteroid(dice: &mut Dice) -> Shape {
    let lumps = Fbm::<Perlin>::new(5).set_octaves(6);
    let craters: Vec<(V, f32)> =
        (0..40).map(|_| (V::from_fn(|_, _| dice.between(-1, 1)).normalize(), dice.between(0.1, 0.3))).collect();
    let surface = |at: V| {
        let out = at.normalize();
        let dent = |&(centre, size): &(V, f32)| {
            let away = (out - centre).norm() / size;
            size * (0.17 * (-((away - 1.0) / 0.22).powi(2)).exp() - 0.42 * (1.0 - away * away).max(0.0))
        };
        let radius =
            1.0 + 0.3 * lumps.get(<[f64; 3]>::from((out * 1.2).cast())) as f32 + craters.iter().map(dent).sum::<f32>();
        let point = out.component_mul(&v(15_500, 13_500, 15_000)) * radius - V::y() * 2500.0;
        v(point.x, point.y.min(5900.0 + 0.25 * (point.x.abs() - 6500.0).max(0.0)), point.z)
    };
    let grid = lines(&[-1, 1], 0.045);
    let side = wall(&grid, &grid, Paint::new(Material::Rock, [0.47, 0.43, 0.42]), |_, _| false).at(0, 0, 1);
    let cube: Shape = [(0, 0), (0, 90), (0, 180), (0, 270), (90, 0), (-90, 0)]
        .into_iter()
        .map(|(x, y)| side.clone().turned(x, y, 0))
        .sum();
    cube.bent(surface).smooth(80)
}

/// A docking arm that reaches out along +Z from the rock, and ends in a barbed head.
fn arm(dice: &mut Dice) -> Shape {
    let neck =
        loft(&Profile::chamfered(0.4, 0.4), &[[9000, 1500, 1300, 0], [17_500, 1000, 800, 0], [21_000, 800, 600, 0]]);
    let neck =
        neck.split(900, 1300).open(RAIDERS.hull).weathered(dice).windowed(dice, 0.8, 150, RAIDERS.lights, upright);
    let head = loft(
        &Profile::chamfered(0.6, 0.3),
        &[[20_200, 900, 900, 0], [21_200, 1500, 2700, 0], [22_800, 1100, 2300, 0], [23_600, 400, 900, 0]],
    );
    let head = head.split(900, 900).closed(RAIDERS.armour).weathered(dice).armoured(dice, 0.5, 70, anywhere).windowed(
        dice,
        0.4,
        150,
        RAIDERS.lights,
        upright,
    );
    let barbs = barb(5200, 700, RAIDERS.accent).turned(65, 0, 0).at(0, -2200, 22_000)
        + barb(3200, 600, RAIDERS.armour).turned(-65, 0, 0).at(0, 2200, 22_000);
    neck.greebled(dice, 1.2, 280, level) + head + barbs + tank(600, 3200, STEEL).at(1500, -300, 17_200).mirrored()
}

/// A ring of living decks round the rock's waist, and the reactor that hangs beneath it.
fn works_in_the_rock(model: &mut Model, dice: &mut Dice) {
    let hoop = [[-700, 17_700], [-500, 18_700], [500, 18_700], [700, 17_700], [0, 17_300], [-700, 17_700]];
    let ring = lathe(48, &hoop, RAIDERS.hull)
        .turned(90, 0, 0)
        .painted(RAIDERS.armour, |_, normal| normal.y > 0.7)
        .weathered(dice);
    let ring = ring.windowed(dice, 0.9, 170, RAIDERS.lights, upright).greebled(dice, 0.8, 260, level);
    model.add(ring.at(0, -3500, 0));
    for angle in [45, 135, 225, 315] {
        model.add(arm(dice).turned(0, angle, 0).at(0, -3500, 0));
        model.lamp(
            turn(0, angle, 0) * v(0, -3500, 23_800),
            Lamp::marker(RED, 160).blinking(400, 1000, 3 * angle as u32),
        );
    }
    let core =
        [[11_000, 3300], [16_500, 3300], [17_400, 4000], [18_400, 4000], [19_200, 2300], [21_500, 1700], [27_000, 0]];
    let core = lathe(12, &core, RAIDERS.hull)
        .turned(90, 0, 0)
        .painted(RAIDERS.armour, |at, _| at.y < -21_500.0)
        .weathered(dice);
    let band = lathe(12, &[[17_700, 4060], [18_100, 4060]], glow(RAIDERS.exhaust))
        + barb(6500, 700, RAIDERS.armour).turned(0, 38, 0).at(3300, 0, 18_300).ringed(6);
    model.add(
        core.greebled(dice, 3.0, 330, anywhere).windowed(dice, 0.6, 170, RAIDERS.lights, upright)
            + band.turned(90, 0, 0),
    );
    model.flood(v(0, -20_000, 7000), RAIDERS.exhaust, 1.2, 14_000);
}

pub fn build() -> Model {
    let mut model = Model::new("rookery", 8000);
    let mut dice = Dice::new(41);
    model.add(asteroid(&mut dice));
    let section = Profile::symmetric(&[[0.8, -1.0], [1.0, -0.2], [1.0, 0.5], [6000.0 / 6800.0, 1.0]]);
    let deck =
        loft(&section, &[[-9000.0, 6800.0, 2500.0, ROOF - 2500.0], [FACE - 700.0, 6800.0, 2500.0, ROOF - 2500.0]])
            .split(1400, 1900)
            .closed(RAIDERS.hull);
    let deck = deck
        .without(|_, normal| normal.y > 0.99 || normal.z > 0.99)
        .painted(RAIDERS.armour, |_, normal| normal.y > 0.3)
        .weathered(&mut dice);
    let cheeks = block_loft(v(1300, 4600, 1800), 250)
        .split(1200, 1200)
        .closed(RAIDERS.armour)
        .at(6350, ROOF - 2300.0, FACE - 600.0)
        .mirrored();
    model.add(
        deck.windowed(&mut dice, 0.7, 170, RAIDERS.lights, upright)
            .armoured(&mut dice, 0.5, 80, |_, normal| normal.y > 0.3)
            + cheeks.weathered(&mut dice),
    );

    let xs = lines(&[-6000, -3050, -1550, 1550, 3050, 6000], 1400);
    let zs: Vec<f32> =
        silos().step_by(2).flat_map(|(_, z)| [-z - SILO[1] / 2.0, -z + SILO[1] / 2.0]).chain([-FACE, 9000.0]).collect();
    let is_silo = |x: f32, back: f32| {
        silos().any(|silo| (x - silo.0).abs() < SILO[0] / 2.0 && (back + silo.1).abs() < SILO[1] / 2.0)
    };
    let roof = wall(&xs, &lines(&zs, 1500), RAIDERS.hull, is_silo)
        .turned(-90, 0, 0)
        .at(0, ROOF, 0)
        .painted(MACHINERY, |at, _| at.x.abs() > 4400.0)
        .weathered(&mut dice);
    model.add(
        roof.greebled(&mut dice, 1.6, 340, |at, _| at.x.abs() > 3200.0 || at.z < -4000.0)
            + lettering("*", 1700, [0.95, 0.85, 0.6]).turned(-90, 0, 0).at(0, ROOF + 12.0, 7600),
    );
    for (x, z) in silos() {
        let [width, length, depth] = SILO;
        model.add(
            (shaft(width, length, depth, RAIDERS.lights) + frame(width, length, 160, 110, STRIPES))
                .turned(-90, 0, 0)
                .at(x, ROOF, z),
        );
        // A ship waits 500 behind its point.
        model.mark("launch", v(x, ROOF - 450.0, z + 500.0), Turn::identity());
        model.flood(v(x, ROOF - 700.0, z), RAIDERS.lights, 1.6, 2400);
        model
            .lamp(v(x * 1.45, ROOF + 200.0, z + 950.0), Lamp::marker(AMBER, 50).blinking(300, 700, z.abs() as u32 / 8));
    }

    let xs: Vec<f32> =
        BAYS_X.iter().flat_map(|x| [x - BAY[0] / 2.0, x + BAY[0] / 2.0]).chain([-6000.0, 6000.0]).collect();
    let is_bay =
        |x: f32, y: f32| (y - BAY_Y).abs() < BAY[1] / 2.0 && BAYS_X.iter().any(|bay| (x - bay).abs() < BAY[0] / 2.0);
    let face = wall(
        &lines(&xs, 1700),
        &[4000.0, 5400.0, BAY_Y - BAY[1] / 2.0, BAY_Y + BAY[1] / 2.0, ROOF],
        RAIDERS.hull,
        is_bay,
    )
    .painted(MACHINERY, |at, _| at.y < 6900.0);
    model.add(
        face.weathered(&mut dice)
            .windowed(&mut dice, 0.9, 170, RAIDERS.lights, |at, _| at.y > 8200.0)
            .greebled(&mut dice, 1.0, 300, |at, _| at.y < 6900.0)
            .at(0, 0, FACE),
    );
    for x in BAYS_X {
        model.add(
            (shaft(BAY[0], BAY[1], BAY[2], RAIDERS.lights) + frame(BAY[0], BAY[1], 140, 110, STRIPES))
                .at(x, BAY_Y, FACE),
        );
        model.mark("launch", v(x, BAY_Y - 100.0, FACE - 1000.0), Turn::identity());
        model.flood(v(x, BAY_Y, FACE - 1300.0), RAIDERS.lights, 1.6, 2600);
    }

    model.add(storey(
        &[[-8800, 1500, 300, 9200], [-8200, 2000, 2000, 10900], [-5800, 1800, 2000, 10900], [-4300, 1400, 300, 9200]],
        &RAIDERS,
        &mut dice,
    ));
    let works = tank(900, 4200, RAIDERS.accent).turned(90, 0, 0).repeated(2, v(0, 0, 2100)).at(4500, 10_400, -7400);
    model.turrets(v(4700, ROOF + 100.0, 7800), [0, 25, 0], 1400, 3, RAIDERS.hull);
    model.turrets(model.top(4700, -2500), [0, 90, 0], 1400, 3, RAIDERS.hull);
    model.turrets(model.underside(5000, 0), [0, 0, 180], 1600, 3, RAIDERS.hull);
    for z in [-1500, 3000] {
        model.generator(model.top(0, z), 950, &RAIDERS);
    }
    works_in_the_rock(&mut model, &mut dice);
    let jetty = truss(900, 8, RAIDERS.hull).turned(0, 90, 0).at(6700, 7800, -1500) + dish(1300).at(13_500, 8200, -1500);
    model.add(works.mirrored() + jetty + bridge(4600, &RAIDERS).at(0, 13_000, -6800) + mast(5000).at(0, 13_900, -7400));
    model.lamp(v(0, 19_000, -7400), Lamp::marker(RED, 200).blinking(500, 900, 0));
    model.batteries(Battery::Beam, 2400, &RAIDERS, &[Top(0, 7600), Under(0, 9000)]);
    model.batteries(Battery::Hunter, 1100, &RAIDERS, &[Top(4700, 2800), Under(0, -9000)]);
    model.batteries(Battery::Flak, 1200, &RAIDERS, &[Top(-4700, 2800), Under(9500, 5000)]);
    model.hangar(Top(-10_000, 0), 3400, &RAIDERS);
    model
}
