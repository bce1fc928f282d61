//! Finds the names in a data file, which are the texts of the keys that are declared with `names`.

use sortie_config::DataKeys;
use sortie_sdk::{abi::data::Span, check::NAMES, prelude::*};

/// A name that something must have.
pub struct Reference {
    /// What kind of thing it names, such as `sounds`.
    pub kind: String,
    pub name: String,
    pub span: Span,
}

/// Each name in a table, or a list of tables, whose keys are declared in a scope.
pub fn find(data_keys: &DataKeys, scope: &str, node: &Node) -> Vec<Reference> {
    let mut found = Vec::new();
    for child in &node.children {
        if node.is_list() {
            found.extend(find(data_keys, scope, child));
            continue;
        }
        let key = Name::new(&child.key);
        let settings: Vec<_> = data_keys.declarations(scope).filter(|setting| Name::new(&setting.key) == key).collect();
        if let Some(kind) = settings.iter().find_map(|setting| setting.extras.get(NAMES).text()) {
            found.extend(names_in(child, kind));
        } else if let Some(setting) = settings.first() {
            found.extend(find(data_keys, &format!("{scope}.{}", setting.key), child));
        }
    }
    found
}

/// A value's text, or each text of its list. One that is empty names nothing.
fn names_in(value: &Node, kind: &str) -> Vec<Reference> {
    let mut names = Vec::new();
    for node in std::iter::once(value).chain(&value.children) {
        if let Some(name) = node.value.text().filter(|name| !name.is_empty()) {
            names.push(Reference { kind: kind.into(), name: name.into(), span: node.span });
        }
    }
    names
}
