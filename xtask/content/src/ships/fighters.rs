//! The navy's small ships, and the fittings that all small ships share.

use crate::kit::{dress::*, *};

/// Small ships get a weaker fill light than large ones, so they have more baked in.
pub const SMALL_CRAFT_LIGHT: Colour = [0.24, 0.25, 0.28];

const NUMERALS: Colour = [0.12, 0.16, 0.24];
const BADGE: Colour = [0.15, 0.24, 0.42];

/// An empty model of a small ship.
pub fn craft(name: &str, tile: i32) -> Model {
    let mut model = Model::new(name, tile);
    model.ambient = SMALL_CRAFT_LIGHT;
    model
}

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
    let mut model = craft("petrel", 900);
    let mut dice = Dice::new(1);
    let navy = NAVY;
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
        &lettering("07", 20, NUMERALS),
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
    let nacelle = nacelle.weathered(&mut dice).armoured(&mut dice, 0.5, 4, anywhere).at(118, -6, 0);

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
    let badge =
        |from: f32| lettering("^", 58, BADGE).at(0, 0, 2.5).placed(main.probe(v(318, from, -238), v(0, -from, 0)));
    let badges = badge(500.0) + badge(-500.0);
    let canard = wing(&[[50, -8, 170, 310, 12], [150, -2, 150, 195, 5]], 200, navy.armour);
    let fin = wing(&[[0, 0, -390, -170, 16], [130, 0, -430, -305, 10], [170, 0, -445, -350, 7]], 110, navy.hull)
        .painted(navy.accent, |at, _| at.x > 130.0);
    let stores = (tank(13, 190, navy.hull) + brick(v(5, 26, 80), IRON).at(0, 16, 0)).at(225, -52, -170).fine();
    model.add((canard + cannon(300).at(62, -48, 110).fine()).mirrored());
    model.wings(main.weathered(&mut dice) + badges + cannon(330).at(484, -62, -390) + stores);
    model.drives(nacelle + fin.turned(0, 0, 68).at(128, 40, 0), v(118, -6, -462), 47, navy.exhaust);

    model.mark("eye", v(0, 80, 200), Turn::identity());
    model.running_lights(v(486, -48, -380), 14);
    model.strobe(v(0, 78, -130), 16);
    model
}

/// The navy's bomber: a deep body, straight wings, and four torpedo racks under them.
pub fn heron() -> Model {
    let mut model = craft("heron", 1200);
    let mut dice = Dice::new(12);
    let navy = NAVY;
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
    model.add(body.greebled(&mut dice, 0.8, 36, level).flanked(-22, 560, 2, &lettering("21", 48, NUMERALS)));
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
    let badge = lettering("^", 120, BADGE).at(0, 0, 3).placed(main.probe(v(660, 900, -160), -V::y()));
    let stations = [[-560, 84, 84, 0], [-420, 104, 100, 0], [40, 98, 92, 0], [150, 76, 70, 0], [110, 60, 54, 0]];
    let nacelle = loft(&Profile::chamfered(0.5, 0.5), &stations)
        .split(110, 170)
        .closed(navy.hull)
        .painted(MACHINERY, |at, normal| at.z < -420.0 || normal.z > 0.9)
        .weathered(&mut dice);
    let fin = wing(&[[40, 0, -880, -560, 22], [260, 0, -960, -790, 14], [330, 0, -985, -860, 9]], 160, navy.hull)
        .painted(navy.accent, |at, _| at.x > 260.0);
    let pylons = block(v(22, 110, 330), 6, STEEL).repeated(2, v(260, -6, 0)).at(440, 10, -130);
    model.add(fin.turned(0, 0, 40).at(30, 70, 0).mirrored());
    model.wings(main + badge + pylons);
    model.drives(nacelle.at(330, 170, -100), v(330, 170, -760), 80, navy.exhaust);
    for x in [-700, 700, -440, 440] {
        model.mark("launch", v(x, -90, -100), Turn::identity());
    }
    model.mark("eye", v(0, 104, 680), Turn::identity());
    model.running_lights(v(1016, 44, -280), 20);
    model.strobe(v(0, 160, -420), 20);
    model
}

