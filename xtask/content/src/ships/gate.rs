//! The gate: a ring station, through whose middle a tunnel opens.

use crate::kit::{dress::*, *};

/// The radius of the opening, which is a little more than that of the tunnel's mouth.
const OPENING: i32 = 14_600;
const PYLONS: i32 = 6;
const FIELD: Colour = [0.4, 0.7, 1.0];

/// A ring that faces +Z, with six pylons round it and a rotor on each face.
pub fn build() -> Model {
    let mut model = Model::new("gate", 7000);
    let mut dice = Dice::new(83);
    model.add(ring(&mut dice) + pylon(&mut dice).ringed(PYLONS) + machinery().turned(0, 0, 30).ringed(PYLONS));
    for (name, z) in [("rotor_front", 1900), ("rotor_back", -1900)] {
        // A part swivels about its own Y, which is laid along the tunnel.
        model.part(name, v(0, 0, z), rotor().at(0, 0, z)).turn = turn(90, 0, 0);
    }
    for pylon in 0..PYLONS {
        let round = turn(0, 0, 360 * pylon / PYLONS);
        model.chaser(round * v(0, 21_300, 3000), round * v(0, 18_500, 9200), 4, 330);
        model.strobe(round * v(0, 24_600, -900), 300);
        model.flood(round * v(0, 13_000, 2500), FIELD, 0.9, 11_000);
    }
    model
}

fn ring(dice: &mut Dice) -> Shape {
    let section = [
        [-1300, OPENING + 500],
        [-1500, 17_000],
        [-1500, 18_300],
        [-700, 19_300],
        [700, 19_300],
        [1500, 18_300],
        [1500, 17_000],
        [1300, OPENING + 500],
        [500, OPENING],
        [-500, OPENING],
        [-1300, OPENING + 500],
    ];
    let is_outer = |at: V, normal: V| normal.dot(&at) > 0.3 * at.norm();
    let body = lathe(48, &section, NAVY.hull)
        .painted(NAVY.armour, |at, _| at.xy().norm() > 18_400.0)
        .painted(MACHINERY, |at, _| at.xy().norm() < 16_900.0)
        .weathered(dice)
        .windowed(dice, 0.5, 170, NAVY.lights, |at, normal| normal.z.abs() > 0.9 && at.xy().norm() > 17_000.0)
        .greebled(dice, 0.5, 380, is_outer);
    body + lathe(48, &[[160, OPENING - 40], [-160, OPENING - 40]], glow(FIELD))
}

/// It grips the top of the ring, and reaches forward to an emitter.
fn pylon(dice: &mut Dice) -> Shape {
    let stations = [
        [-5200, 500, 700, 19_900],
        [-3000, 1500, 2000, 19_900],
        [2600, 1500, 2000, 19_600],
        [5200, 1000, 1100, 19_000],
        [9200, 380, 420, 17_900],
    ];
    let arm = loft(&Profile::chamfered(0.35, 0.3), &stations)
        .split(1300, 1500)
        .closed(NAVY.hull)
        .painted(NAVY.accent, |at, _| (2600.0..4200.0).contains(&at.z))
        .painted(NAVY.armour, |at, _| at.z < -3000.0)
        .weathered(dice)
        .armoured(dice, 0.3, 90, anywhere);
    let emitter = tank(330, 1700, glow(FIELD)).at(0, 17_800, 9500)
        + beam(v(0, 17_500, 2900), v(0, 17_350, 8800), 150, glow(FIELD));
    arm + emitter + radiator(v(2200, 2300, 3600), STEEL).at(0, 21_800, -900)
}

/// The tanks that lie on the rim between two pylons.
fn machinery() -> Shape {
    let tanks = tank(620, 5200, CIVIL.accent).turned(0, 90, 0).repeated(2, v(0, 0, 1300)).at(0, 19_800, -650);
    tanks + block(v(500, 1500, 3000), 120, STEEL).repeated(2, v(3000, 0, 0)).at(-1500, 19_700, 0)
}

/// A thin ring of coils.
fn rotor() -> Shape {
    let hoop = lathe(36, &[[-200, 15_300], [-200, 16_200], [200, 16_200], [200, 15_300], [-200, 15_300]], IRON);
    let coil = block(v(1900, 1500, 760), 160, NAVY.armour) + brick(v(1300, 260, 820), glow(FIELD)).at(0, -300, 0);
    hoop + coil.at(0, 15_750, 0).ringed(18)
}
