//! What each style of pilot does about a small target.

use super::{
    Cockpit, Move,
    dogfight::{BURNING_ANGLE, TAIL_DISTANCE},
    reflexes::FAR_AHEAD,
    style::Tactic,
};
use sortie_sdk::{
    abi::space::TICKS_PER_STEP,
    class,
    math::{angle_between, nose},
    prelude::*,
};
use std::f64::consts::FRAC_PI_2;

/// A slasher's pass is over once the target is this far off its nose, in radians, and within `SLASH_RANGE`.
const SLASH_ANGLE: f64 = 0.9;
const SLASH_RANGE: f64 = 12_000.0;
/// It then usually flies on for this long.
const ZOOM_TIME: Ticks = Ticks(260);
/// It dives on afterburner until it is this near, and steadies to fire.
const DIVE_RANGE: f64 = 17_000.0;

/// A bomber turns its tail to a target within this distance.
const TAIL_GUN_RANGE: f64 = 16_000.0;
/// It does not, with the target within this many radians of its nose.
const BOMBER_CONE: f64 = 0.5;

/// A sniper keeps this far off.
const SNIPING_RANGE: f64 = 50_000.0;
/// It runs from a target within this distance.
const TOO_NEAR: f64 = 28_000.0;
/// It usually runs for this long, and then stands for as long.
const SNIPER_RUN: Ticks = Ticks(500);

/// A tender keeps this far behind its ward.
const TENDING_DISTANCE: f64 = 7000.0;
/// It eases to this throttle once it is there.
const TENDING_THROTTLE: f64 = 0.6;
/// It looks for a ward this often.
const WARD_INTERVAL: Ticks = Ticks(100);
/// It picks among this many of its nearest friends.
const WARDS: u32 = 6;

/// A stalker opens its cloak within this distance, once it is behind the target.
const AMBUSH_RANGE: f64 = 11_000.0;
/// It gives up getting behind after this long.
const STALK_TIME: Ticks = Ticks(1200);
/// It stays hidden for at least this long.
const HIDING_TIME: Ticks = Ticks(400);
/// How long an ambush lasts, with the time that the cloak takes to open.
const AMBUSH_TIME: Ticks = Ticks(1300);
/// A hit keeps its cloak open for this long.
const PINNED_TIME: Ticks = Ticks(350);

/// A gunboat circles at this distance.
const ORBIT: f64 = 10_000.0;
/// A swarmer spirals this many radians wide.
const SWARM_SPIRAL: f64 = 0.45;
/// It straightens out within this distance.
const SWARM_STING: f64 = 9000.0;

