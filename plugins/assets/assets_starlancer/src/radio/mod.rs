//! The retail speech and faces, as the radio's own files: speakers and lines, voices, and portraits.

mod pilots;
mod remarks;

use crate::{
    catalogue::PREFIX,
    formats::{
        File,
        hog::{Archive, Member},
        speech::{self, Header},
    },
    install::Install,
};
use pilots::{PILOTS, Pilot};
use remarks::Remarks;
use serde_json::{Value as Json, json};
use sortie_sdk::{bytes::Bytes, prelude::*};

/// How the name of a file of one line starts.
const LINE: &str = "line_";
/// The files of the player's own words, and how the names of those lines start.
const OWN_VOICES: [(&str, &str); 2] = [("pilot_male", "mp"), ("pilot_female", "fp")];

/// Who answers for a carrier.
pub struct Bridge {
    /// The launch style of that carrier.
    style: &'static str,
    pilot: usize,
    /// How the names of their lines start.
    voice: &'static str,
}

const BRIDGES: [Bridge; 2] =
    [Bridge { style: "reliant", pilot: 0x3C, voice: "rel" }, Bridge { style: "yamato", pilot: 0x54, voice: "yam" }];

/// What a pilot is flying as. Each has a file for every pilot, as the voice and the films depend on it.
#[derive(Clone, Copy, PartialEq)]
enum Casting {
    Friend,
    /// A friend, before the squadron changes its name.
    EarlyFriend,
    Enemy,
}

const CASTINGS: [(&str, Casting); 3] =
    [("pilot", Casting::Friend), ("early_pilot", Casting::EarlyFriend), ("enemy", Casting::Enemy)];

