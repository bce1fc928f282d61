//! The navy's light carrier: a forked prow, an island, and six launch tubes in a keel.

use crate::kit::{dress::*, *};

/// Where her commander stands.
pub const EYE: V = V::new(0.0, 7900.0, -8600.0);
/// A tube's opening, across and along.
const TUBE: [f32; 2] = [1700.0, 2200.0];
const TUBE_DEPTH: f32 = 2600.0;
/// The height of the keel's underside.
const KEEL: f32 = -5500.0;
const TUBE_X: f32 = 2250.0;
const TUBE_ROWS: [f32; 3] = [6400.0, 1000.0, -4400.0];
/// A door's drive arm reaches inboard by twice the 400 units that the launch puts between its middle and the tube's axis.
const ARM: f32 = 800.0;

pub fn build() -> Model {
    let mut model = Model::new("meridian", 9000);
    let mut dice = Dice::new(7);
    hull(&mut model, &mut dice);
    island(&mut model, &mut dice);
    drives(&mut model, &mut dice);
    keel(&mut model, &mut dice);
    model.mark("eye", EYE, Turn::identity());
    for gate in 0..6 {
        tube(&mut model, gate);
    }
    model.batteries(Battery::Beam, 2100, &NAVY, &[Top(0, 5700), Under(0, 11_300)]);
    model.batteries(Battery::Hunter, 1000, &NAVY, &[Top(0, -17_800), Under(0, -11_500)]);
    model.batteries(
        Battery::Flak,
        1100,
        &NAVY,
        &[Top(7200, -12_500), Under(2900, 19_000), Top(-7200, -12_500), Under(-2900, 19_000)],
    );
    model.hangar(Under(0, -19_500), 2800, &NAVY);
    model
}

fn hull(model: &mut Model, dice: &mut Dice) {
    let stations = [
        [-19000, 4700, 2500, 0],
        [-16500, 6000, 3000, 0],
        [-6000, 6200, 3000, 0],
        [7500, 5900, 3000, 0],
        [9000, 5700, 2900, 0],
        [10000, 5500, 2800, 0],
        [15000, 4500, 2200, -100],
        [16500, 3400, 1500, -100],
    ];
    let in_trench = |at: V, normal: V| at.y.abs() < 620.0 && normal.z.abs() < 0.8;
    let body = loft(&trenched(), &stations)
        .split(1300, 2300)
        .closed(NAVY.hull)
        .painted(NAVY.armour, |at, normal| normal.y < -0.2 && at.y < -700.0);
    let body = body
        .painted(NAVY.accent, |at, _| (9000.0..10000.0).contains(&at.z))
        .painted(MACHINERY, |at, normal| in_trench(at, normal) || normal.z.abs() > 0.9);
    let body = body
        .weathered(dice)
        .windowed(dice, 0.8, 170, NAVY.lights, |at, normal| in_trench(at, normal) && normal.y.abs() < 0.5);
    let body = body
        .armoured(dice, 0.3, 70, |at, normal| !(normal.y > 0.3 && normal.y < 0.9 && (-5000.0..8000.0).contains(&at.z)));
    let body =
        body.greebled(dice, 0.9, 420, level).flanked(2050, 1500, 14, &lettering("MERIDIAN", 900, [0.13, 0.18, 0.28]));
    model.add(body);
    for (x, z) in [(0, 12500), (0, 8200), (2000, 3800), (-2000, 3800)] {
        model.turret(model.top(x, z), turn(0, 0, 0), 1500, 2, NAVY.hull);
    }

    let blade = Profile::symmetric(&[[0.45, -1.0], [1.0, -0.25], [1.0, 0.3], [0.55, 1.0]]).bevelled(0.1);
    let stations = [
        [10500, 1500, 1700, -100],
        [15500, 1750, 1950, -100],
        [21000, 1450, 1550, -250],
        [22200, 1350, 1420, -300],
        [26500, 800, 800, -600],
        [28500, 260, 300, -850],
    ];
    let prong = loft(&blade, &stations)
        .split(1100, 1900)
        .closed(NAVY.hull)
        .painted(NAVY.armour, |at, normal| normal.y < -0.2 || at.z > 26500.0);
    let prong = prong
        .painted(NAVY.accent, |at, _| (21000.0..22200.0).contains(&at.z))
        .painted(MACHINERY, |_, normal| normal.x < -0.95)
        .weathered(dice);
    let prongs = prong
        .armoured(dice, 0.35, 60, |_, normal| normal.x < 0.9)
        .greebled(dice, 1.2, 300, |_, normal| normal.x < -0.95 || normal.y > 0.95)
        .at(2900, 0, 0)
        .mirrored();
    model.add(prongs.flanked(-150, 18600, 14, &lettering("CV-12", 620, [0.13, 0.18, 0.28])));
    model.add(
        truss(1100, 3, STEEL).turned(0, 90, 0).at(-1650, -200, 19500)
            + tank(900, 5200, STEEL).at(0, -100, 17000)
            + dish(800).turned(50, 0, 0).at(0, -700, 19600),
    );
    model.strobe(v(2900, -850, 28600), 170);
    model.strobe(v(-2900, -850, 28600), 170);
}

