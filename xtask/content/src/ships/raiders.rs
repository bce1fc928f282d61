//! The raiders' warships.

use crate::kit::{dress::*, *};

pub const BONE: Colour = [0.95, 0.85, 0.6];

/// A heavy hull with oxblood armour on top and machinery beneath.
pub fn plated(profile: &Profile, stations: &[[i32; 4]], dice: &mut Dice) -> Shape {
    let hull = loft(profile, stations)
        .split(1300, 2000)
        .closed(RAIDERS.hull)
        .painted(RAIDERS.armour, |_, normal| (0.35..0.97).contains(&normal.y));
    let hull = hull.painted(MACHINERY, |_, normal| normal.y < -0.9 || normal.z < -0.9).weathered(dice);
    hull.windowed(dice, 0.35, 160, RAIDERS.lights, |_, normal| (-0.8..0.3).contains(&normal.y))
        .armoured(dice, 0.5, 90, |_, normal| normal.y > 0.3)
        .greebled(dice, 0.9, 400, level)
}

pub fn ridged() -> Profile {
    Profile::symmetric(&[[0.4, -1.0], [0.85, -0.55], [1.0, 0.0], [0.92, 0.22], [0.3, 1.0]])
}

/// A hammer-headed raider with ten fighters on a rack beneath its waist, behind two gull-wing doors.
pub fn anvil() -> Model {
    let mut model = Model::new("anvil", 8000);
    let mut dice = Dice::new(31);
    let waist = plated(
        &ridged(),
        &[[-10000, 3300, 2000, 600], [-6500, 2700, 1500, 700], [6000, 2500, 1400, 700], [10500, 3000, 1800, 500]],
        &mut dice,
    );
    let stern = plated(
        &ridged(),
        &[[-18000, 3600, 2300, 300], [-16000, 5200, 3200, 300], [-11000, 4800, 3000, 300], [-7500, 2800, 1600, 500]],
        &mut dice,
    );
    let head = [
        [-10500, 500, 400, -700],
        [-8200, 2300, 1500, -200],
        [-3000, 3500, 2300, 300],
        [3000, 3500, 2300, 300],
        [8200, 2300, 1500, -200],
        [10500, 500, 400, -700],
    ];
    let head = plated(&ridged(), &head, &mut dice)
        .turned(0, 90, 0)
        .bent(|at| at + V::z() * (at.x / 10_500.0).powi(2) * 2200.0)
        .at(0, 0, 12_000);
    let badge = lettering("*", 1500, BONE).at(0, 0, 150).placed(head.probe(v(0, 1e4, 14_200), -V::y()));
    model.add(waist + stern + head + badge);
    for z in [3500, -1500] {
        model.turret(model.top(0, z), turn(0, 0, 0), 1500, 3, RAIDERS.hull);
    }
    for z in [11_500, -13_500] {
        model.turret(model.underside(0, z), turn(0, 0, 180), 1300, 2, RAIDERS.hull);
    }
    model.generator(model.top(0, -5500), 800, &RAIDERS);
    let barbs = barb(6500, 1500, RAIDERS.armour).at(8600, -400, 14_000)
        + barb(4200, 1100, RAIDERS.accent).at(4200, -200, 14_500)
        + barb(6500, 1700, RAIDERS.armour).turned(-28, 150, 0).at(3600, 1500, -14_000);
    model.add(
        barbs.mirrored()
            + storey(
                &[
                    [-16000, 900, 200, 3400],
                    [-15000, 1500, 800, 4100],
                    [-11500, 1300, 800, 4100],
                    [-9000, 800, 200, 3000],
                ],
                &RAIDERS,
                &mut dice,
            ),
    );
    model.add(
        bridge(3200, &RAIDERS).at(0, 5000, -13_000)
            + mast(3600).at(700, 5600, -13_600)
            + mast(2400).at(-800, 5600, -13_400),
    );
    model.engines(v(1900, 200, -19_900), 1500, RAIDERS.exhaust);
    model.running_lights(v(10_600, -700, 14_200), 170);

    let rack = block_loft(v(1000, 2000, 9500), 120)
        .split(1000, 950)
        .closed(panels([0.8, 0.78, 0.74]))
        .weathered(&mut dice)
        .at(0, -1600, 0);
    let clamps = (brick(v(200, 500, 420), RAIDERS.accent).at(0, -1900, 0)
        + brick(v(30, 70, 900), glow(RAIDERS.lights)).at(110, -1200, 0))
    .repeated(5, v(0, 0, 1900))
    .at(385, 0, -3800);
    model.part("bay", v(0, -1600, 0), rack + clamps.mirrored());
    model.add(block(v(4300, 2100, 500), 150, RAIDERS.hull).repeated(2, v(0, 0, 10_200)).at(0, -1400, -5100));
    for (door, side) in [("door1", -1.0), ("door2", 1.0)] {
        let hinge = v(side * 2150.0, -500, 0);
        let panels = leaf(2100, 3200, RAIDERS.armour).turned(0, 0, -90).repeated(3, v(3230, 0, 0)).at(-3230, -1050, 0);
        model.door(
            door,
            hinge,
            panels.turned(0, 90.0 * side, 0).at(hinge.x, hinge.y, 0),
            200,
            Move::Swing(v(0, 0, 100.0 * side)),
        );
        for along in -2..=2 {
            model.mark("launch", v(side * 1000.0, -2000, 1900 * along), turn(21.6, 90.0 * side, 0));
            model.flood(v(side * 1500.0, -1100, 1900 * along), RAIDERS.lights, 1.1, 2200);
        }
    }
    model.batteries(Battery::Beam, 2000, &RAIDERS, &[Top(0, 11_300), Under(0, 14_000)]);
    model.batteries(Battery::Hunter, 950, &RAIDERS, &[Top(0, 7500), Under(0, -16_300)]);
    model.batteries(Battery::Flak, 1100, &RAIDERS, &[Top(0, -17_000), Under(0, 7800)]);
    model.hangar(Under(0, -9500), 2400, &RAIDERS);
    model
}

