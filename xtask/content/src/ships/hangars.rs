//! The rooms that the player sees round their ship before a launch.

use crate::kit::{dress::*, *};

const WALL: Paint = panels([0.62, 0.6, 0.6]);
const DECK: Paint = panels([0.44, 0.46, 0.5]);
const RIB: Paint = panels([0.72, 0.2, 0.14]);
const WORK_LIGHT: Colour = [1.0, 0.93, 0.8];

/// A row of crates, drums and lockers along +Z.
fn stores(dice: &mut Dice, count: i32) -> Shape {
    let item = |index: i32| {
        let size = dice.between(120, 210);
        let paint = [NAVY.accent, NAVY.armour, STEEL, CIVIL.accent][dice.below(4) as usize];
        let thing = if dice.chance(0.35) {
            tank(0.36 * size, 1.3 * size, paint).turned(90, 0, 0)
        } else {
            block(v(size, 1.3 * size, size), 12, paint)
        };
        thing.turned(0, dice.between(-14, 14), 0).at(dice.between(-30, 30), 0.65 * size, 245 * index)
    };
    (0..count).map(item).sum()
}

/// A walkway with a rail along Z, whose open side is toward -X.
fn catwalk(length: f32) -> Shape {
    let posts = brick(v(10, 110, 10), CIVIL.accent).repeated((length / 290.0) as i32 + 1, v(0, 0, 290)).at(
        -115,
        55,
        -length / 2.0,
    );
    let rail = |y: i32| block_loft(v(12, 12, length), 3).split(100, 500).closed(CIVIL.accent).at(-115, y, 0);
    block_loft(v(250, 30, length), 8).split(250, 400).closed(MACHINERY) + posts + rail(110) + rail(60)
}

/// The end of the Meridian's bay, facing -Z from the origin: a blast door under a control room.
fn bulkhead(dice: &mut Dice) -> Shape {
    let plates = wall(&lines(&[-1500, 1500], 250), &lines(&[-650, 1300], 250), WALL, |_, _| false).weathered(dice);
    let plates = plates.greebled(dice, 0.5, 90, |at, _| at.x.abs() > 900.0);
    let door =
        leaf(640, 820, NAVY.armour).at(-320, -240, 30).mirrored() + frame(1290, 830, 90, 90, STRIPES).at(0, -240, 0);
    let booth = block_loft(v(1500, 330, 360), 60).split(300, 200).closed(NAVY.hull)
        + sheet(1260, 130, glow(ICE).shaded(0.8)).at(0, 10, 182);
    let mullions = brick(v(22, 140, 14), IRON).repeated(8, v(180, 0, 0)).at(-630, 10, 186);
    let crew = [-470, -130, 260].map(|x| {
        (lathe(8, &[[-60, 22], [0, 20], [8, 8], [14, 12], [32, 11], [38, 0]], glow([0.04, 0.07, 0.12]))
            .turned(-90, 0, 0))
        .scaled(1, 1, 0.2)
        .at(x, -2, 186)
    });
    let signs = lettering("MERIDIAN", 150, [0.95, 0.93, 0.88]).at(0, 430, 6)
        + lettering("^", 230, [1.0, 0.55, 0.15]).at(1080, 330, 60).mirrored();
    (plates + door + (booth + mullions + crew.into_iter().sum()).at(0, 830, 120) + signs).turned(0, 180, 0)
}

/// The clamp that holds a fighter by its back, on rams from the roof.
fn retainer() -> Shape {
    let ram = lathe(10, &[[210, 36], [1900, 36]], plain([0.8, 0.82, 0.86])).turned(-90, 0, 0).at(0, 0, 90);
    let jaw = beam(v(60, 190, 0), v(250, 150, 0), 44, CIVIL.accent)
        + beam(v(250, 160, 0), v(235, 20, 0), 34, CIVIL.accent)
        + block(v(70, 26, 110), 8, IRON).at(228, 10, 0);
    let half = ram + jaw.mirrored().at(0, 0, 80);
    block(v(190, 90, 300), 20, STEEL).at(0, 195, 0) + half.clone() + half.turned(0, 180, 0)
}

