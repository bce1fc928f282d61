//! Pieces that many ships share.

use super::*;
use crate::pictures::markings;

/// Letters of this height, centred and facing +Z. `^` is the navy's badge, `*` the raiders', and `>` a chevron.
pub fn lettering(text: &str, height: impl Number, colour: Colour) -> Shape {
    let height = height.get() * 1.45;
    let advance = |letter: char| match letter {
        'I' | '-' => 0.42 * height,
        'M' | 'W' | 'N' => 0.76 * height,
        _ => 0.66 * height,
    };
    let mut pen = -text.chars().map(advance).sum::<f32>() / 2.0;
    let letter = |letter: char| {
        pen += advance(letter);
        let cell = picture(height, height, Paint::new(Material::Markings, colour), markings::cell(letter)?);
        Some(cell.at(pen - advance(letter) / 2.0, 0, 0))
    };
    text.chars().filter_map(letter).sum()
}

/// An engine's bell that opens toward -Z, with its lip at the origin and a hot throat.
pub fn nozzle(radius: impl Number, exhaust: Colour) -> Shape {
    let heat =
        |share: f32| glow([0, 1, 2].map(|channel| (exhaust[channel] * share + (share - 1.0).max(0.0) * 0.7).min(1.0)));
    let bell =
        lathe(16, &[[0.0, 0.86], [0.0, 1.0], [0.5, 1.06], [1.1, 0.92], [1.15, 1.04], [1.5, 1.04]], STEEL.shaded(0.75));
    let bands = [
        (0.0, 0.86, 0.3, 0.76, 0.3),
        (0.3, 0.76, 0.45, 0.58, 0.8),
        (0.45, 0.58, 0.5, 0.36, 1.3),
        (0.5, 0.36, 0.42, 0.0, 2.0),
    ];
    let throat = bands.map(|(from, wide, to, narrow, share)| lathe(16, &[[to, narrow], [from, wide]], heat(share)));
    let ribs = brick(v(0.12, 0.12, 1.1), IRON).at(0, 1.06, 0.75).ringed(8).fine();
    (bell + throat.into_iter().sum() + ribs).scaled(radius, radius, radius)
}

/// An aerial of this height with yards.
pub fn mast(height: impl Number) -> Shape {
    let pole = lathe(4, &[[-0.1, 0.035], [0.45, 0.022], [0.46, 0.012], [1.0, 0.005]], STEEL).turned(-90, 0, 0);
    let yards = brick(v(0.3, 0.012, 0.012), STEEL).at(0, 0.45, 0) + brick(v(0.16, 0.009, 0.009), STEEL).at(0, 0.68, 0);
    (pole + yards.fine()).scaled(height, height, height)
}

/// A dish of this radius on a post, looking up and ahead.
pub fn dish(radius: impl Number) -> Shape {
    let outline = [[-0.32, 0.0], [-0.22, 0.55], [0.04, 1.0], [0.08, 0.96], [-0.14, 0.52], [-0.22, 0.05], [0.5, 0.02]];
    let bowl = lathe(12, &outline, plain([0.78, 0.8, 0.82])).turned(-40, 0, 0).at(0, 1.0, 0.15);
    (bowl + beam(v(0, -0.3, 0), v(0, 0.85, 0), 0.28, STEEL)).scaled(radius, radius, radius)
}

/// A pressure tank along Z.
pub fn tank(radius: impl Number, length: impl Number, paint: Paint) -> Shape {
    let radius = radius.get();
    let half = length.get() / 2.0;
    let cap = [(0.0, 0.0), (0.12, 0.5), (0.42, 0.87), (0.85, 1.0)]
        .map(|(depth, wide)| [half - depth * radius, wide * radius]);
    let outline: Vec<[f32; 2]> = cap.map(|[z, wide]| [-z, wide]).into_iter().chain(cap.into_iter().rev()).collect();
    let strap = lathe(12, &[[-0.12, 1.0], [-0.1, 1.06], [0.1, 1.06], [0.12, 1.0]], IRON).scaled(radius, radius, radius);
    lathe(12, &outline, paint) + strap.repeated(2, v(0, 0, half)).at(0, 0, -half / 2.0).fine()
}

/// A lattice girder of this width along +Z, in square bays.
pub fn truss(width: impl Number, bays: i32, paint: Paint) -> Shape {
    let width = width.get();
    let half = width / 2.0;
    let brace = beam(v(-half, half, 0), v(half, half, width), width * 0.06, paint)
        + beam(v(-half, half, 0), v(half, half, 0), width * 0.07, paint);
    let chord = beam(v(half, half, 0), v(half, half, width), width * 0.12, paint);
    (chord + brace.fine()).ringed(4).repeated(bays, v(0, 0, width))
}

/// A frame of this thickness and depth round an opening that faces +Z.
pub fn frame(
    width: impl Number,
    height: impl Number,
    thickness: impl Number,
    depth: impl Number,
    paint: Paint,
) -> Shape {
    let x = width.get() / 2.0;
    let y = height.get() / 2.0;
    let rim = thickness.get();
    let depth = depth.get();
    let stations = [
        [0.0, x + rim, y + rim, 0.0],
        [depth, x + 0.8 * rim, y + 0.8 * rim, 0.0],
        [depth, x, y, 0.0],
        [0.0, x, y, 0.0],
    ];
    loft(&Profile::square(), &stations).open(paint)
}

