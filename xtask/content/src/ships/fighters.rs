//! The single-seaters.

use crate::kit::{dress::*, *};

/// Small ships get a weaker fill light than large ones, so they have more baked in.
pub const SMALL_CRAFT_LIGHT: Colour = [0.24, 0.25, 0.28];

/// A canopy with two frames, sitting on the origin.
pub fn canopy(length: f32, width: f32, height: f32, glass: Paint) -> Shape {
    let arch = Profile::symmetric(&[[1.0, 0.0], [0.88, 0.5], [0.55, 0.87], [0.0, 1.0]]);
    let stations = [
        [-0.5, 0.55, 0.5, 0.0],
        [-0.28, 0.95, 0.95, 0.0],
        [0.0, 1.0, 1.0, 0.0],
        [0.25, 0.8, 0.66, 0.0],
        [0.5, 0.25, 0.08, 0.0],
    ];
    let hoop = |[z, width, height, _]: [f32; 4]| {
        loft(&arch, &[-0.014, 0.014].map(|end| [z + end, width + 0.05, height + 0.06, 0.0])).closed(IRON)
    };
    (loft(&arch, &stations).open(glass).smooth(60) + hoop(stations[1]) + hoop(stations[3]).fine()).scaled(
        width / 2.0,
        height,
        length,
    )
}

/// A cannon along +Z from the origin.
pub fn cannon(length: impl Number) -> Shape {
    let outline =
        [[0.0, 0.0], [0.03, 0.055], [0.42, 0.055], [0.46, 0.026], [0.9, 0.022], [0.9, 0.034], [1.0, 0.034], [1.0, 0.0]];
    lathe(8, &outline, STEEL.shaded(0.65)).scaled(length, length, length)
}

/// The navy's fighter: a long nose, swept wings that droop, and twin canted fins.
pub fn petrel() -> Model {
    let mut model = Model::new("petrel", 900);
    let mut dice = Dice::new(1);
    let navy = NAVY;
    model.ambient = SMALL_CRAFT_LIGHT;
    let chined = Profile::symmetric(&[[0.5, -1.0], [0.92, -0.4], [1.0, 0.05], [0.5, 0.9], [0.0, 1.0]]).bevelled(0.12);
    let stations = [
        [-440, 34, 22, 14],
        [-330, 70, 52, 10],
        [-120, 92, 70, 6],
        [90, 84, 62, 0],
        [270, 60, 46, -8],
        [400, 42, 31, -17],
        [450, 34, 25, -21],
        [540, 15, 11, -28],
        [590, 2, 2, -32],
    ];
    let body = loft(&chined, &stations)
        .split(80, 110)
        .closed(navy.hull)
        .painted(navy.armour, |at, normal| (normal.y < -0.9 && at.z < 90.0) || at.z > 450.0);
    let body = body.painted(navy.accent, |at, _| (400.0..450.0).contains(&at.z)).weathered(&mut dice);
    model.add(body.greebled(&mut dice, 0.5, 20, |at, normal| normal.y.abs() > 0.8 && at.z < 0.0).flanked(
        12,
        300,
        1.5,
        &lettering("07", 20, [0.12, 0.16, 0.24]),
    ));
    model.add(canopy(330.0, 92.0, 56.0, GLASS).turned(5, 0, 0).at(0, 42, 190));

    let stations = [
        [-400, 50, 48, 0],
        [-300, 62, 58, 0],
        [-40, 58, 52, -4],
        [40, 50, 42, -8],
        [75, 46, 36, -12],
        [40, 36, 28, -10],
    ];
    let nacelle = loft(&Profile::chamfered(0.45, 0.45), &stations)
        .split(70, 120)
        .closed(navy.hull)
        .painted(IRON, |at, normal| at.z > 30.0 && normal.z > 0.22 && at.xy().norm() < 47.0);
    let nacelle = nacelle
        .painted(MACHINERY, |at, _| at.z < -300.0)
        .painted(navy.armour, |at, normal| at.z > -300.0 && at.z < -40.0 && normal.y > 0.6);
    model.add(nacelle.weathered(&mut dice).armoured(&mut dice, 0.5, 4, anywhere).at(118, -6, 0).mirrored());
    model.engines(v(118, -6, -462), 47, navy.exhaust);

    let ribs = [
        [150, -8, -350, 60, 30],
        [260, -18, -345, -70, 22],
        [390, -42, -365, -185, 14],
        [430, -50, -372, -220, 12],
        [480, -60, -385, -270, 8],
    ];
    let main = wing(&ribs, 90, navy.hull)
        .painted(navy.accent, |at, _| (390.0..430.0).contains(&at.x))
        .painted(navy.armour, |at, _| at.x > 430.0);
    let badge = |from: f32| {
        lettering("^", 58, [0.15, 0.24, 0.42]).at(0, 0, 2.5).placed(main.probe(v(318, from, -238), v(0, -from, 0)))
    };
    let badges = badge(500.0) + badge(-500.0);
    let canard = wing(&[[50, -8, 170, 310, 12], [150, -2, 150, 195, 5]], 200, navy.armour);
    let fin = wing(&[[0, 0, -390, -170, 16], [130, 0, -430, -305, 10], [170, 0, -445, -350, 7]], 110, navy.hull)
        .painted(navy.accent, |at, _| at.x > 130.0);
    let guns = cannon(330).at(484, -62, -390) + cannon(300).at(62, -48, 110).fine();
    let stores = (tank(13, 190, navy.hull) + brick(v(5, 26, 80), IRON).at(0, 16, 0)).at(225, -52, -170).fine();
    model.add(
        (main.weathered(&mut dice) + badges + canard + fin.turned(0, 0, 68).at(128, 40, 0) + guns + stores).mirrored(),
    );

    model.mark("eye", v(0, 80, 200), Turn::identity());
    model.running_lights(v(486, -48, -380), 14);
    model.strobe(v(0, 78, -130), 16);
    model
}

