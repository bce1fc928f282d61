//! The mission that is open: its files, its layout, what is selected, and what is wrong with it.

use crate::{
    app::App,
    document::{Change, Document, ItemExt, Path, write},
    jobs::{self, Job},
    library::{self, GIVEN},
    project::{BRIEFING, Disk, MISSION, Outside, Project, RADIO, Refusal},
    scene::{Kind, Thing, advice, layout::Layout, making::Maker},
};
use serde::{Deserialize, Serialize};
use sortie_sdk::{
    abi::data::Text,
    events::jobs::{Check, Problem},
    prelude::*,
    words::verbatim,
};
use std::{
    collections::{BTreeSet, HashMap},
    time::{Duration, Instant},
};

/// A draft is written at most this long after an edit.
const DRAFT_DELAY: Duration = Duration::from_millis(500);
/// A check starts once there has been no edit for this long.
const CHECK_DELAY: Duration = Duration::from_millis(400);
/// The files on disk are looked at this often.
const WATCH_INTERVAL: Duration = Duration::from_millis(500);

/// What goes with the author to a flight, and comes back.
#[derive(Serialize, Deserialize)]
pub struct Kept {
    pub project: Project,
    pub selection: BTreeSet<Thing>,
    pub campaign: Option<usize>,
}

/// Something that has happened to a file outside the editor.
pub enum News {
    Reloaded(String),
    /// The file with this index has been changed on both sides.
    Conflict(usize),
    Broken(Error),
}

pub struct Work {
    pub project: Project,
    pub layout: Layout,
    pub selection: BTreeSet<Thing>,
    /// The index among the project's files of the campaign that is shown.
    pub campaign: Option<usize>,
    pub problems: Vec<Problem>,
    /// The project's revision that the layout is of.
    pub laid_out: u64,
    pub is_unsaved: bool,
    /// When the oldest edit was made that no draft has, and the latest that no check has seen.
    undrafted: Option<Instant>,
    unchecked: Option<Instant>,
    checks: Vec<Job>,
    watched: Instant,
    stamps: HashMap<String, u64>,
}

impl Work {
    pub fn new(app: &App, Kept { project, selection, campaign }: Kept) -> Self {
        Self {
            layout: Layout::of(project.document(MISSION), &app.catalogue),
            laid_out: project.revision,
            is_unsaved: project.has_unsaved_work(),
            project,
            selection,
            campaign,
            problems: Vec::new(),
            undrafted: None,
            unchecked: Some(Instant::now()),
            checks: Vec::new(),
            watched: Instant::now(),
            stamps: HashMap::new(),
        }
    }

    pub fn kept(&self) -> Kept {
        Kept { project: self.project.clone(), selection: self.selection.clone(), campaign: self.campaign }
    }

    pub fn mission(&self) -> &Document {
        self.project.document(MISSION)
    }

    pub fn table(&self, thing: Thing) -> Option<&toml_edit::Item> {
        self.project.document(thing.kind.file()).get(&thing.path())
    }

