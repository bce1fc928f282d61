//! Who is in a mission: a name for each of a DTE's ships, groups and squads, and which ships are the players'.

use crate::{
    file::Dte,
    path::{self, Path as CurvePath},
    reference::Reference,
    rules,
    story::Carried,
    strings,
};
use sortie_sdk::prelude::*;
use std::{
    collections::{HashMap, HashSet},
    path::Path,
    rc::Rc,
};

/// Where the retail game's volume has its strings and its pilots' skills.
const TABLES: &str = "starlancer/tables.toml";
/// How the name of each retail ship type and sky starts.
pub const PREFIX: &str = "sl_";
/// Kinds from this one on are points.
const FIRST_POINT: u16 = 0x100;
/// Any further squads get no name.
pub const MOST_SQUADS: usize = 1000;

sortie_sdk::settings! {
    pub struct Tables in "starlancer" {
        /// The text that missions name by number, from 0.
        strings: Vec<String>,
        /// The skill of each pilot that they name by number, from 0 to 2.
        #[setting(range = 0..=2)]
        skills: Vec<u32>,
    }
}

pub struct Objective {
    pub name: String,
    pub text: String,
}

/// A *record* is an index of the file's ships, which may be a ship or a point.
pub struct Roster {
    pub dte: Rc<Dte>,
    pub tables: Tables,
    /// The file's name in lower case, without its ending.
    pub stem: String,
    /// The mission's number as the file's name gives it, or 0.
    pub number: usize,
    /// How many of the first records are players' ships. It is at least 1.
    pub players: usize,
    names: HashMap<Reference, String>,
    /// The path that starts along each curve.
    pub paths: Vec<CurvePath>,
    pub carried: Carried,
    /// The type that each record is made as, which is not always the one that it names.
    kinds: Vec<u16>,
    /// The file of that type, with the missiles of the record's tier if there is such a file.
    type_names: Vec<String>,
    /// Whether each record is a ship, and not a point or of a type that is missing.
    is_ship: Vec<bool>,
}

impl Roster {
    pub fn new(host: &Host, path: &str, seats: usize) -> Result<Self> {
        let bytes = host.files.bytes(path.into())?.into_vec();
        let dte = Rc::new(Dte::read(path, bytes)?);
        let tables = if host.files.exists(TABLES.into())? {
            host.document(TABLES, "starlancer")?
        } else {
            Tables::read(&Node::default())?
        };
        let stem = Path::new(path).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let number = stem.strip_prefix("mission").and_then(|number| number.parse().ok()).unwrap_or(0);
        let types: HashSet<RString> = host.files.list("ships".into())?.into_iter().collect();
        let has_type = |kind: u16| types.contains(&*format!("ships/{PREFIX}{kind}.toml"));
        let carried = Carried::read(host);
        let mut kinds = Vec::new();
        let mut type_names = Vec::new();
        for (record, ship) in dte.ships.iter().enumerate() {
            let ruled = if is_in_players_wing(&dte, record) { rules::wing_kind(number, ship.kind) } else { ship.kind };
            let kind = if has_type(ruled) { ruled } else { ship.kind };
            let tier = rules::tier(number, carried.is_campaign(), ship.kind, ship.tier);
            let variant = format!("{PREFIX}{kind}_tier{tier}");
            let has_variant = tier > 0 && host.files.exists(format!("ships/{variant}.toml").as_str().into())?;
            type_names.push(if has_variant { variant } else { format!("{PREFIX}{kind}") });
            kinds.push(kind);
        }
        let is_ship = find_ships(host, path, &kinds, has_type)?;
        Ok(Self {
            players: count_players(&dte, &is_ship, seats),
            names: unique_names(&dte),
            paths: path::all(host, &dte)?,
            carried,
            dte,
            tables,
            stem,
            number,
            kinds,
            type_names,
            is_ship,
        })
    }

    pub fn kind(&self, record: usize) -> u16 {
        self.kinds[record]
    }

    pub fn type_name(&self, record: usize) -> String {
        self.type_names[record].clone()
    }

    pub fn is_in_players_wing(&self, record: usize) -> bool {
        is_in_players_wing(&self.dte, record)
    }