/// The raiders' fighter: one big drive, and wings that reach forward like claws.
pub fn shrike() -> Model {
    let mut model = Model::new("shrike", 900);
    let mut dice = Dice::new(9);
    let raiders = RAIDERS;
    model.ambient = SMALL_CRAFT_LIGHT;
    let keeled = Profile::symmetric(&[[0.0, -1.0], [0.7, -0.5], [1.0, 0.2], [0.45, 1.0]]).bevelled(0.12);
    let stations = [
        [-340, 78, 80, 0],
        [-260, 104, 100, 0],
        [-60, 112, 96, 0],
        [90, 84, 72, -10],
        [240, 56, 48, -26],
        [340, 26, 26, -46],
        [400, 3, 4, -70],
    ];
    let body = loft(&keeled, &stations)
        .split(80, 110)
        .closed(raiders.hull)
        .painted(raiders.armour, |at, normal| (normal.y > 0.2 && at.z < 90.0) || at.z > 340.0);
    let body =
        body.painted(MACHINERY, |at, _| at.z < -260.0).weathered(&mut dice).armoured(&mut dice, 0.5, 6, anywhere);
    model.add(
        body + canopy(230.0, 76.0, 38.0, Paint::new(Material::Glass, [0.5, 0.22, 0.03]))
            .turned(12, 0, 0)
            .at(0, 36, 175),
    );
    model.engines(v(0, 6, -440), 74, raiders.exhaust);

    let ribs = [
        [80, 10, -300, 0, 44],
        [220, 46, -290, -60, 30],
        [350, 10, -150, 60, 20],
        [400, -28, -40, 150, 16],
        [430, -70, 90, 260, 10],
    ];
    let claw = wing(&ribs, 100, raiders.hull)
        .painted(raiders.armour, |at, _| (220.0..350.0).contains(&at.x))
        .painted(raiders.accent, |at, _| (350.0..400.0).contains(&at.x));
    let badge = lettering("*", 62, [0.95, 0.85, 0.6]).at(0, 0, 2.5).placed(claw.probe(v(285, 500, -110), -V::y()));
    let weapons = barb(300, 34, raiders.armour).at(430, -72, 200)
        + cannon(330).at(222, 18, -120)
        + tank(30, 240, STEEL).at(220, 52, -190);
    model.add((claw.weathered(&mut dice) + badge + weapons).mirrored());
    let fin = wing(&[[60, 0, -300, -60, 20], [200, 0, -400, -290, 10], [260, 0, -470, -430, 4]], 120, raiders.armour);
    model.add(fin.clone().turned(0, 0, 90) + fin.scaled(0.7, 1, 0.9).turned(0, 0, -90));
    model.mark("eye", v(0, 66, 180), Turn::identity());
    model.running_lights(v(434, -56, 110), 12);
    model
}