fn island(model: &mut Model, dice: &mut Dice) {
    model.add(storey(
        &[[-16000, 2200, 200, 3000], [-14500, 2700, 800, 3600], [-3000, 2500, 800, 3600], [1200, 1500, 200, 3000]],
        &NAVY,
        dice,
    ));
    model.add(storey(
        &[[-13000, 1200, 200, 4500], [-12200, 1600, 700, 5000], [-6500, 1500, 700, 5000], [-4200, 1000, 200, 4500]],
        &NAVY,
        dice,
    ));
    model.add(storey(
        &[[-11600, 600, 300, 5900], [-10800, 850, 950, 6550], [-8800, 800, 950, 6550], [-7600, 600, 300, 5900]],
        &NAVY,
        dice,
    ));
    model.add(
        bridge(4200, &NAVY).at(0, 7500, -9400)
            + mast(3800).at(0, 8300, -10000)
            + mast(2200).at(1100, 8200, -9900)
            + dish(800).at(0, 5700, -6600),
    );
    model.turret(v(0, 4400, -3600), turn(0, 0, 0), 1300, 2, NAVY.hull);
    model.add(radiator(v(900, 700, 3600), STEEL).at(2000, 4100, -11500).mirrored());
    model.generator(model.top(0, -14_100), 700, &NAVY);
    model.lamp(v(0, 12150, -10000), Lamp::marker(RED, 170).blinking(500, 900, 0));
}

fn drives(model: &mut Model, dice: &mut Dice) {
    let stations = [
        [-23000, 1650, 1750, 0],
        [-22000, 2000, 2100, 0],
        [-14500, 2000, 2100, 0],
        [-13300, 1950, 2050, 0],
        [-10500, 1500, 1500, 0],
        [-9500, 900, 900, 0],
    ];
    let pod = loft(&Profile::chamfered(0.5, 0.5).bevelled(0.08), &stations)
        .split(1200, 1900)
        .closed(NAVY.hull)
        .painted(NAVY.armour, |_, normal| normal.y < -0.3);
    let pod = pod
        .painted(NAVY.accent, |at, _| (-14500.0..-13300.0).contains(&at.z))
        .painted(MACHINERY, |at, _| !(-22000.0..-10500.0).contains(&at.z))
        .weathered(dice);
    let pod = pod.armoured(dice, 0.45, 80, |_, normal| normal.x < 0.9).greebled(dice, 1.0, 380, level);
    let fin = wing(
        &[[1500, 0, -21500, -15500, 420], [4200, 0, -23200, -20000, 220], [4900, 0, -23700, -21200, 160]],
        1500,
        NAVY.hull,
    )
    .painted(NAVY.accent, |at, _| at.x > 4200.0);
    let pods = (pod + fin.clone().turned(0, 0, 62).weathered(dice) + fin.scaled(0.8, 1, 1).turned(0, 0, -55))
        .at(7200, -200, 0)
        .mirrored();
    model.add(pods.flanked(-200, -18200, 14, &lettering("^", 1250, [0.15, 0.24, 0.42])));
    model.add(
        block_loft(v(8600, 4200, 3400), 500)
            .split(1400, 1400)
            .closed(MACHINERY)
            .greebled(dice, 1.5, 420, anywhere)
            .at(0, 0, -20000),
    );
    model.engines(v(7200, -200, -24900), 1450, NAVY.exhaust);
    model.engines(v(2300, 0, -23800), 1650, NAVY.exhaust);
    model.running_lights(v(9550, 4200, -22400), 200);
}

