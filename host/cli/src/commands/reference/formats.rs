//! The reference page of the keys of data files.

use super::{code, print_table_head, print_table_row};
use sortie_config::DataKeys;
use sortie_files::report;
use sortie_sdk::{abi::root::Setting, read::allowed};

pub fn print(data_keys: &DataKeys) {
    for scope in data_keys.scopes() {
        report::print(format_args!("\n## `{scope}`\n"));
        print_table_head(&["Key", "Takes", "Default", "Meaning"]);
        for meanings in meanings_by_key(data_keys, scope) {
            // A table that is only implied has no help, and has a heading of its own.
            for setting in meanings.into_iter().filter(|setting| !setting.help.is_empty()) {
                let default = if setting.list { String::new() } else { code(&setting.default) };
                print_table_row(&[&format!("`{}`", setting.key), &takes(setting), &default, &setting.help]);
            }
        }
    }
}

fn takes(setting: &Setting) -> String {
    if !setting.list {
        return allowed(setting);
    }
    format!("a list, each {}", allowed(&Setting { list: false, ..setting.clone() }))
}

/// Each key of a scope, with each different thing that plugins declare it as.
pub fn meanings_by_key<'a>(data_keys: &'a DataKeys, scope: &str) -> Vec<Vec<&'a Setting>> {
    let mut keys: Vec<Vec<&Setting>> = Vec::new();
    for setting in data_keys.declarations(scope) {
        let Some(meanings) = keys.iter_mut().find(|meanings| meanings[0].key == setting.key) else {
            keys.push(vec![setting]);
            continue;
        };
        if !meanings.iter().any(|other| allowed(other) == allowed(setting)) {
            meanings.push(setting);
        }
    }
    keys
}
