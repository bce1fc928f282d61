//! What each name in a mission stands for: a ship, a point, a flight group, a squad, or the players.

use crate::{file::ShipRecord, labels::Label, waves::Waves, work::Allowance};
use sortie_sdk::{abi::host::world::MAX_OBJECTS, prelude::*};
use std::{
    collections::{BTreeMap, HashSet},
    rc::Rc,
    slice,
};

/// The name of all the players' ships, unless the mission gives it to something of its own.
pub const PLAYERS: &str = "players";
/// The most members that one walk through nested squads may visit.
const LONGEST_WALK: usize = 1 << 20;
/// The longest that a name can be, in bytes.
const LONGEST_NAME: usize = 256;
/// The work of looking one name up.
const WORK_A_NAME: u64 = 150;
/// The work of listing one member.
pub const WORK_A_MEMBER: u64 = 6;

/// A `[[ship]]` table, from which one ship or several are made.
#[derive(Clone)]
pub struct Blueprint {
    /// This plugin's keys.
    pub record: ShipRecord,
    /// Every plugin's keys.
    pub table: Node,
}

/// One ship or point. A ship's place in the roster is its `number`.
#[derive(Default)]
pub struct Entry {
    pub name: Located<String>,
    /// A point has none.
    pub blueprint: Option<Rc<Blueprint>>,
    /// Which of its blueprint's copies it is, from 0.
    pub copy: u32,
    /// None until it is made.
    pub object: Object,
    pub is_destroyed: bool,
    pub has_landed: bool,
    /// One more than the tick on which it last arrived somewhere.
    pub arrived_on: u32,
    /// The tick on which it is to be made again, or zero.
    pub returns_on: u32,
    pub label: Label,
    /// A condition waits for it to be scanned.
    pub is_scan_asked_for: bool,
    pub is_scanned: bool,
    /// It is in a wave that has not been sent, so nothing makes it.
    pub is_held_back: bool,
    /// That wave never will be.
    pub is_called_off: bool,
}

impl Entry {
    /// Whether it is in the world, and has not been destroyed.
    pub fn is_present(&self, view: &View) -> bool {
        view.is_alive(self.object) && !self.is_destroyed
    }
}

/// What the roster knows of one player.
#[derive(Default, Clone, Copy)]
pub struct SeatEntry {
    /// The place of the ship that they fly, last flew, or are waiting for.
    pub place: Option<usize>,
    /// Their ship has gone from the world, and that has been noticed.
    pub is_ship_gone: bool,
}

/// One of the things that a name stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Member {
    /// The ship or point at this place in the roster.
    Place(usize),
    /// Whichever ship this seat has.
    Seat(usize),
}

/// All that a name stands for, in order. A flight group's list is shared by all who ask for it.
pub type Members = Rc<Vec<Member>>;

enum Named {
    Ship(usize),
    Group(Members),
    Squad(Vec<Located<String>>),
    Players,
}

impl Named {
    fn kind(&self) -> &'static str {
        match self {
            Self::Ship(_) => "ship",
            Self::Group(_) | Self::Players => "flight group",
            Self::Squad(_) => "squad",
        }
    }
}

struct Definition {
    /// The name as the mission writes it.
    spelling: String,
    named: Named,
}

/// What a walk does about a squad's member that does not exist, or is a squad that the walk is already inside.
#[derive(Clone, Copy, PartialEq)]
enum BadMember {
    Skip,
    /// The original crashes on the one and hangs on the other.
    Refuse,
}

/// A walk through nested squads.
#[derive(Default)]
struct Walk<'a> {
    found: Vec<Member>,
    /// The squads that it is inside, the innermost last.
    open: Vec<OpenSquad<'a>>,
    open_names: HashSet<Name>,
}

/// A squad that a walk is inside.
struct OpenSquad<'a> {
    name: Name,
    members_left: slice::Iter<'a, Located<String>>,
}

/// Every name, with its text. A destroyed ship keeps its name, and stands for nobody.
#[derive(Default)]
pub struct Roster {
    names: BTreeMap<Name, Definition>,
    pub entries: Vec<Entry>,
    /// One for each seat that is played.
    pub seats: Vec<SeatEntry>,
    pub waves: Vec<Waves>,
    /// How many of the entries have been called off.
    pub called_off: usize,
    allowance: Rc<Allowance>,
}

/// Checks the length of a name that a mission gives to something.
pub fn check_length(name: &Located<String>) -> Result {
    if name.value.len() > LONGEST_NAME {
        let error = Error::new(format_args!("a name may have {LONGEST_NAME} bytes, and this has {}", name.value.len()));
        return Err(error.help("write a shorter one.").at(name.span));
    }
    Ok(())
}

impl Roster {
    pub fn new(seat_count: usize, allowance: Rc<Allowance>) -> Self {
        Self { seats: vec![SeatEntry::default(); seat_count], allowance, ..Self::default() }
    }

