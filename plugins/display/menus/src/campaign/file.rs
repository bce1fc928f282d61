//! The keys of a campaign's file that are shown. The plugin `campaign` reads its rules.

use crate::{app::App, words::is_same_name};
use egui::Color32;
use sortie_sdk::{abi::root::Setting, prelude::*, settings::Keys};

sortie_sdk::choice! {
    pub enum Shape {
        /// A small triangle.
        Fighter = "fighter",
        /// Three small triangles.
        Wing = "wing",
        /// A long hull.
        Capital = "capital",
        /// A hexagon.
        Station = "station",
        /// A diamond.
        Point = "point",
    }
}

sortie_sdk::choice! {
    pub enum Occasion {
        /// As its briefing opens.
        Opening = "opening",
        /// After those, and whenever the player asks to see the briefing again.
        Briefing = "briefing",
        /// When a player who is alone has chosen to launch.
        Launch = "launch",
        /// Before the debriefing of a win.
        Won = "won",
        /// Before the debriefing of a defeat.
        Lost = "lost",
    }
}

sortie_sdk::settings! {
    /// What depends on a pilot's story so far.
    pub struct CampaignFile in "campaign" {
        /// The mission that runs behind its briefings, debriefings and room.
        #[setting(names = "missions")]
        backdrop: Option<String>,
        /// The name of the room in which the pilot waits between missions.
        room: Option<String>,
        /// Whether a briefing opens with the ship and weapons of the pilot's last flight, as far as it offers them.
        #[setting(default = false)]
        keeps_loadout: bool,
        /// Whether winning the last mission again takes the place of the flight that counted.
        #[setting(default = false)]
        retakes: bool,
        /// Its missions. The first is flown first.
        mission: Vec<CampaignMission>,
        /// The ways in which it can end.
        ending: Vec<Ending>,
        /// The pilots whose kills are counted beside the player's.
        wingman: Vec<Wingman>,
        /// What can be read in the room, from the oldest to the newest.
        news: Vec<News>,
        /// What can be heard in the room.
        talk: Vec<Talk>,
        /// The ships that can be looked up in the room.
        database: Vec<DatabaseEntry>,
    }

    /// What a pilot keeps once they have it, even if its condition no longer holds.
    pub struct Awards in "campaign" {
        /// Its ranks, from the lowest to the highest.
        rank: Vec<Rank>,
        /// Its medals.
        medal: Vec<Medal>,
        /// The ships and munitions that have to be earned.
        unlock: Vec<Unlock>,
    }

    pub struct CampaignMission in "campaign.mission" {
        /// A file in missions/.
        name: String,
        /// The file in missions/ that several players fly in its place.
        with_several: Option<String>,
        /// What the menus call it, if not the title in its file.
        title: Option<String>,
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
        /// Whether what the pilot has unlocked is offered too.
        #[setting(default = true)]
        unlocks: bool,
        /// The types that are offered in place of others that the pilot has unlocked.
        swaps: Vec<Swap>,
        /// The munitions that only so many racks may hold.
        rations: Vec<Ration>,
        /// The movies that are shown before and after it, in this order.
        movie: Vec<MissionMovie>,
        /// The paragraphs that its debriefing has, after any lines.
        debriefing: Vec<Paragraph>,
        /// What its briefing lists, in place of the objectives that the mission starts with.
        objectives: Vec<String>,
        /// What its briefing's map shows from the start.
        map: Vec<MapMark>,
        /// The stages of its briefing.
        stage: Vec<Stage>,
    }

    pub struct Swap in "campaign.mission.swaps" {
        /// The type that would be offered.
        #[setting(names = "ships")]
        from: String,
        /// The type that is.
        #[setting(names = "ships")]
        to: String,
    }

    pub struct Ration in "campaign.mission.rations" {
        /// A munition.
        #[setting(names = "munitions")]
        munition: String,
        /// The most racks that the player may fill with it.
        racks: u32,
    }

    pub struct MissionMovie in "campaign.mission.movie" {
        /// When it is shown.
        on: Occasion,
        /// A file in movies/.
        #[setting(names = "movies")]
        name: String,
        /// A file in sounds/, which is heard in place of its own sound.
        #[setting(names = "sounds")]
        sound: Option<String>,
    }

    pub struct EndingMovie in "campaign.ending.movie" {
        /// A file in movies/.
        #[setting(names = "movies")]
        name: String,
        /// A file in sounds/, which is heard in place of its own sound.
        #[setting(names = "sounds")]
        sound: Option<String>,
    }

    pub struct Credit in "campaign.ending.credits" {
        /// What these people did.
        #[setting(default = String::new())]
        title: String,
        /// Who they are.
        names: Vec<String>,
    }

    pub struct BriefingFile in "briefing" {
        /// What its map shows from the start.
        map: Vec<MapMark>,
        /// Its stages.
        stage: Vec<Stage>,
    }

    pub struct RoomFile in "room" {
        /// What can be read in the room, from the oldest to the newest.
        news: Vec<News>,
        /// What can be heard in the room.
        talk: Vec<Talk>,
        /// The ships that can be looked up in the room.
        database: Vec<DatabaseEntry>,
    }

    pub struct Stage in "campaign.mission.stage" {
        /// What is written over the map.
        title: Option<String>,
        /// The lines that are said, as FILE.OCCASION in radio/.
        #[setting(names = "lines")]
        say: Option<String>,
        /// What is written after them, with no voice.
        text: Option<String>,
        /// Marks that appear. One with the label of an earlier mark moves that mark.
        map: Vec<MapMark>,
        /// The labels of marks that fade away.
        hide: Vec<Located<String>>,
        /// The labels of the marks that the view closes on. With none, it shows them all.
        focus: Vec<Located<String>>,
        /// How far right and ahead the view's middle is, and its width, in place of `focus`.
        #[setting(range = -1e12..=1e12)]
        view: Option<Vector>,
        /// The path of a picture that is shown in place of the map.
        #[setting(names = "paths")]
        picture: Option<String>,
        /// A ship type that turns in place of the map.
        #[setting(names = "ships")]
        ship: Option<String>,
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
        /// "friendly", "hostile" or "neutral". A new mark with none is friendly.
        side: Option<String>,
        /// What it is drawn as. A new mark with none is a fighter, or a point if it is neutral.
        shape: Option<Shape>,
        /// The radius of a ring round it.
        #[setting(range = 0.0..=1e12)]
        radius: Option<f64>,
    }

    pub struct Ending in "campaign.ending" {
        /// What `next` and `on_defeat` call it.
        name: String,
        /// The title of its screen.
        title: String,
        /// How the story ends.
        text: Option<String>,
        /// More paragraphs, each of which may have a condition.
        epilogue: Vec<Paragraph>,
        /// The lines that are said, as FILE.OCCASION in radio/.
        #[setting(names = "lines")]
        say: Option<String>,
        /// The path of a picture that is shown over the text.
        #[setting(names = "paths")]
        picture: Option<String>,
        /// The music that is played.
        #[setting(names = "music")]
        music: Option<String>,
        /// The movies that are shown once its lines have been said.
        movie: Vec<EndingMovie>,
        /// Its credits, in place of Sortie's.
        credits: Vec<Credit>,
    }

    pub struct Paragraph in "campaign.ending.epilogue" {
        /// What is written.
        text: String,
    }

    pub struct Rank in "campaign.rank" {
        /// What saves and conditions call it.
        name: String,
        /// What the player calls it.
        title: String,
        /// A paragraph for the debriefing in which it is given.
        citation: Option<String>,
        /// The path of a picture, in place of the drawn badge.
        #[setting(names = "paths")]
        picture: Option<String>,
    }

    pub struct Medal in "campaign.medal" {
        /// What saves and conditions call it.
        name: String,
        /// What the player calls it.
        title: String,
        /// What it is given for.
        #[setting(default = String::new())]
        text: String,
        /// The colours of its ribbon's stripes, each as "#rrggbb".
        ribbon: Vec<Stripe>,
        /// A paragraph for the debriefing in which it is given.
        citation: Option<String>,
        /// A file in movies/, which is shown before that debriefing.
        #[setting(names = "movies")]
        movie: Option<String>,
        /// The path of a picture, in place of the drawn medal.
        #[setting(names = "paths")]
        picture: Option<String>,
    }

    pub struct Unlock in "campaign.unlock" {
        /// What saves and conditions call it.
        name: String,
        /// A paragraph for the debriefing in which it is given.
        citation: Option<String>,
        /// The types that the player may now fly.
        #[setting(names = "ships")]
        ships: Vec<String>,
        /// The munitions that they may now carry.
        #[setting(names = "munitions")]
        racks: Vec<String>,
        /// The munitions that they may now choose for their guns.
        #[setting(names = "munitions")]
        guns: Vec<String>,
    }

    pub struct Wingman in "campaign.wingman" {
        /// The name of their ship in the missions.
        name: String,
        /// What the player calls them, if not that name.
        title: Option<String>,
        /// The name of their picture in portraits/, with no ending.
        #[setting(names = "portraits")]
        portrait: Option<String>,
        /// What the roster says of them.
        #[setting(default = String::new())]
        text: String,
    }

    pub struct News in "campaign.news" {
        /// Its headline.
        title: String,
        /// Its story.
        text: String,
        /// A file in movies/, which is shown when its row is pressed.
        #[setting(names = "movies")]
        movie: Option<String>,
        /// The path of a picture that goes with it.
        #[setting(names = "paths")]
        picture: Option<String>,
    }

    pub struct Talk in "campaign.talk" {
        /// The label of its row in the room.
        title: String,
        /// The lines that are said, as FILE.OCCASION in radio/.
        #[setting(names = "lines")]
        say: String,
    }

    pub struct DatabaseEntry in "campaign.database" {
        /// A ship type.
        #[setting(names = "ships")]
        ship: String,
        /// What is known of it, if not the type's `library`.
        text: Option<String>,
        /// The condition on which it can be read. With none, that is once the pilot has met the type.
        r#if: Option<String>,
    }
}