impl Cockpit<'_> {
    /// Ends an attack, if the style calls for something else.
    pub(super) fn review_tactic(&mut self) {
        let flying = self.memory.fight.flying;
        match self.style.tactic {
            Tactic::Slash => {
                let has_passed = self.distance < SLASH_RANGE && self.helm.off_nose(self.mark.position) > SLASH_ANGLE;
                if flying == Move::EXTEND || has_passed {
                    let way = if flying == Move::EXTEND { self.memory.fight.way.na() } else { nose(&self.helm.place) };
                    let length = self.about(ZOOM_TIME);
                    self.begin_extension(way, length);
                }
            }
            Tactic::Snipe if self.distance < TOO_NEAR && self.has_missiles() && self.now >= self.memory.brave_until => {
                let length = self.about(SNIPER_RUN);
                self.begin(Move::RETREAT, length);
                self.memory.brave_until = self.now + 2 * length.0;
            }
            Tactic::Stalk if !self.is_exposed() && self.is_time_to_ambush() => {
                self.memory.exposed_until = self.now + AMBUSH_TIME.0;
            }
            _ => {}
        }
    }

    pub(super) fn use_tactic(&mut self) -> Controls {
        match self.style.tactic {
            Tactic::Duel => self.fly_in_pair().unwrap_or_else(|| self.pursue()),
            Tactic::Slash => self.slash(),
            Tactic::Brawl => self.brawl(),
            Tactic::ShowTail => self.show_tail(),
            Tactic::Snipe if self.has_missiles() => self.snipe(),
            Tactic::Tend => self.tend(),
            Tactic::Stalk if !self.is_exposed() => self.stalk(),
            Tactic::Snipe | Tactic::Stalk => self.pursue(),
            Tactic::Orbit => self.orbit(),
            Tactic::Swarm => self.swarm(),
        }
    }

    fn slash(&self) -> Controls {
        let dives = self.distance > DIVE_RANGE && self.helm.off_nose(self.aim) < BURNING_ANGLE;
        self.burning_if(dives && self.has_fuel_to_spare(), self.track(Vector::zeros(), 1.0))
    }

    fn brawl(&self) -> Controls {
        self.track(Vector::zeros(), self.throttle_to_hold(TAIL_DISTANCE))
    }

    fn show_tail(&self) -> Controls {
        if self.distance > TAIL_GUN_RANGE || self.helm.off_nose(self.mark.position) < BOMBER_CONE {
            return self.brawl();
        }
        self.steer(self.helm.position() + self.away_from(self.mark.position) * FAR_AHEAD, 1.0)
    }

    fn has_missiles(&self) -> bool {
        let arms = self.game.arms.get(self.view, self.duel.ship);
        arms.is_some_and(|arms| arms.racks[arms.rack as usize % arms.racks.len()].count > 0)
    }

    fn snipe(&self) -> Controls {
        let is_turning = self.helm.off_nose(self.aim) > BURNING_ANGLE;
        self.track(Vector::zeros(), if is_turning || self.distance > SNIPING_RANGE { 1.0 } else { 0.0 })
    }

    /// With no friend left to hide behind, it fights.
    fn tend(&mut self) -> Controls {
        let step = self.now / TICKS_PER_STEP + self.duel.ship.slot;
        if !self.game.is_intact(self.view, self.memory.ward) || step.is_multiple_of(WARD_INTERVAL.0 / TICKS_PER_STEP) {
            self.memory.ward = self.find_ward().unwrap_or_default();
        }
        if self.memory.ward == Object::NONE {
            return self.pursue();
        }
        let ward = self.view.position(self.memory.ward);
        let sheltered = (ward - self.mark.position).try_normalize(1e-9).unwrap_or_default();
        let station = ward + sheltered * TENDING_DISTANCE;
        let is_left_behind = (station - self.helm.position()).norm() > TENDING_DISTANCE;
        let burns = is_left_behind && self.helm.off_nose(station) < BURNING_ANGLE;
        self.burning_if(burns, self.make_for(station, if is_left_behind { 1.0 } else { TENDING_THROTTLE }))
    }

    /// The most hurt of the small friends that are near, other than ships of its own type.
    fn find_ward(&self) -> Option<Object> {
        let own = self.game.ships.read(self.view, self.duel.ship);
        let space = self.game.space(self.view).ok()?;
        let mut friends = space.nearest(self.view, self.helm.position().abi(), own.side, WARDS).ok()?;
        friends.retain(|&friend| {
            let other = self.game.ships.read(self.view, friend);
            other.kind != own.kind
                && !other.flags.has(ShipFlags::CAPITAL)
                && other.class != class::TORPEDO
                && self.game.order_has(self.view, friend, OrderProperties::FIGHTS)
        });
        let health = |&ship: &Object| self.game.health(self.view, ship);
        friends.into_iter().min_by(|one, other| health(one).total_cmp(&health(other)))
    }

    fn is_exposed(&self) -> bool {
        self.now < self.memory.exposed_until
    }

    /// A stalker is hidden but for an ambush, or a run at a capital ship. It cannot hide while it is being hit.
    pub(super) fn work_cloak(&mut self) {
        if !self.style.cloaks() {
            return;
        }
        if self.memory.exposed_until == 0 {
            self.memory.exposed_until = self.now;
        }
        let is_on_run = self.is_target_capital && self.memory.fight.flying == Move::ATTACK;
        if is_on_run || self.is_newly_hit() {
            self.memory.exposed_until = self.memory.exposed_until.max(self.now + PINNED_TIME.0);
        }
        self.duel.devices.set(Device::CLOAK, !self.is_exposed());
    }

    fn is_time_to_ambush(&self) -> bool {
        let hidden_for = Ticks(self.now - self.memory.exposed_until);
        let targets_nose = nose(&self.view.place(self.duel.target));
        let is_behind = angle_between(&targets_nose, &self.away_from(self.mark.position)) > FRAC_PI_2;
        let is_placed = self.distance < AMBUSH_RANGE && is_behind && hidden_for > HIDING_TIME;
        is_placed || (hidden_for > STALK_TIME && self.distance < 2.0 * AMBUSH_RANGE)
    }

    fn stalk(&self) -> Controls {
        let tail = self.mark.position - nose(&self.view.place(self.duel.target)) * AMBUSH_RANGE;
        let burns = self.distance > AMBUSH_RANGE && self.helm.off_nose(tail) < BURNING_ANGLE;
        self.burning_if(burns && self.has_fuel_to_spare(), self.make_for(tail, 1.0))
    }

    fn orbit(&self) -> Controls {
        if self.distance > 2.0 * ORBIT {
            return self.brawl();
        }
        let outward = self.away_from(self.mark.position);
        let heading = nose(&self.helm.place);
        let round = (heading - outward * heading.dot(&outward)).try_normalize(1e-6).unwrap_or(Vector::x());
        let way = round + outward * (1.0 - self.distance / ORBIT) * 2.0;
        self.steer(self.helm.position() + way * FAR_AHEAD, 1.0)
    }

    fn swarm(&self) -> Controls {
        let width = SWARM_SPIRAL * (self.distance / SWARM_STING - 1.0).clamp(0.0, 1.0);
        self.track(self.spiral(self.away_from(self.aim)) * width, 1.0)
    }
}
