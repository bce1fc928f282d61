//! A DTE file: a directory of sections, each a table of records.

use crate::reference::{Member, Reference, Target, component};
use sortie_sdk::{bytes::Bytes, prelude::*};
use std::collections::HashSet;

/// The most bytes in a file.
const LARGEST: usize = 16 << 20;
/// How a file starts that is still packed with RefPack.
const PACKED_SIGNATURE: [u8; 2] = [0x10, 0xFB];
const SECTION_COUNT: usize = 27;
const DIRECTORY_ENTRY_SIZE: usize = 8;
/// In place of an offset of two or four bytes: there is none.
const UNUSED: usize = 0xFFFF;
/// The kind of point that can mark a place on a curve.
const MARKING_POINT: u16 = 0x3E3;
const LONGEST_TEXT: usize = 255;

/// How many values an event has, and so how many operands a trigger has.
pub const EVENT_VALUES: usize = 5;

/// A section's place in the directory, and the size of its records.
#[derive(Clone, Copy)]
struct Section {
    number: usize,
    record_size: usize,
}

const STRINGS: Section = Section { number: 0, record_size: 1 };
const GLOBALS: Section = Section { number: 2, record_size: 0x0C };
const SHIPS: Section = Section { number: 3, record_size: 0x4C };
const GROUPS: Section = Section { number: 4, record_size: 0x14 };
const TRIGGERS: Section = Section { number: 5, record_size: 0x30 };
const CODE: Section = Section { number: 6, record_size: 2 };
const OBJECTS: Section = Section { number: 7, record_size: 8 };
const PARTS: Section = Section { number: 8, record_size: 0x1C };
const SQUADS: Section = Section { number: 12, record_size: 0x0C };
const SQUAD_MEMBERS: Section = Section { number: 13, record_size: 0x0C };
const CURVES: Section = Section { number: 16, record_size: 0x44 };
const SECOND_PARTS: Section = Section { number: 17, record_size: 0x1C };
const SECOND_CODE: Section = Section { number: 18, record_size: 2 };
const COMMAND_FLAGS: Section = Section { number: 24, record_size: 2 };

/// What an entry of the table of objects says that its object is.
mod object_kind {
    pub const SHIP: u8 = 0;
    pub const GROUP: u8 = 1;
    pub const SQUAD: u8 = 2;
}

pub struct Global {
    pub name: String,
    /// What it starts as.
    pub value: u32,
}

/// A ship, or a point.
pub struct Ship {
    pub name: String,
    pub group: Option<usize>,
    pub pilot: Option<usize>,
    /// The number of its type.
    pub kind: u16,
    /// The tier that it asks for, which chooses its missiles.
    pub tier: u8,
    pub position: Vector,
    /// Yaw, pitch and roll, in degrees.
    pub angles: [i16; 3],
    pub launch: Option<Launch>,
    pub mark: Option<Mark>,
}

/// The place on a curve that a point stands for.
#[derive(Clone, Copy)]
pub struct Mark {
    pub curve: usize,
    /// How far along the curve it is, from 0 to 1.
    pub share: f64,
}

/// Where a ship launches from.
#[derive(Clone, Copy)]
pub struct Launch {
    /// The number of its carrier's type.
    pub carrier_kind: u16,
    pub gate: u8,
}

/// A flight group.
pub struct Group {
    pub name: String,
    /// Its ships fly in the players' wing.
    pub is_players_wing: bool,
    pub ships: Vec<usize>,
}

pub struct Trigger {
    /// The object that lists it. With none it never fires.
    pub subject: Option<Reference>,
    pub condition: u8,
    /// Whether it fires once, always, or a number of times.
    pub repeat: u8,
    /// Where its block is in the file.
    pub block: Option<usize>,
    pub component: Option<u8>,
    /// Its thread waits for its turn, and does not run at once.
    pub is_deferred: bool,
    /// How often a counted trigger fires at first.
    pub first_count: u8,
    /// How often it fires each time that it is armed again.
    pub rearmed_count: u8,
    /// What it asks of each of an event's values.
    pub operands: [u32; EVENT_VALUES],
}