/// A fortress as tall as it is long, with six fighters perched nose-out on its two arms.
pub fn bastion() -> Model {
    let mut model = Model::new("bastion", 8000);
    let mut dice = Dice::new(37);
    let blade = [
        [-15000, 500, 350, 2500],
        [-11000, 2400, 1200, 1200],
        [-4000, 5200, 2100, 0],
        [3000, 6000, 2400, 0],
        [8500, 4200, 1800, 900],
        [12000, 2200, 1100, 2200],
    ];
    let diamond = Profile::symmetric(&[[0.55, -1.0], [1.0, -0.2], [1.0, 0.2], [0.55, 1.0]]).bevelled(0.1);
    // It is lofted lying down, with each station's offset leaning it aft, and then stood on end.
    let stations = blade.map(|[height, length, width, lean]| [height, width, length, lean]);
    let tower = loft(&diamond, &stations)
        .split(1400, 1900)
        .closed(RAIDERS.hull)
        .turned(-90, 0, 0)
        .painted(RAIDERS.armour, |_, normal| normal.z > 0.25);
    let tower = tower.painted(MACHINERY, |_, normal| normal.z < -0.8).weathered(&mut dice).windowed(
        &mut dice,
        0.6,
        170,
        RAIDERS.lights,
        |_, normal| normal.z.abs() < 0.2,
    );
    let tower = tower.armoured(&mut dice, 0.5, 90, |_, normal| normal.z.abs() > 0.2).greebled(
        &mut dice,
        0.4,
        420,
        |_, normal| normal.z < -0.2,
    );
    model.add(
        tower.flanked(6000, -400, 130, &lettering("*", 1500, BONE))
            + bridge(3800, &RAIDERS).at(0, 12_100, -2100)
            + mast(4500).at(0, 12_800, -2800),
    );
    let keel = plated(
        &ridged(),
        &[
            [-13000, 2600, 2000, 0],
            [-11000, 3600, 2700, 0],
            [3000, 3300, 2400, 0],
            [10000, 1700, 1300, -300],
            [13000, 400, 400, -600],
        ],
        &mut dice,
    );
    model.add(keel + barb(5000, 1100, RAIDERS.accent).at(0, -600, 12_000));
    for (z, heading) in [(8500, 0), (-9000, 180)] {
        model.turret(model.top(0, z), turn(0, heading, 0), 1600, 3, RAIDERS.hull);
        model.turret(model.underside(0, z), turn(0, heading, 180), 1400, 2, RAIDERS.hull);
    }
    model.engines(v(0, 0, -15_400), 1900, RAIDERS.exhaust);

    let arm = wing(&[[2500, 0, -5000, 1500, 1500], [11200, 0, -1500, 1500, 900]], 1400, RAIDERS.hull)
        .painted(RAIDERS.armour, |at, normal| normal.y > 0.9 && at.z < -500.0)
        .weathered(&mut dice);
    let tip = plated(
        &ridged(),
        &[[-4500, 600, 700, 0], [-3000, 1000, 1300, 0], [1500, 1000, 1300, 0], [3500, 400, 600, 0]],
        &mut dice,
    ) + barb(4000, 800, RAIDERS.armour).at(0, 0, 3200);
    let cradle = lathe(8, &[[-300, 520], [250, 440], [300, 300], [180, 260], [180, 0]], STEEL)
        + brick(v(90, 60, 1000), RAIDERS.accent).at(0, -230, 600)
        + frame(1150, 760, 110, 40, STRIPES).at(0, 0, 60);
    let cradles =
        (cradle + brick(v(1400, 1000, 500), MACHINERY).at(0, 0, -190)).repeated(3, v(2100, 0, 0)).at(5200, 0, 1500);
    model.add((arm.greebled(&mut dice, 1.0, 300, level) + tip.at(11_800, 0, 0) + cradles).mirrored());
    model.engines(v(11_800, 0, -5300), 620, RAIDERS.exhaust);
    model.turrets(model.top(11_800, -800), [0; 3], 1100, 2, RAIDERS.hull);
    for x in [6500, -6500] {
        model.generator(model.top(x, -900), 750, &RAIDERS);
    }
    for (x, side) in [5200, 7300, 9400].into_iter().flat_map(|x| [(x, -1), (x, 1)]) {
        model.mark("launch", v(x * side, 0, 1700), Turn::identity());
        model.lamp(v(x * side, 560, 1600), Lamp::marker(AMBER, 45).blinking(300, 700, x as u32 / 20));
    }
    model.running_lights(v(12_850, 0, 0), 150);
    model.strobe(v(0, -15_100, -2500), 170);
    model.batteries(Battery::Beam, 1700, &RAIDERS, &[Top(0, 11_300), Under(0, 11_300)]);
    model.batteries(Battery::Hunter, 950, &RAIDERS, &[Top(9200, 0), Under(-9200, 0)]);
    model.batteries(Battery::Flak, 1050, &RAIDERS, &[Top(-9200, 0), Under(9200, 0)]);
    model.hangar(Top(0, -11_700), 2400, &RAIDERS);
    model
}
