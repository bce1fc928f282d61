//! Checks that each name in a campaign's lists and conditions stands for something.

use super::contents::Contents;
use crate::{
    condition::{Condition, Word},
    file::{Award, Rules, key},
};
use sortie_sdk::{check, prelude::*, words};
use std::collections::HashSet;

pub struct Names<'a> {
    pub host: &'a Host,
    pub view: &'a View,
    pub rules: &'a Rules,
    /// With none, any ship, objective or fact passes.
    pub contents: Option<Contents>,
}

/// `what` completes "this campaign has no …".
fn among<S: AsRef<str>>(what: &str, name: &str, known: &[S]) -> Result {
    if known.iter().any(|other| Name::new(other.as_ref()) == Name::new(name)) {
        return Ok(());
    }
    Err(words::unknown(format_args!("this campaign has no {what} {name:?}"), name, known))
}

fn among_awards(what: &str, name: &str, awards: &[Award]) -> Result {
    among(what, name, &awards.iter().map(|award| &award.name.value).collect::<Vec<_>>())
}

impl Names<'_> {
    pub fn check_lists(&self) {
        let file = &self.rules.file;
        for name in file.carries.iter().chain(file.wingman.iter().map(|wingman| &wingman.name)) {
            self.warn_at(name, self.check_ship(&name.value));
        }
        for id in &file.former.order {
            self.warn_at(id, self.check_mission(&id.value));
        }
        for awards in [&file.rank, &file.medal, &file.unlock] {
            let mut seen = HashSet::new();
            for Award { name, .. } in awards {
                if !seen.insert(key(&name.value)) {
                    let problem = Error::new(format_args!("another in this list is called {:?}", name.value));
                    self.host.warn(problem.help("give each its own name.").at(name.span));
                }
            }
        }
    }

    fn warn_at(&self, name: &Located<String>, checked: Result) {
        if let Err(problem) = checked {
            self.host.warn(problem.at(name.span));
        }
    }

    pub fn check_condition(&self, node: &Node) {
        let condition = match Condition::read(node) {
            Ok(condition) => condition,
            Err(problem) => return self.host.warn(problem),
        };
        for word in condition.words() {
            if let Err(problem) = self.check_word(word) {
                self.host.warn(problem.at(node.span));
            }
        }
    }

    fn check_word(&self, word: &Word) -> Result {
        let file = &self.rules.file;
        match word {
            Word::Won(Some(id)) | Word::Failed(Some(id)) | Word::Flown(id) | Word::After(id) => self.check_mission(id),
            Word::Next(name) => among("mission or ending", name, &self.rules.step_names()),
            Word::Done { mission, objective } => self.check_objective(mission.as_deref(), objective),
            Word::Destroyed(ship) => self.check_ship(ship),
            Word::Lost(ship) => among(
                "ship in `carries` called",
                ship,
                &file.carries.iter().map(|name| &name.value).collect::<Vec<_>>(),
            ),
            Word::Fact(name) => self.check_fact(name),
            Word::Kills(Some(name)) | Word::TotalKills(Some(name)) => {
                among("wingman", name, &file.wingman.iter().map(|wingman| &wingman.name.value).collect::<Vec<_>>())
            }
            Word::Rank(name) => among_awards("rank", name, &file.rank),
            Word::Medal(name) => among_awards("medal", name, &file.medal),
            Word::Unlock(name) => among_awards("unlock", name, &file.unlock),
            Word::Met(kind) => check::name(self.host, self.view, "ships", kind),
            _ => Ok(()),
        }
    }

    fn check_mission(&self, id: &str) -> Result {
        among("mission", id, &self.rules.ids)
    }

    fn check_ship(&self, name: &str) -> Result {
        match &self.contents {
            Some(contents) if !contents.is_in_a_script(name) => {
                among("mission with a ship called", name, &contents.ships)
            }
            _ => Ok(()),
        }
    }

    fn check_objective(&self, mission: Option<&str>, name: &str) -> Result {
        if let Some(id) = mission {
            self.check_mission(id)?;
        }
        let Some(contents) = self.contents.as_ref().filter(|contents| !contents.adds_objective(name)) else {
            return Ok(());
        };
        match mission.and_then(|id| self.rules.find_mission(id)) {
            Some(index) => among("objective in that mission called", name, &contents.objectives[index]),
            None => among("objective", name, &contents.objectives.concat()),
        }
    }

    fn check_fact(&self, name: &str) -> Result {
        let is_remembered = self.contents.as_ref().is_none_or(|contents| contents.may_remember(name));
        if is_remembered || self.rules.file.facts.0.contains_key(name) {
            return Ok(());
        }
        let problem = Error::new(format_args!("no script or trigger of this campaign remembers the fact {name:?}"));
        Err(problem.help("check its spelling, or list it in `facts` at the top of the campaign's file."))
    }
}