/// A named routine of the script.
pub struct Part {
    pub name: String,
    /// Where its block is in the file.
    pub block: Option<usize>,
    /// It runs as the mission starts.
    pub is_start: bool,
    /// How many arguments it takes.
    pub arguments: usize,
}

/// Which of a file's two tables of parts an instruction means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PartTable {
    Usual,
    /// No retail mission fills it.
    Second,
}

/// A path from one ship or point to another.
pub struct Curve {
    pub start: Option<Reference>,
    pub end: Option<Reference>,
    pub from: Vector,
    pub to: Vector,
    /// Its tangents at each end, as the file has them.
    pub leaving: Vector,
    pub arriving: Vector,
}

pub struct Dte {
    /// What errors call the file.
    pub name: String,
    /// The whole file, from which code and text are read as they are needed.
    image: Vec<u8>,
    pub globals: Vec<Global>,
    pub ships: Vec<Ship>,
    pub groups: Vec<Group>,
    pub squads: Vec<Vec<Member>>,
    /// What each object id stands for.
    pub objects: Vec<Option<Reference>>,
    pub triggers: Vec<Trigger>,
    pub parts: Vec<Part>,
    pub second_parts: Vec<Part>,
    pub curves: Vec<Curve>,
    /// Where the commands' flags are in the file.
    command_flags: Option<usize>,
}

fn unless_unused(offset: usize) -> Option<usize> {
    if offset == UNUSED { None } else { Some(offset) }
}

/// A field of one byte, in which 0xFF is none.
fn optional(byte: u8) -> Option<u8> {
    if byte == u8::MAX { None } else { Some(byte) }
}

fn mark_of(record: &Bytes) -> Option<Mark> {
    let curve = usize::try_from(record.u16(0x40).cast_signed()).ok()?;
    if record.u16(0x18) == MARKING_POINT { Some(Mark { curve, share: record.float(0x44) }) } else { None }
}

/// Reads the sections of a file.
struct Reader<'a> {
    file: Bytes<'a>,
    directory: Vec<Bytes<'a>>,
}

impl<'a> Reader<'a> {
    fn new(file: Bytes<'a>) -> Result<Self> {
        if file.all.len() > LARGEST || file.all.starts_with(&PACKED_SIGNATURE) {
            let megabytes = LARGEST >> 20;
            let error = file.fault(0, format_args!("a loose mission must be unpacked, and at most {megabytes} MB"));
            return Err(error.help("`sortie starlancer extract` unpacks an archive's."));
        }
        let directory = file.records(0, SECTION_COUNT, DIRECTORY_ENTRY_SIZE, "the directory")?.collect();
        Ok(Self { file, directory })
    }

    /// A section's offset, if it is used.
    fn start(&self, section: Section) -> Option<usize> {
        unless_unused(self.directory[section.number].size(4))
    }

