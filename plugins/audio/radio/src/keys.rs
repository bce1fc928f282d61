//! What the config, a file of lines, a ship type and a mission can say.

use sortie_sdk::prelude::*;

sortie_sdk::settings! {
    pub struct Settings {
        /// Whether what is said is also written.
        #[setting(default = true, presentation)]
        subtitles: bool,
        /// The file in radio/ that the player's own words come from: "pilot_male", "pilot_female", or a mod's.
        #[setting(default = "pilot_male".into(), personal)]
        own_voice: String,
        /// Whether an order to the whole wing is taken by everyone who can, and not by one.
        #[switch(improvement, original = false, improved = true)]
        whole_wing: bool,
        /// Whether wingmen call their kills, and call for help.
        #[switch(improvement, original = false, improved = true)]
        wing_chatter: bool,
        /// Whether chatter avoids saying the same line twice in a row, when it has others for the occasion.
        #[switch(improvement, original = false, improved = true, formerly = false)]
        fresh_lines: bool,
        /// Whether small talk is rare, and no remark is made twice in a mission. Answers and warnings are always given.
        #[switch(improvement, original = false, improved = true, formerly = false)]
        rationed_remarks: bool,
        /// Whether the radio tells of new kinds of enemy, aces, beams, flak, torpedoes and the fate of big ships.
        #[switch(improvement, original = false, improved = true, formerly = false)]
        battle_calls: bool,
        /// Whether there are six wingmen and several raiders to speak, and not three and one.
        #[setting(default = true, formerly = false, hidden)]
        many_speakers: bool,
    }

    pub struct LinesFile in "radio" {
        /// Who speaks, as the subtitle names them.
        speaker: String,
        /// The name of their picture in portraits/, with no ending. Without one the window shows static.
        #[setting(names = "portraits")]
        portrait: Option<String>,
        /// More files in radio/, whose speakers take turns with this one as the enemy's pilots. It is for raider.toml.
        #[setting(default = Vec::new(), names = "radio")]
        others: Vec<String>,
        /// The lines, of which one is picked at random.
        line: Vec<Line>,
    }

    pub struct Line in "radio.line" {
        /// The occasion that it is for.
        #[setting(default = String::new())]
        on: String,
        /// Another file in radio/, whose speaker says it.
        #[setting(names = "radio")]
        by: Option<Located<String>>,
        /// What is said.
        text: String,
        /// The name of its recording in voices/. Without one it is only subtitled.
        #[setting(names = "voices")]
        voice: Option<String>,
        /// How long it holds the air. Without this, it is long enough to read.
        #[setting(range = 1..=60_000)]
        ticks: Option<u32>,
    }

    pub struct RadioTable in "ship.radio" {
        /// The file in radio/ that ships of this type speak from.
        #[setting(names = "radio")]
        speaker: Option<Located<String>>,
    }

    pub struct ShipKeys in "mission.ship" {
        /// The file in radio/ that its pilot speaks from. With "" they say nothing.
        #[setting(names = "radio")]
        speaker: Option<Located<String>>,
    }

    pub struct MissionKeys in "mission" {
        /// The file in radio/ that the squadron's controller speaks from. With "" there is none.
        #[setting(default = "overwatch".into(), names = "radio")]
        controller: String,
    }
}
