//! Sortie's own pilots. They share their eyes, their reflexes and their gunnery, and each has a [`Style`] of its own.

mod captain;
mod dogfight;
mod gunnery;
mod near_misses;
mod reflexes;
mod sight;
mod skill;
mod strike;
mod style;
mod tactics;

pub use gunnery::GUN_RANGE;
pub use skill::PersonSkill;
pub use style::{DUELLIST, Style};

use crate::{
    veteran::{ActionSphere, Boundary},
    wings::{Place as WingPlace, Wings},
};
use sight::Glance;
use skill::Skill;
use sortie_sdk::{
    abi::{
        game::{
            arms::Broadside,
            pilot::{Duel, Pilot, PilotRef},
        },
        space::Vec3,
    },
    abi_stable::std_types::RSliceMut,
    class,
    combat::Mark,
    helm::Helm,
    prelude::*,
};
use std::rc::Rc;

sortie_sdk::codes! {
    /// What a pilot is flying.
    Move {
        /// Whatever the style does about a small target, or a run at a capital ship.
        ATTACK = 0,
        /// A hard turn, out of the way of something.
        BREAK = 1,
        /// Straight on, to open the range.
        EXTEND = 2,
        /// Away from the target on afterburner, weaving.
        RETREAT = 3,
        /// Back toward the middle of the action sphere.
        RETURN = 4,
        /// Away from a capital ship, after a run.
        WITHDRAW = 5,
        /// To a point from which a part of a capital ship can be seen.
        GO_ROUND = 6,
    }
}

sortie_sdk::plain! {
    /// What a pilot remembers of one fight. All of its times are ticks.
    struct Fight {
        target: Object,
        /// The look at the target that the pilot is acting on.
        seen: Glance,
        /// A later one, which has not sunk in yet.
        fresh: Glance,
        /// The direction of a break or an extension. In going round, it is the goal in the target's frame.
        way: Vec3,
        flying: Move,
        since: u32,
        /// When the move is over. With zero, an attack is planned afresh.
        until: u32,
        /// One more than the index of the part that is attacked. Zero is the whole ship.
        part: u32,
        /// Likewise, a part that could not be got at.
        given_up: u32,
        /// When the pilot last had a shot, or last began an attack.
        had_shot_on: u32,
    }

    /// The column `sortie.pilot_memory`. All of its times are ticks.
    struct Memory {
        fight: Fight,
        /// The friend that a tender stays with.
        ward: Object,
        /// When a danger will have sunk in, or zero.
        alarm_on: u32,
        /// No break for a shot or a missile comes before this.
        calm_until: u32,
        /// No retreat comes before this.
        brave_until: u32,
        retreats: u32,
        burst_until: u32,
        pause_until: u32,
        /// When the next missile may go. It is zero until the first lock.
        missile_on: u32,
        /// When the next decoy goes. It is zero with no missile after the ship.
        decoy_on: u32,
        /// A stalker's cloak is open until this.
        exposed_until: u32,
        /// How many steps the pilot has spent in close fights.
        close_steps: u32,
    }
}

/// What all of these pilots use.
pub struct Pilots {
    game: Combat,
    memories: Column<Memory>,
    broadsides: Column<Broadside>,
    wings: Rc<Wings>,
    sphere: Rc<ActionSphere>,
}

/// One pilot's fight, on one step.
struct Cockpit<'a> {
    pilots: &'a Pilots,
    game: &'a Combat,
    view: &'a View,
    duel: &'a mut Duel,
    memory: Memory,
    helm: Helm,
    style: &'a Style,
    skill: &'a Skill,
    wing: WingPlace,
    /// The target, or the part of it that is attacked, as it really is.
    mark: Mark,
    /// How far away the mark is.
    distance: f64,
    /// Where the pilot thinks that they should shoot.
    aim: Vector,
    is_target_capital: bool,
    /// When a beam began to charge at the ship, if one is charging.
    beam_since: Option<u32>,
    /// The ship's own generator.
    random: Random,
    /// The tick being run.
    now: u32,
    boundary: &'a Boundary,
}

