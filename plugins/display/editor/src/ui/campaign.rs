//! A campaign, as a graph of its missions and endings.

use super::{
    Editor,
    dialogs::{Next, ask_title},
    form::Form,
    gizmo::arrow_head,
    picker::{self, Choice},
    style::{self, AMBER, BAD, DIM, GOOD, RAISED, STAGING, TEXT, WELL, dim},
};
use crate::{
    document::{Change, Document, ItemExt, Path, write},
    project::{BRIEFING, MISSION},
};
use egui::{
    Align2, Color32, FontId, Pos2, Rect, ScrollArea, Sense, StrokeKind, Ui, Vec2, epaint::CubicBezierShape, vec2,
};
use sortie_sdk::{check, prelude::*};
use std::collections::{BTreeSet, VecDeque};
use toml_edit::Item;

const NODE: Vec2 = vec2(170.0, 40.0);
/// From one node to the next.
const PITCH: Vec2 = vec2(200.0, 86.0);
const MARGIN: Vec2 = vec2(60.0, 24.0);
const PORT_RADIUS: f32 = 6.0;

/// A way out of a mission: its key, its colour, and how far along the node's lower edge it starts.
struct Port {
    key: &'static str,
    colour: Color32,
    share: f32,
}

const PORTS: [Port; 2] =
    [Port { key: "next", colour: GOOD, share: 0.5 }, Port { key: "on_defeat", colour: BAD, share: 0.85 }];

#[derive(Default)]
pub struct Graph {
    /// The table of the mission or the ending that is selected.
    pub selected: Option<Path>,
    new_title: String,
}

struct Link {
    to: String,
    port: usize,
    condition: String,
}

/// A mission of the campaign, or an ending.
pub struct Stop {
    pub id: String,
    path: Path,
    /// The name of its file, unless it is an ending.
    mission: Option<String>,
    links: Vec<Link>,
}

fn id_of(table: &Item) -> String {
    table.text("id").or(table.text("name")).unwrap_or_default().into()
}

fn links_of(table: &Item, following: Option<&Item>) -> Vec<Link> {
    let mut links = Vec::new();
    for (port, Port { key, .. }) in PORTS.iter().enumerate() {
        links.extend(table.text(key).map(|to| Link { to: to.into(), port, condition: String::new() }));
        for branch in table.list(key) {
            let [to, condition] = ["to", "if"].map(|key| branch.text(key).unwrap_or_default().to_owned());
            links.push(Link { to, port, condition });
        }
    }
    if table.child(PORTS[0].key).is_none() {
        links.extend(following.map(|next| Link { to: id_of(next), port: 0, condition: String::new() }));
    }
    links
}

pub fn stops(campaign: &Document) -> Vec<Stop> {
    let missions = campaign.root().list("mission");
    let mut stops = Vec::new();
    for (index, table) in missions.iter().enumerate() {
        let links = links_of(table, missions.get(index + 1).copied());
        stops.push(Stop {
            id: id_of(table),
            path: Path::top("mission").at(index),
            mission: table.text("name").map(String::from),
            links,
        });
    }
    for (index, table) in campaign.root().list("ending").into_iter().enumerate() {
        stops.push(Stop { id: id_of(table), path: Path::top("ending").at(index), mission: None, links: Vec::new() });
    }
    stops
}

fn index_of(stops: &[Stop], id: &str) -> Option<usize> {
    stops.iter().position(|stop| Name::new(&stop.id) == Name::new(id))
}

/// Each stop's column and row. It is one row below the stop that first leads to it.
fn cells(stops: &[Stop]) -> Vec<Vec2> {
    let mut rows: Vec<Option<usize>> = vec![None; stops.len()];
    for first in 0..stops.len() {
        let below_all = rows.iter().flatten().max().map_or(0, |last| last + 1);
        let mut waiting = VecDeque::from([(first, below_all)]);
        while let Some((index, row)) = waiting.pop_front() {
            if rows[index].is_none() {
                rows[index] = Some(row);
                waiting
                    .extend(stops[index].links.iter().filter_map(|link| Some((index_of(stops, &link.to)?, row + 1))));
            }
        }
    }
    let column = |index: usize| rows[..index].iter().filter(|&&row| row == rows[index]).count();
    (0..stops.len()).map(|index| vec2(column(index) as f32, rows[index].unwrap_or_default() as f32)).collect()
}

/// The handles of the curve from a port to a node.
fn way_to(from: Pos2, node: Rect) -> [Pos2; 4] {
    const BEND: f32 = 28.0;
    // One within a row dips below that, and comes up under its node, beside the ports.
    if (from.y - node.bottom()).abs() < 1.0 {
        let to = node.lerp_inside(vec2(0.2, 1.0));
        return [from, from + vec2(0.0, BEND), to + vec2(0.0, BEND), to];
    }
    // One that does not lead to the next row swings out round the nodes between.
    let to = node.center_top();
    let swing = if (0.0..PITCH.y).contains(&(to.y - from.y)) { 0.0 } else { NODE.x };
    [from, from + vec2(swing, BEND), to + vec2(swing, -BEND), to]
}

