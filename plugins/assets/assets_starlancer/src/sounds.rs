//! Which sound of which bank stands for what.

use crate::{
    catalogue::{FIRST_TWIN, FLYABLE, PREFIX},
    formats::{fat, wave::Wave},
    install::Install,
};
use serde_json::{Value as Json, json};
use sortie_sdk::prelude::*;

/// The bank of sounds that have a place in the world.
const PLACED: &str = "smp3d";
/// The bank of sounds that have none.
const FLAT: &str = "stdsmp";
/// The first entries of the placed bank's guns, missiles and engines.
const GUNS: usize = 67;
const MISSILES: usize = 52;
const ENGINES: usize = 32;
/// How many guns, and how many missiles, have an entry of their own.
const OWN_ENTRIES: usize = 9;
/// The entry that the other guns share.
const SHARED_GUN: usize = 0;

/// One sound of a bank.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub bank: &'a str,
    pub index: usize,
}

const fn placed(index: usize) -> Entry<'static> {
    Entry { bank: PLACED, index }
}

const fn flat(index: usize) -> Entry<'static> {
    Entry { bank: FLAT, index }
}

/// The game's own sounds that a retail one can take the place of.
const STAND_INS: [(&str, Entry); 18] = [
    ("afterburner", placed(45)),
    ("armour_hit", placed(65)),
    ("burst", placed(66)),
    ("capital_explosion", placed(6)),
    ("cloak", placed(44)),
    ("dock", placed(18)),
    ("door_close", placed(17)),
    ("door_open", placed(16)),
    ("engine", placed(ENGINES)),
    ("explosion", placed(62)),
    ("hangar_door", flat(5)),
    ("jump", placed(47)),
    ("jump_charge", placed(46)),
    ("missile", placed(MISSILES)),
    ("pod_away", placed(14)),
    ("retainer", flat(6)),
    ("shield_hit", placed(64)),
    ("torpedo_away", placed(61)),
];

impl<'a> Entry<'a> {
    /// The entry that a name such as `sl_smp3d_45` stands for.
    pub fn named(name: &'a str) -> Option<Self> {
        let (bank, index) = name.strip_prefix(PREFIX)?.rsplit_once('_')?;
        Some(Self { bank, index: index.parse().ok()? })
    }

    /// The entry that can take the place of one of the game's own sounds.
    pub fn standing_in_for(name: &str) -> Option<Self> {
        STAND_INS.into_iter().find(|&(own, _)| own == name).map(|(_, entry)| entry)
    }

    /// What the game calls it.
    pub fn name(self) -> String {
        format!("{PREFIX}{}_{}", self.bank, self.index)
    }

    pub fn is_in(self, install: &Install) -> bool {
        self.index < install.sounds_in(self.bank)
    }

    pub fn name_if_in(self, install: &Install) -> Option<String> {
        if self.is_in(install) { Some(self.name()) } else { None }
    }

    /// Its sound, as a PCM file.
    pub fn read(self, install: &Install) -> Result<Vec<u8>> {
        let file = install.file(&format!("{}.fat", self.bank))?;
        let sounds = fat::read(&file.bytes())?;
        let Some(sound) = sounds.get(self.index) else {
            return Err(file.bytes().fault(4, format_args!("it has no sound {}", self.index)));
        };
        Wave::read(&sound.file)?.to_pcm()
    }

    /// How far it carries, where that is not the usual.
    pub fn carry(self) -> Option<Json> {
        if self.bank != PLACED {
            None
        } else if self.index == SHARED_GUN {
            Some(json!({ "near": 5000, "far": 300_000 }))
        } else if (GUNS..GUNS + OWN_ENTRIES).contains(&self.index) {
            Some(json!({ "near": 10_000, "far": 200_000, "cone": [120, 210, 100] }))
        } else if (MISSILES..MISSILES + OWN_ENTRIES).contains(&self.index) {
            Some(json!({ "near": 2000, "far": 60_000 }))
        } else {
            None
        }
    }
}

/// The names of the game's own sounds that a retail one can take the place of.
pub fn stand_ins() -> impl Iterator<Item = &'static str> {
    STAND_INS.into_iter().map(|(name, _)| name)
}

/// Which sound each gun has is unknown, so the first nine go by their numbers and the rest share the tenth.
pub fn gun(install: &Install, number: usize) -> Option<String> {
    let index = if number <= OWN_ENTRIES { GUNS + number - 1 } else { SHARED_GUN };
    placed(index).name_if_in(install)
}

pub fn missile(install: &Install, id: usize) -> Option<String> {
    placed(MISSILES + id).name_if_in(install)
}

pub fn engine(install: &Install, ship: usize) -> Option<String> {
    placed(ENGINES + ship % FIRST_TWIN % FLYABLE.len()).name_if_in(install)
}
