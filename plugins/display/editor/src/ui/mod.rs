//! The editor's window: its state, and the order in which a frame is laid out.

mod bars;
mod briefing;
mod calls;
mod camera;
mod campaign;
mod commands;
mod dialogs;
mod fields;
mod form;
mod gizmo;
mod history;
mod inspector;
mod lens;
mod marks;
mod meshes;
mod outline;
mod overlay;
mod palette;
mod picker;
mod rehearsal;
mod style;
mod thumbnail;
mod tools;
mod typing;
mod viewport;

pub use style::apply_style;

use crate::{
    EDITING, KEPT_CAMERA, KEPT_WORK,
    app::App,
    library::Opened,
    project::{MISSION, Project},
    work::{Kept, News, Work},
};
use dialogs::Dialog;
use egui::{CentralPanel, Panel, Rect, Ui};
use serde::{Deserialize, Serialize};
use sortie_sdk::{options, prelude::*, words::english};
use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

/// How long a notice stays, unless it tells of a failure.
const NOTICE_TIME: Duration = Duration::from_secs(8);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Tab {
    Mission,
    Briefing,
    Campaign,
}

/// What the status bar says of something that has just happened.
struct Notice {
    text: String,
    is_failure: bool,
    since: Instant,
}

/// All that the editor needs to open again as it was left.
#[derive(Serialize, Deserialize)]
struct Keepsake {
    work: Kept,
    tab: Tab,
    briefing_stage: Option<usize>,
    selected_stop: Option<crate::document::Path>,
    switches: viewport::Switches,
    notice: Option<String>,
}

pub struct Editor {
    pub app: App,
    work: Work,
    tab: Tab,
    dialog: Option<Dialog>,
    notice: Option<Notice>,
    /// The text of the mission that the editor is drawn over.
    stage: String,
    /// Where the scene shows between the panels.
    view_area: Rect,
    viewport: viewport::Viewport,
    palette: palette::Palette,
    outline: outline::Outline,
    typing: typing::Typing,
    /// The stage of the briefing that is shown. With none, it is the map that it starts with.
    briefing_stage: Option<usize>,
    rehearsal: rehearsal::Rehearsal,
    graph: campaign::Graph,
}

fn fresh(project: Project) -> Kept {
    Kept { project, selection: BTreeSet::new(), campaign: None }
}

impl Editor {
    pub fn new(app: App, view: &View) -> Result<Self> {
        let mut editor = Self {
            work: Work::new(&app, fresh(app.new_mission("Untitled")?)),
            tab: Tab::Mission,
            dialog: None,
            notice: None,
            stage: app.host.option("text").text().unwrap_or_default().into(),
            view_area: Rect::NOTHING,
            viewport: Default::default(),
            palette: palette::Palette::new(&app, view)?,
            outline: Default::default(),
            typing: Default::default(),
            briefing_stage: None,
            rehearsal: Default::default(),
            graph: Default::default(),
            app,
        };
        editor.frame_all();
        let wanted = editor.app.host.get(EDITING).unwrap_or_default();
        if let Some(keepsake) = editor.app.host.get(KEPT_WORK) {
            editor.resume(serde_json::from_str(&keepsake).map_err(Error::new)?);
        } else if wanted.is_empty() {
            editor.dialog = Some(Dialog::start(&editor.app, None));
        } else {
            editor.open(&wanted);
        }
        if let Some(problem) = editor.app.host.get(options::PROBLEM) {
            editor.dialog = Some(Dialog::NotFlown { problem });
        }
        Ok(editor)
    }

    fn resume(&mut self, Keepsake { work, tab, briefing_stage, selected_stop, switches, notice }: Keepsake) {
        self.work = Work::new(&self.app, work);
        self.tab = tab;
        self.briefing_stage = briefing_stage;
        self.graph.selected = selected_stop;
        self.viewport.switches = switches;
        self.notice = notice.map(|text| Notice { text, is_failure: false, since: Instant::now() });
        if let Some(rig) = self.app.host.get(KEPT_CAMERA) {
            self.set_rig(rig);
        }
    }

    fn tell(&mut self, text: impl Into<String>) {
        self.show_notice(text.into(), false);
    }

    fn show_notice(&mut self, text: String, is_failure: bool) {
        sortie_sdk::tracing::info!("{}", english(&text));
        self.notice = Some(Notice { text, is_failure, since: Instant::now() });
    }

    /// The value of something that has worked. A failure is told of, and never ends the editor.
    fn attempt<T>(&mut self, result: Result<T>) -> Option<T> {
        result.inspect_err(|problem| self.show_notice(in_full(problem), true)).ok()
    }

    fn open(&mut self, name: &str) {
        match self.app.open_mission(name) {
            Ok(Opened { project, notice }) => {
                self.take_up(project);
                if let Some(notice) = notice {
                    self.tell(notice);
                }
            }
            Err(problem) => self.dialog = Some(Dialog::start(&self.app, Some(in_full(&problem)))),
        }
    }

