//! Edits whose effects may be out of sight: undoing, and taking away what others name.

use super::{Editor, Tab};
use crate::{
    document::Document,
    project::{BRIEFING, MISSION, RADIO},
    scene::naming,
};
use sortie_sdk::{prelude::*, words::verbatim};

fn tab_of(file: usize) -> Tab {
    match file {
        MISSION | RADIO => Tab::Mission,
        BRIEFING => Tab::Briefing,
        _ => Tab::Campaign,
    }
}

impl Editor {
    /// Undoes or redoes a step, shows the tab that it was made in, and says which file it changed.
    pub(super) fn retrace(&mut self, is_undo: bool) -> Result {
        let project = &mut self.work.project;
        let Some(changed) = project.next_file(is_undo) else { return Ok(()) };
        if is_undo {
            project.undo()?;
        } else {
            project.redo()?;
        }
        let file = verbatim(&project.files[changed].path);
        self.tab = tab_of(changed);
        if self.tab == Tab::Campaign && self.work.campaign.replace(changed) != Some(changed) {
            self.graph = Default::default();
        }
        self.tell(if is_undo {
            tr!("A change to {file} has been undone.", file = file)
        } else {
            tr!("A change to {file} has been made again.", file = file)
        });
        Ok(())
    }

    /// Says so if the mission still uses a name that it had before an edit, and has no longer.
    pub(super) fn warn_of_lost_names(&mut self, before: &Document) {
        let lost = naming::lost_names(before, self.work.mission(), &self.app.schema);
        let Some(first) = lost.first() else { return };
        let text = tr_plural!(
            "{name} is gone, but is still used in {count} place. Click the problem to mend it, or undo with Ctrl+Z.",
            "{name} is gone, but is still used in {count} places. Click each problem to mend it, or undo with Ctrl+Z.",
            count = lost.iter().filter(|name| *name == first).count(),
            name = verbatim(first),
        );
        self.show_notice(text, true);
    }
}
