//! Which pilot flies each ship, and how well.

use crate::{pilots::Style, veteran, wings::Wings};
use sortie_sdk::{
    abi::game::pilot::{Duel, PilotRef},
    command::{Call, Command, Sort, done},
    host::call,
    prelude::*,
    words,
};
use std::rc::Rc;

sortie_sdk::settings! {
    pub struct Record in "mission.ship" {
        /// Who flies it in a fight, such as "duellist" or "veteran". It is its type's pilot unless given.
        pilot: Option<Located<String>>,
        /// How good they are: 0, 1 or 2. Unless this or its type says, it is 1, or 2 for an ace.
        #[setting(range = 0..=2)]
        skill: Option<u32>,
        /// Whether they are an ace, who flies better than any skill and hunts the players.
        ace: Option<bool>,
        /// Whether the players' wingmen leave this ship to them.
        #[setting(default = false)]
        leave_to_players: bool,
    }

    pub struct TypeKeys in "ship" {
        /// Who flies it in a fight, unless the mission says.
        pilot: Option<Located<String>>,
        /// How good they are, unless the mission says: 0, 1 or 2.
        #[setting(range = 0..=2)]
        skill: Option<u32>,
        /// Whether they are an ace, unless the mission says.
        #[setting(default = false)]
        ace: bool,
    }
}

/// The kind of name that a pilot has.
pub const PILOTS: &str = "pilots";
/// The skill of a computer pilot whose mission gives none.
const REGULAR: u32 = 1;
/// The highest skill.
pub const ACE: u32 = 2;
/// What an ace adds to a countermeasure's chance, in percent.
const ACE_LUCK: u32 = 50;

sortie_sdk::plain! {
    /// The column `crew`: who flies a ship.
    struct Crew {
        /// The pilot's name.
        pilot: Name,
        /// From 0 to [`ACE`].
        skill: u32,
        /// The burn that the pilot asked for on the last step.
        burn: Burn,
    }
}

/// Every ship's pilot.
pub struct Crews {
    game: Combat,
    default_pilot: String,
    pilots: Lookup<PilotRef>,
    crews: Column<Crew>,
    pub wings: Rc<Wings>,
}

impl Crews {
    pub fn new(host: &Host, default_pilot: String, wings: Rc<Wings>) -> Result<Self> {
        Ok(Self { game: Combat::new(host)?, default_pilot, pilots: host.lookup(), crews: host.column("crew")?, wings })
    }

    /// The pilot with this name, if some plugin provides it.
    pub fn find_pilot(&self, view: &View, name: &str) -> Result<Name> {
        let pilot = Name::new(name);
        if self.pilots.get(view, pilot).is_none() {
            let known = self.pilots.names(view);
            return Err(words::unknown(format_args!("no plugin provides the pilot {name:?}"), name, &known));
        }
        Ok(pilot)
    }

    fn assign(&self, world: &mut World, ship: Object, name: &str, skill: Option<u32>) -> Result {
        let pilot = self.find_pilot(world, name)?;
        let is_player = self.game.seat_of(world, ship).is_some();
        let skill = skill.unwrap_or(if is_player || self.wings.is_ace(world, ship) { ACE } else { REGULAR });
        self.crews.change(world, ship, |crew| {
            crew.pilot = pilot;
            crew.skill = skill;
        });
        if !is_player {
            let luck = if skill == ACE { ACE_LUCK } else { 0 };
            self.game.arms.change(world, ship, |arms| arms.luck = luck);
        }
        Ok(())
    }

    /// The style of a ship's pilot, if that is one of Sortie's own.
    pub fn style(&self, view: &View, ship: Object) -> Option<&'static Style> {
        Style::of(self.crews.read(view, ship).pilot)
    }

    /// Whether a ship's pilot is the chaser or a plugin's, which even the autopilot makes way for.
    pub fn has_special_pilot(&self, view: &View, ship: Object) -> bool {
        self.style(view, ship).is_none() && self.crews.read(view, ship).pilot != Name::new(veteran::NAME)
    }

    /// The burn that a ship's pilot asked for on the last step.
    pub fn burn(&self, view: &View, ship: Object) -> Burn {
        self.crews.get(view, ship).map_or(Burn::NONE, |crew| crew.burn)
    }

    pub fn set_burn(&self, world: &mut World, ship: Object, burn: Burn) {
        self.crews.change(world, ship, |crew| crew.burn = burn);
    }

    /// A fight for a ship's pilot to decide.
    pub fn duel(&self, view: &View, ship: Object, target: Object) -> Duel {
        let skill = self.crews.read(view, ship).skill;
        let devices = self.game.devices.read(view, ship).wanted;
        Duel { ship, target, skill, devices, ..Duel::default() }
    }

    /// Has each ship's own pilot decide what it does. The list comes back sorted by pilot.
    pub fn fly(&self, world: &mut World, duels: &mut [Duel]) {
        let pilot_of = |view: &View, duel: &Duel| self.crews.read(view, duel.ship).pilot;
        duels.sort_by_key(|duel| pilot_of(world, duel));

        let mut remaining = duels;
        while let Some(first) = remaining.first() {
            let name = pilot_of(world, first);
            let count = remaining.partition_point(|duel| pilot_of(world, duel) == name);
            let (batch, rest) = remaining.split_at_mut(count);
            // The veteran stands in for a pilot whose plugin has failed.
            let pilot = self.pilots.get(world, name).or_else(|| self.pilots.get(world, Name::new(veteran::NAME)));
            if let Some(pilot) = pilot {
                call(&pilot, |pilot| pilot.fly(world, batch.into()));
            }
            remaining = rest;
        }
    }
}

impl Fitter for Crews {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        let mut styled = Vec::new();
        for ship in ships {
            let record = Record::read(&ship.record)?;
            let kind = TypeKeys::read(&ship.kind)?;
            self.wings.set_ace(world, ship.object, record.ace.unwrap_or(kind.ace));
            self.wings.set_left_to_players(world, ship.object, record.leave_to_players);

            let skill = record.skill.or(kind.skill);
            let pilot = record
                .pilot
                .or(kind.pilot)
                .unwrap_or_else(|| Located { value: self.default_pilot.clone(), ..Located::default() });
            if let Err(unknown) = self.assign(world, ship.object, &pilot.value, skill) {
                self.game.host.warn(unknown.at(pilot.span));
                self.assign(world, ship.object, veteran::NAME, skill)?;
            }
            let flies_alone =
                self.game.seat_of(world, ship.object).is_some() || self.game.is(world, ship.object, ShipFlags::CAPITAL);
            if let Some(style) = self.style(world, ship.object).filter(|_| !flies_alone) {
                styled.push((ship.object, style));
            }
        }
        self.wings.form(world, &styled);
        Ok(())
    }
}

/// The command `set_pilot`.
pub fn set_pilot(crews: Rc<Crews>) -> Command {
    let run = move |call: &mut Call| {
        let pilot = call.text(1).to_owned();
        let skill = call.argument(2).number().map(|skill| skill.clamp(0.0, ACE.into()) as u32);
        for ship in call.ships(0)? {
            crews.assign(call.world, ship, &pilot, skill)?;
        }
        done()
    };
    Command::new("set_pilot", "Says who flies the ships in a fight, and with what skill from 0 to 2.", run)
        .takes("who", Sort::SHIPS)
        .takes("pilot", Sort::TEXT)
        .naming(PILOTS)
        .may_take("skill", Sort::WHOLE)
        .within(0.0..=ACE.into())
}
