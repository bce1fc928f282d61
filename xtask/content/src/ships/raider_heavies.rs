//! The raiders' bigger small ships: those that carry armour, torpedoes, turrets or special gear.

use super::{
    fighters::{cannon, canopy, craft},
    raider_fighters::{AMBER_GLASS, SOOT, badge_on, keeled, streak},
    raiders::ridged,
};
use crate::kit::{dress::*, *};

/// A hull with oxblood plates on its shoulders, and machinery in its stern.
fn plated(profile: &Profile, stations: &[[i32; 4]], plate: i32, dice: &mut Dice) -> Shape {
    loft(profile, stations)
        .split(plate, plate * 4 / 3)
        .closed(RAIDERS.hull)
        .painted(RAIDERS.armour, |_, normal| (0.3..0.96).contains(&normal.y))
        .painted(MACHINERY, |_, normal| normal.z < -0.8)
        .weathered(dice)
        .armoured(dice, 0.55, plate / 13, |_, normal| normal.y > -0.3)
        .greebled(dice, 0.6, plate / 4, level)
}

/// The heavy fighter: a squat block between two upright shields, which make an H from astern.
pub fn brute() -> Model {
    const FIRE: Colour = [1.0, 0.1, 0.06];
    let mut model = craft("brute", 1500);
    let mut dice = Dice::new(71);
    let slab = Profile::symmetric(&[[0.6, -1.0], [1.0, -0.4], [1.0, 0.3], [0.5, 1.0]]);
    let stations =
        [[-520, 330, 200, 0], [-360, 400, 260, 0], [160, 380, 250, 0], [500, 260, 150, -40], [620, 180, 80, -70]];
    let body = plated(&slab, &stations, 190, &mut dice);
    let visor =
        brick(v(250, 34, 60), glow(RAIDERS.lights)).at(0, 124, 450) + block(v(330, 50, 220), 16, SOOT).at(0, 166, 390);
    let tusk = barb(420, 120, RAIDERS.accent).turned(-10, 8, 0).at(230, -130, 480);
    model.add(body + visor + (tusk + cannon(420).at(150, -110, 300)).mirrored());

    let arm = wing(&[[340, 0, -340, 180, 220], [820, 0, -260, 120, 150]], 190, RAIDERS.hull).weathered(&mut dice);
    let ribs = [
        [-520, -110, -160, 330, 36],
        [-380, -20, -400, 470, 80],
        [-130, 20, -480, 380, 110],
        [130, 20, -480, 380, 110],
        [380, -20, -400, 470, 80],
        [520, -110, -160, 330, 36],
    ];
    let shield = wing(&ribs, 230, RAIDERS.armour)
        .painted(RAIDERS.accent, |at, _| at.x.abs() > 380.0)
        .weathered(&mut dice)
        .armoured(&mut dice, 0.5, 12, |at, _| at.x.abs() > 130.0);
    let shield =
        badge_on(&shield, 0, -40, 170) + shield + streak(&[v(-340, -14, -420), v(-130, 20, -486)], 22, FIRE).mirrored();
    let mauler = cannon(900).scaled(2.3, 2.3, 1).at(700, -20, 0) + tank(90, 420, STEEL).at(560, 130, -90);
    model.wings(arm + shield.turned(0, 0, -90).at(870, 0, 0) + mauler);
    for y in [105, -105] {
        let casing = block(v(250, 200, 200), 40, SOOT).at(150, y, -540);
        model.drives(casing, v(150, y, -730), 88, FIRE);
    }
    model.mark("eye", v(0, 200, 480), Turn::identity());
    model.running_lights(v(770, 526, 80), 20);
    model
}

