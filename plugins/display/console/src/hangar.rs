//! A ship's own fighters. They leave by its launch style, and come back by the order `land`.

use sortie_sdk::{
    console::{Directive, Response, aye, refuse},
    export::Provide,
    prelude::*,
    words::spoken,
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
    /// The column `hangar`.
    struct Hangar {
        /// The ship that launched this one.
        mother: Object,
        /// How many of its own fighters are out or lost, and how many it has ever launched.
        away: u32,
        launched: u32,
    }
}

const AMOUNTS: [(&str, u32); 3] = [("wing", 4), ("pair", 2), ("one", 1)];
/// The time between one fighter's start and the next's.
const INTERVAL: Ticks = Ticks(50);
const LAND: Name = Name::new("land");

struct Deck {
    game: Combat,
    hangars: Column<Hangar>,
}

pub fn provide(host: &Host) -> Result {
    let deck = Rc::new(Deck { game: Combat::new(host)?, hangars: host.column("hangar")? });
    let order = |name, help, run| Directive::new(&deck, name, "flight", help, run).when(Deck::carries_fighters);
    order("launch", "Launches fighters, which escort the ship.", Deck::launch)
        .takes(|_, _, _, words| AMOUNTS.iter().filter(|_| words.is_empty()).map(|amount| amount.0.into()).collect())
        .provide(host)?;
    order("attack", "Sends the fighters at the ship's target.", Deck::attack).provide(host)?;
    order("recall", "Brings the fighters back aboard, to be mended and rearmed.", Deck::recall).provide(host)?;
    host.provide("hangar", ListenerRef::of(deck))
}

impl Deck {
    fn carries_fighters(&self, view: &View, ship: Object) -> bool {
        self.game.type_table::<HangarTable>(view, ship, "hangar").is_ok_and(|keys| keys.fighters > 0)
    }

    fn out(&self, view: &View, ship: Object) -> Vec<Object> {
        let mut out = self.hangars.matching(view, |hangar| hangar.mother == ship);
        out.retain(|&fighter| self.game.is_intact(view, fighter) && !self.game.is(view, fighter, ShipFlags::EJECTED));
        out
    }

    fn launch(&self, world: &mut World, ship: Object, words: &[RString]) -> Result<Response> {
        let (game, keys) = (&self.game, self.game.type_table::<HangarTable>(world, ship, "hangar")?);
        let (row, name, hangar) = (game.ships.read(world, ship), world.name_of(ship), self.hangars.read(world, ship));
        let (aboard, gates) =
            (keys.fighters.saturating_sub(hangar.away), world.attachments(ship, Name::new("launch")).count());
        let count = AMOUNTS
            .iter()
            .find(|amount| words == [amount.0])
            .map_or(1, |amount| amount.1)
            .min(aboard)
            .min(gates as u32);
        let is_on_deck = |&fighter: &Object| game.is_on_deck(world, fighter, ship);
        if count == 0 {
            return refuse("The hangar is empty.");
        } else if game.is(world, ship, ShipFlags::JUMPING) || self.out(world, ship).iter().any(is_on_deck) {
            return refuse("The deck is not clear yet.");
        }
        let (mut number, mut made) = (hangar.launched, 0);
        while made < count {
            number += 1;
            let callsign = format!("{}{number}", keys.callsign);
            if world.find(&callsign).is_some() {
                continue;
            }
            let launch = Fields::default()
                .with("from", name.clone())
                .with("gate", made)
                .with("start", world.tick() + 1 + made * INTERVAL.0);
            let record =
                Fields::default().with("name", callsign).with("type", keys.r#type.clone()).with("launch", launch);
            let record = record.with("order", "escort").with("target", name.clone());
            let fighter = match game.shipyard(world)?.make(world, &Node::from_value("", &record.into())) {
                Ok(fighter) => fighter,
                Err(problem) => return refuse(format!("They cannot fly: {problem}.")),
            };
            game.ships.change(world, fighter, |own| (own.side, own.group) = (row.side, row.group));
            self.hangars.change(world, fighter, |own| own.mother = ship);
            self.hangars.change(world, ship, |own| (own.away, own.launched) = (own.away + 1, number));
            made += 1;
        }
        aye(format!("Launching {count}. That leaves {} aboard.", aboard - count))
    }

    /// Gives an order to each fighter that is out, and counts those that take it.
    fn tell(&self, world: &mut World, ship: Object, order: Name, target: Object) -> Result<u32> {
        let mut out = self.out(world, ship);
        out.retain(|&fighter| !self.game.is_on_deck(world, fighter, ship));
        out.into_iter().map(|fighter| self.game.order(world, fighter, order, target).map(u32::from)).sum()
    }

    fn attack(&self, world: &mut World, ship: Object, _: &[RString]) -> Result<Response> {
        let target = self.game.aims.read(world, ship).target;
        if !self.game.are_enemies(world, ship, target) {
            return refuse("Our target is no enemy.");
        }
        match self.tell(world, ship, Name::new("fight"), target)? {
            0 => refuse("No fighter is free."),
            count => aye(format!("{count} going for {}.", spoken(&world.name_of(target)))),
        }
    }

    fn recall(&self, world: &mut World, ship: Object, _: &[RString]) -> Result<Response> {
        match self.tell(world, ship, LAND, ship)? {
            0 => refuse("No fighter is free."),
            count => aye(format!("{count} coming home.")),
        }
    }
}

impl Listener for Deck {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        for event in events {
            let ship = || event.get("ship").object();
            if event.is("landing")
                && self.hangars.read(world, ship()).mother == self.game.tasks.read(world, ship()).target
            {
                let mother = self.hangars.read(world, ship()).mother;
                self.hangars.change(world, mother, |own| own.away = own.away.saturating_sub(1));
            } else if event.is("served") && event.get("service").text() == Some("supplies") {
                let out = self.out(world, ship()).len() as u32;
                self.hangars.change(world, ship(), |own| own.away = out);
            }
        }
        Ok(())
    }
}
