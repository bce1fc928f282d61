//! Reads munitions' files, checks them, and keeps what they come to.

use crate::{
    file::{BlockRecord, MunitionFile, ReactionRecord, Struck},
    welds::{Block, weld},
};
use sortie_sdk::{
    abi::game::munition::{ActionRef, TriggerRef},
    munition::Stats,
    prelude::*,
    words,
};
use std::{cell::RefCell, collections::BTreeMap, path::Path, rc::Rc};

pub const MOST_REACTIONS: usize = 256;
/// How many munitions deep one may spawn another.
const MOST_GENERATIONS: usize = 32;
pub const FOLDER: &str = "munitions";

/// What a reaction waits for.
#[derive(Clone, Copy)]
pub enum Condition {
    /// The round hits this sort of thing, or anything.
    Impact(Option<Struck>),
    Destroyed,
    Signal,
    Impulse,
    /// A trigger that a plugin provides says so. `prepared` is its number for the reaction's keys.
    Asked {
        trigger: TriggerRef,
        prepared: u32,
    },
}

/// One thing that a block does, and when.
pub struct Reaction {
    /// The index of its block.
    pub block: usize,
    pub condition: Condition,
    /// The ticks between the condition and the action.
    pub delay: u32,
    pub action: ActionRef,
    /// The action's number for the reaction's keys.
    pub prepared: u32,
}

/// A munition that has been read.
pub struct Munition {
    pub name: &'static str,
    pub file: RArc<Node>,
    pub keys: MunitionFile,
    pub stats: Stats,
    pub blocks: Vec<Block>,
    /// Those of all its blocks, in the file's order.
    pub reactions: Vec<Reaction>,
}

/// The munitions that have been read. It holds nothing but what the files say.
pub struct Catalogue {
    host: Host,
    triggers: Lookup<TriggerRef>,
    actions: Lookup<ActionRef>,
    munitions: RefCell<BTreeMap<Name, Rc<Munition>>>,
    /// The path of each file in `munitions/`, as of when that was last listed.
    paths: RefCell<BTreeMap<Name, String>>,
}

