//! The crew: who is down, who is mending what, and the order `repair`.

use crate::{
    Systems,
    keys::{chosen, word},
    plant::{Plant, State, Unit},
};
use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    console::{Crew, Directive, Member, Response, aye, refuse, report},
    export::Provide,
    prelude::*,
    words::spoken,
};
use std::rc::Rc;

/// Someone goes down this often, in seconds, while life support is offline and while it is damaged.
const GASPING: u32 = 10;
const AILING: u32 = 30;
/// How long a doctor takes to bring one round, with life support working.
const NURSING: u32 = 40;
const EVERYONE: &str = "everyone";

impl Plant {
    pub fn is_down(&self, hand: usize) -> bool {
        self.down & 1 << hand != 0
    }

    pub fn standing(&self) -> impl Iterator<Item = usize> {
        (0..self.hands as usize).filter(|&hand| !self.is_down(hand))
    }

    pub fn working_on(&self, unit: Unit) -> impl Iterator<Item = usize> {
        self.standing().filter(move |&hand| self.jobs[hand] == unit as u8 + 1)
    }
}

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    Directive::new(systems, "repair", "engineering", "Puts someone to work on a system.", Systems::assign)
        .when(|systems, view, ship| systems.plants.read(view, ship).hands > 0)
        .takes(|systems, view, ship, words| match words.len() {
            0 => {
                let plant = systems.plants.read(view, ship);
                let mut units: Vec<Unit> = plant.units().collect();
                units.sort_by(|&one, &other| plant.health(one).total_cmp(&plant.health(other)));
                units.iter().map(word).collect()
            }
            1 => [EVERYONE.into()]
                .into_iter()
                .chain(systems.hands(view, ship).iter().map(|hand| hand.name.to_lowercase()))
                .collect(),
            _ => Vec::new(),
        })
        .provide(host)
}

impl Systems {
    /// The people aboard, in the order of their bits.
    pub fn hands(&self, view: &View, ship: Object) -> Vec<Member> {
        let plant = self.plants.read(view, ship);
        let Some(keys) = (plant.hands > 0).then(|| self.table(view, ship)).flatten() else { return Vec::new() };
        let member = |hand: usize| {
            let listed = keys.crew.get(hand).map(|listed| &listed.value);
            let relief = usize::from(plant.reliefs[hand]).checked_sub(1).and_then(|relief| keys.reliefs.get(relief));
            Member {
                name: relief.or(listed.map(|listed| &listed.name)).cloned().unwrap_or_default().into(),
                post: listed.map(|listed| listed.post.clone()).unwrap_or_default().into(),
                is_down: plant.is_down(hand),
                ..Member::default()
            }
        };
        (0..plant.hands as usize).map(member).collect()
    }

    pub fn set_down(&self, world: &mut World, ship: Object, hand: usize, is_down: bool) {
        let Some(member) = self.hands(world, ship).into_iter().nth(hand).filter(|member| member.is_down != is_down)
        else {
            return;
        };
        self.plants.change(world, ship, |plant| (plant.down, plant.jobs[hand]) = (plant.down ^ 1 << hand, 0));
        world.emit(Event::new("crew").with("ship", ship).with("name", member.name.to_string()).with("down", is_down));
        let news = if is_down { "is down" } else { "is back on duty" };
        world.emit(report(ship, "doctor", format!("{} {news}.", member.name)));
    }

    /// A second of life support's and the doctor's work.
    pub fn tend(&self, world: &mut World, ship: Object) {
        let mut plant = self.plants.read(world, ship);
        let period = match plant.state(Unit::LifeSupport) {
            State::Offline => GASPING,
            State::Damaged => AILING,
            State::Working => return self.nurse(world, ship, &plant),
        };
        if world.tick().is_multiple_of(period * TICKS_PER_SECOND) {
            let index = plant.draw(plant.standing().count());
            self.plants.change(world, ship, |row| *row = plant);
            plant.standing().nth(index).into_iter().for_each(|hand| self.set_down(world, ship, hand, true));
        }
    }

    fn nurse(&self, world: &mut World, ship: Object, plant: &Plant) {
        let is_doctor = |member: &Member| &*member.post == "doctor" && !member.is_down;
        let nursed =
            if plant.down != 0 && self.hands(world, ship).iter().any(is_doctor) { plant.nursed + 1 } else { 0 };
        self.plants.change(world, ship, |row| row.nursed = nursed % NURSING);
        if nursed == NURSING {
            self.set_down(world, ship, plant.down.trailing_zeros() as usize, false);
        }
    }

    fn assign(&self, world: &mut World, ship: Object, words: &[RString]) -> Result<Response> {
        let [system, who] = words else { return refuse("Who is to repair what?") };
        let (unit, hands, name) = (chosen::<Unit>(system)?, self.hands(world, ship), spoken(system).to_lowercase());
        if self.plants.read(world, ship).health(unit) >= 1.0 {
            return refuse(format!("There is nothing wrong with the {name}."));
        }
        let is_named = |member: &Member| *who == EVERYONE || *who == member.name.to_lowercase().as_str();
        let sent: Vec<usize> =
            (0..hands.len()).filter(|&hand| is_named(&hands[hand]) && !hands[hand].is_down).collect();
        self.plants.change(world, ship, |plant| sent.iter().for_each(|&hand| plant.jobs[hand] = unit as u8 + 1));
        match sent[..] {
            [] => refuse(format!("{} is down.", spoken(who))),
            [hand] => aye(format!("{} is working on the {name}.", hands[hand].name)),
            _ => aye(format!("All hands to the {name}.")),
        }
    }
}

impl Crew for Systems {
    fn members(&self, view: &View, ship: Object) -> Result<RVec<Member>> {
        let mut members = self.hands(view, ship);
        if !members.is_empty() {
            let is_down = self.output(view, ship, Unit::Computer) == 0.0;
            members.push(Member { name: "Computer".into(), post: "computer".into(), is_down, ..Member::default() });
        }
        Ok(members.into())
    }
}
