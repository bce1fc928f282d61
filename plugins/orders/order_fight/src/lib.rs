//! The order to fight. It picks targets, and leaves the flying to a named pilot, which the autopilot
//! asks too. The rules: `docs/orders.md`.

mod attack_run;
mod autopilot;
mod chaser;
mod gunnery;
mod manoeuvres;
mod order;
mod veteran;

use sortie_sdk::{
    abi::game::{
        pilot::{Duel, PilotRef},
        shipyard::FIT_STATS,
    },
    command::{Call, Command, Sort, done},
    export::Provide,
    host::call,
    prelude::*,
    words,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "order_fight",
    description: "Flies ships in a fight, and is the autopilot.",
    needs: ["orders", "collisions"],
    settings: [Settings::KEYS, Record::KEYS, veteran::MissionKeys::KEYS],
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// The pilot of a ship whose mission names none: "veteran", which is the original's, "chaser", or a plugin's.
        #[setting(default = "veteran".into())]
        pilot: String,
        /// The chaser thinks once in this many steps.
        #[setting(default = 1, range = 1..=2)]
        chaser_steps: u32,
    }

    struct Record in "mission.ship" {
        /// Who flies it in a fight: "veteran", "chaser", or a plugin's pilot.
        pilot: Option<Located<String>>,
        /// How good they are: 0, 1 or 2. It is 1 unless given, but 2 for the autopilot.
        #[setting(range = 0..=2)]
        skill: Option<u32>,
    }
}

/// What the best pilots add to a countermeasure's chance, in percent.
const ACES_LUCK: u32 = 50;

sortie_sdk::plain! {
    /// Who flies a ship.
    pub struct Crew {
        pilot: Name,
        skill: u32,
        /// The burn that they asked for on the last step.
        burn: Burn,
    }
}

pub struct Fight {
    game: Combat,
    settings: Settings,
    pilots: Lookup<PilotRef>,
    crews: Column<Crew>,
}

fn start(host: &Host) -> Result {
    let (game, settings, crews) = (Combat::new(host)?, host.settings()?, host.column("crew")?);
    let fight = Rc::new(Fight { game, settings, pilots: host.lookup(), crews });
    let veteran = Rc::new(veteran::Veteran::new(host)?);
    host.provide("veteran", PilotRef::of(veteran.clone()))?;
    let keep_round = move |call: &mut Call| {
        call.first(0)?;
        veteran.sphere.replace(Some((Some(call.text(0).into()), call.number(1))));
        done()
    };
    Command::new("set_action_centre", "Keeps fights within a radius of a ship or point.", keep_round)
        .takes("centre", Sort::TEXT)
        .takes("radius", Sort::NUMBER)
        .provide(host)?;
    host.provide("chaser", PilotRef::of(chaser::Chaser::new(host, fight.settings.chaser_steps)?))?;
    host.provide("fight", OrderRef::of(order::FightOrder { fight: fight.clone(), is_torpedo_run: false }))?;
    host.provide("torpedo_run", OrderRef::of(order::FightOrder { fight: fight.clone(), is_torpedo_run: true }))?;
    host.provide_ranked("crew", FIT_STATS + 2, FitterRef::of(fight.clone()))?;
    if host.option("autopilot").is_true() {
        host.provide_ranked("autopilot", -100, SystemRef::of(autopilot::Autopilot::new(host, fight.clone())?))?;
    }
    let set_pilot = move |call: &mut Call| {
        let (pilot, skill) =
            (call.text(1).to_owned(), call.argument(2).number().map(|skill| skill.clamp(0.0, 2.0) as u32));
        call.ships(0)?.into_iter().try_for_each(|ship| fight.seat_pilot(call.world, ship, &pilot, skill))?;
        done()
    };
    Command::new("set_pilot", "Says who flies the ships in a fight, and with what skill from 0 to 2.", set_pilot)
        .takes("who", Sort::SHIPS)
        .takes("pilot", Sort::TEXT)
        .may_take("skill", Sort::WHOLE)
        .provide(host)
}

impl Fight {
    fn seat_pilot(&self, world: &mut World, ship: Object, name: &str, skill: Option<u32>) -> Result {
        let (pilot, is_player) = (Name::new(name), self.game.seat_of(world, ship).is_some());
        if self.pilots.get(world, pilot).is_none() {
            return Err(words::unknown(
                format_args!("no plugin provides the pilot {name:?}"),
                name,
                &self.pilots.names(world),
            ));
        }
        let skill = skill.unwrap_or(if is_player { 2 } else { 1 });
        self.crews.change(world, ship, |crew| (crew.pilot, crew.skill) = (pilot, skill));
        if !is_player {
            self.game.arms.change(world, ship, |arms| arms.luck = if skill == 2 { ACES_LUCK } else { 0 });
        }
        Ok(())
    }

    /// Has each ship's own pilot decide what it does. The list comes back in another order.
    fn fly(&self, world: &mut World, duels: &mut [Duel]) {
        let pilot_of = |view: &View, duel: &Duel| self.crews.read(view, duel.ship).pilot;
        duels.sort_by_key(|duel| pilot_of(world, duel));
        let mut left = duels;
        while let Some(name) = left.first().map(|duel| pilot_of(world, duel)) {
            let (own, rest) = left.split_at_mut(left.partition_point(|duel| pilot_of(world, duel) == name));
            let pilot = self.pilots.get(world, name).or_else(|| self.pilots.get(world, Name::new("veteran")));
            pilot.and_then(|pilot| call(&pilot, |pilot| pilot.fly(world, own.into())));
            left = rest;
        }
    }

    fn duel(&self, view: &View, ship: Object, target: Object) -> Duel {
        let (skill, devices) = (self.crews.read(view, ship).skill, self.game.devices.read(view, ship).wanted);
        Duel { ship, target, skill, devices, ..Duel::default() }
    }
}

impl Fitter for Fight {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for ship in ships {
            let Record { pilot, skill } = Record::read(&ship.record)?;
            let pilot = pilot.unwrap_or_else(|| Located { value: self.settings.pilot.clone(), ..Located::default() });
            if let Err(unknown) = self.seat_pilot(world, ship.object, &pilot.value, skill) {
                self.game.host.warn(unknown.at(pilot.span));
                self.seat_pilot(world, ship.object, "veteran", skill)?;
            }
        }
        Ok(())
    }
}