/// The ship hangs at the origin, facing either end, over a well with a door at its foot.
pub fn meridian() -> Model {
    let mut model = Model::new("meridian_hangar", 1900);
    let mut dice = Dice::new(4);
    model.ambient = [0.27, 0.26, 0.29];
    let section = Profile::symmetric(&[[1.0, -1.0], [1.0, 0.5], [0.66, 1.0]]);
    let shell = loft(&section, &[[-2700, 1500, 975, 325], [2700, 1500, 975, 325]])
        .split(280, 300)
        .open(WALL)
        .inside_out()
        .without(|at, _| at.y < -640.0);
    let shell =
        shell.painted(MACHINERY, |at, _| at.y > 820.0).painted(NAVY.armour, |at, _| at.y < -350.0).weathered(&mut dice);
    model.add(shell.greebled(&mut dice, 0.35, 110, anywhere));
    let is_well = |x: f32, z: f32| x.abs() < 850.0 && z.abs() < 1100.0;
    let floor = wall(&lines(&[-1500, -850, 850, 1500], 240), &lines(&[-2700, -1100, 1100, 2700], 260), DECK, is_well)
        .weathered(&mut dice);
    let well = shaft(1700, 2200, 650, AMBER).without(|at, normal| at.z < -640.0 && normal.z > 0.9)
        + frame(1700, 2200, 120, 22, STRIPES);
    model.add((floor + well).turned(-90, 0, 0).at(0, -650, 0));

    let rib = [v(1440, -650, 0), v(1440, 790, 0), v(960, 1240, 0), v(0, 1240, 0)];
    let rib: Shape = rib
        .windows(2)
        .map(|pair| {
            block_loft(v(130, 150, (pair[1] - pair[0]).norm() + 60.0), 24)
                .split(200, 300)
                .closed(RIB)
                .placed(pose((pair[0] + pair[1]) / 2.0, facing(pair[1] - pair[0])))
        })
        .sum();
    let lamp = (block(v(70, 90, 470), 14, IRON) + sheet(420, 46, glow(WORK_LIGHT)).turned(0, -90, 0).at(-37, 0, 0))
        .turned(0, 0, 30)
        .at(1400, 700, 450);
    let pipes =
        lathe(8, &lines(&[-2700, 2700], 450).into_iter().map(|z| [z, 34.0]).collect::<Vec<_>>(), STEEL.shaded(1.3))
            .repeated(3, v(0, 85, 0))
            .at(1450, -250, 0);
    let mut half =
        (rib + lamp).repeated(3, v(0, 0, 900)).mirrored().without(|at, _| at.z.abs() < 100.0 && at.x.abs() < 200.0);
    half += bulkhead(&mut dice).at(0, 0, 2700)
        + stores(&mut dice, 5).at(1170, -650, 1350)
        + stores(&mut dice, 4).at(-1150, -650, 1550);
    half += lettering(">>>", 210, [1.0, 0.75, 0.15]).turned(0, 0, 90).turned(-90, 0, 0).at(0, -646, 1850)
        + truss(200, 14, CIVIL.accent).turned(0, 90, 0).at(-1400, 1000, 1380);
    model.add(half.clone() + half.turned(0, 180, 0) + (catwalk(5400.0).at(1340, 130, 0) + pipes).mirrored());

    for (x, z) in [-1200, 1200].into_iter().flat_map(|x| [-2250, -1350, -450, 450, 1350, 2250].map(|z| (x, z))) {
        model.flood(v(x, 600, z), WORK_LIGHT, 0.8, 2500);
    }
    model.flood(v(0, -800, 0), AMBER, 1.6, 2200);
    for end in [-1, 1] {
        model.flood(v(0, 300, end * 2050), ICE, 0.75, 1500);
        model.add(
            block(v(130, 70, 200), 16, IRON).at(0, 640, end * 2540)
                + tank(44, 130, glow(RED).shaded(0.55)).turned(90, 0, 0).at(0, 590, end * 2480),
        );
        model.lamp(v(0, 580, end * 2480), Lamp::marker(RED, 110).lighting(2, 1000).blinking(100, 800, 0));
    }
    for at in [v(1300, -420, 900), v(-1300, -420, -900), v(0, 1100, 1800)] {
        model.lamp(at, Lamp::marker(RED, 34).lighting(1, 1300));
    }

    let door = leaf(2300, 1800, NAVY.armour).turned(0, 0, 90).turned(-90, 0, 0);
    model.door(
        "upper_door",
        v(0, 1330, 0),
        door.clone().turned(0, 0, 180).at(0, 1330, 0),
        50,
        Move::Slide(v(0, 0, -2300)),
    );
    model.door("lower_door", v(0, -1350, 0), door.at(0, -1350, 0), 50, Move::Slide(v(0, 0, 2350)));
    model.part("retainer", V::zeros(), retainer()).track = Some(("deploy", 120.0, Move::Slide(v(0, -480, 0))));
    let holder = model.parts.len() - 1;
    for heading in [0, 180] {
        model.mark("launch", V::zeros(), turn(0, heading, 0)).part = holder;
    }
    model.lamp(v(0, 270, 0), Lamp::marker(RED, 16).lighting(1, 500)).part = holder;
    model
}

