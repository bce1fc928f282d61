//! The keys that plugins declare for data files, and the review of a file against them.
//!
//! A key's *scope* is the kind of file, then the tables that lead to the key: `kind.table.inner`.

use sortie_sdk::{
    abi::root::{Form, Setting},
    prelude::*,
    read, words,
};
use std::collections::BTreeMap;

/// Something that a review has found in a data file.
pub enum Finding {
    /// No plugin reads a key. It may be for one that is not installed.
    UnknownKey(Error),
    /// A value is not what its declaration allows.
    BadValue {
        error: Error,
        /// The declared choice that it is most likely a misspelling of.
        nearest: Option<String>,
    },
}

/// The keys of data files, by their scope.
#[derive(Default)]
pub struct DataKeys(BTreeMap<String, Vec<Setting>>);

impl DataKeys {
    /// Adds a key. One in the scope `kind.table` also implies that `table` is a key of `kind`.
    pub(crate) fn declare(&mut self, setting: Setting) {
        let scope = setting.scope.to_string();
        self.0.entry(scope.clone()).or_default().push(setting);
        if let Some((outer, table)) = scope.rsplit_once('.') {
            let scope = outer.to_owned().into();
            self.declare(Setting { scope, key: table.to_owned().into(), form: Form::TABLE, ..Setting::default() });
        }
    }

    /// Every scope, sorted.
    pub fn scopes(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn has_scope(&self, scope: &str) -> bool {
        self.0.contains_key(scope)
    }

    /// The kinds of data file.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.scopes().filter(|scope| !scope.contains('.'))
    }

    /// The kind of file that a folder of the tree holds. A folder is named for its kind, or for its plural.
    pub fn kind_in(&self, folder: &str) -> Option<&str> {
        let folder = folder.to_lowercase();
        let is_named_for = |kind: &str| {
            folder == kind || folder == format!("{kind}s") || folder == format!("{}ies", kind.trim_end_matches('y'))
        };
        self.kinds().find(|kind| *kind != "mod" && is_named_for(kind))
    }

    /// The keys of a scope. A table that is implied comes only if it is not declared too.
    pub fn declarations(&self, scope: &str) -> impl Iterator<Item = &Setting> {
        let all = self.0.get(scope).map_or(&[][..], Vec::as_slice);
        let is_declared = |key: &str| all.iter().any(|other| *other.key == *key && !is_implied(other));
        all.iter().filter(move |setting| !is_implied(setting) || !is_declared(&setting.key))
    }

    /// A warning for each key of a file that nothing declares. Bad values are left to whichever plugin reads them.
    pub fn unknown_keys(&self, scope: &str, file: &Node) -> Vec<Error> {
        let mut warnings = Vec::new();
        self.visit(scope, file, &mut |scope, node, declared_key| {
            if declared_key.is_none() {
                warnings.push(self.unknown_key(scope, node));
            }
        });
        warnings
    }

    /// Each unknown key and each bad value of a file, in the order in which they are written.
    pub fn review(&self, scope: &str, file: &Node) -> Vec<Finding> {
        let mut findings = Vec::new();
        self.visit(scope, file, &mut |scope, node, declared_key| match declared_key {
            None => findings.push(Finding::UnknownKey(self.unknown_key(scope, node))),
            Some(key) => {
                if let Some(finding) = self.bad_value(scope, key, node) {
                    findings.push(finding);
                }
            }
        });
        findings
    }

    /// Calls `visitor` with each entry of each table that has a scope, and with its key as declared if it is.
    fn visit(&self, scope: &str, node: &Node, visitor: &mut dyn FnMut(&str, &Node, Option<&str>)) {
        let Some(known) = self.0.get(scope) else { return };
        for child in &node.children {
            if node.is_list() {
                self.visit(scope, child, visitor);
                continue;
            }
            let setting = known.iter().find(|setting| Name::new(&setting.key) == Name::new(&child.key));
            visitor(scope, child, setting.map(|setting| &*setting.key));
            if let Some(setting) = setting {
                self.visit(&format!("{scope}.{}", setting.key), child, visitor);
            }
        }
    }

    fn unknown_key(&self, scope: &str, node: &Node) -> Error {
        let help = match words::nearest(&node.key, self.declarations(scope).map(|setting| &*setting.key)) {
            Some(nearest) => format!("did you mean {nearest:?}?"),
            None => "delete it, or install its plugin.".into(),
        };
        let message = format!("no plugin reads the key {:?}, so it is ignored", &*node.key);
        Error::new(message).help(help).at(node.key_span)
    }

    /// Two plugins may mean different things by one key, so a value is only bad if it suits none of them.
    fn bad_value(&self, scope: &str, key: &str, node: &Node) -> Option<Finding> {
        let mut first = None;
        for setting in self.declarations(scope).filter(|setting| Name::new(&setting.key) == Name::new(key)) {
            let Err(error) = read::check(setting, key, node) else { return None };
            if first.is_none() {
                let nearest = nearest_choice(setting, node, &error);
                first = Some(Finding::BadValue { error, nearest });
            }
        }
        first
    }
}

/// Whether a table is only known of because a key was declared inside it.
fn is_implied(setting: &Setting) -> bool {
    setting.help.is_empty()
}

/// The choice that is nearest to the word at fault, which is a value or an item of it.
fn nearest_choice(setting: &Setting, value: &Node, error: &Error) -> Option<String> {
    let at_fault = value.children.iter().find(|item| item.span == error.span).unwrap_or(value);
    let choices = setting.choices.iter().map(|choice| &**choice);
    words::nearest(at_fault.value.text()?, choices).map(String::from)
}
