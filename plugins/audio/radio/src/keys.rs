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
        /// Other pictures of them, each for an occasion.
        face: Vec<Face>,
        /// More files in radio/, whose speakers take turns with this one as the enemy's pilots. It is for raider.toml.
        #[setting(default = Vec::new(), names = "radio")]
        others: Vec<String>,
        /// The lines, of which one is picked at random.
        line: Vec<Line>,
    }

    pub struct Face in "radio.face" {
        /// The occasion that it is for, or any word that a script gives as the face.
        on: String,
        /// The name of its picture in portraits/. Without one the window shows static.
        #[setting(names = "portraits")]
        portrait: Option<String>,
    }

    pub struct FilmKeys in "portrait" {
        /// How many frames the picture of the same name has, row by row.
        #[setting(range = 1..=10_000)]
        frames: u32,
        /// How many are in a row.
        #[setting(range = 1..=10_000)]
        columns: u32,
        /// Frames a second.
        #[setting(default = 15.0, range = 0.1..=100.0)]
        rate: f64,
        /// A frame's width over its height. The window shows the square in its middle.
        #[setting(default = 1.0, range = 0.01..=100.0)]
        shape: f64,
    }

    pub struct HowKeys in "transmission" {
        /// The name of the ship that it comes from, whose speaker says it.
        from: Option<String>,
        /// The file in radio/ whose speaker says it.
        speaker: Option<String>,
        /// Which of the speaker's faces is shown.
        face: Option<String>,
        /// The name of a picture in portraits/, which is shown in place of that.
        portrait: Option<String>,
        /// What the speaker is called, in place of their own name.
        title: Option<String>,
        /// Whether a film gives way to static when it ends, and does not go round again.
        #[setting(default = false)]
        once: bool,
        /// Whether the speaker's window opens. Without it the line is heard at once.
        #[setting(default = true)]
        window: bool,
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
        /// The file that it answers requests to land and for backup from, whoever its speaker is.
        #[setting(names = "radio")]
        bridge: Option<String>,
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
        /// The players' own words come from the file whose name is this and then radio.own_voice, if there is one.
        own_voice_prefix: Option<String>,
    }
}
