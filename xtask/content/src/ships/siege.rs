//! What the raiders take a stronghold with: the siege gun, and the limpet car with its boarding pod.

use super::{fighters::SMALL_CRAFT_LIGHT, raiders::BONE};
use crate::kit::{dress::*, *};

/// The height of the siege gun's trunnions.
const PIVOT: f32 = 6800.0;
/// The coils along its barrel, each of which lights in turn.
const COILS: i32 = 5;
const CHARGE_COLOUR: Colour = [0.8, 0.55, 1.0];
const QUARTERS: [i32; 4] = [0, 90, 180, 270];

/// How one of four fingers round the Z axis swings outward.
fn spreading(roll: i32) -> Move {
    Move::Swing(turn(0, 0, roll) * v(-25, 0, 0))
}

/// A drum with a ring of cutters at its nose, round the origin.
fn boarding_pod() -> Shape {
    let outline =
        [[-250, 0], [-250, 200], [-190, 300], [-40, 300], [30, 300], [130, 300], [200, 360], [240, 360], [240, 0]];
    let drum = lathe(12, &outline, RAIDERS.armour)
        .painted(glow(RAIDERS.lights), |at, _| (-40.0..30.0).contains(&at.z))
        .painted(STRIPES, |at, _| (130.0..239.0).contains(&at.z))
        .painted(MACHINERY, |at, _| at.z < -190.0);
    drum + brick(v(50, 50, 330), IRON).at(0, 305, -20).ringed(6)
        + barb(130, 90, RAIDERS.accent).at(0, 290, 220).ringed(6)
}

pub fn limpet_pod() -> Model {
    let mut model = Model { ambient: SMALL_CRAFT_LIGHT, ..Model::new("limpet_pod", 900) };
    model.add(boarding_pod());
    model.lamp(v(0, 0, -290), Lamp::marker(RED, 60).blinking(200, 500, 0));
    model
}

/// A tick of a ship, which holds its pod before it between four jaws. They spread as `clamp` plays.
pub fn limpet() -> Model {
    let mut model = Model { ambient: SMALL_CRAFT_LIGHT, ..Model::new("limpet", 1100) };
    let mut dice = Dice::new(83);
    let stations =
        [[-760, 200, 170, 0], [-560, 400, 320, 20], [-120, 440, 360, 20], [120, 380, 340, 0], [250, 270, 270, 0]];
    let body = loft(&Profile::chamfered(0.5, 0.55), &stations)
        .split(330, 260)
        .closed(RAIDERS.hull)
        .painted(RAIDERS.armour, |_, normal| normal.y > 0.3)
        .painted(MACHINERY, |_, normal| normal.y < -0.9 || normal.z < -0.9)
        .weathered(&mut dice)
        .armoured(&mut dice, 0.7, 16, |_, normal| normal.y > 0.3);
    let canopy = block(v(170, 110, 300), 45, GLASS).at(0, 390, -110);
    let fin = barb(520, 170, RAIDERS.accent).turned(-35, 180, 0).at(0, 290, -420);
    model.add(body.flanked(20, -330, 4, &lettering("*", 150, BONE)) + canopy + fin);
    let nacelle = lathe(8, &[[-720, 135], [-380, 150], [-220, 0]], RAIDERS.hull).at(450, -120, 0);
    model.drives(nacelle, v(450, -120, -890), 125, RAIDERS.exhaust);
    model.part("pod", v(0, 0, 500), boarding_pod().at(0, 0, 500));

    let elbow = v(0, 560, 330);
    let jaw = beam(v(0, 330, 40), elbow, 95, RAIDERS.hull)
        + barb(470, 130, RAIDERS.accent).turned(16, 0, 0).at(elbow.x, elbow.y, elbow.z);
    for roll in QUARTERS {
        let hinge = turn(0, 0, roll) * v(0, 330, 40);
        model.part(model.next_name("jaw"), hinge, jaw.clone().turned(0, 0, roll)).track =
            Some(("clamp", 100.0, spreading(roll)));
    }
    model.running_lights(v(610, -120, -480), 24);
    model
}

/// A drum that stands on the origin, from an outline of heights and radii.
fn drum(outline: &[[i32; 2]], paint: Paint) -> Shape {
    let stations: Vec<[i32; 4]> = outline.iter().map(|&[height, radius]| [height, radius, radius, 0]).collect();
    loft(&Profile::round(12), &stations).closed(paint).turned(-90, 0, 0)
}

/// The fortress that the gun stands on: a drum with a reactor beneath it, and four barbed radiators.
fn add_platform(model: &mut Model, dice: &mut Dice) {
    let outline = [[-7600, 1800], [-6200, 3300], [-4400, 3600], [-3400, 7600], [-2100, 8600], [-1200, 8600], [0, 6600]];
    let base = drum(&outline, RAIDERS.hull)
        .painted(RAIDERS.armour, |_, normal| (0.35..0.97).contains(&normal.y))
        .painted(MACHINERY, |_, normal| normal.y.abs() > 0.93)
        .weathered(dice)
        .windowed(dice, 0.9, 200, RAIDERS.lights, |at, normal| at.y > -3400.0 && upright(at, normal))
        .armoured(dice, 0.8, 130, |_, normal| normal.y > 0.3);
    let core = drum(&[[-8300, 1300], [-7600, 1300]], glow(RAIDERS.exhaust));
    let spike = barb(6500, 3000, RAIDERS.armour).turned(90, 0, 0).at(0, -8500, 0);

    let spar = wing(&[[7500, -2000, -1900, 1900, 1500], [16_500, -3600, -800, 800, 600]], 3000, RAIDERS.hull)
        .painted(RAIDERS.armour, |_, normal| normal.y > 0.3);
    let vanes = brick(v(260, 3600, 3200), MACHINERY) + brick(v(300, 160, 3000), glow(RAIDERS.exhaust)).at(0, -1850, 0);
    let tip = barb(5000, 1500, RAIDERS.accent).turned(-22, 90, 0).at(16_200, -3500, 0);
    let arm = spar + vanes.repeated(4, v(1600, -290, 0)).at(10_000, -4300, 0) + tip;
    let arms: Shape = (0..4).map(|quarter| arm.clone().turned(0, 45 + 90 * quarter, 0)).sum();
    model.add(base + core + spike + arms.weathered(dice));
    for quarter in 0..4 {
        let heading = turn(0, 45 + 90 * quarter, 0);
        model.lamp(heading * v(20_900, -1600, 0), Lamp::marker(RED, 260).blinking(200, 1300, 375 * quarter as u32));
    }
    for x in [8600, -8600] {
        model.turret(model.top(x, x), Turn::identity(), 1200, 2, RAIDERS.hull);
    }
}

