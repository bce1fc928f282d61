//! The colonies' station, and the crates that its cargo comes in.

use crate::kit::{dress::*, *};

/// A wheel on a spindle, lying level.
pub fn build() -> Model {
    let mut model = Model::new("station", 8000);
    let mut dice = Dice::new(47);
    let rim = [
        [-1500, 16_500],
        [-1500, 18_500],
        [-700, 19_500],
        [700, 19_500],
        [1500, 18_500],
        [1500, 16_500],
        [700, 15_800],
        [-700, 15_800],
        [-1500, 16_500],
    ];
    let outline = [
        [-15_000, 0],
        [-15_000, 900],
        [-10_000, 1700],
        [-9000, 3400],
        [-5500, 3400],
        [-4500, 2300],
        [-2200, 2300],
        [-1500, 5200],
        [1500, 5200],
        [2600, 3600],
        [5200, 3600],
        [6000, 4700],
        [7400, 4700],
        [8400, 2600],
        [8400, 0],
    ];
    let spoke = truss(1300, 8, STEEL).turned(-90, 0, 0).at(0, 5200, 0)
        + tank(420, 11_000, CIVIL.hull).turned(-90, 0, 0).at(0, 10_500, 0)
        + block(v(3600, 4600, 3900), 500, CIVIL.armour).at(0, 17_600, 0)
        + brick(v(2400, 300, 500), glow(CIVIL.lights)).at(0, 19_850, 600);
    let array = brick(v(3400, 8500, 90), Paint::new(Material::Cells, [1.0; 3])).at(0, 7400, -11_500)
        + beam(v(0, 1000, -11_500), v(0, 11_900, -11_500), 260, STEEL);
    let tanks = tank(1100, 4200, CIVIL.accent).at(0, 4200, -7200).ringed(6);
    let body = (lathe(48, &rim, CIVIL.hull) + lathe(16, &outline, CIVIL.hull))
        .painted(CIVIL.armour, |at, normal| normal.z < -0.3 || (2600.0..5200.0).contains(&at.z))
        .turned(-90, 0, 0)
        .weathered(&mut dice)
        .windowed(&mut dice, 0.8, 170, CIVIL.lights, upright)
        .greebled(&mut dice, 0.7, 380, level);
    model.add(body + (spoke.ringed(6) + array.ringed(4) + tanks).turned(-90, 0, 0));
    model.add(mast(6500).at(0, 8400, 0) + dish(1500).at(1500, 8400, 0));
    for (x, z) in [(0, 17_600), (0, -17_600), (15_240, 8800), (-15_240, -8800)] {
        model.turret(v(x, 1950, z), turn(0, 0, 0), 1400, 2, CIVIL.hull);
    }
    model.running_lights(v(19_700, 0, 0), 240);
    model.strobe(v(0, -15_200, 0), 260);
    model
}

/// A ribbed box, with a beacon.
pub fn cargo() -> Model {
    let mut model = Model::new("crate", 1500);
    let ribs = block(v(1500, 1500, 180), 120, STEEL).repeated(4, v(0, 0, 740)).at(0, 0, -1110);
    model.add(block(v(1380, 1380, 2400), 110, CIVIL.accent) + ribs + brick(v(1420, 160, 420), glow(CIVIL.exhaust)));
    model.lamp(v(0, 850, 0), Lamp::marker(CIVIL.exhaust, 260).blinking(400, 600, 0));
    model
}
