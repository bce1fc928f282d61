//! The campaign's missions, in the order in which they are flown.

use crate::install::Install;
use sortie_sdk::prelude::*;

/// The numbers of their files. The player sees them counted from 1.
pub const NUMBERS: [usize; 24] =
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 14, 15, 16, 18, 19, 20, 21, 23, 24, 25, 26, 27, 28];
/// The last that is flown from the Reliant. It ends on the Yamato.
pub const LAST_FROM_RELIANT: usize = 18;
const IN_TWO_PARTS: usize = 25;
const SECOND_PART: &str = "mission251";
/// The mission that has another file for several players.
const WITH_VARIANT: usize = 3;
const VARIANT: &str = "mission311";

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Whole,
    First,
    Second,
}

pub struct Mission {
    pub number: usize,
    /// The number that the player sees.
    shown_number: usize,
    pub part: Part,
    /// Its file, with no ending.
    pub name: String,
    /// The file that several players fly in its place.
    pub with_several: Option<&'static str>,
}

impl Mission {
    pub fn title(&self) -> String {
        match self.part {
            Part::Second => tr!("Mission {number}, second part", number = self.shown_number),
            _ => tr!("Mission {number}", number = self.shown_number),
        }
    }

    pub fn is_from_reliant(&self) -> bool {
        self.number <= LAST_FROM_RELIANT
    }

    pub fn is_in_kamovs(&self) -> bool {
        self.number == IN_TWO_PARTS && self.part != Part::Second
    }
}

/// Those that an install has.
pub struct Order {
    pub missions: Vec<Mission>,
}

impl Order {
    pub fn of(install: &Install) -> Self {
        let files = install.missions();
        let has = |name: &str| files.contains(&format!("{name}.dte"));
        let mut missions = Vec::new();
        for (shown_number, number) in (1..).zip(NUMBERS) {
            let name = format!("mission{number}");
            if !has(&name) {
                continue;
            }
            let with_several = Some(VARIANT).filter(|name| number == WITH_VARIANT && has(name));
            let mission = |part, name| Mission { number, shown_number, part, name, with_several };
            if number == IN_TWO_PARTS && has(SECOND_PART) {
                missions.extend([mission(Part::First, name), mission(Part::Second, SECOND_PART.into())]);
            } else {
                missions.push(mission(Part::Whole, name));
            }
        }
        Self { missions }
    }

    /// How many of the campaign's missions the install lacks.
    pub fn count_missing(&self) -> usize {
        NUMBERS.len() - self.missions.iter().filter(|mission| mission.part != Part::Second).count()
    }

    /// The mission with a number, or of one in two parts the second.
    pub fn end_of(&self, number: usize) -> Option<&Mission> {
        self.missions.iter().rfind(|mission| mission.number == number)
    }

    /// The condition that a pilot's next mission has a higher number than this. There is none if no mission has.
    pub fn once_past(&self, number: usize) -> Option<String> {
        let later = self.missions.iter().position(|mission| mission.number > number)?;
        Some(match later.checked_sub(1) {
            Some(before) => format!("won.{}", self.missions[before].name),
            None => "wins >= 0".into(),
        })
    }
}