/// The turntable, with a cheek on each side of the barrel.
fn yoke(dice: &mut Dice) -> Shape {
    let table = drum(&[[0, 5600], [700, 5600], [1200, 4700]], RAIDERS.hull)
        .painted(STRIPES, |at, normal| at.y < 700.0 && upright(at, normal));
    let stations = [[900, 1000, 3300, 0], [4200, 850, 2700, 0], [7600, 700, 1900, 0], [8700, 450, 1000, 0]];
    let cheek = loft(&Profile::chamfered(0.35, 0.2), &stations)
        .split(2200, 2000)
        .closed(RAIDERS.hull)
        .turned(-90, 0, 0)
        .painted(RAIDERS.armour, |_, normal| normal.x > 0.5)
        .weathered(dice)
        .armoured(dice, 0.6, 90, |at, normal| normal.x > 0.9 && at.y < 4200.0);
    let boss = lathe(12, &[[-1400, 900], [850, 1250], [1050, 900], [1050, 0]], STEEL.shaded(0.7)).turned(0, 90, 0);
    let badges: Shape =
        [90, -90].map(|yaw| lettering("*", 1000, BONE).at(0, PIVOT, 4180).turned(0, yaw, 0)).into_iter().sum();
    table.weathered(dice) + (cheek + boss.at(0, PIVOT, 0)).at(3100, 0, 0).mirrored() + badges
}

/// The breech, and four rails that run through the coils, about the trunnions.
fn barrel(dice: &mut Dice) -> Shape {
    let stations = [[-5200, 1200, 1200, 0], [-4200, 2000, 2100, 0], [1600, 2000, 2100, 0], [3600, 1400, 1400, 0]];
    let breech = loft(&Profile::chamfered(0.45, 0.45), &stations)
        .split(1900, 1900)
        .closed(RAIDERS.hull)
        .painted(RAIDERS.armour, |_, normal| normal.y > 0.3)
        .painted(MACHINERY, |_, normal| normal.z < -0.5)
        .weathered(dice)
        .armoured(dice, 0.7, 90, |_, normal| normal.y > 0.3);
    let capacitors = tank(480, 4600, RAIDERS.accent).at(620, 2450, -1200).mirrored();
    let rail = loft(&Profile::chamfered(0.4, 0.4), &[[3000, 420, 340, 1000], [16_500, 300, 240, 900]]);
    let rails = rail.split(2000, 3400).closed(STEEL.shaded(0.7)).ringed(4).turned(0, 0, 45);
    let core = lathe(8, &[[3500, 330], [16_000, 260], [16_600, 0]], glow([0.3, 0.14, 0.42]));
    let coil = lathe(
        12,
        &[[-380, 1150], [-380, 1600], [-220, 1750], [220, 1750], [380, 1600], [380, 1150], [-380, 1150]],
        RAIDERS.armour,
    );
    breech + capacitors + rails.weathered(dice) + core + coil.repeated(COILS, v(0, 0, 2500)).at(0, 0, 5200)
}

/// A gun as long as a cruiser, on a fortress of its own. Its four prongs spread as `charge` plays.
pub fn siege_gun() -> Model {
    let mut model = Model::new("siege_gun", 8000);
    let mut dice = Dice::new(89);
    model.ambient = [0.17, 0.17, 0.19];
    add_platform(&mut model, &mut dice);
    model.part("cannon", V::zeros(), yoke(&mut dice));
    let yoke_part = model.parts.len() - 1;
    model.part("cannon.barrels", v(0, PIVOT, 0), barrel(&mut dice).at(0, PIVOT, 0)).parent = Some(yoke_part);
    let barrel_part = model.parts.len() - 1;
    model.mark("muzzle", v(0, PIVOT, 18_500), Turn::identity()).part = barrel_part;

    for coil in 0..COILS {
        let at = v(0, PIVOT, 5200 + 2500 * coil);
        let ring = lathe(
            12,
            &[[-900, 350], [-420, 1500], [-200, 1790], [200, 1790], [420, 1500], [900, 350]],
            glow(CHARGE_COLOUR),
        );
        let light = model.part(format!("light{coil}"), at, ring.at(at.x, at.y, at.z));
        light.parent = Some(barrel_part);
        light.hidden = true;
    }
    let prong = barb(5200, 1100, RAIDERS.accent).turned(9, 0, 0).at(0, 1300, 15_700);
    for roll in QUARTERS {
        let hinge = turn(0, 0, roll) * v(0, 1300, 15_700) + v(0, PIVOT, 0);
        let part = model.part(model.next_name("prong"), hinge, prong.clone().turned(0, 0, roll).at(0, PIVOT, 0));
        part.parent = Some(barrel_part);
        part.track = Some(("charge", 100.0, spreading(roll)));
    }
    model
}
