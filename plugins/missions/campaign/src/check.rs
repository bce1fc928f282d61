//! What `sortie check` does with a campaign.

use crate::CampaignFile;
use sortie_sdk::{
    abi::host::world::MAX_OBJECTS,
    check::{Inspector, InspectorRef},
    prelude::*,
    words,
};

pub fn provide(host: &Host) -> Result {
    host.provide("campaigns", InspectorRef::of(CampaignInspector { host: *host }))
}

struct CampaignInspector {
    host: Host,
}

/// The names of the ships that one `[[ship]]` of a mission stands for.
fn names_of(ship: &Node) -> Vec<String> {
    let Some(name) = ship.get("name").and_then(|name| name.value.text()) else { return Vec::new() };
    match ship.get("count").and_then(|count| count.value.number()) {
        Some(count) => (1..=MAX_OBJECTS.min(count as u32)).map(|number| format!("{name}{number}")).collect(),
        None => vec![name.into()],
    }
}

impl CampaignInspector {
    /// The names of the ships in all of a campaign's missions. There is no telling if one is not a TOML file that can
    /// be read.
    fn ships_of(&self, campaign: &CampaignFile) -> Option<Vec<String>> {
        let mut names = Vec::new();
        for mission in &campaign.mission {
            let path = format!("missions/{}.toml", mission.name);
            let file = self.host.files.document(path.as_str().into(), "mission".into()).ok()?;
            if let Some(ships) = file.get("ship") {
                names.extend(ships.children.iter().flat_map(names_of));
            }
        }
        Some(names)
    }
}

impl Inspector for CampaignInspector {
    fn inspect(&self, _: &View, path: RStr<'_>) -> Result<bool> {
        if !path.to_lowercase().ends_with(".toml") {
            return Ok(false);
        }
        let campaign: CampaignFile = self.host.document(&path, "campaign")?;
        let Some(ships) = self.ships_of(&campaign) else { return Ok(true) };
        for carried in &campaign.carries {
            if !ships.iter().any(|ship| Name::new(ship) == Name::new(&carried.value)) {
                let message = format!("no mission of this campaign has a ship called {:?}", carried.value);
                self.host.warn(words::unknown(message, &carried.value, &ships).at(carried.span));
            }
        }
        Ok(true)
    }
}