fn file_stem(path: &str) -> &str {
    Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

fn not_provided(what: &str, word: &Located<String>, known: &[&str]) -> Error {
    let name = &word.value;
    words::unknown(format_args!("no plugin provides the {what} {name:?}"), name, known).at(word.span)
}

/// Checks that the last of some munitions, each of which spawns the next, may spawn another.
fn check_ancestry(ancestors: &[&str], child: &str) -> Result {
    if let Some(first) = ancestors.iter().position(|ancestor| Name::new(ancestor) == Name::new(child)) {
        let ring = [&ancestors[first..], &[child]].concat().join(", which spawns ");
        let error = Error::new(format_args!("this would go on without end: {ring}"));
        return Err(error.help("spawn another munition here."));
    }
    if ancestors.len() >= MOST_GENERATIONS {
        let error = Error::new(format_args!("munitions may spawn each other {MOST_GENERATIONS} deep"));
        return Err(error.help("use fewer stages."));
    }
    Ok(())
}

impl Catalogue {
    pub fn new(host: &Host) -> Self {
        Self {
            host: *host,
            triggers: host.lookup(),
            actions: host.lookup(),
            munitions: RefCell::default(),
            paths: RefCell::default(),
        }
    }

    fn already_read(&self, kind: Name) -> Option<Rc<Munition>> {
        self.munitions.borrow().get(&kind).cloned()
    }

    /// A munition that has been loaded.
    pub fn get(&self, kind: Name) -> Result<Rc<Munition>> {
        self.already_read(kind).ok_or_else(|| Error::new("that munition has not been loaded"))
    }

    /// Reads a munition and all that it spawns, unless that has been done.
    pub fn load(&self, view: &View, name: &str) -> Result<Rc<Munition>> {
        match self.already_read(Name::new(name)) {
            Some(munition) => Ok(munition),
            None => self.read(view, &self.find_file(name, FOLDER)?, &[]),
        }
    }

    pub fn check_exists(&self, name: &str) -> Result {
        self.find_file(name, FOLDER)?;
        Ok(())
    }

    /// Reads a file that may be anywhere, to find what is wrong with it.
    pub fn check_file(&self, view: &View, path: &str) -> Result {
        self.read(view, path, &[])?;
        Ok(())
    }

    /// The path of a munition: in a folder if it is there, and otherwise in `munitions/`.
    fn find_file(&self, name: &str, folder: &str) -> Result<String> {
        let in_folder = format!("{folder}/{name}.toml");
        if folder != FOLDER && self.host.files.exists(in_folder.as_str().into())? {
            return Ok(in_folder);
        }
        let wanted = Name::new(&name.to_lowercase());
        let mut paths = self.paths.borrow_mut();
        if let Some(path) = paths.get(&wanted) {
            return Ok(path.clone());
        }
        let mut listed = self.host.files.list(FOLDER.into())?;
        listed.retain(|path| path.ends_with(".toml"));
        for path in &listed {
            paths.entry(Name::new(file_stem(path))).or_insert_with(|| path.to_string());
        }
        if let Some(path) = paths.get(&wanted) {
            return Ok(path.clone());
        }
        let known: Vec<&str> = listed.iter().map(|path| file_stem(path)).collect();
        Err(words::unknown(format_args!("there is no munition {name:?}"), name, &known))
    }

    /// `ancestors` are the munitions that spawn this one.
    fn read(&self, view: &View, path: &str, ancestors: &[&str]) -> Result<Rc<Munition>> {
        let kind = view.intern(file_stem(path));
        let file = self.host.files.document(path.into(), "munition".into())?;
        let keys = MunitionFile::read(&file)?;
        keys.check(&file)?;
        let records = keys.block.iter().map(BlockRecord::read).collect::<Result<Vec<_>>>()?;
        let blocks = weld(&records)?;
        let mut reactions = Vec::new();
        for (block, block_record) in records.iter().enumerate() {
            for table in &block_record.on {
                if reactions.len() == MOST_REACTIONS {
                    let error = Error::new(format_args!("a munition may have {MOST_REACTIONS} reactions"));
                    return Err(error.help("use fewer.").at(table.span));
                }
                let record = ReactionRecord::read(table)?;
                reactions.push(self.read_reaction(view, block, &record, table)?);
                if let Some(child) = &record.munition {
                    self.read_child(view, path, ancestors, &child.value).map_err(|error| error.at(child.span))?;
                }
            }
        }
        let stats = keys.stats(kind);
        let name = view.text_of(kind);
        let munition = Rc::new(Munition { name, file: RArc::new(file), keys, stats, blocks, reactions });
        self.munitions.borrow_mut().insert(kind, munition.clone());
        Ok(munition)
    }

    /// Reads a munition that another spawns. It may lie beside its parent's file.
    fn read_child(&self, view: &View, parent_path: &str, parents_ancestors: &[&str], name: &str) -> Result {
        let ancestors = [parents_ancestors, &[file_stem(parent_path)]].concat();
        check_ancestry(&ancestors, name)?;
        if self.already_read(Name::new(name)).is_none() {
            let folder = parent_path.rsplit_once('/').map_or("", |(folder, _)| folder);
            self.read(view, &self.find_file(name, folder)?, &ancestors)?;
        }
        Ok(())
    }

    fn read_reaction(&self, view: &View, block: usize, record: &ReactionRecord, table: &Node) -> Result<Reaction> {
        let condition = self.read_condition(view, record, table)?;
        let Some(action) = self.actions.get(view, Name::new(&record.action.value)) else {
            return Err(not_provided("action", &record.action, &self.actions.names(view)));
        };
        let prepared = action.prepare(table).map_err(|error| error.at(table.span))?;
        Ok(Reaction { block, condition, delay: record.delay, action, prepared })
    }

    /// A trigger that a plugin provides takes the place of a built-in one of the same name.
    fn read_condition(&self, view: &View, record: &ReactionRecord, table: &Node) -> Result<Condition> {
        let wanted = Name::new(&record.trigger.value);
        if let Some(trigger) = self.triggers.get(view, wanted) {
            let prepared = trigger.prepare(table).map_err(|error| error.at(table.span))?;
            return Ok(Condition::Asked { trigger, prepared });
        }
        let built_in = [
            ("impact", Condition::Impact(record.with)),
            ("destroyed", Condition::Destroyed),
            ("signal", Condition::Signal),
            ("impulse", Condition::Impulse),
        ];
        let mut known = self.triggers.names(view);
        for (name, condition) in built_in {
            if Name::new(name) == wanted {
                return Ok(condition);
            }
            known.push(name);
        }
        Err(not_provided("trigger", &record.trigger, &known))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_munition_may_not_spawn_one_that_leads_to_it_however_that_is_spelt() {
        assert!(check_ancestry(&["cluster", "big_shell", "shard"], "dust").is_ok());
        let error = check_ancestry(&["cluster", "big_shell", "shard"], "Big-Shell").unwrap_err();
        assert!(error.message.ends_with(": big_shell, which spawns shard, which spawns Big-Shell"));
    }

    #[test]
    fn munitions_spawn_each_other_at_most_32_deep() {
        assert!(check_ancestry(&["stage"; 31], "last").is_ok());
        assert!(check_ancestry(&["stage"; 32], "last").is_err());
    }
}
