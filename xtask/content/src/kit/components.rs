//! The pieces of a warship that move or can be shot off. Each is a part of its own.

use super::*;

impl Model {
    /// Where the top of the hull is, so far.
    pub fn top(&self, x: impl Number, z: impl Number) -> V {
        self.parts[0].shape.probe(v(x, 1e5, z), -V::y()).translation.vector
    }

    /// Where its underside is.
    pub fn underside(&self, x: impl Number, z: impl Number) -> V {
        self.parts[0].shape.probe(v(x, -1e5, z), V::y()).translation.vector
    }

    /// A gun house of about this width that stands on a point. Unturned, it is upright and faces the nose.
    pub fn turret(&mut self, at: V, turn: Turn, size: impl Number, barrels: i32, paint: Paint) {
        let size = size.get();
        let name = self.next_name("turret");
        let placed = |shape: Shape| shape.scaled(size, size, size).placed(pose(at, turn));
        self.add(placed(lathe(10, &[[-0.3, 0.62], [0.1, 0.58], [0.1, 0.0]], STEEL.shaded(0.7)).turned(-90, 0, 0)));
        let stations =
            [[-0.6, 0.36, 0.12, 0.26], [-0.45, 0.5, 0.19, 0.29], [0.25, 0.5, 0.19, 0.29], [0.6, 0.36, 0.08, 0.2]];
        let house = loft(&Profile::symmetric(&[[1.0, -1.0], [1.0, 0.1], [0.68, 1.0]]), &stations).closed(paint);
        self.part(&name, at, placed(house)).turn = turn;

        let barrel =
            lathe(6, &[[0.0, 0.075], [0.85, 0.07], [0.87, 0.042], [1.6, 0.036], [1.6, 0.0]], STEEL.shaded(0.6));
        let first = v(-0.105 * (barrels - 1) as f32, 0.3, 0);
        let parent = self.parts.len() - 1;
        let battery = placed(barrel.repeated(barrels, v(0.21, 0, 0)).at(first.x, first.y, 0));
        let part = self.part(format!("{name}.barrels"), at + turn * V::y() * first.y * size, battery);
        part.turn = turn;
        part.parent = Some(parent);
        for barrel in 0..barrels {
            self.mark("muzzle", at + turn * (first + v(0.21 * barrel as f32, 0, 1.65)) * size, turn).part = parent + 1;
        }
    }

    /// A turret, and its mirror image.
    pub fn turrets(&mut self, at: V, [pitch, yaw, roll]: [i32; 3], size: i32, barrels: i32, paint: Paint) {
        for side in [1, -1] {
            self.turret(v(at.x * side as f32, at.y, at.z), turn(pitch, yaw * side, roll * side), size, barrels, paint);
        }
    }

    /// A shield generator: a caged dome with a glowing band, that stands on a point.
    pub fn generator(&mut self, at: V, radius: impl Number, livery: &Livery) {
        let outline =
            [[-0.3, 1.0], [0.25, 0.95], [0.3, 0.7], [0.5, 0.7], [0.55, 0.9], [0.95, 0.72], [1.25, 0.38], [1.35, 0.0]];
        let dome = lathe(12, &outline, livery.armour).painted(glow(livery.exhaust), |at, _| (0.3..0.5).contains(&at.z));
        let cage = brick(v(0.12, 0.2, 0.9), STEEL).at(0, 0.92, 0.35).ringed(6);
        let shape = (dome + cage.fine()).turned(-90, 0, 0).scaled(radius, radius, radius).at(at.x, at.y, at.z);
        self.part(self.next_name("generator"), at, shape);
    }
}
