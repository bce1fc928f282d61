//! What a mission holds and where that stands, and the edits that the view makes. Nothing here draws.

pub mod advice;
pub mod chart;
pub mod drag;
#[cfg(test)]
mod edit_tests;
mod fields;
pub mod layout;
pub mod lines;
pub mod making;
pub mod naming;
mod removing;
pub mod shots;
#[cfg(test)]
mod tests;

use crate::{
    document::Path,
    project::{MISSION, RADIO},
};
use serde::{Deserialize, Serialize};
use sortie_sdk::prelude::*;

/// A list whose tables can be selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Kind {
    Ship,
    Point,
    Field,
    Curve,
    Objective,
    Trigger,
    Line,
    Cutscene,
    Squad,
}

impl Kind {
    pub const ALL: [Self; 9] = [
        Self::Ship,
        Self::Point,
        Self::Field,
        Self::Curve,
        Self::Objective,
        Self::Trigger,
        Self::Line,
        Self::Cutscene,
        Self::Squad,
    ];

    pub fn key(self) -> &'static str {
        match self {
            Self::Ship => "ship",
            Self::Point => "point",
            Self::Field => "field",
            Self::Curve => "curve",
            Self::Objective => "objective",
            Self::Trigger => "trigger",
            Self::Line => "line",
            Self::Cutscene => "cutscene",
            Self::Squad => "squad",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Ship => tr!("Ship"),
            Self::Point => tr!("Point"),
            Self::Field => tr!("Field"),
            Self::Curve => tr!("Curve"),
            Self::Objective => tr!("Objective"),
            Self::Trigger => tr!("Trigger"),
            Self::Line => tr!("Radio line"),
            Self::Cutscene => tr!("Cutscene"),
            Self::Squad => tr!("Squad"),
        }
    }

    pub fn heading(self) -> &'static str {
        match self {
            Self::Ship => tr!("Ships"),
            Self::Point => tr!("Points and routes"),
            Self::Field => tr!("Fields"),
            Self::Curve => tr!("Curves"),
            Self::Objective => tr!("Objectives"),
            Self::Trigger => tr!("Triggers"),
            Self::Line => tr!("Radio lines"),
            Self::Cutscene => tr!("Cutscenes"),
            Self::Squad => tr!("Squads"),
        }
    }

    /// Which of the project's files has the list.
    pub fn file(self) -> usize {
        if self == Self::Line { RADIO } else { MISSION }
    }

    pub fn path(self) -> Path {
        Path::top(self.key())
    }

    /// Where its tables' keys are declared.
    pub fn scope(self) -> String {
        format!("{}.{}", if self == Self::Line { "radio" } else { "mission" }, self.key())
    }

    pub fn at(self, index: usize) -> Thing {
        Thing { kind: self, index, corner: None }
    }
}

/// One table of such a list, or one of a curve's points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Thing {
    pub kind: Kind,
    pub index: usize,
    pub corner: Option<usize>,
}

impl Thing {
    /// The path of its table.
    pub fn path(self) -> Path {
        self.kind.path().at(self.index)
    }

    pub fn position_path(self) -> Path {
        match self.corner {
            Some(corner) => self.path().key("points").at(corner),
            None => self.path().key("position"),
        }
    }
}

/// What the editor needs to know of a file in `ships/`.
#[derive(Default)]
pub struct ShipType {
    pub name: String,
    pub title: String,
    pub class: String,
    pub side: String,
    pub is_mobile: bool,
    /// How far above the ground its middle is, if it stands on that.
    pub standing_altitude: Option<f64>,
    pub model: Option<&'static Model>,
    /// Where each of its launch gates is, in its own frame.
    pub gates: Vec<Place>,
}

impl ShipType {
    /// The radius of a ship whose model is missing.
    const USUAL_RADIUS: f64 = 600.0;

    pub fn radius(&self) -> f64 {
        self.model.map_or(Self::USUAL_RADIUS, |model| model.radius)
    }

    pub fn is_fighter(&self) -> bool {
        matches!(self.class.as_str(), "fighter" | "bomber")
    }

    pub fn can_be_launched(&self) -> bool {
        self.is_fighter() || matches!(self.class.as_str(), "torpedo" | "pod")
    }
}
