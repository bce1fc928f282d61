//! The insides of the small ships, each made round the pilot's eye.
//!
//! Each has three blank screens, which the display draws its instruments on. They lie in the bottom quarter of the
//! usual view, and nothing but the canopy's frame is above them.

use super::fighters::cannon;
use crate::kit::{dress::*, *};

pub const TRIM: Paint = panels([0.27, 0.3, 0.35]);
pub const DARK: Paint = plain([0.09, 0.1, 0.12]);
const CENTRE_SCREEN: [f32; 2] = [33.0, 22.0];
const SIDE_SCREEN: [f32; 2] = [28.0, 21.0];

/// An empty model, with the light that leaks into a cockpit.
pub fn interior(name: &str) -> Model {
    let mut model = Model::new(name, 70);
    model.ambient = [0.26, 0.28, 0.33];
    model
}

/// The pose of something that faces +Z, once it has been leant back and turned to face the pilot.
/// `toe` is how far it is then turned in toward the middle, in degrees.
pub fn before_pilot(at: V, lean: impl Number, toe: impl Number) -> Pose {
    pose(at, turn(0, 180.0 + toe.get() * at.x.signum(), 0) * turn(-lean.get(), 0, 0))
}

/// Adds the three screens, each in the housing that `housing` makes for its width and height. The left one is given,
/// and the right one is its mirror image.
pub fn screens(model: &mut Model, centre: V, left: V, toe: i32, mut housing: impl FnMut(f32, f32) -> Shape) {
    let places = [
        ("screen_left", before_pilot(left, 20, toe), SIDE_SCREEN),
        ("screen_centre", before_pilot(centre, 20, 0), CENTRE_SCREEN),
        ("screen_right", before_pilot(v(-left.x, left.y, left.z), 20, toe), SIDE_SCREEN),
    ];
    for (kind, place, [width, height]) in places {
        let glass = sheet(width, height, glow([0.012, 0.025, 0.04])).at(0, 0, 0.4);
        model.add((housing(width, height) + glass + frame(width, height, 0.9, 1.0, DARK)).placed(place));
        let ahead = |by: f32| place.translation.vector + place.rotation * V::z() * by;
        model.mark(kind, ahead(0.5), place.rotation * turn(0, 180, 0)).size = v(width, height, 1);
        model.flood(ahead(9.0), ICE, 0.45, 34);
    }
}

/// Bolts along the side of a strut that faces the pilot.
fn bolts(from: V, to: V, strut_width: f32) -> Shape {
    let bolt = |step: u8| {
        let at = from.lerp(&to, (f32::from(step) + 0.5) / 5.0);
        let head = lathe(6, &[[0.0, 0.55], [0.9, 0.55], [0.9, 0.0]], STEEL);
        head.placed(pose(at - at.normalize() * 0.58 * strut_width, facing(-at)))
    };
    (0..5).map(bolt).sum()
}

/// A row of small lamps, some of them lit.
pub fn telltales(dice: &mut Dice, count: i32) -> Shape {
    let lamp = |index: i32| {
        let colour = [AMBER, GREEN, ICE, AMBER, ICE][dice.below(5) as usize];
        let paint = glow(colour).shaded(if dice.chance(0.5) { 0.7 } else { 0.2 });
        brick(v(1.7, 0.7, 0.6), paint).at((index as f32 - (count - 1) as f32 / 2.0) * 2.5, 0, 0.3)
    };
    (0..count).map(lamp).sum::<Shape>() + brick(v(count as f32 * 2.5 + 0.8, 1.5, 0.5), DARK)
}

/// A panel of knobs under a row of lamps, which faces +Z.
fn switchboard(dice: &mut Dice, paint: Paint) -> Shape {
    let knob = block(v(3.4, 3.4, 1.2), 0.4, DARK) + lathe(8, &[[0.0, 1.0], [1.8, 0.8], [1.8, 0.0]], STEEL);
    let knobs = knob.repeated(3, v(0, -4.6, 0)).repeated(3, v(4.8, 0, 0)).at(-4.8, 3, 0.4);
    block_loft(v(20, 30, 8), 1.2).split(8, 9).closed(paint).at(0, -4, -4) + knobs + telltales(dice, 6).at(0, 7.6, 0)
}

