//! A ship's own fighters. They leave by its launch style, and come back by the order `land`.

use sortie_sdk::{
    console::{Directive, Response, aye, refuse},
    events::{Landing, Served},
    export::Provide,
    prelude::*,
};
use std::rc::Rc;

sortie_sdk::settings! {
    pub struct HangarTable in "ship.hangar" {
        /// How many fighters it carries for its commander to launch.
        #[setting(default = 0, range = 0..=1000)]
        fighters: u32,
        /// Their type.
        #[setting(default = "petrel_wing".into())]
        r#type: String,
        /// What they are called, before their numbers.
        #[setting(default = "swift".into())]
        callsign: String,
    }
}

sortie_sdk::plain! {
    /// The column `hangar`. Recordings hash its bytes, so the order and the sizes of its fields are fixed.
    struct HangarRow {
        /// The ship that launched this one.
        carrier: Object,
        /// How many of its own fighters are out or lost.
        away: u32,
        /// The number in the name of the last fighter that it launched.
        last_number: u32,
    }
}

/// One of the words that can follow `launch`.
struct Amount {
    word: &'static str,
    fighters: u32,
}

const AMOUNTS: [Amount; 3] =
    [Amount { word: "wing", fighters: 4 }, Amount { word: "pair", fighters: 2 }, Amount { word: "one", fighters: 1 }];
/// The time between one fighter's start and the next's.
const LAUNCH_INTERVAL: Ticks = Ticks(50);
/// The kind of a model's attachment points that fighters leave from.
const GATE: Name = Name::new("launch");
const FIGHT: Name = Name::new("fight");
const LAND: Name = Name::new("land");

/// Every ship's hangar.
struct Hangars {
    game: Combat,
    rows: Column<HangarRow>,
}

pub fn provide(host: &Host) -> Result {
    let hangars = Rc::new(Hangars { game: Combat::new(host)?, rows: host.column("hangar")? });
    let order = |name, help, run| Directive::new(&hangars, name, "flight", help, run).when(Hangars::carries_fighters);
    order("launch", "Launches fighters, which escort the ship.", Hangars::launch)
        .takes(Hangars::launch_choices)
        .provide(host)?;
    order("attack", "Sends the fighters at the ship's target.", Hangars::attack).provide(host)?;
    order("recall", "Brings the fighters back aboard, to be mended and rearmed.", Hangars::recall).provide(host)?;
    host.provide("hangar", ListenerRef::of(hangars))
}

/// The record, as a mission would write it, of a fighter that launches from a gate and then escorts its carrier.
fn fighter_record(view: &View, name: String, kind: &str, carrier: Object, gate: u32) -> Node {
    let carrier_name = view.name_of(carrier);
    let start = view.tick() + 1 + gate * LAUNCH_INTERVAL.0;
    let launch = Fields::default().with("from", carrier_name.clone()).with("gate", gate).with("start", start);
    let record = Fields::default()
        .with("name", name)
        .with("type", kind.to_owned())
        .with("launch", launch)
        .with("order", "escort")
        .with("target", carrier_name);
    Node::from_value("", &record.into())
}

impl Hangars {
    fn carries_fighters(&self, view: &View, ship: Object) -> bool {
        self.game.type_table::<HangarTable>(view, ship, "hangar").is_ok_and(|keys| keys.fighters > 0)
    }

    /// The fighters that a ship has launched, and that are still flown.
    fn fighters_out(&self, view: &View, ship: Object) -> Vec<Object> {
        let game = &self.game;
        let mut fighters = self.rows.matching(view, |row| row.carrier == ship);
        fighters.retain(|&fighter| game.is_intact(view, fighter) && !game.is(view, fighter, ShipFlags::EJECTED));
        fighters
    }

    fn is_deck_clear(&self, view: &View, ship: Object) -> bool {
        let is_on_deck = |&fighter: &Object| self.game.is_on_deck(view, fighter, ship);
        !self.game.is(view, ship, ShipFlags::JUMPING) && !self.fighters_out(view, ship).iter().any(is_on_deck)
    }

    fn launch_choices(&self, _: &View, _: Object, words: &[RString]) -> Vec<String> {
        if !words.is_empty() {
            return Vec::new();
        }
        AMOUNTS.iter().map(|amount| amount.word.into()).collect()
    }