    fn define(&mut self, name: &Located<String>, named: Named) -> Result {
        if name.value.trim().is_empty() {
            return Err(Error::new("a name cannot be empty").help("write one.").at(name.span));
        }
        check_length(name)?;
        if let Some(taken) = self.names.get(&Name::new(&name.value)) {
            let error =
                Error::new(format_args!("there is already a {} named {:?}", taken.named.kind(), taken.spelling));
            return Err(error.help("give each its own name. Letter case, - and _ make no difference.").at(name.span));
        }
        self.names.insert(Name::new(&name.value), Definition { spelling: name.value.clone(), named });
        Ok(())
    }

    /// Adds some places to a flight group, which begins to exist if it did not.
    fn join_group(&mut self, group: &Located<String>, places: &[usize]) -> Result {
        let joining = places.iter().copied().map(Member::Place);
        match self.names.get_mut(&Name::new(&group.value)) {
            Some(Definition { named: Named::Group(members), .. }) => {
                Rc::make_mut(members).extend(joining);
                Ok(())
            }
            _ => self.define(group, Named::Group(Rc::new(joining.collect()))),
        }
    }

    /// Adds a ship or point, and returns its place.
    pub fn add(&mut self, entry: Entry, group: Option<&Located<String>>) -> Result<usize> {
        let place = self.entries.len();
        self.define(&entry.name, Named::Ship(place))?;
        self.entries.push(entry);
        if let Some(group) = group {
            self.join_group(group, &[place])?;
        }
        Ok(place)
    }

    /// Adds a table's ship, or each of its copies, and returns their places.
    pub fn add_ships(&mut self, blueprint: Blueprint) -> Result<Vec<usize>> {
        let blueprint = Rc::new(blueprint);
        let record = &blueprint.record;
        let entry = |name, copy| Entry {
            name,
            blueprint: Some(blueprint.clone()),
            copy,
            label: Label::of_copy(record, copy),
            ..Entry::default()
        };
        if !record.is_numbered() {
            let place = self.add(entry(record.name.clone(), 0), record.group.as_ref())?;
            return Ok(vec![place]);
        }
        let mut places = Vec::new();
        for copy in 0..self.total_of(record, self.entries.len())? {
            let place = self.add(entry(record.name_of_copy(copy), copy), Some(&record.name))?;
            if let Some(group) = &record.group {
                self.join_group(group, &[place])?;
            }
            places.push(place);
        }
        self.add_waves(places[0]);
        Ok(places)
    }

    /// How many ships a table makes, if there is room for them beside so many others.
    fn total_of(&self, record: &ShipRecord, others: usize) -> Result<u32> {
        let total = record.total(self.seats.len())?;
        if others + total as usize > MAX_OBJECTS as usize {
            let span = record.count.as_ref().map_or(record.name.span, |count| count.span);
            return Err(Error::new(format_args!("a mission may have {MAX_OBJECTS} ships")).help("use fewer.").at(span));
        }
        Ok(total)
    }

    /// Has the names of ships that this game has too few seats for stand for nobody.
    pub fn add_left_out(&mut self, record: &ShipRecord) -> Result {
        self.join_group(&record.name, &[])?;
        let copies = if record.is_numbered() { self.total_of(record, 0)? } else { 0 };
        for copy in 0..copies {
            self.join_group(&record.name_of_copy(copy), &[])?;
        }
        if let Some(group) = &record.group {
            self.join_group(group, &[])?;
        }
        Ok(())
    }

    pub fn add_squad(&mut self, name: &Located<String>, members: Vec<Located<String>>) -> Result {
        self.define(name, Named::Squad(members))
    }

    fn get(&self, name: Name) -> Option<&Named> {
        match self.names.get(&name) {
            Some(definition) => Some(&definition.named),
            None if name == Name::new(PLAYERS) => Some(&Named::Players),
            None => None,
        }
    }

    fn find(&self, name: &str) -> Result<&Named> {
        self.allowance.count(WORK_A_NAME + name.len() as u64);
        self.get(Name::new(name)).ok_or_else(|| self.unknown(name))
    }

    fn unknown(&self, name: &str) -> Error {
        let mut known: Vec<&str> = self.names.values().map(|definition| definition.spelling.as_str()).collect();
        known.sort_unstable();
        if self.seats.iter().any(|seat| seat.place.is_some()) {
            known.push(PLAYERS);
        }
        self.allowance.unknown(format!("no ship or group is named {name:?}"), name, &known)
    }

    /// Checks that a name stands for something.
    pub fn check_known(&self, name: &Located<String>) -> Result {
        self.find(&name.value).map_err(|error| error.at(name.span))?;
        Ok(())
    }

    /// The place of the ship or point with this name.
    pub fn place_named(&self, name: &str) -> Option<usize> {
        match self.get(Name::new(name)) {
            Some(Named::Ship(place)) => Some(*place),
            _ => None,
        }
    }

    pub fn is_group(&self, name: Name) -> bool {
        matches!(self.get(name), Some(Named::Group(_) | Named::Squad(_) | Named::Players))
    }

