//! The reference page of settings.

use super::{code, print_table_head, print_table_row};
use crate::commands::config::{kind_of, listed_keys};
use sortie_config::{Declared, Schema};
use sortie_files::report;
use sortie_sdk::prelude::*;

pub fn print(schema: &Schema) {
    let keys: Vec<&Declared> = listed_keys(schema).filter(|key| !key.is_plugin_switch()).collect();
    for section in keys.chunk_by(|one, other| one.section == other.section) {
        match &*section[0].section {
            "" => report::print("\n## Top level\n"),
            name => report::print(format_args!("\n## `[{name}]`\n")),
        }
        print_table_head(&["Key", "Kind", "Default", "Original", "Meaning"]);
        for key in section {
            let setting = &key.setting;
            let name = format!("`{}`", setting.key);
            print_table_row(&[&name, kind_of(key), &code(&setting.default), &code(&setting.original), &meaning(key)]);
        }
    }
}

fn meaning(key: &Declared) -> String {
    let mut text = key.setting.help.to_string();
    if !matches!(key.setting.default, Value::Bool(_) | Value::List(_) | Value::None) {
        text += &format!(" Takes {}.", key.allowed());
    }
    if key.setting.is_personal() {
        text += " Each seat has its own.";
    }
    if let Some(formerly) = key.setting.formerly() {
        text += &format!(" A recording from before this key plays with {}.", code(formerly));
    }
    text
}
