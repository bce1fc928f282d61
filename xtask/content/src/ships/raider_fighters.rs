//! The raiders' light ships. Most are seen from astern, so each has its own outline from there, and its own fire.

use super::{
    fighters::{cannon, canopy, craft},
    raiders::BONE,
};
use crate::kit::{dress::*, *};

pub const AMBER_GLASS: Paint = Paint::new(Material::Glass, [0.5, 0.22, 0.03]);
pub const SOOT: Paint = panels([0.2, 0.19, 0.2]);

/// A section with a keel beneath and a flat back.
pub fn keeled() -> Profile {
    Profile::symmetric(&[[0.0, -1.0], [0.7, -0.5], [1.0, 0.2], [0.45, 1.0]]).bevelled(0.12)
}

/// The raiders' badge, laid on top of a shape.
pub fn badge_on(shape: &Shape, x: i32, z: i32, height: i32) -> Shape {
    lettering("*", height, BONE).at(0, 0, 4).placed(shape.probe(v(x, 5000, z), -V::y()))
}

/// A line of light through some points.
pub fn streak(points: &[V], width: i32, colour: Colour) -> Shape {
    points.windows(2).map(|pair| beam(pair[0], pair[1], width, glow(colour))).sum()
}

/// The common fighter: one big drive, and wings that reach forward like claws.
pub fn shrike() -> Model {
    let mut model = craft("shrike", 1300);
    let mut dice = Dice::new(9);
    let stations = [
        [-400, 166, 160, 0],
        [-100, 180, 154, 0],
        [140, 134, 115, -16],
        [380, 90, 77, -42],
        [540, 42, 42, -74],
        [640, 5, 6, -112],
    ];
    let body = loft(&keeled(), &stations)
        .split(130, 175)
        .closed(RAIDERS.hull)
        .painted(RAIDERS.armour, |at, normal| (normal.y > 0.2 && at.z < 140.0) || at.z > 540.0)
        .weathered(&mut dice)
        .armoured(&mut dice, 0.5, 9, anywhere);
    let fin = wing(&[[100, 0, -400, -90, 32], [320, 0, -540, -400, 16], [420, 0, -620, -570, 6]], 190, RAIDERS.armour)
        .painted(RAIDERS.accent, |at, _| at.x > 320.0);
    model.add(body + canopy(370.0, 122.0, 60.0, AMBER_GLASS).turned(12, 0, 0).at(0, 58, 280));
    model.add(fin.clone().turned(0, 0, 90) + fin.scaled(0.7, 1, 0.9).turned(0, 0, -90));
    let casing = loft(&keeled(), &[[-490, 135, 135, 0], [-400, 166, 160, 0]]).closed(MACHINERY);
    model.drives(casing, v(0, 10, -600), 110, RAIDERS.exhaust);

    let ribs = [
        [130, 16, -400, 0, 76],
        [350, 100, -440, -90, 56],
        [560, 30, -240, 100, 42],
        [640, -55, -60, 240, 34],
        [690, -170, 140, 400, 20],
    ];
    let claw = wing(&ribs, 160, RAIDERS.hull)
        .painted(RAIDERS.armour, |at, _| (350.0..560.0).contains(&at.x))
        .painted(RAIDERS.accent, |at, _| (560.0..640.0).contains(&at.x));
    let weapons = barb(380, 56, RAIDERS.armour).at(688, -170, 320)
        + cannon(530).at(355, 50, -190)
        + tank(48, 380, STEEL).at(350, 112, -280);
    let vent = streak(&[v(400, 83, -396), v(545, 35, -258)], 16, RAIDERS.exhaust);
    model.wings(badge_on(&claw, 460, -170, 100) + claw.weathered(&mut dice) + weapons + vent);
    model.mark("eye", v(0, 106, 290), Turn::identity());
    model.running_lights(v(696, -150, 170), 16);
    model
}

