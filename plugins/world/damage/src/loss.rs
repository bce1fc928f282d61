//! How ships are lost: who gets the kill, how long a player has to get out, and what a wreck does.

use crate::{DamageSystem, customs::Custom, ejection::HULK_LIFE};
use sortie_sdk::{events::Doomed, prelude::*};

/// The least that a doomed player drifts for.
const DOOMED_DRIFT: Ticks = Ticks(400);
/// The least that a spinning wreck spins for.
const WRECK_SPIN: Ticks = Ticks(200);
/// Chance adds less than this to either.
const RANDOM_EXTRA: Ticks = Ticks(200);
/// How long a wreck that stops dead hangs there.
const WRECK_HANG: Ticks = Ticks(60);
/// How long a capital ship burns.
const CAPITAL_BURN: Ticks = Ticks(500);
/// A blow that takes more armour than this leaves a player no time.
const OVERKILL: f32 = 1000.0;
/// The fastest that a wreck tumbles, in radians a step.
pub const WRECK_TUMBLE: f64 = 0.16;
const DOOMED_TUMBLE: f64 = WRECK_TUMBLE / 8.0;
const CAPITAL_TUMBLE: f64 = 0.001;
/// The shares of a tumble that go to pitch, yaw and roll.
const TUMBLE_SHARES: [f64; 3] = [0.5, 0.5, 1.0];
/// The percentage of wingmen who get out.
const EJECTION_PERCENT: u32 = 40;

sortie_sdk::codes! {
    /// What is still to happen to a ship.
    Pending {
        NOTHING = 0,
        /// It blows up.
        DESTRUCTION = 1,
        /// Its pilot, who is a wingman, ejects.
        EJECTION = 2,
        /// It is a player's pod, and they are rescued, captured or killed.
        FATE = 3,
    }
}

/// What a ship does between its loss and its explosion.
#[derive(Clone, Copy)]
enum Throes {
    /// It bursts at once.
    None,
    /// It is a capital ship, and burns.
    Burn,
    /// It spins for this much more than the least.
    Spin {
        extra: Ticks,
    },
    /// It spins, and its pilot gets out.
    BailOut,
    StopDead,
}

impl Throes {
    fn length(self) -> Ticks {
        match self {
            Self::None => Ticks(0),
            Self::Burn => CAPITAL_BURN,
            Self::Spin { extra } => Ticks(WRECK_SPIN.0 + extra.0),
            Self::BailOut => Ticks(WRECK_SPIN.0 + HULK_LIFE.0),
            Self::StopDead => WRECK_HANG,
        }
    }

    /// In radians a step.
    fn tumble(self) -> f64 {
        match self {
            Self::None | Self::StopDead => 0.0,
            Self::Burn => CAPITAL_TUMBLE,
            Self::Spin { .. } | Self::BailOut => WRECK_TUMBLE,
        }
    }
}

impl DamageSystem {
    /// A blow has taken the last of a ship's armour.
    pub fn lose_ship(&self, world: &mut World, blow: &Blow, armour_taken: f32) -> Result {
        let game = &self.game;
        let ship = blow.victim;
        if self.states.read(world, ship).pending == Pending::DESTRUCTION {
            return Ok(());
        }
        if game.are_enemies(world, blow.by, ship) {
            game.hulls.change(world, blow.by, |hull| hull.kills += 1);
        }
        self.recall_if_friendly_fire(world, blow)?;
        let is_small = !game.is(world, ship, ShipFlags::CAPITAL);
        if !self.customs.has(Custom::Ejection) && is_small && self.is_manned(world, ship) {
            return self.wreck(world, ship, blow.by, Throes::Spin { extra: Ticks(0) });
        }
        let chance = game.ship(world, ship).draw();
        let extra = Ticks(game.ship(world, ship).draw() % RANDOM_EXTRA.0);
        if let Some(seat) = game.seat_of(world, ship)
            && armour_taken <= OVERKILL
            && self.is_manned(world, ship)
        {
            self.doom_player(world, seat, blow, Ticks(DOOMED_DRIFT.0 + extra.0));
            return Ok(());
        }
        let throes = self.choose_throes(world, ship, chance, extra);
        self.wreck(world, ship, blow.by, throes)
    }

    fn is_manned(&self, view: &View, ship: Object) -> bool {
        !self.game.is(view, ship, ShipFlags::INERT) && !self.game.is(view, ship, ShipFlags::EJECTED)
    }

