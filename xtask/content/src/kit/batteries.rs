//! The heavy fittings of a warship: beam emitters, flak mounts and a hangar. Each is a part that can be shot off.

use super::*;

/// What stands on a mount.
#[derive(Clone, Copy)]
pub enum Battery {
    /// An emitter of beams against warships.
    Beam,
    /// A small emitter, of beams against fighters.
    Hunter,
    Flak,
}

/// Where a fitting stands: on top of the hull or beneath it, at an X and a Z.
#[derive(Clone, Copy)]
pub enum Berth {
    Top(i32, i32),
    Under(i32, i32),
}

/// A mount's pieces at a width of 1, upright and facing +Z.
struct Mount {
    /// What its parts are called, before their numbers.
    word: &'static str,
    /// What turns.
    house: Shape,
    /// What also pitches, about the origin.
    barrels: Shape,
    /// The height of the barrels' pivot.
    height: f32,
    muzzles: Vec<V>,
}

/// A glowing core in a stack of coils, held in a yoke, with three prongs round its lens.
fn emitter(word: &'static str, livery: &Livery) -> Mount {
    let cheek =
        loft(&Profile::chamfered(0.3, 0.3), &[[0.1, 0.08, 0.4, 0.0], [0.62, 0.07, 0.24, 0.0], [0.84, 0.05, 0.14, 0.0]]);
    let turntable = lathe(10, &[[0.1, 0.52], [0.2, 0.48], [0.2, 0.0]], livery.armour);
    let house = (turntable + cheek.closed(livery.hull).at(0.38, 0, 0).mirrored()).turned(-90, 0, 0);
    let breech = lathe(8, &[[-0.55, 0.0], [-0.55, 0.2], [-0.4, 0.32], [0.12, 0.32], [0.2, 0.18]], livery.armour);
    let core = lathe(8, &[[0.2, 0.17], [0.78, 0.17], [0.9, 0.0]], glow(livery.exhaust));
    let coil = lathe(8, &[[0.0, 0.17], [0.0, 0.26], [0.08, 0.26], [0.08, 0.17]], STEEL.shaded(0.6));
    let prong = barb(1.15, 0.17, livery.accent).turned(5, 0, 0).at(0, 0.31, 0.1).ringed(3);
    let barrels = breech + core + coil.repeated(3, v(0, 0, 0.18)).at(0, 0, 0.28).fine() + prong;
    Mount { word, house, barrels, height: 0.64, muzzles: vec![v(0, 0, 1.0)] }
}

/// Four stubby barrels, in pairs on each side of a drum.
fn flak(livery: &Livery) -> Mount {
    let house =
        lathe(8, &[[0.1, 0.46], [0.24, 0.42], [0.3, 0.24], [0.7, 0.2], [0.76, 0.0]], livery.hull).turned(-90, 0, 0);
    let barrel = lathe(6, &[[0.3, 0.06], [0.8, 0.055], [0.84, 0.09], [1.0, 0.09], [1.0, 0.0]], STEEL.shaded(0.6));
    let pair = block(v(0.28, 0.42, 0.7), 0.05, livery.accent) + barrel.repeated(2, v(0, 0.22, 0)).at(0, -0.11, 0);
    let muzzles = vec![v(0.35, 0.11, 1.05), v(-0.35, -0.11, 1.05), v(-0.35, 0.11, 1.05), v(0.35, -0.11, 1.05)];
    Mount { word: "flak", house, barrels: pair.at(0.35, 0, 0).mirrored(), height: 0.52, muzzles }
}

impl Model {
    /// The pose of something that stands upright on the hull, or hangs beneath it.
    fn standing(&self, berth: Berth) -> Pose {
        match berth {
            Berth::Top(x, z) => pose(self.top(x, z), Turn::identity()),
            Berth::Under(x, z) => pose(self.underside(x, z), turn(0, 0, 180)),
        }
    }

    /// Turrets of one kind and of about this width, numbered in this order.
    pub fn batteries(&mut self, kind: Battery, size: i32, livery: &Livery, berths: &[Berth]) {
        for &berth in berths {
            let Mount { word, house, barrels, height, muzzles } = match kind {
                Battery::Beam => emitter("beam", livery),
                Battery::Hunter => emitter("hunter", livery),
                Battery::Flak => flak(livery),
            };
            let foot = self.standing(berth);
            let pivot = foot * pose(V::y() * height * size.get(), Turn::identity());
            let sized = |shape: Shape| shape.scaled(size, size, size);
            let barbette = lathe(10, &[[-0.6, 0.66], [0.1, 0.58], [0.1, 0.0]], STEEL.shaded(0.7)).turned(-90, 0, 0);
            self.add(sized(barbette).placed(foot));

            let name = self.next_name(word);
            self.part(&name, foot.translation.vector, sized(house).placed(foot)).turn = foot.rotation;
            let parent = self.parts.len() - 1;
            let part = self.part(format!("{name}.barrels"), pivot.translation.vector, sized(barrels).placed(pivot));
            part.turn = foot.rotation;
            part.parent = Some(parent);
            for muzzle in muzzles {
                let at = pivot.translation.vector + foot.rotation * muzzle * size.get();
                self.mark("muzzle", at, foot.rotation).part = parent + 1;
            }
        }
    }

    /// The part `hangar`: a shed of about this width, with a lit mouth at each end.
    pub fn hangar(&mut self, berth: Berth, size: i32, livery: &Livery) {
        let section = Profile::symmetric(&[[1.0, -1.0], [1.0, 0.5], [0.8, 1.0]]);
        let shed = loft(&section, &[[-0.6, 0.5, 0.34, 0.1], [0.6, 0.5, 0.34, 0.1]])
            .split(0.4, 0.3)
            .closed(livery.hull)
            .painted(livery.armour, |_, normal| normal.y > 0.3);
        let bars = brick(v(0.03, 0.24, 0.02), IRON).repeated(3, v(0.18, 0, 0)).at(-0.18, 0, 0.01);
        let mouth = sheet(0.72, 0.24, glow(livery.lights).shaded(0.8)).at(0, 0, 0.005)
            + frame(0.72, 0.24, 0.05, 0.06, STRIPES)
            + bars;
        let mouth = mouth.at(0, 0.22, 0.6);
        let foot = self.standing(berth);
        let whole = (shed + mouth.clone() + mouth.turned(0, 180, 0)).scaled(size, size, size);
        self.piece_named("hangar", whole.placed(foot));
    }
}
