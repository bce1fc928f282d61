//! The ships that carry goods and people.

use crate::kit::{dress::*, *};

/// A tug whose open spine carries four satellites, two to a side.
pub fn courier() -> Model {
    let mut model = Model::new("courier", 3200);
    let mut dice = Dice::new(51);
    model.ambient = [0.18, 0.19, 0.21];
    let rounded = Profile::chamfered(0.45, 0.45).bevelled(0.25);
    let cab = loft(
        &rounded,
        &[
            [2300, 520, 480, 0],
            [2700, 850, 700, 0],
            [3500, 850, 700, 0],
            [3800, 840, 680, 0],
            [4600, 640, 480, -110],
            [5000, 300, 200, -240],
        ],
    )
    .split(450, 500)
    .closed(CIVIL.hull);
    let cab = cab
        .painted(CIVIL.armour, |_, normal| normal.y < -0.5)
        .painted(CIVIL.accent, |at, _| (3500.0..3800.0).contains(&at.z))
        .weathered(&mut dice);
    let cab = cab
        .windowed(&mut dice, 0.9, 90, CIVIL.lights, |at, normal| normal.x.abs() > 0.9 && at.z > 3800.0)
        .greebled(&mut dice, 1.0, 130, level);
    model.add(
        cab.flanked(0, 3100, 5, &lettering("K-9", 230, [0.08, 0.3, 0.35]))
            + bridge(1150, &CIVIL).at(0, 700, 3700)
            + dish(300).at(0, 700, 2950)
            + mast(900).at(250, 900, 3550),
    );
    model.add(truss(700, 7, CIVIL.accent).at(0, 0, -2500) + tank(230, 4600, STEEL).at(0, 0, 0));

    let drive =
        loft(&rounded, &[[-4300, 800, 600, 0], [-3900, 1000, 750, 0], [-2800, 1000, 750, 0], [-2300, 550, 500, 0]])
            .split(450, 500)
            .closed(CIVIL.armour);
    let drive = drive
        .painted(MACHINERY, |at, _| at.z < -3900.0)
        .weathered(&mut dice)
        .armoured(&mut dice, 0.5, 25, anywhere)
        .greebled(&mut dice, 1.2, 140, level);
    let fins = wing(&[[700, 0, -4000, -2900, 50], [2300, 0, -4100, -3300, 30]], 400, MACHINERY.shaded(1.3));
    model.add(drive + (tank(420, 1700, CIVIL.hull).at(1250, -200, -3300) + fins.turned(0, 0, 50)).mirrored());
    model.engines(v(430, 0, -4800), 380, CIVIL.exhaust);
    for (z, side) in [1150, -1150].into_iter().flat_map(|z| [(z, -1), (z, 1)]) {
        let collar = lathe(10, &[[0, 330], [200, 300], [200, 200], [120, 0]], STEEL)
            + brick(v(60, 40, 520), CIVIL.accent).at(0, 300, 330).ringed(2);
        model.add(collar.turned(0, 90 * side, 0).at(340 * side, 0, z));
        model.mark("launch", v(980 * side, 0, z), turn(0, 90 * side, 0));
    }
    model.running_lights(v(1480, 1770, -3700), 45);
    model.strobe(v(0, -240, 5030), 45);
    model
}

/// A passenger ship: a long white hull with terraces and domes, and seven pod ports down each side.
pub fn liner() -> Model {
    let mut model = Model::new("liner", 8000);
    let mut dice = Dice::new(57);
    model.ambient = [0.17, 0.18, 0.2];
    let belly = Profile::symmetric(&[
        [0.25, -1.0],
        [0.62, -0.85],
        [0.88, -0.52],
        [1.0, -0.14],
        [1.0, 0.14],
        [0.95, 0.42],
        [0.78, 0.72],
        [0.5, 0.94],
        [0.2, 1.0],
    ]);
    let stations = [
        [-16000, 1700, 1400, 0],
        [-13500, 2700, 2200, 0],
        [-9000, 3200, 2600, 0],
        [8000, 3200, 2600, 0],
        [11500, 2800, 2250, -60],
        [14500, 2000, 1600, -200],
        [17000, 950, 750, -400],
        [18000, 150, 150, -500],
    ];
    let hull = loft(&belly, &stations)
        .split(1200, 1900)
        .closed(CIVIL.hull)
        .painted(CIVIL.armour, |at, normal| normal.y < -0.45 || at.z > 17_000.0);
    let hull = hull
        .painted(CIVIL.accent, |at, normal| normal.x.abs() > 0.9 && normal.y.abs() < 0.06 && at.z.abs() < 11_000.0)
        .painted(MACHINERY, |at, _| at.z < -15_900.0)
        .weathered(&mut dice)
        .smooth(35);
    let hull = hull.windowed(&mut dice, 0.95, 150, CIVIL.lights, |at, normal| {
        (0.08..0.7).contains(&normal.y.abs()) && normal.y > -0.45 && at.z < 9000.0
    });
    model.add(hull.flanked(600, 12_900, 60, &lettering("ALCYONE", 400, [0.08, 0.3, 0.35])));
    model.add(storey(
        &[[-12000, 1200, 150, 2200], [-10000, 1900, 600, 2800], [6000, 1900, 600, 2800], [10500, 1100, 150, 2200]],
        &CIVIL,
        &mut dice,
    ));
    let arc: Vec<[f32; 2]> = (0..=5)
        .map(|step| (step as f32 * 0.314).sin_cos())
        .map(|(sine, cosine)| [sine * 800.0, cosine * 1150.0])
        .collect();
    let dome = lathe(14, &arc, Paint::new(Material::Glass, [0.16, 0.5, 0.5]))
        + lathe(14, &[[-150, 1280], [70, 1250], [70, 1150]], CIVIL.hull);
    model.add(
        dome.turned(-90, 0, 0).repeated(3, v(0, 0, 3700)).at(0, 3500, -5600)
            + bridge(3000, &CIVIL).at(0, 3450, 5200)
            + mast(2200).at(0, 4000, 4700),
    );

    let ring = lathe(
        32,
        &[[-900, 6200], [-1100, 6700], [-700, 7100], [700, 7100], [1100, 6700], [900, 6200], [-900, 6200]],
        CIVIL.hull,
    )
    .painted(CIVIL.armour, |at, normal| normal.dot(&at) < 0.0);
    let spokes =
        wing(&[[2000, 0, -1200, 1500, 420], [6300, 0, -600, 500, 260]], 1500, CIVIL.hull).ringed(3).turned(0, 0, 90);
    model.add(
        (ring.weathered(&mut dice).windowed(&mut dice, 1.0, 150, CIVIL.lights, |at, normal| normal.dot(&at) > 6900.0)
            + spokes)
            .at(0, 0, -11_500),
    );
    model.engines(v(0, 0, -17_700), 1300, CIVIL.exhaust);
    model.running_lights(v(7200, 0, -11_500), 170);
    model.strobe(v(0, -500, 18_100), 150);
    // Each side's gates run so that its pods curve apart.
    for gate in 0..14 {
        let (side, z) = if gate < 7 { (-1, 6000 - 2000 * gate) } else { (1, 2000 * gate - 20_000) };
        let port = lathe(12, &[[-60, 430], [110, 400], [110, 320], [20, 300], [20, 0]], STEEL.shaded(0.8))
            + lathe(12, &[[112, 365], [112, 335]], glow(AMBER));
        model.add(port.turned(0, 90 * side, 0).at(3200 * side, 0, z));
        model.mark("launch", v(3460 * side, 0, z), turn(0, 90 * side, 0));
    }
    model
}
