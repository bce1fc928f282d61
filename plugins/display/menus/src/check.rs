//! What `sortie check` looks for in `menus/` and in what a campaign shows, beyond the files that their keys name.

use crate::{
    campaign::{
        chart,
        file::{Awards, BriefingFile, CampaignFile, MapMark, RoomFile, Stage},
    },
    catalogue::Catalogue,
    screens::instant::WAVES_SCRIPT,
};
use sortie_sdk::{
    abi::{
        game::munition::{ActionRef, TriggerRef},
        host::shell::ShellRef,
    },
    check::{self, Inspector},
    host::HOST,
    prelude::*,
    words,
};

/// The triggers that munitions have of themselves, and that no plugin provides.
const BUILT_IN_TRIGGERS: [&str; 4] = ["impact", "destroyed", "signal", "impulse"];

pub struct MenuFiles {
    pub host: Host,
}

fn items<'a>(table: &'a Node, key: &str) -> &'a [Node] {
    table.get(key).map_or(&[], |list| &list.children)
}

fn text(node: &Node) -> &str {
    node.value.text().unwrap_or_default()
}

impl MenuFiles {
    fn check_setting_rows(&self, rows: &[Node]) -> Result {
        let keys = self.host.need::<ShellRef>(HOST)?.keys()?;
        let paths: Vec<&str> = keys.iter().map(|key| &*key.path).collect();
        for row in rows {
            let problem = match text(row).rsplit_once(": ") {
                Some((_, path)) if paths.contains(&path) => continue,
                Some((_, path)) => words::unknown(format_args!("{path:?} is not a setting"), path, &paths),
                None => Error::new("this row has no label").help("write it as \"Label: section.key\"."),
            };
            self.host.warn(problem.at(row.span));
        }
        Ok(())
    }

    /// Checks the workshop's triggers or its actions, as `role` says.
    fn check_parts(&self, view: &View, file: &Node, role: &str, known: &[&str]) {
        for part in items(file, role) {
            if let Some(node) = part.get("name")
                && !known.contains(&text(node))
            {
                let name = text(node);
                let problem = words::unknown(format_args!("there is no {role} {name:?}"), name, known);
                self.host.warn(problem.at(node.span));
            }
            for dial in items(part, "dials") {
                self.check_dial(view, dial);
            }
        }
    }

    fn check_dial(&self, view: &View, dial: &Node) {
        let words = items(dial, "words");
        if words.is_empty() && items(dial, "range").len() != 4 {
            let help = "give it `words`, or a `range` of four numbers: its first value, least, greatest and step.";
            self.host.warn(Error::new("this dial has nothing to choose from").help(help).at(dial.span));
        }
        if dial.get("key").map(text) == Some("munition") {
            for word in words {
                if let Err(problem) = check::name(&self.host, view, "munitions", text(word)) {
                    self.host.warn(problem.at(word.span));
                }
            }
        }
    }
}

impl Inspector for MenuFiles {
    fn inspect(&self, view: &View, path: RStr<'_>) -> Result<bool> {
        if !path.ends_with(".toml") {
            return Ok(false);
        }
        let file = self.host.files.document(path, "menus".into())?;
        Catalogue::read(&file)?;
        self.check_setting_rows(items(&file, "common"))?;
        for page in items(&file, "page") {
            self.check_setting_rows(items(page, "rows"))?;
        }
        let mut triggers = self.host.lookup::<TriggerRef>().names(view);
        triggers.extend(BUILT_IN_TRIGGERS);
        self.check_parts(view, &file, "trigger", &triggers);
        self.check_parts(view, &file, "action", &self.host.lookup::<ActionRef>().names(view));
        Ok(true)
    }
}

/// A kind of file that has what a campaign shows.
#[derive(Clone, Copy)]
pub enum StoryKind {
    Campaign,
    Briefing,
    Room,
}

pub struct StoryFiles {
    pub host: Host,
    pub kind: StoryKind,
}

impl StoryFiles {
    fn check_labels(&self, marks: &[MapMark], stages: &[Stage]) {
        for problem in chart::unknown_labels(marks, stages) {
            self.host.warn(problem);
        }
    }
}

impl Inspector for StoryFiles {
    fn inspect(&self, _: &View, path: RStr<'_>) -> Result<bool> {
        if !path.ends_with(".toml") {
            return Ok(false);
        }
        match self.kind {
            StoryKind::Campaign => {
                self.host.document::<Awards>(&path, "campaign")?;
                for mission in self.host.document::<CampaignFile>(&path, "campaign")?.mission {
                    self.check_labels(&mission.map, &mission.stage);
                }
            }
            StoryKind::Briefing => {
                let briefing: BriefingFile = self.host.document(&path, "briefing")?;
                self.check_labels(&briefing.map, &briefing.stage);
            }
            StoryKind::Room => {
                self.host.document::<RoomFile>(&path, "room")?;
            }
        }
        Ok(true)
    }
}

/// Claims the one file in `missions/` that only instant action's own mission names.
pub struct MissionFiles;

impl Inspector for MissionFiles {
    fn inspect(&self, _: &View, path: RStr<'_>) -> Result<bool> {
        Ok(path == WAVES_SCRIPT)
    }
}
