//! What hits do: shields, armour, components, the loss of a ship and its pilot's escape. The rules: `docs/combat.md`.
//!
//! Other plugins queue blows, and all of a tick's land together in the damage phase, in the order of the queue.

mod assemblies;
mod blows;
mod commands;
mod components;
mod condition;
mod customs;
mod difficulty;
mod ejection;
mod fit;
mod friendly_fire;
mod loss;
mod protection;
mod quadrants;
mod retaliation;
mod shields;
mod wrecks;

use difficulty::Difficulty;
use ejection::RescueOdds;
use sortie_sdk::{
    abi::{
        game::{
            hull::{Damage, DamageRef},
            shipyard::FIT_STATS,
        },
        host::systems::{HiddenState, HiddenStateRef},
    },
    column::SeatColumn,
    prelude::*,
    state::provide_state,
};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

sortie_sdk::plugin! {
    id: "damage",
    description: "Pays for hits with shields, armour and components, and ejects pilots.",
    needs: ["orders"],
    seats: true,
    settings: [
        Settings::KEYS,
        fit::HullTable::KEYS,
        fit::TypeKeys::KEYS,
        fit::ComponentRecord::KEYS,
        fit::ShipRecord::KEYS,
        ejection::MissionKeys::KEYS
    ],
    actions: [
        action("shields_fore", "Shift shields forward", &["N"]),
        action("shields_aft", "Shift shields aft", &["Shift+N"]),
        action("eject", "Eject", &["F12"]),
    ],
    start: start,
}

sortie_sdk::settings! {
    struct Settings {
        /// How hard shots hit the enemy, and how hard everything hits the player.
        #[setting(default = Difficulty::Medium, flag = "difficulty")]
        difficulty: Difficulty,
        /// Whether a missile hurts the player's shields as anything else does.
        #[switch(fix, original = false, improved = true)]
        missile_hits_player: bool,
        /// Whether a pilot is rescued when the mission's odds are all zero.
        #[switch(fix, original = false, improved = true)]
        zero_rescue_odds: bool,
        /// Whether a capital ship that has blown up stays as a solid wreck.
        #[switch(improvement, original = false, improved = true, formerly = false)]
        wrecks: bool,
        /// The most wrecks that stay. Past it, ships blow up and leave nothing.
        #[setting(default = 12, range = 1..=1000, formerly = 12)]
        most_wrecks: u32,
    }
}

/// A blow with an amount of this or more is dropped, so that sums of them stay finite.
const AMOUNT_LIMIT: f32 = 1e30;

sortie_sdk::plain! {
    /// What only this plugin needs to know of a ship. It is a row of the column `grit`.
    struct DamageState {
        /// Its type's `shield_power`.
        shield_power: f32,
        /// Its type's `armour_class`.
        armour_class: f32,
        /// The share of a full shield that it gains in a step.
        recharge: f32,
        /// What it deals by running into something, which is the end of it.
        ram: f32,
        /// What weapons have done to it lately.
        recent_damage: f32,
        /// The tick on which its power comes back, or zero.
        adrift_until: u32,
        /// The tick on which what is pending happens, or zero.
        due: u32,
        /// The next thing that happens in its loss.
        pending: loss::Pending,
    }
}

/// The plugin's state for one mission.
struct DamageSystem {
    game: Combat,
    settings: Settings,
    states: Column<DamageState>,
    orders: Lookup<OrderRef>,
    friendly_fire: SeatColumn<friendly_fire::Tally>,
    shields_fore_key: ActionId,
    shields_aft_key: ActionId,
    eject_key: ActionId,
    /// The blows that land in the next damage phase.
    queue: RefCell<Vec<Blow>>,
    /// The odds that a script has put in place of the mission's.
    rescue_odds: Cell<Option<RescueOdds>>,
    protections: protection::Protections,
    customs: Rc<customs::Customs>,
}

fn start(host: &Host) -> Result {
    let system = Rc::new(DamageSystem {
        game: Combat::new(host)?,
        settings: host.settings()?,
        states: host.column("grit")?,
        orders: host.lookup(),
        friendly_fire: host.seat_column("friendly_fire")?,
        shields_fore_key: host.action("shields_fore")?,
        shields_aft_key: host.action("shields_aft")?,
        eject_key: host.action("eject")?,
        queue: RefCell::default(),
        rescue_odds: Cell::new(None),
        protections: protection::Protections::default(),
        customs: customs::Customs::provide(host)?,
    });
    host.provide("damage", DamageRef::of(system.clone()))?;
    host.provide_ranked("damage", FIT_STATS, FitterRef::of(system.clone()))?;
    host.provide("damage", HiddenStateRef::of(system.clone()))?;
    host.provide("damage", SystemRef::of(system.clone()))?;
    commands::provide(host, &system)?;
    condition::provide(host, &system)?;
    protection::provide(host, &system)?;
    if system.settings.wrecks {
        wrecks::provide(host, system.settings.most_wrecks)?;
    }
    provide_state(host, "sortie.damage", move |state| {
        state.list(system.rescue_odds.get(), |state, odds| {
            state.plain(&odds.rescued).plain(&odds.captured).plain(&odds.killed);
        });
    })
}

fn has_usable_amounts(blow: &Blow) -> bool {
    [blow.shield, blow.hull, blow.component].iter().all(|amount| (0.0..AMOUNT_LIMIT).contains(amount))
}

impl Damage for DamageSystem {
    fn strike(&self, _: &mut World, blows: RSlice<'_, Blow>) -> Result {
        self.queue.borrow_mut().extend(blows.iter().filter(|blow| has_usable_amounts(blow)));
        Ok(())
    }
}

impl System for DamageSystem {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::DAMAGE)
    }

    fn run(&self, world: &mut World) -> Result {
        self.shift_shields(world);
        if world.is_step() {
            self.recharge_shields(world);
            self.protections.forget_ships_gone(world);
        }
        self.forget_recent_damage(world);
        for blow in self.queue.take() {
            self.apply_blow(world, blow)?;
        }
        self.eject_players(world)?;
        self.run_timers(world)
    }
}

/// These are the bytes that recordings of format 1 hash, so they never change. `sortie.damage` has the rest.
impl HiddenState for DamageSystem {
    fn bytes(&self) -> Result<RVec<u8>> {
        Ok(bytemuck::cast_slice::<Blow, u8>(&self.queue.borrow()).into())
    }
}