    fn records(&self, section: Section) -> Result<Vec<Bytes<'a>>> {
        let count = usize::from(self.directory[section.number].u16(0));
        match self.start(section) {
            Some(start) if count > 0 => {
                let what = format!("section {}", section.number);
                Ok(self.file.records(start, count, section.record_size, &what)?.collect())
            }
            _ => Ok(Vec::new()),
        }
    }

    /// Where a field that counts in a section's records points to in the file.
    fn follow(&self, section: Section, field: u16) -> Option<usize> {
        Some(self.start(section)? + section.record_size * unless_unused(field.into())?)
    }

    fn text(&self, field: u16) -> String {
        match self.follow(STRINGS, field) {
            Some(at) => self.file.text(at, LONGEST_TEXT),
            None => String::new(),
        }
    }

    /// An id stands for the first record that has it, among those of the kind that the table gives.
    fn objects(&self) -> Result<Vec<Option<Reference>>> {
        let ships = self.records(SHIPS)?;
        let groups = self.records(GROUPS)?;
        let squads = self.records(SQUADS)?;
        let table = self.records(OBJECTS)?;
        let mut objects = vec![None; table.len()];
        let mut claim_ids = |records: &[Bytes], kind: u8, reference: fn(usize) -> Reference| {
            for (index, record) in records.iter().enumerate() {
                let id = usize::from(record.u16(0));
                if table.get(id).is_some_and(|entry| entry.u8(0) == kind) {
                    objects[id].get_or_insert(reference(index));
                }
            }
        };
        claim_ids(&ships, object_kind::SHIP, Reference::Ship);
        claim_ids(&groups, object_kind::GROUP, Reference::Group);
        claim_ids(&squads, object_kind::SQUAD, Reference::Squad);
        Ok(objects)
    }

    /// The flight groups, with no ships yet.
    fn groups(&self) -> Result<Vec<Group>> {
        let group = |record: &Bytes| Group {
            name: self.text(record.u16(4)),
            is_players_wing: record.u8(8) == 0,
            ships: Vec::new(),
        };
        Ok(self.records(GROUPS)?.iter().map(group).collect())
    }

    /// It lists each ship in its group.
    fn ships(&self, groups: &mut [Group]) -> Result<Vec<Ship>> {
        let mut ships = Vec::new();
        for (index, record) in self.records(SHIPS)?.iter().enumerate() {
            let group = optional(record.u8(0x14)).map(usize::from).filter(|&group| group < groups.len());
            if let Some(group) = group {
                groups[group].ships.push(index);
            }
            ships.push(Ship {
                name: self.text(record.u16(4)),
                group,
                tier: record.u8(0x3D),
                pilot: optional(record.u8(0x15)).map(usize::from),
                kind: record.u16(0x18),
                position: record.vector(0x1C),
                angles: [0x2E, 0x3A, 0x4A].map(|at| record.u16(at).cast_signed()),
                launch: optional(record.u8(0x2B)).map(|gate| Launch { carrier_kind: record.u16(0x28), gate }),
                mark: mark_of(record),
            });
        }
        Ok(ships)
    }

    /// A squad's members are a run of records, which each name the squad.
    fn squads(&self, objects: &[Option<Reference>]) -> Result<Vec<Vec<Member>>> {
        let all_members = self.records(SQUAD_MEMBERS)?;
        let mut squads = Vec::new();
        for (index, squad) in self.records(SQUADS)?.iter().enumerate() {
            let first = usize::from(squad.u16(8));
            let mut members = Vec::new();
            for record in all_members.iter().skip(first).take_while(|record| usize::from(record.u16(4)) == index) {
                if let Some(&Some(reference)) = objects.get(usize::from(record.u16(0))) {
                    members.push(Member { reference, component: component(record.u8(8)) });
                }
            }
            squads.push(members);
        }
        Ok(squads)
    }

    /// Each object lists a run of triggers, and a trigger's subject is the first object that lists it.
    fn triggers(&self, objects: &[Option<Reference>]) -> Result<Vec<Trigger>> {
        let trigger = |record: &Bytes| Trigger {
            subject: None,
            condition: record.u8(0),
            repeat: record.u8(1),
            block: self.follow(CODE, record.u16(2)),
            component: component(record.u8(0x15)),
            is_deferred: record.u8(0x16) != 0,
            first_count: record.u8(0x19),
            rearmed_count: record.u8(0x1A),
            operands: std::array::from_fn(|index| record.u32(0x1C + 4 * index)),
        };
        let mut triggers: Vec<Trigger> = self.records(TRIGGERS)?.iter().map(trigger).collect();
        for (entry, &object) in self.records(OBJECTS)?.iter().zip(objects) {
            let count = usize::from(entry.u8(1));
            let first = usize::from(entry.u16(2));
            if count == 0 {
                continue;
            }
            let Some(listed) = triggers.get_mut(first..first + count) else {
                return Err(entry.fault(1, "an object's triggers run past the last"));
            };
            for trigger in listed {
                trigger.subject = trigger.subject.or(object);
            }
        }
        Ok(triggers)
    }

    fn globals(&self) -> Result<Vec<Global>> {
        let global = |record: &Bytes| Global { name: self.text(record.u16(0)), value: record.u32(4) };
        Ok(self.records(GLOBALS)?.iter().map(global).collect())
    }

    fn curves(&self) -> Result<Vec<Curve>> {
        let curve = |record: &Bytes| Curve {
            start: Reference::from_field(record.u32(0)),
            end: Reference::from_field(record.u32(4)),
            from: record.vector(0x08),
            to: record.vector(0x14),
            leaving: record.vector(0x28),
            arriving: record.vector(0x34),
        };
        Ok(self.records(CURVES)?.iter().map(curve).collect())
    }

    fn parts(&self, table: Section, code: Section) -> Result<Vec<Part>> {
        // This checks that the code is all there.
        self.records(code)?;
        let part = |record: &Bytes| Part {
            name: self.text(record.u16(0)),
            block: self.follow(code, record.u16(0x0A)),
            is_start: record.u8(0x0C) & 1 != 0,
            arguments: record.u8(0x0D).into(),
        };
        Ok(self.records(table)?.iter().map(part).collect())
    }
}

