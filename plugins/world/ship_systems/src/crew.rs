//! The crew: who is down, who is mending what, and the order `repair`.

use crate::{
    Systems,
    keys::{parse_choice, word_of},
    row::{Condition, SystemKind},
};
use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    console::{Crew, Directive, Member, Response, aye, refuse, report},
    events::CrewChanged,
    export::Provide,
    prelude::*,
    words::spoken,
};
use std::rc::Rc;

/// Someone goes down this often while life support is offline.
const OFFLINE_CASUALTY_SECONDS: u32 = 10;
/// Someone goes down this often while life support is damaged.
const DAMAGED_CASUALTY_SECONDS: u32 = 30;
/// How long a doctor takes to bring one round, with life support working.
const TREATMENT_SECONDS: u32 = 40;
/// The word that puts the whole crew on a repair.
const EVERYONE: &str = "everyone";

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    Directive::new(systems, "repair", "engineering", "Puts someone to work on a system.", Systems::assign_repair)
        .when(Systems::has_crew)
        .takes(Systems::repair_choices)
        .provide(host)
}

impl Systems {
    /// The people aboard, in the order of their numbers.
    pub fn crew_of(&self, view: &View, ship: Object) -> Vec<Member> {
        if !self.has_crew(view, ship) {
            return Vec::new();
        }
        let Some(keys) = self.table(view, ship) else { return Vec::new() };
        let row = self.rows.read(view, ship);
        let mut crew = Vec::new();
        for index in row.crew() {
            let mut member = Member { is_down: row.is_down(index), ..Member::default() };
            if let Some(listed) = keys.crew.get(index) {
                member.name = listed.value.name.as_str().into();
                member.post = listed.value.post.clone().into();
            }
            // A relief takes the post of whoever they replace.
            let relief = usize::from(row.reliefs[index]).checked_sub(1);
            if let Some(name) = relief.and_then(|relief| keys.reliefs.get(relief)) {
                member.name = name.as_str().into();
            }
            crew.push(member);
        }
        crew
    }

    /// Downs one of the crew or brings them round, and tells of it if that is a change.
    pub fn set_down(&self, world: &mut World, ship: Object, index: usize, is_down: bool) {
        let crew = self.crew_of(world, ship);
        let Some(member) = crew.get(index) else { return };
        if member.is_down == is_down {
            return;
        }
        self.rows.change(world, ship, |row| {
            row.set_down(index, is_down);
            row.set_job(index, None);
        });
        world.emit(CrewChanged { ship, name: member.name.clone().into(), down: is_down });
        let news = if is_down {
            tr!("{name} is down.", name = member.name)
        } else {
            tr!("{name} is back on duty.", name = member.name)
        };
        world.emit(report(ship, "doctor", news));
    }

    /// Does a second of life support's and the doctor's work.
    pub fn run_life_support(&self, world: &mut World, ship: Object) {
        match self.rows.read(world, ship).condition(SystemKind::LifeSupport) {
            Condition::Offline => self.down_one_every(world, ship, OFFLINE_CASUALTY_SECONDS),
            Condition::Damaged => self.down_one_every(world, ship, DAMAGED_CASUALTY_SECONDS),
            Condition::Working => self.treat_wounded(world, ship),
        }
    }

    fn down_one_every(&self, world: &mut World, ship: Object, seconds: u32) {
        if !world.tick().is_multiple_of(seconds * TICKS_PER_SECOND) {
            return;
        }
        let Some(row) = self.rows.get_mut(world, ship) else { return };
        let standing: Vec<usize> = row.standing_crew().collect();
        let picked = row.random_below(standing.len());
        if let Some(&member) = standing.get(picked) {
            self.set_down(world, ship, member, true);
        }
    }

    fn treat_wounded(&self, world: &mut World, ship: Object) {
        let row = self.rows.read(world, ship);
        let is_able_doctor = |member: &Member| &*member.post == "doctor" && !member.is_down;
        let is_treating = row.crew_down != 0 && self.crew_of(world, ship).iter().any(is_able_doctor);
        let seconds = if is_treating { row.treatment_seconds + 1 } else { 0 };
        self.rows.change(world, ship, |row| row.treatment_seconds = seconds % TREATMENT_SECONDS);
        if seconds == TREATMENT_SECONDS {
            let first_patient = row.crew_down.trailing_zeros() as usize;
            self.set_down(world, ship, first_patient, false);
        }
    }

    /// First the systems, from the worst. Then the people.
    fn repair_choices(&self, view: &View, ship: Object, words: &[RString]) -> Vec<String> {
        match words {
            [] => {
                let row = self.rows.read(view, ship);
                let mut systems: Vec<SystemKind> = row.systems().collect();
                systems.sort_by(|&one, &other| row.health(one).total_cmp(&row.health(other)));
                systems.iter().map(word_of).collect()
            }
            [_system] => {
                let mut people = vec![EVERYONE.to_owned()];
                people.extend(self.crew_of(view, ship).iter().map(|member| member.name.to_lowercase()));
                people
            }
            _ => Vec::new(),
        }
    }

    fn assign_repair(&self, world: &mut World, ship: Object, words: &[RString]) -> Result<Response> {
        let [system_word, who] = words else { return refuse(tr!("Who is to repair what?")) };
        let system: SystemKind = parse_choice(system_word)?;
        let system_name = system.wording().in_sentence;
        if self.rows.read(world, ship).health(system) >= 1.0 {
            return refuse(tr!("There is nothing wrong with the {system}.", system = system_name));
        }
        let mut workers = Vec::new();
        for (index, member) in self.crew_of(world, ship).into_iter().enumerate() {
            let is_named = *who == EVERYONE || *who == member.name.to_lowercase().as_str();
            if is_named && !member.is_down {
                self.rows.change(world, ship, |row| row.set_job(index, Some(system)));
                workers.push(member.name);
            }
        }
        match workers.as_slice() {
            [] => refuse(tr!("{name} is down.", name = spoken(who))),
            [name] => aye(tr!("{name} is working on the {system}.", name = name, system = system_name)),
            _ => aye(tr!("All hands to the {system}.", system = system_name)),
        }
    }
}

impl Crew for Systems {
    fn members(&self, view: &View, ship: Object) -> Result<RVec<Member>> {
        let mut members = self.crew_of(view, ship);
        if !members.is_empty() {
            let is_down = self.output(view, ship, SystemKind::Computer) == 0.0;
            members.push(Member {
                name: tr!("Computer").into(),
                post: "computer".into(),
                is_down,
                ..Member::default()
            });
        }
        Ok(members.into())
    }
}
