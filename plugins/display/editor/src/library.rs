//! Finds, opens and copies missions and campaigns, and keeps drafts of unsaved work.
//!
//! The editor only ever writes in the player's folder, or beside a file that the command line gave by its path.

use crate::{
    app::App,
    document::{Change, ItemExt, Path, write},
    project::{self, BRIEFING, Disk, File, MISSION, Project, stem},
    scene::naming::slug,
};
use serde::{Deserialize, Serialize};
use sortie_sdk::{prelude::*, words::verbatim};

/// The player's own files, which lie over the game's.
pub const DATA: &str = "data";
/// The folder of a mission that the command line gave by its path, as the player's folder and the tree show it.
pub const GIVEN: &str = "given";
const GIVEN_IN_TREE: &str = "mission";
const DRAFTS: &str = "editor/drafts";
const DRAFT_FORMAT: u32 = 1;
/// A mission's name must be free in each of these, as its lines and its briefing go by it too.
const MISSION_FOLDERS: [&str; 3] = ["missions", "radio", "briefings"];
const BLANK_RADIO: &str = "format = 1\n\nspeaker = \"Control\"\nportrait = \"lantern\"\n";
const BLANK_BRIEFING: &str = "format = 1\n";

#[derive(Serialize, Deserialize)]
struct Draft<P> {
    sortie_draft: u32,
    project: P,
}

/// A mission that can be opened.
pub struct Entry {
    pub name: String,
    pub title: String,
    pub is_own: bool,
    pub has_draft: bool,
}

pub struct Opened {
    pub project: Project,
    /// What the author should know about it.
    pub notice: Option<String>,
}

fn blank_with_title(title: &str) -> String {
    format!("format = 1\n\n{}\n", write::pair("title", &title.into()))
}

fn toml_stems(paths: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    paths.into_iter().filter(|path| path.as_ref().ends_with(".toml")).map(|path| stem(path.as_ref()).into()).collect()
}

pub fn is_given(project: &Project) -> bool {
    project.files[MISSION].store.starts_with(GIVEN)
}

/// The folder that a mission is saved in, and the one that the tree has it in.
pub fn folders_of(project: &Project) -> [&str; 2] {
    let mission = &project.files[MISSION];
    [&mission.store, &mission.path].map(|path| path.rsplit_once('/').map_or("", |(folder, _)| folder))
}

impl App {
    fn own_file(&self, folder: &str, name: &str, blank: &str) -> Result<File> {
        let path = format!("{folder}/{name}.toml");
        File::open(self, &path, &format!("{DATA}/{path}"), blank)
    }

    fn is_own(&self, folder: &str, name: &str) -> bool {
        self.stamp(&format!("{DATA}/{folder}/{name}.toml")) != 0
    }

    fn shipped_text(&self, folder: &str, name: &str) -> Result<String> {
        let path = format!("{folder}/{name}.toml");
        Ok(project::parse(&path, &self.host.files.bytes(path.as_str().into())?)?.into())
    }

