//! Writes a DTE mission, with its script in a small assembly language.
//!
//! `5` pushes a constant, `s1`, `g0` and `q0` a ship, group and squad, `'some_text` a string, and `$1b` is a byte.
//! `c0` pushes a curve, and `s1.2` component 2 of a ship. A command goes by its name. `:a` is a label, `>a` jumps to it, and `?a` does if the top is zero.
//! `=5` logs "ok" if the top is that, and otherwise "not 5".

use super::write::Record;
use crate::support::root;
use std::sync::LazyLock;

/// Each command's number, name and support, as the manual lists them.
pub static COMMANDS: LazyLock<Vec<(u8, String, String)>> = LazyLock::new(|| {
    let row = |line: &str| {
        let cells: Vec<&str> =
            line.strip_prefix("| 0x")?.split('|').map(|cell| cell.trim().trim_matches('`')).collect();
        Some((u8::from_str_radix(cells[0], 16).ok()?, cells[1].into(), cells[2].into()))
    };
    let page = std::fs::read_to_string(root().join("docs/starlancer-missions.md")).unwrap();
    page.lines().skip_while(|line| *line != "## Commands").filter_map(row).collect()
});

pub const WAYPOINT: usize = 0x3E5;

pub const NO_GROUP: u8 = 0xFF;

/// The script that gives one of the game's variables a value.
pub fn set(variable: u8, value: i32) -> String {
    format!("$3f ${variable:02x} {value} $16 ")
}

fn routine(text: &str) -> Vec<u8> {
    // A routine starts with its length.
    let mut code = vec![0, 0];
    let mut constants = Vec::new();
    let mut labels = Vec::new();
    let mut jumps = Vec::new();
    let expand = |(place, word): (usize, &str)| match word.strip_prefix('=') {
        Some(value) => {
            format!("{value} $02 ?not{place} 'ok >end{place} :not{place} 'not_{value} :end{place} PrintDebugMessage ")
        }
        None => format!("{word} "),
    };
    let expanded: String = text.split_whitespace().enumerate().map(expand).collect();
    let return_1 = ["$32", "$01", "$43"];
    for word in expanded.split_whitespace().chain(return_1) {
        let (sign, rest) = word.split_at(1);
        match (sign, word.parse::<i64>(), rest.parse::<u8>()) {
            (_, Ok(number), _) => {
                code.extend([0x28, (constants.len() / 4) as u8]);
                constants.extend((number as u32).to_le_bytes());
            }
            ("c", _, Ok(index)) => code.extend([0x49, index]),
            ("s", ..) if rest.contains('.') => {
                let (ship, component) = rest.split_once('.').unwrap();
                code.extend([0x47, ship.parse().unwrap(), component.parse().unwrap()]);
            }
            ("$", ..) => code.push(u8::from_str_radix(rest, 16).unwrap()),
            ("s" | "g" | "q", _, Ok(index)) => code.extend([[0x2C, 0x2D, 0x44]["sgq".find(sign).unwrap()], index]),
            ("'", ..) => code.extend([&[0x2A, rest.len() as u8 + 2], rest.replace('_', " ").as_bytes(), &[0]].concat()),
            (":", ..) => labels.push((rest.to_owned(), code.len())),
            (">" | "?", ..) => {
                jumps.push((rest.to_owned(), code.len() + 1));
                code.extend([if sign == ">" { 0x42 } else { 0x23 }, 0, 0]);
            }
            _ => code.extend([0x21, COMMANDS.iter().find(|(_, name, _)| name == word).expect(word).0]),
        }
    }
    for (name, at) in jumps {
        let target = labels.iter().find(|(label, _)| *label == name).unwrap().1;
        code[at..at + 2].copy_from_slice(&((target - at) as u16).to_be_bytes());
    }
    code.resize(code.len().next_multiple_of(4), 0);
    constants.resize(constants.len().next_multiple_of(8), 0);
    let length = code.len();
    [Record(code).half(0, length).0, constants].concat()
}

/// Object ids are in the order in which things are added, and its first part starts it.
#[derive(Default)]
pub struct Mission {
    strings: Vec<u8>,
    /// By section.
    records: std::collections::BTreeMap<usize, Vec<Vec<u8>>>,
    /// Each object's kind, and its triggers with their code.
    objects: Vec<(u8, Vec<(Record, String)>)>,
    parts: Vec<(usize, String)>,
    pub skips_player: Vec<&'static str>,
}

impl Mission {
    fn name(&mut self, text: &str) -> usize {
        self.strings.extend(text.bytes().chain([0]));
        self.strings.len() - text.len() - 1
    }

    fn add(&mut self, section: usize, record: Record) {
        self.records.entry(section).or_default().push(record.0);
    }

    fn object(mut self, section: usize, kind: u8, name: &str, record: Record) -> Self {
        let record = record.half(0, self.objects.len()).half(4, self.name(name));
        self.add(section, record);
        self.objects.push((kind, Vec::new()));
        self
    }