    /// A seat has no place in a mission that has no ship for it.
    pub fn place_of(&self, member: Member) -> Option<usize> {
        match member {
            Member::Place(place) => Some(place),
            Member::Seat(seat) => self.seats[seat].place,
        }
    }

    pub fn entries_of<'a>(&'a self, members: &'a [Member]) -> impl Iterator<Item = &'a Entry> + Clone {
        members.iter().filter_map(|&member| self.place_of(member)).map(|place| &self.entries[place])
    }

    /// All that a name stands for, in order, whether it has been made or not.
    pub fn members(&self, name: &str) -> Result<Members> {
        self.walk(name, BadMember::Skip)
    }

    /// As [`members`](Self::members), for a name that is written in a file.
    pub fn members_at(&self, name: &Located<String>) -> Result<Members> {
        self.members(&name.value).map_err(|error| error.at(name.span))
    }

    /// What the original would stop at, as it went through the squads under this name.
    pub fn fault_under(&self, name: &str) -> Option<Error> {
        self.walk(name, BadMember::Refuse).err()
    }

    fn walk(&self, name: &str, bad_member: BadMember) -> Result<Members> {
        let named = self.find(name)?;
        if let Named::Group(members) = named {
            return Ok(members.clone());
        }
        let mut walk = Walk::default();
        self.enter(Name::new(name), named, &mut walk);
        for _ in 0..LONGEST_WALK {
            let Some(squad) = walk.open.last_mut() else {
                return Ok(Rc::new(walk.found));
            };
            let Some(member) = squad.members_left.next() else {
                walk.open_names.remove(&squad.name);
                walk.open.pop();
                continue;
            };
            self.allowance.count(WORK_A_NAME + member.value.len() as u64);
            let member_name = Name::new(&member.value);
            let is_ring = walk.open_names.contains(&member_name);
            match self.get(member_name) {
                Some(named) if !is_ring => self.enter(member_name, named, &mut walk),
                _ if bad_member == BadMember::Skip => {}
                Some(_) => return Err(bad(member, "is a squad that contains itself")),
                None => return Err(bad(member, "is in a squad, but does not exist")),
            }
            if walk.found.len() > LONGEST_WALK {
                break;
            }
        }
        let error =
            Error::new(format_args!("the squad {name:?} has over {LONGEST_WALK} members, counting those within"));
        Err(error.help("nest fewer."))
    }

    /// Takes one step of a walk: finds what a name stands for, or opens its squad.
    fn enter<'a>(&self, name: Name, named: &'a Named, walk: &mut Walk<'a>) {
        match named {
            Named::Ship(place) => walk.found.push(Member::Place(*place)),
            Named::Group(members) => {
                self.allowance.count(WORK_A_MEMBER * members.len() as u64);
                walk.found.extend_from_slice(members);
            }
            Named::Players => walk.found.extend((0..self.seats.len()).map(Member::Seat)),
            Named::Squad(members) => {
                walk.open.push(OpenSquad { name, members_left: members.iter() });
                walk.open_names.insert(name);
            }
        }
    }
}

fn bad(member: &Located<String>, cause: &str) -> Error {
    Error::new(format_args!("{:?} {cause}", member.value)).at(member.span)
}

#[cfg(test)]
mod tests {
    use super::{Member::*, *};

    fn named(name: &str) -> Located<String> {
        Located { value: name.into(), ..Located::default() }
    }

    /// Two seats; the ships `a` and `b` in the group `wing`, then `c`; and a squad `all` of these members.
    fn roster_with_squad(members: &[&str]) -> Roster {
        let mut roster = Roster::new(2, Rc::default());
        for (name, group) in [("a", Some("wing")), ("b", Some("wing")), ("c", None)] {
            roster.add(Entry { name: named(name), ..Entry::default() }, group.map(named).as_ref()).unwrap();
        }
        roster.add_squad(&named("all"), members.iter().copied().map(named).collect()).unwrap();
        roster
    }

    #[test]
    fn a_squad_stands_for_its_members_in_order() {
        let roster = roster_with_squad(&["C", "players", "wing"]);
        assert_eq!(*roster.members("all").unwrap(), [Place(2), Seat(0), Seat(1), Place(0), Place(1)]);
        assert!(roster.fault_under("all").is_none());
    }

    #[test]
    fn a_ring_or_a_missing_member_is_passed_over_and_is_a_fault() {
        for (member, cause) in [("all", "contains itself"), ("nobody", "does not exist")] {
            let roster = roster_with_squad(&["a", member, "c"]);
            assert_eq!(*roster.members("all").unwrap(), [Place(0), Place(2)]);
            assert!(roster.fault_under("all").unwrap().message.contains(cause));
        }
    }

    #[test]
    fn a_mission_may_give_the_name_players_to_something_of_its_own() {
        let mut roster = roster_with_squad(&[]);
        roster.add_squad(&named("Players"), vec![named("c")]).unwrap();
        assert_eq!(*roster.members("players").unwrap(), [Place(2)]);
    }
}
