//! The raiders' line of battle, and the satellites that guard it.

use super::raiders::{BONE, plated, ridged};
use crate::kit::*;

/// A cruiser like a spearhead, with its drives on two swept fins.
pub fn marauder() -> Model {
    let mut model = Model::new("marauder", 7000);
    let mut dice = Dice::new(41);
    let stations = [
        [-11000, 2200, 1500, 0],
        [-9000, 3400, 2100, 0],
        [-1000, 3900, 2000, 0],
        [8000, 1900, 1100, -200],
        [13500, 300, 250, -500],
    ];
    model.add(plated(&ridged(), &stations, &mut dice) + barb(5200, 900, RAIDERS.accent).at(0, -500, 12_000));
    model.add(lettering("*", 1200, BONE).at(0, 0, 130).placed(model.parts[0].shape.probe(v(0, 1e4, 7000), -V::y())));
    for z in [3500, -500] {
        model.turret(model.top(0, z), turn(0, 0, 0), 1400, 3, RAIDERS.hull);
    }
    for z in [2000, -6000] {
        model.turret(model.underside(0, z), turn(0, 0, 180), 1200, 2, RAIDERS.hull);
    }
    let tower = [[-9000, 700, 200, 2200], [-8200, 1200, 700, 2800], [-5200, 1000, 700, 2800], [-3200, 600, 200, 2000]];
    model.add(
        storey(&tower, &RAIDERS, &mut dice) + bridge(2600, &RAIDERS).at(0, 3600, -6400) + mast(3000).at(0, 4100, -7000),
    );
    let fin = wing(&[[2500, 0, -7500, -500, 900], [7600, -1300, -11000, -7000, 500]], 1300, RAIDERS.hull)
        .painted(RAIDERS.armour, |_, normal| normal.y > 0.8)
        .weathered(&mut dice);
    let nacelle = plated(
        &ridged(),
        &[[-3500, 900, 900, 0], [-2500, 1200, 1200, 0], [1500, 1100, 1000, 0], [3500, 400, 400, 0]],
        &mut dice,
    ) + barb(5500, 800, RAIDERS.armour).at(0, 0, 3000);
    model.add((fin + nacelle.at(7900, -1300, -9000)).mirrored());
    model.engines(v(7900, -1300, -13_400), 750, RAIDERS.exhaust);
    model.engines(v(0, 0, -12_600), 1300, RAIDERS.exhaust);
    model.running_lights(v(9150, -1300, -9000), 150);
    model.batteries(Battery::Beam, 1700, &RAIDERS, &[Top(0, 9800), Under(0, 6500)]);
    model.batteries(Battery::Hunter, 900, &RAIDERS, &[Top(0, -10_000)]);
    model.batteries(Battery::Flak, 1000, &RAIDERS, &[Top(0, -2600), Under(0, -2000)]);
    model
}

