//! The pieces of a small ship that break off when it dies. Each is a part, which turns about its own middle.

use super::*;

impl Model {
    /// Adds a part that is named by a word and the next free number, and returns its index.
    pub fn piece(&mut self, word: &str, shape: Shape) -> usize {
        self.piece_named(&self.next_name(word), shape)
    }

    pub(super) fn piece_named(&mut self, name: &str, shape: Shape) -> usize {
        let corners = || shape.0.iter().flat_map(|face| face.corners.iter().copied());
        let least = corners().fold(V::repeat(f32::MAX), |least, corner| least.inf(&corner));
        let most = corners().fold(V::repeat(f32::MIN), |most, corner| most.sup(&corner));
        self.part(name, (least + most) / 2.0, shape);
        self.parts.len() - 1
    }

    /// A wing, and its mirror image.
    pub fn wings(&mut self, wing: Shape) {
        self.piece("wing", wing.clone());
        self.piece("wing", wing.scaled(-1, 1, 1));
    }

    /// A nacelle with a nozzle whose lip is here, and their mirror image if that is off the centre line.
    pub fn drives(&mut self, nacelle: Shape, at: V, radius: impl Number, exhaust: Colour) {
        let drive = nacelle + nozzle(radius, exhaust).at(at.x, at.y, at.z);
        let sides: &[f32] = if at.x == 0.0 { &[1.0] } else { &[1.0, -1.0] };
        for &side in sides {
            let part = self.piece("engine", drive.clone().scaled(side, 1, 1));
            self.flame(part, v(side * at.x, at.y, at.z), radius.get(), exhaust);
        }
    }
}