pub const KEYS: Keys = || {
    let tables = [
        CampaignFile::KEYS,
        Awards::KEYS,
        CampaignMission::KEYS,
        Swap::KEYS,
        Ration::KEYS,
        MissionMovie::KEYS,
        EndingMovie::KEYS,
        Credit::KEYS,
        BriefingFile::KEYS,
        RoomFile::KEYS,
        Stage::KEYS,
        MapMark::KEYS,
        Ending::KEYS,
        Paragraph::KEYS,
        Rank::KEYS,
        Medal::KEYS,
        Unlock::KEYS,
        Wingman::KEYS,
        News::KEYS,
        Talk::KEYS,
        DatabaseEntry::KEYS,
    ];
    let copies = [
        (MapMark::KEYS, "campaign.mission.stage.map"),
        (MapMark::KEYS, "briefing.map"),
        (MapMark::KEYS, "briefing.stage.map"),
        (Stage::KEYS, "briefing.stage"),
        (Paragraph::KEYS, "campaign.mission.debriefing"),
        (News::KEYS, "room.news"),
        (Talk::KEYS, "room.talk"),
        (DatabaseEntry::KEYS, "room.database"),
    ];
    let mut all: Vec<Setting> = tables.iter().flat_map(|keys| keys()).collect();
    for (keys, scope) in copies {
        all.extend(keys().into_iter().map(|key| Setting { scope: scope.into(), ..key }));
    }
    all
};

#[derive(Clone, Copy, Debug)]
pub struct Stripe(pub Color32);

impl Read for Stripe {
    fn describe(setting: &mut Setting) {
        String::describe(setting);
    }

    fn read(node: &Node) -> Result<Self> {
        match Color32::from_hex(node.value.text().unwrap_or_default()) {
            Ok(colour) => Ok(Self(colour)),
            Err(_) => Err(Error::new("this is not a colour").help("write it like \"#2b5fa8\".").at(node.span)),
        }
    }
}

impl CampaignMission {
    pub fn title(&self, app: &App) -> String {
        self.title.clone().unwrap_or_else(|| app.title_of("mission", &self.name))
    }

    /// The file that so many players fly.
    pub fn file_for(&self, players: usize) -> &str {
        self.with_several.as_deref().filter(|_| players > 1).unwrap_or(&self.name)
    }

    /// The type that it offers for one that the pilot has.
    pub fn swapped(&self, ship: &str) -> String {
        self.swaps.iter().find(|swap| is_same_name(&swap.from, ship)).map_or(ship, |swap| &swap.to).into()
    }
}

impl Wingman {
    pub fn title(&self) -> String {
        self.title.clone().unwrap_or_else(|| sortie_sdk::words::spoken(&self.name))
    }
}