/// The interceptor: a sting, a thin waist and a banded drive, under four wings in an X.
pub fn wasp() -> Model {
    const FIRE: Colour = [1.0, 0.85, 0.1];
    const YELLOW: Paint = panels([1.0, 0.76, 0.14]);
    let mut model = craft("wasp", 1200);
    let mut dice = Dice::new(61);
    let stations = [
        [-140, 52, 52, 0],
        [-40, 60, 60, 0],
        [70, 130, 125, 0],
        [300, 122, 112, 0],
        [420, 84, 78, -10],
        [600, 66, 54, -24],
        [760, 20, 18, -40],
    ];
    let thorax = loft(&keeled(), &stations)
        .split(110, 150)
        .closed(RAIDERS.hull)
        .painted(RAIDERS.armour, |at, normal| normal.y > 0.2 && at.z < 420.0)
        .painted(MACHINERY, |at, _| at.z < -40.0)
        .weathered(&mut dice)
        .armoured(&mut dice, 0.5, 8, anywhere);
    model.add(thorax + canopy(300.0, 96.0, 52.0, AMBER_GLASS).turned(10, 0, 0).at(0, 38, 520));
    model.add(barb(330, 56, YELLOW).at(0, -40, 720) + cannon(480).at(75, -30, 420).mirrored());

    let outline = [[-760, 112], [-660, 146], [-560, 168], [-460, 174], [-360, 164], [-260, 134], [-170, 84], [-120, 0]];
    let abdomen = lathe(12, &outline, SOOT).painted(YELLOW, |at, _| ((-at.z - 160.0) / 100.0) as i32 % 2 == 0);
    model.drives(abdomen, v(0, 0, -860), 104, FIRE);

    let ribs = [[90, 0, 80, 260, 40], [300, 0, -130, 170, 36], [560, 0, -320, -90, 26], [740, 0, -500, -430, 10]];
    let blade = wing(&ribs, 150, RAIDERS.hull)
        .painted(RAIDERS.armour, |at, _| at.x > 300.0)
        .painted(YELLOW, |at, _| at.x > 560.0)
        .weathered(&mut dice)
        + streak(&[v(310, 0, -140), v(555, 0, -320)], 16, FIRE);
    model.wings(blade.clone().turned(0, 0, 33));
    model.wings(blade.scaled(0.92, 1, 1).turned(0, 0, -33));
    model.mark("eye", v(0, 80, 530), Turn::identity());
    model.running_lights(v(622, 404, -470), 14);
    model
}

/// The cloaker: a dark crescent with drooping horns, edged with violet light.
pub fn wraith() -> Model {
    const FIRE: Colour = [0.6, 0.25, 1.0];
    const DUSK: Paint = panels([0.3, 0.27, 0.36]);
    let mut model = craft("wraith", 1400);
    let mut dice = Dice::new(63);
    let lens = Profile::symmetric(&[[0.0, -0.7], [1.0, 0.0], [0.35, 0.8], [0.0, 1.0]]);
    let stations = [[-420, 130, 50, 0], [-220, 250, 130, 0], [80, 250, 120, 0], [330, 120, 56, -20], [470, 4, 4, -40]];
    let body = loft(&lens, &stations)
        .split(130, 170)
        .closed(DUSK)
        .painted(RAIDERS.armour, |at, normal| normal.y > 0.0 && at.x.abs() < 70.0 && at.z < 80.0)
        .weathered(&mut dice);
    let eyes = streak(&[v(22, 52, 296), v(104, 62, 170)], 18, FIRE);
    let tail = barb(760, 70, DUSK).turned(16, 180, 0).at(0, 70, -260);
    model.add(body + tail + (eyes + cannon(520).at(170, -20, 120)).mirrored());

    let ribs = [
        [200, 0, -330, 160, 110],
        [440, 20, -340, 90, 70],
        [660, -40, -200, 170, 50],
        [800, -160, 40, 330, 34],
        [870, -330, 480, 600, 10],
    ];
    let horn = wing(&ribs, 170, DUSK).painted(RAIDERS.armour, |at, _| at.x > 800.0).weathered(&mut dice);
    let trailing = ribs.map(|[x, y, trailing, ..]| v(x, y, trailing - 4));
    let leading = ribs.map(|[x, y, _, leading, _]| v(x, y, leading + 4));
    model.wings(badge_on(&horn, 540, -70, 110) + horn + streak(&trailing, 18, FIRE) + streak(&leading[1..], 10, FIRE));
    let cowl = loft(&Profile::chamfered(0.6, 0.6), &[[-440, 72, 62, 0], [-300, 84, 72, 0], [-60, 30, 20, 20]]);
    model.drives(cowl.closed(SOOT).at(130, 24, 0), v(130, 24, -490), 52, FIRE);
    model.mark("eye", v(0, 110, 200), Turn::identity());
    model
}

