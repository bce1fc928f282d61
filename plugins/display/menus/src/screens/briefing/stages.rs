//! A briefing as it runs: each stage says its lines, and shows a map, a picture or a ship.

use super::map;
use crate::{
    app::{App, text_at},
    campaign::{
        Pilot,
        chart::Chart,
        file::{CampaignMission, Stage},
        speech::Speech,
    },
    page::{AMBER, DIM, Page, TEXT},
    screens::ship_preview,
};
use egui::{Align2, Rect, pos2, vec2};
use sortie_sdk::{events, prelude::*};

/// A stage with little or nothing to say lasts for this long.
const SHORTEST_STAGE: Ticks = Ticks(300);
/// The most objectives that there is room for under the map.
const MOST_OBJECTIVES: usize = 6;
const OBJECTIVE_HEIGHT: f32 = 24.0;
/// What a panel takes beside its contents: its heading, margins and the gap under it.
const PANEL_ROOM: f32 = 62.0;

/// What is beside the rows.
enum Exhibit {
    Map,
    Picture(String),
    Ship(&'static Model),
}

struct Prepared {
    title: Option<String>,
    /// It has not been begun.
    speech: Speech,
    chart: Chart,
    exhibit: Exhibit,
}

pub struct Stages {
    /// There is at least one.
    stages: Vec<Prepared>,
    objectives: Vec<String>,
    current: usize,
    speech: Speech,
    began_at: u32,
    /// What the map showed before the current stage.
    chart_before: Option<Chart>,
}

/// A mission that is not a TOML file shows none.
fn first_objectives(app: &App, mission: &str) -> Vec<String> {
    let path = format!("missions/{mission}.toml");
    let Ok(file) = app.host.files.document(path.as_str().into(), "mission".into()) else { return Vec::new() };
    let mut texts = Vec::new();
    for objective in file.get("objective").iter().flat_map(|objectives| &objectives.children) {
        let is = |key: &str| objective.get(key).is_some_and(|node| node.value.is_true());
        if !is("hidden") && objective.get("after").is_none() {
            let text = text_at(objective, "text").unwrap_or_default();
            texts.push(if is("bonus") { tr!("Bonus: {objective}", objective = text) } else { text.into() });
        }
    }
    texts
}

fn prepare(app: &App, view: &View, pilot: &Pilot, stage: &Stage, chart: Chart) -> Result<Prepared> {
    let mut speech = Speech::named(app, pilot, stage.say.as_deref())?;
    if let Some(text) = &stage.text {
        speech.add_text(text);
    }
    let exhibit = match (&stage.picture, &stage.ship) {
        (Some(path), _) => Exhibit::Picture(path.clone()),
        (None, Some(kind)) => {
            let file = app.game.shipyard(view)?.ship_type(kind.as_str().into())?;
            Exhibit::Ship(app.host.model(text_at(&file, "model").unwrap_or_default())?)
        }
        (None, None) => Exhibit::Map,
    };
    Ok(Prepared { title: stage.title.clone(), speech, chart, exhibit })
}

impl Stages {
    pub fn new(app: &App, view: &View, pilot: &Pilot, mission: &CampaignMission) -> Result<Self> {
        let mut chart = Chart::new(&mission.map);
        let mut stages = Vec::new();
        for stage in &mission.stage {
            chart = chart.after(stage);
            stages.push(prepare(app, view, pilot, stage, chart.clone())?);
        }
        if stages.is_empty() {
            let speech = Speech::on(app, pilot, mission.lines.as_deref(), "briefing")?;
            stages.push(Prepared { title: None, speech, chart, exhibit: Exhibit::Map });
        }
        let mut objectives = mission.objectives.clone();
        if objectives.is_empty() {
            objectives = first_objectives(app, &mission.name);
        }
        objectives.truncate(MOST_OBJECTIVES);
        Ok(Self {
            speech: stages[0].speech.clone(),
            stages,
            objectives,
            current: 0,
            began_at: view.tick(),
            chart_before: None,
        })
    }

    fn go_to(&mut self, view: &View, index: usize) {
        // Speech with no name stops whoever was speaking.
        view.announce(events::Speech::default());
        self.chart_before = Some(self.stages[self.current].chart.clone());
        self.current = index;
        self.speech = self.stages[index].speech.clone();
        self.began_at = view.tick();
        sortie_sdk::tracing::debug!("briefing stage {}", index + 1);
    }

