//! What goes with a copy of a mission: its script, and its briefing.

use crate::{
    app::App,
    document::{Change, Document, ItemExt, Path},
    library::folders_of,
    project::{self, BRIEFING, Disk, MISSION, Project},
};
use sortie_sdk::prelude::*;
use toml_edit::Item;

const SCRIPT_ENDING: &str = ".luau";

/// The script that a mission names beside itself, unless that goes by the mission's own name.
fn borrowed_script(project: &Project) -> Option<&str> {
    let script = project.document(MISSION).root().text("script")?;
    let name = script.strip_suffix(SCRIPT_ENDING).filter(|name| !name.contains(['/', '\\']))?;
    (Name::new(name) != Name::new(project.files[MISSION].name())).then_some(script)
}

/// Gives a mission a script of its own name. Under the old name it would lie over the original's.
fn adopt_script(project: &mut Project, disk: &dyn Disk, text: &str) -> Result {
    let folder = folders_of(project)[0];
    let own = project.files[MISSION].name();
    let mut name = format!("{own}{SCRIPT_ENDING}");
    let mut number = 1;
    while disk.read(&format!("{folder}/{name}"))?.is_some_and(|other| other != text.as_bytes()) {
        number += 1;
        name = format!("{own}_{number}{SCRIPT_ENDING}");
    }
    disk.write(&format!("{folder}/{name}"), text)?;
    project.edit(MISSION, &[Change::Set(Path::top("script"), name.into())])
}

impl App {
    /// Copies the script that a mission has borrowed from some folders, as `folders_of` gives them.
    pub fn copy_script(&self, project: &mut Project, [folder, folder_in_tree]: [&str; 2]) -> Result {
        let Some(script) = borrowed_script(project) else { return Ok(()) };
        let own = self.read(&format!("{folder}/{script}"))?.and_then(|bytes| String::from_utf8(bytes).ok());
        let shipped = || self.host.files.text(format!("{folder_in_tree}/{script}").as_str().into()).ok();
        // The check tells of one that is missing.
        let Some(text) = own.or_else(|| Some(shipped()?.text.to_string())) else { return Ok(()) };
        adopt_script(project, self, &text)
    }

    fn document_in_tree(&self, path: &str) -> Option<Document> {
        project::parse(path, &self.host.files.bytes(path.into()).ok()?).ok()
    }

    /// The briefing that a campaign's mission has, in a file or among its own keys.
    fn briefing_at(&self, stop: &Item, blank: &Document) -> Option<Document> {
        if let Some(name) = stop.text("briefing") {
            return self.document_in_tree(&format!("briefings/{name}.toml"));
        }
        let mut changes = Vec::from_iter(stop.child("map").map(|map| Change::Set(Path::top("map"), map.copied())));
        let stages: Vec<_> = stop.list("stage").into_iter().map(ItemExt::copied).collect();
        if !stages.is_empty() {
            changes.push(Change::AddTables(Path::top("stage"), stages));
        }
        blank.changed(&changes).ok().filter(|_| !changes.is_empty())
    }

    /// Gives a new copy the briefing that the first campaign with its original gives that.
    pub fn copy_briefing(&self, project: &mut Project, original: &str) {
        let blank = project.document(BRIEFING);
        let campaigns = self.host.files.list("campaigns".into()).unwrap_or_default();
        let in_campaign = campaigns.iter().filter_map(|path| self.document_in_tree(path)).find_map(|campaign| {
            let stops = campaign.root().list("mission").into_iter();
            let mut stops = stops.filter(|stop| stop.text("name").map(Name::new) == Some(Name::new(original)));
            stops.find_map(|stop| self.briefing_at(stop, blank))
        });
        if let Some(briefing) = in_campaign.or_else(|| self.document_in_tree(&format!("briefings/{original}.toml"))) {
            project.files[BRIEFING].start_as_copy_of(briefing);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::{File, tests::MemoryDisk};

    #[test]
    fn a_copy_is_saved_with_its_briefing_and_a_script_of_its_own_which_overwrites_none() {
        let disk = MemoryDisk::default();
        disk.write("m/mine.luau", "another").unwrap();
        let open = |path, blank| File::open(&disk, path, path, blank).unwrap();
        let mut project = Project::new(vec![open("m/mine.toml", "script = 'gate.luau'"), open("r", ""), open("b", "")]);
        project.files[BRIEFING].start_as_copy_of(Document::parse("map = []").unwrap());
        assert!(!project.has_unsaved_work());
        assert_eq!(borrowed_script(&project), Some("gate.luau"));

        adopt_script(&mut project, &disk, "wait(1)").unwrap();
        assert!(project.save(&disk).is_ok());
        let saved = ["m/mine.toml", "m/mine_2.luau", "m/mine.luau", "b"].map(|path| disk.read(path).unwrap().unwrap());
        assert_eq!(saved, ["script = \"mine_2.luau\"", "wait(1)", "another", "map = []"].map(str::as_bytes));
    }
}