/// The bomber: a hunched body and a low head, under broad, drooping wings. Its turret faces astern.
pub fn vulture() -> Model {
    const FIRE: Colour = [1.0, 0.3, 0.45];
    let mut model = craft("vulture", 1800);
    let mut dice = Dice::new(73);
    let stations =
        [[-1150, 130, 80, 20], [-750, 190, 130, 10], [-300, 300, 290, 20], [200, 310, 320, 30], [480, 170, 170, 0]];
    model.add(plated(&keeled(), &stations, 200, &mut dice));
    model.turret(model.top(0, -960), turn(0, 180, 0), 330, 2, RAIDERS.accent);
    let neck = loft(&Profile::round(8), &[[440, 120, 120, 0], [620, 84, 88, -50], [800, 84, 84, -70]]).open(MACHINERY);
    let ruff = barb(300, 110, RAIDERS.accent).turned(-52, 0, 0).at(0, 130, 440).ringed(9);
    let stations =
        [[760, 90, 90, -70], [880, 140, 130, -60], [1060, 110, 104, -80], [1220, 56, 66, -130], [1300, 4, 6, -270]];
    let head = loft(&keeled(), &stations)
        .split(130, 170)
        .closed(RAIDERS.armour)
        .painted(RAIDERS.accent, |at, _| at.z > 1060.0)
        .weathered(&mut dice);
    model.add(neck + ruff + head + canopy(300.0, 130.0, 56.0, AMBER_GLASS).turned(12, 0, 0).at(0, 30, 980));
    let torpedo = tank(85, 900, RAIDERS.accent).at(250, -230, 0);
    model.add((torpedo + cannon(360).at(90, -120, 790)).mirrored());

    let ribs = [
        [240, 160, -480, 300, 130],
        [620, 340, -460, 380, 100],
        [760, 320, -440, 370, 90],
        [1060, 100, -420, 260, 64],
        [1200, -40, -400, 180, 48],
    ];
    let main = wing(&ribs, 220, RAIDERS.hull)
        .painted(RAIDERS.armour, |at, _| at.x > 760.0)
        .painted(RAIDERS.accent, |at, _| at.x > 1060.0)
        .weathered(&mut dice);
    let finger = |index: i32| {
        let shape =
            wing(&[[0, 0, -66, 66, 40], [260, 0, -74, 54, 28], [420, 0, -70, -40, 8]], 300, RAIDERS.hull.shaded(1.2));
        shape.turned(0, 0, -56 + 5 * index).turned(0, 13 * index, 0).at(1190, -30, 110 - 146 * index)
    };
    let vent = streak(&[v(790, 298, -442), v(1050, 108, -426)], 24, FIRE);
    model.wings(badge_on(&main, 910, -50, 190) + main + (0..4).map(finger).sum() + vent);
    let stations = [[-620, 116, 116, 0], [-480, 140, 140, 0], [60, 130, 130, 0], [260, 70, 70, 20]];
    let nacelle = plated(&Profile::chamfered(0.55, 0.55), &stations, 170, &mut dice);
    model.drives(nacelle.at(600, 170, 0), v(600, 170, -740), 112, FIRE);
    model.mark("eye", v(0, 80, 990), Turn::identity());
    model.running_lights(v(690, 400, 0), 22);
    model
}

