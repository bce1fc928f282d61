//! How a flight went. It travels as an option, from the mission that was flown to the one behind the debriefing.

use crate::records::field;
use sortie_sdk::{
    abi::game::objective::{ObjectivesRef, Progress},
    events::{FieldType, FieldValue},
    prelude::*,
};

/// An objective that the player has been told of.
#[derive(Clone, Debug, PartialEq)]
pub struct KnownObjective {
    pub text: String,
    pub progress: Progress,
    pub is_bonus: bool,
}

impl KnownObjective {
    /// Those of the mission that is running.
    pub fn all(host: &Host) -> Result<Vec<Self>> {
        let mut known = Vec::new();
        for objective in host.need::<ObjectivesRef>("objectives")?.list()? {
            if objective.progress != Progress::HIDDEN {
                let text = objective.text.to_string();
                known.push(Self { text, progress: objective.progress, is_bonus: objective.bonus });
            }
        }
        Ok(known)
    }
}

/// What became of a player who did not come home.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Loss {
    /// A sentence, in which `{ship}` stands for the attacker.
    pub pattern: String,
    /// The title of the attacker's type.
    pub attacker: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub title: String,
    /// Whether the player's side won.
    pub is_won: bool,
    pub loss: Option<Loss>,
    pub shots: u32,
    pub hits: u32,
    pub kills: u32,
    pub ticks: u32,
    pub objectives: Vec<KnownObjective>,
    /// The name that the flight is kept under.
    pub flight: String,
    /// The last tick from which a lost flight can be tried again.
    pub checkpoint: Option<u32>,
    /// The one before that.
    pub earlier_checkpoint: Option<u32>,
    /// What came of it for its campaign, if it had one.
    pub debrief: Fields,
    /// What the flight carried in.
    pub carried: Fields,
    /// Why the campaign could not be saved, if it could not.
    pub save_problem: Option<String>,
    /// Whether it was flown over the network.
    pub is_shared: bool,
    /// How each pilot did, if there were several: see [`scores`](crate::scores).
    pub scores: Vec<Fields>,
    /// The player's seat.
    pub seat: usize,
}

impl Report {
    /// What it carried of a party that flies a campaign, if it was such a party's.
    pub fn party(&self) -> Option<Fields> {
        field(&self.carried, "party")
    }

    /// The share of the player's shots that hit, in percent.
    pub fn accuracy(&self) -> f64 {
        (100.0 * f64::from(self.hits) / f64::from(self.shots.max(1))).min(100.0)
    }
}

impl FieldValue for KnownObjective {
    const TYPE: FieldType = FieldType::Table;

    fn from_value(value: &Value) -> Self {
        let table = Fields::from_value(value);
        Self {
            text: field(&table, "text"),
            progress: Progress(field(&table, "progress")),
            is_bonus: field(&table, "bonus"),
        }
    }

    fn into_value(self) -> Value {
        Fields::default().with("text", self.text).with("progress", self.progress.0).with("bonus", self.is_bonus).into()
    }
}

impl FieldValue for Report {
    const TYPE: FieldType = FieldType::Table;

    fn from_value(value: &Value) -> Self {
        let table = Fields::from_value(value);
        let loss_pattern: Option<String> = field(&table, "ending");
        Self {
            title: field(&table, "title"),
            is_won: field(&table, "won"),
            loss: loss_pattern.map(|pattern| Loss { pattern, attacker: field(&table, "by") }),
            shots: field(&table, "shots"),
            hits: field(&table, "hits"),
            kills: field(&table, "kills"),
            ticks: field(&table, "ticks"),
            objectives: field(&table, "objectives"),
            flight: field(&table, "flight"),
            checkpoint: field(&table, "checkpoint"),
            earlier_checkpoint: field(&table, "earlier_checkpoint"),
            debrief: field(&table, "debrief"),
            carried: field(&table, "carried"),
            save_problem: field(&table, "unsaved"),
            is_shared: field(&table, "shared"),
            scores: field(&table, "scores"),
            seat: field(&table, "seat"),
        }
    }

    fn into_value(self) -> Value {
        let mut table = Fields::default()
            .with("title", self.title)
            .with("won", self.is_won)
            .with("shots", self.shots)
            .with("hits", self.hits)
            .with("kills", self.kills)
            .with("ticks", self.ticks)
            .with("objectives", self.objectives.into_value())
            .with("flight", self.flight)
            .with("checkpoint", self.checkpoint.into_value())
            .with("earlier_checkpoint", self.earlier_checkpoint.into_value())
            .with("debrief", self.debrief)
            .with("carried", self.carried)
            .with("shared", self.is_shared)
            .with("scores", self.scores.into_value())
            .with("seat", self.seat.into_value())
            .with("unsaved", self.save_problem.into_value());
        if let Some(loss) = self.loss {
            table = table.with("ending", loss.pattern).with("by", loss.attacker);
        }
        table.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_comes_back_whole_from_its_option() {
        let full = Report {
            title: "Picket".into(),
            is_won: true,
            loss: Some(Loss { pattern: "You flew into a {}.".into(), attacker: "Shrike".into() }),
            shots: 1,
            hits: 2,
            kills: 3,
            ticks: 4,
            objectives: vec![KnownObjective { text: "Land".into(), progress: Progress::FAILED, is_bonus: true }],
            flight: "000001-picket.replay".into(),
            checkpoint: Some(5),
            earlier_checkpoint: Some(2),
            debrief: Fields::default().with("score", 7),
            carried: Fields::default().with("pilot", 6),
            save_problem: Some("the disk is full".into()),
            is_shared: true,
            scores: vec![Fields::default().with("kills", 8)],
            seat: 3,
        };
        for report in [full, Report::default()] {
            assert_eq!(Report::from_value(&report.clone().into_value()), report);
        }
    }
}
