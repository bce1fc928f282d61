//! The cargo pod, the lifter that moves one, and the hauler that carries six.

use super::fighters::SMALL_CRAFT_LIGHT;
use crate::kit::{dress::*, *};

const INK: Colour = [0.08, 0.1, 0.12];

fn rounded() -> Profile {
    Profile::chamfered(0.4, 0.4)
}

/// A ribbed container in a cage, with a lug at each upper corner.
pub fn cargo_pod() -> Model {
    let mut model = Model { ambient: SMALL_CRAFT_LIGHT, ..Model::new("cargo_pod", 1800) };
    let mut dice = Dice::new(71);
    let section = Profile::chamfered(0.28, 0.28);
    let stations = [[-860, 300, 300, 0], [-800, 370, 370, 0], [800, 370, 370, 0], [860, 300, 300, 0]];
    let shell = loft(&section, &stations)
        .split(520, 400)
        .closed(panels([0.9, 0.36, 0.1]))
        .painted(CIVIL.hull, |at, normal| at.z.abs() < 400.0 && normal.x.abs() > 0.9)
        .painted(MACHINERY, |_, normal| normal.z.abs() > 0.9)
        .weathered(&mut dice);
    let hoop = [[-45, 370, 370, 0], [-35, 400, 400, 0], [35, 400, 400, 0], [45, 370, 370, 0]];
    let hoops = loft(&section, &hoop).open(STEEL.shaded(0.7)).repeated(2, v(0, 0, 860)).at(0, 0, -430);
    let ends = loft(&section, &hoop).open(STRIPES).repeated(2, v(0, 0, 1540)).at(0, 0, -770);
    let lugs = brick(v(70, 60, 130), IRON).at(220, 410, -430).mirrored().repeated(2, v(0, 0, 860));
    let lights = brick(v(120, 12, 40), glow(GREEN)).repeated(2, v(0, 0, 1200)).at(0, 374, -600);
    model.add(shell.flanked(0, 0, 4, &lettering("H-7", 190, INK)) + hoops + ends + lugs.fine() + lights);
    model.lamp(v(0, 400, 0), Lamp::marker(AMBER, 26).blinking(120, 1400, 0));
    model
}

/// One of a lifter's four legs. It lies folded until `reach` swings it out, and `grip` then closes its claw.
fn leg(model: &mut Model, side: f32, z: f32) {
    let hip = v(330.0 * side, 40, z);
    let knee = v(690.0 * side, -330, z);
    let hinge = |at: V, radius: i32| {
        lathe(8, &[[-90, 0], [-90, radius], [90, radius], [90, 0]], STEEL.shaded(0.7)).at(at.x, at.y, at.z)
    };
    let thigh = beam(hip, knee, 130, CIVIL.accent) + hinge(hip, 110) + hinge(knee, 90);
    let name = model.next_name("leg");
    model.part(&name, hip, thigh).track = Some(("reach", 100.0, Move::Swing(v(0, 0, 28.0 * side))));

    let ankle = v(400.0 * side, -880, z);
    let toe = v(230.0 * side, -900, z);
    let shin = beam(knee, ankle, 95, STRIPES) + beam(ankle, toe, 80, IRON);
    let parent = model.parts.len() - 1;
    let claw = model.part(format!("{name}.claw"), knee, shin);
    claw.parent = Some(parent);
    claw.track = Some(("grip", 100.0, Move::Swing(v(0, 0, -30.0 * side))));
    model.mark("grip", hip - V::y() * 110.0, Turn::identity());
}

/// A flying crane: a cab and a drive block at the ends of a spine, with four legs that hold a pod beneath it.
pub fn lifter() -> Model {
    let mut model = Model { ambient: SMALL_CRAFT_LIGHT, ..Model::new("lifter", 2000) };
    let mut dice = Dice::new(73);
    let stations = [
        [1080, 300, 330, -60],
        [1250, 430, 480, -140],
        [1750, 430, 480, -140],
        [2050, 350, 340, -230],
        [2200, 200, 150, -330],
    ];
    let cab = loft(&rounded(), &stations)
        .split(420, 330)
        .closed(CIVIL.accent)
        .painted(STEEL.shaded(0.6), |_, normal| normal.y < -0.5)
        .painted(GLASS, |at, normal| (1750.0..2050.0).contains(&at.z) && normal.y > 0.2)
        .weathered(&mut dice);
    let cab = cab.flanked(-150, 1500, 4, &lettering("L-4", 150, INK));
    let floodlight = brick(v(110, 60, 30), glow(CIVIL.lights)).at(90, -330, 2200).mirrored();
    model.add(cab + floodlight + mast(520).at(200, 340, 1400) + dish(120).at(-170, 340, 1450));

    let spine = block_loft(v(560, 300, 2400), 60).split(500, 480).closed(STEEL.shaded(0.75)).at(0, 120, 0);
    let winch = lathe(10, &[[-330, 0], [-330, 170], [-270, 130], [270, 130], [330, 170], [330, 0]], IRON);
    let winches = winch.turned(0, 90, 0).repeated(2, v(0, 0, 1120)).at(0, 330, -560);
    let emitter = sheet(180, 1500, glow(CIVIL.exhaust)).turned(90, 0, 0).at(0, -34, 0);
    model.add(spine.weathered(&mut dice) + winches + emitter + tank(110, 800, CIVIL.hull).at(0, 350, 0));

    let stations = [[-2050, 380, 330, -60], [-1850, 500, 450, -60], [-1300, 500, 450, -60], [-1080, 330, 280, 20]];
    let stern = loft(&rounded(), &stations)
        .split(420, 330)
        .closed(CIVIL.accent)
        .painted(MACHINERY, |at, normal| at.z < -1850.0 || normal.y < -0.5)
        .weathered(&mut dice);
    model.add(stern.greebled(&mut dice, 1.0, 100, level) + beam(v(-760, 0, -1550), v(760, 0, -1550), 200, STEEL));
    let nacelle = lathe(12, &[[-2050, 270], [-1400, 290], [-1250, 290], [-1050, 220], [-1120, 0]], CIVIL.hull)
        .painted(CIVIL.armour, |at, _| at.z > -1400.0);
    model.drives(nacelle.at(880, 0, 0), v(880, 0, -2400), 250, CIVIL.exhaust);

    for side in [1.0, -1.0] {
        leg(&mut model, side, 600.0);
        leg(&mut model, side, -600.0);
        let hinge = v(170.0 * side, 400, -1560);
        let vane = brick(v(24, 620, 520), Paint::new(Material::Cells, [1.0; 3])).at(hinge.x, 710, hinge.z);
        model.part(model.next_name("vane"), hinge, vane).track =
            Some(("carry", 100.0, Move::Swing(v(0, 0, -52.0 * side))));
    }
    model.running_lights(v(1190, 0, -1450), 34);
    model.lamp(v(0, 390, 1650), Lamp::marker(AMBER, 44).blinking(150, 450, 0));
    model
}

