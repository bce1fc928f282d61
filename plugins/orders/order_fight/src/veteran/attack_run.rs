//! What the veteran goes for on a capital ship, and from which side.

use super::Engagement;
use crate::parts::{SIGHT_MARGIN, can_guns_hurt, has_torpedoes};
use sortie_sdk::{
    abi::game::{
        collision::{Misses, Sweep},
        hull::Component,
    },
    combat::Mark,
    math::{locate, seen_from},
    prelude::*,
};

/// A run that must start on another side starts this far out.
const RUN_UP: f64 = 45_000.0;
/// Such a run comes in aslant, from one side or the other, in case the way straight in is hidden too.
const SLANT: Vector = Vector::new(0.3, -0.5, 0.0);

/// A part that could be attacked. The least is the best: in sight before hidden, and then the nearest.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    is_hidden: bool,
    /// In whole units.
    distance: u64,
    /// One more than its index. Zero is the whole ship.
    part: u32,
}

impl Engagement<'_> {
    /// Picks the hull for torpedoes, and otherwise the nearest component that guns can hurt. Returns
    /// false if none of those can be seen from here.
    pub(super) fn pick_part(&mut self) -> bool {
        let best = if has_torpedoes(self.game, self.view, self.duel.ship) { None } else { self.best_component() };
        let best = best.unwrap_or_default();
        self.look_at_part(best.part);
        !best.is_hidden
    }

    fn best_component(&self) -> Option<Candidate> {
        let weigh = |component: &Component| {
            let part = component.part + 1;
            let mark = self.game.mark(self.view, self.duel.target, part, When::Now);
            let distance = (mark.position - self.helm.position()).norm() as u64;
            Candidate { is_hidden: !self.is_in_sight(&mark), distance, part }
        };
        let components = self.game.components_of(self.view, self.duel.target);
        components.iter().filter(|component| can_guns_hurt(component)).map(weigh).min()
    }

    /// Whether the target's own hull does not hide a part of it.
    fn is_in_sight(&self, mark: &Mark) -> bool {
        let line = Sweep {
            from: self.helm.position().abi(),
            to: mark.position.abi(),
            times: [self.now.into(); 2],
            ignores: [self.duel.ship; 2],
            misses: Misses::INSIDE,
            ..Sweep::default()
        };
        let space = self.game.space(self.view);
        let hits = space.and_then(|space| space.sweep(self.view, [line].as_slice().into())).unwrap_or_default();
        let distance = (mark.position - self.helm.position()).norm();
        hits.iter().all(|hit| {
            let short_by = (1.0 - hit.along) * distance;
            hit.object != self.duel.target || short_by <= SIGHT_MARGIN * mark.radius
        })
    }

    /// Where a run at the chosen part can start: straight out from it, as the hull's box is shaped.
    pub(super) fn run_start(&self) -> Vector {
        let (part, outward) = self.way_out_from_part();
        let way_out = (outward + SLANT * f64::from(self.state.direction)).normalize();
        locate(&self.view.place(self.duel.target), part + way_out * RUN_UP)
    }

    /// Where the chosen part is, and the direction that leads from it away from the hull, both in the target's frame.
    pub(super) fn way_out_from_part(&self) -> (Vector, Vector) {
        let hull = self.helm.widened_box(self.view, self.duel.target);
        let part = seen_from(&self.view.place(self.duel.target), self.mark.position);
        let outward = (part - hull.centre()).component_div(&hull.size().component_mul(&hull.size()));
        (part, outward.try_normalize(1e-18).unwrap_or(-Vector::y()))
    }
}
