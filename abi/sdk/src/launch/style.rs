//! Runs a style's steps, each when its wait is over.

use super::Launch;
use crate::{events::LaunchStep, export::Provide, prelude::*};
use sortie_abi::game::launch::{LaunchFlags, Style, StyleRef};

/// The number of a style's first step. Steps 0 and 1 are the launch order's.
const FIRST_STEP: u32 = 2;

/// What follows a step.
#[derive(Clone, Copy, Debug)]
pub enum Next {
    /// The next step is due after this long.
    Wait(Ticks),
    /// The next step runs at the next update.
    AtOnce,
    /// The launch is over: the order ends, and the ship can be targeted again.
    Finish,
}

/// When a step runs.
#[derive(Clone, Copy)]
enum Timing {
    /// On the first tick after the wait.
    PastDue,
    /// On the last tick of the wait.
    WhenDue,
    /// At the next update, whatever the wait.
    NextUpdate,
}

impl Timing {
    fn has_come(self, now: u32, due: u32) -> bool {
        match self {
            Self::PastDue => now > due,
            Self::WhenDue => now >= due,
            Self::NextUpdate => true,
        }
    }
}

type Action<S, T> = fn(&mut Launch<'_, S>) -> T;

/// One step of a style. Steps are numbered from 2, as 0 and 1 are the launch order's.
pub struct Step<S = ()> {
    number: u32,
    timing: Timing,
    action: Action<S, Next>,
}

impl<S> Step<S> {
    /// The step that runs as soon as the start delay ends.
    pub const fn first(number: u32, action: Action<S, Next>) -> Self {
        Self { number, timing: Timing::NextUpdate, action }
    }

    /// A step that runs on the first tick after the wait.
    pub const fn past_due(number: u32, action: Action<S, Next>) -> Self {
        Self { number, timing: Timing::PastDue, action }
    }

    /// A step that runs on the last tick of the wait.
    pub const fn when_due(number: u32, action: Action<S, Next>) -> Self {
        Self { number, timing: Timing::WhenDue, action }
    }

    /// A step that runs at the next update, whatever the wait.
    pub const fn next_update(number: u32, action: Action<S, Next>) -> Self {
        Self { number, timing: Timing::NextUpdate, action }
    }
}

/// A launch style. `S` is its plugin's settings, if it has some.
///
/// ```
/// use sortie_sdk::launch::prelude::*;
///
/// fn throw(launch: &mut Launch) -> Next {
///     launch.fly_off(4.0);
///     Next::Wait(Ticks(50))
/// }
///
/// const STEPS: &[Step] = &[Step::first(2, throw), Step::past_due(3, |launch| launch.hand_over())];
/// let catapult = LaunchStyle::new("catapult", |launch| launch.stand_at_gate(), STEPS);
/// ```
pub struct LaunchStyle<S: 'static = ()> {
    name: &'static str,
    place: Action<S, Result>,
    steps: &'static [Step<S>],
    each_update: Option<Action<S, ()>>,
}

impl<S> LaunchStyle<S> {
    /// A style with the name that ship types give, a function that puts a ship where it waits, and its steps.
    pub fn new(name: &'static str, place: Action<S, Result>, steps: &'static [Step<S>]) -> Self {
        Self { name, place, steps, each_update: None }
    }

    /// Adds work for the end of each update, before the start too.
    pub fn each_update(self, action: Action<S, ()>) -> Self {
        Self { each_update: Some(action), ..self }
    }
}

impl<S: Read> Provide for LaunchStyle<S> {
    fn provide(self, host: &Host) -> Result {
        let name = self.name;
        let runner = Runner { game: Game::new(host)?, settings: host.settings()?, style: self };
        host.provide(name, StyleRef::of(runner))
    }
}

/// A style, as the launch order calls it.
struct Runner<S: 'static> {
    game: Game,
    settings: S,
    style: LaunchStyle<S>,
}

impl<S> Runner<S> {
    fn run_step(&self, launch: &mut Launch<'_, S>) -> Result {
        let state = *launch.state();
        let now = launch.now();
        let Some(step) = self.style.steps.iter().find(|step| step.number == state.step) else {
            return Err(Error::new(format_args!("the launch style {:?} has no step {}", self.style.name, state.step)));
        };
        if !step.timing.has_come(now, state.due) {
            return Ok(());
        }
        launch.world.emit(LaunchStep { ship: launch.ship, style: self.style.name.into(), step: step.number });
        let next = (step.action)(launch);
        launch.change(|state| {
            state.step += 1;
            match next {
                Next::Wait(Ticks(wait)) => state.due = now.saturating_add(wait),
                Next::AtOnce => state.due = now.saturating_sub(1),
                Next::Finish => state.flags.set(LaunchFlags::FINISHED, true),
            }
        });
        Ok(())
    }
}

impl<S> Style for Runner<S> {
    fn place(&self, world: &mut World, ship: Object) -> Result {
        (self.style.place)(&mut Launch::new(&self.game, &self.settings, world, ship))
    }

    fn update(&self, world: &mut World, ships: RSlice<'_, Object>) -> Result {
        for &ship in ships {
            let step = match self.game.launches.get(world, ship) {
                Some(state) if state.style == Name::new(self.style.name) => state.step,
                _ => continue,
            };
            let mut launch = Launch::new(&self.game, &self.settings, world, ship);
            if step >= FIRST_STEP {
                self.run_step(&mut launch)?;
            }
            if let Some(action) = self.style.each_update {
                action(&mut launch);
            }
        }
        Ok(())
    }
}