    /// Whether a ship is in the flight group of some player.
    fn is_wingman(&self, view: &View, ship: Object) -> bool {
        let group_of = |ship: Object| self.game.ships.read(view, ship).group;
        let group = group_of(ship);
        group != Name::NONE && self.game.players(view).any(|(_, player)| group_of(player) == group)
    }

    /// Leaves a player's ship drifting, with some time to eject.
    fn doom_player(&self, world: &mut World, seat: usize, blow: &Blow, time_left: Ticks) {
        let ship = blow.victim;
        self.game.hulls.change(world, ship, |hull| hull.attacker = blow.by);
        self.game.seat(world, seat).set_flag(SeatFlags::DOOMED, true);
        self.game.ship(world, ship).set_targetable(false);
        self.set_adrift(world, ship, DOOMED_TUMBLE);
        self.schedule(world, ship, Pending::DESTRUCTION, time_left);
        world.emit(Doomed { ship, by: blow.by, seat: Some(seat) });
    }

    /// `chance` is a draw from the ship's own generator.
    fn choose_throes(&self, view: &View, ship: Object, chance: u32, extra: Ticks) -> Throes {
        if self.game.is(view, ship, ShipFlags::CAPITAL) {
            return Throes::Burn;
        }
        if !self.is_manned(view, ship) || self.game.seat_of(view, ship).is_some() {
            return Throes::None;
        }
        let always_ejects =
            self.game.host.column::<u32>("sortie.always_ejects").is_ok_and(|it| it.read(view, ship) != 0);
        if always_ejects || (chance % 100 < EJECTION_PERCENT && self.is_wingman(view, ship)) {
            return Throes::BailOut;
        }
        let equally_likely = [Throes::Spin { extra }, Throes::None, Throes::StopDead];
        equally_likely[chance as usize % equally_likely.len()]
    }

    fn wreck(&self, world: &mut World, ship: Object, by: Object, throes: Throes) -> Result {
        match throes {
            Throes::BailOut => {
                self.schedule(world, ship, Pending::EJECTION, WRECK_SPIN);
                self.game.ship(world, ship).set_flag(ShipFlags::BAILING, true);
            }
            Throes::StopDead => {
                self.game.ship(world, ship).set_velocity(Vector::zeros());
            }
            Throes::None | Throes::Burn | Throes::Spin { .. } => {}
        }
        self.game.shipyard(world)?.destroy(world, ship, by, throes.length().0)?;
        self.set_adrift(world, ship, throes.tumble());
        if let Some(seat) = self.game.seat_of(world, ship) {
            self.game.seat(world, seat).set_flag(SeatFlags::DOOMED, false).lock_view("death");
        }
        Ok(())
    }

    /// Cuts a ship's power, and sets it tumbling at up to so many radians a step.
    pub fn set_adrift(&self, world: &mut World, ship: Object, tumble: f64) {
        let mut rates = TUMBLE_SHARES;
        for rate in &mut rates {
            *rate = *rate * tumble * self.game.ship(world, ship).signed();
        }
        self.game.ship(world, ship).set_rates(rates).set_flag(ShipFlags::ADRIFT, true);
    }

    /// Sets the next thing that happens in a ship's loss. Its power no longer comes back.
    pub fn schedule(&self, world: &mut World, ship: Object, pending: Pending, after: Ticks) {
        let due = world.tick() + after.0;
        if let Some(state) = self.states.get_mut(world, ship) {
            state.pending = pending;
            state.due = due;
            state.adrift_until = 0;
        }
    }

    /// Does what has come due in each ship's loss, and gives power back to those whose disruption is over.
    pub fn run_timers(&self, world: &mut World) -> Result {
        let now = world.tick();
        let has_come = |tick: u32| tick != 0 && now >= tick;
        for ship in self.states.matching(world, |state| has_come(state.due) || has_come(state.adrift_until)) {
            let Some(state) = self.states.get_mut(world, ship) else { continue };
            state.due = 0;
            state.adrift_until = 0;
            match std::mem::replace(&mut state.pending, Pending::NOTHING) {
                Pending::DESTRUCTION => {
                    let attacker = self.game.hulls.read(world, ship).attacker;
                    self.wreck(world, ship, attacker, Throes::None)?;
                }
                Pending::EJECTION => {
                    self.launch_pod(world, ship)?;
                }
                Pending::FATE => self.decide_fate(world, ship)?,
                _ => self.restore_power(world, ship),
            }
        }
        Ok(())
    }

    fn restore_power(&self, world: &mut World, ship: Object) {
        if self.game.is_intact(world, ship) {
            self.game.ship(world, ship).set_flag(ShipFlags::ADRIFT, false);
        }
    }
}