/// The missile sniper: a long rail through an upright bow, with its harpoons racked along the limbs.
pub fn harrier() -> Model {
    const FIRE: Colour = [0.45, 1.0, 0.15];
    let mut model = craft("harrier", 1400);
    let mut dice = Dice::new(79);
    let stations =
        [[-620, 120, 130, 0], [-440, 160, 190, 0], [-40, 150, 170, 0], [260, 90, 96, -20], [420, 60, 60, -40]];
    model.add(plated(&keeled(), &stations, 140, &mut dice));
    model.add(canopy(320.0, 110.0, 56.0, AMBER_GLASS).turned(16, 0, 0).at(0, 100, 130));
    let rail = loft(&Profile::chamfered(0.5, 0.4), &[[200, 30, 56, 0], [1050, 24, 40, 0], [1300, 6, 10, 0]]);
    let rails = rail.split(100, 220).closed(RAIDERS.hull).weathered(&mut dice).at(66, -90, 0).mirrored();
    let clamps = block(v(220, 120, 50), 16, RAIDERS.armour).repeated(3, v(0, 0, 260)).at(0, -90, 480);
    model.add(rails + clamps + streak(&[v(0, -90, 380), v(0, -90, 1180)], 26, FIRE));
    let scope = wing(&[[120, 0, -380, -120, 44], [360, 0, -420, -300, 26]], 200, RAIDERS.armour)
        + lathe(8, &[[-520, 0], [-460, 56], [-200, 56], [-170, 70], [-170, 50]], RAIDERS.hull).at(380, 0, 0)
        + lathe(8, &[[-180, 52], [-160, 0]], glow(FIRE)).at(380, 0, 0);
    model.add(scope.mirrored());

    let ribs = [[130, 0, -400, 0, 110], [430, 0, -260, 90, 90], [680, 0, -330, -70, 64], [860, 0, -640, -540, 16]];
    let limb = wing(&ribs, 170, RAIDERS.armour)
        .painted(RAIDERS.hull, |at, _| at.x < 430.0)
        .painted(RAIDERS.accent, |at, _| at.x > 680.0)
        .weathered(&mut dice);
    let harpoon = lathe(6, &[[-330, 0], [-330, 40], [170, 40], [330, 0]], RAIDERS.accent)
        .painted(RAIDERS.armour, |at, _| at.z > 170.0);
    let rack = harpoon.repeated(2, v(0, 200, 0)).at(0, -100, 0) + brick(v(26, 200, 220), IRON);
    let string = streak(&[v(850, 0, -630), v(140, 0, -560)], 16, FIRE);
    for angle in [90, -90] {
        let whole = limb.clone() + rack.clone().repeated(2, v(190, 0, -20)).at(370, 0, 0) + string.clone();
        model.piece("wing", whole.turned(0, 0, angle));
    }
    let casing = lathe(10, &[[-720, 104], [-640, 128], [-600, 0]], MACHINERY);
    model.drives(casing, v(0, 0, -820), 96, FIRE);
    model.mark("eye", v(0, 150, 140), Turn::identity());
    model
}

/// The tender: a fat pod of tanks inside a glowing hoop.
pub fn shepherd() -> Model {
    const FIRE: Colour = [0.15, 1.0, 0.7];
    let mut model = craft("shepherd", 1600);
    let mut dice = Dice::new(83);
    let stations =
        [[-480, 170, 170, 0], [-300, 270, 270, 0], [180, 280, 280, 0], [460, 190, 180, -20], [620, 80, 70, -50]];
    model.add(plated(&Profile::chamfered(0.55, 0.55), &stations, 180, &mut dice));
    model.add(canopy(330.0, 170.0, 76.0, AMBER_GLASS).turned(24, 0, 0).at(0, 140, 430) + cannon(380).at(0, -120, 420));
    model.add(tank(120, 660, RAIDERS.accent).at(0, -350, -70).ringed(3));
    let casing = lathe(12, &[[-600, 150], [-500, 180], [-470, 0]], MACHINERY);
    model.drives(casing, v(0, 0, -740), 136, FIRE);

    let section =
        [[-170, 990], [-120, 1090], [120, 1090], [200, 990], [90, 930], [-130, 930], [-150, 956], [-170, 990]];
    let hoop = lathe(24, &section, RAIDERS.hull)
        .painted(RAIDERS.armour, |at, _| at.xy().norm() > 1020.0)
        .painted(glow(FIRE).shaded(0.9), |at, _| at.xy().norm() < 950.0 && at.z < -100.0)
        .weathered(&mut dice);
    // The hoop breaks into thirds, each with its spoke and its projector.
    let hoop = hoop + lathe(24, &[[20, 926], [-40, 926]], glow(FIRE));
    let third = hoop.turned(0, 0, 7.5).without(|at, _| at.y.atan2(at.x).abs() > 60_f32.to_radians());
    let spoke = wing(&[[240, 0, -240, 140, 90], [950, 0, -100, 80, 56]], 200, RAIDERS.hull).weathered(&mut dice);
    let projector = block(v(250, 230, 520), 50, RAIDERS.accent)
        + barb(520, 130, RAIDERS.armour).turned(0, -10, 0).at(0, 0, 240)
        + lathe(8, &[[-290, 0], [-262, 76]], glow(FIRE));
    let arc = third + spoke + projector.at(1010, 0, 0);
    for angle in [90, 210, 330] {
        model.piece("wing", arc.clone().turned(0, 0, angle));
    }
    model.flood(v(0, 0, 0), FIRE, 0.8, 1600);
    model.mark("eye", v(0, 210, 440), Turn::identity());
    model
}