    fn launch(&self, world: &mut World, ship: Object, words: &[RString]) -> Result<Response> {
        let keys: HangarTable = self.game.type_table(world, ship, "hangar")?;
        let wanted = AMOUNTS.iter().find(|amount| words == [amount.word]).map_or(1, |amount| amount.fighters);
        let aboard = keys.fighters.saturating_sub(self.rows.read(world, ship).away);
        let gates = world.attachments(ship, GATE).count() as u32;
        let count = wanted.min(aboard).min(gates);
        if self.game.has_lost_hangars(world, ship) {
            return refuse(tr!("The hangar is wrecked."));
        }
        if count == 0 {
            return refuse(tr!("The hangar is empty."));
        }
        if !self.is_deck_clear(world, ship) {
            return refuse(tr!("The deck is not clear yet."));
        }
        for gate in 0..count {
            if let Err(problem) = self.launch_one(world, ship, &keys, gate) {
                return refuse(tr!("They cannot fly: {problem}.", problem = problem));
            }
        }
        aye(tr!("Launching {count}. That leaves {left} aboard.", count = count, left = aboard - count))
    }

    fn launch_one(&self, world: &mut World, ship: Object, keys: &HangarTable, gate: u32) -> Result {
        let name = |number| format!("{}{number}", keys.callsign);
        let mut number = self.rows.read(world, ship).last_number + 1;
        while world.find(&name(number)).is_some() {
            number += 1;
        }
        let record = fighter_record(world, name(number), &keys.r#type, ship, gate);
        let fighter = self.game.shipyard(world)?.make(world, &record)?;

        let carrier = self.game.ships.read(world, ship);
        self.game.ships.change(world, fighter, |row| {
            row.side = carrier.side;
            row.group = carrier.group;
        });
        self.rows.change(world, fighter, |row| row.carrier = ship);
        self.rows.change(world, ship, |row| {
            row.away += 1;
            row.last_number = number;
        });
        Ok(())
    }

    /// Gives an order to each fighter that is clear of the deck and is not jumping, and counts those that take it.
    fn order_fighters(&self, world: &mut World, ship: Object, order: Name, target: Object) -> Result<u32> {
        let mut fighters = self.fighters_out(world, ship);
        fighters.retain(|&fighter| !self.game.is_on_deck(world, fighter, ship));
        fighters.retain(|&fighter| !self.game.order_has(world, fighter, OrderProperties::IN_TRANSIT));
        let mut count = 0;
        for fighter in fighters {
            if self.game.order(world, fighter, order, target)? {
                count += 1;
            }
        }
        Ok(count)
    }

    fn attack(&self, world: &mut World, ship: Object, _: &[RString]) -> Result<Response> {
        let target = self.game.aims.read(world, ship).target;
        if !self.game.are_enemies(world, ship, target) {
            return refuse(tr!("Our target is no enemy."));
        }
        match self.order_fighters(world, ship, FIGHT, target)? {
            0 => refuse(tr!("No fighter is free.")),
            count => aye(tr_plural!(
                "{count} going for {ship}.",
                "{count} going for {ship}.",
                count = count,
                ship = self.game.title(world, target)
            )),
        }
    }

    fn recall(&self, world: &mut World, ship: Object, _: &[RString]) -> Result<Response> {
        match self.order_fighters(world, ship, LAND, ship)? {
            0 => refuse(tr!("No fighter is free.")),
            count => aye(tr_plural!("{count} coming home.", "{count} coming home.", count = count)),
        }
    }

    /// Counts a fighter as aboard again, if it is landing on the ship that launched it.
    fn take_aboard(&self, world: &mut World, fighter: Object) {
        let carrier = self.rows.read(world, fighter).carrier;
        if carrier == self.game.tasks.read(world, fighter).target {
            self.rows.change(world, carrier, |row| row.away = row.away.saturating_sub(1));
        }
    }

    /// Replaces the fighters that a ship has lost.
    fn restock(&self, world: &mut World, ship: Object) {
        let out = self.fighters_out(world, ship).len() as u32;
        self.rows.change(world, ship, |row| row.away = out);
    }
}

impl Listener for Hangars {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        for event in events {
            if let Some(landing) = Landing::from_event(event) {
                self.take_aboard(world, landing.ship);
            } else if let Some(served) = Served::from_event(event)
                && &*served.service == "supplies"
            {
                self.restock(world, served.ship);
            }
        }
        Ok(())
    }
}
