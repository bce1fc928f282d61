//! What the menus ask of the campaign: the list of pilots, what one carries into a mission, and the saving of a win.

use crate::{
    Campaign, CampaignFile,
    json::{fields_from_json, to_json},
    saves::{Opened, Save},
};
use sortie_sdk::{
    abi::game::campaign::{Campaigns, Career},
    prelude::*,
};
use std::{cmp::Reverse, collections::HashMap};

/// The `number` of a pilot who has no save yet.
const NEW_PILOT: u32 = 0;

struct ListedCareer {
    career: Career,
    /// The pilot with the highest flew last.
    turn: u32,
}

impl Campaign {
    fn campaign_file(&self, name: &str) -> Result<CampaignFile> {
        CampaignFile::read(&self.file(name.into())?)
    }

    /// `is_readable` remembers whether each campaign can be read, as many pilots may be flying one.
    fn career_of(&self, number: u32, opened: Opened, is_readable: &mut HashMap<String, bool>) -> Career {
        let Opened { save, mut notices } = opened;
        let read = || self.campaign_file(&save.campaign).is_ok();
        let is_refused = !*is_readable.entry(save.campaign.clone()).or_insert_with(read);
        if is_refused {
            notices.push(format!("Its campaign, {}, cannot be read.", save.campaign));
        }
        Career {
            number,
            name: save.name.into(),
            campaign: save.campaign.into(),
            settings: fields_from_json(&save.settings),
            stage: save.stage,
            kills: save.kills,
            lost: save.lost.into_iter().map(RString::from).collect(),
            notice: notices.join(" ").into(),
            is_refused,
            ..Career::default()
        }
    }
}

fn unreadable_career(number: u32, problem: Error) -> Career {
    let name = format!("Save {number}").into();
    Career { number, name, notice: problem.message, is_refused: true, ..Career::default() }
}

impl Campaigns for Campaign {
    fn careers(&self) -> Result<RVec<Career>> {
        let loaded_mods = self.saves.loaded_mods()?;
        let mut is_readable = HashMap::new();
        let mut listed = Vec::new();
        for number in self.saves.numbers()? {
            listed.push(match self.saves.read(number) {
                Ok(mut opened) => {
                    opened.note_missing_mods(&loaded_mods);
                    ListedCareer { turn: opened.save.turn, career: self.career_of(number, opened, &mut is_readable) }
                }
                Err(problem) => ListedCareer { turn: 0, career: unreadable_career(number, problem) },
            });
        }
        listed.sort_by_key(|listed| Reverse(listed.turn));
        Ok(listed.into_iter().map(|listed| listed.career).collect())
    }

    fn enlist(&self, career: &Career) -> Result<u32> {
        let is_new = career.number == NEW_PILOT;
        let number = if is_new { self.saves.next_number()? } else { career.number };
        let mut save = if is_new { Save::default() } else { self.saves.read(number)?.save };
        save.name = career.name.to_string();
        save.campaign = career.campaign.to_string();
        for setting in &career.settings.0 {
            save.settings.insert(setting.key.to_string(), to_json(&setting.value));
        }
        self.saves.write(number, save)?;
        Ok(number)
    }

    fn file(&self, campaign: RStr<'_>) -> Result<Node> {
        let path = format!("campaigns/{campaign}.toml");
        self.game.host.files.document(path.as_str().into(), "campaign".into())
    }

    fn carried(&self, number: u32, stage: u32) -> Result<Fields> {
        let save = self.saves.read(number)?.save;
        let mut lost = Vec::new();
        let mut ships = Fields::default();
        for name in save.lost {
            lost.push(Value::from(name.clone()));
            ships.set(name, Fields::default().with("reserve", true));
        }
        Ok(Fields::default()
            .with("pilot", number)
            .with("stage", stage)
            .with("settings", fields_from_json(&save.settings))
            .with("facts", fields_from_json(&save.facts))
            .with("lost", lost)
            .with("ships", ships))
    }

    fn conclude(&self, view: &View) -> Result {
        let Some(number) = self.carried.pilot else {
            return Ok(());
        };
        if view.outcome() != Outcome::SUCCESS {
            return Ok(());
        }
        let mut save = self.saves.read(number)?.save;
        // A mission that had been won before changes nothing.
        if self.carried.stage != Some(save.stage) {
            return Ok(());
        }
        for name in self.campaign_file(&save.campaign)?.carries {
            if self.casualties.borrow().contains(&Name::new(&name.value)) {
                save.lost.insert(name.value);
            }
        }
        save.facts.extend(self.facts.borrow().clone());
        save.stage += 1;
        save.kills = save.kills.saturating_add(self.kills.get());
        self.saves.write(number, save)
    }
}
