//! A new pilot who starts partway through a campaign, such as one from another game's save.

use crate::{
    file::{Step, key},
    json::to_json,
    pilot::Pilot,
    record::MissionResult,
};
use sortie_sdk::{events::FieldValue, prelude::*, words};

impl Pilot {
    /// `start` has their `next` mission, and may have their `facts`, `rank` and `medals`. Each mission that is before
    /// that one in the file counts as won.
    pub fn give_head_start(&mut self, start: &Fields) -> Result {
        let next = String::from_value(start.get("next"));
        let Some(Step::Mission(index)) = self.rules.find(&next) else {
            return Err(words::unknown(format_args!("this campaign has no mission {next:?}"), &next, &self.rules.ids));
        };
        for (earlier, id) in self.rules.ids[..index].iter().enumerate() {
            self.record.missions.insert(key(id), MissionResult { is_won: true, ..MissionResult::default() });
            self.save.stage += u32::from(!self.rules.is_continued(earlier));
        }
        self.record.next = Some(next);
        for fact in Fields::from_value(start.get("facts")).0 {
            self.save.facts.insert(fact.key.to_string(), to_json(&fact.value));
        }
        self.record.ranks.extend(start.get("rank").text().map(key));
        self.record.medals.extend(start.get("medals").items().iter().filter_map(Value::text).map(key));
        self.give_awards();
        Ok(())
    }
}