    pub fn maker(&mut self) -> Maker<'_> {
        Maker { project: &mut self.project, layout: &self.layout }
    }

    pub fn select(&mut self, thing: Thing) {
        self.selection = BTreeSet::from([thing]);
    }

    /// The indices in the layout of what is selected.
    pub fn held(&self) -> Vec<usize> {
        let indices = self.selection.iter().flat_map(|&thing| self.layout.indices(thing)).copied();
        BTreeSet::from_iter(indices).into_iter().collect()
    }

    /// Catches up with any edits. With none, it does nothing.
    pub fn refresh(&mut self, app: &App) {
        if self.laid_out == self.project.revision {
            return;
        }
        self.lay_out(app);
        self.laid_out = self.project.revision;
        let selection = std::mem::take(&mut self.selection);
        self.selection = selection.into_iter().filter(|&thing| self.table(thing).is_some()).collect();
        self.is_unsaved = self.project.has_unsaved_work();
        self.undrafted.get_or_insert_with(Instant::now);
        self.recheck();
    }

    /// Puts everything where the file has it.
    pub fn lay_out(&mut self, app: &App) {
        self.layout = Layout::of(self.mission(), &app.catalogue);
    }

    pub fn recheck(&mut self) {
        self.unchecked = Some(Instant::now());
        self.checks.clear();
    }

    pub fn is_being_checked(&self) -> bool {
        self.unchecked.is_some() || !self.checks.is_empty()
    }

    pub fn keep_draft(&mut self, app: &App) -> Result {
        self.undrafted = None;
        self.is_unsaved = self.project.has_unsaved_work();
        app.keep_draft(&self.project)
    }

    pub fn has_undrafted_edits(&self) -> bool {
        self.undrafted.is_some()
    }

    pub fn discard_draft(&mut self, app: &App) -> Result {
        self.undrafted = None;
        app.discard_draft(&self.project)
    }

    /// Does whatever has fallen due: a draft, a check, and a look at the disk.
    pub fn tend(&mut self, app: &App) -> Result<Option<News>> {
        if self.undrafted.is_some_and(|since| since.elapsed() >= DRAFT_DELAY) {
            self.keep_draft(app)?;
        }
        if self.unchecked.take_if(|since| since.elapsed() >= CHECK_DELAY).is_some()
            && let Err(failure) = self.start_checks(app)
        {
            self.checks.clear();
            self.problems = vec![jobs::problem_of(failure)];
        }
        self.hear_checks(app)?;
        if self.watched.elapsed() < WATCH_INTERVAL {
            return Ok(None);
        }
        self.watched = Instant::now();
        self.watch(app)
    }

    /// The text of each open file, by its path in the tree.
    pub fn texts(&self) -> Fields {
        let mut texts = Fields::default();
        for (index, file) in self.project.files.iter().enumerate() {
            if index == MISSION || Some(index) == self.campaign || file.is_in_use() {
                texts.set(file.path.clone(), file.document.text().to_owned());
            }
        }
        texts
    }

    pub fn given_folder(&self) -> Option<Text> {
        library::is_given(&self.project).then_some(GIVEN.into())
    }

    fn start_checks(&mut self, app: &App) -> Result {
        let companions = [RADIO, BRIEFING].into_iter().filter(|&index| self.project.files[index].is_in_use());
        for index in [MISSION].into_iter().chain(companions).chain(self.campaign) {
            let path = self.project.files[index].path.clone().into();
            let check = Check { path, files: self.texts(), folder: self.given_folder() };
            self.checks.push(Job::start(app.workbench, check)?);
        }
        Ok(())
    }

    fn hear_checks(&mut self, app: &App) -> Result {
        let polled: Result<Option<Vec<_>>> = self.checks.iter().map(Job::poll).collect();
        let Some(finished) = polled.inspect_err(|_| self.checks.clear())?.filter(|all| !all.is_empty()) else {
            return Ok(());
        };
        self.checks.clear();
        self.problems.clear();
        for problem in finished.into_iter().flat_map(|job| job.problems) {
            let is_same = |known: &Problem| known.message == problem.message && known.keys == problem.keys;
            if !self.problems.iter().any(is_same) {
                self.problems.push(problem);
            }
        }
        for advice in advice::advise(self.project.document(MISSION)) {
            let keys = advice.about.map(|thing| [thing.kind.key().to_owned().into(), Value::from(thing.index as i64)]);
            self.problems.push(Problem {
                message: app.say(advice.message).into(),
                help: app.say(advice.help).into(),
                file: self.project.files[MISSION].path.clone().into(),
                keys: keys.into_iter().flatten().collect(),
                ..Problem::default()
            });
        }
        self.problems.sort_by_key(|problem| !problem.is_error);
        Ok(())
    }

    /// The index of the open file that a problem is in.
    pub fn file_of(&self, problem: &Problem) -> Option<usize> {
        self.project.files.iter().position(|file| file.path == *problem.file)
    }

    pub fn thing_of(&self, problem: &Problem) -> Option<Thing> {
        let [list, index, ..] = &problem.keys[..] else { return None };
        let is_list = |kind: &Kind| {
            Some(kind.file()) == self.file_of(problem) && list.text().map(Name::new) == Some(Name::new(kind.key()))
        };
        Some(Kind::ALL.into_iter().find(is_list)?.at(index.number()? as usize))
    }

    /// Saves everything. A copy of a mission that has been changed gets a script of its own when it is first saved.
    pub fn save(&mut self, app: &App) -> std::result::Result<(), Refusal> {
        let mission = &self.project.files[MISSION];
        if mission.saved.is_none() && mission.has_unsaved_work() && !library::is_given(&self.project) {
            let [folder, folder_in_tree] = library::folders_of(&self.project).map(String::from);
            app.copy_script(&mut self.project, [&folder, &folder_in_tree]).map_err(Refusal::Failed)?;
            if let Some(script) = self.script_store() {
                self.stamps.remove(&script);
            }
        }
        self.project.save(app)
    }

    /// Where the mission's script is in the player's folder, or would be if it were theirs.
    pub fn script_store(&self) -> Option<String> {
        Some(format!("{}/{}", library::folders_of(&self.project)[0], self.mission().root().text("script")?))
    }

    /// Opens the script in the author's own editor. If the mission has none of its own, it first gets one.
    pub fn edit_script(&mut self, app: &App) -> Result {
        const FIRST_SCRIPT: &str =
            "-- This runs from the start of the mission. docs/scripts.md lists what it can call.\n";
        if self.script_store().is_none_or(|store| app.stamp(&store) == 0) {
            let [folder, folder_in_tree] = library::folders_of(&self.project);
            let name = format!("{}.luau", self.project.files[MISSION].name());
            let store = format!("{folder}/{name}");
            if app.stamp(&store) == 0 {
                let shipped = self.mission().root().text("script").map(|script| format!("{folder_in_tree}/{script}"));
                let text = shipped.and_then(|path| app.host.files.text(path.as_str().into()).ok());
                app.write(&store, text.as_ref().map_or(FIRST_SCRIPT, |source| &source.text))?;
            }
            self.project.edit(MISSION, &[Change::Set(Path::top("script"), name.into())])?;
        }
        app.open_outside(&self.script_store().unwrap_or_default())
    }

    /// The empty mission that the editor is drawn over, which has this one's sky and ground.
    pub fn stage(&self, app: &App) -> String {
        let mut text = String::new();
        for (key, folder) in [("sky", "skies"), ("terrain", "terrains")] {
            if let Some(name) = self.mission().root().text(key).filter(|name| app.has(&format!("{folder}/{name}.toml")))
            {
                text += &(write::pair(key, &name.into()) + "\n");
            }
        }
        text
    }

    /// Whether a file's stamp is another than when it was last looked at. It is none the first time.
    fn has_new_stamp(&mut self, app: &App, store: &str) -> Option<bool> {
        let stamp = app.stamp(store);
        self.stamps.insert(store.into(), stamp).map(|old| old != stamp)
    }

    fn watch(&mut self, app: &App) -> Result<Option<News>> {
        let reloaded = |store: &str| News::Reloaded(tr!("{file} has been reloaded.", file = verbatim(store)));
        if let Some(script) = self.script_store()
            && self.has_new_stamp(app, &script) == Some(true)
        {
            self.recheck();
            return Ok(Some(reloaded(&script)));
        }
        for index in 0..self.project.files.len() {
            let store = self.project.files[index].store.clone();
            if self.has_new_stamp(app, &store) == Some(false) {
                continue;
            }
            let file = &self.project.files[index];
            match file.outside(app)? {
                Outside::Unchanged => {}
                Outside::Broken(problem) => return Ok(Some(News::Broken(problem))),
                Outside::Changed(_) if file.has_unsaved_work() => return Ok(Some(News::Conflict(index))),
                Outside::Changed(document) => {
                    self.project.take_from_outside(index, document);
                    return Ok(Some(reloaded(&store)));
                }
            }
        }
        Ok(None)
    }
}
