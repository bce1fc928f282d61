//! What takes a pilot back: a defeat in a later part of a mission, and a win that takes the place of their last.

use crate::{file::Step, flight::Flight, pilot::Pilot, record::Record, saves::Save};

impl Pilot {
    /// The index of the part that they fly next, if they have won the earlier parts of a mission.
    pub fn next_part(&self) -> Option<usize> {
        let index = self.rules.find_mission(&self.record.parts.last()?.flight.mission)?;
        if self.rules.is_continued(index) { Some(index + 1) } else { None }
    }

    /// The pilot as they would be if the parts that they have won counted already.
    pub fn with_parts_counted(&self) -> Pilot {
        let mut pilot = self.clone();
        for part in std::mem::take(&mut pilot.record.parts) {
            pilot.add_to_record(&part.flight);
            pilot.save.facts.extend(part.facts);
        }
        pilot
    }

    /// The pilot back at the first part of their mission, if this flight is a defeat in a later one.
    pub fn starting_over(&self, flight: &Flight) -> Option<Pilot> {
        if flight.is_won || self.next_part().is_none() || !self.is_next(flight) {
            return None;
        }
        let mut pilot = self.clone();
        pilot.record.parts.clear();
        Some(pilot)
    }

    /// Whether a flight is a defeat in any part of the mission whose first part is their next.
    pub fn has_lost_a_part(&self, flight: &Flight) -> bool {
        let first = self.rules.find_mission(&flight.mission).map(|index| self.rules.first_part_of(index));
        !flight.is_won && first.map(Step::Mission) == Some(self.step())
    }

    /// What a save keeps of them, so that the flight that follows can be taken again.
    pub fn snapshot(&self) -> Box<Save> {
        let Save { stage, kills, lost, facts, .. } = self.save.clone();
        let record = Record { before_last: None, ..self.record.clone() };
        Box::new(Save { stage, kills, lost, facts, sortie_record: Some(record), ..Save::default() })
    }

    /// The pilot as they were before their last flight, if this one takes its place. Otherwise they are as they are.
    pub fn before_retaking(self, flight: &Flight) -> Pilot {
        let is_of_last = self.record.last.as_ref().is_some_and(|last| last.mission == flight.mission);
        let is_retake = self.rules.file.retakes && flight.is_won && is_of_last && !self.is_next(flight);
        let Some(before) = self.record.before_last.clone().filter(|_| is_retake) else { return self };
        let Save { stage, kills, lost, facts, sortie_record, .. } = *before;
        let Record { badge, last_party, .. } = self.record;
        let record = Record { badge, last_party, ..sortie_record.unwrap_or_default() };
        Pilot::new(self.rules, Save { stage, kills, lost, facts, sortie_record: Some(record), ..self.save })
    }
}
