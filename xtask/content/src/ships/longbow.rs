//! The carrier of the example mod `rail_catapult`: an engine block behind a long deck with two rails on it.

use crate::kit::{dress::*, *};

const RAIL_X: f32 = 1350.0;
const DECK: f32 = 500.0;
const RAIL: [f32; 2] = [-2500.0, 16_000.0];

pub fn build() -> Model {
    let mut model = Model::new("longbow", 7500);
    let mut dice = Dice::new(33);
    let section = Profile::symmetric(&[[0.55, -1.0], [1.0, -0.2], [1.0, 0.7], [0.9, 1.0]]);
    let stations = [
        [-5000, 2900, 1200, -700],
        [6000, 2700, 1000, -500],
        [12500, 2600, 750, -250],
        [13700, 2600, 700, -200],
        [16500, 2300, 300, 200],
    ];
    let deck =
        loft(&section, &stations).split(900, 1800).closed(NAVY.hull).painted(MACHINERY, |_, normal| normal.y > 0.9);
    let deck = deck.painted(NAVY.accent, |at, _| (12_500.0..13_700.0).contains(&at.z)).weathered(&mut dice);
    let deck = deck.windowed(&mut dice, 0.5, 130, NAVY.lights, |at, normal| normal.x.abs() > 0.9 && at.z < 1000.0);
    model.add(deck.flanked(-250, 7500, 14, &lettering("LONGBOW", 520, [0.13, 0.18, 0.28])));

    let stations = [
        [-14500, 2700, 1700, 0],
        [-12500, 3900, 2400, 100],
        [-7000, 3900, 2400, 100],
        [-5800, 3900, 2400, 100],
        [-4000, 3000, 1500, -200],
    ];
    let stern = loft(&trenched(), &stations)
        .split(1100, 1800)
        .closed(NAVY.hull)
        .painted(NAVY.accent, |at, _| (-7000.0..-5800.0).contains(&at.z));
    model.add(stern.weathered(&mut dice).armoured(&mut dice, 0.35, 60, anywhere).greebled(&mut dice, 1.1, 340, level));
    let tower =
        [[-12000, 1000, 200, 2500], [-11000, 1600, 700, 3000], [-7500, 1500, 700, 3000], [-5800, 900, 200, 2500]];
    model
        .add(storey(&tower, &NAVY, &mut dice) + bridge(3000, &NAVY).at(0, 3800, -8400) + mast(2800).at(0, 4400, -9200));
    model.add(tank(700, 9000, NAVY.armour).at(1300, -1900, 1500).mirrored() + dish(650).at(0, 3700, -10_800));

    // A frame has no back, so two stand back to back.
    let hoop = |width: i32, paint: Paint| {
        frame(1700, 1250, width, 180, paint) + frame(1700, 1250, width, 180, paint).turned(0, 180, 0)
    };
    let coil = hoop(150, NAVY.armour).at(RAIL_X, DECK + 620.0, 1000.0);
    let rail = brick(v(260, 120, RAIL[1] - RAIL[0]), STEEL).at(RAIL_X, DECK + 60.0, (RAIL[0] + RAIL[1]) / 2.0);
    let mouth = hoop(190, STRIPES).at(RAIL_X, DECK + 620.0, 15_000.0);
    model.add((coil.repeated(7, v(0, 0, 2000)) + rail + mouth).mirrored());
    for x in [-RAIL_X, RAIL_X] {
        model.mark("launch", v(x, DECK + 520.0, RAIL[0] + 800.0), Turn::identity());
        model.chaser(v(x, DECK + 150.0, RAIL[0] + 2200.0), v(x, DECK + 150.0, RAIL[1] - 200.0), 12, 55);
    }
    model.turrets(v(2700, 2400, -9500), [0; 3], 1000, 2, NAVY.hull);
    model.engines(v(1700, 0, -15_900), 1250, NAVY.exhaust);
    model.running_lights(v(3980, 600, -9000), 130);
    model
}
