//! Asks the rules in force how well ships run. A mod changes those rules by providing [`Performance`] as `performance`.

use crate::host::{Host, Lookup, call};
pub use sortie_abi::game::performance::{Performance, PerformanceRef};
use sortie_abi::{
    call::Result,
    data::{Name, Object},
    host::world::View,
};

/// The name that the rules are provided under.
pub const PERFORMANCE: &str = "performance";

/// Whichever [`Performance`] is in force. With none at all, ships have no power and no speed.
pub struct PerformanceRules(Lookup<PerformanceRef>);

impl PerformanceRules {
    pub(crate) fn new(host: &Host) -> Self {
        Self(host.lookup())
    }

    /// If the rules fail, their plugin is switched off, and the rules that it replaced answer at once.
    #[inline]
    fn ask(&self, view: &View, mut question: impl FnMut(&PerformanceRef) -> Result) {
        const TRIES: u32 = 2;
        for _ in 0..TRIES {
            let Some(rules) = self.0.get(view, const { Name::new(PERFORMANCE) }) else { return };
            if call(&rules, &mut question).is_some() {
                return;
            }
        }
    }

    /// Writes what one system of each ship is multiplied by. `factors` is as long as `ships`.
    #[inline]
    pub fn fill_power(&self, view: &View, ships: &[Object], system: usize, factors: &mut [f64]) {
        self.ask(view, |rules| rules.power(view, ships.into(), system as u32, (&mut *factors).into()));
    }

    /// Writes each ship's speed at full throttle. `speeds` is as long as `ships`.
    #[inline]
    pub fn fill_cruise(&self, view: &View, ships: &[Object], speeds: &mut [f64]) {
        self.ask(view, |rules| rules.cruise(view, ships.into(), (&mut *speeds).into()));
    }

    /// Writes the speed that each ship's thrust is a share of. `speeds` is as long as `ships`.
    #[inline]
    pub fn fill_full_speed(&self, view: &View, ships: &[Object], speeds: &mut [f64]) {
        self.ask(view, |rules| rules.full_speed(view, ships.into(), (&mut *speeds).into()));
    }

    /// What one system of each ship is multiplied by.
    pub fn power(&self, view: &View, ships: &[Object], system: usize) -> Vec<f64> {
        let mut factors = vec![0.0; ships.len()];
        self.fill_power(view, ships, system, &mut factors);
        factors
    }

    /// Each ship's speed at full throttle, in units a step.
    pub fn cruise(&self, view: &View, ships: &[Object]) -> Vec<f64> {
        let mut speeds = vec![0.0; ships.len()];
        self.fill_cruise(view, ships, &mut speeds);
        speeds
    }

    /// The speed that each ship's thrust is a share of, in units a step.
    pub fn full_speed(&self, view: &View, ships: &[Object]) -> Vec<f64> {
        let mut speeds = vec![0.0; ships.len()];
        self.fill_full_speed(view, ships, &mut speeds);
        speeds
    }

    /// The fuel that one step of a ship's burn takes.
    pub fn fuel_a_step(&self, view: &View, ship: Object) -> u32 {
        let mut amount = [0];
        self.ask(view, |rules| rules.fuel_a_step(view, [ship][..].into(), (&mut amount[..]).into()));
        amount[0]
    }
}
