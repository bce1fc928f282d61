//! What a mission leaves to its scripts and triggers, and cannot be won without, though none of them does it.

use super::survey::{Given, Survey};
use crate::lint::Unit;
use sortie_sdk::prelude::*;

/// The conditions that wait for all of their ships, unless they have a `count`.
const FOR_ALL: [&str; 3] = ["destroyed", "gone", "scanned"];

fn items<'a>(table: &'a Node, key: &str) -> &'a [Node] {
    table.get(key).map_or(&[], |list| &list.children)
}

fn text_at<'a>(table: &'a Node, key: &str) -> &'a str {
    table.get(key).and_then(|node| node.value.text()).unwrap_or_default()
}

fn says(table: &Node, key: &str) -> bool {
    table.get(key).is_some_and(|node| node.value.is_true())
}

fn has_name(table: &Node, key: &str, name: &str) -> bool {
    table.get(key).is_some() && Name::new(text_at(table, key)) == Name::new(name)
}

struct Mission<'a> {
    survey: &'a Survey,
    file: &'a Node,
    /// Its own script, with its modules.
    own: Vec<Unit>,
}

pub fn problems(survey: &Survey, path: &str) -> Result<Vec<Error>> {
    let file = survey.host.files.document(path.into(), "mission".into())?;
    let (folder, _) = path.rsplit_once('/').unwrap_or_default();
    let mut mission = Mission { survey, file: &file, own: Vec::new() };
    if file.get("script").is_some() {
        mission.own = survey.read(&format!("{folder}/{}", text_at(&file, "script")));
    }
    // A plugin that the mission needs may do anything, and so may a script that has not been read.
    let is_unseen = !items(&file, "needs").is_empty()
        || (file.get("script").is_some() && mission.own.is_empty())
        || mission.given("require").is_open;
    if is_unseen || mission.given("end_mission").may_include("success") {
        return Ok(Vec::new());
    }

    let completed = mission.given("complete_objective");
    let created = mission.given("create");
    let mut problems = Vec::new();
    for objective in items(&file, "objective") {
        let name = text_at(objective, "name");
        if says(objective, "bonus") || completed.may_include(name) {
            continue;
        }
        if let Some(done) = objective.get("done") {
            mission.find_missing_ships(done, &created, &mut problems);
        } else if objective.get("failed").is_none() {
            let problem = Error::new(format_args!("nothing completes {name:?}, so the mission cannot be won"));
            let help = "give the objective a `done`, or call complete_objective from a trigger or a script.";
            problems.push(problem.help(help).at(objective.get("name").unwrap_or(objective).span));
        }
    }
    Ok(problems)
}

impl Mission<'_> {
    /// What its scripts and its triggers give to a command.
    fn given(&self, command: &str) -> Given {
        let mut given = self.survey.given(self.own.iter().chain(&self.survey.shared), command);
        for step in items(self.file, "trigger").iter().flat_map(|trigger| items(trigger, "do")) {
            if let [called, first, ..] = &step.children[..]
                && called.value.text().is_some_and(|called| Name::new(called) == Name::new(command))
            {
                let names = std::iter::once(first).chain(&first.children).filter_map(|name| name.value.text());
                given.names.extend(names.map(String::from));
            }
        }
        given
    }

    /// The `[[ship]]` tables that a name stands for ships of. It finds none for a squad.
    fn tables_of(&self, name: &str) -> Vec<&Node> {
        let ships = items(self.file, "ship").iter();
        let named: Vec<&Node> =
            ships.clone().filter(|ship| has_name(ship, "name", name) || has_name(ship, "group", name)).collect();
        if !named.is_empty() {
            return named;
        }
        let is_numbered_from = |ship: &&Node| {
            let parts = name.split_at_checked(text_at(ship, "name").len());
            parts.is_some_and(|(stem, number)| has_name(ship, "name", stem) && number.parse::<u32>().is_ok())
        };
        ships.filter(is_numbered_from).collect()
    }

    fn never_comes(&self, ship: &Node, created: &Given) -> bool {
        let may_be_it = |name: &String| {
            let tables = self.tables_of(name);
            let may_be_squad = tables.is_empty() && Name::new(name) != Name::new("players");
            may_be_squad || tables.iter().any(|table| std::ptr::eq(*table, ship))
        };
        says(ship, "reserve") && !says(ship, "player") && !created.is_open && !created.names.iter().any(may_be_it)
    }

    /// What is under `any` or `not` need not come about, so it is passed over.
    fn find_missing_ships(&self, condition: &Node, created: &Given, problems: &mut Vec<Error>) {
        for part in items(condition, "all") {
            self.find_missing_ships(part, created, problems);
        }
        let Some(who) = condition.get("who") else { return };
        let tables = self.tables_of(text_at(condition, "who"));
        let missing: Vec<_> = tables.iter().filter(|ship| self.never_comes(ship, created)).collect();
        let needs_all = FOR_ALL.contains(&text_at(condition, "when")) && condition.get("count").is_none();
        if let Some(ship) = missing.first()
            && (needs_all || missing.len() == tables.len())
        {
            let name = text_at(ship, "name");
            let message = format!("{name:?} is in reserve and nothing creates it, so the mission cannot be won");
            let help = format!("give a trigger do = [[\"create\", {name:?}]], or call create from a script.");
            problems.push(Error::new(message).help(help).at(who.span));
        }
    }
}
