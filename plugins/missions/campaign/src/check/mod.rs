//! What `sortie check` does with a campaign.

mod contents;
mod names;
mod routes;

use crate::{
    condition::{Condition, IF},
    file::Rules,
    parts,
};
use contents::Contents;
use names::Names;
use sortie_sdk::{
    check::{Inspector, InspectorRef},
    prelude::*,
};
use std::collections::BTreeMap;

/// The occasions of a mission's `lines` that the menus say.
const OCCASIONS: [&str; 3] = ["briefing", "won", "lost"];

pub fn provide(host: &Host) -> Result {
    host.provide("campaigns", InspectorRef::of(CampaignInspector { host: *host }))?;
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
fn occasions_said(file: &Node) -> BTreeMap<&str, Vec<Name>> {
    let mut said: BTreeMap<&str, Vec<Name>> = BTreeMap::new();
    for entry in entries(file) {
        if let Some(lines) = text_at(entry, "lines") {
            said.entry(lines).or_default().extend(OCCASIONS.map(Name::new));
        }
        if let Some(say) = text_at(entry, "say") {
            let (lines, occasion) = say.split_once('.').unwrap_or((say, ""));
            said.entry(lines).or_default().push(Name::new(occasion));
        }
    }
    said
}

struct CampaignInspector {
    host: Host,
}

impl CampaignInspector {
    fn check_lines(&self, names: &Names, file: &Node) {
        for (name, occasions) in occasions_said(file) {
            let path = format!("radio/{name}.toml");
            let Ok(lines) = self.host.files.document(path.as_str().into(), "radio".into()) else { continue };
            for line in items(&lines, "line") {
                let Some(condition) = line.get(IF) else { continue };
                if occasions.contains(&Name::new(text_at(line, "on").unwrap_or_default())) {
                    names.check_condition(condition);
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
        let file = self.host.files.document(path, "campaign".into())?;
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
