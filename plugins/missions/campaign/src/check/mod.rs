//! What `sortie check` does with a campaign.

mod contents;
mod names;
mod routes;

use crate::{
    condition::{Condition, IF, Word},
    file::Rules,
    parts,
};
use contents::Contents;
use names::Names;
use sortie_sdk::{
    check::{Inspector, InspectorRef},
    prelude::*,
    words,
};
use std::collections::BTreeMap;

/// The occasions of a mission's `lines` that the menus say.
const OCCASIONS: [&str; 3] = ["briefing", "won", "lost"];

pub fn provide(host: &Host) -> Result {
    host.provide("campaigns", InspectorRef::of(CampaignInspector { host: *host }))?;
    host.provide("advice/campaign", InspectorRef::of(CampaignAdviser { host: *host }))?;
    for (folder, scope) in [("radio", "radio"), ("briefings", "briefing"), ("rooms", "room")] {
        host.provide(&format!("{folder}/campaign"), InspectorRef::of(PartInspector { host: *host, scope }))?;
    }
    Ok(())
}

fn items<'a>(table: &'a Node, key: &str) -> &'a [Node] {
    table.get(key).map_or(&[], |list| &list.children)
}

fn text_at<'a>(table: &'a Node, key: &str) -> Option<&'a str> {
    table.get(key)?.value.text()
}

/// Each entry of a list, anywhere in a node.
fn entries(node: &Node) -> Vec<&Node> {
    let mut found = Vec::new();
    for child in &node.children {
        if node.is_list() {
            found.push(child);
        }
        found.extend(entries(child));
    }
    found
}

/// The occasions that a campaign has said between missions, by their files in `radio/`.
fn occasions_said(file: &Node) -> BTreeMap<&str, Vec<&str>> {
    let mut said: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for entry in entries(file) {
        if let Some(lines) = text_at(entry, "lines") {
            said.entry(lines).or_default().extend(OCCASIONS);
        }
        if let Some(say) = text_at(entry, "say") {
            let (lines, occasion) = say.split_once('.').unwrap_or((say, ""));
            said.entry(lines).or_default().push(occasion);
        }
    }
    said
}

/// Warns of each of some facts that no condition or script of a campaign is seen to read.
pub fn warn_of_unread_facts(host: &Host, campaign: Node, facts: &Fields) -> Result {
    let rules = Rules::read(&campaign)?;
    let Some(contents) = Contents::read(host, &rules) else { return Ok(()) };
    let campaign = parts::join(host, campaign)?;
    let lines = |name| host.files.document(format!("radio/{name}.toml").as_str().into(), "radio".into()).ok();
    let radio_files: Vec<Node> = occasions_said(&campaign).into_keys().filter_map(lines).collect();
    let mut known = Vec::new();
    for entry in radio_files.iter().chain([&campaign]).flat_map(entries) {
        let Some(Ok(condition)) = entry.get(IF).map(Condition::read) else { continue };
        for word in condition.words() {
            if let Word::Fact(name) = word {
                known.push(name.clone());
            }
        }
    }
    known.sort();
    known.dedup();
    for name in facts.0.iter().map(|fact| &*fact.key) {
        if !known.iter().any(|read| read == name) && !contents.is_in_a_script(name) {
            let message = format!("no condition or script of this campaign reads the fact {name:?}");
            host.warn(words::unknown(message, name, &known));
        }
    }
    Ok(())
}

/// Warns of a mission that nobody can fly.
struct CampaignAdviser {
    host: Host,
}

impl CampaignAdviser {
    /// A script can make a player's ship, and a mission that ends itself may be meant only to be watched.
    fn lacks_player(&self, name: &str) -> Result<bool> {
        let files = &self.host.files;
        let path = format!("missions/{name}.toml");
        let file = files.document(path.as_str().into(), "mission".into())?;
        if items(&file, "ship").iter().any(|ship| ship.get("player").is_some_and(|player| player.value.is_true())) {
            return Ok(false);
        }
        let mut text = files.text(path.as_str().into())?.text.to_string();
        if let Some(script) = text_at(&file, "script") {
            text += &files.text(format!("missions/{script}").as_str().into())?.text;
        }
        Ok(!["end_mission", "spawn_ship", "require"].iter().any(|command| text.contains(command)))
    }
}