    /// The pilot that a ship starts with. A campaign says who flies in the first ship's flight group.
    pub fn pilot(&self, record: usize) -> Option<usize> {
        let ship = &self.dte.ships[record];
        if self.is_in_players_wing(record)
            && let Some(group) = ship.group.filter(|_| ship.group == self.dte.ships[0].group)
            && let Some(place) = self.dte.groups[group].ships.iter().skip(1).position(|&other| other == record)
            && let Some(pilot) = self.carried.wing.pilot(self.number, place)
        {
            return Some(pilot);
        }
        ship.pilot
    }

    /// What the mission calls a ship, point, group or squad.
    pub fn name(&self, reference: Reference) -> Value {
        self.names.get(&reference).map_or(Value::None, |name| name.clone().into())
    }

    pub fn ship_name(&self, record: usize) -> Value {
        self.name(Reference::Ship(record))
    }

    /// A list of the names of some records.
    pub fn ship_names(&self, records: impl IntoIterator<Item = usize>) -> Value {
        Value::List(records.into_iter().map(|record| self.ship_name(record)).collect())
    }

    pub fn is_ship(&self, record: usize) -> bool {
        self.is_ship[record]
    }

    pub fn is_player(&self, record: usize) -> bool {
        record < self.players
    }

    /// The object that has a record's name, once it has been made and until it is removed.
    pub fn find(&self, view: &View, record: usize) -> Option<Object> {
        view.find(self.names.get(&Reference::Ship(record))?)
    }

    /// One of the language's strings.
    pub fn string(&self, id: usize) -> Option<String> {
        self.tables.strings.get(id).cloned()
    }

    /// None for an objective that has no text.
    pub fn objective(&self, number: usize) -> Option<Objective> {
        let id = *strings::objectives(self.number).get(number)?;
        Some(Objective { name: format!("objective {number}"), text: self.string(id)? })
    }
}

fn is_in_players_wing(dte: &Dte, record: usize) -> bool {
    dte.ships[record].group.is_some_and(|group| dte.groups[group].is_players_wing)
}

/// Whether each record is of a ship type that the game has. A missing type is a warning, or for the player an error.
fn find_ships(host: &Host, path: &str, kinds: &[u16], has_type: impl Fn(u16) -> bool) -> Result<Vec<bool>> {
    let mut is_ship = Vec::new();
    for (record, &kind) in kinds.iter().enumerate() {
        let has_type = has_type(kind);
        if kind < FIRST_POINT && !has_type {
            if record == 0 {
                let cause = format!("the player of {path} flies the ship type {kind}, which is not there");
                return Err(Error::new(cause).help("give StarLancer's folder with --game-dir."));
            }
            let cause = format!("{path} has ships of the type {kind}, which has no model, so they are only points");
            host.warn(Error::new(cause));
        }
        is_ship.push(has_type);
    }
    Ok(is_ship)
}

/// The first record is a player's. So is each that follows it in its flight group, while there are seats to fill.
fn count_players(dte: &Dte, is_ship: &[bool], seats: usize) -> usize {
    let is_wingman = |&record: &usize| {
        let group = dte.ships[record].group;
        is_ship[record] && group.is_some() && group == dte.ships[0].group
    };
    1 + (1..seats.min(dte.ships.len())).take_while(is_wingman).count()
}

/// Each keeps the name that the file gives it, with a number after that if it is empty or taken.
fn unique_names(dte: &Dte) -> HashMap<Reference, String> {
    let mut names = HashMap::new();
    let mut taken = HashSet::new();
    let mut add = |reference: Reference, given: &str| {
        let cleaned: String = given.chars().filter(|&letter| !letter.is_control() && letter != '#').collect();
        let cleaned = cleaned.trim();
        let is_free = !cleaned.is_empty() && taken.insert(Name::new(cleaned));
        let name = if is_free { cleaned.to_owned() } else { format!("{cleaned} #{}", names.len()).trim().to_owned() };
        names.insert(reference, name);
    };
    for (index, ship) in dte.ships.iter().enumerate() {
        add(Reference::Ship(index), &ship.name);
    }
    for (index, group) in dte.groups.iter().enumerate() {
        if !group.ships.is_empty() {
            add(Reference::Group(index), &group.name);
        }
    }
    for index in 0..dte.squads.len().min(MOST_SQUADS) {
        add(Reference::Squad(index), &format!("squad {index}"));
    }
    names
}