/// A bevelled strut through some points.
pub fn strut(points: &[V], width: f32, paint: Paint) -> Shape {
    let piece = |pair: &[V]| {
        let bar = block_loft(v(width, 1.3 * width, (pair[1] - pair[0]).norm() + 0.7 * width), 0.25 * width)
            .split(20, 14)
            .closed(paint);
        bar.placed(pose((pair[0] + pair[1]) / 2.0, facing(pair[1] - pair[0])))
    };
    points.windows(2).map(piece).sum()
}

/// A console round a screen, under a hood.
pub fn console(dice: &mut Dice, width: f32, height: f32, paint: Paint) -> Shape {
    let face = block_loft(v(width + 5.0, height + 16.0, 8), 1.2).split(9, 9).closed(paint).at(0, -4, -4);
    let hood = block(v(width + 6.0, 1.6, 9), 0.6, DARK).turned(-6, 0, 0).at(0, height / 2.0 + 4.2, -2);
    face + hood + telltales(dice, (width / 3.5) as i32).at(0, height / 2.0 + 2.2, 0)
}

/// The ship's nose, as it is seen over the dashboard.
fn nose(stations: &[[i32; 4]], paint: Paint) -> Shape {
    let deck = Profile::symmetric(&[[1.0, -1.0], [0.9, 0.2], [0.4, 0.92], [0.0, 1.0]]);
    loft(&deck, stations).split(16, 30).closed(paint).without(|_, normal| normal.y < -0.5)
}

/// What the pilot sees on looking round: the walls and the floor, their own knees, the seat, and the ship's back.
fn tub(paint: Paint, hull: Paint) -> Shape {
    const SUIT: Paint = plain([0.2, 0.27, 0.4]);
    let section = Profile::symmetric(&[[0.6, -1.0], [1.0, 0.2], [1.0, 1.0]]);
    let stations = [[-52, 72, 36, -68], [20, 80, 32, -72], [72, 72, 28, -76], [96, 40, 24, -80]];
    let walls = loft(&section, &stations).split(30, 30).closed(paint).without(|_, normal| normal.y > 0.9).inside_out();
    let desk = block(v(22, 30, 84), 2, paint).at(56, -72, 12) + block(v(7, 9, 12), 2, DARK).at(54, -53, 28);
    let leg = strut(&[v(11, -84, -6), v(17, -72, 44), v(15, -98, 76)], 12.0, SUIT);
    let seat = block(v(46, 70, 10), 4, DARK).at(0, -56, -30) + block(v(24, 26, 10), 4, DARK).at(0, -6, -32);
    let back = nose(&[[-420, 30, 14, -50], [-180, 70, 34, -56], [-52, 80, 40, -62]], hull);
    walls + (desk + leg).mirrored() + seat + back + strut(&[v(0, -100, 40), v(0, -66, 44)], 4.0, DARK)
}

/// The Petrel's: one hoop with a grab handle, over a plain dashboard.
pub fn petrel() -> Model {
    let mut model = interior("petrel_cockpit");
    let mut dice = Dice::new(2);
    screens(&mut model, v(0, -39.5, 89), v(35, -38.3, 88), 16, |width, height| console(&mut dice, width, height, TRIM));
    model.add(nose(&[[92, 66, 20, -54], [190, 44, 16, -70], [330, 20, 9, -95], [390, 3, 2, -103]], NAVY.armour));
    let pillar = [v(72, -44, 72), v(80, -6, 78), v(68, 34, 72), v(38, 50, 66), v(0, 53, 64)];
    let sill = [v(72, -44, 74), v(78, -40, 20), v(70, -36, -50)];
    let handle = [v(62, 32, 66), v(59.5, 30.5, 62), v(48.5, 36.5, 60), v(49, 41, 63)];
    let mut side = strut(&pillar, 4.2, TRIM)
        + strut(&sill, 12.0, TRIM)
        + strut(&[pillar[2], v(56, 38, -50), v(70, -36, -50)], 3.6, TRIM)
        + strut(&handle, 1.1, plain([0.85, 0.45, 0.1]))
        + beam(v(74.3, -20, 72.6), v(76.6, -9, 74.3), 0.7, glow(AMBER).shaded(0.6))
        + switchboard(&mut dice, TRIM).placed(before_pilot(v(59, -40, 73), 20, 34));
    for pair in pillar[1..4].windows(2) {
        let at = pair[0];
        side += bolts(at, pair[1], 4.2)
            + block(v(6.2, 5.0, 7.0), 1.0, DARK).turned(0, 0, 0.9 * (at.y + 4.0)).at(at.x, at.y, at.z);
    }
    model.add(side.mirrored() + tub(TRIM, NAVY.hull));
    model
}

