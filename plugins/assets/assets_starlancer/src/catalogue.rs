//! What the original keeps in its program and not in its files: which model each type has, and how it launches.

use std::sync::LazyLock;

/// All that the retail game adds to the free content's folders starts with this.
pub const PREFIX: &str = "sl_";

// The numbers of the types that have rules of their own.
pub const ULYSSES: usize = 0x16;
pub const NANNY: usize = 0x18;
const KAMOV: usize = 0x2D;
/// The ships that the player can fly are numbered from 0, and again from this.
pub const FIRST_TWIN: usize = 0xF4;

/// A type of ship: one row of `types.csv`.
pub struct Type {
    pub number: usize,
    pub name: &'static str,
    /// A file's name in lower case, without its ending.
    pub model: &'static str,
    pub class: &'static str,
    pub side: &'static str,
    pub is_targetable: bool,
    /// The id of the string that names it.
    pub title: Option<usize>,
    /// The number of the type that it is, under another name.
    pub alias_of: Option<usize>,
    /// The name of the set of sprites that pictures it on the display, without its ending. It may be empty.
    pub schematic: &'static str,
}

impl Type {
    /// None for the line of headings.
    fn parse(line: &'static str) -> Option<Self> {
        let columns: Vec<&str> = line.split(',').collect();
        let [number, name, model, class, side, targetable, title, alias_of, schematic] = columns[..] else {
            return None;
        };
        Some(Self {
            number: number.parse().ok()?,
            name,
            model,
            class,
            side,
            is_targetable: targetable == "1",
            title: title.parse().ok(),
            alias_of: alias_of.parse().ok(),
            schematic,
        })
    }

    /// The name of its model's file.
    pub fn model_file(&self) -> String {
        format!("{}.shp", self.model)
    }
}

/// Each type that has a model.
pub static TYPES: LazyLock<Vec<Type>> =
    LazyLock::new(|| include_str!("types.csv").lines().filter_map(Type::parse).collect());

/// A type by its name or its number.
pub fn find(word: &str) -> Option<&'static Type> {
    TYPES.iter().find(|kind| kind.name == word || word.parse() == Ok(kind.number))
}

/// What a ship that the player can fly has.
#[derive(Clone, Copy)]
pub struct Flyable {
    /// The name of its cockpit's model.
    pub cockpit: &'static str,
    pub has_blind_fire: bool,
    pub has_spectral_shields: bool,
}

impl Flyable {
    const fn new(cockpit: &'static str) -> Self {
        Self { cockpit, has_blind_fire: false, has_spectral_shields: false }
    }

    const fn with_blind_fire(self) -> Self {
        Self { has_blind_fire: true, ..self }
    }

    const fn with_spectral_shields(self) -> Self {
        Self { has_spectral_shields: true, ..self }
    }
}

/// By the type's number.
pub const FLYABLE: [Flyable; 12] = [
    Flyable::new("preg_frm").with_blind_fire(),
    Flyable::new("nagg_frm").with_spectral_shields(),
    Flyable::new("gre2_frm"),
    Flyable::new("cru3_frm").with_spectral_shields(),
    Flyable::new("coyg_frm").with_blind_fire(),
    Flyable::new("mirg_frm"),
    Flyable::new("temg_frm").with_spectral_shields(),
    Flyable::new("pat2_frm").with_blind_fire(),
    Flyable::new("wolv_frm"),
    Flyable::new("rea2_frm").with_blind_fire(),
    Flyable::new("shr2_frm").with_blind_fire().with_spectral_shields(),
    Flyable::new("phe2_frm").with_blind_fire(),
];

/// None for a type that the player cannot fly.
pub fn flyable(number: usize) -> Option<Flyable> {
    if number == KAMOV {
        return Some(Flyable::new("kamg_frm"));
    }
    FLYABLE.get(number % FIRST_TWIN).copied()
}

/// Whether the model with this name is a cockpit.
pub fn is_cockpit(model: &str) -> bool {
    model.ends_with("_frm")
}