/// The navy's interceptor: a needle on one big drive, with wings swept forward.
pub fn tern() -> Model {
    let mut model = craft("tern", 900);
    let mut dice = Dice::new(51);
    let slim = Profile::symmetric(&[[0.4, -1.0], [1.0, -0.1], [0.55, 0.85], [0.0, 1.0]]).bevelled(0.14);
    let stations = [
        [-250, 84, 72, 4],
        [-60, 88, 70, 4],
        [130, 66, 54, -2],
        [330, 44, 36, -12],
        [400, 35, 28, -16],
        [560, 15, 12, -25],
        [660, 2, 2, -30],
    ];
    let body = loft(&slim, &stations)
        .split(80, 110)
        .closed(NAVY.hull)
        .painted(NAVY.armour, |at, normal| normal.y < -0.5 || (330.0..400.0).contains(&at.z))
        .painted(NAVY.accent, |at, _| at.z > 400.0)
        .weathered(&mut dice);
    model.add(body.flanked(8, 230, 1.5, &lettering("33", 20, NUMERALS)));
    model.add(canopy(340.0, 80.0, 54.0, GLASS).turned(5, 0, 0).at(0, 38, 150));
    let intake = loft(&Profile::chamfered(0.4, 0.4), &[[-270, 20, 26, 0], [-60, 30, 36, 0], [0, 26, 30, -4]])
        .closed(NAVY.armour)
        .painted(IRON, |_, normal| normal.z > 0.9);
    let canard = wing(&[[35, -12, 250, 380, 10], [135, 2, 215, 260, 4]], 200, NAVY.accent);
    model.add((intake.at(92, -18, 0) + canard + cannon(260).at(58, -44, 210).fine()).mirrored());

    let ribs = [[70, 0, -360, -70, 26], [200, 6, -300, -130, 18], [330, 17, -190, -70, 12], [390, 22, -135, -30, 10]];
    let main = wing(&ribs, 90, NAVY.hull).painted(NAVY.accent, |at, _| at.x > 330.0).weathered(&mut dice);
    let badge = lettering("^", 56, BADGE).at(0, 0, 2.5).placed(main.probe(v(235, 500, -190), -V::y()));
    let winglet = wing(&[[0, 0, -140, -30, 9], [110, 0, -200, -160, 4]], 200, NAVY.armour).turned(0, 0, 58);
    model.wings(main + badge + winglet.at(388, 22, 0) + cannon(300).at(390, 22, -150));

    let casing = lathe(12, &[[-440, 68], [-400, 82], [-300, 86], [-250, 80], [-240, 0]], NAVY.hull)
        .painted(NAVY.armour, |at, _| at.z > -300.0);
    let tail = wing(&[[70, 0, -420, -260, 13], [190, 0, -530, -440, 8], [235, 0, -580, -520, 4]], 120, NAVY.hull)
        .painted(NAVY.accent, |at, _| at.x > 190.0);
    let tails = tail.clone().turned(0, 0, 90) + tail.scaled(0.8, 1, 1).turned(0, 0, -42).mirrored();
    model.drives(casing + tails, v(0, 0, -520), 66, NAVY.exhaust);
    model.mark("eye", v(0, 74, 160), Turn::identity());
    model.running_lights(v(448, 118, -190), 14);
    model
}

/// The navy's heavy fighter: a blunt hull between two gun booms, with a tailplane across them.
pub fn skua() -> Model {
    let mut model = craft("skua", 1000);
    let mut dice = Dice::new(53);
    let blunt = Profile::symmetric(&[[0.62, -1.0], [1.0, -0.4], [0.95, 0.35], [0.5, 1.0]]).bevelled(0.12);
    let stations = [
        [-420, 100, 70, 0],
        [-300, 150, 104, 0],
        [120, 150, 108, 0],
        [340, 118, 84, -12],
        [400, 106, 74, -18],
        [560, 66, 40, -40],
        [590, 40, 20, -48],
    ];
    let body = loft(&blunt, &stations)
        .split(100, 130)
        .closed(NAVY.hull)
        .painted(NAVY.armour, |at, normal| normal.y.abs() > 0.9 || at.z > 400.0)
        .painted(NAVY.accent, |at, _| (340.0..400.0).contains(&at.z))
        .weathered(&mut dice)
        .armoured(&mut dice, 0.6, 7, |at, _| at.z < 120.0)
        .greebled(&mut dice, 0.8, 28, |at, normal| normal.y > 0.9 && at.z < 0.0);
    model.add(body.flanked(-6, 230, 2, &lettering("58", 34, NUMERALS)));
    model.add(canopy(300.0, 116.0, 54.0, GLASS).turned(8, 0, 0).at(0, 72, 270));
    let shoulder = wing(&[[120, 0, -330, 160, 84], [280, 0, -300, 60, 64]], 130, NAVY.armour).weathered(&mut dice);
    let tailplane = wing(&[[0, 300, -620, -470, 16], [345, 300, -620, -490, 14]], 120, NAVY.hull)
        .painted(NAVY.accent, |at, _| at.x < 110.0);
    model.add((shoulder + tailplane + cannon(330).at(70, -84, 270)).mirrored());

    let stations = [[-500, 76, 78, 0], [-400, 92, 98, 0], [60, 92, 98, 0], [130, 88, 92, -4], [290, 52, 46, -50]];
    let boom = loft(&Profile::chamfered(0.4, 0.4), &stations)
        .split(100, 140)
        .closed(NAVY.hull)
        .painted(NAVY.armour, |at, _| at.z > 130.0)
        .painted(NAVY.accent, |at, _| (60.0..130.0).contains(&at.z))
        .painted(MACHINERY, |at, _| at.z < -400.0)
        .weathered(&mut dice)
        .armoured(&mut dice, 0.6, 7, anywhere);
    let fin = wing(&[[80, 0, -480, -220, 24], [320, 0, -630, -470, 14]], 130, NAVY.armour).turned(0, 0, 90);
    let mauler = cannon(420).scaled(2.2, 2.2, 1).at(0, -70, 140);
    model.drives((boom + fin + mauler).at(330, 0, 0), v(330, 0, -590), 74, NAVY.exhaust);

    let ribs =
        [[410, -4, -360, 30, 40], [570, -28, -340, -50, 26], [640, -40, -330, -90, 22], [700, -80, -330, -190, 10]];
    let main = wing(&ribs, 110, NAVY.hull).painted(NAVY.accent, |at, _| (570.0..640.0).contains(&at.x));
    let badge = lettering("^", 74, BADGE).at(0, 0, 2.5).placed(main.probe(v(495, 500, -170), -V::y()));
    let pod = block(v(90, 60, 240), 12, NAVY.armour).at(510, -70, -130);
    model.wings(main.weathered(&mut dice) + badge + pod + cannon(400).at(640, -40, -270));
    model.mark("eye", v(0, 108, 280), Turn::identity());
    model.running_lights(v(704, -80, -300), 16);
    model.strobe(v(0, 314, -560), 16);
    model
}

