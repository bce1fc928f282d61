//! One key of config, and the checking of a value for it.

use crate::plain_json;
use serde_json::{Value as Json, json};
use sortie_files::{sources, toml};
use sortie_sdk::{
    abi::{
        data::Span,
        root::{Form, Setting},
    },
    prelude::*,
    read,
};

/// One key of config.
pub struct Declared {
    /// Its section. The global keys have none.
    pub section: String,
    /// `section.key`.
    pub path: String,
    pub setting: Setting,
    /// A check of each item of a list, beyond what `setting` can say.
    pub(crate) check_item: Option<fn(&Node) -> Result>,
}

impl Declared {
    /// Whether it only stands for the switches of its section, as `behaviour` and `fixes` do.
    pub fn is_group_switch(&self) -> bool {
        matches!(&*self.setting.key, "behaviour" | "fixes")
    }

    /// Whether it is a plugin's `enabled`.
    pub fn is_plugin_switch(&self) -> bool {
        &*self.setting.key == "enabled"
    }

    /// Checks a value, and gives it with its words spelt as they were declared. One item stands for a list of one.
    pub fn accept(&self, node: &Node) -> Result<Json> {
        if self.setting.list && !node.is_list() {
            return self.accept(&list_node(node.span, [node.clone()]));
        }
        read::check(&self.setting, &self.path, node)?;
        if self.path == "mod_sets" {
            check_mod_sets(node)?;
        }
        if let Some(check_item) = self.check_item {
            for item in &node.children {
                check_item(item)?;
            }
        }
        Ok(self.as_declared(node))
    }

    fn as_declared(&self, node: &Node) -> Json {
        match &node.value {
            Value::List(_) => node.children.iter().map(|item| self.as_declared(item)).collect(),
            Value::Table(_) => node.children.iter().map(|entry| (&*entry.key, self.as_declared(entry))).collect(),
            Value::Text(word) => {
                let choice = self.setting.choices.iter().find(|choice| Name::new(choice) == Name::new(word));
                json!(**choice.unwrap_or(word))
            }
            Value::Int(whole) if self.setting.form != Form::INT => json!(*whole as f64),
            other => plain_json(other),
        }
    }

    /// Reads a value as typed on a command line, where words need no quotes.
    /// `place` names the line in errors, and `prefix` is what comes before the value on it.
    pub fn parse_typed(&self, place: &str, prefix: &str, text: &str) -> Node {
        let line = format!("{prefix}{text}");
        let span = Span { source: sources::add(place, &line), start: prefix.len() as u32, end: line.len() as u32 };
        let as_toml = if self.setting.form == Form::TEXT {
            toml::parse_value(text, span).filter(|node| node.is_list() || node.value.text().is_some())
        } else {
            toml::parse_value(&text.to_lowercase(), span)
        };
        if let Some(node) = as_toml {
            return node;
        }
        let word_node = |word: &str| Node { span, value: word.trim().to_owned().into(), ..Node::default() };
        if !self.setting.list {
            return word_node(text);
        }
        let words = text.trim_matches(['[', ']']).split(',').filter(|word| !word.trim().is_empty());
        list_node(span, words.map(word_node))
    }

    /// What it allows, in words.
    pub fn allowed(&self) -> String {
        read::allowed(&self.setting)
    }
}

fn check_mod_sets(sets: &Node) -> Result {
    let help = r#"under [mod_sets], write each set as in: quiet = ["one_mod", "another"]"#;
    if !sets.is_table() {
        return Err(Error::new("mod_sets should be a table").help(help).at(sets.span));
    }
    for set in &sets.children {
        if !set.is_list() || set.children.iter().any(|id| id.value.text().is_none()) {
            let error = Error::new(format_args!("the set {:?} should be a list of mods' ids", &*set.key));
            return Err(error.help(help).at(set.span));
        }
    }
    Ok(())
}

fn list_node(span: Span, items: impl IntoIterator<Item = Node>) -> Node {
    Node { span, value: Value::List(RVec::new()), children: items.into_iter().collect(), ..Node::default() }
}