/// A battleship built round one gun, whose bore opens between two jaws.
pub fn leviathan() -> Model {
    let mut model = Model::new("leviathan", 10_000);
    let mut dice = Dice::new(43);
    let stations = [
        [-31000, 5500, 3600, 0],
        [-27000, 8600, 5200, 0],
        [-12000, 9200, 5200, 0],
        [-5000, 6400, 4200, 0],
        [12000, 5600, 3700, 0],
        [18000, 4200, 3000, 0],
    ];
    model.add(plated(&ridged(), &stations, &mut dice));
    for z in [11_000, 5000, -1000] {
        model.turret(model.top(0, z), turn(0, 0, 0), 2500, 3, RAIDERS.hull);
    }
    model.turrets(model.top(5600, -20_000), [0; 3], 1700, 2, RAIDERS.hull);
    for z in [6000, -8000, -22_000] {
        model.turret(model.underside(0, z), turn(0, 0, 180), 1900, 2, RAIDERS.hull);
    }
    for x in [4300, -4300] {
        model.generator(model.top(x, -11_000), 1100, &RAIDERS);
    }
    let jaw = [[2000, 900, 1500, 0], [8000, 2300, 3300, 0], [22000, 2300, 3000, 0], [33000, 500, 900, 0]];
    let jaw = plated(&ridged(), &jaw, &mut dice).at(6300, 0, 0)
        + barb(8000, 1500, RAIDERS.accent).at(6300, 0, 31_000)
        + brick(v(160, 500, 9000), glow(RAIDERS.exhaust)).at(4050, 0, 22_000)
        + barb(13_000, 2600, RAIDERS.armour).turned(-12, 155, 0).at(8000, 1000, -19_000);
    let coil = lathe(16, &[[0, 2500], [0, 3000], [700, 3000], [700, 2500]], RAIDERS.armour)
        + lathe(16, &[[700, 2600], [1300, 2600]], glow(RAIDERS.exhaust));
    let bore = lathe(16, &[[17000, 2500], [25000, 2500], [25400, 2100], [19000, 1900]], STEEL.shaded(0.6))
        + lathe(16, &[[19000, 1900], [19000, 0]], glow([1.0, 0.7, 0.3]))
        + coil.repeated(4, v(0, 0, 1700)).at(0, 0, 18_200);
    let castle =
        [[-26000, 2000, 300, 5200], [-24500, 3000, 1500, 6400], [-16000, 2600, 1500, 6400], [-12000, 1400, 300, 5000]];
    let keep =
        [[-23500, 1200, 200, 8000], [-22500, 1800, 1100, 8900], [-19000, 1500, 1100, 8900], [-17000, 900, 200, 7900]];
    model.add(jaw.mirrored() + bore + storey(&castle, &RAIDERS, &mut dice) + storey(&keep, &RAIDERS, &mut dice));
    model.add(
        bridge(5200, &RAIDERS).at(0, 10_200, -20_200)
            + mast(6000).at(900, 11_000, -21_500)
            + mast(4200).at(-1000, 11_000, -21_200),
    );
    model.engines(v(3600, 0, -33_400), 1900, RAIDERS.exhaust);
    model.engines(v(0, 800, -33_600), 1500, RAIDERS.exhaust);
    model.mark("launch", v(0, 0, 24_000), Turn::identity());
    model.flood(v(0, 0, 27_000), RAIDERS.lights, 1.6, 7000);
    model.running_lights(v(9300, 0, -14_000), 230);
    model.batteries(
        Battery::Beam,
        3000,
        &RAIDERS,
        &[Top(6300, 19_000), Under(6300, 19_000), Top(-6300, 19_000), Under(-6300, 19_000)],
    );
    model.batteries(Battery::Hunter, 1300, &RAIDERS, &[Top(0, -28_500), Under(0, 13_000)]);
    model.batteries(
        Battery::Flak,
        1400,
        &RAIDERS,
        &[Top(0, -6500), Under(0, -1000), Top(0, 15_800), Under(0, -28_000)],
    );
    model.hangar(Under(0, -15_000), 4600, &RAIDERS);
    model
}

/// The battleship's bomb: a caged core on one drive.
pub fn planet_buster() -> Model {
    let mut model = Model::new("planet_buster", 2500);
    let outline = [
        [-2400, 0],
        [-2400, 600],
        [-1500, 1100],
        [-700, 1250],
        [-650, 950],
        [650, 950],
        [700, 1250],
        [1700, 1000],
        [2700, 0],
    ];
    let body = lathe(14, &outline, RAIDERS.hull)
        .painted(glow([1.0, 0.5, 0.9]), |at, _| at.z.abs() < 640.0)
        .painted(RAIDERS.armour, |at, _| at.z > 700.0);
    let cage = brick(v(180, 260, 1700), STEEL).at(0, 1150, 0)
        + barb(1900, 420, RAIDERS.accent).turned(-150, 0, 0).at(0, 900, -1300);
    model.add(body + cage.ringed(6));
    model.engines(v(0, 0, -2900), 480, [1.0, 0.5, 0.9]);
    model.flood(v(0, 0, 0), [1.0, 0.5, 0.9], 1.5, 6000);
    model
}

/// A drum with four vanes, and a turret at each end. One with missiles has their tubes round its waist.
pub fn sentry(has_missiles: bool) -> Model {
    let mut model = Model::new(if has_missiles { "missile_sentry" } else { "sentry" }, 2000);
    let drum = lathe(
        8,
        &[[-700, 0], [-700, 520], [-420, 820], [-90, 820], [90, 820], [420, 820], [700, 520], [700, 0]],
        RAIDERS.hull,
    )
    .painted(RAIDERS.armour, |at, _| at.z.abs() > 420.0)
    .painted(glow(RAIDERS.lights), |at, _| at.z.abs() < 80.0);
    let mut vane = brick(v(620, 1300, 30), Paint::new(Material::Cells, [1.0; 3])).at(0, 1750, 0)
        + beam(v(0, 700, 0), v(0, 2450, 0), 70, STEEL);
    if has_missiles {
        let tube = lathe(6, &[[-520, 0], [-520, 130], [420, 130], [620, 0]], RAIDERS.accent);
        vane += tube.repeated(2, v(280, 0, 0)).at(-140, 1000, 0).turned(0, 0, 45);
    }
    model.add((drum + vane.ringed(4)).turned(-90, 0, 0));
    model.turret(v(0, 700, 0), turn(0, 0, 0), 720, 2, RAIDERS.hull);
    model.turret(v(0, -700, 0), turn(0, 0, 180), 720, 2, RAIDERS.hull);
    model.running_lights(v(2480, 0, 0), 70);
    model
}