/// The gunship: a long-jawed hull with pricked ears, a turret above and below, and its drives on outriggers.
pub fn jackal() -> Model {
    const FIRE: Colour = [1.0, 0.68, 0.38];
    let mut model = craft("jackal", 2200);
    let mut dice = Dice::new(89);
    let stations = [
        [-1450, 300, 240, 0],
        [-1150, 470, 340, 0],
        [-500, 400, 290, 0],
        [250, 500, 370, 0],
        [800, 400, 320, 30],
        [1100, 260, 170, 70],
        [1800, 130, 70, 70],
    ];
    let body = plated(&ridged(), &stations, 250, &mut dice);
    model.add(
        body.windowed(&mut dice, 0.5, 46, RAIDERS.lights, |at, normal| (-0.8..0.0).contains(&normal.y) && at.z < 800.0),
    );
    model.turret(model.top(0, -250), turn(0, 0, 0), 460, 2, RAIDERS.accent);
    model.turret(model.underside(0, -250), turn(0, 0, 180), 460, 2, RAIDERS.accent);
    let jaw = plated(&ridged(), &[[600, 300, 120, -190], [1050, 230, 90, -220], [1600, 100, 40, -260]], 220, &mut dice);
    let fangs = barb(170, 60, RAIDERS.accent).turned(90, 0, 0).repeated(4, v(-22, 14, 150)).at(170, -20, 1220);
    let ear =
        wing(&[[0, 0, 380, 820, 90], [460, 0, 300, 380, 14]], 240, RAIDERS.armour).turned(0, 0, 72).at(170, 250, 0);
    let eye = streak(&[v(130, 262, 1010), v(262, 222, 870)], 40, RAIDERS.lights);
    model.add(jaw + (fangs + ear + eye + cannon(800).scaled(1.3, 1.3, 1).at(210, -130, 950)).mirrored());

    let ribs = [[380, 0, -1150, -350, 170], [900, -230, -1250, -700, 110]];
    let outrigger = wing(&ribs, 240, RAIDERS.armour).weathered(&mut dice);
    let pod = block(v(260, 200, 520), 40, SOOT).at(560, -40, 250)
        + lathe(6, &[[0, 34], [70, 0]], RAIDERS.accent).repeated(2, v(110, 0, 0)).at(505, -40, 510);
    model.wings(badge_on(&outrigger, 580, -830, 170) + outrigger + pod);
    let stations = [[-1480, 160, 160, 0], [-1300, 200, 200, 0], [-700, 190, 180, 0], [-380, 80, 80, 0]];
    let nacelle = plated(&ridged(), &stations, 200, &mut dice) + barb(600, 130, RAIDERS.accent).at(0, 0, -420);
    model.drives(nacelle.at(920, -260, 0), v(920, -260, -1620), 130, FIRE);
    model.drives(Shape::default(), v(0, 0, -1680), 180, FIRE);
    model.mark("eye", v(0, 340, 960), Turn::identity());
    model.running_lights(v(1126, -260, -1000), 26);
    model
}
