//! The navy's fleet carrier: a spear of a hull through a broad gallery, with eight bays down each side.

use crate::kit::{dress::*, *};

/// Half the gallery's width, and the opening and depth of a bay.
const FLANK: f32 = 8500.0;
const BAY: [f32; 3] = [1900.0, 1400.0, 4100.0];
const INK: Colour = [0.13, 0.18, 0.28];

fn bay_z(gate: usize) -> f32 {
    10_500.0 - 3000.0 * (gate % 8) as f32
}

pub fn build() -> Model {
    let mut model = Model::new("sovereign", 11_000);
    let mut dice = Dice::new(17);
    hulls(&mut model, &mut dice);
    gallery(&mut model, &mut dice);
    citadel(&mut model, &mut dice);
    for gate in 0..16 {
        bay(&mut model, gate);
    }
    model.batteries(Battery::Beam, 2800, &NAVY, &[Top(0, 36_500), Under(0, 32_000), Top(0, 11_500), Under(0, 17_000)]);
    model.batteries(Battery::Hunter, 1200, &NAVY, &[Top(0, -22_500), Under(0, -16_800)]);
    model.batteries(Battery::Flak, 1300, &NAVY, &[Top(6700, 4500), Under(6500, 0), Top(-6700, 4500), Under(-6500, 0)]);
    model.hangar(Under(0, -12_300), 3000, &NAVY);
    model
}

fn hulls(model: &mut Model, dice: &mut Dice) {
    let mut plated = |stations: &[[i32; 4]], band: std::ops::Range<f32>| {
        let in_trench = |at: V, normal: V| at.y.abs() < 560.0 && normal.x.abs() > 0.9;
        let hull = loft(&trenched(), stations)
            .split(1800, 3000)
            .closed(NAVY.hull)
            .painted(NAVY.armour, |at, normal| normal.y < -0.2 && at.y < -800.0);
        let hull = hull
            .painted(NAVY.accent, |at, _| band.contains(&at.z))
            .painted(MACHINERY, |at, normal| in_trench(at, normal) || normal.z.abs() > 0.9);
        hull.weathered(dice)
            .windowed(dice, 0.8, 190, NAVY.lights, in_trench)
            .armoured(dice, 0.3, 80, |at, normal| normal.y < 0.3 || at.z < 0.0)
            .greebled(dice, 0.8, 480, level)
    };
    let bow = [
        [13000, 6400, 3600, 0],
        [26000, 5600, 3100, 0],
        [33000, 4200, 2500, 0],
        [34600, 3850, 2320, 0],
        [43000, 1700, 1200, 0],
        [47000, 300, 350, 0],
    ];
    let bow = plated(&bow, 33_000.0..34_600.0).flanked(2300, 20_500, 18, &lettering("SOVEREIGN", 1000, INK));
    let stern = [
        [-33000, 6800, 3300, 0],
        [-30000, 8000, 4200, 0],
        [-22000, 8000, 4200, 0],
        [-20400, 7700, 4100, 0],
        [-13000, 6400, 3600, 0],
    ];
    model.add(bow + plated(&stern, -22_000.0..-20_400.0));
    for (z, size, heading) in [(30_000, 2000, 0), (24_500, 2300, 0), (18_500, 2300, 0), (-27_000, 2300, 180)] {
        model.turret(model.top(0, z), turn(0, heading, 0), size, 3, NAVY.hull);
    }
    model.turret(model.underside(0, 24_000), turn(0, 0, 180), 2000, 3, NAVY.hull);

    let fin = |reach: i32| {
        wing(
            &[[3000, 0, -30500, -19000, 900], [reach, 0, -34000, -28000, 450], [reach + 1300, 0, -35000, -30500, 300]],
            2400,
            NAVY.hull,
        )
        .painted(NAVY.accent, move |at, _| at.x > reach as f32)
    };
    let keel = fin(11_000).turned(0, 0, -90).flanked(-7200, -28_000, 18, &lettering("^", 2200, INK));
    model.add((keel + fin(14_000).turned(0, 0, 12).mirrored()).weathered(dice));
    model.engines(v(4300, 0, -35_300), 1750, NAVY.exhaust);
    model.engines(v(0, 0, -36_200), 2400, NAVY.exhaust);
    model.running_lights(v(15_000, 3200, -32_500), 260);
    model.strobe(v(0, 0, 47_200), 240);
}