/// A file in `radio/`.
pub enum Speaker<'a> {
    Line(&'a str),
    Pilot(CastPilot),
    Bridge(&'static Bridge),
    /// The player, by how the names of their lines start.
    Player(&'static str),
}

pub struct CastPilot {
    pilot: &'static Pilot,
    casting: Casting,
}

impl Install {
    /// A line of the radio, or a scene of the discs.
    fn locate_speech(&self, name: &str) -> Option<(&Archive, &Member)> {
        let line = self.speech.as_ref().and_then(|archive| Some((archive, archive.find(name)?)));
        line.or_else(|| self.locate(&format!("{name}.box")))
    }

    pub fn has_speech(&self, name: &str) -> bool {
        self.locate_speech(name).is_some()
    }

    pub fn speech_names(&self) -> Vec<String> {
        let lines = self.speech.iter().flat_map(|archive| &archive.members).map(|member| member.name.to_lowercase());
        lines.chain(self.members(".box").iter().map(|scene| scene.trim_end_matches(".box").into())).collect()
    }

    pub fn speech_file(&self, name: &str) -> Result<File> {
        let (archive, member) = self.locate_speech(name).ok_or_else(|| self.lacks(name))?;
        archive.file(member)
    }

    /// It reads no more than the header, unless the file is packed.
    fn speech_ticks(&self, name: &str) -> Result<u32> {
        let (archive, member) = self.locate_speech(name).ok_or_else(|| self.lacks(name))?;
        let mut start = archive.stream.read(member.offset, member.size.min(speech::HEADER_SIZE), &member.name)?;
        if !speech::has_tag(&start) {
            start = archive.read(member)?;
        }
        Ok(Header::read(&Bytes::new(&archive.title(member), &start))?.ticks())
    }

    pub fn has_film(&self, name: &str) -> bool {
        self.films.as_ref().is_some_and(|archive| archive.find(&format!("{name}.fm8")).is_some())
    }

    pub fn film_names(&self) -> Vec<String> {
        let members = self.films.iter().flat_map(|archive| &archive.members);
        members.filter_map(|member| member.name.to_lowercase().strip_suffix(".fm8").map(String::from)).collect()
    }

    pub fn film_file(&self, name: &str) -> Result<File> {
        let name = format!("{name}.fm8");
        let found = self.films.as_ref().and_then(|archive| Some((archive, archive.find(&name)?)));
        let (archive, member) = found.ok_or_else(|| self.lacks(&name))?;
        archive.file(member)
    }
}

/// The name of the file that a carrier with a launch style answers from.
pub fn bridge_of(style: &str) -> Option<String> {
    BRIDGES.iter().find(|bridge| bridge.style == style).map(|_| format!("{PREFIX}{style}_bridge"))
}

/// The names of the files in `radio/`, without their prefix or their ending.
pub fn names(install: &Install) -> Vec<String> {
    let mut names: Vec<String> = install.speech_names().iter().map(|name| format!("{LINE}{name}")).collect();
    for (word, _) in CASTINGS {
        names.extend((0..PILOTS.len()).map(|number| format!("{word}{number}")));
    }
    names.extend(BRIDGES.map(|bridge| format!("{}_bridge", bridge.style)));
    names.extend(OWN_VOICES.map(|(name, _)| name.into()));
    names
}

fn line(install: &Install, occasion: &str, name: &str) -> Result<Json> {
    Ok(json!({ "on": occasion, "text": "", "voice": format!("{PREFIX}{name}"), "ticks": install.speech_ticks(name)? }))
}

/// The remarks that the install has in a voice. One that is damaged is left out here, and `sortie check` reports it.
fn lines(install: &Install, voice: &str, sets: &[Remarks]) -> Vec<Json> {
    let mut lines = Vec::new();
    for set in sets {
        lines.extend(set.names(voice).filter_map(|name| line(install, set.occasion, &name).ok()));
    }
    lines
}

impl CastPilot {
    fn portrait(&self, install: &Install, film: &str) -> Option<String> {
        let film = pilots::film_of_the_time(film, self.casting == Casting::EarlyFriend);
        if install.has_film(&film) { Some(format!("{PREFIX}{film}")) } else { None }
    }

    fn remarks(&self, install: &Install) -> Vec<Json> {
        let pilot = self.pilot;
        let mut all = lines(install, "", remarks::of_own(pilot.number, self.casting == Casting::Enemy));
        if self.casting == Casting::Enemy {
            if let Some(voice) = pilot.enemy_voice {
                all.extend(lines(install, voice, remarks::ENEMY));
                if remarks::of_own(pilot.number, true).is_empty() {
                    all.extend(lines(install, voice, remarks::PROVOKED));
                }
            }
        } else if let Some(voice) = pilot.voice {
            all.extend(lines(install, voice, remarks::WINGMAN));
            all.extend(lines(
                install,
                voice,
                if pilot.is_talkative { remarks::MORE_ANSWERS } else { remarks::ANSWERS },
            ));
        }
        all
    }

    fn file(&self, install: &Install, lines: Vec<Json>) -> Json {
        let pilot = self.pilot;
        let name = install.strings().ok().and_then(|strings| strings.get(pilot.name));
        let mut faces = Vec::new();
        for (occasion, film) in [("laughing", pilot.laughing), ("shared", pilots::SHARED_FILM), ("dying", pilot.dying)]
        {
            faces.push(json!({ "on": occasion, "portrait": self.portrait(install, film) }));
        }
        json!({
            "speaker": name.cloned().unwrap_or_default(),
            "portrait": self.portrait(install, pilot.talking),
            "face": faces,
            "line": lines,
        })
    }
}

impl<'a> Speaker<'a> {
    /// The file with a name that lacks its prefix and its ending.
    pub fn named(install: &Install, name: &'a str) -> Option<Self> {
        if let Some(line) = name.strip_prefix(LINE) {
            return if install.has_speech(line) { Some(Self::Line(line)) } else { None };
        }
        if let Some(style) = name.strip_suffix("_bridge") {
            return BRIDGES.iter().find(|bridge| bridge.style == style).map(Self::Bridge);
        }
        if let Some((_, voice)) = OWN_VOICES.into_iter().find(|&(own, _)| own == name) {
            return Some(Self::Player(voice));
        }
        let (number, casting) =
            CASTINGS.into_iter().find_map(|(word, casting)| Some((name.strip_prefix(word)?, casting)))?;
        Some(Self::Pilot(CastPilot { pilot: PILOTS.get(number.parse::<usize>().ok()?)?, casting }))
    }

    pub fn file(&self, install: &Install) -> Result<Json> {
        Ok(match self {
            Self::Line(name) => json!({ "speaker": "", "line": [line(install, "", name)?] }),
            Self::Pilot(cast) => cast.file(install, cast.remarks(install)),
            Self::Bridge(bridge) => {
                let officer = CastPilot { pilot: &PILOTS[bridge.pilot], casting: Casting::Friend };
                officer.file(install, lines(install, bridge.voice, remarks::BRIDGE))
            }
            Self::Player(voice) => json!({ "speaker": "", "line": lines(install, voice, remarks::PLAYER) }),
        })
    }
}