impl Inspector for CampaignAdviser {
    fn inspect(&self, _: &View, path: RStr<'_>) -> Result<bool> {
        let rules = Rules::read(&self.host.files.document(path, "campaign".into())?)?;
        for name in rules.file.mission.iter().map(|mission| &mission.name) {
            if self.lacks_player(&name.value) == Ok(true) {
                let problem = Error::new(format_args!("the mission {:?} has no player", name.value));
                self.host.warn(problem.help("write `player = true` on one of its ships.").at(name.span));
            }
        }
        Ok(true)
    }
}

struct CampaignInspector {
    host: Host,
}

impl CampaignInspector {
    /// Tells of each condition that cannot be read, and puts a good one in its place. If it were left out, its route
    /// would seem to be always taken.
    fn stand_in_for_bad_conditions(&self, node: &mut Node) {
        let is_list = node.is_list();
        for child in node.children.iter_mut() {
            for condition in child.children.iter_mut().filter(|key| is_list && Name::new(&key.key) == Name::new(IF)) {
                if let Err(problem) = Condition::read(condition) {
                    self.host.warn(problem);
                    *condition = Node { span: condition.span, ..Node::from_value(IF, &"won".into()) };
                }
            }
            self.stand_in_for_bad_conditions(child);
        }
    }

    fn check_lines(&self, names: &Names, file: &Node) {
        for (name, occasions) in occasions_said(file) {
            let path = format!("radio/{name}.toml");
            let Ok(lines) = self.host.files.document(path.as_str().into(), "radio".into()) else { continue };
            for line in items(&lines, "line") {
                let Some(condition) = line.get(IF) else { continue };
                let occasion = text_at(line, "on").unwrap_or_default();
                if occasions.iter().any(|said| Name::new(said) == Name::new(occasion)) {
                    names.check_condition(condition);
                } else if OCCASIONS.iter().any(|usual| Name::new(usual) == Name::new(occasion)) {
                    // Another campaign may have the file as its `lines`, where this one only borrows a briefing's.
                } else if let Some(near) = words::nearest(occasion, occasions.iter().copied()) {
                    let problem = Error::new(format_args!("no line on {occasion:?} is said between missions"));
                    self.host.warn(problem.help(words::did_you_mean(near)).at(line.get("on").unwrap_or(line).span));
                } else {
                    let problem = Error::new("this line is not said between missions, so its `if` is ignored");
                    self.host.warn(problem.help("in a flight, have the script choose the line.").at(condition.span));
                }
            }
        }
    }
}

impl Inspector for CampaignInspector {
    fn inspect(&self, view: &View, path: RStr<'_>) -> Result<bool> {
        if !path.to_lowercase().ends_with(".toml") {
            return Ok(false);
        }
        let mut file = self.host.files.document(path, "campaign".into())?;
        self.stand_in_for_bad_conditions(&mut file);
        let rules = Rules::read(&file)?;
        for problem in routes::problems(&rules) {
            self.host.warn(problem);
        }
        let file = parts::join(&self.host, file)?;
        let names = Names { host: &self.host, view, rules: &rules, contents: Contents::read(&self.host, &rules) };
        names.check_lists();
        for entry in entries(&file) {
            if let Some(condition) = entry.get(IF) {
                names.check_condition(condition);
            }
        }
        self.check_lines(&names, &file);
        Ok(true)
    }
}

/// Reads the conditions of a file of lines, a briefing or a room. What they name can only be checked with a campaign.
struct PartInspector {
    host: Host,
    scope: &'static str,
}

impl Inspector for PartInspector {
    fn inspect(&self, _: &View, path: RStr<'_>) -> Result<bool> {
        if !path.to_lowercase().ends_with(".toml") {
            return Ok(false);
        }
        let file = self.host.files.document(path, self.scope.into())?;
        for condition in entries(&file).into_iter().filter_map(|entry| entry.get(IF)) {
            if let Err(problem) = Condition::read(condition) {
                self.host.warn(problem);
            }
        }
        Ok(true)
    }
}