/// The drone: an eye and a gun in a ball, with three blades.
pub fn gnat() -> Model {
    const FIRE: Colour = [1.0, 0.25, 0.85];
    let mut model = craft("gnat", 800);
    let outline = [[-150, 0], [-150, 90], [-90, 145], [-20, 162], [40, 158], [110, 120], [140, 80], [120, 70]];
    let ball = lathe(10, &outline, RAIDERS.hull).painted(RAIDERS.armour, |at, _| (-20.0..110.0).contains(&at.z));
    let eye = lathe(10, &[[120, 72], [150, 48], [160, 0]], glow(FIRE));
    model.add(ball + eye + cannon(320).at(0, 0, 100));
    model.drives(Shape::default(), v(0, 0, -240), 74, FIRE);
    let ribs = [[130, 0, -110, 60, 50], [300, 0, -170, 30, 40], [400, 0, -90, 130, 30], [450, 0, 150, 300, 8]];
    let blade = wing(&ribs, 200, RAIDERS.armour).painted(RAIDERS.accent, |at, _| at.x > 300.0)
        + streak(&[v(170, 0, -126), v(296, 0, -172)], 16, FIRE);
    for angle in [30, 150, 270] {
        model.piece("wing", blade.clone().turned(0, 0, angle));
    }
    model.mark("eye", v(0, 0, 170), Turn::identity());
    model
}

/// Magpie's own fighter: black and white, with raised wings of long feathers, and a longer tail.
pub fn magpie() -> Model {
    const FIRE: Colour = [0.9, 1.0, 0.95];
    const WHITEWASH: Paint = panels([0.97, 0.96, 0.92]);
    const SHEEN: Paint = panels([0.1, 0.36, 0.42]);
    let mut model = craft("magpie", 1300);
    let mut dice = Dice::new(67);
    let stations = [
        [-460, 70, 60, 10],
        [-240, 140, 130, 0],
        [60, 156, 146, -6],
        [300, 104, 98, -10],
        [500, 70, 62, -24],
        [580, 52, 44, -34],
        [860, 3, 3, -70],
    ];
    let body = loft(&keeled(), &stations)
        .split(120, 160)
        .closed(SOOT)
        .painted(WHITEWASH, |at, normal| normal.y < 0.0 && at.z < 300.0)
        .painted(RAIDERS.armour, |at, _| (500.0..580.0).contains(&at.z))
        .weathered(&mut dice)
        .armoured(&mut dice, 0.4, 8, |at, _| at.z < 300.0);
    model.add(body + canopy(360.0, 110.0, 58.0, AMBER_GLASS).turned(11, 0, 0).at(0, 62, 350));
    model.add(cannon(480).at(96, -70, 220).mirrored());
    let quill = |length: i32| barb(length, 130, SHEEN).scaled(1, 0.35, 1);
    let fan = quill(520).turned(10, 166, 0).mirrored() + quill(660).turned(-14, 180, 0);
    model.piece("wing", fan.at(0, 70, -340));

    let ribs = [[110, 30, -260, 170, 70], [330, 90, -190, 230, 52], [470, 160, -70, 290, 40]];
    let arm = wing(&ribs, 150, SOOT).painted(WHITEWASH, |at, _| at.x < 330.0).weathered(&mut dice);
    let feather = |index: i32| {
        let shape = wing(&[[0, 0, -50, 50, 26], [250, 0, -62, 52, 20], [400, 0, -20, 6, 6]], 300, WHITEWASH);
        let shape = shape.painted(SOOT, |at, _| at.x > 250.0).turned(0, 0, 38 - 13 * index);
        shape.turned(0, 17 * index - 14, 0).at(450 - 14 * index, 150 - 9 * index, 230 - 92 * index)
    };
    let trim = streak(&[v(200, 54, -236), v(330, 90, -194), v(440, 145, -100)], 14, FIRE);
    model.wings(arm + (0..4).map(feather).sum() + trim + cannon(520).at(340, 50, 20));
    let nacelle = lathe(10, &[[-470, 70], [-400, 88], [-140, 84], [-20, 50], [0, 0]], SOOT)
        .painted(RAIDERS.armour, |at, _| at.z > -140.0);
    model.drives(nacelle.at(170, -50, 0), v(170, -50, -550), 72, FIRE);
    model.mark("eye", v(0, 108, 360), Turn::identity());
    model
}