fn keel(model: &mut Model, dice: &mut Dice) {
    let section = Profile::symmetric(&[[0.86, -1.0], [1.0, -0.6], [1.0, 0.2], [0.9, 1.0]]);
    let stations =
        [[-14000, 2600, 300, -3000], [-8500, 4500, 1400, -4100], [9000, 4500, 1400, -4100], [13500, 2600, 400, -2500]];
    let shell = loft(&section, &stations)
        .split(1300, 2200)
        .closed(NAVY.hull)
        .without(|at, _| at.y < KEEL + 1.0)
        .painted(NAVY.armour, |_, normal| normal.y < -0.8);
    let shell =
        shell
            .weathered(dice)
            .windowed(dice, 0.6, 170, NAVY.lights, upright)
            .greebled(dice, 1.2, 380, |_, normal| normal.y < -0.8);
    model.add(shell + tank(750, 6500, NAVY.hull).repeated(2, v(0, 0, 7200)).at(5050, -2900, -3600).mirrored());
    model.turrets(v(1700, -3000, -15200), [0, 0, 180], 1200, 2, NAVY.hull);

    let [half_x, half_z] = TUBE.map(|side| side / 2.0);
    let xs = lines(
        &[-3870.0, -TUBE_X - half_x, half_x - TUBE_X, -450.0, 450.0, TUBE_X - half_x, TUBE_X + half_x, 3870.0],
        850,
    );
    let edges: Vec<f32> = TUBE_ROWS.iter().flat_map(|z| [z - half_z, z + half_z]).chain([-8500.0, 9000.0]).collect();
    let is_tube =
        |x: f32, z: f32| (x.abs() - TUBE_X).abs() < half_x && TUBE_ROWS.iter().any(|row| (z - row).abs() < half_z);
    let belly = wall(&xs, &lines(&edges, 1000), NAVY.hull, is_tube)
        .turned(90, 0, 0)
        .at(0, KEEL, 0)
        .painted(MACHINERY, |at, _| at.x.abs() < 450.0)
        .weathered(dice);
    model.add(
        belly.greebled(dice, 1.3, 260, |at, _| at.x.abs() < 450.0 || at.x.abs() > TUBE_X + half_x || at.z < -8000.0),
    );
    model.chaser(v(0, KEEL - 220.0, -8000), v(0, KEEL - 220.0, 8600), 9, 70);
}

/// Even gates are to starboard. Each door slides aft.
fn tube(model: &mut Model, gate: usize) {
    let side = if gate.is_multiple_of(2) { -1.0 } else { 1.0 };
    let z = TUBE_ROWS[gate / 2];
    let x = side * TUBE_X;
    let [width, length] = TUBE;
    let downward = |shape: Shape, y: f32| shape.turned(90, 0, 0).at(x, y, z);
    let number = lettering(&(gate + 1).to_string(), 520, [1.0, 0.5, 0.12]).at(0, 0.5 * length + 620.0, 8);
    let rails = brick(v(90, 2.1 * length, 150), IRON).at(0.5 * width + 170.0, -0.5 * length, 70).mirrored();
    model.add(downward(
        shaft(width, length, TUBE_DEPTH - 60.0, AMBER) + frame(width, length, 150, 30, STRIPES) + number + rails,
        KEEL,
    ));
    model.mark("launch", v(x, KEEL + TUBE_DEPTH / 2.0, z), Turn::identity());
    model.flood(v(x, KEEL + 900.0, z), AMBER, 1.5, 3000);
    model.flood(v(x, KEEL - 1100.0, z), NAVY.lights, 0.75, 4200);
    model.lamp(v(x + side * 1150.0, KEEL - 120.0, z + 1200.0), Lamp::marker(GREEN, 55));

    // Both doors are the same shape, so the point midway between their middles is the tube's.
    let arm = brick(v(ARM + 100.0, 300, 70), STEEL).at(-side * (width + ARM + 100.0) / 2.0, 0, 0);
    let door = leaf(length + 100.0, width + 100.0, NAVY.armour).turned(0, 0, 90) + arm;
    let lower = KEEL - 90.0;
    let upper = KEEL + TUBE_DEPTH + 90.0;
    for (role, y, hidden) in [("lower_door", lower, false), ("upper_door", upper, true)] {
        let slide = Move::Slide(v(0, 0, -length - 100.0));
        model.door(format!("gate{gate}.{role}"), v(x, y, z), downward(door.clone(), y), 50, slide).hidden = hidden;
    }
}