/// The Tern's and the Fulmar's: a bubble with no frame ahead, and screens that stand on stalks.
pub fn light() -> Model {
    const SHELL: Paint = panels([0.62, 0.66, 0.72]);
    let mut model = interior("light_cockpit");
    screens(&mut model, v(0, -39.5, 89), v(37, -38, 89), 20, |width, height| {
        let back = block_loft(v(width + 3.4, height + 3.4, 2.4), 0.9).split(10, 10).closed(SHELL).at(0, 0, -1.2);
        let tab = brick(v(0.3 * width, 0.5, 0.6), glow(ICE).shaded(0.7)).at(0, height / 2.0 + 1.3, 0.2);
        back + tab + strut(&[v(0, 0, -4), v(0, -26, -9)], 4.0, DARK)
    });
    let stations = [[96, 40, 16, -62], [200, 30, 14, -72], [330, 19, 10, -88], [370, 15, 8, -92], [560, 1, 1, -108]];
    model.add(
        nose(&stations, NAVY.hull)
            .painted(NAVY.accent, |at, _| at.z > 370.0)
            .painted(NAVY.armour, |at, _| at.x.abs() < 9.0 && at.z < 370.0),
    );
    let rim = [v(0, -57, 104), v(34, -56, 98), v(62, -49, 80), v(76, -38, 52), v(78, -28, 0), v(66, -22, -50)];
    let piping = rim.map(|at| at + v(0, 3.6, 0));
    let hoop = [v(77, -32, 22), v(72, 10, 14), v(46, 46, 6), v(0, 58, 4)];
    let mirror = strut(&[v(76, -38, 56), v(72, -25, 66)], 1.2, DARK)
        + (block(v(10, 5.4, 1.6), 0.7, SHELL) + sheet(8.4, 3.8, GLASS).at(0, 0, 0.9)).placed(before_pilot(
            v(71, -23, 66),
            0,
            30,
        ));
    let side =
        strut(&rim, 5.5, SHELL) + strut(&piping, 1.2, plain(NAVY.accent.colour)) + strut(&hoop, 3.0, SHELL) + mirror;
    model.add(side.mirrored() + tub(SHELL, NAVY.hull));
    model
}