    /// Puts another project in place of the open one.
    fn take_up(&mut self, mut project: Project) {
        let campaign = self.app.campaign_with(project.files[MISSION].name());
        let campaign = campaign.and_then(|name| self.app.open_campaign(&mut project, &name).ok());
        let campaign = project.unsaved_campaign().or(campaign);
        self.work = Work::new(&self.app, Kept { campaign, ..fresh(project) });
        let drafted = self.work.keep_draft(&self.app);
        self.tab = Tab::Mission;
        self.dialog = None;
        self.notice = None;
        self.viewport.tool = None;
        self.outline = Default::default();
        self.briefing_stage = None;
        self.rehearsal = Default::default();
        self.graph = Default::default();
        self.attempt(drafted);
        self.frame_all();
    }

    /// The request that opens the editor again as it is now.
    fn way_back(&mut self) -> Result<Event> {
        let drafted = self.work.keep_draft(&self.app);
        self.attempt(drafted);
        let mut request = crate::front::request(self.work.stage(&self.app), self.work.project.files[MISSION].name());
        let keepsake = Keepsake {
            work: self.work.kept(),
            tab: self.tab,
            briefing_stage: self.briefing_stage,
            selected_stop: self.graph.selected.clone(),
            switches: self.viewport.switches,
            notice: self.notice.take_if(|notice| !notice.is_failure).map(|notice| notice.text),
        };
        KEPT_WORK.write(&mut request.fields, Some(serde_json::to_string(&keepsake).map_err(Error::new)?));
        KEPT_CAMERA.write(&mut request.fields, Some(self.rig()));
        Ok(request)
    }

    /// A sky and a ground belong to the mission behind the editor, so to show others it starts again.
    fn follow_stage(&mut self) -> Result {
        let stage = self.work.stage(&self.app);
        if stage != self.stage && self.dialog.is_none() {
            self.stage = stage;
            let request = self.way_back()?;
            self.app.shell.go(&request)?;
        }
        Ok(())
    }

    fn hear_news(&mut self) {
        let news = self.work.tend(&self.app);
        match self.attempt(news).flatten() {
            Some(News::Reloaded(text)) => self.tell(text),
            Some(News::Conflict(file)) => self.dialog = Some(Dialog::Conflict { file }),
            Some(News::Broken(problem)) => self.show_notice(in_full(&problem), true),
            None => {}
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View) {
        if ui.input(|input| input.pointer.any_pressed()) {
            self.notice.take_if(|notice| notice.is_failure);
        }
        self.notice.take_if(|notice| !notice.is_failure && notice.since.elapsed() > NOTICE_TIME);
        let has_dropped_typing = self.begin_typing(ui.ctx());
        if !self.viewport.is_busy() {
            self.hear_news();
        }
        if self.show_cutscene(ui) {
            return;
        }
        if !has_dropped_typing {
            self.obey_keys(ui.ctx());
        }
        self.work.refresh(&self.app);

        Panel::top("top").frame(style::panel()).show(ui, |ui| self.top_bar(ui));
        Panel::bottom("status").frame(style::panel()).show(ui, |ui| self.status_bar(ui));
        self.work.refresh(&self.app);
        Panel::left("left").frame(style::panel()).default_size(224.0).size_range(160.0..=480.0).show(ui, |ui| {
            self.problem_list(ui);
            match self.tab {
                Tab::Mission => self.outline(ui),
                Tab::Briefing => self.stage_list(ui),
                Tab::Campaign => self.campaign_list(ui, view),
            }
        });
        self.work.refresh(&self.app);
        let right = Panel::right("right").frame(style::panel()).default_size(332.0).size_range(300.0..=640.0);
        right.show(ui, |ui| self.inspector(ui, view));
        self.work.refresh(&self.app);
        if self.tab == Tab::Mission {
            Panel::bottom("palette").frame(style::panel()).show(ui, |ui| self.palette(ui));
        }
        CentralPanel::no_frame().show(ui, |ui| match self.tab {
            Tab::Mission => self.viewport(ui, view),
            Tab::Briefing => self.briefing_map(ui),
            Tab::Campaign => self.campaign_graph(ui),
        });
        self.end_typing(ui.ctx());
        self.show_dialog(ui.ctx());
        self.work.refresh(&self.app);
        let staged = self.follow_stage();
        self.attempt(staged);
    }
}

impl Drop for Editor {
    /// Keeps the last moment's edits when the window is closed.
    fn drop(&mut self) {
        if self.work.has_undrafted_edits()
            && let Err(problem) = self.work.keep_draft(&self.app)
        {
            sortie_sdk::tracing::warn!("the last edits were not kept: {problem}");
        }
    }
}

fn in_full(problem: &Error) -> String {
    tr!("{problem} {help}", problem = problem, help = problem.help)
}
