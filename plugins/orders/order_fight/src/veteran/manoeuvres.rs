//! Which manoeuvre the veteran flies next, and when one is broken off.

use super::{Engagement, Manoeuvres};
use crate::parts;
use sortie_sdk::{
    math::{angle_between, nose, seen_from},
    prelude::*,
};

sortie_sdk::codes! {
    /// What the veteran is flying.
    Manoeuvre {
        /// Straight for the target.
        PURSUE = 0,
        /// Hard up or down, to miss the target.
        BREAK_OFF = 1,
        /// In toward a capital ship.
        ATTACK_RUN = 2,
        /// Away from a capital ship, after a run.
        WITHDRAW = 3,
        /// A capital ship closes until it is alongside.
        STAND_OFF = 4,
        /// Back toward the middle of the action sphere.
        RETURN = 5,
        /// To a friendly capital ship.
        SHELTER = 6,
        /// Straight away from the target.
        RUN_AWAY = 7,
        /// With the stick held back.
        LOOP = 8,
        /// Pursuit, swerving from side to side.
        WEAVE = 9,
        /// Pursuit, in a spiral.
        CORKSCREW = 10,
        /// A hard turn and slide, and then pursuit.
        BREAK_TURN = 11,
        /// To the side of a capital ship from which a run can see its mark.
        GO_ROUND = 12,
        /// The original's first dodge.
        RUN_AND_ROLL = 13,
        /// Its second.
        TURN_AND_ROLL = 14,
        /// Its third.
        BARREL_ROLL = 15,
        /// To the start of the original's first run at a capital ship.
        LINE_UP = 16,
        /// The original's run.
        RUN_IN = 17,
        /// To the start of its next.
        RUN_OUT = 18,
        /// The original's capital ship makes for where a small one will be.
        INTERCEPT = 19,
    }
}

/// A looping ship cloaks after this long.
pub const CLOAKS_AFTER: Ticks = Ticks(500);

/// Within this distance of the target a pilot runs away, and a run's starting point has been reached.
pub const TOO_CLOSE: f64 = 10_000.0;
/// One ship is behind another beyond this angle off its nose.
pub const BEHIND: f64 = 96.0_f64.to_radians();
/// One ship is ahead of another within this angle of its nose.
pub const AHEAD: f64 = 60.0_f64.to_radians();
/// With the target behind, a pilot runs for shelter one time in this many.
pub const SHELTER_ODDS: u32 = 10;
/// How many ways there are to dodge.
const DODGES: u32 = 5;
/// A slow target is pursued from nearer, down to this share of the pilot's pursuit range.
const LEAST_PURSUIT_SHARE: f64 = 0.25;

/// An attack run closes to this many steps' flight.
pub const RUN_STEPS: f64 = 50.0;
/// It then withdraws to this distance from the mark's middle.
const WITHDRAWAL: f64 = 50_000.0;
/// From a very large mark it withdraws to this distance from its edge.
const WITHDRAWAL_FROM_EDGE: f64 = 20_000.0;

/// A pilot who is due to hit the target within this many steps breaks off.
const COLLISION_STEPS: f64 = 24.0;
/// Passing within this many times the two radii counts as a hit.
const COLLISION_MARGIN: f64 = 1.5;

/// A manoeuvre, and the longest that it is flown for.
pub struct Plan {
    manoeuvre: Manoeuvre,
    length: Ticks,
}

impl Manoeuvre {
    pub fn lasting(self, length: Ticks) -> Plan {
        Plan { manoeuvre: self, length }
    }

    /// Lasts from half of a usual length to one and a half times it, by what is left of a draw that has been
    /// used to choose. Two pilots who kept the same times would mirror each other for ever.
    fn lasting_about(self, Ticks(usual): Ticks, draw: u32) -> Plan {
        self.lasting(Ticks(usual / 2 + draw / (SHELTER_ODDS * DODGES) % usual))
    }
}

