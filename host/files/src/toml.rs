//! Parses TOML into nodes that remember where they were written.

use crate::sources;
use sortie_sdk::{abi::data::Span, prelude::*};
use std::{collections::HashMap, ops::Range};
use toml_edit::{Document, Item, TableLike};

/// The version of every TOML format that this release reads: config, missions, ships and mods.
pub const FORMAT: i64 = 1;

/// Parses a file's text. `name` is what errors call the file.
pub fn parse(name: &str, text: &str) -> Result<Node> {
    parse_with(Reader { source: sources::add(name, text), keys_are_prose: false }, text)
}

/// As [`parse`], for a translation, in which two keys may differ only in their letter case.
pub fn parse_translation(name: &str, text: &str) -> Result<Node> {
    parse_with(Reader { source: sources::add(name, text), keys_are_prose: true }, text)
}

fn parse_with(reader: Reader, text: &str) -> Result<Node> {
    let document = Document::parse(text).map_err(|error| {
        let span = reader.span(error.span());
        let cause = error.message().trim().replace('\n', ", ");
        Error::new(format_args!("this is not valid TOML: {cause}")).help(advice(text, span)).at(span)
    })?;
    let mut root = reader.table(document.as_table(), reader.span(Some(0..0)))?;
    if let Some(format) = root.get("format")
        && format.value != Value::Int(FORMAT)
    {
        let message = format!("this Sortie only reads files with `format = {FORMAT}`");
        let help = "write that, with no quotes, or update Sortie if the file is for a newer one.";
        return Err(Error::new(message).help(help).at(format.span));
    }
    root.children.retain(|child| Name::new(&child.key) != Name::new("format"));
    Ok(root)
}

/// Lays patches over a file, the lowest first. Tables are merged, and so are lists of tables that all have a `name`.
/// Anything else is replaced.
pub fn merge(file: &mut Node, mut patches: Vec<Node>) {
    // Only the last patch that replaces what is below it counts, with those after it.
    let last_replacement = (0..patches.len()).rfind(|&index| {
        let below = if index == 0 { &*file } else { &patches[index - 1] };
        !can_merge(below, &patches[index])
    });
    if let Some(index) = last_replacement {
        let later = patches.split_off(index + 1);
        *file = patches.swap_remove(index);
        patches = later;
    }
    if patches.is_empty() {
        return;
    }
    let mut indices = HashMap::new();
    // What is to be laid over each child.
    let mut changes: Vec<Vec<Node>> = Vec::new();
    for patch in patches {
        for (index, child) in file.children.iter().enumerate().skip(changes.len()) {
            indices.insert(identity(child), index);
        }
        changes.resize_with(file.children.len(), Vec::new);
        for change in patch.children {
            match indices.get(&identity(&change)) {
                Some(&index) => changes[index].push(change),
                None => file.children.push(change),
            }
        }
    }
    for (child, changes) in file.children.iter_mut().zip(changes) {
        merge(child, changes);
    }
}

fn can_merge(below: &Node, patch: &Node) -> bool {
    (below.is_table() && patch.is_table()) || (is_named_list(below) && is_named_list(patch))
}

/// What a patch finds a node by: its key in a table, or its `name` in a list.
fn identity(node: &Node) -> Option<Name> {
    if node.key.is_empty() {
        return node.get("name")?.value.text().map(Name::new);
    }
    Some(Name::new(&node.key))
}

fn is_named_list(node: &Node) -> bool {
    node.is_list() && !node.children.is_empty() && node.children.iter().all(|item| identity(item).is_some())
}

/// Parses one value, such as `[1, 2]`. Each piece of it is said to be at `span`.
pub fn parse_value(text: &str, span: Span) -> Option<Node> {
    let value = text.trim().parse().ok()?;
    let mut node = Reader { source: 0, keys_are_prose: false }.value(&value).ok()?;
    move_to(&mut node, span);
    Some(node)
}

fn move_to(node: &mut Node, span: Span) {
    node.span = span;
    for child in &mut node.children {
        move_to(child, span);
    }
}

/// The help for a syntax error, by the usual mistakes that its line shows.
fn advice(text: &str, span: Span) -> &'static str {
    let before = &text[..text.floor_char_boundary(span.start as usize)];
    let line_start = before.rfind('\n').map_or(0, |line_end| line_end + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    if line.trim_start().starts_with("```") {
        "delete the lines of backticks, which come with text that is copied from a web page or a chat."
    } else if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes, not a word processor's curly ones."
    } else if line.contains('\u{a0}') {
        "the line has a no-break space. Type its spaces again."
    } else if line.contains('\\') {
        "put a path with backslashes in single quotes, or write it with /."
    } else {
        "each line is `key = value` or a `[table]`. Text goes in quotes, and decimals take a point."
    }
}

/// Turns the parser's items into nodes.
struct Reader {
    /// The text's number, for spans.
    source: u32,
    keys_are_prose: bool,
}

