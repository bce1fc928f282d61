//! Deleting things, so that what was placed by them stays where it is.

use super::{Kind, Thing, drag::angles_of, layout::Placed, making::Maker, naming};
use crate::{
    document::{Change, ItemExt, write},
    project::{MISSION, RADIO},
    schema::OBJECTS,
};
use sortie_sdk::prelude::{Name, Result};
use std::collections::{BTreeSet, HashSet};

/// From the last to the first, so that no index moves before its turn.
fn removals(things: &BTreeSet<Thing>, file: usize) -> Vec<Change> {
    let path = |thing: &Thing| if thing.corner.is_some() { thing.position_path() } else { thing.path() };
    things.iter().rev().filter(|thing| thing.kind.file() == file).map(path).map(Change::Remove).collect()
}

/// Has a ship, or a curve's point, stand where it does with no anchor.
fn set_free(placed: &Placed) -> Vec<Change> {
    let path = placed.thing.path();
    let mut changes = vec![Change::Set(placed.thing.position_path(), write::position(placed.position()))];
    if placed.thing.kind == Kind::Curve {
        changes.push(Change::Remove(path.key("on")));
        return changes;
    }
    changes.extend(["launch", "relative_to"].map(|key| Change::Remove(path.key(key))));
    for (key, &angle) in ["pitch", "heading", "roll"].into_iter().zip(&angles_of(placed.world.rotation)) {
        let key = path.key(key);
        changes.push(if angle == 0.0 { Change::Remove(key) } else { Change::Set(key, write::number(angle)) });
    }
    changes
}

impl Maker<'_> {
    pub fn delete(&mut self, things: &BTreeSet<Thing>) -> Result {
        let mission = self.project.document(MISSION);
        let left = naming::names_of(&mission.changed(&removals(things, MISSION))?, OBJECTS);
        let left: HashSet<Name> = left.iter().map(|name| Name::new(name)).collect();
        let mut changes = Vec::new();
        for placed in self.layout.placed.iter().filter(|placed| !things.contains(&placed.thing)) {
            let Some((anchor, table)) = placed.anchor.zip(mission.get(&placed.thing.path())) else { continue };
            // A group that has others left is still there to be measured from.
            let name = match table.child("launch") {
                Some(launch) => launch.text("from"),
                None => table.text("relative_to").or(table.text("on")),
            };
            let is_still_named = name.is_some_and(|name| left.contains(&Name::new(name)));
            if things.contains(&self.layout.placed[anchor.index].thing) && !is_still_named {
                changes.extend(set_free(placed));
            }
        }
        changes.extend(removals(things, MISSION));
        self.project.edit(MISSION, &changes)?;
        self.project.edit(RADIO, &removals(things, RADIO))
    }
}