/// A lit, ribbed shaft that runs back along -Z from an opening at the origin.
pub fn shaft(width: impl Number, height: impl Number, depth: impl Number, light: Colour) -> Shape {
    let width = width.get();
    let height = height.get();
    let depth = depth.get();
    let stations = [-depth, 0.0].map(|z| [z, width / 2.0, height / 2.0, 0.0]);
    let walls = loft(&Profile::square(), &stations)
        .split(width.min(height) / 2.0, depth / 5.0)
        .closed(STEEL)
        .without(|at, _| at.z > -1.0)
        .inside_out();
    let rim = 0.045 * width.min(height);
    let rib = frame(width - 2.0 * rim, height - 2.0 * rim, rim, rim, IRON);
    let lamp =
        brick(v(0.5 * rim, 0.3 * height, 0.6 * rim), glow(light)).at(width / 2.0 - 1.1 * rim, 0, 0.9 * rim).mirrored();
    walls + (rib.fine() + lamp).repeated(4, v(0, 0, depth / 4.2)).at(0, 0, -0.9 * depth)
}

/// A door leaf that faces +Z, with ribs and a striped edge at +X.
pub fn leaf(width: impl Number, height: impl Number, paint: Paint) -> Shape {
    let width = width.get();
    let height = height.get();
    let thick = 0.06 * width.min(height);
    let ribs = brick(v(0.66 * width, 0.13 * height, thick), paint.shaded(0.8)).repeated(4, v(0, 0.23 * height, 0));
    let edge = sheet(0.13 * width, 0.94 * height, STRIPES).at(0.41 * width, 0, thick / 2.0 + 2.0);
    brick(v(width, height, thick), paint) + ribs.at(-0.08 * width, -0.345 * height, 0.4 * thick).fine() + edge
}

/// A command deck of about this width, with a band of glass, standing on the origin.
pub fn bridge(width: impl Number, livery: &Livery) -> Shape {
    let outline = Profile::symmetric(&[[0.55, -1.0], [1.0, -0.45], [1.0, 0.4], [0.75, 1.0]]);
    let tier = |stations: &[[f32; 4]], paint| loft(&outline, stations).closed(paint).turned(-90, 0, 0);
    let body = tier(&[[-0.08, 0.3, 0.2, 0.0], [0.08, 0.49, 0.29, 0.0], [0.11, 0.49, 0.29, 0.0]], livery.hull);
    let glass = tier(&[[0.11, 0.47, 0.272, 0.0], [0.135, 0.478, 0.28, 0.0]], glow(livery.lights).shaded(0.85));
    let roof = tier(&[[0.135, 0.5, 0.3, 0.0], [0.16, 0.5, 0.3, 0.0], [0.21, 0.36, 0.2, 0.02]], livery.armour);
    let mullions = brick(v(0.012, 0.03, 0.565), IRON).repeated(9, v(0.0625, 0, 0)).at(-0.25, 0.122, 0);
    (body + glass + roof + mullions.fine()).scaled(width, width, width)
}

/// A bank of radiator fins that stand on the origin, across X.
pub fn radiator(size: V, paint: Paint) -> Shape {
    brick(v(size.x, size.y, size.z / 20.0), paint)
        .repeated(8, v(0, 0, size.z / 7.0))
        .at(0, size.y / 2.0, -size.z / 2.0)
        .fine()
}

/// A barb of this length and root width along +Z.
pub fn barb(length: impl Number, width: impl Number, paint: Paint) -> Shape {
    let diamond = Profile::symmetric(&[[0.0, -1.0], [1.0, 0.0], [0.0, 1.0]]);
    loft(&diamond, &[[-0.1, 0.4, 0.3, 0.0], [0.25, 0.5, 0.4, 0.0], [1.0, 0.0, 0.0, 0.0]])
        .open(paint)
        .scaled(width, width, length)
}

/// The cross-section of the navy's big hulls: sloped armour above and below a trench of machinery.
pub fn trenched() -> Profile {
    Profile::symmetric(&[
        [0.62, -1.0],
        [0.97, -0.42],
        [1.0, -0.2],
        [0.88, -0.17],
        [0.88, 0.13],
        [1.0, 0.16],
        [0.96, 0.42],
        [0.6, 0.95],
        [0.52, 1.0],
    ])
}

/// One storey of a superstructure, with sloping sides, windows, and gear on its roof.
pub fn storey(stations: &[[i32; 4]], livery: &Livery, dice: &mut Dice) -> Shape {
    let sloped = Profile::symmetric(&[[1.0, -1.0], [0.9, 0.3], [0.68, 1.0]]);
    let storey = loft(&sloped, stations).split(1200, 1900).closed(livery.hull).without(|_, normal| normal.y < -0.9);
    let storey = storey.painted(livery.armour, |_, normal| normal.y > 0.97).weathered(dice);
    storey.windowed(dice, 0.75, 170, livery.lights, dress::upright).greebled(dice, 1.3, 320, dress::level)
}
