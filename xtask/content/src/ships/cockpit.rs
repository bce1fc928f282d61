//! The inside of a fighter, made round the pilot's eye.

use crate::kit::*;

const TRIM: Paint = panels([0.23, 0.255, 0.3]);
const DARK: Paint = plain([0.09, 0.1, 0.12]);

/// One of the four instrument faces in a bezel, with a row of keys beneath.
fn screen(which: usize, width: f32, height: f32) -> Shape {
    let left = (which % 2) as f32 / 2.0;
    let top = (which / 2) as f32 / 2.0;
    let face = picture(width, height, Paint::new(Material::Screens, [0.55; 3]), [left, top, left + 0.5, top + 0.5])
        .at(0, 0, 0.4);
    let keys = brick(v(1.2, 1.6, 1.2), STEEL)
        .repeated(4, v(0, height / 4.5, 0))
        .at(width / 2.0 + 2.4, -height / 3.0, 0.5)
        .mirrored();
    face + frame(width, height, 1.3, 1.4, DARK) + keys
}

/// A dark pane with a lit edge. The display's instruments are seen against these.
fn pane(width: f32, height: f32) -> Shape {
    let edge = sheet(width, 0.25, glow(ICE).shaded(0.5)).at(0, height / 2.0 - 0.4, 0.5);
    sheet(width, height, glow([0.012, 0.025, 0.04])).at(0, 0, 0.4) + edge + frame(width, height, 0.9, 1.2, DARK)
}

/// Bolts along the side of a strut that faces the pilot, and a cable beside them.
fn fastenings(from: V, to: V) -> Shape {
    let inward = |at: V, by: f32| at - at.normalize() * by;
    let bolt = |step: u8| {
        let at = inward(from.lerp(&to, (f32::from(step) + 0.5) / 5.0), 2.7);
        lathe(6, &[[0.0, 0.55], [0.9, 0.55], [0.9, 0.0]], STEEL).placed(pose(at, facing(-at)))
    };
    (0..5).map(bolt).sum::<Shape>()
        + beam(inward(from, 2.0) + v(2.4, 0, -2), inward(to, 2.0) + v(2.4, 1, -2), 0.9, DARK)
}

/// A row of small lamps, some of them lit.
fn telltales(dice: &mut Dice, count: i32) -> Shape {
    let lamp = |index: i32| {
        let colour = [AMBER, GREEN, ICE, AMBER, RED][dice.below(5) as usize];
        brick(v(1.7, 0.8, 0.6), glow(colour).shaded(if dice.chance(0.55) { 0.9 } else { 0.22 })).at(
            (index as f32 - (count - 1) as f32 / 2.0) * 2.5,
            0,
            0.3,
        )
    };
    (0..count).map(lamp).sum::<Shape>() + brick(v(count as f32 * 2.5 + 0.8, 1.7, 0.5), DARK)
}

/// A bevelled strut through some points.
fn strut(points: &[V], width: f32, paint: Paint) -> Shape {
    let piece = |pair: &[V]| {
        let bar = block_loft(v(width, 1.3 * width, (pair[1] - pair[0]).norm() + 0.7 * width), 0.25 * width)
            .split(20, 12)
            .closed(paint);
        bar.placed(pose((pair[0] + pair[1]) / 2.0, facing(pair[1] - pair[0])))
    };
    points.windows(2).map(piece).sum()
}

/// A console that faces +Z, under a hood.
fn console(width: f32) -> Shape {
    let face = block_loft(v(width, 34, 8), 1.2).split(7, 8).closed(TRIM).at(0, -6, -4);
    face + wall(&lines(&[1.5 - width / 2.0, width / 2.0 - 1.5], 6), &lines(&[-21, 10], 6), TRIM, |_, _| false)
        .at(0, 0, 0.05)
        + block(v(width + 1.5, 2.4, 15), 0.9, DARK).turned(-16, 0, 0).at(0, 11.4, -3)
}

pub fn petrel() -> Model {
    let mut model = Model::new("petrel_cockpit", 70);
    let mut dice = Dice::new(2);
    model.ambient = [0.2, 0.22, 0.27];
    let middle = console(40.0) + pane(36.0, 22.0).at(0, -4.2, 0) + telltales(&mut dice, 12).at(0, 8.8, 0);
    let switches = (block(v(3.4, 3.4, 1.2), 0.4, DARK) + lathe(8, &[[0.0, 1.0], [1.8, 0.8], [1.8, 0.0]], STEEL))
        .repeated(3, v(0, -4.6, 0));
    model.add(middle.turned(-18, 180, 0).at(0, -37, 86));
    for (side, face) in [(1.0, 2), (-1.0, 3)] {
        let wing = console(46.0)
            + pane(21.0, 21.0).at(10.5 * side, -3.8, 0)
            + screen(face, 10.0, 8.0).at(-14.0 * side, 1.5, 0)
            + switches.clone().at(-3.4 * side, 4, 0.4)
            + telltales(&mut dice, 7).at(9.0 * side, 8.6, 0)
            + lettering(if side > 0.0 { "FUEL" } else { "LINK" }, 1.7, [0.8; 3]).at(-14.0 * side, 8.4, 0.2);
        model.add(wing.turned(-18, 0, 0).turned(0, 0, 7.0 * side).turned(0, 180.0 + 20.0 * side, 0).at(
            41.0 * side,
            -40,
            79,
        ));
        model.flood(v(32.0 * side, -36, 70), ICE, 0.5, 34);
    }
    model.flood(v(0, -35, 76), ICE, 0.4, 26);

    // The nose, seen over the dashboard, and the canopy's frame.
    let deck = Profile::symmetric(&[[1.0, -1.0], [0.9, 0.2], [0.4, 0.92], [0.0, 1.0]]);
    let stations = [[88, 62, 20, -52], [190, 44, 16, -70], [330, 20, 9, -95], [390, 3, 2, -103]];
    model.add(loft(&deck, &stations).split(14, 26).closed(NAVY.armour));
    let pillar = [v(66, -44, 72), v(73, -6, 78), v(60, 32, 72), v(34, 47, 66), v(0, 50, 64)];
    let sill = [v(66, -42, 74), v(74, -40, 20), v(70, -36, -50)];
    let handle = [v(55, 30, 66), v(52.5, 28.5, 62), v(42.5, 34.5, 60), v(43, 38, 63)];
    let joints = pillar[1..4]
        .iter()
        .map(|&at| block(v(6.6, 5.0, 7.4), 1.0, DARK).turned(0, 0, 0.9 * (at.y + 4.0)).at(at.x, at.y, at.z));
    let fittings = joints.chain(pillar[1..4].windows(2).map(|pair| fastenings(pair[0], pair[1]))).sum::<Shape>()
        + strut(&handle, 1.1, plain([0.85, 0.45, 0.1]));
    let light = beam(v(68.3, -20, 72.6), v(70.2, -9, 74.3), 0.7, glow(AMBER).shaded(0.8));
    model.add(
        (strut(&pillar, 4.6, TRIM)
            + strut(&sill, 12.0, TRIM)
            + strut(&[pillar[2], v(56, 36, -50)], 3.6, TRIM)
            + light
            + fittings)
            .mirrored(),
    );
    model
}