/// A flat-bed freighter with six cradles on its deck, and a docking collar on each flank.
pub fn hauler() -> Model {
    let mut model = Model::new("hauler", 4200);
    let mut dice = Dice::new(79);
    model.ambient = [0.18, 0.19, 0.21];
    let section = Profile::symmetric(&[[0.45, -1.0], [1.0, 0.2], [1.0, 0.8], [0.94, 1.0]]);
    let deck = loft(&section, &[[-4300, 2000, 500, -500], [4300, 2000, 500, -500]])
        .split(1300, 1400)
        .closed(CIVIL.armour)
        .painted(MACHINERY, |_, normal| normal.y.abs() > 0.9)
        .painted(CIVIL.hull, |_, normal| normal.x.abs() > 0.9);
    let keel = tank(480, 7200, CIVIL.hull).at(620, -1300, 0).mirrored();
    model.add(deck.weathered(&mut dice) + keel + brick(v(260, 160, 8600), CIVIL.accent).at(0, 80, 0));
    let cradle = frame(820, 1800, 110, 70, STRIPES).turned(-90, 0, 0)
        + brick(v(70, 260, 160), STEEL.shaded(0.7)).at(440, 130, -430).mirrored().repeated(2, v(0, 0, 860)).fine();
    model.add(cradle.repeated(3, v(0, 0, 2700)).at(1100, 0, -2700).mirrored());

    let stations = [
        [4200, 1500, 750, -350],
        [4700, 2100, 1050, -250],
        [5300, 2100, 1050, -250],
        [6500, 1900, 950, -300],
        [7700, 1200, 600, -500],
        [8200, 500, 250, -650],
    ];
    let bow = loft(&rounded(), &stations)
        .split(1000, 900)
        .closed(CIVIL.hull)
        .painted(CIVIL.armour, |_, normal| normal.y < -0.5)
        .painted(CIVIL.accent, |at, _| (4700.0..5300.0).contains(&at.z))
        .weathered(&mut dice)
        .windowed(&mut dice, 0.9, 110, CIVIL.lights, |at, normal| normal.x.abs() > 0.7 && at.z > 6500.0);
    model.add(bow.flanked(-280, 5900, 12, &lettering("DRAY", 280, [0.08, 0.3, 0.35])));
    model.add(bridge(1900, &CIVIL).at(0, 720, 6000) + mast(1100).at(400, 1050, 5750));

    let stations =
        [[-7400, 1800, 950, -250], [-6800, 2300, 1250, -250], [-4900, 2300, 1250, -250], [-4200, 1500, 750, -350]];
    let stern = loft(&rounded(), &stations)
        .split(1100, 1000)
        .closed(CIVIL.hull)
        .painted(CIVIL.armour, |_, normal| normal.y < -0.5 || normal.z > 0.4)
        .painted(MACHINERY, |at, _| at.z < -6800.0)
        .weathered(&mut dice)
        .greebled(&mut dice, 1.2, 240, |_, normal| normal.y > 0.9);
    let fin = wing(&[[1900, 0, -6700, -5100, 90], [3900, 0, -7000, -6100, 40]], 1100, CIVIL.armour);
    let collar = lathe(12, &[[0, 520], [260, 470], [260, 360], [120, 340], [120, 0]], STEEL)
        + lathe(12, &[[264, 440], [264, 390]], glow(AMBER));
    model.add(stern + (fin.turned(0, 0, 32) + collar.turned(0, 90, 0).at(2300, -250, -5850)).mirrored());
    model.engines(v(950, -250, -8350), 720, CIVIL.exhaust);
    model.running_lights(v(3340, 2090, -6550), 70);
    model.chaser(v(0, 190, -3900), v(0, 190, 3900), 7, 34);
    model.strobe(v(0, -650, 8240), 70);
    model
}