fn draw_link(ui: &Ui, handles: [Pos2; 4], colour: Color32) {
    ui.painter().add(CubicBezierShape::from_points_stroke(handles, false, Color32::TRANSPARENT, (1.8, colour)));
    arrow_head(ui.painter(), handles[2], handles[3], 10.0, colour);
}

impl Editor {
    fn edit_campaign(&mut self, change: Change) {
        if let Some(file) = self.work.campaign {
            let edited = self.work.project.edit(file, &[change]);
            self.attempt(edited);
        }
    }

    fn show_campaign(&mut self, opened: Result<usize>) {
        if let Some(index) = self.attempt(opened) {
            self.work.campaign = Some(index);
            self.graph = Graph::default();
            self.work.recheck();
        }
    }

    /// Adds a mission, with its briefing if it has one.
    fn add_stop(&mut self, name: &str) {
        let files = &self.work.project.files;
        let mut keys = vec![("name", name.into())];
        if name == files[MISSION].name() && files[BRIEFING].is_in_use() {
            keys.push(("briefing", files[BRIEFING].name().into()));
        } else if self.app.has(&format!("briefings/{name}.toml")) {
            keys.push(("briefing", name.into()));
        }
        self.edit_campaign(Change::AddTables(Path::top("mission"), vec![write::table(keys)]));
    }

    pub(super) fn campaign_list(&mut self, ui: &mut Ui, view: &View) {
        let button = ui.button(self.app.say(tr!("Open a campaign")));
        let campaigns = || {
            let mut names = BTreeSet::from_iter(check::names(&self.app.host, view, "campaigns").unwrap_or_default());
            names.extend(self.work.project.files[BRIEFING + 1..].iter().map(|file| file.name().to_owned()));
            names.into_iter().map(Choice::from).collect()
        };
        if let Some(name) = picker::list_under(&self.app, &button, campaigns) {
            let opened = self.app.open_campaign(&mut self.work.project, &name);
            self.show_campaign(opened);
        }
        if ask_title(&self.app, ui, &mut self.graph.new_title, tr!("New campaign")) {
            let made = self.app.new_campaign(&mut self.work.project, self.graph.new_title.trim());
            self.show_campaign(made);
            let name = self.work.project.files[MISSION].name().to_owned();
            self.add_stop(&name);
        }
        let Some(file) = self.work.campaign else { return };
        ui.separator();
        let form = Form { app: &self.app, view, work: &self.work, file, effects: Vec::new() };
        let button = ui.button(self.app.say(tr!("Add a mission")));
        if let Some(name) = picker::list_under(&self.app, &button, || form.choices("missions")) {
            self.add_stop(&name);
        }
        if ui.button(self.app.say(tr!("Add an ending"))).clicked() {
            let stops = stops(self.work.project.document(file));
            let name = (1..).map(|number| format!("ending{number}")).find(|name| index_of(&stops, name).is_none());
            let ending = write::table([("name", name.unwrap_or_default().into()), ("title", "The end".into())]);
            self.edit_campaign(Change::AddTables(Path::top("ending"), vec![ending]));
        }
        if let Some(selected) = self.graph.selected.clone()
            && ui.button(self.app.say(tr!("Remove it from the campaign"))).clicked()
        {
            self.graph.selected = None;
            self.edit_campaign(Change::Remove(selected));
        }
    }