/// The model on each id of a gun's attachment.
pub const GUNS: [&str; 20] = [
    "01_lasr_can",
    "02_gat_laser",
    "03_proton",
    "04_pulse_las",
    "05_tachyon_gun",
    "06_neutron_gun",
    "07_mass_ion",
    "08_gat_plasma",
    "09_rus_btur",
    "10_rus_stur",
    "11_al_mtur",
    "12_light_gun",
    "13_al_stur",
    "14_al_stur",
    "al_mis_tur",
    "coal_mis_tur",
    "allied_cap_gun",
    "col_cap_gun",
    "gun_base",
    "small gun_base",
];
/// The model on each id of a pod's attachment.
pub const PODS: [&str; 6] = ["01_cargo_pod", "02_rus_pod", "", "", "", "fuel_pod1"];

pub const RELIANT_GATES: usize = 6;
pub const YAMATO_GATES: usize = 16;

/// The role by which a launch style finds the part of a model that the original finds by its index.
pub fn role(model: &str, part: usize) -> Option<String> {
    let listed = |roles: &[&str]| roles.get(part).filter(|role| !role.is_empty()).map(|&role| role.into());
    match (model, part) {
        ("reliant", 0..6) => Some(format!("gate{part}.lower_door")),
        ("reliant", 6..12) => Some(format!("gate{}.upper_door", part - RELIANT_GATES)),
        ("yamato", 3..19) => Some(format!("gate{}.bay", part - 3)),
        ("yamato", 31..63) => Some(format!("gate{}.door{}", (part - 31) / 2, (part - 31) % 2 + 1)),
        ("reliant_hang", _) => listed(&["", "", "lower_door", "retainer"]),
        ("yam_tube", _) => listed(&["door1", "door2", "hull"]),
        ("cs_badanov" | "krasny", _) => listed(&["", "door1", "door2", "", "bay"]),
        _ => None,
    }
}

/// The style by which ships leave a type.
pub fn style(number: usize) -> Option<&'static str> {
    Some(match number {
        0x0C => "reliant",
        0x0D => "yamato",
        0x37 | 0x9A => "badanov",
        0x25 => "stork",
        0xB0 => "zakov",
        0xA5 => "rogue_base",
        0x11..=0x14 | 0x34 | 0x38 | 0x47 | 0x78 | 0x9B | 0x9C | 0xC2 => "bay",
        _ => return None,
    })
}

/// The style by which a type leaves any carrier.
pub fn own_style(number: usize) -> Option<&'static str> {
    Some(match number {
        0x4A | 0x5C => "torpedo",
        0x4D => "pod",
        0x90 => "pod_other",
        _ => return None,
    })
}

/// Whether ships climb as they leave a type's bay.
pub fn ships_climb_from(number: usize) -> bool {
    matches!(number, 0x38 | 0x9B)
}

/// The indices of the parts that are one gate's doors.
pub struct Doors {
    pub first: Option<usize>,
    pub second: Option<usize>,
}

/// The doors of each of a bay carrier's gates.
pub fn doors(number: usize) -> Vec<Doors> {
    let pair = |first: usize| Doors { first: Some(first), second: Some(first + 1) };
    let single = |first: usize| Doors { first: Some(first), second: None };
    match number {
        0x11 => [3, 5, 7, 9].map(pair).into(),
        0x12 => [13, 15, 19, 17].map(pair).into(),
        0x14 => [6, 4].map(pair).into(),
        0x38 | 0x9B => [15, 15, 16, 16].map(single).into(),
        0x78 => [3, 4, 5].map(single).into(),
        0xC2 => vec![single(8), Doors { first: None, second: Some(7) }],
        _ => Vec::new(),
    }
}

/// Whether the set of sprites with this name pictures some type on the display.
pub fn is_schematic(set: &str) -> bool {
    TYPES.iter().any(|kind| kind.schematic == set)
}
