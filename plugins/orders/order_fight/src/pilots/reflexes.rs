//! How a pilot gets out of the way: of shots, missiles and beams, and of a fight that is going badly.

use super::{Cockpit, Move, style::Tactic};
use sortie_sdk::{
    libm,
    math::{angle_between, nose},
    prelude::*,
};

/// A hit is news for this long.
const FRESH_HIT: Ticks = Ticks(20);
/// How long a break usually lasts.
const BREAK_TIME: Ticks = Ticks(170);
/// A break goes another way this often.
const JINK_INTERVAL: Ticks = Ticks(88);
/// A pilot who watches their tail minds a target that is within this distance.
const TAIL_RANGE: f64 = 12_000.0;
/// That target's nose is within this many radians of them.
const TAIL_ANGLE: f64 = 0.25;

/// A ship is hurt with less than this share of its armour on some side.
const HURT: f64 = 0.55;
/// How long a retreat usually lasts.
const RETREAT_TIME: Ticks = Ticks(500);
/// After one retreat begins, there is no other for this long.
const BRAVE_TIME: Ticks = Ticks(2500);

/// A pilot who flies in a direction steers for a point this far off.
pub const FAR_AHEAD: f64 = 15_000.0;
/// How fast a weave swings, in radians a tick.
const WEAVE_RATE: f64 = 0.035;
/// How far a pilot who runs away swings, in radians.
const WEAVE: f64 = 0.35;
/// The afterburner is lit with the way out within this many radians of the nose.
const RUNNING_ANGLE: f64 = 0.8;

impl Cockpit<'_> {
    /// Breaks or retreats, once a danger has sunk in.
    pub(super) fn react(&mut self) {
        let flying = self.memory.fight.flying;
        if !self.style.dodges || flying == Move::BREAK {
            return;
        }
        if self.beam_since.is_some_and(|since| self.now >= since + self.skill.reaction.0) {
            self.begin_break();
            return;
        }
        let is_hit = self.is_newly_hit();
        if is_hit && self.should_retreat() {
            self.memory.retreats += 1;
            self.memory.brave_until = self.now + BRAVE_TIME.0;
            let length = self.about(RETREAT_TIME);
            self.begin(Move::RETREAT, length);
        } else if self.memory.alarm_on == 0 {
            if self.now >= self.memory.calm_until && self.is_in_danger(is_hit) {
                self.memory.alarm_on = self.now + self.skill.reaction.0;
            }
        } else if self.now >= self.memory.alarm_on {
            self.memory.alarm_on = 0;
            if flying != Move::RETREAT {
                self.begin_break();
            }
        }
    }

    pub(super) fn is_newly_hit(&self) -> bool {
        let hull = self.game.hulls.get(self.view, self.duel.ship);
        hull.is_some_and(|hull| hull.attacker != Object::NONE && self.now < hull.attacked_on + FRESH_HIT.0)
    }

    fn should_retreat(&self) -> bool {
        self.memory.retreats < self.style.retreats
            && self.now >= self.memory.brave_until
            && self.game.health(self.view, self.duel.ship) < HURT
    }

    /// A burst, or a run at a capital ship, is pressed home through shots, and a bomber's through missiles too.
    fn is_in_danger(&self, is_hit: bool) -> bool {
        if self.style.tactic == Tactic::ShowTail {
            return false;
        }
        let is_firing = self.now < self.memory.burst_until;
        let minds_guns = !is_firing && !self.is_target_capital && self.style.tactic != Tactic::Slash;
        self.game.is_chased(self.view, self.duel.ship) || (minds_guns && (is_hit || self.is_tailed()))
    }

    fn is_tailed(&self) -> bool {
        if !self.skill.watches_tail || self.distance > TAIL_RANGE {
            return false;
        }
        let away = self.away_from(self.mark.position);
        away.dot(&nose(&self.helm.place)) > 0.0
            && angle_between(&nose(&self.view.place(self.duel.target)), &away) < TAIL_ANGLE
    }

    fn begin_break(&mut self) {
        let length = self.about(BREAK_TIME);
        self.begin(Move::BREAK, length);
        self.memory.calm_until = self.now + length.0 + self.carelessly(self.skill.calm).0;
        self.jink();
    }

    /// Picks a way that is square to the nose, and more or less overhead, where the ship turns best.
    fn jink(&mut self) {
        let way = about_z(self.random.signed() * std::f64::consts::FRAC_PI_2) * -Vector::y();
        self.memory.fight.way = (self.helm.place.rotation * way).abi();
    }

    pub(super) fn break_away(&mut self) -> Controls {
        if self.age().0 > 0 && self.age().0.is_multiple_of(JINK_INTERVAL.0) {
            self.jink();
        }
        let point = self.helm.position() + self.memory.fight.way.na() * FAR_AHEAD;
        self.burning_if(self.skill.watches_tail, self.steer(point, 1.0))
    }

    /// A direction square to another, which goes round and round it. Each ship is at another stage of the turn.
    pub(super) fn spiral(&self, about: Vector) -> Vector {
        let across = about.cross(&Vector::y()).try_normalize(1e-6).unwrap_or(Vector::x());
        let (sine, cosine) = libm::sincos(f64::from(self.now) * WEAVE_RATE + f64::from(self.duel.ship.slot));
        across * sine + about.cross(&across) * cosine
    }

    /// Weaves away from a point, on afterburner.
    pub(super) fn run_from(&self, danger: Vector) -> Controls {
        let away = self.away_from(danger);
        let point = self.helm.position() + (away + self.spiral(away) * WEAVE) * FAR_AHEAD;
        self.burning_if(self.helm.off_nose(point) < RUNNING_ANGLE, self.steer(point, 1.0))
    }
}
