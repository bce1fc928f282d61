//! Looks up the names that data files use, such as that of a mission's sky.

use sortie_files::Tree;
use sortie_host::{
    mission::Mission,
    problems::{Problems, Reference},
    session::find_by_name,
};
use sortie_sdk::{
    abi::host::files::FilesRef,
    check::{self, NameCheckerRef},
    host::HOST,
    prelude::*,
};
use std::{
    cell::RefCell,
    collections::{HashMap, HashSet},
    path::Path,
};

#[derive(Default)]
pub struct Names {
    /// The names of each folder's files, so that a folder is listed once however many names lead to it.
    stems: RefCell<HashMap<String, HashSet<String>>>,
}

impl Names {
    /// Looks up each name that has been found since the last call.
    pub fn look_up_all(&self, mission: &Mission, problems: &Problems) {
        loop {
            // To look one up may be to read a file that has more.
            let references = problems.take_references();
            if references.is_empty() {
                return;
            }
            for reference in references {
                if !problems.is_full()
                    && let Err(error) = self.look_up(mission, &reference, problems)
                {
                    problems.add_certain_error(error.at(reference.span));
                }
            }
        }
    }

    fn look_up(&self, mission: &Mission, Reference { kind, name, .. }: &Reference, problems: &Problems) -> Result {
        if !self.is_in_folder(mission, kind, name) {
            mission.content.tree.refuse_hidden(if kind == check::PATHS { "" } else { kind }, name)?;
        }
        if let Some(checker) = mission.registry.named::<NameCheckerRef>(kind) {
            return checker.check_name(&mission.world, name.as_str().into());
        }
        if kind == "missions" {
            find_by_name(mission, Path::new(name))?;
            return Ok(());
        }
        if kind == check::PATHS {
            problems.note_read(&Tree::tidy(name)?);
        } else if self.is_in_folder(mission, kind, name) {
            return Ok(());
        }
        match mission.registry.named::<FilesRef>(HOST) {
            Some(files) => check::file_name(&files, kind, name),
            None => Ok(()),
        }
    }

    fn is_in_folder(&self, mission: &Mission, folder: &str, name: &str) -> bool {
        let list = || mission.content.stems(folder).unwrap_or_default().into_iter().collect();
        self.stems.borrow_mut().entry(folder.into()).or_insert_with(list).contains(&name.to_lowercase())
    }
}
