//! What a campaign's missions and scripts have in them, as far as their files show.

use super::{items, text_at};
use crate::file::Rules;
use sortie_sdk::{abi::host::world::MAX_OBJECTS, prelude::*};

/// The folders whose scripts may run in any mission, or be required by one that does.
const SCRIPT_FOLDERS: [&str; 2] = ["scripts", "scripts/every_mission"];

#[derive(Default)]
pub struct Contents {
    pub ships: Vec<String>,
    /// The names of each mission's objectives.
    pub objectives: Vec<Vec<String>>,
    /// The text of each mission's file.
    missions: String,
    /// The text of each script.
    scripts: String,
}

/// The names of the ships that one `[[ship]]` of a mission stands for.
fn names_of(ship: &Node) -> Vec<String> {
    let Some(name) = text_at(ship, "name") else { return Vec::new() };
    match ship.get("count").and_then(|count| count.value.number()) {
        Some(count) => (1..=MAX_OBJECTS.min(count as u32)).map(|number| format!("{name}{number}")).collect(),
        None => vec![name.into()],
    }
}

fn quotes(text: &str, name: &str) -> bool {
    ['"', '\'', '`'].iter().any(|quote| text.contains(&format!("{quote}{name}{quote}")))
}

impl Contents {
    /// There is no telling, if a mission is not a TOML file that can be read.
    pub fn read(host: &Host, rules: &Rules) -> Option<Self> {
        let mut contents = Self::default();
        let mut script_paths = rules.file.scripts.clone();
        for mission in &rules.file.mission {
            let path = format!("missions/{}.toml", mission.name.value);
            let file = host.files.document(path.as_str().into(), "mission".into()).ok()?;
            contents.ships.extend(items(&file, "ship").iter().flat_map(names_of));
            let objectives = items(&file, "objective").iter().filter_map(|objective| text_at(objective, "name"));
            contents.objectives.push(objectives.map(String::from).collect());
            contents.missions += &host.files.text(path.as_str().into()).ok()?.text;
            if let Some(script) = text_at(&file, "script") {
                script_paths.push(format!("missions/{script}"));
            }
        }
        for folder in SCRIPT_FOLDERS {
            script_paths.extend(host.files.list(folder.into()).ok()?.into_iter().map(String::from));
        }
        for path in script_paths {
            if let Ok(script) = host.files.text(path.as_str().into()) {
                contents.scripts += &script.text;
            }
        }
        Some(contents)
    }

    /// Whether a script has a name in quotes, and so may make a ship of that name.
    pub fn is_in_a_script(&self, name: &str) -> bool {
        quotes(&self.scripts, name)
    }

    /// Whether a script adds an objective as a mission goes on.
    pub fn adds_objective(&self, name: &str) -> bool {
        let mut calls = self.scripts.split("add_objective(").skip(1);
        calls.any(|arguments| quotes(arguments.split(',').next().unwrap_or_default(), name))
    }

    /// Whether a script or a trigger could remember a fact.
    pub fn may_remember(&self, name: &str) -> bool {
        self.is_in_a_script(name) || quotes(&self.missions, name)
    }
}