impl Reader {
    fn span(&self, range: Option<Range<usize>>) -> Span {
        let range = range.unwrap_or_default();
        Span { source: self.source, start: range.start as u32, end: range.end as u32 }
    }

    fn table(&self, table: &dyn TableLike, span: Span) -> Result<Node> {
        let mut spellings = HashMap::new();
        let mut children = RVec::new();
        for (key, item) in table.iter() {
            let key_span = self.span(table.key(key).and_then(toml_edit::Key::span));
            if let Some(first) = spellings.insert(Name::new(key), key)
                && !self.keys_are_prose
            {
                let error = Error::new(format_args!("{key:?} and {first:?} are the same key, written twice"));
                return Err(error.help("keep one. Letter case, - and _ make no difference to a key.").at(key_span));
            }
            let span = item.span().map_or(key_span, |range| self.span(Some(range)));
            children.push(Node { key: key.into(), key_span, ..self.item(item, span)? });
        }
        Ok(Node { span, value: Value::Table(Fields::default()), children, ..Node::default() })
    }

    fn item(&self, item: &Item, span: Span) -> Result<Node> {
        match item {
            Item::Value(value) => self.value(value),
            Item::Table(table) => self.table(table, span),
            Item::ArrayOfTables(tables) => {
                list(span, tables.iter().map(|table| self.table(table, self.span(table.span()))))
            }
            Item::None => Ok(Node::default()),
        }
    }

    fn value(&self, value: &toml_edit::Value) -> Result<Node> {
        use toml_edit::Value as Toml;
        let span = self.span(value.span());
        let value = match value {
            Toml::Array(items) => return list(span, items.iter().map(|item| self.value(item))),
            Toml::InlineTable(table) => return self.table(table, span),
            Toml::String(text) => text.value().clone().into(),
            Toml::Datetime(date) => date.value().to_string().into(),
            Toml::Integer(whole) => Value::Int(*whole.value()),
            Toml::Float(number) => Value::Number(*number.value()),
            Toml::Boolean(truth) => Value::Bool(*truth.value()),
        };
        Ok(Node { span, value, ..Node::default() })
    }
}

fn list(span: Span, items: impl Iterator<Item = Result<Node>>) -> Result<Node> {
    Ok(Node { span, value: Value::List(RVec::new()), children: items.collect::<Result<_>>()?, ..Node::default() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merged(file: &str, patch: &str) -> Node {
        let mut file = parse("file", file).unwrap();
        merge(&mut file, vec![parse("patch", patch).unwrap()]);
        file
    }

    #[test]
    fn a_patch_changes_one_key_of_a_named_item_and_appends_a_new_item() {
        let file = merged("item = [{ name = 'a', x = 1, y = 2 }]", "item = [{ name = 'A', y = 3 }, { name = 'b' }]");
        let items = &file.get("item").unwrap().children;
        assert_eq!(items.len(), 2);
        assert_eq!(items[0].get("x").unwrap().value, Value::Int(1));
        assert_eq!(items[0].get("y").unwrap().value, Value::Int(3));
    }

    #[test]
    fn a_patch_replaces_a_list_whose_items_have_no_names() {
        let file = merged("list = [1, 2, 3]", "list = [4]");
        assert_eq!(file.get("list").unwrap().children.len(), 1);
    }

    #[test]
    fn each_patch_lies_over_what_those_before_it_have_made() {
        let mut file = parse("file", "one = { a = 1 }\nitem = [{ name = 'a' }]").unwrap();
        let patches =
            ["one = 5\nitem = [{ name = 'b', x = 1 }]", "one.b = 2\nitem = [{ name = 'b', x = 2 }]", "one.c = 3"];
        merge(&mut file, patches.map(|patch| parse("patch", patch).unwrap()).into());
        let keys: Vec<&str> = file.get("one").unwrap().children.iter().map(|child| &*child.key).collect();
        assert_eq!(keys, ["b", "c"]);
        let items = &file.get("item").unwrap().children;
        assert_eq!((items.len(), &items[1].get("x").unwrap().value), (2, &Value::Int(2)));
    }

    #[test]
    fn a_value_knows_its_line_and_its_text() {
        let span = parse("a.toml", "x = 1\ny = 'two'").unwrap().get("y").unwrap().span;
        assert_eq!(sources::location(span).unwrap(), "a.toml:2");
        assert_eq!(sources::quote(span).unwrap(), "'two'");
    }

    #[test]
    fn a_markdown_fence_is_named_as_the_cause() {
        assert!(parse("a.toml", "```toml\nx = 1\n```").unwrap_err().help.contains("backticks"));
    }

    #[test]
    fn two_spellings_of_one_key_are_refused() {
        assert!(parse("a.toml", "top_speed = 1\nTop-Speed = 2").is_err());
    }
}
