//! The original's pilot, who flies one timed manoeuvre after another and fires whenever there is a chance.

mod attack_run;
mod dodges;
mod gunnery;
mod manoeuvres;
mod retail;
mod retail_runs;
mod skill;
mod sphere;
mod steering;

pub use sphere::{ActionSphere, Boundary, MissionKeys, set_action_centre};

use dodges::DodgeState;
use manoeuvres::Manoeuvre;
use skill::Skill;
use sortie_sdk::{
    abi::{
        game::pilot::{Duel, Pilot},
        space::{TICKS_PER_STEP, Vec3},
    },
    abi_stable::std_types::RSliceMut,
    combat::Mark,
    helm::Helm,
    prelude::*,
};
use std::rc::Rc;

/// The name that missions give as `pilot`.
pub const NAME: &str = "veteran";

sortie_sdk::choice! {
    pub enum Manoeuvres {
        /// The original's, whose dodges are long and turn away from the target, and whose runs start far out.
        Original = "original",
        /// Shorter ones, which keep the nose toward the target.
        Brisk = "brisk",
    }
}

sortie_sdk::plain! {
    /// The column `veteran`: what a pilot remembers of one fight.
    struct VeteranState {
        /// Whom the fight is with.
        target: Object,
        /// The capital ship that the pilot is running to.
        shelter: Object,
        /// Where the pilot last aimed.
        aim: Vec3,
        /// How that point was moving, in units a step.
        aim_velocity: Vec3,
        /// The tick on which the pilot last aimed.
        aimed_on: u32,
        /// The tick on which the pilot next aims.
        re_aim_on: u32,
        /// One more than the index of the part that is aimed at. Zero is the whole ship.
        part: u32,
        /// What the pilot is flying.
        manoeuvre: Manoeuvre,
        /// The tick on which the manoeuvre began.
        since: u32,
        /// The tick on which it is over.
        until: u32,
        /// 1 or -1: which way it goes.
        direction: f32,
        /// The tick on which the guns' burst ends.
        burst_until: u32,
        /// The tick on which the next burst may begin.
        pause_until: u32,
        /// Ticks of lock that the next missile still waits for.
        missile_wait: u32,
    }
}

pub struct Veteran {
    game: Combat,
    states: Column<VeteranState>,
    dodges: Column<DodgeState>,
    sphere: Rc<ActionSphere>,
    manoeuvres: Manoeuvres,
}

/// One pilot's fight, on one step.
struct Engagement<'a> {
    game: &'a Combat,
    view: &'a View,
    duel: &'a mut Duel,
    state: VeteranState,
    dodge: DodgeState,
    manoeuvres: Manoeuvres,
    helm: Helm,
    skill: &'a Skill,
    /// The target, or the part of it that is aimed at.
    mark: Mark,
    /// How far away the mark is.
    distance: f64,
    /// The ship's own generator.
    random: Random,
    /// The tick being run.
    now: u32,
    boundary: &'a Boundary,
}

impl Engagement<'_> {
    /// Where the pilot thinks that they should shoot.
    fn aim(&self) -> Vector {
        let ticks_since = f64::from(self.now - self.state.aimed_on);
        self.state.aim.na() + self.state.aim_velocity.na() * ticks_since / f64::from(TICKS_PER_STEP)
    }

    fn re_aim(&mut self) {
        let shot_speed = self.game.arms.get(self.view, self.duel.ship).map_or(0.0, |arms| arms.shot_speed);
        let aim = if shot_speed > 0.0 { self.mark.lead(self.helm.position(), shot_speed) } else { self.mark.position };
        self.state.aim = aim.abi();
        self.state.aim_velocity = self.mark.velocity.abi();
        self.state.aimed_on = self.now;
        self.state.re_aim_on = self.now + self.skill.re_aim.0;
    }

    /// Finds the target, or one part of it, and aims afresh if that is due.
    fn look_at_part(&mut self, part: u32) {
        self.mark = self.game.mark(self.view, self.duel.target, part, When::Now);
        self.distance = (self.mark.position - self.helm.position()).norm();
        let is_new_part = self.state.part != part;
        self.state.part = part;
        if is_new_part || self.now >= self.state.re_aim_on {
            self.re_aim();
        }
    }

    fn is_target_capital(&self) -> bool {
        self.game.is(self.view, self.duel.target, ShipFlags::CAPITAL)
    }

    /// Whether the ship is about to run into a capital ship.
    fn is_facing_hull(&self) -> bool {
        self.game.lookouts.get(self.view, self.duel.ship).is_some_and(|lookout| lookout.escape != Vec3::default())
    }

    /// Fills in the duel.
    fn decide(&mut self) {
        self.look_at_part(self.state.part);
        self.review_manoeuvre();
        self.duel.controls = self.fly_manoeuvre();
        self.duel.triggers = self.triggers();
        self.duel.part = self.state.part;
    }
}

impl Veteran {
    pub fn new(host: &Host, sphere: Rc<ActionSphere>, manoeuvres: Manoeuvres) -> Result<Self> {
        let dodges = host.column("sortie.veteran_dodge")?;
        Ok(Self { game: Combat::new(host)?, states: host.column("veteran")?, dodges, sphere, manoeuvres })
    }

    /// What the pilot remembers of this fight. With a new target, only the waits for their weapons carry over.
    fn recall(&self, view: &View, duel: &Duel) -> VeteranState {
        let known = self.states.read(view, duel.ship);
        if known.target == duel.target {
            return known;
        }
        VeteranState {
            target: duel.target,
            missile_wait: known.missile_wait,
            pause_until: known.pause_until,
            ..VeteranState::default()
        }
    }
}

impl Pilot for Veteran {
    fn fly(&self, world: &mut World, duels: RSliceMut<'_, Duel>) -> Result {
        let game = &self.game;
        let boundary = self.sphere.boundary(world);
        let ships: Vec<Object> = duels.iter().map(|duel| duel.ship).collect();
        let cruising_speeds = game.performance.cruise(world, &ships);
        for (duel, cruise) in duels.into_iter().zip(cruising_speeds) {
            let ship = duel.ship;
            let skill = Skill::of_level(duel.skill);
            let helm = Helm::cruising_at(game, world, ship, cruise);
            let mut engagement = Engagement {
                game,
                view: world,
                state: self.recall(world, duel),
                dodge: self.dodges.read(world, ship),
                manoeuvres: self.manoeuvres,
                duel,
                helm: Helm { limit: skill.stick_limit, slack: skill.slack, ..helm },
                skill,
                mark: Mark::default(),
                distance: 0.0,
                random: Random(game.ships.read(world, ship).random),
                now: world.tick(),
                boundary: &boundary,
            };
            engagement.decide();

            let Engagement { state, dodge, random, .. } = engagement;
            self.states.change(world, ship, |row| *row = state);
            self.dodges.change(world, ship, |row| *row = dodge);
            game.ships.change(world, ship, |ship| ship.random = random.0);
        }
        Ok(())
    }
}