impl Engagement<'_> {
    /// Moves on to another manoeuvre if this one is over, or must be broken off.
    pub(super) fn review_manoeuvre(&mut self) {
        if self.is_manoeuvre_done() {
            self.state.until = 0;
        } else if let Some(plan) = self.next_leg_of_run() {
            self.begin(plan);
        } else if self.must_withdraw() {
            self.begin(Manoeuvre::WITHDRAW.lasting(Ticks(2000)));
        } else if self.must_break_off() {
            self.begin(Manoeuvre::BREAK_OFF.lasting(Ticks(300)));
            let is_target_above = seen_from(&self.helm.place, self.mark.position).y < 0.0;
            self.state.direction = if is_target_above { -1.0 } else { 1.0 };
        }

        if self.now >= self.state.until {
            let plan = self.choose();
            self.begin(plan);
            if self.state.manoeuvre == Manoeuvre::ATTACK_RUN && !self.pick_part() {
                self.begin(Manoeuvre::GO_ROUND.lasting(Ticks(1000)));
            }
        }
    }

    fn begin(&mut self, plan: Plan) {
        self.state.manoeuvre = plan.manoeuvre;
        self.state.since = self.now;
        self.state.until = self.now + plan.length.0;
        self.state.direction = if self.random.draw().is_multiple_of(2) { 1.0 } else { -1.0 };
    }

    /// Whether the manoeuvre has done its work before its time is up.
    fn is_manoeuvre_done(&self) -> bool {
        match self.state.manoeuvre {
            Manoeuvre::ATTACK_RUN | Manoeuvre::LINE_UP | Manoeuvre::RUN_IN | Manoeuvre::RUN_OUT => self.is_part_lost(),
            Manoeuvre::GO_ROUND => self.is_part_lost() || (self.run_start() - self.helm.position()).norm() < TOO_CLOSE,
            Manoeuvre::WITHDRAW => self.distance >= WITHDRAWAL.max(self.mark.radius + WITHDRAWAL_FROM_EDGE),
            Manoeuvre::SHELTER => self.manoeuvres == Manoeuvres::Original && self.is_sheltered(),
            _ => false,
        }
    }

    fn is_part_lost(&self) -> bool {
        parts::is_lost(self.view, self.duel.target, self.state.part)
    }

    /// Whether an attack run has come as near as it dares.
    fn must_withdraw(&self) -> bool {
        if self.state.manoeuvre != Manoeuvre::ATTACK_RUN {
            return false;
        }
        let gap = self.distance - self.mark.radius - self.helm.radius;
        self.is_facing_hull() || (self.state.part != 0 && gap <= RUN_STEPS * self.helm.cruise)
    }

    /// Whether a pursuit is about to end in a collision.
    fn must_break_off(&self) -> bool {
        let pursuits = [Manoeuvre::PURSUE, Manoeuvre::WEAVE, Manoeuvre::CORKSCREW, Manoeuvre::BREAK_TURN];
        if !pursuits.contains(&self.state.manoeuvre) {
            return false;
        }
        if self.manoeuvres == Manoeuvres::Original {
            return self.is_on_collision_course();
        }
        let gap = self.mark.position - self.helm.position();
        let closing = self.helm.velocity - self.mark.velocity;
        let steps_to_nearest = gap.dot(&closing) / closing.norm_squared().max(1e-9);
        let miss = (gap - closing * steps_to_nearest).norm();
        (0.0..COLLISION_STEPS).contains(&steps_to_nearest)
            && miss < COLLISION_MARGIN * (self.mark.radius + self.helm.radius)
    }

    /// The first manoeuvre that applies.
    fn choose(&mut self) -> Plan {
        let off_own_nose = self.helm.off_nose(self.mark.position);
        let targets_nose = nose(&self.view.place(self.duel.target));
        let off_targets_nose = angle_between(&targets_nose, &(self.helm.position() - self.mark.position));
        let draw = self.random.draw();

        self.state.shelter = Object::NONE;
        if off_own_nose > BEHIND && draw.is_multiple_of(SHELTER_ODDS) {
            self.state.shelter = self.friendly_capital().unwrap_or_default();
        }

        if self.manoeuvres == Manoeuvres::Original
            && let Some(plan) = self.choose_retail_run()
        {
            plan
        } else if self.helm.is_capital {
            Manoeuvre::STAND_OFF.lasting(Ticks(10_000))
        } else if self.is_target_capital() {
            Manoeuvre::ATTACK_RUN.lasting(Ticks(20_000))
        } else if self.boundary.has_strayed(self.game, self.view, self.helm.position(), self.duel.target) {
            Manoeuvre::RETURN.lasting(Ticks(500))
        } else if self.manoeuvres == Manoeuvres::Original {
            self.choose_retail()
        } else if self.is_target_far() {
            Manoeuvre::PURSUE.lasting(Ticks(300))
        } else if self.state.shelter != Object::NONE {
            Manoeuvre::SHELTER.lasting(Ticks(400))
        } else if self.distance < TOO_CLOSE {
            Manoeuvre::RUN_AWAY.lasting_about(Ticks(240), draw)
        } else if off_targets_nose > BEHIND || (off_targets_nose > AHEAD && off_own_nose < AHEAD) {
            Manoeuvre::PURSUE.lasting_about(Ticks(900), draw)
        } else {
            self.choose_dodge(draw)
        }
    }

    fn choose_dodge(&self, draw: u32) -> Plan {
        let can_cloak = self.game.devices.read(self.view, self.duel.ship).fitted.has(Device::CLOAK);
        match draw / SHELTER_ODDS % DODGES {
            0 => Manoeuvre::RUN_AWAY.lasting_about(Ticks(500), draw),
            1 if can_cloak => Manoeuvre::LOOP.lasting(Ticks(CLOAKS_AFTER.0 + 100)),
            1 => Manoeuvre::LOOP.lasting_about(Ticks(240), draw),
            2 => Manoeuvre::WEAVE.lasting_about(Ticks(400), draw),
            3 => Manoeuvre::CORKSCREW.lasting_about(Ticks(400), draw),
            _ => Manoeuvre::BREAK_TURN.lasting_about(Ticks(400), draw),
        }
    }

    pub(super) fn is_target_far(&self) -> bool {
        let top_speed = self.game.handling.read(self.view, self.duel.target).max_speed.max(1.0);
        let share_of_top_speed = self.mark.velocity.norm() / top_speed;
        self.distance > self.skill.pursuit_range * share_of_top_speed.max(LEAST_PURSUIT_SHARE)
    }

    /// A capital ship of the pilot's side that is near, or else that is a player's home.
    pub(super) fn friendly_capital(&self) -> Option<Object> {
        let side_of = |ship: Object| self.game.ships.read(self.view, ship).side;
        let near = self.game.lookouts.read(self.view, self.duel.ship).capitals;
        let homes = self.game.seats.all(self.view).iter().map(|seat| seat.home);
        let mut candidates = near.into_iter().chain(homes);
        candidates.find(|&ship| self.game.is_intact(self.view, ship) && side_of(ship) == side_of(self.duel.ship))
    }
}
