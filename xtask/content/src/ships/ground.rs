//! What stands on a planet. Each has a footing, which is sunk into the ground.

use crate::kit::{dress::*, *};

const CONCRETE: Paint = panels([0.66, 0.62, 0.56]);

/// Stands a shape that was made round Z on end.
fn stood(shape: Shape) -> Shape {
    shape.turned(-90, 0, 0)
}

/// The navy's forward base: a hangar with three bays, an apron and a tower.
pub fn outpost() -> Model {
    const FRONT: f32 = 4000.0;
    const FLOOR: f32 = 1500.0;
    let mut model = Model::new("outpost", 6000);
    let mut dice = Dice::new(53);
    let width = 2900.0;
    let height = 1700.0;
    let apron =
        block_loft(v(19_000, 900, 26_000), 300).split(3200, 3200).closed(CONCRETE).weathered(&mut dice).at(0, 0, 5000);
    let section = Profile::symmetric(&[[1.0, -1.0], [1.0, 0.45], [0.8, 1.0]]);
    let shed = loft(
        &section,
        &[[-6500.0, 5200.0, 1500.0, 1900.0], [-4500.0, 6200.0, 2100.0, 2500.0], [FRONT, 6200.0, 2100.0, 2500.0]],
    )
    .split(1500, 1700)
    .closed(NAVY.hull)
    .without(|at, _| at.z > FRONT - 1.0)
    .painted(NAVY.armour, |_, normal| (0.2..0.95).contains(&normal.y))
    .weathered(&mut dice)
    .windowed(&mut dice, 0.5, 150, NAVY.lights, upright)
    .greebled(&mut dice, 1.0, 340, level);
    let gates = [0.0, 3900.0, -3900.0];
    let middle = FLOOR + height / 2.0;
    let xs = [-6200.0, -5350.0, -2450.0, -1450.0, 1450.0, 2450.0, 5350.0, 6200.0];
    let is_gate =
        |x: f32, y: f32| (y - middle).abs() < height / 2.0 && gates.iter().any(|gate| (x - gate).abs() < width / 2.0);
    model.add(apron + shed + wall(&xs, &[400.0, FLOOR, FLOOR + height, 3500.0], NAVY.armour, is_gate).at(0, 0, FRONT));
    model.add(block(v(12_000, 1250, 900), 200, NAVY.accent).at(0, 4050, FRONT - 150.0));
    model.add(lettering("KESTREL", 620, [0.1, 0.12, 0.18]).at(0, 4050, FRONT + 315.0));
    for (gate, x) in gates.into_iter().enumerate() {
        model.add((shaft(width, height, 5000, ICE) + frame(width, height, 150, 80, STRIPES)).at(x, middle, FRONT));
        model.add(brick(v(160, 20, 1300), glow(AMBER)).repeated(5, v(0, 0, 2500)).at(x, 455, FRONT + 2500.0));
        model.mark("launch", v(x, middle - 100.0, FRONT - 2600.0), Turn::identity());
        model.flood(v(x, middle + 400.0, FRONT - 2000.0), [0.8, 0.9, 1.0], 1.6, 4200);
        model.chaser(v(x, FLOOR + 90.0, FRONT - 4400.0), v(x, FLOOR + 90.0, FRONT - 200.0), 6, 40);
        for (jaw, up) in [("upper", 1.0), ("lower", -1.0)] {
            let hinge = v(x, middle + up * height / 2.0, FRONT + 120.0);
            let panel = leaf(height / 2.0, width, NAVY.armour).turned(0, 0, -90.0 * up).at(
                x,
                middle + up * height / 4.0,
                hinge.z,
            );
            model.door(format!("gate{gate}.{jaw}_door"), hinge, panel, 200, Move::Swing(v(-95.0 * up, 0, 0)));
        }
    }
    let tower = stood(lathe(8, &[[0, 1000], [6200, 650], [6600, 1100]], NAVY.hull))
        + bridge(2600, &NAVY).at(0, 6900, 0)
        + mast(3000).at(0, 7400, -300);
    model.add(
        tower.at(-7800, 400, -2500)
            + dish(1100).at(3000, 4600, -2000)
            + tank(800, 3800, NAVY.hull).repeated(2, v(0, 0, 4200)).at(7900, 1250, -4200),
    );
    model.turrets(v(8000, 480, 14_500), [0; 3], 1300, 2, NAVY.hull);
    model.lamp(v(-7800, 10_900, -2800), Lamp::marker(RED, 140).blinking(500, 900, 0));
    model
}