impl Dte {
    pub fn read(name: &str, image: Vec<u8>) -> Result<Self> {
        let reader = Reader::new(Bytes::new(name, &image))?;
        let objects = reader.objects()?;
        let mut groups = reader.groups()?;
        Ok(Self {
            name: name.into(),
            ships: reader.ships(&mut groups)?,
            squads: reader.squads(&objects)?,
            triggers: reader.triggers(&objects)?,
            globals: reader.globals()?,
            curves: reader.curves()?,
            parts: reader.parts(PARTS, CODE)?,
            second_parts: reader.parts(SECOND_PARTS, SECOND_CODE)?,
            command_flags: reader.start(COMMAND_FLAGS),
            groups,
            objects,
            image,
        })
    }

    pub fn bytes(&self) -> Bytes<'_> {
        Bytes::new(&self.name, &self.image)
    }

    pub fn part(&self, table: PartTable, index: usize) -> Option<&Part> {
        match table {
            PartTable::Usual => self.parts.get(index),
            PartTable::Second => self.second_parts.get(index),
        }
    }

    /// The text that a value stands for. It is empty for any other value.
    pub fn text(&self, value: u32) -> String {
        match Reference::from_value(value) {
            Some(Reference::Text(at)) => self.bytes().text(at, LONGEST_TEXT),
            _ => String::new(),
        }
    }

    /// Whether a command reaches a player's ship through a flight group, if the file says.
    pub fn reaches_player(&self, command: u8) -> Option<bool> {
        let flags = self.image.get(self.command_flags? + COMMAND_FLAGS.record_size * usize::from(command))?;
        Some(flags & 1 != 0)
    }

    /// A member and all that it holds, with each group and squad before its own members. Each is entered once.
    pub fn walk(&self, start: Member) -> Vec<Member> {
        let mut found = Vec::new();
        let mut waiting = vec![start];
        let mut entered = HashSet::new();
        while let Some(member) = waiting.pop() {
            match member.reference {
                Reference::Ship(ship) if ship >= self.ships.len() => continue,
                Reference::Group(group) if group < self.groups.len() && entered.insert(member.reference) => {
                    for &ship in self.groups[group].ships.iter().rev() {
                        waiting.push(Member::whole(Reference::Ship(ship)));
                    }
                }
                Reference::Squad(squad) if squad < self.squads.len() && entered.insert(member.reference) => {
                    waiting.extend(self.squads[squad].iter().rev());
                }
                _ => {}
            }
            found.push(member);
        }
        found
    }

    /// The ships and components of a [walk](Self::walk).
    pub fn targets_in(&self, start: Member) -> Vec<Target> {
        let target = |member: Member| Some(Target { ship: member.reference.ship()?, component: member.component });
        self.walk(start).into_iter().filter_map(target).collect()
    }
}

#[cfg(test)]
impl Dte {
    /// A file with one part, which starts it and has these instructions.
    pub fn with_code(code: &[u8]) -> Self {
        let mut image = vec![0; SECTION_COUNT * DIRECTORY_ENTRY_SIZE];
        let block = Some(image.len());
        image.extend((code.len() as u16 + 2).to_le_bytes());
        image.extend(code);
        let mut dte = Self::read("test.dte", image).unwrap();
        dte.parts.push(Part { name: "start".into(), block, is_start: true, arguments: 0 });
        dte
    }
}
