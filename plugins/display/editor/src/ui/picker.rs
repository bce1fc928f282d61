//! Pick-lists: the widget, and what each kind of name offers.

use super::{
    form::Form,
    style::{DIM, ROW_HEIGHT, TEXT, coloured, dim},
};
use crate::{
    app::App,
    document::ItemExt,
    project::{self, RADIO},
    scene::naming,
    schema::{CONDITIONS, CURVES, CUTSCENES, LINES, OBJECTIVES, OBJECTS, STOPS},
};
use egui::{AtomExt, Button, Key, Popup, PopupCloseBehavior, Response, ScrollArea, TextEdit, Ui, vec2};
use sortie_sdk::{
    check,
    events::{self, Scope},
    prelude::*,
};
use std::sync::Arc;

const POPUP_WIDTH: f32 = 400.0;
const LIST_HEIGHT: f32 = 280.0;

/// What `when` may be, beside the name of an event.
pub const WAITS: [(&str, &str); 8] = [
    ("timer", tr!("So many ticks have passed. A second has 100.")),
    ("destroyed", tr!("They have been destroyed.")),
    ("near", tr!("One of them is near a ship or a point.")),
    ("attacked", tr!("One of them has been hurt.")),
    ("arrived", tr!("One of them has ended a jump, a route, a docking or a landing.")),
    ("gone", tr!("They have been destroyed, or have left.")),
    ("landed", tr!("They have landed.")),
    ("scanned", tr!("They have been scanned.")),
];

#[derive(Clone)]
pub struct Choice {
    pub name: String,
    pub help: String,
}

impl From<String> for Choice {
    fn from(name: String) -> Self {
        Self { name, help: String::new() }
    }
}

/// What an open list remembers.
#[derive(Clone, Default)]
struct OpenList {
    search: String,
    choices: Arc<[Choice]>,
}

/// Whether a text has each word of a search.
pub fn matches(text: &str, search: &str) -> bool {
    let text = text.to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// A button that shows a name, and opens a list of others.
pub fn pick(
    app: &App,
    ui: &mut Ui,
    shown: &str,
    is_set: bool,
    choices: impl FnOnce() -> Vec<Choice>,
) -> Option<String> {
    let text = coloured(app.quote(shown), if is_set { TEXT } else { DIM });
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let button = ui.add(Button::new(text).right_text("").truncate().min_size(size));
    let tip = button.rect.right_center() + vec2(-10.0, 3.5);
    super::gizmo::arrow_head(ui.painter(), tip - vec2(0.0, 1.0), tip, 7.0, DIM);
    list_under(app, &button, choices)
}

/// Opens a list when a button is clicked. Typing narrows it, and Enter takes its first name, or with none what was typed.
pub fn list_under(app: &App, button: &Response, choices: impl FnOnce() -> Vec<Choice>) -> Option<String> {
    let id = button.id.with("list");
    if button.clicked() {
        let list = OpenList { search: String::new(), choices: choices().into() };
        button.ctx.data_mut(|data| data.insert_temp(id, list));
    }
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).width(POPUP_WIDTH);
    let shown = popup.show(|ui| {
        let mut list: OpenList = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let search = TextEdit::singleline(&mut list.search).hint_text(app.say(tr!("Type to search")));
        ui.add(search.desired_width(POPUP_WIDTH)).request_focus();
        let mut found: Vec<&Choice> =
            list.choices.iter().filter(|choice| matches(&choice.name, &list.search)).collect();
        found.sort_by_key(|choice| choice.name != list.search);

        let mut picked = None;
        if ui.input(|input| input.key_pressed(Key::Enter)) && !list.search.is_empty() {
            picked = Some(found.first().map_or(&list.search, |choice| &choice.name).clone());
        }
        let scrolling = ScrollArea::vertical().max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT);
        scrolling.show_rows(ui, ROW_HEIGHT, found.len(), |ui, rows| {
            for Choice { name, help } in found[rows].iter().copied() {
                let help = app.say(help);
                let brief = dim(help.clone()).small().atom_shrink(true);
                let mut row = ui.add(Button::new((app.quote(name), brief)).right_text("").truncate());
                if !help.is_empty() {
                    row = row.on_hover_text(help);
                }
                if row.clicked() {
                    picked = Some(name.clone());
                }
            }
        });
        if picked.is_some() {
            ui.close();
        }
        ui.data_mut(|data| data.insert_temp(id, list));
        picked
    });
    shown?.inner
}

impl Form<'_> {
    pub fn choices(&self, kind: &str) -> Vec<Choice> {
        match kind {
            OBJECTS | OBJECTIVES | CURVES | CUTSCENES => {
                naming::names_of(self.work.mission(), kind).into_iter().map(Choice::from).collect()
            }
            CONDITIONS => self.conditions(),
            LINES => self.lines(),
            STOPS => super::campaign::stops(self.document()).into_iter().map(|stop| stop.id.into()).collect(),
            _ => {
                let open = self.work.project.files.iter().filter(|file| file.path.starts_with(&format!("{kind}/")));
                let mut names: Vec<String> = open.map(|file| file.name().into()).collect();
                let listed = check::names(&self.app.host, self.view, kind).unwrap_or_default();
                let others: Vec<String> = listed.into_iter().filter(|name| !names.contains(name)).collect();
                names.extend(others);
                names.into_iter().map(Choice::from).collect()
            }
        }
    }

    fn conditions(&self) -> Vec<Choice> {
        let mut choices = Vec::from(WAITS.map(|(name, help)| Choice { name: name.into(), help: help.into() }));
        for event in events::declared(&self.app.host) {
            if event.scope == Scope::Simulation && WAITS.iter().all(|(name, _)| *name != &*event.name) {
                choices.push(Choice { name: event.name.to_string(), help: event.help.trim().into() });
            }
        }
        choices
    }

    /// The mission's own lines, and then those of every other file.
    fn lines(&self) -> Vec<Choice> {
        let own = &self.work.project.files[RADIO];
        let mut files = vec![(own.name().to_owned(), own.document.clone())];
        for path in
            self.app.host.files.list("radio".into()).unwrap_or_default().iter().filter(|path| **path != own.path)
        {
            let file = self.app.host.files.bytes(path.as_str().into()).and_then(|bytes| project::parse(path, &bytes));
            files.extend(file.ok().map(|file| (project::stem(path).to_owned(), file)));
        }
        let mut choices: Vec<Choice> = Vec::new();
        for (file, document) in &files {
            for line in document.root().list("line") {
                let name = format!("{file}.{}", line.text("on").unwrap_or_default());
                if choices.last().is_none_or(|last| last.name != name) {
                    choices.push(Choice { name, help: line.text("text").unwrap_or_default().into() });
                }
            }
        }
        choices
    }
}
