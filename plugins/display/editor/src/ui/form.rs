//! A form for any table, made from the keys that the plugins declare for it.

use super::{
    picker::{WAITS, matches},
    style::{self, AMBER, DIM, ROW_HEIGHT, TEXT, coloured, dim},
};
use crate::{
    app::App,
    document::{Change, Document, ItemExt, Path, write},
    schema::{CONDITION, Key, TRIGGER},
    work::Work,
};
use egui::{Align, Button, CollapsingHeader, Label, Layout, TextEdit, Ui, vec2};
use sortie_sdk::{abi::root::Form as Shape, prelude::*, words::spoken};
use toml_edit::Item;

const LABEL_WIDTH: f32 = 84.0;
const CLEAR_WIDTH: f32 = 16.0;
/// With more keys than this left over, they can be searched.
const FEW_KEYS: usize = 8;
/// Keys whose three numbers are along the axes.
const PLACES: [&str; 6] = ["position", "points", "spacing", "from", "to", "aim"];
const SHOT: &str = "mission.cutscene.shot";

/// The keys that a scope always shows, in order. Any other shows once it is set, and until then is under "More".
const USUAL_KEYS: [(&str, &[&str]); 19] = [
    ("mission", &["title", "date", "sky", "terrain", "fog"]),
    (
        "mission.ship",
        &[
            "name", "type", "side", "player", "group", "position", "heading", "order", "target", "count", "waves",
            "reserve", "jump_in",
        ],
    ),
    ("mission.ship.launch", &["from", "gate", "start"]),
    ("mission.point", &["name", "title", "group", "position"]),
    ("mission.field", &["kind", "position", "size", "count", "seed"]),
    ("mission.curve", &["name", "closed", "on"]),
    ("mission.objective", &["name", "text", "done", "failed", "bonus", "after"]),
    ("mission.cutscene", &["name", "shot"]),
    (SHOT, &["ticks", "from", "to", "watch", "caption"]),
    (TRIGGER, &["after", "repeat", "do"]),
    (CONDITION, &[]),
    ("radio.line", &["text", "by", "on"]),
    ("radio", &["speaker", "portrait"]),
    ("briefing.stage", &["title", "text", "say", "map"]),
    ("briefing.map", &["label", "at", "side", "shape"]),
    ("briefing.stage.map", &["label", "at", "side", "shape"]),
    ("campaign", &["title"]),
    ("campaign.mission", &["name", "next", "on_defeat", "briefing", "lines", "ships"]),
    ("campaign.ending", &["name", "title", "text"]),
];

/// What the author has asked for in a form. It is done once the form has been laid out.
pub enum Effect {
    Edit(usize, Change),
    /// Adds a line to the mission's radio file, and has the key at this path name it.
    NewLine(Path),
    SetCamera {
        shot: Path,
        is_end: bool,
    },
    LookThrough(Path),
    NewShot(Path),
}

pub struct Form<'a> {
    pub app: &'a App,
    pub view: &'a View,
    pub work: &'a Work,
    /// The index of the file that it edits.
    pub file: usize,
    pub effects: Vec<Effect>,
}

/// The keys that a condition shows, which depend on what it waits for.
fn condition_keys(table: &Item) -> &'static [&'static str] {
    match table.text("when") {
        None => &["when"],
        Some("timer") => &["when", "ticks"],
        Some("near") => &["when", "who", "to", "within"],
        Some(wait) if WAITS.iter().any(|(name, _)| *name == wait) => &["when", "who"],
        Some(_) => &["when", "who", "where"],
    }
}