impl Cockpit<'_> {
    /// Fills in the duel.
    fn decide(&mut self) {
        self.look();
        if self.game.ships.read(self.view, self.duel.ship).class == class::TORPEDO {
            let aim = self.mark.lead(self.helm.position(), self.helm.cruise);
            self.duel.controls = self.helm.fly(aim, self.helm.throttle_to_reach(aim));
            return;
        }
        self.duel.controls = if self.helm.is_capital { self.command() } else { self.fly() };
        self.duel.triggers = self.triggers();
        self.duel.part = self.memory.fight.part;
    }

    /// Flies a small ship.
    fn fly(&mut self) -> Controls {
        self.react();
        self.work_cloak();
        if self.is_target_capital {
            self.review_strike();
        } else {
            self.review_dogfight();
        }
        match self.memory.fight.flying {
            Move::BREAK => self.break_away(),
            Move::EXTEND => self.extend(),
            Move::RETREAT | Move::WITHDRAW => self.run_from(self.mark.position),
            Move::RETURN => self.make_for(self.boundary.nearest_centre(self.helm.position()).unwrap_or(self.aim), 1.0),
            Move::GO_ROUND => self.make_for(self.vantage(), 1.0),
            _ if self.is_target_capital => self.attack_run(),
            _ => self.use_tactic(),
        }
    }

    fn begin(&mut self, flying: Move, length: Ticks) {
        let fight = &mut self.memory.fight;
        fight.flying = flying;
        fight.since = self.now;
        fight.until = self.now + length.0;
        fight.had_shot_on = self.now;
    }

    /// From three quarters of a usual length to five quarters of it.
    fn about(&mut self, Ticks(usual): Ticks) -> Ticks {
        Ticks(usual * 3 / 4 + self.random.draw() % (usual / 2 + 1))
    }

    /// How long the move has lasted.
    fn age(&self) -> Ticks {
        Ticks(self.now - self.memory.fight.since)
    }

    /// The direction from a point to the ship.
    fn away_from(&self, point: Vector) -> Vector {
        (self.helm.position() - point).try_normalize(1e-9).unwrap_or(Vector::z())
    }

    /// Whether the ship is about to meet a hull or the ground.
    fn must_swerve(&self) -> bool {
        self.game.lookouts.get(self.view, self.duel.ship).is_some_and(|lookout| lookout.escape != Vec3::default())
    }

    /// Flies straight for a point, but for what it is about to hit.
    fn steer(&self, point: Vector, throttle: f64) -> Controls {
        if self.must_swerve() {
            return self.helm.haul(self.helm.clear_way(self.game, self.view, point, Object::NONE), throttle);
        }
        match self.way_to_miss_anyone() {
            Some(way) => self.helm.haul(self.helm.position() + way * reflexes::FAR_AHEAD, 1.0),
            None => self.helm.haul(point, throttle),
        }
    }

    /// Flies to a point, round whatever is in the way.
    fn make_for(&self, point: Vector, throttle: f64) -> Controls {
        self.steer(self.helm.clear_way(self.game, self.view, point, Object::NONE), throttle)
    }

    /// The same controls, with the afterburner if it is wanted and the way is clear.
    fn burning_if(&self, is_wanted: bool, controls: Controls) -> Controls {
        let burns = is_wanted && !self.must_swerve();
        Controls { burn: if burns { Burn::AFTERBURNER } else { Burn::NONE }, ..controls }
    }
}

impl Pilots {
    pub fn new(host: &Host, wings: Rc<Wings>, sphere: Rc<ActionSphere>) -> Result<Rc<Self>> {
        Ok(Rc::new(Self {
            game: Combat::new(host)?,
            memories: host.column("sortie.pilot_memory")?,
            broadsides: host.column("sortie.broadside")?,
            wings,
            sphere,
        }))
    }

    /// Provides a pilot of each style.
    pub fn provide(self: &Rc<Self>, host: &Host) -> Result {
        for style in &style::STYLES {
            host.provide(style.name, PilotRef::of(Styled { pilots: self.clone(), style }))?;
        }
        Ok(())
    }

    /// Decides one fight as a person would.
    pub fn fly_as_person(&self, world: &mut World, duel: &mut Duel, skill: PersonSkill) {
        self.fly(world, std::slice::from_mut(duel), &style::PERSON, |_, _| skill.skill());
    }

    fn skill_of(&self, view: &View, duel: &Duel) -> &'static Skill {
        if self.wings.is_ace(view, duel.ship) {
            return &skill::ACE;
        }
        &skill::LEVELS[(duel.skill as usize).min(skill::LEVELS.len() - 1)]
    }

    /// What the pilot remembers. A new target is a new fight, but a break or a retreat is flown to its end.
    fn recall(&self, view: &View, duel: &Duel) -> Memory {
        let mut memory = self.memories.read(view, duel.ship);
        if memory.fight.target != duel.target {
            let Fight { flying, way, since, until, .. } = memory.fight;
            memory.fight = Fight { target: duel.target, ..Fight::default() };
            if [Move::BREAK, Move::RETREAT].contains(&flying) {
                memory.fight = Fight { flying, way, since, until, ..memory.fight };
            }
        }
        memory
    }

    fn fly(
        &self,
        world: &mut World,
        duels: &mut [Duel],
        style: &Style,
        skill: impl Fn(&View, &Duel) -> &'static Skill,
    ) {
        let game = &self.game;
        let now = world.tick();
        let boundary = self.sphere.boundary(world);
        let mut charging = game.beams(world).into_vec();
        charging.retain(|beam| !beam.is_lit(now) && !beam.is_slow());
        charging.sort_by_key(|beam| beam.target);

        let ships: Vec<Object> = duels.iter().map(|duel| duel.ship).collect();
        let cruising_speeds = game.performance.cruise(world, &ships);
        for (duel, cruise) in duels.iter_mut().zip(cruising_speeds) {
            let ship = duel.ship;
            let skill = skill(world, duel);
            let first_beam = charging.get(charging.partition_point(|beam| beam.target < ship));
            let mut cockpit = Cockpit {
                pilots: self,
                game,
                view: world,
                memory: self.recall(world, duel),
                helm: Helm { limit: skill.stick_limit, ..Helm::cruising_at(game, world, ship, cruise) },
                style,
                skill,
                wing: self.wings.place(world, ship),
                mark: Mark::default(),
                distance: 0.0,
                aim: Vector::zeros(),
                is_target_capital: game.is(world, duel.target, ShipFlags::CAPITAL),
                beam_since: first_beam.filter(|beam| beam.target == ship).map(|beam| beam.began_on),
                random: Random(game.ships.read(world, ship).random),
                now,
                boundary: &boundary,
                duel,
            };
            cockpit.decide();

            let Cockpit { memory, random, .. } = cockpit;
            self.memories.change(world, ship, |row| *row = memory);
            game.ships.change(world, ship, |ship| ship.random = random.0);
        }
    }
}

/// The pilot of one style.
struct Styled {
    pilots: Rc<Pilots>,
    style: &'static Style,
}

impl Pilot for Styled {
    fn fly(&self, world: &mut World, mut duels: RSliceMut<'_, Duel>) -> Result {
        self.pilots.fly(world, &mut duels, self.style, |view, duel| self.pilots.skill_of(view, duel));
        Ok(())
    }
}
