//! A saved game: an IFF form, whose chunks have big-endian lengths and little-endian contents.

use serde::Serialize;
use sortie_sdk::{bytes::Bytes, prelude::*};
use std::collections::BTreeMap;

pub const SIGNATURE: &[u8] = b"FORM";
/// In bytes. A real one has about 600.
pub const LARGEST: usize = 64 << 10;

const LAST_MISSION: usize = 28;
const HIGHEST_RANK: i32 = 8;
const MEDALS: usize = 6;
const CAMPAIGN_SIZE: usize = 0x17C;
/// The variables that it keeps, in the order in which it has them.
const VARIABLES: [usize; 25] =
    [16, 17, 18, 19, 20, 21, 5, 22, 23, 6, 7, 8, 11, 12, 13, 24, 25, 26, 27, 29, 30, 31, 32, 34, 36];
/// The places of the wing, of which the first is the player's.
const WING: usize = 6;
/// The status of a spare pilot who has not been called on.
const FREE: u8 = 2;

#[derive(Serialize)]
pub struct Save {
    /// What the list of saved games calls it.
    pub name: String,
    pub call_sign: String,
    /// The number of that mission's file.
    pub next_mission: usize,
    pub rank: usize,
    pub kills: u32,
    /// Whether each medal has been given.
    pub medals: [bool; MEDALS],
    pub rescues: u16,
    /// From 0 for easy to 2 for hard.
    pub difficulty: u16,
    pub is_female: bool,
    /// By their numbers.
    pub variables: BTreeMap<usize, i32>,
    /// The pilots after the player. An empty place is negative.
    pub wing: Vec<i16>,
    /// It keeps nothing of the other spare pilots.
    pub is_first_spare_free: bool,
}

/// The first chunk of each id.
fn chunks<'a>(file: &Bytes<'a>) -> Result<BTreeMap<[u8; 4], Bytes<'a>>> {
    if file.all.len() > LARGEST {
        return Err(file.fault(0, format_args!("it is over the limit of {} kB for a saved game", LARGEST >> 10)));
    }
    super::check_signature(file, &[SIGNATURE], "a saved game")?;
    let length_in = |header: &Bytes| u32::from_be_bytes(header.array(4)) as usize;
    let header = file.part(0, 12, "the header")?;
    if header.array(8) != *b"SAVE" {
        return Err(file.fault(8, "it is an IFF file, but not a saved game"));
    }
    let form = file.part(8, length_in(&header), "the form")?;
    let mut chunks = BTreeMap::new();
    let mut at = 4;
    while at < form.all.len() {
        let header = form.part(at, 8, "a chunk's header")?;
        let length = length_in(&header);
        let chunk = form.part(at + 8, length, "a chunk")?;
        chunks.entry(header.array(0)).or_insert(chunk);
        at += 8 + length.next_multiple_of(2);
    }
    Ok(chunks)
}

pub fn read(file: &Bytes) -> Result<Save> {
    let chunks = chunks(file)?;
    let record =
        |id: &[u8; 4], size: usize, what: &str| chunks.get(id).map(|chunk| chunk.part(0, size, what)).transpose();
    let Some(campaign) = record(b"MISS", CAMPAIGN_SIZE, "the campaign's record")? else {
        return Err(file.fault(12, "it has no chunk MISS, which holds the campaign"));
    };
    let next_mission = campaign.size(0);
    if !(1..=LAST_MISSION).contains(&next_mission) {
        return Err(campaign.fault(0, format_args!("its next mission is {next_mission}, which is not the campaign's")));
    }
    let mut variables = BTreeMap::new();
    if let Some(values) = record(b"VARS", 4 * VARIABLES.len(), "the variables")? {
        for (place, number) in VARIABLES.into_iter().enumerate() {
            variables.insert(number, values.u32(4 * place).cast_signed());
        }
    }
    let mut wing = Vec::new();
    if let Some(pilots) = record(b"ALPH", 2 * WING, "the wing")? {
        wing.extend((1..WING).map(|place| pilots.u16(2 * place).cast_signed()));
    }
    Ok(Save {
        name: chunks.get(b"NAME").map(|name| name.text(0, name.all.len())).unwrap_or_default(),
        call_sign: campaign.text(4, 32),
        next_mission,
        rank: campaign.u32(0x24).cast_signed().clamp(0, HIGHEST_RANK) as usize,
        kills: campaign.u32(0x2C).cast_signed().max(0).cast_unsigned(),
        medals: std::array::from_fn(|medal| campaign.u32(0x34 + 4 * medal) != 0),
        rescues: campaign.u16(0x10C),
        difficulty: campaign.u16(0x14C),
        is_female: campaign.u16(0x14E) != 0,
        variables,
        wing,
        is_first_spare_free: record(b"PILO", 4, "the first spare pilot")?.is_none_or(|spare| spare.u8(2) == FREE),
    })
}
