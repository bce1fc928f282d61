//! The veteran's manoeuvres: which one comes next, and how each is flown.

use crate::veteran::Cockpit;
use sortie_sdk::{
    libm,
    math::{angle_between, locate, nose, seen_from},
    prelude::*,
};

sortie_sdk::codes! {
    /// What the veteran is flying.
    Manoeuvre {
        PURSUE = 0,
        BREAK_OFF = 1,
        ATTACK_RUN = 2,
        WITHDRAW = 3,
        STAND_OFF = 4,
        RETURN = 5,
        SHELTER = 6,
        RUN_AWAY = 7,
        LOOP = 8,
        WEAVE = 9,
        CORKSCREW = 10,
        BREAK_TURN = 11,
        GO_ROUND = 12,
    }
}

/// Pursuit eases to half throttle within the first. Within the second a pilot runs away.
const EASING: f64 = 12_000.0;
const TOO_CLOSE: f64 = 10_000.0;
/// A pilot is behind a target at this angle off its nose, and either is ahead of the other within the second.
const BEHIND: f64 = 96.0_f64.to_radians();
const AHEAD: f64 = 60.0_f64.to_radians();
/// An attack run closes to this many steps' flight, and then withdraws this far.
const RUN_STEPS: f64 = 50.0;
const WITHDRAWAL: f64 = 50_000.0;
/// A pilot who is due to hit the target within this many steps breaks off.
const COLLISION_STEPS: f64 = 24.0;
/// A looping ship cloaks after this long.
const CLOAKS_AFTER: u32 = 500;
/// A capital ship stops with its target this far off its hull.
const BROADSIDE: f64 = 15_000.0;
/// A pursuer lights the afterburner beyond this.
const BURNING_RANGE: f64 = 45_000.0;

