//! Joins a campaign's file with the parts of it that are files of their own, in `briefings/` and `rooms/`.

use sortie_sdk::prelude::*;

const BRIEFING_LISTS: [&str; 2] = ["map", "stage"];
const ROOM_LISTS: [&str; 3] = ["news", "talk", "database"];

fn child_mut<'a>(table: &'a mut Node, key: &str) -> Option<&'a mut Node> {
    table.children.iter_mut().find(|child| Name::new(&child.key) == Name::new(key))
}

/// The file that a node names, in the folder of its kind.
fn read(host: &Host, kind: &str, name: &Node) -> Result<Node> {
    let name_text = name.value.text().unwrap_or_default();
    let folder = format!("{kind}s");
    sortie_sdk::check::file_name(&host.files, &folder, name_text).map_err(|problem| problem.at(name.span))?;
    let path = format!("{folder}/{name_text}.toml");
    host.files.document(path.as_str().into(), kind.into()).map_err(|problem| problem.at(name.span))
}

/// Puts the entries of some lists of a part after those that a table has of its own.
fn append(table: &mut Node, part: &Node, keys: &[&str]) {
    for list in keys.iter().filter_map(|key| part.get(key)) {
        match child_mut(table, &list.key) {
            Some(own) => own.children.extend(list.children.iter().cloned()),
            None => table.children.push(list.clone()),
        }
    }
}

/// The campaign as if it had all been written in one file.
pub fn join(host: &Host, mut campaign: Node) -> Result<Node> {
    for mission in child_mut(&mut campaign, "mission").into_iter().flat_map(|missions| &mut missions.children) {
        let Some(name) = mission.get("briefing") else { continue };
        if let Some(own) = BRIEFING_LISTS.iter().find_map(|key| mission.get(key)) {
            let problem = Error::new("this mission's briefing is in a file of its own");
            return Err(problem.help(format_args!("move `{}` there.", own.key)).at(own.key_span));
        }
        let briefing = read(host, "briefing", name)?;
        append(mission, &briefing, &BRIEFING_LISTS);
    }
    for name in campaign.get("rooms").map(|rooms| rooms.children.clone()).unwrap_or_default() {
        append(&mut campaign, &read(host, "room", &name)?, &ROOM_LISTS);
    }
    Ok(campaign)
}
