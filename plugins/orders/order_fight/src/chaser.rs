//! A simple pilot, who points at the target, closes, and fires. It does not lead its shots or dodge.

use sortie_sdk::{
    abi::{
        game::pilot::{Duel, Pilot},
        space::{TICKS_PER_STEP, Vec3},
    },
    abi_stable::std_types::RSliceMut,
    helm::Helm,
    prelude::*,
};

/// With its target further away than this, it goes back to where it started.
const CHASE_RANGE: f64 = 150_000.0;
/// It thrusts with the target within this angle of its nose.
const THRUST_ANGLE: f64 = 60.0_f64.to_radians();
/// It slows within this distance.
const SLOWING_RANGE: f64 = 12_000.0;
/// It then asks for this share of the speed that it has.
const SLOWING: f64 = 0.9;
/// It fires within this distance.
const FIRING_RANGE: f64 = 20_000.0;
/// It fires with the target within this angle of its nose.
const FIRING_ANGLE: f64 = 3.0_f64.to_radians();
/// The wait between missiles.
const RELOAD: Ticks = Ticks(500);

sortie_sdk::plain! {
    /// The column `chaser`: what the pilot remembers.
    struct ChaserState {
        /// Where it first flew the ship.
        origin: Vec3,
        /// How it last decided to steer.
        controls: Controls,
        /// What it last decided to fire.
        triggers: Triggers,
        /// One more than the tick on which a missile is next loaded. Zero until it first flies.
        loaded_on: u32,
    }
}

pub struct Chaser {
    game: Combat,
    states: Column<ChaserState>,
    /// It thinks once in this many steps.
    steps_a_thought: u32,
}

fn throttle(helm: &Helm, way: Vector, range: f64) -> f64 {
    if helm.off_nose(way) > THRUST_ANGLE {
        0.0
    } else if range <= SLOWING_RANGE {
        let share_of_cruise = helm.velocity.norm() / helm.cruise.max(1.0);
        SLOWING * share_of_cruise.min(range / SLOWING_RANGE)
    } else {
        1.0
    }
}

impl Chaser {
    pub fn new(host: &Host, steps_a_thought: u32) -> Result<Self> {
        Ok(Self { game: Combat::new(host)?, states: host.column("chaser")?, steps_a_thought })
    }

    fn think(&self, view: &View, duel: &Duel, state: &mut ChaserState) {
        let helm = Helm::new(&self.game, view, duel.ship);
        let mark = self.game.mark(view, duel.target, 0, When::Now);
        let distance = |point: Vector| (point - helm.position()).norm();
        let is_chasing = distance(mark.position) <= CHASE_RANGE;
        let goal = if is_chasing { mark.position } else { state.origin.na() };
        let range = if is_chasing { distance(goal) - mark.radius } else { distance(goal) };

        let way = helm.clear_way(&self.game, view, goal, duel.target);
        state.controls = helm.fly(way, throttle(&helm, way, range));

        state.triggers = Triggers::default();
        if is_chasing && range <= FIRING_RANGE && helm.off_nose(goal) <= FIRING_ANGLE {
            state.triggers.set(Triggers::GUNS, true);
            if view.tick() + 1 >= state.loaded_on {
                state.triggers.set(Triggers::MISSILE, true);
                state.loaded_on = view.tick() + 1 + RELOAD.0;
            }
        }
    }
}

impl Pilot for Chaser {
    fn fly(&self, world: &mut World, duels: RSliceMut<'_, Duel>) -> Result {
        let is_thinking = (world.tick() / TICKS_PER_STEP).is_multiple_of(self.steps_a_thought);
        for duel in duels {
            let mut state = self.states.read(world, duel.ship);
            if state.loaded_on == 0 {
                state.origin = world.position(duel.ship).abi();
                state.loaded_on = 1;
            }
            // Between thoughts the guns go on firing, but a missile goes only once.
            state.triggers.set(Triggers::MISSILE, false);
            if is_thinking {
                self.think(world, duel, &mut state);
            }
            duel.controls = state.controls;
            duel.triggers = state.triggers;
            self.states.change(world, duel.ship, |row| *row = state);
        }
        Ok(())
    }
}