/// Half the width and height of the Sovereign's tube. Its steam vents are placed for these.
const TUBE: [f32; 2] = [950.0, 700.0];

/// A ribbed tube with a rail, whose doors are at +Z. The ship waits 4,100 units from them.
pub fn sovereign() -> Model {
    let mut model = Model::new("sovereign_hangar", 1900);
    let mut dice = Dice::new(6);
    model.ambient = [0.2, 0.22, 0.27];
    let [x, y] = TUBE;
    let section = Profile::chamfered(0.2, 0.14);
    let shell = loft(&section, &[[-2600.0, x, y, 0.0], [2600.0, x, y, 0.0]])
        .split(260, 325)
        .closed(WALL)
        .without(|at, _| at.z > 2590.0)
        .inside_out();
    let shell = shell
        .painted(DECK, |at, _| at.y < -690.0)
        .painted(MACHINERY, |at, _| at.y > 690.0)
        .painted(NAVY.armour, |at, _| (-600.0..-200.0).contains(&at.y));
    model.add(shell.weathered(&mut dice).greebled(&mut dice, 0.45, 90, |at, _| at.y > -690.0));

    let hoop = |stations: &[[f32; 4]], paint| loft(&section, stations).split(300, 300).open(paint);
    let rib = hoop(
        &[[60.0, x, y, 0.0], [40.0, x - 80.0, y - 70.0, 0.0], [-40.0, x - 80.0, y - 70.0, 0.0], [-60.0, x, y, 0.0]],
        NAVY.accent.shaded(0.85),
    );
    let lamp = (block(v(50, 520, 70), 10, IRON) + brick(v(24, 470, 40), glow(ICE)).at(-18, 0, -18))
        .at(x - 100.0, 130, -60)
        .mirrored();
    model.add((rib + lamp).repeated(5, v(0, 0, 800)).at(0, 0, -1200));
    let rail = block_loft(v(90, 110, 5000), 16).split(200, 400).closed(STEEL.shaded(1.3)).at(170, -640, 0);
    let guide = brick(v(36, 8, 150), glow(AMBER)).repeated(14, v(0, 0, 340)).at(420, -694, -2200);
    let pipes =
        lathe(8, &lines(&[-2600, 2500], 420).into_iter().map(|z| [z, 28.0]).collect::<Vec<_>>(), STEEL.shaded(1.4))
            .repeated(2, v(0, 75, 0))
            .at(x - 50.0, -330, 0);
    model.add((rail + guide + pipes + beam(v(170, -620, -1500), v(90, -60, -1560), 60, CIVIL.accent)).mirrored());
    model.add(
        lettering(">>>", 170, [1.0, 0.75, 0.15])
            .turned(0, 0, -90)
            .turned(-90, 0, 0)
            .repeated(3, v(0, 0, 1100))
            .at(0, -696, -300),
    );
    for (vent, side) in [(779.0, 1.0), (-935.0, -1.0)] {
        model.add(
            lathe(8, &[[-200, 60], [-30, 60], [0, 40], [-20, 0]], RIB).turned(0, -90.0 * side, 0).at(vent, 600, 40),
        );
        let sign = lettering("SOVEREIGN", 52, [0.12, 0.16, 0.24]).turned(0, -90.0 * side, 0);
        model.add(sign.at(side * (x - 70.0), 60, 10));
    }
    model.add(frame(2.0 * x - 260.0, 2.0 * y - 220.0, 130, 50, STRIPES).turned(0, 180, 0).at(0, 0, 2440));

    for z in [-2000, -1200, -400, 400, 1200, 2000] {
        for x in [-700, 700] {
            model.flood(v(x, 130, z - 160), [0.8, 0.9, 1.0], 0.62, 1700);
        }
    }
    model.flood(v(0, 0, 1900), AMBER, 0.8, 1600);
    for (door, side) in [("door1", 1.0), ("door2", -1.0)] {
        let middle = v(side * x / 2.0, 0, 2530);
        let panel = leaf(x, 2.0 * y, NAVY.armour).scaled(side, 1, 1)
            + lettering("^", 230, [1.0, 0.55, 0.15]).at(-side * 60.0, 0, 60);
        model.door(door, middle, panel.turned(0, 180, 0).at(middle.x, 0, middle.z), 50, Move::Slide(v(side * x, 0, 0)));
        model.lamp(v(side * 560.0, 540, 2330), Lamp::marker(RED, 60).lighting(2, 800).blinking(100, 800, 0));
    }
    model
}