/// The navy's scout: a dark, faceted arrowhead, with its drives sunk in its back.
pub fn fulmar() -> Model {
    let mut model = craft("fulmar", 900);
    let mut dice = Dice::new(57);
    let slate = NAVY.armour.shaded(0.85);
    let faceted = Profile::symmetric(&[[0.4, -0.7], [1.0, 0.0], [0.3, 1.0]]);
    let stations = [
        [-400, 70, 14, 0],
        [-240, 210, 58, 0],
        [40, 200, 74, 0],
        [330, 100, 42, -8],
        [380, 80, 34, -10],
        [560, 3, 2, -18],
    ];
    let body = loft(&faceted, &stations)
        .split(100, 130)
        .closed(slate)
        .painted(NAVY.hull, |at, normal| normal.y > 0.0 && at.x.abs() < 45.0)
        .painted(NAVY.accent, |at, _| (330.0..380.0).contains(&at.z))
        .weathered(&mut dice);
    model.add(body + cannon(260).at(120, -30, 140).mirrored());
    model
        .add(canopy(300.0, 84.0, 42.0, Paint::new(Material::Glass, [0.45, 0.33, 0.08])).turned(6, 0, 0).at(0, 46, 200));
    model.add(lathe(12, &[[0, 70], [16, 64], [30, 36], [34, 0]], NAVY.hull).turned(-90, 0, 0).at(0, 62, -90));

    let ribs = [
        [180, 0, -250, 100, 44],
        [330, -4, -360, -70, 26],
        [470, -8, -400, -230, 16],
        [520, -10, -415, -290, 12],
        [600, -70, -470, -430, 4],
    ];
    let main = wing(&ribs, 100, slate)
        .painted(NAVY.hull, |at, _| at.x > 470.0)
        .painted(NAVY.accent, |at, _| at.x > 520.0)
        .weathered(&mut dice);
    let badge = lettering("^", 60, WHITE).at(0, 0, 2.5).placed(main.probe(v(385, 500, -260), -V::y()));
    let aerial = beam(v(200, 4, 82), v(468, -4, -226), 7, glow(ICE).shaded(0.8));
    model.wings(main + badge + aerial + cannon(280).at(300, -14, -130));

    let stations = [[-370, 54, 40, 0], [-250, 62, 46, 0], [-60, 50, 34, 0], [40, 24, 8, 0]];
    let cowl = loft(&Profile::chamfered(0.55, 0.7), &stations).split(80, 120).closed(NAVY.hull).weathered(&mut dice);
    let fin = wing(&[[20, 0, -370, -170, 12], [170, 0, -460, -400, 5]], 120, slate).turned(0, 0, 118).at(36, 0, 0);
    model.drives((cowl + fin).at(125, 30, 0), v(125, 30, -410), 36, NAVY.exhaust);
    model.mark("eye", v(0, 76, 200), Turn::identity());
    model.running_lights(v(524, -4, -410), 12);
    model
}