    pub fn group(self, name: &str) -> Self {
        self.object(4, 1, name, Record::new(0x14).at(8, [0xFF]))
    }

    /// A flight group in the players' wing.
    pub fn wing(self, name: &str) -> Self {
        self.object(4, 1, name, Record::new(0x14))
    }

    pub fn ship(self, name: &str, kind: usize, group: u8, at: [f64; 3]) -> Self {
        self.object(
            3,
            0,
            name,
            Record::new(0x4C).at(0x14, [group, 0xFF]).half(0x18, kind).floats(0x1C, &at).at(0x2B, [0xFF]),
        )
    }

    /// Changes a field of the last ship.
    pub fn with(mut self, at: usize, bytes: &[u8]) -> Self {
        self.records.get_mut(&3).unwrap().last_mut().unwrap()[at..at + bytes.len()].copy_from_slice(bytes);
        self
    }

    /// Each member is an object's id and a component.
    pub fn squad(mut self, members: &[(usize, u8)]) -> Self {
        let [index, first] = [12, 13].map(|section| self.records.get(&section).map_or(0, Vec::len));
        for &(id, component) in members {
            self.add(13, Record::new(12).half(0, id).half(4, index).at(8, [component]));
        }
        self.object(12, 2, "squad", Record::new(12).half(8, first))
    }

    /// A straight curve between two ships that have been added, along which the pace is even.
    pub fn curve(self, from: usize, to: usize) -> Self {
        let [start, end] = [from, to].map(|ship| self.position_of(ship));
        let tenth = [0, 1, 2].map(|axis| (end[axis] - start[axis]) / 10.0);
        self.bent_curve(from, to, tenth, tenth.map(|along| -along))
    }

    fn position_of(&self, ship: usize) -> [f64; 3] {
        let (floats, _) = self.records[&3][ship][0x1C..].as_chunks();
        [0, 1, 2].map(|axis| f32::from_le_bytes(floats[axis]).into())
    }

    /// Its tangents are as the file holds them.
    pub fn bent_curve(mut self, from: usize, to: usize, leaving: [f64; 3], arriving: [f64; 3]) -> Self {
        let ends = [self.position_of(from), self.position_of(to)].concat();
        let record = Record::new(0x44).words(0, &[from, to]).floats(8, &ends);
        self.add(16, record.floats(0x28, &leaving).floats(0x34, &arriving));
        self
    }

    pub fn global(mut self, value: usize) -> Self {
        let name = self.name("(GV)count");
        self.add(2, Record::new(12).half(0, name).words(4, &[value]));
        self
    }

    /// Gives the last thing that was added a trigger, which `fields` can change.
    pub fn on(mut self, condition: u8, repeat: u8, fields: &[(usize, &[u8])], code: &str) -> Self {
        let mut record = Record::new(0x30).at(0, [condition, repeat]).at(0x15, [0xFF]).at(0x1C, [0xFF; 20]);
        for (at, bytes) in fields {
            record = record.at(*at, bytes);
        }
        let (_, triggers) = self.objects.last_mut().unwrap();
        triggers.push((record, code.into()));
        self
    }

    pub fn part(mut self, arguments: usize, code: &str) -> Self {
        self.parts.push((arguments, code.into()));
        self
    }

    pub fn bytes(mut self) -> Vec<u8> {
        let mut script = Vec::new();
        for (kind, triggers) in std::mem::take(&mut self.objects) {
            let first = self.records.get(&5).map_or(0, Vec::len);
            self.add(7, Record::new(8).at(0, [kind, triggers.len() as u8]).half(2, first));
            for (record, code) in triggers {
                self.add(5, record.half(2, script.len() / 2));
                script.extend(routine(&code));
            }
        }
        for (index, (arguments, code)) in std::mem::take(&mut self.parts).into_iter().enumerate() {
            let code = routine(&code);
            let name = self.name(&format!("(F)part {index}"));
            let record = Record::new(0x1C).half(0, name).half(0x0A, script.len() / 2).half(0x10, code.len() / 2);
            self.add(8, record.at(0x0C, [u8::from(index == 0), arguments as u8]));
            script.extend(code);
        }
        let flags = COMMANDS.iter().map(|(_, name, _)| vec![u8::from(!self.skips_player.contains(&&**name)), 0]);
        self.records.extend([
            (0, self.strings.chunks(1).map(Vec::from).collect()),
            (6, script.chunks(2).map(Vec::from).collect()),
            (24, flags.collect()),
        ]);
        let mut file = [0, 0, 0, 15, 0xFF, 0xFF, 0, 0].repeat(128);
        for (section, records) in self.records {
            let start = file.len();
            file = Record(file).half(8 * section, records.len()).words(8 * section + 4, &[start]).0;
            file.extend(records.concat());
        }
        file
    }
}
