//! What the menus read of a campaign's file.

use crate::app::App;
use sortie_sdk::{abi::game::campaign::Career, prelude::*, read};

sortie_sdk::settings! {
    pub struct CampaignMission in "campaign.mission" {
        /// A file in missions/.
        name: String,
        /// The file in radio/ whose lines on `briefing`, `won` and `lost` are said before and after it.
        #[setting(names = "radio")]
        lines: Option<String>,
        /// The types that the player may fly. With none they fly the mission's own.
        #[setting(names = "ships")]
        ships: Vec<String>,
        /// The munitions that they may carry, beside their ship's own.
        #[setting(names = "munitions")]
        racks: Vec<String>,
        /// The munitions that the player may choose for their guns.
        #[setting(names = "munitions")]
        guns: Vec<String>,
        /// What its briefing's map shows.
        map: Vec<MapMark>,
    }

    pub struct MapMark in "campaign.mission.map" {
        /// What is written by it.
        label: String,
        /// How far right and ahead it is, in any unit.
        #[setting(range = -1e12..=1e12)]
        at: Vec<f64>,
        /// Where an arrow from it points.
        #[setting(range = -1e12..=1e12)]
        to: Vec<f64>,
        /// "friendly", "hostile" or "neutral".
        #[setting(default = "friendly".into())]
        side: String,
    }
}

pub fn find_career(app: &App, view: &View, number: u32) -> Result<Career> {
    let careers = app.campaigns(view)?.careers()?;
    careers.into_iter().find(|career| career.number == number).ok_or_else(|| Error::new("There is no such pilot."))
}

/// The missions of a pilot's campaign, in order.
pub fn missions_of(app: &App, view: &View, career: &Career) -> Result<Vec<CampaignMission>> {
    let file = app.campaigns(view)?.file(career.campaign.as_rstr())?;
    read::table(&file, "mission")
}
