//! A mission's `[[cutscene]]` tables.

use sortie_sdk::{curve::Curves, prelude::*, words};
use std::rc::Rc;

/// The kind of name that a cutscene has.
pub const CUTSCENES: &str = "cutscenes";

sortie_sdk::settings! {
    pub struct MissionKeys in "mission" {
        /// Runs of camera shots, which the command `play_cutscene` starts.
        cutscene: Vec<CutsceneRecord>,
    }

    pub struct CutsceneRecord in "mission.cutscene" {
        /// What scripts and triggers call it.
        name: Located<String>,
        /// Its shots, in order.
        shot: Vec<Located<ShotRecord>>,
        /// Whether a player may skip it.
        #[setting(default = true)]
        skippable: bool,
        /// Whether its watchers' ships stay where they are. Nothing hurts them either way.
        #[setting(default = true)]
        hold_players: bool,
        /// Other ships and groups that stay where they are and hold their fire while it lasts.
        #[setting(names = "objects")]
        hold: Vec<Located<String>>,
    }

    pub struct ShotRecord in "mission.cutscene.shot" {
        /// How long it lasts.
        #[setting(range = 1..=1_000_000)]
        ticks: u32,
        /// The curve that the camera travels along.
        #[setting(names = "curves")]
        curve: Option<Located<String>>,
        /// In place of a curve, where the camera stands.
        #[setting(range = -1e12..=1e12)]
        from: Option<Vector>,
        /// Where it has moved to from there, in a straight line, when the shot ends.
        #[setting(range = -1e12..=1e12)]
        to: Option<Vector>,
        /// The ship or point that the camera rides, in place of its curve's. Its places are measured from that.
        #[setting(names = "objects")]
        on: Option<Located<String>>,
        /// The ship or point that it looks at. With neither this nor `aim`, it looks along its curve, or ahead.
        #[setting(names = "objects")]
        watch: Option<Located<String>>,
        /// The place that it looks at, measured from what it watches, or else from what it rides.
        #[setting(range = -1e12..=1e12)]
        aim: Option<Vector>,
        /// Its magnification.
        #[setting(default = 1.0, range = 0.25..=20.0)]
        zoom: f64,
        /// The magnification that it ends with, if that is another.
        #[setting(range = 0.25..=20.0)]
        zoom_to: Option<f64>,
        /// Whether the camera gathers speed at the start, and slows at the end.
        #[setting(default = false)]
        ease: bool,
        /// What is written under the picture.
        caption: Option<String>,
    }
}

impl CutsceneRecord {
    pub fn length(&self) -> Ticks {
        Ticks(self.shot.iter().fold(0, |sum, shot| sum.saturating_add(shot.value.ticks)))
    }
}

/// A mission's cutscenes, with the curves that they use.
pub struct Library {
    cutscenes: Vec<Rc<CutsceneRecord>>,
    pub curves: Curves,
}

impl Library {
    pub fn read(game: &Game, view: &View) -> Result<Self> {
        let records = game.mission::<MissionKeys>(view)?.cutscene;
        let curves = if records.is_empty() { Curves::default() } else { Curves::read(game, view)? };
        let mut library = Self { cutscenes: Vec::new(), curves };
        let mut names = std::collections::HashSet::new();
        for mut record in records {
            let name = &record.name;
            if !names.insert(Name::new(&name.value)) {
                let error = Error::new(format_args!("there is already a cutscene named {:?}", name.value));
                return Err(error.help("give each its own name.").at(name.span));
            }
            if record.shot.is_empty() {
                return Err(Error::new("this cutscene has no shots").help("add a [[cutscene.shot]].").at(name.span));
            }
            for shot in &mut record.shot {
                library.complete(shot)?;
            }
            library.cutscenes.push(Rc::new(record));
        }
        Ok(library)
    }

    /// Checks a shot, and has it ride what its curve does unless it says otherwise.
    fn complete(&self, Located { value: shot, span }: &mut Located<ShotRecord>) -> Result {
        match &shot.curve {
            None if shot.from.is_some() => Ok(()),
            Some(name) if shot.from.is_none() && shot.to.is_none() => {
                let curve = self.curves.named(&name.value).map_err(|error| error.at(name.span))?;
                shot.on = shot.on.take().or_else(|| curve.record.on.clone());
                Ok(())
            }
            _ => {
                let error = Error::new("a shot needs either `curve` or `from`, and not both");
                Err(error.help("name a curve, or say where the camera stands.").at(*span))
            }
        }
    }

    pub fn named(&self, name: &str) -> Result<&Rc<CutsceneRecord>> {
        self.cutscenes.iter().find(|cutscene| Name::new(&cutscene.name.value) == Name::new(name)).ok_or_else(|| {
            let known: Vec<&str> = self.cutscenes.iter().map(|cutscene| cutscene.name.value.as_str()).collect();
            words::unknown(format_args!("no cutscene is named {name:?}"), name, &known)
        })
    }
}