    pub fn current(&self) -> usize {
        self.current
    }

    /// Goes to the stage that another machine's briefing is at.
    pub fn follow(&mut self, view: &View, index: usize) {
        if index != self.current && index < self.stages.len() {
            self.go_to(view, index);
        }
    }

    /// Writes and says the current stage's lines, and stays at that stage.
    pub fn speak_only(&mut self, page: &mut Page) {
        self.speech.show(page);
    }

    /// Makes the row that steps back and on, if there are several stages.
    pub fn row(&mut self, page: &mut Page) {
        let count = self.stages.len();
        if count == 1 {
            return;
        }
        let labels: Vec<String> =
            (1..=count).map(|number| tr!("{number} of {count}", number = number, count = count)).collect();
        let mut index = self.current;
        if page.choice(tr!("Briefing"), &mut index, &labels) {
            self.go_to(page.view, index);
        }
    }

    /// Writes and says the current stage's lines, and goes on to the next stage when they are over.
    pub fn speak(&mut self, page: &mut Page) {
        let has_lasted = page.view.tick() >= self.began_at + SHORTEST_STAGE.0;
        if has_lasted && self.speech.is_over(page.view) && self.current + 1 < self.stages.len() {
            self.go_to(page.view, self.current + 1);
        }
        self.speech.show(page);
    }

    /// Fills the page with the current stage's exhibit, over the objectives. `heading` is for a stage with no title.
    pub fn show(&self, page: &mut Page, heading: &str) -> Result {
        let stage = &self.stages[self.current];
        let objectives_room = match self.objectives.len() {
            0 => 0.0,
            count => PANEL_ROOM + count as f32 * (OBJECTIVE_HEIGHT + 2.0),
        };
        let height = page.ui.available_height() - objectives_room - PANEL_ROOM + 10.0;
        let heading = stage.title.as_deref().unwrap_or(heading);
        match &stage.exhibit {
            Exhibit::Map if stage.chart.marks.is_empty() => {}
            Exhibit::Map => page.panel(|page| {
                self.heading(page, heading);
                let area = page.strip(height);
                // The first chart is there at once, so that `sortie shot` shows it.
                let settled = if self.chart_before.is_none() { SHORTEST_STAGE.0 } else { 0 };
                let age = page.frame.time - f64::from(self.began_at) + f64::from(settled);
                map::draw(page, area, self.chart_before.as_ref(), &stage.chart, age as f32);
            }),
            Exhibit::Picture(path) => page.panel(|page| {
                self.heading(page, heading);
                let area = page.strip(height);
                page.picture(path, area);
            }),
            Exhibit::Ship(model) => {
                // The ship is in the scene, so a panel would cover it.
                page.panel(|page| self.heading(page, heading));
                let area = page.strip(height);
                ship_preview::draw_within(page, model, area)?;
            }
        }
        if !self.objectives.is_empty() {
            page.panel(|page| self.list_objectives(page));
        }
        Ok(())
    }

    /// A heading, with a dash at its end for each stage.
    fn heading(&self, page: &mut Page, text: &str) {
        const PITCH: f32 = 16.0;
        page.heading(text);
        if self.stages.len() == 1 {
            return;
        }
        let corner = page.ui.cursor().right_top() - vec2(14.0, 16.0);
        for index in 0..self.stages.len() {
            let left = corner.x - (self.stages.len() - index) as f32 * PITCH;
            let colour = if index <= self.current { AMBER } else { DIM.gamma_multiply(0.35) };
            page.ui.painter().hline(left + 4.0..=left + PITCH, corner.y, (3.0, colour));
        }
    }

    fn list_objectives(&self, page: &mut Page) {
        page.heading(tr!("Objectives"));
        for text in &self.objectives {
            let area = page.strip(OBJECTIVE_HEIGHT);
            let bullet = Rect::from_center_size(pos2(area.left() + 4.0, area.center().y), vec2(5.0, 5.0));
            page.ui.painter().rect_filled(bullet, 0.0, AMBER);
            page.write(text, area.with_min_x(area.left() + 18.0), Align2::LEFT_CENTER, 16.0, TEXT);
        }
    }
}