impl<'a> Form<'a> {
    pub fn document(&self) -> &'a Document {
        self.work.project.document(self.file)
    }

    pub fn change(&mut self, change: Change) {
        self.effects.push(Effect::Edit(self.file, change));
    }

    /// The rows of a table, but for some keys that are edited elsewhere.
    pub fn table(&mut self, ui: &mut Ui, scope: &str, path: &Path, left_out: &[&str]) {
        let Some(table) = self.document().get(path) else { return };
        let schema = &self.app.schema;
        let mut shown: Vec<&str> =
            if scope == CONDITION || scope == TRIGGER { condition_keys(table).into() } else { Vec::new() };
        match USUAL_KEYS.iter().find(|(own, _)| *own == scope) {
            Some((_, usual)) => shown.extend(usual.iter().filter(|name| schema.key(scope, name).is_some())),
            None => shown.extend(schema.keys(scope).iter().take(FEW_KEYS).map(|key| key.name.as_str())),
        }
        if table.child("launch").is_some() {
            shown.retain(|name| !["position", "heading", "jump_in"].contains(name));
        }
        let is_among = |names: &[&str], name: &str| names.iter().any(|other| Name::new(other) == Name::new(name));
        for (name, _) in table.entries() {
            if !is_among(&shown, name) && name != "format" {
                shown.push(name);
            }
        }
        for name in shown.iter().filter(|name| !is_among(left_out, name)) {
            let unknown =
                Key { help: tr!("No plugin reads this key. It is kept as it is.").into(), ..Key::loose(name) };
            self.key(ui, scope, schema.key(scope, name).unwrap_or(&unknown), &path.key(name));
        }
        let is_left = |key: &&Key| !is_among(&shown, &key.name) && !is_among(left_out, &key.name);
        self.more(ui, scope, path, schema.keys(scope).iter().filter(is_left).collect());
    }

    /// The keys that are not set, under the names of the plugins that read them.
    fn more(&mut self, ui: &mut Ui, scope: &str, path: &Path, mut keys: Vec<&Key>) {
        if keys.is_empty() {
            return;
        }
        let title = dim(self.app.say(tr!("More ({count})", count = keys.len())));
        CollapsingHeader::new(title).id_salt((path, "more")).show_unindented(ui, |ui| {
            let is_long = keys.len() > FEW_KEYS;
            if is_long {
                let id = ui.scope_id().with("search");
                let mut search: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
                ui.add(
                    TextEdit::singleline(&mut search)
                        .hint_text(self.app.say(tr!("Find a key")))
                        .desired_width(f32::INFINITY),
                );
                keys.retain(|key| matches(&format!("{} {} {}", key.name, key.plugin, key.help), &search));
                ui.data_mut(|data| data.insert_temp(id, search));
            }
            for group in keys.chunk_by(|one, other| one.plugin == other.plugin) {
                if is_long {
                    ui.label(coloured(spoken(&group[0].plugin), AMBER).small());
                }
                for key in group {
                    self.key(ui, scope, key, &path.key(&key.name));
                }
            }
        });
    }

    /// A label, a widget, and if there is something to clear, a button that does. Returns whether that was pressed.
    pub fn row(&mut self, ui: &mut Ui, key: &Key, can_clear: bool, widget: impl FnOnce(&mut Self, &mut Ui)) -> bool {
        let row = ui.horizontal_top(|ui| {
            let left = Layout::left_to_right(Align::Center);
            ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, ROW_HEIGHT), left, |ui| {
                ui.set_min_width(LABEL_WIDTH);
                let text = coloured(self.app.quote(&spoken(&key.name)), if can_clear { TEXT } else { DIM });
                ui.add(Label::new(text).truncate().show_tooltip_when_elided(false)).on_hover_ui(|ui| {
                    ui.label(coloured(self.app.quote(&key.name), AMBER));
                    ui.label(self.app.say(&key.help));
                });
            });
            let width = ui.available_width() - CLEAR_WIDTH - ui.spacing().item_spacing.x;
            ui.allocate_ui_with_layout(vec2(width, ROW_HEIGHT), left, |ui| {
                ui.set_min_width(width);
                widget(self, ui);
            });
            can_clear && self.clear_button(ui)
        });
        row.inner
    }

    pub fn clear_button(&self, ui: &mut Ui) -> bool {
        let button = Button::new(dim("×".into())).frame(false).min_size(vec2(CLEAR_WIDTH, ROW_HEIGHT));
        ui.add(button).on_hover_text(self.app.say(tr!("Remove"))).clicked()
    }

    pub fn key(&mut self, ui: &mut Ui, scope: &str, key: &Key, path: &Path) {
        let value = self.document().get(path);
        let inner = self.app.schema.inner_scope(scope, &key.name);
        let is_list = value.map_or(key.is_list, |value| value.is_list() && (key.is_list || key.form == Shape::ANY));
        let holds_tables = inner.is_some() && value.map_or(key.names.is_none(), |value| !value.is_str());
        let is_cleared =
            ui.scope_builder(egui::UiBuilder::new().id_salt(path), |ui| match inner.filter(|_| holds_tables) {
                _ if scope == TRIGGER && key.name == "do" => {
                    self.calls(ui, path);
                    false
                }
                _ if scope.ends_with(".map") && ["at", "to"].contains(&key.name.as_str()) => {
                    self.map_place(ui, key, path)
                }
                Some(inner) if is_list => self.tables(ui, &inner, key, path),
                Some(inner) => self.inner_table(ui, &inner, key, path),
                None if is_list && key.form != Shape::ANY => self.values(ui, key, path),
                None => self.row(ui, key, value.is_some(), |form, ui| {
                    if let Some(new) = form.field(ui, key, value) {
                        form.change(Change::Set(path.clone(), new));
                    }
                }),
            });
        if is_cleared.inner {
            self.change(Change::Remove(path.clone()));
        }
        if key.form == Shape::VECTOR && value.is_some() && PLACES.contains(&key.name.as_str()) {
            self.axes(ui);
        }
    }

    /// The captions under the three boxes of a place.
    fn axes(&self, ui: &mut Ui) {
        let (corner, gap) = (ui.cursor().min, ui.spacing().item_spacing.x);
        let width = (ui.available_width() - LABEL_WIDTH - CLEAR_WIDTH - 2.0 * gap) / 3.0;
        let font = egui::TextStyle::Small.resolve(ui.style());
        for (box_middle, caption) in [(0.5, tr!("X right")), (1.5, tr!("Y down")), (2.5, tr!("Z ahead"))] {
            let at = corner + vec2(LABEL_WIDTH + gap + width * box_middle, -2.0);
            ui.painter().text(at, egui::Align2::CENTER_TOP, self.app.say(caption), font.clone(), DIM);
        }
        ui.add_space(font.size + 4.0);
    }

    fn new_table(scope: &str) -> toml_edit::Value {
        match scope {
            CONDITION => write::table([("when", "destroyed".into()), ("who", "players".into())]),
            "briefing.map" | "briefing.stage.map" => {
                write::table([("label", "Mark".into()), ("at", write::list([0, 0]))])
            }
            _ => write::table([]),
        }
    }

    fn inner_table(&mut self, ui: &mut Ui, scope: &str, key: &Key, path: &Path) -> bool {
        let is_set = self.document().get(path).is_some();
        let is_cleared = self.row(ui, key, is_set, |form, ui| {
            if !is_set && ui.button(form.app.say(tr!("Add"))).clicked() {
                form.change(Change::Set(path.clone(), Self::new_table(scope)));
            }
        });
        if is_set {
            card(ui, |ui| self.table(ui, scope, path, &[]));
        }
        is_cleared
    }

    fn tables(&mut self, ui: &mut Ui, scope: &str, key: &Key, path: &Path) -> bool {
        let count = self.document().get(path).map_or(0, |list| list.items().len());
        self.row(ui, key, false, |form, ui| {
            if scope == SHOT {
                if ui.button(form.app.say(tr!("Add one from this view"))).clicked() {
                    form.effects.push(Effect::NewShot(path.clone()));
                }
            } else if ui.button(form.app.say(tr!("Add"))).clicked() {
                let table = Self::new_table(scope);
                let is_top = path.steps().len() == 1 && key.name != "map";
                form.change(if is_top {
                    Change::AddTables(path.clone(), vec![table])
                } else {
                    Change::Push(path.clone(), table)
                });
            }
        });
        for index in 0..count {
            let path = path.at(index);
            card(ui, |ui| {
                ui.horizontal(|ui| {
                    self.item_menu(ui, &path, count);
                    ui.label(dim((index + 1).to_string()));
                    if scope == SHOT {
                        self.camera_buttons(ui, &path);
                    }
                });
                self.table(ui, scope, &path, &[]);
            });
        }
        false
    }

    fn camera_buttons(&mut self, ui: &mut Ui, shot: &Path) {
        let buttons = [
            (tr!("Begin here"), Effect::SetCamera { shot: shot.clone(), is_end: false }),
            (tr!("End here"), Effect::SetCamera { shot: shot.clone(), is_end: true }),
            (tr!("Look"), Effect::LookThrough(shot.clone())),
        ];
        for (label, effect) in buttons {
            if ui.button(self.app.say(label)).clicked() {
                self.effects.push(effect);
            }
        }
    }

    /// The menu by which an item of a list is moved or removed.
    pub fn item_menu(&mut self, ui: &mut Ui, path: &Path, count: usize) {
        let index = path.index().unwrap_or_default();
        let entries = [
            (tr!("Move up the list"), index > 0, Change::SwapWithNext(path.parent().at(index.saturating_sub(1)))),
            (tr!("Move down the list"), index + 1 < count, Change::SwapWithNext(path.clone())),
            (tr!("Remove"), true, Change::Remove(path.clone())),
        ];
        ui.menu_button("…", |ui| {
            for (label, is_possible, change) in entries {
                if ui.add_enabled(is_possible, Button::new(self.app.say(label))).clicked() {
                    self.change(change);
                }
            }
        });
    }

    /// A list of names, numbers or places.
    fn values(&mut self, ui: &mut Ui, key: &Key, path: &Path) -> bool {
        let list = self.document().get(path);
        let items = list.map(ItemExt::items).unwrap_or_default();
        let is_cleared = self.row(ui, key, list.is_some(), |form, ui| {
            let button = ui.button(form.app.say(tr!("Add")));
            let added = match key.names.as_deref().filter(|kind| *kind != sortie_sdk::check::PATHS) {
                Some(kind) => super::picker::list_under(form.app, &button, || form.choices(kind)).map(Into::into),
                None => button.clicked().then(|| items.last().map_or_else(|| key.first_value(), |last| last.copied())),
            };
            if let Some(added) = added {
                form.change(Change::Push(path.clone(), added));
            }
        });
        for (index, item) in items.into_iter().enumerate() {
            let numbered = Key { name: (index + 1).to_string(), default: None, ..key.clone() };
            let row = ui.push_id(index, |ui| {
                self.row(ui, &numbered, true, |form, ui| {
                    if let Some(new) = form.field(ui, &numbered, Some(item)) {
                        form.change(Change::Set(path.at(index), new));
                    }
                })
            });
            if row.inner {
                self.change(Change::Remove(path.at(index)));
            }
        }
        is_cleared
    }
}

/// A box round what belongs together.
pub fn card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::NONE.stroke((1.0, style::RAISED)).corner_radius(4.0).inner_margin(4.0);
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
}