    /// The name itself, or with the first number that no file in those folders has, and no draft.
    fn free_name(&self, folders: &[&str], name: &str) -> String {
        let is_taken = |name: &str| {
            let has_draft = folders.contains(&"missions") && self.stamp(&format!("{DRAFTS}/{name}.json")) != 0;
            has_draft || folders.iter().any(|folder| self.has(&format!("{folder}/{name}.toml")))
        };
        let numbered = (2..).map(|number| format!("{name}_{number}"));
        std::iter::once(name.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
    }

    /// A project of a mission, with the radio file and the briefing of its name. A shipped one is never among them.
    fn project_of(&self, mission: File) -> Result<Project> {
        let companion = |folder: &str, blank: &str| {
            let name = slug(mission.name());
            let mut names = (1..).map(|number| if number == 1 { name.clone() } else { format!("{name}_{number}") });
            let is_usable = |name: &String| self.is_own(folder, name) || !self.has(&format!("{folder}/{name}.toml"));
            self.own_file(folder, &names.find(is_usable).unwrap_or_default(), blank)
        };
        let radio = companion("radio", BLANK_RADIO)?;
        let briefing = companion("briefings", BLANK_BRIEFING)?;
        Ok(Project::new(vec![mission, radio, briefing]))
    }

    pub fn new_mission(&self, title: &str) -> Result<Project> {
        let name = self.free_name(&MISSION_FOLDERS, &slug(title));
        self.project_of(self.own_file("missions", &name, &blank_with_title(title))?)
    }

    /// The same work under a new title. Its lines go on being said from the first one's radio file.
    pub fn copy_mission(&self, old: &Project, title: &str) -> Result<Project> {
        let mut project = self.new_mission(title)?;
        project.replace(MISSION, old.document(MISSION).changed(&[Change::Set(Path::top("title"), title.into())])?);
        project.replace(BRIEFING, old.document(BRIEFING).clone());
        self.copy_script(&mut project, folders_of(old))?;
        Ok(project)
    }

    /// Opens a mission by its name, or by a path in `given/`. A name that no mission has starts a new one.
    pub fn open_mission(&self, name: &str) -> Result<Opened> {
        let given = name.strip_prefix(GIVEN).and_then(|rest| rest.strip_prefix('/'));
        let store = if given.is_some() { name.to_owned() } else { format!("{DATA}/missions/{name}.toml") };
        let mut notice = None;
        match self.read_draft(&store) {
            Ok(Some(project)) => {
                return Ok(Opened { project, notice: Some(tr!("Your unsaved work has been recovered.").into()) });
            }
            Ok(None) => {}
            Err(problem) => notice = Some(problem.to_string()),
        }
        let project = if let Some(file) = given {
            let blank = blank_with_title(stem(file));
            self.project_of(File::open(self, &format!("{GIVEN_IN_TREE}/{}", file.to_lowercase()), &store, &blank)?)?
        } else if self.is_own("missions", name) {
            self.project_of(self.own_file("missions", &name.to_lowercase(), "")?)?
        } else if self.has(&format!("missions/{name}.toml")) {
            let copy = self.free_name(&MISSION_FOLDERS, &slug(&format!("my {name}")));
            notice = Some(tr!("This is a copy, called {name}. The original stays as it is.", name = verbatim(&copy)));
            let mut project =
                self.project_of(self.own_file("missions", &copy, &self.shipped_text("missions", name)?)?)?;
            self.copy_briefing(&mut project, name);
            project
        } else {
            notice = Some(tr!("There is no mission called {name}, so this is a new one.", name = verbatim(name)));
            self.new_mission(name)?
        };
        Ok(Opened { project, notice })
    }

    /// Those with unsaved work come first, and then the player's own.
    pub fn missions(&self) -> Vec<Entry> {
        let drafts = self.list(DRAFTS);
        let drafts: Vec<&str> = drafts.iter().filter_map(|file| file.strip_suffix(".json")).collect();
        let mut names = toml_stems(self.host.files.list("missions".into()).unwrap_or_default());
        names.extend(drafts.iter().filter(|name| !name.starts_with('@')).map(|name| name.to_string()));
        names.sort();
        names.dedup();
        let entry = |name: String| {
            let text = self.shipped_text("missions", &name).and_then(|text| project::parse("", text.as_bytes()));
            let title = text.ok().and_then(|file| file.root().text("title").map(String::from)).unwrap_or_default();
            let has_draft = drafts.contains(&name.as_str());
            Entry { title, is_own: has_draft || self.is_own("missions", &name), has_draft, name }
        };
        let mut entries: Vec<Entry> = names.into_iter().map(entry).collect();
        entries.sort_by_key(|entry| (!entry.has_draft, !entry.is_own));
        entries
    }

    /// Adds a campaign to a project, unless it is there, and returns its index. A shipped one is copied.
    pub fn open_campaign(&self, project: &mut Project, name: &str) -> Result<usize> {
        if let Some(index) = project.files.iter().position(|file| file.path == format!("campaigns/{name}.toml")) {
            return Ok(index);
        }
        let file = if self.is_own("campaigns", name) {
            self.own_file("campaigns", name, "")?
        } else {
            let copy = self.free_name(&["campaigns"], &format!("my_{name}"));
            self.own_file("campaigns", &copy, &self.shipped_text("campaigns", name)?)?
        };
        project.files.push(file);
        Ok(project.files.len() - 1)
    }

    pub fn new_campaign(&self, project: &mut Project, title: &str) -> Result<usize> {
        let name = self.free_name(&["campaigns"], &slug(title));
        if project.files.iter().all(|file| file.path != format!("campaigns/{name}.toml")) {
            project.files.push(self.own_file("campaigns", &name, &blank_with_title(title))?);
        }
        self.open_campaign(project, &name)
    }

    /// The first of the player's campaigns that has a mission.
    pub fn campaign_with(&self, mission: &str) -> Option<String> {
        let has_it = |name: &String| {
            let Ok(file) = self.own_file("campaigns", name, "") else { return false };
            file.document.root().list("mission").iter().any(|stop| stop.text("name") == Some(mission))
        };
        toml_stems(self.list(&format!("{DATA}/campaigns"))).into_iter().find(has_it)
    }

    /// A given file's draft goes by where that is on disk.
    fn draft_path(&self, store: &str) -> String {
        if store.starts_with(GIVEN) {
            return format!("{DRAFTS}/@{:016x}.json", Name::new(&self.locate(store)).0);
        }
        format!("{DRAFTS}/{}.json", stem(store))
    }

    /// Writes a project's unsaved work where it is found again, or with none removes its draft.
    pub fn keep_draft(&self, project: &Project) -> Result {
        if !project.has_unsaved_work() {
            return self.discard_draft(project);
        }
        let text = serde_json::to_string(&Draft { sortie_draft: DRAFT_FORMAT, project }).map_err(Error::new)?;
        self.write(&self.draft_path(&project.files[MISSION].store), &text)
    }

    pub fn discard_draft(&self, project: &Project) -> Result {
        self.workbench.remove(self.draft_path(&project.files[MISSION].store).as_str().into())
    }

    /// A draft that cannot be read is set aside, so that the next does not overwrite it.
    fn read_draft(&self, store: &str) -> Result<Option<Project>> {
        let path = self.draft_path(store);
        let Some(bytes) = self.read(&path)? else { return Ok(None) };
        match serde_json::from_slice::<Draft<Project>>(&bytes) {
            Ok(Draft { sortie_draft: DRAFT_FORMAT, project }) if project.files.len() > BRIEFING => Ok(Some(project)),
            _ => {
                let aside = self.unused_path(&path, "unread");
                self.shell.rename(path.as_str().into(), aside.as_str().into())?;
                let file = verbatim(&self.locate(&aside));
                Err(Error::new(tr!("A draft of unsaved work could not be read. It is kept as {file}.", file = file)))
            }
        }
    }

    /// A path with a number and an ending after it, which no file has.
    pub fn unused_path(&self, path: &str, ending: &str) -> String {
        let mut paths = (1..).map(|number| format!("{path}.{number}.{ending}"));
        paths.find(|path| self.stamp(path) == 0).unwrap_or_default()
    }
}