impl Cockpit<'_> {
    fn begin(&mut self, manoeuvre: Manoeuvre, ticks: u32) {
        (self.wits.manoeuvre, self.wits.since, self.wits.until) = (manoeuvre, self.now, self.now + ticks);
        self.wits.hand = if self.random.draw().is_multiple_of(2) { 1.0 } else { -1.0 };
    }

    fn is_astray(&self) -> bool {
        let Some((centre, radius)) = self.sphere else { return false };
        let is_outside = |point: Vector| (point - centre).norm() > radius;
        let is_near = |ship: Object| {
            ship == self.duel.target || (self.view.position(ship) - self.helm.position()).norm() < 100_000.0
        };
        is_outside(self.helm.position())
            && !self.game.players(self.view).any(|(_, player)| is_near(player))
            && (is_outside(self.mark.position) || self.distance < 200_000.0)
    }

    fn friendly_capital(&self) -> Option<Object> {
        let side = self.game.ships.read(self.view, self.duel.ship).side;
        let near = self.game.lookouts.read(self.view, self.duel.ship).capitals.into_iter();
        let homes = self.game.seats.all(self.view).iter().map(|seat| seat.home);
        near.chain(homes)
            .find(|&ship| self.game.is_intact(self.view, ship) && self.game.ships.read(self.view, ship).side == side)
    }

    /// The first that applies.
    fn choose(&mut self) -> (Manoeuvre, u32) {
        let (target, here) = (self.duel.target, self.helm.position());
        let top_speed = self.game.handling.read(self.view, target).max_speed.max(1.0);
        let off_own = self.helm.off_nose(self.mark.position);
        let off_its = angle_between(&nose(&self.view.place(target)), &(here - self.mark.position));
        let chance = self.random.draw();
        let is_hunted = off_own > BEHIND && chance.is_multiple_of(10);
        self.wits.haven = is_hunted.then(|| self.friendly_capital()).flatten().unwrap_or_default();
        // Two pilots who kept the same times would mirror each other for ever.
        let about = |ticks: u32| ticks / 2 + chance / 50 % ticks;
        let can_cloak = self.game.devices.read(self.view, self.duel.ship).fitted.has(Device::CLOAK);
        match () {
            () if self.helm.is_capital => (Manoeuvre::STAND_OFF, 10_000),
            () if self.game.is(self.view, target, ShipFlags::CAPITAL) => (Manoeuvre::ATTACK_RUN, 20_000),
            () if self.is_astray() => (Manoeuvre::RETURN, 500),
            () if self.distance > self.skill.pursuit * (self.mark.velocity.norm() / top_speed).max(0.25) => {
                (Manoeuvre::PURSUE, 300)
            }
            () if self.wits.haven != Object::NONE => (Manoeuvre::SHELTER, 400),
            () if self.distance < TOO_CLOSE => (Manoeuvre::RUN_AWAY, about(240)),
            () if off_its > BEHIND || (off_its > AHEAD && off_own < AHEAD) => (Manoeuvre::PURSUE, about(900)),
            () => match chance / 10 % 5 {
                0 => (Manoeuvre::RUN_AWAY, about(500)),
                1 => (Manoeuvre::LOOP, if can_cloak { CLOAKS_AFTER + 100 } else { about(240) }),
                2 => (Manoeuvre::WEAVE, about(400)),
                3 => (Manoeuvre::CORKSCREW, about(400)),
                _ => (Manoeuvre::BREAK_TURN, about(400)),
            },
        }
    }

    fn is_on_collision_course(&self) -> bool {
        let (gap, closing) = (self.mark.position - self.helm.position(), self.helm.velocity - self.mark.velocity);
        let steps = gap.dot(&closing) / closing.norm_squared().max(1e-9);
        (0.0..COLLISION_STEPS).contains(&steps)
            && (gap - closing * steps).norm() < 1.5 * (self.mark.radius + self.helm.radius)
    }

    fn is_facing_hull(&self) -> bool {
        self.game.lookouts.get(self.view, self.duel.ship).is_some_and(|lookout| lookout.escape != Default::default())
    }

    /// Moves on to another manoeuvre if this one is over, or must be broken off.
    fn review(&mut self) {
        let part =
            (self.wits.part as usize).checked_sub(1).and_then(|part| self.view.parts(self.duel.target).get(part));
        let is_part_lost = part.is_some_and(|part| part.flags.has(PartFlags::REMOVED));
        let gap = self.distance - self.mark.radius - self.helm.radius;
        match self.wits.manoeuvre {
            Manoeuvre::ATTACK_RUN | Manoeuvre::GO_ROUND if is_part_lost => self.wits.until = 0,
            Manoeuvre::GO_ROUND if (self.run_start() - self.helm.position()).norm() < TOO_CLOSE => self.wits.until = 0,
            Manoeuvre::ATTACK_RUN
                if self.is_facing_hull() || (self.wits.part != 0 && gap <= RUN_STEPS * self.helm.cruise) =>
            {
                self.begin(Manoeuvre::WITHDRAW, 2000)
            }
            Manoeuvre::WITHDRAW if self.distance >= WITHDRAWAL.max(self.mark.radius + 20_000.0) => self.wits.until = 0,
            Manoeuvre::PURSUE | Manoeuvre::WEAVE | Manoeuvre::CORKSCREW | Manoeuvre::BREAK_TURN
                if self.is_on_collision_course() =>
            {
                self.begin(Manoeuvre::BREAK_OFF, 300);
                self.wits.hand = if seen_from(&self.helm.place, self.mark.position).y < 0.0 { -1.0 } else { 1.0 };
            }
            _ => {}
        }
        if self.now >= self.wits.until {
            let (manoeuvre, ticks) = self.choose();
            self.begin(manoeuvre, ticks);
            if manoeuvre == Manoeuvre::ATTACK_RUN && !self.pick_part() {
                self.begin(Manoeuvre::GO_ROUND, 1000);
            }
        }
    }

    fn steer(&self, point: Vector, throttle: f64, except: Object) -> Controls {
        let way = self.helm.clear_way(self.game, self.view, point, except);
        let is_avoiding = (way - point).norm() > 1.0;
        self.helm
            .fly(way, if is_avoiding { throttle.min(self.helm.throttle_to_reach(way).max(0.25)) } else { throttle })
    }

    /// Flies with the stick held over, unless there is something to avoid.
    fn hold(&self, held: Controls) -> Controls {
        let ahead = locate(&self.helm.place, Vector::z() * 15_000.0);
        let way = self.helm.clear_way(self.game, self.view, ahead, Object::NONE);
        if (way - ahead).norm() < 1.0 { held } else { self.helm.fly(way, held.throttle.into()) }
    }

    fn pursue(&self, swerve: Vector) -> Controls {
        let throttle = (self.distance / EASING).clamp(0.5, 1.0);
        let controls =
            self.steer(self.aim() + self.helm.place.rotation * swerve * self.distance, throttle, self.duel.target);
        let is_far_behind =
            self.distance > BURNING_RANGE && self.duel.skill > 0 && self.helm.off_nose(self.aim()) < 0.3;
        Controls {
            burn: if is_far_behind && !self.is_facing_hull() { Burn::AFTERBURNER } else { Burn::NONE },
            ..controls
        }
    }

    pub fn manoeuvre(&mut self) -> Controls {
        self.review();
        let (age, hand, here) = (self.now - self.wits.since, self.wits.hand, self.helm.position());
        let (sine, cosine) = libm::sincos(f64::from(age) * 0.03 * f64::from(hand));
        // A dodge dies away, and leaves the nose on the target.
        let swerve = 0.3 * (1.0 - f64::from(age) / 250.0).max(0.0);
        let away = here + (here - self.mark.position).try_normalize(1e-9).unwrap_or(Vector::z()) * 30_000.0;
        let limit = self.helm.limit as f32;
        match self.wits.manoeuvre {
            Manoeuvre::BREAK_OFF if age < 100 && !self.is_facing_hull() => {
                Controls { pitch: hand, throttle: 0.5, ..Controls::default() }
            }
            Manoeuvre::BREAK_OFF => self.hold(Controls { pitch: hand, throttle: 0.5, ..Controls::default() }),
            Manoeuvre::ATTACK_RUN => {
                self.steer(self.aim(), if self.distance < 35_000.0 { 0.6 } else { 1.0 }, self.duel.target)
            }
            Manoeuvre::WITHDRAW | Manoeuvre::RUN_AWAY => self.steer(away, 1.0, Object::NONE),
            Manoeuvre::STAND_OFF => {
                let is_alongside = self.distance < self.helm.radius + self.mark.radius + BROADSIDE;
                self.steer(self.aim(), if is_alongside { 0.0 } else { 1.0 }, self.duel.target)
            }
            Manoeuvre::GO_ROUND => self.steer(self.run_start(), 1.0, Object::NONE),
            Manoeuvre::RETURN => self.steer(self.sphere.map_or(here, |(centre, _)| centre), 1.0, Object::NONE),
            Manoeuvre::SHELTER => self.steer(self.view.position(self.wits.haven), 1.0, Object::NONE),
            Manoeuvre::LOOP => {
                self.duel.devices.0 |= if age >= CLOAKS_AFTER { Device::CLOAK.0 } else { 0 };
                self.hold(Controls { pitch: 1.0, throttle: 0.5, ..Controls::default() })
            }
            Manoeuvre::WEAVE => self.pursue(Vector::new(sine * swerve, 0.0, 0.0)),
            Manoeuvre::CORKSCREW => self.pursue(Vector::new(sine, cosine, 0.0) * swerve),
            Manoeuvre::BREAK_TURN if age < 50 => self.hold(Controls {
                pitch: limit,
                roll: hand * limit,
                strafe: hand,
                throttle: 1.0,
                ..Controls::default()
            }),
            _ => self.pursue(Vector::zeros()),
        }
    }
}