fn gallery(model: &mut Model, dice: &mut Dice) {
    let section = Profile::symmetric(&[[0.6, -1.0], [0.97, -0.7], [1.0, -0.5], [1.0, 0.5], [0.97, 0.7], [0.6, 1.0]]);
    let stations = [
        [-17500.0, 6600.0, 1500.0, 0.0],
        [-12600.0, FLANK, 2600.0, 0.0],
        [12600.0, FLANK, 2600.0, 0.0],
        [18500.0, 5600.0, 1300.0, 0.0],
    ];
    let shell = loft(&section, &stations)
        .split(1700, 3150)
        .closed(NAVY.hull)
        .without(|at, _| at.x.abs() > FLANK - 1.0)
        .painted(NAVY.armour, |_, normal| normal.y < -0.3);
    let shell = shell
        .painted(NAVY.accent, |at, _| at.x.abs() > 0.98 * FLANK)
        .weathered(dice)
        .armoured(dice, 0.35, 80, anywhere)
        .greebled(dice, 0.7, 480, level);
    let edges: Vec<f32> = (0..8)
        .flat_map(|gate| [-0.5, 0.5].map(|side| bay_z(gate) + side * BAY[0]))
        .chain([-12_600.0, 12_600.0])
        .collect();
    let is_bay = |z: f32, y: f32| y.abs() < BAY[1] / 2.0 && (0..8).any(|gate| (z - bay_z(gate)).abs() < BAY[0] / 2.0);
    let flank = wall(&lines(&edges, 2000), &[-1300.0, -700.0, 700.0, 1300.0], NAVY.hull, is_bay)
        .painted(MACHINERY, |at, _| at.y < -700.0)
        .weathered(dice);
    let flank = flank.windowed(dice, 0.9, 170, NAVY.lights, |at, _| at.y > 700.0).turned(0, 90, 0).at(FLANK, 0, 0);
    for z in [-9000, 0, 9000] {
        model.turrets(v(6700, 2250, z), [0, 50, 0], 1300, 2, NAVY.hull);
    }
    model.add(
        shell + (flank + tank(1100, 9000, NAVY.hull).repeated(2, v(0, 0, 10_500)).at(2500, -3100, -5200)).mirrored(),
    );
    for side in [-1.0, 1.0] {
        model.chaser(v(side * (FLANK + 150.0), -1150, -12_000), v(side * (FLANK + 150.0), -1150, 12_000), 9, 70);
    }
}

fn citadel(model: &mut Model, dice: &mut Dice) {
    model.add(storey(
        &[[-21000, 3200, 300, 4000], [-18000, 4300, 1300, 3800], [9000, 4000, 1300, 3800], [15000, 2600, 300, 3400]],
        &NAVY,
        dice,
    ));
    model.add(storey(
        &[[-15500, 2000, 200, 5200], [-14000, 2600, 900, 5900], [-1000, 2400, 900, 5900], [3000, 1500, 200, 5200]],
        &NAVY,
        dice,
    ));
    model.add(storey(
        &[[-11500, 900, 300, 7000], [-10200, 1400, 1700, 8400], [-6800, 1300, 1700, 8400], [-4200, 900, 300, 7000]],
        &NAVY,
        dice,
    ));
    model.add(
        bridge(6200, &NAVY).at(0, 10_100, -8200)
            + bridge(3400, &NAVY).at(0, 6850, -1900)
            + mast(5600).at(0, 11_300, -9000)
            + dish(1200).at(0, 6800, -13_000),
    );
    model.add(mast(3000).at(1900, 11_000, -8600).mirrored());
    model.turret(v(0, 5100, 6500), turn(0, 0, 0), 2300, 3, NAVY.hull);
    model.generator(model.top(0, -17_000), 1000, &NAVY);
    model.lamp(v(0, 17_000, -9000), Lamp::marker(RED, 220).blinking(500, 900, 0));
}

/// Gates 0 to 7 are to starboard. A bay is only drawn while it is in use, but the alcove for a ship's tail always is.
fn bay(model: &mut Model, gate: usize) {
    let side = if gate < 8 { -1.0 } else { 1.0 };
    let [width, height, depth] = BAY;
    let mouth = pose(v(side * FLANK, 0, bay_z(gate)), turn(0, 90.0 * side, 0));
    let tunnel = shaft(width, height, depth, ICE).without(|at, normal| at.z < 1.0 - depth && normal.z > 0.9);
    model.part(format!("gate{gate}.bay"), mouth.translation.vector, tunnel.placed(mouth)).hidden = true;
    let alcove = brick(v(width, height, 700), MACHINERY).without(|_, normal| normal.z > 0.9).inside_out().at(
        0,
        0,
        -depth - 350.0,
    );
    let number = lettering(&(gate + 1).to_string(), 330, INK).at(width / 2.0 + 560.0, 250, 10);
    model.add((alcove + frame(width, height, 130, 130, STRIPES) + number).placed(mouth));
    model.mark("launch", mouth.transform_point(&v(0, 0, -depth).into()).coords, mouth.rotation);
    model.flood(mouth.transform_point(&v(0, 0, -1800).into()).coords, ICE, 1.5, 3000);
    for (door, half) in [("door1", 1.0), ("door2", -1.0)] {
        let panel = leaf(width / 2.0, height, NAVY.armour).at(-width / 4.0, 0, 40).scaled(half, 1, 1).placed(mouth);
        model.door(
            format!("gate{gate}.{door}"),
            mouth.translation.vector,
            panel,
            50,
            Move::Slide(mouth.rotation * v(-half * width / 2.0, 0, 0)),
        );
    }
}
