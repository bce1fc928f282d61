//! Makes a pilot of Sortie's from a retail saved game, which is only read.

use super::{
    FIRST_WING, NAME, SPARE_PILOTS, TITLE,
    awards::{medal_name, rank_name},
    order::Order,
    variable, with_commas,
};
use crate::{
    formats::{
        save::{self, Save},
        stream::Stream,
    },
    install::Install,
};
use sortie_sdk::{
    abi::game::campaign::{CampaignsRef, Career},
    bytes::Bytes,
    prelude::*,
};
use std::path::Path;

const DIFFICULTIES: [&str; 3] = ["easy", "medium", "hard"];

pub fn read(path: &Path) -> Result<Save> {
    let stream = Stream::open(path)?;
    let bytes = stream.read(0, stream.length.min(save::LARGEST + 1), "the saved game")?;
    save::read(&Bytes::new(&stream.name, &bytes))
}

/// What the pilot is called here.
pub fn pilot_name(save: &Save) -> String {
    let name: String = save.call_sign.chars().filter(|letter| !letter.is_control()).collect();
    if name.trim().is_empty() { TITLE.into() } else { name.trim().into() }
}

fn facts(save: &Save) -> Fields {
    let mut facts = Fields::default().with("sl_rescues", save.rescues.to_string());
    for (&number, value) in &save.variables {
        facts.set(variable(number), value.to_string());
    }
    let mut spares = SPARE_PILOTS[usize::from(!save.is_first_spare_free)..].to_vec();
    spares.retain(|spare| !save.wing.contains(spare));
    let mut wing = FIRST_WING;
    for (place, &pilot) in wing.iter_mut().zip(&save.wing) {
        *place = if pilot < 0 { spares.remove(0) } else { pilot };
    }
    facts.with("sl_wing", with_commas(&wing)).with("sl_spares", with_commas(&spares))
}

/// Saves a new pilot who has come as far, and returns their number.
pub fn enlist(host: &Host, install: &Install, save: &Save) -> Result<u32> {
    let order = Order::of(install);
    let Some(next) = order.missions.iter().find(|mission| mission.number >= save.next_mission) else {
        return Err(install.lacks(&format!("mission{}.dte", save.next_mission)));
    };
    let Some(campaigns) = host.find::<CampaignsRef>("campaigns")? else {
        return Err(Error::new(tr!("The plugin campaign is not running.")));
    };
    let medals = (0..save.medals.len()).filter(|&index| save.medals[index]);
    let start = Fields::default()
        .with("next", next.name.clone())
        .with("facts", facts(save))
        .with("rank", rank_name(save.rank))
        .with("medals", medals.map(|index| Value::from(medal_name(index))).collect::<Vec<_>>());
    let settings = Fields::default()
        .with("damage.difficulty", DIFFICULTIES[usize::from(save.difficulty).min(DIFFICULTIES.len() - 1)])
        .with("radio.own_voice", if save.is_female { "pilot_female" } else { "pilot_male" });
    campaigns.enlist(&Career {
        name: pilot_name(save).into(),
        campaign: NAME.into(),
        settings,
        kills: save.kills,
        extras: Fields::default().with("start", start),
        ..Career::default()
    })
}