/// The Skua's: a wide pane in a frame of armour, with a mauler's barrel on each side.
pub fn heavy() -> Model {
    const PLATE: Paint = panels([0.3, 0.32, 0.29]);
    let mut model = interior("heavy_cockpit");
    let mut dice = Dice::new(4);
    screens(&mut model, v(0, -39.5, 89), v(35.5, -39.5, 87), 9, |width, height| {
        console(&mut dice, width, height, PLATE)
    });
    model.add(
        nose(&[[94, 76, 20, -54], [190, 64, 18, -68], [270, 40, 10, -82]], NAVY.armour)
            .armoured(&mut dice, 0.6, 1.2, anywhere),
    );
    let pillar = [v(74, -46, 76), v(88, -22, 78), v(84, 28, 75), v(64, 48, 73), v(0, 50, 73)];
    let mut side = strut(&pillar, 4.5, PLATE)
        + strut(&[v(78, -47, 74), v(84, -36, -50)], 13.0, PLATE)
        + strut(&[pillar[2], v(76, 26, -50), v(84, -36, -50)], 4.5, PLATE)
        + switchboard(&mut dice, PLATE).placed(before_pilot(v(61, -39, 77), 20, 26))
        + strut(&[v(78.5, 28.5, 72), v(63, 44, 70.5)], 1.4, STRIPES)
        + beam(v(84.6, -16, 75.4), v(83.8, -6, 74.8), 0.7, glow(AMBER).shaded(0.6))
        + cannon(260).scaled(1.2, 1.2, 1).at(190, -74, 50)
        + block_loft(v(64, 56, 300), 14).split(40, 50).closed(NAVY.hull).at(190, -84, -80)
        + block(v(90, 22, 200), 6, NAVY.armour).at(125, -80, -90);
    for pair in pillar[1..].windows(2) {
        side += bolts(pair[0], pair[1], 4.5);
    }
    model.add(side.mirrored() + tub(PLATE, NAVY.armour));
    let overhead = block(v(44, 6, 6), 1.2, DARK).at(0, 0, -3) + telltales(&mut dice, 14);
    model.add(overhead.placed(before_pilot(v(0, 45, 69), -24, 0)));
    model.flood(v(66, 0, 62), AMBER, 0.5, 40);
    model.flood(v(-66, 0, 62), AMBER, 0.5, 40);
    model
}

/// The Heron's: a glasshouse of thin bars, with a wide desk and a panel in the roof.
pub fn bomber() -> Model {
    const CABIN: Paint = panels([0.26, 0.37, 0.36]);
    let mut model = interior("bomber_cockpit");
    let mut dice = Dice::new(6);
    screens(&mut model, v(0, -39.5, 89), v(35.5, -39.5, 87), 10, |width, height| {
        console(&mut dice, width, height, CABIN)
    });
    let stations = [[94, 90, 22, -56], [170, 78, 20, -66], [200, 70, 18, -71], [280, 36, 10, -86], [305, 8, 3, -94]];
    model.add(nose(&stations, NAVY.armour).painted(NAVY.accent, |at, _| (170.0..200.0).contains(&at.z)));
    let inner = [v(58, -34, 92), v(62, 6, 94), v(44, 42, 84), v(30, 56, 50), v(28, 58, -40), v(66, -36, -52)];
    let outer = [v(88, -38, 62), v(92, 4, 62), v(70, 42, 56), v(30, 56, 50)];
    let sill = [inner[0], outer[0], v(92, -38, -50)];
    let mut side = strut(&inner, 2.4, CABIN)
        + strut(&outer, 3.4, CABIN)
        + strut(&sill, 6.0, CABIN)
        + strut(&[inner[1], outer[1], v(94, 4, -50), sill[2]], 1.8, CABIN)
        + strut(&[v(0, 46, 87), inner[2], outer[2]], 2.4, CABIN)
        + switchboard(&mut dice, CABIN).placed(before_pilot(v(61, -40, 78), 20, 26))
        + switchboard(&mut dice, CABIN).placed(before_pilot(v(77, -40, 66), 20, 46));
    for at in [inner[1], inner[2], outer[1]] {
        side += block(v(4.4, 4.4, 4.4), 1.0, DARK).at(at.x, at.y, at.z);
    }
    model.add(side.mirrored() + tub(CABIN, NAVY.armour));
    let toggles =
        (brick(v(2.4, 2.4, 0.6), DARK) + brick(v(0.6, 0.6, 3), STEEL)).repeated(8, v(4.4, 0, 0)).at(-15.4, 0.5, 0.3);
    let roof = block_loft(v(44, 14, 4), 1.0).split(9, 9).closed(CABIN).at(0, 2, -2)
        + toggles
        + telltales(&mut dice, 14).at(0, -2.8, 0);
    model.add(roof.placed(before_pilot(v(0, 45, 78), -36, 0)));
    model.flood(v(0, 34, 66), AMBER, 0.6, 40);
    model
}