/// The navy's bomber: a deep body, straight wings, and four torpedo racks under them.
pub fn heron() -> Model {
    let mut model = Model::new("heron", 1200);
    let mut dice = Dice::new(12);
    let navy = NAVY;
    model.ambient = SMALL_CRAFT_LIGHT;
    let deep = Profile::symmetric(&[[0.6, -1.0], [1.0, -0.45], [1.0, 0.35], [0.55, 1.0]]).bevelled(0.14);
    let stations = [
        [-900, 50, 44, 50],
        [-600, 120, 100, 20],
        [-250, 180, 150, 0],
        [250, 170, 145, 0],
        [330, 150, 130, -4],
        [560, 112, 100, -14],
        [780, 100, 84, -30],
        [920, 56, 44, -56],
        [960, 20, 16, -66],
    ];
    let body = loft(&deep, &stations)
        .split(120, 170)
        .closed(navy.hull)
        .painted(navy.armour, |at, normal| normal.y > 0.9 || at.z > 780.0);
    let body = body.painted(navy.accent, |at, _| (250.0..330.0).contains(&at.z)).weathered(&mut dice).armoured(
        &mut dice,
        0.4,
        6,
        |at, _| at.z < 250.0,
    );
    model.add(body.greebled(&mut dice, 0.8, 36, level).flanked(-22, 560, 2, &lettering("21", 48, [0.12, 0.16, 0.24])));
    model.turret(model.top(0, -150), turn(0, 180, 0), 130, 2, navy.hull);
    model.add(canopy(380.0, 130.0, 66.0, GLASS).turned(7, 0, 0).at(0, 60, 660));

    let ribs = [
        [150, 70, -420, 200, 60],
        [480, 90, -400, 120, 46],
        [800, 70, -370, 10, 32],
        [880, 62, -365, -30, 28],
        [1010, 40, -380, -150, 14],
    ];
    let main = wing(&ribs, 150, navy.hull)
        .painted(navy.accent, |at, _| (800.0..880.0).contains(&at.x))
        .painted(navy.armour, |at, _| at.x > 880.0)
        .weathered(&mut dice);
    let badge = lettering("^", 120, [0.15, 0.24, 0.42]).at(0, 0, 3).placed(main.probe(v(660, 900, -160), -V::y()));
    let stations = [[-560, 84, 84, 0], [-420, 104, 100, 0], [40, 98, 92, 0], [150, 76, 70, 0], [110, 60, 54, 0]];
    let nacelle = loft(&Profile::chamfered(0.5, 0.5), &stations)
        .split(110, 170)
        .closed(navy.hull)
        .painted(MACHINERY, |at, normal| at.z < -420.0 || normal.z > 0.9)
        .weathered(&mut dice);
    let fin = wing(&[[40, 0, -880, -560, 22], [260, 0, -960, -790, 14], [330, 0, -985, -860, 9]], 160, navy.hull)
        .painted(navy.accent, |at, _| at.x > 260.0);
    let pylons = block(v(22, 110, 330), 6, STEEL).repeated(2, v(260, -6, 0)).at(440, 10, -130);
    model.add((main + badge + nacelle.at(330, 170, -100) + fin.turned(0, 0, 40).at(30, 70, 0) + pylons).mirrored());
    model.engines(v(330, 170, -760), 80, navy.exhaust);
    for x in [-700, 700, -440, 440] {
        model.mark("launch", v(x, -90, -100), Turn::identity());
    }
    model.mark("eye", v(0, 104, 680), Turn::identity());
    model.running_lights(v(1016, 44, -280), 20);
    model.strobe(v(0, 160, -420), 20);
    model
}
