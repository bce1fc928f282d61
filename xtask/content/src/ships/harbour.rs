//! The navy's escort carrier: two hangar hulls side by side, each with jaws at its bow.

use crate::kit::{dress::*, *};

const HULL_X: f32 = 4600.0;
const BOW: f32 = 13_000.0;
/// A hangar's opening, and its depth.
const MOUTH: [f32; 3] = [3900.0, 1900.0, 5200.0];

pub fn build() -> Model {
    let mut model = Model::new("harbour", 7500);
    let mut dice = Dice::new(21);
    let [width, height, depth] = MOUTH;
    let section = Profile::symmetric(&[[0.72, -1.0], [1.0, -0.55], [1.0, 0.45], [0.66, 1.0]]);
    let stations = [
        [-12500, 1900, 1500, 0],
        [-10500, 2700, 2000, 0],
        [7500, 2800, 2000, 0],
        [8700, 2800, 2000, 0],
        [12000, 2800, 2000, 0],
        [13000, 2500, 1550, 0],
    ];
    let hull = loft(&section, &stations)
        .split(1100, 2000)
        .closed(NAVY.hull)
        .without(|at, _| at.z > BOW - 1.0)
        .painted(NAVY.armour, |_, normal| normal.y < -0.3);
    let hull = hull
        .painted(NAVY.accent, |at, _| (7500.0..8700.0).contains(&at.z))
        .painted(MACHINERY, |at, _| at.z < -10_500.0)
        .weathered(&mut dice);
    let is_side = |at: V, normal: V| normal.x > 0.9 && at.z < 0.0;
    let hull = hull
        .windowed(&mut dice, 0.6, 160, NAVY.lights, is_side)
        .armoured(&mut dice, 0.35, 60, |_, normal| normal.x < 0.9)
        .greebled(&mut dice, 0.9, 360, level);
    // The bow's plate is a ring between the hull's own section and the opening.
    let lip = loft(&section, &[[BOW, 2500.0, 1550.0, 0.0], [BOW + 1.0, 1900.0, 930.0, 0.0]]).open(MACHINERY);
    let mouth = (shaft(width, height, depth, ICE) + frame(width, height, 170, 90, STRIPES)).at(0, 0, BOW) + lip;
    for z in [-4500, 4500] {
        model.turrets(v(HULL_X, 2000, z), [0; 3], 1100, 2, NAVY.hull);
    }
    let pair = (hull + mouth).at(HULL_X, 0, 0).mirrored();
    model.add(pair.flanked(-100, 3800, 14, &lettering("HARBOUR", 800, [0.13, 0.18, 0.28])).flanked(
        -100,
        10_350,
        14,
        &lettering("^", 1200, [0.15, 0.24, 0.42]),
    ));

    let spine = [
        [-13500, 1600, 1200, 300],
        [-11000, 2500, 1900, 500],
        [2000, 2500, 1700, 500],
        [7500, 1900, 700, 0],
        [9000, 1200, 250, -100],
    ];
    let spine = loft(&trenched(), &spine)
        .split(1200, 2000)
        .closed(NAVY.armour)
        .weathered(&mut dice)
        .greebled(&mut dice, 1.4, 340, level);
    model.add(
        spine
            + storey(
                &[
                    [-10000, 1000, 200, 2400],
                    [-9000, 1500, 800, 3000],
                    [-3500, 1400, 800, 3000],
                    [-800, 900, 200, 2300],
                ],
                &NAVY,
                &mut dice,
            ),
    );
    model.add(
        bridge(3400, &NAVY).at(0, 3900, -5600)
            + mast(3200).at(0, 4500, -6200)
            + dish(700).at(0, 3800, -8400)
            + tank(900, 9000, NAVY.hull).at(0, -1700, -3000),
    );
    model.engines(v(HULL_X, 0, -14_200), 1350, NAVY.exhaust);
    model.engines(v(0, 300, -14_700), 950, NAVY.exhaust);
    model.running_lights(v(HULL_X + 2880.0, 900, 12_000), 130);
    model.lamp(v(0, 7750, -6200), Lamp::marker(RED, 140).blinking(500, 900, 0));

    for (name, side) in [("starboard", -1.0), ("port", 1.0)] {
        let x = side * HULL_X;
        for offset in [950.0, -950.0] {
            model.mark("launch", v(x + side * offset, -150, BOW - 2200.0), Turn::identity());
        }
        model.flood(v(x, 300, BOW - 2000.0), [0.8, 0.9, 1.0], 1.7, 5000);
        model.chaser(v(x, 100.0 - height / 2.0, BOW - 4600.0), v(x, 100.0 - height / 2.0, BOW - 200.0), 6, 45);
        for (jaw, up) in [("upper", 1.0), ("lower", -1.0)] {
            let hinge = v(x, up * height / 2.0, BOW + 130.0);
            let panel =
                leaf(height / 2.0, width, NAVY.armour).turned(0, 0, -90.0 * up).at(x, up * height / 4.0, hinge.z);
            model.door(format!("{name}.{jaw}_door"), hinge, panel, 200, Move::Swing(v(-105.0 * up, 0, 0)));
        }
    }
    model.batteries(Battery::Beam, 1900, &NAVY, &[Top(0, 2200)]);
    model.batteries(Battery::Hunter, 900, &NAVY, &[Top(0, -11_500), Under(0, 4500)]);
    model.batteries(Battery::Flak, 1000, &NAVY, &[Top(0, 6200), Under(0, -10_000)]);
    model.hangar(Under(0, -3000), 2200, &NAVY);
    model
}
