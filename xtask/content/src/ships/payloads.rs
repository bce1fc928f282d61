//! The small things that other ships carry.

use super::fighters::SMALL_CRAFT_LIGHT;
use crate::kit::*;

fn small(name: &str) -> Model {
    Model { ambient: SMALL_CRAFT_LIGHT, ..Model::new(name, 900) }
}

pub fn torpedo() -> Model {
    let mut model = small("torpedo");
    let body = lathe(
        12,
        &[[-340, 38], [-270, 54], [120, 54], [170, 54], [290, 54], [350, 38], [385, 14], [390, 0]],
        STEEL.shaded(1.2),
    );
    let body = body
        .painted(CIVIL.accent, |at, _| (120.0..170.0).contains(&at.z))
        .painted(RAIDERS.armour.shaded(1.3), |at, _| at.z > 290.0);
    model.add(
        body + wing(&[[40, 0, -330, -170, 10], [125, 0, -360, -290, 5]], 200, NAVY.armour).ringed(4).turned(0, 0, 45),
    );
    model.engines(v(0, 0, -385), 38, [1.0, 0.7, 0.35]);
    model
}

pub fn missile() -> Model {
    let mut model = small("missile");
    let body = lathe(8, &[[-130, 0], [-130, 15], [70, 17], [90, 17], [125, 9], [140, 0]], CIVIL.hull);
    let fins = wing(&[[12, 0, -125, -60, 4], [48, 0, -135, -112, 2]], 200, NAVY.armour).ringed(4).turned(0, 0, 45);
    model.add(body.painted(NAVY.accent, |at, _| (70.0..90.0).contains(&at.z)) + fins);
    model
}

pub fn mine() -> Model {
    let mut model = small("mine");
    let shell = lathe(10, &[[-150, 0], [-110, 105], [-25, 150], [25, 150], [110, 105], [150, 0]], STEEL.shaded(0.8));
    let horn = barb(150, 40, IRON).at(0, 0, 125);
    let horns = horn.clone().turned(50, 0, 0).ringed(5) + horn.turned(130, 0, 0).ringed(5).turned(0, 0, 36);
    model.add(shell.painted(glow(RED), |at, _| at.z.abs() < 25.0) + horns);
    model
}

/// Scraps of a ship, each a part that is drawn by itself.
pub fn debris() -> Model {
    let mut model = small("debris");
    let mut dice = Dice::new(77);
    let scorched = panels([0.42, 0.4, 0.38]);
    let mut plate = |ribs: [[i32; 5]; 3]| {
        wing(&ribs, 60, scorched).bent(|at| at + V::y() * at.x * at.x / 220.0).weathered(&mut dice)
    };
    model.add(plate([[-70, 0, -20, 30, 8], [-10, 0, -60, 50, 10], [60, 0, -10, 15, 6]]));
    model.part("plate", V::zeros(), plate([[-50, 0, -70, -30, 6], [10, 0, -40, 70, 9], [45, 0, 20, 45, 6]]));
    model.part("girder", V::zeros(), truss(34, 4, STEEL.shaded(0.7)).at(0, 0, -70).each(|face| face.fine = false));
    model.part("pump", V::zeros(), block(v(60, 45, 80), 10, MACHINERY) + beam(v(10, 0, 20), v(35, 50, 75), 12, IRON));
    model
}

/// Its wings lie folded along its sides, and its dish against its nose, until `deploy` plays.
pub fn satellite() -> Model {
    let mut model = small("satellite");
    let foil = panels([0.95, 0.72, 0.25]);
    let body = lathe(8, &[[-400, 0], [-400, 150], [-330, 200], [150, 200], [200, 170], [330, 170], [330, 0]], foil)
        .painted(CIVIL.hull, |at, _| at.z > 150.0);
    model.add(
        body + tank(60, 330, STEEL.shaded(1.4)).at(0, 220, -100).ringed(2)
            + mast(420).turned(0, 0, 180).at(0, -170, 250),
    );
    model.engines(v(0, 0, -470), 60, CIVIL.exhaust);
    for (wing, side) in [("port_wing", 1.0), ("starboard_wing", -1.0)] {
        let hinge = v(side * 215.0, 0, -330);
        let panel =
            brick(v(10, 440, 340), Paint::new(Material::Cells, [1.0; 3])).repeated(3, v(0, 0, 360)).at(0, 0, 290)
                + beam(V::zeros(), v(0, 0, 1180), 20, STEEL);
        model.part(wing, hinge, panel.at(hinge.x, 0, hinge.z)).track =
            Some(("deploy", 200.0, Move::Swing(v(0, 90.0 * side, 0))));
    }
    let hinge = v(0, 0, 330);
    model.part("dish", hinge, dish(150).turned(90, 0, 0).at(0, 0, 360)).track =
        Some(("deploy", 200.0, Move::Swing(v(-50, 0, 0))));
    model.strobe(v(0, -600, 250), 22);
    model
}

pub fn escape_pod() -> Model {
    let mut model = small("escape_pod");
    let shell = lathe(
        14,
        &[[-190, 0], [-190, 130], [-140, 225], [-50, 255], [20, 245], [130, 185], [200, 110], [225, 0]],
        CIVIL.hull,
    );
    let shell = shell
        .painted(NAVY.accent, |at, _| (-140.0..20.0).contains(&at.z))
        .painted(GLASS, |at, _| at.z > 130.0 && at.y > 0.0)
        .painted(MACHINERY, |at, _| at.z < -140.0);
    model.add(shell + block(v(60, 50, 110), 12, STEEL).at(0, 255, -50).ringed(4).turned(0, 0, 45));
    model.engines(v(0, 0, -250), 75, CIVIL.exhaust);
    model.lamp(v(0, 270, 0), Lamp::marker(AMBER, 40).blinking(100, 500, 0));
    model.mark("eye", v(0, 60, 150), Turn::identity());
    model
}

pub fn lifeboat() -> Model {
    let mut model = small("lifeboat");
    let mut dice = Dice::new(61);
    let stations = [
        [-260, 170, 120, 0],
        [-190, 250, 175, 0],
        [330, 250, 175, 0],
        [420, 235, 165, -4],
        [600, 160, 105, -30],
        [680, 70, 40, -55],
    ];
    let hull = loft(&Profile::chamfered(0.4, 0.5).bevelled(0.25), &stations)
        .split(200, 260)
        .closed(NAVY.accent)
        .painted(CIVIL.hull, |_, normal| normal.y > 0.5);
    let hull = hull
        .painted(GLASS, |at, normal| (420.0..600.0).contains(&at.z) && normal.y > 0.4)
        .painted(MACHINERY, |at, _| at.z < -190.0)
        .weathered(&mut dice);
    model.add(
        hull.windowed(&mut dice, 1.0, 60, CIVIL.lights, |_, normal| normal.x.abs() > 0.98)
            + tank(48, 520, STEEL.shaded(1.4)).at(215, -150, 70).mirrored(),
    );
    model.engines(v(95, 0, -330), 62, CIVIL.exhaust);
    model.lamp(v(0, 200, 100), Lamp::marker(AMBER, 40).blinking(100, 500, 0));
    model.mark("eye", v(0, 90, 500), Turn::identity());
    model
}