/// One turret on a buttressed column.
pub fn gun_tower() -> Model {
    let mut model = Model::new("gun_tower", 2500);
    let mut dice = Dice::new(59);
    let column = lathe(
        8,
        &[[-300, 1300], [350, 1150], [450, 720], [1700, 560], [1900, 900], [2050, 900], [2200, 900], [2200, 0]],
        RAIDERS.hull,
    )
    .painted(CONCRETE, |at, _| at.z < 450.0)
    .painted(glow(RAIDERS.lights), |at, _| (1900.0..2050.0).contains(&at.z));
    let buttress = beam(v(0, 1350, 0), v(0, 560, 1500), 300, RAIDERS.armour);
    model.add(stood(column + buttress.ringed(4)).weathered(&mut dice));
    model.turret(v(0, 2250, 0), turn(0, 0, 0), 1100, 2, RAIDERS.armour);
    model
}

/// A squat tank behind a low wall.
pub fn fuel_tank() -> Model {
    let mut model = Model::new("fuel_tank", 2500);
    let mut dice = Dice::new(61);
    let shell = lathe(18, &[[0, 1100], [700, 1100], [950, 1100], [1500, 1100], [1800, 700], [1900, 0]], RAIDERS.accent)
        .painted(RAIDERS.armour, |at, _| (700.0..950.0).contains(&at.z));
    let bund = lathe(12, &[[-300, 1750], [420, 1600], [420, 1450], [50, 1400], [50, 0]], CONCRETE);
    model.add(stood(shell + bund + beam(v(0, 1160, 0), v(0, 1160, 1550), 110, STEEL).ringed(3)).weathered(&mut dice));
    model.lamp(v(0, 2000, 0), Lamp::marker(RED, 70).blinking(400, 1100, 0));
    model
}

/// Stacks, columns and a blockhouse, on a slab.
pub fn refinery() -> Model {
    let mut model = Model::new("refinery", 5000);
    let mut dice = Dice::new(67);
    let slab = block_loft(v(13_000, 800, 10_000), 250).split(2600, 2500).closed(CONCRETE).weathered(&mut dice);
    let house = [[-4200, 1800, 500, 800], [-3200, 2600, 1300, 1600], [2600, 2600, 1300, 1600], [4200, 1800, 500, 800]];
    let stack = |height: i32, radius: i32| {
        let outline = [
            [0, radius * 3 / 2],
            [height / 4, radius],
            [height - 1200, radius],
            [height - 700, radius],
            [height, radius],
            [height - 300, 0],
        ];
        stood(lathe(12, &outline, RAIDERS.hull).painted(RAIDERS.armour, |at, _| at.z > (height - 1200) as f32))
    };
    model.add(
        slab + storey(&house, &RAIDERS, &mut dice).at(-3200, 0, 0)
            + dish(900).at(-3200, 2900, 1200)
            + mast(4200).at(-3200, 2900, -1800),
    );
    for (x, z, height, radius) in
        [(4600, -3000, 10_500, 520), (4600, -600, 8600, 480), (1800, 2600, 6000, 850), (4400, 2600, 5000, 850)]
    {
        model.add(
            stack(height, radius).weathered(&mut dice).at(x, 400, z)
                + beam(v(x, 2200, z), v(-1000, 2200, z), 260, STEEL),
        );
        model.lamp(v(x, height + 600, z), Lamp::marker(RED, 130).blinking(500, 900, height as u32 / 10));
    }
    model.add(tank(750, 4200, RAIDERS.accent).at(1500, 1150, -2200));
    model
}