    pub(super) fn campaign_graph(&mut self, ui: &mut Ui) {
        ui.painter().rect_filled(ui.max_rect(), 0.0, WELL);
        let Some(file) = self.work.campaign else {
            let text = self.app.say(tr!("A campaign joins missions into a story. Start one on the left."));
            ui.centered_and_justified(|ui| ui.label(dim(text)));
            return;
        };
        let stops = stops(self.work.project.document(file));
        let cells = cells(&stops);
        let size = (cells.iter().fold(Vec2::ZERO, |most, &cell| most.max(cell)) + Vec2::ONE) * PITCH + 2.0 * MARGIN;
        let size = size.max(ui.available_size());
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let (area, background) = ui.allocate_exact_size(size, Sense::CLICK);
            if background.clicked() {
                self.graph.selected = None;
            }
            let nodes: Vec<Rect> =
                cells.iter().map(|&cell| Rect::from_min_size(area.min + MARGIN + cell * PITCH, NODE)).collect();
            for (stop, node) in stops.iter().zip(&nodes) {
                for link in &stop.links {
                    let Some(target) = index_of(&stops, &link.to).map(|index| nodes[index]) else { continue };
                    let Port { colour, share, .. } = PORTS[link.port];
                    let handles = way_to(node.lerp_inside(vec2(share, 1.0)), target);
                    draw_link(ui, handles, colour);
                    let corner = handles[3] + vec2(8.0, if handles[3].y > target.top() { 24.0 } else { -8.0 });
                    let condition = self.app.quote(&link.condition);
                    ui.painter().text(corner, Align2::LEFT_BOTTOM, condition, style::small_font(), DIM);
                }
            }
            for index in 0..stops.len() {
                self.node(ui, &stops, &nodes, index);
            }
        });
    }

    fn node(&mut self, ui: &mut Ui, stops: &[Stop], nodes: &[Rect], index: usize) {
        let (stop, area) = (&stops[index], nodes[index]);
        let response = ui.interact(area, ui.scope_id().with(index), Sense::CLICK);
        let is_open = stop.mission.as_deref() == Some(self.work.project.files[MISSION].name());
        let usual = if stop.mission.is_some() { DIM } else { STAGING };
        let edge = if self.graph.selected.as_ref() == Some(&stop.path) { AMBER } else { usual };
        ui.painter().rect(
            area,
            if stop.mission.is_some() { 5.0 } else { 20.0 },
            RAISED,
            (1.5, edge),
            StrokeKind::Inside,
        );
        let font = FontId::proportional(style::TEXT_SIZE);
        ui.painter_at(area).text(
            area.center(),
            Align2::CENTER_CENTER,
            self.app.quote(&stop.id),
            font,
            if is_open { AMBER } else { TEXT },
        );
        if response.clicked() {
            self.graph.selected = Some(stop.path.clone());
        }
        let Some(mission) = &stop.mission else { return };
        if response.double_clicked() {
            if is_open {
                self.tab = super::Tab::Mission;
            } else {
                self.leave_for(Next::Mission(mission.clone()));
                return;
            }
        }
        for (port, help) in PORTS.iter().zip([tr!("What a win leads to"), tr!("What a defeat leads to")]) {
            let centre = area.lerp_inside(vec2(port.share, 1.0));
            ui.painter().circle_filled(centre, PORT_RADIUS, port.colour);
            let grip = Rect::from_center_size(centre, Vec2::splat(3.0 * PORT_RADIUS));
            let response =
                ui.interact(grip, ui.scope_id().with((index, port.key)), Sense::DRAG).on_hover_text(self.app.say(help));
            let Some(pointer) = ui.ctx().pointer_latest_pos() else { continue };
            if response.dragged() {
                ui.painter().line_segment([centre, pointer], (2.0, port.colour));
            }
            if let Some(target) = nodes
                .iter()
                .position(|node| response.drag_stopped() && node.contains(pointer))
                .filter(|&target| target != index)
            {
                self.link(&stop.path.key(port.key), &stops[target].id);
            }
        }
    }

    /// Puts a branch with a condition before whatever a mission's win leads to.
    pub(super) fn add_branch(&mut self, mission: &Path) {
        let Some(campaign) = self.work.campaign.map(|file| self.work.project.document(file)) else { return };
        let Some(stop) = stops(campaign).into_iter().find(|stop| stop.path == *mission) else { return };
        let usual = stop.links.iter().rfind(|link| link.port == 0).map(|link| link.to.as_str());
        let mut branches = vec![write::table([("if", "kills >= 5".into()), ("to", usual.unwrap_or(&stop.id).into())])];
        match campaign.get(&mission.key("next")).filter(|next| next.is_list()) {
            Some(list) => branches.extend(list.items().into_iter().map(ItemExt::copied)),
            None => branches.extend(usual.map(|to| write::table([("to", to.into())]))),
        }
        self.edit_campaign(Change::Set(mission.key("next"), write::list(branches)));
    }

    /// A list of branches gains one, and anything else is replaced.
    fn link(&mut self, key: &Path, to: &str) {
        let is_list =
            self.work.campaign.and_then(|file| self.work.project.document(file).get(key)).is_some_and(ItemExt::is_list);
        self.edit_campaign(if is_list {
            Change::Push(key.clone(), write::table([("to", to.into())]))
        } else {
            Change::Set(key.clone(), to.into())
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn branches_stand_side_by_side_and_a_mission_with_no_next_leads_to_the_one_after_it() {
        let text = "mission = [{ name = 'a' }, { name = 'b', next = [{ to = 'c' }], on_defeat = 'end' }, { name = 'c', next = 'a' }]
            ending = [{ name = 'end' }, { name = 'unreached' }]";
        let wanted = [(0.0, 0.0), (0.0, 1.0), (0.0, 2.0), (1.0, 2.0), (0.0, 3.0)].map(Vec2::from);
        assert_eq!(cells(&stops(&Document::parse(text).unwrap())), wanted);
    }
}
