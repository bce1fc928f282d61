//! Decides which plugins start, and in what order.

use super::Library;
use sortie_sdk::prelude::*;
use std::collections::VecDeque;

#[derive(Clone)]
pub enum Status {
    Loaded,
    /// It is left out on purpose, for this reason.
    Disabled(String),
    Failed(Error),
}

pub struct Plan {
    /// The indices of the libraries that start, each after those that it needs, and otherwise by folder and id.
    pub order: Vec<usize>,
    /// The status of every library.
    pub statuses: Vec<Status>,
}

pub fn plan(libraries: &[Library], is_enabled: impl Fn(&str) -> bool) -> Plan {
    let graph = Graph(libraries);
    let mut statuses: Vec<Status> = (0..libraries.len()).map(|index| graph.own_status(index, &is_enabled)).collect();
    let mut waiting: Vec<usize> =
        (0..libraries.len()).filter(|&index| matches!(statuses[index], Status::Loaded)).collect();

    let mut order = Vec::new();
    while let Some(ready) = waiting.iter().position(|&index| graph.unmet_need(index, &order).is_none()) {
        order.push(waiting.remove(ready));
    }

    // Whatever needs a disabled plugin is disabled too, and so on down the chain.
    loop {
        let count_before = waiting.len();
        waiting.retain(|&index| {
            let Some(need) = graph.disabled_need(index, &statuses) else { return true };
            statuses[index] = Status::Disabled(format!("it needs {}, which is disabled", need.id));
            false
        });
        if waiting.len() == count_before {
            break;
        }
    }

    for index in waiting {
        statuses[index] = Status::Failed(graph.why_it_cannot_start(index, &order));
    }
    Plan { order, statuses }
}

/// Why a plugin stops when one that it needs has.
pub fn need_failed(id: &str) -> Error {
    Error::new(format_args!("it needs the plugin {id}, which has failed"))
}

/// A plugin that another needs.
struct Need<'a> {
    id: &'a str,
    /// The index of the library that goes by that id, if there is one.
    index: Option<usize>,
}

struct Graph<'a>(&'a [Library]);

impl<'a> Graph<'a> {
    /// The library that goes by an id: the last that has opened and has not given way.
    fn find(&self, id: &str) -> Option<usize> {
        self.0
            .iter()
            .rposition(|library| library.id == id && library.plugin.is_ok() && library.gave_way.get().is_none())
    }

    /// A library's status, before its needs are looked at.
    fn own_status(&self, index: usize, is_enabled: impl Fn(&str) -> bool) -> Status {
        let library = &self.0[index];
        if let Some(error) = library.gave_way.get() {
            return Status::Failed(error.clone());
        }
        match &library.plugin {
            Err(error) if library.is_held => Status::Disabled(error.to_string()),
            Err(error) => Status::Failed(error.clone()),
            Ok(_) if self.find(&library.id) != Some(index) => {
                Status::Disabled("a later plugin with its id replaces it".into())
            }
            Ok(_) if !is_enabled(&library.id) => Status::Disabled(format!("{}.enabled is false", library.id)),
            Ok(_) => Status::Loaded,
        }
    }

    fn needs(&self, index: usize) -> impl Iterator<Item = Need<'a>> {
        self.0[index].needs().map(|id| Need { id, index: self.find(id) })
    }

    fn unmet_need(&self, index: usize, started: &[usize]) -> Option<Need<'a>> {
        self.needs(index).find(|need| need.index.is_none_or(|needed| !started.contains(&needed)))
    }

    fn disabled_need(&self, index: usize, statuses: &[Status]) -> Option<Need<'a>> {
        self.needs(index).find(|need| need.index.is_some_and(|needed| matches!(statuses[needed], Status::Disabled(_))))
    }

    fn why_it_cannot_start(&self, index: usize, started: &[usize]) -> Error {
        if let Some(cycle) = self.cycle(index) {
            let error = Error::new(format_args!("its needs form a cycle: {}", cycle.join(" needs ")));
            return error.help("ask the authors to break the cycle.");
        }
        match self.unmet_need(index, started) {
            Some(Need { id, index: None }) => Error::new(format_args!("it needs the plugin {id}, which is missing"))
                .help("install that plugin, or remove this one."),
            need => need_failed(need.map_or("", |need| need.id)),
        }
    }

    /// The shortest chain of needs that leads from a plugin back to itself.
    fn cycle(&self, start: usize) -> Option<Vec<&'a str>> {
        let mut chains = VecDeque::from([(start, vec![&*self.0[start].id])]);
        let mut seen = Vec::new();
        while let Some((last, chain)) = chains.pop_front() {
            for need in self.needs(last) {
                let Some(needed) = need.index else { continue };
                let longer = [&chain[..], &[need.id]].concat();
                if needed == start {
                    return Some(longer);
                }
                if !seen.contains(&needed) {
                    seen.push(needed);
                    chains.push_back((needed, longer));
                }
            }
        }
        None
    }
}
